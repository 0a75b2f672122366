/* Meshes and skins. One that cannot be read is left out, since the clips do not need it. */
#include "base/error.h"
#include "io/gltf/gltf-private.h"
#include "pixel/colour.h"

#include <glib/gi18n-lib.h>

#define MOST_SETS 4 /* of four joints, for one vertex */

enum
{
  TRIANGLES = 4,
  STRIP,
  FAN
};

typedef struct
{
  AnimGltf *gltf;
  AnimClipReader *reader;
  const AnimLiteral *materials;
  GHashTable *meshes; /* a mesh's AnimLiteral to an array of AnimMesh */
  GHashTable *skins;  /* a skin's to an array of AnimJoint */
} Reading;

static const AnimLiteral *
find_accessor (const Reading *reading, const AnimLiteral *owner, const char *name)
{
  return anim_gltf_follow (owner, name, reading->gltf->accessors);
}

static AnimGltfNumbers *
read_numbers (const Reading *reading, const AnimLiteral *owner, const char *name, int width, GError **error)
{
  return anim_gltf_read_numbers (reading->gltf, reading->reader, find_accessor (reading, owner, name), width,
                                 error);
}

static AnimGltfNumbers *
read_attribute (const Reading *reading, const AnimLiteral *owner, const char *name, int width,
                const AnimMesh *mesh, GError **error)
{
  g_autofree AnimGltfNumbers *numbers = read_numbers (reading, owner, name, width, error);

  if (!numbers || numbers->count == mesh->n_vertices)
    return g_steal_pointer (&numbers);
  anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its “%s” is for another number of vertices"), name);
  return NULL;
}

static void
copy_points (const AnimGltfNumbers *points, float *out_floats)
{
  for (gsize i = 0; i < 3 * points->count; i++)
    out_floats[i] = isfinite (points->values[i]) ? (float) points->values[i] : 0;
}

/* Every other triangle of a strip is turned over. */
static gsize
find_corner (int mode, gsize triangle, gsize corner)
{
  if (mode == TRIANGLES)
    return 3 * triangle + corner;
  if (corner == 0)
    return mode == FAN ? 0 : triangle;
  return triangle + (mode == STRIP && triangle % 2 ? 3 - corner : corner);
}

static gboolean
read_corners (const Reading *reading, const AnimLiteral *primitive, int mode, AnimMesh *mesh, GError **error)
{
  gboolean is_indexed = anim_literal_get (primitive, "indices") != NULL;
  g_autofree AnimGltfNumbers *indices =
      is_indexed ? read_numbers (reading, primitive, "indices", 1, error) : NULL;
  gsize count = indices ? indices->count : mesh->n_vertices;

  if (is_indexed && !indices)
    return FALSE;
  mesh->n_triangles = (guint) (mode == TRIANGLES ? count / 3 : MAX (count, 2) - 2);
  mesh->corners = g_new (guint32, (gsize) 3 * mesh->n_triangles);
  for (gsize t = 0; t < mesh->n_triangles; t++)
    for (gsize c = 0; c < 3; c++)
      {
        gsize at = find_corner (mode, t, c);
        double vertex = indices ? indices->values[at] : (double) at;

        if (!(vertex >= 0 && vertex < mesh->n_vertices))
          return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("A triangle has a corner that is not a vertex"));
        mesh->corners[3 * t + c] = (guint32) vertex;
      }
  return TRUE;
}

static gboolean
read_influences (const Reading *reading, const AnimLiteral *attributes, AnimMesh *mesh, GError **error)
{
  static const char *const names[MOST_SETS][2] = { { "JOINTS_0", "WEIGHTS_0" },
                                                   { "JOINTS_1", "WEIGHTS_1" },
                                                   { "JOINTS_2", "WEIGHTS_2" },
                                                   { "JOINTS_3", "WEIGHTS_3" } };

  while (mesh->n_sets < MOST_SETS && anim_literal_get (attributes, names[mesh->n_sets][0]))
    mesh->n_sets++;
  for (guint s = 0; s < mesh->n_sets; s++)
    {
      g_autofree AnimGltfNumbers *joints = read_attribute (reading, attributes, names[s][0], 4, mesh, error);
      g_autofree AnimGltfNumbers *weights =
          joints ? read_attribute (reading, attributes, names[s][1], 4, mesh, error) : NULL;

      if (!weights)
        return FALSE;
      if (s == 0)
        mesh->influences = g_new0 (AnimInfluence, (gsize) mesh->n_sets * mesh->n_vertices);
      for (gsize i = 0; i < 4 * joints->count; i++)
        {
          AnimInfluence *set = &mesh->influences[i / 4 * mesh->n_sets + s];

          set->joints[i % 4] = (guint32) fmin (fmax (joints->values[i], 0), G_MAXINT);
          set->weights[i % 4] = isfinite (weights->values[i]) ? (float) weights->values[i] : 0;
        }
    }
  return TRUE;
}

