#include "model/correlation.h"

#include "base/random.h"
#include "model/neighbours.h"

static const double MOST_PAIRS = 2e7; /* that a gas may cost */

/* The chance that two uniform points are within r of each other. */
static double chance_within(Space space, double r)
{
    const double area = space.width * space.height;
    const double lost = (4 * (space.width + space.height) / 3 - r / 2) * r * r * r / area;
    return (G_PI * r * r - (space.wraps ? 0 : lost)) / area;
}

static bool is_of(const Points *points, size_t i, int species)
{
    return species == ANY_SPECIES || points->species[i] == species;
}

bool correlation_measure(const Correlation *correlation, const Points *points, Space space,
                         double *bins, GError **error)
{
    g_autoptr(Neighbours) grid = neighbours_new(points, space, correlation->range, error);
    if (!grid)
        return false;
    const double width = correlation->range / correlation->bin_count, total = (double)points->count;
    const double share =
        MOST_PAIRS / (1 + total * total * chance_within(space, correlation->range));
    double centers = 0, others = correlation->from == correlation->to ? -1 : 0;
    for (int bin = 0; bin < correlation->bin_count; bin++)
        bins[bin] = 0;
    for (size_t i = 0; i < points->count; i++) {
        others += is_of(points, i, correlation->to);
        if (!is_of(points, i, correlation->from) || random_unit(&(Random){points->id[i]}) >= share)
            continue;
        centers++;
        size_t count;
        const Neighbour *near = neighbours_find(grid, (Point){points->x[i], points->y[i]}, &count);
        for (size_t k = 0; k < count; k++) {
            const int bin = (int)(point_length(near[k].offset) / width);
            if (near[k].index != i && bin < correlation->bin_count &&
                is_of(points, near[k].index, correlation->to))
                bins[bin]++;
        }
    }
    for (int bin = 0; bin < correlation->bin_count; bin++) {
        const double chance =
            chance_within(space, width * (bin + 1)) - chance_within(space, width * bin);
        bins[bin] = centers * others > 0 ? bins[bin] / (centers * others * chance) : NAN;
    }
    return true;
}
