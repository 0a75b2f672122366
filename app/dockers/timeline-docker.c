#include "dockers/timeline-docker.h"

#include "curves/curves.h"
#include "curves/key-panel.h"
#include "timeline/drawing-list.h"
#include "timeline/timeline.h"
#include "timeline/transport.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>

struct _PbTimelineDocker
{
  GtkBox parent_instance;

  PbThumbnails *thumbnails;
  GtkWidget *bar;
  GtkStack *tabs;
  PbDocker *docker; /* that it is in */
  GSimpleAction *tab;
  PbTimeline *timeline;
  PbCurves *curves;
  PbKeyPanel *key_panel;
};

G_DEFINE_FINAL_TYPE (PbTimelineDocker, pb_timeline_docker, GTK_TYPE_BOX)

static gboolean
shows_curves (PbTimelineDocker *self)
{
  return g_str_equal (gtk_stack_get_visible_child_name (self->tabs), "curves");
}

static PbTimeView *
get_view (PbTimelineDocker *self)
{
  return shows_curves (self) ? PB_TIME_VIEW (self->curves) : PB_TIME_VIEW (self->timeline);
}

static void
show_tab (PbTimelineDocker *self, const char *name)
{
  if (!gtk_stack_get_child_by_name (self->tabs, name))
    return;
  g_object_set (self->docker, "open", TRUE, NULL);
  gtk_stack_set_visible_child_name (self->tabs, name);
  g_simple_action_set_state (self->tab, g_variant_new_string (name));
}

static void
on_tab_chosen (PbTimelineDocker *self, GVariant *name)
{
  show_tab (self, g_variant_get_string (name, NULL));
}

static void
switch_tab (PbTimelineDocker *self)
{
  show_tab (self, shows_curves (self) ? "timeline" : "curves");
}

static void
zoom_in (PbTimelineDocker *self)
{
  pb_time_view_zoom (get_view (self), 1);
}

static void
zoom_out (PbTimelineDocker *self)
{
  pb_time_view_zoom (get_view (self), -1);
}

static void
fit (PbTimelineDocker *self)
{
  PB_TIME_VIEW_GET_CLASS (get_view (self))->fit (get_view (self));
}

static void
pop_up_menu (PbTimelineDocker *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self->tabs)))
    pb_time_view_pop_up_menu (get_view (self));
}

static void
type_name (PbTimelineDocker *self)
{
  show_tab (self, "timeline");
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    pb_timeline_start_typing (self->timeline, "");
}

static void
edit_key (PbTimelineDocker *self)
{
  show_tab (self, "curves");
  pb_key_panel_start_typing (self->key_panel);
}

static void
isolate_channels (PbTimelineDocker *self)
{
  show_tab (self, "curves");
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    pb_curves_isolate (self->curves);
}

static void
show_all_channels (PbTimelineDocker *self)
{
  show_tab (self, "curves");
  pb_curves_show_all (self->curves);
}

static void
select_keys (PbTimelineDocker *self, gboolean of_every_layer)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self->curves)))
    pb_curves_select_all (self->curves, of_every_layer);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.select-all-keys", NULL);
}

static void
select_all (PbTimelineDocker *self)
{
  select_keys (self, TRUE);
}

static void
select_shown (PbTimelineDocker *self)
{
  select_keys (self, FALSE);
}

static void
add_actions (PbTimelineDocker *self, GActionMap *map)
{
  static const struct
  {
    const char *name;
    void (*func) (PbTimelineDocker *self);
  } plain[] = {
    { "switch-tab", switch_tab },
    { "timeline-zoom-in", zoom_in },
    { "timeline-zoom-out", zoom_out },
    { "timeline-fit", fit },
    { "timeline-menu", pop_up_menu },
    { "type-name", type_name },
    { "edit-key", edit_key },
    { "isolate-channels", isolate_channels },
    { "show-all-channels", show_all_channels },
    { "select-all", select_all },
    { "select-shown", select_shown },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (plain); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (plain[i].name, NULL);

      g_signal_connect_object (action, "activate", G_CALLBACK (plain[i].func), self, G_CONNECT_SWAPPED);
      g_action_map_add_action (map, G_ACTION (action));
    }
  self->tab = g_simple_action_new_stateful ("tab", G_VARIANT_TYPE_STRING, g_variant_new_string ("timeline"));
  g_signal_connect_object (self->tab, "change-state", G_CALLBACK (on_tab_chosen), self, G_CONNECT_SWAPPED);
  g_action_map_add_action (map, G_ACTION (self->tab));
}

