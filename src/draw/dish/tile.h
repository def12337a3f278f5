/* One tile of a MarkLayer, while it is being stamped. */
#pragma once

#include "draw/dish/layer.h"

enum {
    TILE_WIDTH = 1 << TILE_WIDTH_BITS,
    TILE_HEIGHT = 1 << TILE_HEIGHT_BITS,
    TILE_STRIDE = TILE_WIDTH + 2 * LANES, /* a Cover may hang over either side */
};

typedef struct {
    PixelBox box; /* in the layer */
    _Alignas(64) uint16_t light[TILE_HEIGHT][CHANNELS][TILE_STRIDE];
    uint32_t sums[TILE_HEIGHT][CHANNELS][TILE_STRIDE]; /* of the exposures so far */
    unsigned summed[TILE_HEIGHT]; /* a bit for each group of LANES sums that has been set */
} Tile;

void tile_begin(Tile *tile, PixelBox box);
void tile_stamp(Tile *tile, const MarkLayer *layer, const Bin *bin);
/* After the last of them the tile holds their mean. */
void tile_end_exposure(Tile *tile, int exposure, int exposures);
/* Blends it over the pixels at its corner. */
void tile_lay(Tile *tile, uint32_t *pixels, size_t stride);
