#include "media/video-decoder.h"

#include "base/error.h"
#include "base/limits.h"
#include "media/frame-pixels.h"

#include <glib/gi18n-lib.h>
#include <libavutil/avstring.h>

/* Ticks longer than this, in seconds, are the format's own unit of time, and not a rounding of a finer one. */
#define COARSE_TICK 0.002

#define NEAR_FRAMES 8
#define NEAR_SECONDS_WITHOUT_INDEX 2
#define FIRST_RETREAT_SECONDS 0.25

/* Pictures this close to those that are wanted are never passed over. */
#define MARGIN_FRAMES 3

/* So many that fail in a row are not a video. */
#define MOST_BAD_PACKETS 1000

struct AnimVideoDecoder
{
  char *path;
  AnimRate rate;
  int threads;
  AnimVideoTraits traits;

  AVFormatContext *container; /* NULL after a failure to start again, as is codec */
  AVStream *stream;
  AVCodecContext *codec;
  AVPacket *packet;
  double tick;

  AnimVideoPicture next; /* decoded, but its end is not known; its frame is NULL after the last */
  gint64 last_stamp;     /* its timestamp, and the ticks that it lasts */
  gint64 last_length;
  gint64 key_stamp; /* of the picture that decoding began at, after a seek */
  gboolean is_midway, needs_key;
  int n_doubtful;     /* stamped packets still to pass before any is believed */
  int n_decoded;      /* since then */
  double sought;      /* the time that the seek was for */
  double passed_over; /* the latest time of a picture that may have been */
};

gboolean
anim_video_snap (double time, double tick, AnimRate rate, double *out_time)
{
  double nearest = round (time * rate.num / rate.den) * rate.den / rate.num;

  /* The first timestamp was rounded too, so a fine one can be out by a whole tick. */
  if (fabs (nearest - time) > tick * (tick > COARSE_TICK ? 0.501 : 0.999))
    return FALSE;
  *out_time = nearest;
  return TRUE;
}

/* Off the rate's frames, a picture has the benefit of the doubt about its rounding. */
static double
time_of (const AnimVideoDecoder *self, gint64 stamp)
{
  double time = (double) av_sat_sub64 (stamp, self->traits.origin) * self->tick;

  if (!anim_video_snap (time, self->tick, self->rate, &time) && self->tick <= COARSE_TICK)
    time -= self->tick / 2;
  return time;
}

static gint64
stamp_of (const AnimVideoDecoder *self, double time)
{
  return av_sat_add64 (self->traits.origin, (gint64) CLAMP (time / self->tick, -1e18, 1e18));
}

static double
frames_to_seconds (const AnimVideoDecoder *self, double frames)
{
  return frames * self->rate.den / self->rate.num;
}

/* Gives the codec its next packet, or tells it that there are no more. */
static int
feed (AnimVideoDecoder *self, double wanted_from)
{
  AVPacket *packet = self->packet;

  do
    {
      av_packet_unref (packet);
      if (av_read_frame (self->container, packet) < 0)
        return avcodec_send_packet (self->codec, NULL);
      self->n_doubtful -=
          self->n_doubtful > 0 && packet->stream_index == self->stream->index && packet->pos >= 0;
    }
  while (packet->stream_index != self->stream->index || packet->size == 0
         || (self->needs_key && (self->n_doubtful > 0 || !(packet->flags & AV_PKT_FLAG_KEY))));
  if (self->needs_key)
    self->key_stamp = packet->pts;
  self->needs_key = FALSE;

  gboolean passes = packet->pts != AV_NOPTS_VALUE && self->traits.seeks && !self->traits.intra
                    && time_of (self, packet->pts) < wanted_from - frames_to_seconds (self, MARGIN_FRAMES);

  if (passes)
    self->passed_over = fmax (self->passed_over, time_of (self, packet->pts));
  self->codec->skip_frame = passes ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
  return avcodec_send_packet (self->codec, packet);
}

static gint64
length_of (const AVFrame *frame)
{
#if LIBAVUTIL_VERSION_MAJOR >= 58
  return frame->duration;
#else
  return frame->pkt_duration;
#endif
}

/* Players take untagged HD as BT.709. */
static void
complete_tags (AVFrame *frame)
{
  gboolean is_hd = MAX (frame->width, frame->height) >= 1280 || MIN (frame->width, frame->height) > 576;

  if (frame->colorspace == AVCOL_SPC_UNSPECIFIED || frame->colorspace == AVCOL_SPC_RESERVED)
    frame->colorspace = is_hd ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
}

/* Takes a frame as self->next, unless it belongs before the picture that decoding began at, or cannot be
 * placed. */
