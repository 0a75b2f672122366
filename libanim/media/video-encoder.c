#include "media/video-encoder.h"

#include "base/error.h"
#include "media/video-pixels.h"

#include <glib/gi18n-lib.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>

/* For encoders that have no constant-quality mode, at the highest quality. */
#define BITS_PER_PIXEL 0.3
#define SOUND_BIT_RATE 256000
#define PCM_BLOCK 1024 /* samples */

typedef struct
{
  const char *muxer, *muxer_options;
  const char *codecs[2], *codec_options; /* the first that this machine has */
  enum AVPixelFormat pixels;
  double best_crf, crf_per_point; /* of quality below 100 */
  gboolean intra;                 /* every frame stands alone, so that a hold can repeat its packet */
  const char *sound_codec;
  enum AVSampleFormat samples;
} Preset;

static const Preset presets[] = {
  [ANIM_VIDEO_MP4] = { "mp4",
                       "movflags=+faststart",
                       { "libx264", "libopenh264" },
                       "preset=faster:tune=animation",
                       AV_PIX_FMT_YUV420P,
                       12,
                       0.39,
                       FALSE,
                       "aac",
                       AV_SAMPLE_FMT_FLTP },
  [ANIM_VIDEO_WEBM] = { "webm",
                        "",
                        { "libvpx-vp9" },
                        "deadline=good:cpu-used=5:row-mt=1:auto-alt-ref=0:lag-in-frames=0",
                        AV_PIX_FMT_YUVA420P,
                        12,
                        0.5,
                        FALSE,
                        "libopus",
                        AV_SAMPLE_FMT_FLT },
  /* A fixed quantiser spares the search for one, which takes most of the time. */
  [ANIM_VIDEO_MOV] = { "mov",
                       "",
                       { "prores_ks" },
                       "profile=4444:vendor=apl0:flags=+qscale:global_quality=236",
                       AV_PIX_FMT_YUVA444P10,
                       0,
                       0,
                       TRUE,
                       "pcm_s24le",
                       AV_SAMPLE_FMT_S32 },
  [ANIM_VIDEO_MKV] = { "matroska",
                       "",
                       { "ffv1" },
                       "g=1",
                       AV_PIX_FMT_RGB32,
                       0,
                       0,
                       TRUE,
                       "flac",
                       AV_SAMPLE_FMT_S32 },
  [ANIM_VIDEO_WAV] = { "wav", "rf64=auto", .sound_codec = "pcm_s24le", .samples = AV_SAMPLE_FMT_S32 },
};

typedef struct
{
  AVCodecContext *codec; /* NULL if there is no such track */
  AVStream *stream;
  AVFrame *frame;
  AVPacket *last;
  gint64 count; /* of frames or samples given to the codec */
} Track;

struct AnimVideoEncoder
{
  AnimAtomicFile *file;
  const Preset *preset;
  AVFormatContext *muxer;
  AVPacket *packet;
  Track picture, sound;
  AnimVideoPixels *pixels;
  int filled; /* samples in the sound's frame */
};

static const AVCodec *
find_codec (const Preset *preset)
{
  const AVCodec *codec = avcodec_find_encoder_by_name (preset->codecs[0]);

  return codec ? codec : avcodec_find_encoder_by_name (preset->codecs[1]);
}

gboolean
anim_video_format_is_available (AnimVideoFormat format)
{
  const Preset *preset = &presets[format];

  return av_guess_format (preset->muxer, NULL, NULL)
         && (preset->codecs[0] ? find_codec (preset) : avcodec_find_encoder_by_name (preset->sound_codec));
}

static gboolean
check (AnimVideoEncoder *encoder, int status, GError **error)
{
  char cause[AV_ERROR_MAX_STRING_SIZE];

  if (status >= 0)
    return TRUE;
  av_strerror (status, cause, sizeof cause);
  anim_fail (error, ANIM_ERROR_IO,
             encoder->preset->codecs[0] ? _ ("Could not write the video: %s")
                                        : _ ("Could not write the sound: %s"),
             cause);
  anim_error_name_file (error, anim_atomic_file_get_path (encoder->file));
  return FALSE;
}

/* Options that this codec lacks are passed over. */
static int
open_track (AnimVideoEncoder *encoder, Track *track, const char *settings)
{
  AVDictionary *options = NULL;

  av_dict_parse_string (&options, settings, "=", ":", 0);
  if (encoder->muxer->oformat->flags & AVFMT_GLOBALHEADER)
    track->codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;

  int status = avcodec_open2 (track->codec, NULL, &options);

  av_dict_free (&options);
  track->frame = av_frame_alloc ();
  track->last = av_packet_alloc ();
  track->stream = avformat_new_stream (encoder->muxer, NULL);
  if (status < 0 || !track->stream)
    return status < 0 ? status : AVERROR (ENOMEM);
  track->stream->time_base = track->codec->time_base;
  return avcodec_parameters_from_context (track->stream->codecpar, track->codec);
}

