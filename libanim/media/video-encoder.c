#include "media/video-encoder.h"

#include "base/atomic-file.h"
#include "base/error.h"

#include <glib/gi18n-lib.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libswscale/swscale.h>

/* For encoders that have no constant-quality mode. */
#define BITS_PER_PIXEL 0.25

struct AnimVideoEncoder
{
  char *path;
  int width, height; /* before padding */
  guint32 *padded;   /* NULL if both are even */
  gint64 n_frames;
  AnimAtomicFile *file;
  AVFormatContext *muxer;
  AVCodecContext *codec;
  struct SwsContext *converter;
  AVFrame *frame;
  AVPacket *packet;
};

static const AVCodec *
find_codec (void)
{
  const AVCodec *codec = avcodec_find_encoder_by_name ("libx264");

  return codec ? codec : avcodec_find_encoder_by_name ("libopenh264");
}

gboolean
anim_video_encoder_is_available (void)
{
  return find_codec () != NULL;
}

static gboolean
check (AnimVideoEncoder *encoder, int status, GError **error)
{
  char cause[AV_ERROR_MAX_STRING_SIZE];

  if (status >= 0)
    return TRUE;
  av_strerror (status, cause, sizeof cause);
  anim_fail (error, ANIM_ERROR_IO, _ ("Could not write the video: %s"), cause);
  anim_error_name_file (error, encoder->path);
  return FALSE;
}

static int
open_codec (AnimVideoEncoder *encoder, AnimRate rate, int threads)
{
  AVCodecContext *codec = encoder->codec = avcodec_alloc_context3 (find_codec ());

  if (!find_codec ())
    return AVERROR_ENCODER_NOT_FOUND;
  codec->width = encoder->width + encoder->width % 2;
  codec->height = encoder->height + encoder->height % 2;
  codec->time_base = (AVRational){ rate.den, rate.num };
  codec->framerate = (AVRational){ rate.num, rate.den };
  codec->sample_aspect_ratio = (AVRational){ 1, 1 };
  codec->pix_fmt = AV_PIX_FMT_YUV420P;
  codec->color_range = AVCOL_RANGE_MPEG;
  codec->colorspace = AVCOL_SPC_BT709;
  codec->color_primaries = AVCOL_PRI_BT709;
  codec->color_trc = AVCOL_TRC_BT709;
  codec->thread_count = threads;
  codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  av_opt_set (codec->priv_data, "preset", "faster", 0);
  av_opt_set (codec->priv_data, "tune", "animation", 0);
  if (av_opt_set (codec->priv_data, "crf", "16", 0) < 0)
    codec->bit_rate = (gint64) (BITS_PER_PIXEL * codec->width * codec->height * av_q2d (codec->framerate));
  return avcodec_open2 (codec, NULL, NULL);
}

static int
open_converter (AnimVideoEncoder *encoder)
{
  const int *bt709 = sws_getCoefficients (SWS_CS_ITU709);
  AVFrame *frame = encoder->frame;

  frame->width = encoder->codec->width;
  frame->height = encoder->codec->height;
  frame->format = AV_PIX_FMT_YUV420P;
  if (frame->width != encoder->width || frame->height != encoder->height)
    encoder->padded = g_new (guint32, (gsize) frame->width * frame->height);
  encoder->converter =
      sws_getContext (frame->width, frame->height, AV_PIX_FMT_RGBA, frame->width, frame->height,
                      AV_PIX_FMT_YUV420P, SWS_BILINEAR | SWS_ACCURATE_RND, NULL, NULL, NULL);
  if (!encoder->converter)
    return AVERROR (EINVAL);
  sws_setColorspaceDetails (encoder->converter, bt709, TRUE, bt709, FALSE, 0, 1 << 16, 1 << 16);
  return av_frame_get_buffer (frame, 0);
}

static int
open_muxer (AnimVideoEncoder *encoder)
{
  /* Naming the protocol keeps a colon in the path from being read as another. */
  g_autofree char *url = g_strconcat ("file:", anim_atomic_file_get_temporary_path (encoder->file), NULL);
  int status = avformat_alloc_output_context2 (&encoder->muxer, NULL, "mp4", url);
  AVStream *stream = status >= 0 ? avformat_new_stream (encoder->muxer, NULL) : NULL;

  if (!stream)
    return status < 0 ? status : AVERROR (ENOMEM);
  stream->time_base = encoder->codec->time_base;
  stream->avg_frame_rate = encoder->codec->framerate;
  av_opt_set (encoder->muxer->priv_data, "movflags", "+faststart", 0);
  status = avcodec_parameters_from_context (stream->codecpar, encoder->codec);
  if (status >= 0)
    status = avio_open (&encoder->muxer->pb, url, AVIO_FLAG_WRITE);
  return status < 0 ? status : avformat_write_header (encoder->muxer, NULL);
}

