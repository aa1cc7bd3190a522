#include "evaluate/roc.h"

#include <glib.h>
#include <math.h>

#include "evaluate/ranks.h"

/* Counts on each side: [0] the other classes, [1] this one. */
struct unit_sums {
    double rows[2];
    double wins[2]; /* the share of its pairs that each row has in the right order, summed */
};

/* Both rates only rise, so their sum measures the way along the curve. */
static void add_point(struct roc *roc, double false_rate, double true_rate)
{
    double way = false_rate + true_rate;
    double last = roc->false_rate[roc->count - 1] + roc->true_rate[roc->count - 1];

    if (way == 2 || way - last >= 2.0 / (ROC_MAX_POINTS - 2)) {
        roc->false_rate[roc->count] = false_rate;
        roc->true_rate[roc->count++] = true_rate;
    }
}

/* DeLong's variance, with each unit's rows summed first (Obuchowski, 1997). */
static struct estimate area_interval(const struct unit_sums *sums, size_t units,
                                     const double total[2], bool independent)
{
    double area = 0, variance = 0, present = 0, bearing[2] = { 0 };

    for (size_t unit = 0; unit < units; unit++)
        area += sums[unit].wins[1] / total[1];
    for (const struct unit_sums *sum = sums; sum < sums + units; sum++) {
        double influence = 0;

        for (int side = 0; side < 2; side++) {
            influence += (sum->wins[side] - area * sum->rows[side]) / total[side];
            bearing[side] += sum->rows[side] > 0;
        }
        variance += influence * influence;
        present += sum->rows[0] + sum->rows[1] > 0;
    }
    return share_interval(fmin(area, 1), (struct spread){
                                             .variance = variance * present / (present - 1),
                                             .units = (size_t)fmin(bearing[0], bearing[1]),
                                             .independent = independent,
                                         });
}

void roc_measure(struct roc *roc, const struct outcomes *outcomes, size_t label)
{
    size_t count = outcomes->count;
    double total[2] = { 0 }, above[2] = { 0 };

    *roc = (struct roc){ .area = { NAN, NAN, NAN } };
    for (size_t i = 0; i < count; i++)
        total[outcomes->actual[i] == label]++;
    if (!outcomes->probabilities || total[0] == 0 || total[1] == 0)
        return;

    g_autofree float *doubts = g_new(float, count);

    for (size_t i = 0; i < count; i++)
        doubts[i] = -outcomes->probabilities[i * outcomes->classes + label];

    g_autofree uint32_t *order = sorting_order(doubts, count);
    g_autofree struct unit_sums *sums = g_new0(struct unit_sums, outcomes->units);

    roc->count = 1;
    for (size_t first = 0, end; first < count; first = end) {
        double tied[2] = { 0 };

        end = first + tie_length(doubts, order, first, count);
        for (size_t i = first; i < end; i++)
            tied[outcomes->actual[order[i]] == label]++;
        for (size_t i = first; i < end; i++) {
            bool side = outcomes->actual[order[i]] == label;
            double others_above = (above[!side] + tied[!side] / 2) / total[!side];

            sums[outcomes->unit[order[i]]].rows[side]++;
            sums[outcomes->unit[order[i]]].wins[side] += side ? 1 - others_above : others_above;
        }
        above[0] += tied[0];
        above[1] += tied[1];
        add_point(roc, above[0] / total[0], above[1] / total[1]);
    }
    roc->area = area_interval(sums, outcomes->units, total, outcomes->independent);
}
