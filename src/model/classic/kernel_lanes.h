/* kernel_scalar.c with the other points across the lanes. Include a lanes header first. */
#pragma once

#include "model/classic/kernel.h"

LANES_INLINE void pull_lanes(const Survey *survey, Pull *pull)
{
    Ints sum_x = {0}, sum_y = {0}, count = {0};
    for (int s = 0; s < survey->stretch_count; s++) {
        const Stretch stretch = survey->stretches[s];
        for (int32_t j = stretch.from; j < stretch.to; j += LANES) {
            const Floats dx = (Floats)lanes_load(survey->others_x + j) - survey->x;
            const Floats dy = (Floats)lanes_load(survey->others_y + j) - survey->y;
            const Floats squared = dx * dx + dy * dy;
            const Ints near =
                (squared < survey->radius_squared) & (lanes_count_from(j) < stretch.to);
            const Floats q =
                lanes_where(near & (squared > PULL_TOUCHING), PULL_ONE / lanes_sqrt(squared));
            sum_x += lanes_round(q * dx);
            sum_y += lanes_round(q * dy);
            count -= near;
        }
    }
    const FourInts totals = lanes_totals(sum_x, sum_y, count, count);
    pull->x += totals[0];
    pull->y += totals[1];
    pull->count += totals[2];
}
