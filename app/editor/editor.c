
#include "doc/transform-masks.h"
#include "editor/editor-journal.h"
#include "editor/editor-private.h"
#include "editor/editor-shapes.h"
#include "editor/recent-colours.h"
#include "editor/tools.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (PbEditor, pb_editor, G_TYPE_OBJECT)

static guint changed_signal, refused_signal, notice_signal, remedy_signal;

static void
pb_editor_finalize (GObject *object)
{
  PbEditor *self = PB_EDITOR (object);

  pb_editor_close_journal (self, FALSE);
  pb_editor_drop_player (self);
  g_clear_pointer (&self->speaker, pb_speaker_free);
  pb_editor_drop_work (self);
  pb_editor_drop_preview (self);
  pb_editor_drop_stroke (self);
  g_clear_pointer (&self->floating, anim_cutout_unref);
  g_clear_pointer (&self->staged, anim_doc_unref);
  anim_history_free (self->history);
  anim_doc_unref (self->saved);
  g_ptr_array_unref (self->opened_clips);
  g_ptr_array_unref (self->written_clips);
  anim_export_settings_unref (self->export);
  anim_selection_free (self->selection);
  g_array_unref (self->off_pegs);
  g_array_unref (self->shapes.chosen);
  g_array_unref (self->shapes.previewed);
  g_clear_pointer (&self->shapes.pattern, anim_layer_draft_free);
  g_array_unref (self->adjustments);
  anim_origin_set (&self->origin, NULL);
  anim_damage_unref (self->damage);
  g_object_unref (self->settings);
  g_object_unref (self->options);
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
  notice_signal = g_signal_new ("notice", PB_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, G_TYPE_STRING);
  remedy_signal = g_signal_new ("remedy", PB_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
pb_editor_init (PbEditor *self)
{
  self->selection = anim_selection_new ();
  self->off_pegs = g_array_new (FALSE, FALSE, sizeof (AnimOffPegs));
  self->shapes.chosen = g_array_new (FALSE, FALSE, sizeof (AnimId));
  self->shapes.previewed = g_array_new (FALSE, FALSE, sizeof (AnimId));
  self->adjustments = g_array_new (FALSE, FALSE, sizeof (PbTransform));
  self->opened_clips = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_content_unref);
  self->written_clips = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_content_unref);
  self->flipped_to = -1;
  self->current_param = ANIM_PARAM_OPACITY;
}

static void
on_setting_changed (PbEditor *self, const char *key)
{
  if (g_str_has_prefix (key, "onion-") || g_str_equal (key, "loop") || g_str_equal (key, "ping-pong"))
    pb_editor_emit (self, PB_CHANGE_VIEW);
  else if (self->transforming && g_str_equal (key, "smooth-edges"))
    pb_editor_set_transform (self, &self->transform);
  else if (g_str_equal (key, "colour"))
    pb_editor_offer_fill (self);
  else if (g_str_equal (key, "tool"))
    {
      g_autofree char *tool = g_settings_get_string (self->settings, key);

      if (!g_str_equal (tool, "transform"))
        {
          pb_editor_close_clip (self);
          pb_editor_end_transform (self, TRUE);
        }
      if (!g_str_equal (tool, "vector") && self->shapes.chosen->len > 0)
        pb_editor_choose_shapes (self, NULL, 0);
      if (self->references[PB_READER_FILL] != ANIM_NO_ID) /* whose onion skins the fill shows */
        pb_editor_emit (self, PB_CHANGE_VIEW);
    }
}

PbEditor *
pb_editor_new (GSettings *settings)
{
  PbEditor *self = g_object_new (PB_TYPE_EDITOR, NULL);
  g_autoptr (AnimDoc) doc = anim_doc_new_shot (1920, 1080, (AnimRate){ 24, 1 }, 48);

  self->settings = g_object_ref (settings);
  pb_editor_init_options (self);
  pb_editor_offer_fill (self);
  g_signal_connect_object (settings, "changed", G_CALLBACK (on_setting_changed), self, G_CONNECT_SWAPPED);
  pb_editor_load (self, doc, (AnimCursor){ 0 }, NULL, NULL);
  return self;
}

void
pb_editor_emit (PbEditor *self, guint changes)
{
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_FRAME | PB_CHANGE_LAYER | PB_CHANGE_SELECTION))
    self->transform_is_current = FALSE;
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_PREVIEW) && self->player && self->speaker)
    pb_speaker_set_doc (self->speaker, pb_editor_get_previewed_doc (self));
  pb_editor_update_journal (self, changes);
  g_signal_emit (self, changed_signal, 0, changes);
}

void
pb_editor_refuse (PbEditor *self, const GError *error, int param)
{
  if (!self->preview.running)
    g_signal_emit (self, refused_signal, 0, error, param);
}

void
pb_editor_notify (PbEditor *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *text = g_strdup_vprintf (format, arguments);

  va_end (arguments);
  g_signal_emit (self, notice_signal, 0, text);
}

