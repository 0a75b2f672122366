#include "io/export/export.h"

#include "base/error.h"
#include "base/text.h"
#include "doc/camera.h"
#include "doc/file-layer.h"

#include <glib/gi18n-lib.h>

const AnimExporter *const anim_exporters[] = { &anim_exporter_mp4, &anim_exporter_png, NULL };

const AnimExporter *
anim_exporter_find (const char *path)
{
  for (const AnimExporter *const *exporter = anim_exporters; *exporter; exporter++)
    if (anim_path_has_extension (path, (*exporter)->extension))
      return *exporter;
  return NULL;
}

AnimExport
anim_export_default (AnimDoc *doc, const char *path)
{
  return (AnimExport){ .path = path,
                       .first_frame = anim_doc_get_first_frame (doc),
                       .last_frame = anim_doc_get_last_frame (doc),
                       .width = anim_doc_get_picture (doc).width,
                       .height = anim_doc_get_picture (doc).height };
}

/* The camera draws at the size wanted, which keeps all the paper's detail. Pixel art is scaled afterwards, so
 * that it stays on the camera's own grid. */
AnimPlanOptions
anim_export_get_plan_options (const AnimExport *job)
{
  gboolean direct = job->resample == ANIM_RESAMPLE_SMOOTH;

  return (AnimPlanOptions){ .background = job->background,
                            .only_layers = job->only_layers,
                            .camera = TRUE,
                            .width = direct ? job->width : 0,
                            .height = direct ? job->height : 0 };
}

/* The last # in the file's own name: a folder may be called "take #2". */
static const char *
find_last_mark (const char *path)
{
  const char *name = strrchr (path, G_DIR_SEPARATOR);

  return strrchr (name ? name : path, '#');
}

char *
anim_export_get_path (const AnimExport *job, int frame)
{
  const AnimExporter *exporter = anim_exporter_find (job->path);
  const char *last = exporter && exporter->is_sequence ? find_last_mark (job->path) : NULL;
  const char *first = last;

  if (!last)
    return g_strdup (job->path);
  while (first > job->path && first[-1] == '#')
    first--;
  return g_strdup_printf ("%.*s%0*d%s", (int) (first - job->path), job->path, (int) (last - first + 1),
                          frame + job->first_number, last + 1);
}

static gboolean
check_settings (const AnimExport *job, GError **error)
{
  const AnimExporter *exporter = anim_exporter_find (job->path);

  if (!exporter)
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("The name must end in .png or .mp4"));
  if (job->first_frame < 0 || job->first_frame > job->last_frame || job->last_frame > ANIM_MAX_FRAME)
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("The frames must run forwards, between 0 and %d"),
                      ANIM_MAX_FRAME);
  if (exporter->is_sequence && job->first_frame < job->last_frame && !find_last_mark (job->path))
    return anim_fail (error, ANIM_ERROR_USAGE,
                      _ ("Each frame needs a file of its own: put #### in the name for its number"));
  if (exporter->is_available && !exporter->is_available ())
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This machine has no encoder for %s"),
                      _ (exporter->title));
  if (MIN (job->width, job->height) < 1 || MAX (job->width, job->height) > exporter->largest_side)
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("A size of %d × %d is past this format’s limit of %d pixels a side"), job->width,
                      job->height, exporter->largest_side);
  return TRUE;
}

gboolean
anim_export_check (const AnimExport *job, GError **error)
{
  if (check_settings (job, error))
    return TRUE;
  anim_error_name_file (error, job->path);
  return FALSE;
}

gboolean
anim_export_run (AnimDoc *doc, const AnimExport *job, AnimProgress *progress, GError **error)
{
  if (!anim_export_check (job, error))
    return FALSE;

  g_autoptr (GPtrArray) files = anim_doc_list_linked_files (doc);

  for (guint i = 0; i < files->len; i++)
    anim_linked_file_check (files->pdata[i]);
  anim_progress_start (progress, job->last_frame - job->first_frame + 1);
  return anim_exporter_find (job->path)->run (doc, job, progress, error);
}
