/* Commands that add, remove, move and retime keys. */
#include "base/error.h"
#include "doc/edit-drawing.h"
#include "doc/edit-keys.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

/* Where a layer gets new keys: at each of its selected ones. But with none, or just the one whose hold
 * the playhead is in, it is at the playhead, which is how an in-between is made. */
static GArray *
list_frames_to_key (PbEditor *self, AnimId layer)
{
  AnimTrack track = anim_doc_get_track (pb_editor_get_doc (self), layer, ANIM_DRAWINGS);
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (int));
  int last = -1;

  for (int i = 0; i < anim_track_count_keys (track); i++)
    if (anim_selection_get_components (self->selection, track, i) && !anim_track_get_key (track, i)->cycle
        && anim_track_get_frame (track, i) != last)
      {
        last = anim_track_get_frame (track, i);
        g_array_append_val (frames, last);
      }
  if (frames->len == 1
      && anim_track_get_block (track, self->cursor.frame).key == anim_track_find_key (track, last))
    g_array_set_size (frames, 0);
  return frames->len > 0 ? frames : g_array_append_val (frames, self->cursor.frame);
}

/* The cursor goes to the current layer's first new key. */
static void
add_key (PbEditor *self, int content, GVariant *unused)
{
  const char *const titles[] = { [ANIM_KEY_BLANK] = _ ("New Blank Drawing"),
                                 [ANIM_KEY_COPY] = _ ("Duplicate Drawing"),
                                 [ANIM_KEY_CLONE] = _ ("Clone Drawing") };
  g_autoptr (GArray) layers = pb_editor_dup_chosen_layers (self);
  g_autoptr (AnimSelection) none = anim_selection_new ();
  g_autoptr (GError) error = NULL;
  AnimEdit edit = pb_editor_edit (self, titles[content]);
  AnimDoc *edited = anim_doc_ref (pb_editor_get_doc (self));

  for (guint i = 0; edited && i < layers->len; i++)
    {
      AnimId layer = g_array_index (layers, AnimId, i);
      g_autoptr (GArray) frames = list_frames_to_key (self, layer);
      g_autoptr (AnimDoc) before = edited;

      edited = anim_doc_add_keys (before, layer, (int *) frames->data, (int) frames->len, content, &error);
      if (i == 0 || layer == self->cursor.layer)
        edit.after.frame = g_array_index (frames, int, 0);
    }
  pb_editor_commit_selecting (self, edited, &error, edit, none);
}

static void
add_preferred_key (PbEditor *self, int amount, GVariant *unused)
{
  anim_selection_clear (self->selection);
  if (pb_editor_key_transform_mask (self, ANIM_DRAWINGS))
    return;
  add_key (self, g_settings_get_boolean (self->options, "new-keys-copy") ? ANIM_KEY_COPY : ANIM_KEY_BLANK,
           NULL);
}

/* The remedy for paint that was refused, which may have been meant for a mask's layer. */
static void
key_painted_layer (PbEditor *self, int amount, GVariant *unused)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimCursor at = { self->cursor.frame, anim_doc_find_painted_layer (doc, self->cursor) };
  AnimKeyContent content =
      g_settings_get_boolean (self->options, "new-keys-copy") ? ANIM_KEY_COPY : ANIM_KEY_BLANK;
  g_autoptr (GError) error = NULL;

  if (at.layer == self->cursor.layer)
    add_preferred_key (self, 0, NULL);
  else if (anim_track_find_key_to_change (anim_doc_get_track (doc, at.layer, ANIM_DRAWINGS), at.frame) < 0)
    pb_editor_commit (self, anim_doc_add_key (doc, at.layer, &at.frame, content, &error), &error,
                      pb_editor_edit (self, _ ("Add Key")));
}

static void
delete_keys (PbEditor *self, int amount, GVariant *unused)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Delete Keys"), FALSE);

  pb_editor_commit_keys (self, &edit, anim_doc_remove_keys (edit.doc, edit.keys, &edit.error));
}

/* The cursor goes along with the keys, so that the same drawing stays on the canvas. */
static void
drag_keys (PbEditor *self, int mode, GVariant *frames)
{
  const char *const titles[] = {
    [ANIM_DRAG_MOVE] = _ ("Move Keys"), [ANIM_DRAG_COPY] = _ ("Copy Keys"), [ANIM_DRAG_CLONE] = _ ("Clone Keys")
  };
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, titles[mode], FALSE);
  int by = CLAMP (g_variant_get_int32 (frames), -ANIM_MAX_FRAME - 1, ANIM_MAX_FRAME + 1);

  edit.step.after.frame += by;
  edit.selects = TRUE;
  pb_editor_commit_keys (self, &edit, anim_doc_drag_keys (edit.doc, edit.keys, by, mode, &edit.error));
}

/* The frame of edited on which the key now at the cursor shows, as far into its hold as it can be. */
static int
follow_key (PbEditor *self, AnimDoc *edited)
{
  AnimTrack before = pb_editor_get_track (self);
  AnimTrack after = anim_doc_get_track (edited, pb_editor_get_cell (self).layer, before.param);
  int index = anim_track_find_key (before, self->cursor.frame);

  if (index < 0 || index >= anim_track_count_keys (after))
    return self->cursor.frame;

  int start = anim_track_get_frame (after, index);
  int next = anim_track_next_frame (after, start);
  int frame = start + self->cursor.frame - anim_track_get_frame (before, index);

  return next < 0 ? frame : MIN (frame, next - 1);
}

typedef AnimDoc *(*HoldFunc) (AnimDoc *doc, AnimSelection *selection, int frames, GError **error);

