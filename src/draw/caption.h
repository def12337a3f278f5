/* The words that go with a figure. All text is markup, for the caller to free. */
#pragma once

#include "draw/canvas.h"

/* With live values filled in. */
char *caption_text(const Frame *frame, const Layout *layout);
char *caption_methods(const Frame *frame, const Layout *layout);

/* All that its text depends on, cheaper than the text itself. For the caller to unref. */
GBytes *caption_state(const Frame *frame, const Layout *layout);

/* Room for it at any time in the shot, so that the panels over it never move. A second column
 * starts `seam` from the left, unless that is 0. */
double caption_height(const Canvas *canvas, const Shot *shot, const Layout *layout, double width,
                      double seam);
void caption_draw(const Canvas *canvas, const Layout *layout, Box box, double seam);
