#include "dockers/sidebar.h"

#include "brushes/brush-chooser.h"
#include "colour/colour-docker.h"
#include "dockers/docker.h"
#include "dockers/history-list.h"
#include "dockers/onion-panel.h"
#include "dockers/split.h"
#include "layers/layers-docker.h"
#include "layers/properties-docker.h"
#include "widgets/menus.h"

#include <adwaita.h>

#define BRUSHES_HEIGHT 190
#define ENOUGH_FOR_LAYERS 150

struct _PbSidebar
{
  GtkBox parent_instance;

  GSettings *settings;
  gboolean restoring;
  GtkWidget *switches, *detach, *panels;
  AdwBin *colour, *brushes, *onion;
  GtkPaned *split;
  PbDocker *history_docker, *layers_docker, *properties_docker;
  GtkMenuButton *new_kind;
  PbLayersDocker *layers;
  PbPropertiesDocker *properties;
};

G_DEFINE_FINAL_TYPE (PbSidebar, pb_sidebar, GTK_TYPE_BOX)

static gboolean
is_showing_here (GtkWidget *panel)
{
  return pb_docker_is_open (PB_DOCKER (panel)) && !pb_docker_is_detached (PB_DOCKER (panel));
}

static gboolean
is_shift_down (GtkWidget *widget)
{
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (widget));
  GdkDevice *keyboard = seat ? gdk_seat_get_keyboard (seat) : NULL;

  return keyboard && gdk_device_get_modifier_state (keyboard) & GDK_SHIFT_MASK;
}

/* It takes no room once all its dockers are elsewhere. */
static void
show_what_is_docked (PbSidebar *self)
{
  gboolean has_panel = FALSE;
  gboolean shows_panel = FALSE;
  gboolean has_split =
      !pb_docker_is_detached (self->layers_docker) || !pb_docker_is_detached (self->properties_docker);

  for (GtkWidget *panel = gtk_widget_get_first_child (self->panels); panel;
       panel = gtk_widget_get_next_sibling (panel))
    {
      has_panel |= !pb_docker_is_detached (PB_DOCKER (panel));
      shows_panel |= is_showing_here (panel);
    }
  gtk_widget_set_visible (self->switches, has_panel);
  gtk_widget_set_sensitive (self->detach, shows_panel);
  gtk_widget_set_visible (GTK_WIDGET (self->split), has_split);
  gtk_widget_set_visible (GTK_WIDGET (self), has_panel || has_split);
}

/* Panels work as tabs, unless Shift is down. */
static void
on_panel_changed (PbSidebar *self, GParamSpec *unused, GtkWidget *changed)
{
  if (!self->restoring && is_showing_here (changed) && !is_shift_down (changed))
    for (GtkWidget *panel = gtk_widget_get_first_child (self->panels); panel;
         panel = gtk_widget_get_next_sibling (panel))
      if (panel != changed && is_showing_here (panel))
        g_object_set (panel, "open", FALSE, NULL);
  show_what_is_docked (self);
}

static void
detach_panels (PbSidebar *self)
{
  for (GtkWidget *panel = gtk_widget_get_first_child (self->panels); panel;
       panel = gtk_widget_get_next_sibling (panel))
    if (is_showing_here (panel))
      g_object_set (panel, "detached", TRUE, NULL);
}

/* When first seen, since it reads the brushes from the disk. */
static void
fill_brushes (PbSidebar *self)
{
  if (!adw_bin_get_child (self->brushes))
    adw_bin_set_child (self->brushes, pb_brush_chooser_new (self->settings, 2, BRUSHES_HEIGHT));
}

static void
name_properties (PbSidebar *self, const char *title)
{
  g_object_set (self->properties_docker, "title", title, NULL);
}

void
pb_sidebar_set_editor (PbSidebar *self, PbEditor *editor)
{
  self->settings = g_object_ref (pb_editor_get_settings (editor));
  adw_bin_set_child (self->colour, pb_colour_docker_new (editor));
  adw_bin_set_child (self->onion, pb_onion_panel_new (self->settings, TRUE));
  pb_docker_set_child (self->history_docker, pb_history_list_new (editor));
  pb_layers_docker_set_editor (self->layers, editor);
  g_signal_connect_object (self->properties, "named", G_CALLBACK (name_properties), self, G_CONNECT_SWAPPED);
  pb_properties_docker_set_editor (self->properties, editor);
  pb_split_remember (self->split, self->settings,
                     (PbSplit){ "properties-height", .enough = ENOUGH_FOR_LAYERS, .share = 0.8 });
}

gboolean
pb_sidebar_take_focus (PbSidebar *self)
{
  return (!pb_docker_is_detached (self->layers_docker) && pb_layers_docker_focus_current (self->layers))
         || (gtk_widget_get_mapped (GTK_WIDGET (self))
             && gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD));
}

gboolean
pb_sidebar_pop_up_menu (PbSidebar *self)
{
  return pb_layers_docker_pop_up_menu (self->layers);
}

void
pb_sidebar_set_restoring (PbSidebar *self, gboolean restoring)
{
  self->restoring = restoring;
}

static void
pb_sidebar_finalize (GObject *object)
{
  g_clear_object (&PB_SIDEBAR (object)->settings);
  G_OBJECT_CLASS (pb_sidebar_parent_class)->finalize (object);
}

static void
pb_sidebar_class_init (PbSidebarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (PB_TYPE_DOCKER);
  g_type_ensure (PB_TYPE_LAYERS_DOCKER);
  g_type_ensure (PB_TYPE_PROPERTIES_DOCKER);
  G_OBJECT_CLASS (class)->finalize = pb_sidebar_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/pegbar/Pegbar/ui/sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, switches);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, detach);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, panels);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, colour);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, brushes);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, onion);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, split);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, history_docker);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, layers_docker);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, properties_docker);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, new_kind);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, layers);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, properties);
  gtk_widget_class_bind_template_callback (widget_class, detach_panels);
  gtk_widget_class_bind_template_callback (widget_class, fill_brushes);
  gtk_widget_class_bind_template_callback (widget_class, show_what_is_docked);
}

static void
pb_sidebar_init (PbSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  pb_menu_button_set_menu (self->new_kind,
                           "win.new-layer win.new-still-layer win.new-group | =new-layer | =new-mask");
  for (GtkWidget *panel = gtk_widget_get_first_child (self->panels); panel;
       panel = gtk_widget_get_next_sibling (panel))
    {
      g_signal_connect_object (panel, "notify::open", G_CALLBACK (on_panel_changed), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (panel, "notify::detached", G_CALLBACK (on_panel_changed), self,
                               G_CONNECT_SWAPPED);
    }
}
