/* Agents lie in id order, which is no order on the lattice, so on a large one nearly every reading
   would miss the cache. Each step therefore deals a copy of them into bands of rows. Their draws
   are keyed by id, so this changes no result. */
#include "model/slime/colony.h"

enum { CELLS_A_BAND = 1 << 16, FEWEST_BANDS = 4, SHARES = 32 };

typedef struct {
    Colony *colony;
    int shift;                          /* from a y in fixed point to its band */
    uint32_t places[SHARES][MAX_BANDS]; /* a count, and then the next free place */
} Deal;

static size_t share_start(const Colony *colony, size_t share)
{
    return colony->agents.count * share / SHARES;
}

static void count_share(void *context, size_t share, G_GNUC_UNUSED int worker)
{
    Deal *deal = context;
    const int32_t *y = deal->colony->agents.y;
    const int shift = deal->shift;
    for (size_t i = share_start(deal->colony, share), end = share_start(deal->colony, share + 1); i < end; i++)
        deal->places[share][y[i] >> shift]++;
}

/* One array at a time, so that the cache holds the end of every band. */
static void deal_words(const uint32_t *places, const void *from, void *to, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        ((uint32_t *)to)[places[i]] = ((const uint32_t *)from)[i];
}

static void deal_share(void *context, size_t share, G_GNUC_UNUSED int worker)
{
    Deal *deal = context;
    const Agents from = deal->colony->agents, to = deal->colony->dealt;
    const size_t first = share_start(deal->colony, share), end = share_start(deal->colony, share + 1);
    const int shift = deal->shift;
    for (size_t i = first; i < end; i++) {
        const uint32_t place = deal->places[share][from.y[i] >> shift]++;
        from.order[i] = place;
        to.species[place] = from.species[i];
    }
    deal_words(from.order, from.id, to.id, first, end);
    deal_words(from.order, from.x, to.x, first, end);
    deal_words(from.order, from.y, to.y, first, end);
    deal_words(from.order, from.heading, to.heading, first, end);
    deal_words(from.order, from.arrival, to.arrival, first, end);
}

bool colony_deal(Colony *colony, Bands *bands, GError **error)
{
    const Extent grid = colony->params.grid;
    int row_bits = 0;
    while (grid.width << row_bits < CELLS_A_BAND || (grid.height - 1) >> row_bits >= MAX_BANDS)
        row_bits++;
    *bands = (Bands){&colony->agents, 1, {0, colony->agents.count}};
    const size_t count = (size_t)((grid.height - 1) >> row_bits) + 1;
    if (count < FEWEST_BANDS)
        return true;
    colony->dealt.count = 0;
    if (!agents_reserve(&colony->dealt, colony->agents.count, error))
        return false;
    colony->dealt.count = colony->agents.count;
    *bands = (Bands){.agents = &colony->dealt, .count = count};

    Deal deal = {.colony = colony, .shift = row_bits + CELL_BITS};
    engine_run(colony->engine, SHARES, count_share, &deal);
    uint32_t next = 0;
    for (size_t band = 0; band < count; band++) {
        for (size_t share = 0; share < SHARES; share++) {
            const uint32_t size = deal.places[share][band];
            deal.places[share][band] = next;
            next += size;
        }
        bands->starts[band + 1] = next;
    }
    engine_run(colony->engine, SHARES, deal_share, &deal);
    return true;
}

static void gather_share(void *context, size_t share, G_GNUC_UNUSED int worker)
{
    const Colony *colony = context;
    const Agents agents = colony->agents;
    for (size_t i = share_start(colony, share), end = share_start(colony, share + 1); i < end; i++)
        agents.heading[i] = colony->dealt.heading[agents.order[i]];
}

void colony_gather_headings(Colony *colony, const Bands *bands)
{
    if (bands->agents == &colony->dealt)
        engine_run(colony->engine, SHARES, gather_share, colony);
}
