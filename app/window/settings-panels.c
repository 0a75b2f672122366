#include "window/settings-panels.h"

#include "editor/tools.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

#define TOOL_FIELD_WIDTH 150

static void
bind_to_tool (PbNumberField *field, const char *unused, GSettings *settings)
{
  g_autofree char *key =
      pb_tool_dup_key (pb_tool_get (settings, FALSE), gtk_widget_get_name (GTK_WIDGET (field)));

  pb_number_field_bind (field, settings, key);
}

GtkWidget *
pb_tool_options_new (GSettings *settings)
{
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

static GtkWidget *
bound_field_new (GSettings *settings, const char *key, PbNumberSpec spec)
{
  GtkWidget *field = pb_number_field_new (&spec);

  pb_number_field_bind (PB_NUMBER_FIELD (field), settings, key);
  return field;
}

GtkWidget *
pb_onion_options_new (GSettings *settings)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 4, "column-homogeneous", TRUE, NULL);
  GtkWidget *tinted = gtk_check_button_new_with_label (_ ("Tinted"));

  g_settings_bind (settings, "onion-tinted", tinted, "active", G_SETTINGS_BIND_DEFAULT);
  gtk_widget_set_tooltip_text (tinted, _ ("Earlier drawings in red, later ones in green"));
  gtk_grid_attach (
      grid,
      bound_field_new (settings, "onion-before",
                       (PbNumberSpec){ _ ("Before"), _ ("Onion skins before"), NULL, 0, 10, 0, 1 }),
      0, 0, 1, 1);
  gtk_grid_attach (grid,
                   bound_field_new (settings, "onion-after",
                                    (PbNumberSpec){ _ ("After"), _ ("Onion skins after"), NULL, 0, 10, 0, 1 }),
                   1, 0, 1, 1);
  gtk_grid_attach (
      grid,
      bound_field_new (settings, "onion-opacity",
                       (PbNumberSpec){ _ ("Opacity"), _ ("Onion skin opacity"), "%", 1, 100, 0, 1 }),
      0, 1, 1, 1);
  gtk_grid_attach (grid, tinted, 1, 1, 1, 1);
  return GTK_WIDGET (grid);
}
