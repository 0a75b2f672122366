/* Aims a rig layer's view so that all its poses are seen. */
#include "doc/rig-layer.h"

#include "doc/scene.h"

/* Framing looks at this many poses in all, and at about this many of the vertices of each. */
#define FRAMED_POSES 32
#define FRAMED_VERTICES 4000
#define SCREEN_ROOM 0.48

static void
add_figure (const AnimNode *node, const AnimSpace *world, GArray *points)
{
  AnimVector ends[] = { anim_space_get_column (world, 3),
                        anim_space_apply (world, (AnimVector){ 0, node->size, 0 }) };

  if (node->figure == ANIM_FIGURE_JOINT || node->figure == ANIM_FIGURE_LIGHT)
    g_array_append_vals (points, ends, node->figure == ANIM_FIGURE_JOINT ? 2 : 1);
  for (int i = 0; node->figure == ANIM_FIGURE_BOX && i < 8; i++)
    {
      double half = 0.9 * node->size; /* with room for its name */

      ends[0] = anim_space_apply (
          world, (AnimVector){ i & 1 ? half : -half, i & 2 ? half : -half, i & 4 ? half : -half });
      g_array_append_vals (points, ends, 1);
    }
}

static void
add_points (const AnimRig *rig, const double *pose, gboolean with_joints, GArray *points)
{
  g_autofree AnimSpace *worlds = anim_pose_dup_worlds (rig, pose);
  guint stride = (guint) (rig->n_triangles / FRAMED_VERTICES + 1);

  for (int i = 0; i < (int) rig->nodes->len; i++)
    {
      const AnimNode *node = anim_rig_get_node (rig, i);

      if (rig->has_stand_ins ? *anim_pose_get (pose, node, ANIM_SLOT_POSED) != 0
                             : with_joints || node->figure != ANIM_FIGURE_JOINT)
        add_figure (node, &worlds[i], points);
      for (guint m = 0; m < node->meshes->len && anim_pose_shows (rig, pose, i); m++)
        {
          const AnimMesh *mesh = node->meshes->pdata[m];
          g_autofree AnimVector *vertices = anim_pose_dup_vertices (pose, worlds, node, mesh);

          for (guint v = 0; v < mesh->n_vertices; v += stride)
            g_array_append_val (points, vertices[v]);
        }
    }
}

static GArray *
list_framed_clips (AnimLayer *layer, int clip)
{
  GArray *clips = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (int)), &clip, clip >= 0);

  for (int i = 0; clip < 0 && i < anim_layer_count_layers (layer) && clips->len < FRAMED_POSES; i++)
    {
      AnimLayer *strip = anim_layer_get_child (layer, i);
      int index = strip->kind->is_strip ? anim_layer_get_setting (strip, ANIM_CLIP_STRIP_PARAM_CLIP) : G_MAXINT;

      if (index < anim_library_count_clips (anim_layer_get_library (layer)))
        g_array_append_val (clips, index);
    }
  return clips;
}

void
anim_rig_draft_frame (AnimLayerDraft *layer, int clip, AnimTime time)
{
  if (anim_layer_get_scene (layer))
    return;

  AnimLibrary *library = anim_layer_get_library (layer);
  const AnimRig *rig = library->source->rig;
  g_autoptr (GArray) clips = list_framed_clips (layer, clip);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (AnimVector));
  gboolean with_joints =
      rig->n_triangles == 0 || anim_layer_get_setting (layer, ANIM_RIG_PARAM_STYLE) != ANIM_RIG_MODEL;
  int steps = MAX (FRAMED_POSES / (int) (MAX (clips->len, 1) + rig->n_triangles / 100000), 1);
  const double *size = layer->params[ANIM_RIG_PARAM_SIZE].value.v;
  AnimOrbit orbit = anim_rig_layer_get_orbit (layer, time);
  int counts[ANIM_N_FIGURES] = { 0 };

  for (guint i = 0; i < clips->len; i++)
    for (int step = 0; step <= steps; step++)
      {
        AnimDoc *doc = anim_library_get_clip (library, g_array_index (clips, int, i));
        double frames = anim_time_to_frames (anim_clip_get_length (doc), doc->rate) * step / steps;
        g_autofree double *pose =
            anim_library_dup_pose (library, g_array_index (clips, int, i), doc,
                                   anim_time_add (doc->start, anim_time_from_frames (frames, doc->rate)), -1);

        add_points (rig, pose, with_joints, points);
        anim_pose_count_figures (rig, pose, counts);
      }

  double room = counts[ANIM_FIGURE_WIDGET] > 0 && points->len > 0 && anim_rig_layer_get_camera (layer) < 0
                    ? SCREEN_ROOM
                    : 0;

  if (points->len == 0)
    add_points (rig, (const double *) rig->rest->data, TRUE, points);
  anim_orbit_frame (&orbit, points, (1 - room) * size[0] / size[1]);
  anim_layer_draft_set_number (layer, ANIM_RIG_PARAM_ROOM, room);
  anim_layer_draft_set_value (layer, ANIM_RIG_PARAM_CENTRE,
                              (AnimValue){ { orbit.centre.x, orbit.centre.y, orbit.centre.z } });
  anim_layer_draft_set_number (layer, ANIM_RIG_PARAM_RADIUS, orbit.radius);
}
