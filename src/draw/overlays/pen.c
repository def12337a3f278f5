#include "draw/overlays/pen.h"

double inset_depth(Box box, Point point)
{
    return MIN(MIN(point.x - box.x, box.x + box.width - point.x),
               MIN(point.y - box.y, box.y + box.height - point.y));
}

void path_line(cairo_t *cr, Point from, Point to)
{
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
}

void path_circle(cairo_t *cr, Point center, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, center.x, center.y, radius, 0, 2 * G_PI);
    cairo_close_path(cr);
}

void pen_stroke(const Canvas *canvas, Pen pen)
{
    canvas_color(canvas, pen.color, pen.opacity);
    cairo_set_line_width(canvas->cr, pen.width);
    cairo_stroke(canvas->cr);
}

static void stroke_casing(const Canvas *canvas, double width, double opacity)
{
    canvas_color(canvas, solid_paper(canvas->style), opacity);
    cairo_set_line_width(canvas->cr, width + 2 * canvas->style->rule_width);
    cairo_stroke_preserve(canvas->cr);
}

void pen_stroke_cased(const Canvas *canvas, Pen pen)
{
    stroke_casing(canvas, pen.width, pen.opacity);
    pen_stroke(canvas, pen);
}

void pen_arrow(const Canvas *canvas, Pen pen, Point from, Point to)
{
    const double length = point_length((Point){to.x - from.x, to.y - from.y});
    if (length < canvas->pixel / 4)
        return;
    const Point along = {(to.x - from.x) / length, (to.y - from.y) / length};
    const double head = MIN(4.4 * pen.width, 0.7 * length), shaft = head / 8.8;
    /* Along the arrow and across it. */
    const Point half[] = {{0, shaft}, {length - 0.82 * head, shaft}, {length - head, 0.42 * head}};
    cairo_move_to(canvas->cr, to.x, to.y);
    for (int i = 0; i < 6; i++) {
        const Point p = i < 3 ? half[2 - i] : (Point){half[i - 3].x, -half[i - 3].y};
        cairo_line_to(canvas->cr, from.x + p.x * along.x - p.y * along.y,
                      from.y + p.x * along.y + p.y * along.x);
    }
    cairo_close_path(canvas->cr);
    stroke_casing(canvas, 0, pen.opacity * head / (4.4 * pen.width));
    canvas_color(canvas, pen.color, pen.opacity);
    cairo_fill(canvas->cr);
}

void path_plate(cairo_t *cr, Box box, double corner)
{
    const double left = box.x + corner, right = box.x + box.width - corner;
    const double top = box.y + corner, bottom = box.y + box.height - corner;
    const Point centers[] = {{right, bottom}, {left, bottom}, {left, top}, {right, top}};
    cairo_new_sub_path(cr);
    for (int i = 0; i < 4; i++)
        cairo_arc(cr, centers[i].x, centers[i].y, corner, i * G_PI / 2, (i + 1) * G_PI / 2);
    cairo_close_path(cr);
}

void draw_plate(const Canvas *canvas, Box box, double corner, Color color, double opacity)
{
    path_plate(canvas->cr, box, corner);
    canvas_color(canvas, color, opacity);
    cairo_fill(canvas->cr);
}
