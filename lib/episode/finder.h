/* Finds episodes in unbroken, classified time. bouts(1) gives the rules. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Beside the classes that are counted, which are numbered from 0. */
#define CLASS_BACKGROUND SIZE_MAX
#define CLASS_UNKNOWN (SIZE_MAX - 1)

struct episode_rules {
    int64_t merge_gap, min_length, min_change;
};

/* A run of one class. An episode is one run, or several if it flickers between classes. */
struct run {
    int64_t start, end;
    size_t class;
    int64_t episode; /* from 1 */
};

/* Set the first three fields and zero the rest. */
struct episode_finder {
    struct episode_rules rules;
    void (*found)(void *context, const struct run *run);
    void *context;

    bool open;
    struct run run;      /* the latest, which may still grow */
    int64_t start;       /* of the runs that follow each other up to it */
    size_t steady_class; /* of the last of them that lasted min_change */
    int64_t episodes;    /* begun so far */
    GArray *held;        /* runs that wait for min_length to be reached */
};

/* Each stretch of time starts where the last one ended. */
void episode_finder_add(struct episode_finder *finder, int64_t start, int64_t end, size_t class);

/* Ends any episode, because the time that follows is not known. */
void episode_finder_break(struct episode_finder *finder);

/* The time before which no more runs can start, when time has been added up to `now`. */
int64_t episode_finder_settled(const struct episode_finder *finder, int64_t now);

void episode_finder_clear(struct episode_finder *finder);
