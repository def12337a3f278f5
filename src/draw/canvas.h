/* What every piece of drawing is handed. One body of code serves films, stills and vector pages. */
#pragma once

#include "base/picture.h"
#include "director/frame.h"

#include <cairo.h>

typedef struct Typesetter Typesetter;

typedef struct {
    cairo_t *cr;     /* in points, from the page's top left corner */
    Picture *raster; /* the pixels under `cr`, for stamping into; NULL on a vector page */
    double pixel;    /* one pixel in points; on a vector page, at the scene's dpi */
    const Page *page;
    const Style *style;
    const Frame *frame;
    Typesetter *type;
    Engine *engine;
    GError **error; /* whatever sets it fails the frame */
} Canvas;

static inline void canvas_color(const Canvas *canvas, Color color, double opacity)
{
    cairo_set_source_rgba(canvas->cr, color.red, color.green, color.blue, color.alpha * opacity);
}
