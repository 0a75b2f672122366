/* A file for each frame. Each thread takes runs of whole frames, since the next costs only what differs from
 * its last. Frames that look the same are rendered and encoded once. */
#include "base/error.h"
#include "base/parallel.h"
#include "io/export/export-frames.h"
#include "media/jpeg-writer.h"
#include "media/png-encoder.h"
#include "media/png-writer.h"
#include "media/tiff-writer.h"
#include "media/whole-file.h"

#include <glib/gi18n-lib.h>

/* Fewer threads are used than asked for if their pictures would add up to more than this. */
#define MAX_RASTER_BYTES ((gsize) 2 << 30)

#define LONGEST_RUN 24

/* One picture, and every frame that shows it. */
typedef struct
{
  guint64 plan_key;
  GArray *frames;
} Picture;

typedef struct
{
  ExportFrames *frames;
  AnimPngEncoder *encoder;
} Worker;

typedef struct
{
  const AnimExportPart *part;
  GPtrArray *pictures;
  GArray *run_starts; /* guint: among the pictures, and then their number */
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

static ExportFrames *
frames_new (const AnimExportPart *part)
{
  return export_frames_new (part, part->job.exporter == &anim_exporter_jpeg ? EXPORT_SRGB : EXPORT_OWN_SPACE,
                            anim_export_get_option (&part->job, ANIM_EXPORT_DEEP));
}

static gboolean
find_pictures (Sequence *sequence, const ExportFrames *frames, GError **error)
{
  const AnimExport *job = &sequence->part->job;
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (int frame = job->first_frame; frame <= job->last_frame; frame++)
    {
      guint64 key = export_frames_find_plan_key (frames, frame);
      Picture *picture = g_hash_table_lookup (by_key, &key);

      if (!anim_progress_check (sequence->part->progress, error))
        return FALSE;
      if (!picture)
        {
          picture = g_new (Picture, 1);
          *picture = (Picture){ key, g_array_new (FALSE, FALSE, sizeof frame) };
          g_hash_table_insert (by_key, &picture->plan_key, picture);
          g_ptr_array_add (sequence->pictures, picture);
        }
      g_array_append_val (picture->frames, frame);
    }
  return TRUE;
}

/* The bytes last until the worker's next picture. */
static GBytes *
encode (const AnimExportPart *part, Worker *worker, const AnimRows *rows)
{
  const AnimExport *job = &part->job;
  GBytes *icc = anim_profile_get_icc (part->doc->profile);
  gboolean smallest = anim_export_get_option (job, ANIM_EXPORT_SMALLEST);

  if (job->exporter == &anim_exporter_jpeg)
    return anim_jpeg_write (rows, anim_export_get_option (job, ANIM_EXPORT_QUALITY));
  if (job->exporter == &anim_exporter_tiff)
    return anim_tiff_write (rows, icc);
  if (smallest || rows->deep)
    return anim_png_write (rows, smallest ? ANIM_PNG_SMALLEST : ANIM_PNG_FAST, icc);
  if (!worker->encoder)
    worker->encoder = anim_png_encoder_new (rows->width, rows->height, icc);

  const GByteArray *png = anim_png_encoder_encode (worker->encoder, anim_rows_at (rows, 0, 0),
                                                   export_frames_get_band_keys (worker->frames));

  return g_bytes_new_static (png->data, png->len);
}

/* *bytes is the file of an earlier frame of the same picture, or NULL. */
static gboolean
export_frame (const Sequence *sequence, Worker *worker, int frame, GBytes **bytes, GError **error)
{
  const AnimExportPart *part = sequence->part;
  g_autofree char *path = export_dup_frame_path (&part->job, frame);

  /* Asked as late as possible, since another machine may be working on the same frames. */
  if (part->job.skip_existing && anim_file_is_whole (path))
    return TRUE;
  if (!*bytes || anim_export_get_option (&part->job, ANIM_EXPORT_BURN_FRAME))
    {
      const AnimRows *rows = export_frames_draw (worker->frames, frame, sequence->threads_per_picture, error);

      if (!rows)
        return FALSE;
      g_bytes_unref (*bytes);
      *bytes = encode (part, worker, rows);
    }
  if (!*bytes)
    {
      anim_fail (error, ANIM_ERROR_IO, _ ("Could not encode the picture"));
      anim_error_name_file (error, path);
      return FALSE;
    }

  AnimAtomicFile *file = export_write_file (path, *bytes, error);

  return file && export_part_take_file (part, file, error);
}

static gboolean
export_picture (const Sequence *sequence, Worker *worker, GArray *frames, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  for (guint i = 0; i < frames->len; i++)
    {
      if (!anim_progress_check (sequence->part->progress, error)
          || !export_frame (sequence, worker, g_array_index (frames, int, i), &bytes, error))
        return FALSE;
      anim_progress_advance (sequence->part->progress, 1);
    }
  return TRUE;
}

static gboolean
export_run (int index, int thread, gpointer data, GError **error)
{
  Sequence *sequence = data;
  Worker *worker = &sequence->workers[thread];
  const guint *starts = &g_array_index (sequence->run_starts, guint, index);

  if (!worker->frames)
    worker->frames = frames_new (sequence->part);
  for (guint i = starts[0]; i < starts[1]; i++)
    if (!export_picture (sequence, worker, ((Picture *) sequence->pictures->pdata[i])->frames, error))
      return FALSE;
  return TRUE;
}

/* They get shorter towards the end, so that the threads finish together. */
static GArray *
cut_into_runs (guint n_pictures, guint threads)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint start = 0; start < n_pictures;
       start += CLAMP ((n_pictures - start) / (2 * threads), 1, LONGEST_RUN))
    g_array_append_val (starts, start);
  return g_array_append_val (starts, n_pictures);
}

