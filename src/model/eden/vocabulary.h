/* The names that a readable genome gives to numbers. */
#pragma once

#include "model/eden/genome.h"

/* NULL-ended, with one for each value of the field; NULL for a field of plain numbers. A value
   with no name has its number in its place. */
const char *const *vocabulary_names(const GeneField *field);
