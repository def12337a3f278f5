#include "director/stage.h"

#include "director/between.h"
#include "director/history.h"
#include "director/operator.h"
#include "scene/path.h"
#include "scene/script.h"

typedef struct {
    Snapshot *snapshot;
    Measures measures;
    Hash hash;
} Moment;

struct Stage {
    const Shot *shot;
    const World *world;
    bool hashes;
    RunWatcher watcher;
    Run *run;
    History *history;
    Moment before; /* the last whole step, since the run may be one ahead */

    /* Only for the main world. */
    Tracker *tracker;
    Operator *op;
    size_t next_cue;
};

static bool arrived(void *context, Run *run, GError **error)
{
    const Stage *stage = context;
    return history_record(stage->history, run, error) &&
           (!stage->tracker || tracker_record(stage->tracker, run, error)) &&
           (!stage->watcher.arrived || stage->watcher.arrived(stage->watcher.context, run, error));
}

static void touched(void *context, Run *run, double time)
{
    tracker_confirm(((Stage *)context)->tracker, run, time);
}

Stage *stage_new(const Shot *shot, const World *world, Engine *engine, bool hashes,
                 RunWatcher watcher, GError **error)
{
    g_autoptr(Stage) stage = g_new(Stage, 1);
    *stage = (Stage){shot, world, hashes, watcher, .history = history_new(shot, world)};
    const bool is_main = world == shot->cast.main;
    if (is_main) {
        stage->tracker = tracker_new(shot);
        stage->op = operator_new(shot, stage->tracker);
    }
    stage->run = run_new(world, is_main ? &shot->script->edits : NULL, engine,
                         (RunWatcher){arrived, touched, stage}, error);
    return stage->run ? g_steal_pointer(&stage) : NULL;
}

void stage_free(Stage *stage)
{
    if (!stage)
        return;
    snapshot_unref(stage->before.snapshot);
    operator_free(stage->op);
    tracker_free(stage->tracker);
    history_free(stage->history);
    run_free(stage->run);
    g_free(stage);
}

Run *stage_run(const Stage *stage)
{
    return stage->run;
}

Instant instant_of_step(const Shot *shot, const World *world, int64_t step)
{
    const double time = clock_reaches(&shot->script->clock, (double)step / shot_pace(shot, world));
    /* The clock's answer is a few nanoseconds early, which would miss a cue at a round time. */
    return (Instant){fmin(shot->duration, fmax(time, rint(time * 1e6) / 1e6)), (double)step, true};
}

/* Leaves `before` at the last whole step, and the run at the next if the position lies between. */
static bool advance(Stage *stage, Instant instant, GError **error)
{
    const int64_t step = (int64_t)instant.position;
    const bool between = instant.position > (double)step;
    if (run_step(stage->run) <= step) {
        if (!run_advance(stage->run, step, between || instant.by_step ? INFINITY : instant.time,
                         error))
            return false;
        Snapshot *snapshot = run_snapshot(stage->run, error);
        if (!snapshot)
            return false;
        snapshot_unref(stage->before.snapshot);
        stage->before = (Moment){snapshot_ref(snapshot), *run_measures(stage->run),
                                 stage->hashes ? run_hash(stage->run) : (Hash){""}};
    }
    return !between || run_advance(stage->run, step + 1, instant.time, error);
}

static double shown_position(const Stage *stage, double position)
{
    return stage->shot->script->interpolate ? position : floor(position);
}

/* Tracks and camera moves begin with the world as it is at their own times, not at a frame's. */
static bool begin_cues(Stage *stage, Instant instant, GError **error)
{
    const Timeline *timeline = &stage->shot->timeline;
    for (; stage->next_cue < timeline->cue_count &&
           timeline->cues[stage->next_cue].at <= instant.time;
         stage->next_cue++) {
        const Cue *cue = &timeline->cues[stage->next_cue];
        if (!cue->direction->track && !cue->direction->camera)
            continue;
        const Instant then = {
            cue->at, fmin(instant.position, clock_position(&stage->shot->script->clock, cue->at)),
            false};
        if (!advance(stage, then, error))
            return false;
        const Points *before =
            (double)run_step(stage->run) > then.position ? &stage->before.snapshot->points : NULL;
        if (!tracker_start(stage->tracker, cue->at, stage->run, before, error))
            return false;
        if (cue->direction->camera)
            operator_begin(stage->op, cue, shown_position(stage, then.position));
    }
    return true;
}

