/* Agreement between a coder's episodes and detected ones. agree-sink(1) defines the figures. */
#pragma once

#include "episode/finder.h"

/* Sums over stretches of time that were both coded and classified. */
struct episode_match {
    int64_t observed;
    size_t coded, detected, matched, same_class, false_alarms, missed;
    int64_t coded_time, detected_time;
    GArray *onset_errors; /* double: seconds by which each matched detection is late */
};

/* What one unbroken stretch held. */
struct match_stretch {
    GArray *coded, *detected; /* struct run, with classes numbered alike */
    GArray *onsets; /* int64_t: about when the coder's episodes began, if `knows_onsets` */
    bool knows_onsets;
    int64_t window, hop; /* of the rows, which limits how well runs and onsets are known */
};

void episode_match_stretch(struct episode_match *match, const struct match_stretch *stretch);
void episode_match_add(struct episode_match *sum, const struct episode_match *part);

/* A figure that has nothing to stand on is NaN. */
struct match_scores {
    double precision, recall, f1, same_class;
    double onset_error, onset_bias; /* medians, in seconds */
    double count_error, time_error; /* as a share of the coder's */
    double false_alarms_per_hour;
};

struct match_scores episode_match_scores(const struct episode_match *match);
