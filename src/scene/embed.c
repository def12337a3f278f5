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

/* A copy in `scratch`, since the scene's own document is read-only by now. */
static Node *with_hashes(const Node *node, Document *scratch, const char *folder, GError **error)
{
    const char *path = input_named_by(node);
    Node *copy = node_new(scratch, path ? NODE_MAP : node->kind, node->place);
    copy->key = node->key;
    if (path) {
        g_autofree char *hash = file_sha256(path, error);
        if (!hash)
            return NULL;
        g_autofree char *name = portable_name(path, folder);
        node_put(copy, "file", node_new_words(copy, name));
        node_put(copy, "sha256", node_new_text(copy, hash));
        return copy;
    }
    copy->text = node->text;
    copy->quoted = node->quoted;
    for (size_t i = 0; i < node->count; i++) {
        Node *item = with_hashes(node->items[i], scratch, folder, error);
        if (!item)
            return NULL;
        node_append(copy, item);
    }
    return copy;
}

char *embed_node(const Node *node, const char *folder, GError **error)
{
    g_autoptr(Document) scratch = document_new();
    const Node *copy = with_hashes(node, scratch, folder, error);
    return copy ? yaml_write(copy) : NULL;
}

char *embed_scene(const Scene *scene, GError **error)
{
    g_autofree char *text = embed_node(scene->root, scene->root->place.folder, error);
    if (!text || node_get(scene->root, "tropism"))
        return g_steal_pointer(&text);
    return g_strdup_printf("tropism: %d\n%s", SCENE_FORMAT, text);
}
