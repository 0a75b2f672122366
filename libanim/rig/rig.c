#include "rig/rig.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <glib/gi18n-lib.h>

static void
node_free (gpointer data)
{
  AnimNode *node = data;

  g_free (node->name);
  g_array_unref (node->rest);
  g_array_unref (node->channels);
  g_ptr_array_unref (node->meshes);
  g_clear_pointer (&node->skin, g_array_unref);
  g_free (node);
}

static void
mesh_free (gpointer data)
{
  AnimMesh *mesh = data;

  g_free (mesh->positions);
  g_free (mesh->corners);
  g_free (mesh->influences);
  g_free (mesh->targets);
  g_free (mesh);
}

AnimRig *
anim_rig_new (void)
{
  AnimRig *rig = g_new (AnimRig, 1);

  *rig = (AnimRig){ g_ptr_array_new_with_free_func (node_free),
                    g_ptr_array_new_with_free_func (mesh_free),
                    g_string_chunk_new (256),
                    .tilt = 15,
                    .turn = 35,
                    .order = g_array_new (FALSE, FALSE, sizeof (int)),
                    .rest = g_array_new (FALSE, FALSE, sizeof (double)) };
  return rig;
}

void
anim_rig_free (AnimRig *rig)
{
  g_ptr_array_unref (rig->nodes);
  g_ptr_array_unref (rig->meshes);
  g_string_chunk_free (rig->words);
  g_array_unref (rig->order);
  g_array_unref (rig->rest);
  g_free (rig);
}

AnimNode *
anim_rig_add_node (AnimRig *rig, const char *name, int n_weights, GError **error)
{
  static const int ones[] = { ANIM_SLOT_QUATERNION + 3, ANIM_SLOT_SCALE,     ANIM_SLOT_SCALE + 1,
                              ANIM_SLOT_SCALE + 2,      ANIM_SLOT_VISIBLE,   ANIM_SLOT_COLOUR,
                              ANIM_SLOT_COLOUR + 1,     ANIM_SLOT_COLOUR + 2 };

  if (rig->nodes->len >= ANIM_MAX_RIG_NODES || n_weights > ANIM_MAX_CHANNELS)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("A rig can have at most %d nodes, each with %d morph targets"),
                 ANIM_MAX_RIG_NODES, ANIM_MAX_CHANNELS);
      return NULL;
    }

  AnimNode *node = g_new (AnimNode, 1);

  *node = (AnimNode){ anim_text_make_name (name),
                      (int) rig->nodes->len,
                      -1,
                      .full_colour = 1,
                      .axes = { { 1, 1, 1 }, { 1, 1, 1 }, { 2, 1, 0 } },
                      .before = ANIM_SPACE_IDENTITY,
                      .least_turn = -INFINITY,
                      .most_turn = INFINITY,
                      .aim = ANIM_SPACE_IDENTITY,
                      .rest = g_array_new (FALSE, TRUE, sizeof (double)),
                      .channels = g_array_new (FALSE, FALSE, sizeof (AnimChannel)),
                      .meshes = g_ptr_array_new () };
  g_array_set_size (node->rest, (guint) (ANIM_SLOT_WEIGHTS + n_weights));
  for (gsize i = 0; i < G_N_ELEMENTS (ones); i++)
    *anim_node_get_rest (node, ones[i]) = 1;
  *anim_node_get_rest (node, ANIM_SLOT_LEVEL) = -1;
  g_ptr_array_add (rig->nodes, node);
  return node;
}

int
anim_node_find_channel (const AnimNode *node, const char *property, int component)
{
  for (int i = 0; i < (int) node->channels->len; i++)
    if (anim_node_get_channel (node, i)->component == component
        && g_str_equal (anim_node_get_channel (node, i)->property, property))
      return i;
  return -1;
}

int
anim_rig_provide_channel (AnimRig *rig, AnimNode *node, AnimChannel channel, GError **error)
{
  int index = anim_node_find_channel (node, channel.property, channel.component);
  int count = anim_channel_count_components (&channel);

  if (index >= 0)
    return index;
  if (node->channels->len >= ANIM_MAX_CHANNELS)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("“%s” has more than the limit of %d channels"), node->name,
                 ANIM_MAX_CHANNELS);
      return -1;
    }
  if (channel.slot == ANIM_SLOT_NONE)
    channel.slot = (int) g_array_set_size (node->rest, node->rest->len + (guint) count)->len - count;
  g_assert (count >= 1 && count <= ANIM_MAX_COMPONENTS && channel.slot + count <= (int) node->rest->len);

  g_autofree char *title = anim_text_make_name (channel.title);

  channel.property = g_string_chunk_insert_const (rig->words, channel.property);
  channel.title = g_string_chunk_insert_const (rig->words, title);
  return (int) g_array_append_val (node->channels, channel)->len - 1;
}

