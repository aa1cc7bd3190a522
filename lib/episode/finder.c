#include "episode/finder.h"

static void report_run(struct episode_finder *finder, struct run run)
{
    bool steady = run.end - run.start >= finder->rules.min_change;
    bool changed =
        steady && finder->steady_class != CLASS_UNKNOWN && finder->steady_class != run.class;

    finder->episodes += run.start == finder->start || changed;
    if (steady)
        finder->steady_class = run.class;
    run.episode = finder->episodes;
    finder->found(finder->context, &run);
}

static void end_run(struct episode_finder *finder)
{
    if (!finder->held)
        finder->held = g_array_new(FALSE, FALSE, sizeof(struct run));
    g_array_append_val(finder->held, finder->run);
    if (finder->run.end - finder->start < finder->rules.min_length)
        return;
    for (guint i = 0; i < finder->held->len; i++)
        report_run(finder, g_array_index(finder->held, struct run, i));
    g_array_set_size(finder->held, 0);
}

void episode_finder_break(struct episode_finder *finder)
{
    if (!finder->open)
        return;
    end_run(finder);
    g_array_set_size(finder->held, 0);
    finder->open = false;
}

void episode_finder_add(struct episode_finder *finder, int64_t start, int64_t end, size_t class)
{
    if (class == CLASS_BACKGROUND) {
        if (finder->open && end - finder->run.end > finder->rules.merge_gap)
            episode_finder_break(finder);
        return;
    }
    if (finder->open && class == finder->run.class) {
        finder->run.end = end;
        return;
    }
    if (finder->open) {
        end_run(finder);
    } else {
        finder->start = start;
        finder->steady_class = CLASS_UNKNOWN;
    }
    finder->open = true;
    finder->run = (struct run){ .start = start, .end = end, .class = class };
}

int64_t episode_finder_settled(const struct episode_finder *finder, int64_t now)
{
    if (!finder->open)
        return now;
    return finder->held && finder->held->len ? finder->start : finder->run.start;
}

void episode_finder_clear(struct episode_finder *finder)
{
    g_clear_pointer(&finder->held, g_array_unref);
}
