/* A reel is a film's pictures alone, encoded, in a scratch file. */
#pragma once

#include "base/engine.h"
#include "base/picture.h"
#include "media/film/recipe.h"

typedef struct Recorder Recorder;

/* Borrows `target`, beside which the reel is made. */
Recorder *recorder_new(const Recipe *recipe, const char *target, GError **error);
void recorder_free(Recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recorder, recorder_free)

bool recorder_add_picture(Recorder *recorder, const Picture *picture, Engine *engine,
                          GError **error);
/* Hands over the reel. */
Output *recorder_end(Recorder *recorder, GError **error);

/* A film's picture stream, packet by packet. */
typedef struct {
    AVFormatContext *input;
    AVStream *stream;
    const char *path;
} Reader;

/* Borrows the path. */
bool reader_open(Reader *reader, const char *path, GError **error);
void reader_clear(Reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)
/* At the end it leaves the packet with no data. */
bool reader_next(Reader *reader, AVPacket *packet, GError **error);

typedef bool FrameTaker(void *context, AVFrame *frame, GError **error);
/* Decodes the films of a NULL-ended list, one after the other. */
bool reels_play(const char *const *paths, FrameTaker *take, void *context, GError **error);

/* Encodes them again as one reel. After a first pass, sets the recipe's `statistics`, which the
   caller frees. */
Output *reels_recode(const char *const *paths, Recipe *recipe, const char *target, GError **error);
