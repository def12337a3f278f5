/* Measures of sound that share no code with the product. */
#pragma once

#include "support/support.h"

enum { HEARD_RATE = 48000 };

typedef struct {
    const float *samples; /* left and right in turn */
    size_t length;
} Heard;

/* A file in the test's folder, as ffmpeg decodes it. */
Heard hear_file(const char *name);

/* The amplitude of one frequency between two times, over both channels, in decibels. */
double heard_level(Heard heard, double hertz, double from, double to);
/* The same of one channel. */
double heard_channel_level(Heard heard, int channel, double hertz, double from, double to);
double heard_peak(Heard heard, double from, double to);

typedef struct {
    double loudness, true_peak;
} Loudness;

/* By ffmpeg's ebur128 filter. */
Loudness hear_loudness(const char *name);
