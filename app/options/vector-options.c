#include "options/vector-options.h"

#include "base/identity.h"
#include "doc/shape-geometry.h"
#include "editor/editor-shapes.h"
#include "editor/tools.h"
#include "options/page.h"
#include "widgets/buttons.h"
#include "widgets/commands.h"
#include "widgets/menus.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

#define FILL_MENU "win.shape-fill::none win.shape-fill::colour win.shape-fill::linear win.shape-fill::radial"
#define STROKE_MENU                                                                                            \
  "win.shape-stroke::none win.shape-stroke::colour win.shape-stroke::linear win.shape-stroke::radial | "       \
  "win.shape-dashes::solid win.shape-dashes::dashed win.shape-dashes::dotted | "                               \
  "win.shape-caps::butt win.shape-caps::round win.shape-caps::square | "                                       \
  "win.shape-joins::miter win.shape-joins::round win.shape-joins::bevel"

static const int colour_params[] = { ANIM_SHAPE_FILL, ANIM_SHAPE_FILL_END, ANIM_SHAPE_STROKE,
                                     ANIM_SHAPE_STROKE_END };

typedef struct
{
  PbEditor *editor;
  GtkWidget *box, *width, *lettering, *font, *font_size, *hint;
  GtkWidget *swatches[G_N_ELEMENTS (colour_params)];
  guint64 gesture; /* of picking colours, until anything else happens */
  gboolean picking;
} Options;

static Options *
options_of (gpointer widget)
{
  Options *options = NULL;

  for (; !options; widget = gtk_widget_get_parent (widget))
    options = g_object_get_data (widget, "options");
  return options;
}

static AnimTime
time_of (PbEditor *editor)
{
  return anim_doc_time_of (pb_editor_get_doc (editor), pb_editor_get_cursor (editor).frame);
}

static AnimPaintType
type_of (const Options *self, int swatch)
{
  return anim_layer_get_setting (pb_editor_get_style (self->editor), ANIM_PART_PARAM (swatch / 2));
}

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer index)
{
  const Options *self = options_of (area);
  int swatch = GPOINTER_TO_INT (index);
  AnimColour colour =
      anim_shape_get_colour (pb_editor_get_style (self->editor), colour_params[swatch], time_of (self->editor));
  gboolean none = type_of (self, swatch) == ANIM_PAINT_NONE;

  if (swatch == 0 && pb_editor_get_style (self->editor)->id == ANIM_NO_ID
      && pb_editor_get_offered_fill (self->editor))
    colour = *pb_editor_get_offered_fill (self->editor);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_rectangle (cr, 1, 1, width - 2, height - 2);
  cairo_set_source_rgba (cr, colour.r, colour.g, colour.b, none ? 0 : colour.a);
  cairo_fill (cr);
  cairo_move_to (cr, 0, height);
  cairo_line_to (cr, width, 0);
  cairo_set_source_rgba (cr, 0.85, 0.1, 0.1, none);
  cairo_stroke (cr);
}

static const char *
choose_hint (const char *mode)
{
  if (g_str_equal (mode, "select"))
    return _ ("Double-click to edit inside.");
  if (g_str_equal (mode, "points"))
    return _ ("Double-click adds or smooths a point.");
  if (g_str_equal (mode, "pen"))
    return _ ("Click or drag. Enter ends the path.");
  return _ ("Shift constrains; Ctrl draws from the middle.");
}

