#include "dockers/docker.h"

#include "dockers/layout.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"

#include <adwaita.h>
#include <glib/gi18n.h>

struct _PbDocker
{
  GtkWidget parent_instance;

  GtkWidget *body; /* the heading and the holder, which move to the window together */
  GtkWidget *heading, *expander, *tools, *detach;
  GtkWidget *holder, *collapsing;
  GtkWindow *window;
  GtkWidget *window_box; /* which has its title bar */
  GSettings *settings;

  gboolean has_heading, open, detached;
  gboolean hidden_if_docked, hidden_if_detached;
};

enum
{
  PROP_TITLE = 1,
  PROP_CHILD,
  PROP_HAS_HEADING,
  PROP_TOOLS,
  PROP_OPEN,
  PROP_DETACHED,
  N_PROPS
};

G_DEFINE_FINAL_TYPE (PbDocker, pb_docker, GTK_TYPE_WIDGET)

static GParamSpec *props[N_PROPS];
static guint floated_signal;

static const char *
name_of (PbDocker *self)
{
  return gtk_widget_get_name (GTK_WIDGET (self));
}

static gboolean
on_close_request (PbDocker *self)
{
  g_object_set (self, "detached", FALSE, NULL);
  return GDK_EVENT_STOP;
}

static void
on_resized (PbDocker *self)
{
  PbSize size = { 0 };

  gtk_window_get_default_size (self->window, &size.width, &size.height);
  pb_layout_set_size (self->settings, name_of (self), size);
}

/* It is kept once made, so that a window manager can put it back where it was. */
static void
make_window (PbDocker *self)
{
  GtkWidget *bar = g_object_new (ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE,
                                 "show-end-title-buttons", FALSE, NULL);
  GtkWidget *dock = pb_icon_button_new ("dock", _ ("Put Back in the Main Window"));
  PbSize size = pb_layout_get_size (self->settings, name_of (self));

  g_signal_connect_object (dock, "clicked", G_CALLBACK (on_close_request), self, G_CONNECT_SWAPPED);
  adw_header_bar_pack_end (ADW_HEADER_BAR (bar), dock);
  self->window_box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (self->window_box), bar);
  self->window =
      g_object_new (ADW_TYPE_WINDOW, "transient-for", gtk_widget_get_root (GTK_WIDGET (self)), "content",
                    self->window_box, "default-width", size.width, "default-height", size.height, NULL);
  g_object_bind_property (self->expander, "label", self->window, "title", G_BINDING_SYNC_CREATE);
  gtk_widget_add_css_class (GTK_WIDGET (self->window), "docker-window");
  g_signal_connect_object (self->window, "close-request", G_CALLBACK (on_close_request), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->window, "notify::default-width", G_CALLBACK (on_resized), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->window, "notify::default-height", G_CALLBACK (on_resized), self,
                           G_CONNECT_SWAPPED);
  pb_focus_set_homeless (self->window);
  g_signal_emit (self, floated_signal, 0, self->window);
}

static void
move_body (PbDocker *self, gboolean to_window)
{
  gboolean is_in_window = gtk_widget_get_parent (self->body) != GTK_WIDGET (self);

  if (to_window == is_in_window)
    return;

  g_autoptr (GtkWidget) body = g_object_ref (self->body);

  if (!self->window)
    make_window (self);
  gtk_widget_unparent (body);
  gtk_widget_set_parent (body, to_window ? self->window_box : GTK_WIDGET (self));
}

/* A window can be made only once the one that it belongs to is on screen. */
static void
update (PbDocker *self)
{
  GtkWidget *child = adw_bin_get_child (ADW_BIN (self->holder));
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  gboolean is_wanted = child && gtk_widget_get_visible (child);
  gboolean has_remnant = self->has_heading || self->collapsing != self->holder;
  gboolean floats = self->detached && is_wanted && self->open && !self->hidden_if_detached && root
                    && gtk_widget_get_mapped (GTK_WIDGET (root));

  if (floats || !self->detached)
    move_body (self, floats);
  gtk_widget_set_visible (self->collapsing, self->open);
  gtk_widget_set_visible (self->heading, self->has_heading && (!self->detached || self->tools));
  gtk_widget_set_visible (self->expander, !self->detached);
  gtk_widget_set_visible (self->detach, !self->detached);
  gtk_widget_set_visible (GTK_WIDGET (self), !self->detached && is_wanted && !self->hidden_if_docked
                                                 && (self->open || has_remnant));
  if (!self->window || gtk_widget_get_visible (GTK_WIDGET (self->window)) == floats)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self->window), floats);
  gtk_window_set_focus (self->window, NULL); /* or its first button would take Space and Enter */
}