gboolean
pb_timeline_docker_offer_key (PbTimelineDocker *self, guint key)
{
  gunichar character = gdk_keyval_to_unicode (key);

  if (character < '0' || character > '9' || !PB_TIME_VIEW (self->timeline)->hovering
      || !gtk_widget_get_mapped (GTK_WIDGET (self->timeline)))
    return FALSE;
  pb_timeline_start_typing (self->timeline, (char[]){ (char) character, 0 });
  return TRUE;
}

/* The view with its scrollbars, zoom buttons in its corner, and a panel on its right. */
static void
add_tab (PbTimelineDocker *self, const char *name, PbTimeView *view, GtkWidget *panel)
{
  static const char *const zooms[] = { "win.timeline-zoom-out", "win.timeline-zoom-in", "win.timeline-fit" };
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "css-classes", (const char *[]){ "view", NULL }, NULL);
  GtkOverlay *overlay = g_object_new (GTK_TYPE_OVERLAY, "child", view, "hexpand", TRUE, "vexpand", TRUE, NULL);
  GtkWidget *corner =
      g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, "margin-top", 6,
                    "margin-start", NAMES_WIDTH - 84, "css-classes", (const char *[]){ "compact", NULL }, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (zooms); i++)
    {
      GtkWidget *button = pb_command_button_new (GTK_TYPE_BUTTON, zooms[i]);

      gtk_widget_add_css_class (button, "flat");
      gtk_box_append (GTK_BOX (corner), button);
    }
  gtk_overlay_add_overlay (overlay, corner);
  gtk_grid_attach (grid, GTK_WIDGET (overlay), 0, 0, 1, 1);
  gtk_grid_attach (grid, gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, view->down), 1, 0, 1, 1);
  gtk_grid_attach (grid, gtk_scrollbar_new (GTK_ORIENTATION_HORIZONTAL, view->across), 0, 1, 1, 1);
  gtk_widget_add_css_class (panel, "side-panel");
  gtk_grid_attach (grid, panel, 2, 0, 1, 2);
  gtk_stack_add_named (self->tabs, GTK_WIDGET (grid), name);
}

static GtkWidget *
bar_new (PbEditor *editor)
{
  GtkWidget *transport = pb_transport_new (editor);
  GtkWidget *bar = g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "tabs", NULL }, NULL);

  gtk_widget_set_hexpand (transport, TRUE);
  gtk_box_append (GTK_BOX (bar), transport);
  gtk_box_append (GTK_BOX (bar), pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, "win.tab::timeline"));
  gtk_box_append (GTK_BOX (bar), pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, "win.tab::curves"));
  return bar;
}

static void
on_drawings_toggled (PbTimelineDocker *self)
{
  show_tab (self, "timeline");
}

static void
on_editor_changed (PbTimelineDocker *self, guint changes)
{
  if (changes & PB_CHANGE_LOADED)
    pb_thumbnails_forget (self->thumbnails);
}

