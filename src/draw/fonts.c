#include "draw/fonts.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <string.h>

/* It must follow fontconfig.h. */
#include <fontconfig/fcfreetype.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FcConfig, FcConfigDestroy)

/* Where families are looked for. The user's own folders serve only for what the system lacks, so
   they cannot change the default fonts. Neither list has any rules. */
#define CATALOG(folders)                                                                           \
    "<fontconfig>" folders "<cachedir>/var/cache/fontconfig</cachedir>"                            \
    "<cachedir prefix='xdg'>fontconfig</cachedir></fontconfig>"
static const char *const CATALOGS[] = {
    CATALOG("<dir>/usr/share/fonts</dir><dir>/usr/local/share/fonts</dir>"),
    CATALOG("<dir prefix='xdg'>fonts</dir><dir>~/.fonts</dir>"),
};

static int integer_of(const FcPattern *face, const char *property)
{
    int value = -1;
    FcPatternGetInteger(face, property, 0, &value);
    return value;
}

static const char *string_of(const FcPattern *face, const char *property)
{
    FcChar8 *value = (FcChar8 *)"";
    FcPatternGetString(face, property, 0, &value);
    return (const char *)value;
}

/* By style, and within a style the newest first: Debian ships two versions of Liberation. */
static int compare_faces(const void *first, const void *second)
{
    const FcPattern *a = *(FcPattern *const *)first, *b = *(FcPattern *const *)second;
    const int style = strcmp(string_of(a, FC_FULLNAME), string_of(b, FC_FULLNAME));
    const int age = integer_of(b, FC_FONTVERSION) - integer_of(a, FC_FONTVERSION);
    return style ? style : age ? age : strcmp(string_of(a, FC_FILE), string_of(b, FC_FILE));
}

static void add_face(Fonts *fonts, FcFontSet *chosen, FcPattern *face)
{
    const char *file = string_of(face, FC_FILE);
    if (!g_ptr_array_find_with_equal_func(fonts->files, file, g_str_equal, NULL))
        g_ptr_array_add(fonts->files, g_strdup(file));
    FcFontSetAdd(chosen, FcPatternDuplicate(face));
}

static void add_family(Fonts *fonts, FcFontSet *chosen, const char *catalog, const char *family)
{
    g_autoptr(FcConfig) config = FcConfigCreate();
    FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)catalog, FcFalse);
    FcConfigBuildFonts(config);
    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, (char *)NULL);
    FcFontSet *faces = FcFontList(config, wanted, NULL);
    if (faces->nfont > 1)
        qsort(faces->fonts, (size_t)faces->nfont, sizeof *faces->fonts, compare_faces);
    for (int i = 0; i < faces->nfont; i++) {
        const char *name = string_of(faces->fonts[i], FC_FULLNAME);
        if (i == 0 || !name[0] || strcmp(name, string_of(faces->fonts[i - 1], FC_FULLNAME)) != 0)
            add_face(fonts, chosen, faces->fonts[i]);
    }
    FcFontSetDestroy(faces);
    FcPatternDestroy(wanted);
}

static void add_file(Fonts *fonts, FcFontSet *chosen, const char *path)
{
    FcFontSet *faces = FcFontSetCreate();
    FcFreeTypeQueryAll((const FcChar8 *)path, (unsigned)-1, NULL, NULL, faces);
    for (int i = 0; i < faces->nfont; i++)
        add_face(fonts, chosen, faces->fonts[i]);
    FcFontSetDestroy(faces);
}

/* Returns the families, each followed by a comma, for the caller to free. */
static char *add_fonts(Fonts *fonts, FcFontSet *chosen, List list, GError **error)
{
    g_autoptr(GString) families = g_string_new(NULL);
    for (size_t i = 0; i < list.count; i++) {
        const Font *font = (const Font *)list.items + i;
        const int before = chosen->nfont;
        if (font->file)
            add_file(fonts, chosen, font->file);
        for (size_t c = 0; font->family && chosen->nfont == before && c < G_N_ELEMENTS(CATALOGS);
             c++)
            add_family(fonts, chosen, CATALOGS[c], font->family);
        if (chosen->nfont == before) {
            if (font->file)
                node_fail(font->node, error,
                          "'%s' is no font; expected a TrueType or OpenType file", font->file);
            else
                node_fail(font->node, error,
                          "the font '%s' is not installed; install it (`make setup` brings the "
                          "default fonts), or give its file under style.font",
                          font->family);
            return NULL;
        }
        g_string_append_printf(families, "%s,",
                               font->family ? font->family
                                            : string_of(chosen->fonts[before], FC_FAMILY));
    }
    return g_strdup(families->str);
}

/* Pango would load the machine's and the user's configuration, only to leave it unused. */
static void *blank_default_config(G_GNUC_UNUSED void *nothing)
{
    g_autoptr(FcConfig) blank = FcConfigCreate();
    FcConfigSetCurrent(blank);
    return NULL;
}

Fonts *fonts_new(const Style *style, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, blank_default_config, NULL);
    g_autoptr(Fonts) fonts = g_new0(Fonts, 1);
    fonts->files = g_ptr_array_new_with_free_func(g_free);
    /* A configuration with no folders has an empty set of fonts. Filling that with the catalogue's
       own patterns spares reading each file again. */
    g_autoptr(FcConfig) config = FcConfigCreate();
    FcConfigBuildFonts(config);
    FcFontSet *chosen = FcConfigGetFonts(config, FcSetSystem);
    g_autofree char *text = add_fonts(fonts, chosen, style->fonts, error);
    g_autofree char *math = text ? add_fonts(fonts, chosen, style->math_fonts, error) : NULL;
    if (!math)
        return NULL;
    fonts->family = g_strndup(text, strcspn(text, ","));
    fonts->text_families = g_strconcat(text, math, NULL);
    fonts->math_families = g_strconcat(math, text, NULL);
    fonts->map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(fonts->map), config);
    return g_steal_pointer(&fonts);
}

void fonts_free(Fonts *fonts)
{
    if (!fonts)
        return;
    if (fonts->map) /* Pango 1.50 never lets go of it */
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(fonts->map), NULL);
    g_clear_object(&fonts->map);
    g_free(fonts->family);
    g_free(fonts->text_families);
    g_free(fonts->math_families);
    g_ptr_array_unref(fonts->files);
    g_free(fonts);
}