static gboolean
accept (AnimVideoDecoder *self, AVFrame *frame)
{
  gint64 stamp = frame->best_effort_timestamp;
  gint64 usual_length = MAX (llround (frames_to_seconds (self, 1) / self->tick), 1);

  if (stamp == AV_NOPTS_VALUE && self->is_midway && self->n_decoded == 0)
    return FALSE;
  if (stamp == AV_NOPTS_VALUE || (self->n_decoded > 0 && stamp < self->last_stamp))
    stamp = self->n_decoded > 0 ? av_sat_add64 (self->last_stamp, self->last_length) : self->traits.origin;
  if (self->key_stamp != AV_NOPTS_VALUE && stamp < self->key_stamp)
    return FALSE;
  if (self->traits.width == 0)
    self->traits.origin = stamp;
  self->n_decoded++;
  self->last_stamp = stamp;
  self->last_length = length_of (frame) > 0 ? length_of (frame) : usual_length;
  complete_tags (frame);
  self->next = (AnimVideoPicture){ frame, time_of (self, stamp), INFINITY,
                                   time_of (self, av_sat_add64 (stamp, self->last_length)),
                                   frame->decode_error_flags != 0 };
  return TRUE;
}

/* Replaces self->next, without freeing it. Gives whether a picture was lost on the way; those that follow a
 * seek often lean on earlier ones, and do not count. */
static gboolean
advance (AnimVideoDecoder *self, double wanted_from)
{
  AVFrame *frame = av_frame_alloc ();
  gboolean settled = self->n_decoded > 2;
  int n_bad = 0;

  self->next.frame = NULL;
  for (int status = 0; status != AVERROR_EOF && n_bad < MOST_BAD_PACKETS;)
    {
      status = avcodec_receive_frame (self->codec, frame);
      if (status >= 0 && accept (self, frame))
        return settled && n_bad > 0;
      if (status == AVERROR (EAGAIN))
        status = feed (self, wanted_from);
      n_bad += status < 0 && status != AVERROR_EOF;
    }
  av_frame_free (&frame);
  return settled && n_bad > 0;
}

static void
forget_place (AnimVideoDecoder *self)
{
  av_frame_free (&self->next.frame);
  self->key_stamp = AV_NOPTS_VALUE;
  self->is_midway = self->needs_key = FALSE;
  self->n_decoded = 0;
  self->sought = self->passed_over = -INFINITY;
}

static void
close_file (AnimVideoDecoder *self)
{
  forget_place (self);
  g_clear_pointer (&self->codec, anim_decoder_free);
  g_clear_pointer (&self->container, anim_container_close);
}

static gboolean
start (AnimVideoDecoder *self, GError **error)
{
  AVFormatContext *container = anim_container_open_to_decode (self->path, error);

  close_file (self);
  self->container = container;
  self->stream = container ? anim_container_find_stream (container, AVMEDIA_TYPE_VIDEO) : NULL;
  if (!self->stream)
    return container && anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("It has sound, but no picture"));
  if (MAX (self->stream->codecpar->width, self->stream->codecpar->height) > ANIM_MAX_VIDEO)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("A video can be at most %d pixels a side"), ANIM_MAX_VIDEO);
  anim_container_choose_stream (container, self->stream);
  self->tick = av_q2d (self->stream->time_base);
  self->codec = anim_decoder_new (self->stream, self->threads, error);
  if (!self->codec)
    return FALSE;
  advance (self, -INFINITY);
  return self->next.frame || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("None of its pictures can be read"));
}

