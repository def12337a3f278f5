#include "scene/journal.h"

#include <math.h>
#include <stddef.h>

/* Liberation's faces have the metrics of Arial and Times. */
static const char *const SANS[] = {"Helvetica", "Arial", "Liberation Sans", NULL};
static const char *const SANS_OR_TIMES[] = {
    "Arial", "Times", "Times New Roman", "Liberation Sans", "Liberation Serif", NULL};

static const Journal JOURNALS[] = {
    [JOURNAL_NATURE] = {"Nature", .widths = {89, 183}, .max_height = 170, .text = {5, 7},
                        .lines = {0.25, 1}, .dpi = {300, INFINITY}, .fonts = SANS, .text_size = 7,
                        .small_size = 6, .letter_size = 8, .rule_width = 0.5, .curve_width = 1,
                        .letters = LETTERS_LOWER},
    [JOURNAL_SCIENCE] = {"Science", .widths = {57, 121, 184}, .max_height = INFINITY,
                         .text = {5, INFINITY}, .lines = {0.5, INFINITY}, .dpi = {300, INFINITY},
                         .text_size = 7, .small_size = 6, .letter_size = 10, .rule_width = 0.5,
                         .curve_width = 1, .letters = LETTERS_UPPER},
    [JOURNAL_PLOS] = {"PLOS", .widths = {66.8, 190.5}, .any_width = true, .max_height = 222.3,
                      .text = {8, 12}, .lines = {0, INFINITY}, .dpi = {300, 600},
                      .fonts = SANS_OR_TIMES, .opaque = true, .caption_apart = true, .text_size = 9,
                      .small_size = 8, .letter_size = 12, .rule_width = 0.6, .curve_width = 1.2,
                      .letters = LETTERS_UPPER},
    /* Capitals 2 mm high take 8.25 pt of Arial. */
    [JOURNAL_APS] = {"APS", .widths = {85, 178}, .any_width = true, .max_height = INFINITY,
                     .text = {8.25, INFINITY}, .lines = {0.5, INFINITY}, .dpi = {0, INFINITY},
                     .text_size = 9, .small_size = 8.25, .letter_size = 9, .rule_width = 0.5,
                     .curve_width = 1, .letters = LETTERS_BRACKETED},
};

const Journal *journal_of(JournalName name)
{
    return name == JOURNAL_NONE ? NULL : &JOURNALS[name];
}

double journal_full_width(const Journal *journal)
{
    const double *width = journal->widths;
    while (width[1] > 0)
        width++;
    return *width;
}
