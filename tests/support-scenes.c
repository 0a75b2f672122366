#include "support-scenes.h"

#include "doc/shape-geometry.h"
#include "io/format.h"

static AnimDoc *
open_path (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimOpened) opened = anim_open (path, &error);

  g_assert_no_error (error);
  return anim_doc_ref (opened->doc);
}

AnimDoc *
test_open_sample (const char *name)
{
  g_autofree char *path = g_build_filename (SCENES, name, NULL);

  return open_path (path);
}

char *
test_write_json (const char *json)
{
  g_autofree char *text = g_strdelimit (g_strdup (json), "'", '"');
  char *path = test_path_new ("scene.fmtion");

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

AnimDoc *
test_open_json (const char *json)
{
  g_autofree char *path = test_write_json (json);

  return open_path (path);
}

AnimDoc *
test_open_scene (const char *members)
{
  g_autofree char *json = g_strconcat (
      "{'canvas': [{'width': 400, 'height': 300, 'fps': 24, 'duration': 2000, ", members, "}]}", NULL);

  return test_open_json (json);
}

AnimLayer *
test_get_rig (AnimDoc *doc)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (doc);

  g_assert_cmpuint (rigs->len, ==, 1);
  return rigs->pdata[0];
}

AnimLayer *
test_get_shape (AnimDoc *doc, const char *name)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autoptr (GPtrArray) shapes = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    anim_layer_list_shapes (layers->pdata[i], shapes);
  for (guint i = 0; i < shapes->len; i++)
    if (g_str_equal (((AnimLayer *) shapes->pdata[i])->name, name))
      return shapes->pdata[i];
  g_error ("There is no shape “%s”", name);
}

AnimPoint
test_locate_shape (AnimDoc *doc, const char *name, AnimTime time)
{
  AnimLayer *shape = test_get_shape (doc, name);
  AnimShapes *shapes = anim_drawing_get_shapes (anim_doc_find_shape (doc, shape->id).drawing);

  return anim_affine_map (anim_affine_then (anim_shape_get_matrix (shape, time),
                                            anim_shapes_get_matrix_around (shapes, shape->id, time)),
                          anim_shape_get_pivot (shape, time));
}
