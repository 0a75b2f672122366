/* Commands that add, remove, move and retime keys. */
#include "doc/edit-params.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

static AnimTrack
current_track (PbEditor *self)
{
  return (AnimTrack){ pb_editor_get_doc (self), pb_editor_get_layer (self), ANIM_DRAWINGS };
}

/* The selection, or else the key showing at the cursor. */
static GArray *
dup_chosen_keys (PbEditor *self)
{
  GArray *keys = g_array_copy (self->selection);
  AnimTrack track = current_track (self);
  int index = anim_track_find_key (track, self->cursor.frame);

  if (keys->len == 0 && index >= 0)
    {
      AnimKeyRef key = { self->cursor.layer, ANIM_DRAWINGS, anim_track_get_frame (track, index) };

      g_array_append_val (keys, key);
    }
  return keys;
}

static void
add_key (PbEditor *self, int content, GVariant *unused)
{
  const char *const titles[] = { [ANIM_KEY_BLANK] = _ ("New Blank Drawing"),
                                 [ANIM_KEY_COPY] = _ ("Duplicate Drawing"),
                                 [ANIM_KEY_CLONE] = _ ("Clone Drawing") };
  g_autoptr (GError) error = NULL;
  AnimEdit edit = pb_editor_edit (self, titles[content]);
  AnimDoc *edited =
      anim_doc_add_key (pb_editor_get_doc (self), self->cursor.layer, &edit.after.frame, content, &error);

  if (pb_editor_commit (self, edited, &error, edit))
    pb_editor_select (self, NULL, 0);
}

static void
add_preferred_key (PbEditor *self, int amount, GVariant *unused)
{
  add_key (self, g_settings_get_boolean (self->settings, "new-keys-copy") ? ANIM_KEY_COPY : ANIM_KEY_BLANK,
           NULL);
}

static void
delete_keys (PbEditor *self, int amount, GVariant *unused)
{
  g_autoptr (GArray) keys = dup_chosen_keys (self);
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self, anim_doc_remove_keys (pb_editor_get_doc (self), keys, &error), &error,
                    pb_editor_edit (self, _ ("Delete Keys")));
}

/* The cursor goes along with the keys, so that the same drawing stays on the canvas. */
static void
drag_keys (PbEditor *self, int mode, GVariant *frames)
{
  const char *const titles[] = {
    [ANIM_DRAG_MOVE] = _ ("Move Keys"), [ANIM_DRAG_COPY] = _ ("Copy Keys"), [ANIM_DRAG_CLONE] = _ ("Clone Keys")
  };
  g_autoptr (GArray) keys = dup_chosen_keys (self);
  g_autoptr (GError) error = NULL;
  int by = CLAMP (g_variant_get_int32 (frames), -ANIM_MAX_FRAME - 1, ANIM_MAX_FRAME + 1);
  AnimEdit edit = pb_editor_edit (self, titles[mode]);

  edit.after.frame += by;
  if (!pb_editor_commit (self, anim_doc_drag_keys (pb_editor_get_doc (self), keys, by, mode, &error), &error,
                         edit))
    return;
  for (guint i = 0; i < keys->len; i++)
    g_array_index (keys, AnimKeyRef, i).frame += by;
  pb_editor_select (self, (AnimKeyRef *) keys->data, keys->len);
}

/* The frame of edited on which the drawing now at the cursor shows, as far into its hold as it can be. */
static int
follow_drawing (PbEditor *self, AnimDoc *edited)
{
  AnimTrack before = current_track (self);
  AnimTrack after = { edited, anim_doc_get_layer (edited, self->cursor.layer), ANIM_DRAWINGS };
  int index = anim_track_find_key (before, self->cursor.frame);

  if (index < 0 || index >= anim_track_count_keys (after))
    return self->cursor.frame;

  int start = anim_track_get_frame (after, index);
  int next = anim_track_next_frame (after, start);
  int frame = start + self->cursor.frame - anim_track_get_frame (before, index);

  return next < 0 ? frame : MIN (frame, next - 1);
}

typedef AnimDoc *(*HoldFunc) (AnimDoc *doc, GArray *keys, int frames, GError **error);

static void
edit_holds (PbEditor *self, HoldFunc func, int frames, const char *title)
{
  g_autoptr (GArray) keys = dup_chosen_keys (self);
  g_autoptr (GError) error = NULL;
  AnimDoc *edited =
      func (pb_editor_get_doc (self), keys, CLAMP (frames, -ANIM_MAX_FRAME, ANIM_MAX_FRAME), &error);
  AnimEdit edit = pb_editor_edit (self, title);
  gboolean had_selection = self->selection->len > 0;

  if (edited && !pb_editor_is_playing (self))
    edit.after.frame = follow_drawing (self, edited);
  if (pb_editor_commit (self, edited, &error, edit) && had_selection)
    pb_editor_select (self, (AnimKeyRef *) keys->data, keys->len);
}

