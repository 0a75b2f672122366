#include "support-shapes.h"

#include "io/svg/svg.h"

AnimShapeEdit
test_shapes_begin (gboolean animated)
{
  g_autoptr (AnimDocDraft) empty = anim_doc_draft_new (TEST_WIDTH, TEST_HEIGHT, (AnimRate){ 24, 1 });
  AnimShapeEdit edit = { .chosen = g_array_new (FALSE, FALSE, sizeof (AnimId)) };

  anim_doc_draft_set_range (empty, 0, 7);
  edit.doc = anim_doc_add_layer (empty, &anim_kind_vector, animated, (AnimPlace){ ANIM_ROOT_ID },
                                 &edit.at.layer, NULL);
  return edit;
}

void
test_shapes_clear (AnimShapeEdit *edit)
{
  anim_doc_unref (edit->doc);
  g_array_unref (edit->chosen);
}

void
test_shapes_add (AnimShapeEdit *edit, const char *elements)
{
  g_autofree char *text = g_strconcat ("<svg>", elements, "</svg>", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (AnimSvg) svg = anim_svg_read (bytes, (AnimSvgOptions){ 0 }, &(AnimId){ 0 }, NULL);

  g_assert_nonnull (svg);
  g_assert_cmpuint (svg->notes->len, ==, 0);
  test_advance (&edit->doc, anim_shape_edit_add (edit, svg->root, NULL, NULL));
}

AnimId
test_shapes_choose (AnimShapeEdit *edit, const char *names)
{
  g_autoptr (GPtrArray) all = anim_layer_list_tree (anim_doc_get_shapes_at (edit->doc, edit->at)->root);
  g_auto (GStrv) wanted = g_strsplit (names, " ", -1);

  g_array_set_size (edit->chosen, 0);
  for (guint i = 0; i < all->len; i++)
    if (g_strv_contains ((const char *const *) wanted, ((AnimLayer *) all->pdata[i])->name))
      g_array_append_vals (edit->chosen, &((AnimLayer *) all->pdata[i])->id, 1);
  g_assert_cmpuint (edit->chosen->len, ==, g_strv_length (wanted));
  return g_array_index (edit->chosen, AnimId, edit->chosen->len - 1);
}

static void
print_children (GString *text, AnimLayer *group)
{
  for (int i = 0; i < anim_layer_count_children (group); i++)
    {
      AnimLayer *shape = anim_layer_get_child (group, i);

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", anim_shape_is_group (shape) ? "[" : shape->name);
      print_children (text, shape);
      g_string_append (text, anim_shape_is_group (shape) ? "]" : "");
    }
}

char *
test_shapes_print (const AnimShapeEdit *edit)
{
  GString *text = g_string_new (NULL);

  print_children (text, anim_doc_get_shapes_at (edit->doc, edit->at)->root);
  return g_string_free (text, FALSE);
}
