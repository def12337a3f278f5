/* The built-in genomes. A released name keeps its genes. */
#pragma once

extern const char *const FOUNDER_NAMES[]; /* NULL-ended */
extern const char *const FOUNDER_GENES[]; /* in the readable form */
