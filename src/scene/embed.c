#include "scene/embed.h"

#include "base/files.h"
#include "base/version.h"
#include "base/yaml.h"

#include <string.h>

/* Copies of a node share its text, which is how a file's name is known wherever it stands. */
static const char *input_named_by(const Node *node)
{
    size_t count;
    const Input *inputs = document_inputs(node->document, &count);
    for (size_t i = 0; node->text[0] && i < count; i++)
        if (inputs[i].node && inputs[i].node->text == node->text)
            return inputs[i].path;
    return NULL;
}

/* From the scene's folder if it lies there, and otherwise without any folder. */
static char *portable_name(const char *path, const char *scene_folder)
{
    g_autofree char *folder = g_canonicalize_filename(scene_folder ? scene_folder : ".", NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    const size_t length = strlen(folder);
    return g_str_has_prefix(whole, folder) && whole[length] == '/' ? g_strdup(whole + length + 1)
                                                                   : g_path_get_basename(path);
}

static bool name_files_by_hash(Node *node, const char *scene_folder, GError **error)
{
    for (size_t i = 0; i < node->count; i++)
        if (!name_files_by_hash(node->items[i], scene_folder, error))
            return false;
    const char *path = input_named_by(node);
    if (!path)
        return true;
    g_autofree char *hash = file_sha256(path, error);
    if (!hash)
        return false;
    g_autofree char *name = portable_name(path, scene_folder);
    Node *reference = node_new_map(node);
    node_put(reference, "file", node_new_text(node, name));
    node_put(reference, "sha256", node_new_text(node, hash));
    node_become(node, reference);
    return true;
}

char *embed_scene(const Scene *scene, GError **error)
{
    const Node *copy = node_copy(scene->root);
    Node *root = node_new_map(copy);
    node_put(root, "tropism", node_new_number(root, SCENE_FORMAT));
    for (size_t i = 0; i < copy->count; i++)
        node_put(root, copy->items[i]->key, copy->items[i]);
    return name_files_by_hash(root, scene->root->place.folder, error) ? yaml_write(root) : NULL;
}
