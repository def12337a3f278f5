/* Looking a scene over without rendering it. */
#pragma once

#include "scene/scene.h"

/* The screen times that tell the film's story: its ends, and each entry once it has taken effect.
   At most `most` doubles, rising, for the caller to unref. */
GArray *review_moments(const Scene *scene, size_t most);

/* One line for each thing that is allowed but hardly meant, for the caller to free: entries past
   the end, text that is clipped, a journal's rules. */
GStrv review_warnings(const Scene *scene, Engine *engine, GError **error);
