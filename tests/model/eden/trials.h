/* The experiments that show the default world to live and to evolve. The benchmark runs them in
   full, and the tests in short. */
#pragma once

#include "model/eden/eden.h"

typedef struct {
    int population;
    int generation; /* the deepest among the living */
    int mutants, unfriendly;
} Verdict;

Verdict trial_verdict(const Eden *eden);

enum { SIDE_FOUNDER, SIDE_EVOLVED }; /* the species of a match */

/* A fresh default world without mutation, holding 20 grazers and 20 orphans with genomes drawn
   evenly from `source`. `evolved_first` says who is placed first, and so wins ties. `peaceful`
   gives the evolved the grazer's friendliness, so that they must win by other means. */
Eden *trial_match(const Eden *source, int seed, bool evolved_first, bool peaceful);
