#include "doc/rig-layer.h"

#include "doc/edit-layers.h"
#include "doc/scene-pose.h"

#include <glib/gi18n-lib.h>

/* Framing looks at this many poses in all, and at about this many of the vertices of each. */
#define FRAMED_POSES 32
#define FRAMED_VERTICES 4000

#define SCREEN_ROOM 0.48
#define SLACK 1e-5 /* seconds */

static const char *const style_names[] = { "model", "bones", "both", NULL };
static const char *const style_titles[] = { N_ ("Model"), N_ ("Bones"), N_ ("Model and Bones"), NULL };

static const AnimParamSpec rig_params[] = {
  { "exported", N_ ("Show in Exports"), ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },
  { "style", N_ ("Show"), ANIM_PARAM_CHOICE, 0, 1, 0, 0, ANIM_RIG_BOTH, NULL, style_names, style_titles },
  { "names", N_ ("Names of Nodes"), ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },
  { "own-camera", N_ ("Through Its Camera"), ANIM_PARAM_SWITCH, ANIM_PARAM_UNLISTED, 1, 0, 0, 1 },
  { "turn", N_ ("Turn"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 0, -36000, 36000, "°" },
  { "tilt", N_ ("Tilt"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 0, -90, 90, "°" },
  { "field", N_ ("Perspective"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 0, 0, 120, "°" },
  { "zoom", N_ ("Zoom"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 100, 1, 10000, "%" },
  { "skin-step", N_ ("Frames a Skin"), ANIM_PARAM_NUMBER, 0, 1, 2, 1, 100 },
  { "trail", N_ ("Trail"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 1, -1, -1, ANIM_MAX_RIG_NODES },
  { "centre", N_ ("Centre"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 3, 0, -FLT_MAX, FLT_MAX },
  { "radius", N_ ("Radius"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 1, 1, 1e-9, FLT_MAX },
  { "middle", N_ ("Middle"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 2, 0, -ANIM_MAX_COORDINATE,
    ANIM_MAX_COORDINATE },
  { "size", N_ ("Size"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 2, 1, 1, ANIM_MAX_CANVAS },
  { "room", N_ ("Room"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 1, 0, 0, 1 },
};

static void
rescale_rig (AnimLayerDraft *layer, AnimPoint factor, AnimPoint shift)
{
  AnimValue middle = layer->params[ANIM_RIG_PARAM_MIDDLE].value;
  AnimValue size = layer->params[ANIM_RIG_PARAM_SIZE].value;

  anim_layer_draft_set_value (
      layer, ANIM_RIG_PARAM_MIDDLE,
      (AnimValue){ { middle.v[0] * factor.x + shift.x, middle.v[1] * factor.y + shift.y } });
  anim_layer_draft_set_value (layer, ANIM_RIG_PARAM_SIZE,
                              (AnimValue){ { size.v[0] * factor.x, size.v[1] * factor.y } });
}

/* A scene is seen as it is. */
static gboolean
uses (AnimLayer *layer, int param)
{
  return !anim_layer_get_scene (layer) || param < ANIM_RIG_PARAM_OWN_CAMERA || param > ANIM_RIG_PARAM_ZOOM;
}

const AnimKind anim_kind_rig = {
  .name = "rig",
  .title = N_ ("Rig"),
  .icon = "rig",
  .data = &anim_content_library,
  .exported_param = ANIM_RIG_PARAM_EXPORTED,
  .own_params = rig_params,
  .n_own_params = G_N_ELEMENTS (rig_params),
  .uses = uses,
  .rescale = rescale_rig,
};

static const AnimParamSpec strip_params[] = {
  ANIM_STRIP_TIMING_PARAMS,
  { "influence", N_ ("Influence"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 100, 0, 100, "%" },
  { "muted", N_ ("Muted"), ANIM_PARAM_SWITCH, ANIM_PARAM_STATE, 1, 0, 0, 1 },
  { "fade-in", N_ ("Frames to Blend In"), ANIM_PARAM_NUMBER, ANIM_PARAM_FRAMES, 1, 0, 0, ANIM_MAX_FRAME },
  { "clip", N_ ("Clip"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 1, 0, 0, ANIM_MAX_CLIPS },
  { "lap", N_ ("Length"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 1, 0, 0, ANIM_MAX_MEDIA_SECONDS },
};

const AnimKind anim_kind_clip_strip = {
  .name = "clip",
  .title = N_ ("Clip"),
  .icon = "clip",
  .holder = &anim_kind_rig,
  .is_strip = TRUE,
  .stands_apart = TRUE,
  .unused_params =
      ANIM_UNUSED_BY_MASKS | ANIM_PARAM_BIT (ANIM_PARAM_OPACITY) | ANIM_PARAM_BIT (ANIM_PARAM_OFFSET),
  .own_params = strip_params,
  .n_own_params = G_N_ELEMENTS (strip_params),
};

static void
list_rigs (AnimLayer *group, GPtrArray *rigs)
{
  for (int i = anim_layer_count_layers (group) - 1; i >= 0; i--)
    if (anim_layer_get_child (group, i)->kind == &anim_kind_rig)
      g_ptr_array_add (rigs, group->children->pdata[i]);
    else
      list_rigs (anim_layer_get_child (group, i), rigs);
}

GPtrArray *
anim_doc_list_rigs (AnimDoc *doc)
{
  GPtrArray *rigs = g_ptr_array_new ();

  list_rigs (doc->root, rigs);
  return rigs;
}

AnimLayer *
anim_doc_get_rig_around (AnimDoc *doc, AnimId layer)
{
  AnimPath path = anim_doc_find_path (doc, layer);

  for (int i = 0; i < path.length; i++)
    if (path.layers[i]->kind == &anim_kind_rig)
      return path.layers[i];
  return NULL;
}

static gboolean
is_needed (const AnimRig *rig, int node, int only)
{
  while (only > -1 && only != node)
    only = anim_rig_get_node (rig, only)->parent < 0 ? -2 : anim_rig_get_node (rig, only)->parent;
  return only > -2;
}

void
anim_pose_add_clip (double *pose, AnimClipSource *source, AnimDoc *clip, AnimTime time, double part, int only)
{
  for (int i = 0; i < anim_layer_count_children (clip->root); i++)
    {
      AnimLayer *layer = anim_layer_get_child (clip->root, i);
      const AnimNode *node = anim_rig_get_node (source->rig, ANIM_NODE_OF (layer));

      if (!is_needed (source->rig, node->index, only))
        continue;
      for (int c = 0; c < (int) node->channels->len; c++)
        if (layer->params[ANIM_CHANNEL_PARAM (c)].curve)
          anim_pose_blend (pose, node, anim_node_get_channel (node, c),
                           anim_layer_evaluate (layer, ANIM_CHANNEL_PARAM (c), time), part);
    }
}

static void
add_with_reset (double *pose, AnimLibrary *library, int index, AnimDoc *clip, AnimTime time, double part,
                int only)
{
  int reset = anim_library_get_info (library, index)->reset;

  if (reset >= 0)
    anim_pose_add_clip (pose, library->source, anim_library_get_clip (library, reset),
                        anim_library_get_clip (library, reset)->start, part, only);
  anim_pose_add_clip (pose, library->source, clip, time, part, only);
}

double *
anim_library_dup_pose (AnimLibrary *library, int index, AnimDoc *clip, AnimTime time, int only)
{
  double *pose = anim_pose_new (library->source->rig);

  add_with_reset (pose, library, index, clip, time, 1, only);
  return pose;
}

/* What one strip adds to a pose. */
typedef struct
{
  double order;
  int clip;
  double source, part;
} Playing;

double
anim_rig_layer_find_takeover (AnimLayer *layer, const AnimStrip *strip, AnimRate rate)
{
  double first = INFINITY;

  for (int i = 0; strip->after >= ANIM_AFTER_LOOP && i < anim_layer_count_layers (layer); i++)
    {
      AnimLayer *child = anim_layer_get_child (layer, i);
      AnimStrip other = child->kind->is_strip && !anim_layer_is_hidden (child)
                            ? anim_layer_get_strip (child, rate)
                            : (AnimStrip){ 0 };

      if (other.after != ANIM_AFTER_NOTHING
          && other.start > fmax (strip->start, strip->start + strip->length - SLACK))
        first = fmin (first, other.start);
    }
  return first;
}

static gboolean
find_playing (AnimLayer *rig, AnimLayer *layer, AnimRate rate, AnimTime time, Playing *out_playing)
{
  AnimStrip strip = anim_layer_get_strip (layer, rate);
  double seconds = anim_time_to_seconds (time);
  double fade = layer->params[ANIM_CLIP_STRIP_PARAM_FADE_IN].value.v[0] * rate.den / rate.num;
  AnimPass pass;

  *out_playing =
      (Playing){ strip.start + strip.length, anim_layer_get_setting (layer, ANIM_CLIP_STRIP_PARAM_CLIP),
                 strip.reverse ? strip.in : strip.out,
                 anim_layer_get_visibility (layer, time)
                     * (fade > 0 ? CLAMP ((seconds - strip.start) / fade, 0, 1) : 1)
                     * anim_layer_evaluate (layer, ANIM_CLIP_STRIP_PARAM_INFLUENCE, time).v[0] / 100 };
  if (out_playing->part <= 0 || anim_layer_get_setting (layer, ANIM_STRIP_PARAM_MUTED))
    return FALSE;

  double takeover = anim_rig_layer_find_takeover (rig, &strip, rate);
  gboolean is_taken_over = seconds >= takeover - SLACK;

  /* It finishes its lap below the other, or what only it moves would be left halfway. */
  if (is_taken_over && anim_strip_find_pass (&strip, takeover - SLACK, &pass))
    seconds = fmin (seconds, pass.end - SLACK);
  if (!anim_strip_find_pass (&strip, seconds, &pass))
    return strip.after == ANIM_AFTER_HOLD && seconds > strip.start;
  out_playing->order = is_taken_over ? takeover : INFINITY;
  out_playing->source = pass.source + (seconds - pass.start) * pass.speed;
  return TRUE;
}

static int
compare_playing (gconstpointer a, gconstpointer b)
{
  return (((const Playing *) a)->order > ((const Playing *) b)->order)
         - (((const Playing *) a)->order < ((const Playing *) b)->order);
}

void
anim_rig_layer_add_strips (AnimLayer *layer, AnimRate rate, AnimTime time, int only, double *pose)
{
  AnimLibrary *library = anim_layer_get_library (layer);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Playing));
  Playing playing;

  for (int i = 0; i < anim_layer_count_layers (layer); i++)
    if (anim_layer_get_child (layer, i)->kind == &anim_kind_clip_strip
        && find_playing (layer, anim_layer_get_child (layer, i), rate, time, &playing)
        && playing.clip < anim_library_count_clips (library))
      g_array_append_val (all, playing);
  g_array_sort (all, compare_playing);
  for (guint i = 0; i < all->len; i++)
    {
      const Playing *each = &g_array_index (all, Playing, i);
      AnimDoc *clip = anim_library_get_clip (library, each->clip);
      AnimTime last = anim_clip_get_last_time (clip);
      AnimTime at = anim_time_add (
          clip->start, anim_time_from_frames (each->source * clip->rate.num / clip->rate.den, clip->rate));

      add_with_reset (pose, library, each->clip, clip, anim_time_compare (at, last) < 0 ? at : last, each->part,
                      only);
    }
}

double *
anim_rig_layer_dup_pose (AnimLayer *layer, AnimRate rate, AnimTime time, int only)
{
  if (anim_layer_get_scene (layer))
    return anim_scene_rig_dup_pose (layer, rate, time);

  double *pose = anim_pose_new (anim_layer_get_rig (layer));

  anim_rig_layer_add_strips (layer, rate, time, only, pose);
  return pose;
}

static AnimOrbit
orbit_of (AnimLayer *layer, AnimTime time)
{
  const double *centre = layer->params[ANIM_RIG_PARAM_CENTRE].value.v;

  return (AnimOrbit){ { centre[0], centre[1], centre[2] },
                      layer->params[ANIM_RIG_PARAM_RADIUS].value.v[0],
                      anim_layer_evaluate (layer, ANIM_RIG_PARAM_TURN, time).v[0],
                      anim_layer_evaluate (layer, ANIM_RIG_PARAM_TILT, time).v[0],
                      anim_layer_evaluate (layer, ANIM_RIG_PARAM_FIELD, time).v[0] };
}

int
anim_rig_layer_get_camera (AnimLayer *layer)
{
  return anim_layer_get_setting (layer, ANIM_RIG_PARAM_OWN_CAMERA)
             ? anim_rig_find_camera (anim_layer_get_rig (layer))
             : -1;
}

static AnimSight
get_flat_sight (AnimLayer *layer)
{
  cairo_matrix_t placing = anim_scene_rig_get_matrix (layer);

  return (AnimSight){ anim_space_scale ((AnimVector){ 1, -placing.yy / placing.xx, 1 }),
                      { placing.x0, placing.y0 },
                      placing.xx };
}

AnimSight
anim_rig_layer_get_sight (AnimLayer *layer, const double *pose, AnimTime time)
{
  g_assert (layer);
  if (anim_layer_get_scene (layer))
    return get_flat_sight (layer);

  AnimOrbit orbit = orbit_of (layer, time);
  const double *at = layer->params[ANIM_RIG_PARAM_MIDDLE].value.v;
  const double *size = layer->params[ANIM_RIG_PARAM_SIZE].value.v;
  AnimPoint middle = { at[0] - layer->params[ANIM_RIG_PARAM_ROOM].value.v[0] * size[0] / 2, at[1] };
  double height = size[1] * anim_layer_evaluate (layer, ANIM_RIG_PARAM_ZOOM, time).v[0] / 100;
  int camera = anim_rig_layer_get_camera (layer);

  return camera < 0
             ? anim_sight_from_orbit (&orbit, middle, height)
             : anim_sight_from_camera (anim_layer_get_rig (layer), pose, camera, orbit.radius, middle, height);
}

int
anim_rig_layer_get_end (AnimLayer *layer, AnimRate rate)
{
  int last = 0;

  for (int i = 0; i < anim_layer_count_layers (layer); i++)
    {
      AnimLayer *child = anim_layer_get_child (layer, i);
      AnimStrip strip = child->kind->is_strip ? anim_layer_get_strip (child, rate) : (AnimStrip){ 0 };
      int start = 0;
      int end = 0;

      anim_strip_get_frames (&strip, rate, &start, &end);
      last = CLAMP (end, last, ANIM_MAX_FRAME);
    }
  return last;
}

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
  AnimOrbit orbit = orbit_of (layer, time);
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
