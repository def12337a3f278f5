/* The second phase of a step: agents read the trail and turn. They write nothing that another
   reads, so their order does not matter. A batch goes through each stage together, which lets the
   reads of a large trail wait for memory side by side. */
#include "model/slime/colony.h"

enum { BATCH = 128 };
enum { LEFT, FRONT, RIGHT };

typedef struct {
    size_t first, count;
    uint32_t cells[SLIME_MAX_SENSORS][BATCH]; /* NO_CELL behind a wall */
    float readings[BATCH][SLIME_MAX_SENSORS];
} Batch;

int slime_choose_jones(const float *readings, uint32_t chance)
{
    const float left = readings[LEFT], front = readings[FRONT], right = readings[RIGHT];
    const int peak = (front > left) & (front > right), trough = (front < left) & (front < right);
    const int slope = (right > left) - (left > right), toss = (int)(chance & 2) - 1;
    return FRONT + trough * toss + (1 - peak - trough) * slope;
}

int slime_choose_strongest(const float *readings, int count, int middle, uint32_t chance)
{
    float best = readings[0];
    for (int k = 1; k < count; k++)
        best = MAX(best, readings[k]);
    if (middle >= 0 && readings[middle] == best)
        return middle;
    int tied[SLIME_MAX_SENSORS + 1] = {0}, ties = 0;
    for (int k = 0; k < count; k++) {
        tied[ties] = k;
        ties += readings[k] == best;
    }
    return tied[(uint64_t)chance * (uint64_t)ties >> 32];
}

static void aim(const Colony *colony, Batch *batch)
{
    const Agents agents = colony->agents;
    for (int k = 0; k < colony->sensor_count; k++)
        for (size_t n = 0, i = batch->first; n < batch->count; n++, i++) {
            const Breed *breed = &colony->breeds[agents.species[i]];
            const Spot offset = colony_offset(colony, agents.heading[i] + breed->sensors[k], breed->reach);
            const uint32_t cell = colony_cell(colony, colony_add(colony, agents.spot[i], offset));
            __builtin_prefetch(colony->layers[0] + cell);
            batch->cells[k][n] = !colony->clearance || colony_sees(colony, agents.spot[i], offset) ? cell : NO_CELL;
        }
}

static float mean_round(const Colony *colony, const float *layer, uint32_t cell)
{
    const Extent grid = colony->params.grid;
    const int width = colony->params.sensor_width;
    const int left = (int)cell % grid.width - width / 2, top = (int)cell / grid.width - width / 2;
    float sum = 0;
    for (int y = top; y < top + width; y++)
        for (int x = left; x < left + width; x++)
            sum += layer[slime_wrap(y, grid.height) * grid.width + slime_wrap(x, grid.width)];
    return sum / (float)(width * width);
}

static void read_sensor(const Colony *colony, Batch *batch, int sensor)
{
    const uint8_t *species = colony->agents.species + batch->first;
    const uint32_t *cells = batch->cells[sensor];
    const bool wide = colony->params.sensor_width > 1;
    for (int layer = 0; layer < colony->layer_count; layer++) {
        const float *trail = colony->layers[layer];
        for (size_t n = 0; n < batch->count; n++) {
            const float level = cells[n] == NO_CELL ? 0 : wide ? mean_round(colony, trail, cells[n]) : trail[cells[n]];
            const float before = layer ? batch->readings[n][sensor] : 0;
            batch->readings[n][sensor] = before + colony->breeds[species[n]].weights[layer] * level;
        }
    }
}

/* Light and the threshold. */
static void dim_sensor(const SlimeParams *params, Batch *batch, int sensor)
{
    const float loss = (float)((1 - params->light_factor) / 255), threshold = (float)params->threshold;
    for (size_t n = 0; n < batch->count; n++) {
        const uint32_t cell = batch->cells[sensor][n];
        float reading = batch->readings[n][sensor];
        if (params->light_mask && cell != NO_CELL)
            reading *= 1 - loss * (float)params->light_mask[cell];
        batch->readings[n][sensor] = fabsf(reading) < threshold ? 0 : reading;
    }
}

/* The sensor that points straight ahead, or -1. */
static int middle_sensor(const Colony *colony, const Breed *breed)
{
    for (int k = 0; k < colony->sensor_count; k++)
        if (breed->sensors[k] == 0)
            return k;
    return -1;
}

static void steer(const Colony *colony, const Batch *batch)
{
    const Agents agents = colony->agents;
    const Random draws = colony_random(colony, DRAW_TURN);
    const bool jones = colony->params.steering == STEER_JONES;
    const double random_turn = colony->params.random_turn;
    for (size_t n = 0, i = batch->first; n < batch->count; n++, i++) {
        const Breed *breed = &colony->breeds[agents.species[i]];
        Random random = random_branch(draws, agents.id[i]);
        const uint32_t chance = (uint32_t)random_bits(&random);
        if (jones)
            agents.heading[i] += (uint32_t)(slime_choose_jones(batch->readings[n], chance) - FRONT) * breed->turn;
        else
            agents.heading[i] += breed->sensors[slime_choose_strongest(batch->readings[n], colony->sensor_count, middle_sensor(colony, breed), chance)];
        if (random_turn > 0 && random_unit(&random) < random_turn)
            agents.heading[i] = (uint32_t)random_bits(&random);
    }
}

static void turn_task(void *context, size_t task, G_GNUC_UNUSED int worker)
{
    const Colony *colony = context;
    const SlimeParams *params = &colony->params;
    const size_t end = MIN(colony->agents.count, (task + 1) * AGENTS_A_TASK);
    Batch batch = {0};
    for (batch.first = task * AGENTS_A_TASK; batch.first < end; batch.first += BATCH) {
        batch.count = MIN(BATCH, end - batch.first);
        aim(colony, &batch);
        for (int k = 0; k < colony->sensor_count; k++) {
            read_sensor(colony, &batch, k);
            if (params->light_mask || params->threshold > 0)
                dim_sensor(params, &batch, k);
        }
        steer(colony, &batch);
    }
}

void colony_turn(Colony *colony)
{
    engine_run(colony->engine, colony_task_count(colony), turn_task, colony);
}
