/* A machine for each pair of classes, with its margins scaled to log odds. */
#include "learn/svm.h"

#include "base/parallel.h"
#include "learn/prepare.h"

/* The Gaussian machine's time grows with the square of the rows. */
#define MOST_GAUSSIAN_ROWS 100000

enum { CALIBRATION_ROWS = 128 /* of each class */ };

struct machines {
    struct fit *fit;
    bool gaussian;
    float gamma;
    struct mapping *mapping;
    struct unit *units; /* of each pair */
};

static size_t pair_index(size_t a, size_t b, size_t classes)
{
    return pair_count(classes) - pair_count(classes - a) + (b - a - 1);
}

static bool solve_pair(void *context, size_t index)
{
    const struct machines *self = context;
    struct fit *fit = self->fit;
    size_t a = index / fit->class_count, b = index % fit->class_count, count = 0;

    if (a >= b)
        return true;

    SCRATCH(scratch);
    uint32_t *places = pool_new(&scratch, uint32_t, fit->rows.count);
    uint32_t *rows = pool_new(&scratch, uint32_t, fit->rows.count);
    struct unit *unit = &self->units[pair_index(a, b, fit->class_count)];
    struct svm_pair pair = { .signs = pool_new(&scratch, double, fit->rows.count),
                             .cost = fit->settings->cost > 0 ? fit->settings->cost : 1,
                             .gamma = self->gamma };

    if (scratch.failed)
        return false;
    for (uint32_t i = 0; i < fit->rows.count; i++)
        if (fit->classes[i] == a || fit->classes[i] == b) {
            pair.signs[count] = fit->classes[i] == a ? 1 : -1;
            places[count] = i;
            rows[count++] = (uint32_t)subset_row(fit->rows, i);
        }
    if (!mapping_apply(self->mapping, fit->data, (struct subset){ .rows = rows, .count = count },
                       &scratch, &pair.inputs) ||
        !(self->gaussian ? svm_solve_gaussian : svm_solve_linear)(&pair, &fit->result->pool, unit))
        return false;
    for (size_t k = 0; unit->sources && k < unit->count; k++)
        unit->sources[k] = places[unit->sources[k]];
    return fit_step(fit, pair_count(fit->class_count));
}

/* Adds a layer with the kernel of each row that some machine rests on. */
static bool add_kernels(const struct machines *self, const struct matrix *inputs)
{
    struct fit *fit = self->fit;
    SCRATCH(scratch);
    uint32_t *numbers = pool_new(&scratch, uint32_t, fit->rows.count); /* from 1 */
    uint32_t *rows = pool_new(&scratch, uint32_t, fit->rows.count);
    uint32_t count = 0;

    if (scratch.failed)
        return false;
    for (size_t pair = 0; pair < pair_count(fit->class_count); pair++)
        for (size_t k = 0; k < self->units[pair].count; k++) {
            uint32_t *source = &self->units[pair].sources[k];

            if (!numbers[*source]) {
                rows[count] = *source;
                numbers[*source] = ++count;
            }
            *source = numbers[*source] - 1;
        }

    struct layer *layer = add_layer(fit, self->mapping, ACTIVATION_GAUSSIAN, count);

    return layer && svm_place_kernels(inputs, (struct subset){ .rows = rows, .count = count },
                                      self->gamma, &fit->result->pool, layer->units);
}

/* Platt's sigmoid without its offset, so that even odds stay on the machine's boundary. Margins are
 * positive where it is right. The likelihood is concave, and Newton's steps approach from below. */
static float find_slope(const float *margins, size_t count)
{
    double target = ((double)count / 2 + 1) / ((double)count / 2 + 2), slope = 0, step = 1;

    for (int round = 0; round < 30 && step > 0.01 * slope; round++) {
        double gradient = 0, curvature = 1e-9;

        for (size_t i = 0; i < count; i++) {
            double p = 1 / (1 + exp(-slope * margins[i]));

            gradient += (target - p) * margins[i];
            curvature += p * (1 - p) * margins[i] * margins[i];
        }
        step = gradient / curvature;
        slope += step;
    }
    return (float)MAX(slope, 0.1);
}

/* Evenly spread rows of a class. */
static struct subset sample_class(const struct fit *fit, size_t class, uint32_t *rows)
{
    size_t total = 0, seen = 0, count = 0;

    for (size_t i = 0; i < fit->rows.count; i++)
        total += fit->classes[i] == class;
    for (size_t i = 0; i < fit->rows.count; i++)
        if (fit->classes[i] == class && ++seen * CALIBRATION_ROWS > count * total)
            rows[count++] = (uint32_t)subset_row(fit->rows, i);
    return (struct subset){ .rows = rows, .count = count };
}

static bool calibrate(const struct machines *self)
{
    const struct fit *fit = self->fit;
    size_t classes = fit->class_count, pairs = pair_count(classes);
    SCRATCH(scratch);
    float *margins = pool_new(&scratch, float, pairs * 2 * CALIBRATION_ROWS);
    size_t *counts = pool_new(&scratch, size_t, pairs);

    for (size_t a = 0; a < classes; a++) {
        SCRATCH(of_class);
        uint32_t rows[CALIBRATION_ROWS];
        struct matrix out;

        if (scratch.failed ||
            !mapping_apply(self->mapping, fit->data, sample_class(fit, a, rows), &of_class, &out))
            return false;
        for (size_t b = 0; b < classes; b++)
            for (size_t i = 0; b != a && i < out.data.row_count; i++) {
                size_t pair = pair_index(MIN(a, b), MAX(a, b), classes);

                margins[pair * 2 * CALIBRATION_ROWS + counts[pair]++] =
                    a < b ? out.data.columns[pair][i] : -out.data.columns[pair][i];
            }
    }
    for (size_t pair = 0; pair < pairs; pair++) {
        float slope = find_slope(margins + pair * 2 * CALIBRATION_ROWS, counts[pair]);

        for (size_t k = 0; k < self->units[pair].count; k++)
            self->units[pair].weights[k] *= slope;
        self->units[pair].bias *= slope;
    }
    return true;
}

bool fit_svm(struct fit *fit)
{
    SCRATCH(scratch);
    struct matrix inputs;
    size_t classes = fit->class_count;
    struct machines self = { fit, .gaussian = fit->settings->learner == LEARNER_SVM_RBF };

    if (self.gaussian && fit->rows.count > MOST_GAUSSIAN_ROWS) {
        fit->failure = "its limit is " G_STRINGIFY(MOST_GAUSSIAN_ROWS) " rows; try mlp or extra";
        return false;
    }
    self.mapping =
        fit_inputs(fit, self.gaussian ? SCALING_DEVIATION : SCALING_RANGE, &scratch, &inputs);
    self.units = pool_new(&fit->result->pool, struct unit, pair_count(classes));
    if (!self.mapping || !self.units)
        return false;
    self.gamma = 1 / (float)MAX(self.mapping->input_count, 1);
    if (!parallel_for(classes * classes, classes > 2 ? (size_t)fit->settings->threads : 1,
                      solve_pair, &self) ||
        (self.gaussian && !add_kernels(&self, &inputs)))
        return false;
    self.mapping->layers[self.mapping->layer_count++] =
        (struct layer){ ACTIVATION_LINEAR, pair_count(classes), self.units };
    fit->result->verdict = VERDICT_PAIRS;
    return calibrate(&self);
}
