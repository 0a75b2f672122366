#include "editor/editor-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (PbEditor, pb_editor, G_TYPE_OBJECT)

static guint changed_signal, refused_signal;

static void
pb_editor_finalize (GObject *object)
{
  PbEditor *self = PB_EDITOR (object);

  if (self->player)
    g_source_destroy (self->player);
  g_clear_pointer (&self->player, g_source_unref);
  pb_editor_drop_stroke (self);
  anim_history_free (self->history);
  anim_doc_unref (self->saved);
  g_array_unref (self->selection);
  g_free (self->source);
  g_object_unref (self->settings);
  G_OBJECT_CLASS (pb_editor_parent_class)->finalize (object);
}

static void
pb_editor_class_init (PbEditorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_editor_finalize;
  changed_signal = g_signal_new ("changed", PB_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                 1, G_TYPE_UINT);
  refused_signal = g_signal_new ("refused", PB_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                 2, G_TYPE_POINTER, G_TYPE_INT);
}

static void
pb_editor_init (PbEditor *self)
{
  self->selection = g_array_new (FALSE, FALSE, sizeof (AnimKeyRef));
  self->current_param = ANIM_PARAM_OPACITY;
}

PbEditor *
pb_editor_new (GSettings *settings)
{
  PbEditor *self = g_object_new (PB_TYPE_EDITOR, NULL);
  g_autoptr (AnimDoc) doc = anim_doc_new_shot (1920, 1080, (AnimRate){ 24, 1 }, 48);

  self->settings = g_object_ref (settings);
  pb_editor_load (self, doc, (AnimCursor){ 0 }, NULL, FALSE);
  return self;
}

void
pb_editor_emit (PbEditor *self, guint changes)
{
  g_signal_emit (self, changed_signal, 0, changes);
}

void
pb_editor_refuse (PbEditor *self, const GError *error, int param)
{
  g_signal_emit (self, refused_signal, 0, error, param);
}

/* For a layer that does not exist: the topmost that can be drawn on, or else any. */
static AnimCursor
make_valid (AnimDoc *doc, AnimCursor cursor)
{
  cursor.frame = CLAMP (cursor.frame, 0, ANIM_MAX_FRAME);
  if (anim_doc_get_parent (doc, cursor.layer))
    return cursor;

  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  cursor.layer = layers->len > 1 ? ((AnimLayer *) layers->pdata[1])->id : ANIM_NO_ID;
  for (guint i = layers->len - 1; i > 0; i--)
    {
      AnimLayer *layer = layers->pdata[i];

      if (layer->sheet && anim_layer_get_setting (layer, ANIM_PARAM_VISIBLE)
          && !anim_layer_get_setting (layer, ANIM_PARAM_LOCKED))
        cursor.layer = layer->id;
    }
  return cursor;
}

void
pb_editor_load (PbEditor *self, AnimDoc *doc, AnimCursor cursor, const char *source, gboolean is_native)
{
  pb_editor_set_playing (self, FALSE);
  pb_editor_drop_stroke (self);
  g_clear_pointer (&self->history, anim_history_free);
  g_clear_pointer (&self->saved, anim_doc_unref);
  g_free (self->source);
  self->history = anim_history_new (doc);
  self->saved = anim_doc_ref (doc);
  self->source = g_strdup (source);
  self->source_is_native = is_native;
  self->cursor = make_valid (doc, cursor);
  g_array_set_size (self->selection, 0);
  pb_editor_emit (self, PB_CHANGE_ALL);
}

void
pb_editor_mark_saved (PbEditor *self, AnimDoc *saved, const char *path)
{
  g_autoptr (AnimDoc) earlier = self->saved;
  g_autofree char *earlier_source = self->source;

  self->saved = anim_doc_ref (saved);
  self->source = g_strdup (path);
  self->source_is_native = TRUE;
  pb_editor_emit (self, PB_CHANGE_FILE);
}

gboolean
pb_editor_is_modified (PbEditor *self)
{
  return pb_editor_get_shown_doc (self) != self->saved;
}

const char *
pb_editor_get_source (PbEditor *self)
{
  return self->source;
}

const char *
pb_editor_get_save_path (PbEditor *self)
{
  return self->source_is_native ? self->source : NULL;
}

char *
pb_editor_dup_name (PbEditor *self)
{
  return self->source ? g_filename_display_basename (self->source) : g_strdup (_ ("Untitled"));
}

char *
pb_editor_dup_stem (PbEditor *self, const char *fallback_folder)
{
  if (!self->source)
    return g_build_filename (fallback_folder, _ ("Untitled"), NULL);

  const char *name = strrchr (self->source, G_DIR_SEPARATOR);
  const char *dot = strrchr (name ? name : self->source, '.');

  return dot ? g_strndup (self->source, (gsize) (dot - self->source)) : g_strdup (self->source);
}

