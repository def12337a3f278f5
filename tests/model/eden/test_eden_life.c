/* Energy, segments, pushing, contact, spores, breeding and death. The numbers are those of
   docs/eden.md's rules. */
#include "model/eden/garden.h"

#include <string.h>

static const char *const BREEDER = "{skeleton: 323}, {name: 1234}";

/* 40 */
TEST(energy_is_spent_before_metab)
{
    Eden *eden = garden("");
    Organism *adult = garden_adult(eden, "323", 60, 20, 20);
    adult->energy = 30;
    garden_run(eden, 10);
    assert_true(adult->energy == 0 && adult->metab == 2000);
    garden_run(eden, 1);
    assert_true(adult->metab < 2000);
}

/* 41 */
TEST(a_mouth_eats_neutral_atoms_from_one_to_six_beside_it)
{
    for (int atom = 1; atom <= 9; atom++) {
        Eden *eden = garden("wound_chance: 0");
        garden_put(eden, atom, 21, 21);
        garden_put(eden, atom, 18, 20);
        garden_idle(eden, garden_adult(eden, "3", 60, 20, 20));
        assert_int_equal(garden_count(eden, atom), atom <= 6 ? 1 : 2);
    }
}

/* 42 */
TEST(eating_credits_nine_tenths_of_the_worth)
{
    const int credits[] = {0, 18, 36, 72, 144, 288, 576};
    for (int atom = 1; atom <= 6; atom++) {
        Eden *eden = garden("upkeep: 0");
        Organism *eater = garden_adult(eden, "322", 60, 20, 20);
        garden_put(eden, atom, 20, 21);
        garden_idle(eden, eater);
        assert_int_equal(eater->energy, credits[atom]);
    }
}

/* 43 */
TEST(what_energy_cannot_hold_becomes_metab_at_half)
{
    Eden *eden = garden("upkeep: 0");
    Organism *eater = garden_adult(eden, "3", 60, 20, 20);
    garden_put(eden, 6, 20, 21);
    garden_idle(eden, eater);
    assert_true(eater->energy == 200 && eater->metab == 2000 + 376 / 2);
}

/* 44 */
TEST(metab_turns_back_at_seven_tenths)
{
    Eden *eden = garden("");
    const Organism *faster = garden_adult(eden, "3", 60, 20, 20);
    garden_run(eden, 700);
    assert_true(faster->metab == 1000 && faster->energy == 0);
}

/* 45 */
TEST(every_moment_costs_by_size_and_activity)
{
    Eden *eden = garden("");
    Organism *small = garden_adult(eden, "3", 60, 10, 20);
    Organism *large = garden_adult(eden, "32223", 60, 20, 20);
    Organism *busy = garden_adult(eden, "32223", 60, 30, 20);
    small->energy = large->energy = busy->energy = 100;
    garden_idle(eden, small);
    garden_idle(eden, large);
    garden_act(eden, busy, GO_EAST);
    assert_true(small->energy == 99 && large->energy == 95 && busy->energy == 85);
}

/* 46 */
TEST(a_kill_passes_the_losers_reserves_to_the_winner)
{
    Eden *eden = garden("upkeep: 0");
    Organism *winner = garden_adult(eden, "4", -40, 20, 20);
    garden_adult(eden, "2", 60, 22, 20)->energy = 150;
    garden_idle(eden, winner);
    assert_true(winner->energy == 150 && winner->metab == 3000);
}

static int heard(const char *skeleton, Cell way, Compass from, bool moving)
{
    Eden *eden = garden("");
    Organism *listener = garden_grown(
        eden, text_of("{skeleton: %s}, {neuron: %d}", skeleton, NEURON_HEAR + from), 3, 45);
    Organism *other = garden_adult(eden, "3", 60, 3 + way.x - moving, 45 + way.y);
    garden_act(eden, other, moving ? GO_EAST : -1);
    return garden_sensed(eden, listener, NEURON_HEAR + (int)from);
}

