#include "episode/match.h"

#include <math.h>

#include "base/median.h"
#include "text/duration.h"

static struct run *run_at(const GArray *runs, guint index)
{
    return &g_array_index(runs, struct run, index);
}

static int64_t length_of(const struct run *run)
{
    return run->end - run->start;
}

static int64_t total_length(const GArray *runs)
{
    int64_t total = 0;

    for (guint i = 0; i < runs->len; i++)
        total += length_of(run_at(runs, i));
    return total;
}

/* One run for each episode, of the class of its longest part. */
static GArray *join_parts(const GArray *runs)
{
    GArray *episodes = g_array_new(FALSE, FALSE, sizeof(struct run));
    int64_t longest = 0;

    for (guint i = 0; i < runs->len; i++) {
        const struct run *run = run_at(runs, i);

        if (i == 0 || run->episode != run[-1].episode) {
            g_array_append_val(episodes, *run);
            longest = 0;
        }

        struct run *episode = run_at(episodes, episodes->len - 1);

        episode->end = run->end;
        episode->class = length_of(run) > longest ? run->class : episode->class;
        longest = MAX(longest, length_of(run));
    }
    return episodes;
}

/* Begins an episode, which ends the one before. */
static void begin(GArray *episodes, int64_t start, int64_t end, size_t class)
{
    struct run *last = episodes->len ? run_at(episodes, episodes->len - 1) : NULL;
    struct run episode = { .start = start, .end = MAX(end, start + 1), .class = class };

    if (last)
        last->end = MAX(MIN(last->end, start), last->start + 1);
    g_array_append_val(episodes, episode);
}

/* A window's majority label joins episodes that are close and loses those that are brief. The
 * onsets bring them back: each cuts a run in two, or stands alone as a moment. */
static GArray *restore_coded(const struct match_stretch *stretch)
{
    GArray *episodes = g_array_new(FALSE, FALSE, sizeof(struct run));
    const int64_t *onsets = (const void *)stretch->onsets->data;
    int64_t blur = (stretch->window + stretch->hop) / 2;
    guint next = 0, count = stretch->onsets->len;

    for (guint i = 0; i < stretch->coded->len; i++) {
        const struct run *run = run_at(stretch->coded, i);
        bool follows = i > 0 && run->start - run[-1].end <= blur;

        for (; next < count && (onsets[next] < run->start - blur ||
                                (next + 1 < count && onsets[next + 1] <= run->start));
             next++)
            begin(episodes, onsets[next], onsets[next], CLASS_UNKNOWN);
        if (next < count && onsets[next] < run->end) {
            begin(episodes, run->start, run->end, run->class);
            next++;
        } else if (follows) {
            run_at(episodes, episodes->len - 1)->end = run->end;
        } else {
            begin(episodes, run->start, run->end, run->class);
        }
        for (; next < count && onsets[next] < run->end - stretch->hop / 2; next++)
            begin(episodes, onsets[next], run->end, run->class);
    }
    for (; next < count; next++)
        begin(episodes, onsets[next], onsets[next], CLASS_UNKNOWN);
    return episodes;
}

static size_t count_untouched(const GArray *episodes, const GArray *others)
{
    size_t untouched = 0;

    for (guint i = 0, k = 0; i < episodes->len; i++) {
        while (k < others->len && run_at(others, k)->end <= run_at(episodes, i)->start)
            k++;
        untouched += k == others->len || run_at(others, k)->start >= run_at(episodes, i)->end;
    }
    return untouched;
}

/* Pairing the earliest two that overlap, again and again, makes as many pairs as there can be. */
static void pair_off(struct episode_match *match, const GArray *coded, const GArray *detected)
{
    for (guint i = 0, k = 0; i < coded->len && k < detected->len;) {
        const struct run *truth = run_at(coded, i), *guess = run_at(detected, k);
        double late = seconds_of(guess->start - truth->start);

        i += truth->start < guess->end;
        k += guess->start < truth->end;
        if (truth->start < guess->end && guess->start < truth->end) {
            match->matched++;
            match->same_class += truth->class == guess->class;
            g_array_append_val(match->onset_errors, late);
        }
    }
}

void episode_match_stretch(struct episode_match *match, const struct match_stretch *stretch)
{
    g_autoptr(GArray) detected = join_parts(stretch->detected);
    g_autoptr(GArray) coded =
        stretch->knows_onsets ? restore_coded(stretch) : g_array_ref(stretch->coded);

    match->coded += coded->len;
    match->detected += detected->len;
    match->coded_time += total_length(stretch->coded);
    match->detected_time += total_length(stretch->detected);
    match->false_alarms += count_untouched(detected, coded);
    match->missed += count_untouched(coded, detected);
    pair_off(match, coded, detected);
}

void episode_match_add(struct episode_match *sum, const struct episode_match *part)
{
    sum->observed += part->observed;
    sum->coded += part->coded;
    sum->detected += part->detected;
    sum->matched += part->matched;
    sum->same_class += part->same_class;
    sum->false_alarms += part->false_alarms;
    sum->missed += part->missed;
    sum->coded_time += part->coded_time;
    sum->detected_time += part->detected_time;
    g_array_append_vals(sum->onset_errors, part->onset_errors->data, part->onset_errors->len);
}

static double share(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

struct match_scores episode_match_scores(const struct episode_match *match)
{
    guint count = match->onset_errors->len;
    g_autofree double *errors = g_memdup2(match->onset_errors->data, count * sizeof(double));
    double bias = median_of(errors, count);
    double coded = (double)match->coded, detected = (double)match->detected;

    for (guint i = 0; i < count; i++)
        errors[i] = fabs(errors[i]);
    return (struct match_scores){
        .precision = share((double)match->matched, detected),
        .recall = share((double)match->matched, coded),
        .f1 = share(2 * (double)match->matched, coded + detected),
        .same_class = share((double)match->same_class, (double)match->matched),
        .onset_error = median_of(errors, count),
        .onset_bias = bias,
        .count_error = share(detected - coded, coded),
        .time_error = share(seconds_of(match->detected_time - match->coded_time),
                            seconds_of(match->coded_time)),
        .false_alarms_per_hour = share((double)match->false_alarms, (double)match->observed / HOUR),
    };
}
