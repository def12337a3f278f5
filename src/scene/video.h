/* The scene's `video` key: how films are encoded. */
#pragma once

#include "base/setting.h"

typedef struct {
    int threads;
} VideoSettings;

extern const Setting VIDEO_SETTINGS[];

/* Trades quality for speed, for `--draft`. */
void video_hasten(VideoSettings *video);
