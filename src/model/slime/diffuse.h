/* One step of the trail's spreading and decay. */
#pragma once

#include "base/engine.h"
#include "base/geometry.h"
#include "model/slime/params.h"

/* A cell becomes own * itself + each * (the sum of the square round it). */
typedef struct {
    Extent grid;
    int width;                /* of the square */
    float own, each;
    const uint8_t *clearance; /* cells where it is 0 lose everything; may be NULL */
} Spread;

Spread slime_spread(const SlimeParams *params, const uint8_t *clearance);

void slime_diffuse(Engine *engine, const Spread *spread, const float *from, float *to);
