/* One step of the world. */
#pragma once

#include "model/eden/eden.h"

void eden_advance(Eden *eden);

/* An organism's turn from the point where its brain has spoken. */
void eden_act(Eden *eden, Organism *organism, const Firings *firings);
