#include "features/motion.h"

static char *spectrum_name(const char *view, size_t feature)
{
    static const char *const names[SPECTRUM_COUNT - SPECTRUM_PEAK_HZ] = {
        "peak_hz", "peak_share", "entropy", "ac_min", "ac_rebound", "ac_lag", "ac_height",
    };

    if (feature >= SPECTRUM_PEAK_HZ)
        return g_strdup_printf("%s_%s", view, names[feature - SPECTRUM_PEAK_HZ]);
    return g_strdup_printf("%s_band%zu_%s", view, feature % SPECTRUM_BANDS + 1,
                           feature < SPECTRUM_BAND_SHARE ? "log" : "share");
}

static char *name(size_t feature)
{
    static const char *const views[VIEW_COUNT] = { "all", "vertical", "magnitude", "main" };
    static const char *const names[MOTION_SPECTRUM] = {
        "eig1_log",   "eig2_log",   "eig3_log",  "eig1_share",
        "eig2_share", "eig3_share", "alignment", "jerk",
    };

    if (feature < MOTION_SPECTRUM)
        return g_strdup(names[feature]);
    feature -= MOTION_SPECTRUM;
    return spectrum_name(views[feature / SPECTRUM_COUNT], feature % SPECTRUM_COUNT);
}

static const struct family_kernel *kernel(void)
{
    return SIMD_CHOOSE(motion_kernel);
}

const struct feature_family motion_family = { SENSOR_AXES, MOTION_COUNT, name, kernel };
