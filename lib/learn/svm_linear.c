/* By LIBLINEAR's Newton method, the one that draws no random numbers from the process. */
#include <linear.h>

#include "learn/svm.h"

bool svm_solve_linear(const struct svm_pair *pair, struct pool *pool, struct unit *unit)
{
    static gsize silenced;
    SCRATCH(scratch);
    size_t rows = pair->inputs.data.row_count, width = pair->inputs.data.feature_count;
    struct feature_node *node = pool_new(&scratch, struct feature_node, rows * (width + 2));
    struct problem problem = { .l = (int)rows,
                               .n = (int)width + 1,
                               .y = pair->signs,
                               .x = pool_new(&scratch, struct feature_node *, rows),
                               .bias = 1 };
    struct parameter parameter = { .solver_type = L2R_L2LOSS_SVC, .eps = 0.01, .C = pair->cost };

    *unit = (struct unit){ .count = width, .weights = pool_new(pool, float, width) };
    if (scratch.failed || !unit->weights)
        return false;
    if (g_once_init_enter(&silenced)) {
        set_print_string_function(svm_say_nothing);
        g_once_init_leave(&silenced, 1);
    }
    for (size_t row = 0; row < rows; row++) {
        problem.x[row] = node;
        for (size_t i = 0; i < width; i++)
            *node++ = (struct feature_node){ (int)i + 1, pair->inputs.data.columns[i][row] };
        *node++ = (struct feature_node){ (int)width + 1, problem.bias };
        *node++ = (struct feature_node){ .index = -1 };
    }

    struct model *model = train(&problem, &parameter);

    for (size_t i = 0; i < width; i++)
        unit->weights[i] = (float)(model->label[0] * model->w[i]);
    unit->bias = (float)(model->label[0] * model->w[width]);
    free_and_destroy_model(&model);
    return true;
}
