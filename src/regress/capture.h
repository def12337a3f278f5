/* Plays a scene and takes down what a baseline holds. Nothing passes through an encoder. */
#pragma once

#include "base/engine.h"
#include "regress/image.h"
#include "regress/manifest.h"
#include "scene/scene.h"

/* The picture at a checkpoint. Boxes are in its own pixels. */
typedef struct {
    int shot;        /* from 1 */
    Image *image;    /* NULL if the drawing is not taken */
    List regions;    /* of Region */
    GArray *ignored; /* of PixelBox */
} Still;

typedef struct {
    Manifest manifest; /* but for the scene's path */
    Still *stills;     /* as the manifest's checkpoints */
    int reduction;     /* of the stills */
} Capture;

/* With `world_only` it leaves out the drawing and the sound, whatever the scene compares. The
   result belongs to the scene's document. */
Capture *capture_scene(const Scene *scene, Engine *engine, bool world_only, GError **error);
