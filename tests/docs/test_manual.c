/* The manual and the shipped scenes stay true. */
#include "manual/manual.h"
#include "render/input.h"
#include "support/scenes.h"

#include <string.h>

static GStrv files_under(const char *folders, const char *pattern)
{
    const char *list =
        shell_ok("cd \"$REPOSITORY\" && find %s -name '%s' | sort | xargs", folders, pattern);
    g_autofree char *trimmed = g_strstrip(g_strdup(list));
    return document_keep(test_document(), g_strsplit(trimmed, " ", -1), (GDestroyNotify)g_strfreev);
}

static GPtrArray *matches(const char *pattern, const char *text)
{
    GPtrArray *found = document_keep(test_document(), g_ptr_array_new_with_free_func(g_free),
                                     (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}

TEST(the_reference_is_what_make_reference_would_write)
{
    g_autofree char *fresh = manual_reference();
    if (strcmp(fresh, read_text(repository_path("docs/reference.md"))) != 0)
        fail_msg("docs/reference.md is stale; run `make reference`");
}

TEST(every_shipped_scene_and_world_loads)
{
    int count = 0;
    for (char **path = files_under("scenes worlds", "*.yaml"); *path; path++, count++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Scene) scene = input_load(*path, NULL, &error);
        assert_no_error(error);
    }
    assert_true(count > 20);
}

TEST(every_shipped_scene_and_world_fits_the_schema_and_a_misspelt_one_does_not)
{
    scratch_file("validate.py",
                 "import json, sys, jsonschema, yaml\n"
                 "schema = json.load(open('schema.json'))\n"
                 "jsonschema.Draft7Validator.check_schema(schema)\n"
                 "for path in sys.argv[1:]:\n"
                 "    for fault in "
                 "jsonschema.Draft7Validator(schema).iter_errors(yaml.safe_load(open(path))):\n"
                 "        print(path, fault.message)\n");
    scratch_file("bad.yaml", "world: {rmax: 2}\ntimeline: [{camera: {zom: 2}}]\n");
    const char *faults =
        shell_ok("tropism schema > schema.json && /usr/bin/python3 validate.py bad.yaml $(find "
                 "\"$REPOSITORY/scenes\" \"$REPOSITORY/worlds\" -name '*.yaml')");
    if (!g_regex_match_simple("^(bad.yaml [^\n]*\n){2}$", faults, 0, 0))
        fail_msg("%s", faults);
}

/* Those that stand alone: they have a world, and name no file that the reader is to supply. */
TEST(every_whole_scene_in_the_manual_loads)
{
    int count = 0;
    for (char **page = files_under("README.md docs", "*.md"); *page; page++) {
        const GPtrArray *blocks = matches("```yaml\n(.*?)```", read_text(repository_path(*page)));
        for (guint i = 0; i < blocks->len; i++) {
            const char *yaml = blocks->pdata[i];
            if (!g_regex_match_simple("^(worlds?|shots):", yaml, G_REGEX_MULTILINE, 0) ||
                g_regex_match_simple(
                    "^[^#\n]*\\w\\.(wav|mp3|flac|ogg|m4a|png|csv|tsv|zip|yaml|[ot]tf)\\b", yaml,
                    G_REGEX_MULTILINE, 0))
                continue;
            print_message("%s, block %u\n", *page, i + 1);
            scene_of(yaml);
            count++;
        }
    }
    assert_true(count >= 8);
}

TEST(every_link_in_the_manual_leads_to_a_file)
{
    for (char **page = files_under("README.md docs", "*.md"); *page; page++) {
        const GPtrArray *links =
            matches("\\]\\((?!https?:)([^)#\n]+)", read_text(repository_path(*page)));
        g_autofree char *folder = g_path_get_dirname(*page);
        for (guint i = 0; i < links->len; i++)
            if (!g_file_test(text_of("%s/%s", folder, (const char *)links->pdata[i]),
                             G_FILE_TEST_EXISTS))
                fail_msg("%s links to %s, which is missing", *page, (const char *)links->pdata[i]);
    }
}
