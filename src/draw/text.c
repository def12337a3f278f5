#include "draw/text.h"

#include "draw/typesetter.h"
#include "draw/values.h"

#include <pango/pangocairo.h>
#include <string.h>

static TextBlock *shape(const Canvas *canvas, const Text *text)
{
    if (!strchr(text->markup, '{') || (!text->view && !canvas->frame))
        return typesetter_shape(canvas->type, text, text->markup);
    g_autofree char *filled =
        values_fill(text->markup, text->view ? text->view : canvas->frame->views);
    return typesetter_shape(canvas->type, text, filled);
}

/* From the block's units to the page. */
static cairo_matrix_t placement(const Text *text, const TextBlock *block, Point anchor)
{
    const double scale = text->size / BLOCK_EM;
    cairo_matrix_t matrix = {scale, 0, 0, scale, anchor.x, anchor.y};
    if (text->upright)
        matrix = (cairo_matrix_t){0, -scale, scale, 0, anchor.x, anchor.y};
    cairo_matrix_translate(&matrix, -block->width * text->across / 2,
                           -block->height * text->down / 2);
    return matrix;
}

static Box placed(const cairo_matrix_t *matrix, Box box)
{
    cairo_matrix_transform_point(matrix, &box.x, &box.y);
    cairo_matrix_transform_distance(matrix, &box.width, &box.height);
    return (Box){box.x + MIN(box.width, 0), box.y + MIN(box.height, 0), fabs(box.width),
                 fabs(box.height)};
}

Box text_measure(const Canvas *canvas, const Text *text, Point anchor)
{
    if (!(text->size > 0))
        return (Box){anchor.x, anchor.y, 0, 0};
    const TextBlock *block = shape(canvas, text);
    const cairo_matrix_t matrix = placement(text, block, anchor);
    return placed(&matrix, (Box){0, 0, block->width, block->height});
}

static void record(const Canvas *canvas, const Text *text, const TextBlock *block, Box ink)
{
    const char *plain = pango_layout_get_text(block->layout);
    if (canvas->type->imprints) {
        double left, top, right, bottom;
        cairo_clip_extents(canvas->cr, &left, &top, &right, &bottom);
        const Imprint imprint = {g_strdup(plain),
                                 text->size,
                                 ink,
                                 {left, top, right - left, bottom - top},
                                 block->shortened,
                                 block->missing,
                                 block->missing_face};
        g_array_append_val(canvas->type->imprints, imprint);
    } else if (block->missing && canvas->error && !*canvas->error) {
        g_autofree char *message = typesetter_missing_message(block->missing, plain);
        fail_input(canvas->error, "%s", message);
    }
}

/* Real text, which a reader can select and an editor can change. */
static void show_glyphs(cairo_t *cr, const TextBlock *block)
{
    for (guint i = 0; i < block->runs->len; i++) {
        const BlockRun *run = &g_array_index(block->runs, BlockRun, i);
        cairo_move_to(cr, run->at.x, run->at.y);
        pango_cairo_show_glyph_item(cr, pango_layout_get_text(block->layout), run->glyphs);
    }
    cairo_new_path(cr);
}

Box text_draw(const Canvas *canvas, const Text *text, Point anchor)
{
    if (!(text->size > 1e-3)) /* Cairo fails for good on a matrix that it cannot invert */
        return (Box){anchor.x, anchor.y, 0, 0};
    cairo_t *cr = canvas->cr;
    TextBlock *block = shape(canvas, text);
    const cairo_matrix_t matrix = placement(text, block, anchor);
    if (text->color.alpha > 0)
        record(canvas, text, block, placed(&matrix, block->ink));
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_transform(cr, &matrix);
    canvas_color(canvas, text->color, 1);
    if (canvas
            ->raster) { /* Cairo would snap glyphs to whole pixels, and moving text would judder */
        cairo_append_path(cr, typesetter_path(canvas->type, block));
        cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
        cairo_fill(cr);
    } else {
        show_glyphs(cr, block);
    }
    cairo_restore(cr);
    return placed(&matrix, (Box){0, 0, block->width, block->height});
}
