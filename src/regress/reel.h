/* The pictures of a file in turn: one for a still, many for a film. */
#pragma once

#include "regress/image.h"

typedef struct Reel Reel;

Reel *reel_open(const char *path, GError **error);
void reel_free(Reel *reel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reel, reel_free)

/* Frames a second; 0 for a PNG. */
double reel_rate(const Reel *reel);

/* Moves to the next picture, if there is one. */
bool reel_advance(Reel *reel, bool *has_picture, GError **error);

/* Whether the two present pictures are known to be equal without converting them. */
bool reel_shows_same(const Reel *a, const Reel *b);
/* The present picture, which lasts until the reel advances. */
const Image *reel_image(Reel *reel, GError **error);
