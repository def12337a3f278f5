#include "dish/stage.h"

#include "base/random.h"

#include "support/support.h"

extern const Model LIFE_MODEL;

Stage *stage_new(Extent size, Theme theme, size_t count, int threads)
{
    Stage *stage = g_new0(Stage, 1);
    stage->page = (Page){.pixels = size, .width = size.width, .height = size.height, .scale = 2};
    stage->style = &stage->shot.design.style;
    *stage->style = style_resolve(&(StyleRequest){.given.marker_scale = 1}, theme, &stage->page);
    const WorldInfo info = {{1, 1, true}, .species = 8, .dt = 0.01, .unit = 0.1, .reach = 0.1};
    stage->world = (World){&LIFE_MODEL, .info = info};
    stage->shot.cast.main = &stage->world;
    stage->view = (View){&stage->world, .info = info, .camera = camera_home(info.space)};
    stage->frame = (Frame){&stage->shot, .views = &stage->view};
    stage->options = (DishOptions){.explain = true, .gap = 1};
    stage->panel = (Panel){"dish", .world = &stage->world, .options = &stage->options};
    stage->engine = engine_new(CPU_SCALAR, threads);
    stage->picture = picture_new(size.width, size.height, NULL);
    stage->memo = DISH_PANEL.memo_new();

    Points *points = &stage->view.points;
    assert_true(points_allocate(points, count, NULL));
    Random random = {7};
    for (size_t i = 0; i < count; i++) {
        points->id[i] = (uint32_t)i;
        points->species[i] = i % 8;
        points->x[i] = (float)random_unit(&random);
        points->y[i] = (float)random_unit(&random);
        points->vx[i] = points->vy[i] = 0;
    }
    return stage;
}

void stage_free(Stage *stage)
{
    points_clear(&stage->view.points);
    DISH_PANEL.memo_free(stage->memo);
    picture_free(stage->picture);
    engine_free(stage->engine);
    g_free(stage);
}

void stage_set_radius(Stage *stage, double pixels)
{
    const double side = MIN(stage->page.width, stage->page.height);
    stage->view.info.marker_radius = pixels / side / stage->view.camera.zoom;
}

void stage_place(Stage *stage, size_t index, Point pixels)
{
    const Point world = space_wrap(stage->view.info.space, (Point){pixels.x / stage->page.width,
                                                                   pixels.y / stage->page.height});
    stage->view.points.x[index] = (float)world.x;
    stage->view.points.y[index] = (float)world.y;
}

static void draw(Stage *stage, bool clear)
{
    Picture *picture = stage->picture;
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)picture->pixels, CAIRO_FORMAT_ARGB32,
                                            picture->width, picture->height, 4 * picture->width);
    GError *error = NULL;
    const Canvas canvas = {
        cairo_create(surface),   picture,        1, &stage->page, stage->style, &stage->frame,
        .engine = stage->engine, .error = &error};
    if (clear) {
        cairo_set_operator(canvas.cr, CAIRO_OPERATOR_SOURCE);
        canvas_color(&canvas, stage->style->paper, stage->page.transparent ? 0 : 1);
        cairo_paint(canvas.cr);
        cairo_set_operator(canvas.cr, CAIRO_OPERATOR_OVER);
    }
    const Box box = {0, 0, stage->page.width, stage->page.height};
    DISH_PANEL.draw_live(
        &canvas, &(Slot){&stage->panel, &stage->view, box, .bare = true, .memo = stage->memo});
    canvas_check(&canvas);
    assert_no_error(error);
    cairo_destroy(canvas.cr);
    cairo_surface_destroy(surface);
}

const Picture *stage_paint(Stage *stage)
{
    draw(stage, true);
    return stage->picture;
}

void stage_draw(Stage *stage)
{
    draw(stage, false);
}

double pixel_light(uint32_t pixel, int shift)
{
    static double light[256];
    for (int level = 0; light[255] == 0; level++)
        light[level] = srgb_to_linear(level / 255.0);
    return light[pixel >> shift & 255];
}

static double luminance(uint32_t pixel)
{
    return 0.2126 * pixel_light(pixel, 16) + 0.7152 * pixel_light(pixel, 8) +
           0.0722 * pixel_light(pixel, 0);
}

static uint32_t packed(Color color)
{
    return (uint32_t)rint(255 * color.red) << 16 | (uint32_t)rint(255 * color.green) << 8 |
           (uint32_t)rint(255 * color.blue);
}

Blot stage_blot(const Stage *stage, Color ink, Point near)
{
    const Picture *picture = stage->picture;
    const Space space = {picture->width, picture->height, true};
    const uint32_t paper = packed(stage->style->paper);
    const double contrast = luminance(packed(ink)) - luminance(paper);
    Blot blot = {0};
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            const uint32_t pixel = picture->pixels[y * picture->width + x] & 0xFFFFFF;
            if (pixel == paper)
                continue;
            const double amount = (luminance(pixel) - luminance(paper)) / contrast;
            const Point at = space_unwrap(space, near, (Point){x + 0.5, y + 0.5});
            blot.amount += amount;
            blot.power += amount * amount;
            blot.centroid =
                (Point){blot.centroid.x + amount * at.x, blot.centroid.y + amount * at.y};
        }
    blot.centroid = (Point){blot.centroid.x / blot.amount, blot.centroid.y / blot.amount};
    return blot;
}
