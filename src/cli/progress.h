/* Progress on standard error: a bar on a terminal, and a plain line now and then elsewhere. */
#pragma once

#include "render/render.h"

typedef struct {
    bool on_terminal;
    int64_t began, shown; /* microseconds */
    int64_t done;
    const char *thing, *pace; /* "frame" and "fps", unless the caller changes them */
} Meter;

Progress meter_start(Meter *meter);
/* Takes the bar off the terminal. */
void meter_stop(const Meter *meter);
double meter_seconds(const Meter *meter);

typedef struct {
    char text[32];
} ClockText;

/* 0:07 or 1:02:03. */
ClockText clock_text(double seconds);