GSettings *
pb_editor_get_settings (PbEditor *self)
{
  return self->settings;
}

AnimHistory *
pb_editor_get_history (PbEditor *self)
{
  return self->history;
}

AnimDoc *
pb_editor_get_doc (PbEditor *self)
{
  return anim_history_get_doc (self->history);
}

AnimDoc *
pb_editor_get_shown_doc (PbEditor *self)
{
  return self->with_stroke ? self->with_stroke : pb_editor_get_doc (self);
}

AnimCursor
pb_editor_get_cursor (PbEditor *self)
{
  return self->cursor;
}

AnimLayer *
pb_editor_get_layer (PbEditor *self)
{
  return anim_doc_get_layer (pb_editor_get_doc (self), self->cursor.layer);
}

static guint
move_cursor (PbEditor *self, AnimCursor cursor)
{
  cursor = make_valid (pb_editor_get_doc (self), cursor);

  guint changes = (cursor.frame != self->cursor.frame ? PB_CHANGE_FRAME : 0)
                  | (cursor.layer != self->cursor.layer ? PB_CHANGE_LAYER : 0);

  self->cursor = cursor;
  return changes;
}

void
pb_editor_go_to (PbEditor *self, AnimCursor cursor)
{
  pb_editor_settle (self);

  guint changes = move_cursor (self, cursor) | (self->selection->len > 0 ? PB_CHANGE_SELECTION : 0);

  g_array_set_size (self->selection, 0);
  if (changes & PB_CHANGE_FRAME)
    pb_editor_set_playing (self, FALSE);
  pb_editor_emit (self, changes);
}

void
pb_editor_go_to_frame (PbEditor *self, int frame)
{
  pb_editor_go_to (self, (AnimCursor){ frame, self->cursor.layer });
}

void
pb_editor_go_to_layer (PbEditor *self, AnimId layer)
{
  pb_editor_go_to (self, (AnimCursor){ self->cursor.frame, layer });
}

GArray *
pb_editor_get_selection (PbEditor *self)
{
  return self->selection;
}

gboolean
pb_editor_is_selected (PbEditor *self, AnimKeyRef key)
{
  return g_array_binary_search (self->selection, &key, anim_key_ref_compare, NULL);
}

void
pb_editor_select (PbEditor *self, const AnimKeyRef *keys, guint n_keys)
{
  g_autoptr (GArray) earlier = self->selection; /* keys may point into it */

  self->selection = g_array_new (FALSE, FALSE, sizeof *keys);
  g_array_append_vals (self->selection, keys, n_keys);
  g_array_sort (self->selection, anim_key_ref_compare);
  pb_editor_emit (self, PB_CHANGE_SELECTION);
}

static void
drop_vanished_keys (PbEditor *self)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimKeyRef *keys = (AnimKeyRef *) self->selection->data;
  guint kept = 0;

  for (guint i = 0; i < self->selection->len; i++)
    if (anim_track_find_key_on ((AnimTrack){ doc, anim_doc_get_layer (doc, keys[i].layer), keys[i].param },
                                keys[i].frame)
        >= 0)
      keys[kept++] = keys[i];
  g_array_set_size (self->selection, kept);
}

void
pb_editor_show_new_doc (PbEditor *self, AnimCursor cursor)
{
  guint changes = move_cursor (self, cursor);

  if (changes)
    g_array_set_size (self->selection, 0);
  drop_vanished_keys (self);
  if (changes & PB_CHANGE_FRAME)
    pb_editor_set_playing (self, FALSE);
  pb_editor_emit (self, changes | PB_CHANGE_DOC | PB_CHANGE_SELECTION);
}

gboolean
pb_editor_commit (PbEditor *self, AnimDoc *edited, GError **error, AnimEdit edit)
{
  g_autoptr (AnimDoc) doc = edited;

  if (!doc)
    {
      pb_editor_refuse (self, *error, ANIM_DRAWINGS);
      return FALSE;
    }
  if (doc != pb_editor_get_doc (self))
    {
      anim_history_push (self->history, doc, &edit);
      pb_editor_show_new_doc (self, edit.after);
    }
  return TRUE;
}

AnimAutoKey
pb_editor_get_auto_key (PbEditor *self)
{
  if (!g_settings_get_boolean (self->settings, "auto-key"))
    return ANIM_AUTO_KEY_OFF;
  return g_settings_get_boolean (self->settings, "new-keys-copy") ? ANIM_AUTO_KEY_COPY : ANIM_AUTO_KEY_BLANK;
}
