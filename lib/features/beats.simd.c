/* A band's autocorrelation is the cosine transform of the filtered power spectrum of a span padded
 * to twice its length n. Transforms of size n do it all, each for two real signals at once:
 *
 * - The span gives the padded spectrum's even bins, and the span turned by half a bin the odd ones.
 * - With f the filtered power, the transform of (f[k] + f[n - k]) / 2 - sin(pi k / n) (f[k] -
 *   f[n - k]) has lag 2m as its real part, and lag 2m - 1 less lag 2m + 1 as its imaginary part. */
#include "features/beats.h"

#include "features/lane_fft.h"
#include "features/rebound.h"
#include "features/rhythm.h"

#define LONGEST_LAG 3  /* seconds */
#define LAG_UNIT_HZ 50 /* lags are counted as at this rate, to mean the same at any */
#define SILENCE 1e-9F  /* added to the sum of squares that an autocorrelation is divided by */

/* The weights of a bin of power. */
struct weights {
    float lag0, lag1;  /* in those lags */
    float own, folded; /* in the point of its own index, and that of bin n - k in the same point */
};

struct beats {
    size_t length, lags;
    float lag_units;
    struct fft fft;
    struct weights *weights[BEAT_BANDS]; /* bins 0 to length */
    simd_float (*power)[BEAT_VIEWS];     /* the same bins, times 4 */
};

/* The band's response to power, with the factor of 4 undone. */
static double gain(size_t band, double hz)
{
    static const double edges[BEAT_BANDS][2] = {
        { 0.4, 1.6 }, { 0.6, 4 }, { 1.6, 6 }, { 0.6, 12 }
    };
    double above_low = pow(hz / edges[band][0], 4), above_high = pow(hz / edges[band][1], 4);

    return above_low / (1 + above_low) / (1 + above_high) / 4;
}

static struct weights weigh(size_t band, size_t bin, size_t length, double rate)
{
    double share = (double)bin / (double)length, own = gain(band, share * rate / 2);
    double whole = bin % length ? own : own / 2, sine = sin(M_PI * share);

    return (struct weights){ (float)whole, (float)(whole * cos(M_PI * share)),
                             (float)(own * (0.5 - sine)),
                             (float)(gain(band, (1 - share) * rate / 2) * (0.5 + sine)) };
}

struct beats *SIMD_VARIANT(beats_plan)(struct workspace *workspace, size_t length, double rate)
{
    struct beats *self = workspace_array(workspace, struct beats, 1);

    if (!self)
        return NULL;
    self->length = length;
    self->lags = MIN(length * 3 / 4, (size_t)llround(LONGEST_LAG * rate));
    self->lag_units = (float)(LAG_UNIT_HZ / rate);
    self->fft = fft_plan(workspace, length);
    self->power = workspace_alloc(workspace, length + 1, sizeof *self->power);
    for (size_t band = 0; band < BEAT_BANDS; band++) {
        self->weights[band] = workspace_array(workspace, struct weights, length + 1);
        for (size_t bin = 0; bin <= length && !workspace->failed; bin++)
            self->weights[band][bin] = weigh(band, bin, length, rate);
    }
    return self;
}

/* Adds the power of two signals, in the even bins or in the odd ones, to that of their views. */
static inline void add_power(const struct beats *self, const struct sensor *sensor, size_t first,
                             size_t odd)
{
    const struct fft fft = self->fft;
    const simd_float *a = sensor->signals[first], *b = sensor->signals[first + 1];
    simd_float(*power)[BEAT_VIEWS] = self->power;

    for (size_t n = 0; n < fft.size; n++) {
        struct lanes_complex pair = { a[n], b[n] };

        fft_put(&fft, n, odd ? lanes_times(pair, fft_half_turn(&fft, n)) : pair);
    }
    fft_run(&self->fft);
    for (size_t m = 0; 2 * m + odd <= fft.size; m++) {
        struct fft_pair bins = fft_separate(fft_get(&fft, m), fft_get_inverse(&fft, m + odd));
        simd_float *views = power[2 * m + odd];

        if (first + 1 == SENSOR_MAGNITUDE) {
            views[0] += lanes_power(bins.first);
            views[1] = lanes_power(bins.second);
        } else {
            views[0] = lanes_power(bins.first) + lanes_power(bins.second);
        }
    }
}

