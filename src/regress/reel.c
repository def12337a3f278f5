#include "regress/reel.h"

#include "base/decoder.h"
#include "base/limits.h"

#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

struct Reel {
    const char *path;
    Image *image;
    bool begun;
    /* Not for a PNG. */
    Decoder *decoder;
    const AVFrame *frame;
    struct SwsContext *converter;
};

Reel *reel_open(const char *path, GError **error)
{
    g_autoptr(Reel) reel = g_new0(Reel, 1);
    reel->path = path;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        fail_input(error, "%s: expected a file, not a folder or a pipe", path);
    else if (image_is_png(path))
        reel->image = image_read_png(path, error);
    else
        reel->decoder = decoder_open(path, AVMEDIA_TYPE_VIDEO, error);
    return reel->image || reel->decoder ? g_steal_pointer(&reel) : NULL;
}

void reel_free(Reel *reel)
{
    if (!reel)
        return;
    image_free(reel->image);
    decoder_free(reel->decoder);
    sws_freeContext(reel->converter);
    g_free(reel);
}

double reel_rate(const Reel *reel)
{
    return reel->decoder ? decoder_rate(reel->decoder) : 0;
}

bool reel_advance(Reel *reel, bool *has_picture, GError **error)
{
    const bool first = !reel->begun;
    reel->begun = true;
    if (reel->decoder && !decoder_next(reel->decoder, &reel->frame, error))
        return false;
    *has_picture = reel->decoder ? reel->frame != NULL : first;
    if (reel->frame && reel->frame->decode_error_flags)
        return fail_input(error, "%s: one of its pictures is damaged", reel->path);
    return *has_picture || !first || fail_input(error, "%s: it holds no pictures", reel->path);
}

bool reel_shows_same(const Reel *a, const Reel *b)
{
    const AVFrame *one = a->frame, *other = b->frame;
    if (!one || !other || one->format != other->format || one->width != other->width ||
        one->height != other->height || one->colorspace != other->colorspace ||
        one->color_range != other->color_range || one->format == AV_PIX_FMT_PAL8)
        return false;
    const int chroma_shift = av_pix_fmt_desc_get(one->format)->log2_chroma_h;
    for (int plane = 0; plane < av_pix_fmt_count_planes(one->format); plane++) {
        const int rows = AV_CEIL_RSHIFT(one->height, plane == 1 || plane == 2 ? chroma_shift : 0);
        const size_t bytes = (size_t)av_image_get_linesize(one->format, one->width, plane);
        for (ptrdiff_t y = 0; y < rows; y++)
            if (memcmp(one->data[plane] + y * one->linesize[plane],
                       other->data[plane] + y * other->linesize[plane], bytes) != 0)
                return false;
    }
    return true;
}

static bool prepare_converter(Reel *reel, enum AVPixelFormat format)
{
    const AVFrame *frame = reel->frame;
    reel->converter = sws_getCachedContext(
        reel->converter, frame->width, frame->height, frame->format, frame->width, frame->height,
        format, SWS_BILINEAR | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND | SWS_BITEXACT, NULL, NULL,
        NULL);
    /* swscale takes BT.601 unless it is told the film's own matrix. */
    const int *matrix = sws_getCoefficients((int)frame->colorspace);
    if (reel->converter)
        sws_setColorspaceDetails(reel->converter, matrix, frame->color_range == AVCOL_RANGE_JPEG,
                                 matrix, 1, 0, 1 << 16, 1 << 16);
    return reel->converter != NULL;
}

static void copy_pixels(const AVFrame *converted, Image *image)
{
    for (int y = 0; y < image->height; y++) {
        const uint8_t *in = converted->data[0] + (ptrdiff_t)y * converted->linesize[0];
        Pixel *out = image->pixels + (size_t)y * (size_t)image->width;
        if (converted->format == AV_PIX_FMT_RGBA64)
            memcpy(out, in, (size_t)image->width * sizeof *out);
        else
            for (int x = 0; x < image->width; x++, in += 4)
                out[x] = (Pixel){in[0] * ONE_LEVEL, in[1] * ONE_LEVEL, in[2] * ONE_LEVEL,
                                 in[3] * ONE_LEVEL};
    }
}

static bool convert(Reel *reel, GError **error)
{
    const AVFrame *frame = reel->frame;
    if (MAX(frame->width, frame->height) > MAX_SIDE)
        return fail_input(error, "%s: a side is over the limit of %d pixels", reel->path, MAX_SIDE);
    if (!reel->image || reel->image->width != frame->width ||
        reel->image->height != frame->height) {
        image_free(reel->image);
        reel->image = image_new(frame->width, frame->height, error);
    }
    if (!reel->image)
        return false;
    /* swscale does not widen 8 bits to 16 exactly, so that is left to us. */
    const bool deep = av_pix_fmt_desc_get(frame->format)->comp[0].depth > 8;
    AVFrame *converted = av_frame_alloc();
    converted->format = deep ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGBA;
    converted->width = frame->width;
    converted->height = frame->height;
    const bool done =
        prepare_converter(reel, converted->format) && av_frame_get_buffer(converted, 0) >= 0 &&
        sws_scale(reel->converter, (const uint8_t *const *)frame->data, frame->linesize, 0,
                  frame->height, converted->data, converted->linesize) > 0;
    if (done)
        copy_pixels(converted, reel->image);
    av_frame_free(&converted);
    return done || fail_input(error, "%s: cannot convert its pictures to RGB", reel->path);
}

const Image *reel_image(Reel *reel, GError **error)
{
    return !reel->decoder || convert(reel, error) ? reel->image : NULL;
}
