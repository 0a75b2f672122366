#include "options/transform-options.h"

#include "editor/editor-transform.h"
#include "widgets/buttons.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

#define FIELD_WIDTH 104
#define DEGREES (180 / G_PI)

typedef enum
{
  X,
  Y,
  WIDTH,
  HEIGHT,
  TURN,
  N_PARTS
} Part;

static Part
part_of (gpointer widget)
{
  return GPOINTER_TO_INT (g_object_get_data (widget, "part"));
}

static double
get_part (const PbTransform *transform, Part part)
{
  AnimPoint shift = pb_transform_get_shift (transform);
  AnimPoint scale = pb_transform_get_scale (transform);
  const double parts[N_PARTS] = { shift.x, shift.y, scale.x * 100, scale.y * 100,
                                  pb_transform_get_turn (transform) * DEGREES };

  return parts[part];
}

static void
set_part (PbEditor *editor, Part part, double value, gboolean flips, guint64 gesture)
{
  if (!pb_editor_get_transform (editor))
    {
      pb_editor_explain_no_transform (editor);
      return;
    }

  PbTransform transform = *pb_editor_get_transform (editor);
  double old = get_part (&transform, part);
  double factor = flips ? -1 : value / old;

  if (part == X || part == Y)
    *(part == X ? &transform.matrix.x0 : &transform.matrix.y0) += value - old;
  else if (part == TURN)
    pb_transform_turn (&transform, (value - old) / DEGREES);
  else
    pb_transform_reshape (
        &transform, &(cairo_matrix_t){ part == WIDTH ? factor : 1, 0, 0, part == HEIGHT ? factor : 1, 0, 0 },
        transform.pivot);
  pb_editor_adjust_transform (editor, &transform, gesture);
}

static void
on_edited (PbNumberField *field, double value, PbEditor *editor)
{
  set_part (editor, part_of (field), value, FALSE, pb_number_field_get_gesture (field));
}

static void
on_flip (GtkButton *button, PbEditor *editor)
{
  set_part (editor, part_of (button), 0, TRUE, 0);
}

static void
show_part (PbNumberField *field, guint changes, PbEditor *editor)
{
  static const PbTransform at_rest = { .matrix = { 1, 0, 0, 1, 0, 0 } };

  if (changes & (PB_CHANGE_PREVIEW | PB_CHANGE_DOC))
    pb_number_field_set_value (
        field, get_part (pb_editor_is_transforming (editor) ? pb_editor_get_transform (editor) : &at_rest,
                         part_of (field)));
}

void
pb_transform_options_add (GtkBox *page, PbEditor *editor)
{
  const PbNumberSpec specs[N_PARTS] = {
    { _ ("X"), _ ("Move across"), _ (" px"), -ANIM_MAX_CANVAS, ANIM_MAX_CANVAS, 0, 0, 1 },
    { _ ("Y"), _ ("Move down"), _ (" px"), -ANIM_MAX_CANVAS, ANIM_MAX_CANVAS, 0, 0, 1 },
    { _ ("W"), _ ("Scale the width"), "%", -10000, 10000, 1, 0, 2 },
    { _ ("H"), _ ("Scale the height"), "%", -10000, 10000, 1, 0, 2 },
    { _ ("Turn"), NULL, "°", -360, 360, 1, 0, 2 },
  };

  for (Part part = 0; part < N_PARTS; part++)
    {
      GtkWidget *field = pb_number_field_new (&specs[part]);

      g_object_set_data (G_OBJECT (field), "part", GINT_TO_POINTER (part));
      gtk_widget_set_size_request (field, FIELD_WIDTH, -1);
      g_signal_connect_object (field, "edited", G_CALLBACK (on_edited), editor, 0);
      g_signal_connect_object (editor, "changed", G_CALLBACK (show_part), field, G_CONNECT_SWAPPED);
      show_part (PB_NUMBER_FIELD (field), PB_CHANGE_DOC, editor);
      gtk_box_append (page, field);
    }
  for (Part part = WIDTH; part <= HEIGHT; part++)
    {
      GtkWidget *button = part == WIDTH ? pb_icon_button_new ("flip-across", _ ("Flip the Box Across"))
                                        : pb_icon_button_new ("flip-down", _ ("Flip the Box Upside Down"));

      g_object_set_data (G_OBJECT (button), "part", GINT_TO_POINTER (part));
      g_signal_connect_object (button, "clicked", G_CALLBACK (on_flip), editor, 0);
      gtk_box_append (page, button);
    }
}
