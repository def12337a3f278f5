/* Actions, sprinting, rest and dropping. The numbers are those of the rules in docs/eden.md. */
#include "model/eden/garden.h"

/* 13 */
TEST(actions_exclude_one_another_and_doing_nothing_is_allowed)
{
    Eden *eden = garden("");
    Organism *worm = garden_adult(eden, "32813", 60, 20, 20);
    worm->metab = 4000;
    garden_idle(eden, worm);
    garden_act(eden, worm, NEURON_SPORULATE, NEURON_DROP, GO_WEST, TAILWARD);
    assert_true(eden->organisms->len == 2 && garden_count(eden, ATOM_GRASS) == 0);
    garden_act(eden, worm, NEURON_DROP, GO_WEST);
    assert_true(garden_count(eden, ATOM_GRASS) == 1 && worm->head.x == 20);
    garden_act(eden, worm, GO_WEST);
    assert_int_equal(worm->head.x, 19);
    assert_string_equal(worm->body.skeleton, "32813");
}

/* 14 */
TEST(a_move_shifts_the_whole_body_one_cell_along_a_compass_point)
{
    Eden *eden = garden("");
    Organism *worm = garden_adult(eden, "32813", 60, 47, 0);
    const Cell heads[] = {{0, 0}, {0, 1}, {47, 1}, {47, 0}};
    for (int i = 0; i < 4; i++) {
        garden_act(eden, worm, NEURON_MOVE + i);
        assert_true(worm->head.x == heads[i].x && worm->head.y == heads[i].y);
        assert_string_equal(garden_shape(worm), "0,0 0,1 1,1 2,1");
        assert_int_equal(garden_count(eden, ATOM_NONE), 48 * 48 - 4);
    }
}

/* 15 */
TEST(only_a_sprint_ends_outside_the_zone)
{
    const int firings[][3] = {{GO_EAST, -1}, {HEADWARD, -1}, {GO_EAST, GO_EAST, -1}};
    for (int i = 0; i < 3; i++) {
        Eden *eden = garden("");
        Organism *worm = garden_adult(eden, "32813", 60, 20, 20);
        const EdenBody was = worm->body;
        garden_fire(eden, worm, firings[i]);
        const Cell tail = cell_minus(organism_cell(worm, 3), (Cell){20, 20});
        assert_true(worm->active);
        assert_int_equal(body_heaviest_beside(&was, tail) >= 0, i < 2);
    }
}

/* 16 */
TEST(each_contraction_adds_tension_in_its_own_direction)
{
    Eden *eden = garden("");
    Organism *worm = garden_adult(eden, "3228444484", 60, 20, 20);
    garden_act(eden, worm, GO_EAST, TAILWARD, TAILWARD, HEADWARD + 2);
    garden_act(eden, worm, GO_EAST, TAILWARD, HEADWARD, HEADWARD + 2);
    assert_true(worm->body.joints[0].tension == 2 && worm->body.joints[1].tension == -2);
}

/* 17 */
TEST(without_a_move_the_tensest_joint_steps_and_is_relieved)
{
    Eden *eden = garden("");
    Organism *worm = garden_adult(eden, "3228444484", 60, 20, 20);
    garden_act(eden, worm, GO_EAST, TAILWARD, HEADWARD + 2, HEADWARD + 2);
    assert_string_equal(worm->body.skeleton, "3228444484");
    garden_idle(eden, worm);
    assert_string_equal(worm->body.skeleton, "3228444844");
    assert_true(worm->body.joints[0].tension == 1 && worm->body.joints[1].tension == 0);
}

/* 18 */
TEST(a_wriggle_costs_less_than_a_move)
{
    Eden *eden = garden("");
    Organism *worm = garden_adult(eden, "3228444484", 60, 20, 20);
    garden_act(eden, worm, TAILWARD);
    assert_int_equal(eden->ledger.out.effort, 5);
    garden_act(eden, worm, GO_EAST);
    assert_int_equal(eden->ledger.out.effort, 5 + 16);
}

