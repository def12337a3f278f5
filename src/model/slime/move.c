/* The first phase of a step: agents advance, and lay trail where they arrive. */
#include "model/slime/colony.h"

/* Skips along the line by as much as the nearest wall allows. */
bool colony_sees_past_walls(const Colony *colony, Spot from, Spot offset)
{
    const int64_t length = MAX(abs(offset.x), abs(offset.y));
    int clearance = colony->clearance[colony_cell(colony, from)];
    for (int64_t gone = 0; clearance > 0;) {
        const int64_t safe = (int64_t)(clearance - 1) * CELL;
        if (gone + safe >= length)
            return true;
        gone = MIN(length, gone + (safe > 0 ? safe : CELL / 2));
        const Spot part = {(int32_t)(offset.x * gone / length), (int32_t)(offset.y * gone / length)};
        clearance = colony->clearance[colony_cell(colony, colony_add(colony, from, part))];
    }
    return false;
}

uint32_t colony_claim(Colony *colony, size_t agent, Spot to)
{
    const uint32_t cell = colony_cell(colony, to);
    if (colony->occupied) {
        const uint32_t own = colony_cell(colony, colony_spot(colony, agent));
        if (colony->occupied[cell] > (cell == own))
            return NO_CELL;
        colony->occupied[own] = false;
        colony->occupied[cell] = true;
    }
    colony->agents.x[agent] = to.x;
    colony->agents.y[agent] = to.y;
    return cell;
}

static void jitter(const Colony *colony, const Batch *batch, Reach *reach)
{
    const Random draws = colony_random(colony, DRAW_JITTER);
    for (int n = 0; n < batch->count; n++) {
        Random random = random_branch(draws, batch->id[n]);
        if (random_unit(&random) >= colony->params.jitter)
            continue;
        const int32_t stride = (int32_t)colony->stride.ahead[batch->species[n]];
        reach->dx[n] += (int32_t)random_below(&random, 2 * stride + 1) - stride;
        reach->dy[n] += (int32_t)random_below(&random, 2 * stride + 1) - stride;
        const Spot to = colony_add(colony, (Spot){batch->x[n], batch->y[n]}, (Spot){reach->dx[n], reach->dy[n]});
        reach->cell[n] = colony_cell(colony, to);
    }
}

static void bounce(Colony *colony, Random draws, size_t agent)
{
    Random random = random_branch(draws, colony->agents.id[agent]);
    colony->agents.heading[agent] = (uint32_t)random_bits(&random);
}

/* Under exclusion an agent only notes where it would go. */
static void move_batch(Colony *colony, size_t first, const Batch *batch, G_GNUC_UNUSED void *context)
{
    Reach reach;
    colony->kernels->extend(batch, &colony->stride, &reach, 0);
    if (colony->params.jitter > 0)
        jitter(colony, batch, &reach);
    const Agents agents = colony->agents;
    const Random draws = colony_random(colony, DRAW_BOUNCE);
    for (size_t n = 0, i = first, count = (size_t)batch->count; n < count; n++, i++) {
        const Spot from = {agents.x[i], agents.y[i]}, offset = {reach.dx[n], reach.dy[n]};
        const Spot to = colony_add(colony, from, offset);
        agents.arrival[i] = reach.cell[n];
        if (!colony_sees(colony, from, offset)) {
            agents.arrival[i] = NO_CELL;
            bounce(colony, draws, i);
        } else if (colony->occupied) {
            agents.wish[i] = to;
        } else {
            agents.x[i] = to.x;
            agents.y[i] = to.y;
        }
    }
}

void colony_move(Colony *colony)
{
    colony_for_batches(colony, &colony->agents, move_batch, NULL);
    if (!colony->occupied)
        return;
    /* Whoever comes first takes the cell, so this part cannot be shared out. */
    Random random = colony_random(colony, DRAW_ORDER);
    colony_shuffle(colony, &random);
    const Agents agents = colony->agents;
    const Random draws = colony_random(colony, DRAW_BOUNCE);
    for (size_t turn = 0; turn < agents.count; turn++) {
        const uint32_t i = agents.order[turn];
        if (agents.arrival[i] != NO_CELL && (agents.arrival[i] = colony_claim(colony, i, agents.wish[i])) == NO_CELL)
            bounce(colony, draws, i);
    }
}

/* Every deposit on one layer is of one size, so their order cannot change a sum. */
typedef struct {
    const Colony *colony;
    const Bands *bands;
} Deposits;

static void deposit_band(void *context, size_t band, G_GNUC_UNUSED int worker)
{
    const Deposits *deposits = context;
    const Colony *colony = deposits->colony;
    const Agents agents = *deposits->bands->agents;
    for (size_t i = deposits->bands->starts[band]; i < deposits->bands->starts[band + 1]; i++)
        if (agents.arrival[i] != NO_CELL)
            colony->layers[agents.species[i]][agents.arrival[i]] += colony->deposits[agents.species[i]];
}

static void deposit_square(const Colony *colony, int species, Spot spot)
{
    const Extent grid = colony->params.grid;
    const int width = colony->params.deposit_width;
    const int left = (spot.x >> CELL_BITS) - width / 2, top = (spot.y >> CELL_BITS) - width / 2;
    for (int y = top; y < top + width; y++)
        for (int x = left; x < left + width; x++) {
            const int cell = slime_wrap(y, grid.height) * grid.width + slime_wrap(x, grid.width);
            if (!colony->clearance || colony->clearance[cell])
                colony->layers[species][cell] += colony->deposits[species];
        }
}

void colony_deposit(Colony *colony, const Bands *bands)
{
    if (colony->params.deposit_width == 1) {
        engine_run(colony->engine, bands->count, deposit_band, &(Deposits){colony, bands});
        return;
    }
    const Agents *agents = bands->agents; /* a square may reach into the next band */
    for (size_t i = 0; i < agents->count; i++)
        if (agents->arrival[i] != NO_CELL)
            deposit_square(colony, agents->species[i], (Spot){agents->x[i], agents->y[i]});
}
