#include "signal/stillness.h"

enum { PARTS = 4 };

/* Noise is spread over all frequencies, while breathing and sway are slow. They show as variance
 * between the parts of a span that is over (3 mg)^2 and over half of all its variance. */
static bool is_slow_movement(double slow_variance, double variance)
{
    return slow_variance > 3e-3 * 3e-3 && slow_variance > variance / 2;
}

bool stillness_update(struct stillness *axis, const float *values, size_t count, double noise)
{
    const double weight = 0.125, limit = noise * noise * (double)count;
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
        if (!(squares - sum * sum / (double)end <= limit)) {
            *axis = (struct stillness){ 0 };
            return false;
        }
    }

    double mean = sum / (double)count, variance = squares / (double)count - mean * mean;
    double slow_variance = part_squares / (double)count - mean * mean;

    axis->variance += weight * (variance - axis->variance);
    axis->slow_variance += weight * (slow_variance - axis->slow_variance);
    return !is_slow_movement(slow_variance, variance) ||
           !is_slow_movement(axis->slow_variance, axis->variance);
}
