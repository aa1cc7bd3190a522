/* Jacobi's method. With a fixed number of sweeps it has no branches, so it runs in every lane at
 * once, at a small fraction of the cost of a LAPACK call for each. */
#include "features/eigen.h"

enum { SWEEPS = 4 };

static inline void turn(simd_float *a, simd_float *b, simd_float cosine, simd_float sine)
{
    simd_float was = *a;

    *a = cosine * was - sine * *b;
    *b = sine * was + cosine * *b;
}

/* Makes element (p, q) zero. */
static inline void rotate(simd_float m[3][3], simd_float vectors[3][3], int p, int q)
{
    int r = 3 - p - q;
    /* Dropping what is already negligible keeps slow denormal numbers out. */
    simd_float off = lanes_if(lanes_abs(m[p][q]) > 1e-12F, m[p][q], lanes_of(0));
    simd_float half = (m[q][q] - m[p][p]) / 2;
    simd_float tangent = lanes_if(half < 0, -off, off) *
                         lanes_inverse(lanes_abs(half) + lanes_sqrt(half * half + off * off));
    simd_float cosine = 1 / lanes_sqrt(1 + tangent * tangent), sine = tangent * cosine;

    m[p][p] -= tangent * off;
    m[q][q] += tangent * off;
    m[p][q] = m[q][p] = lanes_of(0);
    turn(&m[r][p], &m[r][q], cosine, sine);
    m[p][r] = m[r][p];
    m[q][r] = m[r][q];
    for (int i = 0; i < 3; i++)
        turn(&vectors[p][i], &vectors[q][i], cosine, sine);
}

static void swap_if(simd_int condition, simd_float *a, simd_float *b)
{
    simd_float was = *a;

    *a = lanes_if(condition, *b, was);
    *b = lanes_if(condition, was, *b);
}

static void order(struct eigen *eigen, int p, int q)
{
    simd_int reversed = eigen->values[p] < eigen->values[q];

    swap_if(reversed, &eigen->values[p], &eigen->values[q]);
    for (int i = 0; i < 3; i++)
        swap_if(reversed, &eigen->vectors[p][i], &eigen->vectors[q][i]);
}

struct eigen SIMD_VARIANT(eigen_solve)(simd_float matrix[3][3])
{
    struct eigen eigen = { 0 };

    for (int i = 0; i < 3; i++)
        eigen.vectors[i][i] = lanes_of(1);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        rotate(matrix, eigen.vectors, 0, 1);
        rotate(matrix, eigen.vectors, 0, 2);
        rotate(matrix, eigen.vectors, 1, 2);
    }
    for (int i = 0; i < 3; i++)
        eigen.values[i] = matrix[i][i];
    order(&eigen, 0, 1);
    order(&eigen, 1, 2);
    order(&eigen, 0, 1);
    return eigen;
}
