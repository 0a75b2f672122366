/* The rig, from a model. */
#include "base/error.h"
#include "base/text.h"
#include "io/bedrock/bedrock-private.h"

#include <glib/gi18n-lib.h>

#define FARTHEST 1e9

static const AnimAxes axes = { { -1 / BEDROCK_UNITS, 1 / BEDROCK_UNITS, 1 / BEDROCK_UNITS },
                               { -ANIM_DEGREE, -ANIM_DEGREE, ANIM_DEGREE },
                               { 2, 1, 0 } };

AnimLiteralTree *
bedrock_load (AnimClipReader *reader, const char *name, const char **out_name, GError **error)
{
  GBytes *bytes = anim_clip_reader_load (reader, name, out_name, error);
  AnimLiteralTree *tree = bytes ? anim_literal_parse_json (bytes, error) : NULL;

  if (bytes && !tree && !g_str_equal (name, reader->source->main))
    anim_error_name_file (error, name);
  return tree;
}

char *
bedrock_fold_name (const char *name)
{
  g_autofree char *clean = anim_text_make_name (name);
  g_autofree char *composed = g_utf8_normalize (clean, -1, G_NORMALIZE_NFC);

  return g_utf8_casefold (composed, -1);
}

void
bedrock_node_make_bone (AnimNode *node)
{
  node->axes = axes;
  *anim_node_get_rest (node, ANIM_SLOT_USES_ANGLES) = 1;
}

gboolean
bedrock_node_is_bone (const AnimNode *node)
{
  return node->axes.move[0] == axes.move[0];
}

static AnimVector
vector_of (const AnimLiteral *list, AnimVector fallback)
{
  double v[3];

  if (!anim_literal_numbers (list, v, 3) || fabs (v[0]) + fabs (v[1]) + fabs (v[2]) > FARTHEST)
    return fallback;
  return (AnimVector){ v[0], v[1], v[2] };
}

static AnimVector
get_vector (const AnimLiteral *table, const char *name)
{
  return vector_of (anim_literal_get (table, name), (AnimVector){ 0 });
}

/* Between two points of the model, in our space. */
static AnimSpace
move_between (AnimVector from, AnimVector to)
{
  AnimVector by = anim_vector_add (to, from, -1);

  return anim_space_move ((AnimVector){ by.x * axes.move[0], by.y * axes.move[1], by.z * axes.move[2] });
}

static AnimSpace
turn_by (AnimVector degrees)
{
  return anim_space_multiply (anim_space_turn (2, degrees.z * axes.turn[2]),
                              anim_space_multiply (anim_space_turn (1, degrees.y * axes.turn[1]),
                                                   anim_space_turn (0, degrees.x * axes.turn[0])));
}

static gboolean
add_cube (AnimRig *rig, AnimNode *node, const AnimLiteral *bone, const AnimLiteral *cube, GError **error)
{
  double inflate = anim_literal_number (anim_literal_get (cube, "inflate"),
                                        anim_literal_number (anim_literal_get (bone, "inflate"), 0));
  AnimVector size = get_vector (cube, "size");
  AnimVector middle = anim_vector_add (get_vector (cube, "origin"), size, 0.5);
  AnimVector pivot = vector_of (anim_literal_get (cube, "pivot"), middle);
  AnimVector whole = anim_vector_add ((AnimVector){ fabs (size.x), fabs (size.y), fabs (size.z) },
                                      (AnimVector){ 2, 2, 2 }, CLAMP (inflate, -FARTHEST, FARTHEST));
  const AnimSpace steps[] = {
    turn_by (get_vector (bone, "bind_pose_rotation")), move_between (get_vector (bone, "pivot"), pivot),
    turn_by (get_vector (cube, "rotation")), move_between (pivot, middle),
    anim_space_scale (anim_vector_add ((AnimVector){ 0 }, whole, 1 / BEDROCK_UNITS))
  };
  AnimSpace map = ANIM_SPACE_IDENTITY;
  AnimMesh *mesh = anim_rig_add_mesh (rig);

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    map = anim_space_multiply (map, steps[i]);
  anim_mesh_make_box (mesh, map);
  return anim_rig_show_mesh (rig, node, mesh, error);
}

AnimNode *
bedrock_add_bone (AnimRig *rig, const char *name, const AnimLiteral *table, GError **error)
{
  AnimNode *node = anim_rig_add_node (rig, name, 0, error);
  AnimVector angles = get_vector (table, "rotation");

  if (!node)
    return NULL;
  bedrock_node_make_bone (node);
  memcpy (node->rest_angles, (double[]){ angles.x, angles.y, angles.z }, sizeof node->rest_angles);
  return node;
}

typedef struct
{
  AnimClipReader *reader;
  const AnimLiteral *bones;
  int first;           /* the node of the first bone */
  GHashTable *by_name; /* in lower case, to AnimNode */
} Model;

