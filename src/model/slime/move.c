/* The first phase of a step: agents advance, and lay trail where they arrive. */
#include "model/slime/colony.h"

#include <stdlib.h>

enum { BATCH = 1024 };

/* Skips along the line by as much as the nearest wall allows. */
bool colony_sees(const Colony *colony, Spot from, Spot offset)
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

static inline uint32_t shift(Colony *colony, size_t agent, Spot offset)
{
    const Spot from = colony->agents.spot[agent], to = colony_add(colony, from, offset);
    const uint32_t cell = colony_cell(colony, to);
    if (colony->clearance && !colony_sees(colony, from, offset))
        return NO_CELL;
    if (colony->occupied) {
        const uint32_t own = colony_cell(colony, from);
        if (colony->occupied[cell] > (cell == own))
            return NO_CELL;
        colony->occupied[own] = false;
        colony->occupied[cell] = true;
    }
    colony->agents.spot[agent] = to;
    return cell;
}

bool colony_shift(Colony *colony, size_t agent, Spot offset)
{
    return shift(colony, agent, offset) != NO_CELL;
}

static int32_t stray(Random *random, int32_t stride)
{
    return (int32_t)random_below(random, 2 * (uint32_t)stride + 1) - stride;
}

/* Agents `first` to before `end`, of `order` if that is not NULL. */
static void advance(Colony *colony, const uint32_t *order, size_t first, size_t end)
{
    const Agents agents = colony->agents;
    const Random draws = colony_random(colony, DRAW_MOVE);
    const double jitter = colony->params.jitter;
    for (size_t turn = first; turn < end; turn++) {
        const size_t i = order ? order[turn] : turn;
        const int32_t stride = colony->breeds[agents.species[i]].stride;
        Random random = random_branch(draws, agents.id[i]);
        Spot offset = colony_offset(colony, agents.heading[i], stride);
        if (jitter > 0 && random_unit(&random) < jitter) {
            offset.x += stray(&random, stride);
            offset.y += stray(&random, stride);
        }
        agents.arrival[i] = shift(colony, i, offset);
        if (agents.arrival[i] == NO_CELL)
            agents.heading[i] = (uint32_t)random_bits(&random);
    }
}

static void advance_task(void *context, size_t task, G_GNUC_UNUSED int worker)
{
    Colony *colony = context;
    const size_t first = task * AGENTS_A_TASK;
    advance(colony, NULL, first, MIN(colony->agents.count, first + AGENTS_A_TASK));
}

void colony_move(Colony *colony)
{
    if (colony->occupied) { /* whoever comes first takes the cell, so this cannot be shared out */
        Random random = colony_random(colony, DRAW_ORDER);
        colony_shuffle(colony, &random);
        advance(colony, colony->agents.order, 0, colony->agents.count);
    } else {
        engine_run(colony->engine, colony_task_count(colony), advance_task, colony);
    }
}

/* Every deposit on one layer is of one size, so their order cannot change a sum. Each task takes a
   band of cells, and reads through all the agents for those that arrived in it. */
typedef struct {
    Colony *colony;
    uint32_t band;
} Deposits;

static void deposit_points(void *context, size_t task, G_GNUC_UNUSED int worker)
{
    const Deposits *deposits = context;
    const Colony *colony = deposits->colony;
    const Agents agents = colony->agents;
    const uint32_t band = deposits->band, start = (uint32_t)task * band;
    for (size_t first = 0; first < agents.count; first += BATCH) {
        uint32_t ours[BATCH], count = 0;
        for (size_t i = first, end = MIN(agents.count, first + BATCH); i < end; i++) {
            ours[count] = (uint32_t)i; /* a branch here would be a coin's toss */
            count += agents.arrival[i] - start < band;
        }
        for (uint32_t k = 0; k < count; k++) {
            const int species = agents.species[ours[k]];
            colony->layers[species][agents.arrival[ours[k]]] += colony->breeds[species].deposit;
        }
    }
}

static void deposit_squares(void *context, size_t task, G_GNUC_UNUSED int worker)
{
    const Deposits *deposits = context;
    const Colony *colony = deposits->colony;
    const Agents agents = colony->agents;
    const Extent grid = colony->params.grid;
    const int half = colony->params.deposit_width / 2;
    const uint32_t start = (uint32_t)task * deposits->band;
    for (size_t i = 0; i < agents.count; i++) {
        if (agents.arrival[i] == NO_CELL)
            continue;
        const int species = agents.species[i], x = agents.spot[i].x >> CELL_BITS, y = agents.spot[i].y >> CELL_BITS;
        for (int dy = -half; dy <= half; dy++) {
            const uint32_t row = (uint32_t)(slime_wrap(y + dy, grid.height) * grid.width);
            for (int dx = -half; dx <= half && row - start < deposits->band; dx++) {
                const uint32_t cell = row + (uint32_t)slime_wrap(x + dx, grid.width);
                if (!colony->clearance || colony->clearance[cell])
                    colony->layers[species][cell] += colony->breeds[species].deposit;
            }
        }
    }
}

void colony_deposit(Colony *colony)
{
    const Extent grid = colony->params.grid;
    const size_t bands = CLAMP(colony_task_count(colony), 1, (size_t)engine_threads(colony->engine));
    Deposits deposits = {colony, (uint32_t)((grid.height + bands - 1) / bands * grid.width)};
    engine_run(colony->engine, bands, colony->params.deposit_width == 1 ? deposit_points : deposit_squares, &deposits);
}
