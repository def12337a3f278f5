/* How dishes look, and what one dish panel may ask for. */
#pragma once

#include "scene/camera.h"

/* For every dish of a shot. */
typedef struct {
    double glow;
    int image_above; /* points in view, past which a vector page holds the dish as an image */
    bool scale_bar;
    const bool *points; /* NULL leaves it to the model's look */
} DishStyle;

/* Keys of `style`. */
extern const Setting DISH_STYLE_SETTINGS[];

/* Panel.options of a dish. What is NULL is as the style has it. */
typedef struct {
    CameraPose camera;
    const bool *scale_bar, *points, *image;
    bool frame;
    bool explain; /* shows the tracks, the cursor and the timeline's overlays */
    bool fill;    /* takes its whole cell, whatever the world's shape */
} DishOptions;
