/* Commands on the shot as a whole: undo, moving through time, its range, rate and background. */
#include "base/error.h"
#include "editor/editor-private.h"
#include "pixel/colour.h"

#include <glib/gi18n.h>

static void
undo (PbEditor *self, int amount, GVariant *unused)
{
  const AnimEdit *edit = anim_history_undo (self->history);

  g_array_set_size (self->selection, 0);
  if (edit)
    pb_editor_show_new_doc (self, edit->before);
}

static void
redo (PbEditor *self, int amount, GVariant *unused)
{
  const AnimEdit *edit = anim_history_redo (self->history);

  g_array_set_size (self->selection, 0);
  if (edit)
    pb_editor_show_new_doc (self, edit->after);
}

static void
step_frame (PbEditor *self, int direction, GVariant *unused)
{
  pb_editor_go_to_frame (self, self->cursor.frame + direction);
}

/* From within a hold, the previous drawing is the one before that held. */
static void
step_drawing (PbEditor *self, int direction, GVariant *unused)
{
  AnimTrack track = { pb_editor_get_doc (self), pb_editor_get_layer (self), ANIM_DRAWINGS };
  int start = anim_track_previous_frame (track, self->cursor.frame + 1);
  int frame = direction > 0 ? anim_track_next_frame (track, self->cursor.frame)
                            : anim_track_previous_frame (track, start);

  if (frame >= 0 || (direction < 0 && start >= 0))
    pb_editor_go_to_frame (self, frame >= 0 ? frame : start);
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
    return;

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
set_rate (PbEditor *self, int amount, GVariant *text)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimEdit edit = pb_editor_edit (self, _ ("Change Frame Rate"));
  g_autoptr (GError) error = NULL;
  AnimRate rate = doc->rate;
  gboolean parsed = anim_rate_parse (g_variant_get_string (text, NULL), &rate, &error);

  if (parsed && anim_rate_equal (rate, doc->rate))
    return;
  edit.after.frame = anim_time_to_frame (anim_doc_time_of (doc, self->cursor.frame), rate);
  pb_editor_commit (self, parsed ? anim_doc_with_rate (doc, rate, &error) : NULL, &error, edit);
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
  { "undo", NULL, undo },
  { "redo", NULL, redo },
  { "previous-frame", NULL, step_frame, -1 },
  { "next-frame", NULL, step_frame, 1 },
  { "previous-drawing", NULL, step_drawing, -1 },
  { "next-drawing", NULL, step_drawing, 1 },
  { "first-frame", NULL, go_to_end, -1 },
  { "last-frame", NULL, go_to_end, 1 },
  { "set-range", "(ii)", set_range },
  { "start-range-here", NULL, end_range_here, -1 },
  { "end-range-here", NULL, end_range_here, 1 },
  { "set-rate", "s", set_rate },
  { "set-background", "s", set_background },
  { NULL },
};
