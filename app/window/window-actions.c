/* The window's own named actions: files, dialogs, tools and the view. Those that edit are the editor's. */

#include "dialogs/prompts.h"
#include "dialogs/shot-dialogs.h"
#include "doc/transform-masks.h"
#include "editor/tools.h"
#include "options/mask-options.h"
#include "widgets/focus.h"
#include "window/window-private.h"

static GSettings *
settings_of (PbWindow *self)
{
  return pb_editor_get_settings (self->editor);
}

static void
show_new_dialog (PbWindow *self)
{
  pb_new_shot_dialog_show (GTK_WINDOW (self), self->editor);
}

static void
new_shot (PbWindow *self)
{
  pb_window_after_saving (self, show_new_dialog);
}

static void
open_file (PbWindow *self)
{
  pb_window_after_saving (self, pb_window_ask_to_open);
}

static void
open_demo (PbWindow *self)
{
  pb_window_after_saving (self, pb_window_open_demo);
}

static void
close_window (PbWindow *self)
{
  gtk_window_close (GTK_WINDOW (self));
}

static PbExportDialog *
get_export_dialog (PbWindow *self)
{
  if (!self->export_dialog)
    {
      self->export_dialog = pb_export_dialog_new (GTK_WINDOW (self), self->editor, self->jobs);
      g_signal_connect_swapped (self->export_dialog, "ended", G_CALLBACK (pb_window_toast), self);
    }
  return PB_EXPORT_DIALOG (self->export_dialog);
}

static void
export_shot (PbWindow *self)
{
  pb_export_dialog_present (get_export_dialog (self));
}

static void
export_again (PbWindow *self)
{
  pb_export_dialog_repeat (get_export_dialog (self));
}

static void
shot_settings (PbWindow *self)
{
  pb_shot_settings_dialog_show (GTK_WINDOW (self), self->editor);
}

static void
rename_layer (PbWindow *self)
{
  pb_prompt_for_layer_name (GTK_WINDOW (self), self->editor);
}

static void
rename_drawing (GSimpleAction *action, GVariant *drawing, gpointer window)
{
  pb_prompt_for_drawing_name (window, PB_WINDOW (window)->editor, g_variant_get_uint32 (drawing));
}

static void
ask (GSimpleAction *action, GVariant *name, gpointer window)
{
  pb_prompt_show (window, PB_WINDOW (window)->editor, g_variant_get_string (name, NULL));
}

/* Unsaved work keeps its window. */
static void
open_named (GSimpleAction *action, GVariant *path, gpointer window)
{
  PbWindow *self = window;

  if (pb_editor_is_modified (self->editor))
    self = pb_window_add_sibling (self);
  gtk_window_present (GTK_WINDOW (self));
  pb_window_open (self, g_variant_get_bytestring (path));
}

static void
cancel_job (PbWindow *self)
{
  pb_jobs_cancel_newest (self->jobs);
}

static void
step_size (PbWindow *self, int direction)
{
  const PbTool *tool = pb_tool_get (settings_of (self), FALSE);
  AnimLayer *layer = pb_editor_get_layer (self->editor);
  double liquify = round (g_settings_get_double (settings_of (self), "liquify-size") * pow (1.2, direction));

  if (!tool->paints && layer && layer->kind == &anim_kinds_of_deform_mask[ANIM_DEFORM_LIQUIFY])
    g_settings_set_double (settings_of (self), "liquify-size",
                           CLAMP (liquify, PB_LEAST_LIQUIFY_SIZE, PB_MOST_LIQUIFY_SIZE));
  else
    pb_tool_step_size (tool, settings_of (self), direction);
}

static void
smaller_brush (PbWindow *self)
{
  step_size (self, -1);
}

static void
larger_brush (PbWindow *self)
{
  step_size (self, 1);
}

static void
swap_colours (PbWindow *self)
{
  AnimColour colour = pb_settings_get_colour (settings_of (self), "colour");

  pb_settings_set_colour (settings_of (self), "colour",
                          pb_settings_get_colour (settings_of (self), "other-colour"));
  pb_settings_set_colour (settings_of (self), "other-colour", colour);
}

static void
zoom_fit (PbWindow *self)
{
  pb_canvas_fit (self->canvas);
}

static void
zoom_actual (PbWindow *self)
{
  pb_canvas_set_zoom (self->canvas, 1);
}

static void
zoom_in (PbWindow *self)
{
  pb_canvas_step_zoom (self->canvas, 1);
}

static void
zoom_out (PbWindow *self)
{
  pb_canvas_step_zoom (self->canvas, -1);
}

static void
move_focus (PbWindow *self)
{
  if (gtk_widget_has_focus (GTK_WIDGET (self->canvas)))
    gtk_widget_child_focus (self->sidebar, GTK_DIR_TAB_FORWARD);
  else
    pb_focus_go_home (GTK_WIDGET (self));
  gtk_window_set_focus_visible (GTK_WINDOW (self), TRUE);
}

static void
hide_dockers (GSimpleAction *action, GVariant *hidden, gpointer window)
{
  PbWindow *self = window;
  GtkWidget *const dockers[] = { self->toolbox, GTK_WIDGET (self->clips), self->options_bar, self->sidebar,
                                 GTK_WIDGET (self->timeline) };

  for (gsize i = 0; i < G_N_ELEMENTS (dockers); i++)
    gtk_widget_set_visible (dockers[i], !g_variant_get_boolean (hidden));
  g_simple_action_set_state (action, hidden);
}

void
pb_window_add_actions (PbWindow *self)
{
  static const struct
  {
    const char *name;
    PbWindowFunc func;
  } plain[] = {
    { "new", new_shot },
    { "open", open_file },
    { "open-demo", open_demo },
    { "save", pb_window_save },
    { "save-as", pb_window_save_as },
    { "export", export_shot },
    { "export-again", export_again },
    { "close", close_window },
    { "cancel-job", cancel_job },
    { "shot-settings", shot_settings },
    { "rename-layer", rename_layer },

    { "smaller-brush", smaller_brush },
    { "larger-brush", larger_brush },
    { "swap-colours", swap_colours },
    { "zoom-fit", zoom_fit },
    { "zoom-actual", zoom_actual },
    { "zoom-in", zoom_in },
    { "zoom-out", zoom_out },
    { "move-focus", move_focus },
  };
  static const char *const from_settings[] = {
    "tool",        "colour",     "auto-key",       "new-keys-copy", "onion-skins", "loop",       "onion-on-top",
    "onion-wraps", "play-speed", "snap-to-frames", "show-drawings", "mute-all",    "scrub-sound"
  };
  static const GActionEntry others[] = { { "hide-dockers", NULL, NULL, "false", hide_dockers },
                                         { "rename-drawing", rename_drawing, "u" },
                                         { "open-file", open_named, "ay" },
                                         { "ask", ask, "s" } };
  GActionMap *map = G_ACTION_MAP (self);

  for (gsize i = 0; i < G_N_ELEMENTS (plain); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (plain[i].name, NULL);

      g_signal_connect_swapped (action, "activate", G_CALLBACK (plain[i].func), self);
      g_action_map_add_action (map, G_ACTION (action));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (from_settings); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (settings_of (self), from_settings[i]);

      g_action_map_add_action (map, action);
    }
  g_action_map_add_action_entries (map, others, G_N_ELEMENTS (others), self);
  pb_window_add_hand_offs (self);
  pb_window_add_lip_sync (self);
  pb_editor_add_actions (self->editor, map);
}
