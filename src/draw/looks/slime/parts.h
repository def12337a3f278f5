/* The pieces that look.c gathers into the slime mould's Look. */
#pragma once

#include "draw/panel.h"

extern const PanelKind SLIME_SENSORS_PANEL, SLIME_NETWORK_PANEL;

char *slime_describe(const View *view);
char *slime_methods(const View *view);