static const gint32 *
find_display_matrix (const AVStream *stream, const AVFrame *frame)
{
  const AVFrameSideData *own = av_frame_get_side_data (frame, AV_FRAME_DATA_DISPLAYMATRIX);
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
  const AVPacketSideData *stored = av_packet_side_data_get (
      stream->codecpar->coded_side_data, stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  const void *matrix = stored ? stored->data : NULL;
#else
  const void *matrix = av_stream_get_side_data (stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif

  return matrix || !own ? matrix : (const void *) own->data;
}

/* The matrix sends (x, y) to (m[0] x + m[3] y, m[1] x + m[4] y). */
static int
orientation_of (const gint32 *m)
{
  static const int by_signs[2][2][2] = { { { 1, 4 }, { 2, 3 } }, { { 5, 8 }, { 6, 7 } } };

  if (!m)
    return 1;
  return llabs (m[1]) > llabs (m[0]) ? by_signs[1][m[3] < 0][m[1] < 0] : by_signs[0][m[0] < 0][m[4] < 0];
}

static void
find_traits (AnimVideoDecoder *self)
{
  AVFrame *frame = self->next.frame;
  AVRational aspect = av_guess_sample_aspect_ratio (self->container, self->stream, frame);
  const AVCodecDescriptor *codec = avcodec_descriptor_get (self->codec->codec_id);
  int width = anim_nearest (CLAMP (frame->width * (aspect.num > 0 ? av_q2d (aspect) : 1), 1, ANIM_MAX_CANVAS));
  AnimVideoTraits *traits = &self->traits;

  traits->orientation = orientation_of (find_display_matrix (self->stream, frame));
  traits->width = anim_orientation_swaps_sides (traits->orientation) ? frame->height : width;
  traits->height = anim_orientation_swaps_sides (traits->orientation) ? width : frame->height;
  traits->intra = codec && codec->props & AV_CODEC_PROP_INTRA_ONLY;
  traits->seeks = !av_match_name (self->container->iformat->name, "h264,hevc,m4v,mpegvideo")
                  && !av_match_name (self->codec->codec->name, "gif,apng");
}

AnimVideoDecoder *
anim_video_decoder_new (const char *path, AnimRate rate, int threads, GError **error)
{
  g_autoptr (AnimVideoDecoder) self = g_new (AnimVideoDecoder, 1);

  *self = (AnimVideoDecoder){ g_strdup (path), rate, threads, .packet = av_packet_alloc () };
  if (!start (self, error))
    return NULL;
  find_traits (self);
  return g_steal_pointer (&self);
}

void
anim_video_decoder_free (AnimVideoDecoder *decoder)
{
  close_file (decoder);
  av_packet_free (&decoder->packet);
  g_free (decoder->path);
  g_free (decoder);
}

const AnimVideoTraits *
anim_video_decoder_get_traits (AnimVideoDecoder *decoder)
{
  return &decoder->traits;
}

gboolean
anim_video_decoder_is_near (AnimVideoDecoder *decoder, double time)
{
  double soon = decoder->next.start + frames_to_seconds (decoder, NEAR_FRAMES);

  if (!decoder->next.frame || time < decoder->next.start || time <= decoder->passed_over)
    return FALSE;
  if (time <= fmax (soon, decoder->sought) || !decoder->traits.seeks)
    return TRUE;

  gint64 stamp = stamp_of (decoder, time);
  const AVIndexEntry *key =
      avformat_index_get_entry_from_timestamp (decoder->stream, stamp, AVSEEK_FLAG_BACKWARD);

  if (key && time_of (decoder, key->timestamp) > soon)
    return FALSE;

  /* Some indexes grow only as the file is read, and so say nothing of what is beyond them. */
  return time < soon + NEAR_SECONDS_WITHOUT_INDEX
         || (key && avformat_index_get_entry_from_timestamp (decoder->stream, stamp, AVSEEK_FLAG_ANY));
}

/* Containers seek by the time of decoding, or to anywhere near, so the picture that they reach may be too late.
 */
gboolean
anim_video_decoder_seek (AnimVideoDecoder *decoder, double time, GError **error)
{
  double retreat = 0;

  while (decoder->traits.seeks && decoder->codec && time - retreat > 0)
    {
      gint64 stamp = av_sat_add64 (stamp_of (decoder, time - retreat), 1);

      if (av_seek_frame (decoder->container, decoder->stream->index, stamp, AVSEEK_FLAG_BACKWARD) < 0)
        break;
      avcodec_flush_buffers (decoder->codec);
      forget_place (decoder);
      decoder->is_midway = decoder->needs_key = TRUE;
      /* A program stream is entered in the middle of a picture, which then gets the next one's timestamp. */
      decoder->n_doubtful = g_str_equal (decoder->container->iformat->name, "mpeg") ? 2 : 0;
      decoder->sought = time;
      advance (decoder, -INFINITY);
      if (decoder->next.frame && decoder->next.start <= time)
        return TRUE;
      retreat = fmax (2 * retreat, FIRST_RETREAT_SECONDS);
    }

  gboolean started = start (decoder, error);

  decoder->sought = time;
  return started;
}

gboolean
anim_video_decoder_read (AnimVideoDecoder *decoder, double wanted_from, AnimVideoPicture *out_picture,
                         GError **error)
{
  if (!decoder->next.frame)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is damaged or cut short"));
  *out_picture = decoder->next;
  out_picture->damaged |= advance (decoder, wanted_from);
  if (decoder->next.frame)
    out_picture->end = decoder->next.start;
  if (out_picture->start <= decoder->passed_over || out_picture->end <= wanted_from
      || out_picture->end <= out_picture->start)
    av_frame_free (&out_picture->frame);
  return TRUE;
}
