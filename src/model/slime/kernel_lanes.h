/* The vector twins of the kernels in diffuse.c, for whichever lanes were included before. */
#pragma once

#include "model/slime/kernel.h"

LANES_TARGET static void add_columns(Spread spread, const float *const *rows, float *sums, int x)
{
    for (; x + LANES <= spread.grid.width; x += LANES) {
        Floats sum = (Floats)lanes_load(rows[0] + x);
        for (int k = 1; k < spread.width; k++)
            sum += (Floats)lanes_load(rows[k] + x);
        lanes_store(sums + x, (Ints)sum);
    }
    SLIME_SCALAR.add_columns(spread, rows, sums, x);
}

LANES_TARGET static void mix_row(Spread spread, const float *row, const float *sums, float *out, int x)
{
    for (; x + LANES <= spread.grid.width; x += LANES) {
        Floats sum = (Floats)lanes_load(sums + x);
        for (int k = 1; k < spread.width; k++)
            sum += (Floats)lanes_load(sums + x + k);
        const Floats value = (Floats)lanes_load(row + x) * spread.own + sum * spread.each;
        const Floats size = (Floats)((Ints)value & INT32_MAX);
        lanes_store(out + x, (Ints)lanes_where(size > FAINTEST_TRAIL, value));
    }
    SLIME_SCALAR.mix_row(spread, row, sums, out, x);
}
