/* Stamps many small marks over a picture, in the order given and in linear light.

   Marks are sorted into bands of rows. Each band is stamped in a buffer that stays in the cache,
   and laid over the picture wherever it has ink. The arithmetic is in whole numbers. */
#pragma once

#include "draw/dish/stencil.h"

enum { STENCIL_BITS = 5, INK_BITS = 11, BAND_BITS = 4 };

typedef struct {
    Light fill, edge;
} Ink;

typedef struct {
    int32_t x, y; /* in PHASES of a pixel, from the layer's corner */
    unsigned opacity : 16, ink : INK_BITS, stencil : STENCIL_BITS;
} Mark;

typedef struct {
    Mark *marks;
    size_t count, capacity;
} Bin;

/* Starts zeroed, and keeps its masks and memory from one picture to the next. */
typedef struct {
    Stencil *stencils[1 << STENCIL_BITS];
    Ink inks[1 << INK_BITS];
    PixelBox box;
    int bands, exposures;
    Bin *bins; /* [exposure * bands + band] */
    size_t bin_capacity;
    char *buffers; /* one set for each worker, all clear between bands */
    size_t buffers_size;
    bool out_of_memory;
} MarkLayer;

void layer_clear(MarkLayer *layer);

/* `box` lies inside the picture. The marks of each exposure are stamped apart, then averaged. */
void layer_begin(MarkLayer *layer, PixelBox box, int exposures);
const Stencil *layer_shape(MarkLayer *layer, int stencil, MarkerForm form);
bool layer_grow(MarkLayer *layer, Bin *bin);
bool layer_paint(MarkLayer *layer, Picture *picture, Engine *engine, GError **error);

/* Puts `mark` at a position in pixels from the layer's corner, which must be within ten million. */
static inline void layer_add(MarkLayer *layer, int exposure, Point position, Mark mark)
{
    const double bias = 1 << 30; /* so that the cast rounds negative numbers the same way */
    mark.x = (int32_t)(position.x * PHASES + (bias + 0.5)) - (int32_t)bias;
    mark.y = (int32_t)(position.y * PHASES + (bias + 0.5)) - (int32_t)bias;
    const PixelBox box =
        stencil_mask(layer->stencils[mark.stencil], stencil_phase(mark.x, mark.y))->box;
    const int top = (mark.y >> PHASE_BITS) + box.y;
    const int last = MIN((top + box.height - 1) >> BAND_BITS, layer->bands - 1);
    for (int band = MAX(top >> BAND_BITS, 0); band <= last; band++) {
        Bin *bin = &layer->bins[exposure * layer->bands + band];
        if (bin->count < bin->capacity || layer_grow(layer, bin))
            bin->marks[bin->count++] = mark;
    }
}
