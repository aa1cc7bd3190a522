#include "text/pattern.h"

#include <glib.h>

#define FLAGS (G_REGEX_CASELESS | G_REGEX_RAW)

bool pattern_matches(const char *pattern, const char *text)
{
    return !pattern || g_regex_match_simple(pattern, text, FLAGS, 0);
}

char *pattern_find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = pattern ? g_regex_new(pattern, FLAGS, 0, NULL) : NULL;
    g_autoptr(GMatchInfo) match = NULL;

    return regex && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}
