#include "media/media-facts.h"

#include "base/error.h"
#include "media/container.h"

#include <glib/gi18n-lib.h>

const char *const anim_media_type_names[] = { "still", "sequence", "video", "sound", NULL };

const char *const anim_video_extensions[] = { "mp4", "m4v",  "mov", "mkv", "webm", "avi", "mts", "m2ts", "ts",
                                              "mpg", "mpeg", "wmv", "flv", "mxf",  "ogv", "3gp", "apng", NULL };
const char *const anim_sound_extensions[] = { "wav", "flac", "mp3",  "ogg", "oga", "opus", "m4a",
                                              "aac", "aif",  "aiff", "caf", "wma", NULL };

gboolean
anim_media_probe (const char *path, AnimMediaFacts *out_facts, GError **error)
{
  g_autoptr (AVFormatContext) container = anim_container_open (path, error);
  AVStream *sound = container ? anim_container_find_stream (container, AVMEDIA_TYPE_AUDIO) : NULL;

  if (!sound)
    return container && anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("It has no sound"));
  *out_facts = (AnimMediaFacts){ ANIM_MEDIA_SOUND, .rate = { 24, 1 }, .has_sound = TRUE,
                                 .seconds = (double) container->duration / AV_TIME_BASE };
  if (sound->start_time != AV_NOPTS_VALUE)
    out_facts->origin = (double) sound->start_time * av_q2d (sound->time_base);
  return TRUE;
}
