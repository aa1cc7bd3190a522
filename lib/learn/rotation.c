/* Rotation forest: each tree sees the features in random threes, turned to their principal axes. */
#include "base/parallel.h"
#include "learn/grow.h"
#include "learn/prepare.h"

enum { GROUP_SIZE = 3 };

struct rotation {
    struct fit *fit;
    struct matrix inputs;
    struct layer *axes; /* of every tree, one after the other */
};

/* About half the rows of about half the classes, or all rows if those would be too few. */
static struct subset draw_rows(const struct fit *fit, struct random *random, uint32_t *rows)
{
    bool wanted[DATASET_MAX_CLASSES];
    size_t count = 0;

    for (size_t c = 0; c < fit->class_count; c++)
        wanted[c] = random_bits(random) & 1;
    wanted[random_below(random, fit->class_count)] = true;
    for (uint32_t i = 0; i < fit->rows.count; i++) {
        rows[count] = i;
        count += wanted[fit->classes[i]] & random_bits(random);
    }
    return count > GROUP_SIZE ? (struct subset){ .rows = rows, .count = count }
                              : (struct subset){ .count = fit->rows.count };
}

static bool draw_axes(const struct rotation *self, struct random *random, struct layer *axes)
{
    SCRATCH(scratch);
    uint32_t *features = first_numbers(&self->fit->result->pool, axes->count);
    uint32_t *rows = pool_new(&scratch, uint32_t, self->fit->rows.count);
    size_t found;

    if (!features || !rows)
        return false;
    for (size_t i = 0; i < axes->count; i++)
        draw_next(random, features, i, axes->count);
    for (size_t i = 0; i < axes->count; i += GROUP_SIZE)
        if (!fit_axes(self->fit, &self->inputs, draw_rows(self->fit, random, rows), features + i,
                      MIN(GROUP_SIZE, axes->count - i), INFINITY, axes->units + i, &found))
            return false;
    return true;
}

static bool grow_rotated(void *context, size_t index)
{
    const struct rotation *self = context;
    struct forest *forest = &self->fit->result->forest;
    struct tree *tree = &forest->trees[index];
    size_t width = self->inputs.data.feature_count;
    struct layer axes = { ACTIVATION_LINEAR, width, self->axes->units + index * width };
    struct random random = fit_random(self->fit, index);
    SCRATCH(scratch);
    struct matrix rotated;
    struct bins bins;
    struct growth growth = { self->fit, &bins, tree_plan_of(self->fit, true), .row_weight = 1 };

    if (!draw_axes(self, &random, &axes) ||
        !layer_apply(&axes, &self->inputs, &scratch, &rotated) ||
        !bins_make(&bins, &rotated.data, dataset_all(&rotated.data), 1, &scratch) ||
        !grow_tree(&growth, tree))
        return false;
    for (size_t i = 0; i < tree->split_count; i++)
        tree->splits[i].feature += (uint32_t)(index * width);
    return fit_step(self->fit, forest->count);
}

bool fit_rotation(struct fit *fit)
{
    SCRATCH(scratch);
    struct rotation self = { .fit = fit };
    size_t count = setting_or(fit->settings->trees, 10);
    struct mapping *mapping = fit_inputs(fit, SCALING_DEVIATION, &scratch, &self.inputs);

    if (!mapping)
        return false;
    self.axes = add_layer(fit, mapping, ACTIVATION_LINEAR, count * mapping->input_count);
    return self.axes && forest_begin(fit, count) &&
           parallel_for(count, (size_t)fit->settings->threads, grow_rotated, &self);
}
