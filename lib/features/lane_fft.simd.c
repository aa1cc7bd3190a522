/* FFTW is fastest when each of its kernels runs across the lanes, which its estimated plans do only
 * for small sizes. So a large size is asked for in passes, with twiddles between. Each pass takes
 * every block as rows x columns and transforms its columns; its rows are the next pass's blocks. */
#include "features/lane_fft.h"

enum { PAIR = 2 /* vectors to a point */ };

static bool fftw_has_kernel(int size)
{
    return size <= 16 || size == 20 || size == 25 || size == 32 || size == 64;
}

/* Of the squarest split, or 1 to leave the block whole. */
static int count_rows(int block)
{
    int rows = 1;

    for (int factor = 2; factor * factor <= block; factor++)
        if (block % factor == 0 && fftw_has_kernel(factor))
            rows = factor;
    return fftw_has_kernel(block) ? 1 : rows;
}

/* The strides are in points. */
static fftwf_iodim dimension(int count, int in_stride, int out_stride)
{
    return (fftwf_iodim){ count, in_stride * SIMD_LANES, out_stride * SIMD_LANES };
}

static void add_pass(struct workspace *workspace, struct fft *fft, fftwf_iodim transform,
                     const fftwf_iodim *loops, size_t loop_count, simd_float *to)
{
    fft->passes[fft->pass_count++] = workspace_keep(
        workspace,
        fftwf_plan_guru_dft(1, &transform, (int)loop_count, loops, (fftwf_complex *)fft->points,
                            (fftwf_complex *)to, FFTW_FORWARD, FFTW_ESTIMATE));
}

static void set_turn(float turn[2], double turns)
{
    turn[0] = (float)cos(2 * M_PI * turns);
    turn[1] = (float)sin(2 * M_PI * turns);
}

static void add_early_pass(struct workspace *workspace, struct fft *fft, int rows, int columns)
{
    int size = (int)fft->size, block = rows * columns;
    fftwf_iodim loops[] = { dimension(size / block, block, block), { columns * SIMD_LANES, 1, 1 } };
    float(*twiddles)[2] = workspace_alloc(workspace, fft->size, sizeof *twiddles);

    for (int i = 0; i < size && twiddles; i++) {
        int row = i % block / columns, column = i % columns;

        set_turn(twiddles[i], -row * column / (double)block);
    }
    fft->twiddles[fft->pass_count] = twiddles;
    add_pass(workspace, fft, dimension(rows, columns, columns), loops, 2, fft->points);
}

struct fft fft_plan(struct workspace *workspace, size_t size)
{
    struct fft fft = { .size = size };
    fftwf_iodim reorder[FFT_MAX_PASSES] = { { SIMD_LANES, 1, 1 } }; /* the last pass's loops */
    int block = (int)size, blocks = 1;

    fft.points = workspace_array(workspace, simd_float, PAIR * size);
    fft.bins = workspace_array(workspace, simd_float, PAIR * size);
    fft.half_turns = workspace_alloc(workspace, size, sizeof *fft.half_turns);
    if (workspace->failed)
        return fft;
    for (int i = 0; i < (int)size; i++)
        set_turn(fft.half_turns[i], -i / (2 * (double)size));
    while (count_rows(block) > 1 && fft.pass_count + 1 < FFT_MAX_PASSES) {
        int rows = count_rows(block);

        block /= rows;
        add_early_pass(workspace, &fft, rows, block);
        reorder[fft.pass_count] = dimension(rows, block, blocks);
        blocks *= rows;
    }
    add_pass(workspace, &fft, dimension(block, 1, blocks), reorder, fft.pass_count + 1, fft.bins);
    return fft;
}

static void twiddle(simd_float *points, size_t size, float (*twiddles)[2])
{
    const simd_float signs = lanes_shuffle(lanes_of(-1), lanes_of(1), LANES_ZIP_LOW);

    for (size_t i = 0; i < size; i++, points += PAIR) {
        simd_float cosine = lanes_of(twiddles[i][0]), sine = signs * twiddles[i][1];

        points[0] =
            points[0] * cosine + lanes_shuffle(points[0], points[0], LANES_SWAP_PAIRS) * sine;
        points[1] =
            points[1] * cosine + lanes_shuffle(points[1], points[1], LANES_SWAP_PAIRS) * sine;
    }
}

void fft_run(const struct fft *fft)
{
    for (size_t pass = 0; pass < fft->pass_count; pass++) {
        fftwf_execute(fft->passes[pass]);
        if (pass + 1 < fft->pass_count)
            twiddle(fft->points, fft->size, fft->twiddles[pass]);
    }
}
