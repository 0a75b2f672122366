/* The dialogs of filters and of the shot's size, and how the canvas makes way for them. */
#include "dialogs/filter-panel.h"
#include "dialogs/size-dialogs.h"
#include "window/window-private.h"

#define FILTER_PANEL "pb-filter-panel"
#define LAST_SIZE "pb-last-size"

/* The canvas gives up the room, so that nothing of it is covered. */
static void
make_room (PbWindow *self)
{
  GtkWidget *panel = g_object_get_data (G_OBJECT (self), FILTER_PANEL);
  int width = 0;

  gtk_widget_measure (panel, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  gtk_widget_set_margin_end (GTK_WIDGET (self->canvas), width);
}

/* Made when first wanted, since a window starts sooner without it. */
static PbFilterPanel *
get_filter_panel (PbWindow *self)
{
  PbFilterPanel *panel = g_object_get_data (G_OBJECT (self), FILTER_PANEL);

  if (panel)
    return panel;
  panel = pb_filter_panel_new (self->editor);
  g_object_set_data (G_OBJECT (self), FILTER_PANEL, panel);
  gtk_widget_set_halign (GTK_WIDGET (panel), GTK_ALIGN_END);
  gtk_overlay_add_overlay (GTK_OVERLAY (gtk_widget_get_ancestor (GTK_WIDGET (self->canvas), GTK_TYPE_OVERLAY)),
                           GTK_WIDGET (panel));
  g_signal_connect_swapped (panel, "notify::visible", G_CALLBACK (make_room), self);
  g_signal_connect_object (g_action_map_lookup_action (G_ACTION_MAP (self), "cancel"), "activate",
                           G_CALLBACK (pb_filter_panel_cancel), panel, G_CONNECT_SWAPPED);
  return panel;
}

static void
ask_filter (GSimpleAction *action, GVariant *name, gpointer window)
{
  PbWindow *self = window;
  g_autoptr (GError) error = NULL;
  const AnimFilter *filter = anim_filter_find (g_variant_get_string (name, NULL), &error);

  if (!filter)
    pb_window_show_refusal (self, error, ANIM_DRAWINGS);
  else if (pb_editor_check_drawings (self->editor))
    pb_filter_panel_open (get_filter_panel (self), filter);
}

static void
ask_canvas_size (GSimpleAction *action, GVariant *unused, gpointer window)
{
  pb_canvas_size_dialog_show (window, PB_WINDOW (window)->editor);
}

static void
ask_scale (GSimpleAction *action, GVariant *unused, gpointer window)
{
  pb_scale_dialog_show (window, PB_WINDOW (window)->editor);
}

/* Undo can change the size too. */
static void
fit_new_size (PbWindow *self, guint changes)
{
  AnimDoc *doc = pb_editor_get_shot (self->editor);
  AnimRect *last = g_object_get_data (G_OBJECT (self), LAST_SIZE);

  if (doc->width == last->width && doc->height == last->height)
    return;
  *last = (AnimRect){ 0, 0, doc->width, doc->height };
  if (!(changes & PB_CHANGE_LOADED))
    pb_canvas_fit (self->canvas);
}

void
pb_window_add_image_actions (PbWindow *self)
{
  static const GActionEntry actions[] = { { "ask-filter", ask_filter, "s" },
                                          { "ask-canvas-size", ask_canvas_size },
                                          { "ask-scale", ask_scale } };

  g_object_set_data_full (G_OBJECT (self), LAST_SIZE, g_new0 (AnimRect, 1), g_free);
  fit_new_size (self, PB_CHANGE_LOADED);
  g_signal_connect_object (self->editor, "changed", G_CALLBACK (fit_new_size), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
