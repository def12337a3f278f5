/* Numbered pictures: name-%04d.png. Each is a still of its own. */
#include "media/writer.h"

#include "base/files.h"
#include "media/embedded.h"

#include <inttypes.h>
#include <string.h>

/* The % of 50%.png or 100%done.png is only a sign. */
bool sequence_numbering(const char *path, Numbering *numbering)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("%(?:0([1-9][0-9]?)d|d(?![A-Za-z]))(?=[^/]*$)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, path, 0, &match))
        return false;
    g_match_info_fetch_pos(match, 0, &numbering->start, &numbering->end);
    numbering->digits = (int)g_ascii_strtoll(path + numbering->start + 1, NULL, 10);
    return true;
}

static char *frame_path(const Sink *sink, int64_t frame)
{
    const Numbering *numbering = sink->state;
    return g_strdup_printf("%.*s%0*" PRId64 "%s", numbering->start, sink->path, numbering->digits,
                           frame, sink->path + numbering->end);
}

static Sink *open_still(const Sink *sink, int64_t frame, GError **error)
{
    g_autofree char *path = frame_path(sink, frame);
    return sink_open_as(format_by_extension(path), path, sink->plan, error);
}

static bool overwrites(const Sink *sink, const char *input)
{
    const Numbering *numbering = sink->state;
    g_autofree char *name = g_path_get_basename(input);
    const char *slash = strrchr(sink->path, '/');
    const size_t before =
        (size_t)(sink->path + numbering->start - (slash ? slash + 1 : sink->path));
    const int64_t frame = strlen(name) > before ? g_ascii_strtoll(name + before, NULL, 10) : -1;
    g_autofree char *path = frame_path(sink, frame);
    return frame >= sink->plan->first_frame &&
           frame < sink->plan->first_frame + sink->plan->frame_count && file_same(path, input);
}

/* Pictures are written in order, and each says which scene it shows. */
static int64_t first_missing(const Sink *sink)
{
    const Plan *plan = sink->plan;
    int64_t frame = plan->first_frame;
    for (; plan->embedded && frame < plan->first_frame + plan->frame_count; frame++) {
        g_autofree char *path = frame_path(sink, frame);
        g_autofree char *scene = embedded_read(path, NULL);
        if (g_strcmp0(scene, plan->embedded) != 0)
            break;
    }
    return frame;
}

static bool open_sequence(Sink *sink, GError **error)
{
    sequence_numbering(sink->path, sink->state);
    size_t count;
    const Input *inputs = document_inputs(sink->plan->scene->document, &count);
    for (size_t i = 0; i < count; i++)
        if (overwrites(sink, inputs[i].path))
            return fail_input(error, "%s: it would overwrite the input %s; choose another name",
                              sink->path, inputs[i].path);
    if (sink->plan->resume) {
        sink->first_needed = first_missing(sink);
        g_autofree char *half_written = frame_path(sink, sink->first_needed);
        output_sweep(half_written);
    }
    g_autoptr(Sink) trial = open_still(sink, sink->plan->first_frame, error);
    return trial != NULL;
}

static bool write_frame(Sink *sink, const Picture *picture, int64_t frame, Hash world,
                        GError **error)
{
    g_autoptr(Sink) still = open_still(sink, frame, error);
    return still && sink_picture(still, picture, frame, world, error) &&
           sink_commit(still, &(Extras){0}, error);
}

const Writer SEQUENCE_WRITER = {sizeof(Numbering), open_sequence, .picture = write_frame};
