/* The secret that a sender must show. It lives in a file, so that no command line holds it. */
#pragma once

#include "base/error.h"

/* Reads the file, or makes it, owner-only, with a random token and sets `made`. */
char *token_load(const char *path, bool *made, GError **error);

/* Takes the same time however much of a wrong guess is right. */
bool token_matches(const char *token, const char *guess);