/* 47 */
TEST(an_ear_is_the_cheapest_segment_and_is_needed_to_hear)
{
    for (int digit = 1; digit <= 6; digit++) {
        Eden *eden = garden("upkeep: 0");
        Organism *young = garden_hatchling(eden, text_of("{skeleton: 3%d}", digit), 20, 20);
        garden_act(eden, young, NEURON_EXTEND);
        assert_int_equal(2000 - young->metab > 20, digit > 1);
        assert_int_equal(heard(text_of("3%d", digit), (Cell){5, 0}, EAST, true),
                         digit == 1 ? 20 : 0);
    }
    assert_int_equal(heard("1", (Cell){5, 0}, EAST, false), 0);
}

/* 48 */
TEST(hearing_works_in_every_direction_and_across_the_wrap)
{
    for (Compass from = 0; from < COMPASS_POINTS; from++) {
        const Cell aside = compass_way((from + 1) % COMPASS_POINTS, 7);
        assert_int_equal(heard("1", cell_plus(compass_way(from, 10), aside), from, true), 10);
        assert_int_equal(heard("1", compass_way(from, 12), from, true), 8);
        assert_int_equal(heard("1", compass_way(from, 13), from, true), 0);
        assert_int_equal(heard("1", compass_way(from, -5), from, true), 0);
    }
}

/* 49 */
TEST(an_eye_sees_along_compass_rays_and_is_of_use_only_when_wired)
{
    const char *wire = ", {see: food4, move: ahead, effect: 80}";
    for (int i = 0; i < 4; i++) {
        Eden *eden = garden("");
        const Organism *watcher = garden_grown(
            eden, text_of("{skeleton: %s}%s", i == 1 ? "11" : "21", i == 2 ? "" : wire), 20, 20);
        garden_put(eden, 4, i == 3 ? 23 : 20, 17);
        garden_run(eden, 1);
        assert_int_equal(watcher->head.y, i == 0 ? 19 : 20);
        assert_int_equal(watcher->head.x, 20);
    }
}

/* 50 */
TEST(only_a_mouth_digests)
{
    for (int digit = 1; digit <= 6; digit++) {
        Eden *eden = garden("");
        garden_put(eden, ATOM_GRASS, 21, 20);
        garden_idle(eden, garden_adult(eden, text_of("%d", digit), 60, 20, 20));
        assert_int_equal(garden_count(eden, ATOM_GRASS), digit != 3);
    }
}

/* Two unfriendly adults side by side, their heads two cells apart. */
static bool older_wins(const char *older, int older_metab, const char *younger, int younger_metab)
{
    Eden *eden = garden("");
    Organism *one = garden_adult(eden, older, -20, 20, 20);
    Organism *other = garden_adult(eden, younger, -20, 22, 20);
    one->metab = older_metab;
    other->metab = younger_metab;
    garden_idle(eden, other);
    assert_int_equal((one->fate == FATE_KILLED) + (other->fate == FATE_KILLED), 1);
    return one->fate == FATE_ALIVE;
}

/* 51 */
TEST(a_weapon_beats_every_other_segment)
{
    for (int digit = 1; digit <= 6; digit++)
        assert_int_equal(older_wins(text_of("%d", digit), 2000, "4", 2000), digit == 4);
}

/* 52 */
TEST(a_mimic_looks_like_any_living_atom_up_to_eight_and_keeps_its_mass)
{
    Eden *eden = garden("");
    Organism *mimic = garden_adult(eden, "5", 60, 20, 20);
    for (int i = 0; i < 8; i++) {
        garden_put(eden, 6, 21, 20);
        garden_put(eden, ATOM_NONE, 22, 20);
        garden_act(eden, mimic, NEURON_COLOR);
        assert_int_equal(garden_atom(eden, 20, 20), CHARGED + "67812345"[i] - '0');
        assert_int_equal(garden_atom(eden, 22, 20), 6);
    }
}

/* 53 */
TEST(ten_mimics_are_controlled_one_by_one)
{
    Eden *eden = garden("");
    Organism *mimics = garden_adult(eden, "355555555555", 60, 20, 30);
    for (int i = 0; i < 10; i++) {
        garden_act(eden, mimics, NEURON_COLOR + i);
        for (int j = 0; j < 11; j++)
            assert_int_equal(garden_atom(eden, 20, 29 - j), CHARGED + (j <= i ? 6 : 5));
    }
}

