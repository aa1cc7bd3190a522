/* Apart from learner.c, so that naming a learner does not link LAPACK and the SVM libraries. */
#include "learn/learner.h"

const char *const learner_names[] = { "tree",     "bagtree", "forest", "extra",    "rotation",
                                      "adaboost", "mlp",     "bayes",  "bayesnet", "svm",
                                      "svm-rbf",  "auto",    NULL };
