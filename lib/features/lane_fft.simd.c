/* FFTW is fastest when each of its kernels runs across the lanes, which its estimated plans do only
 * for small sizes. So a size of rows x columns is asked for as two passes, with twiddles between.
 */
#include "features/lane_fft.h"

enum {
    PAIR = 2,       /* vectors to a point */
    MOST_ROWS = 16, /* FFTW has a kernel for each size up to this */
};

static size_t count_rows(size_t size)
{
    size_t rows = 1;

    for (size_t factor = 2; factor <= MOST_ROWS && factor * factor <= size; factor++)
        if (size % factor == 0)
            rows = factor;
    return rows;
}

/* Strides are in points. */
static fftwf_plan plan_pass(const struct fft *fft, fftwf_iodim along, fftwf_iodim across,
                            simd_float *to)
{
    const int lanes = SIMD_LANES;
    fftwf_iodim transform = { along.n, along.is * lanes, along.os * lanes };
    fftwf_iodim loops[] = { { across.n, across.is * lanes, across.os * lanes }, { lanes, 1, 1 } };

    return fftwf_plan_guru_dft(1, &transform, 2, loops, (fftwf_complex *)fft->points,
                               (fftwf_complex *)to, FFTW_FORWARD, FFTW_ESTIMATE);
}

static void set_turn(float turn[2], double turns)
{
    turn[0] = (float)cos(2 * M_PI * turns);
    turn[1] = (float)sin(2 * M_PI * turns);
}

struct fft fft_plan(struct workspace *workspace, size_t size)
{
    struct fft fft = { .size = size };
    int rows = (int)count_rows(size), columns = (int)size / rows;

    fft.points = workspace_array(workspace, simd_float, PAIR * size);
    fft.bins = workspace_array(workspace, simd_float, PAIR * size);
    fft.twiddles = workspace_alloc(workspace, size, sizeof *fft.twiddles);
    fft.half_turns = workspace_alloc(workspace, size, sizeof *fft.half_turns);
    if (workspace->failed)
        return fft;
    for (int i = 0; i < (int)size; i++) {
        int row = i / columns, column = i % columns;

        set_turn(fft.twiddles[i], -row * column / (double)size);
        set_turn(fft.half_turns[i], -i / (2 * (double)size));
    }
    fft.passes[0] =
        workspace_keep(workspace, plan_pass(&fft, (fftwf_iodim){ rows, columns, columns },
                                            (fftwf_iodim){ columns, 1, 1 }, fft.points));
    fft.passes[1] =
        workspace_keep(workspace, plan_pass(&fft, (fftwf_iodim){ columns, 1, rows },
                                            (fftwf_iodim){ rows, columns, 1 }, fft.bins));
    return fft;
}

void fft_run(const struct fft *fft)
{
    const simd_float signs = lanes_shuffle(lanes_of(-1), lanes_of(1), LANES_ZIP_LOW);
    simd_float *points = fft->points;

    fftwf_execute(fft->passes[0]);
    for (size_t i = 0, size = fft->size; i < size; i++, points += PAIR) {
        simd_float cosine = lanes_of(fft->twiddles[i][0]), sine = signs * fft->twiddles[i][1];

        points[0] =
            points[0] * cosine + lanes_shuffle(points[0], points[0], LANES_SWAP_PAIRS) * sine;
        points[1] =
            points[1] * cosine + lanes_shuffle(points[1], points[1], LANES_SWAP_PAIRS) * sine;
    }
    fftwf_execute(fft->passes[1]);
}
