/* Loudness as ITU-R BS.1770 and EBU R 128 define it. */
#pragma once

#include "sound/block.h"

#include <glib.h>

enum { READING_BLOCKS = 10 };

typedef struct Meter Meter;

Meter *meter_new(void);
void meter_free(Meter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Meter, meter_free)

void meter_take(Meter *meter, const Block *block);

/* Of all that it took, in LUFS; -INFINITY for silence. */
double meter_loudness(const Meter *meter);
/* The largest sample. */
double meter_peak(const Meter *meter);

/* The loudness of each READING_BLOCKS blocks in turn. */
size_t meter_reading_count(const Meter *meter);
double meter_reading(const Meter *meter, size_t index);