/* 54 */
TEST(armour_is_hardest_to_hurt_and_second_in_contact)
{
    for (int digit = 1; digit <= 6; digit++) {
        Eden *eden = garden("wound_chance: 1");
        garden_put(eden, ATOM_ROCK, 21, 20);
        garden_idle(eden, garden_adult(eden, text_of("%d", digit), 60, 20, 20));
        assert_int_equal(garden_atom(eden, 20, 20), CHARGED + (digit == 6 ? 6 : 1));
        assert_int_equal(older_wins(text_of("%d", digit), 2000, "6", 2000),
                         digit == 4 || digit == 6);
    }
}

/* 55 */
TEST(joints_never_show_and_leave_no_remains)
{
    Eden *eden = garden("");
    Organism *worm = garden_adult(eden, "58171", 60, 20, 20);
    assert_int_equal(garden_count(eden, CHARGED + 7) + garden_count(eden, CHARGED + 8), 0);
    worm->metab = 0;
    garden_act(eden, worm, NEURON_COLOR, NEURON_COLOR);
    assert_true(garden_count(eden, 5) == 1 && garden_count(eden, 1) == 2);
    assert_int_equal(garden_count(eden, ATOM_NONE), 48 * 48 - 3);
}

/* A sprint, so that a mouth does not eat it. */
static bool pushes(int segment, int atom, int neuron)
{
    Eden *eden = garden("wound_chance: 0");
    garden_put(eden, atom, 23, 20);
    garden_act(eden, garden_adult(eden, text_of("%d", segment), 60, 20, 20), GO_EAST, GO_EAST,
               neuron);
    return garden_atom(eden, 24, 20) == atom;
}

/* 56 */
TEST(a_segment_pushes_atoms_up_to_one_heavier_than_itself)
{
    for (int segment = 1; segment <= 6; segment++)
        for (int atom = 1; atom <= 9; atom++)
            assert_int_equal(pushes(segment, atom, -1), atom <= segment + 1);
}

/* 57 */
TEST(boosted_armour_pushes_an_eight_for_a_moment_at_a_high_cost)
{
    assert_true(pushes(6, 8, NEURON_BOOST));
    assert_false(pushes(5, 7, NEURON_BOOST));
    Eden *eden = garden("wound_chance: 0");
    Organism *tank = garden_adult(eden, "6", 60, 20, 20);
    garden_act(eden, tank, NEURON_BOOST);
    assert_int_equal(eden->ledger.out.effort, 200);
    garden_put(eden, 8, 21, 20);
    garden_idle(eden, tank);
    assert_int_equal(garden_atom(eden, 21, 20), 8);
}

/* 58 */
TEST(a_whole_corpse_is_edible_and_a_seven_is_not)
{
    Eden *eden = garden("wound_chance: 0");
    eden_kill(eden, garden_adult(eden, "123456", 60, 21, 20), FATE_STARVED);
    garden_put(eden, 7, 19, 20);
    garden_idle(eden, garden_adult(eden, "333333", 60, 20, 20));
    assert_int_equal(garden_count(eden, ATOM_NONE), 48 * 48 - 7);
    assert_int_equal(garden_atom(eden, 19, 20), 7);
}

/* 59 */
TEST(an_unpushable_atom_may_wound_the_segment_beside_it_but_does_not_kill)
{
    Eden *eden = garden("upkeep: 0");
    garden_put(eden, ATOM_ROCK, 21, 21);
    Organism *adult = garden_adult(eden, "323", 60, 20, 20);
    int wounds = 0;
    for (int i = 0; i < 2000; i++) {
        adult->body.segments[0].kind = 3;
        garden_idle(eden, adult);
        wounds += adult->body.segments[0].kind == 1;
    }
    assert_near(wounds, 200, 40);
    assert_true(adult->fate == FATE_ALIVE && adult->body.segments[1].kind == 2);
}

