#include "editor/tools.h"
#include "preferences/pages.h"
#include "preferences/pressure-editor.h"
#include "preferences/test-pad.h"
#include "widgets/focus.h"

#include <glib/gi18n.h>

#define CURVE "pb-curve"

static const struct
{
  const char *title, *hint;
  AnimPressureCurve curve;
} feels[] = {
  { N_ ("Soft"), N_ ("For a light hand"), { 3, { { 0, 0 }, { 0.3, 0.55 }, { 0.85, 1 } } } },
  { N_ ("Linear"), N_ ("As the tablet reports it"), { 2, { { 0, 0 }, { 1, 1 } } } },
  { N_ ("Firm"), N_ ("For a heavy hand"), { 3, { { 0, 0 }, { 0.6, 0.35 }, { 1, 1 } } } },
};

static void
on_feel_clicked (GObject *button, GSettings *settings)
{
  pb_settings_set_pressure_curve (settings, g_object_get_data (button, CURVE));
}

static GtkWidget *
feels_new (GSettings *settings)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "margin-start", 10, "margin-end", 10, NULL);

  gtk_widget_add_css_class (row, "linked");
  for (gsize i = 0; i < G_N_ELEMENTS (feels); i++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "label", _ (feels[i].title), "tooltip-text", _ (feels[i].hint), NULL);

      g_object_set_data (G_OBJECT (button), CURVE, (gpointer) &feels[i].curve);
      g_signal_connect_object (button, "clicked", G_CALLBACK (on_feel_clicked), settings, 0);
      gtk_box_append (GTK_BOX (row), button);
    }
  return row;
}

/* The last reading stays, to be read once the pen is up. */
static void
show_reading (GtkLabel *label, double pressure)
{
  g_autofree char *text = g_strdup_printf (_ ("Pen pressure: %.0f%%"), pressure * 100);

  if (isnan (pressure))
    gtk_label_set_text (label, _ ("This pointer has no pressure"));
  else if (pressure >= 0)
    gtk_label_set_text (label, text);
}

static void
mark_pressure (PbPressureEditor *editor, double pressure)
{
  pb_pressure_editor_show_pressure (editor, isnan (pressure) ? -1 : pressure);
}

static GtkWidget *
pressure_group_new (GSettings *settings)
{
  GtkWidget *group = g_object_new (
      ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Pen Pressure"), "description",
      _ ("Drag the curve to suit your hand. Click to add a point, and drag one out to remove it."), NULL);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 6, "row-spacing", 2, NULL);
  GtkWidget *editor = pb_pressure_editor_new (settings);
  GtkWidget *pad = pb_test_pad_new (settings);
  GtkWidget *reading = g_object_new (GTK_TYPE_LABEL, "label", _ ("Draw above to try it"), "xalign", 0.0,
                                     "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *clear = gtk_button_new_with_label (_ ("Clear"));

  g_object_set (pad, "margin-top", 10, "margin-bottom", 10, NULL);
  gtk_widget_add_css_class (reading, "numeric");
  gtk_grid_attach (grid, editor, 0, 0, 1, 1);
  gtk_grid_attach (grid, feels_new (settings), 0, 1, 1, 1);
  gtk_grid_attach (grid, pad, 1, 0, 2, 1);
  gtk_grid_attach (grid, reading, 1, 1, 1, 1);
  gtk_grid_attach (grid, clear, 2, 1, 1, 1);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), GTK_WIDGET (grid));
  g_signal_connect_object (pad, "pressed", G_CALLBACK (mark_pressure), editor, G_CONNECT_SWAPPED);
  g_signal_connect_object (pad, "pressed", G_CALLBACK (show_reading), reading, G_CONNECT_SWAPPED);
  g_signal_connect_object (clear, "clicked", G_CALLBACK (pb_test_pad_clear), pad, G_CONNECT_SWAPPED);
  return group;
}

static GtkWidget *
touch_group_new (GSettings *settings)
{
  GtkWidget *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Touchscreen"), NULL);

  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group),
                             pb_switch_row_new (settings, "touch-draws", _ ("Draw with a finger"),
                                                _ ("Otherwise one finger moves the view")));
  return group;
}

AdwPreferencesPage *
pb_pen_page_new (GSettings *settings)
{
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Pen and Touch"), "icon-name",
                                           "pb-brush-symbolic", NULL);

  adw_preferences_page_add (page, ADW_PREFERENCES_GROUP (pressure_group_new (settings)));
  adw_preferences_page_add (page, ADW_PREFERENCES_GROUP (touch_group_new (settings)));
  pb_focus_ignore_clicks (GTK_WIDGET (page));
  return page;
}
