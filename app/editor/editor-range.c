/* Commands on a range of frames, and those that take keys to other layers and documents. */
#include "base/error.h"
#include "doc/clipping.h"
#include "doc/edit-range.h"
#include "doc/edit-split.h"
#include "doc/edit-strips.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

static void
repeat (PbEditor *self, int mode, GVariant *times)
{
  g_auto (PbKeyEdit) edit =
      pb_editor_begin_keys (self, mode == ANIM_DRAG_COPY ? _ ("Duplicate Keys") : _ ("Repeat"), FALSE);
  AnimDoc *edited =
      anim_doc_repeat_range (edit.doc, edit.keys, times ? g_variant_get_int32 (times) : 1, mode, &edit.error);

  if (!pb_editor_is_playing (self))
    edit.step.after.frame = edit.keys->start;
  edit.selects = TRUE;
  pb_editor_commit_keys (self, &edit, edited);
}

static void
reverse (PbEditor *self, int amount, GVariant *unused)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Reverse"), FALSE);

  pb_editor_commit_keys (self, &edit, anim_doc_reverse_range (edit.doc, edit.keys, &edit.error));
}

/* The frame at the cursor: on every track of the current layer and of all inside it, or of the whole shot. */
static AnimSelection *
current_frame_new (PbEditor *self, gboolean whole_shot)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimLayer *layer = pb_editor_get_layer (self);

  if (whole_shot || !layer)
    return anim_selection_new_whole_shot (doc, self->cursor.frame, self->cursor.frame + 1);

  g_autoptr (GArray) tracks = anim_layer_list_tracks (doc, layer);

  return anim_selection_new_range (tracks, self->cursor.frame, self->cursor.frame + 1);
}

static PbKeyEdit
begin_time_edit (PbEditor *self, const char *title, gboolean whole_shot)
{
  PbKeyEdit edit = pb_editor_begin_keys (self, title, FALSE);

  edit.selects &= !whole_shot;
  if (!edit.selects)
    {
      anim_selection_free (edit.keys);
      edit.keys = current_frame_new (self, whole_shot);
    }
  return edit;
}

/* Footage cannot be stretched in its middle, so it no longer lines up with what has moved. */
static void
commit_time_edit (PbEditor *self, PbKeyEdit *edit, AnimDoc *edited, AnimLayer *across)
{
  g_autofree char *name = across ? g_strdup (across->name) : NULL;

  if (pb_editor_commit_keys (self, edit, edited) && name && !self->preview.running)
    pb_editor_notify (
        self, _ ("“%s” plays through here, so its bar has not moved. To move the rest, cut it first."), name);
}

static AnimLayer *
find_bar_across (const PbKeyEdit *edit)
{
  return edit->keys->whole_shot ? anim_doc_find_strip_across (edit->doc, edit->keys->start) : NULL;
}

static void
insert_time (PbEditor *self, int whole_shot, GVariant *frames)
{
  g_auto (PbKeyEdit) edit = begin_time_edit (self, _ ("Insert Time"), whole_shot);
  AnimLayer *across = find_bar_across (&edit);

  commit_time_edit (
      self, &edit,
      anim_doc_insert_time (edit.doc, edit.keys, frames ? g_variant_get_int32 (frames) : 0, &edit.error),
      across);
}

static void
remove_time (PbEditor *self, int whole_shot, GVariant *unused)
{
  g_auto (PbKeyEdit) edit = begin_time_edit (self, _ ("Remove Time"), whole_shot);
  AnimLayer *across = find_bar_across (&edit);

  commit_time_edit (self, &edit, anim_doc_remove_time (edit.doc, edit.keys, &edit.error), across);
}

static void
duplicate_frame (PbEditor *self, int amount, GVariant *unused)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Duplicate Frame"), FALSE);

  edit.selects = FALSE;
  pb_editor_commit_keys (self, &edit, anim_doc_duplicate_frame (edit.doc, &edit.step.after.frame, &edit.error));
}

/* A range that was marked out, or else from the first selected drawing to the end of the last, or else the hold
 * at the cursor. A layer with no drawings to go by gives up the one frame. */
static void
find_extract (PbEditor *self, AnimId layer, int *out_start, int *out_end)
{
  AnimTrack track = anim_doc_get_track (pb_editor_get_doc (self), layer, ANIM_DRAWINGS);
  AnimBlock first = anim_track_get_block (track, self->cursor.frame);
  AnimBlock last = first;
  gboolean any = FALSE;

  for (int i = 0; i < anim_track_count_keys (track); i++)
    if (anim_selection_get_components (self->selection, track, i) && !anim_track_get_key (track, i)->cycle)
      {
        last = anim_track_get_block (track, anim_track_get_frame (track, i));
        first = any ? first : last;
        any = TRUE;
      }
  if (self->selection->end > 0)
    first = last = (AnimBlock){ 0, self->selection->start, self->selection->end };
  else if (first.key < 0 || (first.start == 0 && first.end == ANIM_FOR_EVER))
    first = last = (AnimBlock){ 0, self->cursor.frame, self->cursor.frame + 1 };
  *out_start = first.start;
  *out_end = last.end;
}

