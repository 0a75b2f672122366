/* Choosing keys and ranges of frames. */
#include "editor/editor-clips.h"
#include "editor/editor-private.h"
#include "editor/editor-shapes.h"

AnimTrack
pb_editor_get_track (PbEditor *self)
{
  AnimTrack track = anim_doc_get_track (pb_editor_get_doc (self),
                                        self->shapes.row ? self->shapes.row : self->cursor.layer, self->row);

  if (anim_track_count_keys (track) == 0)
    return (AnimTrack){ track.doc, pb_editor_get_layer (self), ANIM_DRAWINGS };
  return track;
}

const AnimSelection *
pb_editor_get_selection (PbEditor *self)
{
  return self->selection;
}

const AnimSelection *
pb_editor_get_previewed_selection (PbEditor *self)
{
  return self->preview.selection ? self->preview.selection : self->selection;
}

void
pb_editor_select (PbEditor *self, const AnimSelection *selection)
{
  self->navigated = TRUE;
  g_autoptr (AnimSelection) earlier = self->selection;

  self->selection = selection ? anim_selection_copy (selection) : anim_selection_new ();
  self->has_corners = FALSE;
  pb_editor_emit (self, PB_CHANGE_SELECTION);
}

void
pb_editor_select_between (PbEditor *self, AnimCell from, AnimCell to)
{
  g_autoptr (GArray) rows = anim_doc_list_rows (pb_editor_get_doc (self));
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (AnimTrack));
  int last = anim_rows_find (rows, to.layer, to.param);
  int first = anim_rows_find (rows, from.layer, from.param);

  if (first < 0)
    first = last;
  for (int i = MIN (first, last); i >= 0 && i <= MAX (first, last); i++)
    {
      AnimTrack track = g_array_index (rows, AnimRow, i).track;
      g_autoptr (GArray) inside = track.param == ANIM_DRAWINGS && track.layer->kind->has_children
                                      ? anim_layer_list_tracks (track.doc, track.layer)
                                      : NULL;

      g_array_append_val (tracks, track);
      if (inside)
        g_array_append_vals (tracks, inside->data, inside->len);
    }
  if (tracks->len == 0)
    return;
  anim_selection_free (self->selection);
  self->selection =
      anim_selection_new_range (tracks, MIN (from.frame, to.frame), MAX (from.frame, to.frame) + 1);
  self->corners[0] = from;
  self->corners[1] = to;
  self->has_corners = TRUE;
  pb_editor_emit (self, PB_CHANGE_SELECTION);
}

/* Between a curve's keys none is at the cursor, but one is in force. A cycle's repeat stands for its original.
 */
static int
find_key_at_cursor (PbEditor *self, AnimTrack track, gboolean in_force)
{
  if (!pb_editor_shows_track (self, track))
    return -1;
  if (anim_track_interpolates (track) && !in_force)
    return anim_track_find_key_on (track, self->cursor.frame);
  if (anim_track_has_brief_keys (track))
    return anim_track_find_key_to_change (track, self->cursor.frame);

  int index = anim_track_interpolates (track) ? anim_track_find_key (track, self->cursor.frame)
                                              : anim_track_get_block (track, self->cursor.frame).key;

  return index < 0 && in_force && anim_track_count_keys (track) > 0 ? 0 : index;
}

AnimSelection *
pb_editor_dup_chosen (PbEditor *self, gboolean in_force)
{
  AnimSelection *chosen = anim_selection_copy (self->selection);
  AnimTrack track = pb_editor_get_track (self);
  int index = find_key_at_cursor (self, track, in_force);

  if (anim_selection_is_empty (chosen) && index >= 0)
    anim_selection_add_frames (chosen, track, anim_track_get_frame (track, index),
                               anim_track_get_frame (track, index) + 1);
  return chosen;
}

int
pb_editor_find_first_chosen (PbEditor *self, AnimTrack *out_track)
{
  const AnimSelection *selection = pb_editor_get_previewed_selection (self);
  const AnimKeyRef *first = (AnimKeyRef *) selection->keys->data;

  if (selection->keys->len > 0)
    {
      *out_track = anim_doc_get_track (pb_editor_get_previewed_doc (self), first->layer, first->param);
      return anim_key_ref_find (first, *out_track);
    }
  *out_track = pb_editor_get_track (self);
  return find_key_at_cursor (self, *out_track, TRUE);
}