/* 60 */
TEST(a_wounded_segment_is_an_ear_for_good)
{
    Eden *eden = garden("wound_chance: 1");
    Organism *adult = garden_adult(eden, "3", 60, 20, 20);
    garden_put(eden, ATOM_ROCK, 21, 20);
    garden_run(eden, 1);
    garden_put(eden, ATOM_GRASS, 21, 20);
    garden_put(eden, 3, 19, 20);
    garden_run(eden, 200);
    assert_int_equal(garden_atom(eden, 20, 20), CHARGED + 1);
    assert_true(garden_atom(eden, 22, 20) == ATOM_GRASS && garden_atom(eden, 19, 20) == 3);
    eden_kill(eden, adult, FATE_STARVED);
    assert_int_equal(garden_atom(eden, 20, 20), 1);
}

/* 61 */
TEST(moving_or_wriggling_into_an_unpushable_atom_is_fatal)
{
    for (int i = 0; i < 3; i++) {
        Eden *eden = garden("");
        Organism *worm = garden_adult(eden, "22812", 60, 20, 20);
        garden_put(eden, i < 2 ? 4 : 3, 21, 20);
        garden_act(eden, worm, i == 1 ? HEADWARD : GO_EAST);
        assert_int_equal(worm->fate, i < 2 ? FATE_COLLIDED : FATE_ALIVE);
    }
}

/* 62 */
TEST(contact_reaches_across_one_empty_cell)
{
    for (int x = 1; x <= 3; x++)
        for (int y = 0; y <= 3; y++) {
            Eden *eden = garden("");
            Organism *one = garden_adult(eden, "22", 60, 47, 20);
            Organism *other = garden_grown(eden, "{skeleton: 2}, {neuron: touch}", 47 + x, 19 - y);
            garden_idle(eden, one);
            assert_int_equal(garden_sensed(eden, other, NEURON_TOUCH), x < 3 && y < 3 ? 100 : 0);
        }
}

/* 63 */
TEST(the_primary_contact_is_the_older_ones_most_headwards_with_the_closest_to_it)
{
    assert_true(older_wins("611", 2000, "516", 2000));
    assert_false(older_wins("166", 2000, "211", 2000));
    for (int swap = 0; swap < 2; swap++) {
        /* The left one's head is out of reach, so which is older decides which segments meet. */
        Eden *eden = garden("");
        Organism *right = swap ? garden_adult(eden, "2111", -20, 22, 17) : NULL;
        Organism *left = garden_adult(eden, "1611", -20, 20, 20);
        right = swap ? right : garden_adult(eden, "2111", -20, 22, 17);
        garden_idle(eden, left);
        assert_int_equal((swap ? left : right)->fate, FATE_KILLED);
    }
}

/* 64 */
TEST(a_weapon_anywhere_divides_the_opponents_field_by_ten)
{
    assert_true(older_wins("2222", 20000, "2224", 2000));
    assert_false(older_wins("2222", 19999, "2224", 2000));
}

/* 65 */
TEST(a_weapon_in_the_primary_contact_divides_it_by_a_hundred)
{
    assert_true(older_wins("2222", 400000, "4222", 2000));
    assert_false(older_wins("2222", 399999, "4222", 2000));
}

/* 66 */
TEST(a_field_grows_with_contact_mass_size_and_reserves)
{
    assert_true(older_wins("22", 2000, "22", 2000));
    assert_false(older_wins("22", 2000, "32", 2000));
    assert_false(older_wins("22", 2000, "222", 2000));
    assert_false(older_wins("22", 2000, "22", 2001));
}

/* Bit 0 is set if the strong one dies, and bit 1 if the weak one does. */
static int deaths(int strong_friendliness, int weak_friendliness)
{
    Eden *eden = garden("");
    Organism *weak = garden_adult(eden, "1", weak_friendliness, 22, 20);
    Organism *strong = garden_adult(eden, "444", strong_friendliness, 20, 20);
    garden_idle(eden, strong);
    return (strong->fate == FATE_KILLED) | (weak->fate == FATE_KILLED) << 1;
}

/* 67 */
TEST(of_two_closed_or_barely_permissive_fields_the_weaker_always_dies)
{
    const int levels[] = {-80, -2, 0, 18};
    for (int i = 0; i < 16; i++)
        assert_int_equal(deaths(levels[i / 4], levels[i % 4]), 2);
}

/* 68 */
TEST(a_highly_permissive_field_dies_to_a_closed_one_however_strong_it_is)
{
    assert_int_equal(deaths(20, -2), 1);
    assert_int_equal(deaths(20, 0), 2);
}