/* One view in one band, as its lags come in. */
struct beat {
    simd_float scale; /* of the power, to make lag 0 nearly 1 */
    simd_float odd;   /* the next odd lag */
    simd_float tail;  /* the sum of the later lags' squares */
    struct rebound rebound;
};

/* Finds lags 0 and 1 by plain sums. */
static inline void start_beats(const struct beats *self, const struct weights *weights,
                               struct beat beats[BEAT_VIEWS], simd_float *out[BEAT_VIEWS])
{
    simd_float lag0[BEAT_VIEWS] = { 0 }, lag1[BEAT_VIEWS] = { 0 };
    float length = (float)self->length;

    for (size_t k = 0; k <= self->length; k++)
#pragma GCC unroll 2
        for (size_t view = 0; view < BEAT_VIEWS; view++) {
            lag0[view] += self->power[k][view] * weights[k].lag0;
            lag1[view] += self->power[k][view] * weights[k].lag1;
        }
#pragma GCC unroll 2
    for (size_t view = 0; view < BEAT_VIEWS; view++) {
        simd_float energy = lag0[view] + SILENCE * length, first = lag0[view] / energy;

        out[view][BEAT_LOG] = floored_log(energy / (length * length));
        beats[view] = (struct beat){ .scale = 1 / energy,
                                     .odd = lag1[view] / energy,
                                     .rebound = { .least = first, .height = first } };
    }
}

static inline void follow(struct beat *beat, simd_float value, int lag, int lags)
{
    if (lag >= lags)
        return;
    rebound_follow(&beat->rebound, value, (float)lag);
    if (lag >= lags / 2)
        beat->tail += value * value;
}

static void describe_band(const struct beats *self, const struct weights *weights,
                          simd_float *out[BEAT_VIEWS])
{
    const struct fft fft = self->fft;
    const simd_float *power = self->power[0];
    int lags = (int)self->lags, in_tail = lags - lags / 2;
    struct beat beats[BEAT_VIEWS];

    start_beats(self, weights, beats, out);
    for (size_t k = 0; k < fft.size; k++) {
        const simd_float *own = power + BEAT_VIEWS * k,
                         *other = power + BEAT_VIEWS * (fft.size - k);
        struct weights w = weights[k];

        fft_put(&fft, k,
                (struct lanes_complex){ (own[0] * w.own + other[0] * w.folded) * beats[0].scale,
                                        (own[1] * w.own + other[1] * w.folded) * beats[1].scale });
    }
    fft_run(&self->fft);
    for (int m = 1; 2 * m - 1 < lags; m++) {
        struct fft_pair pair =
            fft_separate(fft_get(&fft, (size_t)m), fft_get_inverse(&fft, (size_t)m));
        struct lanes_complex twice[BEAT_VIEWS] = { pair.first, pair.second };

#pragma GCC unroll 2
        for (size_t view = 0; view < BEAT_VIEWS; view++) {
            follow(&beats[view], beats[view].odd, 2 * m - 1, lags);
            follow(&beats[view], twice[view].re / 2, 2 * m, lags);
            beats[view].odd -= twice[view].im / 2;
        }
    }
#pragma GCC unroll 2
    for (size_t view = 0; view < BEAT_VIEWS; view++) {
        out[view][BEAT_MIN] = beats[view].rebound.least;
        out[view][BEAT_HEIGHT] = beats[view].rebound.height;
        out[view][BEAT_LOG_LAG] = lanes_log(1 + beats[view].rebound.lag * self->lag_units);
        out[view][BEAT_TAIL] = lanes_sqrt(beats[view].tail / (float)in_tail);
    }
}

void SIMD_VARIANT(beats_compute)(const struct beats *self, const struct sensor *sensor,
                                 simd_float *out)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < SENSOR_SIGNALS; i++)
        add_power(self, sensor, i / 2 * 2, i % 2);
    for (size_t band = 0; band < BEAT_BANDS; band++)
        describe_band(
            self, self->weights[band],
            (simd_float *[]){ out + band * BEAT_COUNT, out + (BEAT_BANDS + band) * BEAT_COUNT });
}
