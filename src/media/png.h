#pragma once

#include "base/picture.h"

/* A plain PNG with no scene in it, for baselines and pictures of differences. */
bool png_save(const Picture *picture, const char *path, GError **error);
