#include "brushes/brush-options.h"

#include "editor/brush-library.h"
#include "editor/tools.h"
#include "widgets/buttons.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

#define FIELD_WIDTH 136
#define POPOVER_WIDTH 220
#define NAME_WIDTH 172

#define OPTIONS "pb-brush-options"

typedef struct
{
  GSettings *settings;
  GtkWidget *name, *behind;
  GtkWidget *fields[ANIM_N_OPTIONS];
} Options;

static void
update (GtkWidget *bar)
{
  Options *self = g_object_get_data (G_OBJECT (bar), OPTIONS);
  const PbTool *tool = pb_tool_get (self->settings, FALSE);

  gtk_widget_set_visible (bar, tool->paints);
  if (!tool->paints)
    return;

  AnimPreset preset = pb_tool_get_preset (tool, self->settings);
  g_autofree char *title = pb_brush_library_dup_title (&preset);

  gtk_label_set_text (GTK_LABEL (self->name), title);
  gtk_widget_set_visible (self->behind, !tool->erases);
  for (int i = 0; i < ANIM_N_OPTIONS; i++)
    {
      g_autofree char *key = pb_tool_dup_key (tool, anim_options[i].name);

      pb_number_field_bind (PB_NUMBER_FIELD (self->fields[i]), self->settings, key);
      gtk_widget_set_visible (self->fields[i], anim_preset_has_option (&preset, i));
    }
}

static void
on_setting_changed (GtkWidget *bar, const char *key)
{
  if (g_str_equal (key, "tool") || g_str_has_suffix (key, "-preset"))
    update (bar);
}

static GtkWidget *
chooser_button_new (Options *self)
{
  GtkWidget *face = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", face, "action-name", "win.choose-brush",
                                    "width-request", NAME_WIDTH, "valign", GTK_ALIGN_CENTER, NULL);

  self->name = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                             PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
  gtk_box_append (GTK_BOX (face), self->name);
  gtk_box_append (GTK_BOX (face), gtk_image_new_from_icon_name ("pan-down-symbolic"));
  gtk_widget_add_css_class (button, "raised");
  gtk_widget_set_hexpand (button, FALSE);
  pb_commands_decorate (button);
  return button;
}

static void
add_fields (Options *self, GtkBox *bar, GtkBox *more)
{
  const struct
  {
    GtkBox *box;
    const char *title, *name, *suffix, *hint;
    double curve;
  } rows[ANIM_N_OPTIONS] = {
    { bar, _ ("Size"), _ ("Brush size"), _ (" px"), _ ("The width at full pressure"), 3 },
    { bar, _ ("Opacity"), _ ("Brush opacity"), "%", _ ("The most that one stroke covers"), 1 },
    { more, _ ("Flow"), NULL, "%", _ ("How much paint each pass of a stroke adds"), 1 },
    { more, _ ("Hardness"), NULL, "%", _ ("How crisp the edge is"), 1 },
    { more, _ ("Thinning"), NULL, "%", _ ("How much a light touch narrows the line"), 1 },
    { more, _ ("Tilt"), NULL, "%", _ ("How much leaning the pen changes the mark"), 1 },
    { more, _ ("Taper"), NULL, "%", _ ("How long and fine the ends of a line are"), 1 },
    { bar, _ ("Smoothing"), NULL, "%", _ ("Evens out the shake of a slow hand"), 1 },
    { bar, _ ("Stabiliser"), NULL, _ (" px"), _ ("The length of a string that the pen pulls the brush by"), 2 },
  };

  for (int i = 0; i < ANIM_N_OPTIONS; i++)
    {
      self->fields[i] = pb_number_field_new (&(PbNumberSpec){ rows[i].title, rows[i].name, rows[i].suffix,
                                                              anim_options[i].lowest, anim_options[i].highest,
                                                              i == ANIM_OPTION_SIZE, rows[i].curve });
      gtk_widget_set_size_request (self->fields[i], FIELD_WIDTH, -1);
      gtk_widget_set_tooltip_text (self->fields[i], rows[i].hint);
      gtk_box_append (rows[i].box, self->fields[i]);
    }
}

static GtkWidget *
more_button_new (GtkWidget *more)
{
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", more, "has-arrow", FALSE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, "icon-name",
                                    "pb-settings-symbolic", "tooltip-text", _ ("More Brush Options"), NULL);
  GtkWidget *reset = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Reset the Brush"), "action-name",
                                   "win.reset-brush", "focus-on-click", FALSE, NULL);
  GtkWidget *save = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Save the Brush As…"), "action-name",
                                  "win.save-brush", "focus-on-click", FALSE, NULL);

  gtk_widget_set_size_request (more, POPOVER_WIDTH, -1);
  gtk_box_append (GTK_BOX (more), reset);
  gtk_box_append (GTK_BOX (more), save);
  g_signal_connect_swapped (save, "clicked", G_CALLBACK (gtk_popover_popdown), popover);
  pb_widget_set_name (button, _ ("More Brush Options"));
  return button;
}

GtkWidget *
pb_brush_options_new (PbEditor *editor)
{
  Options *self = g_new0 (Options, 1);
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *more = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  self->settings = pb_editor_get_settings (editor);
  self->behind = pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, "win.paint-behind");
  g_object_set_data_full (G_OBJECT (bar), OPTIONS, self, g_free);
  gtk_box_append (GTK_BOX (bar), chooser_button_new (self));
  add_fields (self, GTK_BOX (bar), GTK_BOX (more));
  gtk_box_append (GTK_BOX (bar), more_button_new (more));
  gtk_box_append (GTK_BOX (bar), pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, "win.toggle-alpha-lock"));
  gtk_box_append (GTK_BOX (bar), self->behind);
  g_signal_connect_object (self->settings, "changed", G_CALLBACK (on_setting_changed), bar, G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_brush_library_get (), "changed", G_CALLBACK (update), bar, G_CONNECT_SWAPPED);
  update (bar);
  return bar;
}
