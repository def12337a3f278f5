#include "director/provenance.h"

#include "base/names.h"
#include "scene/embed.h"
#include "scene/script.h"

#include <string.h>

/* One timeline entry that changes the world. */
typedef struct {
    const Cue *cue;
    const char *text;
} Cause;

struct Provenance {
    const Shot *shot;
    const World *world;
    Document *memory;
    const char *prefix;
    GArray *causes;
};

static void add_text(GChecksum *checksum, const char *text)
{
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_number(GChecksum *checksum, double number)
{
    g_checksum_update(checksum, (const guchar *)&number, sizeof number);
}

static bool changes_world(const Model *model, const char *key)
{
    static const char *const EDITS[] = {"set", "undo", "stir", "add", "erase", NULL};
    bool found = name_find(EDITS, key) >= 0;
    for (const Action *action = model->actions; action && action->setting.key; action++)
        found |= name_equal(action->setting.key, key);
    return found;
}

static bool append_value(GString *text, const Node *value)
{
    g_autofree char *yaml = embed_node(value, NULL, NULL);
    if (yaml)
        g_string_append_printf(text, "%s=%s", value->key, yaml);
    return yaml != NULL;
}

static bool add_cause(Provenance *provenance, const Cue *cue)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < cue->node->count; i++)
        if (changes_world(provenance->world->model, cue->node->items[i]->key) &&
            !append_value(text, cue->node->items[i]))
            return false;
    const WorldTime *span = cue->direction->over_world;
    const Cause cause = {
        cue, document_printf(provenance->memory, "%s %s %a", text->str, ease_name(cue->ease),
                             span ? world_time_steps(*span, provenance->world->info.dt) : -1)};
    if (text->len > 0)
        g_array_append_val(provenance->causes, cause);
    return true;
}

Provenance *provenance_new(const Shot *shot, const World *world)
{
    Document *memory = document_new();
    Provenance *provenance = document_alloc(memory, sizeof *provenance);
    *provenance = (Provenance){shot, world, memory, NULL, document_array(memory, sizeof(Cause))};
    g_autoptr(GString) text = g_string_new(world->model->name);
    bool ok = true;
    for (size_t i = 0; ok && i < world->source->count; i++)
        ok = settings_find(WORLD_SETTINGS, world->source->items[i]->key) ||
             append_value(text, world->source->items[i]);
    for (size_t i = 0; ok && world == shot->cast.main && i < shot->timeline.cue_count; i++)
        ok = add_cause(provenance, &shot->timeline.cues[i]);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(checksum, text->str);
    add_number(checksum, (double)script_sample_stride(shot->script, &world->info));
    add_number(checksum, script_window(shot->script, &world->info));
    provenance->prefix = document_printf(memory, "%s-", hash_from_checksum(checksum).hex);
    if (!ok)
        document_free(memory);
    return ok ? provenance : NULL;
}

void provenance_free(Provenance *provenance)
{
    if (provenance)
        document_free(provenance->memory);
}

const char *provenance_prefix(const Provenance *provenance)
{
    return provenance->prefix;
}

int64_t provenance_step(const Provenance *provenance, const char *name)
{
    return g_ascii_strtoll(name + strlen(provenance->prefix), NULL, 10);
}

static void add_clock(GChecksum *checksum, const Clock *clock, int64_t step)
{
    for (guint i = 0; i < clock->ramps->len; i++) {
        const Ramp *ramp = &g_array_index(clock->ramps, Ramp, i);
        if (i > 0 && ramp->position > (double)step + 1)
            break;
        const double numbers[] = {ramp->time, ramp->position, ramp->from, ramp->to, ramp->over};
        g_checksum_update(checksum, (const guchar *)numbers, sizeof numbers);
        add_text(checksum, ramp->ease ? ease_name(ramp->ease) : "");
    }
}

static void add_tracking(GChecksum *checksum, const Tracking *tracking, double dt)
{
    const Point near = tracking->near ? *tracking->near : (Point){INFINITY, INFINITY};
    const double numbers[] = {tracking->at,
                              tracking->id ? *tracking->id : -1,
                              tracking->species ? *tracking->species : -1,
                              near.x,
                              near.y,
                              tracking->body,
                              world_time_steps(tracking->trail, dt),
                              tracking->heir,
                              tracking->damping};
    g_checksum_update(checksum, (const guchar *)numbers, sizeof numbers);
}

char *provenance_name(const Provenance *provenance, int64_t step, size_t tracks, bool score)
{
    const Shot *shot = provenance->shot;
    g_autoptr(GChecksum) state = g_checksum_new(G_CHECKSUM_SHA256);
    bool uses_clock = tracks > 0;
    for (guint i = 0; i < provenance->causes->len; i++) {
        const Cause *cause = &g_array_index(provenance->causes, Cause, i);
        if (cause->cue->direction->position >= (double)step)
            continue;
        const double timing[] = {cause->cue->at, cause->cue->change,
                                 cause->cue->direction->position};
        g_checksum_update(state, (const guchar *)timing, sizeof timing);
        add_text(state, cause->text);
        uses_clock = true;
    }
    for (size_t i = 0; i < tracks; i++)
        add_tracking(state, &shot->timeline.tracks[i], provenance->world->info.dt);
    if (uses_clock)
        add_clock(state, &shot->script->clock, step);
    g_autoptr(GChecksum) sound = g_checksum_new(G_CHECKSUM_SHA256);
    add_clock(sound, &shot->script->clock, step);
    add_number(sound, shot->duration);
    return g_strdup_printf("%s%" G_GINT64_FORMAT "-%s-%s", provenance->prefix, step,
                           hash_from_checksum(state).hex,
                           score ? hash_from_checksum(sound).hex : "");
}
