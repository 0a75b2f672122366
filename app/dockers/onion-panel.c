#include "dockers/onion-panel.h"

#include "editor/tools.h"
#include "widgets/buttons.h"
#include "widgets/number-field.h"
#include "widgets/painter.h"

#include <glib/gi18n.h>

#define BAR_HEIGHT 30

/* Each control keeps its place in a list: among the skins, the tints or the labels. */
static int
index_of (gpointer control)
{
  return GPOINTER_TO_INT (g_object_get_data (control, "index"));
}

static GtkWidget *
bind (GtkWidget *control, int index, const char *name, GSettings *settings, const char *changed,
      void (*show) (GtkWidget *, const char *, GSettings *))
{
  g_object_set_data (G_OBJECT (control), "index", GINT_TO_POINTER (index));
  gtk_widget_set_tooltip_text (control, name);
  pb_widget_set_name (control, name);
  g_signal_connect_object (settings, changed, G_CALLBACK (show), control, G_CONNECT_SWAPPED);
  show (control, NULL, settings);
  return control;
}

static PbSkinLevel *
level_of (GtkWidget *control, PbSkinLevels *levels)
{
  return &levels->of[index_of (control) / ANIM_MAX_SKINS][index_of (control) % ANIM_MAX_SKINS];
}

static void
show_level (GtkWidget *control, const char *key, GSettings *settings)
{
  PbSkinLevels levels = pb_settings_get_skin_levels (settings);
  const PbSkinLevel *level = level_of (control, &levels);

  if (GTK_IS_RANGE (control))
    {
      gtk_range_set_value (GTK_RANGE (control), level->percent);
      gtk_widget_set_opacity (control, level->on ? 1 : 0.35);
    }
  else
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (control), level->on);
}

/* Dragging a skin's bar also turns it on. */
static void
on_level_changed (GtkWidget *control, GSettings *settings)
{
  PbSkinLevels levels = pb_settings_get_skin_levels (settings);
  PbSkinLevel *level = level_of (control, &levels);
  PbSkinLevel before = *level;

  if (!GTK_IS_RANGE (control))
    level->on = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (control));
  else if (gtk_range_get_value (GTK_RANGE (control)) != level->percent)
    *level = (PbSkinLevel){ TRUE, gtk_range_get_value (GTK_RANGE (control)) };
  if (level->on != before.on || level->percent != before.percent)
    pb_settings_set_skin_levels (settings, &levels);
}

static void
show_tint (GtkWidget *button, const char *key, GSettings *settings)
{
  AnimColour colour = pb_settings_get_colour (settings, pb_skin_tint_keys[index_of (button)]);

  gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (button),
                              &(GdkRGBA){ (float) colour.r, (float) colour.g, (float) colour.b, 1 });
}

static void
on_tint_chosen (GtkWidget *button, GSettings *settings)
{
  GdkRGBA colour;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (button), &colour);
  pb_settings_set_colour (settings, pb_skin_tint_keys[index_of (button)],
                          (AnimColour){ colour.red, colour.green, colour.blue });
}

static GtkWidget *
row_new (gboolean even)
{
  return g_object_new (GTK_TYPE_BOX, "homogeneous", even, "spacing", even ? 2 : 4, NULL);
}

static GtkWidget *
tints_new (GSettings *settings)
{
  const char *const names[] = { _ ("Tint of earlier drawings"), _ ("Tint of later drawings"),
                                _ ("Tint of pinned drawings") };
  GtkWidget *row = row_new (FALSE);
  GtkWidget *tinted = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Tinted"), "hexpand", TRUE, NULL);

  g_settings_bind (settings, "onion-tinted", tinted, "active", G_SETTINGS_BIND_DEFAULT);
  gtk_box_append (GTK_BOX (row), tinted);
  for (int kind = 0; kind < ANIM_N_SKIN_KINDS; kind++)
    {
      GtkWidget *button = bind (gtk_color_button_new (), kind, names[kind], settings, "changed", show_tint);

      g_signal_connect_object (button, "color-set", G_CALLBACK (on_tint_chosen), settings, 0);
      g_settings_bind (settings, "onion-tinted", button, "sensitive",
                       G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
      gtk_box_append (GTK_BOX (row), button);
    }
  return row;
}

static GtkWidget *
side_new (GSettings *settings, AnimSkinKind side)
{
  GtkWidget *row = row_new (TRUE);

  for (int n = 0; n < ANIM_MAX_SKINS; n++)
    {
      g_autofree char *number = g_strdup_printf (side == ANIM_SKINS_BEFORE ? "−%d" : "+%d", n + 1);
      g_autofree char *name = g_strdup_printf (
          side == ANIM_SKINS_BEFORE ? _ ("Onion skin %d before") : _ ("Onion skin %d after"), n + 1);
      g_autofree char *bar_name = g_strdup_printf (_ ("%s: opacity"), name);
      GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1);
      GtkWidget *bar = gtk_scale_new_with_range (GTK_ORIENTATION_VERTICAL, 0, 100, 1);
      GtkWidget *button = gtk_toggle_button_new_with_label (number);
      int index = (int) side * ANIM_MAX_SKINS + n;

      g_object_set (bar, "inverted", TRUE, "height-request", BAR_HEIGHT, NULL);
      gtk_box_append (GTK_BOX (column),
                      bind (bar, index, bar_name, settings, "changed::onion-levels", show_level));
      gtk_box_append (GTK_BOX (column),
                      bind (button, index, name, settings, "changed::onion-levels", show_level));
      g_signal_connect_object (bar, "value-changed", G_CALLBACK (on_level_changed), settings, 0);
      g_signal_connect_object (button, "toggled", G_CALLBACK (on_level_changed), settings, 0);
      gtk_box_append (GTK_BOX (row), column);
    }
  gtk_widget_add_css_class (row, "skins");
  return row;
}

