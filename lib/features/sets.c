#include "features/sets.h"

#include "features/extractor.h"
#include "features/motion.h"
#include "features/paper.h"
#include "features/posture.h"
#include "features/rhythm.h"

static const struct feature_part default_parts[] = {
    { &paper_family, 0, PAST_LEFT_OUT },
    { &motion_family, 0, PAST_LEFT_OUT },
    { &motion_family, 6, PAST_LEFT_OUT },
    { &rhythm_family, 2, PAST_MIRRORED },
    { &rhythm_family, 4, PAST_MIRRORED },
    { &rhythm_family, 10, PAST_MIRRORED },
    { 0 },
};

static const struct feature_part paper_parts[] = {
    { &paper_family, 0, PAST_LEFT_OUT },
    { 0 },
};

static const struct feature_part rhythm_parts[] = {
    { &rhythm_family, 2, PAST_MIRRORED },
    { &rhythm_family, 4, PAST_MIRRORED },
    { &rhythm_family, 10, PAST_MIRRORED },
    { 0 },
};

static const struct feature_part full_parts[] = {
    { &rhythm_family, 2, PAST_MIRRORED },
    { &rhythm_family, 4, PAST_MIRRORED },
    { &rhythm_family, 10, PAST_MIRRORED },
    { &posture_family, 2, PAST_MIRRORED },
    { &posture_family, 6, PAST_MIRRORED },
    { &motion_family, 0, PAST_LEFT_OUT },
    { 0 },
};

const char *const feature_set_names[] = { "default", "paper", "rhythm", "full", NULL };

const struct feature_set feature_sets[] = {
    { default_parts, .sorts_sides = false },
    { paper_parts, .sorts_sides = false },
    { rhythm_parts, .sorts_sides = true },
    { full_parts, .sorts_sides = true },
};
