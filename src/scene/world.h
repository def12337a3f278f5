/* A world: a model with resolved params. It is read-only, and belongs to its nodes' document. */
#pragma once

#include "model/model.h"

typedef struct {
    const Model *model;
    const void *params;
    WorldInfo info;
    const char *title;  /* a built-in world's name, unless its file gives one; may be NULL */
    const char *about;  /* a line on what to watch for; may be NULL */
    const Node *source; /* the mapping that it was read from */
} World;

/* From whatever may stand under `world:`: a built-in name, a code, a file or a mapping. */
const World *world_read(const Node *node, GError **error);

/* The same world with a mapping of dotted paths to values applied, such as `affinity.A.B: 0.5`. */
const World *world_vary(const World *world, const Node *changes, GError **error);

/* A mapping that holds the whole world, with no generator left in it. */
Node *world_write(const World *world, WriteMode mode);
