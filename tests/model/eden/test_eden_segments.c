/* The kinds of segment, pushing and wounds. The numbers are those of the rules in docs/eden.md. */
#include "model/eden/garden.h"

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

/* 51 */
TEST(a_weapon_beats_every_other_segment)
{
    for (int digit = 1; digit <= 6; digit++)
        assert_int_equal(garden_older_wins(text_of("%d", digit), 2000, "4", 2000), digit == 4);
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
        assert_int_equal(garden_older_wins(text_of("%d", digit), 2000, "6", 2000),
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

/* 56 */
TEST(a_segment_pushes_atoms_up_to_one_heavier_than_itself)
{
    for (int segment = 1; segment <= 6; segment++)
        for (int atom = 1; atom <= 9; atom++)
            assert_int_equal(garden_pushes(segment, atom, -1), atom <= segment + 1);
}

/* 57 */
TEST(boosted_armour_pushes_an_eight_for_a_moment_at_a_high_cost)
{
    assert_true(garden_pushes(6, 8, NEURON_BOOST));
    assert_false(garden_pushes(5, 7, NEURON_BOOST));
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
