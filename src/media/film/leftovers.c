#include "media/film/leftovers.h"

#include "media/scratch.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define TARGET_TAG "tropism_target"
#define START_TAG "tropism_start"

typedef struct {
    char *path, *start;
    int lock;
} Leftover;

struct Leftovers {
    const Sink *sink;
    char *target; /* its name, as text */
    GArray *found;
    char *kept; /* a second name for this run's reel, or NULL */
};

static char *start_text(const Plan *plan, int64_t frame)
{
    return g_strdup_printf("%s %d/%d %" PRId64, plan_hash(plan).hex, plan->shard.index,
                           plan->shard.count, frame);
}

static void clear_leftover(void *item)
{
    Leftover *leftover = item;
    if (leftover->lock >= 0)
        close(leftover->lock);
    g_free(leftover->path);
    g_free(leftover->start);
}

static void consider(Leftovers *leftovers, const char *folder, const char *name)
{
    Leftover leftover = {g_build_filename(folder, name, NULL), .lock = -1};
    if (g_file_test(leftover.path, G_FILE_TEST_IS_REGULAR))
        leftover.lock = open(leftover.path, O_RDONLY | O_CLOEXEC);
    g_autoptr(AVFormatContext) input =
        flock(leftover.lock, LOCK_SH | LOCK_NB) == 0 ? libav_open_input(leftover.path, NULL) : NULL;
    if (input && strcmp(libav_tag(input, TARGET_TAG), leftovers->target) == 0) {
        leftover.start = g_strdup(libav_tag(input, START_TAG));
        g_array_append_val(leftovers->found, leftover);
    } else {
        clear_leftover(&leftover);
    }
}

Leftovers *leftovers_find(const Sink *sink)
{
    Leftovers *leftovers = g_new(Leftovers, 1);
    *leftovers = (Leftovers){sink, g_filename_display_basename(sink->path),
                             .found = g_array_new(FALSE, FALSE, sizeof(Leftover))};
    g_array_set_clear_func(leftovers->found, clear_leftover);
    g_autoptr(Output) scratch = scratch_open(sink->path, NULL);
    g_autofree char *folder = scratch ? g_path_get_dirname(output_scratch_path(scratch)) : NULL;
    g_autoptr(GDir) entries = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_str_has_prefix(name, ".tropism-"))
            consider(leftovers, folder, name);
    return leftovers;
}

void leftovers_free(Leftovers *leftovers)
{
    if (!leftovers)
        return;
    g_array_unref(leftovers->found);
    g_free(leftovers->target);
    g_free(leftovers->kept);
    g_free(leftovers);
}

static int64_t frames_before_last_key(const char *path)
{
    g_auto(Reader) reader = {0};
    g_autoptr(AVPacket) packet = av_packet_alloc();
    int64_t whole = 0;
    if (reader_open(&reader, path, NULL))
        for (int64_t i = 0; reader_next(&reader, packet, NULL) && packet->data; i++)
            if (packet->flags & AV_PKT_FLAG_KEY)
                whole = i;
    return whole;
}

static Reel longest_from(const Leftovers *leftovers, int64_t frame)
{
    g_autofree char *start = start_text(leftovers->sink->plan, frame);
    Reel longest = {0};
    for (unsigned i = 0; i < leftovers->found->len; i++) {
        const Leftover *leftover = &g_array_index(leftovers->found, Leftover, i);
        const int64_t frames =
            strcmp(leftover->start, start) == 0 ? frames_before_last_key(leftover->path) : 0;
        if (frames > longest.frames)
            longest = (Reel){leftover->path, frames};
    }
    return longest;
}

int64_t leftovers_take(const Leftovers *leftovers, GArray *reels)
{
    int64_t next = leftovers->sink->plan->first_frame;
    for (Reel reel; (reel = longest_from(leftovers, next)).frames > 0; next += reel.frames)
        g_array_append_val(reels, reel);
    return next;
}

Recorder *leftovers_record(Leftovers *leftovers, const Recipe *recipe, int64_t first_frame,
                           GError **error)
{
    const Sink *sink = leftovers->sink;
    g_autofree char *start = start_text(sink->plan, first_frame);
    const char *const tags[] = {TARGET_TAG, leftovers->target, START_TAG, start, NULL};
    Recorder *recorder = recorder_new(recipe, sink->path, tags, error);
    if (recorder && sink->plan->resume) {
        leftovers->kept = g_strconcat(recorder_path(recorder), "-kept", NULL);
        if (link(recorder_path(recorder), leftovers->kept) != 0)
            g_clear_pointer(&leftovers->kept, g_free);
    }
    return recorder;
}

void leftovers_remove(const Leftovers *leftovers)
{
    for (unsigned i = 0; i < leftovers->found->len; i++)
        unlink(g_array_index(leftovers->found, Leftover, i).path);
    if (leftovers->kept)
        unlink(leftovers->kept);
}
