/* Noise is small, steady and spread over all frequencies. Breathing, sway and a settling wrist can
 * be as small, but are slow. */
#include "signal/stillness.h"

#include <math.h>

#define STEADY_MARGIN 1.2
#define CHANCE_MARGIN 1.6

enum { PARTS = 4, MEMORY_SECONDS = 16 };

/* In g. Anything slighter could be a building's tremor, or the sensor cooling. */
static const double least_sway = 3e-3, least_shift = 4e-3;

struct spread {
    double mean, variance;
    double slow_variance; /* between the span's parts */
};

/* False, usually after the first part, if the deviation is over `noise`. */
static bool measure_if_quiet(const float *values, size_t count, double noise, struct spread *spread)
{
    double sum = 0, squares = 0, part_squares = 0;

    for (size_t part = 0, i = 0; part < PARTS; part++) {
        size_t first = i, end = count * (part + 1) / PARTS;
        double part_sum = 0;

        for (; i < end; i++) {
            double value = (double)values[i] - values[0];

            part_sum += value;
            squares += value * value;
        }
        if (end == first)
            continue;
        sum += part_sum;
        part_squares += part_sum * part_sum / (double)(end - first);
        if (!(squares - sum * sum / (double)end <= noise * noise * (double)count))
            return false;
    }

    double mean = sum / (double)count;

    *spread = (struct spread){ values[0] + mean, squares / (double)count - mean * mean,
                               part_squares / (double)count - mean * mean };
    return true;
}

static bool sways(double slow_variance, double variance)
{
    return slow_variance > least_sway * least_sway && slow_variance > variance / 2;
}

static bool has_shifted(const struct stillness *axis, struct spread now)
{
    double shift = fabs(now.mean - axis->mean);

    return axis->started && shift > least_shift && shift * shift > 3 * now.variance;
}

bool stillness_update(struct stillness *axis, const float *values, size_t count, double hop,
                      double noise)
{
    struct spread now;

    /* One span of steady noise can pass the limit by chance, and must not restart the count. */
    bool is_steady = axis->level <= STEADY_MARGIN * STEADY_MARGIN * noise * noise;
    double limit = is_steady ? fmax(noise, CHANCE_MARGIN * sqrt(axis->level)) : noise;

    if (!measure_if_quiet(values, count, limit, &now)) {
        *axis = (struct stillness){ 0 };
        return false;
    }

    double weight = hop / (hop + MEMORY_SECONDS);
    bool shifted = has_shifted(axis, now);

    axis->mean =
        axis->started && !shifted ? axis->mean + weight * (now.mean - axis->mean) : now.mean;
    axis->variance += weight * (now.variance - axis->variance);
    axis->slow_variance += weight * (now.slow_variance - axis->slow_variance);
    axis->level += (axis->level > 0 ? weight : 1) * (now.variance - axis->level);
    axis->started = true;

    /* One span of noise can look slow by chance. */
    return !shifted &&
           !(sways(now.slow_variance, now.variance) && sways(axis->slow_variance, axis->variance));
}