static void
describe_picture (AVCodecContext *codec, const Preset *preset, const AnimVideo *video)
{
  gboolean lossless = preset->pixels == AV_PIX_FMT_RGB32;

  codec->width = video->width + (lossless ? 0 : video->width % 2);
  codec->height = video->height + (lossless ? 0 : video->height % 2);
  codec->time_base = (AVRational){ video->rate.den, video->rate.num };
  codec->framerate = (AVRational){ video->rate.num, video->rate.den };
  codec->sample_aspect_ratio = (AVRational){ 1, 1 };
  codec->field_order = AV_FIELD_PROGRESSIVE;
  codec->pix_fmt = lossless && video->deep ? AV_PIX_FMT_GBRAP16 : preset->pixels;
  codec->color_range = lossless ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
  codec->colorspace = lossless ? AVCOL_SPC_RGB : AVCOL_SPC_BT709;
  codec->color_primaries = AVCOL_PRI_BT709;
  codec->color_trc = AVCOL_TRC_BT709;
  codec->thread_count = video->threads;
  if (preset->intra)
    codec->thread_type = FF_THREAD_SLICE; /* so that no packet comes late */
  if (lossless)                           /* version 3 has slices, which a tiny picture has no room for */
    codec->level = MIN (codec->width, codec->height) >= 16 ? 3 : 1;
  if (preset->best_crf == 0)
    return;
  codec->bit_rate = 0;
  if (av_opt_set_int (codec->priv_data, "crf",
                      lround (preset->best_crf + (100 - video->quality) * preset->crf_per_point), 0)
      < 0)
    codec->bit_rate = (gint64) (BITS_PER_PIXEL * video->quality / 100 * codec->width * codec->height
                                * av_q2d (codec->framerate));
}

static int
open_picture (AnimVideoEncoder *encoder, const AnimVideo *video)
{
  Track *track = &encoder->picture;

  if (!find_codec (encoder->preset))
    return AVERROR_ENCODER_NOT_FOUND;

  AVCodecContext *codec = track->codec = avcodec_alloc_context3 (find_codec (encoder->preset));

  describe_picture (codec, encoder->preset, video);

  int status = open_track (encoder, track, encoder->preset->codec_options);

  if (status < 0)
    return status;
  track->stream->avg_frame_rate = codec->framerate;
  track->frame->width = codec->width;
  track->frame->height = codec->height;
  track->frame->format = codec->pix_fmt;
  track->frame->color_range = codec->color_range; /* ProRes takes its tags from the frames */
  track->frame->colorspace = codec->colorspace;
  track->frame->color_primaries = codec->color_primaries;
  track->frame->color_trc = codec->color_trc;
  encoder->pixels = anim_video_pixels_new (track->frame, video->deep);
  return encoder->pixels ? av_frame_get_buffer (track->frame, 0) : AVERROR (EINVAL);
}

static int
open_sound (AnimVideoEncoder *encoder, int sample_rate)
{
  const AVCodec *found = avcodec_find_encoder_by_name (encoder->preset->sound_codec);
  Track *track = &encoder->sound;

  if (!found)
    return AVERROR_ENCODER_NOT_FOUND;

  AVCodecContext *codec = track->codec = avcodec_alloc_context3 (found);

  codec->sample_rate = sample_rate;
  codec->time_base = (AVRational){ 1, sample_rate };
  codec->sample_fmt = encoder->preset->samples;
  av_channel_layout_default (&codec->ch_layout, 2);
  if (codec->sample_fmt == AV_SAMPLE_FMT_S32)
    codec->bits_per_raw_sample = 24;
  else
    codec->bit_rate = SOUND_BIT_RATE;

  int status = open_track (encoder, track, "");

  if (status < 0)
    return status;
  track->frame->format = codec->sample_fmt;
  track->frame->sample_rate = sample_rate;
  track->frame->nb_samples = codec->frame_size > 0 ? codec->frame_size : PCM_BLOCK;
  av_channel_layout_default (&track->frame->ch_layout, 2);
  return av_frame_get_buffer (track->frame, 0);
}

static int
open_all (AnimVideoEncoder *encoder, const AnimVideo *video)
{
  /* Naming the protocol keeps a colon in the path from being read as another. */
  g_autofree char *url = g_strconcat ("file:", anim_atomic_file_get_temporary_path (encoder->file), NULL);
  AVDictionary *options = NULL;
  int status = avformat_alloc_output_context2 (&encoder->muxer, NULL, encoder->preset->muxer, url);

  if (status >= 0 && encoder->preset->codecs[0])
    status = open_picture (encoder, video);
  if (status >= 0 && video->sample_rate > 0)
    status = open_sound (encoder, video->sample_rate);
  if (status >= 0)
    status = avio_open (&encoder->muxer->pb, url, AVIO_FLAG_WRITE);
  if (status < 0)
    return status;
  av_dict_parse_string (&options, encoder->preset->muxer_options, "=", ":", 0);
  if (video->sample_rate > 0) /* or an edit list ends on a whole millisecond */
    av_dict_set_int (&options, "movie_timescale", video->sample_rate, 0);
  status = avformat_write_header (encoder->muxer, &options);
  av_dict_free (&options);
  return status;
}

