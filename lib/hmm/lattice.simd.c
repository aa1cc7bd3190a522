#include "hmm/lattice.h"

#include "hmm/reals.h"

/* With few states the loops cost more than their work, so those counts are compiled apart. */
#define WITH_STATES(function, algebra, lattice, ...)                                               \
    ((lattice)->model->states == 2   ? function(algebra, lattice, __VA_ARGS__, 2)                  \
     : (lattice)->model->states == 3 ? function(algebra, lattice, __VA_ARGS__, 3)                  \
     : (lattice)->model->states == 4                                                               \
         ? function(algebra, lattice, __VA_ARGS__, 4)                                              \
         : function(algebra, lattice, __VA_ARGS__, (lattice)->model->states))

/* A row is brought back to a size of 1 only when it strays this far, which is seldom. */
static const double RESCALE_BELOW = 1e-30, RESCALE_LOGS_BEYOND = 1000;

/* No classifier is trusted to rule a state out: this share of the prior is added. */
static const double CLASSIFIER_DOUBT = 0.01;

INLINE void add_emission(const struct lattice *lattice, size_t index, const double *observations,
                         double *rows, size_t count, size_t stride)
{
    const struct hmm_emission emission = lattice->model->emissions[index];
    const double *table = lattice->tables[index], *x = observations + index;
    size_t width = lattice->model->emission_count;

    for (double *row = rows; row < rows + count * stride; row += stride, x += width) {
        double value = *x;

        if (emission.kind == HMM_CLASSIFIER && emission.prior == 0)
            row[emission.state] = -INFINITY;
        else if (isnan(value))
            continue;
        else if (emission.kind == HMM_CLASSIFIER)
            row[emission.state] += log(value / emission.prior + CLASSIFIER_DOUBT);
        else if (emission.kind == HMM_GAUSSIAN)
            for (size_t i = 0; i < stride; i += LANES) {
                reals offset = value - AT(table + i);

                AT(row + i) +=
                    offset * offset * AT(table + stride + i) + AT(table + 2 * stride + i);
            }
        else
            for (size_t i = 0; i < stride; i += LANES)
                AT(row + i) += AT(table + (size_t)(int)value * stride + i);
    }
}

/* Fills rows of evidence, and returns the logarithm of the factor that it took out. A row that no
 * state can produce is all zeros, in the algebra's terms. */
INLINE double weigh(enum algebra algebra, const struct lattice *lattice, const double *observations,
                    double *rows, size_t count, bool starting, size_t stride)
{
    const struct hmm *model = lattice->model;
    const double *padding = lattice->padding, *end = rows + count * stride;
    double log_factor = 0;

    for (double *row = rows; row < end; row += stride)
        for (size_t i = 0; i < stride; i += LANES)
            AT(row + i) = AT(padding + i);
    for (size_t i = 0; i < model->emission_count; i++)
        add_emission(lattice, i, observations, rows, count, stride);
    if (model->weight != 1)
        scale(rows, count * stride, model->weight);
    for (size_t i = 0; starting && i < stride; i++)
        rows[i] += lattice->log_start[i];
    if (algebra != ALGEBRA_SCALED)
        return 0;
    for (double *row = rows; row < end; row += stride) {
        double peak = largest(row, stride);

        log_factor += peak;
        for (size_t i = 0; i < stride; i += LANES)
            AT(row + i) -= peak;
    }
    for (double *at = rows; at < end; at += LANES)
        AT(at) = exponential(AT(at));
    return log_factor;
}

static void prepare(struct lattice *lattice)
{
    size_t values = lattice->model->emissions[0].value_count, stride = lattice->stride;

    for (size_t i = 0; i <= values; i++)
        lattice->ready_factors[i] =
            weigh(lattice->algebra, lattice, &(double){ i < values ? (double)i : NAN },
                  lattice->ready + i * stride, 1, false, stride);
}

