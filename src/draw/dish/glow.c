#include "draw/dish/glow.h"

#include "base/memory.h"
#include "draw/dish/light.h"

/* The glow is worked out on a coarse grid, as the sum of a tight halo and a wide haze. Their
   standard deviations are shares of the shorter side. */
enum { GRID_SIDE = 240, BLUR_PASSES = 3 };
static const struct {
    double spread;
    float weight;
} HALOS[] = {{0.005, 0.2F}, {0.022, 0.16F}};

typedef float Glow __attribute__((vector_size(CHANNELS * sizeof(float))));

typedef struct {
    Picture *picture;
    PixelBox box;
    Light paper;
    int cell, columns, rows;
    Glow *source, *sum;
    Glow *lines; /* a row of the grid for each worker */
} Grid;

static uint32_t *pixel_row(const Grid *grid, int y)
{
    return grid->picture->pixels + (size_t)(grid->box.y + y) * grid->picture->width + grid->box.x;
}

static Glow glow_of(Light light)
{
    return (Glow){light.at[RED], light.at[GREEN], light.at[BLUE], light.at[ALPHA]};
}

static void collect_row(void *context, size_t row, G_GNUC_UNUSED int worker)
{
    const Grid *grid = context;
    const LightTables *tables = light_tables();
    const uint32_t plain = light_to_pixel(tables, grid->paper);
    const Glow paper = glow_of(grid->paper);
    Glow *cells = grid->source + row * grid->columns;
    const int top = (int)row * grid->cell;
    for (int y = top; y < MIN(top + grid->cell, grid->box.height); y++) {
        const uint32_t *pixels = pixel_row(grid, y);
        for (int x = 0; x < grid->box.width; x++)
            if (pixels[x] != plain && pixels[x] != 0)
                cells[x / grid->cell] += glow_of(light_from_pixel(tables, pixels[x])) - paper;
    }
}

/* Averages each row over `radius` cells to both sides, which need not be whole, and transposes. */
static void blur_and_turn(const Glow *from, Glow *to, int columns, int rows, double radius)
{
    const int whole = (int)radius;
    const float part = (float)(radius - whole), share = (float)(1 / (2 * radius + 1));
    for (int y = 0; y < rows; y++, from += columns) {
        Glow sum = {0};
        for (int x = -whole; x <= whole; x++)
            sum += from[CLAMP(x, 0, columns - 1)];
        for (int x = 0; x < columns; x++) {
            const Glow next = from[MIN(x + whole + 1, columns - 1)];
            to[(size_t)x * rows + y] = (sum + (from[MAX(x - whole - 1, 0)] + next) * part) * share;
            sum += next - from[MAX(x - whole, 0)];
        }
    }
}

/* Each halo is blurred further from the one before. */
static void spread(Grid *grid, Glow *spare, double strength)
{
    const double side = (double)MIN(grid->box.width, grid->box.height) / grid->cell;
    for (size_t h = 0; h < G_N_ELEMENTS(HALOS); h++) {
        const double sigma = HALOS[h].spread * side;
        const double radius = sqrt(3 * sigma * sigma / BLUR_PASSES + 0.25) - 0.5;
        for (int pass = 0; pass < BLUR_PASSES; pass++) {
            blur_and_turn(grid->source, spare, grid->columns, grid->rows, radius);
            blur_and_turn(spare, grid->source, grid->rows, grid->columns, radius);
        }
        const float weight = HALOS[h].weight * (float)(strength / grid->cell / grid->cell);
        for (size_t i = 0; i < (size_t)grid->columns * grid->rows; i++)
            grid->sum[i] += grid->source[i] * weight;
    }
}

static inline uint32_t brighten(const LightTables *tables, uint32_t pixel, Glow glow)
{
    Light light = light_from_pixel(tables, pixel);
    /* What is bright already takes little, so markers keep their colours. */
    const int brightest = MAX(light.at[RED], MAX(light.at[GREEN], light.at[BLUE]));
    const float dark = 1 - (float)brightest / WHITE;
    const Glow sum = glow_of(light) + glow * (dark * dark);
    for (int c = RED; c <= BLUE; c++)
        light.at[c] = (uint16_t)CLAMP((int)sum[c], light.at[c], WHITE);
    if (pixel >> 24 == 255)
        return light_to_opaque_pixel(tables, light.at[RED], light.at[GREEN], light.at[BLUE]);
    /* On a clear page the glow is as opaque as it is bright, to look the same over black. */
    uint32_t result = light_to_opaque_pixel(tables, light.at[RED], light.at[GREEN], light.at[BLUE]);
    const uint32_t level = MAX(result >> 16 & 255, MAX(result >> 8 & 255, result & 255));
    return (result & 0xFFFFFF) | MAX(pixel >> 24, level) << 24;
}

static void shine_row(void *context, size_t y, int worker)
{
    const Grid *grid = context;
    const LightTables *tables = light_tables();
    const float step = 1.0F / (float)grid->cell;
    const float down = MAX(((float)y + 0.5F) * step - 0.5F, 0);
    const int row = (int)down, columns = grid->columns;
    const Glow *above = grid->sum + (size_t)row * columns;
    const Glow *below = row + 1 < grid->rows ? above + columns : above;
    Glow *line = grid->lines + (size_t)worker * (columns + 1);
    for (int x = 0; x < columns; x++)
        line[x] = above[x] + (below[x] - above[x]) * (down - (float)row);
    line[columns] = line[columns - 1];

    uint32_t *pixels = pixel_row(grid, (int)y);
    for (int x = 0; x < grid->box.width; x++) {
        const float across = MAX(((float)x + 0.5F) * step - 0.5F, 0);
        const Glow *near = line + (int)across;
        pixels[x] = brighten(tables, pixels[x],
                             near[0] + (near[1] - near[0]) * (across - (float)(int)across));
    }
}

bool glow_add(Picture *picture, PixelBox box, Color paper, double strength, Engine *engine,
              GError **error)
{
    if (box.width == 0 || box.height == 0)
        return true;
    Grid grid = {picture, box, light_from_color(paper),
                 .cell = MAX(1, MIN(box.width, box.height) / GRID_SIDE)};
    grid.columns = (box.width + grid.cell - 1) / grid.cell;
    grid.rows = (box.height + grid.cell - 1) / grid.cell;
    const size_t cells = (size_t)grid.columns * grid.rows;
    g_autofree Glow *memory =
        memory_big(3 * cells + (size_t)engine_threads(engine) * (grid.columns + 1), sizeof(Glow),
                   "the glow", error);
    if (!memory)
        return false;
    grid.source = memory;
    grid.sum = memory + cells;
    grid.lines = memory + 3 * cells;
    engine_run(engine, grid.rows, collect_row, &grid);
    spread(&grid, memory + 2 * cells, strength);
    engine_run(engine, box.height, shine_row, &grid);
    return true;
}