static gboolean
add_bones (Model *model, GError **error)
{
  AnimRig *rig = model->reader->source->rig;

  for (guint i = 0; i < model->bones->count; i++)
    {
      const AnimLiteral *bone = &model->bones->items[i];
      const AnimLiteral *cubes = anim_literal_switch (anim_literal_get (bone, "neverRender"), FALSE)
                                     ? NULL
                                     : anim_literal_get (bone, "cubes");
      AnimNode *node =
          bedrock_add_bone (rig, anim_literal_text (anim_literal_get (bone, "name"), ""), bone, error);
      g_autofree char *key = node ? bedrock_fold_name (node->name) : NULL;

      if (!node)
        return FALSE;
      if (!g_hash_table_contains (model->by_name, key))
        g_hash_table_insert (model->by_name, g_steal_pointer (&key), node);
      for (guint c = 0; c < anim_literal_count (cubes); c++)
        if (!add_cube (rig, node, bone, anim_literal_at (cubes, c), error))
          return FALSE;
      if (anim_literal_get (bone, "poly_mesh") || anim_literal_get (bone, "texture_meshes"))
        anim_clip_reader_warn (model->reader, _ ("Only the boxes of the model are drawn, not its meshes"));
    }
  return TRUE;
}

static void
join_bones (Model *model)
{
  g_autofree int *tops = anim_rig_dup_tops (model->reader->source->rig);

  for (int i = 0; i < (int) model->bones->count; i++)
    {
      const AnimLiteral *bone = &model->bones->items[i];
      const char *name = anim_literal_text (anim_literal_get (bone, "parent"), "");
      g_autofree char *key = bedrock_fold_name (name);
      const AnimNode *parent = *name ? g_hash_table_lookup (model->by_name, key) : NULL;
      AnimNode *node = anim_rig_get_node (model->reader->source->rig, model->first + i);
      int above = parent ? parent->index - model->first : -1;

      if (*name && !(parent && anim_node_join (node, parent->index, tops)))
        anim_clip_reader_warn (model->reader, _ ("The bone “%s” cannot be put in “%s”, so it has no parent"),
                               node->name, name);
      node->before =
          move_between (get_vector (anim_literal_at (model->bones, node->parent < 0 ? -1 : above), "pivot"),
                        get_vector (bone, "pivot"));
    }
}

/* One that has a bone's name is left out. */
static gboolean
add_locators (Model *model, int bone, GError **error)
{
  const AnimLiteral *locators = anim_literal_get (&model->bones->items[bone], "locators");

  for (guint i = 0; anim_literal_is (locators, ANIM_LITERAL_TABLE) && i < locators->count; i++)
    {
      const AnimLiteral *locator = &locators->items[i];
      g_autofree char *key = bedrock_fold_name (locator->name);

      if (g_hash_table_contains (model->by_name, key))
        continue;

      AnimNode *node = bedrock_add_bone (model->reader->source->rig, locator->name, locator, error);

      if (!node)
        return FALSE;
      node->parent = model->first + bone;
      node->before = move_between (get_vector (&model->bones->items[bone], "pivot"),
                                   vector_of (locator, get_vector (locator, "offset")));
    }
  return TRUE;
}

/* Before version 1.12, each geometry is a member of the file. */
static const AnimLiteral *
find_bones (const AnimLiteral *root, guint *out_n_geometries)
{
  const AnimLiteral *list = anim_literal_get (root, "minecraft:geometry");
  const AnimLiteral *geometry = anim_literal_at (list, 0);

  *out_n_geometries = anim_literal_count (list);
  for (guint i = 0; !list && root->type == ANIM_LITERAL_TABLE && i < root->count; i++)
    if (g_str_has_prefix (root->items[i].name, "geometry.") && ++*out_n_geometries == 1)
      geometry = &root->items[i];
  return anim_literal_get (geometry, "bones");
}

void
bedrock_face_north (AnimRig *rig)
{
  rig->turn += 180 - rig->front;
  rig->front = 180;
}

gboolean
anim_bedrock_read_model (AnimClipReader *reader, const char *name, GError **error)
{
  g_autoptr (AnimLiteralTree) tree = bedrock_load (reader, name, NULL, error);
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_geometries = 0;
  Model model = { reader, tree ? find_bones (&tree->root, &n_geometries) : NULL,
                  (int) reader->source->rig->nodes->len, by_name };

  if (!tree)
    return FALSE;
  if (!model.bones || model.bones->type != ANIM_LITERAL_LIST)
    {
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("It has no Bedrock geometry with bones"));
      anim_error_name_file (error, name);
      return FALSE;
    }
  if (n_geometries > 1)
    anim_clip_reader_warn (reader, _ ("“%s” has several geometries. The first is shown"), name);
  bedrock_face_north (reader->source->rig);

  gboolean done = add_bones (&model, error);

  if (done)
    join_bones (&model);
  for (int i = 0; done && i < (int) model.bones->count; i++)
    done = add_locators (&model, i, error);
  if (!done)
    anim_error_name_file (error, name);
  return done;
}
