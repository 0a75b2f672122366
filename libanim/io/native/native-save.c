/* Puts a document in a zip. The description goes first, so that a file that is cut short loses only pixels. */
#include "base/error.h"
#include "io/native/native.h"
#include "io/thumbnail.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  NativeWriter writer;
  NativeLayout *layout;
  GPtrArray *names;    /* of the entries, in order */
  GHashTable *entries; /* GBytes by name */
} Saver;

static void
write_surface (const NativeWriter *writer, xmlNode *node, AnimSurface *surface)
{
  NativeRun run = native_layout_get_run (((const Saver *) writer)->layout, surface);

  anim_xml_set_number (node, "first-placement", run.first);
  anim_xml_set_number (node, "placements", run.count);
}

static char *
add_entry (const NativeWriter *writer, const char *name, GBytes *bytes)
{
  const Saver *saver = (const Saver *) writer;
  g_autofree char *checksum = name ? NULL : g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  char *entry = name ? g_strdup (name) : g_strconcat ("sources/", checksum, NULL);

  if (!g_hash_table_contains (saver->entries, entry))
    {
      g_ptr_array_add (saver->names, g_strdup (entry));
      g_hash_table_insert (saver->entries, saver->names->pdata[saver->names->len - 1], g_bytes_ref (bytes));
    }
  return entry;
}

static void
write_list (const NativeWriter *writer, xmlNode *parent, const NativeList *list)
{
  for (int i = 0; i < list->count; i++)
    list->write (writer, parent, list->owner, i);
}

/* One past the limits could not be opened again. */
static GBytes *
describe (AnimDoc *doc, AnimCursor cursor, const Saver *saver, GError **error)
{
  g_autoptr (xmlDoc) xml = native_write_document (&saver->writer, doc, cursor);
  g_autoptr (GBytes) text = anim_xml_dump (xml);

  if (g_bytes_get_size (text) <= ANIM_MAX_XML_BYTES && anim_xml_check_limits (text, NULL)
      && native_check_keys (xmlDocGetRootElement (xml), NULL))
    return g_steal_pointer (&text);
  anim_fail (error, ANIM_ERROR_LIMIT, _ ("The shot has too many keys and drawings for one file"));
  anim_error_name_file (error, saver->writer.path);
  return NULL;
}

gboolean
anim_save (AnimDoc *doc, AnimCursor cursor, AnimAtomicFile *file, AnimProgress *progress, GError **error)
{
  g_autoptr (NativeLayout) layout = native_layout_new (doc, progress, error);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) entries =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_bytes_unref);
  Saver saver = {
    { anim_atomic_file_get_path (file), write_surface, add_entry, write_list }, layout, names, entries
  };
  g_autoptr (GBytes) thumbnail = layout ? anim_thumbnail_new (doc, cursor.frame, error) : NULL;
  g_autoptr (GBytes) document = thumbnail ? describe (doc, cursor, &saver, error) : NULL;

  if (!document || !anim_progress_check (progress, error))
    return FALSE;

  g_autoptr (AnimZipWriter) zip = anim_zip_writer_new ();
  g_autoptr (GBytes) mime_type = g_bytes_new_static (NATIVE_MIME_TYPE, strlen (NATIVE_MIME_TYPE));

  anim_zip_writer_add (zip, "mimetype", mime_type, FALSE);
  anim_zip_writer_add (zip, NATIVE_DOCUMENT, document, TRUE);
  for (guint i = 0; i < names->len; i++)
    anim_zip_writer_add (zip, names->pdata[i], g_hash_table_lookup (entries, names->pdata[i]), TRUE);
  native_layout_add_to_zip (layout, zip);
  anim_zip_writer_add (zip, "thumbnail.png", thumbnail, FALSE);
  return anim_zip_writer_commit (zip, file, error);
}

gboolean
native_save (AnimDoc *doc, AnimCursor cursor, const char *path, AnimProgress *progress, GError **error)
{
  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (path, ANIM_BACKED_UP, error);

  return file && anim_save (doc, cursor, file, progress, error);
}
