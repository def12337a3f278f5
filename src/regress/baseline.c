#include "regress/baseline.h"

#include "base/files.h"
#include "base/output.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* The way from a folder to a file. */
static const char *relative_path(Document *document, const char *folder, const char *file)
{
    g_autofree char *from = g_canonicalize_filename(folder, NULL);
    g_autofree char *to = g_canonicalize_filename(file, NULL);
    g_auto(GStrv) up = g_strsplit(from, "/", -1), down = g_strsplit(to, "/", -1);
    size_t shared = 0;
    while (up[shared] && down[shared] && strcmp(up[shared], down[shared]) == 0)
        shared++;
    const char *path = document_keep(document, g_strjoinv("/", down + shared), g_free);
    for (size_t i = shared; up[i]; i++)
        path = document_printf(document, "../%s", path);
    return path;
}

static bool remove_file(const char *path, GError **error)
{
    return unlink(path) == 0 || errno == ENOENT ||
           fail_system(error, "%s: cannot remove it: %s", path, g_strerror(errno));
}

static void note(Document *document, Result *result, const char *deed, const char *path)
{
    g_ptr_array_add(result->findings, (char *)document_printf(document, "%s %s", deed, path));
}

/* By its pixels, as another zlib makes other bytes of the same picture. */
static bool holds_image(const char *path, const Image *image)
{
    g_autoptr(Image) stored = image_read_png(path, NULL);
    return stored && stored->width == image->width && stored->height == image->height &&
           memcmp(stored->pixels, image->pixels,
                  (size_t)image->width * (size_t)image->height * sizeof(Pixel)) == 0;
}

static bool write_pictures(Document *document, const Capture *capture, Result *result,
                           GError **error)
{
    const Checkpoint *checkpoints = capture->manifest.checkpoints.items;
    for (size_t i = 0; i < capture->manifest.checkpoints.count; i++) {
        const Image *image = capture->stills[i].image;
        const char *path = checkpoint_path(document, result->baseline, checkpoints[i].at);
        if (!image || holds_image(path, image))
            continue;
        g_autoptr(GBytes) png = image_encode_png(image, error);
        if (!png || !output_write(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error))
            return false;
        note(document, result, "wrote", path);
    }
    return true;
}

static bool write_manifest(Document *document, const Capture *capture, Result *result,
                           GError **error)
{
    Manifest manifest = capture->manifest;
    manifest.scene = relative_path(document, result->baseline, result->path);
    const char *path = document_printf(document, "%s/" MANIFEST_NAME, result->baseline);
    g_autofree char *text = manifest_text(&manifest), *stored = NULL;
    if (g_file_get_contents(path, &stored, NULL, NULL) && strcmp(stored, text) == 0)
        return true;
    if (!output_write(path, text, strlen(text), error))
        return false;
    note(document, result, "wrote", path);
    return true;
}

bool baseline_update(Document *document, const Manifest *old, const Capture *capture,
                     Result *result, GError **error)
{
    if (!write_pictures(document, capture, result, error) ||
        !write_manifest(document, capture, result, error))
        return false;
    for (size_t i = 0; old && i < old->checkpoints.count; i++) {
        const Checkpoint *was = (const Checkpoint *)old->checkpoints.items + i;
        const Checkpoint *is = manifest_checkpoint(&capture->manifest, was->at);
        if (!was->pixels || (is && is->pixels))
            continue;
        const char *path = checkpoint_path(document, result->baseline, was->at);
        if (!remove_file(path, error))
            return false;
        note(document, result, "removed", path);
    }
    return true;
}

void baseline_note_stale_pictures(Results *run, const char *folder, const Manifest *old,
                                  const Capture *capture)
{
    for (size_t i = 0; i < old->checkpoints.count; i++) {
        const Checkpoint *was = (const Checkpoint *)old->checkpoints.items + i;
        if (!was->pixels || manifest_checkpoint(&capture->manifest, was->at))
            continue;
        const Stale stale = {checkpoint_path(run->document, folder, was->at),
                             "the scene has no such checkpoint; --update removes it", false};
        g_array_append_val(run->stale, stale);
    }
}

static bool remove_baseline(Document *document, const char *folder, const Manifest *manifest,
                            GError **error)
{
    const Checkpoint *checkpoints = manifest->checkpoints.items;
    for (size_t i = 0; i < manifest->checkpoints.count; i++)
        if (!remove_file(checkpoint_path(document, folder, checkpoints[i].at), error))
            return false;
    if (!remove_file(document_printf(document, "%s/" MANIFEST_NAME, folder), error))
        return false;
    rmdir(folder); /* it stays if it holds anything else */
    return true;
}

static bool was_tested(const Results *run, const char *scene)
{
    for (guint i = 0; i < run->results->len; i++)
        if (file_same(((const Result *)run->results->pdata[i])->path, scene))
            return true;
    return false;
}

bool baseline_check_orphan(Results *run, const char *folder, bool prunes, GError **error)
{
    Document *document = run->document;
    const Manifest *manifest =
        manifest_read(document, document_printf(document, "%s/" MANIFEST_NAME, folder), NULL);
    Stale stale = {folder, "no scene here uses it, and its manifest cannot be read", false};
    if (manifest) {
        g_autofree char *base = g_canonicalize_filename(folder, NULL);
        g_autofree char *scene = g_canonicalize_filename(manifest->scene, base);
        if (g_file_test(scene, G_FILE_TEST_EXISTS) && !was_tested(run, scene))
            return true; /* its scene is just not part of this run */
        stale.reason = document_printf(document, "no scene uses it; it was made from %s%s",
                                       manifest->scene, prunes ? "" : "; --prune removes it");
        stale.removed = prunes;
        if (prunes && !remove_baseline(document, folder, manifest, error))
            return false;
    }
    g_array_append_val(run->stale, stale);
    return true;
}