void
pb_editor_offer (PbEditor *self, const char *label, const char *action)
{
  g_signal_emit (self, remedy_signal, 0, label, action);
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

      if (layer->sheet && anim_layer_get_visibility (layer, anim_doc_time_of (doc, cursor.frame)) > 0
          && !anim_layer_get_setting (layer, ANIM_PARAM_LOCKED))
        cursor.layer = layer->id;
    }
  return cursor;
}

void
pb_editor_load (PbEditor *self, AnimDoc *doc, AnimCursor cursor, const AnimOrigin *origin, AnimDamage *damage)
{
  pb_editor_set_playing (self, FALSE);
  pb_editor_end_transform (self, FALSE);
  pb_editor_drop_work (self);
  pb_editor_drop_stroke (self);
  memset (self->references, 0, sizeof self->references);
  g_clear_pointer (&self->staged, anim_doc_unref);
  g_clear_pointer (&self->history, anim_history_free);
  g_clear_pointer (&self->saved, anim_doc_unref);
  self->history = anim_history_new (doc);
  self->saved = anim_doc_ref (doc);
  pb_editor_reset_clip_files (self, doc);
  anim_export_settings_unref (self->export);
  self->export = anim_export_settings_ref (doc->export);
  anim_origin_set (&self->origin, origin);
  anim_damage_unref (self->damage);
  self->damage = anim_damage_ref (damage);
  self->cursor = make_valid (doc, cursor);
  self->row = ANIM_DRAWINGS;
  self->looks_through = FALSE;
  pb_editor_drop_preview (self);
  anim_selection_clear (self->selection);
  g_array_set_size (self->off_pegs, 0);
  g_array_set_size (self->shapes.chosen, 0);
  self->shapes.row = ANIM_NO_ID;
  pb_editor_emit (self, PB_CHANGE_ALL);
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
  return self->staged ? self->staged : pb_editor_get_shot (self);
}

AnimDoc *
pb_editor_get_previewed_doc (PbEditor *self)
{
  return self->preview.doc ? self->preview.doc : pb_editor_get_doc (self);
}

AnimDoc *
pb_editor_get_shown_doc (PbEditor *self)
{
  if (self->with_stroke)
    return self->with_stroke;
  return self->shown_while_working ? self->shown_while_working : pb_editor_get_previewed_doc (self);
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

  if (changes & PB_CHANGE_LAYER)
    {
      self->row = ANIM_DRAWINGS;
      if (anim_layer_is_transform (anim_doc_get_layer (pb_editor_get_doc (self), cursor.layer)))
        self->current_param = ANIM_PARAM_OFFSET; /* which it lacks, so that a key is for it as a whole */
      self->shapes.row = ANIM_NO_ID;
      g_array_set_size (self->shapes.chosen, 0);
    }
  self->cursor = cursor;
  return changes;
}

void
pb_editor_go_to_cell (PbEditor *self, AnimCell cell, gboolean keeps_selection)
{
  pb_editor_settle (self);

  AnimLayer *owner =
      anim_track_get_owner (anim_doc_get_track (pb_editor_get_doc (self), cell.layer, ANIM_DRAWINGS));
  guint changes = move_cursor (self, (AnimCursor){ cell.frame, owner ? owner->id : ANIM_NO_ID });

  changes |= pb_editor_enter_row (self, cell, owner && owner->id != cell.layer);
  self->navigated = TRUE;
  if (cell.param != self->row)
    {
      self->row = cell.param;
      self->current_param = cell.param == ANIM_DRAWINGS ? self->current_param : cell.param;
      changes |= PB_CHANGE_LAYER;
    }
  self->changed_row |= (changes & PB_CHANGE_LAYER) != 0;
  if (!keeps_selection && !anim_selection_is_empty (self->selection))
    {
      anim_selection_clear (self->selection);
      changes |= PB_CHANGE_SELECTION;
    }
  if (changes & PB_CHANGE_FRAME)
    pb_editor_set_playing (self, FALSE);
  if (changes & PB_CHANGE_FRAME && !self->catching_up)
    pb_editor_sound_frame (self);
  pb_editor_emit (self, changes);
}

void
pb_editor_go_to (PbEditor *self, AnimCursor cursor)
{
  AnimCell cell = { cursor.layer, ANIM_DRAWINGS, cursor.frame };

  if (cursor.layer == self->cursor.layer)
    cell = (AnimCell){ self->shapes.row ? self->shapes.row : cursor.layer, self->row, cursor.frame };
  if (!anim_doc_get_track (pb_editor_get_doc (self), cell.layer, ANIM_DRAWINGS).layer)
    cell = (AnimCell){ cursor.layer, ANIM_DRAWINGS, cursor.frame };
  pb_editor_go_to_cell (self, cell, FALSE);
}

void
pb_editor_go_to_frame (PbEditor *self, int frame)
{
  pb_editor_go_to (self, (AnimCursor){ frame, self->cursor.layer });
}

