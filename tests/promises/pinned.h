/* The rows of worlds.txt. */
#pragma once

#include "support/support.h"

typedef struct {
    char label[64]; /* a built-in name, or MODEL:WHAT */
    char steps[16], hash[17];
    char code[2048];
} PinnedWorld;

/* Of PinnedWorld. It lasts until the test ends. */
const GArray *pinned_worlds(void);
