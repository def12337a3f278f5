#include "regress/capture.h"

#include "base/names.h"
#include "base/number.h"
#include "regress/ingredients.h"
#include "render/player.h"

enum { MOST_STRETCHES = 60, MILESTONES_AN_OCTAVE = 8 };

typedef struct {
    const Scene *scene;
    Capture *capture;
    Player *player;
    GArray *ingredients, *milestones;
    size_t shots_over;
} Session;

static int compare_times(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* On a whole millisecond, for a short file name. */
static void add_middle(GArray *times, double from, double length)
{
    const double time = floor((from + length / 2) * 1000) / 1000;
    g_array_append_val(times, time);
}

static GArray *checkpoint_times(const Scene *scene)
{
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    const List written = scene->checks.checkpoints;
    g_array_append_vals(times, written.items, (guint)written.count);
    if (written.count == 0) {
        g_array_append_vals(times, (double[]){0, scene->duration}, 2);
        for (size_t i = 0; i < scene->shot_count; i++)
            add_middle(times, scene->shots[i].offset, scene->shots[i].duration);
    }
    g_array_sort(times, compare_times);
    for (guint i = times->len - 1; i > 0; i--)
        if (g_array_index(times, double, i) == g_array_index(times, double, i - 1))
            g_array_remove_index(times, i);
    return times;
}

/* Every step at first and then ever fewer, which places a divergence to within an eighth. */
static bool is_milestone(G_GNUC_UNUSED void *context, G_GNUC_UNUSED size_t shot, int64_t step)
{
    while (step >= 2 * MILESTONES_AN_OCTAVE && step % 2 == 0)
        step /= 2;
    return step < 2 * MILESTONES_AN_OCTAVE;
}

static void take_milestone(void *context, size_t shot, int64_t step, Hash hash)
{
    Session *session = context;
    const Milestone milestone = {(int)shot + 1, (uint64_t)step,
                                 document_printf(session->scene->document, "%s", hash.hex)};
    g_array_append_val(session->milestones, milestone);
}

static int compare_milestones(const void *a, const void *b)
{
    const Milestone *first = a, *second = b;
    return first->shot != second->shot
               ? first->shot - second->shot
               : (first->step > second->step) - (first->step < second->step);
}

/* The reduced pixels that the box touches. */
static PixelBox reduced(PixelBox box, int reduction)
{
    const int left = box.x / reduction, top = box.y / reduction;
    return (PixelBox){left, top, (box.x + box.width + reduction - 1) / reduction - left,
                      (box.y + box.height + reduction - 1) / reduction - top};
}

static bool is_named(const Region *region, const char *name)
{
    return name_equal(region->kind, name) || (region->letter && name_equal(region->letter, name));
}

static void place_regions(const Session *session, Still *still)
{
    const Scene *scene = session->scene;
    const int reduction = session->capture->reduction;
    g_autoptr(GArray) found =
        painter_regions(player_painter(session->player), player_frame(session->player));
    still->regions =
        (List){document_alloc(scene->document, found->len * sizeof(Region)), found->len};
    Region *regions = still->regions.items;
    for (guint i = 0; i < found->len; i++) {
        regions[i] = g_array_index(found, Region, i);
        regions[i].box = reduced(regions[i].box, reduction);
    }
    still->ignored = document_array(scene->document, sizeof(PixelBox));
    for (size_t i = 0; i < scene->checks.ignored.count; i++) {
        const Ignored *ignored = (const Ignored *)scene->checks.ignored.items + i;
        const PixelBox box = reduced(ignored->box, reduction);
        g_array_append_val(still->ignored, box);
        for (guint j = 0; ignored->panel && j < found->len; j++)
            if (is_named(&regions[j], ignored->panel))
                g_array_append_val(still->ignored, regions[j].box);
    }
}

static bool take_drawing(Session *session, Checkpoint *checkpoint, Still *still, GError **error)
{
    Document *document = session->scene->document;
    const Picture *picture = player_picture(session->player, error);
    if (!picture)
        return false;
    checkpoint->pixels = document_printf(document, "%s", picture_hash(picture).hex);
    still->image =
        document_keep(document, image_from_picture(picture, session->capture->reduction, error),
                      (GDestroyNotify)image_free);
    if (!still->image)
        return false;
    place_regions(session, still);
    g_auto(GStrv) fonts = painter_fonts(player_painter(session->player));
    for (char **font = fonts; *font; font++)
        if (!ingredients_add_font(session->ingredients, document, *font, error))
            return false;
    return true;
}

/* The player would leap over a shot, or the rest of one, that has no checkpoint. */
static bool play_until(Session *session, double time, GError **error)
{
    const Scene *scene = session->scene;
    for (; session->shots_over + 1 < scene->shot_count; session->shots_over++) {
        const Shot *shot = &scene->shots[session->shots_over];
        const double last_moment = shot->offset + shot->duration - 1e-6;
        if (last_moment > time)
            break;
        if (!player_seek(session->player, last_moment, error))
            return false;
    }
    return player_seek(session->player, time, error);
}

static const Node *blame_checks(const Scene *scene, const char *key)
{
    return node_blame(node_blame(scene->root, "test"), key);
}

static bool take_checkpoints(Session *session, bool draws, GError **error)
{
    const Scene *scene = session->scene;
    g_autoptr(GArray) times = checkpoint_times(scene);
    const double last = g_array_index(times, double, times->len - 1);
    if (last > scene->duration)
        return node_fail(blame_checks(scene, "checkpoints"), error,
                         "%s s is past the end of the scene, which lasts %s s",
                         number_format(last).text, number_format(scene->duration).text);
    Checkpoint *checkpoints = document_alloc(scene->document, times->len * sizeof *checkpoints);
    Still *stills = document_alloc(scene->document, times->len * sizeof *stills);
    session->capture->manifest.checkpoints = (List){checkpoints, times->len};
    session->capture->stills = stills;
    for (guint i = 0; i < times->len; i++) {
        const double at = g_array_index(times, double, i);
        if (!play_until(session, at, error))
            return false;
        const Frame *frame = player_frame(session->player);
        const Hash world = player_world_hash(session->player);
        checkpoints[i] = (Checkpoint){at, (uint64_t)frame->views[0].step,
                                      .world = document_printf(scene->document, "%s", world.hex)};
        stills[i].shot = (int)(frame->shot - scene->shots) + 1;
        if (draws && !take_drawing(session, &checkpoints[i], &stills[i], error))
            return false;
    }
    return play_until(session, scene->duration, error);
}

/* A mistyped name would otherwise ignore nothing, and say nothing. */
static bool check_ignored(const Scene *scene, const Capture *capture, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < capture->manifest.checkpoints.count; i++)
        for (size_t j = 0; j < capture->stills[i].regions.count; j++) {
            const Region *region = (const Region *)capture->stills[i].regions.items + j;
            const char *const both[] = {region->letter, region->kind};
            for (int k = 0; k < 2; k++)
                if (both[k] && !g_ptr_array_find_with_equal_func(names, both[k], g_str_equal, NULL))
                    g_ptr_array_add(names, (char *)both[k]);
        }
    g_ptr_array_add(names, NULL);
    const char *const *known = (const char *const *)names->pdata;
    for (size_t i = 0; i < scene->checks.ignored.count; i++) {
        const char *panel = ((const Ignored *)scene->checks.ignored.items)[i].panel;
        if (panel && name_find(known, panel) < 0)
            return node_unknown(blame_checks(scene, "ignore"), "panel", panel, known, error);
    }
    return true;
}

