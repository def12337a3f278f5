#include "scene/timeline_build.h"

#include "base/names.h"

double cue_share(const Cue *cue, double time)
{
    if (time < cue->at)
        return 0;
    return ease_apply(cue->ease, cue->change > 0 ? (time - cue->at) / cue->change : 1);
}

/* The index of the track that a node names, or -1 with an error. */
static int find_track(const Timeline *timeline, const Node *name, GError **error)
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

static bool add_track(GArray *tracks, Tracking tracking, const Node *node, double at, double end,
                      GError **error)
{
    for (guint i = 0; tracking.name && i < tracks->len; i++) {
        const char *taken = g_array_index(tracks, Tracking, i).name;
        if (taken && name_equal(taken, tracking.name))
            return node_fail(node, error, "another track is already named '%s'", tracking.name);
    }
    if (!node_get(node, "damping") && (tracking.body != BODY_NONE || tracking.heir))
        tracking.damping = 0.5;
    tracking.at = at;
    tracking.end = end;
    tracking.node = node;
    g_array_append_val(tracks, tracking);
    return true;
}

/* Keys in place of a name, as in `follow: {body: largest}`, make a track that is drawn only as far
   as they ask. Unless they name it for later entries, it lasts until `end`. */
static bool add_inline(GArray *tracks, const Node *keys, double at, double end, const World *world,
                       int *index, GError **error)
{
    if (!keys || keys->kind != NODE_MAP)
        return true;
    Tracking tracking = {0};
    if (!settings_read(TRACKING_SETTINGS, keys, &tracking, error) ||
        !tracking_check(&tracking, keys, world, error))
        return false;
    tracking.ring = tracking.ring && node_get(keys, "ring");
    if (!node_get(keys, "trail"))
        tracking.trail.amount = 0;
    *index = (int)tracks->len;
    return add_track(tracks, tracking, keys, at, tracking.name ? INFINITY : end, error);
}

static bool gather_tracks(GArray *tracks, const Cue *cue, const World *world, GError **error)
{
    const Tracking *own = cue->direction->track;
    CameraMove *move = cue->direction->camera;
    if (own && !add_track(tracks, *own, node_get(cue->node, "track"), cue->at, INFINITY, error))
        return false;
    if (move && !add_inline(tracks, move->follow, cue->at, INFINITY, world, &move->track, error))
        return false;
    const double end = cue->over > 0 ? cue->at + cue->over : INFINITY;
    g_autoptr(GPtrArray) shown = overlays_tracks(&cue->overlays);
    for (guint i = 0; i < shown->len; i++) {
        TrackName *track = shown->pdata[i];
        if (!add_inline(tracks, track->name, cue->at, end, world, &track->index, error))
            return false;
    }
    return true;
}

static bool find_started_track(const Timeline *timeline, const Node *name, double time, int *index,
                               GError **error)
{
    *index = find_track(timeline, name, error);
    return *index >= 0 &&
           (timeline->tracks[*index].at <= time ||
            node_fail(name, error, "'%s' is not tracked until %g s, after this entry at %g s",
                      name->text, timeline->tracks[*index].at, time));
}

static bool resolve_names(Timeline *timeline, const Cue *cue, GError **error)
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
    g_autoptr(GPtrArray) shown = overlays_tracks(&cue->overlays);
    for (guint i = 0; i < shown->len; i++) {
        TrackName *track = shown->pdata[i];
        if (track->name->kind != NODE_MAP)
            track->index = find_track(timeline, track->name, error);
        if (track->index < 0)
            return false;
    }
    return true;
}

bool timeline_build(Timeline *timeline, Entry *entries, size_t count, const World *world,
                    GError **error)
{
    Document *document = world->source->document;
    Cue *cues = document_alloc(document, count * sizeof *cues);
    for (size_t i = 0; i < count; i++)
        cues[i] = entries[i].cue;
    g_qsort_with_data(cues, (int)count, sizeof *cues, by_time, NULL); /* which is stable */
    GArray *tracks = document_array(document, sizeof(Tracking));
    for (size_t i = 0; i < count; i++)
        if (!overlays_check(&cues[i].overlays, cues[i].node, world, error) ||
            !gather_tracks(tracks, &cues[i], world, error))
            return false;
    *timeline = (Timeline){cues, count, (const Tracking *)tracks->data, tracks->len};
    for (size_t i = 0; i < count; i++)
        if (!resolve_names(timeline, &cues[i], error))
            return false;
    return true;
}
