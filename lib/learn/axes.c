/* Principal axes, as the right singular vectors of the centred rows. */
#include <lapacke.h>

#include "learn/prepare.h"

static void centre_columns(const struct matrix *inputs, struct subset rows,
                           const uint32_t *features, size_t width, double *centred)
{
    for (size_t k = 0; k < width; k++, centred += rows.count) {
        const float *values = inputs->data.columns[features ? features[k] : k];
        double sum = 0;

        for (size_t i = 0; i < rows.count; i++) {
            float value = values[subset_row(rows, i)];

            sum += centred[i] = CLAMP(value, -G_MAXFLOAT, G_MAXFLOAT);
        }
        for (size_t i = 0; i < rows.count; i++)
            centred[i] -= sum / (double)rows.count;
    }
}

/* Axes that hold nothing but rounding are never among them. */
static size_t count_needed(const double *singular, size_t count, double share)
{
    double total = 0, held = 0;
    size_t needed = 0;

    for (size_t i = 0; i < count; i++)
        total += singular[i] * singular[i];
    for (; needed < count && held < share * total && singular[needed] > 1e-6 * *singular; needed++)
        held += singular[needed] * singular[needed];
    return needed;
}

bool fit_axes(struct fit *fit, const struct matrix *inputs, struct subset rows, uint32_t *features,
              size_t width, double share, struct unit *units, size_t *found)
{
    SCRATCH(scratch);
    size_t rank = MIN(rows.count, width);
    double *centred = pool_new(&scratch, double, rows.count *width);
    double *singular = pool_new(&scratch, double, 2 * rank);
    double *axes = pool_new(&scratch, double, rank *width);

    if (scratch.failed)
        return false;
    centre_columns(inputs, rows, features, width, centred);
    if (rank > 0 &&
        LAPACKE_dgesvd(LAPACK_COL_MAJOR, 'N', 'S', (int)rows.count, (int)width, centred,
                       (int)rows.count, singular, NULL, 1, axes, (int)rank, singular + rank) != 0)
        return false;
    *found = share > 1 ? rank : count_needed(singular, rank, share);

    float *weights = pool_new(&fit->result->pool, float, *found *width);

    for (size_t i = 0; weights && i < *found; i++) {
        units[i] = (struct unit){ width, features, .weights = weights + i * width };
        for (size_t k = 0; k < width; k++)
            units[i].weights[k] = (float)axes[k * rank + i];
    }
    return weights != NULL;
}
