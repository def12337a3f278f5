#include "model/slime/diffuse.h"

#include "model/slime/kernel.h"
#include "model/slime/terrain.h"

enum { CELLS_A_TASK = 1 << 17 };

static void add_columns(Spread spread, const float *const *rows, float *sums, int x)
{
    for (; x < spread.grid.width; x++) {
        float sum = rows[0][x];
        for (int k = 1; k < spread.width; k++)
            sum += rows[k][x];
        sums[x] = sum;
    }
}

static void mix_row(Spread spread, const float *row, const float *sums, float *out, int x)
{
    for (; x < spread.grid.width; x++) {
        float sum = sums[x];
        for (int k = 1; k < spread.width; k++)
            sum += sums[x + k];
        const float value = row[x] * spread.own + sum * spread.each;
        out[x] = fabsf(value) > FAINTEST_TRAIL ? value : 0;
    }
}

const SlimeKernels SLIME_SCALAR = {add_columns, mix_row};

static const SlimeKernels *const KERNELS[CPU_PATH_COUNT] = {
    [CPU_SCALAR] = &SLIME_SCALAR,
#if defined(__x86_64__)
    [CPU_AVX2] = &SLIME_AVX2,
    [CPU_AVX512] = &SLIME_AVX512,
#elif defined(__aarch64__)
    [CPU_NEON] = &SLIME_NEON,
#endif
};

typedef struct {
    Spread spread;
    SlimeKernels kernels;
    const float *from;
    float *to;
    int rows_a_task;
} Pass;

static void absorb(const uint8_t *clearance, float *row, int width)
{
    for (int x = 0; x < width; x++)
        if (clearance[x] == 0)
            row[x] = 0;
}

static void diffuse_rows(void *context, size_t task, G_GNUC_UNUSED int worker)
{
    const Pass *pass = context;
    const Spread spread = pass->spread;
    const int width = spread.grid.width, height = spread.grid.height, half = spread.width / 2;
    const int first = (int)task * pass->rows_a_task, end = MIN(height, first + pass->rows_a_task);
    float sums[MAX_SIDE + SLIME_MAX_WIDTH];
    for (int y = first; y < end; y++) {
        const float *rows[SLIME_MAX_WIDTH] = {0};
        for (int k = 0; k < spread.width; k++)
            rows[k] = pass->from + (size_t)slime_wrap(y - half + k, height) * width;
        pass->kernels.add_columns(spread, rows, sums + half, 0);
        for (int k = 0; k < half; k++) {
            sums[k] = sums[width + k];
            sums[half + width + k] = sums[half + k];
        }
        const size_t start = (size_t)y * width;
        pass->kernels.mix_row(spread, rows[half], sums, pass->to + start, 0);
        if (spread.clearance)
            absorb(spread.clearance + start, pass->to + start, width);
    }
}

Spread slime_spread(const SlimeParams *params, const uint8_t *clearance)
{
    const bool blog = params->diffusion == DIFFUSE_BLOG, spreads = params->diffusion != DIFFUSE_NONE;
    const double decay = CLAMP(params->decay, 0, blog ? 0.5 : 1); /* an eased edit may overshoot */
    const int width = spreads ? params->diffusion_width : 1;
    const double own = blog ? 1 - 2 * decay : 0, mean = blog ? decay : 1 - decay;
    return (Spread){params->grid, width, (float)own, (float)(mean / (width * width)), clearance};
}

void slime_diffuse(Engine *engine, const Spread *spread, const float *from, float *to)
{
    const int rows = CELLS_A_TASK / spread->grid.width;
    Pass pass = {*spread, *KERNELS[engine_cpu(engine)], from, NULL, rows};
    pass.to = to;
    engine_run(engine, (size_t)(spread->grid.height + rows - 1) / rows, diffuse_rows, &pass);
}
