#include "base/simd.h"

#include <glib.h>

enum simd_level simd_level(void)
{
#if defined(__x86_64__)
    const char *cap = g_getenv("ETHODUCT_SIMD");

    if (g_strcmp0(cap, "base") == 0 || !__builtin_cpu_supports("avx2") ||
        !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2"))
        return SIMD_BASE;
    if (g_strcmp0(cap, "avx2") == 0 || !__builtin_cpu_supports("avx512vl") ||
        !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq"))
        return SIMD_AVX2;
    return SIMD_AVX512;
#else
    return SIMD_BASE;
#endif
}
