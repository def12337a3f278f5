/* Compares two stills or two films, frame by frame. */
#pragma once

#include "regress/comparison.h"

typedef struct {
    Tolerance tolerance;
    bool compares_sound;
    bool wants_picture;
} DiffOptions;

typedef struct {
    int64_t frames[2];
    double rates[2];                           /* 0 for a still */
    Extent sizes[2];                           /* where they first differ; else 0 */
    int64_t differing_frames, first_differing; /* among the frames that both have */
    Figures figures; /* over those frames; the box is that of the first that differs */
    char *sound;     /* how it differs, or NULL */
    GBytes *picture; /* of the first differing frame, or else of the first */
} Diff;

bool diff_files(const char *a, const char *b, const DiffOptions *options, Diff *diff,
                GError **error);
void diff_clear(Diff *diff);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diff, diff_clear)

bool diff_rates_differ(const Diff *diff);
bool diff_passes(const Diff *diff);