static gboolean
run (const AnimExportPart *part, GError **error)
{
  g_autoptr (GPtrArray) pictures = g_ptr_array_new_with_free_func (picture_free);
  g_autoptr (ExportFrames) frames = frames_new (part);
  Sequence sequence = { part, pictures };
  gsize raster_bytes = export_frames_measure (frames);
  int threads = anim_parallel_threads (part->job.threads);

  if (!find_pictures (&sequence, frames, error))
    return FALSE;

  int side_by_side = MAX (MIN ((int) MIN (MAX_RASTER_BYTES / raster_bytes, pictures->len), threads), 1);
  g_autoptr (GArray) starts = cut_into_runs (pictures->len, (guint) side_by_side);

  sequence.run_starts = starts;
  sequence.threads_per_picture = threads / side_by_side;

  gboolean done = anim_parallel_for ((int) starts->len - 1, side_by_side, export_run, &sequence, error);

  for (int i = 0; i < side_by_side; i++)
    {
      g_clear_pointer (&sequence.workers[i].frames, export_frames_free);
      g_clear_pointer (&sequence.workers[i].encoder, anim_png_encoder_free);
    }
  return done;
}

#define OPTIONS (FILM_OPTIONS | ANIM_EXPORT_BIT (FIRST_FILE) | ANIM_EXPORT_BIT (WAV))

const AnimExporter anim_exporter_png = { "png",
                                         N_ ("PNG sequence"),
                                         "png",
                                         .options =
                                             OPTIONS | ANIM_EXPORT_BIT (DEEP) | ANIM_EXPORT_BIT (SMALLEST),
                                         .largest_side = ANIM_MAX_CANVAS,
                                         .has_alpha = TRUE,
                                         .is_sequence = TRUE,
                                         .run = run };

const AnimExporter anim_exporter_jpeg = { "jpeg",
                                          N_ ("JPEG sequence"),
                                          "jpg",
                                          "jpeg",
                                          .options = OPTIONS | ANIM_EXPORT_BIT (QUALITY),
                                          .largest_side = ANIM_MAX_CANVAS,
                                          .is_sequence = TRUE,
                                          .run = run };

const AnimExporter anim_exporter_tiff = { "tiff",
                                          N_ ("TIFF sequence"),
                                          "tif",
                                          "tiff",
                                          .options = OPTIONS | ANIM_EXPORT_BIT (DEEP),
                                          .largest_side = ANIM_MAX_CANVAS,
                                          .has_alpha = TRUE,
                                          .is_sequence = TRUE,
                                          .run = run };
