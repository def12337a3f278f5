/* Balances the voices, music and speech against each other, and ducks the first two. */
#pragma once

#include "director/score.h"
#include "scene/scene.h"
#include "sound/block.h"

typedef struct Mixer Mixer;

/* Listens through every source, to learn its loudness and where there is speech. */
Mixer *mixer_new(const Scene *scene, const Score *scores, GError **error);
void mixer_free(Mixer *mixer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mixer, mixer_free)

/* How many blocks hold the film. */
int64_t mixer_length(const Mixer *mixer);

void mixer_rewind(Mixer *mixer);
/* Silence once the film is over. */
bool mixer_next(Mixer *mixer, Block *block, GError **error);