/* 69 */
TEST(two_friendly_fields_do_no_harm_whatever_their_weapons)
{
    assert_int_equal(deaths(20, 20), 0);
}

/* Two rich adults in contact, the second lying further south. */
typedef struct {
    Eden *eden;
    Organism *one, *other;
} Couple;

static Couple couple_of(const char *one, const char *other)
{
    Couple couple = {.eden = garden("upkeep: 0")};
    couple.one = garden_grown(couple.eden, one, 20, 20);
    couple.other = garden_grown(couple.eden, other, 22, 21);
    couple.one->metab = couple.other->metab = 5000;
    return couple;
}

/* 70 */
TEST(an_unfriendly_field_kills_kin_and_rules_out_mating)
{
    const Couple twins = couple_of(BREEDER, BREEDER);
    garden_act(twins.eden, twins.one, NEURON_MATE);
    garden_act(twins.eden, twins.other, NEURON_MATE, NEURON_HARDEN);
    assert_true(twins.one->fate == FATE_KILLED && twins.eden->organisms->len == 2);
}

/* 71 */
TEST(those_in_a_pact_each_defend_with_the_whole_groups_reserves)
{
    for (int consenting = 0; consenting <= 3; consenting++) {
        Eden *eden = garden("upkeep: 0");
        Organism *group[3];
        for (int i = 0; i < 3; i++)
            group[i] = garden_adult(eden, "2", 60, 20 - 2 * i, 20);
        for (int i = 0; i < consenting; i++)
            garden_act(eden, group[i], NEURON_PACT);
        Organism *raider = garden_adult(eden, "2", 10, 22, 20);
        raider->metab = 5999;
        garden_idle(eden, raider);
        assert_int_equal((consenting == 3 ? raider : group[0])->fate, FATE_KILLED);
    }
}

/* 72 */
TEST(life_begins_as_a_spore_that_neither_moves_nor_acts)
{
    Eden *eden = garden("");
    const Organism *spore =
        garden_spore(eden, "{skeleton: 3}, {hatch_delay: 20}, {neuron: east, drift: 8}", 20, 20);
    garden_put(eden, ATOM_GRASS, 21, 20);
    garden_run(eden, 19);
    assert_true(garden_atom(eden, 20, 20) == CHARGED + 9 &&
                garden_atom(eden, 21, 20) == ATOM_GRASS);
    assert_int_equal(spore->metab, 2000);
}

/* 73 */
TEST(a_spore_is_utterly_unfriendly_and_has_the_strongest_field_of_a_lone_atom)
{
    for (int i = 0; i < 2; i++) {
        Eden *eden = garden("");
        Organism *visitor = garden_adult(eden, i ? "6" : "444", i ? -80 : 60, 22, 20);
        const Organism *spore = garden_spore(eden, "{skeleton: 3}", 20, 20);
        garden_idle(eden, visitor);
        assert_true(visitor->fate == FATE_KILLED && spore->friendliness == -100);
    }
}

static Organism *lay(Eden *eden, const char *genes, int x, int y)
{
    Organism *parent = garden_grown(eden, genes, x, y);
    parent->metab = 9000;
    garden_act(eden, parent, NEURON_SPORULATE);
    return parent;
}

/* 74 */
TEST(a_spore_holds_a_genome_and_metab_and_never_energy)
{
    Eden *eden = garden("");
    const Organism *parent = lay(eden, BREEDER, 20, 20), *spore = garden_youngest(eden);
    assert_string_equal(spore->genome, parent->genome);
    assert_true(spore->metab == 1500 && spore->energy == 0);
    Organism *visitor = garden_adult(eden, "2", 60, 22, 25);
    visitor->energy = 100;
    garden_idle(eden, visitor);
    assert_true(spore->metab == 2600 && spore->energy == 0);
}

/* 75 */
TEST(a_spore_hatches_into_one_atom_after_its_inherited_delay)
{
    Eden *eden = garden("");
    lay(eden, "{skeleton: 423}, {hatch_delay: 7}", 20, 20);
    garden_run(eden, 6);
    assert_int_equal(garden_atom(eden, 20, 25), CHARGED + 9);
    garden_run(eden, 1);
    assert_true(garden_atom(eden, 20, 25) == CHARGED + 4 && garden_youngest(eden)->body.grown == 1);
}

