#include "media/writer.h"

#include "draw/text.h"

Sink *sink_open_as(const Format *format, const char *path, const Plan *plan, GError **error)
{
    g_autoptr(Sink) sink = g_new(Sink, 1);
    *sink = (Sink){format, plan, g_strdup(path), .state = g_malloc0(format->writer->state_size)};
    return format->writer->open(sink, error) ? g_steal_pointer(&sink) : NULL;
}

Sink *sink_open(const char *path, const Plan *plan, GError **error)
{
    const Format *format = format_find(path, error);
    return format ? sink_open_as(format, path, plan, error) : NULL;
}

bool sink_open_output(Sink *sink, GError **error)
{
    sink->output = output_open(sink->path, error);
    return sink->output != NULL;
}

void sink_free(Sink *sink)
{
    if (!sink)
        return;
    cairo_destroy(sink->page);
    if (sink->format->writer->clear)
        sink->format->writer->clear(sink->state);
    output_free(sink->output);
    g_free(sink->state);
    g_free(sink->note);
    g_free(sink->path);
    g_free(sink);
}

bool sink_picture(Sink *sink, const Picture *picture, int64_t frame, Hash world, GError **error)
{
    return sink->format->writer->picture(sink, picture, frame, world, error);
}

cairo_t *sink_page(Sink *sink)
{
    return sink->page;
}

bool sink_finish(Sink *sink, const Extras *extras, GError **error)
{
    const Writer *writer = sink->format->writer;
    return (!writer->finish || writer->finish(sink, extras, error)) &&
           (!sink->output || output_commit(sink->output, error));
}

const char *sink_note(const Sink *sink)
{
    return sink->note;
}

char *plan_title(const Plan *plan)
{
    const char *title = plan->scene->title;
    return title ? g_strstrip(g_strdelimit(text_plain(title, NULL), "\r\n", ' ')) : NULL;
}

double plan_start(const Plan *plan)
{
    return rate_frame_time(plan->scene->rate, plan->first_frame);
}

double plan_end(const Plan *plan)
{
    return rate_frame_time(plan->scene->rate, plan->first_frame + plan->frame_count);
}
