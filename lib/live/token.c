#include "live/token.h"

#include <errno.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/output_file.h"
#include "text/input.h"

enum { MADE_LENGTH = 20, MIN_LENGTH = 12, MAX_LENGTH = 256 };

/* 100 bits, in letters that are easy to type on a phone. */
static bool make_token(const char *path, GError **error)
{
    static const char letters[32] = "abcdefghijkmnpqrstuvwxyz23456789";
    uint8_t bytes[MADE_LENGTH];

    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        return fail(error, "cannot make a token: %s", g_strerror(errno));

    OWNED(output_file) file = output_file_open(path, error);

    if (!file)
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        fputc(letters[bytes[i] % sizeof letters], output_file_stream(file));
    fputc('\n', output_file_stream(file));
    return output_file_commit(file, error);
}

char *token_load(const char *path, bool *made, GError **error)
{
    *made = access(path, F_OK) != 0 && errno == ENOENT;
    if (*made && !make_token(path, error))
        return NULL;

    OWNED(text_input) input = text_input_open(path, (struct input_watch){ 0 }, error);

    if (!input || !text_input_hold(input, 2 * MAX_LENGTH, error))
        return NULL;

    struct bytes held = text_input_held(input);
    g_autofree char *token = g_strstrip(g_strndup((const char *)held.data, held.size));

    if (strlen(token) >= MIN_LENGTH && strlen(token) <= MAX_LENGTH && !strpbrk(token, " \t\r\n"))
        return g_steal_pointer(&token);
    fail_usage(error, "%s must hold one word of %d to %d characters; remove it to have one made",
               path, MIN_LENGTH, MAX_LENGTH);
    return NULL;
}

/* Keyed digests are compared, since a guesser cannot steer those. */
bool token_matches(const char *token, const char *guess)
{
    const guchar *key = (const guchar *)token;
    g_autofree char *given =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, key, strlen(token), guess, -1);
    g_autofree char *right =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, key, strlen(token), token, -1);

    return strcmp(given, right) == 0;
}