/* 76 */
TEST(a_spore_that_dies_unhatched_leaves_a_neutral_six)
{
    Eden *eden = garden("");
    garden_spore(eden, "{skeleton: 3}", 20, 20);
    garden_spore(eden, "{skeleton: 78}", 30, 30);
    garden_adult(eden, "4", -40, 22, 20);
    garden_run(eden, 2);
    assert_true(garden_atom(eden, 20, 20) == 6 && garden_atom(eden, 30, 30) == 6);
    assert_true(eden->tallies[0].deaths[FATE_KILLED] == 1 &&
                eden->tallies[0].deaths[FATE_STILLBORN] == 1);
}

/* 77 */
TEST(only_a_spore_now_and_then_displaces_a_neutral_nine)
{
    assert_false(pushes(6, 9, NEURON_BOOST));
    int displaced = 0;
    for (int seed = 0; seed < 100; seed++) {
        Eden *eden = garden("");
        garden_put(eden, ATOM_WALL, 20, 25);
        eden->random = (Random){(uint64_t)seed};
        lay(eden, BREEDER, 20, 20);
        assert_int_equal(garden_count(eden, ATOM_WALL), 1);
        assert_int_equal(garden_atom(eden, 20, 26) == ATOM_WALL, eden->organisms->len == 2);
        displaced += eden->organisms->len == 2;
    }
    assert_in_range(displaced, 3, 20);
}

/* 78 */
TEST(a_walled_grid_is_ringed_with_nines_that_nothing_crosses)
{
    Eden *eden = garden("edges: wall");
    assert_int_equal(garden_count(eden, ATOM_WALL), 4 * 47);
    assert_true(garden_atom(eden, 0, 9) == ATOM_WALL && garden_atom(eden, 9, 47) == ATOM_WALL);
    for (int y = 42; y <= 44; y++)
        lay(eden, BREEDER, 10 * (y - 41), y);
    assert_int_equal(eden->organisms->len, 3);
    Organism *walker = garden_adult(eden, "6", 60, 1, 20);
    garden_act(eden, walker, GO_WEST, NEURON_BOOST);
    assert_int_equal(walker->fate, FATE_COLLIDED);
}

/* 79 */
TEST(an_orphan_starts_with_ten_thousand_metab)
{
    const Eden *eden = garden_world("");
    assert_int_equal(eden->organisms->len, 40);
    for (size_t i = 0; i < 40; i++)
        assert_true(organism_is_spore(eden_organism(eden, i)) &&
                    eden_organism(eden, i)->metab == 10000);
}

/* Lays as many spores as it can in so many tries, each of which is taken away at once. */
static int brood(Eden *eden, Organism *parent, int tries, int metab_each)
{
    int laid = 0;
    while (tries-- > 0) {
        garden_act(eden, parent, NEURON_SPORULATE);
        Organism *spore = garden_youngest(eden);
        if (spore == parent)
            continue;
        assert_int_equal(spore->metab, metab_each);
        eden_kill(eden, spore, FATE_ERASED);
        eden_sweep(eden);
        laid++;
    }
    return laid;
}

/* 80 */
TEST(every_spore_of_one_parent_starts_with_its_metab_child)
{
    Eden *eden = garden("upkeep: 0");
    Organism *parent = garden_grown(eden, "{skeleton: 3}, {metab_child: 900}", 20, 20);
    parent->metab = 5000;
    assert_int_equal(brood(eden, parent, 9, 900), 3);
    assert_int_equal(parent->metab, 5000 - 3 * 900);
}

/* 81 */
TEST(breeding_needs_enough_metab_and_the_decision_but_has_no_limit)
{
    Eden *eden = garden("upkeep: 0");
    Organism *parent = garden_grown(eden, BREEDER, 20, 20);
    parent->metab = 3000;
    assert_int_equal(brood(eden, parent, 1, 1500), 0);
    parent->metab = 3001 + 999 * 1500;
    garden_run(eden, 20);
    assert_int_equal(eden->organisms->len, 1);
    assert_int_equal(brood(eden, parent, 1100, 1500), 1000);
}