void
pb_editor_go_to_layer (PbEditor *self, AnimId layer)
{
  self->changed_row = TRUE;
  pb_editor_go_to (self, (AnimCursor){ self->cursor.frame, layer });
}

void
pb_editor_show_new_doc (PbEditor *self, AnimCursor cursor, const AnimSelection *selection)
{
  guint changes = move_cursor (self, cursor) | self->stage_changes;

  self->stage_changes = 0;
  pb_editor_drop_preview (self);
  g_clear_pointer (&self->shown_while_working, anim_doc_unref);
  if (selection)
    {
      anim_selection_free (self->selection);
      self->selection = anim_selection_copy (selection);
      self->has_corners = FALSE;
    }
  else if (changes)
    anim_selection_clear (self->selection);
  anim_selection_prune (self->selection, pb_editor_get_doc (self));
  if (changes & PB_CHANGE_FRAME)
    pb_editor_set_playing (self, FALSE);
  pb_editor_emit (self, changes | PB_CHANGE_DOC | PB_CHANGE_SELECTION);
}

static gboolean
tell_of_forgetting (gpointer editor)
{
  pb_editor_notify (
      editor, "%s",
      _ ("The oldest undo steps are being forgotten, to stay within the memory budget in Preferences"));
  return G_SOURCE_REMOVE;
}

void
pb_editor_push (PbEditor *self, AnimDoc *shot, const AnimEdit *edit)
{
  guint forgotten = anim_history_count_forgotten (self->history);

  anim_history_push (self->history, shot, edit);
  if (forgotten == 0
      && anim_history_count_forgotten (self->history) > 0) /* once the edit has cleared any message */
    g_idle_add_full (G_PRIORITY_DEFAULT, tell_of_forgetting, g_object_ref (self), g_object_unref);
}

gboolean
pb_editor_commit_selecting (PbEditor *self, AnimDoc *edited, GError **error, AnimEdit edit,
                            const AnimSelection *selection)
{
  g_autoptr (AnimDoc) doc = edited;
  g_autoptr (GError) failure = NULL;

  if (!doc)
    {
      pb_editor_refuse (self, *error, ANIM_DRAWINGS);
      return FALSE;
    }
  if (self->preview.running)
    {
      pb_editor_drop_preview (self);
      self->preview.accepted = TRUE;
      self->preview.doc = self->staged && !doc->stage ? pb_editor_restage (self, doc) : g_steal_pointer (&doc);
      self->preview.selection = selection ? anim_selection_copy (selection) : NULL;
    }
  else if (doc != pb_editor_get_doc (self) && doc != pb_editor_get_shot (self))
    {
      g_autoptr (AnimDoc) shot = doc->stage ? anim_doc_unstage (doc, &failure) : anim_doc_ref (doc);

      if (!shot)
        {
          pb_editor_refuse (self, failure, ANIM_DRAWINGS);
          return FALSE;
        }
      if (self->staged)
        edit.clip = anim_doc_get_stage (self->staged)->ref;
      pb_editor_drop_undone_work (self);
      pb_editor_push (self, shot, &edit);
      self->stage_changes |= pb_editor_set_stage (self, edit.clip);
      pb_editor_show_new_doc (self, edit.after, selection);
    }
  return TRUE;
}

gboolean
pb_editor_commit (PbEditor *self, AnimDoc *edited, GError **error, AnimEdit edit)
{
  return pb_editor_commit_selecting (self, edited, error, edit, NULL);
}

PbKeyEdit
pb_editor_begin_keys (PbEditor *self, const char *title, gboolean in_force)
{
  return (PbKeyEdit){ pb_editor_get_doc (self), pb_editor_dup_chosen (self, in_force),
                      !anim_selection_is_empty (self->selection), pb_editor_edit (self, title) };
}

gboolean
pb_editor_commit_keys (PbEditor *self, PbKeyEdit *edit, AnimDoc *edited)
{
  if (!edit->selects)
    anim_selection_clear (edit->keys);
  return pb_editor_commit_selecting (self, edited, &edit->error, edit->step, edit->keys);
}

void
pb_key_edit_clear (PbKeyEdit *edit)
{
  anim_selection_free (edit->keys);
  g_clear_error (&edit->error);
}

AnimAutoKey
pb_editor_get_auto_key (PbEditor *self)
{
  if (!g_settings_get_boolean (self->options, "auto-key"))
    return ANIM_AUTO_KEY_OFF;
  return g_settings_get_boolean (self->options, "new-keys-copy") ? ANIM_AUTO_KEY_COPY : ANIM_AUTO_KEY_BLANK;
}

AnimColour
pb_editor_use_colour (PbEditor *self)
{
  AnimColour colour = pb_settings_get_colour (self->options, "colour");

  if (!self->preview.running)
    pb_recent_colours_add (self->settings, colour);
  return colour;
}
