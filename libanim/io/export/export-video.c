/* Video with its sound, and sound alone. */
#include "base/parallel.h"
#include "io/export/export-frames.h"
#include "media/video-encoder.h"
#include "render/sound-mix.h"

#include <glib/gi18n-lib.h>

#define SOUND_BLOCK 4096 /* samples */

/* The nearest to its start. Counted from frame 0, so that the sounds of two ranges that meet do too. */
static gint64
sample_of (int frame, AnimRate rate)
{
  return export_count_ticks (frame, rate, ANIM_SAMPLE_RATE);
}

static gboolean
add_sound (const AnimExportPart *part, AnimVideoEncoder *encoder, AnimMixer *mixer, int frame, GError **error)
{
  float pairs[2 * SOUND_BLOCK];
  gint64 end = sample_of (frame + 1, part->doc->rate);

  for (gint64 at = sample_of (frame, part->doc->rate); at < end; at += SOUND_BLOCK)
    {
      int count = (int) MIN (end - at, SOUND_BLOCK);

      if (!anim_progress_check (part->progress, error) || !anim_mixer_read (mixer, at, count, pairs, error)
          || !anim_video_encoder_add_sound (encoder, pairs, count, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_picture (AnimVideoEncoder *encoder, ExportFrames *frames, int frame, int threads, GError **error)
{
  const AnimRows *rows = export_frames_draw (frames, frame, threads, error);

  return rows
         && anim_video_encoder_add (encoder, export_frames_is_held (frames) ? NULL : rows,
                                    export_frames_get_changes (frames), error);
}

static gboolean
write_video (const AnimExportPart *part, AnimAtomicFile *file, GError **error)
{
  const AnimExport *job = &part->job;
  AnimVideoFormat format = job->exporter->variant;
  gboolean audible = format == ANIM_VIDEO_WAV
                     || (anim_doc_is_audible (part->doc) && !anim_export_get_option (job, ANIM_EXPORT_SILENT));
  AnimVideo video = { .format = format,
                      .width = job->width,
                      .height = job->height,
                      .deep = format == ANIM_VIDEO_MOV || anim_export_get_option (job, ANIM_EXPORT_DEEP),
                      .rate = part->doc->rate,
                      .quality = anim_export_get_option (job, ANIM_EXPORT_QUALITY),
                      .sample_rate = audible ? ANIM_SAMPLE_RATE : 0,
                      .threads = job->threads };
  g_autoptr (AnimVideoEncoder) encoder = anim_video_encoder_new (file, &video, error);
  g_autoptr (ExportFrames) frames =
      format == ANIM_VIDEO_WAV ? NULL : export_frames_new (part, EXPORT_SRGB, video.deep);
  g_autoptr (AnimMixer) mixer = audible ? anim_mixer_new (part->doc) : NULL;
  int threads = anim_parallel_threads (job->threads);

  if (!encoder)
    return FALSE;
  for (int frame = job->first_frame; frame <= job->last_frame; frame++)
    {
      if ((frames && !add_picture (encoder, frames, frame, threads, error))
          || (mixer && !add_sound (part, encoder, mixer, frame, error)))
        return FALSE;
      anim_progress_advance (part->progress, 1);
    }
  return anim_progress_check (part->progress, error) && anim_video_encoder_finish (encoder, error);
}

static gboolean
run (const AnimExportPart *part, GError **error)
{
  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (part->job.path, ANIM_REPEATABLE, error);

  return file && write_video (part, file, error)
         && export_part_take_file (part, g_steal_pointer (&file), error);
}

static gboolean
is_available (int format)
{
  return anim_video_format_is_available (format);
}

#define VIDEO(format, more)                                                                                    \
  .options = FILM_OPTIONS | ANIM_EXPORT_BIT (SILENT) | (more), .largest_side = ANIM_MAX_VIDEO, .run = run,     \
  .is_available = is_available, .variant = (format)

const AnimExporter anim_exporter_mp4 = { "mp4", N_ ("MP4 video (H.264)"), "mp4",
                                         VIDEO (ANIM_VIDEO_MP4, ANIM_EXPORT_BIT (QUALITY)) };

const AnimExporter anim_exporter_webm = { "webm", N_ ("WebM video (VP9)"), "webm",
                                          VIDEO (ANIM_VIDEO_WEBM, ANIM_EXPORT_BIT (QUALITY)),
                                          .has_alpha = TRUE };

const AnimExporter anim_exporter_mov = { "mov", N_ ("MOV video (ProRes 4444)"), "mov",
                                         VIDEO (ANIM_VIDEO_MOV, 0), .has_alpha = TRUE };

const AnimExporter anim_exporter_mkv = { "mkv", N_ ("MKV video (FFV1, lossless)"), "mkv",
                                         VIDEO (ANIM_VIDEO_MKV, ANIM_EXPORT_BIT (DEEP)), .has_alpha = TRUE };

const AnimExporter anim_exporter_wav = { "wav",      N_ ("WAV (sound only)"),      "wav",
                                         .run = run, .is_available = is_available, .variant = ANIM_VIDEO_WAV };
