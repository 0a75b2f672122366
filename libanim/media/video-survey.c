#include "media/video-survey.h"

#include "base/limits.h"
#include "media/video-decoder.h"

#define SAMPLED_PACKETS 240

/* The last of those may lack pictures that come between them, but are stored later. */
#define REORDERED_PACKETS 16

#define TAIL_SECONDS 2

/* A rate that is finer than the pictures need is taken only up to this. GIF counts in hundredths. */
#define FINEST_GRID 100

typedef struct
{
  AVFormatContext *container;
  AVStream *stream;
  double tick;
  GArray *stamps; /* gint64: of the first pictures */
  gint64 n_packets;
  gint64 last_stamp, last_length;
  gint64 first_decoded, last_decoded; /* times of decoding, for where those of showing are lacking */
  gboolean lacks_stamps;
  double end_of_all; /* streams, in seconds */
} Survey;

/* Gives whether it reached the end. */
static gboolean
read_packets (Survey *survey, gint64 most)
{
  g_autoptr (AVPacket) packet = av_packet_alloc ();

  for (; survey->n_packets < most; av_packet_unref (packet))
    {
      if (av_read_frame (survey->container, packet) < 0)
        return TRUE;

      gint64 stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
      const AVStream *own = survey->container->streams[packet->stream_index];

      if (stamp != AV_NOPTS_VALUE)
        survey->end_of_all =
            fmax (survey->end_of_all, ((double) stamp + (double) packet->duration) * av_q2d (own->time_base));
      if (own != survey->stream || packet->flags & AV_PKT_FLAG_DISCARD)
        continue;
      survey->n_packets++;
      survey->lacks_stamps |= packet->pts == AV_NOPTS_VALUE;
      if (survey->n_packets == 1)
        survey->first_decoded = packet->dts;
      survey->last_decoded = packet->dts;
      if (stamp != AV_NOPTS_VALUE && survey->n_packets <= SAMPLED_PACKETS)
        g_array_append_val (survey->stamps, stamp);
      if (stamp != AV_NOPTS_VALUE && stamp >= survey->last_stamp)
        {
          survey->last_stamp = stamp;
          survey->last_length = packet->duration;
        }
    }
  return FALSE;
}

static void
read_tail (Survey *survey, const AnimVideoTraits *traits)
{
  double declared = (double) survey->container->duration / AV_TIME_BASE;
  gint64 before = survey->n_packets;

  for (double back = TAIL_SECONDS; traits->seeks && back < declared && survey->n_packets == before;)
    {
      gint64 stamp = av_sat_add64 (traits->origin, (gint64) fmin ((declared - back) / survey->tick, 1e18));

      if (av_seek_frame (survey->container, survey->stream->index, stamp, AVSEEK_FLAG_BACKWARD) < 0)
        break;
      read_packets (survey, G_MAXINT64);
      back *= 2;
      if (survey->n_packets == before && back >= declared)
        av_seek_frame (survey->container, survey->stream->index, traits->origin, AVSEEK_FLAG_BACKWARD);
    }
  read_packets (survey, G_MAXINT64);
}

static int
compare_stamps (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

/* One of the usual rates if it is that near, as a part of it, and otherwise a plain fraction. */
static AnimRate
tidy_rate (double fps, double tolerance)
{
  static const int usual[] = { 1,  2,  3,  4,  5,  6,  8,  10, 12,  15,  16, 18,
                               20, 24, 25, 30, 48, 50, 60, 90, 100, 120, 240 };
  AVRational best = av_d2q (CLAMP (fps, 0.01, ANIM_MAX_FPS), 1001);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (usual); i++)
    {
      int whole = usual[i / 2];
      AVRational rate = i % 2 && whole % 6 == 0 ? (AVRational){ whole * 1000, 1001 } : (AVRational){ whole, 1 };

      if (fabs (av_q2d (rate) / fps - 1) < tolerance)
        {
          tolerance = fabs (av_q2d (rate) / fps - 1);
          best = rate;
        }
    }
  return (AnimRate){ best.num, best.den };
}

/* gaps are the ticks between pictures, in order of time. */
static gboolean
fits (const Survey *survey, GArray *gaps, AnimRate rate)
{
  double time = 0;
  double snapped = 0;
  double shortest = INFINITY;

  for (guint i = 0; i < gaps->len; i++)
    {
      double before = snapped;

      time += (double) g_array_index (gaps, gint64, i) * survey->tick;
      if (!anim_video_snap (time, survey->tick, rate, &snapped) || snapped == before)
        return FALSE;
      shortest = fmin (shortest, (snapped - before) * rate.num / rate.den);
    }
  return shortest < 1.5 || rate.num <= (gint64) FINEST_GRID * rate.den;
}

static double
find_stated_rate (const Survey *survey)
{
#if LIBAVCODEC_VERSION_MAJOR >= 61
  /* For a bare stream, newer FFmpeg gives 25 as the average whatever the stream itself says. */
  if (survey->stamps->len == 0 && survey->stream->codecpar->framerate.num > 0)
    return av_q2d (survey->stream->codecpar->framerate);
#endif
  return av_q2d (survey->stream->avg_frame_rate);
}

