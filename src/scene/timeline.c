#include "scene/timeline_build.h"

#include "base/names.h"

double cue_share(const Cue *cue, double time)
{
    if (time < cue->at)
        return 0;
    return ease_apply(cue->ease, cue->change > 0 ? (time - cue->at) / cue->change : 1);
}

int timeline_find_track(const Timeline *timeline, const Node *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < timeline->track_count; i++) {
        const char *candidate = timeline->tracks[i].name;
        if (candidate && node_is(name, candidate))
            return (int)i;
        if (candidate)
            g_ptr_array_add(names, (char *)candidate);
    }
    if (names->len == 0) {
        node_fail(name, error,
                  "there is no track '%s'; make one first, as in track: {name: %s, species: A}",
                  name->text, name->text);
        return -1;
    }
    g_ptr_array_add(names, NULL);
    node_unknown(name, "track", name->text, (const char *const *)names->pdata, error);
    return -1;
}

static int by_time(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    const Cue *first = a, *second = b;
    if (first->at != second->at)
        return first->at < second->at ? -1 : 1;
    /* World times before `start` all fall at screen time 0. */
    const double ahead = first->direction->position - second->direction->position;
    return first->at > 0 ? 0 : (ahead > 0) - (ahead < 0);
}

static bool add_track(Timeline *timeline, Tracking tracking, const Node *node, double at,
                      GError **error)
{
    for (size_t i = 0; tracking.name && i < timeline->track_count; i++)
        if (timeline->tracks[i].name && name_equal(timeline->tracks[i].name, tracking.name))
            return node_fail(node, error, "another track is already named '%s'", tracking.name);
    if (!node_get(node, "damping") && (tracking.body != BODY_NONE || tracking.heir))
        tracking.damping = 0.5;
    tracking.at = at;
    tracking.end = INFINITY;
    tracking.node = node;
    ((Tracking *)timeline->tracks)[timeline->track_count++] = tracking;
    return true;
}

/* `follow: {body: largest}` makes a track of its own, which is drawn only as far as it asks. */
static bool add_followed(Timeline *timeline, CameraMove *move, double at, const World *world,
                         GError **error)
{
    Tracking tracking = {0};
    if (!settings_read(TRACKING_SETTINGS, move->follow, &tracking, error) ||
        !tracking_check(&tracking, move->follow, world, error))
        return false;
    tracking.ring = tracking.ring && node_get(move->follow, "ring");
    if (!node_get(move->follow, "trail"))
        tracking.trail.amount = 0;
    move->track = (int)timeline->track_count;
    return add_track(timeline, tracking, move->follow, at, error);
}

static bool gather_tracks(Timeline *timeline, const World *world, GError **error)
{
    for (size_t i = 0; i < timeline->cue_count; i++) {
        const Cue *cue = &timeline->cues[i];
        const Direction *direction = cue->direction;
        CameraMove *move = direction->camera;
        if (direction->track &&
            !add_track(timeline, *direction->track, node_get(cue->node, "track"), cue->at, error))
            return false;
        if (move && move->follow && move->follow->kind == NODE_MAP &&
            !add_followed(timeline, move, cue->at, world, error))
            return false;
    }
    return true;
}

static bool find_started_track(const Timeline *timeline, const Node *name, double time, int *index,
                               GError **error)
{
    *index = timeline_find_track(timeline, name, error);
    return *index >= 0 &&
           (timeline->tracks[*index].at <= time ||
            node_fail(name, error, "'%s' is not tracked until %g s, after this entry at %g s",
                      name->text, timeline->tracks[*index].at, time));
}

static bool resolve_names(Timeline *timeline, Cue *cue, const World *world, GError **error)
{
    CameraMove *move = cue->direction->camera;
    if (move && move->follow && move->follow->kind != NODE_MAP &&
        !find_started_track(timeline, move->follow, cue->at, &move->track, error))
        return false;
    if (cue->direction->untrack) {
        int index;
        if (!find_started_track(timeline, cue->direction->untrack, cue->at, &index, error))
            return false;
        Tracking *tracking = (Tracking *)&timeline->tracks[index];
        tracking->end = fmin(tracking->end, cue->at);
    }
    return overlays_resolve(&cue->overlays, cue->node, timeline, world, error);
}

bool timeline_build(Timeline *timeline, Entry *entries, size_t count, const World *world,
                    GError **error)
{
    Document *document = world->source->document;
    Cue *cues = document_alloc(document, count * sizeof *cues);
    for (size_t i = 0; i < count; i++)
        cues[i] = entries[i].cue;
    g_qsort_with_data(cues, (int)count, sizeof *cues, by_time, NULL); /* which is stable */
    *timeline = (Timeline){cues, count, document_alloc(document, 2 * count * sizeof(Tracking)), 0};
    if (!gather_tracks(timeline, world, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!resolve_names(timeline, &cues[i], world, error))
            return false;
    return true;
}
