/* Signals are padded to twice their length, so one transform serves twice: its power gives the
 * autocorrelation, and mixing bins two apart gives the spectrum under a Hann taper. */
#include "features/spectrum.h"

#include "features/motion.h"
#include "features/padded.h"

enum { TAPER_REACH = 2 };

struct spectrum {
    size_t length;
    float rate;
    size_t band_ends[SPECTRUM_BANDS];
    size_t lag_count;
    struct fft fft;
    struct padded_gain *no_filter;
    simd_float *lags[2];
    struct lanes_complex (*spectra)[SENSOR_SIGNALS]; /* bins -TAPER_REACH to length + TAPER_REACH */
    simd_float *power[VIEW_COUNT], *tapered[VIEW_COUNT]; /* bins 0 to length */
};

struct spectrum *SIMD_VARIANT(spectrum_plan)(struct workspace *workspace, size_t length,
                                             double rate)
{
    static const double band_tops[SPECTRUM_BANDS] = { 0.5, 1, 1.5, 2, 3, 4, 6, 10, 25 };
    struct spectrum *self = workspace_array(workspace, struct spectrum, 1);

    if (!self)
        return NULL;
    self->length = length;
    self->rate = (float)rate;
    self->lag_count = length * 2 / 3 + 1;
    self->fft = fft_plan(workspace, length);
    self->no_filter = padded_filter(workspace, length, 0, INFINITY);
    for (size_t i = 0; i < 2; i++)
        self->lags[i] = workspace_array(workspace, simd_float, self->lag_count + 1);
    self->spectra = workspace_alloc(workspace, length + 1 + 2 * TAPER_REACH, sizeof *self->spectra);
    for (size_t view = 0; view < VIEW_COUNT; view++) {
        self->power[view] = workspace_array(workspace, simd_float, length + 1);
        self->tapered[view] = workspace_array(workspace, simd_float, length + 1);
    }
    for (size_t band = 0; band < SPECTRUM_BANDS; band++)
        self->band_ends[band] = bins_up_to(band_tops[band], 2 * length, rate);
    return self;
}

/* Gives twice the spectra of two signals. */
static void transform_pair(const struct spectrum *self, const struct sensor *sensor, size_t first)
{
    size_t length = self->length;
    struct lanes_complex(*bins)[SENSOR_SIGNALS] = self->spectra + TAPER_REACH;

    for (size_t odd = 0; odd < 2; odd++) {
        padded_run(&self->fft, sensor->signals + first, odd);
        for (size_t k = odd; k <= length; k += 2) {
            struct fft_pair pair = padded_get(&self->fft, k);

            bins[k][first] = pair.first;
            bins[k][first + 1] = pair.second;
        }
    }
    for (size_t signal = first; signal < first + 2; signal++)
        for (size_t k = 1; k <= TAPER_REACH; k++) {
            (*(bins - k))[signal] = lanes_conjugate(bins[k][signal]);
            bins[length + k][signal] = lanes_conjugate(bins[length - k][signal]);
        }
}

static inline simd_float power_along(const struct lanes_complex *axes, const simd_float *direction)
{
    return lanes_power(lanes_plus(
        lanes_plus(lanes_scaled(axes[0], direction[0]), lanes_scaled(axes[1], direction[1])),
        lanes_scaled(axes[2], direction[2])));
}

static inline void view_bin(const struct movement *movement, const struct lanes_complex *bin,
                            simd_float *const *views, size_t k)
{
    views[VIEW_ALL][k] = lanes_power(bin[0]) + lanes_power(bin[1]) + lanes_power(bin[2]);
    views[VIEW_VERTICAL][k] = power_along(bin, movement->sensor->down);
    views[VIEW_MAGNITUDE][k] = lanes_power(bin[SENSOR_MAGNITUDE]);
    views[VIEW_MAIN][k] = power_along(bin, movement->main);
}

static void find_powers(const struct spectrum *self, const struct movement *movement)
{
    for (size_t k = 0; k <= self->length; k++) {
        const struct lanes_complex *below = self->spectra[k], *bin = self->spectra[k + TAPER_REACH],
                                   *above = self->spectra[k + 2 * TAPER_REACH];
        struct lanes_complex tapered[SENSOR_SIGNALS]; /* twice the Hann-tapered bin */

#pragma GCC unroll 4
        for (size_t i = 0; i < SENSOR_SIGNALS; i++)
            tapered[i] =
                lanes_plus(bin[i], lanes_scaled(lanes_plus(below[i], above[i]), lanes_of(-0.5F)));
        view_bin(movement, bin, self->power, k);
        view_bin(movement, tapered, self->tapered, k);
    }
}

static void spectrum_features(const struct spectrum *self, const simd_float *bins, simd_float *out)
{
    size_t count = self->length, band_start = 0;
    simd_float total = lanes_sum(bins, count), to_share = lanes_inverse(total);
    struct lanes_peak peak = lanes_peak(bins, count);
    /* Undoes the two doublings and the taper's mean square of 3/8, so bands add up to variance. */
    float to_variance = 1 / (6 * (float)count * (float)count);

    for (size_t band = 0; band < SPECTRUM_BANDS; band_start = self->band_ends[band++]) {
        simd_float power = lanes_sum(bins + band_start, self->band_ends[band] - band_start);

        out[SPECTRUM_BAND_LOG + band] = lanes_log10(power * to_variance + MOTION_FLOOR);
        out[SPECTRUM_BAND_SHARE + band] = power * to_share;
    }
    out[SPECTRUM_PEAK_HZ] =
        lanes_if(total > 0, (peak.index + 1) * (self->rate / (float)(2 * count)), lanes_of(0));
    out[SPECTRUM_PEAK_SHARE] = peak.value * to_share;
    out[SPECTRUM_ENTROPY] = lanes_entropy(bins, count, total);
}

static void autocorrelate_pair(const struct spectrum *self, size_t view, simd_float *out)
{
    struct correlation pair[2] = { { .lags = self->lags[0] }, { .lags = self->lags[1] } };

    padded_correlate(&self->fft, self->no_filter, self->power + view, 1e-30F, self->lag_count,
                     pair);
    for (size_t i = 0; i < 2; i++) {
        struct rebound rebound = rebound_find(pair[i].lags, self->lag_count);
        simd_float *of_view = out + (view + i) * SPECTRUM_COUNT;

        of_view[SPECTRUM_AC_MIN] = rebound.least;
        of_view[SPECTRUM_AC_REBOUND] = rebound.rise;
        of_view[SPECTRUM_AC_LAG] = rebound.lag / self->rate;
        of_view[SPECTRUM_AC_HEIGHT] = lanes_if(rebound.lag > 0, rebound.height, lanes_of(0));
    }
}

void SIMD_VARIANT(spectrum_compute)(const struct spectrum *self, const struct movement *movement,
                                    simd_float *out)
{
    for (size_t signal = 0; signal < SENSOR_SIGNALS; signal += 2)
        transform_pair(self, movement->sensor, signal);
    find_powers(self, movement);
    for (size_t view = 0; view < VIEW_COUNT; view++)
        spectrum_features(self, self->tapered[view] + 1, out + view * SPECTRUM_COUNT);
    for (size_t view = 0; view < VIEW_COUNT; view += 2)
        autocorrelate_pair(self, view, out);
}