static void
update (GtkWidget *box)
{
  Options *self = options_of (box);
  AnimLayer *text = pb_editor_get_text_style (self->editor);
  g_autofree char *mode = g_settings_get_string (pb_editor_get_settings (self->editor), "vector-mode");
  g_autofree char *shown = gtk_font_chooser_get_font (GTK_FONT_CHOOSER (self->font));
  const char *font = anim_shape_get_figure (text)->lettering.font;
  gboolean letters = text->id != ANIM_NO_ID || g_str_equal (mode, "text");

  for (int i = 0; i < (int) G_N_ELEMENTS (self->swatches); i++)
    {
      GtkToggleButton *swatch = GTK_TOGGLE_BUTTON (self->swatches[i]);

      gtk_widget_set_visible (self->swatches[i], i % 2 == 0 || type_of (self, i) >= ANIM_PAINT_LINEAR);
      if (gtk_toggle_button_get_active (swatch) && !gtk_widget_get_visible (self->swatches[i]))
        gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->swatches[i & ~1]), TRUE);
      gtk_widget_queue_draw (gtk_button_get_child (GTK_BUTTON (swatch)));
    }
  pb_number_field_set_value (PB_NUMBER_FIELD (self->width),
                             anim_shape_get_number (pb_editor_get_style (self->editor), ANIM_SHAPE_STROKE_WIDTH,
                                                    time_of (self->editor)));
  pb_number_field_set_value (PB_NUMBER_FIELD (self->font_size),
                             anim_shape_get_number (text, ANIM_SHAPE_SIZE, time_of (self->editor)));
  if (letters && g_strcmp0 (shown, font) != 0)
    gtk_font_chooser_set_font (GTK_FONT_CHOOSER (self->font), font);
  gtk_widget_set_visible (self->lettering, letters);
  gtk_widget_set_visible (self->hint, !letters);
  gtk_label_set_text (GTK_LABEL (self->hint), choose_hint (mode));
}

static void
on_editor_changed (GtkWidget *box, guint changes)
{
  Options *self = options_of (box);

  if (!self->picking)
    self->gesture = anim_serial_next ();
  if (gtk_widget_get_mapped (box) && !pb_editor_is_playing (self->editor)
      && changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER | PB_CHANGE_FRAME | PB_CHANGE_VIEW | PB_CHANGE_PLAYING))
    update (box);
}

/* A colour chosen anywhere goes to the swatch that is pressed. */
static void
on_colour_changed (GtkWidget *box)
{
  Options *self = options_of (box);
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (box));
  AnimColour colour = pb_settings_get_colour (pb_editor_get_settings (self->editor), "colour");
  int swatch = 0;

  if (!gtk_widget_get_mapped (box)
      || gtk_application_get_active_window (gtk_window_get_application (window)) != window)
    return;
  while (!gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->swatches[swatch])))
    swatch++;

  int param = colour_params[swatch];
  double alpha = anim_shape_get_colour (pb_editor_get_style (self->editor), param, time_of (self->editor)).a;

  colour.a = alpha > 0 ? alpha : 1;
  self->picking = TRUE;
  if (type_of (self, swatch) == ANIM_PAINT_NONE)
    pb_editor_style_shapes (self->editor, anim_kind_get_param (&anim_kind_path, param - 1)->name,
                            (AnimValue){ { ANIM_PAINT_COLOUR } }, self->gesture);
  pb_editor_style_shapes (self->editor, anim_kind_get_param (&anim_kind_path, param)->name,
                          anim_value_from_colour (colour), self->gesture);
  self->picking = FALSE;
}

static void
on_number_edited (PbNumberField *field, double value, gpointer name)
{
  pb_editor_style_shapes (options_of (field)->editor, name, (AnimValue){ { value } },
                          pb_number_field_get_gesture (field));
}

static void
on_font_set (GtkFontChooser *button)
{
  g_autoptr (PangoFontDescription) font = gtk_font_chooser_get_font_desc (button);

  pango_font_description_unset_fields (font, PANGO_FONT_MASK_SIZE);
  pb_editor_run (options_of (button)->editor, "set-text-font",
                 g_variant_new_take_string (pango_font_description_to_string (font)));
}

