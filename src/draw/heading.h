/* The line over a panel: its letter, its title and, for a dish, the time. */
#pragma once

#include "draw/panel.h"

/* 0 for a panel with no heading. */
double heading_height(const Style *style, const Panel *panel);

/* "a", "(a)" or "". For the caller to free, like the next. */
char *heading_letter(const Style *style, const Panel *panel);
/* The words that it shows now, to tell when it has to be drawn again. */
char *heading_state(const Canvas *canvas, const Slot *slot);

/* The slot's box is the heading's own. */
void heading_draw(const Canvas *canvas, const Slot *slot);
