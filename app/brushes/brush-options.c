#include "brushes/brush-options.h"

#include "editor/tools.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

#define TOOL_FIELD_WIDTH 150

static void
bind_to_tool (PbNumberField *field, const char *unused, GSettings *settings)
{
  g_autofree char *key =
      pb_tool_dup_key (pb_tool_get (settings, FALSE), gtk_widget_get_name (GTK_WIDGET (field)));

  gtk_widget_set_visible (GTK_WIDGET (field), pb_tool_get (settings, FALSE)->paints);
  if (pb_tool_get (settings, FALSE)->paints)
    pb_number_field_bind (field, settings, key);
}

GtkWidget *
pb_brush_options_new (PbEditor *editor)
{
  GSettings *settings = pb_editor_get_settings (editor);
  const struct
  {
    const char *option;
    PbNumberSpec spec;
  } options[] = {
    { "size", { _ ("Size"), _ ("Brush size"), _ (" px"), ANIM_MIN_BRUSH_SIZE, ANIM_MAX_BRUSH_SIZE, 1, 3 } },
    { "opacity", { _ ("Opacity"), _ ("Brush opacity"), "%", 1, 100, 0, 1 } },
    { "hardness", { _ ("Hardness"), NULL, "%", 0, 100, 0, 1 } },
    { "smoothing", { _ ("Smoothing"), NULL, "%", 0, 100, 0, 1 } },
  };
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      GtkWidget *field = pb_number_field_new (&options[i].spec);

      gtk_widget_set_name (field, options[i].option);
      gtk_widget_set_size_request (field, TOOL_FIELD_WIDTH, -1);
      g_signal_connect_object (settings, "changed::tool", G_CALLBACK (bind_to_tool), field, G_CONNECT_SWAPPED);
      bind_to_tool (PB_NUMBER_FIELD (field), NULL, settings);
      gtk_box_append (GTK_BOX (bar), field);
    }

  return bar;
}
