#include "rig/status.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

#include "rig/census.h"
#include "stage/stage.h"
#include "text/duration.h"

/* A stage that waits beats twice a second. */
#define SHORTEST_STUCK (900 * MILLISECOND)

struct link_status {
    const char *writer, *reader, *state;
    int64_t rows, waiting_rows, gaps, lost_rows, lag;
    double rate;
};

static const char *state_of(const struct slot *before, const struct slot *after, int64_t period)
{
    if (after->ended)
        return after->fault == SLOT_FAILED || after->fault == SLOT_INPUT_FAILED ? "failed"
                                                                                : "ended";
    if (after->state == SLOT_CHECKED)
        return "starting";
    return after->state == SLOT_STARTED && after->beats == before->beats && period >= SHORTEST_STUCK
               ? "stuck"
               : "running";
}

/* Only our own stages count, so a link is known from whichever of its ends is one. */
static struct link_status measure(const struct board *before, const struct board *after, int writer,
                                  int reader, int input, int64_t period)
{
    bool sent_known = writer >= 0 && after->slots[writer].state != SLOT_LAUNCHED;
    bool taken_known = reader >= 0 && after->slots[reader].state != SLOT_LAUNCHED;
    struct link_status link = { .writer = writer >= 0 ? after->slots[writer].name : NULL,
                                .reader = reader >= 0 ? after->slots[reader].name : NULL,
                                .rows = -1,
                                .lag = -1 };
    int owner = reader >= 0 ? reader : writer;

    link.state = state_of(&before->slots[owner], &after->slots[owner], period);
    if (!sent_known && !taken_known)
        return link;

    const struct flow *now =
        taken_known ? &after->slots[reader].in[input] : &after->slots[writer].out;
    const struct flow *then =
        taken_known ? &before->slots[reader].in[input] : &before->slots[writer].out;

    link.rows = now->rows;
    link.rate = (double)(now->rows - then->rows) / seconds_of(period);
    link.gaps = now->gaps;
    link.lost_rows = now->lost_rows;
    if (sent_known && taken_known) {
        const struct flow *sent = &after->slots[writer].out;

        link.waiting_rows = MAX(sent->rows - now->rows, 0);
        link.lag = now->time && sent->time > now->time ? sent->time - now->time : 0;
    }
    return link;
}

static json_t *json_if(bool known, json_t *value)
{
    if (known)
        return value;
    json_decref(value);
    return json_null();
}

static void print_json(FILE *out, const struct sighting *rig, const struct link_status *link)
{
    bool counted = link->rows >= 0, timed = link->lag >= 0;
    json_auto_t *json = json_pack(
        "{ss si ss? ss? ss so so so so so so}", "pipeline", rig->board->pipeline, "pid", rig->pid,
        "from", link->writer, "to", link->reader, "state", link->state, "rows",
        json_if(counted, json_integer(link->rows)), "rate", json_if(counted, json_real(link->rate)),
        "waiting_rows", json_if(timed, json_integer(link->waiting_rows)), "lag",
        json_if(timed, json_real(seconds_of(link->lag))), "gaps",
        json_if(counted, json_integer(link->gaps)), "lost_rows",
        json_if(counted, json_integer(link->lost_rows)));

    json_dumpf(json, out, JSON_COMPACT | JSON_REAL_PRECISION(9));
    fputc('\n', out);
}

static void print_row(FILE *out, const struct sighting *rig, const struct link_status *link)
{
    g_autofree char *name = g_strdup_printf("%s -> %s", link->writer ? link->writer : "(outside)",
                                            link->reader ? link->reader : "(outside)");
    g_autofree char *lag = link->lag > 0 ? duration_describe(link->lag) : NULL;
    g_autofree char *waiting = g_strdup_printf("%" PRId64, link->waiting_rows);

    if (link->rows < 0)
        fprintf(out, "%-24s %11s %9s %7s %10s %5s %7s", name, "-", "-", "-", "-", "-", "-");
    else
        fprintf(out, "%-24s %11" PRId64 " %9.1f %7s %10s %5" PRId64 " %7" PRId64, name, link->rows,
                link->rate, link->lag < 0 ? "-" : waiting,
                lag             ? lag
                : link->lag < 0 ? "-"
                                : "0",
                link->gaps, link->lost_rows);
    fprintf(out, "  %s\n", link->state);
}

static void print_heading(FILE *out, const struct sighting *rig)
{
    g_autofree char *age =
        duration_describe((g_get_monotonic_time() - rig->board->start_moment) * 1000);

    fprintf(out, "%s, process %d, running for %s\n%-24s %11s %9s %7s %10s %5s %7s  %s\n",
            rig->board->pipeline, rig->pid, age, "link", "rows", "rows/s", "waiting", "lag", "gaps",
            "lost", "reader");
}

static void print_rig(FILE *out, const struct sighting *first, const struct sighting *second,
                      bool as_json)
{
    const struct board *before = first->board, *after = second->board;
    int64_t period = (second->moment - first->moment) * 1000;
    g_autofree bool *is_read = g_new0(bool, (size_t)after->count);
    void (*print)(FILE *, const struct sighting *, const struct link_status *) =
        as_json ? print_json : print_row;

    if (!as_json)
        print_heading(out, second);
    for (int reader = 0; reader < after->count; reader++)
        for (int input = 0; input < after->slots[reader].input_count; input++) {
            int writer = after->slots[reader].writers[input];
            struct link_status link = measure(before, after, writer, reader, input, period);

            print(out, second, &link);
            if (writer >= 0)
                is_read[writer] = true;
        }
    for (int writer = 0; writer < after->count; writer++)
        if (!is_read[writer] && after->slots[writer].kind != STAGE_SINK &&
            after->slots[writer].out.frames) {
            struct link_status link = measure(before, after, writer, -1, 0, period);

            print(out, second, &link);
        }
}

bool status_report(FILE *out, const char *which, int64_t period, bool as_json, GError **error)
{
    g_autoptr(GPtrArray) rigs = census_take(which);
    size_t shown = 0;

    if (rigs->len)
        g_usleep((gulong)(period / 1000));
    for (guint i = 0; i < rigs->len; i++) {
        OWNED(sighting) again = census_look_again(rigs->pdata[i]);

        if (again && shown++ && !as_json)
            fputc('\n', out);
        if (again)
            print_rig(out, rigs->pdata[i], again, as_json);
    }
    return shown || fail(error, "no pipeline%s%s is running; sudo shows those of other users",
                         which ? " " : "", which ? which : "");
}