AnimVideoEncoder *
anim_video_encoder_new (AnimAtomicFile *file, const AnimVideo *video, GError **error)
{
  g_autoptr (AnimVideoEncoder) encoder = g_new0 (AnimVideoEncoder, 1);

  av_log_set_level (AV_LOG_QUIET);
  encoder->file = file;
  encoder->preset = &presets[video->format];
  encoder->packet = av_packet_alloc ();
  return check (encoder, open_all (encoder, video), error) ? g_steal_pointer (&encoder) : NULL;
}

static void
track_clear (Track *track)
{
  avcodec_free_context (&track->codec);
  av_frame_free (&track->frame);
  av_packet_free (&track->last);
}

void
anim_video_encoder_free (AnimVideoEncoder *encoder)
{
  if (encoder->muxer)
    avio_closep (&encoder->muxer->pb);
  avformat_free_context (encoder->muxer);
  track_clear (&encoder->picture);
  track_clear (&encoder->sound);
  av_packet_free (&encoder->packet);
  g_clear_pointer (&encoder->pixels, anim_video_pixels_free);
  g_free (encoder);
}

static int
write_last (AnimVideoEncoder *encoder, const Track *track)
{
  AVPacket *packet = encoder->packet;
  int status = av_packet_ref (packet, track->last);

  if (status < 0)
    return status;
  if (track == &encoder->picture)
    packet->duration = 1;
#if LIBAVFORMAT_VERSION_MAJOR < 60
  /* Matroska counts Opus's delay in its times. Before FFmpeg 6 the muxer did not, and made the picture late. */
  if (track->codec->codec_id == AV_CODEC_ID_OPUS)
    packet->pts = packet->dts = packet->pts + track->codec->initial_padding;
#endif
  packet->stream_index = track->stream->index;
  av_packet_rescale_ts (packet, track->codec->time_base, track->stream->time_base);
  return av_interleaved_write_frame (encoder->muxer, packet);
}

/* A NULL frame drains the codec. */
static int
encode (AnimVideoEncoder *encoder, Track *track, const AVFrame *frame)
{
  int status = track->codec ? avcodec_send_frame (track->codec, frame) : AVERROR_EOF;

  while (status >= 0 && (status = avcodec_receive_packet (track->codec, encoder->packet)) >= 0)
    {
      av_packet_unref (track->last);
      av_packet_move_ref (track->last, encoder->packet);
      status = write_last (encoder, track);
    }
  return status == AVERROR (EAGAIN) || status == AVERROR_EOF ? 0 : status;
}

gboolean
anim_video_encoder_add (AnimVideoEncoder *encoder, const AnimRows *rows, const AnimRect *changes,
                        GError **error)
{
  Track *track = &encoder->picture;

  g_return_val_if_fail (rows || track->count > 0, FALSE);
  if (!rows && encoder->preset->intra && track->last->pts == track->count - 1)
    {
      track->last->pts = track->last->dts = track->count++;
      return check (encoder, write_last (encoder, track), error);
    }
  if (rows && !check (encoder, anim_video_pixels_convert (encoder->pixels, rows, changes, track->frame), error))
    return FALSE;
  track->frame->pts = track->count++;
  return check (encoder, encode (encoder, track, track->frame), error);
}

static int
encode_filled (AnimVideoEncoder *encoder)
{
  Track *track = &encoder->sound;

  if (encoder->filled == 0)
    return 0;
  track->frame->nb_samples = encoder->filled;
  track->frame->pts = track->count;
  track->count += encoder->filled;
  encoder->filled = 0;
  return encode (encoder, track, track->frame);
}

static void
put_sample (AVFrame *frame, int index, int side, float value)
{
  const long full = 1 << 23;

  if (frame->format == AV_SAMPLE_FMT_FLTP)
    ((float *) frame->data[side])[index] = value;
  else if (frame->format == AV_SAMPLE_FMT_FLT)
    ((float *) frame->data[0])[2 * index + side] = value;
  else
    ((gint32 *) frame->data[0])[2 * index + side] = CLAMP (lrintf (value * full), -full, full - 1) * 256;
}

gboolean
anim_video_encoder_add_sound (AnimVideoEncoder *encoder, const float *pairs, int count, GError **error)
{
  AVFrame *frame = encoder->sound.frame;

  for (int i = 0; i < count; i++)
    {
      if (encoder->filled == 0 && !check (encoder, av_frame_make_writable (frame), error))
        return FALSE;
      put_sample (frame, encoder->filled, 0, pairs[2 * i]);
      put_sample (frame, encoder->filled, 1, pairs[2 * i + 1]);
      if (++encoder->filled == frame->nb_samples && !check (encoder, encode_filled (encoder), error))
        return FALSE;
    }
  return TRUE;
}

gboolean
anim_video_encoder_finish (AnimVideoEncoder *encoder, GError **error)
{
  return check (encoder, encode_filled (encoder), error)
         && check (encoder, encode (encoder, &encoder->sound, NULL), error)
         && check (encoder, encode (encoder, &encoder->picture, NULL), error)
         && check (encoder, av_write_trailer (encoder->muxer), error)
         && check (encoder, avio_closep (&encoder->muxer->pb), error);
}
