/* The words that go beside a film: its subtitles and its chapters. */
#pragma once

#include "media/sink.h"

/* Both give a List of Passage, by time, in the document's memory. Live values are those at the
   moment when a subtitle begins. */
bool passages_subtitles(const Scene *scene, Engine *engine, Document *memory, List *subtitles,
                        GError **error);
List passages_chapters(const Scene *scene, Document *memory);
