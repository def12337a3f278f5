#include "model/slime/terrain.h"

#include "base/memory.h"

#include <png.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(png_image, png_image_free)

static const Extent JONES_GRID = {200, 200};

/* The mean grey of the pixels in each cell, over a backdrop of grey `behind`. */
static void sample_mask(const png_image *image, const uint8_t *rgba, int behind, Extent grid,
                        uint8_t *mask)
{
    const size_t width = image->width, height = image->height;
    for (size_t y = 0; y < (size_t)grid.height; y++) {
        const size_t top = y * height / grid.height,
                     bottom = MAX(top + 1, (y + 1) * height / grid.height);
        for (size_t x = 0; x < (size_t)grid.width; x++) {
            const size_t left = x * width / grid.width,
                         right = MAX(left + 1, (x + 1) * width / grid.width);
            uint64_t sum = 0;
            for (size_t row = top; row < bottom; row++)
                for (size_t column = left; column < right; column++) {
                    const uint8_t *pixel = rgba + 4 * (row * width + column);
                    const int gray = (54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) / 256;
                    sum += (uint64_t)(gray * pixel[3] + behind * (255 - pixel[3]));
                }
            *mask++ = (uint8_t)(sum / (255 * (bottom - top) * (right - left)));
        }
    }
}

/* A grid with no size yet takes the picture's. */
static bool fit_grid(Extent *grid, const png_image *image, const Node *node, GError **error)
{
    if (MAX(image->width, image->height) > MAX_SIDE)
        return node_fail(node, error, "a picture of %ux%u is past the limit of %d a side",
                         image->width, image->height, MAX_SIDE);
    if (grid->width == 0 && MIN(image->width, image->height) < 4)
        return node_fail(node, error, "a picture of %ux%u is too small to be the grid; give 'grid'",
                         image->width, image->height);
    if (grid->width == 0)
        *grid = (Extent){(int)image->width, (int)image->height};
    const double stretch =
        (double)grid->width * image->height / ((double)grid->height * image->width);
    if (fabs(stretch - 1) > 0.02)
        return node_fail(
            node, error,
            "a picture of %ux%u would be stretched over the %dx%d grid; give both one shape",
            image->width, image->height, grid->width, grid->height);
    return true;
}

static bool read_mask(const char *path, int behind, Extent *grid, const uint8_t **mask,
                      const Node *node, GError **error)
{
    if (!path)
        return true;
    g_auto(png_image) image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path))
        return node_fail(node, error, "cannot read %s as a PNG: %s", path, image.message);
    if (!fit_grid(grid, &image, node, error))
        return false;
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    g_autofree uint8_t *rgba = memory_big((size_t)image.width * image.height, 4, "the mask", error);
    uint8_t *cells =
        rgba ? memory_big((size_t)grid->width * grid->height, 1, "the mask", error) : NULL;
    if (!cells)
        return false;
    *mask = document_keep(node->document, cells, g_free);
    if (!png_image_finish_read(&image, NULL, rgba, 0, NULL))
        return node_fail(node, error, "cannot read %s as a PNG: %s", path, image.message);
    sample_mask(&image, rgba, behind, *grid, cells);
    return true;
}

bool slime_resolve_terrain(SlimeParams *params, const Node *world, GError **error)
{
    Extent *grid = &params->grid;
    if (!read_mask(params->walls, 255, grid, &params->wall_mask, node_blame(world, "walls"),
                   error) ||
        !read_mask(params->light, 0, grid, &params->light_mask, node_blame(world, "light"), error))
        return false;
    if (grid->width == 0)
        *grid = JONES_GRID;
    params->open_cells = slime_cell_count(params);
    if (slime_has_walls(params))
        for (int y = 0; y < grid->height; y++)
            for (int x = 0; x < grid->width; x++)
                params->open_cells -= slime_is_wall(params, x, y);
    if (params->open_cells == 0)
        return node_fail(node_blame(world, params->walls ? "walls" : "dish_radius"), error,
                         "every cell is a wall%s",
                         params->walls ? "; a mask is white where agents may go" : "");
    return true;
}

bool slime_has_walls(const SlimeParams *params)
{
    return params->wall_mask || !slime_space(params).wraps;
}

