#include "io/export/export-frames.h"

#include "base/identity.h"
#include "io/export/burn-in.h"
#include "render/raster.h"
#include "render/stack.h"

struct ExportFrames
{
  const AnimExportPart *part;
  AnimPlanOptions options;
  gboolean deep, numbered, named;

  AnimRaster *raster; /* NULL until a frame is drawn */
  guint64 plan_key;
  guint64 *band_keys;
  gboolean held;
  BurnIn number, name;
};

ExportFrames *
export_frames_new (const AnimExportPart *part, ExportSpace space, gboolean deep)
{
  static const AnimColour white = { 1, 1, 1, 1 };
  const AnimExport *job = &part->job;
  /* The camera draws at the size wanted, which keeps all the paper's detail. Pixel art is scaled afterwards, so
   * that it stays on the camera's own grid. */
  gboolean direct = job->resample == ANIM_RESAMPLE_SMOOTH;
  ExportFrames frames = {
    .part = part,
    .options = { .background = job->background,
                 .matte = job->exporter->has_alpha ? NULL : &white,
                 .only_layers = job->only_layers,
                 .to_srgb = space == EXPORT_SRGB,
                 .camera = TRUE,
                 .width = direct ? job->width : 0,
                 .height = direct ? job->height : 0,
                 .references = anim_export_get_option (job, ANIM_EXPORT_REFERENCES)
                                   ? ANIM_REFERENCES_ALL
                                   : ANIM_REFERENCES_EXPORTED },
    .deep = deep,
    .numbered = anim_export_get_option (job, ANIM_EXPORT_BURN_FRAME),
    .named = anim_export_get_option (job, ANIM_EXPORT_BURN_NAME) && job->shot_name,
    .band_keys = g_new (guint64, anim_tiles_across (job->height)),
  };

  return g_memdup2 (&frames, sizeof frames);
}

void
export_frames_free (ExportFrames *frames)
{
  g_clear_pointer (&frames->raster, anim_raster_free);
  g_free (frames->number.covered.data);
  g_free (frames->name.covered.data);
  g_free (frames->band_keys);
  g_free (frames);
}

guint64
export_frames_find_plan_key (const ExportFrames *frames, int frame)
{
  g_autoptr (AnimPlan) plan = anim_plan_new (frames->part->doc, frame, &frames->options);

  return plan->key;
}

guint64
export_frames_find_key (const ExportFrames *frames, int frame)
{
  return frames->numbered ? (guint64) frame : export_frames_find_plan_key (frames, frame);
}

gsize
export_frames_measure (const ExportFrames *frames)
{
  const AnimExport *job = &frames->part->job;
  g_autoptr (AnimPlan) plan = anim_plan_new (frames->part->doc, job->first_frame, &frames->options);

  return ((gsize) plan->width * plan->height + (gsize) job->width * job->height * (frames->deep ? 2 : 1))
         * sizeof (AnimPixel);
}

static void
burn_in (ExportFrames *frames, const AnimRows *rows, int frame)
{
  const AnimExport *job = &frames->part->job;
  g_autofree char *number = g_strdup_printf ("%04d", frame + job->first_number);

  if (frames->numbered)
    frames->number = burn_in_put (rows, number, TRUE, rows->width);
  if (frames->named && frames->number.area.width < rows->width)
    frames->name = burn_in_put (rows, job->shot_name, FALSE, rows->width - frames->number.area.width);

  int top = rows->height - MAX (frames->number.area.height, frames->name.area.height);

  for (int band = top / ANIM_TILE_SIZE; top < rows->height && band < anim_tiles_across (rows->height); band++)
    frames->band_keys[band] = anim_key_mix_pair (frames->band_keys[band], band, frames->numbered ? frame : 0);
}

const AnimRows *
export_frames_draw (ExportFrames *frames, int frame, int threads, GError **error)
{
  const AnimExport *job = &frames->part->job;
  g_autoptr (AnimPlan) plan = anim_plan_new (frames->part->doc, frame, &frames->options);
  gboolean same = frames->raster && plan->key == frames->plan_key;

  if (!anim_progress_check (frames->part->progress, error))
    return NULL;
  if (!frames->raster)
    frames->raster = (frames->deep ? anim_raster_new_deep
                                   : anim_raster_new_for_plan) (plan, job->width, job->height, job->resample);

  const AnimRows *rows = anim_raster_get_rows (frames->raster);

  frames->held = same && !frames->numbered;
  if (frames->held)
    return rows;
  burn_in_take_off (&frames->name, rows);
  burn_in_take_off (&frames->number, rows);
  if (!same && !anim_raster_draw (frames->raster, plan, threads, error))
    return NULL;
  frames->plan_key = plan->key;
  memcpy (frames->band_keys, anim_raster_get_band_keys (frames->raster),
          anim_tiles_across (rows->height) * sizeof (guint64));
  burn_in (frames, rows, frame);
  return rows;
}

gboolean
export_frames_is_held (const ExportFrames *frames)
{
  return frames->held;
}

const guint64 *
export_frames_get_band_keys (const ExportFrames *frames)
{
  return frames->band_keys;
}

const AnimRect *
export_frames_get_changes (const ExportFrames *frames)
{
  return frames->numbered || frames->named ? NULL : anim_raster_get_changes (frames->raster);
}
