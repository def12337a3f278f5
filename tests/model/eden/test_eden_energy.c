/* Energy, death and grass. The numbers are those of the rules in docs/eden.md. */
#include "model/eden/garden.h"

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
