/* The third phase of a step: the trail spreads and decays. */
#include "model/slime/colony.h"

enum { CELLS_A_TASK = 1 << 17 };

typedef struct {
    const Colony *colony;
    Spread spread;
    const float *from;
    int rows_a_task;
} Pass;

static void diffuse_rows(void *context, size_t task, G_GNUC_UNUSED int worker)
{
    const Pass *pass = context;
    const Colony *colony = pass->colony;
    const Spread spread = pass->spread;
    const int width = spread.grid.width, height = spread.grid.height, half = spread.width / 2;
    const int first = (int)task * pass->rows_a_task, end = MIN(height, first + pass->rows_a_task);
    float sums[MAX_SIDE + SLIME_MAX_WIDTH];
    for (int y = first; y < end; y++) {
        const float *rows[SLIME_MAX_WIDTH] = {0};
        for (int k = 0; k < spread.width; k++)
            rows[k] = pass->from + (size_t)slime_wrap(y - half + k, height) * width;
        colony->kernels->add_columns(spread, rows, sums + half, 0);
        for (int k = 0; k < half; k++) {
            sums[k] = sums[width + k];
            sums[half + width + k] = sums[half + k];
        }
        float *out = colony->spare + (size_t)y * width;
        colony->kernels->mix_row(spread, rows[half], sums, out, 0);
        if (colony->clearance)
            colony->kernels->absorb(spread, colony->clearance + (size_t)y * width, out, 0);
    }
}

static Spread spread_of(const SlimeParams *params)
{
    const bool blog = params->diffusion == DIFFUSE_BLOG;
    const double decay = CLAMP(params->decay, 0, blog ? 0.5 : 1); /* an eased edit may overshoot */
    const int width = params->diffusion == DIFFUSE_NONE ? 1 : params->diffusion_width;
    const double own = blog ? 1 - 2 * decay : 0, mean = blog ? decay : 1 - decay;
    return (Spread){params->grid, width, (float)own, (float)(mean / (width * width))};
}

void colony_diffuse(Colony *colony)
{
    const Extent grid = colony->params.grid;
    Pass pass = {colony, spread_of(&colony->params), .rows_a_task = CELLS_A_TASK / grid.width};
    for (int layer = 0; layer < colony->layer_count; layer++) {
        float *old = colony->layers[layer];
        pass.from = old;
        engine_run(colony->engine, (size_t)(grid.height - 1) / pass.rows_a_task + 1, diffuse_rows,
                   &pass);
        colony->layers[layer] = colony->spare;
        colony->spare = old;
    }
}
