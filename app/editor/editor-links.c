/* Commands on file layers, and on all linked files. */
#include "doc/edit-links.h"
#include "doc/file-layer.h"
#include "editor/editor-private.h"
#include "ops/collect.h"
#include "ops/link-media.h"

#include <glib/gi18n.h>

AnimLink *
pb_editor_get_link (PbEditor *self)
{
  AnimLayer *layer = pb_editor_get_layer (self);

  return layer && layer->link ? anim_layer_get_link (layer)
                              : anim_drawing_get_link (pb_editor_get_drawing (self, ANIM_NO_ID));
}

static void
new_file_layer (PbEditor *self, int amount, GVariant *name)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimEdit edit = pb_editor_edit (self, _ ("New Layer"));
  g_autofree char *path = g_canonicalize_filename (g_variant_get_bytestring (name), NULL);
  g_autoptr (GError) error = NULL;
  AnimDoc *edited = anim_doc_add_file_layer (doc, anim_doc_place_for (doc, &anim_kind_file, self->cursor.layer),
                                             path, &edit.after.layer, &error);

  pb_editor_commit (self, edited, &error, edit);
}

static void
link_file (PbEditor *self, int amount, GVariant *name)
{
  g_autofree char *path = g_canonicalize_filename (g_variant_get_bytestring (name), NULL);
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self, anim_doc_link_file (pb_editor_get_doc (self), self->cursor, path, &error), &error,
                    pb_editor_edit (self, _ ("Link a File")));
}

static void
relink_files (PbEditor *self, int amount, GVariant *old_to_new)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (gsize i = 0; i < g_variant_n_children (old_to_new); i++)
    {
      const char *from = NULL;
      const char *to = NULL;

      g_variant_get_child (old_to_new, i, "(^&ay^&ay)", &from, &to);
      g_hash_table_insert (paths, g_canonicalize_filename (from, NULL), g_canonicalize_filename (to, NULL));
    }
  pb_editor_start_work (self, _ ("Relink"), PB_WORK_SHOT, anim_work_relink, g_steal_pointer (&paths),
                        (GDestroyNotify) g_hash_table_unref);
}

static AnimDoc *
reload (AnimWork *work, gconstpointer unused, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  AnimDoc *reloaded = anim_doc_reload_media (work->doc, notes);

  work->notice = g_strdup (notes->len > 0 ? notes->pdata[0] : _ ("No linked file has changed its length"));
  return reloaded;
}

static void
reload_files (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_start_work (self, _ ("Reload Files"), PB_WORK_SHOT, reload, NULL, NULL);
}

static AnimDoc *
collect (AnimWork *work, gconstpointer document_path, GError **error)
{
  return anim_doc_collect_files (work->doc, document_path, &work->progress, &work->notice, error);
}

static void
collect_files (PbEditor *self, int amount, GVariant *unused)
{
  if (pb_editor_get_save_path (self))
    pb_editor_start_work (self, _ ("Collect Files"), PB_WORK_SHOT, collect,
                          g_strdup (pb_editor_get_save_path (self)), g_free);
  else
    pb_editor_notify (self, "%s", _ ("Save the document first, so that the files have somewhere to go"));
}

/* Paths are strings of bytes, since a name need not be UTF-8. */
const PbEditorAction pb_link_actions[] = {
  { "new-file-layer", "ay", new_file_layer },  { "link-file", "ay", link_file },
  { "relink-files", "a(ayay)", relink_files }, { "reload-files", NULL, reload_files },
  { "collect-files", NULL, collect_files },    { NULL },
};
