#include "media/film/leftovers.h"

#include <inttypes.h>
#include <string.h>

#define START_TAG "tropism_start"

/* Of film. A shorter reel is not worth the litter. */
enum { SECONDS_WORTH_KEEPING = 5 };

static char *start_text(const Plan *plan, int64_t frame)
{
    return g_strdup_printf("%s %d/%d %" PRId64, plan_hash(plan).hex, plan->shard.index,
                           plan->shard.count, frame);
}

/* Those before its last key frame, or 0 if it starts elsewhere or is no reel. */
static int64_t usable_frames(const char *path, const char *start)
{
    g_auto(Reader) reader = {0};
    g_autoptr(AVPacket) packet = av_packet_alloc();
    int64_t whole = 0;
    if (reader_open(&reader, path, NULL) && strcmp(libav_tag(reader.input, START_TAG), start) == 0)
        for (int64_t i = 0; reader_next(&reader, packet, NULL) && packet->data; i++)
            if (packet->flags & AV_PKT_FLAG_KEY)
                whole = i;
    return whole;
}

static Reel longest_from(const GArray *files, const Plan *plan, int64_t frame)
{
    g_autofree char *start = start_text(plan, frame);
    Reel longest = {0};
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = g_array_index(files, Abandoned, i).path;
        const int64_t frames = usable_frames(path, start);
        if (frames > longest.frames)
            longest = (Reel){path, frames};
    }
    return longest;
}

int64_t leftovers_take(const GArray *files, const Plan *plan, GArray *reels)
{
    int64_t next = plan->first_frame;
    for (Reel reel; (reel = longest_from(files, plan, next)).frames > 0; next += reel.frames)
        g_array_append_val(reels, reel);
    return next;
}

Recorder *leftovers_record(const Sink *sink, const Recipe *recipe, GError **error)
{
    g_autofree char *start = start_text(sink->plan, sink->first_needed);
    return recorder_new(recipe, sink->path, (const char *[]){START_TAG, start, NULL}, error);
}

Endurance leftovers_endurance(const Sink *sink, int64_t frame)
{
    const double seconds = rate_frame_time(sink->plan->scene->rate, frame - sink->first_needed);
    return sink->plan->resume                 ? OUTLIVES_ANYTHING
           : seconds >= SECONDS_WORTH_KEEPING ? OUTLIVES_KILLING
                                              : OUTLIVES_NOTHING;
}
