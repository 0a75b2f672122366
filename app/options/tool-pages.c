/* The options bar's page for each tool. */
#include "brushes/brush-options.h"
#include "editor/editor-transform.h"
#include "options/builders.h"
#include "options/line-options.h"
#include "options/transform-options.h"
#include "options/vector-options.h"
#include "paint/brush.h"
#include "widgets/menus.h"

#include <glib/gi18n.h>

static void
build_brush (const PbOptionsPage *page)
{
  gtk_box_append (page->box, pb_brush_options_new (page->editor));
}

static void
build_fill (const PbOptionsPage *page)
{
  pb_options_add_choices (page, "win.fill-mode::regions win.fill-mode::lasso win.fill-mode::colour");

  PbOptionsPage regions = pb_options_add_section (page, "fill-mode", "regions lasso");
  PbOptionsPage colour = pb_options_add_section (page, "fill-mode", "colour");

  pb_line_options_add (&regions, PB_READER_FILL);
  pb_options_add_field (&colour, "replace-tolerance",
                        (PbNumberSpec){ _ ("Tolerance"), NULL, "%", 0, 100, 0, 1 },
                        _ ("Colours this close are replaced too"));
  pb_options_add_check (&colour, "win.smooth-edges");
  pb_options_add_hint (&colour, _ ("Click a colour to replace it all over the drawing."));
}

static void
build_gradient (const PbOptionsPage *page)
{
  pb_options_add_field (page, "gradient-opacity",
                        (PbNumberSpec){ _ ("Opacity"), _ ("Gradient opacity"), "%", 1, 100, 0, 1 }, NULL);
  pb_options_add_check (page, "win.gradient-radial");
  pb_options_add_check (page, "win.gradient-to-other");
  pb_options_add_hint (page, _ ("Drag from the colour to where it ends."));
}

static void
build_shape (const PbOptionsPage *page)
{
  pb_options_add_choices (page, "win.shape-kind::line win.shape-kind::rectangle win.shape-kind::ellipse");
  pb_options_add_field (
      page, "brush-size",
      (PbNumberSpec){ _ ("Size"), _ ("Line width"), _ (" px"), ANIM_MIN_BRUSH_SIZE, ANIM_MAX_BRUSH_SIZE, 1, 3 },
      _ ("Outlines are drawn with the brush"));

  PbOptionsPage closed = pb_options_add_section (page, "shape-kind", "rectangle ellipse");

  pb_options_add_check (&closed, "win.shape-filled");
  pb_options_add_check (&closed, "win.smooth-edges");
  pb_options_add_hint (page, _ ("Shift constrains; Ctrl draws from the middle."));
}

static void
build_pick (const PbOptionsPage *page)
{
  pb_options_add_check (page, "win.pick-from-layer");
  pb_options_add_hint (page, _ ("Ctrl+click picks with the brush, fill, gradient and shape tools too."));
}

static void
build_select (const PbOptionsPage *page)
{
  GtkWidget *menu = pb_menu_button_new (PB_PIXELS_MENU, "menu", _ ("Selection Menu"));

  pb_options_add_choices (
      page, "win.select-kind::rectangle win.select-kind::ellipse win.select-kind::lasso win.select-kind::wand");
  pb_options_add_choices (
      page,
      "win.select-mode::replace win.select-mode::add win.select-mode::subtract win.select-mode::intersect");
  gtk_menu_button_set_direction (GTK_MENU_BUTTON (menu), GTK_ARROW_DOWN);
  gtk_box_append (page->box, menu);

  PbOptionsPage wand = pb_options_add_section (page, "select-kind", "wand");
  PbOptionsPage drawn = pb_options_add_section (page, "select-kind", "rectangle ellipse lasso");

  pb_line_options_add (&wand, PB_READER_WAND);
  pb_options_add_check (&drawn, "win.smooth-edges");
  pb_options_add_hint (&drawn, _ ("Shift adds; Ctrl subtracts."));
}

static void
build_transform (const PbOptionsPage *page)
{
  pb_transform_options_add (page->box, page->editor);
  pb_options_add_check (page, "win.smooth-edges");
  pb_options_add_command (page, "win.cancel-transform");
  pb_options_add_command (page, "win.apply-transform");
}

static void
explain_move (GtkLabel *hint, guint changes, PbEditor *editor)
{
  gtk_label_set_text (hint,
                      pb_editor_moves_pixels (editor)
                          ? _ ("Drag to move the selected pixels or drawings. Shift keeps to one axis.")
                          : _ ("Drag to move the layer, or drag a key on its path. Shift keeps to one axis."));
}

static void
build_move (const PbOptionsPage *page)
{
  GtkWidget *hint = pb_options_add_hint (page, NULL);

  g_signal_connect_object (page->editor, "changed", G_CALLBACK (explain_move), hint, G_CONNECT_SWAPPED);
  explain_move (GTK_LABEL (hint), PB_CHANGE_ALL, page->editor);
}

static void
build_vector (const PbOptionsPage *page)
{
  pb_options_add_choices (
      page, "win.vector-mode::select win.vector-mode::points win.vector-mode::pen win.vector-mode::rectangle "
            "win.vector-mode::ellipse win.vector-mode::text");
  pb_vector_options_add (page->box, page->editor);
}

const PbOptionsBuilder pb_tool_pages[] = {
  { "brush", build_brush },         { "fill", build_fill },
  { "gradient", build_gradient },   { "shape", build_shape },
  { "pick", build_pick },           { "select", build_select },
  { "transform", build_transform }, { "move", build_move },
  { "vector", build_vector },       { NULL },
};
