#include "media/film/reel.h"

#include "media/film/convert.h"
#include "media/film/muxer.h"

struct Recorder {
    AVCodecContext *codec;
    Muxer *muxer;
    AVStream *stream;
    AVFrame *frame;
    int64_t count;
};

Recorder *recorder_new(const Recipe *recipe, const char *target, GError **error)
{
    g_autoptr(Recorder) recorder = g_new0(Recorder, 1);
    recorder->frame =
        libav_new_picture(recipe->size.width, recipe->size.height, recipe->pixels, error);
    recorder->codec = recorder->frame ? recipe_open(recipe, target, error) : NULL;
    /* Matroska holds every codec, and VP9's alpha. */
    recorder->muxer = recorder->codec ? muxer_new("matroska", target, error) : NULL;
    if (!recorder->muxer)
        return NULL;
    recorder->stream = muxer_add_stream(recorder->muxer, recorder->codec);
    return muxer_begin(recorder->muxer, "write_crc32=0", error) ? g_steal_pointer(&recorder) : NULL;
}

void recorder_free(Recorder *recorder)
{
    if (!recorder)
        return;
    libav_free_codec(recorder->codec);
    libav_free_frame(recorder->frame);
    muxer_free(recorder->muxer);
    g_free(recorder);
}

static bool add_frame(void *context, AVFrame *frame, GError **error)
{
    Recorder *recorder = context;
    const AVCodecContext *codec = recorder->codec;
    frame->pts = recorder->count++;
    frame->pict_type = AV_PICTURE_TYPE_NONE; /* a decoded key frame would force one */
    frame->colorspace = codec->colorspace;
    frame->color_range = codec->color_range;
    frame->color_primaries = codec->color_primaries;
    frame->color_trc = codec->color_trc;
    return muxer_encode(recorder->muxer, recorder->stream, recorder->codec, frame, error);
}

bool recorder_add_picture(Recorder *recorder, const Picture *picture, Engine *engine,
                          GError **error)
{
    if (!libav_check(av_frame_make_writable(recorder->frame), recorder->muxer->target, "encode it",
                     error))
        return false;
    convert_picture(picture, recorder->frame, engine);
    return add_frame(recorder, recorder->frame, error);
}

Output *recorder_end(Recorder *recorder, GError **error)
{
    return muxer_encode(recorder->muxer, recorder->stream, recorder->codec, NULL, error)
               ? muxer_end(recorder->muxer, error)
               : NULL;
}

bool reader_open(Reader *reader, const char *path, GError **error)
{
    *reader = (Reader){libav_open_input(path, error), .path = path};
    if (!reader->input)
        return false;
    const int index = avformat_find_stream_info(reader->input, NULL) < 0
                          ? -1
                          : av_find_best_stream(reader->input, AVMEDIA_TYPE_VIDEO, -1, -1, NULL, 0);
    if (index < 0)
        return fail_input(error, "%s: it is damaged, or has no pictures", path);
    reader->stream = reader->input->streams[index];
    return true;
}

void reader_clear(Reader *reader)
{
    avformat_close_input(&reader->input);
}

bool reader_next(Reader *reader, AVPacket *packet, GError **error)
{
    int result;
    do {
        av_packet_unref(packet);
        result = av_read_frame(reader->input, packet);
    } while (result >= 0 && packet->stream_index != reader->stream->index);
    if (result >= 0 && packet->flags & AV_PKT_FLAG_CORRUPT)
        return fail_input(error, "%s: it is damaged or cut short", reader->path);
    return result == AVERROR_EOF || libav_check(result, reader->path, "read it", error);
}

static bool play(const char *path, FrameTaker *take, void *context, GError **error)
{
    g_auto(Reader) reader = {0};
    if (!reader_open(&reader, path, error))
        return false;
    const AVCodec *decoder = avcodec_find_decoder(reader.stream->codecpar->codec_id);
    g_autoptr(AVCodecContext) codec = avcodec_alloc_context3(decoder);
    g_autoptr(AVPacket) packet = av_packet_alloc();
    g_autoptr(AVFrame) frame = av_frame_alloc();
    avcodec_parameters_to_context(codec, reader.stream->codecpar);
    codec->thread_count = 0; /* as many as there are cores */
    int result = avcodec_open2(codec, decoder, NULL);
    while (result >= 0 || result == AVERROR(EAGAIN)) {
        if (!reader_next(&reader, packet, error))
            return false;
        result = avcodec_send_packet(codec, packet->data ? packet : NULL);
        while (result >= 0 && (result = avcodec_receive_frame(codec, frame)) >= 0)
            if (!take(context, frame, error))
                return false;
    }
    return result == AVERROR_EOF || libav_check(result, path, "decode it", error);
}

bool reels_play(const char *const *paths, FrameTaker *take, void *context, GError **error)
{
    for (; *paths; paths++)
        if (!play(*paths, take, context, error))
            return false;
    return true;
}

Output *reels_recode(const char *const *paths, Recipe *recipe, const char *target, GError **error)
{
    g_autoptr(Recorder) recorder = recorder_new(recipe, target, error);
    if (!recorder || !reels_play(paths, add_frame, recorder, error))
        return NULL;
    Output *reel = recorder_end(recorder, error);
    if (recorder->codec->flags & AV_CODEC_FLAG_PASS1)
        recipe->statistics = g_strdup(recorder->codec->stats_out);
    return reel;
}
