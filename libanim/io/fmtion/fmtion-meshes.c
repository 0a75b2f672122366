/* Reads the meshes that skeletons bend. */
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define MOST_WEIGHTS 32 /* of one vertex */

/* Gives the index in the node's skin, which gets the bone if it lacks it. */
static guint32
provide_joint (FmtionReader *reader, AnimNode *node, const AnimNode *bone)
{
  AnimSpace rest = ANIM_SPACE_IDENTITY;

  for (guint32 i = 0; i < node->skin->len; i++)
    if (g_array_index (node->skin, AnimJoint, i).node == bone->index)
      return i;
  for (const AnimNode *at = bone; at->parent >= 0; at = anim_rig_get_node (reader->rig, at->parent))
    rest = anim_space_multiply (anim_node_get_rest_space (at), rest);
  return g_array_append_vals (node->skin, &(AnimJoint){ bone->index, anim_space_invert (rest) }, 1)->len - 1;
}

static void
read_vertices (FmtionReader *reader, const AnimLiteral *list, int skeleton, AnimNode *node, AnimMesh *mesh)
{
  mesh->n_vertices = anim_literal_count (list);
  mesh->n_sets = 1;
  for (guint i = 0; i < mesh->n_vertices; i++)
    mesh->n_sets =
        MAX (mesh->n_sets, (anim_literal_count (anim_literal_get (&list->items[i], "weights")) + 3) / 4);
  if (mesh->n_sets * 4 > MOST_WEIGHTS || mesh->n_vertices > ANIM_MAX_KNOTS)
    {
      fmtion_refuse (reader, _ ("A mesh can have at most %d vertices, each with %d weights"), ANIM_MAX_KNOTS,
                     MOST_WEIGHTS);
      return;
    }
  mesh->positions = g_new0 (float, (gsize) 3 * mesh->n_vertices);
  mesh->influences = g_new0 (AnimInfluence, (gsize) mesh->n_sets * mesh->n_vertices);
  for (gsize i = 0; i < mesh->n_vertices; i++)
    {
      guint count = 0;

      mesh->positions[3 * i] = (float) fmtion_number (reader, &list->items[i], "x", 0);
      mesh->positions[3 * i + 1] = (float) fmtion_number (reader, &list->items[i], "y", 0);
      for (FmtionItems each = fmtion_items (reader, &list->items[i], "weights"); fmtion_next (reader, &each);
           count++)
        {
          const AnimNode *bone =
              fmtion_find_bone (reader, skeleton, fmtion_text (reader, each.item, "boneName", ""));
          AnimInfluence *set = &mesh->influences[i * mesh->n_sets + count / 4];

          set->joints[count % 4] = bone ? provide_joint (reader, node, bone) : 0;
          set->weights[count % 4] = bone ? (float) fmtion_number (reader, each.item, "weight", 1) : 0;
        }
    }
}

static void
read_triangles (FmtionReader *reader, const AnimLiteral *list, const AnimNode *node, AnimMesh *mesh)
{
  guint count = anim_literal_count (list);

  if (count / 3 > FMTION_MAX_TRIANGLES)
    fmtion_refuse (reader, _ ("A mesh can have at most %d triangles"), FMTION_MAX_TRIANGLES);
  mesh->corners = g_new (guint32, reader->error ? 0 : count + 3);
  for (guint first = 0; first < count && !reader->error; first += 3)
    {
      gboolean is_whole = TRUE;

      for (guint c = 0; c < 3; c++)
        {
          gint64 vertex = anim_literal_index (anim_literal_at (list, first + c), mesh->n_vertices);

          mesh->corners[3 * mesh->n_triangles + c] = (guint32) vertex;
          is_whole &= vertex >= 0;
        }
      mesh->n_triangles += is_whole;
      if (!is_whole)
        fmtion_warn (reader, _ ("The mesh “%.80s” has triangles with corners that it lacks, which are skipped"),
                     node->name);
    }
}

static AnimImage *
read_texture (FmtionReader *reader, const AnimLiteral *item)
{
  const char *id = fmtion_text (reader, item, "textureId", "");
  AnimImage *image = *id ? fmtion_load_image (reader, id) : NULL;

  if (image && image->shapes)
    fmtion_warn (reader, _ ("An SVG cannot be a mesh’s texture, so its fill stands in"));
  return image && image->pixels ? (AnimImage *) anim_content_ref (&image->content) : NULL;
}

void
fmtion_read_meshes (FmtionReader *reader)
{
  for (FmtionItems each = fmtion_items (reader, reader->file->scene, "meshes"); fmtion_next (reader, &each);)
    {
      int skeleton = reader->skeletons->len > 0 ? MAX (fmtion_find_skeleton (reader, each.item), 0) : -1;
      AnimNode *node = fmtion_add_node (reader, fmtion_name (reader, each.item, "mesh"));
      AnimMesh *mesh = anim_rig_add_mesh (reader->rig);
      AnimValue fill = anim_value_from_colour (mesh->colour);

      if (!node)
        return;
      node->parent = skeleton < 0 ? -1 : ((FmtionSkeleton *) reader->skeletons->pdata[skeleton])->node;
      node->skin = g_array_new (FALSE, FALSE, sizeof (AnimJoint));
      fmtion_read_value (reader, anim_literal_get (each.item, "fill"), FMTION_COLOURS, &fill);
      mesh->colour = anim_value_to_colour (fill);
      fmtion_report_others (reader, each.item,
                            " id name skeletonId skinningMode vertices triangles textureId fill ");
      if (!g_str_equal (fmtion_text (reader, each.item, "skinningMode", "lbs"), "lbs"))
        fmtion_warn (reader, _ ("The mesh “%.80s” is skinned by linear blending, whatever its mode"),
                     node->name);
      read_vertices (reader, fmtion_items (reader, each.item, "vertices").list, skeleton, node, mesh);
      read_triangles (reader, fmtion_items (reader, each.item, "triangles").list, node, mesh);
      if (!reader->error && anim_rig_show_mesh (reader->rig, node, mesh, &reader->error))
        g_array_append_vals (reader->scene->meshes,
                             &(AnimSceneMesh){ node->index, read_texture (reader, each.item) }, 1);
    }
}