typedef struct {
    Soundtrack *soundtrack;
    int64_t position, end;
} Listener;

static int listen_on(void *context, int count, float *samples, GError **error)
{
    Listener *listener = context;
    const int64_t first = listener->position;
    listener->position = MIN(first + count, listener->end);
    const size_t length = (size_t)(listener->position - first);
    return soundtrack_read(listener->soundtrack, first, length, samples, error) ? (int)length : -1;
}

static bool take_sound(Session *session, GError **error)
{
    const Scene *scene = session->scene;
    Manifest *manifest = &session->capture->manifest;
    Listener listener = {player_soundtrack(session->player, error), 0, sample_at(scene->duration)};
    if (listener.soundtrack)
        manifest->sound =
            soundprint_take(scene->document, (int)ceil(scene->duration / MOST_STRETCHES), listen_on,
                            &listener, error);
    if (soundtrack_has_recordings(scene))
        ingredients_add_decoders(session->ingredients, scene->document);
    return manifest->sound != NULL;
}

Capture *capture_scene(const Scene *scene, Engine *engine, bool world_only, GError **error)
{
    const Checks *checks = &scene->checks;
    const bool draws = !world_only && checks_compare(checks, LAYER_DRAWING);
    const bool sounds =
        !world_only && checks_compare(checks, LAYER_SOUND) && soundtrack_wanted(scene);
    const Extent size = scene->page.pixels;
    Capture *capture = document_alloc(scene->document, sizeof *capture);
    capture->manifest = (Manifest){MANIFEST_FORMAT, .size = size};
    capture->reduction = (MAX(size.width, size.height) - 1) / checks->picture_side + 1;

    GArray *ingredients = document_array(scene->document, sizeof(Ingredient));
    GArray *milestones = document_array(scene->document, sizeof(Milestone));
    Session session = {scene, capture, .ingredients = ingredients, .milestones = milestones};
    const PlayerOptions options = {.world_hashes = true,
                                   .sound = sounds,
                                   .blind = !draws,
                                   .watcher = {is_milestone, take_milestone, &session}};
    g_autoptr(Player) player = session.player = player_new(scene, engine, options, error);
    if (draws)
        ingredients_add_drawing(ingredients, scene->document);
    if (!player || !take_checkpoints(&session, draws, error) ||
        (draws && !check_ignored(scene, capture, error)) ||
        (sounds && !take_sound(&session, error)))
        return NULL;
    g_array_sort(milestones, compare_milestones);
    capture->manifest.made_with = (List){ingredients->data, ingredients->len};
    capture->manifest.milestones = (List){milestones->data, milestones->len};
    return capture;
}
