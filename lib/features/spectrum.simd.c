/* Signals are padded to twice their length, so one transform serves twice: its power gives the
 * autocorrelation, and mixing bins two apart gives the spectrum under a Hann taper. Real signals
 * go through the complex transform in pairs. */
#include "features/spectrum.h"

#include "features/lane_fft.h"
#include "features/motion.h"
#include "features/rebound.h"

enum { TAPER_REACH = 2 };

struct spectrum {
    size_t length;
    float rate;
    size_t band_ends[SPECTRUM_BANDS];
    struct fft fft;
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
    self->fft = fft_plan(workspace, 2 * length);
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

    for (size_t n = 0; n < length; n++)
        fft_put(&self->fft, n,
                (struct lanes_complex){ sensor->signals[first][n], sensor->signals[first + 1][n] });
    fft_put_zeros(&self->fft, length);
    fft_run(&self->fft);
    for (size_t k = 0; k <= length; k++) {
        struct fft_pair pair = fft_separate(fft_get(&self->fft, k), fft_get_inverse(&self->fft, k));

        bins[k][first] = pair.first;
        bins[k][first + 1] = pair.second;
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

static void rebound_features(struct rebound rebound, simd_int moves, simd_float *out)
{
    out[SPECTRUM_AC_MIN] = lanes_if(moves, rebound.least, lanes_of(0));
    out[SPECTRUM_AC_REBOUND] = lanes_if(moves, rebound.rise, lanes_of(0));
    out[SPECTRUM_AC_LAG] = lanes_if(moves, rebound.lag, lanes_of(0));
    out[SPECTRUM_AC_HEIGHT] = lanes_if(moves, rebound.height, lanes_of(0));
}

/* The factor that makes a power spectrum's autocorrelation start at 1, or 0 if it is empty. */
static simd_float normaliser(const simd_float *power, size_t length)
{
    simd_float total = 2 * lanes_sum(power + 1, length - 1) + power[0] + power[length];

    return lanes_if(total > 0, lanes_inverse(total), lanes_of(0));
}

static void autocorrelate_pair(const struct spectrum *self, size_t view, simd_float *out)
{
    size_t length = self->length;
    const simd_float *a = self->power[view], *b = self->power[view + 1];
    simd_float scale_a = normaliser(a, length), scale_b = normaliser(b, length);
    struct rebound of_a = { .least = lanes_of(1) }, of_b = of_a;

    for (size_t k = 0; k <= length; k++) {
        struct lanes_complex pair = { a[k] * scale_a, b[k] * scale_b };

        fft_put(&self->fft, k, pair);
        fft_put(&self->fft, k ? 2 * length - k : 0, pair);
    }
    fft_run(&self->fft);
    for (int lag = 1; lag <= (int)(length * 2 / 3); lag++) {
        struct lanes_complex pair = fft_get(&self->fft, (size_t)lag);

        rebound_follow(&of_a, pair.re, (float)lag / self->rate);
        rebound_follow(&of_b, pair.im, (float)lag / self->rate);
    }
    rebound_features(of_a, scale_a > 0, out + view * SPECTRUM_COUNT);
    rebound_features(of_b, scale_b > 0, out + (view + 1) * SPECTRUM_COUNT);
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
