/* A scene's whole sound: the species' voices and the recordings, mixed and levelled. */
#pragma once

#include "director/score.h"
#include "scene/scene.h"
#include "sound/block.h"

typedef struct Soundtrack Soundtrack;

/* Whether the scene has anything to hear. */
bool soundtrack_wanted(const Scene *scene);
bool soundtrack_has_recordings(const Scene *scene);
/* Reads through the recordings, so that damage deep in one shows before any rendering. */
bool soundtrack_check(const Scene *scene, GError **error);

/* Borrows one score for each shot. */
Soundtrack *soundtrack_new(const Scene *scene, const Score *scores, GError **error);
void soundtrack_free(Soundtrack *soundtrack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Soundtrack, soundtrack_free)

/* For the caller to free; NULL unless it misses its loudness. */
char *soundtrack_warning(const Soundtrack *soundtrack);

/* Interleaved samples from any place in the film, with silence past the scene's end. They are the
   same however the reads are cut up. Reading onwards is fastest. */
bool soundtrack_read(Soundtrack *soundtrack, int64_t first, size_t count, float *samples,
                     GError **error);
