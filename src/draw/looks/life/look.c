/* Particle life is points alone, so its look is all wording. */
#include "draw/look.h"
#include "base/number.h"
#include "base/version.h"
#include "model/life/params.h"

static const char *start_phrase(const LifeParams *life)
{
    static const char *const PHRASES[] = {
        [START_GAS] = "a uniform gas at rest",
        [START_CENTERED] = "a cloud at rest, densest at the centre",
        [START_DISC] = "a uniform disc at rest",
        [START_RING] = "a ring at rest",
        [START_LINE] = "a narrow band at rest",
        [START_SPIRAL] = "a spiral at rest",
        [START_WEDGES] = "a disc at rest, with one wedge for each species",
    };
    return life->initial.path ? "a saved state" : PHRASES[life->start];
}

static char *describe(const View *view)
{
    const LifeParams *life = view->params;
    char side[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup_printf(
        "*N* = {count} particles of {species} species in a %s square of side "
        "%s *r*_{max}, {time} after starting from %s. Friction halves a "
        "velocity in %s ms, the core is \\beta = {beta} and the force scale *k* = {force}.",
        life->edges == LIFE_WRAP ? "periodic" : "walled",
        g_ascii_formatd(side, sizeof side, "%.1f", 1 / life->rmax), start_phrase(life),
        number_format(rint(life->half_life * 1e4) / 10).text);
}

static char *methods(const View *view)
{
    const LifeParams *life = view->params;
    g_autofree char *seed = life->initial.path
                                ? g_strdup("")
                                : g_strdup_printf(" (seed %" G_GUINT64_FORMAT ")", life->seed);
    return g_strdup_printf(
        "We simulated *N* = %d particles of %d species in a unit square with %s, starting from "
        "%s%s. The force law is Tom Mohr’s, which descends from Jeffrey Ventrella’s Clusters. With "
        "*r* the distance in units of *r*_{max} = %s, a particle of species *i* is drawn toward "
        "one "
        "of species *j* by *F* = *r*/\\beta − 1 for *r* < \\beta = %s, by *F* = *a*_{*ij*} (1 − "
        "|2*r* − 1 − \\beta|/(1 − \\beta)) from there to *r* = 1, and not at all beyond. In each "
        "step of Δ*t* = %s s, every velocity decayed with a half-life of %s s and gained *k* "
        "*r*_{max} Δ*t* times the vector sum of these forces, with *k* = %s; positions then "
        "advanced by *v* Δ*t*. Aggregation is the mean number of same-species neighbours within "
        "*r*_{max}, divided by (*N*_{s} − 1) π *r*_{max}^{2}, its value in a well-mixed periodic "
        "gas. Speed is the mean of |*v*|, in *r*_{max} per second. The run was computed by Tropism "
        "%s, whose results are the same, bit for bit, on every machine.",
        life->particles.total, life->species,
        life->edges == LIFE_WRAP ? "periodic boundaries" : "positions clipped at its edges",
        start_phrase(life), seed, number_format(life->rmax).text, number_format(life->beta).text,
        number_format(life->dt).text, number_format(life->half_life).text,
        number_format(life->force).text, TROPISM_VERSION);
}

const Look LIFE_LOOK = {.model = &LIFE_MODEL, .describe = describe, .methods = methods};
