#include "features/paper.h"

#include <float.h>

#include "features/moments.h"
#include "features/wigner.h"

enum { WEIGHTS = PAPER_COSINES + 2 * PAPER_POLES };

struct paper {
    size_t length;
    float bin_hz;
    size_t band_ends[PAPER_BANDS]; /* how many bins, from bin 1, reach each band's top */
    float (*weights)[WEIGHTS];     /* of each sample, in the cosine and Z transforms */
    struct fft fft;
    struct exact_fft exact_fft;
    struct wigner *wigner;
    simd_float *scores, *sizes;
    struct lanes_complex *spectrum;
};

static void fill_weights(float weights[WEIGHTS], double n, double length, double rate)
{
    static const double pole_hz[PAPER_POLES] = { 1, 2, 4 };
    double decay = n < 2000 ? pow(1.02, -n) : 0; /* denormal weights would be slow */

    for (int k = 0; k < PAPER_COSINES; k++)
        weights[k] = (float)(sqrt(2 / length) * cos(M_PI * (2 * n + 1) * (k + 1) / (2 * length)));
    for (int k = 0; k < PAPER_POLES; k++) {
        weights[PAPER_COSINES + 2 * k] = (float)(decay * cos(2 * M_PI * pole_hz[k] * n / rate));
        weights[PAPER_COSINES + 2 * k + 1] = (float)(decay * sin(2 * M_PI * pole_hz[k] * n / rate));
    }
}

static void *plan(struct workspace *workspace, size_t length, double rate)
{
    static const double band_tops[PAPER_BANDS] = { 2, 5, 10 };
    struct paper *self = workspace_array(workspace, struct paper, 1);

    if (!self)
        return NULL;
    self->length = length;
    self->bin_hz = (float)(rate / (double)length);
    self->weights = workspace_alloc(workspace, length, sizeof *self->weights);
    self->fft = fft_plan(workspace, length);
    self->exact_fft = workspace_exact_fft(workspace, length);
    self->wigner = SIMD_VARIANT(wigner_plan)(workspace, &self->fft, rate);
    self->scores = workspace_array(workspace, simd_float, length);
    self->sizes = self->scores; /* the scores are done with by then */
    self->spectrum = workspace_array(workspace, struct lanes_complex, length / 2 + 1);
    for (size_t band = 0; band < PAPER_BANDS; band++)
        self->band_ends[band] = bins_up_to(band_tops[band], length, rate);
    for (size_t n = 0; n < length && !workspace->failed; n++)
        fill_weights(self->weights[n], (double)n, (double)length, rate);
    return self;
}

static void linear_features(const struct paper *self, simd_float deviation, simd_float *out)
{
    simd_float sums[WEIGHTS] = { 0 };

    for (size_t n = 0; n < self->length; n++)
#pragma GCC unroll 16
        for (size_t k = 0; k < WEIGHTS; k++)
            sums[k] += self->scores[n] * self->weights[n][k];
    for (size_t k = 0; k < PAPER_COSINES; k++)
        out[PAPER_DCT + k] = lanes_abs(sums[k]) * deviation;
    for (size_t k = 0; k < PAPER_POLES; k++) {
        struct lanes_complex sum = { sums[PAPER_COSINES + 2 * k], sums[PAPER_COSINES + 2 * k + 1] };

        out[PAPER_Z + k] = lanes_sqrt(lanes_power(sum)) * deviation;
    }
}

/* Returns the largest power. */
static simd_float fourier_features(const struct paper *self, simd_float deviation, simd_float *out)
{
    size_t bins = self->length / 2, band_start = 0;
    simd_float *power = self->sizes, moment = { 0 };

    for (int k = 1; k <= (int)bins; k++) {
        power[k - 1] = lanes_power(self->spectrum[k]);
        moment += power[k - 1] * (float)k;
    }

    simd_float total = lanes_sum(power, bins);
    struct lanes_peak peak = lanes_peak(power, bins);

    out[PAPER_FFT_PEAK_HZ] = (peak.index + 1) * self->bin_hz;
    out[PAPER_FFT_PEAK_AMP] = deviation * (lanes_sqrt(peak.value) * (2 / (float)self->length));
    out[PAPER_FFT_ENTROPY] = lanes_entropy(power, bins, total);
    out[PAPER_FFT_CENTROID_HZ] = moment / total * self->bin_hz;
    for (size_t band = 0; band < PAPER_BANDS; band_start = self->band_ends[band++])
        out[PAPER_FFT_BAND + band] =
            lanes_sum(power + band_start, self->band_ends[band] - band_start) / total;
    return peak.value;
}

