/* A Bayesian network in which a feature depends on the class and on at most one other feature. */
#include <stdlib.h>

#include "learn/bayes_fit.h"
#include "learn/discretize.h"

/* Only the most telling features are tried as parents, so time grows evenly with their number. */
enum { MOST_PARENTS = 16, MOST_CELLS = 1 << 14 };

struct vertex {
    struct table_factor table;
    uint16_t *contexts; /* of each row */
    double evidence;    /* with the class as its only parent */
    double worth;       /* what the class adds to that */
};

struct network {
    struct fit *fit;
    struct vertex *vertices;
    size_t count;
    double *log_factorials;
    uint32_t *counts;
};

/* Cooper and Herskovits's K2 score of `groups` distributions, each over the states of a feature,
 * whose counts lie `groups` apart. Missing counts as a state. */
static double k2_score(const struct network *self, const uint32_t *counts, size_t states,
                       size_t groups)
{
    double score = 0;

    for (size_t group = 0; group < groups; group++) {
        size_t total = 0;

        for (size_t state = 0; state < states; state++) {
            total += counts[state * groups + group];
            score += self->log_factorials[counts[state * groups + group]];
        }
        score += self->log_factorials[states - 1] - self->log_factorials[total + states - 1];
    }
    return score;
}

static double evidence_given(const struct network *self, const struct vertex *vertex,
                             const struct vertex *parent)
{
    size_t states = vertex->table.cut_count + 2, classes = self->fit->class_count;
    size_t contexts = parent ? parent->table.cut_count + 2 : 1, line = states * classes;
    double evidence = 0;

    if (parent && contexts * line > MOST_CELLS)
        return -INFINITY;
    memset(self->counts, 0, contexts * line * sizeof *self->counts);
    table_count(self->fit, &vertex->table, vertex->contexts, parent ? parent->contexts : NULL,
                self->counts);
    for (size_t context = 0; context < contexts; context++)
        evidence += k2_score(self, self->counts + context * line, states, classes);
    return evidence;
}

static void assess(const struct network *self, struct vertex *vertex)
{
    size_t states = vertex->table.cut_count + 2, classes = self->fit->class_count;

    vertex->evidence = evidence_given(self, vertex, NULL);
    for (size_t state = 0; state < states; state++) {
        uint32_t total = 0;

        for (size_t c = 0; c < classes; c++)
            total += self->counts[state * classes + c];
        self->counts[state] = total;
    }
    vertex->worth = vertex->evidence - k2_score(self, self->counts, states, 1);
}

static bool cut_numeric(struct fit *fit, const struct binned_feature *feature,
                        struct table_factor *table)
{
    float cuts[MAX_BINS];

    if (!discretize(feature, fit->classes, fit->rows.count, fit->class_count, cuts,
                    &table->cut_count))
        return false;
    table->cuts = pool_new(&fit->result->pool, float, table->cut_count);
    return table->cuts && memcpy(table->cuts, cuts, table->cut_count * sizeof *cuts);
}

/* A feature with a single state is left out. */
static bool add_vertices(struct network *self, struct pool *pool)
{
    struct fit *fit = self->fit;
    struct bins bins;

    if (!bins_make(&bins, fit->data, fit->rows, (size_t)fit->settings->threads, pool))
        return false;
    for (uint32_t i = 0; i < bins.feature_count; i++) {
        struct vertex vertex = { .table.feature = i };

        if (!(bins.features[i].nominal ? table_cut_nominal(fit, &vertex.table)
                                       : cut_numeric(fit, &bins.features[i], &vertex.table)))
            return false;
        if (vertex.table.cut_count == 0)
            continue;
        vertex.contexts = pool_new(pool, uint16_t, fit->rows.count);
        if (!vertex.contexts)
            return false;
        table_read(fit, &vertex.table, vertex.contexts);
        self->vertices[self->count++] = vertex;
    }
    return true;
}

static bool make_workspace(struct network *self, struct pool *pool)
{
    size_t states = 0, classes = self->fit->class_count;

    for (size_t i = 0; i < self->count; i++)
        states = MAX(states, self->vertices[i].table.cut_count + 2);
    self->counts =
        pool_new(pool, uint32_t, MAX(states * classes, MIN(states * states * classes, MOST_CELLS)));
    self->log_factorials = pool_new(pool, double, self->fit->rows.count + states);
    for (size_t n = 2; !pool->failed && n < self->fit->rows.count + states; n++)
        self->log_factorials[n] = self->log_factorials[n - 1] + log((double)n);
    return !pool->failed;
}

static int by_worth(const void *first, const void *second)
{
    const struct vertex *a = first, *b = second;

    if (a->worth != b->worth)
        return a->worth > b->worth ? -1 : 1;
    return a->table.feature < b->table.feature ? -1 : 1;
}

static bool add_table(const struct network *self, size_t index)
{
    const struct vertex *vertex = &self->vertices[index];
    struct table_factor *tables = self->fit->result->bayes.tables;
    const uint16_t *parent = NULL;
    double best = vertex->evidence;

    tables[index] = vertex->table;
    for (size_t i = 0; i < MIN(index, MOST_PARENTS); i++) {
        double evidence = evidence_given(self, vertex, &self->vertices[i]);

        if (evidence > best) {
            best = evidence;
            parent = self->vertices[i].contexts;
            tables[index].parent = &tables[i];
        }
    }
    return table_estimate(self->fit, &tables[index], vertex->contexts, parent, 0.5);
}

bool fit_bayesnet(struct fit *fit)
{
    SCRATCH(scratch);
    struct bayes *bayes = &fit->result->bayes;
    size_t features = fit->data->feature_count;
    struct network self = { fit, .vertices = pool_new(&scratch, struct vertex, features) };

    bayes->tables = pool_new(&fit->result->pool, struct table_factor, features);
    if (!bayes->tables || !self.vertices || !fit_priors(fit) || !add_vertices(&self, &scratch) ||
        !make_workspace(&self, &scratch))
        return false;
    for (size_t i = 0; i < self.count; i++)
        assess(&self, &self.vertices[i]);
    qsort(self.vertices, self.count, sizeof *self.vertices, by_worth);
    for (; bayes->table_count < self.count; bayes->table_count++)
        if (!add_table(&self, bayes->table_count) || !fit_step(fit, self.count))
            return false;
    return true;
}
