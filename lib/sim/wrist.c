#include "sim/wrist.h"

struct movement {
    const char *label;
    struct {
        double hz, amplitude, harmonic; /* amplitude in g */
    } rhythms[2];
};

/* The first of each list fills the time between bouts of the others. */
static const struct movement stereotypy[] = {
    { .label = "none" },
    { "flap", { { 3.2, 1.9, 0.5 } } },
    { "rock", { { 0.7, 0.3, 0.1 } } },
    { "flap-rock", { { 3.2, 1.7, 0.5 }, { 0.7, 0.4, 0.1 } } },
};
static const struct movement paper[] = {
    { "painting", { { 1.2, 0.2, 0.15 } } },
    { "flapping", { { 3.5, 0.9, 0.2 } } },
    { "sibbing", { { 2.2, 0.6, 0.7 } } },
};

static void normalise(double vector[3])
{
    double length = sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);

    for (int i = 0; i < 3; i++)
        vector[i] /= length;
}

static void random_direction(struct random *random, double lean, double direction[3])
{
    for (int i = 0; i < 3; i++)
        direction[i] = random_normal(random) + (i == 2 ? lean : 0);
    normalise(direction);
}

static void start_spell(struct wrist *wrist)
{
    struct random *random = &wrist->random;
    bool is_paper = wrist->repertoire == WRIST_PAPER;
    size_t bouts = (is_paper ? sizeof paper : sizeof stereotypy) / sizeof(struct movement) - 1;

    wrist->resting = !wrist->resting;

    const struct movement *movement =
        (is_paper ? paper : stereotypy) + (wrist->resting ? 0 : 1 + random_below(random, bouts));

    wrist->label = movement->label;
    wrist->elapsed = 0;
    wrist->spell = wrist->resting && !is_paper ? random_between(random, 20, 90)
                                               : random_between(random, 8, 25);
    random_direction(random, 2, wrist->posture);
    for (int i = 0; i < 2; i++) {
        struct wrist_rhythm *rhythm = &wrist->rhythms[i];

        rhythm->hz = movement->rhythms[i].hz * wrist->tempo * random_between(random, 0.9, 1.1);
        rhythm->amplitude =
            movement->rhythms[i].amplitude * wrist->vigour * random_between(random, 0.8, 1.2);
        rhythm->harmonic = movement->rhythms[i].harmonic;
        random_direction(random, 0, rhythm->direction);
    }
}

struct wrist wrist_new(enum wrist_repertoire repertoire, double rate, struct random random)
{
    struct wrist wrist = { .random = random, .repertoire = repertoire, .step = 1 / rate };

    wrist.tempo = random_between(&wrist.random, 0.85, 1.15);
    wrist.vigour = random_between(&wrist.random, 0.8, 1.25);
    wrist.down[2] = 1;
    start_spell(&wrist);
    return wrist;
}

const char *wrist_step(struct wrist *wrist, float sample[3])
{
    const double ramp_seconds = 0.3, posture_seconds = 0.7, fidget_seconds = 0.25;
    const double fidget_g = 0.03, noise_g = 0.008, counts_per_g = 1000;
    double waves[2], memory = exp(-wrist->step / fidget_seconds);

    if (wrist->elapsed >= wrist->spell)
        start_spell(wrist);

    double ramp = fmin(1, fmin(wrist->elapsed, wrist->spell - wrist->elapsed) / ramp_seconds);

    for (int i = 0; i < 2; i++) {
        struct wrist_rhythm *rhythm = &wrist->rhythms[i];

        rhythm->phase = fmod(rhythm->phase + 2 * M_PI * rhythm->hz * wrist->step, 2 * M_PI);
        waves[i] = ramp * rhythm->amplitude *
                   (sin(rhythm->phase) + rhythm->harmonic * cos(2 * rhythm->phase));
    }
    for (int i = 0; i < 3; i++)
        wrist->down[i] +=
            (wrist->posture[i] - wrist->down[i]) * fmin(1, wrist->step / posture_seconds);
    normalise(wrist->down);
    for (int i = 0; i < 3; i++) {
        wrist->fidget[i] = memory * wrist->fidget[i] +
                           fidget_g * sqrt(1 - memory * memory) * random_normal(&wrist->random);

        double value = wrist->down[i] + wrist->fidget[i] + noise_g * random_normal(&wrist->random) +
                       waves[0] * wrist->rhythms[0].direction[i] +
                       waves[1] * wrist->rhythms[1].direction[i];

        sample[i] = (float)(round(value * counts_per_g) / counts_per_g);
    }
    wrist->elapsed += wrist->step;
    return wrist->label;
}
