/* The vector twins of add_columns and mix_row, for LANES floats at once. diffuse.c includes this
   once for each instruction set. Each lane adds in the same order as the plain code. */

typedef float NAME(Floats) __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t NAME(Bits) __attribute__((vector_size(4 * LANES)));

TARGET static void NAME(add_columns)(const float *const *rows, int count, float *sums, int x, int end)
{
    for (; x + LANES <= end; x += LANES) {
        NAME(Floats) sum = *(const NAME(Floats) *)(rows[0] + x);
        for (int k = 1; k < count; k++)
            sum += *(const NAME(Floats) *)(rows[k] + x);
        *(NAME(Floats) *)(sums + x) = sum;
    }
    add_columns(rows, count, sums, x, end);
}

TARGET static void NAME(mix_row)(Spread spread, const float *row, const float *sums, float *out, int x)
{
    for (; x + LANES <= spread.grid.width; x += LANES) {
        NAME(Floats) sum = *(const NAME(Floats) *)(sums + x);
        for (int k = 1; k < spread.width; k++)
            sum += *(const NAME(Floats) *)(sums + x + k);
        const NAME(Floats) value = *(const NAME(Floats) *)(row + x) * spread.own + sum * spread.each;
        const NAME(Floats) size = (NAME(Floats))((NAME(Bits))value & INT32_MAX);
        *(NAME(Floats) *)(out + x) = (NAME(Floats))((NAME(Bits))value & (size > FAINTEST));
    }
    mix_row(spread, row, sums, out, x);
}

#undef LANES
#undef NAME
#undef TARGET
