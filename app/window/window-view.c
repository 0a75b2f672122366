/* The actions that zoom, turn and mirror the view and choose what is shown, and the buttons that tell of them.
 */
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/number-field.h"
#include "widgets/shortcuts.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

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
show_view (PbWindow *self)
{
  AnimView view = pb_canvas_get_view (self->canvas);
  g_autofree char *percent = g_strdup_printf ("%.0f%%", pb_canvas_get_zoom (self->canvas) * 100);
  g_autofree char *angle = g_strdup_printf ("%.0f°", round (view.degrees) + 0.0);

  gtk_button_set_label (self->zoom, percent);
  gtk_label_set_text (self->angle, angle);
  gtk_widget_set_visible (self->turned, view.degrees != 0);
  gtk_widget_set_visible (self->mirrored, view.mirrored);
  pb_window_show_state (self, "mirror-view", g_variant_new_boolean (view.mirrored));
  pb_window_show_state (self, "view-angle", g_variant_new_double (view.degrees));
}

static void
set_angle (GSimpleAction *action, GVariant *degrees, gpointer window)
{
  pb_canvas_set_turn (PB_WINDOW (window)->canvas, g_variant_get_double (degrees));
  show_view (window);
}

static void
turn_view (GSimpleAction *action, GVariant *degrees, gpointer window)
{
  PbCanvas *canvas = PB_WINDOW (window)->canvas;

  pb_canvas_set_turn (canvas, pb_canvas_get_view (canvas).degrees + g_variant_get_double (degrees));
  show_view (window);
}

static void
reset_turn (GSimpleAction *action, GVariant *unused, gpointer window)
{
  pb_canvas_set_turn (PB_WINDOW (window)->canvas, 0);
  show_view (window);
}

static void
set_mirrored (GSimpleAction *action, GVariant *mirrored, gpointer window)
{
  pb_canvas_set_mirrored (PB_WINDOW (window)->canvas, g_variant_get_boolean (mirrored));
  show_view (window);
}

static void
name_way_back (PbWindow *self)
{
  g_autofree char *keys = pb_shortcuts_dup_label ("win.canvas-only");
  g_autofree char *label =
      keys ? g_strdup_printf ("%s (%s)", _ ("Leave Canvas Only"), keys) : g_strdup (_ ("Leave Canvas Only"));

  gtk_button_set_label (GTK_BUTTON (self->leave_canvas_only), label);
  pb_widget_set_name (self->leave_canvas_only, _ ("Leave Canvas Only"));
}

/* The dockers are hidden through their own action, so that Tab can still call them up. */
static void
set_canvas_only (GSimpleAction *action, GVariant *state, gpointer window)
{
  PbWindow *self = window;
  gboolean only = g_variant_get_boolean (state);

  if (only == pb_window_is_on (self, "canvas-only"))
    return;
  g_simple_action_set_state (action, state);
  if (only)
    self->dockers_were_hidden = pb_window_is_on (self, "hide-dockers");
  pb_window_set_on (self, "hide-dockers", only || self->dockers_were_hidden);
  gtk_widget_set_visible (self->header, !only);
  name_way_back (self);
  gtk_widget_set_visible (self->leave_canvas_only, only);
  (only ? gtk_window_fullscreen : gtk_window_unfullscreen) (GTK_WINDOW (self));
  pb_focus_go_home (GTK_WIDGET (self));
}

/* The window manager has its own ways out of full screen. */
static void
on_fullscreen_changed (PbWindow *self)
{
  if (!gtk_window_is_fullscreen (GTK_WINDOW (self)))
    pb_window_set_on (self, "canvas-only", FALSE);
}

static GtkWidget *
check_new (const char *action, const char *title)
{
  return g_object_new (GTK_TYPE_CHECK_BUTTON, "label", title, "action-name", action, NULL);
}

static void
show_grid (GSettings *settings)
{
  g_settings_set_boolean (settings, "show-grid", TRUE);
}

/* A popover, since it leaves the canvas in sight while the spacing is dragged. */
static void
provide_guides (GtkMenuButton *button, gpointer settings)
{
  static const char *const switches[] = { "win.show-grid", "win.show-safe-areas", "win.show-pixel-grid",
                                          "win.show-checker" };

  if (gtk_menu_button_get_popover (button))
    return;

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 3);
  GtkWidget *spacing = pb_number_field_new (&(PbNumberSpec){
      .title = _ ("Grid spacing"), .suffix = _ (" px"), .lowest = 2, .highest = 4096, .bar_curve = 4 });
  GtkWidget *popover =
      g_object_new (GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, "halign", GTK_ALIGN_END, NULL);

  pb_number_field_bind (PB_NUMBER_FIELD (spacing), settings, "grid-spacing");
  g_signal_connect_object (spacing, "edited", G_CALLBACK (show_grid), settings, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (box), spacing);
  for (gsize i = 0; i < G_N_ELEMENTS (switches); i++)
    gtk_box_append (GTK_BOX (box), check_new (switches[i], _ (pb_commands_find (switches[i])->title)));
  gtk_box_append (GTK_BOX (box), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (GTK_BOX (box), check_new ("win.touch-draws", _ ("Draw with a Finger")));
  pb_focus_ignore_clicks (box);
  pb_focus_ignore_clicks (popover);
  gtk_menu_button_set_popover (button, popover);
}

/* Enter in the spacing sends the focus to the canvas, which an open popover would keep the keys from. */
static void
on_focus_moved (PbWindow *self)
{
  if (PB_IS_CANVAS (gtk_window_get_focus (GTK_WINDOW (self))))
    gtk_menu_button_popdown (self->guides);
}

static void
show_guide_settings (GSimpleAction *action, GVariant *unused, gpointer window)
{
  pb_window_set_on (window, "hide-dockers", FALSE);
  gtk_menu_button_popup (PB_WINDOW (window)->guides);
}

void
pb_window_add_view_actions (PbWindow *self)
{
  static const char *const from_settings[] = { "show-grid",       "show-safe-areas",
                                               "show-pixel-grid", "show-checker",
                                               "grid-spacing",    "touch-draws",
                                               "colour-page",     NULL };
  static const PbWindowAction zooms[] = { { "zoom-fit", zoom_fit },
                                          { "zoom-actual", zoom_actual },
                                          { "zoom-in", zoom_in },
                                          { "zoom-out", zoom_out },
                                          { NULL } };
  static const GActionEntry entries[] = {
    { "view-angle", NULL, "d", "0.0", set_angle },
    { "turn-view", turn_view, "d" },
    { "reset-turn", reset_turn },
    { "mirror-view", NULL, NULL, "false", set_mirrored },
    { "guide-settings", show_guide_settings },
    { "canvas-only", NULL, NULL, "false", set_canvas_only },
  };
  GSettings *settings = pb_editor_get_settings (self->editor);

  pb_window_add_setting_actions (self, from_settings);
  pb_window_add_plain_actions (self, zooms);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  gtk_menu_button_set_create_popup_func (self->guides, provide_guides, g_object_ref (settings), g_object_unref);
  g_signal_connect_object (self->canvas, "view-changed", G_CALLBACK (show_view), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (on_focus_moved), NULL);
  g_signal_connect (self, "notify::fullscreened", G_CALLBACK (on_fullscreen_changed), NULL);
}
