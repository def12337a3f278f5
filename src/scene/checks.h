/* The scene's `test` key: what `tropism test` compares. */
#pragma once

#include "base/setting.h"

typedef struct {
    List checkpoints;
} Checks;

extern const Setting CHECK_SETTINGS[];