AnimVideoEncoder *
anim_video_encoder_new (const char *path, int width, int height, AnimRate rate, int threads, GError **error)
{
  g_autoptr (AnimVideoEncoder) encoder = g_new0 (AnimVideoEncoder, 1);

  av_log_set_level (AV_LOG_QUIET);
  encoder->path = g_strdup (path);
  encoder->width = width;
  encoder->height = height;
  encoder->frame = av_frame_alloc ();
  encoder->packet = av_packet_alloc ();
  encoder->file = anim_atomic_file_new (path, ANIM_REPEATABLE, error);
  if (!encoder->file || !check (encoder, open_codec (encoder, rate, threads), error)
      || !check (encoder, open_converter (encoder), error) || !check (encoder, open_muxer (encoder), error))
    return NULL;
  return g_steal_pointer (&encoder);
}

void
anim_video_encoder_free (AnimVideoEncoder *encoder)
{
  if (encoder->muxer)
    avio_closep (&encoder->muxer->pb);
  avformat_free_context (encoder->muxer);
  avcodec_free_context (&encoder->codec);
  sws_freeContext (encoder->converter);
  av_frame_free (&encoder->frame);
  av_packet_free (&encoder->packet);
  g_clear_pointer (&encoder->file, anim_atomic_file_free);
  g_free (encoder->padded);
  g_free (encoder->path);
  g_free (encoder);
}

static const guint32 *
pad (AnimVideoEncoder *encoder, const guint32 *pixels)
{
  for (int y = 0; y < encoder->frame->height; y++)
    {
      const guint32 *in = pixels + (gsize) MIN (y, encoder->height - 1) * encoder->width;
      guint32 *out = encoder->padded + (gsize) y * encoder->frame->width;

      memcpy (out, in, (gsize) encoder->width * sizeof *in);
      out[encoder->frame->width - 1] = in[encoder->width - 1];
    }
  return encoder->padded;
}

static int
convert (AnimVideoEncoder *encoder, const guint32 *pixels)
{
  AVFrame *frame = encoder->frame;
  const guint8 *const planes[4] = { (const guint8 *) (encoder->padded ? pad (encoder, pixels) : pixels) };
  const int strides[4] = { frame->width * 4 };
  int status = av_frame_make_writable (frame);

  return status < 0
             ? status
             : sws_scale (encoder->converter, planes, strides, 0, frame->height, frame->data, frame->linesize);
}

/* A NULL frame drains the encoder. */
static int
encode (AnimVideoEncoder *encoder, const AVFrame *frame)
{
  int status = avcodec_send_frame (encoder->codec, frame);

  while (status >= 0)
    {
      status = avcodec_receive_packet (encoder->codec, encoder->packet);
      if (status < 0)
        break;
      encoder->packet->duration = 1;
      av_packet_rescale_ts (encoder->packet, encoder->codec->time_base, encoder->muxer->streams[0]->time_base);
      status = av_interleaved_write_frame (encoder->muxer, encoder->packet);
    }
  return status == AVERROR (EAGAIN) || status == AVERROR_EOF ? 0 : status;
}

gboolean
anim_video_encoder_add (AnimVideoEncoder *encoder, const guint32 *pixels, GError **error)
{
  g_return_val_if_fail (pixels || encoder->n_frames > 0, FALSE);
  if (pixels && !check (encoder, convert (encoder, pixels), error))
    return FALSE;
  encoder->frame->pts = encoder->n_frames++;
  return check (encoder, encode (encoder, encoder->frame), error);
}

gboolean
anim_video_encoder_finish (AnimVideoEncoder *encoder, GError **error)
{
  return check (encoder, encode (encoder, NULL), error)
         && check (encoder, av_write_trailer (encoder->muxer), error)
         && check (encoder, avio_closep (&encoder->muxer->pb), error)
         && anim_atomic_file_commit (encoder->file, error);
}