static void
change_hold (PbEditor *self, int amount, GVariant *frames)
{
  int by = frames ? g_variant_get_int32 (frames) : amount;

  edit_holds (self, anim_doc_change_holds, by, by > 0 ? _ ("Longer Hold") : _ ("Shorter Hold"));
}

static void
set_hold (PbEditor *self, int amount, GVariant *frames)
{
  edit_holds (self, anim_doc_set_holds, g_variant_get_int32 (frames), _ ("Retime Drawings"));
}

static void
select_all (PbEditor *self, int amount, GVariant *unused)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimKeyRef));
  AnimTrack track = current_track (self);

  for (int frame = anim_track_next_frame (track, -1); frame >= 0; frame = anim_track_next_frame (track, frame))
    {
      AnimKeyRef key = { self->cursor.layer, ANIM_DRAWINGS, frame };

      g_array_append_val (keys, key);
    }
  pb_editor_select (self, (AnimKeyRef *) keys->data, keys->len);
}

static void
select_none (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_select (self, NULL, 0);
}

/* With no name, the parameter that was changed last. Toggling removes a key that is there already. */
static void
key_param (PbEditor *self, int toggle, GVariant *name)
{
  AnimTrack track = current_track (self);
  g_autoptr (GError) error = NULL;

  track.param = name && track.layer
                    ? anim_kind_find_param (track.layer->kind, g_variant_get_string (name, NULL))
                    : self->current_param;
  if (track.param < 0
      || (track.layer && !(anim_kind_get_param (track.layer->kind, track.param)->flags & ANIM_PARAM_KEYABLE)))
    return;

  AnimKeyRef key = { self->cursor.layer, track.param, self->cursor.frame };
  g_autoptr (GArray) keys = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof key), &key, 1);

  self->current_param = track.param;
  if (anim_track_find_key_on (track, key.frame) < 0)
    pb_editor_commit (self, anim_doc_key_param (track.doc, key, &error), &error,
                      pb_editor_edit (self, _ ("Add Key")));
  else if (toggle)
    pb_editor_commit (self, anim_doc_remove_keys (track.doc, keys, &error), &error,
                      pb_editor_edit (self, _ ("Delete Keys")));
}

/* "hold", "linear" or the name of an easing, for the selected keys of parameters. */
static void
set_segment (PbEditor *self, int amount, GVariant *name)
{
  const AnimEasing *easing = anim_easing_find (g_variant_get_string (name, NULL));
  AnimSegment plain =
      g_str_equal (g_variant_get_string (name, NULL), "hold") ? ANIM_SEGMENT_HOLD : ANIM_SEGMENT_LINEAR;
  AnimDoc *edited = anim_doc_ref (pb_editor_get_doc (self));
  g_autoptr (GError) error = NULL;

  for (guint i = 0; edited && i < self->selection->len; i++)
    {
      AnimKeyRef key = g_array_index (self->selection, AnimKeyRef, i);
      g_autoptr (AnimDoc) before = edited;

      edited = key.param == ANIM_DRAWINGS
                   ? anim_doc_ref (before)
                   : anim_doc_set_segment (before, key, easing ? ANIM_SEGMENT_EASING : plain, easing, &error);
    }
  pb_editor_commit (self, edited, &error, pb_editor_edit (self, _ ("Change Easing")));
}

const PbEditorAction pb_key_actions[] = {
  { "new-drawing", NULL, add_key, ANIM_KEY_BLANK },
  { "duplicate-drawing", NULL, add_key, ANIM_KEY_COPY },
  { "clone-drawing", NULL, add_key, ANIM_KEY_CLONE },
  { "add-key", NULL, add_preferred_key },
  { "delete-keys", NULL, delete_keys },
  { "move-keys", "i", drag_keys, ANIM_DRAG_MOVE },
  { "copy-keys", "i", drag_keys, ANIM_DRAG_COPY },
  { "clone-keys", "i", drag_keys, ANIM_DRAG_CLONE },
  { "longer-hold", NULL, change_hold, 1 },
  { "shorter-hold", NULL, change_hold, -1 },
  { "change-hold", "i", change_hold },
  { "set-hold", "i", set_hold },
  { "select-all-keys", NULL, select_all },
  { "select-no-keys", NULL, select_none },
  { "key-current-property", NULL, key_param, FALSE },
  { "toggle-property-key", "s", key_param, TRUE },
  { "set-easing", "s", set_segment },
  { NULL },
};
