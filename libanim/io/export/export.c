#include "base/error.h"
#include "base/text.h"
#include "doc/camera.h"
#include "io/clips/clip-writer.h"
#include "io/export/export-part.h"
#include "media/whole-file.h"

#include <glib/gi18n-lib.h>
#include <math.h>

const AnimExporter *const anim_exporters[] = { &anim_exporter_mp4,
                                               &anim_exporter_webm,
                                               &anim_exporter_mov,
                                               &anim_exporter_mkv,
                                               &anim_exporter_png,
                                               &anim_exporter_jpeg,
                                               &anim_exporter_tiff,
                                               &anim_exporter_gif,
                                               &anim_exporter_apng,
                                               &anim_exporter_webp,
                                               &anim_exporter_sheet,
                                               &anim_exporter_wav,
                                               NULL };

gboolean
anim_exporter_takes_path (const AnimExporter *exporter, const char *path)
{
  return anim_path_has_extension (path, exporter->extension)
         || (exporter->other_extension && anim_path_has_extension (path, exporter->other_extension));
}

const AnimExporter *
anim_exporter_find (const char *path)
{
  for (const AnimExporter *const *exporter = anim_exporters; *exporter; exporter++)
    if (anim_exporter_takes_path (*exporter, path))
      return *exporter;
  return NULL;
}

const AnimExporter *
anim_exporter_find_named (const char *name)
{
  for (const AnimExporter *const *exporter = anim_exporters; *exporter; exporter++)
    if (g_str_equal ((*exporter)->name, name))
      return *exporter;
  return NULL;
}

gboolean
anim_exporter_is_available (const AnimExporter *exporter)
{
  return !exporter->is_available || exporter->is_available (exporter->variant);
}

AnimExport
anim_export_default (AnimDoc *doc, const char *path)
{
  AnimExport job = { .path = path,
                     .exporter = anim_exporter_find (path),
                     .first_frame = anim_doc_get_first_frame (doc),
                     .last_frame = anim_doc_get_last_frame (doc),
                     .width = anim_doc_get_picture (doc).width,
                     .height = anim_doc_get_picture (doc).height };

  for (int i = 0; i < ANIM_N_EXPORT_OPTIONS; i++)
    job.options[i] = anim_export_options[i].usual;
  return job;
}

AnimExport
anim_export_from_settings (AnimDoc *doc, const AnimExportSettings *settings)
{
  AnimExport job = anim_export_default (doc, settings->path);

  job.exporter = anim_exporter_find_named (settings->format);
  if (anim_time_compare (settings->start, settings->end) != 0)
    {
      job.first_frame = anim_doc_frame_of (doc, settings->start);
      job.last_frame = anim_doc_frame_of (doc, settings->end) - 1;
    }
  job.first_number = doc->first_number;
  job.width = MAX ((int) lround (job.width * settings->scale), 1);
  job.height = MAX ((int) lround (job.height * settings->scale), 1);
  job.resample = settings->resample;
  job.background = settings->has_background ? &settings->background : NULL;
  job.left_out = settings->left_out;
  memcpy (job.options, settings->options, sizeof job.options);
  return job;
}

static gboolean
refuse_extension (const AnimExporter *wanted, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (const AnimExporter *const *exporter = anim_exporters; *exporter; exporter++)
    if (wanted ? *exporter == wanted : anim_exporter_is_available (*exporter))
      g_string_append_printf (list, "%s.%s", list->len > 0 ? ", " : "", (*exporter)->extension);
  return anim_fail (error, ANIM_ERROR_USAGE,
                    wanted ? _ ("For this format, the name must end in %s")
                           : _ ("The name must end in one of %s"),
                    list->str);
}