static void
split (PbEditor *self, int extracts, GVariant *unused)
{
  g_auto (PbKeyEdit) edit =
      pb_editor_begin_keys (self, extracts ? _ ("Extract to a Layer") : _ ("Split Layer"), FALSE);
  g_autoptr (GArray) layers = pb_editor_dup_chosen_layers (self);
  AnimDoc *edited = anim_doc_ref (edit.doc);

  for (guint i = 0; edited && i < layers->len; i++)
    {
      g_autoptr (AnimDoc) before = edited;
      AnimId layer = g_array_index (layers, AnimId, i);
      AnimId made = ANIM_NO_ID;
      int start = self->cursor.frame;
      int end = ANIM_FOR_EVER;

      if (extracts)
        find_extract (self, layer, &start, &end);
      if (!extracts && anim_doc_get_strip_layer (before, layer, NULL))
        edited = anim_doc_cut_strip (before, (AnimCursor){ start, layer }, &made, &edit.error);
      else
        edited = anim_doc_split_layer (before, layer, start, end, &made, &edit.error);
      if (i == 0 || layer == self->cursor.layer)
        edit.step.after.layer = made;
    }
  edit.selects = FALSE;
  pb_editor_commit_keys (self, &edit, edited);
}

AnimDoc *
pb_editor_copy (PbEditor *self, gboolean cuts)
{
  pb_editor_settle (self);

  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Cut"), FALSE);
  g_autoptr (AnimDoc) clipping = anim_clipping_new (edit.doc, edit.keys, &edit.error);

  if (!clipping)
    pb_editor_refuse (self, edit.error, ANIM_DRAWINGS);
  else if (cuts && edit.keys->keys->len > 0
           && !pb_editor_commit_keys (self, &edit, anim_doc_remove_keys (edit.doc, edit.keys, &edit.error)))
    return NULL;
  return g_steal_pointer (&clipping);
}

/* Into a range that was marked out, from its top left corner. */
static AnimCursor
find_corner (PbEditor *self, const AnimSelection *range)
{
  g_autoptr (GArray) rows = anim_doc_list_rows (pb_editor_get_doc (self));

  for (guint i = 0; i < rows->len && range->end > 0; i++)
    if (anim_selection_range_has_track (range, g_array_index (rows, AnimRow, i).track))
      return (AnimCursor){ range->start, g_array_index (rows, AnimRow, i).track.layer->id };
  return (AnimCursor){ self->cursor.frame, pb_editor_get_cell (self).layer };
}

void
pb_editor_paste (PbEditor *self, AnimDoc *clipping, gboolean as_clones)
{
  pb_editor_settle (self);

  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Paste"), FALSE);

  edit.selects = TRUE;
  pb_editor_commit_keys (self, &edit,
                         anim_doc_paste (edit.doc, clipping, find_corner (self, self->selection), as_clones,
                                         edit.keys, &edit.error));
}

/* The layer that is some layers' rows below another, or ANIM_NO_ID. */
static AnimId
layer_below (AnimDoc *doc, AnimId layer, int by_layers)
{
  g_autoptr (GArray) rows = anim_doc_list_rows (doc);
  int index = anim_rows_find (rows, layer, ANIM_DRAWINGS);
  int direction = by_layers < 0 ? -1 : 1;

  for (; index >= 0 && index < (int) rows->len; index += direction)
    {
      AnimTrack track = g_array_index (rows, AnimRow, index).track;

      if (track.param == ANIM_DRAWINGS && track.layer->id != layer)
        by_layers -= direction;
      if (by_layers == 0)
        return track.layer->id;
    }
  return ANIM_NO_ID;
}

static void
drag_across (PbEditor *self, int mode, GVariant *frames_and_layers)
{
  g_auto (PbKeyEdit) edit =
      pb_editor_begin_keys (self, mode == ANIM_DRAG_MOVE ? _ ("Move Keys") : _ ("Copy Keys"), FALSE);
  g_autoptr (AnimSelection) range = anim_selection_with_range (edit.keys, edit.doc);
  g_autoptr (AnimDoc) clipping = anim_clipping_new (edit.doc, edit.keys, &edit.error);
  g_autoptr (AnimDoc) lifted = NULL;
  AnimCursor to = { 0 };
  int by_frames = 0;
  int by_layers = 0;

  g_variant_get (frames_and_layers, "(ii)", &by_frames, &by_layers);
  by_frames = CLAMP (by_frames, -range->start, ANIM_MAX_FRAME);
  if (clipping)
    {
      AnimLayer *top = anim_layer_get_child (clipping->root, anim_layer_count_children (clipping->root) - 1);

      to = (AnimCursor){ range->start + by_frames, layer_below (edit.doc, top->id, by_layers) };
      if (to.layer == ANIM_NO_ID)
        anim_fail (&edit.error, ANIM_ERROR_REFUSED, _ ("The timeline has no layer there"));
      else
        lifted = mode == ANIM_DRAG_MOVE ? anim_doc_remove_keys (edit.doc, edit.keys, &edit.error)
                                        : anim_doc_ref (edit.doc);
    }
  edit.step.after = (AnimCursor){ self->cursor.frame + by_frames, to.layer };
  edit.selects = TRUE;
  pb_editor_commit_keys (self, &edit,
                         lifted ? anim_doc_paste (lifted, clipping, to, FALSE, edit.keys, &edit.error) : NULL);
}

const PbEditorAction pb_range_actions[] = {
  { "repeat-keys", "i", repeat, ANIM_DRAG_CLONE },
  { "duplicate-keys", NULL, repeat, ANIM_DRAG_COPY },
  { "reverse-keys", NULL, reverse },
  { "insert-time", NULL, insert_time, FALSE },
  { "remove-time", NULL, remove_time, FALSE },
  { "insert-frames", "i", insert_time, TRUE },
  { "remove-frame", NULL, remove_time, TRUE },
  { "duplicate-frame", NULL, duplicate_frame },
  { "split-layer", NULL, split, FALSE },
  { "extract-frame", NULL, split, TRUE },
  { "move-keys-across", "(ii)", drag_across, ANIM_DRAG_MOVE },
  { "copy-keys-across", "(ii)", drag_across, ANIM_DRAG_COPY },
  { NULL },
};
