/* Poses a rig by the clips that its strips play. */
#include "doc/rig-layer.h"

#include "doc/scene-pose.h"

#define SLACK 1e-5 /* seconds */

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
