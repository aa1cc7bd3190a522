/* By Parseval's theorem neither surface need be built. With z the analytic signal and y its linear
 * convolution with itself, the energy at time n is (|z|^2 * |y|^2)[3n] in the bispectrum and
 * (|y|^2 * |y|^2)[4n] in the trispectrum. The circular mean over frequency is a sum of products of
 * the turns z[i + 1] conj(z[i]) and y[j + 1] conj(y[j]), in which only i and j modulo 3 or 4
 * matter.
 *
 * Here y is divided by the length, which keeps its eighth-order sums within a float. */
#include "features/wigner.h"

#include "features/paper.h"

enum {
    LONGEST_DIRECT = 400, /* past this length, transforms convolve faster than plain sums */
    AT_ONCE = 10,         /* outputs of a plain convolution */
    MARGIN = 4 * AT_ONCE, /* zeros on each side of its second factor */
    REMAINDERS = 12,      /* remainders that give those by both 3 and 4 */
};

struct wigner {
    size_t length;
    float rate;
    const struct fft *fft;
    struct fft long_fft;
    struct lanes_complex *y, *y_spectrum;
    simd_float *z_power, *y_power, *energy;
};

struct wigner *SIMD_VARIANT(wigner_plan)(struct workspace *workspace, const struct fft *fft,
                                         double rate)
{
    size_t length = fft->size;
    struct wigner *self = workspace_array(workspace, struct wigner, 1);
    struct wigner plan = { .length = length, .rate = (float)rate, .fft = fft };

    plan.y = workspace_array(workspace, struct lanes_complex, 2 * length);
    plan.z_power = workspace_array(workspace, simd_float, length);
    plan.y_power = workspace_array(workspace, simd_float, 2 * (length + MARGIN));
    plan.energy = workspace_array(workspace, simd_float, length + AT_ONCE);
    if (length > LONGEST_DIRECT) {
        plan.long_fft = fft_plan(workspace, 4 * length);
        plan.y_spectrum = workspace_array(workspace, struct lanes_complex, 4 * length);
    }
    if (workspace->failed)
        return NULL;
    plan.y_power += MARGIN;
    *self = plan;
    return self;
}

/* Transforms the analytic signal's spectrum, or its square, back to time. */
static void invert_analytic(const struct wigner *self, const struct lanes_complex *spectrum,
                            bool squared)
{
    size_t length = self->length;

    fft_put_real(self->fft, 0, lanes_of(0));
    for (size_t k = 1; 2 * k <= length; k++) {
        struct lanes_complex bin =
            lanes_scaled(spectrum[k], lanes_of((2 * k < length ? 2.0F : 1.0F) / (float)length));

        fft_put(self->fft, k, squared ? lanes_times(bin, bin) : bin);
    }
    fft_put_zeros(self->fft, length / 2 + 1);
    fft_run(self->fft);
}

/* Fills `power`, and adds up the turns from each value to the next by their place's remainder. */
static void describe(const struct lanes_complex *values, size_t count, simd_float *power,
                     struct lanes_complex turns[REMAINDERS])
{
    for (size_t remainder = 0; remainder < REMAINDERS; remainder++) {
        struct lanes_complex sum = { 0 };

        for (size_t i = remainder; i + 1 < count; i += REMAINDERS) {
            power[i] = lanes_power(values[i]);
            sum = lanes_plus(sum, lanes_times(values[i + 1], lanes_conjugate(values[i])));
        }
        turns[remainder] = sum;
    }
    power[count - 1] = lanes_power(values[count - 1]);
}

/* The circular convolution of z is y[n] + y[n + length]. That of z turned by half a bin gives their
 * difference. This replaces z, in the first half of `y`, with y. */
static void convolve_with_itself(const struct wigner *self, const struct lanes_complex *spectrum)
{
    const struct fft *fft = self->fft;
    size_t length = self->length;
    simd_float scale = lanes_of(1 / (float)length), half = lanes_of(0.5F);

    for (size_t n = 0; n < length; n++)
        fft_put(fft, n, lanes_times(self->y[n], fft_half_turn(fft, n)));
    fft_run(fft);
    for (size_t k = 0; k < length; k++) {
        struct lanes_complex bin = lanes_scaled(fft_get(fft, k), scale);

        fft_put(fft, k, lanes_times(bin, bin));
    }
    fft_run(fft);
    for (size_t n = 0; n < length; n++)
        self->y[n] = lanes_times(fft_get_inverse(fft, n), lanes_conjugate(fft_half_turn(fft, n)));
    invert_analytic(self, spectrum, true);
    for (size_t n = 0; n < length; n++) {
        struct lanes_complex sum = fft_get_inverse(fft, n), difference = self->y[n];

        self->y[n] = lanes_scaled(lanes_plus(sum, difference), half);
        self->y[n + length] = (struct lanes_complex){ (sum.re - difference.re) * half,
                                                      (sum.im - difference.im) * half };
    }
}

/* A self-convolution about `middle`, from one side's terms but for the nearest `missing`. */
static inline simd_float complete_pairs(simd_float sum, const simd_float *middle, size_t missing)
{
#pragma GCC unroll 32
    for (size_t distance = missing; distance > 0; distance--)
        sum += *(middle - distance) * middle[distance];
    return 2 * sum + *middle * *middle;
}

