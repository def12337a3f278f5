/* The reels that killed runs leave beside their target. Such a reel is good up to its last key
   frame, so `--resume` needs no records but a tag that says where it starts. */
#pragma once

#include "media/film/reel.h"
#include "media/writer.h"

/* Appends to `reels` those of the Abandoned `files` that carry the plan on from its first frame,
   and returns the frame after them. The reels borrow their paths. */
int64_t leftovers_take(const GArray *files, const Plan *plan, GArray *reels);

/* A recorder from the sink's first needed frame, whose reel a later run can take. */
Recorder *leftovers_record(const Sink *sink, const Recipe *recipe, GError **error);

/* What the reel should outlive once it has this frame. */
Endurance leftovers_endurance(const Sink *sink, int64_t frame);
