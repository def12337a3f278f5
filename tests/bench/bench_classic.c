/* The time of a constant-force step, as ratios to a plain all-pairs C loop in doubles. */
#include "bench/stopwatch.h"
#include "model/classic/params.h"

static const char PAGE[] = "{page_seed: 91651088029}";

typedef struct {
    const ClassicParams *params;
    const Points *start;
    Point *position, *velocity;
} Plain;

static double wall_force(double x, double length, double wall)
{
    return x < wall ? 0.1 * (wall - x) : x > length - wall ? 0.1 * (length - wall - x) : 0;
}

static void advance(double *x, double *v, double length)
{
    *x += *v;
    if (*x < 0 || *x >= length) {
        *x = *x < 0 ? -*x : 2 * length - *x;
        *v = -*v;
    }
}

static void plain_step(void *context)
{
    const Plain *plain = context;
    const ClassicParams *params = plain->params;
    const size_t count = plain->start->count;
    const uint8_t *species = plain->start->species;
    const double radius = params->radius.at[0][0], kept = 1 - params->viscosity;
    for (size_t i = 0; i < count; i++) {
        const Point p = plain->position[i], v = plain->velocity[i];
        Point f = {wall_force(p.x, params->box.width, params->wall),
                   wall_force(p.y, params->box.height, params->wall)};
        for (size_t j = 0; j < count; j++) {
            const double dx = plain->position[j].x - p.x, dy = plain->position[j].y - p.y;
            const double squared = dx * dx + dy * dy;
            if (squared >= radius * radius || squared == 0)
                continue;
            const double pull = params->affinity.table.at[species[i]][species[j]] / sqrt(squared);
            f = (Point){f.x + pull * dx, f.y + pull * dy};
        }
        plain->velocity[i] = (Point){v.x * kept + f.x, v.y * kept + f.y};
    }
    for (size_t i = 0; i < count; i++) {
        advance(&plain->position[i].x, &plain->velocity[i].x, params->box.width);
        advance(&plain->position[i].y, &plain->velocity[i].y, params->box.height);
    }
}

static void against_plain(const char *title, int settling)
{
    Runner first = runner_new(&CLASSIC_MODEL, PAGE, fastest_cpu(), 1, settling);
    g_autoptr(Snapshot) snapshot = CLASSIC_MODEL.snapshot(first.sim, NULL);
    const Points *start = &snapshot->points;
    g_autofree Point *position = g_new(Point, start->count);
    g_autofree Point *velocity = g_new(Point, start->count);
    for (size_t i = 0; i < start->count; i++) {
        position[i] = (Point){start->x[i], start->y[i]};
        velocity[i] =
            (Point){start->vx[i] / CLASSIC_STEPS_A_SECOND, start->vy[i] / CLASSIC_STEPS_A_SECOND};
    }
    Plain plain = {first.params, start, position, velocity};
    race_against(title, (Contender){plain_step, &plain}, &CLASSIC_MODEL, PAGE, settling);
    runner_clear(&first);
}

int main(void)
{
    against_plain("The page's default world from its start", 0);
    against_plain("The same after 600 steps", 600);
    return 0;
}
