/* The constant-force model is points alone, so its look is all wording. */
#include "draw/look.h"
#include "base/number.h"
#include "base/version.h"
#include "model/classic/params.h"

/* "80 px", or "20 to 116 px". For the caller to free. */
static char *radius_phrase(const Table *radius)
{
    double least = INFINITY, most = 0;
    for (int i = 0; i < radius->size; i++)
        for (int j = 0; j < radius->size; j++) {
            least = MIN(least, rint(radius->at[i][j] * 10) / 10);
            most = MAX(most, rint(radius->at[i][j] * 10) / 10);
        }
    return least == most ? g_strdup_printf("%s px", number_format(most).text)
                         : g_strdup_printf("%s to %s px", number_format(least).text,
                                           number_format(most).text);
}

static char *start_phrase(const ClassicParams *classic)
{
    if (classic->initial.path)
        return g_strdup("a saved state");
    const bool page = classic->page_seed && classic->seed == 1;
    return g_strdup_printf("a uniform scatter at rest (%sseed %" G_GUINT64_FORMAT ")",
                           page ? "page " : "", page ? *classic->page_seed : classic->seed);
}

static char *describe(const View *view)
{
    const ClassicParams *classic = view->params;
    g_autofree char *radius = radius_phrase(&classic->radius);
    return g_strdup_printf("*N* = {count} particles of {species} species in a box of %d × %d px, "
                           "after {time} at 60 steps a second. Each feels others within %s, and "
                           "the viscosity is {viscosity}.",
                           classic->box.width, classic->box.height, radius);
}

static char *methods(const View *view)
{
    static const char *const UPDATES[] = {
        [UPDATE_TOGETHER] = "In each step all forces *f* were taken from one snapshot; then *v* "
                            "became *v* (1 − \\mu) + *f*, and *x* advanced by *v*",
        [UPDATE_BY_RULE] = "In each step every pair of species took its turn: one particle after "
                           "another, *v* became (*v* + *f*) (1 − \\mu) and *x* advanced by *v*",
    };
    static const char *const EDGES[] = {
        [EDGES_MIRROR] = "was reflected",
        [EDGES_TURN] = "reversed its velocity across that edge",
        [EDGES_STOP] = "was put back on it, and reversed its velocity across it",
    };
    const ClassicParams *classic = view->params;
    g_autofree char *radius = radius_phrase(&classic->radius), *start = start_phrase(classic);
    GString *text = g_string_new(NULL);
    g_string_printf(
        text,
        "We simulated *N* = %d particles of %d species in a box of %d × %d px with Hunar Ahmad’s "
        "constant-force model, starting from %s. A particle of species *i* is drawn toward each "
        "one of species *j* within a radius (%s) by a force *a*_{*ij*} that does not depend on "
        "distance. %s, with viscosity \\mu = %s. A particle that crossed an edge %s. ",
        classic->particles.total, classic->species, classic->box.width, classic->box.height, start,
        radius, UPDATES[classic->update], number_format(classic->viscosity).text,
        EDGES[classic->edges]);
    if (classic->wall > 0)
        g_string_append_printf(text,
                               "A soft wall %s px deep pushed with 0.1 of the depth entered. ",
                               number_format(classic->wall).text);
    if (classic->gravity != 0)
        g_string_append_printf(text, "Gravity added %s px per step squared, %s. ",
                               number_format(fabs(classic->gravity)).text,
                               classic->gravity > 0 ? "downward" : "upward");
    g_string_append(text,
                    "Sixty steps make a second. Aggregation is the mean number of same-species "
                    "neighbours within the radius, over its value in a well-mixed gas. The run "
                    "was computed by Tropism " TROPISM_VERSION
                    ", whose results are the same, bit for bit, on every machine.");
    return g_string_free(text, FALSE);
}

const Look CLASSIC_LOOK = {.model = &CLASSIC_MODEL, .describe = describe, .methods = methods};
