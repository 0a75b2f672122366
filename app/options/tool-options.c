/* The options bar: a page for each tool. */
#include "options/tool-options.h"

#include "brushes/brush-options.h"
#include "doc/file-layer.h"
#include "doc/scene.h"
#include "doc/transform-masks.h"
#include "editor/editor-clips.h"
#include "editor/editor-fill.h"
#include "editor/editor-transform.h"
#include "editor/editor-view.h"
#include "ops/fill.h"
#include "options/camera-options.h"
#include "options/mask-options.h"
#include "options/rig-options.h"
#include "options/transform-options.h"
#include "options/vector-options.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/menus.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

#define FIELD_WIDTH 132
#define LONGEST_NAME 18
#define LONGEST_PATH 50

typedef struct
{
  PbEditor *editor;
  GSettings *settings;
  GtkBox *box;
} Page;

/* Toggles for some actions, with spaces between, side by side. */
static void
add_choices (const Page *page, const char *actions)
{
  g_auto (GStrv) names = g_strsplit (actions, " ", -1);
  GtkWidget *group = g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "linked", NULL }, NULL);

  for (char **name = names; *name; name++)
    gtk_box_append (GTK_BOX (group), pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, *name));
  gtk_box_append (page->box, group);
}

static void
add_check (const Page *page, const char *action)
{
  gtk_box_append (page->box, g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ (pb_commands_find (action)->title),
                                           "action-name", action, NULL));
}

static void
add_field (const Page *page, const char *key, PbNumberSpec spec, const char *tooltip)
{
  GtkWidget *field = pb_number_field_new (&spec);

  gtk_widget_set_size_request (field, FIELD_WIDTH, -1);
  gtk_widget_set_tooltip_text (field, tooltip);
  pb_number_field_bind (PB_NUMBER_FIELD (field), page->settings, key);
  gtk_box_append (page->box, field);
}

static GtkWidget *
add_hint (const Page *page, const char *text)
{
  GtkWidget *hint =
      g_object_new (GTK_TYPE_LABEL, "label", text, "tooltip-text", text, "ellipsize", PANGO_ELLIPSIZE_END,
                    "css-classes", (const char *[]){ "dim-label", NULL }, NULL);

  gtk_box_append (page->box, hint);
  return hint;
}

static gboolean
is_among (GValue *value, GVariant *setting, gpointer names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  g_value_set_boolean (value,
                       g_strv_contains ((const char *const *) list, g_variant_get_string (setting, NULL)));
  return TRUE;
}

/* A part of a page that shows while a setting has one of some values, with spaces between. */
static Page
add_section (const Page *page, const char *key, const char *values)
{
  Page section = { page->editor, page->settings, GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6)) };

  g_settings_bind_with_mapping (page->settings, key, section.box, "visible", G_SETTINGS_BIND_GET, is_among,
                                NULL, (gpointer) values, NULL);
  gtk_box_append (page->box, GTK_WIDGET (section.box));
  return section;
}

static PbReader
reader_of (gpointer button)
{
  return GPOINTER_TO_INT (g_object_get_data (button, "reader"));
}

static const char *
name_reference (PbEditor *editor, AnimId id)
{
  if (id == ANIM_READ_OWN || id == ANIM_READ_VISIBLE)
    return id == ANIM_READ_OWN ? _ ("This layer") : _ ("All visible");
  return anim_doc_get_layer (pb_editor_get_doc (editor), id)->name;
}

static void
append_reference (GMenu *section, GtkMenuButton *button, PbEditor *editor, AnimId id)
{
  g_autoptr (GString) label = g_string_new (name_reference (editor, id));

  g_string_replace (label, "_", "__", 0);

  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);

  g_menu_item_set_action_and_target (
      item, reader_of (button) == PB_READER_FILL ? "win.fill-reads" : "win.wand-reads", "u", id);
  g_menu_append_item (section, item);
}

static void
list_references (GtkMenuButton *button, gpointer editor)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (pb_editor_get_doc (editor)->root);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) named = g_menu_new ();

  append_reference (menu, button, editor, ANIM_READ_OWN);
  append_reference (menu, button, editor, ANIM_READ_VISIBLE);
  for (guint i = 1; i < layers->len; i++)
    append_reference (named, button, editor, ((AnimLayer *) layers->pdata[i])->id);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (named));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  gtk_popover_set_has_arrow (gtk_menu_button_get_popover (button), FALSE);
  pb_focus_ignore_clicks (GTK_WIDGET (gtk_menu_button_get_popover (button)));
}

