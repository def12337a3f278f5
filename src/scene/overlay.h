/* What a timeline entry lays over the picture to explain it. */
#pragma once

#include "scene/world.h"

typedef struct Timeline Timeline;

typedef struct {
    const char *text; /* in text markup */
} Say;

/* Each is NULL unless the entry has it. */
typedef struct {
    Say *say;
} Overlays;

/* Keys of a timeline entry. */
extern const Setting OVERLAY_SETTINGS[];

/* Checks the entry's overlays against the world, and finds the tracks that they name. */
bool overlays_resolve(Overlays *overlays, const Node *entry, const Timeline *timeline,
                      const World *world, GError **error);

/* How long the entry lasts if it gives no `over`, such as the time to read a subtitle. Usually 0.
 */
double overlays_natural_length(const Overlays *overlays);

/* The world seconds of every point's past that the entry needs drawn. Usually 0. */
double overlays_wake(const Overlays *overlays, double dt);
