/* The only fonts that a shot's text may use, apart from all the user's fontconfig settings. */
#pragma once

#include "scene/style.h"

#include <pango/pango.h>

typedef struct {
    PangoFontMap *map;
    char *family; /* the text's own */
    /* Lists for Pango, each starting with its own fonts and going on to the other's. */
    char *text_families, *math_families;
    GPtrArray *files;
} Fonts;

/* Fails if a family is not installed or a file holds no font. */
Fonts *fonts_new(const Style *style, GError **error);
void fonts_free(Fonts *fonts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fonts, fonts_free)
