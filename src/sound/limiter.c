#include "sound/limiter.h"

#include <string.h>

static const double RELEASE = 0.12;  /* of the way back to full gain, in one block */
static const double OVERSHOOT = 2.5; /* interpolation never passes the samples by more than this */

/* A sinc in a Hann window, `distance` samples from its middle. */
static double interpolating_tap(double distance)
{
    const double sinc = exact_direction(distance / 2).y / (M_PI * distance);
    return sinc * (1 + exact_direction(distance / LIMITER_TAPS).x) / 2;
}

void limiter_start(Limiter *limiter, double ceiling)
{
    *limiter = (Limiter){.ceiling = ceiling, .allowed = 1, .gain = 1};
    for (int phase = 1; phase < OVERSAMPLING; phase++)
        for (int tap = 0; tap < LIMITER_TAPS; tap++)
            limiter->taps[phase - 1][tap] = (float)interpolating_tap(tap + 1 - LIMITER_TAPS / 2.0 -
                                                                     (double)phase / OVERSAMPLING);
}

/* The gain that the window's middle block can bear. */
static double allowed_gain(const Limiter *limiter)
{
    const float *middle = limiter->window + BLOCK_SAMPLES;
    const float *first = middle - (LIMITER_TAPS / 2 - 1) * CHANNELS;
    const float nearby = fmaxf(samples_peak(first), samples_peak(first + LIMITER_TAPS * CHANNELS));
    if (nearby * OVERSHOOT <= limiter->ceiling)
        return 1;
    float peak = samples_peak(middle);
    for (int phase = 0; phase < OVERSAMPLING - 1; phase++) {
        const float *taps = limiter->taps[phase];
        float between[BLOCK_SAMPLES] = {0};
        for (int tap = 0; tap < LIMITER_TAPS; tap += 2)
            for (int i = 0; i < BLOCK_SAMPLES; i++)
                between[i] += taps[tap] * first[i + tap * CHANNELS] +
                              taps[tap + 1] * first[i + (tap + 1) * CHANNELS];
        peak = fmaxf(peak, samples_peak(between));
    }
    return peak > limiter->ceiling ? limiter->ceiling / peak : 1;
}

void limiter_pass(Limiter *limiter, Block *block)
{
    memmove(limiter->window, limiter->window + BLOCK_SAMPLES, LIMITER_DELAY * sizeof *block);
    memcpy(limiter->window + LIMITER_DELAY * BLOCK_SAMPLES, block, sizeof *block);
    memcpy(block, limiter->window, sizeof *block);

    /* The gain at a join must suit the blocks on both sides, and then so does all between. */
    const double following = allowed_gain(limiter);
    const double gain = fmin(lerp(limiter->gain, 1, RELEASE), fmin(limiter->allowed, following));
    block_scale(block, limiter->gain, gain);
    limiter->allowed = following;
    limiter->gain = gain;
}
