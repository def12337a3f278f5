#include "model/eden/physics.h"

#include "model/eden/metabolism.h"

enum { ERASING_COST = 20, SPRINT_MOVES = 3, AROUND = 8 };

static const Cell NEIGHBOURS[AROUND] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                        {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static bool can_push(const Organism *organism, const Segment *segment, int atom)
{
    return atom <= segment->kind + 1 + (segment->kind == SEGMENT_ARMOR && organism->boosted);
}

static bool can_eat(const Segment *segment, int atom)
{
    return segment->kind == SEGMENT_MOUTH && atom_is_edible(atom);
}

static bool try_landing(Eden *eden, const Organism *pusher, int atom, Cell offset)
{
    const Cell cell = cell_plus(pusher->head, offset);
    if (land_atom(&eden->land, cell) != ATOM_NONE || land_is_outside(&eden->land, cell) ||
        body_heaviest_beside(&pusher->body, offset) >= 0)
        return false;
    land_put(&eden->land, cell, atom);
    return true;
}

/* Finds an atom, already off the grid, a free cell beside `offset` and outside the zone. */
static void push(Eden *eden, const Organism *pusher, int atom, Cell offset, Cell outward)
{
    if (try_landing(eden, pusher, atom, cell_plus(offset, outward)))
        return;
    const uint32_t first = random_below(&eden->random, AROUND);
    for (uint32_t i = first; i < first + AROUND; i++)
        if (try_landing(eden, pusher, atom, cell_plus(offset, NEIGHBOURS[i % AROUND])))
            return;
    eden->ledger.out.crushed += atom_worth(atom);
}

static void wound(Eden *eden, Organism *organism, int index)
{
    Segment *segment = &organism->body.segments[index];
    eden->ledger.out.wounds += atom_worth(segment->kind) - atom_worth(SEGMENT_EAR);
    segment->kind = segment->look = SEGMENT_EAR;
    land_put_living(&eden->land, organism_cell(organism, index), segment->look, organism);
}

/* A bit for each of NEIGHBOURS that holds a neutral atom. */
static inline unsigned neutral_neighbours(const Land *land, Cell cell)
{
    unsigned found = 0;
#pragma GCC unroll 8
    for (int i = 0; i < AROUND; i++)
        found |= (unsigned)(land_atom(land, cell_plus(cell, NEIGHBOURS[i])) - 1U < ATOM_WALL) << i;
    return found;
}

static void eat_around(Eden *eden, Organism *organism, Cell mouth)
{
    for (unsigned left = neutral_neighbours(&eden->land, mouth); left; left &= left - 1) {
        const Cell cell = cell_plus(mouth, NEIGHBOURS[__builtin_ctz(left)]);
        if (atom_is_edible(land_atom(&eden->land, cell)))
            metabolism_digest(eden, organism, cell);
    }
}

/* Whether an atom stays beside the segment. */
static bool push_around(Eden *eden, const Organism *organism, int index)
{
    const EdenBody *body = &organism->body;
    bool stays = false;
    for (unsigned left = neutral_neighbours(&eden->land, organism_cell(organism, index)); left;
         left &= left - 1) {
        const Cell offset =
            cell_plus(body->segments[index].offset, NEIGHBOURS[__builtin_ctz(left)]);
        const Cell cell = cell_plus(organism->head, offset);
        const Segment *pusher = &body->segments[body_heaviest_beside(body, offset)];
        const int atom = land_atom(&eden->land, cell);
        if (!can_push(organism, pusher, atom)) {
            stays = true;
            continue;
        }
        land_put(&eden->land, cell, ATOM_NONE);
        push(eden, organism, atom, offset, cell_minus(offset, pusher->offset));
    }
    return stays;
}

void physics_clear_zone(Eden *eden, Organism *organism, bool eating)
{
    const EdenBody *body = &organism->body;
    for (int i = 0; i < body->grown && eating; i++)
        if (body->segments[i].kind == SEGMENT_MOUTH)
            eat_around(eden, organism, organism_cell(organism, i));
    uint32_t exposed = 0;
    for (int i = 0; i < body->grown; i++)
        exposed |= (uint32_t)push_around(eden, organism, i) << i;
    for (; exposed; exposed &= exposed - 1)
        if (eden_chance(eden, eden->params.wound_chance))
            wound(eden, organism, __builtin_ctz(exposed));
}

/* The worse outcome is the greater. */
typedef enum { WAY_CLEAR, WAY_SOFT, WAY_FATAL, WAY_TAKEN } Way;

static Way way_into(const Eden *eden, const Organism *organism, const Segment *segment, Cell cell,
                    bool eating)
{
    const int atom = land_atom(&eden->land, cell);
    if (atom > CHARGED)
        return land_owner(&eden->land, cell) == organism ? WAY_CLEAR : WAY_TAKEN;
    if (atom == ATOM_NONE)
        return WAY_CLEAR;
    return can_push(organism, segment, atom) || (eating && can_eat(segment, atom)) ? WAY_SOFT
                                                                                   : WAY_FATAL;
}

/* Puts a lifted body back on the grid. Its segments came along `motion`, and eat or push ahead of
   them the atoms that lie in their cells. */
static void set_down(Eden *eden, Organism *organism, Cell motion, bool eating)
{
    for (int i = 0; i < organism->body.grown; i++) {
        const Segment *segment = &organism->body.segments[i];
        const Cell cell = organism_cell(organism, i);
        const int atom = land_atom(&eden->land, cell);
        if (eating && can_eat(segment, atom))
            metabolism_digest(eden, organism, cell);
        else if (atom != ATOM_NONE)
            push(eden, organism, atom, cell_plus(segment->offset, motion), motion);
        land_put_living(&eden->land, cell, segment->look, organism);
    }
}

/* Moves the whole body one cell, or kills it. False if another organism is in the way. */
static bool shift(Eden *eden, Organism *organism, Compass heading, bool eating)
{
    const Cell motion = compass_way(heading, 1);
    Way worst = WAY_CLEAR;
    for (int i = 0; i < organism->body.grown; i++) {
        const Way way = way_into(eden, organism, &organism->body.segments[i],
                                 cell_plus(organism_cell(organism, i), motion), eating);
        worst = MAX(worst, way);
    }
    if (worst == WAY_FATAL)
        eden_kill(eden, organism, FATE_COLLIDED);
    if (worst >= WAY_FATAL)
        return worst == WAY_FATAL;
    organism_lift(eden, organism);
    organism->head = land_wrap(&eden->land, cell_plus(organism->head, motion));
    organism->moved = cell_plus(organism->moved, motion);
    set_down(eden, organism, motion, eating);
    return true;
}

static int move_cost(const Eden *eden, const Organism *organism)
{
    return eden->params.move_cost * organism->body.grown;
}

bool physics_walk(Eden *eden, Organism *organism, Compass heading)
{
    if (metabolism_falters(eden, organism) || !shift(eden, organism, heading, true))
        return false;
    metabolism_tire(organism, 1);
    metabolism_exert(eden, organism, move_cost(eden, organism));
    return true;
}

bool physics_sprint(Eden *eden, Organism *organism, Compass heading)
{
    for (int cell = 0; cell < 2 && organism->fate == FATE_ALIVE; cell++) {
        if (cell > 0)
            physics_clear_zone(eden, organism, false);
        if (metabolism_falters(eden, organism))
            break;
        if (shift(eden, organism, heading, false))
            metabolism_tire(organism, 2);
        else if (cell == 0)
            return false;
    }
    metabolism_exert(eden, organism, SPRINT_MOVES * move_cost(eden, organism));
    return true;
}

/* The index of the joint under most tension, or -1 if all are slack. */
static int tensest_joint(const EdenBody *body)
{
    int tensest = -1, most = 0;
    for (int i = 0; i < body->joint_count; i++)
        if (ABS(body->joints[i].tension) > most) {
            most = ABS(body->joints[i].tension);
            tensest = i;
        }
    return tensest;
}

bool physics_wriggle(Eden *eden, Organism *organism)
{
    EdenBody *body = &organism->body;
    const int joint = tensest_joint(body);
    if (joint < 0)
        return false;
    const int step = body->joints[joint].tension > 0 ? 1 : -1;
    body->joints[joint].tension = 0;
    EdenBody bent = *body;
    if (!body_bend(&bent, joint, step))
        return false;

    Way worst = WAY_CLEAR;
    int shifted = 0;
    for (int i = 0; i < bent.grown; i++) {
        const Segment *segment = &bent.segments[i];
        const Way way =
            way_into(eden, organism, segment, cell_plus(organism->head, segment->offset), true);
        worst = MAX(worst, way);
        shifted += cell_length(cell_minus(segment->offset, body->segments[i].offset));
    }
    if (worst == WAY_FATAL)
        eden_kill(eden, organism, FATE_COLLIDED);
    if (worst >= WAY_FATAL)
        return worst == WAY_FATAL;

    const int tail = bent.grown - 1;
    const Cell motion = cell_minus(bent.segments[tail].offset, body->segments[tail].offset);
    organism_lift(eden, organism);
    *body = bent;
    set_down(eden, organism, motion, true);
    metabolism_tire(organism, 1);
    metabolism_exert(eden, organism, shifted);
    return true;
}

bool physics_extend(Eden *eden, Organism *organism)
{
    EdenBody *body = &organism->body;
    if (body->grown == body->size)
        return false;
    const Segment *next = &body->segments[body->grown];
    const int cost = atom_worth(next->kind);
    if (organism->metab - cost < STARVING_METAB_A_SEGMENT * (body->grown + 1) ||
        way_into(eden, organism, next, organism_cell(organism, body->grown), true) >= WAY_FATAL)
        return false;
    organism->metab -= cost;
    organism_lift(eden, organism);
    body->grown++;
    set_down(eden, organism, cell_minus(next->offset, next[-1].offset), true);
    return true;
}

bool physics_drop(Eden *eden, Organism *organism)
{
    const EdenBody *body = &organism->body;
    const Cell target = cell_plus(organism_cell(organism, body->grown - 1),
                                  compass_way(body_tail_heading(body), 2));
    const int atom = organism->traits.life[LIFE_DROP_DIGIT], there = land_atom(&eden->land, target);
    const bool erasing = atom == ATOM_NONE;
    const bool fits = erasing ? there >= ATOM_GRASS && there <= ATOM_ROCK : there <= ATOM_GRASS;
    const int cost = erasing ? ERASING_COST : atom_worth(atom);
    if (!organism_is_adult(organism) || !fits || !metabolism_affords(organism, cost))
        return false;
    eden->ledger.out.effort += metabolism_pay(eden, organism, cost) - atom_worth(atom);
    eden_crush(eden, target);
    land_put(&eden->land, target, atom);
    return true;
}

bool physics_carry(Eden *eden, Organism *organism, Compass heading)
{
    const Cell motion = compass_way(heading, 1);
    for (int i = 0; i < organism->body.grown; i++) {
        const Cell cell = cell_plus(organism_cell(organism, i), motion);
        if (land_atom(&eden->land, cell) > ATOM_GRASS && land_owner(&eden->land, cell) != organism)
            return false;
    }
    return shift(eden, organism, heading, false);
}