static gboolean
read_targets (const Reading *reading, const AnimLiteral *targets, AnimMesh *mesh, GError **error)
{
  gsize size = (gsize) 3 * mesh->n_vertices;

  mesh->n_targets = MIN (anim_literal_count (targets), ANIM_MAX_CHANNELS);
  if (!anim_gltf_count_numbers (reading->gltf, size * mesh->n_targets / 4, error))
    return FALSE;
  mesh->targets = g_new0 (float, size * mesh->n_targets);
  for (guint t = 0; t < mesh->n_targets; t++)
    {
      if (!anim_literal_get (&targets->items[t], "POSITION"))
        continue;

      g_autofree AnimGltfNumbers *offsets =
          read_attribute (reading, &targets->items[t], "POSITION", 3, mesh, error);

      if (!offsets)
        return FALSE;
      copy_points (offsets, mesh->targets + t * size);
    }
  return TRUE;
}

/* The factor is in linear light. A texture is taken for the light grey of a mesh that has no colour. */
static void
read_colour (const AnimLiteral *material, AnimMesh *mesh)
{
  const AnimLiteral *surface = anim_literal_get (material, "pbrMetallicRoughness");
  double shade = anim_literal_get (surface, "baseColorTexture") ? mesh->colour.r : 1;
  double factor[4];

  if (!anim_literal_numbers (anim_literal_get (surface, "baseColorFactor"), factor, 4))
    return;
  for (int c = 0; c < 3; c++)
    factor[c] = shade * anim_srgb_from_light (CLAMP (factor[c], 0, 1));
  mesh->colour = (AnimColour){ factor[0], factor[1], factor[2], 1 };
}

static AnimMesh *
read_primitive (const Reading *reading, const AnimLiteral *primitive, GError **error)
{
  const AnimLiteral *attributes = anim_literal_get (primitive, "attributes");
  const AnimLiteral *accessor = find_accessor (reading, attributes, "POSITION");
  double mode = anim_literal_number (anim_literal_get (primitive, "mode"), TRIANGLES);
  g_autofree AnimGltfNumbers *points = NULL;

  if (mode != TRIANGLES && mode != STRIP && mode != FAN)
    anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("It is made of points or lines"));
  else if (anim_gltf_is_compressed (reading->gltf, accessor)
           || (anim_gltf_get_extension (primitive, "KHR_draco_mesh_compression")
               && !anim_literal_get (accessor, "bufferView")))
    anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("It is compressed. Export it without Draco or meshopt"));
  else
    points = read_numbers (reading, attributes, "POSITION", 3, error);
  if (!points)
    return NULL;

  AnimMesh *mesh = anim_rig_add_mesh (reading->reader->source->rig);

  mesh->n_vertices = (guint) points->count;
  mesh->positions = g_new (float, 3 * points->count);
  copy_points (points, mesh->positions);
  read_colour (anim_gltf_follow (primitive, "material", reading->materials), mesh);
  return read_corners (reading, primitive, (int) mode, mesh, error)
                 && read_influences (reading, attributes, mesh, error)
                 && read_targets (reading, anim_literal_get (primitive, "targets"), mesh, error)
             ? mesh
             : NULL;
}

static GPtrArray *
provide_meshes (const Reading *reading, const AnimLiteral *mesh, const AnimNode *node)
{
  GPtrArray *parts = g_hash_table_lookup (reading->meshes, mesh);
  const AnimLiteral *primitives = anim_literal_get (mesh, "primitives");

  if (parts)
    return parts;
  parts = g_ptr_array_new ();
  g_hash_table_insert (reading->meshes, (gpointer) mesh, parts);
  if (!primitives)
    anim_clip_reader_warn (reading->reader, _ ("The mesh of “%s” is missing"), node->name);
  for (guint i = 0; i < anim_literal_count (primitives); i++)
    {
      g_autoptr (GError) failure = NULL;
      AnimMesh *part = read_primitive (reading, anim_literal_at (primitives, i), &failure);

      if (part)
        g_ptr_array_add (parts, part);
      else if (failure)
        anim_clip_reader_warn (reading->reader, _ ("A mesh of “%s” is not drawn: %s"), node->name,
                               failure->message);
    }
  return parts;
}

