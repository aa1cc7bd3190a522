#include "report/daily.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/output_file.h"
#include "report/day.h"
#include "report/page.h"
#include "text/duration.h"

#define FINAL ".html"
#define PARTIAL ".partial.html"

enum { MAX_NAME_CHARACTERS = 40 };

struct daily_pages {
    char *folder;
    char *stem; /* the path, without its ending, claimed for the diary's first day; or NULL */
    int part;
    size_t saved_runs;
    int64_t saved_until; /* on the stream's clock */
    int64_t saved_at;    /* on the machine's, in microseconds */
};

struct daily_pages *daily_pages_open(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0700) != 0 || access(folder, W_OK) != 0) {
        fail_to_write(error, folder, errno);
        return NULL;
    }

    struct daily_pages *pages = g_new0(struct daily_pages, 1);

    pages->folder = g_strdup(folder);
    return pages;
}

void daily_pages_free(struct daily_pages *pages)
{
    if (!pages)
        return;
    g_free(pages->folder);
    g_free(pages->stem);
    g_free(pages);
}

static char *name_file(const struct diary_day *day)
{
    g_autofree char *date = day_date(day, "%F");
    GString *name = g_string_new(g_strdelimit(date, " ", '-'));
    const char *subject = day->segment->subject;

    if (subject)
        g_string_append_c(name, '_');
    for (int i = 0; subject && *subject && i < MAX_NAME_CHARACTERS; i++) {
        gunichar character = g_utf8_get_char(subject);

        g_string_append_unichar(name, g_unichar_isalnum(character) ? character : '-');
        subject = g_utf8_next_char(subject);
    }
    return g_string_free(name, FALSE);
}

/* Creating the partial page reserves a name, even against another rig that shares the folder. */
static bool claim_name(struct daily_pages *pages, const struct diary_day *day, GError **error)
{
    g_autofree char *name = name_file(day);

    for (pages->part = 1;; pages->part++) {
        g_autofree char *stem =
            pages->part == 1 ? g_strdup_printf("%s/%s", pages->folder, name)
                             : g_strdup_printf("%s/%s_part%d", pages->folder, name, pages->part);
        g_autofree char *final = g_strconcat(stem, FINAL, NULL);
        g_autofree char *partial = g_strconcat(stem, PARTIAL, NULL);
        int descriptor = open(partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

        if (descriptor < 0 && errno != EEXIST)
            return fail_to_write(error, partial, errno);
        if (descriptor < 0)
            continue;
        close(descriptor);
        if (access(final, F_OK) != 0) {
            pages->stem = g_steal_pointer(&stem);
            return true;
        }
        unlink(partial);
    }
}

/* `unfinished` is NULL for a final page, and "" for one whose day is still going on. */
static bool save(struct daily_pages *pages, const struct episode_report *report,
                 const GPtrArray *days, const char *unfinished, GError **error)
{
    if (!pages->stem && !claim_name(pages, days->pdata[0], error))
        return false;

    g_autofree char *partial = g_strconcat(pages->stem, PARTIAL, NULL);
    g_autofree char *final = g_strconcat(pages->stem, FINAL, NULL);
    OWNED(output_file) file = output_file_open(unfinished ? partial : final, error);

    if (!file)
        return false;

    FILE *out = output_file_stream(file);

    episode_report_begin(out, report, days, unfinished && *unfinished ? unfinished : NULL);
    if (unfinished && !*unfinished)
        page_notice(out, "Partial result.", "The day was not over when this page was saved.");
    if (pages->part > 1)
        page_notice(out, "One part of the day.",
                    "Another page of the same date, in the same folder, holds what came earlier.");
    episode_report_write(out, report, days);
    page_end(out, report->header->provenance);
    if (!output_file_commit(file, error))
        return false;
    if (!unfinished)
        unlink(partial);
    return true;
}

static bool close_first_date(struct daily_pages *pages, const struct episode_report *report,
                             struct diary *diary, const char *failure, GError **error)
{
    g_autoptr(GPtrArray) days = diary_take_date(diary, diary->days->pdata[0]);
    bool saved = save(pages, report, days, failure, error);

    g_clear_pointer(&pages->stem, g_free);
    return saved;
}

static bool all_today(const struct diary *diary)
{
    for (guint i = 0; i < diary->days->len; i++)
        if (!diary_is_today(diary, diary->days->pdata[i]))
            return false;
    return true;
}

bool daily_pages_turn(struct daily_pages *pages, const struct episode_report *report,
                      struct diary *diary, GError **error)
{
    while (!all_today(diary))
        if (!close_first_date(pages, report, diary, NULL, error))
            return false;
    return true;
}

bool daily_pages_save(struct daily_pages *pages, const struct episode_report *report,
                      const struct diary *diary, GError **error)
{
    bool changed = !pages->stem || diary->runs != pages->saved_runs ||
                   ABS(diary->now - pages->saved_until) >= MINUTE;

    if (diary->days->len == 0 || !changed ||
        g_get_monotonic_time() - pages->saved_at < G_USEC_PER_SEC)
        return true;
    pages->saved_runs = diary->runs;
    pages->saved_until = diary->now;
    pages->saved_at = g_get_monotonic_time();
    return save(pages, report, diary->days, "", error);
}

bool daily_pages_finish(struct daily_pages *pages, const struct episode_report *report,
                        struct diary *diary, const char *failure, GError **error)
{
    while (diary->days->len > 0)
        if (!close_first_date(pages, report, diary, failure, error))
            return false;
    return true;
}
