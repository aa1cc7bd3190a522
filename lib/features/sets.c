#include "features/sets.h"

#include "features/extractor.h"
#include "features/motion.h"
#include "features/paper.h"
#include "features/posture.h"
#include "features/rhythm.h"

#define PARTS(...) ((const struct feature_part[]){ __VA_ARGS__, { 0 } })
#define PART(name, ...)                                                                            \
    {                                                                                              \
        &name##_family, __VA_ARGS__                                                                \
    }
#define OF_WINDOW(name) PART(name, 0, PAST_LEFT_OUT)
#define OF_PAST(name, seconds) PART(name, seconds, PAST_MIRRORED)
#define RHYTHM OF_PAST(rhythm, 2), OF_PAST(rhythm, 4), OF_PAST(rhythm, 10)

const char *const feature_set_names[] = { "default", "paper", "rhythm", "full", NULL };

const struct feature_set feature_sets[] = {
    { PARTS(OF_WINDOW(paper), OF_WINDOW(motion), PART(motion, 6, PAST_LEFT_OUT), RHYTHM), false },
    { PARTS(OF_WINDOW(paper)), false },
    { PARTS(RHYTHM), true },
    { PARTS(RHYTHM, OF_PAST(posture, 2), OF_PAST(posture, 6), OF_WINDOW(motion)), true },
};