/* 82 */
TEST(a_lone_parent_lays_one_spore_to_its_south_and_the_copy_may_mutate)
{
    Eden *eden = garden("mutation: 50");
    const Organism *parent = lay(eden, "{skeleton: 38383}, {mutability: 81}", 20, 20);
    const Organism *spore = garden_youngest(eden);
    assert_true(eden->organisms->len == 2 && spore->head.x == 21 && spore->head.y == 26);
    assert_true(spore->generation == 1 && spore->parents[0] == parent->id);
    assert_string_not_equal(spore->genome, parent->genome);
}

/* A breeder whose genome ends in a long run of one digit, to tell it by. */
static Organism *marked_adult(Eden *eden, char digit, int x, int y)
{
    Organism *adult = garden_grown(eden, BREEDER, x, y);
    g_autofree char *junk = g_strnfill(400, digit);
    eden_set_genome(eden, adult, g_strconcat(adult->genome, junk, NULL));
    adult->metab = 5000;
    return adult;
}

/* One parent's digits, with one stretch of the other's in the same place. */
static void assert_merged(const Organism *spore, const Organism *one, const Organism *other)
{
    assert_int_equal(strlen(spore->genome), strlen(one->genome));
    int switches = 0;
    for (const char *digit = strrchr(spore->genome, '9') + 2; *digit; digit++)
        switches += digit[0] != digit[-1];
    assert_in_range(switches, 1, 2);
    assert_true(spore->parents[0] == one->id && spore->parents[1] == other->id);
}

/* 83 */
TEST(sporulating_near_a_spore_adds_metab_and_genes_to_it)
{
    Eden *eden = garden("");
    Organism *first = marked_adult(eden, '1', 20, 20), *second = marked_adult(eden, '2', 23, 20);
    garden_act(eden, first, NEURON_SPORULATE);
    garden_act(eden, second, NEURON_SPORULATE);
    assert_true(eden->organisms->len == 3 && garden_youngest(eden)->metab == 3000);
    assert_merged(garden_youngest(eden), first, second);
}

/* 84 */
TEST(a_second_parent_needs_no_consent_and_either_may_lay_first)
{
    for (int first = 0; first < 2; first++) {
        Eden *eden = garden("");
        Organism *pair[] = {marked_adult(eden, '1', 20, 20), marked_adult(eden, '2', 23, 20)};
        garden_act(eden, pair[first], NEURON_SPORULATE, NEURON_HARDEN);
        garden_act(eden, pair[!first], NEURON_SPORULATE, NEURON_HARDEN);
        assert_merged(garden_youngest(eden), pair[first], pair[!first]);
    }
}

/* 85 */
TEST(two_friendly_consenting_adults_in_contact_share_one_spore_south_of_both)
{
    const Couple couple = couple_of(BREEDER, BREEDER);
    garden_act(couple.eden, couple.other, NEURON_MATE);
    garden_run(couple.eden, 4);
    garden_act(couple.eden, couple.one, NEURON_MATE);
    assert_int_equal(couple.eden->organisms->len, 2); /* the first consent has lapsed */
    garden_act(couple.eden, couple.other, NEURON_MATE);
    garden_idle(couple.eden, couple.one);
    const Organism *spore = garden_youngest(couple.eden);
    assert_true(couple.eden->organisms->len == 3 && spore->head.y == 26 && spore->metab == 1500);
    assert_true(couple.one->metab == 4250 && couple.other->metab == 4250);
}

/* 86 */
TEST(mating_merges_genomes_as_a_second_parent_does)
{
    const char *children[2];
    for (int mating = 0; mating < 2; mating++) {
        Eden *eden = garden("");
        Organism *one = marked_adult(eden, '1', 20, 20), *other = marked_adult(eden, '2', 22, 20);
        garden_act(eden, mating ? other : one, mating ? NEURON_MATE : NEURON_SPORULATE);
        garden_act(eden, mating ? one : other, mating ? NEURON_MATE : NEURON_SPORULATE);
        assert_merged(garden_youngest(eden), one, other);
        children[mating] = garden_youngest(eden)->genome;
    }
    assert_string_equal(children[0], children[1]);
}

