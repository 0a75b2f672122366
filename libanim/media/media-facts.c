#include "media/media-facts.h"

#include "base/error.h"
#include "base/limits.h"
#include "media/picture-decoder.h"
#include "media/sequence.h"
#include "media/video-survey.h"

#include <glib/gi18n-lib.h>

/* An error names no more sequences than this. */
#define MOST_LISTED 20

/* Numbers that are on average farther apart than this are dates or times of day. */
#define WIDEST_GAP 500

const char *const anim_media_type_names[] = { "still", "sequence", "video", "sound", NULL };

const char *const anim_video_extensions[] = { "mp4", "m4v",  "mov", "mkv", "webm", "avi", "mts", "m2ts", "ts",
                                              "mpg", "mpeg", "wmv", "flv", "mxf",  "ogv", "3gp", "apng", NULL };
const char *const anim_sound_extensions[] = { "wav", "flac", "mp3",  "ogg", "oga", "opus", "m4a",
                                              "aac", "aif",  "aiff", "caf", "wma", NULL };

/* MP3 and AAC need not say how long they are, and a guess from the first packets' bit rate can be far out. */
static double
measure_sound (AVFormatContext *container, AVStream *sound)
{
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  double seconds = 0;

  if (container->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE
      || av_get_exact_bits_per_sample (sound->codecpar->codec_id) > 0)
    return (double) container->duration / AV_TIME_BASE;
  anim_container_choose_stream (container, sound);
  for (; seconds <= ANIM_MAX_MEDIA_SECONDS && av_read_frame (container, packet) >= 0; av_packet_unref (packet))
    seconds += packet->stream_index == sound->index ? (double) packet->duration * av_q2d (sound->time_base) : 0;
  return seconds > 0 ? seconds : (double) container->duration / AV_TIME_BASE;
}

static gboolean
probe_sound (const char *path, AVFormatContext *container, AnimMediaFacts *out_facts, GError **error)
{
  AVStream *sound = anim_container_find_stream (container, AVMEDIA_TYPE_AUDIO);

  if (!sound)
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("It has neither picture nor sound"));
  *out_facts = (AnimMediaFacts){ ANIM_MEDIA_SOUND, .rate = ANIM_USUAL_RATE, .has_sound = TRUE,
                                 .seconds = measure_sound (container, sound) };
  if (sound->start_time != AV_NOPTS_VALUE)
    out_facts->origin = (double) sound->start_time * av_q2d (sound->time_base);
  return TRUE;
}

static gboolean
probe_container (const char *path, AnimMediaFacts *out_facts, GError **error)
{
  g_autoptr (AVFormatContext) container = anim_container_open (path, error);

  if (!container
      || !(anim_container_find_stream (container, AVMEDIA_TYPE_VIDEO) ? anim_video_survey : probe_sound) (
          path, container, out_facts, error))
    return FALSE;
  if (out_facts->seconds > ANIM_MAX_MEDIA_SECONDS)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("A video or a sound can last at most %d hours"),
                      ANIM_MAX_MEDIA_SECONDS / 3600);
  return (out_facts->seconds > 0 && fabs (out_facts->origin) <= ANIM_MAX_MEDIA_ORIGIN)
         || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("It is empty, or its timestamps make no sense"));
}

static gboolean
probe_still (const char *path, AnimMediaFacts *out_facts, GError **error)
{
  AnimPictureSize size = { 0 };
  g_autoptr (AnimSurface) surface = anim_picture_read (path, NULL, &size, error);

  *out_facts = (AnimMediaFacts){ ANIM_MEDIA_STILL, size.width, size.height, ANIM_USUAL_RATE };
  return surface != NULL;
}

gboolean
anim_media_probe (const char *path, AnimMediaFacts *out_facts, GError **error)
{
  AnimPictureSort sort = anim_picture_sniff (path);

  if (sort == ANIM_PICTURE_NONE)
    {
      if (!probe_container (path, out_facts, error))
        {
          anim_error_name_file (error, path);
          return FALSE;
        }
      if (out_facts->type == ANIM_MEDIA_STILL) /* a video of one picture is still read as a video */
        out_facts->type = ANIM_MEDIA_VIDEO;
      return TRUE;
    }
  return (sort == ANIM_PICTURE_MAY_MOVE && probe_container (path, out_facts, NULL)
          && out_facts->type == ANIM_MEDIA_VIDEO)
         || probe_still (path, out_facts, error);
}

static gboolean
refuse_folder (const char *folder, GPtrArray *sequences, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (sequences->len, MOST_LISTED); i++)
    {
      g_autofree char *line = anim_sequence_describe (sequences->pdata[i]);

      g_string_append_printf (list, "\n  %s", line);
    }
  if (sequences->len > MOST_LISTED)
    g_string_append (list, "\n  …");
  if (sequences->len == 0)
    anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This folder holds no pictures"));
  else
    anim_fail (error, ANIM_ERROR_AMBIGUOUS,
               _ ("This folder holds %u sequences; name one picture of the one that you mean:%s"),
               sequences->len, list->str);
  anim_error_name_file (error, folder);
  return FALSE;
}

static char *
find_in_sequence (const AnimSequence *sequence, AnimRate rate, AnimMediaFacts *out_facts, GError **error)
{
  g_autofree char *first = anim_sequence_dup_path (sequence, 0);
  gint64 count = anim_sequence_count_frames (sequence);
  double seconds = (double) count * rate.den / rate.num;

  if (count > ANIM_MAX_FRAME + 1 || seconds > ANIM_MAX_MEDIA_SECONDS)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("The pictures’ numbers span more frames than a shot can have"));
      anim_error_name_file (error, sequence->folder);
      return NULL;
    }
  if (!(count > 1 ? probe_still : anim_media_probe) (first, out_facts, error))
    return NULL;
  if (count > 1)
    *out_facts = (AnimMediaFacts){ ANIM_MEDIA_SEQUENCE, out_facts->width, out_facts->height, rate, seconds };
  return g_steal_pointer (&first);
}

char *
anim_media_find (const char *path, AnimRate rate, gboolean alone, AnimMediaFacts *out_facts, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      g_autoptr (GPtrArray) sequences = anim_sequence_list (absolute, error);

      return sequences && (sequences->len == 1 || refuse_folder (path, sequences, error))
                 ? find_in_sequence (sequences->pdata[0], rate, out_facts, error)
                 : NULL;
    }
  if (!anim_media_probe (path, out_facts, error))
    return NULL;

  g_autoptr (AnimSequence) sequence =
      out_facts->type == ANIM_MEDIA_STILL && !alone ? anim_sequence_find (absolute, TRUE, NULL) : NULL;

  if (!sequence || sequence->pictures->len == 1
      || anim_sequence_count_frames (sequence)
             > MIN ((gint64) WIDEST_GAP * (sequence->pictures->len - 1), ANIM_MAX_FRAME + 1))
    return g_steal_pointer (&absolute);
  return find_in_sequence (sequence, rate, out_facts, error);
}
