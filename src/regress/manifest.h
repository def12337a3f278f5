/* What a baseline says of a scene. It stands in the baseline's folder beside one PNG for each
   checkpoint. Later versions must go on reading this format. */
#pragma once

#include "base/geometry.h"
#include "regress/soundprint.h"

#define MANIFEST_NAME "manifest.yaml"

enum { MANIFEST_FORMAT = 1 };

/* A library with its version, or a font file with its hash. */
typedef struct {
    const char *name, *version;
} Ingredient;

typedef struct {
    double at;
    uint64_t step;
    const char *world;
    const char *pixels; /* of the picture at full size; NULL if the drawing was not compared */
} Checkpoint;

/* A shot's main world on its way. */
typedef struct {
    int shot; /* from 1 */
    uint64_t step;
    const char *hash;
} Milestone;

typedef struct {
    int format;
    const char *scene; /* its file, from the baseline's folder */
    Extent size;
    List made_with;          /* of Ingredient */
    List checkpoints;        /* of Checkpoint, by time */
    List milestones;         /* of Milestone, by shot and then by step */
    const Soundprint *sound; /* NULL for silence, or if the sound was not compared */
} Manifest;

/* The manifest belongs to the document. */
const Manifest *manifest_read(Document *document, const char *path, GError **error);
bool manifest_is_newer(const char *path);
/* For the caller to free. */
char *manifest_text(const Manifest *manifest);

/* NULL if it has none at that time. */
const Checkpoint *manifest_checkpoint(const Manifest *manifest, double at);

/* The path of a checkpoint's PNG, which the document owns. */
const char *checkpoint_path(Document *document, const char *folder, double at);
