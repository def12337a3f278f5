#include "draw/dish/swarm.h"

#include "base/number.h"
#include "draw/dish/tiling.h"

/* No shape reaches further from its centre than this many radii, nor its gap this many widths. */
static const double SHAPE_REACH = 1.6, GAP_REACH = 2.5;

static double swarm_reach(const Swarm *swarm)
{
    return SHAPE_REACH * swarm->radius + GAP_REACH * swarm->gap;
}

/* Visits the points in id order. With `lifted`, only those that a spotlight brings to the front. */
__attribute__((always_inline)) static inline void visit_points(const Swarm *swarm,
                                                               const Tiling *tiling, bool lifted,
                                                               CopyVisitor *visit, void *context)
{
    const Points points = swarm->view->points;
    const Tiling local = *tiling; /* which the visitor's writes cannot alias */
    for (size_t i = 0; i < points.count; i++)
        if (!lifted || swarm->coloring.lift[points.species[i]] > 0)
            tiling_visit(&local, (Point){points.x[i], points.y[i]}, visit, context, i);
}

static bool has_spotlight(const Coloring *coloring)
{
    for (int s = 0; s < MAX_SPECIES; s++)
        if (coloring->lift[s] > 0)
            return true;
    return false;
}

void swarm_begin_layer(const Canvas *canvas, const Swarm *swarm, MarkLayer *layer, int exposures)
{
    layer_begin(layer, raster_box(canvas, swarm->lens.box), exposures);
    for (int i = 0; i < swarm->view->info.species * swarm->coloring.tones; i++) {
        const Tint tint = coloring_tint(&swarm->coloring, i);
        layer->inks[i] = (Ink){light_from_color(tint.fill), light_from_color(tint.edge)};
    }
}

typedef struct {
    MarkLayer *layer;
    const Coloring *coloring;
    const Points *points;
    int exposure;
    Mark marks[MAX_SPECIES];
} Stamping;

static inline void add_mark(void *context, size_t index, Point position)
{
    const Stamping *stamping = context;
    Mark mark = stamping->marks[stamping->points->species[index]];
    mark.ink = coloring_index(stamping->coloring, stamping->points, index);
    layer_add(stamping->layer, stamping->exposure, position, mark);
}

void swarm_stamp(const Canvas *canvas, const Swarm *swarms, int count, MarkLayer *layer)
{
    swarm_begin_layer(canvas, swarms, layer, count);
    Stamping stamping = {.layer = layer, .coloring = &swarms->coloring};
    const int species = swarms->view->info.species;
    double reach = 0;
    for (int s = 0; s < species; s++) {
        const MarkerForm form = {canvas->style->species[s].shape, swarms->radius / canvas->pixel,
                                 marker_edge(canvas->style, s, swarms->radius) / canvas->pixel,
                                 swarms->gap / canvas->pixel};
        stamping.marks[s].stencil = 2 * form.shape + (form.edge > 0);
        reach = fmax(reach, layer_shape(layer, stamping.marks[s].stencil, form)->reach);
    }
    for (int lifted = 0; lifted <= has_spotlight(&swarms->coloring); lifted++) {
        for (int s = 0; s < species; s++)
            stamping.marks[s].opacity =
                (unsigned)(OPAQUE * (lifted ? swarms->coloring.lift[s] : 1));
        for (int i = 0; i < count; i++) {
            const Tiling tiling = tiling_on_raster(canvas, &swarms[i].lens, reach + 1);
            stamping.exposure = i;
            stamping.points = &swarms[i].view->points;
            visit_points(&swarms[i], &tiling, lifted, add_mark, &stamping);
        }
    }
    layer_paint(layer, canvas->raster, canvas->engine, canvas->error);
}

static void count_copy(void *context, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED Point position)
{
    ++*(size_t *)context;
}

size_t swarm_count_in_view(const Swarm *swarm)
{
    const Tiling tiling = tiling_on_page(&swarm->lens, 0);
    size_t count = 0;
    visit_points(swarm, &tiling, false, count_copy, &count);
    return count;
}

typedef struct {
    const Canvas *canvas;
    const Swarm *swarm;
    bool lifted;
} Tracing;

static void trace_marker(void *context, size_t index, Point position)
{
    const Tracing *tracing = context;
    const Canvas *canvas = tracing->canvas;
    const Swarm *swarm = tracing->swarm;
    const Points *points = &swarm->view->points;
    const int species = points->species[index];
    const Tint tint =
        coloring_tint(&swarm->coloring, coloring_index(&swarm->coloring, points, index));
    const double edge = marker_edge(canvas->style, species, swarm->radius);
    const struct {
        bool shows;
        double grow;
        Color color;
    } coats[] = {{swarm->gap > 0, swarm->gap, canvas->style->paper},
                 {edge > 0, 0, tint.edge},
                 {true, -edge, tint.fill}};
    for (size_t i = 0; i < G_N_ELEMENTS(coats); i++) {
        if (!coats[i].shows)
            continue;
        marker_path_grown(canvas->cr, canvas->style->species[species].shape, position,
                          swarm->radius, coats[i].grow);
        canvas_color(canvas, coats[i].color, tracing->lifted ? swarm->coloring.lift[species] : 1);
        cairo_fill(canvas->cr);
    }
}

void swarm_trace(const Canvas *canvas, const Swarm *swarm)
{
    const Tiling tiling = tiling_on_page(&swarm->lens, swarm_reach(swarm));
    for (int lifted = 0; lifted <= has_spotlight(&swarm->coloring); lifted++)
        visit_points(swarm, &tiling, lifted, trace_marker, &(Tracing){canvas, swarm, lifted});
}

void swarm_write(const Swarm *swarm, FILE *csv)
{
    const Tiling tiling = tiling_on_page(&swarm->lens, swarm_reach(swarm));
    const Points *points = &swarm->view->points;
    fputs("id,species,x,y,vx,vy\n", csv);
    for (size_t i = 0; i < points->count; i++) {
        size_t copies = 0;
        tiling_visit(&tiling, (Point){points->x[i], points->y[i]}, count_copy, &copies, i);
        if (copies > 0)
            fprintf(csv, "%" G_GUINT32_FORMAT ",%c,%s,%s,%s,%s\n", points->id[i],
                    'A' + points->species[i], number_format_float(points->x[i]).text,
                    number_format_float(points->y[i]).text, number_format_float(points->vx[i]).text,
                    number_format_float(points->vy[i]).text);
    }
}
