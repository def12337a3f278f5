/* The acceptance test in short. bench_eden.c has the long form. */
#include "model/eden/garden.h"
#include "model/eden/trials.h"

TEST(the_default_world_lives_and_evolves_to_outbreed_its_founder)
{
    Eden *eden = garden_world("restock: false");
    garden_run(eden, 20000);
    const Verdict verdict = trial_verdict(eden);
    assert_true(verdict.generation > 30 && 2 * verdict.mutants > verdict.population);
    Eden *match = trial_match(eden, 101, false, false);
    garden_run(match, 2000);
    assert_true(match->tallies[SIDE_EVOLVED].births > 2 * match->tallies[SIDE_FOUNDER].births);
}
