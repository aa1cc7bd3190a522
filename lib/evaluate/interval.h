/* 95% intervals of scores whose rows come in dependent groups. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct estimate {
    double value, low, high; /* NaN where undefined */
};

/* The two-sided p of Student's t. */
double student_p(double t, size_t freedom);

/* How much a score varies from one sample of units, such as participants, to the next. */
struct spread {
    double variance;
    size_t units;     /* that bear on the score */
    bool independent; /* each unit is one row */
    double rows;      /* if the score is a plain share of some rows, how many; else 0 */
};

/* The number of independent trials whose share would vary as much (Korn and Graubard, 1998). */
double effective_size(double share, struct spread spread);

/* Wilson's interval at the effective size, widened by Student's t unless rows are independent.
 * A single unit says nothing about the next, so it gives no interval. */
struct estimate share_interval(double share, struct spread spread);
