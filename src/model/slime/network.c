#include "model/slime/network.h"

#include "base/memory.h"
#include "model/slime/terrain.h"

/* Smaller holes and shorter spurs, in cells, are the grain of the trail and not its shape. */
enum { LEAST_HOLE = 12, LEAST_SPUR = 8, SMOOTHING_PASSES = 6 };

/* What a cell's byte holds. */
enum { VEIN = 1, ANCHOR = 2, SEEN = 4 };

/* The eight neighbours, clockwise from the right. Bit k of a ring is neighbour k. */
static const int DX[8] = {1, 1, 0, -1, -1, -1, 0, 1}, DY[8] = {0, 1, 1, 1, 0, -1, -1, -1};

typedef struct {
    int16_t x, y;
} Site;

typedef struct {
    Extent grid;
    uint8_t *cells;
    Site *veins; /* every cell that is a vein, and some that were */
    size_t count;
    uint8_t *notes; /* scratch space, one for each of them */
} Skeleton;

static uint8_t *cell_at(const Skeleton *skeleton, Site site)
{
    return skeleton->cells + site.y * skeleton->grid.width + site.x;
}

static Site beside(const Skeleton *skeleton, Site site, int k)
{
    return (Site){(int16_t)slime_wrap(site.x + DX[k], skeleton->grid.width),
                  (int16_t)slime_wrap(site.y + DY[k], skeleton->grid.height)};
}

static unsigned ring_of(const Skeleton *skeleton, Site site)
{
    const int width = skeleton->grid.width, height = skeleton->grid.height;
    const uint8_t *row = skeleton->cells + site.y * width,
                  *up = skeleton->cells + slime_wrap(site.y - 1, height) * width,
                  *down = skeleton->cells + slime_wrap(site.y + 1, height) * width;
    const int x = site.x, left = slime_wrap(x - 1, width), right = slime_wrap(x + 1, width);
    return (row[right] & VEIN) | (down[right] & VEIN) << 1 | (down[x] & VEIN) << 2 |
           (down[left] & VEIN) << 3 | (row[left] & VEIN) << 4 | (up[left] & VEIN) << 5 |
           (up[x] & VEIN) << 6 | (up[right] & VEIN) << 7;
}

static unsigned rotate(unsigned ring, int by)
{
    return (ring >> by | ring << (8 - by)) & 255;
}

static bool has_one_bit(unsigned bits)
{
    return bits != 0 && (bits & (bits - 1)) == 0;
}

/* Whether a cell can go without cutting, opening or shortening anything: Yokoi's connectivity
   number is 1, and it is no line's end. */
static bool is_spare(unsigned ring)
{
    return has_one_bit(~ring & (rotate(ring, 1) | rotate(ring, 2)) & 0x55) && !has_one_bit(ring);
}

/* The neighbours that a line runs on to: a diagonal one only if no corner leads there too. */
static unsigned links_of(const Skeleton *skeleton, Site site)
{
    const unsigned ring = ring_of(skeleton, site), straight = ring & 0x55;
    return ring & ~(rotate(straight, 1) | rotate(straight, 7));
}

/* Fills the gap at a site if it is small and has veins all round it. */
static void fill_if_small(Skeleton *skeleton, Site start)
{
    Site hole[LEAST_HOLE + 4] = {start};
    int size = 1;
    bool open = false;
    *cell_at(skeleton, start) = VEIN;
    for (int i = 0; i < size && size < LEAST_HOLE && !open; i++)
        for (int k = 0; k < 8; k += 2) {
            const Site next = beside(skeleton, hole[i], k);
            uint8_t *cell = cell_at(skeleton, next);
            open |= *cell == SEEN;
            if (*cell == 0) {
                *cell = VEIN;
                hole[size++] = next;
            }
        }
    for (int i = 0; i < size && (open || size >= LEAST_HOLE); i++)
        *cell_at(skeleton, hole[i]) = SEEN;
}

static void fill_holes(Skeleton *skeleton)
{
    const Extent grid = skeleton->grid;
    for (int y = 0; y < grid.height; y++) {
        const uint8_t *row = skeleton->cells + y * grid.width,
                      *up = skeleton->cells + slime_wrap(y - 1, grid.height) * grid.width;
        for (int x = 0; x < grid.width; x++) /* every hole has a top left corner */
            if ((row[x] == 0) & up[x] & row[x ? x - 1 : grid.width - 1] & VEIN)
                fill_if_small(skeleton, (Site){(int16_t)x, (int16_t)y});
    }
}

