#include "media/sound-stream.h"

#include "base/error.h"
#include "base/limits.h"
#include "media/container.h"
#include "media/sound-index.h"
#include "media/sound-stereo.h"

#include <glib/gi18n-lib.h>
#include <libavutil/avstring.h>
#include <libavutil/intreadwrite.h>

/* In seconds. */
#define RUN_UP 0.4     /* a decoder has settled this long after a seek */
#define WORTH_A_SEEK 4 /* nearer than this, reading on is as quick */
#define WANDER 0.03    /* timestamps that are out by less are taken as rounded */
#define RESTART 1      /* those that go back by more belong to a recording joined on */

#define UNKNOWN G_MININT64

struct AnimSoundStream
{
  char *path;
  const int *stop;
  int rate;
  gboolean counted; /* its timestamps are counts of samples, so it needs no index */
  gboolean gapless; /* only the first timestamp matters */
  gint64 start;

  AVFormatContext *container;
  AVStream *track;
  AVCodecContext *codec;
  AVPacket *packet;
  AVFrame *frame;
  AnimStereo *stereo;
  AnimSoundIndex *index;

  gint64 position;     /* the last that a packet gave */
  gint64 next;         /* the sample that the codec gives next; UNKNOWN at the start and after a seek */
  AnimLandmark sought; /* after a seek; otherwise its position is -1 */
  gint64 since;        /* there is nothing from here to the run */
  AnimSoundRun run;
};

static gboolean
is_stopped (AnimSoundStream *self)
{
  return self->stop && g_atomic_int_get (self->stop);
}

/* Counts the samples up to a new packet, if it is the one sought, or else remembers the count. */
static void
note_packet (AnimSoundStream *self, const AVPacket *packet)
{
  if (self->counted || packet->pos < 0 || packet->pos == self->position)
    return;
  self->position = packet->pos;
  if (self->sought.position == packet->pos)
    {
      self->next = self->sought.sample;
      self->sought.position = -1;
    }
  else if (self->next != UNKNOWN && packet->pts != AV_NOPTS_VALUE)
    anim_sound_index_offer (self->index, (AnimLandmark){ self->next, packet->pos, packet->pts },
                            self->rate / 2);
}

/* FALSE at the end. Damaged packets are passed over. */
static gboolean
decode_frame (AnimSoundStream *self)
{
  gboolean drained = FALSE;

  while (avcodec_receive_frame (self->codec, self->frame) < 0)
    {
      if (drained || is_stopped (self))
        return FALSE;
      drained = av_read_frame (self->container, self->packet) < 0;
      if (drained)
        avcodec_send_packet (self->codec, NULL);
      else if (self->packet->stream_index == self->track->index && self->packet->size > 0)
        {
          note_packet (self, self->packet);
          avcodec_send_packet (self->codec, self->packet);
        }
      av_packet_unref (self->packet);
    }
  return TRUE;
}

static gint64
sample_at (AnimSoundStream *self, gint64 timestamp)
{
  double sample = (double) timestamp * av_q2d (self->track->time_base) * self->rate;

  return timestamp != AV_NOPTS_VALUE && fabs (sample) <= ANIM_MAX_MEDIA_ORIGIN * self->rate ? llround (sample)
                                                                                            : UNKNOWN;
}

/* Makes the frame the run. It follows on from the last, unless its timestamp tells of a gap or an overlap. */
static void
place_frame (AnimSoundStream *self)
{
  gint64 stamped = sample_at (self, self->frame->pts);
  gint64 first = self->next != UNKNOWN ? self->next : stamped != UNKNOWN ? stamped : 0;
  double late = stamped == UNKNOWN || self->gapless ? 0 : (double) (stamped - first) / self->rate;
  const float *pairs = NULL;
  gint64 count = anim_stereo_convert (self->stereo, self->frame, &pairs);
  gint64 dropped = 0;

  if (late > (self->counted ? 0 : WANDER))
    first = stamped;
  else if (late < -WANDER && late > -RESTART)
    dropped = MIN (count, first - stamped);
  self->run = (AnimSoundRun){ first, first + count - dropped, count ? pairs + 2 * dropped : NULL };
  self->next = self->run.end;
}

static void
advance (AnimSoundStream *self)
{
  self->since = self->run.end;
  if (decode_frame (self))
    place_frame (self);
  else
    self->run = (AnimSoundRun){ G_MAXINT64, G_MAXINT64 };
}

static void
forget_place (AnimSoundStream *self)
{
  self->position = self->sought.position = -1;
  self->next = self->since = self->run.first = self->run.end = UNKNOWN;
}

static void
close_file (AnimSoundStream *self)
{
  g_clear_pointer (&self->codec, anim_decoder_free);
  g_clear_pointer (&self->container, anim_container_close);
  g_clear_pointer (&self->stereo, anim_stereo_free);
  g_clear_pointer (&self->index, anim_sound_index_unref);
}

