/* The parts that `render --shard` makes: films of pictures alone, tagged with their place. */
#pragma once

#include "media/film/reel.h"
#include "media/sink.h"

void part_tag(AVDictionary **tags, const Plan *plan, CodecId codec);

/* Appends the plan's `parts` to `reels` in the film's order, and gives their codec. Refuses a
   missing, repeated or foreign one. */
bool parts_gather(const Plan *plan, GArray *reels, CodecId *codec, GError **error);
