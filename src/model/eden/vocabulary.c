#include "model/eden/vocabulary.h"

#include "model/eden/brain.h"

static const char *const TURNS[] = {"ahead", "right", "back", "left", NULL};

static const char *const SIGHTS[FEATURES + 1] = {
    "0",      "grass", "food2", "food3", "food4", "food5",  "food6", "rock",  "boulder",
    "wall",   "10",    "ear",   "eye",   "mouth", "weapon", "mimic", "armor", "mimic7",
    "mimic8", "spore", "20",    "21",    "22",    "23",     "24"};

/* The first neurons, from 0. */
static const char *const BUILT_IN[] = {"0",      "1",     "east",      "south", "west",   "north",
                                       "extend", "drop",  "sporulate", "mate",  "soften", "harden",
                                       "boost",  "metab", "energy",    "rest",  "touch",  "pact"};

static bool among(int number, int first, int count)
{
    return number >= first && number < first + count;
}

static char *neuron_name(int number)
{
    const char *const *compass = &BUILT_IN[NEURON_MOVE];
    const int muscle = number - NEURON_MUSCLE, sight = number - NEURON_SEE;
    if (among(number, 0, G_N_ELEMENTS(BUILT_IN)))
        return g_strdup(BUILT_IN[number]);
    if (among(number, NEURON_MUSCLE, 2 * MAX_JOINTS))
        return g_strdup_printf("%s%d", muscle % 2 ? "tailward" : "headward", muscle / 2 + 1);
    if (among(number, NEURON_COLOR, MAX_MIMICS))
        return g_strdup_printf("color%d", number - NEURON_COLOR + 1);
    if (among(number, NEURON_JOINT, MAX_JOINTS))
        return g_strdup_printf("joint%d", number - NEURON_JOINT + 1);
    if (among(number, NEURON_HEAR, COMPASS_POINTS))
        return g_strdup_printf("sound_%s", compass[number - NEURON_HEAR]);
    if (among(number, NEURON_SEE, FEATURES * COMPASS_POINTS) &&
        g_ascii_isalpha(SIGHTS[sight % FEATURES][0]))
        return g_strdup_printf("%s_%s", SIGHTS[sight % FEATURES], compass[sight / FEATURES]);
    return g_strdup_printf("%d", number);
}

static void *make_neuron_names(G_GNUC_UNUSED void *unused)
{
    static char *names[NEURONS + 1];
    for (int i = 0; i < NEURONS; i++)
        names[i] = neuron_name(i);
    return names;
}

const char *const *vocabulary_names(const GeneField *field)
{
    static GOnce neurons = G_ONCE_INIT;
    if (field == &FIELD_NEURON)
        return g_once(&neurons, make_neuron_names, NULL);
    return field == &FIELD_FEATURE ? SIGHTS : field == &FIELD_TURN ? TURNS : NULL;
}
