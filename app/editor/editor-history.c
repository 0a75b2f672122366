/* Undo and redo, by one step or by many. */
#include "editor/editor-private.h"

/* The keys stay selected through an edit to pixels, so that it can be tried again. */
static void
show_step (PbEditor *self, const AnimEdit *edit, AnimCursor cursor)
{
  if (edit->clip.rig || self->staged)
    pb_editor_set_playing (self, FALSE);
  self->stage_changes |= pb_editor_set_stage (self, edit->clip);

  g_autoptr (AnimSelection) keys =
      edit->only_pixels ? anim_selection_copy (self->selection) : anim_selection_new ();

  pb_editor_show_new_doc (self, cursor, keys);
}

static void
undo (PbEditor *self, int amount, GVariant *unused)
{
  const AnimEdit *edit = anim_history_undo (self->history);

  if (edit)
    show_step (self, edit, edit->before);
}

static void
redo (PbEditor *self, int amount, GVariant *unused)
{
  const AnimEdit *edit = pb_editor_redo_work (self) ? NULL : anim_history_redo (self->history);

  if (edit)
    show_step (self, edit, edit->after);
}

/* Steps count from the opening of the shot, so a number means the same after the oldest are forgotten. Only the
 * last document on the way is shown. */
static void
go_to_step (PbEditor *self, int amount, GVariant *step)
{
  guint first = anim_history_count_forgotten (self->history);
  guint wanted =
      MIN (MAX (g_variant_get_uint32 (step), first) - first, anim_history_count_steps (self->history));
  gboolean goes_back = wanted < anim_history_count_done (self->history);
  const AnimEdit *edit = NULL;
  gboolean only_pixels = TRUE;

  while (anim_history_count_done (self->history) != wanted)
    {
      edit = (goes_back ? anim_history_undo : anim_history_redo) (self->history);
      only_pixels &= edit->only_pixels;
    }
  if (!edit)
    return;

  AnimEdit all = *edit;

  all.only_pixels = only_pixels;
  show_step (self, &all, goes_back ? edit->before : edit->after);
}

static GVariant *
get_step (PbEditor *self)
{
  return g_variant_new_uint32 (anim_history_count_forgotten (self->history)
                               + anim_history_count_done (self->history));
}

const PbEditorAction pb_history_actions[] = {
  { "undo", NULL, undo },
  { "redo", NULL, redo },
  { "go-to-step", "u", go_to_step, .get_state = get_step },
  { NULL },
};
