/* What journals ask of a figure. Their guides change, so docs/figures.md says to check them. */
#pragma once

#include <stdbool.h>

typedef enum {
    JOURNAL_NONE,
    JOURNAL_NATURE,
    JOURNAL_SCIENCE,
    JOURNAL_PLOS,
    JOURNAL_APS
} JournalName;
typedef enum { LETTERS_LOWER, LETTERS_UPPER, LETTERS_BRACKETED, LETTERS_NONE } Lettering;

typedef struct {
    double low, high;
} Bounds;

/* Lengths of the page are in millimetres, and all others in points. */
typedef struct {
    const char *name;
    double widths[4];  /* rising, ended by 0 */
    bool any_width;    /* whatever lies between the first and the last will do */
    double max_height; /* INFINITY for no limit */
    Bounds text, lines, dpi;
    const char *const *fonts; /* NULL-ended; NULL if any will do */
    bool opaque, caption_apart;

    /* The style that it sets. */
    double text_size, small_size, letter_size, rule_width, curve_width;
    Lettering letters;
} Journal;

/* NULL for JOURNAL_NONE. */
const Journal *journal_of(JournalName name);
double journal_full_width(const Journal *journal);
