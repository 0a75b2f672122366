/* What the editor knows of the shot's file, and whether that holds the work. */
#include "editor/editor-private.h"

#include <glib/gi18n.h>

void
pb_editor_mark_saved (PbEditor *self, AnimDoc *saved, const char *path, AnimStamp stamp)
{
  g_autoptr (AnimDoc) earlier = self->saved;

  self->saved = anim_doc_ref (saved);
  g_clear_pointer (&self->damage, anim_damage_unref);
  pb_editor_set_origin (self, &(AnimOrigin){ (char *) path, stamp, .is_native = TRUE });
}

const AnimOrigin *
pb_editor_get_origin (PbEditor *self)
{
  return &self->origin;
}

void
pb_editor_set_origin (PbEditor *self, const AnimOrigin *origin)
{
  anim_origin_set (&self->origin, origin);
  pb_editor_emit (self, PB_CHANGE_FILE);
}

AnimDamage *
pb_editor_get_damage (PbEditor *self)
{
  return self->damage;
}

/* Once clips have been saved back, the file that was opened no longer holds what undo leads to. */
gboolean
pb_editor_has_unsaved_edits (PbEditor *self)
{
  return self->origin.lacks_work || (!self->origin.is_native && self->written_clips->len > 0)
         || pb_editor_get_shot (self)->revision != self->saved->revision
         || (self->origin.is_native && !anim_export_settings_equal (self->export, self->saved->export));
}

gboolean
pb_editor_is_modified (PbEditor *self)
{
  return self->with_stroke || pb_editor_has_unsaved_edits (self);
}

AnimExportSettings *
pb_editor_get_export (PbEditor *self)
{
  return self->export;
}

void
pb_editor_set_export (PbEditor *self, AnimExportSettings *export)
{
  g_autoptr (AnimExportSettings) earlier = self->export;

  self->export = anim_export_settings_ref (export);
  pb_editor_emit (self, PB_CHANGE_FILE);
}

const char *
pb_editor_get_source (PbEditor *self)
{
  return self->origin.path;
}

const char *
pb_editor_get_save_path (PbEditor *self)
{
  return self->origin.is_native ? self->origin.path : NULL;
}

char *
pb_editor_dup_name (PbEditor *self)
{
  return self->origin.path ? g_filename_display_basename (self->origin.path) : g_strdup (_ ("Untitled"));
}

char *
pb_editor_dup_stem (PbEditor *self, const char *fallback_folder)
{
  if (!self->origin.path)
    return g_build_filename (fallback_folder, _ ("Untitled"), NULL);

  const char *name = strrchr (self->origin.path, G_DIR_SEPARATOR);
  const char *dot = strrchr (name ? name : self->origin.path, '.');

  return dot ? g_strndup (self->origin.path, (gsize) (dot - self->origin.path)) : g_strdup (self->origin.path);
}
