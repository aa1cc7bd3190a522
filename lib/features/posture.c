#include "features/posture.h"

static char *name(size_t feature)
{
    static const char *const of_axes[] = { "mean", "log" };
    static const char *const of_quarters[] = {
        "x_shift", "y_shift", "z_shift", "magnitude", "level",
    };

    if (feature < POSTURE_SHIFT)
        return g_strdup_printf("%c_%s", "xyz"[feature % SENSOR_AXES],
                               of_axes[feature / SENSOR_AXES]);
    feature -= POSTURE_SHIFT;
    return g_strdup_printf("%s%zu", of_quarters[feature / QUARTERS], feature % QUARTERS + 1);
}

static const struct family_kernel *kernel(void)
{
    return SIMD_CHOOSE(posture_kernel);
}

const struct feature_family posture_family = { SENSOR_AXES, POSTURE_COUNT, name, kernel };
