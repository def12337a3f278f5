#include "regress/diff.h"

#include "regress/reel.h"
#include "regress/soundprint.h"
#include "sound/recording.h"

/* Sums that become means once the frames are counted. */
static void add_figures(Figures *sum, const Figures *frame)
{
    sum->changes.count += frame->changes.count;
    sum->forgiven += frame->forgiven;
    sum->largest = fmax(sum->largest, frame->largest);
    sum->mean_squared_error += frame->mean_squared_error;
    sum->ssim += frame->ssim - 1;
}

static bool compare_frame(Reel *const *reels, const DiffOptions *options, Diff *diff,
                          GError **error)
{
    const int64_t index = diff->frames[0] - 1;
    if (index > 0 && reel_shows_same(reels[0], reels[1]))
        return true;
    const Image *a = reel_image(reels[0], error), *b = a ? reel_image(reels[1], error) : NULL;
    g_autoptr(Comparison) comparison =
        b ? comparison_new(a, b, &options->tolerance, NULL, error) : NULL;
    if (!comparison)
        return false;
    const Figures figures = comparison_figures(comparison);
    add_figures(&diff->figures, &figures);
    diff->figures.pixels = MAX(diff->figures.pixels, figures.pixels);
    if (!figures.same_size && diff->sizes[0].width == 0) {
        diff->sizes[0] = (Extent){a->width, a->height};
        diff->sizes[1] = (Extent){b->width, b->height};
    }
    const bool first_to_differ = !figures.passes && diff->differing_frames++ == 0;
    if (first_to_differ) {
        diff->first_differing = index;
        diff->figures.changes.box = figures.changes.box;
    }
    if (!options->wants_picture || (index > 0 && !first_to_differ))
        return true;
    g_bytes_unref(diff->picture);
    diff->picture = comparison_picture(comparison, error);
    return diff->picture != NULL;
}

static bool compare_frames(Reel *const *reels, const DiffOptions *options, Diff *diff,
                           GError **error)
{
    for (bool running[2] = {true, true}; running[0] || running[1];) {
        for (int i = 0; i < 2; i++) {
            if (running[i] && !reel_advance(reels[i], &running[i], error))
                return false;
            diff->frames[i] += running[i];
        }
        if (running[0] && running[1] && !compare_frame(reels, options, diff, error))
            return false;
    }
    const int64_t shared = MIN(diff->frames[0], diff->frames[1]);
    diff->figures.pixels *= shared;
    diff->figures.mean_squared_error /= (double)shared;
    diff->figures.ssim = 1 + diff->figures.ssim / (double)shared;
    return true;
}

static int read_recording(void *recording, int count, float *samples, GError **error)
{
    return recording_read(recording, count, samples, error);
}

/* `*print` stays NULL for a file with no sound. */
static bool print_sound(Document *document, const char *path, const Soundprint **print,
                        GError **error)
{
    const Clip whole = {.path = path};
    g_autoptr(Recording) recording = image_is_png(path) ? NULL : recording_open(&whole, NULL);
    if (recording)
        *print = soundprint_take(document, 1, read_recording, recording, error);
    return !recording || *print;
}

bool diff_files(const char *a, const char *b, const DiffOptions *options, Diff *diff,
                GError **error)
{
    g_autoptr(Reel) first = reel_open(a, error);
    g_autoptr(Reel) second = first ? reel_open(b, error) : NULL;
    if (!second || !compare_frames((Reel *[]){first, second}, options, diff, error))
        return false;
    diff->rates[0] = diff->frames[0] > 1 ? reel_rate(first) : 0;
    diff->rates[1] = diff->frames[1] > 1 ? reel_rate(second) : 0;
    if (!options->compares_sound)
        return true;
    g_autoptr(Document) document = document_new();
    const Soundprint *prints[2] = {NULL, NULL};
    if (!print_sound(document, a, &prints[0], error) ||
        !print_sound(document, b, &prints[1], error))
        return false;
    diff->sound = soundprint_difference(prints[0], prints[1], options->tolerance.decibels);
    return true;
}

void diff_clear(Diff *diff)
{
    g_free(diff->sound);
    g_bytes_unref(diff->picture);
}

/* Matroska keeps times in milliseconds, so one rate may read back as a near one. */
bool diff_rates_differ(const Diff *diff)
{
    return diff->rates[0] > 0 && diff->rates[1] > 0 &&
           fabs(diff->rates[0] / diff->rates[1] - 1) > 2e-4;
}

bool diff_passes(const Diff *diff)
{
    return diff->differing_frames == 0 && diff->frames[0] == diff->frames[1] &&
           !diff_rates_differ(diff) && !diff->sound;
}
