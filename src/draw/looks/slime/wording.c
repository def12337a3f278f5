/* The caption's sentences on the dish, and the methods paragraph. */
#include "draw/looks/slime/parts.h"

#include "base/number.h"
#include "model/slime/params.h"

#include <string.h>

/* A number as the user wrote it, or to four figures in the middle of an eased edit. */
static NumberText figure(double value)
{
    NumberText rounded;
    g_ascii_formatd(rounded.text, sizeof rounded.text, "%.4g", value);
    const NumberText exact = number_format(value);
    return strlen(exact.text) <= 9 ? exact : rounded;
}

/* "9", or "9, 12 and 15" where the species differ, each followed by `unit`. */
static void append_trait(GString *text, const char *before, const Trait *trait, int species,
                         const char *unit)
{
    bool alike = true;
    for (int s = 1; s < species; s++)
        alike &= trait->at[s] == trait->at[0];
    for (int s = 0; s < (alike ? 1 : species); s++)
        g_string_append_printf(text, "%s%s%s",
                               s == 0            ? before
                               : s + 1 < species ? ", "
                                                 : " and ",
                               figure(trait->at[s]).text, unit);
}

static void append_lattice(GString *text, const SlimeParams *params)
{
    if (params->dish_radius > 0)
        g_string_append_printf(text, "a round dish of radius %s cells",
                               figure(params->dish_radius).text);
    else
        g_string_append_printf(text, "a %s lattice of %d × %d cells",
                               params->edges == SLIME_WRAP ? "periodic" : "closed",
                               params->grid.width, params->grid.height);
}

char *slime_describe(const View *view)
{
    const SlimeParams *params = view->params;
    GString *text = g_string_new("The trail laid by {count} agents");
    if (params->species > 1)
        g_string_append_printf(text, " of %d species", params->species);
    g_string_append(text, params->dish_radius > 0 ? " in " : " on ");
    append_lattice(text, params);
    g_string_append_printf(text, ", after {step} steps. In each step it %sloses %s%%.",
                           params->diffusion == DIFFUSE_NONE ? "" : "spreads and ",
                           figure(params->decay * 100).text);
    if (params->food.count > 0)
        g_string_append(text, " White discs mark food.");
    if (params->walls)
        g_string_append(text, " Grey marks walls.");
    if (params->light)
        g_string_append(text, " Paler ground is lit.");
    return g_string_free(text, false);
}

static void append_motion(GString *text, const SlimeParams *params)
{
    append_trait(text, " In each step every agent tried to advance by ", &params->step_size,
                 params->species, "");
    g_string_append(text, " (all lengths are in cells)");
    if (params->jitter > 0)
        g_string_append_printf(text,
                               ", straying by up to that much on each axis with probability %s,",
                               figure(params->jitter).text);
    append_trait(text, " and, if it could, deposited ", &params->deposit, params->species, "");
    g_string_append(text, " units of trail");
    if (params->deposit_width > 1)
        g_string_append_printf(text, " on each of %d × %d cells", params->deposit_width,
                               params->deposit_width);
    g_string_append(text, "; a blocked agent took a random heading.");
    g_string_append(text, params->exclusion
                              ? " A cell held at most one agent, and agents moved in random order."
                              : " Agents could share a cell.");
}

static void append_sensing(GString *text, const SlimeParams *params)
{
    append_trait(text, " Each then read the trail at a distance of ", &params->sensor_distance,
                 params->species, "");
    if (params->sensors.count == 0)
        append_trait(text, ", straight ahead and to either side at ", &params->sensor_angle,
                     params->species, "°");
    for (size_t k = 0; k < params->sensors.count; k++) {
        const double angle = ((const double *)params->sensors.items)[k];
        g_string_append_printf(text, "%s%s%s°", k ? ", " : ", at angles of ", angle < 0 ? "−" : "",
                               figure(fabs(angle)).text);
    }
    if (params->steering == STEER_JONES)
        append_trait(text, ", and by Jones’s rule kept straight on or turned by ",
                     &params->turn_angle, params->species, "°");
    else
        g_string_append(text, ", and turned to face the strongest reading");
    g_string_append_c(text, '.');
    if (params->sensor_width > 1)
        g_string_append_printf(text, " A sensor averaged %d × %d cells.", params->sensor_width,
                               params->sensor_width);
    if (params->species > 1 || params->affinity.at[0][0] != 1)
        g_string_append(
            text, " A reading was the sum of the species’ trails, weighted by the affinity table.");
    if (params->threshold > 0)
        g_string_append_printf(text, " Readings below %s counted as 0.",
                               figure(params->threshold).text);
    if (params->light)
        g_string_append_printf(text, " Full light multiplied a reading by %s.",
                               figure(params->light_factor).text);
    if (params->random_turn > 0)
        g_string_append_printf(text, " An agent took a random heading with probability %s.",
                               figure(params->random_turn).text);
}

static void append_trail(GString *text, const SlimeParams *params, bool fed)
{
    const int width = params->diffusion_width;
    if (fed)
        g_string_append_printf(text, " Food added %s of its value to each of its cells.",
                               figure(params->food_weight).text);
    if (fed && params->covered_food != 1)
        g_string_append_printf(text, " An agent on the cell multiplied that by %s.",
                               figure(params->covered_food).text);
    if (params->diffusion == DIFFUSE_JONES)
        g_string_append_printf(text, " The trail was replaced by its %d × %d mean, times %s.",
                               width, width, figure(1 - params->decay).text);
    else if (params->diffusion == DIFFUSE_BLOG)
        g_string_append_printf(
            text, " Each cell kept %s of its trail and gained %s of the %d × %d mean round it.",
            figure(1 - 2 * params->decay).text, figure(params->decay).text, width, width);
    else
        g_string_append_printf(text, " The trail was multiplied by %s and did not diffuse.",
                               figure(1 - params->decay).text);
    if (params->walls || !slime_space(params).wraps)
        g_string_append(text, " Walls blocked agents and sensors, and absorbed the trail.");
}

static void append_population(GString *text, const SlimeParams *params)
{
    const Growth *growth = &params->growth;
    if (growth->enabled)
        g_string_append_printf(
            text,
            " At intervals of %d steps, an agent died if its %d × %d window held more than %d "
            "agents, and one that had just moved divided if its %d × %d window held at most %d.",
            growth->every, growth->die_window, growth->die_window, growth->die_above,
            growth->divide_window, growth->divide_window, growth->divide_up_to);
    if (params->removal > 0)
        g_string_append_printf(text, " Each agent was removed with probability %s a step.",
                               figure(params->removal).text);
}

char *slime_methods(const View *view)
{
    const SlimeParams *params = view->params;
    GString *text = g_string_new("We simulated the agent model of *Physarum polycephalum* of Jones "
                                 "(2010, *Artificial Life* 16, 127–153)");
    g_string_append_printf(text, ", starting from %zu agents", params->population);
    if (params->species > 1)
        g_string_append_printf(text, " of %d species", params->species);
    g_string_append(text, params->dish_radius > 0 ? " in " : " on ");
    append_lattice(text, params);
    g_string_append_printf(text, " (seed %" G_GUINT64_FORMAT ").", (guint64)params->seed);
    append_motion(text, params);
    append_sensing(text, params);
    append_trail(text, params, params->food.count > 0 || view->edited);
    append_population(text, params);
    g_string_append_printf(text,
                           " Networks were measured on the cells whose trail passed both the mean "
                           "and %s of that under a solid sheet, thinned to lines.",
                           figure(params->vein_level).text);
    return g_string_free(text, false);
}
