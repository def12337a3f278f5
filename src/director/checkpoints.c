#include "director/checkpoints.h"

#include "director/provenance.h"

enum {
    SHORT_LEAP = 8,  /* steps; from frame to frame there is nothing to gain */
    LONG_LEAP = 200, /* its end is saved however quickly it came, as at `start` */
    WORK_MICROSECONDS = 1000000,
    WORK_PER_SAVE = 20, /* so that saving never takes more than a twentieth of the time */
};

struct Checkpoints {
    const Cache *cache;
    const Shot *shot;
    const World *world;
    bool score;
    Archiver *archive;
    void *context;
    Provenance *provenance; /* made when first needed, since it reads the world's files */

    int64_t from, latest, goal;
    size_t tracks;
    int64_t since, worked, work_wanted; /* microseconds */
};

Checkpoints *checkpoints_new(const Cache *cache, const Shot *shot, const World *world, bool score,
                             Archiver *archive, void *context)
{
    const Checkpoints checkpoints = {
        cache, shot, world, score, archive, context, .work_wanted = WORK_MICROSECONDS};
    return g_memdup2(&checkpoints, sizeof checkpoints);
}

void checkpoints_free(Checkpoints *checkpoints)
{
    if (checkpoints)
        provenance_free(checkpoints->provenance);
    g_free(checkpoints);
}

static const Provenance *provenance_of(Checkpoints *checkpoints)
{
    if (!checkpoints->provenance)
        checkpoints->provenance = provenance_new(checkpoints->shot, checkpoints->world);
    return checkpoints->provenance;
}

static int latest_first(const void *a, const void *b, void *provenance)
{
    const int64_t first = provenance_step(provenance, *(char *const *)a),
                  second = provenance_step(provenance, *(char *const *)b);
    return (first < second) - (first > second);
}

static bool restore_latest(Checkpoints *checkpoints, const Provenance *provenance, int64_t latest,
                           GError **error)
{
    g_auto(GStrv) names = cache_list(checkpoints->cache, provenance_prefix(provenance));
    g_qsort_with_data(names, (int)g_strv_length(names), sizeof *names, latest_first,
                      (void *)provenance);
    bool found = false;
    for (char **name = names; *name && !found; name++) {
        const int64_t step = provenance_step(provenance, *name);
        if (step <= checkpoints->from || step > latest)
            continue;
        g_autofree char *wanted =
            provenance_name(provenance, step, checkpoints->tracks, checkpoints->score);
        if (g_str_has_prefix(*name, wanted) &&
            !cache_restore(checkpoints->cache, *name, checkpoints->archive, checkpoints->context,
                           &found, error))
            return false;
        if (found) {
            checkpoints->from = step;
            checkpoints->worked = 0;
        }
    }
    return true;
}

bool checkpoints_leap(Checkpoints *checkpoints, int64_t from, int64_t latest, int64_t goal,
                      size_t tracks, GError **error)
{
    checkpoints->from = from;
    checkpoints->latest = latest;
    checkpoints->goal = goal;
    checkpoints->tracks = tracks;
    const Provenance *provenance = latest - from >= SHORT_LEAP ? provenance_of(checkpoints) : NULL;
    const bool ok = !provenance || restore_latest(checkpoints, provenance, latest, error);
    checkpoints->since = g_get_monotonic_time();
    return ok;
}

void checkpoints_offer(Checkpoints *checkpoints, int64_t step)
{
    const int64_t now = g_get_monotonic_time();
    checkpoints->worked += now - checkpoints->since;
    checkpoints->since = now;
    /* With trails, the same run done again can leap no further than `latest`. */
    const bool ends_long_leap = (step == checkpoints->latest || step == checkpoints->goal) &&
                                step - checkpoints->from >= LONG_LEAP;
    if ((checkpoints->worked < checkpoints->work_wanted && !ends_long_leap) ||
        !provenance_of(checkpoints))
        return;
    g_autofree char *name =
        provenance_name(checkpoints->provenance, step, checkpoints->tracks, checkpoints->score);
    cache_store(checkpoints->cache, name, checkpoints->archive, checkpoints->context);
    checkpoints->since = g_get_monotonic_time();
    checkpoints->worked = 0;
    checkpoints->work_wanted = MAX(WORK_MICROSECONDS, WORK_PER_SAVE * (checkpoints->since - now));
}
