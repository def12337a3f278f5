#include "regress/verdict.h"

#include "draw/painter.h"
#include "regress/divergence.h"
#include "regress/ingredients.h"
#include "regress/measures.h"

#include <string.h>

static bool compares(const Trial *trial, Layer layer)
{
    return trial->world_only ? layer == LAYER_WORLD : checks_compare(trial->checks, layer);
}

static const Tolerance *tolerance_in_force(const Trial *trial, const Result *result)
{
    const Checks *checks = trial->checks;
    return result->ingredients.count > 0 && checks->other_libraries ? checks->other_libraries
                                                                    : &checks->tolerance;
}

static bool forgives_pixels(const Trial *trial, const Tolerance *tolerance)
{
    return trial->checks->ignored.count > 0 || tolerance->levels > 0 || tolerance->delta_e > 0 ||
           tolerance->antialiasing || tolerance->share > 0 || tolerance->ssim > 0;
}

static PixelBox enlarged(PixelBox box, const Capture *capture)
{
    const int by = capture->reduction;
    const Extent size = capture->manifest.size;
    return (PixelBox){box.x * by, box.y * by, MIN(box.width * by, size.width - box.x * by),
                      MIN(box.height * by, size.height - box.y * by)};
}

static List changed_panels(const Trial *trial, const Still *still, const Comparison *comparison)
{
    Document *document = trial->document;
    GArray *panels = document_array(document, sizeof(PanelChange));
    for (size_t i = 0; i < still->regions.count; i++) {
        const Region *region = (const Region *)still->regions.items + i;
        PanelChange panel = {region->letter ? printable(document, region->letter) : NULL,
                             printable(document, region->kind),
                             comparison_changes_in(comparison, region->box)};
        panel.changes.box = enlarged(panel.changes.box, trial->capture);
        if (panel.changes.count > 0)
            g_array_append_val(panels, panel);
    }
    return (List){panels->data, panels->len};
}

static const char *describe_figures(const Trial *trial, const Figures *figures)
{
    const int reduction = trial->capture->reduction;
    const bool forgiven = figures->changes.count == 0;
    g_autofree char *pixels =
        describe_pixels(forgiven ? figures->forgiven : figures->changes.count, figures->pixels);
    const PixelBox box = figures->changes.box;
    return document_printf(
        trial->document, "%s%s%s differ%s, by up to %.3g levels; PSNR %.1f dB, SSIM %.4f",
        figures->passes ? "forgiven: " : "", pixels,
        reduction > 1 ? document_printf(trial->document, " at 1/%d size", reduction) : "",
        forgiven ? ""
                 : document_printf(trial->document, " in [%d, %d, %d, %d]", box.x, box.y, box.width,
                                   box.height),
        figures->largest, peak_signal_to_noise(figures->mean_squared_error), figures->ssim);
}

/* Does nothing after an error, so that several may stand before one check. */
static GBytes *keep_png(const Trial *trial, const Image *image, GError **error)
{
    return trial->keeps_pictures && !*error
               ? document_keep(trial->document, image_encode_png(image, error),
                               (GDestroyNotify)g_bytes_unref)
               : NULL;
}

static void compare_pictures(const Trial *trial, const Tolerance *tolerance, const Still *still,
                             const Image *expected, Sighting *sighting, GError **error)
{
    g_autoptr(Comparison) comparison =
        comparison_new(expected, still->image, tolerance, still->ignored, error);
    if (!comparison)
        return;
    Figures *figures = &sighting->figures;
    *figures = comparison_figures(comparison);
    figures->changes.box = enlarged(figures->changes.box, trial->capture);
    sighting->status = figures->passes ? STATUS_PASSED : STATUS_CHANGED;
    if (!figures->passes && figures->same_size)
        sighting->panels = changed_panels(trial, still, comparison);
    if (figures->changes.count + figures->forgiven == 0)
        return;
    sighting->finding = describe_figures(trial, figures);
    if (trial->keeps_pictures)
        sighting->difference = document_keep(trial->document, comparison_picture(comparison, error),
                                             (GDestroyNotify)g_bytes_unref);
    sighting->expected = keep_png(trial, expected, error);
}

/* What the stored pictures cannot show by themselves. */
static const char *hidden_change(const Trial *trial, const Sighting *sighting, bool same_hash,
                                 const Tolerance *tolerance)
{
    const Extent old = trial->baseline->size, now = trial->capture->manifest.size;
    if (old.width != now.width || old.height != now.height)
        return document_printf(trial->document, "the picture is %dx%d, not %dx%d", now.width,
                               now.height, old.width, old.height);
    if (!sighting->figures.same_size)
        return "the baseline's picture is stored at another size; was picture_side changed?";
    if (same_hash && sighting->status == STATUS_CHANGED)
        return "the drawing matches the manifest, so the baseline's PNG has been altered";
    if (!same_hash && !sighting->finding && !forgives_pixels(trial, tolerance))
        return "the pixels' hash differs, by less than the stored picture shows";
    return NULL;
}

