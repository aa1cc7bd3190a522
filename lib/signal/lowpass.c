#include "signal/lowpass.h"

#include <glib.h>
#include <math.h>

#include "base/simd.h"

enum { LEVELS_PER_OCTAVE = 12, PHASES = 64 };

/* 60 dB down from 0.515 of the output's rate, and flat up to 0.365 of it. */
static const double kaiser_beta = 5.65, cutoff = 0.44;

static double step_of(double level)
{
    return exp2(-level / LEVELS_PER_OCTAVE);
}

size_t lowpass_level(double step)
{
    double level = round(-log2(step) * LEVELS_PER_OCTAVE);

    return level >= 1 ? (size_t)fmin(level, LOWPASS_LEVELS - 1) : 0;
}

static double bessel_i0(double x)
{
    double sum = 1, term = 1;

    for (int k = 1; k < 16; k++)
        sum += term *= x * x / (4.0 * k * k);
    return sum;
}

/* `band` is in cycles a sample, and `reach` in samples. */
static double windowed_sinc(double offset, double band, double reach)
{
    double angle = 2 * M_PI * band * offset, inside = 1 - offset * offset / (reach * reach);

    if (inside <= 0)
        return 0;
    return (angle == 0 ? 1 : sin(angle) / angle) * bessel_i0(kaiser_beta * sqrt(inside));
}

struct lowpass lowpass_new(size_t level)
{
    double step = step_of((double)level), reach = LOWPASS_REACH / step;
    size_t side = (size_t)ceil(reach - 1e-9);
    size_t taps = (2 * side + SIMD_MAX_LANES - 1) / SIMD_MAX_LANES * SIMD_MAX_LANES;
    struct lowpass self = {
        /* The ranges overlap, so that jitter does not switch between two filters. */
        .least_step = level + 1 < LOWPASS_LEVELS ? step_of((double)level + (level ? 0.75 : 1)) : 0,
        .most_step = level ? step_of((double)level - 0.75) : INFINITY,
        /* One more on each side, since the kernel may move a point by a sample. */
        .behind = taps - side,
        .ahead = side + 1,
        .taps = taps,
        .phases = (size_t)ceil(PHASES * step),
    };

    self.weights = g_aligned_alloc((self.phases + 1) * taps, sizeof(float), 4 * SIMD_MAX_LANES);
    for (size_t phase = 0; phase <= self.phases; phase++) {
        float *row = self.weights + phase * taps;
        double centre = (double)(self.behind - 1) + (double)phase / (double)self.phases, sum = 0;

        for (size_t i = 0; i < taps; i++)
            sum += row[i] =
                (float)windowed_sinc((double)i - centre, level ? cutoff * step : 0.5, reach);
        for (size_t i = 0; i < taps; i++)
            row[i] = (float)(row[i] / sum);
    }
    return self;
}

void lowpass_clear(struct lowpass *lowpass)
{
    g_clear_pointer(&lowpass->weights, g_aligned_free);
}