/* Returns the sum of the diagonal's magnitudes. */
static simd_float bispectrum_features(const struct paper *self, simd_float *out)
{
    size_t count = self->length / 4;
    struct lanes_complex sum = { 0 };

    for (size_t k = 1; k <= count; k++) {
        struct lanes_complex bin = self->spectrum[k];
        struct lanes_complex value =
            lanes_times(lanes_times(bin, bin), lanes_conjugate(self->spectrum[2 * k]));

        self->sizes[k - 1] = lanes_sqrt(lanes_power(value));
        sum = lanes_plus(sum, value);
    }

    simd_float total = lanes_sum(self->sizes, count), mean = total / (float)count;

    out[PAPER_BIS_LEVEL] = lanes_log10(1 + mean);
    out[PAPER_BIS_PEAK_HZ] = (lanes_peak(self->sizes, count).index + 1) * self->bin_hz;
    out[PAPER_BIS_ENTROPY] = lanes_entropy(self->sizes, count, total);
    out[PAPER_BIS_COUPLING] = lanes_sqrt(lanes_power(sum)) / total;
    for (size_t i = PAPER_BIS_PEAK_HZ; i <= PAPER_BIS_COUPLING; i++)
        out[i] = lanes_if(mean < 0.1F, lanes_of(0), out[i]);
    return total;
}

static void find_exact_spectrum(const struct paper *self, const float *span, size_t lane,
                                double deviation)
{
    double *values = self->exact_fft.values;

    for (size_t n = 0; n < self->length; n++)
        values[n] = ((double)span[n] - span[0]) / deviation;
    fftw_execute(self->exact_fft.plan);
    for (size_t k = 1; k <= self->length / 2; k++) {
        self->spectrum[k].re[lane] = (float)values[2 * k];
        self->spectrum[k].im[lane] = (float)values[2 * k + 1];
    }
}

/* The bispectrum of a nearly pure tone multiplies its peak by bins that single precision rounds
 * away. Returns whether any lane was such, and now has a better spectrum. */
static bool refine_tones(const struct paper *self, const float *const *spans, simd_float deviation,
                         simd_float peak_power, simd_float bispectrum)
{
    simd_int is_tone =
        (bispectrum < 5e-3F * peak_power * lanes_sqrt(peak_power)) & (deviation >= FLT_MIN);
    bool any = false;

    for (size_t lane = 0; lane < SIMD_LANES; lane++)
        if (is_tone[lane]) {
            find_exact_spectrum(self, spans[lane], lane, deviation[lane]);
            any = true;
        }
    return any;
}

static void compute(void *plan, const float *const *spans, void *features)
{
    const struct paper *self = plan;
    simd_float *out = features;

    lanes_gather(self->scores, spans, self->length);

    simd_float deviation = SIMD_VARIANT(moments_compute)(self->scores, self->length, out);

    linear_features(self, deviation, out);
    for (size_t n = 0; n < self->length; n++)
        fft_put_real(&self->fft, n, self->scores[n]);
    fft_run(&self->fft);
    for (size_t k = 0; k <= self->length / 2; k++)
        self->spectrum[k] = fft_get(&self->fft, k);

    simd_float peak_power = fourier_features(self, deviation, out);

    if (refine_tones(self, spans, deviation, peak_power, bispectrum_features(self, out)))
        bispectrum_features(self, out);
    SIMD_VARIANT(wigner_compute)(self->wigner, self->spectrum, out);

    simd_int flat = out[PAPER_MAX] == out[PAPER_MIN], finite = deviation >= 0;

    for (size_t i = 0; i < PAPER_COUNT; i++) {
        simd_float value = i < PAPER_VAR ? out[i] : lanes_if(flat, lanes_of(0), out[i]);

        out[i] = lanes_if(finite, lanes_min(value, lanes_of(FLT_MAX)), lanes_of(NAN));
    }
}

const struct family_kernel SIMD_VARIANT(paper_kernel) = { SIMD_LANES, plan, compute };