static bool list_veins(Skeleton *skeleton)
{
    const Extent grid = skeleton->grid;
    size_t count = 0;
    for (size_t cell = 0; cell < (size_t)grid.width * grid.height; cell++)
        count += skeleton->cells[cell] & VEIN;
    skeleton->veins = memory_big(count + 1, sizeof(Site) + 1, "the network", NULL);
    if (!skeleton->veins)
        return false;
    skeleton->notes = (uint8_t *)(skeleton->veins + count + 1);
    const uint8_t *cell = skeleton->cells;
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++) {
            skeleton->veins[skeleton->count] = (Site){(int16_t)x, (int16_t)y};
            skeleton->count += *cell++ & VEIN;
        }
    return true;
}

/* Removes the listed cells that have a note. Returns whether there were any. */
static bool remove_noted(Skeleton *skeleton)
{
    const size_t before = skeleton->count;
    size_t kept = 0;
    for (size_t i = 0; i < before; i++) {
        const Site site = skeleton->veins[i];
        uint8_t *cell = cell_at(skeleton, site);
        *cell &= skeleton->notes[i] - 1;
        skeleton->veins[kept] = site;
        kept += !skeleton->notes[i];
    }
    skeleton->count = kept;
    return kept < before;
}

/* Rosenfeld's thinning: peels one side at a time, so that what is left runs down the middle. */
static void thin(Skeleton *skeleton)
{
    static const int SIDES[4] = {0, 4, 2, 6};
    for (int pass = 0, idle = 0; idle < 4; pass++) {
        for (size_t i = 0; i < skeleton->count; i++) {
            const Site site = skeleton->veins[i];
            skeleton->notes[i] =
                !(*cell_at(skeleton, beside(skeleton, site, SIDES[pass % 4])) & VEIN) &&
                !(*cell_at(skeleton, site) & ANCHOR) && is_spare(ring_of(skeleton, site));
        }
        idle = remove_noted(skeleton) ? 0 : idle + 1;
    }
}

/* Steps from a site along link `*way`, and sets that to the link that leads on. False at a
   junction, an end or an anchor. */
static bool follow(const Skeleton *skeleton, Site *site, int *way)
{
    *site = beside(skeleton, *site, *way);
    const unsigned onward = links_of(skeleton, *site) & ~(1U << (*way + 4) % 8);
    if (!has_one_bit(onward) || *cell_at(skeleton, *site) & ANCHOR)
        return false;
    *way = __builtin_ctz(onward);
    return true;
}

static void prune_spurs(Skeleton *skeleton)
{
    for (size_t i = 0; i < skeleton->count; i++) {
        Site site = skeleton->veins[i], spur[LEAST_SPUR] = {site};
        const unsigned links = links_of(skeleton, site);
        if (!has_one_bit(links) || *cell_at(skeleton, site) & ANCHOR)
            continue;
        int way = __builtin_ctz(links), length = 1;
        while (length < LEAST_SPUR && follow(skeleton, &site, &way))
            spur[length++] = site;
        for (int k = 0; k < length && length < LEAST_SPUR; k++)
            *cell_at(skeleton, spur[k]) |= SEEN;
    }
    for (size_t i = 0; i < skeleton->count; i++)
        skeleton->notes[i] = (*cell_at(skeleton, skeleton->veins[i]) & SEEN) != 0;
    remove_noted(skeleton);
}

/* Steps between cells would make a slanted line up to 8% too long, so the line is smoothed first.
 */
static double measure_line(Point *line, size_t count, GArray *pieces)
{
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        Point last = line[0];
        for (size_t i = 1; i + 1 < count; i++) {
            const Point here = line[i];
            line[i] = (Point){(last.x + 2 * here.x + line[i + 1].x) / 4,
                              (last.y + 2 * here.y + line[i + 1].y) / 4};
            last = here;
        }
    }
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        const Piece piece = {line[i - 1], line[i]};
        length += point_length((Point){piece.to.x - piece.from.x, piece.to.y - piece.from.y});
        if (pieces)
            g_array_append_val(pieces, piece);
    }
    return length;
}

/* Follows a line from a site to the next junction, marking the cells between as seen. */
static size_t trace_line(Skeleton *skeleton, Site site, int way, Point *line)
{
    size_t count = 0;
    line[count++] = (Point){site.x, site.y};
    for (bool more = true; more; count++) {
        line[count] = (Point){line[count - 1].x + DX[way], line[count - 1].y + DY[way]};
        more = follow(skeleton, &site, &way) && !(*cell_at(skeleton, site) & SEEN);
        if (more)
            *cell_at(skeleton, site) |= SEEN;
    }
    return count;
}

