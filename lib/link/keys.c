#include "link/keys.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "link/zeromq.h"

enum { KEY_LETTERS = 40, MAX_FILE_BYTES = 1 << 20 };

static bool write_key(const char *path, const char *kind, const char *key, int mode, GError **error)
{
    g_autofree char *line = g_strdup_printf("%s %s\n", kind, key);
    g_autoptr(GError) fault = NULL;

    return g_file_set_contents_full(path, line, -1, G_FILE_SET_CONTENTS_DURABLE, mode, &fault) ||
           fail(error, "%s", fault->message);
}

bool keys_make(const char *name, GError **error)
{
    g_autofree char *secret_path = g_strconcat(name, ".key", NULL);
    g_autofree char *public_path = g_strconcat(name, ".pub", NULL);
    char secret[KEY_LETTERS + 1], public[KEY_LETTERS + 1];
    struct stat status;

    if (lstat(secret_path, &status) == 0 || lstat(public_path, &status) == 0)
        return fail(error, "%s or %s exists already; remove both, or choose another name",
                    secret_path, public_path);
    if (!zeromq_load(error))
        return false;
    if (zmq.curve_keypair(public, secret) != 0)
        return fail(error, "cannot make keys: %s", zmq.strerror(errno));
    return write_key(secret_path, "secret", secret, 0600, error) &&
           write_key(public_path, "public", public, 0644, error);
}

static char **read_lines(const char *path, bool is_secret, GError **error)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) fault = NULL;
    struct stat status;

    if (stat(path, &status) != 0)
        fail(error, "cannot read %s: %s", path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode) || status.st_size > MAX_FILE_BYTES)
        fail(error, "%s is not a file of keys; `ethoduct keys` makes them", path);
    else if (!g_file_get_contents(path, &text, NULL, &fault))
        fail(error, "%s", fault->message);
    else if (is_secret && status.st_mode & S_IROTH && g_str_has_prefix(text, "secret"))
        fail(error, "every user can read the secret key %s; run chmod 600 on it", path);
    else
        return g_strsplit(text, "\n", -1);
    return NULL;
}

/* Appends the keys, and leaves the last one's letters in `letters`. */
static bool read_keys(const char *path, bool is_secret, GArray *keys, char letters[KEY_LETTERS + 1],
                      GError **error)
{
    g_auto(GStrv) lines = zeromq_load(error) ? read_lines(path, is_secret, error) : NULL;
    const char *prefix = is_secret ? "secret " : "public ";
    guint before = keys->len;
    struct key key;

    if (!lines)
        return false;
    for (size_t i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);

        if (!*line || *line == '#')
            continue;
        if (!g_str_has_prefix(line, prefix) || !g_str_is_ascii(line) ||
            g_strlcpy(letters, line + strlen(prefix), KEY_LETTERS + 1) != KEY_LETTERS ||
            !zmq.z85_decode(key.bytes, letters))
            return fail(error, "%s:%zu is not a %skey; give a %s file from `ethoduct keys`", path,
                        i + 1, prefix, is_secret ? ".key" : ".pub");
        g_array_append_val(keys, key);
    }
    return keys->len > before || fail(error, "%s holds no key", path);
}

bool keys_read_pair(const char *path, struct key_pair *pair, GError **error)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(struct key));
    char secret[KEY_LETTERS + 1], public[KEY_LETTERS + 1];

    if (!read_keys(path, true, keys, secret, error))
        return false;
    if (keys->len > 1 || zmq.curve_public(public, secret) != 0)
        return fail(error, "%s must hold one secret key", path);
    zmq.z85_decode(pair->secret.bytes, secret);
    zmq.z85_decode(pair->public.bytes, public);
    return true;
}

bool keys_read_public(const char *path, GArray *keys, GError **error)
{
    char letters[KEY_LETTERS + 1];

    return read_keys(path, false, keys, letters, error);
}
