/* Cut, copy, paste and delete, which mean shapes, pixels or keys by what is selected and where the user is. */
#include "window/window-private.h"

static void
paste (PbWindow *self)
{
  if (!pb_window_paste_shapes (self) && !pb_window_paste_pixels (self))
    pb_window_paste_keys (self, FALSE);
}

static void
paste_clones (PbWindow *self)
{
  pb_window_paste_keys (self, TRUE);
}

static void
cut_keys (PbWindow *self)
{
  pb_window_copy_keys (self, TRUE);
}

static void
copy_keys (PbWindow *self)
{
  pb_window_copy_keys (self, FALSE);
}

/* Selected pixels come first, unless the timeline is in use. */
static gboolean
means_pixels (PbWindow *self)
{
  return pb_editor_get_doc (self->editor)->selected && !pb_timeline_docker_is_in_use (self->timeline);
}

static void
cut (PbWindow *self)
{
  if (pb_window_means_shapes (self))
    pb_window_copy_shapes (self, TRUE);
  else
    (means_pixels (self) ? pb_window_cut_pixels : cut_keys) (self);
}

static void
copy (PbWindow *self)
{
  if (pb_window_means_shapes (self))
    pb_window_copy_shapes (self, FALSE);
  else
    (means_pixels (self) ? pb_window_copy_pixels : copy_keys) (self);
}

static gboolean
means_bar (PbWindow *self)
{
  AnimTrack row = pb_editor_get_track (self->editor);

  return row.layer && row.layer->kind->is_strip && row.param == ANIM_DRAWINGS
         && anim_selection_is_empty (pb_editor_get_selection (self->editor)) && !means_pixels (self);
}

static void
delete_chosen (PbWindow *self)
{
  if (!pb_timeline_docker_is_in_use (self->timeline) && pb_canvas_remove_mask_points (self->canvas))
    return;
  if (pb_window_means_shapes (self))
    pb_editor_run_now (self->editor, "delete-shapes", NULL);
  else if (means_bar (self))
    pb_editor_run_now (self->editor, "delete-layer", NULL);
  else
    pb_editor_run_now (self->editor, means_pixels (self) ? "clear-pixels" : "delete-keys", NULL);
}

static const PbWindowAction commands[] = {
  { "cut", cut },
  { "copy", copy },
  { "paste", paste },
  { "paste-clones", paste_clones },
  { "cut-from-timeline", cut_keys },
  { "copy-from-timeline", copy_keys },
  { "cut-pixels", pb_window_cut_pixels },
  { "copy-pixels", pb_window_copy_pixels },
  { "copy-visible", pb_window_copy_visible },
  { "delete", delete_chosen },
};

static void
run_command (GAction *action, GVariant *unused, PbWindow *self)
{
  const char *name = g_action_get_name (action);

  /* Deleting what has just been pasted takes back the paste, and not the key. */
  if (g_str_equal (name, "delete") && pb_editor_is_pasting (self->editor))
    {
      pb_editor_end_transform (self->editor, FALSE);
      return;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].name, name))
      pb_window_when_free (self, commands[i].func);
}

void
pb_window_add_edit_actions (PbWindow *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (commands[i].name, NULL);

      g_signal_connect (action, "activate", G_CALLBACK (run_command), self);
      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    }
}