static GArray *
read_skin (const Reading *reading, const AnimLiteral *skin, GError **error)
{
  const AnimLiteral *nodes = anim_literal_get (skin, "joints");
  gboolean has_matrices = anim_literal_get (skin, "inverseBindMatrices") != NULL;
  g_autofree AnimGltfNumbers *matrices =
      has_matrices ? read_numbers (reading, skin, "inverseBindMatrices", 16, error) : NULL;
  g_autoptr (GArray) joints = g_array_new (FALSE, FALSE, sizeof (AnimJoint));

  if (has_matrices && !matrices)
    return NULL;
  for (gsize j = 0; j < MAX (anim_literal_count (nodes), 1); j++)
    {
      gint64 node = anim_literal_index (anim_literal_at (nodes, (gint64) j), reading->gltf->nodes->len);

      if (node < 0 || j >= reading->gltf->nodes->len || (matrices && j >= matrices->count))
        {
          anim_fail (error, ANIM_ERROR_DAMAGED, _ ("One of its joints has no node or no matrix"));
          return NULL;
        }

      AnimJoint joint = { anim_gltf_get_node (reading->gltf, node)->bound, ANIM_SPACE_IDENTITY };

      for (gsize i = 0; matrices && i < 12; i++)
        joint.unbind.m[i % 3][i / 3] = matrices->values[16 * j + 4 * (i / 3) + i % 3];
      g_array_append_val (joints, joint);
    }
  for (guint j = 0; j < joints->len; j++)
    anim_rig_get_node (reading->reader->source->rig, g_array_index (joints, AnimJoint, j).node)->figure =
        ANIM_FIGURE_JOINT;
  return g_steal_pointer (&joints);
}

static void
give_skin (const Reading *reading, const AnimLiteral *skin, AnimNode *node)
{
  g_autoptr (GError) failure = NULL;

  if (!g_hash_table_contains (reading->skins, skin))
    {
      GArray *joints = read_skin (reading, skin, &failure);

      g_hash_table_insert (reading->skins, (gpointer) skin,
                           joints ? joints : g_array_new (FALSE, FALSE, sizeof (AnimJoint)));
    }
  if (failure)
    anim_clip_reader_warn (reading->reader, _ ("The skin of “%s” is ignored: %s"), node->name,
                           failure->message);
  node->skin = g_array_ref (g_hash_table_lookup (reading->skins, skin));
}

static gboolean
give_meshes (const Reading *reading, const AnimLiteral *literal, const AnimLiteral *mesh,
             const AnimGltfNode *own, GError **error)
{
  AnimRig *rig = reading->reader->source->rig;
  AnimNode *node = anim_rig_get_node (rig, own->bound);
  const AnimLiteral *weights =
      anim_literal_get (anim_literal_get (literal, "weights") ? literal : mesh, "weights");
  GPtrArray *parts = provide_meshes (reading, mesh, node);

  for (int i = 0; i < own->n_weights; i++)
    *anim_node_get_rest (node, ANIM_SLOT_WEIGHTS + i) = anim_literal_number (anim_literal_at (weights, i), 0);
  if (anim_gltf_get_extension (literal, "EXT_mesh_gpu_instancing"))
    anim_clip_reader_warn (reading->reader, _ ("“%s” has instances, but is drawn only once"), node->name);
  for (guint i = 0; i < parts->len; i++)
    if (!anim_rig_show_mesh (rig, node, parts->pdata[i], error))
      return FALSE;
  return TRUE;
}

gboolean
anim_gltf_read_meshes (AnimGltf *gltf, AnimClipReader *reader, GError **error)
{
  g_autoptr (GHashTable) parts = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) joints = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  Reading reading = { gltf, reader, anim_gltf_get (gltf, "materials"), parts, joints };
  const AnimLiteral *nodes = anim_gltf_get (gltf, "nodes");
  const AnimLiteral *meshes = anim_gltf_get (gltf, "meshes");
  const AnimLiteral *skins = anim_gltf_get (gltf, "skins");

  for (guint i = 0; i < gltf->nodes->len; i++)
    {
      const AnimLiteral *literal = &nodes->items[i];
      const AnimGltfNode *own = anim_gltf_get_node (gltf, i);

      if (!anim_literal_get (literal, "mesh"))
        continue;
      if (!give_meshes (&reading, literal, anim_gltf_follow (literal, "mesh", meshes), own, error))
        return FALSE;
      if (anim_literal_get (literal, "skin"))
        give_skin (&reading, anim_gltf_follow (literal, "skin", skins),
                   anim_rig_get_node (reader->source->rig, own->bound));
    }
  return TRUE;
}
