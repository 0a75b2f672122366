/* The options bar, which shows the page that suits the tool and the layer. */
#include "options/tool-options.h"

#include "doc/file-layer.h"
#include "doc/scene.h"
#include "doc/transform-masks.h"
#include "editor/editor-clips.h"
#include "editor/editor-view.h"
#include "options/builders.h"
#include "widgets/focus.h"

/* Some layers have a page that takes the place of the tool's, if that tool cannot work on them. */
static const char *
choose_page (PbEditor *editor, const char *tool)
{
  AnimLayer *layer = pb_editor_get_layer (editor);
  gboolean needs_pixels = !g_strv_contains ((const char *[]){ "move", "pick", "select", NULL }, tool);

  if (anim_layer_is_transform (layer) && (g_str_equal (tool, "transform") || g_str_equal (tool, "move")))
    return "mask";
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

/* A tool that has no page shares the brush's. */
static const PbOptionsBuilder *
find_builder (const char *name)
{
  const PbOptionsBuilder *const tables[] = { pb_tool_pages, pb_layer_pages };

  for (gsize t = 0; t < G_N_ELEMENTS (tables); t++)
    for (const PbOptionsBuilder *builder = tables[t]; builder->name; builder++)
      if (g_str_equal (builder->name, name))
        return builder;
  return pb_tool_pages;
}

/* Pages are made when first wanted. */
static void
show_page (GtkStack *stack)
{
  PbEditor *editor = g_object_get_data (G_OBJECT (stack), "editor");
  g_autofree char *tool = g_settings_get_string (pb_editor_get_settings (editor), "tool");
  const PbOptionsBuilder *builder = find_builder (choose_page (editor, tool));

  if (!gtk_stack_get_child_by_name (stack, builder->name))
    {
      GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

      builder->build (&(PbOptionsPage){ editor, GTK_BOX (box) });
      pb_focus_ignore_clicks (box);
      gtk_stack_add_named (stack, box, builder->name);
    }
  gtk_stack_set_visible_child_name (stack, builder->name);
}

/* The vector tool makes a layer of its own where it needs one. */
static gboolean
is_tool_in_force (PbEditor *editor)
{
  g_autofree char *tool = g_settings_get_string (pb_editor_get_settings (editor), "tool");
  const char *page = choose_page (editor, tool);

  if (g_str_equal (page, "camera"))
    return FALSE;
  return g_str_equal (tool, "vector")
         || !g_strv_contains ((const char *[]){ "file", "reference", "sound", NULL }, page);
}

static void
mark_toolbox (GtkWidget *toolbox)
{
  gboolean in_force = is_tool_in_force (g_object_get_data (G_OBJECT (toolbox), "editor"));

  (in_force ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (toolbox, "idle");
}

static void
mark_toolbox_for_layer (GtkWidget *toolbox, guint changes)
{
  if (changes & PB_CHANGE_LAYER)
    mark_toolbox (toolbox);
}

void
pb_tool_options_mark_toolbox (GtkWidget *toolbox, PbEditor *editor)
{
  g_object_set_data (G_OBJECT (toolbox), "editor", editor);
  g_signal_connect_object (pb_editor_get_settings (editor), "changed::tool", G_CALLBACK (mark_toolbox), toolbox,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "changed", G_CALLBACK (mark_toolbox_for_layer), toolbox, G_CONNECT_SWAPPED);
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
