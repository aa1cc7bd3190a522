#include "hmm/lattice.h"

#include <math.h>
#include <string.h>

#include "base/simd.h"

/* Wider vectors would mostly hold padding. */
#define LANES (SIMD_LANES > 4 ? 4 : 2)
#define INLINE static inline __attribute__((always_inline))

typedef double reals __attribute__((vector_size(8 * LANES)));
typedef double unaligned_reals __attribute__((vector_size(8 * LANES), aligned(8), may_alias));
typedef int64_t masks __attribute__((vector_size(8 * LANES)));

#define AT(row) (*(unaligned_reals *)(row))

/* Scaled rows are brought back to a sum of 1 when it falls below this. */
static const double RESCALE_BELOW = 1e-30;

/* No classifier is trusted to rule a state out: this share of the prior is added. */
static const double CLASSIFIER_DOUBT = 0.01;

INLINE reals spread(double value)
{
    return value - (reals){ 0 };
}

INLINE reals larger(reals a, reals b)
{
    masks first = a > b;

    return (reals)(((masks)a & first) | ((masks)b & ~first));
}

INLINE double largest(const double *row, size_t states)
{
    double best = row[0];

    for (size_t i = 1; i < states; i++)
        best = row[i] > best ? row[i] : best;
    return best;
}

INLINE double sum_of(const double *row, size_t stride)
{
    reals sums = AT(row);
    double sum = 0;

    for (size_t i = LANES; i < stride; i += LANES)
        sums += AT(row + i);
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++)
        sum += sums[lane];
    return sum;
}

INLINE void scale(double *row, size_t stride, double factor)
{
    for (size_t i = 0; i < stride; i += LANES)
        AT(row + i) *= factor;
}

/* exp(x) for x <= 0, to 1e-14 of itself, and 0 below 1e-200. Adding `rounder` leaves the nearest
 * power of two in the low bits; the Taylor series covers what remains. */
INLINE reals exponential(reals x)
{
    static const double inverse_factorials[] = { 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040,
                                                 1. / 720,     1. / 120,    1. / 24,    1. / 6,
                                                 1. / 2,       1,           1 };
    const double rounder = 0x1.8p52 + 1023;
    masks kept = x > -460;
    reals safe = (reals)((masks)x & kept), rounded = safe * M_LOG2E + rounder;
    reals rest = safe - (rounded - rounder) * M_LN2, series = spread(1. / 39916800);

#pragma GCC unroll 11
    for (size_t i = 0; i < G_N_ELEMENTS(inverse_factorials); i++)
        series = series * rest + inverse_factorials[i];
    return (reals)((masks)(series * (reals)(((masks)rounded & 0x7ff) << 52)) & kept);
}

static void add_emission(const struct lattice *lattice, size_t index, const double *observations,
                         double *rows, size_t count)
{
    const struct hmm_emission *emission = &lattice->model->emissions[index];
    const double *table = lattice->tables[index];
    size_t stride = lattice->stride, width = lattice->model->emission_count;
    enum hmm_emission_kind kind = emission->kind;

    for (size_t t = 0; t < count; t++) {
        double x = observations[t * width + index], *row = rows + t * stride;

        if (kind == HMM_CLASSIFIER && emission->prior == 0)
            row[emission->state] = -INFINITY;
        else if (isnan(x))
            continue;
        else if (kind == HMM_CLASSIFIER)
            row[emission->state] += log(x / emission->prior + CLASSIFIER_DOUBT);
        else if (kind == HMM_GAUSSIAN)
            for (size_t i = 0; i < stride; i += LANES) {
                reals offset = x - AT(table + i);

                AT(row + i) +=
                    offset * offset * AT(table + stride + i) + AT(table + 2 * stride + i);
            }
        else
            for (size_t i = 0; i < stride; i += LANES)
                AT(row + i) += AT(table + (size_t)(int)x * stride + i);
    }
}

/* Fills rows of evidence whose largest value is 1, up to one that no state can produce. */
static size_t weigh(struct lattice *lattice, const double *observations, double *rows, size_t count,
                    bool starting)
{
    const struct hmm *model = lattice->model;
    size_t stride = lattice->stride, t;
    double log_factor = 0;

    memset(rows, 0, count * stride * sizeof *rows);
    for (size_t i = 0; i < model->emission_count; i++)
        add_emission(lattice, i, observations, rows, count);
    if (model->weight != 1)
        scale(rows, count * stride, model->weight);
    for (size_t i = 0; starting && i < stride; i++)
        rows[i] += lattice->log_start[i];
    for (t = 0; t < count; t++) {
        double *row = rows + t * stride, peak = largest(row, model->states);

        if (!isfinite(peak))
            break;
        log_factor += peak;
        for (size_t i = 0; i < stride; i += LANES)
            AT(row + i) = AT(row + i) - peak + AT(lattice->padding + i);
    }
    for (size_t i = 0; lattice->algebra == ALGEBRA_SCALED && i < t * stride; i += LANES)
        AT(rows + i) = exponential(AT(rows + i));
    lattice->log_factor += log_factor;
    return t;
}

INLINE reals times(enum algebra algebra, reals a, reals b)
{
    return algebra == ALGEBRA_SCALED ? a * b : a + b;
}

/* One vector of the product of a row and a matrix. */
INLINE reals propagate(enum algebra algebra, const double *row, const double *matrix, size_t states,
                       size_t stride)
{
    reals result = times(algebra, spread(row[0]), AT(matrix));

    for (size_t i = 1; i < states; i++)
        if (algebra == ALGEBRA_SCALED)
            result += row[i] * AT(matrix + i * stride);
        else
            result = larger(result, row[i] + AT(matrix + i * stride));
    if (algebra == ALGEBRA_LOGS) {
        reals peak = larger(result, spread(-G_MAXDOUBLE)), sum = { 0 };

        for (size_t i = 0; i < states; i++)
            sum += exponential(row[i] + AT(matrix + i * stride) - peak);
        for (size_t lane = 0; lane < LANES; lane++)
            result[lane] += sum[lane] > 1 ? log(sum[lane]) : 0;
    }
    return result;
}

