#include "layers/properties-docker.h"

#include "doc/camera.h"
#include "doc/strip.h"
#include "editor/editor-shapes.h"
#include "layers/property-rows.h"
#include "layers/source-chooser.h"
#include "rig/rig.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

/* A number with a range up to this is shown as a bar. */
#define MAX_BAR_RANGE 1000

/* And one with a range up to this, to two places. */
#define MAX_FINE_RANGE 20

#define LONGEST_NAME 16

/* More fields than this share a row only with their title above it, and are two to a row if they are four. */
#define MOST_TITLED 2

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
  const AnimKind *kind; /* that the controls were built for, as is has_camera */
  gboolean has_camera;
  GArray *controls;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (PbPropertiesDocker, pb_properties_docker, GTK_TYPE_BOX)

static guint named_signal;

static AnimTrack
track_of (PbPropertiesDocker *self, int param)
{
  return anim_doc_get_track (pb_editor_get_previewed_doc (self->editor),
                             pb_editor_get_subject (self->editor)->id, param);
}

static AnimValue
current_value (PbPropertiesDocker *self, int param)
{
  AnimTrack track = track_of (self, param);

  return anim_layer_evaluate (track.layer, param,
                              anim_doc_time_of (track.doc, pb_editor_get_cursor (self->editor).frame));
}

static gboolean
is_rotation (const AnimParamSpec *spec)
{
  return (spec->flags & ANIM_PARAM_ROTATION) != 0;
}

/* A quaternion is shown as three angles. */
static AnimValue
shown_value (PbPropertiesDocker *self, int param)
{
  return is_rotation (anim_kind_get_param (self->kind, param))
             ? anim_quaternion_to_degrees (current_value (self, param))
             : current_value (self, param);
}

/* A bar's start is shown as the ruler numbers its frame. */
static int
first_number_of (PbPropertiesDocker *self, int param)
{
  return self->kind->is_strip && param == ANIM_STRIP_PARAM_START
             ? pb_editor_get_doc (self->editor)->first_number
             : 0;
}

static void
update_key_button (PbPropertiesDocker *self, const Control *control)
{
  AnimTrack track = track_of (self, control->param);
  gboolean on_key = anim_track_find_key_on (track, pb_editor_get_cursor (self->editor).frame) >= 0;
  const char *icon = on_key ? "key" : "no-key";

  pb_icon_button_set_icon (control->widget, track.layer->params[track.param].driven ? "driver" : icon);
  (anim_param_varies (&track.layer->params[track.param])
       ? gtk_widget_add_css_class
       : gtk_widget_remove_css_class) (control->widget, "warning");
}

static void
update_colour (GtkColorChooser *button, AnimValue value)
{
  GdkRGBA colour = { (float) value.v[0], (float) value.v[1], (float) value.v[2],
                     gtk_color_chooser_get_use_alpha (button) ? (float) value.v[3] : 1 };
  GdkRGBA shown;

  gtk_color_chooser_get_rgba (button, &shown);
  if (!gdk_rgba_equal (&colour, &shown))
    gtk_color_chooser_set_rgba (button, &colour);
}

