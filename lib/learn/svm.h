/* The support vector machine for one pair of classes. */
#pragma once

#include "learn/mapping.h"

struct svm_pair {
    struct matrix inputs;
    double *signs; /* of each row: 1 for the first class, -1 for the second */
    double cost;
    float gamma; /* of the Gaussian kernel */
};

/* Each makes, in the pool, a unit that is positive for the first class. It is over the inputs, or
 * else over the kernels of some rows, which are its sources. False if memory runs out. */
bool svm_solve_linear(const struct svm_pair *pair, struct pool *pool, struct unit *unit);
bool svm_solve_gaussian(const struct svm_pair *pair, struct pool *pool, struct unit *unit);

/* Gives the layer's units the kernels of some rows of the inputs. */
bool svm_place_kernels(const struct matrix *inputs, struct subset rows, float gamma,
                       struct pool *pool, struct unit *units);

static inline void svm_say_nothing(const char *text)
{
}
