/* The kinds of setting that only this model has. */
#include "model/classic/params.h"

static bool read_rule(const Setting *setting, const Node *node, void *field, GError **error)
{
    static const Setting SPECIES = {.type = &TYPE_SPECIES, .size = sizeof(int)};
    static const Setting NUMBER = {
        .type = &TYPE_REAL, .size = sizeof(double), .low = -MAX_AFFINITY, .high = MAX_AFFINITY};
    if (node->kind != NODE_LIST || node->count < 2 || node->count > 3)
        return node_expected(node, setting->type->form, error);
    Rule *rule = field;
    rule->has_affinity = node->count == 3;
    return setting_read(&SPECIES, node->items[0], &rule->feels, error) &&
           setting_read(&SPECIES, node->items[1], &rule->source, error) &&
           (!rule->has_affinity || setting_read(&NUMBER, node->items[2], &rule->affinity, error));
}

static Node *write_rule(const Setting *setting, const void *field, const Node *beside)
{
    const Rule *rule = field;
    Node *node = node_new_list(beside);
    node_append(node, TYPE_SPECIES.write(setting, &rule->feels, beside));
    node_append(node, TYPE_SPECIES.write(setting, &rule->source, beside));
    if (rule->has_affinity)
        node_append(node, node_new_number(beside, rule->affinity));
    return node;
}

const SettingType TYPE_RULE = {"a rule [feels, source, affinity]", sizeof(Rule), read_rule,
                               write_rule, NULL};

static bool read_in_range(const Setting *range, const Node *node, double *value, GError **error)
{
    const Setting real = {
        .type = &TYPE_REAL, .size = sizeof *value, .low = range->low, .high = range->high};
    return setting_read(&real, node, value, error);
}

static bool read_radii(const Setting *setting, const Node *node, void *field, GError **error)
{
    Table *table = field;
    if (node->kind != NODE_LIST)
        return read_in_range(setting, node, &table->at[0][0], error);
    if (node->count == 0 || node->count > MAX_SPECIES || node->items[0]->kind == NODE_LIST)
        return TYPE_TABLE.read(setting, node, table, error);
    table->size = (int)node->count;
    for (int i = 0; i < table->size; i++) {
        if (!read_in_range(setting, node->items[i], &table->at[i][0], error))
            return false;
        for (int j = 1; j < table->size; j++)
            table->at[i][j] = table->at[i][0];
    }
    return true;
}

/* In the shortest of the three forms that holds it. */
static Node *write_radii(const Setting *setting, const void *field, const Node *beside)
{
    const Table *table = field;
    Node *list = node_new_list(beside);
    bool all_equal = true;
    for (int i = 0; i < table->size; i++) {
        for (int j = 1; j < table->size; j++)
            if (table->at[i][j] != table->at[i][0])
                return TYPE_TABLE.write(setting, table, beside);
        all_equal &= table->at[i][0] == table->at[0][0];
        node_append(list, node_new_number(beside, table->at[i][0]));
    }
    return all_equal ? node_new_number(beside, table->at[0][0]) : list;
}

static void blend_radii(void *field, const void *before, const void *after, double share)
{
    TYPE_TABLE.blend(field, before, after, share);
}

const SettingType TYPE_RADII = {"a number, one for each species, or rows of numbers", sizeof(Table),
                                read_radii, write_radii, blend_radii};

static bool read_wall(const Setting *setting, const Node *node, void *field, GError **error)
{
    *(double *)field = WALL_AUTO;
    return node_is(node, "auto") || read_in_range(setting, node, field, error);
}

static Node *write_wall(const Setting *setting, const void *field, const Node *beside)
{
    return TYPE_REAL.write(setting, field, beside);
}

static void blend_wall(void *field, const void *before, const void *after, double share)
{
    TYPE_REAL.blend(field, before, after, share);
}

const SettingType TYPE_WALL = {"a number, or auto", sizeof(double), read_wall, write_wall,
                               blend_wall};