static gboolean
check_settings (AnimDoc *doc, const AnimExport *job, GError **error)
{
  const AnimExporter *exporter = job->exporter;

  if (!exporter || !anim_exporter_takes_path (exporter, job->path))
    return refuse_extension (exporter, error);
  if (job->first_frame < 0 || job->first_frame > job->last_frame || job->last_frame > ANIM_MAX_FRAME)
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("The frames must run forwards, between 0 and %d"),
                      ANIM_MAX_FRAME);
  if (exporter->is_sequence && job->first_frame < job->last_frame && !export_path_is_numbered (job->path))
    return anim_fail (error, ANIM_ERROR_USAGE,
                      _ ("Each frame needs a file of its own: put #### in the name for its number"));
  if (!anim_exporter_is_available (exporter))
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This machine has no encoder for %s"),
                      _ (exporter->title));
  if (exporter->largest_side > 0
      && (MIN (job->width, job->height) < 1 || MAX (job->width, job->height) > exporter->largest_side))
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("A size of %d × %d is past this format’s limit of %d pixels a side"), job->width,
                      job->height, exporter->largest_side);

  g_autoptr (GArray) parts = export_split (doc, job);

  if (parts->len == 0)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no visible layer to make a pass of"));
  if ((gint64) parts->len * anim_export_count_frames (job) > ANIM_MAX_EXPORTED_FRAMES)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("The passes add up to more than the limit of %d frames"),
                      ANIM_MAX_EXPORTED_FRAMES);
  return TRUE;
}

gboolean
anim_export_check (AnimDoc *doc, const AnimExport *job, GError **error)
{
  if (check_settings (doc, job, error))
    return TRUE;
  anim_error_name_file (error, job->path);
  return FALSE;
}

gboolean
anim_export_list_files (AnimDoc *doc, const AnimExport *job, AnimExportFileFunc func, gpointer data)
{
  g_autoptr (GArray) parts = export_split (doc, job);

  for (guint i = 0; i < parts->len; i++)
    if (!export_part_list_files (&g_array_index (parts, AnimExportPart, i), func, data))
      return FALSE;
  return TRUE;
}

char *
anim_export_dup_leftover (AnimDoc *doc, const AnimExport *job)
{
  g_autoptr (GArray) parts = export_split (doc, job);
  gboolean counts = job->exporter->is_sequence && export_path_is_numbered (job->path) && parts->len > 0;
  g_autofree char *next =
      counts ? export_dup_frame_path (&g_array_index (parts, AnimExportPart, 0).job, job->last_frame + 1)
             : NULL;

  return next && g_file_test (next, G_FILE_TEST_EXISTS) ? g_filename_display_basename (next) : NULL;
}

/* A GIF's colours and a sheet's size come from looking at every frame first. */
static int
count_steps (const AnimExport *job)
{
  gboolean twice = job->exporter == &anim_exporter_gif || job->exporter == &anim_exporter_sheet;

  return anim_export_count_frames (job) * (twice ? 2 : 1);
}

static gboolean
is_whole (const char *path, gpointer unused)
{
  return anim_file_is_whole (path);
}

static gboolean
run_part (const AnimExportPart *part, GError **error)
{
  const AnimExport *job = &part->job;

  if (!job->skip_existing || job->exporter->is_sequence || !export_part_list_files (part, is_whole, NULL))
    return job->exporter->run (part, error);
  anim_progress_advance (part->progress, count_steps (job));
  return TRUE;
}

static gboolean
replace_files (GAsyncQueue *replacements, GError **error)
{
  while (g_async_queue_length (replacements) > 0)
    {
      g_autoptr (AnimAtomicFile) file = g_async_queue_pop (replacements);

      if (!anim_atomic_file_commit (file, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
anim_export_run (AnimDoc *doc, const AnimExport *job, AnimProgress *progress, GError **error)
{
  if (!anim_export_check (doc, job, error) || !export_check_media_is_kept (doc, job, error))
    return FALSE;

  g_autoptr (GPtrArray) files = anim_doc_list_linked_files (doc);
  g_autoptr (GArray) parts = export_split (doc, job);
  g_autoptr (GAsyncQueue) replacements = g_async_queue_new_full ((GDestroyNotify) anim_atomic_file_free);
  int steps = 0;

  for (guint i = 0; i < files->len; i++)
    anim_linked_file_check (files->pdata[i]);
  for (guint i = 0; i < parts->len; i++)
    steps += count_steps (&g_array_index (parts, AnimExportPart, i).job);
  anim_progress_start (progress, steps);
  for (guint i = 0; i < parts->len; i++)
    {
      AnimExportPart *part = &g_array_index (parts, AnimExportPart, i);

      part->progress = progress;
      part->replacements = replacements;
      if (!run_part (part, error))
        return FALSE;
    }
  return anim_progress_check (progress, error) && replace_files (replacements, error);
}
