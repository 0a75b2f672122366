#include "options/camera-options.h"

#include "doc/camera.h"
#include "editor/editor-view.h"
#include "widgets/buttons.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

static int
side_of (PbNumberField *field)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (field), "side"));
}

static void
show_side (PbNumberField *field, guint changes, PbEditor *editor)
{
  AnimLayer *camera = pb_editor_get_camera (editor);

  if (camera && changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER))
    pb_number_field_set_value (field, camera->params[ANIM_CAMERA_PARAM_RESOLUTION].value.v[side_of (field)]);
}

static void
on_edited (PbNumberField *field, double pixels, PbEditor *editor)
{
  AnimLayer *camera = pb_editor_get_camera (editor);

  if (!camera)
    return;

  AnimValue size = camera->params[ANIM_CAMERA_PARAM_RESOLUTION].value;

  size.v[side_of (field)] = round (pixels);
  pb_editor_set_param (editor, camera->id, ANIM_CAMERA_PARAM_RESOLUTION, size,
                       pb_number_field_get_gesture (field));
  show_side (field, PB_CHANGE_DOC, editor); /* in case it was refused */
}

void
pb_camera_options_add (GtkBox *box, PbEditor *editor)
{
  const char *const titles[][2] = { { _ ("Width"), _ ("Camera width") },
                                    { _ ("Height"), _ ("Camera height") } };

  for (int side = 0; side < 2; side++)
    {
      GtkWidget *field = pb_number_field_new (&(PbNumberSpec){ titles[side][0], titles[side][1], _ (" px"), 1,
                                                               ANIM_MAX_CANVAS, .pixels_per_unit = 1 });

      gtk_widget_set_size_request (field, 128, -1);
      g_object_set_data (G_OBJECT (field), "side", GINT_TO_POINTER (side));
      g_signal_connect (field, "edited", G_CALLBACK (on_edited), editor);
      g_signal_connect_object (editor, "changed", G_CALLBACK (show_side), field, G_CONNECT_SWAPPED);
      show_side (PB_NUMBER_FIELD (field), PB_CHANGE_DOC, editor);
      gtk_box_append (box, field);
    }
  gtk_box_append (box, pb_command_button_new (GTK_TYPE_BUTTON, "win.key-camera"));
}
