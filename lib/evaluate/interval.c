#include "evaluate/interval.h"

#include <math.h>

#define NORMAL_975 1.959963984540054
#define NEARLY_NORMAL 2000 /* degrees of freedom from which t is within 0.1% of the normal */

/* The finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4. */
double student_p(double t, size_t freedom)
{
    if (freedom >= NEARLY_NORMAL)
        return erfc(fabs(t) / M_SQRT2);

    double angle = atan(fabs(t) / sqrt((double)freedom)), cosine = cos(angle);
    double term = freedom % 2 ? cosine : 1, sum = 0;

    for (size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return fmax(0, 1 - (freedom % 2 ? M_2_PI * (angle + sin(angle) * sum) : sin(angle) * sum));
}

static double student_975(size_t freedom)
{
    double low = NORMAL_975, high = 13;

    while (high - low > 1e-11) {
        double middle = (low + high) / 2;

        *(student_p(middle, freedom) > 0.05 ? &low : &high) = middle;
    }
    return low;
}

double effective_size(double share, struct spread spread)
{
    bool varies = spread.variance > 1e-20 && share > 0 && share < 1;

    if (!varies || (spread.independent && spread.rows > 0))
        return (double)spread.units;
    return fmin(share * (1 - share) / spread.variance, spread.rows > 0 ? spread.rows : INFINITY);
}

struct estimate share_interval(double share, struct spread spread)
{
    if (isnan(share) || isnan(spread.variance) || spread.units < 2)
        return (struct estimate){ share, NAN, NAN };

    double quantile = spread.independent ? NORMAL_975 : student_975(spread.units - 1);
    double pull = quantile * quantile / effective_size(share, spread);
    double centre = (share + pull / 2) / (1 + pull);
    double reach = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);

    return (struct estimate){ share, share > 0 ? centre - reach : 0,
                              share < 1 ? centre + reach : 1 };
}
