/* Small made-up grids for e-den's rules. All that they return lasts until the test ends. */
#pragma once

#include "model/eden/moment.h"
#include "support/support.h"

/* A world as YAML keys, started as the product starts it. */
Eden *garden_world(const char *keys);
/* A bare 48x48 grid where nothing grows, mutates or is restocked, unless `keys` says so. */
Eden *garden(const char *keys);

/* The digits of a genome in any of its forms. */
const char *garden_digits(const char *yaml);

/* Each has 2,000 metab when it is returned. `genes` is readable genes without the brackets. */
Organism *garden_spore(Eden *eden, const char *genes, int x, int y);
Organism *garden_hatchling(Eden *eden, const char *genes, int x, int y);
Organism *garden_grown(Eden *eden, const char *genes, int x, int y);
/* An adult with no brain to speak of. */
Organism *garden_adult(Eden *eden, const char *skeleton, int friendliness, int x, int y);

/* Takes one turn as if these neurons had fired, each as often as it is listed. */
#define garden_act(eden, organism, ...) garden_fire(eden, organism, (const int[]){__VA_ARGS__, -1})
#define garden_idle(eden, organism) garden_fire(eden, organism, (const int[]){-1})
void garden_fire(Eden *eden, Organism *organism, const int *neurons);

enum {
    GO_EAST = NEURON_MOVE + EAST,
    GO_SOUTH = NEURON_MOVE + SOUTH,
    GO_WEST = NEURON_MOVE + WEST,
    GO_NORTH = NEURON_MOVE + NORTH,
    HEADWARD = NEURON_MUSCLE,
    TAILWARD = NEURON_MUSCLE + 1,
};

void garden_run(Eden *eden, int moments);
void garden_put(Eden *eden, int atom, int x, int y);
int garden_atom(const Eden *eden, int x, int y);
int garden_count(const Eden *eden, int atom);
Organism *garden_youngest(const Eden *eden);

/* The grown segments from the head, as "0,0 0,1", with y running north as in e-den's pages. */
const char *garden_shape(const Organism *organism);
/* What the senses add to one neuron now. */
int garden_sensed(Eden *eden, Organism *organism, int neuron);

/* A fight between two unfriendly adults side by side, their heads two cells apart. */
bool garden_older_wins(const char *older, int older_metab, const char *younger, int younger_metab);
/* Whether one segment pushes an atom away while a neuron (or -1) fires. */
bool garden_pushes(int segment, int atom, int neuron);

#define BREEDER "{skeleton: 323}, {name: 1234}"

/* Two rich adults in contact, the second lying further south. */
typedef struct {
    Eden *eden;
    Organism *one, *other;
} Couple;

Couple garden_couple(const char *one, const char *other);
