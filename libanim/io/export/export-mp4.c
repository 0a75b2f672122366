/* H.264 video. It has no alpha, so whatever is transparent is shown on white. */
#include "base/parallel.h"
#include "io/export/export.h"
#include "media/video-encoder.h"
#include "render/raster.h"

#include <glib/gi18n-lib.h>

static gboolean
run (AnimDoc *doc, const AnimExport *job, AnimProgress *progress, GError **error)
{
  const AnimColour white = { 1, 1, 1, 1 };
  AnimPlanOptions options = anim_export_get_plan_options (job);
  int threads = anim_parallel_threads (job->threads);
  g_autoptr (AnimVideoEncoder) encoder =
      anim_video_encoder_new (job->path, job->width, job->height, doc->rate, job->threads, error);
  g_autoptr (AnimRaster) raster = NULL;
  guint64 shown = 0;

  if (!encoder)
    return FALSE;
  options.matte = &white;
  options.to_srgb = TRUE;
  for (int frame = job->first_frame; frame <= job->last_frame; frame++)
    {
      g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, &options);
      gboolean held = frame > job->first_frame && plan->key == shown;

      if (!raster)
        raster = anim_raster_new_for_plan (plan, job->width, job->height, job->resample);
      if (!anim_progress_check (progress, error) || (!held && !anim_raster_draw (raster, plan, threads, error))
          || !anim_video_encoder_add (encoder, held ? NULL : anim_raster_get_pixels (raster), error))
        return FALSE;
      shown = plan->key;
      anim_progress_advance (progress, 1);
    }
  return anim_progress_check (progress, error) && anim_video_encoder_finish (encoder, error);
}

const AnimExporter anim_exporter_mp4 = { "mp4",          N_ ("MP4 video (H.264)"),        "mp4", FALSE,
                                         ANIM_MAX_VIDEO, anim_video_encoder_is_available, run };
