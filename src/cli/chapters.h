#pragma once

#include "scene/scene.h"

/* To standard output, as a video's description takes them. */
void chapters_print(const Scene *scene);
