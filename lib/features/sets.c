#include "features/sets.h"

#include "features/extractor.h"
#include "features/motion.h"
#include "features/paper.h"

static const struct feature_part default_parts[] = {
    { &paper_family, 0, "" },
    { &motion_family, 0, "" },
    { &motion_family, 6, "_6s" },
    { 0 },
};

static const struct feature_part paper_parts[] = {
    { &paper_family, 0, "" },
    { 0 },
};

const char *const feature_set_names[] = { "default", "paper", NULL };

const struct feature_part *feature_set_parts(size_t set)
{
    static const struct feature_part *const sets[] = { default_parts, paper_parts };

    return sets[set];
}
