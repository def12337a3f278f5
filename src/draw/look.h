/* All the drawing and wording that is particular to one model. */
#pragma once

#include "draw/lens.h"
#include "draw/panel.h"

typedef struct {
    const Model *model;
    /* Optional: paints what lies under the points in a dish, such as a trail or a grid. */
    void (*draw_ground)(const Canvas *canvas, const Lens *lens, const Slot *slot, void *memo);
    /* Optional: paints over the points, such as a colour bar. Not called in a bare dish. */
    void (*draw_key)(const Canvas *canvas, const Lens *lens, const Slot *slot);
    /* Optional: draw_ground's cache, one for each dish. */
    void *(*memo_new)(void);
    GDestroyNotify memo_free;
    bool hides_points; /* unless the dish asks for them */

    const PanelKind *const *panels; /* one for each of Model.panels, NULL-ended; may be NULL */

    /* In text markup, with the true parameters, for the caller to free: the caption's sentences on
       the dish, and a methods paragraph with its credits. */
    char *(*describe)(const View *view);
    char *(*methods)(const View *view);
} Look;

/* NULL-ended. The build lists NAME_LOOK for each folder src/draw/looks/name. */
extern const Look *const LOOKS[];

static inline const Look *look_of(const Model *model)
{
    const Look *const *look = LOOKS;
    while ((*look)->model != model)
        look++;
    return *look;
}
