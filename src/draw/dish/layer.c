#include "draw/dish/layer.h"

#include "base/memory.h"

#include <string.h>

enum { BAND_ROWS = 1 << BAND_BITS };

/* One worker's buffers. A row holds each channel in turn, with LANES spare pixels on both sides. */
typedef struct {
    int top, rows, width;
    size_t stride; /* of one channel of a row */
    uint16_t *light;
    uint32_t *sums; /* of the exposures, laid out as `light` */
    float *scratch; /* these two are for cutting large markers */
    Cover *covers;
} Band;

typedef struct {
    const MarkLayer *layer;
    Picture *picture;
} Job;

void layer_clear(MarkLayer *layer)
{
    for (size_t i = 0; i < G_N_ELEMENTS(layer->stencils); i++)
        if (layer->stencils[i]) {
            stencil_clear(layer->stencils[i]);
            g_free(layer->stencils[i]);
        }
    for (size_t i = 0; i < layer->bin_capacity; i++)
        g_free(layer->bins[i].marks);
    g_free(layer->bins);
    g_free(layer->buffers);
}

void layer_begin(MarkLayer *layer, PixelBox box, int exposures)
{
    if (box.width != layer->box.width)
        layer->buffers_size = 0;
    layer->box = box;
    layer->bands = (box.height + BAND_ROWS - 1) / BAND_ROWS;
    layer->exposures = exposures;
    layer->out_of_memory = false;
    const size_t count = (size_t)layer->bands * exposures;
    if (count > layer->bin_capacity) {
        layer->bins = g_renew(Bin, layer->bins, count);
        memset(layer->bins + layer->bin_capacity, 0, (count - layer->bin_capacity) * sizeof(Bin));
        layer->bin_capacity = count;
    }
    for (size_t i = 0; i < count; i++)
        layer->bins[i].count = 0;
}

const Stencil *layer_shape(MarkLayer *layer, int stencil, MarkerForm form)
{
    if (!layer->stencils[stencil])
        layer->stencils[stencil] = g_new0(Stencil, 1);
    stencil_shape(layer->stencils[stencil], form);
    return layer->stencils[stencil];
}

bool layer_grow(MarkLayer *layer, Bin *bin)
{
    const size_t capacity = bin->capacity + bin->capacity / 2 + 64;
    Mark *marks = layer->out_of_memory ? NULL : g_try_renew(Mark, bin->marks, capacity);
    layer->out_of_memory = !marks;
    if (marks)
        *bin = (Bin){marks, bin->count, capacity};
    return marks != NULL;
}

static size_t channel_stride(int width)
{
    return ((size_t)width / LANES + 3) * LANES;
}

static size_t buffers_size(int width)
{
    return channel_stride(width) * BAND_ROWS *
           (CHANNELS * (sizeof(uint16_t) + sizeof(uint32_t)) + sizeof(float) +
            sizeof(Cover) / LANES);
}

static Band band_of(const MarkLayer *layer, int index, int worker)
{
    Band band = {.top = index * BAND_ROWS, .width = layer->box.width};
    band.rows = MIN(BAND_ROWS, layer->box.height - band.top);
    band.stride = channel_stride(band.width);
    const size_t pixels = band.stride * BAND_ROWS;
    band.light = (uint16_t *)(layer->buffers + worker * buffers_size(band.width));
    band.sums = (uint32_t *)(band.light + pixels * CHANNELS);
    band.scratch = (float *)(band.sums + pixels * CHANNELS);
    band.covers = (Cover *)(band.scratch + pixels);
    return band;
}

static inline void stamp_channel(uint16_t *restrict light, const Cover *restrict cover,
                                 uint16_t fill, uint16_t edge)
{
    for (int i = 0; i < LANES; i++)
        light[i] = light[i] - light_times(light[i], cover->clear[i]) +
                   light_times(fill, cover->fill[i]) + light_times(edge, cover->edge[i]);
}

static inline void fade_lanes(uint16_t *restrict faded, const uint16_t *restrict shares,
                              uint16_t opacity)
{
    for (int i = 0; i < LANES; i++)
        faded[i] = light_times(shares[i], opacity);
}

