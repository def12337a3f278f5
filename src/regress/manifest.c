#include "regress/manifest.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/yaml.h"

static const Setting INGREDIENT[] = {
    {"name", &TYPE_TEXT, FIELD(Ingredient, name), .required = true},
    {"version", &TYPE_TEXT, FIELD(Ingredient, version), .required = true},
    {0},
};

static const Setting CHECKPOINT[] = {
    {"at", &TYPE_SECONDS, FIELD(Checkpoint, at), .required = true, .high = MAX_SECONDS},
    {"step", &TYPE_SEED, FIELD(Checkpoint, step), .required = true},
    {"world", &TYPE_TEXT, FIELD(Checkpoint, world), .required = true},
    {"pixels", &TYPE_TEXT, FIELD(Checkpoint, pixels)},
    {0},
};

static const Setting MILESTONE[] = {
    {"shot", &TYPE_INT, FIELD(Milestone, shot), .initial = "1", .low = 1, .high = INFINITY},
    {"step", &TYPE_SEED, FIELD(Milestone, step), .required = true},
    {"hash", &TYPE_TEXT, FIELD(Milestone, hash), .required = true},
    {0},
};

static const Setting MANIFEST[] = {
    {"baseline", &TYPE_INT, FIELD(Manifest, format), .required = true, .low = 1,
     .high = MANIFEST_FORMAT},
    {"scene", &TYPE_TEXT, FIELD(Manifest, scene), .required = true},
    {"size", &TYPE_EXTENT, FIELD(Manifest, size), .required = true},
    {"made_with", &TYPE_LIST, FIELD(Manifest, made_with),
     ITEM(Ingredient, &TYPE_GROUP, .members = INGREDIENT), .required = true},
    {"checkpoints", &TYPE_LIST, FIELD(Manifest, checkpoints),
     ITEM(Checkpoint, &TYPE_GROUP, .members = CHECKPOINT), .required = true},
    {"sound", &TYPE_GROUP, OPTIONAL_FIELD(Manifest, sound), .members = SOUNDPRINT_SETTINGS},
    {"world", &TYPE_LIST, FIELD(Manifest, milestones),
     ITEM(Milestone, &TYPE_GROUP, .members = MILESTONE), .required = true},
    {0},
};

static bool is_newer(const Node *root)
{
    const Node *written = node_get(root, "baseline");
    double format;
    return written && number_parse_whole(written->text, &format, NULL) && format > MANIFEST_FORMAT;
}

bool manifest_is_newer(const char *path)
{
    g_autoptr(Document) document = document_new();
    return is_newer(yaml_read_file(document, path, NULL));
}

const Manifest *manifest_read(Document *document, const char *path, GError **error)
{
    const Node *root = yaml_read_file(document, path, error);
    if (!root)
        return NULL;
    if (is_newer(root)) {
        node_fail(node_get(root, "baseline"), error,
                  "a newer Tropism wrote this; this one reads formats up to %d", MANIFEST_FORMAT);
        return NULL;
    }
    Manifest *manifest = document_alloc(document, sizeof *manifest);
    return settings_read(MANIFEST, root, manifest, error) ? manifest : NULL;
}

char *manifest_text(const Manifest *manifest)
{
    g_autoptr(Document) document = document_new();
    const Node *beside = node_new(document, NODE_MAP, (Place){.source = MANIFEST_NAME});
    g_autofree char *text = yaml_write(settings_write(MANIFEST, manifest, WRITE_ALL, beside));
    return g_strconcat("# Written by `tropism test --update`.\n", text, NULL);
}

const Checkpoint *manifest_checkpoint(const Manifest *manifest, double at)
{
    const Checkpoint *checkpoints = manifest->checkpoints.items;
    for (size_t i = 0; i < manifest->checkpoints.count; i++)
        if (checkpoints[i].at == at)
            return &checkpoints[i];
    return NULL;
}

const char *checkpoint_path(Document *document, const char *folder, double at)
{
    return document_printf(document, "%s/%ss.png", folder, number_format(at).text);
}
