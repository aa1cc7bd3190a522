/* Vector code, written once and chosen at run time.
 *
 * The build compiles each NAME.simd.c once per instruction set. There, `SIMD_VARIANT(kernel)`
 * names the function and `simd_float` is the widest vector. Callers declare the variants with
 * `SIMD_DECLARE(kernel_type, kernel)` and get the best one from `SIMD_CHOOSE(kernel)`. */
#pragma once

#include <stdint.h>

enum simd_level { SIMD_BASE, SIMD_AVX2, SIMD_AVX512 };

/* The best that this processor runs, or a lower one named in ETHODUCT_SIMD. */
enum simd_level simd_level(void);

#if defined(__AVX512F__)
#define SIMD_LANES 16
#elif defined(__AVX2__)
#define SIMD_LANES 8
#else
#define SIMD_LANES 4
#endif
#define SIMD_MAX_LANES 16

typedef float simd_float __attribute__((vector_size(4 * SIMD_LANES)));
typedef int32_t simd_int __attribute__((vector_size(4 * SIMD_LANES)));

#if defined(SIMD_BUILD_avx512)
#define SIMD_VARIANT(name) name##_avx512
#elif defined(SIMD_BUILD_avx2)
#define SIMD_VARIANT(name) name##_avx2
#else
#define SIMD_VARIANT(name) name##_base
#endif

#if defined(__x86_64__)
#define SIMD_DECLARE(type, name) extern type name##_base, name##_avx2, name##_avx512
#define SIMD_CHOOSE(name)                                                                          \
    (simd_level() == SIMD_AVX512 ? &name##_avx512                                                  \
     : simd_level() == SIMD_AVX2 ? &name##_avx2                                                    \
                                 : &name##_base)
#else
#define SIMD_DECLARE(type, name) extern type name##_base
#define SIMD_CHOOSE(name) (&name##_base)
#endif
