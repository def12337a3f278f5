#include "draw/overlays/notes.h"

#include "draw/dish/tiling.h"
#include "draw/overlays/fade.h"
#include "draw/overlays/pen.h"

static void add_place(void *places, G_GNUC_UNUSED size_t index, Point position)
{
    g_array_append_val(places, position);
}

GArray *notes_places(const Notes *notes, Point world, double margin)
{
    GArray *places = g_array_new(false, false, sizeof(Point));
    const Tiling tiling = tiling_on_page(notes->lens, margin);
    tiling_visit(&tiling, space_wrap(notes->lens->space, world), add_place, places, 0);
    return places;
}

void notes_circle(const Notes *notes, Point center, double radius)
{
    const Box box = notes->lens->box;
    const double beyond =
        point_length((Point){center.x - box.x, center.y - box.y}) + 2 * (box.width + box.height);
    path_circle(notes->canvas->cr, center, MIN(radius, beyond));
}

/* Its tip is at `tip`. */
static void draw_pointer(const Canvas *canvas, Point tip, double opacity)
{
    static const Point OUTLINE[] = {{0, 0},       {0, 1},       {0.24, 0.78}, {0.41, 1.15},
                                    {0.57, 1.08}, {0.41, 0.72}, {0.72, 0.72}};
    const double size = 1.5 * canvas->style->text_size;
    cairo_new_sub_path(canvas->cr);
    for (size_t i = 0; i < G_N_ELEMENTS(OUTLINE); i++)
        cairo_line_to(canvas->cr, tip.x + size * OUTLINE[i].x, tip.y + size * OUTLINE[i].y);
    cairo_close_path(canvas->cr);
    canvas_color(canvas, solid_paper(canvas->style), opacity);
    cairo_set_line_width(canvas->cr, 0.16 * size);
    cairo_stroke_preserve(canvas->cr);
    canvas_color(canvas, canvas->style->ink, opacity);
    cairo_fill(canvas->cr);
}

static void draw_cursor(const Notes *notes, Cursor cursor)
{
    const Canvas *canvas = notes->canvas;
    const Style *style = canvas->style;
    const Space space = notes->lens->space;
    const double radius = MIN(cursor.radius, space.width + space.height) * notes->lens->scale;
    g_autoptr(GArray) places = notes_places(notes, cursor.center, radius + 2 * style->text_size);
    for (guint i = 0; i < places->len; i++) {
        const Point center = g_array_index(places, Point, i);
        notes_circle(notes, center, radius);
        canvas_color(canvas, style->ink, 0.07 * cursor.opacity);
        cairo_fill_preserve(canvas->cr);
        pen_stroke(canvas, (Pen){style->ink, 1.5 * style->rule_width, 0.6 * cursor.opacity});
        draw_pointer(canvas, center, cursor.opacity);
    }
}

/* NULL if the view does not have it, or not now. */
static const Track *visible_track(const View *view, TrackName name)
{
    const bool known = name.name && (size_t)name.index < view->track_count;
    return known && view->tracks[name.index].opacity > 0 ? &view->tracks[name.index] : NULL;
}

static void draw_physics(const Notes *notes, const Overlays *overlays, double opacity)
{
    const Track *track =
        overlays->rings ? visible_track(notes->view, overlays->rings->track) : NULL;
    if (track)
        draw_rings(notes, overlays->rings, track, opacity * track->opacity);
    track = overlays->forces ? visible_track(notes->view, overlays->forces->track) : NULL;
    if (track)
        draw_forces(notes, overlays->forces, track, opacity * track->opacity);
}

static void draw_labels(const Notes *notes, List labels, double opacity)
{
    for (size_t i = 0; i < labels.count; i++) {
        const Label *label = (const Label *)labels.items + i;
        const Track *track = visible_track(notes->view, label->track);
        if (track || label->point)
            draw_label(notes, label, track, opacity * (track ? track->opacity : 1));
    }
}

void notes_draw(const Notes *notes)
{
    const Canvas *canvas = notes->canvas;
    cairo_save(canvas->cr);
    cairo_set_line_join(canvas->cr, CAIRO_LINE_JOIN_ROUND);
    draw_tracks(notes);
    for (Showing showing = {0}; showing_next(&showing, canvas->frame);)
        draw_physics(notes, showing.overlays, showing.opacity);
    for (Showing showing = {0}; showing_next(&showing, canvas->frame);)
        draw_labels(notes, showing.overlays->labels, showing.opacity);
    if (notes->view->cursor.opacity > 0)
        draw_cursor(notes, notes->view->cursor);
    cairo_restore(canvas->cr);
}