/* 19 */
TEST(a_sensor_reports_each_joints_offset_from_its_start)
{
    Eden *eden = garden("");
    Organism *worm =
        garden_grown(eden, "{skeleton: 3228444484}, {neuron: joint1}, {neuron: joint2}", 20, 20);
    garden_act(eden, worm, TAILWARD);
    garden_act(eden, worm, TAILWARD);
    garden_act(eden, worm, HEADWARD + 2);
    assert_int_equal(garden_sensed(eden, worm, NEURON_JOINT), 35);
    assert_int_equal(garden_sensed(eden, worm, NEURON_JOINT + 1), 20);
}

/* 20 */
TEST(only_a_juvenile_extends_by_one_atom_paid_in_metab)
{
    Eden *eden = garden("upkeep: 0");
    Organism *young = garden_hatchling(eden, "{skeleton: 356}", 20, 20);
    garden_idle(eden, young);
    assert_int_equal(young->body.grown, 1);
    garden_act(eden, young, NEURON_EXTEND, NEURON_EXTEND);
    assert_true(young->body.grown == 2 && young->metab == 2000 - 320);
    garden_act(eden, young, NEURON_EXTEND);
    garden_act(eden, young, NEURON_EXTEND);
    assert_true(young->body.grown == 3 && young->metab == 2000 - 320 - 640);
}

/* 21 */
TEST(a_juvenile_cannot_drop_sporulate_or_mate)
{
    Eden *eden = garden("");
    Organism *young = garden_hatchling(eden, "{skeleton: 33}", 20, 20);
    Organism *adult = garden_adult(eden, "3", 60, 22, 20);
    young->metab = adult->metab = 9000;
    garden_act(eden, adult, NEURON_MATE);
    garden_act(eden, young, NEURON_MATE, NEURON_SPORULATE, NEURON_DROP);
    assert_int_equal(garden_count(eden, ATOM_NONE), 48 * 48 - 2);
}

/* 22 */
TEST(a_hatchling_moves_wriggles_eats_and_fights_at_once)
{
    Eden *eden = garden("");
    Organism *young = garden_hatchling(eden, "{skeleton: 32813}, {friendliness: -2}", 20, 20);
    const Organism *victim = garden_adult(eden, "1", 60, 23, 20);
    garden_put(eden, ATOM_GRASS, 22, 21);
    garden_act(eden, young, GO_EAST);
    assert_true(young->head.x == 21 && eden->ledger.out.digestion == 2);
    assert_int_equal(victim->fate, FATE_KILLED);
    garden_act(eden, young, TAILWARD);
    assert_string_equal(young->body.skeleton, "32183");
}

/* 23 */
TEST(a_pushed_atom_goes_outward_or_aside_or_is_destroyed)
{
    for (int blockers = 0; blockers < 3; blockers++) {
        Eden *eden = garden("");
        Organism *pusher = garden_adult(eden, "2", 60, 20, 20);
        garden_put(eden, 3, 21, 20);
        for (int y = 19; y <= 21; y++)
            garden_put(eden, blockers > (y != 20) ? ATOM_GRASS : ATOM_NONE, 22, y);
        garden_idle(eden, pusher);
        assert_int_equal(garden_atom(eden, 22, 20) == 3, blockers == 0);
        assert_int_equal(garden_atom(eden, 22, 19) == 3 || garden_atom(eden, 22, 21) == 3,
                         blockers == 1);
        assert_int_equal(garden_count(eden, 3), blockers < 2);
    }
}

/* 24 */
TEST(two_firings_of_one_motor_in_a_moment_make_a_sprint)
{
    Eden *eden = garden("");
    Organism *runner = garden_adult(eden, "3", 60, 20, 20);
    garden_act(eden, runner, GO_EAST, GO_SOUTH);
    assert_int_equal(runner->head.x + runner->head.y, 41);
    garden_act(eden, runner, GO_WEST, GO_WEST, GO_SOUTH);
    assert_true(runner->moved.x == -2 && runner->moved.y == 0);
    garden_act(eden, runner, GO_NORTH, GO_NORTH, GO_NORTH, GO_NORTH);
    assert_int_equal(runner->moved.y, -2);
}

