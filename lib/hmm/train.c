#include "hmm/train.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "hmm/decoder.h"
#include "hmm/tally.h"

/* Of a first guess: the chance that the next row keeps the state without a new draw. */
static const double GUESSED_PERSISTENCE = 0.5;

static size_t sequence_end(const struct hmm_data *data, size_t sequence)
{
    return sequence + 1 < data->sequences ? data->starts[sequence + 1] : data->rows;
}

static void shut_out_absent_states(struct hmm *model)
{
    size_t states = model->states;

    for (size_t from = 0; from < states; from++) {
        double *row = model->transitions + from * states;

        for (size_t to = 0; to < states; to++)
            row[to] = model->start[to] > 0 ? row[to] : 0;
        if (hmm_normalize(row, states) == 0)
            memcpy(row, model->start, states * sizeof *row);
    }
}

void hmm_train_supervised(struct hmm *model, const struct hmm_data *data, const int16_t *labels,
                          double smoothing)
{
    OWNED(tally) tally = tally_new(model, data);
    double weights[HMM_MAX_STATES] = { 0 };

    memset(model->start, 0, model->states * sizeof *model->start);
    for (size_t sequence = 0; sequence < data->sequences; sequence++)
        for (size_t t = data->starts[sequence]; t < sequence_end(data, sequence); t++) {
            if (labels[t] == HMM_UNLABELLED)
                continue;
            if (t > data->starts[sequence] && labels[t - 1] != HMM_UNLABELLED)
                tally->flows[(size_t)labels[t - 1] * hmm_stride(model) + (size_t)labels[t]]++;
            model->start[labels[t]]++;
            weights[labels[t]] = 1;
            tally_observe(tally, data->observations + t * model->emission_count, weights, 1);
            weights[labels[t]] = 0;
        }
    hmm_normalize(model->start, model->states);
    shut_out_absent_states(model);
    for (size_t i = 0; i < model->emission_count; i++)
        model->emissions[i].prior = model->start[model->emissions[i].state];
    tally_apply(tally, smoothing);
}

/* Squared, in standard deviations, to the nearest of the first `placed` states. */
static double distance_to_means(const struct hmm *model, size_t placed, const double *observation)
{
    double nearest = placed ? INFINITY : 1;

    for (size_t state = 0; state < placed; state++) {
        double distance = 0;

        for (size_t i = 0; i < model->emission_count; i++) {
            const struct hmm_emission *emission = &model->emissions[i];

            if (emission->kind == HMM_GAUSSIAN && !isnan(observation[i]))
                distance +=
                    pow(observation[i] - emission->means[state], 2) / emission->variances[state];
        }
        nearest = fmin(nearest, distance);
    }
    return nearest;
}

/* Draws from a sample of the rows, in proportion to that distance, as k-means++ does. */
static const double *draw_distant_row(const struct hmm *model, size_t placed,
                                      const struct hmm_data *data, struct random *random)
{
    enum { SAMPLE = 256 };
    const double *drawn = NULL;
    double total = 0;

    for (size_t i = 0; i < SAMPLE; i++) {
        const double *row =
            data->observations + random_below(random, data->rows) * model->emission_count;
        double distance = distance_to_means(model, placed, row);

        total += distance;
        if (!drawn || random_unit(random) * total < distance)
            drawn = row;
    }
    return drawn;
}

void hmm_guess(struct hmm *model, const struct hmm_data *data, uint64_t seed, uint64_t attempt)
{
    OWNED(tally) tally = tally_new(model, data);
    struct random random = random_for(seed, attempt);

    hmm_set_persistence(model, GUESSED_PERSISTENCE);
    for (size_t state = 0; state < model->states; state++) {
        const double *row = draw_distant_row(model, state, data, &random);

        for (size_t i = 0; i < model->emission_count; i++) {
            struct hmm_emission *emission = &model->emissions[i];
            size_t values = emission->value_count;

            if (emission->kind == HMM_GAUSSIAN) {
                emission->means[state] = isnan(row[i]) ? tally->columns[i].mean : row[i];
                emission->variances[state] = tally->columns[i].variance;
            } else if (emission->kind == HMM_CATEGORICAL) {
                for (size_t value = 0; value < values; value++)
                    emission->probabilities[state * values + value] = exp(random_normal(&random));
                hmm_normalize(emission->probabilities + state * values, values);
            }
        }
    }
}

/* Tallies one sequence's rows by their posteriors. */
static bool expect(struct tally *tally, struct hmm_decoder *decoder, const double *observations,
                   size_t rows, double *starts, GError **error)
{
    size_t width = tally->model->emission_count;

    for (size_t pushed = 0, taken = 0; taken < rows;) {
        size_t count = MIN(rows - pushed, hmm_decoder_room(decoder));

        if (!hmm_decoder_push(decoder, observations + pushed * width, count, error))
            return false;
        pushed += count;
        count = pushed == rows ? rows - taken : hmm_decoder_settle(decoder);

        const double *posteriors = hmm_decoder_take(decoder, count, tally->flows).posteriors;

        for (size_t state = 0; taken == 0 && count > 0 && state < tally->model->states; state++)
            starts[state] += posteriors[state];
        tally_observe(tally, observations + taken * width, posteriors, count);
        taken += count;
    }
    return true;
}

static bool iterate(struct tally *tally, const struct hmm_data *data, double smoothing,
                    double *log_likelihood, GError **error)
{
    struct hmm *model = tally->model;
    OWNED(hmm_decoder) decoder = hmm_decoder_new(model, HMM_POSTERIOR, HMM_BATCH);
    double starts[HMM_MAX_STATES] = { 0 };

    *log_likelihood = 0;
    for (size_t sequence = 0; sequence < data->sequences; sequence++) {
        size_t first = data->starts[sequence];

        if (!expect(tally, decoder, data->observations + first * model->emission_count,
                    sequence_end(data, sequence) - first, starts, error))
            return false;
        *log_likelihood += hmm_decoder_restart(decoder);
    }
    estimate_distribution(model->start, model->states, starts, 1, smoothing);
    tally_apply(tally, smoothing);
    return true;
}

bool hmm_baum_welch(struct hmm *model, const struct hmm_data *data,
                    const struct hmm_settings *settings, struct hmm_fit *fit, GError **error)
{
    OWNED(tally) tally = tally_new(model, data);

    *fit = (struct hmm_fit){ .log_likelihood = -INFINITY };
    while (fit->iterations < settings->iterations && !fit->converged &&
           (!settings->keep_going || settings->keep_going(settings->context, fit->iterations))) {
        double before = fit->log_likelihood;

        if (!iterate(tally, data, settings->smoothing, &fit->log_likelihood, error))
            return false;
        fit->iterations++;
        fit->converged = fabs(fit->log_likelihood - before) < settings->tolerance;
    }
    return true;
}
