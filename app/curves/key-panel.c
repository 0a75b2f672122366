#include "curves/key-panel.h"

#include "doc/clip-source.h"
#include "widgets/buttons.h"
#include "widgets/menus.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

#define PANEL_WIDTH 180

struct _PbKeyPanel
{
  GtkBox parent_instance;

  PbEditor *editor;
  PbNumberField *frame, *values[ANIM_MAX_COMPONENTS];
  GtkWidget *grid; /* of the values */
  gboolean shows_angles;
};

G_DEFINE_FINAL_TYPE (PbKeyPanel, pb_key_panel, GTK_TYPE_BOX)

/* More than two go two to a row, so that the panel is no taller for them. A quaternion is shown as three
 * angles. */
static void
show_values (PbKeyPanel *self, const AnimParamSpec *spec, AnimValue value, gboolean is_fine)
{
  int count = self->shows_angles ? 3 : spec->n_components;
  int columns = count > 2 ? 2 : 1;

  value = self->shows_angles ? anim_quaternion_to_degrees (value) : value;
  for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
    {
      GtkWidget *field = GTK_WIDGET (self->values[c]);
      g_autofree char *title = columns > 1 ? g_strdup_printf ("%c%s", anim_param_spec_get_letter (spec, c),
                                                              self->shows_angles ? "°" : "")
                                           : anim_param_spec_dup_title (spec, c);

      g_object_set (gtk_layout_manager_get_layout_child (gtk_widget_get_layout_manager (self->grid), field),
                    "column", c % columns, "row", c / columns, "column-span", 2 / columns, NULL);
      gtk_widget_set_visible (field, c < count);
      pb_number_field_set_title (self->values[c], title);
      pb_number_field_set_pace (self->values[c], self->shows_angles ? 2 : 3,
                                is_fine && !self->shows_angles ? PB_FINE_PACE : 1);
      pb_number_field_set_value (self->values[c], value.v[c] * anim_param_spec_get_unit (spec));
    }
}

static void
update (PbKeyPanel *self)
{
  static const AnimParamSpec nothing = { .title = N_ ("Value"), .n_components = 1 };
  AnimTrack track;
  int index =
      gtk_widget_get_mapped (GTK_WIDGET (self)) ? pb_editor_find_first_chosen (self->editor, &track) : -1;
  const AnimCurveKey *key =
      index >= 0 && anim_track_has_curve (track) ? &track.layer->params[track.param].curve->keys[index] : NULL;

  self->shows_angles = key && anim_track_get_spec (track)->flags & ANIM_PARAM_ROTATION;
  gtk_widget_set_sensitive (GTK_WIDGET (self->frame), key != NULL);
  gtk_widget_set_sensitive (self->grid, key != NULL);
  if (!key)
    {
      show_values (self, &nothing, (AnimValue){ 0 }, FALSE);
      return;
    }
  pb_number_field_set_value (self->frame,
                             anim_time_to_frames (key->head.time, track.doc->rate) + track.doc->first_number);
  show_values (self, anim_track_get_spec (track), key->value,
               anim_layer_is_node (track.layer) && anim_track_interpolates (track));
}

static void
on_editor_changed (PbKeyPanel *self, guint changes)
{
  if (changes & ~PB_CHANGE_STROKE && gtk_widget_get_mapped (GTK_WIDGET (self)))
    update (self);
}

static void
on_edited (PbKeyPanel *self, double value, PbNumberField *field)
{
  int component = 0;

  while (field != self->frame && field != self->values[component])
    component++;
  if (field == self->frame)
    pb_editor_preview (self->editor, "set-key-frame",
                       g_variant_new_double (value - pb_editor_get_doc (self->editor)->first_number));
  else
    pb_editor_preview (self->editor, self->shows_angles ? "set-key-angle" : "set-key-value",
                       g_variant_new ("(id)", component, value));
  if (!pb_number_field_get_gesture (field))
    pb_editor_end_preview (self->editor, TRUE);
}

