/* Contact, fights and pacts. The numbers are those of the rules in docs/eden.md. */
#include "model/eden/garden.h"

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
    assert_true(garden_older_wins("611", 2000, "516", 2000));
    assert_false(garden_older_wins("166", 2000, "211", 2000));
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
    assert_true(garden_older_wins("2222", 20000, "2224", 2000));
    assert_false(garden_older_wins("2222", 19999, "2224", 2000));
}

/* 65 */
TEST(a_weapon_in_the_primary_contact_divides_it_by_a_hundred)
{
    assert_true(garden_older_wins("2222", 400000, "4222", 2000));
    assert_false(garden_older_wins("2222", 399999, "4222", 2000));
}

/* 66 */
TEST(a_field_grows_with_contact_mass_size_and_reserves)
{
    assert_true(garden_older_wins("22", 2000, "22", 2000));
    assert_false(garden_older_wins("22", 2000, "32", 2000));
    assert_false(garden_older_wins("22", 2000, "222", 2000));
    assert_false(garden_older_wins("22", 2000, "22", 2001));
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

/* 70 */
TEST(an_unfriendly_field_kills_kin_and_rules_out_mating)
{
    const Couple twins = garden_couple(BREEDER, BREEDER);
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
