#include "render/review.h"

#include "render/estimate.h"
#include "render/player.h"
#include "scene/script.h"

enum { INSPECTED_MOMENTS = 60 };

static const double NEAREST_MOMENTS = 1; /* screen seconds */
static const double CHEAP_SECONDS = 1;
static const double MANY_NEIGHBOURS = 2000; /* 40 times the default world's */

static int rising(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* What an entry shows is at its best midway, and a move at its end. */
static double telling_time(const Cue *cue)
{
    const Direction *direction = cue->direction;
    const bool moves =
        direction->camera || direction->set || direction->undo || direction->speed || cue->layout;
    return cue->at + (cue->over == 0                ? 2 * cue->fade
                      : moves && !cue->overlays.say ? cue->over
                                                    : cue->over / 2);
}

static void add_shot_moments(GArray *moments, const Shot *shot, double end)
{
    const double first = shot->offset + shot->dissolve;
    g_array_append_val(moments, first);
    for (size_t i = 0; i < shot->timeline.cue_count; i++) {
        const double time = shot->offset + telling_time(&shot->timeline.cues[i]);
        if (time > first && time < end)
            g_array_append_val(moments, time);
    }
    for (int quarter = 1; shot->timeline.cue_count == 0 && quarter < 4; quarter++) {
        const double time = lerp(first, end, quarter / 4.0);
        g_array_append_val(moments, time);
    }
}

GArray *review_moments(const Scene *scene, size_t most)
{
    GArray *moments = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < scene->shot_count; i++)
        add_shot_moments(moments, &scene->shots[i],
                         i + 1 < scene->shot_count ? scene->shots[i + 1].offset : scene->duration);
    g_array_append_val(moments, scene->duration);
    g_array_sort(moments, rising);
    /* Drop the earlier of the closest two, until they are few enough and none is a near twin. */
    const double *times = (const double *)moments->data;
    while (moments->len > 2) {
        guint closest = 1;
        for (guint i = 2; i + 1 < moments->len; i++)
            if (times[i + 1] - times[i] < times[closest + 1] - times[closest])
                closest = i;
        if (moments->len <= most && times[closest + 1] - times[closest] >= NEAREST_MOMENTS)
            break;
        g_array_remove_index(moments, closest);
    }
    return moments;
}

G_GNUC_PRINTF(3, 4)
static void warn(GStrvBuilder *warnings, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GError) located = NULL;
    const Node place = {.place = node->place};
    node_fail(&place, &located, "warning: %s", message);
    g_strv_builder_add(warnings, located->message);
}

static void warn_of_timing(GStrvBuilder *warnings, const Scene *scene, const Shot *shot)
{
    for (size_t i = 0; i < shot->timeline.cue_count; i++) {
        const Cue *cue = &shot->timeline.cues[i];
        /* Chapters and recordings belong to the whole film. */
        const bool outlasts = cue->chapter || cue->clips.voice || cue->clips.music;
        const double end = outlasts ? scene->duration - shot->offset : shot->duration;
        if (cue->at > end)
            warn(warnings, cue->node,
                 "this entry begins at %g s, past the end at %g s, so it never shows", cue->at,
                 end);
        else if (cue->at + cue->over > end + 1e-6 && !cue->clips.music)
            warn(warnings, cue->node,
                 "this entry lasts until %g s, past the end at %g s, so it is cut short",
                 cue->at + cue->over, end);
    }
}

static void warn_of_crowding(GStrvBuilder *warnings, const Node *blame, Cost cost)
{
    warn(warnings, blame,
         "with this %s each particle meets about %.0f others, so a step takes about %s and four "
         "times as long with twice the particles; lower %s as their number grows",
         cost.reach_key, 1000 * rint(cost.neighbours / 1000),
         estimate_time_text(cost.step_seconds).text, cost.reach_key);
}

/* Once for a shot: its worlds are often variants of one. */
static void warn_of_cost(GStrvBuilder *warnings, const Shot *shot)
{
    for (guint i = 0; i < shot->cast.views->len; i++) {
        const World *world = g_array_index(shot->cast.views, ViewPlan, i).world;
        const Cost cost = world->info.cost;
        if (cost.neighbours > MANY_NEIGHBOURS) {
            warn_of_crowding(warnings, node_blame(world->source, cost.reach_key), cost);
            return;
        }
    }
    const GArray *revisions = shot->script->edits.revisions;
    for (guint i = 0; i < revisions->len; i++) {
        const Revision *revision = &g_array_index(revisions, Revision, i);
        const Cost cost = shot->cast.main->model->describe(revision->after).cost;
        if (cost.neighbours > MANY_NEIGHBOURS) {
            warn_of_crowding(warnings, revision->span.cue->node, cost);
            return;
        }
    }
}

static bool warn_of_pictures(GStrvBuilder *warnings, const Scene *scene, Engine *engine,
                             GError **error)
{
    const Node whole = {.place.source = scene->root->place.source};
    const Estimate estimate = estimate_scene(scene);
    if (estimate.dearest_step > CHEAP_SECONDS) {
        warn(warnings, &whole, "the world is too heavy to check its pictures; look at a still");
        return true;
    }
    const PlayerOptions options = {.rehearse = estimate.simulating > CHEAP_SECONDS};
    g_autoptr(Player) player = player_new(scene, engine, options, error);
    g_autoptr(GArray) moments = review_moments(scene, INSPECTED_MOMENTS);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; player && i < moments->len; i++) {
        const double time = g_array_index(moments, double, i);
        if (!player_seek(player, time, error))
            return false;
        g_auto(GStrv) faults = painter_inspect(player_painter(player), player_frame(player));
        for (char **fault = faults; fault && *fault; fault++)
            if (g_hash_table_add(seen, g_strdup(*fault)))
                warn(warnings, &whole, i == 0 ? "%s" : "%s (at %g s)", *fault, time);
    }
    return player != NULL;
}

GStrv review_warnings(const Scene *scene, Engine *engine, GError **error)
{
    g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
    for (size_t i = 0; i < scene->shot_count; i++) {
        warn_of_timing(warnings, scene, &scene->shots[i]);
        warn_of_cost(warnings, &scene->shots[i]);
    }
    return soundtrack_check(scene, error) && warn_of_pictures(warnings, scene, engine, error)
               ? g_strv_builder_end(warnings)
               : NULL;
}
