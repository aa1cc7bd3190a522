#include "coding/coding.h"

#include <string.h>

#include "text/duration.h"
#include "text/spellings.h"

struct coded_time coded_seconds(int64_t nanoseconds)
{
    return (struct coded_time){ .value = nanoseconds,
                                .form = is_unix_time(seconds_of(nanoseconds)) ? CODED_UNIX
                                                                              : CODED_SECONDS };
}

struct coded_time coded_stamp(const struct stamp *stamp)
{
    enum coded_form dateless = stamp->has_two_parts ? CODED_TWO_PARTS : CODED_DAY_TIME;

    return (struct coded_time){ stamp->wall, stamp->offset, stamp->has_date ? CODED_DATE : dateless,
                                stamp->has_offset };
}

static const char *keep(struct coding *coding, const char *text)
{
    return text && *text ? g_string_chunk_insert_const(coding->texts, text) : NULL;
}

bool coding_add(struct coding *coding, struct coded_interval interval, GError **error)
{
    if (!*interval.label)
        return fail(error, "an interval has no label");
    if (ABS(interval.start.value) > TIME_LIMIT || ABS(interval.end.value) > TIME_LIMIT)
        return fail(error, "a time is out of range");
    if (interval.start.form == interval.end.form && interval.start.offset == interval.end.offset &&
        interval.end.value < interval.start.value)
        return fail(error, "'%.60s' ends before it starts", interval.label);
    interval.label = spellings_unify(coding->spellings, interval.label);
    interval.subject = keep(coding, interval.subject);
    interval.visit = keep(coding, interval.visit);
    interval.tier = keep(coding, interval.tier);
    g_array_append_val(coding->intervals, interval);
    return true;
}

/* Mixing tiers unasked would mix two coders, or a child and a parent. */
static bool choose_tiers(struct coding *coding, char **wanted, GError **error)
{
    enum { MAX_LISTED = 30 };
    g_autoptr(GPtrArray) tiers = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    struct coded_interval *intervals = (struct coded_interval *)(void *)coding->intervals->data;
    guint kept = 0;

    for (guint i = 0; i < coding->intervals->len; i++) {
        char *tier = (char *)intervals[i].tier;

        if (tier && g_hash_table_add(seen, tier) && tiers->len < MAX_LISTED)
            g_ptr_array_add(tiers, tier);
        if (!wanted || (tier && g_strv_contains((const char *const *)wanted, tier)))
            intervals[kept++] = intervals[i];
    }
    g_array_set_size(coding->intervals, kept);
    g_ptr_array_add(tiers, NULL);

    g_autofree char *list = g_strjoinv(", ", (char **)tiers->pdata);

    for (char **tier = wanted; tier && *tier; tier++)
        if (!g_hash_table_contains(seen, *tier))
            return fail(error, "%s: nothing is coded in a tier '%s'; it has: %s", coding->name,
                        *tier, *list ? list : "none");
    return wanted || g_hash_table_size(seen) < 2 ||
           fail(error, "%s: it has several tiers or subjects; pick with --tier from: %s",
                coding->name, list);
}

struct coding *coding_read(const char *path, const struct coding_options *options, GError **error)
{
    /* However a coder spells the bundled model's classes, they agree with its predictions. */
    static const char *const known[] = { "none", "flap", "rock", "flap-rock", CODED_SPAN_LABEL };
    OWNED(text_input) input = text_input_open(path, (struct input_watch){ 0 }, error);

    if (!input || !text_input_hold(input, CODING_MAX_BYTES, error))
        return NULL;
    if (text_input_held(input).size >= CODING_MAX_BYTES) {
        fail(error, "%s is over the limit of %d MiB", path, CODING_MAX_BYTES >> 20);
        return NULL;
    }

    OWNED(coding) coding = g_new0(struct coding, 1);

    coding->name = g_strdup(path);
    coding->intervals = g_array_new(FALSE, FALSE, sizeof(struct coded_interval));
    coding->spellings = spellings_new();
    coding->texts = g_string_chunk_new(256);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        spellings_unify(coding->spellings, known[i]);

    bool is_read =
        text_input_starts_with(input, '<')
            ? coding_read_xml(coding, input, error)
            : coding_read_table(coding, g_steal_pointer(&input), options->date_order, error);

    if (!is_read || !choose_tiers(coding, options->tiers, error))
        return NULL;
    if (coding->intervals->len > 0)
        return g_steal_pointer(&coding);
    fail(error,
         "%s has no intervals; to say that nothing happened, give the coded time the label none",
         path);
    return NULL;
}

void coding_free(struct coding *coding)
{
    if (!coding)
        return;
    g_free(coding->name);
    g_array_unref(coding->intervals);
    g_hash_table_unref(coding->spellings);
    g_string_chunk_free(coding->texts);
    g_free(coding);
}
