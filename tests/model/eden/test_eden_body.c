/* Skeletons and the shapes that they give. The numbers are those of the rules in docs/eden.md. */
#include "model/eden/garden.h"

static const char *shape_of(const char *skeleton)
{
    return garden_shape(garden_adult(garden(""), skeleton, 60, 20, 30));
}

/* 1 */
TEST(a_body_is_one_chain_of_touching_atoms_that_may_turn_corners)
{
    Eden *eden = garden("");
    const Organism *worm = garden_adult(eden, "12837456", 60, 20, 20);
    const Cell cells[] = {{20, 20}, {20, 19}, {21, 19}, {21, 18}, {21, 17}, {21, 16}};
    for (int i = 0; i < 6; i++) {
        assert_int_equal(land_atom(&eden->land, cells[i]), CHARGED + i + 1);
        assert_ptr_equal(land_owner(&eden->land, cells[i]), worm);
    }
    assert_int_equal(garden_count(eden, ATOM_NONE), 48 * 48 - 6);
}

/* 2 */
TEST(the_skeleton_gives_the_shape)
{
    assert_string_equal(shape_of("3228444484"), "0,0 0,1 0,2 1,2 2,2 3,2 4,2 4,1");
    assert_string_equal(shape_of("3282444484"), "0,0 0,1 1,1 2,1 3,1 4,1 5,1 5,0");
    assert_string_equal(shape_of("3224844484"), "0,0 0,1 0,2 0,3 1,3 2,3 3,3 3,2");
}

/* 3 */
TEST(seven_turns_left_and_eight_right_and_neither_takes_a_cell)
{
    assert_string_equal(shape_of("127384"), "0,0 0,1 -1,1 -1,2");
}

/* 4 */
TEST(no_body_holds_a_zero_or_a_nine)
{
    assert_string_equal(genome_traits("91302039").skeleton, "323");
    assert_string_equal(genome_traits("913209"
                                      "00"
                                      "9139")
                            .skeleton,
                        "323");
    Eden *eden = garden("");
    garden_spore(eden, "{skeleton: 3}", 20, 20);
    assert_int_equal(garden_count(eden, CHARGED + 9), 1);
    garden_run(eden, 2);
    assert_int_equal(garden_count(eden, CHARGED + 9), 0);
}

/* 5 */
TEST(layout_heads_north_and_right_turns_give_east_then_south)
{
    assert_string_equal(shape_of("11181181"), "0,0 0,1 0,2 1,2 2,2 2,1");
}

/* 6 */
TEST(opposite_joints_side_by_side_cancel)
{
    assert_string_equal(shape_of("1234"), "0,0 0,1 0,2 0,3");
    assert_string_equal(shape_of("123784"), "0,0 0,1 0,2 0,3");
}

static Organism *wriggled(int muscle)
{
    Eden *eden = garden("");
    Organism *worm = garden_adult(eden, "3228444484", 60, 20, 20);
    garden_act(eden, worm, muscle);
    assert_int_equal(garden_count(eden, ATOM_NONE), 48 * 48 - 8);
    return worm;
}

/* 7 */
TEST(a_wriggle_swaps_a_joint_with_the_digit_before_or_after_it)
{
    assert_string_equal(wriggled(HEADWARD)->body.skeleton, "3282444484");
    assert_string_equal(wriggled(TAILWARD)->body.skeleton, "3224844484");
}

/* 8 */
TEST(a_wriggle_shifts_one_part_diagonally_and_leaves_the_rest)
{
    assert_string_equal(garden_shape(wriggled(HEADWARD)), "0,0 0,1 1,1 2,1 3,1 4,1 5,1 5,0");
    assert_string_equal(garden_shape(wriggled(TAILWARD)), "0,0 0,1 0,2 0,3 1,3 2,3 3,3 3,2");
    assert_int_equal(wriggled(HEADWARD)->head.x, 20);
}

/* 9 */
TEST(no_wriggling_changes_the_order_of_the_atoms)
{
    Eden *eden = garden("upkeep: 0");
    Organism *worm = garden_adult(eden, "128374856", 60, 20, 20);
    worm->metab = 100000;
    Random random = {1};
    int moves = 0;
    for (int i = 0; i < 500; i++) {
        garden_act(eden, worm, NEURON_MUSCLE + (int)random_below(&random, 6));
        moves += worm->active;
        for (int s = 0; s < 6; s++)
            assert_int_equal(land_atom(&eden->land, organism_cell(worm, s)), CHARGED + s + 1);
    }
    assert_true(moves > 200);
}

/* 10 */
TEST(a_hatchling_shows_one_atom_of_its_whole_skeleton)
{
    Eden *eden = garden("");
    const Organism *young = garden_spore(eden, "{skeleton: 32813}", 20, 20);
    garden_run(eden, 2);
    assert_string_equal(young->body.skeleton, "32813");
    assert_int_equal(garden_atom(eden, 20, 20), CHARGED + 3);
    assert_int_equal(garden_count(eden, ATOM_NONE), 48 * 48 - 1);
}

/* 11 */
TEST(wriggling_joints_not_yet_grown_gives_one_genome_two_shapes)
{
    Eden *eden = garden("");
    Organism *one = garden_hatchling(eden, "{skeleton: 32813}", 10, 20);
    Organism *other = garden_hatchling(eden, "{skeleton: 32813}", 30, 20);
    garden_act(eden, other, TAILWARD);
    for (int i = 0; i < 3; i++) {
        garden_act(eden, one, NEURON_EXTEND);
        garden_act(eden, other, NEURON_EXTEND);
    }
    assert_string_equal(garden_shape(one), "0,0 0,1 1,1 2,1");
    assert_string_equal(garden_shape(other), "0,0 0,1 0,2 1,2");
}

/* 12 */
TEST(a_juvenile_is_adult_once_its_last_atom_is_on_the_grid)
{
    Eden *eden = garden("");
    Organism *young = garden_hatchling(eden, "{skeleton: 3238}", 20, 20);
    garden_act(eden, young, NEURON_EXTEND);
    assert_false(organism_is_adult(young));
    garden_act(eden, young, NEURON_EXTEND);
    assert_true(organism_is_adult(young));
}

TEST(a_skeleton_is_cut_at_its_first_overlap_and_at_the_limits)
{
    assert_string_equal(body_from_skeleton("1182838456").skeleton, "1182838");
    assert_int_equal(body_from_skeleton("1111111111111111111111111111111111111").size,
                     MAX_SEGMENTS);
    assert_int_equal(body_from_skeleton("1787878787871").joint_count, MAX_JOINTS);
}

TEST(a_joint_never_passes_the_head_or_the_end_or_folds_the_body_into_itself)
{
    EdenBody short_one = body_from_skeleton("383"), hook = body_from_skeleton("1181181");
    assert_false(body_bend(&short_one, 0, -1));
    assert_true(body_bend(&short_one, 0, 1));
    assert_false(body_bend(&short_one, 0, 1));
    assert_true(body_bend(&hook, 1, -1));
    assert_string_equal(hook.skeleton, "1181811");
    assert_false(body_bend(&hook, 1, -1));
}