static void free_points(void *points)
{
    points_clear(points);
}

static bool show_world(Stage *stage, Instant instant, View *view, Document *memory, GError **error)
{
    const double position = shown_position(stage, instant.position);
    view->step = (int64_t)position;
    view->blend = position - (double)view->step;
    view->time = position * stage->world->info.dt;
    view->hash = stage->before.hash;
    /* Even without interpolation, what is added in a pause between two steps shows at once. */
    const bool looks_ahead =
        run_step(stage->run) > view->step && (view->blend > 0 || run_touched(stage->run));
    Snapshot *after = looks_ahead ? run_snapshot(stage->run, error) : stage->before.snapshot;
    if (!after)
        return false;
    view->before =
        document_keep(memory, snapshot_ref(stage->before.snapshot), (GDestroyNotify)snapshot_unref);
    view->after = document_keep(memory, snapshot_ref(after), (GDestroyNotify)snapshot_unref);
    view->points = after->points;
    Measures now = stage->before.measures;
    if (looks_ahead) {
        Points *points = document_keep(memory, document_alloc(memory, sizeof *points), free_points);
        if (!points_between(points, &view->before->points, &after->points, view->blend,
                            stage->world->info.space, error))
            return false;
        view->points = *points;
        now = measures_between(&now, run_measures(stage->run),
                               run_touched(stage->run) ? 1 : view->blend);
    }
    history_show(stage->history, &now, view, memory);
    return true;
}

static void show_params(const Stage *stage, Instant instant, View *view, Document *memory)
{
    const Model *model = stage->world->model;
    const Edits *edits = &stage->shot->script->edits;
    view->params = stage->world->params;
    view->edited =
        stage->tracker && (instant.by_step ? (double)edits->first_step <= instant.position
                                           : edits->first_time <= instant.time);
    if (view->edited) {
        void *params = document_copy(memory, view->params, model->params_size);
        view->revision = instant.by_step
                             ? edits_params_at_step(edits, model, (int64_t)instant.position, params)
                             : edits_params_at_time(edits, model, instant.time, params);
        view->params = params;
    }
    view->info = model->describe(view->params);
}

/* It comes just before the hand moves, and goes just after. */
static void show_cursor(const Cue *cue, const Stroke *stroke, double time, Cursor *cursor)
{
    if (!stroke || !stroke->cursor)
        return;
    const double away = fmax(cue->at - time, time - cue->at - cue->over);
    const double opacity = away <= 0 ? 1 : 1 - away / cue->fade;
    if (opacity > cursor->opacity)
        *cursor = (Cursor){opacity,
                           path_point(stroke->path.items, stroke->path.count, cue_share(cue, time)),
                           stroke->radius};
}

static void show_cues(const Timeline *timeline, double time, View *view)
{
    for (const Cue *cue = timeline->cues; cue < timeline->cues + timeline->cue_count; cue++) {
        const Direction *direction = cue->direction;
        show_cursor(cue, direction->stir, time, &view->cursor);
        show_cursor(cue, direction->add, time, &view->cursor);
        show_cursor(cue, direction->erase, time, &view->cursor);
        if (cue->at <= time && direction->pair.count > 0) {
            view->has_pair = true;
            memcpy(view->pair, direction->pair.items, sizeof view->pair);
        }
    }
}

bool stage_show(Stage *stage, Instant instant, View *view, Document *memory, GError **error)
{
    *view = (View){.world = stage->world};
    if ((stage->tracker && !begin_cues(stage, instant, error)) || !advance(stage, instant, error))
        return false;
    show_params(stage, instant, view, memory);
    if (!show_world(stage, instant, view, memory, error))
        return false;
    if (!stage->tracker) {
        view->camera = camera_posed(camera_home(view->info.space), &stage->shot->script->camera);
        return true;
    }
    const double position = shown_position(stage, instant.position);
    tracker_show(stage->tracker, instant.time, position, view, memory);
    view->camera = operator_camera(stage->op, instant.time, position);
    show_cues(&stage->shot->timeline, instant.time, view);
    return true;
}