/* Does what weigh would, from the rows that are ready. */
INLINE double look_up(enum algebra algebra, const struct lattice *lattice,
                      const double *observations, double *rows, size_t count, size_t stride)
{
    const double *ready = lattice->ready, *factors = lattice->ready_factors;
    double missing = (double)lattice->model->emissions[0].value_count, log_factor = 0;

    for (size_t t = 0; t < count; t++, rows += stride) {
        size_t value = (size_t)(int)(observations[t] < missing ? observations[t] : missing);

        for (size_t i = 0; i < stride; i += LANES)
            AT(rows + i) = AT(ready + value * stride + i);
        if (algebra == ALGEBRA_SCALED)
            log_factor += factors[value];
    }
    return log_factor;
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

#pragma GCC unroll 4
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
INLINE double rescale(enum algebra algebra, double *row, size_t stride)
{
    double size = algebra == ALGEBRA_SCALED ? sum_of(row, stride) : largest(row, stride);

    if (algebra == ALGEBRA_SCALED ? size >= RESCALE_BELOW : fabs(size) < RESCALE_LOGS_BEYOND)
        return 0;
    if (algebra == ALGEBRA_SCALED) {
        scale(row, stride, 1 / size);
        return log(size);
    }
    for (size_t i = 0; i < stride; i += LANES)
        AT(row + i) -= size;
    return size;
}

/* A step for a row that fits in one vector. Each step waits for the last, so the row stays in a
 * register, and the evidence goes into the transitions, which need not wait. */
INLINE reals step_narrow(enum algebra algebra, reals before, reals evidence, const double *matrix,
                         size_t states)
{
    reals row = { 0 };

#pragma GCC unroll 4
    for (size_t i = 0; i < states; i++) {
        reals path = times(algebra, spread_lane(before, i, states),
                           times(algebra, evidence, AT(matrix + i * LANES)));

        row = i == 0 ? path : algebra == ALGEBRA_SCALED ? row + path : larger(row, path);
    }
    return row;
}

INLINE size_t sweep_forward(enum algebra algebra, struct lattice *lattice,
                            const double *observations, size_t first, size_t count, bool starting,
                            size_t states)
{
    size_t stride = hmm_padded(states);
    const double *matrix = lattice->onward;
    double *evidence = lattice->evidence + first * stride, *row = lattice->forward + first * stride;
    bool narrow = stride == LANES && algebra != ALGEBRA_LOGS;
    reals last = AT(starting ? lattice->padding : row - stride);

    lattice->log_factor +=
        lattice->ready && !starting
            ? look_up(algebra, lattice, observations, evidence, count, stride)
            : weigh(algebra, lattice, observations, evidence, count, starting, stride);
    for (size_t t = 0; t < count; t++, row += stride, evidence += stride) {
        for (size_t j = 0; j < stride; j += LANES) {
            reals own = AT(evidence + j);

            if (G_UNLIKELY(starting && t == 0))
                last = own;
            else if (narrow)
                last = step_narrow(algebra, last, own, matrix, states);
            else
                last = times(algebra, own,
                             propagate(algebra, row - stride, matrix + j, states, stride));
            AT(row + j) = last;
        }

        double log_factor = rescale(algebra, row, stride);

        if (G_LIKELY(log_factor == 0))
            continue;
        if (log_factor == -INFINITY)
            return t;
        lattice->log_factor += log_factor;
        last = AT(row);
    }
    return count;
}

static size_t advance(struct lattice *lattice, const double *observations, size_t first,
                      size_t count, bool starting)
{
    if (lattice->algebra == ALGEBRA_SCALED)
        return WITH_STATES(sweep_forward, ALGEBRA_SCALED, lattice, observations, first, count,
                           starting);
    if (lattice->algebra == ALGEBRA_BEST)
        return WITH_STATES(sweep_forward, ALGEBRA_BEST, lattice, observations, first, count,
                           starting);
    return sweep_forward(ALGEBRA_LOGS, lattice, observations, first, count, starting,
                         lattice->model->states);
}

/* Of two states, finding both predecessors is cheaper than a branch that is hard to foresee. */
static void trace_two(const struct lattice *lattice, size_t state, size_t first, size_t last,
                      uint8_t *path)
{
    size_t stride = hmm_padded(2);
    const double *before = lattice->forward + last * stride, *into = lattice->backward;
    double keep_first = into[1] - into[0], keep_second = into[stride + 1] - into[stride];

    for (size_t t = last; t > first; t--) {
        before -= stride;
        path[t] = (uint8_t)state;

        double lead = before[0] - before[1];

        state = (state & (lead <= keep_second)) | (~state & (lead < keep_first));
    }
    path[first] = (uint8_t)state;
}

/* Finding each predecessor again here is cheaper than noting every state's on the way forward. The
 * search starts at the present state, which is usually the answer. */
static void trace(const struct lattice *lattice, size_t state, size_t first, size_t last,
                  uint8_t *path)
{
    size_t stride = lattice->stride;
    const double *before = lattice->forward + last * stride, *backward = lattice->backward;

    if (lattice->model->states == 2 && lattice->connected) {
        trace_two(lattice, state, first, last, path);
        return;
    }
    for (size_t t = last; t > first; t--) {
        const double *into = backward + state * stride;

        before -= stride;
        path[t] = (uint8_t)state;

        reals scores = AT(before) + AT(into);

        for (size_t i = LANES; i < stride; i += LANES)
            scores = larger(scores, AT(before + i) + AT(into + i));

        double best = largest_lane(scores);

        for (size_t next = 0; before[state] + into[state] < best; next++)
            state = next;
    }
    path[first] = (uint8_t)state;
}

/* From the future of row t to that of the row before. `ahead` gets row t's evidence and future,
 * on the new future's scale. */
INLINE void step_back(enum algebra algebra, const struct lattice *lattice, size_t t, double *future,
                      double *ahead, size_t states)
{
    size_t stride = hmm_padded(states);
    const double *evidence = lattice->evidence + t * stride, *matrix = lattice->backward;

    for (size_t i = 0; i < stride; i += LANES)
        AT(ahead + i) = times(algebra, AT(future + i), AT(evidence + i));
    rescale(algebra, ahead, stride);
    for (size_t i = 0; i < stride; i += LANES)
        AT(future + i) = propagate(algebra, ahead, matrix + i, states, stride);
}

/* Writes a row's posterior, and returns what the products were divided by. */
INLINE double combine(enum algebra algebra, const double *forward, const double *future,
                      size_t stride, double *posterior)
{
    double peak = 0;

    for (size_t i = 0; i < stride; i += LANES)
        AT(posterior + i) = times(algebra, AT(forward + i), AT(future + i));
    if (algebra == ALGEBRA_LOGS) {
        peak = largest(posterior, stride);
        for (size_t i = 0; i < stride; i += LANES)
            AT(posterior + i) = exponential(AT(posterior + i) - peak);
    }

    double total = sum_of(posterior, stride);

    scale(posterior, stride, 1 / total);
    return algebra == ALGEBRA_LOGS ? peak + log(total) : total;
}

INLINE void sweep_back(enum algebra algebra, const struct lattice *lattice, double *future,
                       size_t first, size_t last, double *posteriors, double *flows, size_t states)
{
    size_t stride = hmm_padded(states);
    const double *matrix = lattice->onward;
    double ahead[HMM_MAX_STATES] = { 0 };

    for (size_t t = last + 1; t-- > first;) {
        const double *forward = lattice->forward + t * stride;

        if (t < last)
            step_back(algebra, lattice, t + 1, future, ahead, states);
        if (!posteriors)
            continue;

        double total = combine(algebra, forward, future, stride, posteriors + (t - first) * stride);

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
        WITH_STATES(sweep_back, ALGEBRA_SCALED, lattice, future, first, last, posteriors, flows);
    else
        sweep_back(ALGEBRA_LOGS, lattice, future, first, last, posteriors, flows,
                   lattice->model->states);
}

lattice_variant SIMD_VARIANT(lattice_kernels) = { prepare, advance, retreat, trace };