/* Also the way back to the start, since not every demuxer skips the encoder's delay again after a seek. */
static gboolean
open_file (AnimSoundStream *self, GError **error)
{
  close_file (self);
  forget_place (self);
  self->container = anim_container_open (self->path, error);
  if (!self->container)
    return FALSE;
  self->track = anim_container_find_stream (self->container, AVMEDIA_TYPE_AUDIO);
  if (!self->track)
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("It has no sound"));
  anim_container_choose_stream (self->container, self->track);
  self->codec = anim_decoder_new (self->track, 1, error);
  if (!self->codec)
    return FALSE;

  const char *format = self->container->iformat->name;
  gboolean is_pcm = g_str_has_prefix (self->codec->codec->name, "pcm_");

  self->counted = av_match_name (format, is_pcm ? "wav,w64,aiff,caf,au" : "flac,mp3") > 0;
  self->gapless = !self->counted && av_match_name (format, "ogg,wav,w64,aiff,caf,au,aac,ac3,eac3,wv") > 0;
  self->index = anim_sound_index_new (self->path);
  if (!decode_frame (self))
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its sound is empty or damaged"));
  if (!self->rate)
    self->rate = self->frame->sample_rate;
  if (self->rate < ANIM_LEAST_SAMPLE_RATE || self->rate > ANIM_MOST_SAMPLE_RATE)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("Its sound has %d samples a second; Pegbar reads %d to %d"),
                      self->rate, ANIM_LEAST_SAMPLE_RATE, ANIM_MOST_SAMPLE_RATE);
  self->stereo = anim_stereo_new (self->rate);
  place_frame (self);
  self->start = self->run.first;
  return TRUE;
}

/* Seeks to lead seconds before a landmark, and decodes up to it. FALSE if it landed too late. */
static gboolean
approach (AnimSoundStream *self, AnimLandmark landmark, double lead)
{
  gint64 timestamp = av_sat_sub64 (landmark.timestamp, llround (lead / av_q2d (self->track->time_base)));
  gint64 run_up = 0;

  if (av_seek_frame (self->container, self->track->index, timestamp, AVSEEK_FLAG_BACKWARD) < 0)
    return FALSE;
  avcodec_flush_buffers (self->codec);
  forget_place (self);
  if (self->counted)
    {
      advance (self);
      self->since = landmark.sample;
      return self->run.first <= landmark.sample - (gint64) (RUN_UP * self->rate);
    }
  self->sought = landmark;
  while (self->position <= landmark.position && decode_frame (self))
    {
      if (self->sought.position < 0)
        {
          place_frame (self);
          self->since = landmark.sample;
          return run_up >= (gint64) (RUN_UP * self->rate);
        }
      run_up += self->frame->nb_samples;
    }
  return FALSE;
}

/* Gets to somewhere from which reading on reaches a sample. */
static gboolean
go_before (AnimSoundStream *self, gint64 sample, GError **error)
{
  gboolean is_ahead = self->container && sample >= self->since;
  AnimLandmark landmark = { sample };

  if (is_ahead && sample - (gint64) WORTH_A_SEEK * self->rate < self->run.end)
    return TRUE;
  if (!self->container)
    return open_file (self, error);
  if (self->counted)
    landmark.timestamp = av_rescale_q (sample, (AVRational){ 1, self->rate }, self->track->time_base);
  else if (!anim_sound_index_find (self->index, sample, &landmark))
    return is_ahead || open_file (self, error);
  if (is_ahead && landmark.sample - self->rate < self->run.end)
    return TRUE;
  for (int tries = 0; tries < 4; tries++)
    {
      double lead = 1.5 * RUN_UP * (1 << (2 * tries));

      if (landmark.sample - self->start < (gint64) ((lead + RUN_UP) * self->rate))
        break;
      if (approach (self, landmark, lead))
        return TRUE;
    }
  return open_file (self, error);
}

AnimSoundStream *
anim_sound_stream_new (const char *path, const int *stop, GError **error)
{
  g_autoptr (AnimSoundStream) self = g_new0 (AnimSoundStream, 1);

  self->path = g_strdup (path);
  self->stop = stop;
  self->packet = av_packet_alloc ();
  self->frame = av_frame_alloc ();
  return open_file (self, error) ? g_steal_pointer (&self) : NULL;
}

void
anim_sound_stream_free (AnimSoundStream *self)
{
  close_file (self);
  av_packet_free (&self->packet);
  av_frame_free (&self->frame);
  g_free (self->path);
  g_free (self);
}

int
anim_sound_stream_get_rate (AnimSoundStream *self)
{
  return self->rate;
}

gboolean
anim_sound_stream_find_run (AnimSoundStream *self, gint64 sample, AnimSoundRun *out_run, GError **error)
{
  if (!go_before (self, sample, error))
    {
      close_file (self);
      return FALSE;
    }
  while (self->run.end <= sample)
    advance (self);
  *out_run = self->run;
  return !is_stopped (self) || anim_fail (error, ANIM_ERROR_CANCELLED, _ ("Cancelled"));
}

/* The end of the last packet, less the encoder's padding. */
static gint64
scan_to_end (AnimSoundStream *self)
{
  gboolean is_trimmed = g_str_equal (self->container->iformat->name, "ogg"); /* in its packets' durations */
  gint64 end = self->run.end;

  for (; av_read_frame (self->container, self->packet) >= 0; av_packet_unref (self->packet))
    {
      size_t size;
      const guint8 *skip = av_packet_get_side_data (self->packet, AV_PKT_DATA_SKIP_SAMPLES, &size);
      gint64 padding = skip && size >= 8 && !is_trimmed ? AV_RL32 (skip + 4) : 0;
      gint64 first = sample_at (self, self->packet->pts);
      gint64 length = sample_at (self, self->packet->duration);

      if (self->packet->stream_index == self->track->index && first != UNKNOWN && length > padding)
        end = MAX (end, first + length - padding);
    }
  return end;
}

void
anim_sound_stream_measure (AnimSoundStream *self, double *out_start, double *out_end)
{
  const char *format = self->container->iformat->name;
  gint64 length = sample_at (self, self->track->duration);

  /* The lengths that others state are guessed from the bit rate, or include the encoder's delay. */
  gboolean is_stated = length > 0 && (g_str_has_prefix (format, "mov,") || g_str_equal (format, "flac"));

  *out_start = (double) self->start / self->rate;
  *out_end = (double) (is_stated ? self->start + length : scan_to_end (self)) / self->rate;
}