/* 87 */
TEST(both_sexual_routes_need_the_same_species_name)
{
    const Couple couple = couple_of(BREEDER, "{skeleton: 323}, {name: 1235}");
    garden_act(couple.eden, couple.one, NEURON_MATE);
    garden_act(couple.eden, couple.other, NEURON_MATE);
    assert_int_equal(couple.eden->organisms->len, 2);
    garden_act(couple.eden, couple.one, NEURON_SPORULATE);
    garden_act(couple.eden, couple.other, NEURON_SPORULATE);
    assert_true(garden_youngest(couple.eden)->metab == 1500 && couple.other->metab == 5000);
}

/* 88 */
TEST(metab_under_a_hundred_a_segment_is_starvation)
{
    Eden *eden = garden("");
    Organism *fed = garden_adult(eden, "323", 60, 10, 20),
             *starving = garden_adult(eden, "323", 60, 20, 20);
    fed->energy = starving->energy = 600;
    fed->metab = 300;
    starving->metab = 299;
    garden_run(eden, 1);
    assert_true(eden->organisms->len == 1 && garden_youngest(eden) == fed);
    assert_int_equal(eden->tallies[0].deaths[FATE_STARVED], 1);
}

/* 89 */
TEST(a_blind_walker_dies_by_collision)
{
    Eden *eden = garden("");
    garden_grown(eden, "{skeleton: 3}, {neuron: east, drift: 8}", 20, 20);
    garden_put(eden, ATOM_BOULDER, 25, 20);
    garden_run(eden, 20);
    assert_true(eden->organisms->len == 0 && eden->tallies[0].deaths[FATE_COLLIDED] == 1);
}

/* 90 */
TEST(a_friendly_walker_dies_by_conflict_when_it_reaches_a_closed_field)
{
    Eden *eden = garden("");
    garden_grown(eden, "{skeleton: 3}, {neuron: east, drift: 8}", 20, 20);
    const Organism *ambusher = garden_adult(eden, "1", -2, 27, 20);
    garden_run(eden, 20);
    assert_true(eden->organisms->len == 1 && garden_youngest(eden) == ambusher);
    assert_true(eden->tallies[0].deaths[FATE_KILLED] == 1 && garden_atom(eden, 25, 20) == 3);
}

/* 91 */
TEST(a_dead_body_leaves_its_atoms_uncharged)
{
    Eden *eden = garden("");
    garden_adult(eden, "123456", 60, 20, 20)->metab = 0;
    garden_run(eden, 1);
    for (int i = 0; i < 6; i++)
        assert_int_equal(garden_atom(eden, 20, 20 - i), i + 1);
}

/* 92 */
TEST(a_fed_organism_never_ages)
{
    Eden *eden = garden("");
    const Organism *adult = garden_adult(eden, "323", 60, 20, 20);
    for (int i = 0; i < 20000; i++) {
        garden_put(eden, ATOM_GRASS, 20, 21);
        garden_run(eden, 5);
    }
    assert_true(eden->organisms->len == 1 && adult->metab >= 2000);
    assert_int_equal(eden->ledger.out.upkeep, 3 * 100000);
}

TEST(grass_sprouts_and_spreads_at_the_stated_rates_and_never_in_a_zone)
{
    /* Stripes, so that every empty cell has two grassy sides. */
    for (int striped = 0; striped < 2; striped++) {
        Eden *eden = garden("grid: 1000x1000, climate: 5");
        for (int i = 0; striped && i < 1000000; i += 2)
            garden_put(eden, ATOM_GRASS, i % 1000, i / 1000);
        garden_run(eden, 1);
        const double expected = striped ? 500000 * 5 * 0.0041 : 1000000 * 5 * 0.0001;
        assert_near((double)eden->ledger.in.grass / 20, expected, 4 * sqrt(expected));
    }
    Eden *eden = garden("climate: 100");
    garden_adult(eden, "3", 60, 20, 20);
    garden_run(eden, 200);
    assert_true(eden->land.grass == 48 * 48 - 9 && eden->ledger.out.digestion == 0);
}