GArray *
pb_editor_dup_chosen_layers (PbEditor *self)
{
  g_autoptr (AnimSelection) range = anim_selection_with_range (self->selection, pb_editor_get_doc (self));
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (AnimId));

  for (guint i = 0; i < range->tracks->len; i++)
    {
      const AnimCell *track = &g_array_index (range->tracks, AnimCell, i);

      if (track->param == ANIM_DRAWINGS && anim_doc_get_layer (pb_editor_get_doc (self), track->layer)->sheet)
        g_array_append_val (layers, track->layer);
    }
  if (layers->len == 0)
    g_array_append_val (layers, self->cursor.layer);
  return layers;
}

static void
select_all (PbEditor *self, int on_every_row, GVariant *unused)
{
  g_autoptr (AnimSelection) selection = anim_selection_new ();
  g_autoptr (GArray) rows = anim_doc_list_rows (pb_editor_get_doc (self));

  anim_selection_add_frames (selection, pb_editor_get_track (self), 0, ANIM_FOR_EVER);
  for (guint i = 0; on_every_row && i < rows->len; i++)
    anim_selection_add_frames (selection, g_array_index (rows, AnimRow, i).track, 0, ANIM_FOR_EVER);
  anim_selection_settle (selection);
  pb_editor_select (self, selection);
}

static void
select_none (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_select (self, NULL);
}

static void
cancel (PbEditor *self, int amount, GVariant *unused)
{
  if (pb_editor_is_playing (self))
    pb_editor_set_playing (self, FALSE);
  else if (pb_editor_get_doc (self)->selected && anim_selection_count_drawing_keys (self->selection) < 2)
    pb_editor_run_now (self, "select-no-pixels", NULL);
  else if (self->shapes.chosen->len > 0 && anim_selection_is_empty (self->selection))
    pb_editor_choose_shapes (self, NULL, 0);
  else if (self->staged && anim_selection_is_empty (self->selection))
    pb_editor_close_clip (self);
  else
    pb_editor_select (self, NULL);
}

static void
select_frames (PbEditor *self, int amount, GVariant *ends)
{
  int first = 0;
  int last = 0;

  g_variant_get (ends, "(ii)", &first, &last);
  first = CLAMP (first, 0, ANIM_MAX_FRAME);
  last = CLAMP (last, 0, ANIM_MAX_FRAME);

  g_autoptr (AnimSelection) selection =
      anim_selection_new_whole_shot (pb_editor_get_doc (self), MIN (first, last), MAX (first, last) + 1);

  pb_editor_select (self, selection);
}

AnimCell
pb_editor_get_cell (PbEditor *self)
{
  AnimTrack track = pb_editor_get_track (self);

  return (AnimCell){ track.layer ? track.layer->id : ANIM_NO_ID, track.param, self->cursor.frame };
}

/* From a layer that has no row, the first or last row. */
static AnimCell
step_rows (PbEditor *self, AnimCell cell, int by_rows)
{
  g_autoptr (GArray) rows = anim_doc_list_rows (pb_editor_get_doc (self));
  int index = anim_rows_find (rows, cell.layer, cell.param);

  if (rows->len == 0)
    return cell;
  if (index < 0)
    index = by_rows < 0 ? (int) rows->len : -1;

  AnimTrack track = g_array_index (rows, AnimRow, CLAMP ((gint64) index + by_rows, 0, rows->len - 1)).track;

  return (AnimCell){ track.layer->id, track.param, cell.frame };
}

/* The playhead goes along with the corner that moves. */
static void
extend (PbEditor *self, int amount, GVariant *frames_and_rows)
{
  gboolean goes_on = self->has_corners && !anim_selection_is_empty (self->selection);
  AnimCell from = goes_on ? self->corners[0] : pb_editor_get_cell (self);
  AnimCell to = goes_on ? self->corners[1] : from;
  int by_frames = 0;
  int by_rows = 0;

  g_variant_get (frames_and_rows, "(ii)", &by_frames, &by_rows);
  to = step_rows (self, to, by_rows);
  to.frame = (int) CLAMP ((gint64) to.frame + by_frames, 0, ANIM_MAX_FRAME);
  pb_editor_go_to_cell (self, to, TRUE);
  pb_editor_select_between (self, from, to);
}

static void
go_to_row (PbEditor *self, int direction, GVariant *unused)
{
  pb_editor_go_to_cell (self, step_rows (self, pb_editor_get_cell (self), direction), FALSE);
}

const PbEditorAction pb_select_actions[] = {
  { "select-all-keys", NULL, select_all, FALSE },
  { "select-every-row", NULL, select_all, TRUE },
  { "select-no-keys", NULL, select_none },
  { "cancel", NULL, cancel },
  { "select-frames", "(ii)", select_frames },
  { "extend-selection", "(ii)", extend },
  { "row-above", NULL, go_to_row, -1, .edits_nothing = TRUE },
  { "row-below", NULL, go_to_row, 1, .edits_nothing = TRUE },
  { NULL },
};
