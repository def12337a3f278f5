#include "model/eden/brain.h"

#include <string.h>

enum { MAX_EXCITATION = 100 };

/* The whole network while the genes are read, in which a later gene overrides an earlier one. */
typedef struct {
    bool named[NEURONS];
    int tuning[NEURONS][TUNING_COUNT];
    int8_t effect[NEURONS][NEURONS]; /* [source][target] */
} Wiring;

static void name_neuron(Wiring *wiring, int number)
{
    if (wiring->named[number])
        return;
    wiring->named[number] = true;
    for (int i = 0; i < TUNING_COUNT; i++)
        wiring->tuning[number][i] = TUNING_FIELDS[i].unset;
    memset(wiring->effect[number], 0, NEURONS);
}

static void join(Wiring *wiring, int source, int target, int effect)
{
    name_neuron(wiring, source);
    name_neuron(wiring, target);
    wiring->effect[source][target] = (int8_t)effect;
}

static void read_vision(Wiring *wiring, Gene *gene)
{
    int feature, turn, effect;
    if (!gene_take(gene, &FIELD_FEATURE, &feature) || !gene_take(gene, &FIELD_TURN, &turn) ||
        !gene_take(gene, &FIELD_EFFECT, &effect))
        return;
    for (int ray = 0; ray < COMPASS_POINTS; ray++)
        join(wiring, NEURON_SEE + FEATURES * ray + feature,
             NEURON_MOVE + (ray + turn) % COMPASS_POINTS, effect);
}

/* The genes that begin with a neuron's number. */
static void read_neuron_gene(Wiring *wiring, Gene *gene)
{
    int source, target, effect;
    if (!gene_take(gene, &FIELD_NEURON, &source))
        return;
    if (gene->mode == GENE_NEURON) {
        name_neuron(wiring, source);
        for (int i = 0; i < TUNING_COUNT; i++)
            gene_take(gene, &TUNING_FIELDS[i], &wiring->tuning[source][i]);
    } else if (gene->mode == GENE_AXONS) {
        while (gene_take(gene, &FIELD_NEURON, &target) && gene_take(gene, &FIELD_EFFECT, &effect))
            join(wiring, source, target, effect);
    } else if (gene_take(gene, &FIELD_NEURON, &target)) {
        name_neuron(wiring, source);
        name_neuron(wiring, target);
        memmove(wiring->tuning[target], wiring->tuning[source], sizeof wiring->tuning[0]);
        memmove(wiring->effect[target], wiring->effect[source], NEURONS);
    }
}

static Brain *allocate(const Wiring *wiring)
{
    Brain plan = {0};
    for (int source = 0; source < NEURONS; source++) {
        plan.index[source] = (int16_t)(wiring->named[source] ? plan.neuron_count++ : -1);
        for (int target = 0; wiring->named[source] && target < NEURONS; target++)
            plan.link_count += wiring->effect[source][target] != 0;
    }
    Brain *brain = g_malloc(sizeof plan + (size_t)plan.neuron_count * sizeof(Neuron) +
                            (size_t)plan.link_count * sizeof(Axon));
    *brain = plan;
    brain->axons = (Axon *)(brain->neurons + plan.neuron_count);
    return brain;
}

static Brain *compile(const Wiring *wiring)
{
    Brain *brain = allocate(wiring);
    int axons = 0;
    for (int source = 0; source < NEURONS; source++) {
        if (!wiring->named[source])
            continue;
        const int *tuning = wiring->tuning[source], first_axon = axons;
        for (int target = 0; target < NEURONS; target++)
            if (wiring->effect[source][target])
                brain->axons[axons++] =
                    (Axon){(uint8_t)brain->index[target], wiring->effect[source][target]};
        brain->neurons[brain->index[source]] = (Neuron){.threshold = tuning[TUNING_THRESHOLD],
                                                        .drift = tuning[TUNING_DRIFT],
                                                        .flux = tuning[TUNING_FLUX],
                                                        .pfc = tuning[TUNING_PFC],
                                                        .number = source,
                                                        .first_axon = first_axon,
                                                        .end_axon = axons};
        brain->listens |= source >= NEURON_HEAR && source < NEURON_HEAR + COMPASS_POINTS;
        brain->watches |= source >= NEURON_SEE && source < NEURON_SEE + FEATURES * COMPASS_POINTS;
    }
    return brain;
}

Brain *brain_new(const char *genome)
{
    g_autofree Wiring *wiring = g_new(Wiring, 1);
    memset(wiring->named, 0, sizeof wiring->named);
    for (Gene gene; gene_next(&genome, &gene);)
        if (gene.mode == GENE_VISION)
            read_vision(wiring, &gene);
        else if (gene.mode == GENE_NEURON || gene.mode == GENE_AXONS || gene.mode == GENE_COPY)
            read_neuron_gene(wiring, &gene);
    return compile(wiring);
}

/* Whether the neuron fires. */
static inline bool tick(Neuron *neuron, Random *random)
{
    int level = neuron->excitation + neuron->input + neuron->drift;
    if (neuron->flux)
        level += (int)random_below(random, 2 * (uint32_t)neuron->flux + 1) - neuron->flux;
    level = MIN(level, MAX_EXCITATION);
    const bool fires = level > neuron->threshold;
    neuron->excitation = MAX(level + fires * neuron->pfc, 0);
    neuron->input = 0;
    return fires;
}

Firings brain_think(Brain *brain, Random *random)
{
    Firings firings = {0};
    Neuron *neurons = brain->neurons;
    const int neuron_count = brain->neuron_count;
    for (int t = 0; t < TICKS; t++) {
        int fired[NEURONS], fired_count = 0;
        for (int i = 0; i < neuron_count; i++) {
            fired[fired_count] = i;
            fired_count += tick(&neurons[i], random);
        }
        for (int i = 0; i < fired_count; i++) {
            const Neuron *neuron = &neurons[fired[i]];
            firings.of[MIN(neuron->number, NEURON_JOINT)]++;
            for (int a = neuron->first_axon; a < neuron->end_axon; a++)
                neurons[brain->axons[a].target].input += brain->axons[a].effect;
        }
    }
    return firings;
}
