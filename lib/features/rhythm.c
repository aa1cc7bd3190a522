#include "features/rhythm.h"

static char *name(size_t feature)
{
    static const char *const views[BEAT_VIEWS] = { "all", "magnitude" };
    static const char *const bands[BEAT_BANDS] = { "slow", "mid", "fast", "wide" };
    static const char *const of_beat[BEAT_COUNT] = {
        "log", "ac_min", "ac_height", "ac_log_lag", "ac_tail",
    };
    static const char *const others[RHYTHM_COUNT - RHYTHM_SWAY] = {
        "sway",         "turn",          "level_min",     "level_max",      "level_sd",
        "level_median", "vertical_skew", "vertical_kurt", "magnitude_skew", "magnitude_kurt",
    };
    size_t beat = feature / BEAT_COUNT;

    if (feature >= RHYTHM_SWAY)
        return g_strdup(others[feature - RHYTHM_SWAY]);
    return g_strjoin("_", views[beat / BEAT_BANDS], bands[beat % BEAT_BANDS],
                     of_beat[feature % BEAT_COUNT], NULL);
}

static const struct family_kernel *kernel(void)
{
    return SIMD_CHOOSE(rhythm_kernel);
}

const struct feature_family rhythm_family = { SENSOR_AXES, RHYTHM_COUNT, name, kernel };