static void
add_paint (Options *self, AnimShapePart part)
{
  GtkWidget *group =
      GTK_WIDGET (pb_options_add_group (&(PbOptionsPage){ self->editor, GTK_BOX (self->box) }).box);
  GtkWidget *menu =
      g_object_new (GTK_TYPE_MENU_BUTTON, "label",
                    part == ANIM_FILL_PART ? C_ ("of a shape", "Fill") : C_ ("of a shape", "Stroke"), NULL);

  pb_widget_set_name (menu, part == ANIM_FILL_PART ? _ ("Fill Menu") : _ ("Stroke Menu"));
  pb_menu_button_set_menu (GTK_MENU_BUTTON (menu), part == ANIM_FILL_PART ? FILL_MENU : STROKE_MENU);
  for (int i = 2 * (int) part; i < 2 * (int) part + 2; i++)
    {
      GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 18, "content-height", 18,
                                      "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
      const char *title = _ (anim_kind_get_param (&anim_kind_path, colour_params[i])->title);
      g_autofree char *name = g_strdup_printf (_ ("Pick: %s"), title);
      g_autofree char *tooltip =
          g_strdup_printf (_ ("%s. While it is pressed, the Colour panel sets it."), title);

      gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_swatch, GINT_TO_POINTER (i), NULL);
      self->swatches[i] = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", area, "tooltip-text", tooltip,
                                        "active", i == 0, "group", i > 0 ? self->swatches[0] : NULL, NULL);
      gtk_widget_add_css_class (self->swatches[i], "paint-swatch");
      pb_widget_set_name (self->swatches[i], name);
      gtk_box_append (GTK_BOX (group), self->swatches[i]);
    }
  gtk_box_append (GTK_BOX (group), menu);
}

static GtkWidget *
add_field (GtkWidget *box, const char *name, PbNumberSpec spec)
{
  GtkWidget *field = pb_number_field_new (&spec);

  gtk_widget_set_size_request (field, 88, -1);
  g_signal_connect (field, "edited", G_CALLBACK (on_number_edited), (gpointer) name);
  gtk_box_append (GTK_BOX (box), field);
  return field;
}

static void
add_lettering (Options *self)
{
  self->lettering = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  self->font =
      g_object_new (GTK_TYPE_FONT_BUTTON, "level", GTK_FONT_CHOOSER_LEVEL_FAMILY | GTK_FONT_CHOOSER_LEVEL_STYLE,
                    "tooltip-text", _ ("Font"), NULL);
  pb_widget_set_name (self->font, _ ("Font"));
  g_signal_connect (self->font, "font-set", G_CALLBACK (on_font_set), NULL);
  gtk_box_append (GTK_BOX (self->lettering), self->font);
  self->font_size = add_field (self->lettering, "font-size",
                               (PbNumberSpec){ _ ("Size"), _ ("Text size"), NULL, 1, 2000, 0, 3 });
  gtk_box_append (GTK_BOX (self->box), self->lettering);
}

void
pb_vector_options_add (GtkBox *box, PbEditor *editor)
{
  Options *self = g_new (Options, 1);
  GSettings *settings = pb_editor_get_settings (editor);
  GtkWidget *menu = pb_menu_button_new (PB_SHAPES_MENU, "menu", _ ("Shapes Menu"));

  *self = (Options){ editor, GTK_WIDGET (box), .gesture = anim_serial_next () };
  g_object_set_data_full (G_OBJECT (box), "options", self, g_free);
  gtk_menu_button_set_direction (GTK_MENU_BUTTON (menu), GTK_ARROW_DOWN);
  gtk_box_append (box, menu);
  add_paint (self, ANIM_FILL_PART);
  add_paint (self, ANIM_STROKE_PART);
  self->width = add_field (self->box, "stroke-width",
                           (PbNumberSpec){ _ ("Width"), _ ("Outline width"), NULL, 0, 500, 1, 3 });
  add_lettering (self);
  self->hint = pb_options_add_hint (&(PbOptionsPage){ editor, box }, NULL);
  g_signal_connect (box, "map", G_CALLBACK (update), NULL);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), box, G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::vector-mode", G_CALLBACK (update), box, G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::colour", G_CALLBACK (on_colour_changed), box, G_CONNECT_SWAPPED);
  update (GTK_WIDGET (box));
}
