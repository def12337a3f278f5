#include "base/files.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "render/input.h"

/* The parts hold the pictures. The rest is made here from the scene that they carry, in one piece,
   so the sound has no seams. */
static bool join(const char *const *parts, const char *const *outputs, const Arguments *arguments,
                 GError **error)
{
    if (!input_is_output(parts[0]))
        return fail_input(error, "%s: there is no such film; parts are made by render --shard I/N",
                          parts[0]);
    for (const char *const *part = parts; *part; part++)
        for (const char *const *output = outputs; *output; output++)
            if (file_same(*part, *output))
                return fail_input(error, "%s: it is one of the parts; choose another name",
                                  *output);
    g_autoptr(Scene) scene = input_load(parts[0], NULL, error);
    if (!scene)
        return false;
    Meter meter;
    const Progress progress = meter_start(&meter);
    const Order order = {outputs, .engine = arguments->engine, .parts = parts,
                         .progress = arguments->quiet ? (Progress){0} : progress};
    const bool ok = render(scene, &order, error);
    meter_stop(&meter);
    g_autofree char *names = g_strjoinv(", ", (GStrv)outputs);
    if (ok && !arguments->quiet)
        fprintf(stderr, "Wrote %s in %.1f s\n", names, meter_seconds(&meter));
    return ok;
}

Outcome command_join(int argc, char **argv, GError **error)
{
    g_auto(GStrv) outputs = NULL;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &outputs, "Write this film. Repeatable",
         "FILM"},
        {0},
    };
    const Syntax syntax = {"join -o FILM PART...",
                           "Joins the parts that `render --shard I/N` made, given in any order,\n"
                           "without encoding the picture again.",
                           options,
                           1,
                           -1,
                           true};
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &syntax, argc, argv, error))
        return OUTCOME_FAILED;
    if (!outputs)
        return outcome_of(fail_input(error, "join: name the film with -o"));
    const char *const *overrides = arguments_overrides(&arguments);
    if (overrides && overrides[0])
        return outcome_of(fail_input(
            error, "join: the parts fix the scene; give --set, --size and --fps to render"));
    return outcome_of(join((const char *const *)arguments.operands, (const char *const *)outputs,
                           &arguments, error));
}