/* The container's own word counts only if the timestamps bear it out. */
static AnimRate
find_rate (const Survey *survey, gboolean whole)
{
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (gint64));
  int count = (int) survey->stamps->len - (whole ? 0 : REORDERED_PACKETS);
  double stated = find_stated_rate (survey);
  double guessed = av_q2d (survey->stream->r_frame_rate);
  double total = 0;
  gint64 unit = 0;

  g_array_sort (survey->stamps, compare_stamps);
  for (int i = 1; i < count; i++)
    {
      gint64 gap = av_sat_sub64 (g_array_index (survey->stamps, gint64, i),
                                 g_array_index (survey->stamps, gint64, i - 1));

      if (gap > 0)
        g_array_append_val (gaps, gap);
      total += (double) gap * survey->tick;
      unit = av_gcd (unit, gap);
    }
  if (gaps->len == 0)
    return tidy_rate (stated > 0 ? stated : 24, 1e-4);

  /* A GIF states no rate, and its last picture's length counts as much as the others'. */
  if (survey->tick >= 1.0 / FINEST_GRID || survey->stream->codecpar->codec_id == AV_CODEC_ID_APNG)
    {
      unit = av_gcd (unit, whole ? MAX (survey->last_length, 0) : 0);
      stated = guessed = unit > 1 ? 1 / ((double) unit * survey->tick) : NAN;
    }

  const AnimRate candidates[] = { tidy_rate (stated > 0 ? stated : ANIM_MAX_FPS, 5e-4),
                                  tidy_rate (stated > 0 ? stated : ANIM_MAX_FPS, 1e-5),
                                  tidy_rate (guessed > 0 ? guessed : ANIM_MAX_FPS, 1e-4),
                                  tidy_rate (round (gaps->len / total), 1e-4),
                                  tidy_rate (gaps->len / total, 0.002),
                                  tidy_rate (1 / ((double) unit * survey->tick), 1e-4) };

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    if (fits (survey, gaps, candidates[i]))
      return candidates[i];
  g_array_sort (gaps, compare_stamps);

  gint64 median = g_array_index (gaps, gint64, gaps->len / 2);

  return tidy_rate (1 / ((double) median * survey->tick), 0.05);
}

static double
snap (const Survey *survey, double ticks, AnimRate rate)
{
  double time = ticks * survey->tick;

  anim_video_snap (time, survey->tick, rate, &time);
  return time;
}

/* In seconds. It is the difference of two rounded times, or else a guess. */
static double
find_last_length (const Survey *survey, AnimRate rate)
{
  double frame = (double) rate.den / rate.num;
  double stated = (double) survey->last_length * survey->tick;
  double whole = fmax (round (stated / frame), 1) * frame;

  return stated <= 0 || fabs (stated - whole) < 0.999 * survey->tick ? whole : stated;
}

static double
find_length (const Survey *survey, const AnimVideoTraits *traits, AnimRate rate)
{
  const AVFormatContext *container = survey->container;
  double declared = (double) container->duration / AV_TIME_BASE;
  gint64 last = av_sat_sub64 (survey->last_stamp, traits->origin);

  if (survey->stamps->len == 0)
    return (double) survey->n_packets * rate.den / rate.num;

  /* One that is cut short keeps its length, so that the part that is missing is an error and not just gone. */
  if (container->duration_estimation_method == AVFMT_DURATION_FROM_STREAM && survey->end_of_all < declared - 1
      && traits->seeks)
    return declared;
  if (survey->lacks_stamps && survey->first_decoded != AV_NOPTS_VALUE && survey->last_decoded != AV_NOPTS_VALUE)
    last = MAX (last, av_sat_sub64 (survey->last_decoded, survey->first_decoded));
  return fmax (snap (survey, (double) last, rate), 0) + find_last_length (survey, rate);
}

/* AVI has only times of decoding. A picture is stamped as it leaves the decoder, which is later by as many as
 * that holds back, while the sound is timed from the first one that goes in. */
static gint64
find_origin (const Survey *survey, const AnimVideoTraits *traits)
{
  return g_str_equal (survey->container->iformat->name, "avi") && survey->first_decoded != AV_NOPTS_VALUE
             ? survey->first_decoded
             : traits->origin;
}

gboolean
anim_video_survey (const char *path, AVFormatContext *container, AnimMediaFacts *out_facts, GError **error)
{
  g_autoptr (AnimVideoDecoder) decoder = anim_video_decoder_new (path, ANIM_USUAL_RATE, 1, error);
  g_autoptr (GArray) stamps = g_array_new (FALSE, FALSE, sizeof (gint64));
  AVStream *stream = anim_container_find_stream (container, AVMEDIA_TYPE_VIDEO);
  Survey survey = { container, stream, av_q2d (stream->time_base), stamps, .last_stamp = G_MININT64 };

  if (!decoder)
    return FALSE;

  const AnimVideoTraits *traits = anim_video_decoder_get_traits (decoder);
  gboolean whole = read_packets (&survey, SAMPLED_PACKETS);
  AnimRate rate = find_rate (&survey, whole);

  if (!whole)
    read_tail (&survey, traits);
  *out_facts = (AnimMediaFacts){ survey.n_packets > 1 ? ANIM_MEDIA_VIDEO : ANIM_MEDIA_STILL,
                                 traits->width,
                                 traits->height,
                                 rate,
                                 find_length (&survey, traits, rate),
                                 anim_container_find_stream (container, AVMEDIA_TYPE_AUDIO) != NULL,
                                 (double) find_origin (&survey, traits) * survey.tick };
  return TRUE;
}