void
pb_timeline_docker_set_editor (PbTimelineDocker *self, PbEditor *editor, GActionMap *map)
{
  GtkWidget *drawings = pb_drawing_list_new (editor, self->thumbnails);

  self->timeline = g_object_new (PB_TYPE_TIMELINE, NULL);
  self->curves = g_object_new (PB_TYPE_CURVES, NULL);
  self->key_panel = PB_KEY_PANEL (pb_key_panel_new (editor));
  self->tabs =
      g_object_new (GTK_TYPE_STACK, "vhomogeneous", FALSE, "hhomogeneous", FALSE, "vexpand", TRUE, NULL);
  pb_timeline_set_thumbnails (self->timeline, self->thumbnails);
  pb_time_view_set_editor (PB_TIME_VIEW (self->timeline), editor);
  pb_time_view_set_editor (PB_TIME_VIEW (self->curves), editor);
  g_settings_bind (pb_editor_get_settings (editor), "show-drawings", drawings, "visible", G_SETTINGS_BIND_GET);
  g_signal_connect_object (pb_editor_get_settings (editor), "changed::show-drawings",
                           G_CALLBACK (on_drawings_toggled), self, G_CONNECT_SWAPPED);
  add_tab (self, "timeline", PB_TIME_VIEW (self->timeline), drawings);
  add_tab (self, "curves", PB_TIME_VIEW (self->curves), GTK_WIDGET (self->key_panel));
  add_actions (self, map);
  gtk_box_append (GTK_BOX (self), self->bar = bar_new (editor));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->tabs));
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
}

static void
toggle_collapsed (PbTimelineDocker *self)
{
  g_object_set (self->docker, "open", !pb_docker_is_open (self->docker), NULL);
}

static void
show_collapsed (GtkWidget *button, GParamSpec *unused, PbDocker *docker)
{
  pb_icon_button_set_icon (button, pb_docker_is_open (docker) ? "open" : "closed");
  gtk_widget_set_visible (button, !pb_docker_is_detached (docker));
}

void
pb_timeline_docker_set_docker (PbTimelineDocker *self, PbDocker *docker)
{
  GtkWidget *tools = g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "compact", NULL }, NULL);
  GtkWidget *collapse = pb_icon_button_new ("open", _ ("Collapse or Expand the Timeline"));
  GtkWidget *detach = pb_icon_button_new ("detach", _ ("Detach the Timeline"));

  self->docker = docker;
  pb_docker_set_collapsing_part (docker, GTK_WIDGET (self->tabs));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (detach), "win.detach-timeline-docker");
  g_signal_connect_swapped (collapse, "clicked", G_CALLBACK (toggle_collapsed), self);
  g_signal_connect_object (docker, "notify", G_CALLBACK (show_collapsed), collapse, G_CONNECT_SWAPPED);
  g_object_bind_property (collapse, "visible", detach, "visible", G_BINDING_DEFAULT);
  show_collapsed (collapse, NULL, docker);
  gtk_box_append (GTK_BOX (tools), collapse);
  gtk_box_append (GTK_BOX (tools), detach);
  gtk_box_append (GTK_BOX (self->bar), tools);
}

gboolean
pb_timeline_docker_is_view (PbTimelineDocker *self, GtkWidget *widget)
{
  return widget == GTK_WIDGET (get_view (self));
}

gboolean
pb_timeline_docker_is_in_use (PbTimelineDocker *self)
{
  return gtk_widget_get_state_flags (GTK_WIDGET (self)) & GTK_STATE_FLAG_PRELIGHT
         || gtk_widget_has_focus (GTK_WIDGET (get_view (self)));
}

void
pb_timeline_docker_focus_view (PbTimelineDocker *self)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));

  gtk_window_present (window);
  gtk_widget_grab_focus (GTK_WIDGET (get_view (self)));
  gtk_window_set_focus_visible (window, TRUE);
}

static void
pb_timeline_docker_finalize (GObject *object)
{
  g_clear_object (&PB_TIMELINE_DOCKER (object)->thumbnails);
  g_clear_object (&PB_TIMELINE_DOCKER (object)->tab);
  G_OBJECT_CLASS (pb_timeline_docker_parent_class)->finalize (object);
}

static void
pb_timeline_docker_class_init (PbTimelineDockerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_timeline_docker_finalize;
}

static void
pb_timeline_docker_init (PbTimelineDocker *self)
{
  self->thumbnails = pb_thumbnails_new ();
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}
