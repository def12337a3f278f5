/* The sheet that every frame of a scene is drawn on. */
#pragma once

#include "base/geometry.h"
#include "base/setting.h"

typedef struct {
    /* Resolved. */
    Extent pixels;
    double width, height; /* in points, the unit of all drawing */
    double dpi;           /* to record in stills; 0 for a size given in pixels with no `dpi` */
    bool transparent;
} Page;

/* Keys of a scene: size, dpi, journal, transparent. */
extern const Setting PAGE_SETTINGS[];

bool page_resolve(Page *page, const Node *scene, GError **error);

/* Fewer pixels, even in number, for the same composition: `--draft`. */
void page_shrink(Page *page);
