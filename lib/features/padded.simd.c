/* An autocorrelation is the cosine transform of the power f. The Fourier transform of the n points
 * (f[k] + f[n - k]) / 2 - sin(pi k / n) (f[k] - f[n - k]) has lag 2m as the real part of bin m, and
 * lag 2m - 1 less lag 2m + 1 as the imaginary part. Lags 0 and 1 come from plain sums. */
#include "features/padded.h"

static double gain_at(double frequency, double low, double high)
{
    double rise = low > 0 ? 1 - 1 / (1 + pow(frequency / low, 4)) : 1;

    return rise / (1 + pow(frequency / high, 4));
}

struct padded_gain *padded_filter(struct workspace *workspace, size_t length, double low,
                                  double high)
{
    struct padded_gain *filter = workspace_array(workspace, struct padded_gain, length + 1);
    double scale = 1 / (4 * (double)length); /* of the doubled bins and the inverse transform */

    for (size_t k = 0; filter && k <= length; k++) {
        double at = (double)k / (double)length, sine = sin(M_PI * at);
        double own = scale * gain_at(at, low, high), other = scale * gain_at(1 - at, low, high);
        double counted = k % length ? own : own / 2;

        filter[k] =
            (struct padded_gain){ (float)counted, (float)(counted * cos(M_PI * at)),
                                  (float)(own * (0.5 - sine)), (float)(other * (0.5 + sine)) };
    }
    return filter;
}

/* Returns the factor that brings lag 0 to 1, which also keeps the rounding errors of a strong
 * signal out of its weak partner. */
static inline simd_float start(struct correlation *out, simd_float lag0, simd_float lag1,
                               float floor)
{
    simd_float scale = 1 / (lag0 + floor);

    out->energy = lag0 + floor;
    out->lags[0] = lag0 * scale;
    out->lags[1] = lag1 * scale;
    return scale;
}

void padded_correlate(const struct fft *fft, const struct padded_gain *filter,
                      simd_float *const power[2], float floor, size_t count,
                      struct correlation out[2])
{
    const struct fft plan = *fft;
    const simd_float *a = power[0], *b = power[1];
    simd_float a0 = { 0 }, a1 = { 0 }, b0 = { 0 }, b1 = { 0 };
    size_t n = plan.size;

    for (size_t k = 0; k <= n; k++) {
        a0 += a[k] * filter[k].lag0;
        a1 += a[k] * filter[k].lag1;
        b0 += b[k] * filter[k].lag0;
        b1 += b[k] * filter[k].lag1;
    }

    simd_float scale_a = start(&out[0], a0, a1, floor), scale_b = start(&out[1], b0, b1, floor);
    simd_float *of_a = out[0].lags, *of_b = out[1].lags;

    for (size_t k = 0; k < n; k++) {
        float own = filter[k].own, folded = filter[k].folded;

        fft_put(&plan, k,
                (struct lanes_complex){ (a[k] * own + a[n - k] * folded) * scale_a,
                                        (b[k] * own + b[n - k] * folded) * scale_b });
    }
    fft_run(fft);
    for (size_t lag = 2; lag < count; lag += 2) {
        struct fft_pair twice = padded_get(&plan, lag);

        of_a[lag] = twice.first.re / 2;
        of_b[lag] = twice.second.re / 2;
        of_a[lag + 1] = of_a[lag - 1] - twice.first.im / 2;
        of_b[lag + 1] = of_b[lag - 1] - twice.second.im / 2;
    }
}

struct rebound rebound_find(const simd_float *lags, size_t count)
{
    struct rebound found = { .least = lags[0], .height = lags[0] };

    for (int lag = 1; lag < (int)count; lag++) {
        simd_float rise = lags[lag] - found.least;
        simd_int higher = rise > found.rise;

        found.least = lanes_min(found.least, lags[lag]);
        found.rise = lanes_max(found.rise, rise);
        found.lag = lanes_if(higher, lanes_of((float)lag), found.lag);
        found.height = lanes_if(higher, lags[lag], found.height);
    }
    return found;
}