void
pb_docker_set_child (PbDocker *self, GtkWidget *child)
{
  adw_bin_set_child (ADW_BIN (self->holder), child);
  g_signal_connect_object (child, "notify::visible", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

void
pb_docker_set_collapsing_part (PbDocker *self, GtkWidget *part)
{
  gtk_widget_set_visible (self->collapsing, TRUE);
  self->collapsing = part;
  update (self);
}

gboolean
pb_docker_is_open (PbDocker *self)
{
  return self->open;
}

gboolean
pb_docker_is_detached (PbDocker *self)
{
  return self->detached;
}

GtkWindow *
pb_docker_get_window (PbDocker *self)
{
  return self->window && gtk_widget_get_visible (GTK_WIDGET (self->window)) ? self->window : NULL;
}

void
pb_docker_hide (PbDocker *self, gboolean if_docked, gboolean if_detached)
{
  self->hidden_if_docked = if_docked;
  self->hidden_if_detached = if_detached;
  update (self);
}

static void
set_flag (PbDocker *self, int prop, gboolean *flag, gboolean value)
{
  if (*flag == value)
    return;
  *flag = value;
  if (self->settings)
    pb_layout_set_state (self->settings, name_of (self), (PbDockerState){ self->open, self->detached });
  update (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[prop]);
}

void
pb_docker_restore (PbDocker *self, GSettings *settings)
{
  PbDockerState state = pb_layout_get_state (settings, name_of (self));

  g_set_object (&self->settings, settings);
  set_flag (self, PROP_OPEN, &self->open, state.open);
  set_flag (self, PROP_DETACHED, &self->detached, state.detached);
}

void
pb_docker_add_actions (PbDocker *self, GActionMap *map)
{
  g_autofree char *show_name = g_strdup_printf ("show-%s-docker", name_of (self));
  g_autofree char *detach_name = g_strdup_printf ("detach-%s-docker", name_of (self));
  g_autofree char *command = g_strconcat ("win.", detach_name, NULL);
  g_autoptr (GPropertyAction) show = g_property_action_new (show_name, self, "open");
  g_autoptr (GPropertyAction) detach = g_property_action_new (detach_name, self, "detached");

  g_action_map_add_action (map, G_ACTION (show));
  g_action_map_add_action (map, G_ACTION (detach));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->detach), command);
}

static void
set_title (PbDocker *self, const char *title)
{
  if (g_strcmp0 (gtk_expander_get_label (GTK_EXPANDER (self->expander)), title) == 0)
    return;
  gtk_expander_set_label (GTK_EXPANDER (self->expander), title);
  pb_widget_set_name (self->expander, title);
}

static void
pb_docker_set_property (GObject *object, guint prop, const GValue *value, GParamSpec *spec)
{
  PbDocker *self = PB_DOCKER (object);

  switch (prop)
    {
    case PROP_TITLE:
      set_title (self, g_value_get_string (value));
      break;
    case PROP_CHILD:
      pb_docker_set_child (self, g_value_get_object (value));
      break;
    case PROP_HAS_HEADING:
      self->has_heading = g_value_get_boolean (value);
      update (self);
      break;
    case PROP_TOOLS:
      self->tools = g_value_get_object (value);
      gtk_box_insert_child_after (GTK_BOX (self->heading), self->tools, self->expander);
      break;
    case PROP_OPEN:
      set_flag (self, PROP_OPEN, &self->open, g_value_get_boolean (value));
      break;
    default: /* either way, the user wants to see it */
      set_flag (self, PROP_DETACHED, &self->detached, g_value_get_boolean (value));
      set_flag (self, PROP_OPEN, &self->open, TRUE);
    }
}