/* 25 */
TEST(a_sprint_costs_three_moves)
{
    Eden *eden = garden("");
    garden_act(eden, garden_adult(eden, "323", 60, 20, 20), GO_EAST, GO_EAST);
    assert_int_equal(eden->ledger.out.effort, 3 * 6);
}

/* 26 */
TEST(nothing_is_digested_during_a_sprint)
{
    Eden *eden = garden("");
    Organism *runner = garden_adult(eden, "3", 60, 20, 20);
    for (int x = 21; x < 24; x++)
        garden_put(eden, ATOM_GRASS, x, 20);
    garden_act(eden, runner, GO_EAST, GO_EAST);
    assert_true(runner->head.x == 22 && eden->ledger.out.digestion == 0);
}

/* 27 */
TEST(fives_and_sixes_feed_a_walker_and_kill_a_sprinter_who_only_pushes_a_four)
{
    for (int atom = 4; atom <= 6; atom++) {
        Eden *eden = garden("wound_chance: 0");
        Organism *walker = garden_adult(eden, "3", 60, 20, 10);
        Organism *sprinter = garden_adult(eden, "3", 60, 20, 30);
        garden_put(eden, atom, 22, 10);
        garden_put(eden, atom, 22, 30);
        garden_act(eden, walker, GO_EAST);
        garden_act(eden, sprinter, GO_EAST, GO_EAST);
        assert_int_equal(eden->ledger.out.digestion, atom_worth(atom) / 10);
        assert_int_equal(sprinter->fate, atom == 4 ? FATE_ALIVE : FATE_COLLIDED);
        assert_int_equal(garden_atom(eden, atom == 4 ? 24 : 22, 30), atom);
    }
}

/* 28 */
TEST(a_sprint_that_fails_from_fatigue_is_still_charged)
{
    Eden *eden = garden("");
    Organism *runner = garden_adult(eden, "323", 60, 20, 20);
    runner->rest = 0;
    garden_act(eden, runner, GO_EAST, GO_EAST);
    assert_true(runner->head.x == 20 && eden->ledger.out.effort == 3 * 6);
}

/* 29 */
TEST(rest_stays_between_zero_and_a_thousand)
{
    Eden *eden = garden("");
    Organism *worm = garden_adult(eden, "32813", 60, 20, 20);
    garden_idle(eden, worm);
    assert_int_equal(worm->rest, 1000);
    worm->rest = 0;
    garden_act(eden, worm, TAILWARD);
    assert_true(worm->active && worm->rest == 0);
}

/* 30 */
TEST(rest_returns_by_five_to_half_and_then_by_two)
{
    Eden *eden = garden("");
    Organism *sleeper = garden_adult(eden, "3", 60, 20, 20);
    sleeper->rest = 0;
    garden_run(eden, 100);
    assert_int_equal(sleeper->rest, 500);
    garden_run(eden, 249);
    assert_int_equal(sleeper->rest, 998);
}

/* 31 */
TEST(walking_takes_one_rest_a_cell)
{
    Eden *eden = garden("");
    Organism *walker = garden_adult(eden, "323", 60, 20, 20);
    for (int i = 0; i < 7; i++)
        garden_act(eden, walker, GO_EAST);
    assert_int_equal(walker->rest, 993);
}

/* 32 */
TEST(sprinting_takes_two_rest_a_cell)
{
    Eden *eden = garden("move_cost: 0");
    Organism *runner = garden_adult(eden, "3", 60, 20, 20);
    for (int i = 0; i < 225; i++)
        garden_act(eden, runner, GO_EAST, GO_EAST);
    assert_int_equal(runner->rest, 100);
}

/* 33 */
TEST(low_rest_raises_the_cost_of_living)
{
    const int rests[] = {250, 125, 0}, costs[] = {4, 6, 8};
    for (int i = 0; i < 3; i++) {
        Eden *eden = garden("");
        Organism *sleeper = garden_adult(eden, "3223", 60, 20, 20);
        sleeper->rest = rests[i];
        garden_idle(eden, sleeper);
        assert_int_equal(eden->ledger.out.upkeep, costs[i]);
    }
}

