#include "layers/properties-docker.h"

#include "widgets/commands.h"
#include "widgets/focus.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

/* A number with a range up to this is shown as a bar. */
#define MAX_BAR_RANGE 1000

/* In place of a component: the button that keys the parameter. */
#define KEY_BUTTON (-1)

typedef struct
{
  GtkWidget *widget;
  int param, component;
} Control;

struct _PbPropertiesDocker
{
  GtkBox parent_instance;

  PbEditor *editor;
  const AnimKind *kind; /* that the controls were built for */
  GArray *controls;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (PbPropertiesDocker, pb_properties_docker, GTK_TYPE_BOX)

static AnimValue
current_value (PbPropertiesDocker *self, int param)
{
  return anim_layer_evaluate (
      pb_editor_get_layer (self->editor), param,
      anim_doc_time_of (pb_editor_get_doc (self->editor), pb_editor_get_cursor (self->editor).frame));
}

static void
update_key_button (PbPropertiesDocker *self, const Control *control)
{
  AnimTrack track = { pb_editor_get_doc (self->editor), pb_editor_get_layer (self->editor), control->param };
  gboolean on_key = anim_track_find_key_on (track, pb_editor_get_cursor (self->editor).frame) >= 0;

  pb_icon_button_set_icon (control->widget, on_key ? "key" : "no-key");
  (anim_track_count_keys (track) > 0 ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (control->widget,
                                                                                                "warning");
}

static void
update_values (PbPropertiesDocker *self)
{
  self->updating = TRUE;
  for (guint i = 0; i < self->controls->len; i++)
    {
      const Control *control = &g_array_index (self->controls, Control, i);
      double value = current_value (self, control->param).v[MAX (control->component, 0)];

      if (control->component == KEY_BUTTON)
        update_key_button (self, control);
      else if (PB_IS_NUMBER_FIELD (control->widget))
        pb_number_field_set_value (PB_NUMBER_FIELD (control->widget), value);
      else if (GTK_IS_DROP_DOWN (control->widget))
        gtk_drop_down_set_selected (GTK_DROP_DOWN (control->widget), (guint) value);
      else
        gtk_check_button_set_active (GTK_CHECK_BUTTON (control->widget), value != 0);
    }
  self->updating = FALSE;
}

static void
set_from_control (PbPropertiesDocker *self, GtkWidget *widget, double number, guint64 gesture)
{
  if (self->updating)
    return;
  for (guint i = 0; i < self->controls->len; i++)
    {
      Control control = g_array_index (self->controls, Control, i);
      AnimValue value = current_value (self, control.param);

      if (control.widget == widget)
        {
          value.v[control.component] = number;
          pb_editor_set_param (self->editor, pb_editor_get_cursor (self->editor).layer, control.param, value,
                               gesture);
        }
    }
  update_values (self); /* in case it was refused */
}

static void
on_number_edited (PbPropertiesDocker *self, double value, PbNumberField *field)
{
  set_from_control (self, GTK_WIDGET (field), value, pb_number_field_get_gesture (field));
}

static void
on_chosen (PbPropertiesDocker *self, GParamSpec *unused, GtkDropDown *list)
{
  set_from_control (self, GTK_WIDGET (list), gtk_drop_down_get_selected (list), 0);
}

static void
on_toggled (PbPropertiesDocker *self, GtkCheckButton *button)
{
  set_from_control (self, GTK_WIDGET (button), gtk_check_button_get_active (button), 0);
}

static GtkWidget *
keep (PbPropertiesDocker *self, GtkWidget *widget, int param, int component)
{
  Control control = { widget, param, component };

  g_array_append_val (self->controls, control);
  return widget;
}

static GtkWidget *
field_new (PbPropertiesDocker *self, const AnimParamSpec *spec, int component)
{
  static const char *const axes[ANIM_MAX_COMPONENTS] = { "X", "Y", "Z", "W" };
  g_autofree char *name = spec->n_components > 1 ? g_strdup_printf ("%s %s", _ (spec->title), axes[component])
                                                 : g_strdup (_ (spec->title));
  GtkWidget *field = pb_number_field_new (&(PbNumberSpec){
      .title = component == 0 ? name : axes[component],
      .accessible_name = name,
      .suffix = spec->suffix,
      .lowest = spec->lowest,
      .highest = spec->highest,
      .digits = 1,
      .bar_curve = spec->highest - spec->lowest <= MAX_BAR_RANGE,
      .pixels_per_unit = 1,
  });

  gtk_widget_set_hexpand (field, TRUE);
  g_signal_connect_swapped (field, "edited", G_CALLBACK (on_number_edited), self);
  return field;
}

static GtkWidget *
number_row_new (PbPropertiesDocker *self, const AnimParamSpec *spec, int param)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  g_autofree char *tooltip = g_strdup_printf (_ ("Key “%s” on This Frame"), _ (spec->title));

  for (int c = 0; c < spec->n_components; c++)
    gtk_box_append (GTK_BOX (row), keep (self, field_new (self, spec, c), param, c));
  if (spec->flags & ANIM_PARAM_KEYABLE)
    {
      GtkWidget *button = keep (self, pb_icon_button_new ("no-key", tooltip), param, KEY_BUTTON);

      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", spec->name);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.toggle-property-key");
      gtk_box_append (GTK_BOX (row), button);
    }
  return row;
}