static void
show_reference (GtkMenuButton *button, guint changes, PbEditor *editor)
{
  if (!(changes & (PB_CHANGE_DOC | PB_CHANGE_VIEW)))
    return;

  g_autofree char *text = g_strdup_printf (
      _ ("Lines: %s"), name_reference (editor, pb_editor_get_reference (editor, reader_of (button))));

  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (button)), text);
}

static void
add_reading (const Page *page, PbReader reader)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", LONGEST_NAME, NULL);
  GtkMenuButton *button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", label, "always-show-arrow", TRUE,
                                        "tooltip-text", _ ("Where the line art is read from"), NULL);
  gboolean fills = reader == PB_READER_FILL;

  g_object_set_data (G_OBJECT (button), "reader", GINT_TO_POINTER (reader));
  pb_widget_set_name (GTK_WIDGET (button), _ ("Line art to read"));
  gtk_menu_button_set_create_popup_func (button, list_references, page->editor, NULL);
  g_signal_connect_object (page->editor, "changed", G_CALLBACK (show_reference), button, G_CONNECT_SWAPPED);
  show_reference (button, PB_CHANGE_DOC, page->editor);
  gtk_box_append (page->box, GTK_WIDGET (button));
  add_field (page, fills ? "fill-gap" : "wand-gap",
             (PbNumberSpec){ _ ("Gaps"), _ ("Close gaps up to"), _ (" px"), 0, ANIM_MAX_GAP, 0, 2 },
             _ ("Gaps in the lines up to this wide count as closed"));
  add_field (page, fills ? "fill-growth" : "wand-growth",
             (PbNumberSpec){ _ ("Grow"), _ ("Grow under the line"), _ (" px"), 0, ANIM_MAX_FILL_GROWTH, 0, 2 },
             _ ("How far it goes under the line, though never past the line’s middle"));
  add_field (page, fills ? "fill-tolerance" : "wand-tolerance",
             (PbNumberSpec){ _ ("Tolerance"), NULL, "%", 0, 100, 0, 1 },
             _ ("Marks fainter than this are not lines"));
}

static void
build_brush (const Page *page)
{
  gtk_box_append (page->box, pb_brush_options_new (page->editor));
}

static void
build_fill (const Page *page)
{
  add_choices (page, "win.fill-mode::regions win.fill-mode::lasso win.fill-mode::colour");

  Page regions = add_section (page, "fill-mode", "regions lasso");
  Page colour = add_section (page, "fill-mode", "colour");

  add_reading (&regions, PB_READER_FILL);
  add_field (&colour, "replace-tolerance", (PbNumberSpec){ _ ("Tolerance"), NULL, "%", 0, 100, 0, 1 },
             _ ("Colours this close are replaced too"));
  add_check (&colour, "win.smooth-edges");
  add_hint (&colour, _ ("Click a colour to replace it all over the drawing."));
}

static void
build_gradient (const Page *page)
{
  add_field (page, "gradient-opacity",
             (PbNumberSpec){ _ ("Opacity"), _ ("Gradient opacity"), "%", 1, 100, 0, 1 }, NULL);
  add_check (page, "win.gradient-radial");
  add_check (page, "win.gradient-to-other");
  add_hint (page, _ ("Drag from the colour to where it ends."));
}

static void
build_shape (const Page *page)
{
  add_choices (page, "win.shape-kind::line win.shape-kind::rectangle win.shape-kind::ellipse");
  add_field (
      page, "brush-size",
      (PbNumberSpec){ _ ("Size"), _ ("Line width"), _ (" px"), ANIM_MIN_BRUSH_SIZE, ANIM_MAX_BRUSH_SIZE, 1, 3 },
      _ ("Outlines are drawn with the brush"));

  Page closed = add_section (page, "shape-kind", "rectangle ellipse");

  add_check (&closed, "win.shape-filled");
  add_check (&closed, "win.smooth-edges");
  add_hint (page, _ ("Shift constrains; Ctrl draws from the middle."));
}

static void
build_pick (const Page *page)
{
  add_check (page, "win.pick-from-layer");
  add_hint (page, _ ("Ctrl+click picks with the brush, fill, gradient and shape tools too."));
}

