#include "regress/examine.h"

#include "regress/baseline.h"
#include "regress/verdict.h"
#include "render/input.h"

static bool has_other_checkpoints(const Manifest *baseline, const Capture *capture)
{
    return baseline && baseline->checkpoints.count != capture->manifest.checkpoints.count;
}

static bool update(const Trial *trial, Result *result, GError **error)
{
    if (result->status == STATUS_PASSED && !has_other_checkpoints(trial->baseline, trial->capture))
        return true;
    if (result->status != STATUS_CHANGED)
        result->summary = trial->baseline ? "the baseline was incomplete or had other checkpoints"
                                          : "a new baseline";
    result->status = STATUS_UPDATED;
    return baseline_update(trial->document, trial->baseline, trial->capture, result, error);
}

static bool judge(const Examiner *examiner, const Scene *scene, Results *run, Result *result,
                  GError **error)
{
    Trial trial = {run->document, &scene->checks, examiner->world_only,
                   .keeps_pictures = examiner->keeps_pictures};
    const char *path = document_printf(run->document, "%s/" MANIFEST_NAME, result->baseline);
    /* An update replaces a damaged baseline, such as a merge leaves, but never a newer one. */
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        const bool replaceable = examiner->updates && !manifest_is_newer(path);
        trial.baseline = manifest_read(scene->document, path, replaceable ? NULL : error);
        if (!trial.baseline && !replaceable)
            return false;
    }
    /* What an update writes is always whole. */
    trial.capture =
        capture_scene(scene, examiner->engine, examiner->world_only && !examiner->updates, error);
    if (!trial.capture || !verdict_reach(&trial, result, error))
        return false;
    if (examiner->updates)
        return update(&trial, result, error);
    if (trial.baseline)
        baseline_note_stale_pictures(run, result->baseline, trial.baseline, trial.capture);
    return true;
}

static bool load_and_judge(const Examiner *examiner, const Candidate *candidate, Results *run,
                           Result *result, GError **error)
{
    result->status = STATUS_SKIPPED;
    result->summary = "it is no scene, as it has no world, worlds or shots";
    if (!candidate->is_scene)
        return true;
    if (!g_file_test(candidate->path, G_FILE_TEST_EXISTS))
        return fail_input(error, "%s: there is no such file or folder", candidate->path);
    if (candidate->rival)
        return fail_input(error, "%s: it would share the baseline %s with %s; rename one of them",
                          candidate->path, candidate->baseline, candidate->rival);
    g_autoptr(Scene) scene = input_load(candidate->path, examiner->overrides, error);
    if (!scene)
        return false;
    result->title = scene->title ? printable(run->document, scene->title) : NULL;
    result->summary = "the scene asks to be skipped";
    return scene->checks.skip || judge(examiner, scene, run, result, error);
}

const Result *examine(const Examiner *examiner, const Candidate *candidate, Results *run)
{
    const int64_t began = g_get_monotonic_time();
    Result *result = results_add(run, printable(run->document, candidate->name), candidate->path,
                                 candidate->baseline);
    g_autoptr(GError) error = NULL;
    if (!load_and_judge(examiner, candidate, run, result, &error)) {
        result->status = STATUS_BROKEN;
        result->fault = error->code == ERROR_SYSTEM ? ERROR_SYSTEM : ERROR_INPUT;
        result->summary = error->message;
    }
    result->summary = printable(run->document, result->summary);
    result->seconds = (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;
    return result;
}
