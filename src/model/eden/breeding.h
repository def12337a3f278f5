/* Spores: laying them alone, into another's or as a pair, and hatching them. */
#pragma once

#include "model/eden/eden.h"

/* Each is false, and costs nothing, if the organism is not ready or the spore has no place. */
bool breeding_sporulate(Eden *eden, Organism *parent);
bool breeding_mate(Eden *eden, Organism *parent);

void breeding_hatch(Eden *eden, Organism *spore);
