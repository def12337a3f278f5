#include "render/dissolve.h"

/* In sRGB, as editors do it: the eye then sees an even fade, where linear light would let a white
   shot swamp a dark one at once. */
void picture_dissolve(Picture *mixed, const Picture *from, const Picture *to, double share)
{
    const uint32_t weight = (uint32_t)lrint(CLAMP(share, 0, 1) * 256), LANES = 0x00FF00FF,
                   HALF = 0x00800080;
    for (size_t i = 0; i < (size_t)mixed->width * (size_t)mixed->height; i++) {
        const uint32_t a = from->pixels[i], b = to->pixels[i];
        const uint32_t even = (a & LANES) * (256 - weight) + (b & LANES) * weight + HALF;
        const uint32_t odd = (a >> 8 & LANES) * (256 - weight) + (b >> 8 & LANES) * weight + HALF;
        mixed->pixels[i] = (even >> 8 & LANES) | (odd & ~LANES);
    }
}
