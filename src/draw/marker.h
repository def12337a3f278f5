/* The species' shapes. Each has the area of a disc of the same radius, and is centred on its
 * centroid. */
#pragma once

#include "draw/canvas.h"

void marker_path(cairo_t *cr, Shape shape, Point center, double radius);

/* One species' marker as a path, for keys and plots. */
void marker_draw(const Canvas *canvas, int species, Point center, double radius);
