/* A made-up wrist: quiet spells and bouts of rhythmic movement. It exercises the pipeline and is
 * no model of any child. */
#pragma once

#include <stdbool.h>

#include "base/random.h"

enum wrist_repertoire {
    WRIST_STEREOTYPY, /* none, flap, rock, flap-rock: the bundled model's classes */
    WRIST_PAPER,      /* painting, flapping, sibbing: the WearSense paper's */
};

struct wrist_rhythm {
    double hz, amplitude, harmonic, phase;
    double direction[3];
};

struct wrist {
    struct random random;
    enum wrist_repertoire repertoire;
    double step;          /* seconds */
    double tempo, vigour; /* this wearer's own */
    const char *label;
    bool resting;
    double spell, elapsed; /* seconds */
    struct wrist_rhythm rhythms[2];
    double down[3], posture[3], fidget[3];
};

struct wrist wrist_new(enum wrist_repertoire repertoire, double rate, struct random random);

/* Writes the next sample in g, and returns its label. */
const char *wrist_step(struct wrist *wrist, float sample[3]);