/* Lines start from junctions, ends and anchors. What is left after them is rings. A junction counts
   as seen once all its lines are traced, so each line is traced from one end only. */
static double measure_lines(Skeleton *skeleton, GArray *pieces)
{
    g_autofree Point *line = memory_big(skeleton->count + 1, sizeof *line, "the network", NULL);
    double length = line ? 0 : NAN;
    for (int rings = 0; rings < 2 && line; rings++)
        for (size_t i = 0; i < skeleton->count; i++) {
            const Site site = skeleton->veins[i];
            uint8_t *cell = cell_at(skeleton, site);
            const unsigned links = *cell & SEEN ? 0 : links_of(skeleton, site);
            if (!rings && !(*cell & ANCHOR) && has_one_bit(links & (links - 1)))
                continue;
            *cell |= SEEN;
            for (int way = 0; way < 8; way++)
                if (links >> way & 1 && !(*cell_at(skeleton, beside(skeleton, site, way)) & SEEN))
                    length += measure_line(line, trace_line(skeleton, site, way, line), pieces);
        }
    return length;
}

/* The first open cell of a food, if a wall covers its middle. */
static Site anchor_of(const SlimeParams *params, const Food *food)
{
    const uint32_t width = (uint32_t)params->grid.width;
    uint32_t cell = slime_cell_at(params, food->center);
    DiscWalk walk = slime_disc(params, food_patch(food));
    if (slime_is_wall(params, (int)(cell % width), (int)(cell / width)) && slime_disc_next(&walk))
        cell = walk.cell;
    return (Site){(int16_t)(cell % width), (int16_t)(cell / width)};
}

/* Wipes the part that holds a site. The list of veins serves as its queue. */
static void wipe_part(Skeleton *skeleton, Site start)
{
    size_t count = 0;
    skeleton->veins[count++] = start;
    *cell_at(skeleton, start) = 0;
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < 8; k++) {
            const Site next = beside(skeleton, skeleton->veins[i], k);
            if (*cell_at(skeleton, next) & VEIN) {
                *cell_at(skeleton, next) = 0;
                skeleton->veins[count++] = next;
            }
        }
}

static size_t most_connected(Skeleton *skeleton, const Site *anchors, size_t count)
{
    size_t most = 0, wiped_before = 0;
    for (size_t i = 0; i < count; i++) {
        if (!*cell_at(skeleton, anchors[i]))
            continue;
        wipe_part(skeleton, anchors[i]);
        size_t wiped = 0;
        for (size_t j = 0; j < count; j++)
            wiped += !*cell_at(skeleton, anchors[j]);
        most = MAX(most, wiped - wiped_before);
        wiped_before = wiped;
    }
    return most;
}

double slime_mean_trail(const SlimeParams *params, const float *trail)
{
    double total = 0;
    for (size_t cell = 0, count = slime_cell_count(params); cell < count; cell++)
        total += trail[cell];
    return total / (double)params->open_cells;
}

/* In a crowd the mean trail is the better floor: veins are then what stands out from the sheet. */
static void mark_veins(const SlimeParams *params, int species, const float *trail, uint8_t *cells)
{
    const size_t count = slime_cell_count(params);
    const double crowd = params->exclusion ? 0 : slime_mean_trail(params, trail);
    const float level = (float)fmax(params->vein_level * slime_full_trail(params, species), crowd);
    for (size_t cell = 0; cell < count; cell++)
        cells[cell] = trail[cell] > level;
}

Network slime_network(const SlimeParams *params, int species, const float *trail, const Food *foods,
                      size_t food_count, GArray *pieces)
{
    g_autofree uint8_t *cells = memory_big(slime_cell_count(params), 1, "the network", NULL);
    if (!cells)
        return (Network){NAN, 0};
    Skeleton skeleton = {.grid = params->grid, .cells = cells};
    mark_veins(params, species, trail, cells);
    g_autofree Site *anchors = g_new(Site, food_count);
    for (size_t i = 0; i < food_count; i++) {
        for (DiscWalk walk = slime_disc(params, food_patch(&foods[i])); slime_disc_next(&walk);)
            cells[walk.cell] |= VEIN;
        anchors[i] = anchor_of(params, &foods[i]);
        *cell_at(&skeleton, anchors[i]) |= VEIN | ANCHOR;
    }
    fill_holes(&skeleton);
    if (!list_veins(&skeleton))
        return (Network){NAN, 0};
    thin(&skeleton);
    prune_spurs(&skeleton);
    thin(&skeleton);
    Network network = {.length = measure_lines(&skeleton, pieces)};
    network.connected = most_connected(&skeleton, anchors, food_count);
    g_free(skeleton.veins);
    return network;
}
