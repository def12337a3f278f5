/* A network of spiking neurons, built from a genome. */
#pragma once

#include "model/eden/genome.h"

/* The neurons that have a job. The others are free for the genome to use. */
enum {
    NEURON_MOVE = 2, /* + Compass */
    NEURON_EXTEND = 6,
    NEURON_DROP,
    NEURON_SPORULATE,
    NEURON_MATE,
    NEURON_SOFTEN,
    NEURON_HARDEN,
    NEURON_BOOST,
    NEURON_METAB,
    NEURON_ENERGY,
    NEURON_REST,
    NEURON_TOUCH,
    NEURON_PACT,
    NEURON_MUSCLE = 20, /* + 2 * joint, and + 1 for the tailwards one */
    NEURON_COLOR = 40,  /* + which mimic */
    NEURON_JOINT = 50,  /* + joint */
    NEURON_HEAR = 60,   /* + Compass */
    NEURON_SEE = 100,   /* + FEATURES * Compass + the atom as the grid has it */
    NEURONS = 256,
};

enum { FEATURES = 25, MAX_MIMICS = NEURON_JOINT - NEURON_COLOR, TICKS = 4 };

typedef struct {
    uint8_t target; /* an index in Brain.neurons */
    int8_t effect;
} Axon;

typedef struct {
    int excitation;
    int input; /* to be added in the next tick */
    int threshold, drift, flux, pfc;
    int number;
    int first_axon, end_axon;
} Neuron;

/* Only the neurons that the genome names are kept, since no other can change anything. */
typedef struct {
    int neuron_count;
    int link_count; /* axons, with a vision gene's four counted each */
    bool listens, watches;
    int16_t index[NEURONS]; /* by number; -1 for a neuron that is not kept */
    Axon *axons;
    Neuron neurons[];
} Brain;

/* How often each neuron that drives an action fired in one moment. */
typedef struct {
    uint8_t of[NEURON_JOINT + 1]; /* the last stands for all the others */
} Firings;

/* Free it with g_free. */
Brain *brain_new(const char *genome);

/* Runs one moment. */
Firings brain_think(Brain *brain, Random *random);

static inline void brain_excite(Brain *brain, int number, int amount)
{
    if (brain->index[number] >= 0)
        brain->neurons[brain->index[number]].input += amount;
}
