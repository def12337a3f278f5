#include "model/eden/metabolism.h"

enum {
    DIGESTED_PERCENT = 90,
    LUMP_METAB = 10, /* metab is recalled in lumps, so that 70% is exact */
    LUMP_ENERGY = 7,
    FALTERING_REST = 100,
    WEARY_REST = 250,
    FRESH_REST = 500,
    LINKS_A_UNIT = 50,
};

static int64_t starvation_line(const Organism *organism)
{
    return (int64_t)STARVING_METAB_A_SEGMENT * organism->body.grown;
}

void metabolism_credit(Eden *eden, Organism *organism, int64_t amount)
{
    const int64_t room = (int64_t)ENERGY_A_SEGMENT * organism->body.grown - organism->energy;
    const int64_t excess = MAX(amount - room, 0);
    organism->energy += amount - excess;
    organism->metab += excess / 2;
    eden->ledger.out.storage += excess - excess / 2;
}

void metabolism_digest(Eden *eden, Organism *organism, Cell food)
{
    const int worth = atom_worth(land_atom(&eden->land, food));
    const int digested = worth * DIGESTED_PERCENT / 100;
    land_put(&eden->land, food, ATOM_NONE);
    eden->ledger.out.digestion += worth - digested;
    metabolism_credit(eden, organism, digested);
}

static int64_t lumps_needed(const Organism *organism, int64_t cost)
{
    return MAX(cost - organism->energy + LUMP_ENERGY - 1, 0) / LUMP_ENERGY;
}

int64_t metabolism_pay(Eden *eden, Organism *organism, int64_t cost)
{
    if (cost > organism->energy) {
        const int64_t lumps = MIN(lumps_needed(organism, cost), organism->metab / LUMP_METAB);
        organism->metab -= lumps * LUMP_METAB;
        organism->energy += lumps * LUMP_ENERGY;
        eden->ledger.out.recall += lumps * (LUMP_METAB - LUMP_ENERGY);
    }
    const int64_t paid = MIN(cost, organism->energy);
    organism->energy -= paid;
    return paid;
}

void metabolism_exert(Eden *eden, Organism *organism, int64_t cost)
{
    eden->ledger.out.effort += metabolism_pay(eden, organism, cost);
}

bool metabolism_affords(const Organism *organism, int64_t cost)
{
    return organism->metab - lumps_needed(organism, cost) * LUMP_METAB >= starvation_line(organism);
}

void metabolism_tire(Organism *organism, int amount)
{
    organism->rest = MAX(organism->rest - amount, 0);
    organism->active = true;
}

bool metabolism_falters(Eden *eden, const Organism *organism)
{
    return organism->rest < FALTERING_REST &&
           (int)random_below(&eden->random, FALTERING_REST) >= organism->rest;
}

void metabolism_live(Eden *eden, Organism *organism)
{
    const int basal = eden->params.upkeep * organism->body.grown;
    const int weariness = basal * MAX(WEARY_REST - organism->rest, 0);
    const int cost = basal + (weariness + WEARY_REST - 1) / WEARY_REST +
                     organism->brain->link_count / LINKS_A_UNIT;
    eden->ledger.out.upkeep += metabolism_pay(eden, organism, cost);
    if (!organism->active)
        organism->rest = MIN(organism->rest + (organism->rest < FRESH_REST ? 5 : 2), MAX_REST);
    if (organism->metab < starvation_line(organism))
        eden_kill(eden, organism, FATE_STARVED);
}