static void
build_select (const Page *page)
{
  GtkWidget *menu = pb_menu_button_new (PB_PIXELS_MENU, "menu", _ ("Selection Menu"));

  add_choices (
      page, "win.select-kind::rectangle win.select-kind::ellipse win.select-kind::lasso win.select-kind::wand");
  add_choices (
      page,
      "win.select-mode::replace win.select-mode::add win.select-mode::subtract win.select-mode::intersect");
  gtk_menu_button_set_direction (GTK_MENU_BUTTON (menu), GTK_ARROW_DOWN);
  gtk_box_append (page->box, menu);

  Page wand = add_section (page, "select-kind", "wand");
  Page drawn = add_section (page, "select-kind", "rectangle ellipse lasso");

  add_reading (&wand, PB_READER_WAND);
  add_check (&drawn, "win.smooth-edges");
  add_hint (&drawn, _ ("Shift adds; Ctrl subtracts."));
}

static void
build_transform (const Page *page)
{
  pb_transform_options_add (page->box, page->editor);
  add_check (page, "win.smooth-edges");
  gtk_box_append (page->box, pb_command_button_new (GTK_TYPE_BUTTON, "win.cancel-transform"));
  gtk_box_append (page->box, pb_command_button_new (GTK_TYPE_BUTTON, "win.apply-transform"));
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
build_move (const Page *page)
{
  GtkWidget *hint = add_hint (page, NULL);

  g_signal_connect_object (page->editor, "changed", G_CALLBACK (explain_move), hint, G_CONNECT_SWAPPED);
  explain_move (GTK_LABEL (hint), PB_CHANGE_ALL, page->editor);
}

static void
show_path (GtkLabel *hint, guint changes, PbEditor *editor)
{
  if (!(changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER | PB_CHANGE_FRAME)))
    return;

  AnimLink *link = pb_editor_get_link (editor);
  g_autofree char *path = link ? g_filename_display_name (anim_linked_file_get_path (link->file)) : NULL;

  gtk_label_set_text (hint, path ? path : _ ("No file on this frame"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (hint), path);
}

/* With a label that is shorter than the command's title, so that a narrow window has room for all. */
static void
add_button (const Page *page, const char *action, const char *label, const char *tooltip)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, NULL);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (page->box, button);
}

static void
add_link (const Page *page)
{
  add_button (page, "win.ask-relink", _ ("Relink…"), _ ("Shows or plays another file in place of this one"));

  GtkWidget *hint = add_hint (page, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (hint), PANGO_ELLIPSIZE_START);
  gtk_label_set_max_width_chars (GTK_LABEL (hint), LONGEST_PATH);
  g_signal_connect_object (page->editor, "changed", G_CALLBACK (show_path), hint, G_CONNECT_SWAPPED);
  show_path (GTK_LABEL (hint), PB_CHANGE_ALL, page->editor);
}

static void
build_file (const Page *page)
{
  gtk_box_append (page->box, pb_command_button_new (GTK_TYPE_BUTTON, "win.ask-link-file"));
  add_link (page);
}

static void
build_sound (const Page *page)
{
  add_button (page, "win.range-to-bar", _ ("Fit Range"), _ ("Makes the playback range that of the bar"));
  add_link (page);
}

static void
build_reference (const Page *page)
{
  add_button (page, "win.new-layer-of-kind::free-transform", _ ("Move and Scale"),
              _ ("Adds a transform mask, with handles on the canvas"));
  gtk_box_append (page->box, pb_command_button_new (GTK_TYPE_BUTTON, "win.ask::import"));
  build_sound (page);
}

static void
build_rig (const Page *page)
{
  pb_rig_options_add (page->box);
  add_hint (page, _ ("Drag with the transform tool to orbit."));
}

static void
build_scene (const Page *page)
{
  gtk_box_append (page->box, pb_command_button_new (GTK_TYPE_BUTTON, "win.save-clips"));
  add_button (page, "win.bake-scene", _ ("Bake to Keys"),
              _ ("Makes a copy of the scene that has plain keys in place of its rig"));
  add_hint (page, _ ("This layer keeps the scene’s file and poses its bones."));
}

static void
build_parameters (const Page *page)
{
  add_hint (page, _ ("Set or key the scene’s parameters in Properties. A trigger fires at each of its keys."));
}

static void
build_clip (const Page *page)
{
  add_button (page, "win.toggle-clip", _ ("Edit Its Keys"), _ ("Opens this bar’s clip on the timeline"));
  add_button (page, "win.range-to-bar", _ ("Fit Range"), _ ("Makes the playback range that of the bar"));
  pb_rig_options_add (page->box);
}

