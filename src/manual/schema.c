/* The schema is for completion and early hints in an editor. It knows each key and its usual
   forms; `tropism check` has the last word. */
#include "manual/manual.h"

#include "scene/script.h"

#include <json-glib/json-glib.h>
#include <string.h>

/* The keys whose nodes are read later, by tables of their own. */
static const struct {
    const char *key, *schema;
} DEFERRED[] = {
    {"world", "{\"$ref\": \"#/definitions/world\"}"},
    {"worlds", "{\"items\": {\"$ref\": \"#/definitions/world\"}, \"additionalProperties\": "
               "{\"$ref\": \"#/definitions/world\"}}"},
    {"timeline", "{\"items\": {\"$ref\": \"#/definitions/entry\"}}"},
    {"shots", "{\"type\": \"array\", \"items\": {\"$ref\": \"#/definitions/shot\"}}"},
    {"layout", "{\"anyOf\": [{\"$ref\": \"#/definitions/grid\"}, {\"$ref\": "
               "\"#/definitions/panel\"}], \"items\": {\"$ref\": \"#/definitions/panel\"}}"},
    {"panels", "{\"items\": {\"$ref\": \"#/definitions/panel\"}}"},
};

static JsonObject *parse(const char *json)
{
    g_autoptr(JsonNode) node = json_from_string(json, NULL);
    return json_node_dup_object(node);
}

/* Says nothing of other values than mappings, so a shorthand or a name passes too. */
static JsonObject *closed_mapping(void)
{
    return parse("{\"properties\": {}, \"additionalProperties\": false}");
}

static void add_keys(JsonObject *schema, const Setting *table);

static JsonObject *value_schema(const Setting *row)
{
    for (size_t i = 0; row->key && !row->members && i < G_N_ELEMENTS(DEFERRED); i++)
        if (strcmp(row->key, DEFERRED[i].key) == 0)
            return parse(DEFERRED[i].schema);
    if (row->type == &TYPE_BOOL)
        return parse("{\"type\": \"boolean\"}");
    const bool is_number =
        row->type == &TYPE_REAL || row->type == &TYPE_INT || row->type == &TYPE_SECONDS;
    JsonObject *schema = row->members
                             ? closed_mapping()
                             : parse(is_number ? "{\"type\": [\"number\", \"string\"]}" : "{}");
    add_keys(schema, row->members);
    if (is_number && (row->low != 0 || row->high != 0)) {
        json_object_set_double_member(schema, row->above ? "exclusiveMinimum" : "minimum",
                                      row->low);
        if (isfinite(row->high))
            json_object_set_double_member(schema, "maximum", row->high);
    }
    if (row->item)
        json_object_set_object_member(schema, "items", value_schema(row->item));
    if (row->type == &TYPE_CHOICE) {
        JsonArray *choices = json_array_new();
        for (const char *const *choice = row->choices; *choice; choice++)
            json_array_add_string_element(choices, *choice);
        json_object_set_array_member(schema, "enum", choices);
    }
    return schema;
}

/* A key that two tables share may mean two things, so then any value passes. */
static void add_key(JsonObject *schema, const Setting *row)
{
    JsonObject *properties = json_object_get_object_member(schema, "properties");
    JsonObject *value =
        json_object_has_member(properties, row->key) ? json_object_new() : value_schema(row);
    if (row->help)
        json_object_set_string_member(value, "description", row->help);
    json_object_set_object_member(properties, row->key, value);
}

static void add_keys(JsonObject *schema, const Setting *table)
{
    for (const Setting *row = table; row && row->key; row++)
        if (row->type == &TYPE_INLINE)
            add_keys(schema, row->members);
        else
            add_key(schema, row);
}

static JsonObject *mapping_of(const Setting *first, const Setting *second)
{
    JsonObject *schema = closed_mapping();
    add_keys(schema, first);
    add_keys(schema, second);
    return schema;
}

static JsonObject *world_schema(void)
{
    JsonArray *cases = json_array_new();
    for (const Model *const *model = MODELS; *model; model++) {
        const char *name = (*model)->name;
        const bool is_default = strcmp(name, settings_find(WORLD_SETTINGS, "model")->initial) == 0;
        g_autofree char *json =
            g_strdup_printf("{\"if\": {\"properties\": {\"model\": {\"const\": \"%s\"}}%s}}", name,
                            is_default ? "" : ", \"required\": [\"model\"]");
        JsonObject *one = parse(json);
        json_object_set_object_member(one, "then", mapping_of(WORLD_SETTINGS, (*model)->settings));
        json_array_add_object_element(cases, one);
    }
    JsonObject *schema = json_object_new();
    json_object_set_array_member(schema, "allOf", cases);
    return schema;
}

static JsonObject *entry_schema(void)
{
    JsonObject *schema = mapping_of(ENTRY_SETTINGS, NULL);
    for (const Model *const *model = MODELS; *model; model++)
        for (const Action *action = (*model)->actions; action && action->setting.key; action++)
            add_key(schema, &action->setting);
    return schema;
}

static JsonObject *panel_schema(void)
{
    JsonObject *schema = mapping_of(PANEL_SETTINGS, PANEL_DISH_SETTINGS);
    add_keys(schema, DISH_SPEC.options);
    const PanelSpec *const lists[] = {PLOT_SPECS, NOTE_SPECS, SHEET_SPECS};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const PanelSpec *spec = lists[i]; spec->key; spec++)
            add_keys(schema, spec->options);
    return schema;
}

char *manual_schema(void)
{
    JsonObject *shot = mapping_of(SHOT_SETTINGS, JOIN_SETTINGS);
    add_key(shot,
            &(const Setting){"scene", &TYPE_FILE, .help = "A file to take the other keys from"});
    JsonObject *definitions = json_object_new();
    json_object_set_object_member(definitions, "scene", mapping_of(FILM_SETTINGS, SHOT_SETTINGS));
    json_object_set_object_member(definitions, "shot", shot);
    json_object_set_object_member(definitions, "world", world_schema());
    json_object_set_object_member(definitions, "entry", entry_schema());
    json_object_set_object_member(definitions, "grid", mapping_of(GRID_SETTINGS, NULL));
    json_object_set_object_member(definitions, "panel", panel_schema());
    JsonObject *schema = parse("{\"$schema\": \"http://json-schema.org/draft-07/schema#\", "
                               "\"title\": \"A Tropism scene or world\", \"type\": \"object\","
                               "\"if\": {\"anyOf\": [{\"required\": [\"world\"]}, {\"required\": "
                               "[\"worlds\"]}, {\"required\": [\"shots\"]}]},"
                               "\"then\": {\"$ref\": \"#/definitions/scene\"}, \"else\": "
                               "{\"$ref\": \"#/definitions/world\"}}");
    json_object_set_object_member(schema, "definitions", definitions);
    g_autoptr(JsonNode) root = json_node_new(JSON_NODE_OBJECT);
    json_node_take_object(root, schema);
    return json_to_string(root, TRUE);
}
