#include "regress/diff.h"
#include "base/files.h"
#include "base/output.h"
#include "base/yaml.h"
#include "cli/command.h"
#include "regress/measures.h"

#include <inttypes.h>

static bool read_tolerance(const char *text, Tolerance *tolerance, GError **error)
{
    g_autoptr(Document) document = document_new();
    g_autoptr(GString) mapping =
        g_string_new(text[0] == '{' ? text : document_printf(document, "{%s}", text));
    g_string_replace(mapping, "=", ": ", 0); /* as --set has it */
    const Node *node =
        yaml_read(document, mapping->str, mapping->len, (Place){.source = "--tolerance"}, error);
    return node && settings_read(TOLERANCE_SETTINGS, node, tolerance, error);
}

static Output *open_picture(const char *path, char *const *inputs, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (!g_str_has_suffix(lower, ".png"))
        fail_input(error, "%s: the picture of the difference is a PNG; end its name in .png", path);
    else if (file_same(path, inputs[0]) || file_same(path, inputs[1]))
        fail_input(error, "%s: it is one of the files to compare; choose another name", path);
    else
        return output_open(path, error);
    return NULL;
}

static void print_frames(const Diff *diff)
{
    if (diff->frames[0] == diff->frames[1])
        printf("frames: %" PRId64 "\n", diff->frames[0]);
    else
        printf("frames: %" PRId64 " and %" PRId64 "\n", diff->frames[0], diff->frames[1]);
    if (diff_rates_differ(diff))
        printf("frame rates: %.5g and %.5g\n", diff->rates[0], diff->rates[1]);
    printf("differing frames: %" PRId64 "\n", diff->differing_frames);
    if (diff->differing_frames == 0 && diff->frames[0] == diff->frames[1])
        return;
    const int64_t first =
        diff->differing_frames ? diff->first_differing : MIN(diff->frames[0], diff->frames[1]);
    const double rate = diff->rates[0] > 0 ? diff->rates[0] : diff->rates[1];
    printf("first differing frame: %" PRId64 " (at %.3f s)\n", first,
           rate > 0 ? (double)first / rate : 0);
}

static void print_diff(const Diff *diff)
{
    const Figures *figures = &diff->figures;
    const bool exact = figures->changes.count + figures->forgiven == 0;
    puts(!diff_passes(diff) ? "different" : exact ? "same" : "same within the tolerance");
    if (diff->sizes[0].width > 0)
        printf("sizes: %dx%d and %dx%d\n", diff->sizes[0].width, diff->sizes[0].height,
               diff->sizes[1].width, diff->sizes[1].height);
    if (MAX(diff->frames[0], diff->frames[1]) > 1)
        print_frames(diff);
    g_autofree char *pixels = describe_pixels(figures->changes.count, figures->pixels);
    printf("differing: %s\n", pixels);
    if (figures->forgiven > 0)
        printf("forgiven: %" PRId64 " pixels\n", figures->forgiven);
    const PixelBox box = figures->changes.box;
    if (box.width > 0)
        printf("box: [%d, %d, %d, %d]\n", box.x, box.y, box.width, box.height);
    printf("largest error: %.4g of 255 levels\n", figures->largest);
    printf("PSNR: %.2f dB\n", peak_signal_to_noise(figures->mean_squared_error));
    printf("SSIM: %.6f\n", figures->ssim);
    if (diff->sound)
        printf("sound: %s\n", diff->sound);
}

Outcome command_diff(int argc, char **argv, GError **error)
{
    g_autofree char *picture_path = NULL, *tolerance = NULL;
    gboolean ignore_sound = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &picture_path,
         "Write a picture of the difference; for films, of the first differing frame", "FILE.png"},
        {"tolerance", 0, 0, G_OPTION_ARG_FILENAME, &tolerance,
         "Forgive some differences, as in 'levels: 2, share: 0.1%'", "KEYS"},
        {"ignore-sound", 0, 0, G_OPTION_ARG_NONE, &ignore_sound, "Compare only the pictures", NULL},
        {0},
    };
    const Syntax syntax = {"diff A B", "Compares two images or two films.", entries, 2, 2, false};
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &syntax, argc, argv, error))
        return OUTCOME_FAILED;
    DiffOptions options = {.compares_sound = !ignore_sound, .wants_picture = picture_path != NULL};
    if (tolerance && !read_tolerance(tolerance, &options.tolerance, error))
        return OUTCOME_FAILED;
    g_autoptr(Output) output =
        picture_path ? open_picture(picture_path, arguments.operands, error) : NULL;
    g_auto(Diff) diff = {0};
    if ((picture_path && !output) ||
        !diff_files(arguments.operands[0], arguments.operands[1], &options, &diff, error))
        return OUTCOME_FAILED;
    print_diff(&diff);
    if (output) {
        fwrite(g_bytes_get_data(diff.picture, NULL), 1, g_bytes_get_size(diff.picture),
               output_stream(output));
        if (!output_commit(output, error))
            return OUTCOME_FAILED;
    }
    return diff_passes(&diff) ? OUTCOME_DONE : OUTCOME_DIFFERENT;
}