static void
on_released (PbKeyPanel *self)
{
  pb_editor_end_preview (self->editor, TRUE);
}

static PbNumberField *
field_new (PbKeyPanel *self, const PbNumberSpec *spec)
{
  GtkWidget *field = pb_number_field_new (spec);

  g_signal_connect_swapped (field, "edited", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (field, "released", G_CALLBACK (on_released), self);
  return PB_NUMBER_FIELD (field);
}

static GtkWidget *
add_buttons (PbKeyPanel *self, GType type, const char *const *actions)
{
  GtkWidget *row =
      g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "css-classes", (const char *[]){ "linked", NULL }, NULL);

  for (; *actions; actions++)
    gtk_box_append (GTK_BOX (row), pb_command_button_new (type, *actions));
  gtk_box_append (GTK_BOX (self), row);
  return row;
}

void
pb_key_panel_start_typing (PbKeyPanel *self)
{
  GArray *keys = pb_editor_get_selection (self->editor)->keys;
  int component = keys->len > 0 ? g_bit_nth_lsf (g_array_index (keys, AnimKeyRef, 0).components, -1) : 0;

  update (self);
  if (gtk_widget_is_sensitive (self->grid))
    pb_number_field_start_typing (
        self->values[gtk_widget_get_visible (GTK_WIDGET (self->values[component])) ? component : 0]);
  else
    pb_editor_notify (self->editor, "%s", _ ("Select a key on a curve first"));
}

static void
pb_key_panel_finalize (GObject *object)
{
  g_object_unref (PB_KEY_PANEL (object)->editor);
  G_OBJECT_CLASS (pb_key_panel_parent_class)->finalize (object);
}

static void
pb_key_panel_class_init (PbKeyPanelClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_key_panel_finalize;
}

static void
pb_key_panel_init (PbKeyPanel *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "width-request", PANEL_WIDTH,
                "hexpand", FALSE, "css-classes", (const char *[]){ "key-panel", "compact", NULL }, NULL);

  GtkWidget *ways = add_buttons (
      self, GTK_TYPE_TOGGLE_BUTTON,
      (const char *[]){ "win.set-easing::hold", "win.set-easing::linear", "win.set-easing::bezier", NULL });

  gtk_box_append (GTK_BOX (ways), pb_menu_button_new (PB_EASING_MENU, "ease", _ ("Easings")));
  add_buttons (self, GTK_TYPE_TOGGLE_BUTTON,
               (const char *[]){ "win.set-handles::automatic", "win.set-handles::aligned",
                                 "win.set-handles::broken", NULL });

  GtkWidget *tools =
      add_buttons (self, GTK_TYPE_BUTTON, (const char *[]){ "win.ask::scale", "win.ask::simplify", NULL });

  gtk_box_prepend (GTK_BOX (tools), pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, "win.snap-to-frames"));
  self->frame = field_new (self, &(PbNumberSpec){ _ ("Frame"), _ ("Frame of the key"), NULL, -ANIM_MAX_FRAME,
                                                  2.0 * ANIM_MAX_FRAME, 2, 0, 6 });
  self->grid =
      g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 4, "row-spacing", 4, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->frame));
  gtk_box_append (GTK_BOX (self), self->grid);
  for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
    {
      g_autofree char *name = g_strdup_printf (_ ("Value %d of the key"), c + 1);

      self->values[c] = field_new (self, &(PbNumberSpec){ _ ("Value"), name, NULL, -1e9, 1e9, 3, 0, 1 });
      gtk_grid_attach (GTK_GRID (self->grid), GTK_WIDGET (self->values[c]), 0, c, 2, 1);
    }
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
}

GtkWidget *
pb_key_panel_new (PbEditor *editor)
{
  PbKeyPanel *self = g_object_new (PB_TYPE_KEY_PANEL, NULL);

  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
