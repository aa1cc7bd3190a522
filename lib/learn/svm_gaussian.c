/* By LIBSVM. */
#include <libsvm/svm.h>

#include "learn/svm.h"

/* Vector code finds the kernels several times faster, but a table of them takes 16 bytes each. */
enum { MOST_TABULATED_ROWS = 3000, CACHE_MIB = 200 };

bool svm_place_kernels(const struct matrix *inputs, struct subset rows, float gamma,
                       struct pool *pool, struct unit *units)
{
    size_t width = inputs->data.feature_count;
    float *centres = matrix_by_row(inputs, rows, pool);

    for (size_t i = 0; centres && i < rows.count; i++)
        units[i] = (struct unit){ .count = width, .weights = centres + i * width, .bias = gamma };
    return centres != NULL;
}

static bool list_kernels(const struct svm_pair *pair, struct pool *pool, struct svm_node **lists)
{
    size_t rows = pair->inputs.data.row_count;
    struct unit *units = pool_new(pool, struct unit, rows);
    struct svm_node *node = pool_new(pool, struct svm_node, rows * (rows + 2));
    float *kernels = pool_new(pool, float, pair->inputs.stride);
    layer_kernel *run = SIMD_CHOOSE(run_layer);

    if (pool->failed || !svm_place_kernels(&pair->inputs, dataset_all(&pair->inputs.data),
                                           pair->gamma, pool, units))
        return false;
    for (size_t row = 0; row < rows; row++) {
        run(&(struct layer){ ACTIVATION_GAUSSIAN, 1, &units[row] }, &pair->inputs, kernels);
        lists[row] = node;
        *node++ = (struct svm_node){ 0, (double)row + 1 };
        for (size_t i = 0; i < rows; i++)
            *node++ = (struct svm_node){ (int)i + 1, kernels[i] };
        *node++ = (struct svm_node){ .index = -1 };
    }
    return true;
}

static bool list_inputs(const struct dataset *inputs, struct pool *pool, struct svm_node **lists)
{
    struct svm_node *node =
        pool_new(pool, struct svm_node, inputs->row_count * (inputs->feature_count + 1));

    for (size_t row = 0; node && row < inputs->row_count; row++) {
        lists[row] = node;
        for (size_t i = 0; i < inputs->feature_count; i++)
            *node++ = (struct svm_node){ (int)i + 1, inputs->columns[i][row] };
        *node++ = (struct svm_node){ .index = -1 };
    }
    return node != NULL;
}

bool svm_solve_gaussian(const struct svm_pair *pair, struct pool *pool, struct unit *unit)
{
    static gsize silenced;
    SCRATCH(scratch);
    size_t rows = pair->inputs.data.row_count;
    bool tabulated = rows <= MOST_TABULATED_ROWS;
    struct svm_problem problem = { (int)rows, pair->signs,
                                   pool_new(&scratch, struct svm_node *, rows) };
    struct svm_parameter parameter = { .svm_type = C_SVC,
                                       .kernel_type = tabulated ? PRECOMPUTED : RBF,
                                       .gamma = pair->gamma,
                                       .cache_size = CACHE_MIB,
                                       .eps = 1e-3,
                                       .C = pair->cost,
                                       .shrinking = 1 };

    if (!problem.x || !(tabulated ? list_kernels(pair, &scratch, problem.x)
                                  : list_inputs(&pair->inputs.data, &scratch, problem.x)))
        return false;
    if (g_once_init_enter(&silenced)) {
        svm_set_print_string_function(svm_say_nothing);
        g_once_init_leave(&silenced, 1);
    }

    struct svm_model *model = svm_train(&problem, &parameter);

    *unit = (struct unit){ .count = (size_t)model->l,
                           .sources = pool_new(pool, uint32_t, (size_t)model->l),
                           .weights = pool_new(pool, float, (size_t)model->l),
                           .bias = (float)(-model->label[0] * model->rho[0]) };
    for (size_t i = 0; unit->sources && unit->weights && i < unit->count; i++) {
        unit->sources[i] = (uint32_t)model->sv_indices[i] - 1;
        unit->weights[i] = (float)(model->label[0] * model->sv_coef[0][i]);
    }
    svm_free_and_destroy_model(&model);
    return unit->sources && unit->weights;
}
