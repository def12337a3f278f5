/* The scene's `sound` key, and the recordings that timeline entries play. */
#pragma once

#include "base/setting.h"

typedef struct {
    bool voices; /* sonify the world; the shorthand, as in `sound: true` */
} SoundSettings;

typedef struct Clip Clip;

/* Each is NULL unless the entry has it. */
typedef struct {
    const Clip *voice, *music;
} Clips;

extern const Setting SOUND_SETTINGS[];
/* Keys of a timeline entry. */
extern const Setting CLIP_SETTINGS[];
