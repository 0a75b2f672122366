/* The window's own named actions that belong to no larger part: files, dialogs and tools. Those that edit are
 * the editor's. */

#include "dialogs/prompts.h"
#include "dialogs/shot-dialogs.h"
#include "doc/transform-masks.h"
#include "editor/tools.h"
#include "help/help.h"
#include "options/mask-options.h"
#include "preferences/preferences.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

static void
close_window (PbWindow *self)
{
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_export_ended (PbWindow *self, const char *message, const char *path)
{
  pb_window_toast (self, message);
  if (path)
    pb_toast_add_button (self->toast, _ ("Open the Folder"), "win.show-export");
}

static void
on_folder_shown (GObject *window, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GError) error = NULL;

  if (!gtk_show_uri_full_finish (GTK_WINDOW (window), result, &error)
      && gtk_widget_get_mapped (GTK_WIDGET (window)))
    pb_window_show_error (PB_WINDOW (window), _ ("Could Not Open the Folder"), error);
}

static void
show_export (PbWindow *self)
{
  AnimExportSettings *last = pb_editor_get_export (self->editor);
  g_autofree char *folder = last ? g_path_get_dirname (last->path) : NULL;
  g_autofree char *uri = folder ? g_filename_to_uri (folder, NULL, NULL) : NULL;

  if (uri)
    gtk_show_uri_full (GTK_WINDOW (self), uri, GDK_CURRENT_TIME, NULL, on_folder_shown, NULL);
  else
    pb_window_toast (self, _ ("This shot has not been exported yet"));
}

static PbExportDialog *
get_export_dialog (PbWindow *self)
{
  if (!self->export_dialog)
    {
      self->export_dialog = pb_export_dialog_new (GTK_WINDOW (self), self->editor, self->jobs);
      g_signal_connect_swapped (self->export_dialog, "ended", G_CALLBACK (on_export_ended), self);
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

static void
show_preferences (PbWindow *self)
{
  pb_preferences_show (GTK_WINDOW (self), pb_window_get_settings (self), "");
}

static void
show_preferences_page (GSimpleAction *action, GVariant *page, gpointer window)
{
  pb_preferences_show (window, pb_window_get_settings (window), g_variant_get_string (page, NULL));
}

static void
search (PbWindow *self)
{
  pb_command_search_show (GTK_WINDOW (self), pb_window_get_settings (self), self->welcome == NULL);
}

static void
show_shortcuts (PbWindow *self)
{
  pb_shortcuts_window_show (GTK_WINDOW (self));
}

static void
show_about (PbWindow *self)
{
  pb_about_show (GTK_WINDOW (self));
}

static void
cancel_job (PbWindow *self)
{
  pb_jobs_cancel_newest (self->jobs);
}

static void
step_size (PbWindow *self, int direction)
{
  const PbTool *tool = pb_tool_get (pb_window_get_settings (self), FALSE);
  AnimLayer *layer = pb_editor_get_layer (self->editor);
  double liquify =
      round (g_settings_get_double (pb_window_get_settings (self), "liquify-size") * pow (1.2, direction));

  if (!tool->paints && layer && layer->kind == &anim_kinds_of_deform_mask[ANIM_DEFORM_LIQUIFY])
    g_settings_set_double (pb_window_get_settings (self), "liquify-size",
                           CLAMP (liquify, PB_LEAST_LIQUIFY_SIZE, PB_MOST_LIQUIFY_SIZE));
  else
    pb_tool_step_size (tool, pb_window_get_settings (self), direction);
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
  AnimColour colour = pb_settings_get_colour (pb_window_get_settings (self), "colour");

  pb_settings_set_colour (pb_window_get_settings (self), "colour",
                          pb_settings_get_colour (pb_window_get_settings (self), "other-colour"));
  pb_settings_set_colour (pb_window_get_settings (self), "other-colour", colour);
}

void
pb_window_add_plain_actions (PbWindow *self, const PbWindowAction *actions)
{
  for (; actions->name; actions++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (actions->name, NULL);

      g_signal_connect_swapped (action, "activate", G_CALLBACK (actions->func), self);
      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    }
}

void
pb_window_add_setting_actions (PbWindow *self, const char *const *keys)
{
  for (; *keys; keys++)
    {
      g_autoptr (GAction) action = g_settings_create_action (pb_window_get_settings (self), *keys);

      g_action_map_add_action (G_ACTION_MAP (self), action);
    }
}

void
pb_window_enable (PbWindow *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), action)),
                               enabled);
}

gboolean
pb_window_is_on (PbWindow *self, const char *action)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self), action);

  return g_variant_get_boolean (state);
}

void
pb_window_set_on (PbWindow *self, const char *action, gboolean on)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self), action, g_variant_new_boolean (on));
}

void
pb_window_show_state (PbWindow *self, const char *action, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), action)), state);
}

void
pb_window_add_actions (PbWindow *self)
{
  static const PbWindowAction plain[] = {
    { "save", pb_window_save },
    { "save-as", pb_window_save_as },
    { "export", export_shot },
    { "export-again", export_again },
    { "show-export", show_export },
    { "close", close_window },
    { "cancel-job", cancel_job },
    { "shot-settings", shot_settings },
    { "rename-layer", rename_layer },
    { "smaller-brush", smaller_brush },
    { "larger-brush", larger_brush },
    { "swap-colours", swap_colours },
    { "preferences", show_preferences },
    { "search", search },
    { "show-shortcuts", show_shortcuts },
    { "about", show_about },
    { NULL },
  };
  static const char *const from_settings[] = { "tool",
                                               "colour",
                                               "auto-key",
                                               "new-keys-copy",
                                               "onion-skins",
                                               "loop",
                                               "onion-on-top",
                                               "onion-wraps",
                                               "play-speed",
                                               "snap-to-frames",
                                               "show-drawings",
                                               "mute-all",
                                               "scrub-sound",
                                               "vector-mode",
                                               "paint-behind",
                                               "fill-mode",
                                               "fill-gap",
                                               "fill-growth",
                                               "fill-tolerance",
                                               "replace-tolerance",
                                               "wand-gap",
                                               "wand-growth",
                                               "wand-tolerance",
                                               "gradient-radial",
                                               "gradient-to-other",
                                               "gradient-opacity",
                                               "shape-kind",
                                               "shape-filled",
                                               "select-kind",
                                               "select-mode",
                                               "smooth-edges",
                                               "pick-from-layer",
                                               "mask-mode",
                                               "liquify-mode",
                                               "liquify-size",
                                               "liquify-strength",
                                               NULL };
  static const GActionEntry others[] = { { "rename-drawing", rename_drawing, "u" },
                                         { "preferences-page", show_preferences_page, "s" },
                                         { "ask", ask, "s" } };

  pb_window_add_plain_actions (self, plain);
  pb_window_add_setting_actions (self, from_settings);
  g_action_map_add_action_entries (G_ACTION_MAP (self), others, G_N_ELEMENTS (others), self);
  pb_editor_add_actions (self->editor, G_ACTION_MAP (self));
}
