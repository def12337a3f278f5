/* Stamps many small marks over a picture, in the order given and in linear light.

   Marks are sorted into tiles. Each tile is stamped in a buffer that stays in the fastest cache,
   and laid over the picture wherever it has ink. The arithmetic is in whole numbers. */
#pragma once

#include "draw/dish/stencil.h"

enum { MAX_STENCILS = 32, MAX_INKS = 2048, TILE_WIDTH_BITS = 7, TILE_HEIGHT_BITS = 5 };

typedef struct {
    Light fill, edge;
} Ink;

typedef struct {
    int32_t x, y; /* in PHASES of a pixel, from the layer's corner */
    uint16_t opacity;
    uint16_t stamp; /* ink x MAX_STENCILS + stencil */
} Mark;

typedef struct {
    Mark *marks;
    uint32_t count, capacity;
} Bin;

/* Starts zeroed, and keeps its masks and memory from one picture to the next. */
typedef struct {
    Stencil *stencils[MAX_STENCILS];
    Ink inks[MAX_INKS];
    PixelBox box;
    int columns, rows; /* of tiles */
    int exposures, batches;
    Bin *bins; /* [exposure][batch][row][column] */
    size_t bin_capacity;
    int room, out_of_memory; /* the bins' capacities together, and a flag; both atomic */
} MarkLayer;

void layer_clear(MarkLayer *layer);

/* `box` lies inside the picture. The marks of each exposure are stamped apart and then averaged.
   Those of one exposure come in batches, which are stamped in turn. */
void layer_begin(MarkLayer *layer, PixelBox box, int exposures, int batches);
Stencil *layer_shape(MarkLayer *layer, int stencil, MarkerForm form);

/* Threads may fill different batches at once, if the stencils are complete. */
static inline Bin *layer_batch(const MarkLayer *layer, int exposure, int batch)
{
    return layer->bins + ((size_t)exposure * layer->batches + batch) * layer->rows * layer->columns;
}

bool layer_grow(MarkLayer *layer, Bin *bin);

/* `position` is in pixels from the layer's corner, and within ten million of it. */
static inline void layer_add(MarkLayer *layer, Bin *batch, Point position, int stencil, int ink,
                             uint16_t opacity)
{
    const double bias = 1 << 30; /* so that the cast rounds negative numbers the same way */
    const int32_t x = (int32_t)(position.x * PHASES + (bias + 0.5)) - (int32_t)bias;
    const int32_t y = (int32_t)(position.y * PHASES + (bias + 0.5)) - (int32_t)bias;
    const PixelBox box = stencil_mask(layer->stencils[stencil], stencil_phase(x, y))->box;
    const int left = (x >> PHASE_BITS) + box.x, top = (y >> PHASE_BITS) + box.y;
    const int last_column = MIN((left + box.width - 1) >> TILE_WIDTH_BITS, layer->columns - 1);
    const int last_row = MIN((top + box.height - 1) >> TILE_HEIGHT_BITS, layer->rows - 1);
    for (int row = MAX(top >> TILE_HEIGHT_BITS, 0); row <= last_row; row++)
        for (int column = MAX(left >> TILE_WIDTH_BITS, 0); column <= last_column; column++) {
            Bin *bin = &batch[row * layer->columns + column];
            if (bin->count == bin->capacity && !layer_grow(layer, bin))
                return;
            Mark *mark = &bin->marks[bin->count++];
            *mark = (Mark){x, y, opacity, (uint16_t)(ink * MAX_STENCILS + stencil)};
            __builtin_prefetch((const char *)mark + 64,
                               1); /* too many bins for the CPU to follow */
        }
}

bool layer_paint(const MarkLayer *layer, Picture *picture, Engine *engine, GError **error);
