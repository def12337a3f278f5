/* What, besides the scene, decides the pixels and the sound. */
#pragma once

#include "regress/manifest.h"

/* These add to an array of Ingredient, with text that the document owns. */
void ingredients_add_drawing(GArray *ingredients, Document *document);
void ingredients_add_decoders(GArray *ingredients, Document *document);
/* Once for each file, however often it is added. */
bool ingredients_add_font(GArray *ingredients, Document *document, const char *path,
                          GError **error);

/* Of text: one line for each difference, such as "cairo is 1.18.0, was 1.16.0". */
List ingredients_compare(Document *document, List old, List now);
