/* How a shot looks: its style, its layouts and its caption. */
#pragma once

#include "scene/page.h"
#include "scene/panel.h"
#include "scene/style.h"
#include "scene/timeline.h"

typedef struct {
    Style style;
} Design;

/* Keys of a shot: theme, style, layout, caption. */
extern const Setting DESIGN_SETTINGS[];

/* Also reads the layouts that the timeline's cues change to, and asks the cast for their views. */
bool design_resolve(Design *design, const Page *page, const Timeline *timeline, Cast *cast,
                    const Node *shot, GError **error);
