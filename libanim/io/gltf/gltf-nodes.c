/* The file's nodes, and their places in the rig. */
#include "base/error.h"
#include "base/text.h"
#include "io/gltf/gltf-private.h"

#include <glib/gi18n-lib.h>

/* From the largest component, which keeps the division well away from zero (Shepperd, 1978). */
static AnimValue
quaternion_of (AnimSpace turn)
{
  double (*m)[4] = turn.m;
  const AnimValue rows[] = {
    { { 1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0], m[2][1] - m[1][2] } },
    { { m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1], m[0][2] - m[2][0] } },
    { { m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2], m[1][0] - m[0][1] } },
    { { m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1], 1 + m[0][0] + m[1][1] + m[2][2] } },
  };
  int best = 3;

  for (int i = 0; i < 3; i++)
    if (rows[i].v[i] > rows[best].v[best])
      best = i;
  return anim_value_normalise (rows[best]);
}

static void
take_apart (const double *matrix, double *out_rest)
{
  AnimSpace turn = ANIM_SPACE_IDENTITY;
  AnimVector axes[3];

  for (gsize c = 0; c < 3; c++)
    axes[c] = (AnimVector){ matrix[4 * c], matrix[4 * c + 1], matrix[4 * c + 2] };

  AnimVector normal = anim_vector_cross (axes[0], axes[1]);
  gboolean mirrors = normal.x * axes[2].x + normal.y * axes[2].y + normal.z * axes[2].z < 0;

  for (int c = 0; c < 3; c++)
    {
      double scale = anim_vector_length (axes[c]) * (mirrors && c == 0 ? -1 : 1);

      out_rest[ANIM_SLOT_TRANSLATION + c] = matrix[12 + c];
      out_rest[ANIM_SLOT_SCALE + c] = scale;
      for (int row = 0; row < 3 && scale != 0; row++)
        turn.m[row][c] = matrix[4 * c + row] / scale;
    }
  memcpy (out_rest + ANIM_SLOT_QUATERNION, quaternion_of (turn).v, sizeof (AnimValue));
}

static gboolean
read_member (AnimClipReader *reader, const AnimLiteral *node, const char *name, const char *member,
             double *out_numbers, guint count)
{
  const AnimLiteral *list = anim_literal_get (node, member);
  gboolean fits = anim_literal_numbers (list, out_numbers, count);

  if (list && !fits)
    anim_clip_reader_warn (reader, _ ("The “%s” of the node “%s” is not %u numbers, so it is ignored"), member,
                           name, count);
  for (guint i = 0; fits && i < count; i++)
    out_numbers[i] = CLAMP (out_numbers[i], -FLT_MAX, FLT_MAX);
  return fits;
}

static AnimGltfNode
read_node (AnimClipReader *reader, const AnimLiteral *literal, guint index, const AnimLiteral *mesh)
{
  const char *name = anim_literal_text (anim_literal_get (literal, "name"), "");
  const AnimLiteral *primitive = anim_literal_at (anim_literal_get (mesh, "primitives"), 0);
  AnimGltfNode node = { *name ? anim_text_make_name (name) : g_strdup_printf ("node_%u", index), -1, -1,
                        (int) anim_literal_count (anim_literal_get (primitive, "targets")),
                        .rest = { [ANIM_SLOT_QUATERNION + 3] = 1, [ANIM_SLOT_SCALE] = 1, 1, 1 } };
  double matrix[16];

  if (read_member (reader, literal, node.name, "matrix", matrix, 16))
    take_apart (matrix, node.rest);
  read_member (reader, literal, node.name, "translation", node.rest + ANIM_SLOT_TRANSLATION, 3);
  read_member (reader, literal, node.name, "rotation", node.rest + ANIM_SLOT_QUATERNION, 4);
  read_member (reader, literal, node.name, "scale", node.rest + ANIM_SLOT_SCALE, 3);
  return node;
}

static gboolean
read_nodes (AnimGltf *gltf, AnimClipReader *reader, GError **error)
{
  const AnimLiteral *nodes = anim_gltf_get (gltf, "nodes");
  const AnimLiteral *meshes = anim_gltf_get (gltf, "meshes");
  guint count = anim_literal_count (nodes);

  if (count > ANIM_MAX_RIG_NODES)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("It has more than the limit of %d nodes"),
                      ANIM_MAX_RIG_NODES);
  for (guint i = 0; i < count; i++)
    {
      AnimGltfNode node =
          read_node (reader, &nodes->items[i], i, anim_gltf_follow (&nodes->items[i], "mesh", meshes));

      g_array_append_val (gltf->nodes, node);
    }
  for (guint i = 0; i < count; i++)
    {
      const AnimLiteral *children = anim_literal_get (&nodes->items[i], "children");

      for (guint c = 0; c < anim_literal_count (children); c++)
        {
          gint64 child = anim_literal_index (&children->items[c], count);

          if (child >= 0 && anim_gltf_get_node (gltf, child)->parent < 0)
            anim_gltf_get_node (gltf, child)->parent = (int) i;
          else
            anim_clip_reader_warn (reader, _ ("A child of the node “%s” is missing, or has a parent already"),
                                   anim_gltf_get_node (gltf, i)->name);
        }
    }
  return TRUE;
}

