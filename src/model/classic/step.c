/* The two orders of update. docs/arithmetic.md defines every rounding here. */
#include "model/classic/sim.h"

#include <stdatomic.h>

enum { TASK = 128, FASTEST = 100000 /* pixels a step; past it, a world has blown up */ };

static const double WALL_STIFFNESS = 0.1;
static const float AT_REST = 0x1p-60F; /* slower is zero, which keeps subnormal numbers out */

typedef struct {
    Classic *classic;
    Rule rule;
    atomic_bool blown;
} Step;

static double wall_force(double x, int length, double wall)
{
    double force = 0;
    if (wall > 0 && x < wall)
        force += WALL_STIFFNESS * (wall - x);
    if (wall > 0 && x > length - wall)
        force += WALL_STIFFNESS * (length - wall - x);
    return force;
}

static void meet_edges(ClassicEdges edges, float length, float *x, float *v)
{
    if (edges == EDGES_MIRROR) {
        if (*x < 0) {
            *x = -*x;
            *v = -*v;
        }
        if (*x >= length) {
            *x = 2 * length - *x;
            *v = -*v;
        }
    } else if (edges == EDGES_TURN ? *x <= 0 || *x >= length : *x < 0 || *x > length) {
        *x = edges == EDGES_TURN ? *x : CLAMP(*x, 0, length);
        *v = -*v;
    }
}

static void move_axis(Step *step, int length, double force, float *x, float *v)
{
    const ClassicParams *params = &step->classic->params;
    const double kept = 1 - params->viscosity, total = force + wall_force(*x, length, params->wall);
    float speed =
        (float)(params->update == UPDATE_TOGETHER ? *v * kept + total : (*v + total) * kept);
    if (fabsf(speed) > FASTEST || fabsf(*x) > CLASSIC_FARTHEST) {
        step->blown = true;
        return;
    }
    *x += speed;
    meet_edges(params->edges, (float)length, x, &speed);
    *v = fabsf(speed) < AT_REST ? 0 : speed;
}

static void move(Step *step, Atom *atom, Point force)
{
    const ClassicParams *params = &step->classic->params;
    move_axis(step, params->box.width, force.x, &atom->x, &atom->vx);
    move_axis(step, params->box.height, force.y + params->gravity, &atom->y, &atom->vy);
}

static Point force_from(const Classic *classic, const Atom *atom, int source, double affinity)
{
    if (affinity == 0)
        return (Point){0, 0};
    const double radius = classic->params.radius.at[atom->species][source];
    const Pull pull = flock_pull(&classic->flocks[source], atom->x, atom->y, radius);
    return (Point){affinity * ((double)pull.x / PULL_ONE), affinity * ((double)pull.y / PULL_ONE)};
}

static size_t tasks_for(const Flock *flock)
{
    return (flock->count + TASK - 1) / TASK;
}

/* The flocks' copies are the snapshot, so an atom may move as soon as its force is known. */
static void move_together(void *context, size_t task, G_GNUC_UNUSED int worker)
{
    Step *step = context;
    const Classic *classic = step->classic;
    const Flock *flock = classic->flocks;
    for (; task >= tasks_for(flock); flock++)
        task -= tasks_for(flock);
    for (size_t k = task * TASK; k < MIN((task + 1) * TASK, flock->count); k++) {
        Atom *atom = &classic->atoms[flock->by_cell[k]];
        const double *affinities = classic->params.affinity.table.at[atom->species];
        Point sum = {0, 0};
        for (int source = 0; source < classic->params.species; source++) {
            const Point force = force_from(classic, atom, source, affinities[source]);
            sum = (Point){sum.x + force.x, sum.y + force.y};
        }
        move(step, atom, sum);
    }
}

static void step_together(Step *step)
{
    Classic *classic = step->classic;
    size_t tasks = 0;
    for (int s = 0; s < classic->params.species; s++)
        tasks += tasks_for(classic_flock(classic, s));
    engine_run(classic->engine, tasks, move_together, step);
    for (int s = 0; s < classic->params.species; s++)
        classic->flocks[s].sorted = false;
}

static void move_by_other(void *context, size_t task, G_GNUC_UNUSED int worker)
{
    Step *step = context;
    const Flock *flock = &step->classic->flocks[step->rule.feels];
    for (size_t k = task * TASK; k < MIN((task + 1) * TASK, flock->count); k++) {
        Atom *atom = &step->classic->atoms[flock->members[k]];
        move(step, atom, force_from(step->classic, atom, step->rule.source, step->rule.affinity));
    }
}

/* Each sees those before it already moved, so this cannot be shared between threads. */
static void move_by_own(Step *step, Flock *flock)
{
    for (uint32_t k = 0; k < flock->count; k++) {
        Atom *atom = &step->classic->atoms[flock->members[k]];
        move(step, atom, force_from(step->classic, atom, step->rule.source, step->rule.affinity));
        flock_follow(flock, atom);
    }
}

static void apply_rule(Step *step, Rule rule)
{
    Classic *classic = step->classic;
    if (!rule.has_affinity)
        rule.affinity = classic->params.affinity.table.at[rule.feels][rule.source];
    step->rule = rule;
    Flock *source = classic_flock(classic, rule.source), *feels = &classic->flocks[rule.feels];
    if (source == feels)
        move_by_own(step, feels);
    else
        engine_run(classic->engine, tasks_for(feels), move_by_other, step);
    feels->sorted = false;
}

/* With no list, every pair is a rule. After a list come the other pairs that have an affinity. */
static void step_by_rule(Step *step)
{
    const ClassicParams *params = &step->classic->params;
    const Rule *rules = params->rules.items;
    bool listed[MAX_SPECIES][MAX_SPECIES] = {0};
    for (size_t r = 0; r < params->rules.count; r++) {
        apply_rule(step, rules[r]);
        listed[rules[r].feels][rules[r].source] = true;
    }
    for (int i = 0; i < params->species; i++)
        for (int j = 0; j < params->species; j++)
            if (params->rules.count == 0 || (!listed[i][j] && params->affinity.table.at[i][j] != 0))
                apply_rule(step, (Rule){.feels = i, .source = j});
}

bool classic_step(void *sim, GError **error)
{
    Step step = {.classic = sim};
    const ClassicParams *params = &step.classic->params;
    if (params->update == UPDATE_TOGETHER)
        step_together(&step);
    else
        step_by_rule(&step);
    return !step.blown ||
           fail_input(error,
                      "the world blew up: a particle flew far out of the box; bring viscosity (%g) "
                      "nearer to 1, or weaken the affinities or gravity (%g)",
                      params->viscosity, params->gravity);
}