static GtkWidget *
choice_new (PbPropertiesDocker *self, const AnimParamSpec *spec)
{
  GtkStringList *titles = gtk_string_list_new (NULL);

  for (const char *const *title = spec->choice_titles; *title; title++)
    gtk_string_list_append (titles, _ (*title));

  GtkWidget *list = gtk_drop_down_new (G_LIST_MODEL (titles), NULL);

  gtk_widget_set_tooltip_text (list, _ (spec->title));
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (spec->title), -1);
  g_signal_connect_swapped (list, "notify::selected", G_CALLBACK (on_chosen), self);
  return list;
}

/* The colour channels share a row, and the other switches another. */
static void
add_switch (PbPropertiesDocker *self, const AnimParamSpec *spec, int param, GtkWidget *rows[2])
{
  GtkWidget *button = keep (self, gtk_check_button_new_with_label (_ (spec->title)), param, 0);
  gboolean is_channel = param >= ANIM_PARAM_RED && param <= ANIM_PARAM_BLUE;

  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_toggled), self);
  gtk_box_append (GTK_BOX (rows[is_channel]), button);
}

static void
build (PbPropertiesDocker *self)
{
  GtkWidget *switch_rows[] = { gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4),
                               gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4) };

  g_array_set_size (self->controls, 0);
  while (gtk_widget_get_first_child (GTK_WIDGET (self)))
    gtk_box_remove (GTK_BOX (self), gtk_widget_get_first_child (GTK_WIDGET (self)));
  for (int param = 0; self->kind && param < anim_kind_count_params (self->kind); param++)
    {
      const AnimParamSpec *spec = anim_kind_get_param (self->kind, param);

      if (spec->flags & ANIM_PARAM_STATE)
        continue;
      if (spec->type == ANIM_PARAM_NUMBER)
        gtk_box_append (GTK_BOX (self), number_row_new (self, spec, param));
      else if (spec->type == ANIM_PARAM_CHOICE)
        gtk_box_append (GTK_BOX (self), keep (self, choice_new (self, spec), param, 0));
      else
        add_switch (self, spec, param, switch_rows);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (switch_rows); i++)
    gtk_box_append (GTK_BOX (self), switch_rows[i]);
}

static void
on_editor_changed (PbPropertiesDocker *self, guint changes)
{
  if (!(changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER | PB_CHANGE_FRAME)))
    return;

  AnimLayer *layer = pb_editor_get_layer (self->editor);
  const AnimKind *kind = layer ? layer->kind : NULL;

  if (kind != self->kind)
    {
      self->kind = kind;
      build (self);
      for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self)); row;
           row = gtk_widget_get_next_sibling (row))
        pb_focus_ignore_clicks (row);
    }
  update_values (self);
}

void
pb_properties_docker_set_editor (PbPropertiesDocker *self, PbEditor *editor)
{
  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  on_editor_changed (self, PB_CHANGE_ALL);
}

static void
pb_properties_docker_finalize (GObject *object)
{
  g_array_unref (PB_PROPERTIES_DOCKER (object)->controls);
  g_clear_object (&PB_PROPERTIES_DOCKER (object)->editor);
  G_OBJECT_CLASS (pb_properties_docker_parent_class)->finalize (object);
}

static void
pb_properties_docker_class_init (PbPropertiesDockerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_properties_docker_finalize;
}

static void
pb_properties_docker_init (PbPropertiesDocker *self)
{
  self->controls = g_array_new (FALSE, FALSE, sizeof (Control));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), 3);
}