static void
edit_holds (PbEditor *self, HoldFunc func, int frames, const char *title)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, title, TRUE);
  AnimDoc *edited = func (edit.doc, edit.keys, frames, &edit.error);

  if (edited && !pb_editor_is_playing (self))
    edit.step.after.frame = follow_key (self, edited);

  int was = anim_doc_get_last_frame (edit.doc);
  int last = edited ? anim_doc_get_last_frame (edited) : was;

  if (pb_editor_commit_keys (self, &edit, edited) && last < was / 2 && !self->preview.running)
    pb_editor_notify (self,
                      _ ("The playback range now ends with the last drawing, on frame %d. “To” changes that."),
                      last + pb_editor_get_doc (self)->first_number);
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

/* On a cycle's repeat, the repeats first become keys. */
static void
make_unique (PbEditor *self, int amount, GVariant *unused)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Make Unique"), FALSE);
  AnimBlock block = anim_track_get_block (pb_editor_get_track (self), self->cursor.frame);
  gboolean unrolls =
      block.repeated && edit.keys->keys->len == 1 && pb_editor_get_track (self).param == ANIM_DRAWINGS;
  g_autoptr (AnimDoc) plain =
      unrolls ? anim_doc_unroll_cycle (edit.doc, edit.keys, &edit.error) : anim_doc_ref (edit.doc);

  if (unrolls && plain)
    {
      anim_selection_clear (edit.keys);
      anim_selection_add_frames (edit.keys, anim_doc_get_track (plain, self->cursor.layer, ANIM_DRAWINGS),
                                 block.start, block.start + 1);
    }
  pb_editor_commit_keys (self, &edit, plain ? anim_doc_make_unique (plain, edit.keys, &edit.error) : NULL);
}

static const AnimKeyHead *
get_first_chosen (PbEditor *self)
{
  AnimTrack track;
  int index = pb_editor_find_first_chosen (self, &track);

  return index >= 0 ? anim_track_get_key (track, index) : NULL;
}

static void
label_keys (PbEditor *self, int amount, GVariant *label)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Label Keys"), FALSE);

  pb_editor_commit_keys (self, &edit,
                         anim_doc_label_keys (edit.doc, edit.keys, g_variant_get_int32 (label), &edit.error));
}

static GVariant *
get_label (PbEditor *self)
{
  const AnimKeyHead *key = get_first_chosen (self);

  return g_variant_new_int32 (key ? key->label : -1);
}

static void
set_way (PbEditor *self, int amount, GVariant *parameter)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Change Easing"), TRUE);
  AnimWay way;

  pb_editor_commit_keys (self, &edit,
                         pb_way_from_parameter (parameter, &way, &edit.error)
                             ? anim_doc_set_way (edit.doc, edit.keys, &way, &edit.error)
                             : NULL);
}

static GVariant *
get_way (PbEditor *self)
{
  const AnimKeyHead *key = get_first_chosen (self);

  return g_variant_new_string (key ? anim_way_get_name (&key->way) : "");
}

static void
set_cycle (PbEditor *self, int amount, GVariant *name)
{
  AnimLayer *layer = pb_editor_get_layer (self);

  /* A bar has no keys to repeat, but can loop. */
  if (layer && layer->kind->is_strip && self->row == ANIM_DRAWINGS && anim_selection_is_empty (self->selection))
    {
      const char *after = g_variant_get_string (name, NULL);

      pb_editor_run_now (self, "after-bar",
                         g_variant_new_string (g_str_equal (after, "none") ? "nothing" : after));
      return;
    }

  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Change Cycle"), TRUE);
  int cycle = pb_find_name (anim_cycle_names, name, &edit.error);

  pb_editor_commit_keys (self, &edit,
                         cycle >= 0 ? anim_doc_set_cycle (edit.doc, edit.keys, cycle, &edit.error) : NULL);
}

static GVariant *
get_cycle (PbEditor *self)
{
  AnimTrack track;
  int index = pb_editor_find_first_chosen (self, &track);

  for (int i = index; i >= 0 && i < anim_track_count_keys (track); i++)
    if (anim_track_get_key (track, i)->cycle && i - anim_track_get_key (track, i)->run_length <= index)
      return g_variant_new_string (anim_cycle_names[anim_track_get_key (track, i)->cycle]);
  return g_variant_new_string (anim_cycle_names[ANIM_CYCLE_NONE]);
}

static void
unroll_cycle (PbEditor *self, int amount, GVariant *unused)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Turn Repeats into Keys"), TRUE);

  pb_editor_commit_keys (self, &edit, anim_doc_unroll_cycle (edit.doc, edit.keys, &edit.error));
}

const PbEditorAction pb_key_actions[] = {
  { "new-drawing", NULL, add_key, ANIM_KEY_BLANK },
  { "duplicate-drawing", NULL, add_key, ANIM_KEY_COPY },
  { "clone-drawing", NULL, add_key, ANIM_KEY_CLONE },
  { "add-key", NULL, add_preferred_key },
  { "key-painted-layer", NULL, key_painted_layer },
  { "delete-keys", NULL, delete_keys },
  { "move-keys", "i", drag_keys, ANIM_DRAG_MOVE },
  { "copy-keys", "i", drag_keys, ANIM_DRAG_COPY },
  { "clone-keys", "i", drag_keys, ANIM_DRAG_CLONE },
  { "longer-hold", NULL, change_hold, 1 },
  { "shorter-hold", NULL, change_hold, -1 },
  { "change-hold", "i", change_hold },
  { "set-hold", "i", set_hold },
  { "make-unique", NULL, make_unique },
  { "label-keys", "i", label_keys, .get_state = get_label },
  { "set-easing", "s", set_way, .get_state = get_way },
  { "set-custom-easing", "(dddd)", set_way },
  { "set-cycle", "s", set_cycle, .get_state = get_cycle },
  { "unroll-cycle", NULL, unroll_cycle },
  { NULL },
};
