/* What the plot panels share. */
#pragma once

#include "draw/panel.h"
#include "draw/plots/axes.h"
#include "scene/plot.h"

extern const PanelKind AFFINITY_PANEL, FORCE_PANEL, STATISTICS_PANEL, HISTORY_PANEL,
    CORRELATION_PANEL, BODIES_PANEL;

/* The pair that the force law shows and the table marks. */
SpeciesPair plot_pair(const Slot *slot);

/* "Name (unit)", or the name alone for a NULL unit. For the caller to free. */
char *plot_label(const char *name, const char *unit);

/* To at most four digits, with a real minus sign. For the caller to free. */
char *plot_number(double value);

/* A thin wash of a colour on the paper. It is opaque, since EPS has no transparency. */
Color plot_tint(const Style *style, Color color, double strength);

/* Ends a row that has begun with these numbers. An undefined one leaves its cell empty. */
void plot_put_row(FILE *csv, const double *values, size_t count);