static inline void stamp_cover(uint16_t *light, size_t stride, const Cover *cover, const Ink *ink,
                               uint16_t opacity)
{
    Cover faded;
    fade_lanes(faded.clear, cover->clear, opacity);
    fade_lanes(faded.fill, cover->fill, opacity);
    fade_lanes(faded.edge, cover->edge, opacity);
    stamp_channel(light + RED * stride, &faded, ink->fill.at[RED], ink->edge.at[RED]);
    stamp_channel(light + GREEN * stride, &faded, ink->fill.at[GREEN], ink->edge.at[GREEN]);
    stamp_channel(light + BLUE * stride, &faded, ink->fill.at[BLUE], ink->edge.at[BLUE]);
    stamp_channel(light + ALPHA * stride, &faded, ink->fill.at[ALPHA], ink->edge.at[ALPHA]);
}

static void stamp_mark(const MarkLayer *layer, const Band *band, Mark mark)
{
    const Stencil *stencil = layer->stencils[mark.stencil];
    const int phase = stencil_phase(mark.x, mark.y);
    const int x = mark.x >> PHASE_BITS, y = (mark.y >> PHASE_BITS) - band->top;
    Mask mask = stencil->masks[phase];

    /* The part of the mask that is in the band, out to whole Covers. */
    const int mask_left = x + mask.box.x;
    const int left = mask_left < 0 ? mask_left % LANES : mask_left;
    const int right = MIN(mask_left + mask.box.width, band->width);
    const int top = MAX(y + mask.box.y, 0);
    const int rows = MIN(y + mask.box.y + mask.box.height, band->rows) - top;
    if (right <= left || rows <= 0)
        return;
    const int count = (right - left + LANES - 1) / LANES;
    if (!stencil->cached) {
        Mask part = {{left - x, top - y, count * LANES, rows}, band->covers};
        stencil_cut(stencil, phase, &part, band->scratch);
        mask = part;
    }

    const Ink ink = layer->inks[mark.ink];
    const size_t stride = band->stride, across = (size_t)mask.box.width / LANES;
    const Cover *covers =
        mask.covers + (top - y - mask.box.y) * across + (size_t)(left - x - mask.box.x) / LANES;
    uint16_t *light = band->light + top * stride * CHANNELS + LANES + left;
    for (int row = 0; row < rows; row++, covers += across, light += stride * CHANNELS)
        for (int i = 0; i < count; i++)
            stamp_cover(light + i * LANES, stride, covers + i, &ink, mark.opacity);
}

static inline bool lanes_are_zero(const void *lanes, size_t size)
{
    uint64_t any = 0;
    for (size_t at = 0; at < size; at += sizeof any) {
        uint64_t word;
        memcpy(&word, (const char *)lanes + at, sizeof word);
        any |= word;
    }
    return any == 0;
}

static inline void gather_lanes(uint32_t *restrict sums, uint16_t *restrict light)
{
    for (int i = 0; i < LANES; i++) {
        sums[i] += light[i];
        light[i] = 0;
    }
}

static inline void average_lanes(uint16_t *restrict light, uint32_t *restrict sums, float share)
{
    for (int i = 0; i < LANES; i++) {
        light[i] = (uint16_t)(int32_t)((float)(int32_t)sums[i] * share + 0.5F);
        sums[i] = 0;
    }
}

/* No channel exceeds the alpha, so in the walks below a clear alpha stands for all four. */
static void gather_exposure(const Band *band)
{
    const size_t stride = band->stride;
    for (size_t row = 0; row < band->rows * stride * CHANNELS; row += stride * CHANNELS)
        for (size_t at = row; at < row + stride; at += LANES)
            if (!lanes_are_zero(band->light + at + ALPHA * stride, LANES * sizeof(uint16_t)))
                for (size_t c = 0; c < CHANNELS; c++)
                    gather_lanes(band->sums + at + c * stride, band->light + at + c * stride);
}

static void average_exposures(const Band *band, int count)
{
    const size_t stride = band->stride;
    for (size_t row = 0; row < band->rows * stride * CHANNELS; row += stride * CHANNELS)
        for (size_t at = row; at < row + stride; at += LANES)
            if (!lanes_are_zero(band->sums + at + ALPHA * stride, LANES * sizeof(uint32_t)))
                for (size_t c = 0; c < CHANNELS; c++)
                    average_lanes(band->light + at + c * stride, band->sums + at + c * stride,
                                  1.0F / (float)count);
}

static inline uint16_t light_over(uint16_t light, uint16_t alpha, uint16_t under)
{
    return light + under - light_times(under, alpha);
}

