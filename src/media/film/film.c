/* MP4, QuickTime, WebM and Matroska. Pictures are encoded into a reel as they come, and assembled
   with the rest at the end. To meet a file size the reel is lossless, and is encoded then. */
#include "media/film/fit.h"
#include "media/film/reel.h"
#include "media/scratch.h"
#include "media/writer.h"

typedef struct {
    Recipe recipe;
    Recorder *recorder;
} Film;

/* Tries the encoders that will not be needed until all is rendered. */
static bool check_later_encoders(const Sink *sink, const Recipe *recipe, GError **error)
{
    if (soundtrack_wanted(sink->plan->scene)) {
        g_autoptr(AVCodecContext) sound =
            libav_new_encoder(assembly_sound_encoder(recipe), sink->path, error);
        if (!sound)
            return false;
    }
    if (!recipe->video.file_size)
        return true;
    g_autoptr(AVCodecContext) pictures = recipe_open(recipe, sink->path, error);
    return pictures != NULL;
}

static bool open_film(Sink *sink, GError **error)
{
    Film *film = sink->state;
    const Scene *scene = sink->plan->scene;
    if (!recipe_choose(&film->recipe, scene, sink->format->info.extension, sink->path, error) ||
        !check_later_encoders(sink, &film->recipe, error))
        return false;
    const Recipe lossless = recipe_lossless(scene, film->recipe.pixels);
    film->recorder =
        recorder_new(scene->video.file_size ? &lossless : &film->recipe, sink->path, error);
    return film->recorder != NULL;
}

static bool add_picture(Sink *sink, const Picture *picture, G_GNUC_UNUSED int64_t frame,
                        G_GNUC_UNUSED Hash world, GError **error)
{
    const Film *film = sink->state;
    return recorder_add_picture(film->recorder, picture, sink->plan->engine, error);
}

static bool finish_film(Sink *sink, const Extras *extras, GError **error)
{
    Film *film = sink->state;
    g_autoptr(Output) reel = recorder_end(film->recorder, error);
    g_clear_pointer(&film->recorder, recorder_free);
    if (!reel)
        return false;
    const char *const reels[] = {output_scratch_path(reel), NULL};
    const Assembly assembly = {&film->recipe, sink->plan, extras, sink->path};
    const int64_t size = film->recipe.video.file_size;
    g_autoptr(Output) whole = (size ? fit_film : assemble)(&assembly, reels, error);
    if (whole && (double)scratch_size(whole) < (double)size * FIT_LEAST)
        sink->note =
            g_strdup_printf("it takes %d%% of video.file_size, as the encoder has no use for more",
                            (int)(scratch_size(whole) * 100 / size));
    return whole && scratch_commit(whole, sink->path, error);
}

static void clear_film(void *state)
{
    recorder_free(((Film *)state)->recorder);
}

static char *read_scene(const char *path, GError **error)
{
    g_autoptr(AVFormatContext) input = libav_open_input(path, error);
    const AVDictionaryEntry *tag = input ? av_dict_get(input->metadata, SCENE_TAG, NULL, 0) : NULL;
    return tag ? g_strdup(tag->value) : NULL;
}

const Writer FILM_WRITER = {sizeof(Film), open_film,  add_picture,
                            finish_film,  clear_film, read_scene};
