#include "features/beats.h"

#include "features/padded.h"
#include "features/rhythm.h"

#define LONGEST_LAG 3  /* seconds */
#define LAG_UNIT_HZ 50 /* lags are counted as at this rate, to mean the same at any */
#define SILENCE 1e-9F  /* added to the sum of squares that an autocorrelation is divided by */

enum { ALL, MAGNITUDE };

struct beats {
    size_t lag_count;
    float lag_units;
    struct fft fft;
    struct padded_gain *filters[BEAT_BANDS];
    simd_float *power[BEAT_VIEWS], *lags[BEAT_VIEWS];
};

struct beats *SIMD_VARIANT(beats_plan)(struct workspace *workspace, size_t length, double rate)
{
    static const double hz[BEAT_BANDS][2] = { { 0.4, 1.6 }, { 0.6, 4 }, { 1.6, 6 }, { 0.6, 12 } };
    struct beats *self = workspace_array(workspace, struct beats, 1);

    if (!self)
        return NULL;
    self->lag_count = MIN(length * 3 / 4, (size_t)llround(LONGEST_LAG * rate));
    self->lag_units = (float)(LAG_UNIT_HZ / rate);
    self->fft = fft_plan(workspace, length);
    for (size_t band = 0; band < BEAT_BANDS; band++)
        self->filters[band] =
            padded_filter(workspace, length, 2 * hz[band][0] / rate, 2 * hz[band][1] / rate);
    for (size_t view = 0; view < BEAT_VIEWS; view++) {
        self->power[view] = workspace_array(workspace, simd_float, length + 1);
        self->lags[view] = workspace_array(workspace, simd_float, self->lag_count + 1);
    }
    return self;
}

static void find_powers(const struct beats *self, const struct sensor *sensor, bool odd)
{
    const struct fft fft = self->fft;
    simd_float *all = self->power[ALL], *magnitude = self->power[MAGNITUDE];

    padded_run(&self->fft, sensor->signals, odd);
    for (size_t k = odd; k <= fft.size; k += 2) {
        struct fft_pair x_y = padded_get(&fft, k);

        all[k] = lanes_power(x_y.first) + lanes_power(x_y.second);
    }
    padded_run(&self->fft, sensor->signals + 2, odd);
    for (size_t k = odd; k <= fft.size; k += 2) {
        struct fft_pair z_magnitude = padded_get(&fft, k);

        all[k] += lanes_power(z_magnitude.first);
        magnitude[k] = lanes_power(z_magnitude.second);
    }
}

static void describe(const struct beats *self, const struct correlation *correlation,
                     simd_float *out)
{
    size_t count = self->lag_count, in_tail = count - count / 2;
    struct rebound rebound = rebound_find(correlation->lags, count);
    simd_float squares = { 0 };

    for (size_t lag = count - in_tail; lag < count; lag++)
        squares += correlation->lags[lag] * correlation->lags[lag];
    out[BEAT_LOG] = floored_log(correlation->energy / (float)self->fft.size);
    out[BEAT_MIN] = rebound.least;
    out[BEAT_HEIGHT] = rebound.height;
    out[BEAT_LOG_LAG] = lanes_log(1 + rebound.lag * self->lag_units);
    out[BEAT_TAIL] = lanes_sqrt(squares / (float)in_tail);
}

void SIMD_VARIANT(beats_compute)(const struct beats *self, const struct sensor *sensor,
                                 simd_float *out)
{
    struct correlation views[BEAT_VIEWS] = { { .lags = self->lags[ALL] },
                                             { .lags = self->lags[MAGNITUDE] } };

    find_powers(self, sensor, false);
    find_powers(self, sensor, true);
    for (size_t band = 0; band < BEAT_BANDS; band++) {
        padded_correlate(&self->fft, self->filters[band], self->power, SILENCE, self->lag_count,
                         views);
        for (size_t view = 0; view < BEAT_VIEWS; view++)
            describe(self, &views[view], out + (view * BEAT_BANDS + band) * BEAT_COUNT);
    }
}
