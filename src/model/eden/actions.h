/* The timeline's `place` and `atoms`, as a scene writes them. */
#pragma once

#include "model/eden/params.h"

extern const Action EDEN_ACTIONS[];

/* Fails, at the mapping's `center`, if the point is off the grid. */
bool eden_check_center(const EdenParams *params, Point point, const Node *node, GError **error);
