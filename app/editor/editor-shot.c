/* Commands on the shot as a whole: moving through time, its range, rate, markers and background. */
#include "base/error.h"
#include "doc/edit-shot.h"
#include "doc/neighbours.h"
#include "editor/editor-private.h"
#include "pixel/colour.h"
#include "render/sound-mix.h"

#include <glib/gi18n.h>

/* Several drawings stay selected while they are looked through. */
static void
look_at_frame (PbEditor *self, int frame)
{
  pb_editor_go_to_cell (self, (AnimCell){ self->cursor.layer, self->row, frame },
                        anim_selection_count_drawing_keys (self->selection) > 1);
}

static void
step_frame (PbEditor *self, int direction, GVariant *unused)
{
  g_autoptr (AnimSelection) range = anim_selection_with_range (self->selection, pb_editor_get_doc (self));
  int frame = MAX (self->cursor.frame + direction, 0);

  (frame >= range->start && frame < range->end ? look_at_frame : pb_editor_go_to_frame) (self, frame);
}

/* From within a hold, the previous drawing is the one before that held. On a parameter's row it steps by its
 * keys. */
static void
step_drawing (PbEditor *self, int direction, GVariant *unused)
{
  AnimTrack track = pb_editor_get_track (self);
  int frame = -1;

  if (track.param != ANIM_DRAWINGS)
    frame = (direction > 0 ? anim_track_next_frame : anim_track_previous_frame) (track, self->cursor.frame);
  else if (track.layer)
    anim_doc_find_neighbours (track.doc, track.layer, self->cursor.frame, direction, (AnimNeighbourFilter){ 0 },
                              &frame, 1);
  if (frame < 0 && direction < 0)
    frame = anim_track_previous_frame (track, self->cursor.frame + 1);
  if (frame >= 0)
    look_at_frame (self, frame);
}

static void
go_to_drawing_start (PbEditor *self, int amount, GVariant *unused)
{
  int frame = pb_editor_find_drawing_start (self);

  if (frame >= 0)
    look_at_frame (self, frame);
}

static void
step_marker (PbEditor *self, int direction, GVariant *unused)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  int index = direction > 0 ? anim_doc_find_marker (doc, self->cursor.frame) + 1
                            : anim_doc_find_marker (doc, self->cursor.frame - 1);

  if (index >= 0 && index < (int) doc->markers->len)
    pb_editor_go_to_frame (self, anim_doc_frame_of (doc, g_array_index (doc->markers, AnimMarker, index).time));
}

static void
set_marker (PbEditor *self, int amount, GVariant *name)
{
  pb_editor_commit (
      self,
      anim_doc_set_marker (pb_editor_get_doc (self), self->cursor.frame, g_variant_get_string (name, NULL)),
      NULL, pb_editor_edit (self, _ ("Set Marker")));
}

static void
delete_marker (PbEditor *self, int amount, GVariant *unused)
{
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self, anim_doc_remove_marker (pb_editor_get_doc (self), self->cursor.frame, &error), &error,
                    pb_editor_edit (self, _ ("Delete Marker")));
}

static void
move_marker (PbEditor *self, int amount, GVariant *from_and_to)
{
  AnimEdit edit = pb_editor_edit (self, _ ("Move Marker"));
  g_autoptr (GError) error = NULL;
  int from = 0;

  g_variant_get (from_and_to, "(ii)", &from, &edit.after.frame);
  pb_editor_commit (self, anim_doc_move_marker (pb_editor_get_doc (self), from, edit.after.frame, &error),
                    &error, edit);
}

static void
set_first_number (PbEditor *self, int amount, GVariant *number)
{
  int first_number = CLAMP (g_variant_get_int32 (number), 0, ANIM_MAX_FRAME);

  if (first_number == pb_editor_get_doc (self)->first_number)
    return;

  AnimDocDraft *draft = anim_doc_draft_new_from (pb_editor_get_doc (self));

  draft->first_number = first_number;
  pb_editor_commit (self, anim_doc_draft_freeze (draft), NULL,
                    pb_editor_edit (self, _ ("Change Frame Numbers")));
}

static GVariant *
get_first_number (PbEditor *self)
{
  return g_variant_new_int32 (pb_editor_get_doc (self)->first_number);
}

static void
go_to_end (PbEditor *self, int direction, GVariant *unused)
{
  AnimDoc *doc = pb_editor_get_doc (self);

  pb_editor_go_to_frame (self, direction < 0 ? anim_doc_get_first_frame (doc) : anim_doc_get_last_frame (doc));
}