static void
update_values (PbPropertiesDocker *self)
{
  if (!self->kind)
    return;
  self->updating = TRUE;
  for (guint i = 0; i < self->controls->len; i++)
    {
      const Control *control = &g_array_index (self->controls, Control, i);
      double value = shown_value (self, control->param).v[MAX (control->component, 0)];

      if (pb_property_may_hide (self->kind, control->param))
        gtk_widget_set_visible (gtk_widget_get_parent (control->widget),
                                pb_property_is_shown (track_of (self, control->param).layer, control->param));
      if (control->component == KEY_BUTTON)
        update_key_button (self, control);
      else if (PB_IS_NUMBER_FIELD (control->widget))
        pb_number_field_set_value (PB_NUMBER_FIELD (control->widget),
                                   value + first_number_of (self, control->param));
      else if (GTK_IS_COLOR_CHOOSER (control->widget))
        update_colour (GTK_COLOR_CHOOSER (control->widget), current_value (self, control->param));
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
          GdkRGBA colour;

          if (is_rotation (anim_kind_get_param (self->kind, control.param)))
            value = anim_quaternion_with_angle (value, control.component, number);
          else
            value.v[control.component] = number - first_number_of (self, control.param);
          if (GTK_IS_COLOR_CHOOSER (widget))
            {
              gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (widget), &colour);
              value = (AnimValue){ { colour.red, colour.green, colour.blue, colour.alpha } };
            }
          pb_editor_set_param (self->editor, pb_editor_get_subject (self->editor)->id, control.param, value,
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
on_colour_chosen (PbPropertiesDocker *self, GtkWidget *button)
{
  set_from_control (self, button, 0, 0);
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
  g_autofree char *name = anim_param_spec_dup_title (spec, component);
  double per_unit = spec->flags & ANIM_PARAM_FRAMES ? 10 : 1;
  gboolean is_fine = spec->flags & ANIM_PARAM_SECONDS || spec->highest >= FLT_MAX;
  int digits = is_fine ? 3 : 1 + (spec->highest - spec->lowest <= MAX_FINE_RANGE);
  GtkWidget *field = pb_number_field_new (&(PbNumberSpec){
      .title = component == 0 && spec->n_components <= MOST_TITLED ? name : axes[component],
      .accessible_name = name,
      .suffix = spec->suffix,
      .lowest = spec->lowest,
      .highest = spec->highest,
      .digits = spec->flags & ANIM_PARAM_WHOLE ? 0 : digits,
      .bar_curve = spec->highest - spec->lowest <= MAX_BAR_RANGE,
      .pixels_per_unit = is_fine ? PB_FINE_PACE : per_unit,
  });

  gtk_widget_set_hexpand (field, TRUE);
  g_signal_connect_swapped (field, "edited", G_CALLBACK (on_number_edited), self);
  return field;
}

static GtkWidget *
field_grid_new (PbPropertiesDocker *self, const AnimParamSpec *spec, int param)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 3, "row-spacing", 3, NULL);
  AnimParamSpec angles = {
    .title = spec->title, .n_components = 3, .lowest = -720, .highest = 720, .suffix = "°"
  };

  spec = is_rotation (spec) ? &angles : spec;

  int columns = spec->n_components == 4 ? 2 : spec->n_components;

  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", _ (spec->title), "xalign", 0.0, "margin-start", 8,
                                 "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                   0, 0, columns, 1);
  for (int c = 0; c < spec->n_components; c++)
    gtk_grid_attach (grid, keep (self, field_new (self, spec, c), param, c), c % columns, 1 + c / columns, 1,
                     1);
  return GTK_WIDGET (grid);
}

static GtkWidget *
choice_new (PbPropertiesDocker *self, const AnimParamSpec *spec)
{
  GtkStringList *titles = gtk_string_list_new (NULL);

  for (const char *const *title = spec->choice_titles; *title; title++)
    gtk_string_list_append (titles, _ (*title));

  GtkWidget *list = gtk_drop_down_new (G_LIST_MODEL (titles), NULL);

  gtk_widget_set_tooltip_text (list, _ (spec->title));
  pb_widget_set_name (list, _ (spec->title));
  gtk_widget_set_hexpand (list, TRUE);
  g_signal_connect_swapped (list, "notify::selected", G_CALLBACK (on_chosen), self);
  return list;
}

static GtkWidget *
colour_new (PbPropertiesDocker *self, const AnimParamSpec *spec)
{
  GtkWidget *button = g_object_new (GTK_TYPE_COLOR_BUTTON, "use-alpha", spec->n_components == 4, "title",
                                    _ (spec->title), "tooltip-text", _ (spec->title), NULL);

  pb_widget_set_name (button, _ (spec->title));
  g_signal_connect_swapped (button, "color-set", G_CALLBACK (on_colour_chosen), self);
  return button;
}

static GtkWidget *
switch_new (PbPropertiesDocker *self, const AnimParamSpec *spec)
{
  GtkWidget *button = gtk_check_button_new_with_label (_ (spec->title));

  gtk_widget_set_hexpand (button, spec->flags & ANIM_PARAM_KEYABLE);
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_toggled), self);
  return button;
}

