#include "colour/colour-docker.h"

#include "colour/colour-slider.h"
#include "colour/colour-wheel.h"
#include "colour/palette-page.h"
#include "colour/swatches.h"
#include "editor/recent-colours.h"
#include "editor/tools.h"
#include "pixel/colour.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"

#include <glib/gi18n.h>

/* What animators rough and clean up with. */
static const char *const pencils[][2] = { { "#1a1a1f", N_ ("Black ink") },
                                          { "#4aa3e8", N_ ("Blue pencil") },
                                          { "#e5484d", N_ ("Red pencil") },
                                          { "#3fae62", N_ ("Green pencil") } };

/* The value of the "colour-page" setting, the icon and the title. */
static const char *const pages[][3] = { { "wheel", "wheel", N_ ("Wheel") },
                                        { "sliders", "settings", N_ ("Sliders") },
                                        { "palette", "palette", N_ ("Palette") } };

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer colour)
{
  GdkRGBA rgba = { 0 };

  gdk_rgba_parse (&rgba, colour);
  gdk_cairo_set_source_rgba (cr, &rgba);
  cairo_paint (cr);
}

static void
set_swatch (GtkWidget *swatch, const char *colour)
{
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch, g_strdup (colour), g_free);
}

static GtkWidget *
swatch_new (int width)
{
  GtkWidget *swatch = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", width, "content-height", 20,
                                    "overflow", GTK_OVERFLOW_HIDDEN, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (swatch, "swatch");
  return swatch;
}

static GtkWidget *
swatch_button_new (GtkWidget *swatch, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", swatch, "has-frame", FALSE, NULL);

  gtk_widget_add_css_class (button, "swatch-button");
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  return button;
}

static void
show_setting (GtkWidget *widget, const char *key, GSettings *settings)
{
  g_autofree char *colour = g_settings_get_string (settings, key);

  if (GTK_IS_EDITABLE (widget))
    gtk_editable_set_text (GTK_EDITABLE (widget), colour);
  else
    set_swatch (widget, colour);
}

static GtkWidget *
follow_setting (GtkWidget *widget, GSettings *settings, const char *key)
{
  g_autofree char *signal = g_strconcat ("changed::", key, NULL);

  g_signal_connect_object (settings, signal, G_CALLBACK (show_setting), widget, G_CONNECT_SWAPPED);
  show_setting (widget, key, settings);
  return widget;
}

static void
take_typed_colour (GtkEventController *focus, GSettings *settings)
{
  GtkWidget *entry = gtk_event_controller_get_widget (focus);
  AnimColour colour;

  if (anim_colour_parse (gtk_editable_get_text (GTK_EDITABLE (entry)), &colour))
    pb_settings_set_colour (settings, "colour", colour);
  show_setting (entry, "colour", settings);
}

static gboolean
cancel_typing (GtkWidget *entry, GVariant *unused, gpointer settings)
{
  show_setting (entry, "colour", settings);
  pb_focus_go_home (entry);
  return TRUE;
}

static GtkWidget *
hex_entry_new (GSettings *settings)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 7, "max-width-chars", 7, "hexpand", TRUE,
                                   "valign", GTK_ALIGN_CENTER, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  pb_widget_set_name (entry, _ ("Colour in hexadecimal"));
  g_signal_connect_object (focus, "leave", G_CALLBACK (take_typed_colour), settings, 0);
  g_signal_connect (entry, "activate", G_CALLBACK (pb_focus_go_home), NULL);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                        gtk_callback_action_new (cancel_typing, settings, NULL)));
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  return follow_setting (entry, settings, "colour");
}

static GtkWidget *
colours_new (GSettings *settings)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));
  GtkWidget *current = follow_setting (swatch_new (24), settings, "colour");

  gtk_widget_set_tooltip_text (current, _ ("Brush colour"));
  gtk_widget_set_margin_start (current, 2);
  gtk_box_append (row, current);
  gtk_box_append (
      row, swatch_button_new (follow_setting (swatch_new (12), settings, "other-colour"), "win.swap-colours"));
  gtk_box_append (row, hex_entry_new (settings));
  return GTK_WIDGET (row);
}

