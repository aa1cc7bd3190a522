/* Seeded random numbers (SplitMix64). One word of state lets every task own a generator, so
 * results do not depend on the number of threads. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

static inline uint64_t random_bits(struct random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;

    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Different tasks under one seed get unrelated sequences. */
static inline struct random random_for(uint64_t seed, uint64_t task)
{
    struct random mixer = { seed };

    mixer.state = random_bits(&mixer) ^ task;
    return (struct random){ random_bits(&mixer) };
}

/* In [0, 1). */
static inline double random_unit(struct random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline double random_between(struct random *random, double low, double high)
{
    return low + (high - low) * random_unit(random);
}

/* In [0, count). */
static inline size_t random_below(struct random *random, size_t count)
{
    return (size_t)(random_unit(random) * (double)count);
}

static inline double random_normal(struct random *random)
{
    double radius = sqrt(-2 * log(1 - random_unit(random)));

    return radius * cos(2 * M_PI * random_unit(random));
}