void
pb_editor_set_range (PbEditor *self, int first_frame, int last_frame, guint64 gesture)
{
  pb_editor_settle (self);

  AnimDoc *doc = pb_editor_get_doc (self);
  AnimEdit edit = pb_editor_edit (self, _ ("Change Range"));

  first_frame = CLAMP (first_frame, 0, ANIM_MAX_FRAME);
  last_frame = CLAMP (last_frame, first_frame, ANIM_MAX_FRAME);
  if (first_frame == anim_doc_get_first_frame (doc) && last_frame == anim_doc_get_last_frame (doc))
    {
      pb_editor_commit (self, anim_doc_ref (doc), NULL, edit);
      return;
    }

  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  anim_doc_draft_set_range (draft, first_frame, last_frame);
  edit.gesture = gesture;
  pb_editor_commit (self, anim_doc_draft_freeze (draft), NULL, edit);
}

static void
set_range (PbEditor *self, int amount, GVariant *ends)
{
  int first = 0;
  int last = 0;

  g_variant_get (ends, "(ii)", &first, &last);
  pb_editor_set_range (self, first, last, 0);
}

static void
end_range_here (PbEditor *self, int direction, GVariant *unused)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  int frame = self->cursor.frame;

  if (direction < 0)
    pb_editor_set_range (self, frame, anim_doc_get_last_frame (doc), 0);
  else
    pb_editor_set_range (self, MIN (anim_doc_get_first_frame (doc), frame), frame, 0);
}

static void
set_rate (PbEditor *self, int keeps_frames, GVariant *text)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Change Frame Rate"), FALSE);
  AnimRate rate = edit.doc->rate;
  AnimDoc *edited = NULL;

  if (anim_rate_parse (g_variant_get_string (text, NULL), &rate, &edit.error))
    {
      if (anim_rate_equal (rate, edit.doc->rate))
        return;
      edited = keeps_frames ? anim_doc_with_rate_keeping_frames (edit.doc, rate)
                            : anim_doc_with_rate (edit.doc, rate, &edit.error);
    }
  if (!keeps_frames)
    edit.step.after.frame = anim_time_to_frame (anim_doc_time_of (edit.doc, self->cursor.frame), rate);

  int unseen = edited ? anim_doc_count_unseen (edited) : 0;

  edit.selects = FALSE;
  if (!pb_editor_commit_keys (self, &edit, edited))
    return;
  if (keeps_frames && anim_doc_is_audible (pb_editor_get_doc (self)))
    pb_editor_notify (self, "%s", _ ("Sounds keep their own speed, so check that they still line up"));
  if (unseen > 0)
    pb_editor_notify (self,
                      ngettext ("%d drawing, marked “!”, falls between two frames and is not seen",
                                "%d drawings, marked “!”, fall between two frames and are not seen",
                                (gulong) unseen),
                      unseen);
}

static void
set_background (PbEditor *self, int amount, GVariant *text)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  g_autoptr (GError) error = NULL;
  AnimDocDraft *draft = NULL;
  AnimColour colour;

  if (anim_colour_parse (g_variant_get_string (text, NULL), &colour))
    {
      draft = anim_doc_draft_new_from (doc);
      draft->background = anim_pixel_from_colour (anim_profile_colour_from_srgb (doc->profile, colour));
    }
  else
    anim_fail (&error, ANIM_ERROR_USAGE, _ ("“%s” is not a colour"), g_variant_get_string (text, NULL));
  pb_editor_commit (self, anim_doc_draft_freeze (draft), &error,
                    pb_editor_edit (self, _ ("Change Background")));
}

const PbEditorAction pb_shot_actions[] = {
  { "previous-frame", NULL, step_frame, -1, .edits_nothing = TRUE },
  { "next-frame", NULL, step_frame, 1, .edits_nothing = TRUE },
  { "previous-drawing", NULL, step_drawing, -1, .edits_nothing = TRUE },
  { "next-drawing", NULL, step_drawing, 1, .edits_nothing = TRUE },
  { "start-of-drawing", NULL, go_to_drawing_start, .edits_nothing = TRUE },
  { "first-frame", NULL, go_to_end, -1, .edits_nothing = TRUE },
  { "last-frame", NULL, go_to_end, 1, .edits_nothing = TRUE },
  { "set-range", "(ii)", set_range },
  { "start-range-here", NULL, end_range_here, -1 },
  { "end-range-here", NULL, end_range_here, 1 },
  { "set-rate", "s", set_rate, FALSE },
  { "set-rate-keeping-frames", "s", set_rate, TRUE },
  { "set-first-number", "i", set_first_number, .get_state = get_first_number },
  { "set-marker", "s", set_marker },
  { "delete-marker", NULL, delete_marker },
  { "move-marker", "(ii)", move_marker },
  { "previous-marker", NULL, step_marker, -1, .edits_nothing = TRUE },
  { "next-marker", NULL, step_marker, 1, .edits_nothing = TRUE },
  { "set-background", "s", set_background },
  { NULL },
};