bool slime_is_wall(const SlimeParams *params, int x, int y)
{
    const Extent grid = params->grid;
    /* The rim is as thick as the trail spreads in a step, so that none crosses it. */
    if (!slime_space(params).wraps && MIN(x, y) < params->diffusion_width / 2)
        return true;
    const double dx = x - grid.width / 2.0, dy = y - grid.height / 2.0,
                 radius = params->dish_radius;
    if (radius > 0 && dx * dx + dy * dy > radius * radius)
        return true;
    return params->wall_mask && params->wall_mask[(size_t)y * grid.width + x] < SLIME_WALL_BELOW;
}

/* One pass of a distance transform, down and right or up and left. */
static void spread_clearance(uint8_t *clearance, Extent grid, int way)
{
    for (int j = 0; j < grid.height; j++) {
        const int y = way > 0 ? j : grid.height - 1 - j;
        uint8_t *row = clearance + (size_t)y * grid.width;
        const uint8_t *last = clearance + (size_t)slime_wrap(y - way, grid.height) * grid.width;
        for (int i = 0; i < grid.width; i++) {
            const int x = way > 0 ? i : grid.width - 1 - i;
            const int back = slime_wrap(x - way, grid.width), on = slime_wrap(x + way, grid.width);
            const int beside = MIN(row[back], last[back]), above = MIN(last[x], last[on]);
            const int through = MIN(beside, above) + 1;
            row[x] = (uint8_t)MIN(row[x], through);
        }
    }
}

uint8_t *slime_clearance(const SlimeParams *params, GError **error)
{
    const Extent grid = params->grid;
    uint8_t *clearance = memory_big(slime_cell_count(params), 1, "the walls", error);
    if (!clearance)
        return NULL;
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++)
            clearance[(size_t)y * grid.width + x] = slime_is_wall(params, x, y) ? 0 : UINT8_MAX;
    /* A way to a wall may cross each of the two seams, and each crossing takes another round. */
    for (int pass = 0; pass < 6; pass++)
        spread_clearance(clearance, grid, pass % 2 ? -1 : 1);
    return clearance;
}

bool slime_on_grid(const SlimeParams *params, Point position)
{
    return position.x >= 0 && position.x <= params->grid.width && position.y >= 0 &&
           position.y <= params->grid.height;
}

static int nearest(double coordinate)
{
    return (int)floor(coordinate + 0.5);
}

uint32_t slime_cell_at(const SlimeParams *params, Point position)
{
    const Extent grid = params->grid;
    return (uint32_t)(slime_wrap(nearest(position.y), grid.height) * grid.width +
                      slime_wrap(nearest(position.x), grid.width));
}

/* The cells from `first` to before `end` that a disc may touch along one axis, each only once. */
static void disc_span(double center, double radius, int side, bool wraps, int *first, int *end)
{
    const int least = wraps ? nearest(center) - side / 2 : 0;
    *first = (int)fmin(fmax(floor(center - radius), least), least + side);
    *end = (int)fmin(fmax(floor(center + radius) + 2, least), least + side);
}

DiscWalk slime_disc(const SlimeParams *params, Patch patch)
{
    const Space space = slime_space(params);
    DiscWalk walk = {.params = params, .patch = {space_wrap(space, patch.center), patch.radius}};
    disc_span(walk.patch.center.x, patch.radius, params->grid.width, space.wraps, &walk.left,
              &walk.right);
    disc_span(walk.patch.center.y, patch.radius, params->grid.height, space.wraps, &walk.y,
              &walk.bottom);
    walk.x = walk.left;
    return walk;
}

bool slime_disc_next(DiscWalk *walk)
{
    const Extent grid = walk->params->grid;
    const Patch patch = walk->patch;
    for (; walk->y < walk->bottom; walk->y++, walk->x = walk->left)
        while (walk->x < walk->right) {
            const int column = walk->x++;
            const double dx = column - patch.center.x, dy = walk->y - patch.center.y;
            const bool inside =
                dx * dx + dy * dy <= patch.radius * patch.radius ||
                (column == nearest(patch.center.x) && walk->y == nearest(patch.center.y));
            const int x = slime_wrap(column, grid.width), y = slime_wrap(walk->y, grid.height);
            if (inside && !slime_is_wall(walk->params, x, y)) {
                walk->cell = (uint32_t)(y * grid.width + x);
                return true;
            }
        }
    return false;
}

size_t slime_disc_size(const SlimeParams *params, Patch patch)
{
    size_t size = 0;
    for (DiscWalk walk = slime_disc(params, patch); slime_disc_next(&walk);)
        size++;
    return size;
}
