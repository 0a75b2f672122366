/* Keeps an export off the files that the shot reads. Footage has no undo, and the shot would then show its own
 * export. */
#include "io/export/export-part.h"

#include "base/error.h"
#include "io/clips/clip-writer.h"
#include "media/sequence.h"

#include <glib/gi18n-lib.h>
#include <sys/stat.h>

static gboolean
is_other_file (const char *path, gpointer linked)
{
  struct stat status;

  return stat (path, &status) != 0 || status.st_dev != ((struct stat *) linked)->st_dev
         || status.st_ino != ((struct stat *) linked)->st_ino;
}

static gboolean
is_outside (const char *path, gpointer data)
{
  const AnimSequence *sequence = data;
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  struct stat status;

  return !anim_sequence_would_take (sequence, name) || stat (sequence->folder, &status) != 0
         || is_other_file (folder, &status);
}

static gboolean
leaves_alone (AnimDoc *doc, const AnimExport *job, AnimLink *link)
{
  const char *path = anim_linked_file_get_path (link->file);
  g_autoptr (AnimSequence) sequence =
      link->facts.type == ANIM_MEDIA_SEQUENCE ? anim_sequence_find (path, TRUE, NULL) : NULL;
  struct stat status;

  if (sequence)
    return anim_export_list_files (doc, job, is_outside, sequence);
  return stat (path, &status) != 0 || anim_export_list_files (doc, job, is_other_file, &status);
}

typedef struct
{
  AnimDoc *doc;
  const AnimExport *job;
} Planned;

static gboolean
is_replaced (const char *path, gconstpointer data)
{
  const Planned *planned = data;
  struct stat status;

  return anim_exporter_find (path) && stat (path, &status) == 0
         && !anim_export_list_files (planned->doc, planned->job, is_other_file, &status);
}

static gboolean
check_source_is_kept (AnimDoc *doc, const AnimExport *job, AnimLayer *rig, GError **error)
{
  g_autofree char *path = NULL;

  if (anim_rig_layer_check_source_is_kept (rig, is_replaced, &(Planned){ doc, job }, &path, error))
    return TRUE;
  anim_error_name_file (error, path);
  return FALSE;
}

gboolean
export_check_media_is_kept (AnimDoc *doc, const AnimExport *job, GError **error)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (anim_layer_get_library (layer) && !check_source_is_kept (doc, job, layer, error))
        return FALSE;
      if (layer->link && !leaves_alone (doc, job, anim_layer_get_link (layer)))
        {
          anim_fail (error, ANIM_ERROR_REFUSED,
                     _ ("The layer “%s” is linked to this footage, so the export needs another name"),
                     layer->name);
          anim_error_name_file (error, anim_linked_file_get_path (anim_layer_get_link (layer)->file));
          return FALSE;
        }
    }
  return TRUE;
}
