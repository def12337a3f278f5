/* How bodies move and grow among the neutral atoms. An action that returns false did not happen,
   cost nothing, and leaves the moment free for another. */
#pragma once

#include "model/eden/eden.h"

bool physics_walk(Eden *eden, Organism *organism, Compass heading);
bool physics_sprint(Eden *eden, Organism *organism, Compass heading);
/* Steps the joint that is under most tension. */
bool physics_wriggle(Eden *eden, Organism *organism);
bool physics_extend(Eden *eden, Organism *organism);
bool physics_drop(Eden *eden, Organism *organism);

/* The zone is the one-cell margin round a body. Mouths eat what they can reach in it, the rest is
   pushed out, and what is too heavy to push may wound. */
void physics_clear_zone(Eden *eden, Organism *organism, bool eating);

/* Moves a body one cell from outside, harmlessly: anything but grass stops it. */
bool physics_carry(Eden *eden, Organism *organism, Compass heading);
