/* PNG sequences. Each thread takes whole frames, and frames that look the same are rendered and encoded once.
 */
#include "base/atomic-file.h"
#include "base/parallel.h"
#include "io/export/export.h"
#include "media/png-encoder.h"
#include "render/raster.h"

#include <glib/gi18n-lib.h>

/* Fewer threads are used than asked for if their pictures would add up to more than this. */
#define MAX_RASTER_BYTES ((gsize) 2 << 30)

/* One picture, and every frame that shows it. */
typedef struct
{
  guint64 plan_key;
  GArray *frames;
} Picture;

typedef struct
{
  AnimRaster *raster;
  AnimPngEncoder *encoder;
} Worker;

typedef struct
{
  AnimDoc *doc;
  const AnimExport *job;
  AnimPlanOptions options;
  AnimProgress *progress;
  GPtrArray *pictures;
  int threads_per_picture;
  Worker workers[ANIM_MAX_THREADS];
} Sequence;

static void
picture_free (gpointer data)
{
  Picture *picture = data;

  g_array_unref (picture->frames);
  g_free (picture);
}

static gboolean
find_pictures (Sequence *sequence, GError **error)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (int frame = sequence->job->first_frame; frame <= sequence->job->last_frame; frame++)
    {
      g_autoptr (AnimPlan) plan = anim_plan_new (sequence->doc, frame, &sequence->options);
      Picture *picture = g_hash_table_lookup (by_key, &plan->key);

      if (!anim_progress_check (sequence->progress, error))
        return FALSE;
      if (!picture)
        {
          picture = g_new (Picture, 1);
          *picture = (Picture){ plan->key, g_array_new (FALSE, FALSE, sizeof frame) };
          g_hash_table_insert (by_key, &picture->plan_key, picture);
          g_ptr_array_add (sequence->pictures, picture);
        }
      g_array_append_val (picture->frames, frame);
    }
  return TRUE;
}

static gboolean
write_frame (const Sequence *sequence, int frame, const GByteArray *png, GError **error)
{
  g_autofree char *path = anim_export_get_path (sequence->job, frame);
  g_autoptr (AnimAtomicFile) file = anim_progress_check (sequence->progress, error)
                                        ? anim_atomic_file_new (path, ANIM_REPEATABLE, error)
                                        : NULL;

  if (!file || !anim_atomic_file_write (file, png->data, png->len, error)
      || !anim_atomic_file_commit (file, error))
    return FALSE;
  anim_progress_advance (sequence->progress, 1);
  return TRUE;
}

static gboolean
export_picture (int index, int thread, gpointer data, GError **error)
{
  Sequence *sequence = data;
  const AnimExport *job = sequence->job;
  Worker *worker = &sequence->workers[thread];
  GArray *frames = ((Picture *) sequence->pictures->pdata[index])->frames;
  g_autoptr (AnimPlan) plan = anim_plan_new (sequence->doc, g_array_index (frames, int, 0), &sequence->options);

  if (!worker->raster)
    {
      worker->raster = anim_raster_new_for_plan (plan, job->width, job->height, job->resample);
      worker->encoder =
          anim_png_encoder_new (job->width, job->height, anim_profile_get_icc (sequence->doc->profile));
    }
  if (!anim_raster_draw (worker->raster, plan, sequence->threads_per_picture, error))
    return FALSE;

  const GByteArray *png = anim_png_encoder_encode (worker->encoder, anim_raster_get_pixels (worker->raster),
                                                   anim_raster_get_band_keys (worker->raster));

  for (guint i = 0; i < frames->len; i++)
    if (!write_frame (sequence, g_array_index (frames, int, i), png, error))
      return FALSE;
  return TRUE;
}

static gboolean
run (AnimDoc *doc, const AnimExport *job, AnimProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) pictures = g_ptr_array_new_with_free_func (picture_free);
  Sequence sequence = { .doc = doc,
                        .job = job,
                        .options = anim_export_get_plan_options (job),
                        .progress = progress,
                        .pictures = pictures };
  g_autoptr (AnimPlan) first = anim_plan_new (doc, job->first_frame, &sequence.options);
  gsize raster_bytes =
      ((gsize) first->width * first->height + (gsize) job->width * job->height) * sizeof (AnimPixel);
  int threads = anim_parallel_threads (job->threads);

  if (!find_pictures (&sequence, error))
    return FALSE;

  int side_by_side = (int) CLAMP (MIN (MAX_RASTER_BYTES / raster_bytes, pictures->len), 1, (gsize) threads);

  sequence.threads_per_picture = threads / side_by_side;

  gboolean done = anim_parallel_for ((int) pictures->len, side_by_side, export_picture, &sequence, error);

  for (int i = 0; i < side_by_side; i++)
    {
      g_clear_pointer (&sequence.workers[i].raster, anim_raster_free);
      g_clear_pointer (&sequence.workers[i].encoder, anim_png_encoder_free);
    }
  return done;
}

const AnimExporter anim_exporter_png = { "png", N_ ("PNG sequence"), "png", TRUE, ANIM_MAX_CANVAS, NULL, run };