static void lay_on_any(const LightTables *tables, const uint16_t *light, size_t stride,
                       uint32_t *pixels, int count)
{
    for (int i = 0; i < count; i++) {
        const uint16_t alpha = light[ALPHA * stride + i];
        if (alpha == 0)
            continue;
        Light sum = light_from_pixel(tables, pixels[i]);
        for (int c = RED; c <= BLUE; c++)
            sum.at[c] = light_over(light[c * stride + i], alpha, sum.at[c]);
        sum.at[ALPHA] = OPAQUE - light_times(OPAQUE - sum.at[ALPHA], OPAQUE - alpha);
        pixels[i] = light_to_pixel(tables, sum);
    }
}

static inline bool is_plain_paper(const uint32_t *pixels)
{
    uint32_t difference = 0;
    for (int i = 0; i < LANES; i++)
        difference |= pixels[i] ^ (pixels[0] | 0xFF000000U);
    return difference == 0;
}

static inline void lanes_over(uint16_t *restrict light, const uint16_t *restrict alpha,
                              uint16_t under)
{
    for (int i = 0; i < LANES; i++)
        light[i] = light_over(light[i], alpha[i], under);
}

/* The same as lay_on_any, for LANES pixels of one opaque colour. */
static inline void lay_on_paper(const LightTables *tables, uint16_t *light, size_t stride,
                                uint32_t *pixels)
{
    uint16_t *red = light, *green = red + stride, *blue = green + stride, *alpha = blue + stride;
    const uint32_t paper = pixels[0];
    lanes_over(red, alpha, tables->light[paper >> 16 & 255]);
    lanes_over(green, alpha, tables->light[paper >> 8 & 255]);
    lanes_over(blue, alpha, tables->light[paper & 255]);
#pragma GCC unroll 8
    for (int i = 0; i < LANES; i++)
        pixels[i] = light_to_opaque_pixel(tables, red[i], green[i], blue[i]);
}

/* Leaves the row clear. */
static void lay_row(const LightTables *tables, uint16_t *row, size_t stride, uint32_t *pixels,
                    int width)
{
    for (int x = -LANES; x < (int)stride - LANES; x += LANES) {
        uint16_t *light = row + LANES + x;
        if (lanes_are_zero(light + ALPHA * stride, LANES * sizeof *light))
            continue;
        const int count = x < 0 ? 0 : MIN(LANES, width - x);
        if (count == LANES && is_plain_paper(pixels + x))
            lay_on_paper(tables, light, stride, pixels + x);
        else if (count > 0)
            lay_on_any(tables, light, stride, pixels + x, count);
        for (size_t c = 0; c < CHANNELS; c++)
            memset(light + c * stride, 0, LANES * sizeof *light);
    }
}

static void paint_band(void *context, size_t index, int worker)
{
    const Job *job = context;
    const MarkLayer *layer = job->layer;
    const Band band = band_of(layer, (int)index, worker);
    size_t total = 0;
    for (int exposure = 0; exposure < layer->exposures; exposure++) {
        const Bin *bin = &layer->bins[exposure * layer->bands + index];
        for (size_t i = 0; i < bin->count; i++)
            stamp_mark(layer, &band, bin->marks[i]);
        if (layer->exposures > 1 && bin->count > 0)
            gather_exposure(&band);
        total += bin->count;
    }
    if (total == 0)
        return;
    if (layer->exposures > 1)
        average_exposures(&band, layer->exposures);
    const LightTables *tables = light_tables();
    for (int row = 0; row < band.rows; row++) {
        const size_t y = (size_t)layer->box.y + band.top + row;
        lay_row(tables, band.light + row * band.stride * CHANNELS, band.stride,
                job->picture->pixels + y * job->picture->width + layer->box.x, band.width);
    }
}

bool layer_paint(MarkLayer *layer, Picture *picture, Engine *engine, GError **error)
{
    if (layer->out_of_memory)
        return fail_system(error, "out of memory: the dish has too many markers to draw");
    const size_t size = buffers_size(layer->box.width) * engine_threads(engine);
    if (size > layer->buffers_size) {
        g_free(layer->buffers);
        layer->buffers = memory_big(size, 1, "drawing the dish", error);
        layer->buffers_size = layer->buffers ? size : 0;
    }
    if (layer->buffers)
        engine_run(engine, layer->bands, paint_band, &(Job){layer, picture});
    return layer->buffers != NULL;
}