/* Keeps a row within range, and returns the logarithm of the factor that it took out. */
INLINE double rescale(enum algebra algebra, double *row, size_t states, size_t stride)
{
    double size = algebra == ALGEBRA_SCALED ? sum_of(row, stride) : largest(row, states);

    if (size >= (algebra == ALGEBRA_SCALED ? RESCALE_BELOW : -1000))
        return 0;
    if (algebra == ALGEBRA_SCALED) {
        scale(row, stride, 1 / size);
        return log(size);
    }
    for (size_t i = 0; i < states; i++)
        row[i] -= size;
    return size;
}

INLINE size_t sweep_forward(enum algebra algebra, struct lattice *lattice, size_t first, size_t end)
{
    size_t states = lattice->model->states, stride = lattice->stride;
    const double *matrix = lattice->onward, *evidence = lattice->evidence + first * stride;
    double *row = lattice->forward + first * stride;

    for (size_t t = first; t < end; t++, row += stride, evidence += stride) {
        for (size_t j = 0; j < stride; j += LANES)
            AT(row + j) = times(algebra, AT(evidence + j),
                                propagate(algebra, row - stride, matrix + j, states, stride));

        double log_factor = rescale(algebra, row, states, stride);

        if (log_factor == -INFINITY)
            return t;
        if (log_factor != 0)
            lattice->log_factor += log_factor;
    }
    return end;
}

static size_t advance(struct lattice *lattice, const double *observations, size_t first,
                      size_t count, bool starting)
{
    double *evidence = lattice->evidence + first * lattice->stride;
    size_t end = first + weigh(lattice, observations, evidence, count, starting);
    size_t next = first + starting;

    if (starting)
        memcpy(lattice->forward + first * lattice->stride, evidence,
               lattice->stride * sizeof *evidence);
    if (lattice->algebra == ALGEBRA_SCALED)
        return sweep_forward(ALGEBRA_SCALED, lattice, next, end) - first;
    if (lattice->algebra == ALGEBRA_LOGS)
        return sweep_forward(ALGEBRA_LOGS, lattice, next, end) - first;
    return sweep_forward(ALGEBRA_BEST, lattice, next, end) - first;
}

/* From the future of row t to that of the row before. `ahead` gets row t's evidence and future,
 * on the new future's scale. */
INLINE void step_back(enum algebra algebra, const struct lattice *lattice, size_t t, double *future,
                      double *ahead)
{
    size_t states = lattice->model->states, stride = lattice->stride;
    const double *evidence = lattice->evidence + t * stride, *matrix = lattice->backward;

    for (size_t i = 0; i < stride; i += LANES)
        AT(ahead + i) = times(algebra, AT(future + i), AT(evidence + i));
    rescale(algebra, ahead, states, stride);
    for (size_t i = 0; i < stride; i += LANES)
        AT(future + i) = propagate(algebra, ahead, matrix + i, states, stride);
}

/* Writes a row's posterior, and returns what the products were divided by. */
INLINE double combine(enum algebra algebra, const double *forward, const double *future,
                      size_t states, size_t stride, double *posterior)
{
    double peak = 0;

    for (size_t i = 0; i < stride; i += LANES)
        AT(posterior + i) = times(algebra, AT(forward + i), AT(future + i));
    if (algebra == ALGEBRA_LOGS) {
        peak = largest(posterior, states);
        for (size_t i = 0; i < stride; i += LANES)
            AT(posterior + i) = exponential(AT(posterior + i) - peak);
    }

    double total = sum_of(posterior, stride);

    scale(posterior, stride, 1 / total);
    return algebra == ALGEBRA_LOGS ? peak + log(total) : total;
}

INLINE void sweep_back(enum algebra algebra, const struct lattice *lattice, double *future,
                       size_t first, size_t last, double *posteriors, double *flows)
{
    size_t states = lattice->model->states, stride = lattice->stride;
    const double *matrix = lattice->onward;
    double ahead[HMM_MAX_STATES] = { 0 };

    for (size_t t = last + 1; t-- > first;) {
        const double *forward = lattice->forward + t * stride;

        if (t < last)
            step_back(algebra, lattice, t + 1, future, ahead);
        if (!posteriors)
            continue;

        double total =
            combine(algebra, forward, future, states, stride, posteriors + (t - first) * stride);

        for (size_t i = 0; flows && t < last && i < states; i++) {
            double share = algebra == ALGEBRA_LOGS ? forward[i] - total : forward[i] * (1 / total);

            for (size_t j = 0, at = i * stride; j < stride; j += LANES, at += LANES)
                if (algebra == ALGEBRA_LOGS)
                    AT(flows + at) += exponential(share + AT(matrix + at) + AT(ahead + j));
                else
                    AT(flows + at) += share * AT(matrix + at) * AT(ahead + j);
        }
    }
}

static void retreat(const struct lattice *lattice, double *future, size_t first, size_t last,
                    double *posteriors, double *flows)
{
    if (lattice->algebra == ALGEBRA_SCALED)
        sweep_back(ALGEBRA_SCALED, lattice, future, first, last, posteriors, flows);
    else
        sweep_back(ALGEBRA_LOGS, lattice, future, first, last, posteriors, flows);
}

lattice_variant SIMD_VARIANT(lattice_kernels) = { advance, retreat };