static void
pb_docker_get_property (GObject *object, guint prop, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, prop == PROP_OPEN ? PB_DOCKER (object)->open : PB_DOCKER (object)->detached);
}

/* The body comes home first, so that it goes the same way whether or not it was detached. */
static void
drop_window (PbDocker *self)
{
  move_body (self, FALSE);
  g_clear_pointer (&self->window, gtk_window_destroy);
}

/* Its own window goes as soon as the main one closes, since it may be what keeps that alive. */
static void
pb_docker_root (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);

  GTK_WIDGET_CLASS (pb_docker_parent_class)->root (widget);
  g_signal_connect_object (root, "map", G_CALLBACK (update), widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (root, "unrealize", G_CALLBACK (drop_window), widget, G_CONNECT_SWAPPED);
}

/* Always, since GTK would go on believing what it was told while the body was away. */
static GtkSizeRequestMode
pb_docker_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
pb_docker_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                   int *minimum_baseline, int *natural_baseline)
{
  if (gtk_widget_get_first_child (widget))
    gtk_widget_measure (gtk_widget_get_first_child (widget), orientation, for_size, minimum, natural, NULL,
                        NULL);
}

static void
pb_docker_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  if (gtk_widget_get_first_child (widget))
    gtk_widget_allocate (gtk_widget_get_first_child (widget), width, height, -1, NULL);
}

static void
pb_docker_dispose (GObject *object)
{
  g_clear_pointer (&PB_DOCKER (object)->body, gtk_widget_unparent);
  G_OBJECT_CLASS (pb_docker_parent_class)->dispose (object);
}

static void
pb_docker_finalize (GObject *object)
{
  g_clear_object (&PB_DOCKER (object)->settings);
  G_OBJECT_CLASS (pb_docker_parent_class)->finalize (object);
}

static void
pb_docker_class_init (PbDockerClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags written = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GParamFlags state = written | G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY;

  object_class->set_property = pb_docker_set_property;
  object_class->get_property = pb_docker_get_property;
  object_class->dispose = pb_docker_dispose;
  object_class->finalize = pb_docker_finalize;
  GTK_WIDGET_CLASS (class)->root = pb_docker_root;
  GTK_WIDGET_CLASS (class)->get_request_mode = pb_docker_get_request_mode;
  GTK_WIDGET_CLASS (class)->measure = pb_docker_measure;
  GTK_WIDGET_CLASS (class)->size_allocate = pb_docker_size_allocate;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_GROUP);
  props[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, written);
  props[PROP_CHILD] = g_param_spec_object ("child", NULL, NULL, GTK_TYPE_WIDGET, written);
  props[PROP_HAS_HEADING] = g_param_spec_boolean ("has-heading", NULL, NULL, FALSE, written);
  props[PROP_TOOLS] = g_param_spec_object ("tools", NULL, NULL, GTK_TYPE_WIDGET, written);
  props[PROP_OPEN] = g_param_spec_boolean ("open", NULL, NULL, FALSE, state);
  props[PROP_DETACHED] = g_param_spec_boolean ("detached", NULL, NULL, FALSE, state);
  g_object_class_install_properties (object_class, N_PROPS, props);
  floated_signal = g_signal_new ("floated", PB_TYPE_DOCKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                 1, GTK_TYPE_WINDOW);
}

static void
pb_docker_init (PbDocker *self)
{
  self->body = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  self->heading = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->expander = g_object_new (GTK_TYPE_EXPANDER, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  self->detach = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, NULL);
  self->holder = self->collapsing = g_object_new (ADW_TYPE_BIN, "vexpand", TRUE, NULL);
  gtk_widget_add_css_class (self->heading, "docker-header");
  gtk_widget_add_css_class (self->heading, "compact");
  g_object_bind_property (self, "open", self->expander, "expanded", G_BINDING_BIDIRECTIONAL);
  gtk_box_append (GTK_BOX (self->heading), self->expander);
  gtk_box_append (GTK_BOX (self->heading), self->detach);
  gtk_box_append (GTK_BOX (self->body), self->heading);
  gtk_box_append (GTK_BOX (self->body), self->holder);
  gtk_widget_set_parent (self->body, GTK_WIDGET (self));
}