static void
build_driver (const Page *page)
{
  gtk_box_append (page->box, pb_command_button_new (GTK_TYPE_BUTTON, "win.bake-drivers"));
  gtk_box_append (page->box, pb_command_button_new (GTK_TYPE_BUTTON, "win.remove-drivers"));
}

static void
build_node (const Page *page)
{
  pb_clip_options_add (page->box, page->editor);
}

/* Some layers have a page that takes the place of the tool's, if that tool cannot work on them. */
static const char *
choose_page (PbEditor *editor, const char *tool)
{
  AnimLayer *layer = pb_editor_get_layer (editor);
  gboolean needs_pixels = !g_strv_contains ((const char *[]){ "move", "pick", "select", NULL }, tool);

  if (pb_editor_get_stage (editor))
    return "node";
  if (anim_layer_get_scene (layer) && needs_pixels)
    return "scene";
  if (layer && (layer->kind == &anim_kind_rig || layer->kind->holder) && needs_pixels)
    return layer->kind->name;
  if (layer && (layer->kind == &anim_kind_file || layer->kind->is_strip) && needs_pixels)
    return layer->kind->name;
  return pb_editor_get_camera (editor) ? "camera" : tool;
}

static void
build_camera (const Page *page)
{
  pb_camera_options_add (page->box, page->editor);
  add_hint (page, _ ("Drag inside the frame to move, a corner to zoom, outside to turn."));
}

static void
build_mask (const Page *page)
{
  pb_mask_options_add (page->box, page->editor);
}

static void
build_vector (const Page *page)
{
  add_choices (
      page, "win.vector-mode::select win.vector-mode::points win.vector-mode::pen win.vector-mode::rectangle "
            "win.vector-mode::ellipse win.vector-mode::text");
  pb_vector_options_add (page->box, page->editor);
}

/* Pages are made when first wanted. A tool that has none shares the brush's. */
static void
show_page (GtkStack *stack)
{
  static const struct
  {
    const char *tool;
    void (*build) (const Page *page);
  } pages[] = { { "brush", build_brush },
                { "fill", build_fill },
                { "gradient", build_gradient },
                { "shape", build_shape },
                { "pick", build_pick },
                { "select", build_select },
                { "transform", build_transform },
                { "move", build_move },
                { "vector", build_vector },
                { "mask", build_mask },
                { "camera", build_camera },
                { "file", build_file },
                { "reference", build_reference },
                { "sound", build_sound },
                { "rig", build_rig },
                { "clip", build_clip },
                { "driver", build_driver },
                { "node", build_node },
                { "scene", build_scene },
                { "parameters", build_parameters } };
  PbEditor *editor = g_object_get_data (G_OBJECT (stack), "editor");
  g_autofree char *tool = g_settings_get_string (pb_editor_get_settings (editor), "tool");
  gboolean edits_mask = anim_layer_is_transform (pb_editor_get_layer (editor))
                        && (g_str_equal (tool, "transform") || g_str_equal (tool, "move"));
  gsize index = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    if (g_str_equal (pages[i].tool, edits_mask ? "mask" : choose_page (editor, tool)))
      index = i;
  if (!gtk_stack_get_child_by_name (stack, pages[index].tool))
    {
      GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

      pages[index].build (&(Page){ editor, pb_editor_get_settings (editor), GTK_BOX (box) });
      pb_focus_ignore_clicks (box);
      gtk_stack_add_named (stack, box, pages[index].tool);
    }
  gtk_stack_set_visible_child_name (stack, pages[index].tool);
}

static void
follow_layer (GtkStack *stack, guint changes)
{
  if (changes & (PB_CHANGE_LAYER | PB_CHANGE_LOADED))
    show_page (stack);
}

GtkWidget *
pb_tool_options_new (PbEditor *editor)
{
  GtkWidget *stack = g_object_new (GTK_TYPE_STACK, "hhomogeneous", FALSE, NULL);

  g_object_set_data (G_OBJECT (stack), "editor", editor);
  g_signal_connect_object (pb_editor_get_settings (editor), "changed::tool", G_CALLBACK (show_page), stack,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "changed", G_CALLBACK (follow_layer), stack, G_CONNECT_SWAPPED);
  show_page (GTK_STACK (stack));

  /* In a narrow window a wide page scrolls, and does not push the canvas about. */
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", stack, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                       "vscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-width", TRUE, NULL);
}
