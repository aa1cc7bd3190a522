#include "hmm/decoder.h"

#include <math.h>
#include <string.h>

#include "hmm/lattice.h"

static const double SETTLED_WITHIN = 1e-10;

/* Row 0 of the lattice is the last row taken, from which the next one follows. Rows 1 to `held`
 * are waiting. */
struct hmm_decoder {
    struct lattice lattice;
    size_t held, batch, capacity;
    bool started;
    double *posteriors;
    uint8_t *path;
};

struct hmm_decoder *hmm_decoder_new(const struct hmm *model, enum hmm_method method, size_t batch)
{
    struct hmm_decoder *decoder = g_new0(struct hmm_decoder, 1);

    lattice_init(&decoder->lattice, model, method == HMM_VITERBI);
    decoder->batch = MAX(batch, 2);
    return decoder;
}

void hmm_decoder_free(struct hmm_decoder *decoder)
{
    if (!decoder)
        return;
    lattice_clear(&decoder->lattice);
    g_free(decoder->posteriors);
    g_free(decoder->path);
    g_free(decoder);
}

size_t hmm_decoder_room(const struct hmm_decoder *decoder)
{
    return decoder->batch - decoder->held;
}

size_t hmm_decoder_held(const struct hmm_decoder *decoder)
{
    return decoder->held;
}

static bool reserve(struct hmm_decoder *decoder, size_t rows)
{
    struct lattice *lattice = &decoder->lattice;
    double **arrays[] = { &lattice->evidence, &lattice->forward, &decoder->posteriors };

    if (rows <= decoder->capacity)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        double *larger = g_try_renew(double, *arrays[i], rows * lattice->stride);

        if (!larger)
            return false;
        *arrays[i] = larger;
    }
    g_free(decoder->path);
    decoder->path = g_malloc(rows);
    decoder->capacity = rows;
    return true;
}

bool hmm_decoder_push(struct hmm_decoder *decoder, const double *observations, size_t count,
                      GError **error)
{
    struct lattice *lattice = &decoder->lattice;

    if (count == 0)
        return true;
    if (!reserve(decoder, decoder->batch + 1))
        return fail(error, "no memory to hold %zu rows that later ones could still change",
                    decoder->batch);

    size_t added = lattice->kernels->advance(lattice, observations, decoder->held + 1, count,
                                             !decoder->started);

    decoder->held += added;
    decoder->started |= added > 0;
    return added == count ||
           fail(error, "the model gives these values no chance in any state that it can be in; "
                       "raise its zero probabilities, or train it with smoothing");
}

static const double *forward_row(const struct hmm_decoder *decoder, size_t row)
{
    return decoder->lattice.forward + row * decoder->lattice.stride;
}

static void trace(struct hmm_decoder *decoder, size_t state, size_t first)
{
    decoder->lattice.kernels->trace(&decoder->lattice, state, first, decoder->held, decoder->path);
}

/* The future of `row` if the newest row is in the state `only`, or in any for SIZE_MAX. */
static void find_future(const struct hmm_decoder *decoder, size_t only, size_t row, double *future)
{
    const struct lattice *lattice = &decoder->lattice;
    double yes = lattice_number(lattice, 1), no = lattice_number(lattice, 0);

    for (size_t i = 0; i < lattice->stride; i++)
        future[i] = only == SIZE_MAX || i == only ? yes : no;
    lattice->kernels->retreat(lattice, future, row, decoder->held, NULL, NULL);
}

/* Later rows act on `row` only through the newest row's state. So if every such state gives the
 * same answer, the answer is final, and so are those before it. */
static bool is_settled(struct hmm_decoder *decoder, size_t row)
{
    const struct lattice *lattice = &decoder->lattice;
    size_t states = lattice->model->states;
    double future[HMM_MAX_STATES], answer[HMM_MAX_STATES], agreed[HMM_MAX_STATES];
    size_t size = lattice->algebra == ALGEBRA_BEST ? 1 : states;
    bool first = true;

    for (size_t state = 0; state < states; state++) {
        if (forward_row(decoder, decoder->held)[state] == lattice_number(lattice, 0))
            continue;
        if (lattice->algebra == ALGEBRA_BEST) {
            trace(decoder, state, row);
            answer[0] = decoder->path[row];
        } else {
            find_future(decoder, state, row, future);
            lattice->kernels->retreat(lattice, future, row, row, answer, NULL);
        }
        if (first)
            memcpy(agreed, answer, size * sizeof *answer);
        first = false;
        for (size_t i = 0; i < size; i++)
            if (fabs(answer[i] - agreed[i]) > SETTLED_WITHIN)
                return false;
    }
    return true;
}

size_t hmm_decoder_settle(struct hmm_decoder *decoder)
{
    size_t held = decoder->held;

    if (held < decoder->batch)
        return 0;
    /* The test costs a pass over the tail for each state, so short tails are tried first. */
    for (size_t tail = MIN(16, held / 2); tail <= held / 2; tail *= 2)
        if (is_settled(decoder, held - tail))
            return held - tail;
    decoder->batch *= 2;
    return 0;
}

struct hmm_answers hmm_decoder_take(struct hmm_decoder *decoder, size_t count, double *flows)
{
    struct lattice *lattice = &decoder->lattice;
    size_t stride = lattice->stride, last = MIN(count + 1, decoder->held);
    struct hmm_answers answers = { 0 };
    double future[HMM_MAX_STATES];

    if (count == 0)
        return answers;
    if (lattice->algebra == ALGEBRA_BEST) {
        trace(decoder, hmm_likeliest(forward_row(decoder, decoder->held), lattice->model->states),
              1);
        answers.path = decoder->path + 1;
    } else {
        find_future(decoder, SIZE_MAX, last, future);
        lattice->kernels->retreat(lattice, future, 1, last, decoder->posteriors, flows);
        answers.posteriors = decoder->posteriors;
    }
    decoder->held -= count;

    size_t bytes = (decoder->held + 1) * stride * sizeof(double);

    memmove(lattice->forward, lattice->forward + count * stride, bytes);
    memmove(lattice->evidence, lattice->evidence + count * stride, bytes);
    return answers;
}

double hmm_decoder_restart(struct hmm_decoder *decoder)
{
    struct lattice *lattice = &decoder->lattice;
    size_t states = lattice->model->states;

    if (!decoder->started)
        return 0;

    const double *last = forward_row(decoder, 0);
    double peak = last[hmm_likeliest(last, states)], sum = 0, total = lattice->log_factor;

    for (size_t i = 0; i < states; i++)
        sum += lattice->algebra == ALGEBRA_SCALED ? last[i] : exp(last[i] - peak);
    decoder->started = false;
    lattice->log_factor = 0;
    return total + (lattice->algebra == ALGEBRA_SCALED ? 0 : peak) +
           (lattice->algebra == ALGEBRA_BEST ? 0 : log(sum));
}