static void set_against_baseline(const Trial *trial, const Result *result, size_t index,
                                 Sighting *sighting, GError **error)
{
    const Checkpoint *now = (const Checkpoint *)trial->capture->manifest.checkpoints.items + index;
    const Checkpoint *old = manifest_checkpoint(trial->baseline, now->at);
    if (!old) {
        sighting->finding = "the baseline has no such checkpoint";
        return;
    }
    if (!compares(trial, LAYER_DRAWING)) {
        sighting->status = STATUS_PASSED;
        return;
    }
    g_autoptr(GError) cause = NULL;
    const char *path = checkpoint_path(trial->document, result->baseline, now->at);
    g_autoptr(Image) expected = old->pixels ? image_read_png(path, &cause) : NULL;
    if (!expected) {
        sighting->finding =
            printable(trial->document, cause ? cause->message : "the baseline has no picture");
        return;
    }
    const Tolerance *tolerance = tolerance_in_force(trial, result);
    compare_pictures(trial, tolerance, &trial->capture->stills[index], expected, sighting, error);
    const char *hidden =
        hidden_change(trial, sighting, strcmp(old->pixels, now->pixels) == 0, tolerance);
    if (hidden) {
        sighting->status = STATUS_CHANGED;
        sighting->finding = hidden;
    }
}

static void sight(const Trial *trial, const Result *result, size_t index, Sighting *sighting,
                  GError **error)
{
    const Manifest *manifest = &trial->capture->manifest;
    const Checkpoint *now = (const Checkpoint *)manifest->checkpoints.items + index;
    *sighting = (Sighting){now->at, now->step, STATUS_MISSING, .size = manifest->size};
    if (trial->baseline)
        set_against_baseline(trial, result, index, sighting, error);
    /* Of a scene that passes, the last picture is enough to know it by. */
    const Image *image = trial->capture->stills[index].image;
    if (image && (sighting->status != STATUS_PASSED || sighting->difference ||
                  index + 1 == manifest->checkpoints.count))
        sighting->actual = keep_png(trial, image, error);
}

/* Panels with letters come first. */
static int compare_names(const void *a, const void *b)
{
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    const int order = !strchr(first, '(') - !strchr(second, '(');
    return order ? order : strcmp(first, second);
}

/* ", in a (dish), caption", or "" if no panel is to blame. */
static const char *list_panels(Document *document, const Result *result)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < result->sightings.count; i++) {
        const List panels = ((const Sighting *)result->sightings.items)[i].panels;
        for (size_t j = 0; j < panels.count; j++) {
            const PanelChange *panel = (const PanelChange *)panels.items + j;
            const char *name =
                panel->letter ? document_printf(document, "%s (%s)", panel->letter, panel->kind)
                              : panel->kind;
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, (char *)name);
        }
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    g_autofree char *joined = g_strjoinv(", ", (char **)names->pdata);
    return names->len > 1 ? document_printf(document, ", in %s", joined) : "";
}

static void sum_up(const Trial *trial, const char *world, bool incomplete, Result *result)
{
    const bool drawing = result->changed[LAYER_DRAWING], sound = result->changed[LAYER_SOUND];
    result->status = world || drawing || sound ? STATUS_CHANGED
                     : incomplete              ? STATUS_MISSING
                                               : STATUS_PASSED;
    if (world)
        result->summary = world;
    else if (drawing)
        result->summary = document_printf(trial->document,
                                          sound ? "the sound changed, and the drawing%s"
                                                : "only the drawing changed%s",
                                          list_panels(trial->document, result));
    else if (sound)
        result->summary = "only the sound changed";
    else if (incomplete)
        result->summary = trial->baseline ? "the baseline is incomplete; complete it with --update"
                                          : "there is no baseline; make it with --update";
    else
        result->summary = "";
}

static void compare_sound(const Trial *trial, Result *result)
{
    g_autofree char *difference =
        soundprint_difference(trial->baseline->sound, trial->capture->manifest.sound,
                              tolerance_in_force(trial, result)->decibels);
    result->changed[LAYER_SOUND] = difference != NULL;
    if (difference)
        g_ptr_array_add(result->findings,
                        (char *)document_printf(trial->document, "the sound %s", difference));
}

bool verdict_reach(const Trial *trial, Result *result, GError **error)
{
    const Manifest *baseline = trial->baseline, *manifest = &trial->capture->manifest;
    const char *world = NULL;
    if (baseline && compares(trial, LAYER_WORLD))
        world = divergence_find(trial->document, baseline, trial->capture, &result->divergence);
    result->changed[LAYER_WORLD] = world != NULL;
    if (baseline && !trial->world_only && manifest->made_with.count > 0)
        result->ingredients =
            ingredients_compare(trial->document, baseline->made_with, manifest->made_with);
    if (baseline && compares(trial, LAYER_SOUND))
        compare_sound(trial, result);

    const size_t count = manifest->checkpoints.count;
    Sighting *sightings = document_alloc(trial->document, count * sizeof *sightings);
    bool incomplete = false;
    for (size_t i = 0; i < count; i++) {
        GError *failure = NULL;
        sight(trial, result, i, &sightings[i], &failure);
        if (failure) {
            g_propagate_error(error, failure);
            return false;
        }
        result->changed[LAYER_DRAWING] |= sightings[i].status == STATUS_CHANGED;
        incomplete |= sightings[i].status == STATUS_MISSING;
    }
    result->sightings = (List){sightings, count};
    sum_up(trial, world, incomplete, result);
    return true;
}
