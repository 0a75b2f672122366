/* The rig: a node for each of the file's, and for each bone of each armature that one carries. */
#include "io/stf/stf-private.h"

#include <float.h>
#include <glib/gi18n-lib.h>

#define USUAL_FIELD 0.7 /* radians */

static void
read_numbers (const AnimLiteral *list, double *inout_numbers, guint count)
{
  double numbers[4];
  gboolean fits = anim_literal_numbers (list, numbers, count);

  for (guint i = 0; fits && i < count; i++)
    inout_numbers[i] = CLAMP (numbers[i], -FLT_MAX, FLT_MAX);
}

static void
read_trs (AnimNode *node, const AnimLiteral *trs)
{
  read_numbers (anim_literal_at (trs, 0), anim_node_get_rest (node, ANIM_SLOT_TRANSLATION), 3);
  read_numbers (anim_literal_at (trs, 1), anim_node_get_rest (node, ANIM_SLOT_QUATERNION), 4);
  read_numbers (anim_literal_at (trs, 2), anim_node_get_rest (node, ANIM_SLOT_SCALE), 3);
}

void
stf_node_set_angles (AnimNode *node, gboolean is_bone)
{
  const double *q = anim_node_get_rest (node, ANIM_SLOT_QUATERNION);

  /* The exporter turns Blender's axes into ours for nodes only, and gives Y the wrong sign. */
  if (!is_bone)
    node->axes = (AnimAxes){ { 1, 1, 1 }, { 1, -1, 1 }, { 1, 2, 0 } };
  anim_axes_find_angles (&node->axes, anim_space_from_quaternion ((AnimValue){ { q[0], q[1], q[2], q[3] } }),
                         anim_node_get_rest (node, ANIM_SLOT_ANGLES));
}

static AnimValue
get_rotation (const AnimLiteral *bone)
{
  AnimValue rotation = { { 0, 0, 0, 1 } };

  read_numbers (anim_literal_get (bone, "rotation"), rotation.v, 4);
  return anim_value_normalise (rotation);
}

/* A bone is stored in its armature's space, but posed in its parent's. parent may be NULL. */
static void
place_bone (AnimNode *node, const AnimLiteral *bone, const AnimLiteral *parent)
{
  AnimValue above = get_rotation (parent);
  AnimValue own = get_rotation (bone);
  const double *a = above.v;
  const double *b = own.v;
  AnimSpace back = anim_space_from_quaternion ((AnimValue){ { -a[0], -a[1], -a[2], a[3] } });
  double from[3] = { 0 };
  double to[3] = { 0 };

  read_numbers (anim_literal_get (parent, "translation"), from, 3);
  read_numbers (anim_literal_get (bone, "translation"), to, 3);

  AnimVector move = anim_space_apply (&back, (AnimVector){ to[0] - from[0], to[1] - from[1], to[2] - from[2] });
  const double rest[] = { move.x,
                          move.y,
                          move.z,
                          a[3] * b[0] - a[0] * b[3] - a[1] * b[2] + a[2] * b[1],
                          a[3] * b[1] + a[0] * b[2] - a[1] * b[3] - a[2] * b[0],
                          a[3] * b[2] - a[0] * b[1] + a[1] * b[0] - a[2] * b[3],
                          a[3] * b[3] + a[0] * b[0] + a[1] * b[1] + a[2] * b[2] };

  memcpy (anim_node_get_rest (node, ANIM_SLOT_TRANSLATION), rest, sizeof rest);
  node->size = CLAMP (anim_literal_number (anim_literal_get (bone, "length"), 0), 0, FLT_MAX);
}

static char *
dup_bone_key (const AnimLiteral *carrier, const AnimLiteral *bone)
{
  return g_strconcat (carrier->name, "/instance/", bone->name, NULL);
}

/* One armature as a node carries it. */
typedef struct
{
  const AnimLiteral *carrier;
  int node;
  const AnimLiteral *pose; /* by a bone's ID */
  GPtrArray *bones;        /* the resources of the nodes that follow the carrier's */
} Armature;

/* owner is the armature if parent is -1, and otherwise that bone. */
static gboolean
add_bones (StfScene *scene, Armature *armature, const AnimLiteral *owner, int parent, GError **error)
{
  const AnimLiteral *list = anim_literal_get (owner, parent < 0 ? "root_bones" : "children");

  for (guint i = 0; i < anim_literal_count (list); i++)
    {
      const AnimLiteral *bone = stf_follow (scene->file, owner, &list->items[i], "stf.bone");
      g_autofree char *key = bone ? dup_bone_key (armature->carrier, bone) : NULL;

      if (!bone || g_hash_table_contains (scene->nodes, key))
        {
          anim_clip_reader_warn (scene->reader, _ ("“%s” lists a bone that is missing or has a place already"),
                                 stf_get_label (owner));
          continue;
        }

      AnimNode *node = anim_rig_add_node (scene->reader->source->rig, stf_get_label (bone), 0, error);

      if (!node)
        return FALSE;
      node->parent = armature->node + 1 + parent;
      place_bone (node, bone, parent < 0 ? NULL : owner);
      read_trs (node, anim_literal_get (armature->pose, bone->name));
      stf_node_set_angles (node, TRUE);
      g_hash_table_insert (scene->nodes, g_steal_pointer (&key), node);
      g_ptr_array_add (armature->bones, (gpointer) bone);
    }
  return TRUE;
}

