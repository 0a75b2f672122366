#include "doc/scene-meshes.h"

#include "base/identity.h"

static void
add_triangle (GArray *spline, const AnimPoint *corners, gboolean flips)
{
  anim_spline_move_to (spline, corners[0]);
  anim_spline_line_to (spline, corners[flips ? 2 : 1]);
  anim_spline_line_to (spline, corners[flips ? 1 : 2]);
  anim_spline_get (spline, spline->len - 1)->closes = TRUE;
}

static AnimPoint
get_rest (const AnimMesh *mesh, gsize vertex)
{
  return (AnimPoint){ mesh->positions[3 * vertex], mesh->positions[3 * vertex + 1] };
}

/* All its triangles turn the same way, so that one fill covers them without seams, even where they fold. */
static void
trace (const AnimMesh *mesh, const AnimVector *vertices, cairo_matrix_t placing, AnimFigure *figure)
{
  AnimBox rest = ANIM_EMPTY_BOX;

  for (gsize i = 0; i < mesh->n_vertices; i++)
    rest = anim_box_unite (rest, anim_box_between (get_rest (mesh, i), get_rest (mesh, i)));

  cairo_matrix_t to_square = anim_affine_invert (anim_affine_onto (rest));

  for (gsize t = 0; t < mesh->n_triangles; t++)
    {
      AnimPoint at[3];
      AnimPoint in_image[3];

      for (int c = 0; c < 3; c++)
        {
          guint32 vertex = mesh->corners[3 * t + c];

          at[c] = anim_affine_map (placing, (AnimPoint){ vertices[vertex].x, vertices[vertex].y });
          in_image[c] = anim_affine_map (to_square, get_rest (mesh, vertex));
        }

      double area = (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x);

      if (!(fabs (area) < 1e15))
        continue;
      add_triangle (figure->spline, at, area < 0);
      if (figure->texture)
        add_triangle (figure->texture, in_image, area < 0);
    }
}

AnimLayer *
anim_scene_rig_new_meshes (AnimLayer *rig, const double *pose, guint64 *out_key)
{
  AnimClipSource *source = anim_layer_get_library (rig)->source;
  cairo_matrix_t placing = anim_scene_rig_get_matrix (rig);
  g_autofree AnimSpace *worlds = anim_pose_dup_worlds (source->rig, pose);
  AnimLayerDraft *root = anim_shapes_root_new ();

  *out_key =
      anim_key_mix_numbers (source->serial, (double[]){ placing.xx, placing.yy, placing.x0, placing.y0 }, 4);
  for (guint i = 0; i < source->scene->meshes->len; i++)
    {
      const AnimSceneMesh *own = &g_array_index (source->scene->meshes, AnimSceneMesh, i);
      const AnimNode *node = anim_rig_get_node (source->rig, own->node);
      const AnimMesh *mesh = node->meshes->pdata[0];
      g_autofree AnimVector *vertices = anim_pose_dup_vertices (pose, worlds, node, mesh);
      AnimLayerDraft *shape = anim_shape_draft_new (&anim_kind_path, ANIM_NO_ID, node->name);

      anim_layer_draft_set_value (shape, ANIM_SHAPE_FILL, anim_value_from_colour (mesh->colour));
      anim_layer_draft_set_number (shape, ANIM_SHAPE_FILL_TYPE,
                                   own->image ? ANIM_PAINT_NONE : ANIM_PAINT_COLOUR);
      anim_shape_draft_set_image (shape, own->image);

      AnimFigure *figure = anim_shape_draft_edit_figure (shape);

      figure->spline = anim_spline_new ();
      figure->texture = own->image ? anim_spline_new () : NULL;
      trace (mesh, vertices, placing, figure);
      figure->serial = *out_key = anim_key_mix_numbers (anim_key_mix (*out_key, i), (const double *) vertices,
                                                        (gsize) 3 * mesh->n_vertices);
      anim_layer_draft_take_child (root, -1, shape);
    }
  return root;
}