/* How often, in 1,000 tries at one level of rest, it goes exactly so far. */
static int times_moved(int rest, bool sprinting, int cells)
{
    Eden *eden = garden("move_cost: 0, upkeep: 0");
    Organism *runner = garden_adult(eden, "3", 60, 20, 20);
    int times = 0;
    for (int i = 0; i < 1000; i++) {
        runner->rest = rest;
        garden_act(eden, runner, GO_EAST, sprinting ? GO_EAST : -1);
        times += runner->moved.x == cells;
    }
    return times;
}

/* 34 */
TEST(under_a_hundred_rest_movement_fails_ever_more_often)
{
    assert_int_equal(times_moved(100, false, 1), 1000);
    assert_near(times_moved(75, false, 1), 750, 50);
    assert_near(times_moved(25, false, 1), 250, 50);
    assert_int_equal(times_moved(0, false, 1), 0);
}

/* 35 */
TEST(fatigue_cancels_a_walk_or_the_second_cell_of_a_sprint)
{
    assert_near(times_moved(50, false, 0), 500, 50);
    assert_near(times_moved(50, true, 1), 260, 50);
    assert_near(times_moved(50, true, 2), 240, 50);
}

static Organism *dropper(Eden *eden, const char *skeleton, int digit)
{
    Organism *adult =
        garden_grown(eden, text_of("{skeleton: %s}, {drop_digit: %d}", skeleton, digit), 20, 20);
    adult->energy = 200 * adult->body.grown;
    return adult;
}

/* 36 */
TEST(an_adult_turns_stored_energy_into_a_neutral_atom)
{
    for (int digit = 1; digit <= 6; digit++) {
        Eden *eden = garden("upkeep: 0");
        Organism *adult = dropper(eden, "3223", digit);
        garden_act(eden, adult, NEURON_DROP);
        assert_int_equal(garden_count(eden, digit), 1);
        assert_int_equal(adult->energy, 800 - (10 << digit));
    }
}

/* 37 */
TEST(a_drop_lands_two_cells_from_the_tail_where_the_tail_points)
{
    Eden *straight = garden(""), *bent = garden("");
    garden_act(straight, dropper(straight, "323", 2), NEURON_DROP);
    garden_act(bent, dropper(bent, "3273", 2), NEURON_DROP);
    assert_int_equal(garden_atom(straight, 20, 16), 2);
    assert_int_equal(garden_atom(bent, 17, 19), 2);
}

/* 38 */
TEST(a_drop_needs_an_empty_or_grassy_cell)
{
    for (int there = 0; there <= 9; there++) {
        Eden *eden = garden("");
        garden_put(eden, there, 20, 16);
        garden_act(eden, dropper(eden, "323", 4), NEURON_DROP);
        assert_int_equal(garden_atom(eden, 20, 16), there <= 1 ? 4 : there);
    }
}

/* 39 */
TEST(dropping_zero_erases_an_atom_up_to_seven)
{
    for (int there = 1; there <= 9; there++) {
        Eden *eden = garden("");
        garden_put(eden, there, 20, 16);
        garden_act(eden, dropper(eden, "323", 0), NEURON_DROP);
        assert_int_equal(garden_atom(eden, 20, 16), there <= 7 ? 0 : there);
    }
}

TEST(another_organism_stops_a_move_a_wriggle_and_growth_at_no_cost)
{
    Eden *eden = garden("");
    Organism *worm = garden_adult(eden, "32813", 60, 20, 20);
    Organism *young = garden_hatchling(eden, "{skeleton: 33}", 21, 20);
    garden_act(eden, worm, GO_EAST, HEADWARD);
    garden_act(eden, young, NEURON_EXTEND);
    assert_true(!worm->active && young->body.grown == 1 && eden->ledger.out.effort == 0);
}
