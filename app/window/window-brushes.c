/* The window's actions for brushes, and the popover that chooses one. */
#include "brushes/brush-choice.h"
#include "brushes/brush-chooser.h"
#include "dialogs/closing.h"
#include "editor/brush-library.h"
#include "widgets/buttons.h"
#include "widgets/file-chooser.h"
#include "widgets/focus.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

#define POPOVER "pb-brush-popover"
#define POPOVER_WIDTH 580
#define POPOVER_HEIGHT 340

/* The eraser's while that is the tool, and otherwise the brush's. */
static AnimPreset
current_preset (PbWindow *self)
{
  return pb_tool_get_preset (pb_tool_get_painting (pb_tool_get (pb_window_get_settings (self), FALSE)->erases),
                             pb_window_get_settings (self));
}

static void
update_brush_state (PbWindow *self)
{
  pb_window_show_state (self, "brush", g_variant_new_string (current_preset (self).id));
}

/* Shapes are drawn with the brush, so choosing one leaves that tool in hand. */
static void
on_found (gpointer window, const AnimPreset *preset, const GError *error)
{
  GSettings *settings = pb_window_get_settings (window);
  g_autofree char *tool = g_settings_get_string (settings, "tool");

  if (error)
    {
      pb_window_toast (window, error->message);
      return;
    }
  pb_settings_use_preset (settings, preset);
  if (preset->erases || !g_str_equal (tool, "shape"))
    g_settings_set_string (settings, "tool", pb_tool_get_painting (preset->erases)->name);
}

static void
use_brush (GSimpleAction *action, GVariant *name, gpointer window)
{
  pb_brush_library_find (g_variant_get_string (name, NULL), window, on_found);
}

static void
on_found_favourite (gpointer window, const AnimPreset *preset, const GError *error)
{
  if (error)
    pb_window_toast (window, error->message);
  else
    pb_settings_toggle_favourite (pb_window_get_settings (window), preset->id);
}

static void
toggle_favourite (GSimpleAction *action, GVariant *name, gpointer window)
{
  pb_brush_library_find (g_variant_get_string (name, NULL), window, on_found_favourite);
}

static void
reset_brush (GSimpleAction *action, GVariant *unused, gpointer window)
{
  pb_settings_reset_preset (pb_window_get_settings (window),
                            pb_brush_library_lookup (current_preset (window).id));
}

static void
on_kept (PbWindow *self, const AnimPreset *preset, const char *heading, const GError *error)
{
  if (error)
    {
      pb_window_show_error (self, heading, error);
      return;
    }

  g_autofree char *message = g_strdup_printf (_ ("“%s” is among your brushes"), preset->name);

  pb_settings_reset_preset (pb_window_get_settings (self), preset);
  on_found (self, preset, NULL);
  pb_window_show_notice (self, message);
}

static void
on_saved (gpointer window, const AnimPreset *preset, const GError *error)
{
  on_kept (window, preset, _ ("Could Not Save the Brush"), error);
}

static void
on_loaded (gpointer window, const AnimPreset *preset, const GError *error)
{
  on_kept (window, preset, _ ("Could Not Load the Brush"), error);
}

static void
save_as (PbWindow *self, const char *name)
{
  AnimPreset preset = anim_preset_as_own (current_preset (self), name);

  if (*preset.name)
    pb_brush_library_save (&preset, self, on_saved);
  else
    pb_window_toast (self, _ ("A brush needs a name"));
}

static void
save_brush_as (GSimpleAction *action, GVariant *name, gpointer window)
{
  save_as (window, g_variant_get_string (name, NULL));
}

/* The dialog is destroyed before it responds, so the name is kept on the window as it is typed. */
static void
on_name_changed (GtkEditable *entry, AdwMessageDialog *dialog)
{
  PbWindow *self = PB_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (dialog)));
  AnimPreset named = anim_preset_as_own (current_preset (self), gtk_editable_get_text (entry));

  g_object_set_data (G_OBJECT (self), "pb-brush-name", (gpointer) named.name);
  adw_message_dialog_set_response_enabled (dialog, "save", *named.name != '\0');
  adw_message_dialog_set_response_label (dialog, "save",
                                         pb_brush_library_lookup (named.id) ? _ ("_Replace") : _ ("_Save"));
}

static void
on_name_accepted (PbWindow *self)
{
  save_as (self, g_object_get_data (G_OBJECT (self), "pb-brush-name"));
}

static void
ask_to_save (GSimpleAction *action, GVariant *unused, gpointer window)
{
  AnimPreset preset = current_preset (window);
  g_autofree char *name =
      anim_preset_is_own (&preset) ? g_strdup (preset.name) : g_strdup_printf (_ ("My %s"), preset.name);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (window, _ ("Save the Brush"), NULL));

  pb_brush_library_load ();
  pb_widget_set_name (entry, _ ("Name"));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "save", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  adw_message_dialog_set_extra_child (dialog, entry);
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_name_changed), dialog, 0);
  g_signal_connect_object (dialog, "response::save", G_CALLBACK (on_name_accepted), window, G_CONNECT_SWAPPED);
  pb_dialog_keep_for_response (GTK_WINDOW (dialog), NULL, NULL);
  gtk_editable_set_text (GTK_EDITABLE (entry), name);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

void
pb_window_load_brush (PbWindow *self, const char *path)
{
  pb_brush_library_import (path, self, on_loaded);
}

static void
load_path (const char *path, gpointer window)
{
  if (path)
    pb_window_load_brush (window, path);
}

