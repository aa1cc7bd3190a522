/* Statistics of the diagonal slices of the Wigner bispectrum and trispectrum, for *.simd.c files.
 */
#pragma once

#include "features/lane_fft.h"

struct wigner;

/* `fft` has the length of a span, and is borrowed. */
struct wigner *SIMD_VARIANT(wigner_plan)(struct workspace *workspace, const struct fft *fft,
                                         double rate);

/* `spectrum` holds bins 0 to length / 2 of the standard scores. Fills the paper's features 27 on.
 */
void SIMD_VARIANT(wigner_compute)(const struct wigner *self, const struct lanes_complex *spectrum,
                                  simd_float *out);
