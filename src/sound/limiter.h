/* Keeps true peaks, those between the samples too, under a ceiling. It looks ahead, so that it
   turns down smoothly before a peak and never clips one. */
#pragma once

#include "sound/block.h"

enum { LIMITER_DELAY = 2 /* blocks */, OVERSAMPLING = 4, LIMITER_TAPS = 24 };

typedef struct {
    double ceiling;
    float taps[OVERSAMPLING - 1][LIMITER_TAPS];
    float window[(LIMITER_DELAY + 1) * BLOCK_SAMPLES];
    double allowed; /* the gain that the next block out can bear */
    double gain;    /* at its start */
} Limiter;

void limiter_start(Limiter *limiter, double ceiling);

/* Swaps the block for the one that went in LIMITER_DELAY calls ago. */
void limiter_pass(Limiter *limiter, Block *block);
