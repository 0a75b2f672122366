/* Commands on file layers. */
#include "doc/edit-links.h"
#include "doc/file-layer.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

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
  pb_editor_commit (self, anim_doc_relink (pb_editor_get_doc (self), paths), NULL,
                    pb_editor_edit (self, _ ("Relink")));
}

/* Paths are strings of bytes, since a name need not be UTF-8. */
const PbEditorAction pb_link_actions[] = {
  { "new-file-layer", "ay", new_file_layer },
  { "link-file", "ay", link_file },
  { "relink-files", "a(ayay)", relink_files },
  { NULL },
};
