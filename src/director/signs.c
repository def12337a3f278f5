#include "director/signs.h"

#include "scene/direction.h"
#include "scene/path.h"

#include <string.h>

/* It comes just before the hand moves, and goes just after. */
static void show_cursor(const Cue *cue, const Stroke *stroke, double time, Cursor *cursor)
{
    if (!stroke || !stroke->cursor)
        return;
    const double away = fmax(cue->at - time, time - cue->at - cue->change);
    const double opacity = away <= 0 ? 1 : 1 - away / cue->fade;
    if (opacity > cursor->opacity)
        *cursor = (Cursor){opacity,
                           path_point(stroke->path.items, stroke->path.count, cue_share(cue, time)),
                           stroke->radius};
}

void signs_show(const Timeline *timeline, double time, View *view)
{
    for (const Cue *cue = timeline->cues; cue < timeline->cues + timeline->cue_count; cue++) {
        const Direction *direction = cue->direction;
        show_cursor(cue, direction->stir, time, &view->cursor);
        show_cursor(cue, direction->add, time, &view->cursor);
        show_cursor(cue, direction->erase, time, &view->cursor);
        if (cue->at <= time && direction->pair.count > 0) {
            view->has_pair = true;
            memcpy(view->pair, direction->pair.items, sizeof view->pair);
        }
    }
}