static void
load_brush (GSimpleAction *action, GVariant *path, gpointer window)
{
  load_path (g_variant_get_string (path, NULL), window);
}

static void
ask_to_load (GSimpleAction *action, GVariant *unused, gpointer window)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("MyPaint and Pegbar brushes"));
  gtk_file_filter_add_suffix (filter, "myb");
  gtk_file_filter_add_suffix (filter, "json");
  pb_file_chooser_show (window, _ ("Load a Brush"), GTK_FILE_CHOOSER_ACTION_OPEN, filter, NULL, load_path,
                        window);
}

static void
on_deleted (gpointer window, const AnimPreset *preset, const GError *error)
{
  g_autofree char *message = error ? NULL : g_strdup_printf (_ ("Deleted “%s”"), preset->name);

  pb_window_toast (window, error ? error->message : message);
  if (!error)
    pb_toast_add_button (PB_WINDOW (window)->toast, _ ("Bring it back"), "win.restore-brush");
}

static void
delete_brush (GSimpleAction *action, GVariant *name, gpointer window)
{
  pb_brush_library_delete (g_variant_get_string (name, NULL), window, on_deleted);
}

static void
restore_brush (GSimpleAction *action, GVariant *unused, gpointer window)
{
  pb_brush_library_restore (window, on_saved);
}

/* It hangs from the canvas's corner, under the options bar's button, and so also works with the bar hidden. */
static void
choose_brush (GSimpleAction *action, GVariant *unused, gpointer window)
{
  PbWindow *self = window;
  GtkPopover *popover = g_object_get_data (window, POPOVER);
  GtkWidget *parent = gtk_widget_get_parent (self->options_bar);
  graphene_rect_t canvas;

  if (!popover)
    {
      popover = g_object_new (
          GTK_TYPE_POPOVER, "child", pb_brush_chooser_new (pb_window_get_settings (self), 4, POPOVER_HEIGHT),
          "has-arrow", FALSE, "halign", GTK_ALIGN_START, "width-request", POPOVER_WIDTH, NULL);
      g_object_set_data (window, POPOVER, popover);
      gtk_widget_set_parent (GTK_WIDGET (popover), parent);
      pb_focus_ignore_clicks (GTK_WIDGET (popover));
    }
  if (gtk_widget_compute_bounds (GTK_WIDGET (self->canvas), parent, &canvas))
    gtk_popover_set_pointing_to (popover,
                                 &(GdkRectangle){ (int) canvas.origin.x + 6, (int) canvas.origin.y, 1, 1 });
  gtk_popover_popup (popover);
  pb_brush_chooser_start_search (PB_BRUSH_CHOOSER (gtk_popover_get_child (popover)));
}

static gboolean
is_alpha_locked (PbEditor *editor)
{
  AnimLayer *layer = pb_editor_get_layer (editor);

  return layer && anim_layer_locks_alpha (layer);
}

static void
toggle_alpha_lock_now (PbEditor *editor, gpointer unused)
{
  AnimLayer *layer = pb_editor_get_layer (editor);

  if (layer && layer->kind == &anim_kind_paint)
    pb_editor_toggle_switch (editor, layer->id, ANIM_PAINT_PARAM_ALPHA_LOCK);
  else
    pb_editor_notify (editor, _ ("Only a paint layer’s alpha can be locked"));
}

static void
toggle_alpha_lock (GSimpleAction *action, GVariant *unused, gpointer window)
{
  pb_editor_when_free (PB_WINDOW (window)->editor, toggle_alpha_lock_now, NULL, NULL);
}

static void
on_editor_changed (PbWindow *self, guint changes)
{
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER))
    pb_window_show_state (self, "toggle-alpha-lock", g_variant_new_boolean (is_alpha_locked (self->editor)));
}

static void
on_library_changed (PbWindow *self)
{
  pb_settings_replace_lost_presets (pb_window_get_settings (self));
  update_brush_state (self);
}

/* Nothing is read at the start unless the user left off with a brush from the disk. */
static void
load_chosen_presets (GSettings *settings)
{
  g_autofree char *brush = g_settings_get_string (settings, "brush-preset");
  g_autofree char *eraser = g_settings_get_string (settings, "eraser-preset");

  if (!pb_brush_library_lookup (brush) || !pb_brush_library_lookup (eraser))
    pb_brush_library_load ();
}

void
pb_window_add_brushes (PbWindow *self)
{
  static const GActionEntry actions[] = {
    { "brush", use_brush, "s", "''" },
    { "choose-brush", choose_brush },
    { "favourite-brush", toggle_favourite, "s" },
    { "reset-brush", reset_brush },
    { "save-brush", ask_to_save },
    { "save-brush-as", save_brush_as, "s" },
    { "load-brushes", ask_to_load },
    { "load-brush", load_brush, "s" },
    { "delete-brush", delete_brush, "s" },
    { "restore-brush", restore_brush },
    { "toggle-alpha-lock", toggle_alpha_lock, NULL, "false" },
  };
  GSettings *settings = pb_window_get_settings (self);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_swapped (self->editor, "changed", G_CALLBACK (on_editor_changed), self);
  g_signal_connect_object (settings, "changed", G_CALLBACK (update_brush_state), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_brush_library_get (), "changed", G_CALLBACK (on_library_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_brush_library_get (), "skipped", G_CALLBACK (pb_window_toast), self,
                           G_CONNECT_SWAPPED);
  update_brush_state (self);
  load_chosen_presets (settings);
}
