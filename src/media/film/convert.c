#include "media/film/convert.h"

#include "media/pixel.h"

#include <libavutil/pixdesc.h>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

enum { BAND_ROWS = 128, WEIGHT_BITS = 15 };

/* BT.709, scaled to 219 levels of luma and 224 of chroma. The weights of a colour difference sum
   to zero, so that greys stay grey. */
typedef struct {
    int red, green, blue, offset;
} Weights;

static const Weights LUMA = {5983, 20127, 2032, 16}, BLUENESS = {-3298, -11094, 14392, 128},
                     REDNESS = {14392, -13072, -1320, 128};

typedef struct {
    int block; /* pixels along the side of a chroma sample */
    int bits;
    bool alpha;
} Layout;

typedef struct {
    const Picture *picture;
    AVFrame *frame;
    bool vector;
} Job;

static const uint32_t *pixel_row(const Job *job, int y)
{
    return job->picture->pixels + (size_t)y * (size_t)job->picture->width;
}

static uint8_t *plane_row(const Job *job, int plane, int y)
{
    return job->frame->data[plane] + (ptrdiff_t)y * job->frame->linesize[plane];
}

/* `sum` is of 2^`sum_bits` pixels. */
static inline int weigh(Weights weights, Channels sum, int sum_bits, int bits)
{
    const int shift = WEIGHT_BITS + sum_bits - (bits - 8);
    return (weights.red * sum.red + weights.green * sum.green + weights.blue * sum.blue +
            (weights.offset << (WEIGHT_BITS + sum_bits)) + (1 << (shift - 1))) >>
           shift;
}

static inline void store(uint8_t *row, int x, int bits, int value)
{
    if (bits == 8)
        row[x] = (uint8_t)value;
    else
        ((uint16_t *)row)[x] = (uint16_t)value;
}

/* One row of chroma samples and their pixels, from column `first` on. Inlined, so that a constant
   layout gets its own code. */
__attribute__((always_inline)) static inline void convert_plain(const Job *job, Layout layout,
                                                                int y, int first)
{
    const int width = job->picture->width, block = layout.block, bits = layout.bits;
    for (int row = y; row < y + block; row++) {
        const uint32_t *pixels = pixel_row(job, row);
        uint8_t *luma = plane_row(job, 0, row),
                *alpha = layout.alpha ? plane_row(job, 3, row) : NULL;
        for (int x = first; x < width; x++) {
            const Channels c = pixel_channels(pixels[x]);
            store(luma, x, bits, weigh(LUMA, layout.alpha ? channels_straight(c) : c, 0, bits));
            if (layout.alpha)
                store(alpha, x, bits, (c.alpha * ((1 << bits) - 1) + 127) / 255);
        }
    }
    const uint32_t *upper = pixel_row(job, y), *lower = pixel_row(job, y + block - 1);
    uint8_t *blueness = plane_row(job, 1, y / block), *redness = plane_row(job, 2, y / block);
    for (int x = first; x < width; x += block) {
        const uint32_t corners[] = {upper[x], upper[x + block - 1], lower[x], lower[x + block - 1]};
        uint32_t even = 0, odd = 0; /* two channels each */
        for (int i = 0; i < 4; i++) {
            even += corners[i] & 0x00FF00FF;
            odd += corners[i] >> 8 & 0x00FF00FF;
        }
        const Channels sum = {even >> 16, odd & 0xFFFF, even & 0xFFFF, odd >> 16};
        const bool opaque = !layout.alpha || sum.alpha == 4 * 255;
        const Channels color = opaque ? sum : channels_straight(sum);
        const int sum_bits = opaque ? 2 : 0;
        store(blueness, x / block, bits, weigh(BLUENESS, color, sum_bits, bits));
        store(redness, x / block, bits, weigh(REDNESS, color, sum_bits, bits));
    }
}

#if defined(__x86_64__)
/* Eight pixels, or sums of them, with 16 bits a channel. */
typedef struct {
    __m256i blue_red, green_alpha;
} Lanes;

TARGET_AVX2 static inline Lanes lanes_load(const uint32_t *pixels)
{
    const __m256i packed = _mm256_loadu_si256((const __m256i *)pixels);
    return (Lanes){_mm256_and_si256(packed, _mm256_set1_epi16(255)), _mm256_srli_epi16(packed, 8)};
}

TARGET_AVX2 static inline __m256i lanes_weigh(Weights weights, Lanes sum, int sum_bits)
{
    const int shift = WEIGHT_BITS + sum_bits;
    const __m256i blue_red = _mm256_set1_epi32(weights.red * 65536 + (uint16_t)weights.blue),
                  green = _mm256_set1_epi32((uint16_t)weights.green),
                  offset = _mm256_set1_epi32((weights.offset << shift) + (1 << (shift - 1)));
    const __m256i total = _mm256_add_epi32(_mm256_madd_epi16(sum.blue_red, blue_red),
                                           _mm256_madd_epi16(sum.green_alpha, green));
    return _mm256_srai_epi32(_mm256_add_epi32(total, offset), shift);
}