/* Those that are not bound yet. */
static gboolean
add_nodes (AnimGltf *gltf, AnimRig *rig, GError **error)
{
  int first = (int) rig->nodes->len;

  for (guint i = 0; i < gltf->nodes->len; i++)
    {
      AnimGltfNode *own = anim_gltf_get_node (gltf, i);

      if (own->bound >= 0)
        continue;

      AnimNode *node = anim_rig_add_node (rig, own->name, own->n_weights, error);

      if (!node)
        return FALSE;
      own->bound = node->index;
      memcpy (anim_node_get_rest (node, 0), own->rest, sizeof own->rest);
    }
  for (guint i = 0; i < gltf->nodes->len; i++)
    {
      const AnimGltfNode *own = anim_gltf_get_node (gltf, i);

      if (own->bound >= first && own->parent >= 0)
        anim_rig_get_node (rig, own->bound)->parent = anim_gltf_get_node (gltf, own->parent)->bound;
    }
  return TRUE;
}

static void
read_camera (AnimNode *node, const AnimLiteral *camera)
{
  const AnimLiteral *flat = anim_literal_get (camera, "orthographic");
  const AnimLiteral *deep = anim_literal_get (camera, "perspective");

  node->lens = deep ? ANIM_LENS_ANGLE : flat ? ANIM_LENS_HEIGHT : ANIM_LENS_NONE;
  if (node->lens)
    *anim_node_get_rest (node, ANIM_SLOT_LENS) =
        deep ? anim_literal_number (anim_literal_get (deep, "yfov"), G_PI / 4)
             : 2 * fabs (anim_literal_number (anim_literal_get (flat, "ymag"), 1));
}

static void
hide_other_scenes (const AnimGltf *gltf, AnimClipReader *reader)
{
  const AnimLiteral *scenes = anim_gltf_get (gltf, "scenes");
  const AnimLiteral *chosen = anim_gltf_follow (&gltf->tree->root, "scene", scenes);
  const AnimLiteral *roots = anim_literal_get (chosen ? chosen : anim_literal_at (scenes, 0), "nodes");
  g_autofree gboolean *listed = g_new0 (gboolean, gltf->nodes->len + 1);

  if (anim_literal_count (scenes) < 2 || anim_literal_count (roots) == 0)
    return;
  anim_clip_reader_warn (reader, _ ("It has several scenes, and only the default one is shown"));
  for (guint i = 0; i < roots->count; i++)
    listed[anim_literal_index (&roots->items[i], gltf->nodes->len) + 1] = TRUE;
  for (guint i = 0; i < gltf->nodes->len; i++)
    if (!listed[i + 1] && anim_gltf_get_node (gltf, i)->parent < 0)
      *anim_node_get_rest (anim_rig_get_node (reader->source->rig, anim_gltf_get_node (gltf, i)->bound),
                           ANIM_SLOT_VISIBLE) = 0;
}

/* The stick figure leaves out what only holds a mesh, a camera or a light, and a node that holds all the rest,
 * which is often far from the model. Skins and clips put back those that they use. */
static void
choose_figures (const AnimGltf *gltf, AnimRig *rig)
{
  const AnimLiteral *nodes = anim_gltf_get (gltf, "nodes");

  for (guint i = 0; i < gltf->nodes->len; i++)
    {
      const AnimLiteral *literal = &nodes->items[i];
      const AnimGltfNode *own = anim_gltf_get_node (gltf, i);

      if (anim_literal_get (literal, "mesh") || anim_literal_get (literal, "camera")
          || anim_gltf_get_extension (literal, "KHR_lights_punctual")
          || (own->parent < 0 && anim_literal_get (literal, "children")))
        anim_rig_get_node (rig, own->bound)->figure = ANIM_FIGURE_NONE;
    }
}

gboolean
anim_gltf_read_model (AnimGltf *gltf, AnimClipReader *reader, GError **error)
{
  AnimRig *rig = reader->source->rig;
  const AnimLiteral *nodes = anim_gltf_get (gltf, "nodes");
  const AnimLiteral *cameras = anim_gltf_get (gltf, "cameras");

  if (!read_nodes (gltf, reader, error) || !add_nodes (gltf, rig, error))
    return FALSE;
  for (guint i = 0; i < gltf->nodes->len; i++)
    {
      AnimNode *node = anim_rig_get_node (rig, anim_gltf_get_node (gltf, i)->bound);
      const AnimLiteral *visibility = anim_gltf_get_extension (&nodes->items[i], "KHR_node_visibility");

      read_camera (node, anim_gltf_follow (&nodes->items[i], "camera", cameras));
      *anim_node_get_rest (node, ANIM_SLOT_VISIBLE) =
          anim_literal_switch (anim_literal_get (visibility, "visible"), TRUE);
    }
  hide_other_scenes (gltf, reader);
  choose_figures (gltf, rig);
  return anim_gltf_read_meshes (gltf, reader, error);
}

gboolean
anim_gltf_bind (AnimGltf *gltf, AnimClipReader *reader, GError **error)
{
  AnimRig *rig = reader->source->rig;
  g_autoptr (GHashTable) unbound = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree AnimNode **namesakes = g_new0 (AnimNode *, rig->nodes->len);

  if (!read_nodes (gltf, reader, error))
    return FALSE;

  /* Nodes that share a name are paired in their order. */
  for (guint i = rig->nodes->len; i-- > 0;)
    {
      AnimNode *node = rig->nodes->pdata[i];

      namesakes[i] = g_hash_table_lookup (unbound, node->name);
      g_hash_table_insert (unbound, node->name, node);
    }
  for (guint i = 0; i < gltf->nodes->len; i++)
    {
      const AnimNode *node = g_hash_table_lookup (unbound, anim_gltf_get_node (gltf, i)->name);

      if (!node)
        continue;
      anim_gltf_get_node (gltf, i)->bound = node->index;
      g_hash_table_insert (unbound, node->name, namesakes[node->index]);
    }
  return add_nodes (gltf, rig, error);
}