static void
show_label (GtkWidget *button, const char *key, GSettings *settings)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button),
                                (g_settings_get_uint (settings, "onion-labels") >> index_of (button) & 1) != 0);
}

static void
on_label_toggled (GtkWidget *button, GSettings *settings)
{
  guint labels = g_settings_get_uint (settings, "onion-labels");

  if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)) != ((labels >> index_of (button) & 1) != 0))
    g_settings_set_uint (settings, "onion-labels", labels ^ 1U << index_of (button));
}

static void
draw_label (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer label)
{
  g_auto (PbPainter) p = { 0 };

  pb_painter_init (&p, GTK_WIDGET (area), cr);
  pb_path_key (&p, ANIM_SEGMENT_EASING, width / 2.0, height / 2.0, 6);
  pb_paint_colour (&p, label ? pb_label_colour (GPOINTER_TO_INT (label)) : p.back, 1);
  cairo_fill_preserve (cr);
  pb_paint_colour (&p, p.text, 0.7);
  pb_paint_stroke (&p, 1, 0);
}

static GtkWidget *
labels_new (GSettings *settings)
{
  GtkWidget *row =
      g_object_new (GTK_TYPE_BOX, "spacing", 1, "css-classes", (const char *[]){ "skins", NULL }, NULL);

  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", _ ("Only"), "hexpand", TRUE, "xalign",
                                               0.0, "margin-start", 2, "tooltip-text",
                                               _ ("Show only keys with the chosen colour labels"), NULL));
  for (int label = 0; label <= ANIM_MAX_LABEL; label++)
    {
      g_autofree char *action = g_strdup_printf ("win.label-keys(%d)", label);
      g_autofree char *name =
          g_strdup_printf (_ ("Only keys labelled: %s"), _ (pb_commands_find (action)->title));
      GtkWidget *dot = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 22, "content-height", 20, NULL);
      GtkWidget *button = bind (g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", dot, NULL), label, name,
                                settings, "changed::onion-labels", show_label);

      gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (dot), draw_label, GINT_TO_POINTER (label), NULL);
      g_signal_connect_object (button, "toggled", G_CALLBACK (on_label_toggled), settings, 0);
      gtk_box_append (GTK_BOX (row), button);
    }
  return row;
}

GtkWidget *
pb_onion_panel_new (GSettings *settings, gboolean has_commands)
{
  GtkWidget *panel = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *top = row_new (FALSE);
  GtkWidget *opacity =
      pb_number_field_new (&(PbNumberSpec){ _ ("Opacity"), _ ("Onion skin opacity"), "%", 1, 100, 0, 1 });

  pb_number_field_bind (PB_NUMBER_FIELD (opacity), settings, "onion-opacity");
  gtk_widget_set_hexpand (opacity, TRUE);
  gtk_box_append (GTK_BOX (top), opacity);
  if (has_commands)
    {
      gtk_box_append (GTK_BOX (top), pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, "win.onion-on-top"));
      gtk_box_append (GTK_BOX (top), pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, "win.onion-wraps"));
      gtk_box_append (GTK_BOX (top), pb_command_button_new (GTK_TYPE_BUTTON, "win.reset-pegs"));
    }
  gtk_box_append (GTK_BOX (panel), top);
  gtk_box_append (GTK_BOX (panel), side_new (settings, ANIM_SKINS_BEFORE));
  gtk_box_append (GTK_BOX (panel), side_new (settings, ANIM_SKINS_AFTER));
  gtk_box_append (GTK_BOX (panel), tints_new (settings));
  gtk_box_append (GTK_BOX (panel), labels_new (settings));
  gtk_widget_add_css_class (panel, "onion-panel");
  return panel;
}