/* energy[n] = (factor * y_power)[step n] */
static inline void convolve_directly(const struct wigner *self, const simd_float *factor,
                                     size_t count, size_t step)
{
    size_t last = 2 * self->length - 2;
    bool with_itself = factor == self->y_power; /* then the terms come in equal pairs */

    for (size_t n = 0; n < self->length; n += AT_ONCE) {
        simd_float sums[AT_ONCE] = { 0 };
        size_t end = with_itself ? 2 * n : MIN(count, step * (n + AT_ONCE - 1) + 1);

        for (size_t i = step * n > last ? step * n - last : 0; i < end; i++) {
            const simd_float *other = self->y_power + step * n - i;

#pragma GCC unroll 16
            for (size_t k = 0; k < AT_ONCE; k++)
                sums[k] += factor[i] * other[step * k];
        }
#pragma GCC unroll 16
        for (size_t k = 0; k < AT_ONCE; k++)
            self->energy[n + k] =
                with_itself ? complete_pairs(sums[k], factor + 2 * (n + k), 2 * k) : sums[k];
    }
}

static void transform_padded(const struct fft *fft, const simd_float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fft_put_real(fft, i, values[i]);
    fft_put_zeros(fft, count);
    fft_run(fft);
}

static inline void find_energy(const struct wigner *self, const simd_float *factor, size_t count,
                               size_t step)
{
    const struct fft *fft = &self->long_fft;

    if (!self->y_spectrum) {
        convolve_directly(self, factor, count, step);
        return;
    }
    transform_padded(fft, factor, count);
    for (size_t k = 0; k < fft->size; k++)
        fft_put(fft, k, lanes_times(fft_get(fft, k), self->y_spectrum[k]));
    fft_run(fft);
    for (size_t n = 0; n < self->length; n++)
        self->energy[n] =
            lanes_max(fft_get_inverse(fft, step * n).re, lanes_of(0)) / (float)fft->size;
}

/* In turns, from -1/8 up to 7/8. */
static simd_float angle_of(struct lanes_complex z)
{
    simd_float x = lanes_abs(z.re), y = lanes_abs(z.im), small = lanes_min(x, y),
               large = lanes_max(x, y);

    /* Halving the angle twice makes the arctangent's series converge in four terms. */
    for (int i = 0; i < 2; i++)
        large += lanes_sqrt(large * large + small * small);

    simd_float t = small * lanes_inverse(large), t2 = t * t;
    simd_float turns = t * (1 - t2 * (1.0F / 3 - t2 * (0.2F - t2 / 7))) * (float)M_2_PI;

    turns = lanes_if(y > x, 0.25F - turns, turns);
    turns = lanes_if(z.re < 0, 0.5F - turns, turns);
    turns = lanes_if(z.im < 0, -turns, turns);
    return lanes_if(turns < -0.125F, turns + 1, turns);
}

/* The sum of a[i] b[j] over i + j = -1, modulo `modulus`. */
static struct lanes_complex pair_turns(const struct lanes_complex *a, const struct lanes_complex *b,
                                       size_t modulus)
{
    struct lanes_complex sum = { 0 };

    for (size_t remainder = 0; remainder < modulus; remainder++) {
        struct lanes_complex of_a = { 0 }, of_b = { 0 };

        for (size_t i = 0; i < REMAINDERS; i += modulus) {
            of_a = lanes_plus(of_a, a[i + remainder]);
            of_b = lanes_plus(of_b, b[i + modulus - 1 - remainder]);
        }
        sum = lanes_plus(sum, lanes_times(of_a, of_b));
    }
    return sum;
}

/* The slice has `y_factors` of y, and its angles stand for frequencies times `multiple`. */
static void summarise(const struct wigner *self, struct lanes_complex resultant, float y_factors,
                      float multiple, simd_float *out)
{
    simd_float total = lanes_sum(self->energy, self->length);
    struct lanes_complex mean = lanes_scaled(resultant, lanes_inverse(total));

    out[WIGNER_ENERGY] = lanes_log10(total) + 2 * y_factors * log10f((float)self->length);
    out[WIGNER_TIME_ENTROPY] = lanes_entropy(self->energy, self->length, total);
    out[WIGNER_MEAN_HZ] = angle_of(mean) * (self->rate / multiple);
    out[WIGNER_SPREAD] = 1 - lanes_sqrt(lanes_power(mean));
}

void SIMD_VARIANT(wigner_compute)(const struct wigner *self, const struct lanes_complex *spectrum,
                                  simd_float *out)
{
    size_t length = self->length, y_length = 2 * length - 1;
    struct lanes_complex z_turns[REMAINDERS], y_turns[REMAINDERS];

    invert_analytic(self, spectrum, false);
    for (size_t n = 0; n < length; n++)
        self->y[n] = fft_get_inverse(self->fft, n);
    describe(self->y, length, self->z_power, z_turns);
    convolve_with_itself(self, spectrum);
    describe(self->y, y_length, self->y_power, y_turns);
    if (self->y_spectrum) {
        transform_padded(&self->long_fft, self->y_power, y_length);
        for (size_t k = 0; k < self->long_fft.size; k++)
            self->y_spectrum[k] = fft_get(&self->long_fft, k);
    }
    find_energy(self, self->z_power, length, 3);
    summarise(self, pair_turns(z_turns, y_turns, 3), 1, 3, out + PAPER_WB);
    find_energy(self, self->y_power, y_length, 4);
    summarise(self, pair_turns(y_turns, y_turns, 4), 2, 2, out + PAPER_WT);
}