static void
add_controls (PbPropertiesDocker *self, GtkBox *row, const AnimParamSpec *spec, int param)
{
  g_autofree char *tooltip = g_strdup_printf (_ ("Key “%s” on This Frame"), _ (spec->title));
  gboolean is_trigger = (spec->flags & ANIM_PARAM_TRIGGER) != 0; /* its key button fires it */

  if (spec->type == ANIM_PARAM_NUMBER && spec->n_components > MOST_TITLED)
    gtk_box_append (row, field_grid_new (self, spec, param));
  for (int c = 0;
       spec->type == ANIM_PARAM_NUMBER && spec->n_components <= MOST_TITLED && c < spec->n_components; c++)
    gtk_box_append (row, keep (self, field_new (self, spec, c), param, c));
  if (is_trigger
      || (spec->type != ANIM_PARAM_NUMBER && spec->type != ANIM_PARAM_SWITCH && param != ANIM_PARAM_BLEND))
    gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", _ (spec->title), "hexpand",
                                       is_trigger || spec->type == ANIM_PARAM_COLOUR, "xalign", 0.0,
                                       "margin-start", 8, NULL));
  if (spec->type == ANIM_PARAM_COLOUR)
    gtk_box_append (row, keep (self, colour_new (self, spec), param, 0));
  else if (spec->type == ANIM_PARAM_LAYER)
    gtk_box_append (row, pb_source_chooser_new (self->editor, _ (spec->title)));
  else if (spec->type != ANIM_PARAM_NUMBER && !is_trigger)
    gtk_box_append (
        row, keep (self, (spec->type == ANIM_PARAM_CHOICE ? choice_new : switch_new) (self, spec), param, 0));
  if (spec->flags & ANIM_PARAM_KEYABLE)
    {
      GtkWidget *button = keep (self, pb_icon_button_new ("no-key", tooltip), param, KEY_BUTTON);

      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", spec->name);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.toggle-property-key");
      gtk_box_append (row, button);
    }
}

/* What can be keyed has a row of its own. So have a strip's own switches, whose names are long. The colour
 * channels share one, and the other switches another. */
static void
build (PbPropertiesDocker *self)
{
  GtkWidget *shared_rows[] = { gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4),
                               gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4) };
  int count = self->kind ? anim_kind_count_params (self->kind) : 0;

  g_array_set_size (self->controls, 0);
  while (gtk_widget_get_first_child (GTK_WIDGET (self)))
    gtk_box_remove (GTK_BOX (self), gtk_widget_get_first_child (GTK_WIDGET (self)));
  for (int i = 0; i < PB_N_PROPERTY_RANKS * count; i++)
    {
      int param = i % count;
      const AnimParamSpec *spec = anim_kind_get_param (self->kind, param);
      GtkWidget *row = shared_rows[param >= ANIM_PARAM_RED && param <= ANIM_PARAM_BLUE];

      if (pb_property_get_rank (self->kind, param, self->has_camera) != i / count
          || spec->flags == ANIM_PARAM_STATE || spec->flags & ANIM_PARAM_UNLISTED
          || !anim_kind_uses_param (self->kind, param))
        continue;
      if (spec->flags & ANIM_PARAM_KEYABLE || spec->type != ANIM_PARAM_SWITCH
          || ((self->kind->is_strip || self->kind->data) && param >= ANIM_N_COMMON_PARAMS))
        gtk_box_append (GTK_BOX (self), row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
      add_controls (self, GTK_BOX (row), spec, param);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (shared_rows); i++)
    gtk_box_append (GTK_BOX (self), shared_rows[i]);
}

/* A shape has no row in the list of layers to show whose these are. */
static void
name_subject (PbPropertiesDocker *self, AnimLayer *layer)
{
  g_autofree char *start =
      layer && anim_layer_is_shape (layer)
          ? g_utf8_substring (layer->name, 0, MIN (g_utf8_strlen (layer->name, -1), LONGEST_NAME))
          : NULL;
  g_autofree char *title = start ? g_strdup_printf (_ ("Shape: %s"), start) : g_strdup (_ ("Properties"));

  g_signal_emit (self, named_signal, 0, title);
}

static void
on_editor_changed (PbPropertiesDocker *self, guint changes)
{
  if (!(changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER | PB_CHANGE_FRAME | PB_CHANGE_PREVIEW)))
    return;

  AnimLayer *layer = pb_editor_get_subject (self->editor);
  const AnimKind *kind = layer ? layer->kind : NULL;
  gboolean has_camera = anim_doc_has_camera (pb_editor_get_doc (self->editor));

  if (kind != self->kind
      || (has_camera != self->has_camera && layer && anim_kind_uses_param (kind, ANIM_PARAM_DEPTH)))
    {
      self->kind = kind;
      self->has_camera = has_camera;
      build (self);
      for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self)); row;
           row = gtk_widget_get_next_sibling (row))
        pb_focus_ignore_clicks (row);
    }
  name_subject (self, layer);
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
  named_signal = g_signal_new ("named", PB_TYPE_PROPERTIES_DOCKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
pb_properties_docker_init (PbPropertiesDocker *self)
{
  self->controls = g_array_new (FALSE, FALSE, sizeof (Control));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), 3);
}
