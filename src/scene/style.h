/* Colours, type and line weights, resolved from the theme, the journal and the `style` key. */
#pragma once

#include "base/color.h"
#include "base/limits.h"

typedef enum {
    SHAPE_DISC,
    SHAPE_SQUARE,
    SHAPE_TRIANGLE,
    SHAPE_DIAMOND,
    SHAPE_WEDGE,
    SHAPE_PLUS,
    SHAPE_STAR,
    SHAPE_CROSS,
    SHAPE_COUNT
} Shape;

typedef struct {
    Color fill;
    Color line; /* for curves and edges: the fill, darkened if it is pale on this paper */
    Shape shape;
    const char *name; /* in text markup */
} SpeciesStyle;

/* Sizes are in points. */
typedef struct {
    bool dark;
    Color paper, ink;
    Color muted;                  /* secondary text, frames and ticks */
    Color faint;                  /* rules that should barely show */
    double text_size, small_size; /* titles and axis labels; ticks and keys */
    double rule_width, curve_width;
    double marker_scale; /* times the model's marker radius */
    SpeciesStyle species[MAX_SPECIES];
} Style;
