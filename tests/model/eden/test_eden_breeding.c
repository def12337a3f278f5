/* Spores and the three ways to breed. The numbers are those of the rules in docs/eden.md. */
#include "model/eden/garden.h"

#include <string.h>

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
    assert_false(garden_pushes(6, 9, NEURON_BOOST));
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
    const Couple couple = garden_couple(BREEDER, BREEDER);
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
    const Couple couple = garden_couple(BREEDER, "{skeleton: 323}, {name: 1235}");
    garden_act(couple.eden, couple.one, NEURON_MATE);
    garden_act(couple.eden, couple.other, NEURON_MATE);
    assert_int_equal(couple.eden->organisms->len, 2);
    garden_act(couple.eden, couple.one, NEURON_SPORULATE);
    garden_act(couple.eden, couple.other, NEURON_SPORULATE);
    assert_true(garden_youngest(couple.eden)->metab == 1500 && couple.other->metab == 5000);
}
