#include "draw/arrange.h"

#include "draw/caption.h"
#include "draw/heading.h"
#include "draw/kinds.h"
#include "scene/dish.h"

static Box fit_body(const Canvas *canvas, const Panel *panel, Box box)
{
    const PanelKind *kind = kind_of(panel);
    if (kind->fit)
        return kind->fit(canvas, panel, box);
    if (kind != &DISH_PANEL || ((const DishOptions *)panel->options)->fill)
        return box;
    const Space space = panel->world->info.space;
    const double scale = MIN(box.width / space.width, box.height / space.height);
    return (Box){box.x, box.y, space.width * scale, space.height * scale};
}

Box arrange_fit(const Canvas *canvas, const Panel *panel, Box cell)
{
    const double heading = heading_height(canvas->style, panel);
    const Box body = fit_body(
        canvas, panel, (Box){cell.x, cell.y + heading, cell.width, MAX(cell.height - heading, 0)});
    return (Box){cell.x, cell.y, body.width, body.height + heading};
}

/* A page too small for a part goes without it. */
static void add_part(GArray *parts, PartKind kind, const Layout *layout, const Panel *panel,
                     Box box)
{
    const Part part = {kind, layout, panel, box, 1, false};
    if (box.width > 0 && box.height > 0)
        g_array_append_val(parts, part);
}

static void add_panel(GArray *parts, const Canvas *canvas, const Layout *layout, const Panel *panel,
                      Box cell)
{
    const double heading = heading_height(canvas->style, panel);
    const Box box = arrange_fit(canvas, panel, cell);
    const Box body =
        canvas_snap(canvas, (Box){box.x, box.y + heading, box.width, box.height - heading});
    const double top = canvas_snap(canvas, box).y;
    add_part(parts, PART_BODY, layout, panel, body);
    add_part(parts, PART_HEADING, layout, panel, (Box){body.x, top, body.width, body.y - top});
}

GArray *arrange(const Canvas *canvas, const Shot *shot, const Layout *layout)
{
    const Style *style = canvas->style;
    const Page *page = canvas->page;
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    if (layout->kind == LAYOUT_DISH) {
        add_part(parts, PART_BODY, layout, layout->panels,
                 (Box){0, 0, page->width, page->pixels.height * canvas->pixel});
        return parts;
    }
    Box area = box_grow((Box){0, 0, page->width, page->height}, -style->margin);
    double caption = 0;
    if (shot->design.caption.show && area.width > 0) {
        caption = MIN(caption_height(canvas, shot, layout, area.width), area.height / 2);
        area.height -= caption + style->gap / 2;
    }
    if (area.width <= 0 || area.height <= 0)
        return parts;
    g_autofree Box *cells = g_new(Box, layout->count);
    if (layout->kind == LAYOUT_FIGURE)
        arrange_figure(style, layout, area, cells);
    else
        arrange_grid(canvas, layout, area, cells);
    double bottom = area.y;
    for (size_t i = 0; i < layout->count; i++) {
        add_panel(parts, canvas, layout, &layout->panels[i], cells[i]);
        bottom = MAX(bottom, cells[i].y + cells[i].height);
    }
    add_part(parts, PART_CAPTION, layout, NULL,
             canvas_snap(canvas, (Box){area.x, bottom + style->gap / 2, area.width, caption}));
    return parts;
}