AnimMesh *
anim_rig_add_mesh (AnimRig *rig)
{
  AnimMesh *mesh = g_new0 (AnimMesh, 1);

  mesh->colour = (AnimColour){ 0.8, 0.8, 0.8, 1 };
  g_ptr_array_add (rig->meshes, mesh);
  return mesh;
}

gboolean
anim_rig_show_mesh (AnimRig *rig, AnimNode *node, AnimMesh *mesh, GError **error)
{
  /* Vertices that no triangle uses are posed all the same. */
  rig->n_triangles += MAX (MAX (mesh->n_triangles, mesh->n_vertices / 3), 1);
  g_ptr_array_add (node->meshes, mesh);
  return rig->n_triangles <= ANIM_MAX_TRIANGLES
         || anim_fail (error, ANIM_ERROR_LIMIT, _ ("A rig can have at most %d triangles"), ANIM_MAX_TRIANGLES);
}

void
anim_mesh_make_box (AnimMesh *mesh, AnimSpace map)
{
  static const guint32 corners[] = { 0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5 };

  mesh->n_vertices = 8;
  mesh->n_triangles = G_N_ELEMENTS (corners) / 3;
  mesh->corners = g_memdup2 (corners, sizeof corners);
  mesh->positions = g_new (float, (gsize) 3 * mesh->n_vertices);
  for (gsize i = 0; i < mesh->n_vertices; i++)
    {
      AnimVector corner =
          anim_space_apply (&map, (AnimVector){ i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i & 4 ? 0.5 : -0.5 });

      memcpy (mesh->positions + 3 * i, (float[]){ (float) corner.x, (float) corner.y, (float) corner.z },
              3 * sizeof (float));
    }
}

/* For each node, one above it, or else itself. */
int *
anim_rig_dup_tops (const AnimRig *rig)
{
  int *tops = g_new (int, rig->nodes->len);

  for (int i = 0; i < (int) rig->nodes->len; i++)
    tops[i] = anim_rig_get_node (rig, i)->parent < 0 ? i : anim_rig_get_node (rig, i)->parent;
  return tops;
}

gboolean
anim_node_join (AnimNode *node, int parent, int *tops)
{
  int top = parent;

  while (tops[top] != top)
    {
      tops[top] = tops[tops[top]];
      top = tops[top];
    }
  if (node->parent >= 0 || top == node->index)
    return FALSE;
  node->parent = tops[node->index] = parent;
  return TRUE;
}

/* Depth first. Nodes in a loop are never reached. */
static void
put_in_order (AnimRig *rig)
{
  int count = (int) rig->nodes->len;
  g_autofree int *first_child = g_new (int, (gsize) count + 1); /* the last is for the roots */
  g_autofree int *next = g_new (int, (gsize) count + 1);

  for (int i = 0; i <= count; i++)
    first_child[i] = next[i] = -1;
  for (int i = count - 1; i >= 0; i--)
    {
      int parent = anim_rig_get_node (rig, i)->parent < 0 ? count : anim_rig_get_node (rig, i)->parent;

      next[i] = first_child[parent];
      first_child[parent] = i;
    }
  for (int at = first_child[count]; at >= 0;)
    {
      g_array_append_val (rig->order, at);
      if (first_child[at] >= 0)
        {
          at = first_child[at];
          continue;
        }
      while (next[at] < 0 && anim_rig_get_node (rig, at)->parent >= 0)
        at = anim_rig_get_node (rig, at)->parent;
      at = next[at];
    }
}

gboolean
anim_rig_finish (AnimRig *rig, GError **error)
{
  for (guint i = 0; i < rig->nodes->len; i++)
    {
      AnimNode *node = rig->nodes->pdata[i];

      node->first_slot = (int) rig->rest->len;
      g_array_append_vals (rig->rest, node->rest->data, node->rest->len);
    }
  put_in_order (rig);
  return rig->order->len == rig->nodes->len
         || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("One of its nodes is inside itself"));
}

int
anim_rig_find_node (const AnimRig *rig, const char *name)
{
  for (int i = 0; i < (int) rig->nodes->len; i++)
    if (g_str_equal (anim_rig_get_node (rig, i)->name, name))
      return i;
  return -1;
}

int
anim_rig_find_camera (const AnimRig *rig)
{
  for (int i = 0; i < (int) rig->nodes->len; i++)
    if (anim_rig_get_node (rig, i)->lens != ANIM_LENS_NONE)
      return i;
  return -1;
}
