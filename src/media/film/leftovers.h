/* The reels that killed runs leave beside their target. Such a reel is good up to its last key
   frame, so `--resume` needs no records but its tags. A run holds a lock on the reel that it is
   writing, which tells the dead from the living. */
#pragma once

#include "media/film/reel.h"
#include "media/writer.h"

typedef struct Leftovers Leftovers;

/* Finds and locks those that were meant for the sink's path. Borrows the sink. */
Leftovers *leftovers_find(const Sink *sink);
void leftovers_free(Leftovers *leftovers);

/* Appends those that carry the plan on from its first frame, and returns the frame after them. */
int64_t leftovers_take(const Leftovers *leftovers, GArray *reels);

/* A recorder whose reel, starting at this frame, can be found if the run is killed. Under
   `--resume` it also outlives a run that fails or is interrupted. */
Recorder *leftovers_record(Leftovers *leftovers, const Recipe *recipe, int64_t first_frame,
                           GError **error);

/* For when the film is done. */
void leftovers_remove(const Leftovers *leftovers);