static gboolean
add_armature (StfScene *scene, const AnimLiteral *carrier, int node, const AnimLiteral *instance,
              GError **error)
{
  const AnimLiteral *pose = anim_literal_get (instance, "pose");
  g_autoptr (GPtrArray) bones = g_ptr_array_new ();
  Armature armature = { carrier, node, pose, bones };
  const AnimLiteral *resource =
      stf_follow (scene->file, instance, anim_literal_get (instance, "armature"), "stf.armature");
  gboolean done = !resource || add_bones (scene, &armature, resource, -1, error);

  if (!resource)
    anim_clip_reader_warn (scene->reader, _ ("The armature of “%s” is missing"), stf_get_label (carrier));
  for (int i = 0; done && i < (int) bones->len; i++)
    done = add_bones (scene, &armature, bones->pdata[i], i, error);
  return done;
}

/* The exporter leaves a camera as Blender has it, which in our axes looks along -Y. */
static void
make_camera (AnimNode *node, const AnimLiteral *camera)
{
  gboolean is_flat =
      g_str_equal (anim_literal_text (anim_literal_get (camera, "projection"), ""), "orthographic");

  node->lens = is_flat ? ANIM_LENS_HEIGHT : ANIM_LENS_ANGLE;
  node->aim = anim_space_turn (0, -G_PI_2);
  *anim_node_get_rest (node, ANIM_SLOT_LENS) =
      CLAMP (anim_literal_number (anim_literal_get (camera, "fov"), USUAL_FIELD), 0, FLT_MAX);
}

static gboolean
add_node (StfScene *scene, const AnimLiteral *resource, GError **error)
{
  AnimNode *node = anim_rig_add_node (scene->reader->source->rig, stf_get_label (resource), 0, error);
  const AnimLiteral *instance =
      stf_follow (scene->file, resource, anim_literal_get (resource, "instance"), NULL);

  if (!node)
    return FALSE;
  g_hash_table_insert (scene->nodes, g_strdup (resource->name), node);
  read_trs (node, anim_literal_get (resource, "trs"));
  stf_node_set_angles (node, FALSE);
  *anim_node_get_rest (node, ANIM_SLOT_VISIBLE) =
      anim_literal_switch (anim_literal_get (resource, "enabled"), TRUE);
  if (stf_is (instance, "stfexp.camera"))
    make_camera (node, instance);
  if (stf_is (instance, "stfexp.light"))
    {
      node->figure = ANIM_FIGURE_LIGHT;
      read_numbers (anim_literal_get (instance, "color"), anim_node_get_rest (node, ANIM_SLOT_COLOUR), 3);
    }
  return !stf_is (instance, "stf.instance.armature")
         || add_armature (scene, resource, node->index, instance, error);
}

static void
bind_to_bone (StfScene *scene, const AnimLiteral *resource, int *tops)
{
  const AnimLiteral *binding = anim_literal_get (resource, "parent_binding");
  const AnimLiteral *carrier = stf_follow (scene->file, resource, anim_literal_at (binding, 0), "stf.node");
  const AnimLiteral *bone = stf_follow (scene->file, resource, anim_literal_at (binding, 2), "stf.bone");
  g_autofree char *key = carrier && bone ? dup_bone_key (carrier, bone) : NULL;
  const AnimNode *parent = key ? g_hash_table_lookup (scene->nodes, key) : NULL;
  AnimNode *node = g_hash_table_lookup (scene->nodes, resource->name);

  if (anim_literal_count (binding) > 0 && !(parent && anim_node_join (node, parent->index, tops)))
    anim_clip_reader_warn (scene->reader, _ ("“%s” is bound to a bone that is missing, or inside it"),
                           node->name);
}

static void
take_children (StfScene *scene, const AnimLiteral *resource, int *tops)
{
  const AnimLiteral *children = anim_literal_get (resource, "children");
  const AnimNode *parent = g_hash_table_lookup (scene->nodes, resource->name);

  for (guint i = 0; i < anim_literal_count (children); i++)
    {
      const AnimLiteral *child = stf_follow (scene->file, resource, &children->items[i], "stf.node");
      AnimNode *node = child ? g_hash_table_lookup (scene->nodes, child->name) : NULL;

      if (node && node->parent >= 0 && anim_literal_get (child, "parent_binding"))
        continue;
      if (!node || !anim_node_join (node, parent->index, tops))
        anim_clip_reader_warn (scene->reader, _ ("“%s” lists a child that is missing or has a place already"),
                               parent->name);
    }
}

gboolean
stf_scene_read (StfScene *scene, GError **error)
{
  const AnimLiteral *resources = anim_literal_get (&scene->file->tree->root, "resources");
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0; anim_literal_is (resources, ANIM_LITERAL_TABLE) && i < resources->count; i++)
    if (stf_is (&resources->items[i], "stf.node")
        && anim_literal_get (scene->file->resources, resources->items[i].name) == &resources->items[i])
      g_ptr_array_add (nodes, &resources->items[i]);
  for (guint i = 0; i < nodes->len; i++)
    if (!add_node (scene, nodes->pdata[i], error))
      return FALSE;

  g_autofree int *tops = anim_rig_dup_tops (scene->reader->source->rig);

  for (guint i = 0; i < nodes->len; i++)
    bind_to_bone (scene, nodes->pdata[i], tops);
  for (guint i = 0; i < nodes->len; i++)
    take_children (scene, nodes->pdata[i], tops);
  return TRUE;
}