/* The sums of the eight 2x2 blocks, in the order 0, 1, 4, 5, 2, 3, 6, 7. */
TARGET_AVX2 static inline __m256i sum_blocks(__m256i upper_left, __m256i upper_right,
                                             __m256i lower_left, __m256i lower_right)
{
    return _mm256_hadd_epi32(_mm256_add_epi16(upper_left, lower_left),
                             _mm256_add_epi16(upper_right, lower_right));
}

/* Two rows of 8-bit 4:2:0. Returns how many columns it did. Packing works within each half of a
   register, so the bytes are put in order afterwards. */
TARGET_AVX2 static int convert_avx2(const Job *job, int y)
{
    const int width = job->picture->width / 16 * 16;
    const uint32_t *upper = pixel_row(job, y), *lower = pixel_row(job, y + 1);
    uint8_t *upper_luma = plane_row(job, 0, y), *lower_luma = plane_row(job, 0, y + 1),
            *blueness = plane_row(job, 1, y / 2), *redness = plane_row(job, 2, y / 2);
    for (int x = 0; x < width; x += 16) {
        const Lanes a = lanes_load(upper + x), b = lanes_load(upper + x + 8),
                    c = lanes_load(lower + x), d = lanes_load(lower + x + 8);
        const __m256i luma = _mm256_permutevar8x32_epi32(
            _mm256_packus_epi16(
                _mm256_packs_epi32(lanes_weigh(LUMA, a, 0), lanes_weigh(LUMA, b, 0)),
                _mm256_packs_epi32(lanes_weigh(LUMA, c, 0), lanes_weigh(LUMA, d, 0))),
            _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
        _mm_storeu_si128((__m128i *)(upper_luma + x), _mm256_castsi256_si128(luma));
        _mm_storeu_si128((__m128i *)(lower_luma + x), _mm256_extracti128_si256(luma, 1));

        const Lanes sum = {sum_blocks(a.blue_red, b.blue_red, c.blue_red, d.blue_red),
                           sum_blocks(a.green_alpha, b.green_alpha, c.green_alpha, d.green_alpha)};
        const __m256i words = _mm256_permutevar8x32_epi32(
            _mm256_packs_epi32(lanes_weigh(BLUENESS, sum, 2), lanes_weigh(REDNESS, sum, 2)),
            _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
        const __m128i chroma =
            _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
        _mm_storel_epi64((__m128i *)(blueness + x / 2), chroma);
        _mm_storel_epi64((__m128i *)(redness + x / 2), _mm_srli_si128(chroma, 8));
    }
    return width;
}
#endif

static void convert_common(const Job *job, int y)
{
    int done = 0;
#if defined(__x86_64__)
    if (job->vector)
        done = convert_avx2(job, y);
#endif
    convert_plain(job, (Layout){2, 8, false}, y, done);
}

static void convert_rgb(const Job *job, int y)
{
    const uint32_t *pixels = pixel_row(job, y);
    uint32_t *straight = (uint32_t *)plane_row(job, 0, y);
    for (int x = 0; x < job->picture->width; x++) {
        const Channels c = channels_straight(pixel_channels(pixels[x]));
        straight[x] = (pixels[x] & 0xFF000000) | (uint32_t)(c.red << 16 | c.green << 8 | c.blue);
    }
}

static void convert_band(void *context, size_t band, G_GNUC_UNUSED int worker)
{
    const Job *job = context;
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(job->frame->format);
    const Layout layout = {1 << format->log2_chroma_w, format->comp[0].depth,
                           (format->flags & AV_PIX_FMT_FLAG_ALPHA) != 0};
    const int first = (int)band * BAND_ROWS, end = MIN(first + BAND_ROWS, job->picture->height);
    for (int y = first; y < end; y += layout.block)
        if (job->frame->format == AV_PIX_FMT_YUV420P)
            convert_common(job, y);
        else if (format->flags & AV_PIX_FMT_FLAG_RGB)
            convert_rgb(job, y);
        else
            convert_plain(job, layout, y, 0);
}

void convert_picture(const Picture *picture, AVFrame *frame, Engine *engine)
{
    const CpuPath cpu = engine_cpu(engine);
    Job job = {picture, frame, cpu == CPU_AVX2 || cpu == CPU_AVX512};
    engine_run(engine, (size_t)(picture->height + BAND_ROWS - 1) / BAND_ROWS, convert_band, &job);
}
