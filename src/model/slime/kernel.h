/* The inner loops of diffusion. The vector forms add in the same order as the plain ones, which
   also finish their rows. */
#pragma once

#include "model/slime/diffuse.h"

/* A fainter trail becomes 0. It would otherwise decay into subnormal numbers, which are slow. */
#define FAINTEST_TRAIL 0x1p-80F

/* Both work from column `x` to the end of a row. add_columns sums the rows of the square, and
   mix_row takes those sums starting half a square to the left. */
typedef void AddColumns(Spread spread, const float *const *rows, float *sums, int x);
typedef void MixRow(Spread spread, const float *row, const float *sums, float *out, int x);

typedef struct {
    AddColumns *add_columns;
    MixRow *mix_row;
} SlimeKernels;

extern const SlimeKernels SLIME_SCALAR, SLIME_AVX2, SLIME_AVX512, SLIME_NEON;
