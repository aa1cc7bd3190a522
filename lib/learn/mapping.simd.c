#include "learn/vectors.h"

#include <math.h>

#include "learn/mapping.h"

void SIMD_VARIANT(run_layer)(const struct layer *layer, const struct matrix *in, float *out)
{
    for (size_t i = 0; i < layer->count; i++, out += in->stride) {
        const struct unit *unit = &layer->units[i];
        struct line_sum sum = { in->values,  unit->weights, unit->sources,
                                unit->count, in->stride,    .weight_step = 1 };

        if (layer->activation == ACTIVATION_GAUSSIAN) {
            sum.squared_distance = true;
            sum_lines(sum, out);
            for (size_t row = 0; row < in->data.row_count; row++)
                out[row] = expf(-unit->bias * out[row]);
            continue;
        }
        sum_lines(sum, out);
        for (size_t row = 0; row < in->stride; row += SIMD_LANES) {
            simd_float value = vector_load(out + row) + unit->bias;

            if (layer->activation == ACTIVATION_RECTIFIED)
                value = vector_choose(value > 0, value, (simd_float){ 0 });
            vector_store(out + row, value);
        }
    }
}