static GtkWidget *
pencils_new (void)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkWidget *add = pb_command_button_new (GTK_TYPE_BUTTON, "win.add-to-palette");

  for (gsize i = 0; i < G_N_ELEMENTS (pencils); i++)
    {
      g_autofree char *action = g_strconcat ("win.colour::", pencils[i][0], NULL);
      GtkWidget *swatch = swatch_new (18);
      GtkWidget *button = swatch_button_new (swatch, action);

      set_swatch (swatch, pencils[i][0]);
      gtk_widget_set_tooltip_text (button, _ (pencils[i][1]));
      pb_widget_set_name (button, _ (pencils[i][1]));
      gtk_box_append (row, button);
    }
  gtk_widget_add_css_class (add, "flat");
  gtk_widget_set_hexpand (add, TRUE);
  gtk_box_append (row, add);
  return GTK_WIDGET (row);
}

static void
show_recent (PbSwatches *swatches, const char *key, GSettings *settings)
{
  g_autoptr (GArray) recent = pb_recent_colours_list (settings);

  pb_swatches_set_palette (swatches, recent);
}

static GtkWidget *
recent_new (GSettings *settings)
{
  GtkWidget *swatches = pb_swatches_new (settings, _ ("Recent colours"), PB_MOST_RECENT_COLOURS, FALSE);

  g_signal_connect_object (settings, "changed::recent-colours", G_CALLBACK (show_recent), swatches,
                           G_CONNECT_SWAPPED);
  show_recent (PB_SWATCHES (swatches), NULL, settings);
  return swatches;
}

static GtkWidget *
page_buttons_new (void)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "css-classes",
                              (const char *[]){ "linked", "pages", NULL }, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "tooltip-text", _ (pages[i][2]), "action-target",
                        g_variant_new_string (pages[i][0]), "action-name", "win.colour-page", NULL);

      pb_icon_button_set_icon (button, pages[i][1]);
      pb_widget_set_name (button, _ (pages[i][2]));
      gtk_box_append (row, button);
    }
  return GTK_WIDGET (row);
}

static void
show_page (GtkStack *stack, const char *key, GSettings *settings)
{
  g_autofree char *name = g_settings_get_string (settings, key);

  gtk_stack_set_visible_child_name (stack, gtk_stack_get_child_by_name (stack, name) ? name : pages[0][0]);
}

/* A shot's palette would go unnoticed behind the wheel, and an empty one is no use in its place. */
static void
suit_shot (GtkStack *stack, guint changes, PbEditor *editor)
{
  gboolean has_palette = pb_editor_get_shot (editor)->palette->len > 0;

  if (changes & PB_CHANGE_LOADED
      && g_strcmp0 (gtk_stack_get_visible_child_name (stack), has_palette ? "wheel" : "palette") == 0)
    g_settings_set_string (pb_editor_get_settings (editor), "colour-page", has_palette ? "palette" : "wheel");
}

static GtkWidget *
pages_new (PbEditor *editor)
{
  GSettings *settings = pb_editor_get_settings (editor);
  g_autoptr (PbColourModel) model = pb_colour_model_new (settings);
  GtkStack *stack = g_object_new (GTK_TYPE_STACK, "hexpand", TRUE, NULL);
  GtkWidget *sliders =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "homogeneous", TRUE, NULL);

  for (PbColourChannel channel = 0; channel < PB_N_CHANNELS; channel++)
    gtk_box_append (GTK_BOX (sliders), pb_colour_slider_new (model, channel));
  gtk_stack_add_named (stack, pb_colour_wheel_new (model), pages[0][0]);
  gtk_stack_add_named (stack, sliders, pages[1][0]);
  gtk_stack_add_named (stack, pb_palette_page_new (editor), pages[2][0]);
  g_signal_connect_object (settings, "changed::colour-page", G_CALLBACK (show_page), stack, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "changed", G_CALLBACK (suit_shot), stack, G_CONNECT_SWAPPED);
  show_page (stack, "colour-page", settings);
  return GTK_WIDGET (stack);
}

GtkWidget *
pb_colour_docker_new (PbEditor *editor)
{
  GSettings *settings = pb_editor_get_settings (editor);
  GtkBox *docker = g_object_new (GTK_TYPE_BOX, "spacing", 6, "vexpand", FALSE, NULL);
  GtkBox *side = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, "hexpand",
                               FALSE, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (docker), "colour-docker");
  gtk_box_append (side, page_buttons_new ());
  gtk_box_append (side, colours_new (settings));
  gtk_box_append (side, pencils_new ());
  gtk_box_append (side, recent_new (settings));
  gtk_box_append (docker, pages_new (editor));
  gtk_box_append (docker, GTK_WIDGET (side));
  return GTK_WIDGET (docker);
}
