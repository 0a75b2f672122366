#include "doc/scene-motion.h"

#include "doc/scene-pose.h"

#define VALUES_A_LINK 2

/* It does not hold its rig, which holds it. */
typedef struct
{
  struct AnimContentData content;
  AnimFrames frames;
  GPtrArray *clocks; /* AnimCurve or NULL, for each link */
  gpointer *rows;    /* for each frame: NULL until it is set, atomically, to every link's AnimValues */
} Motion;

typedef struct
{
  struct AnimContentData content;
  AnimSceneFeed of;
} Feed;

static cairo_matrix_t
keep_taken_parts (cairo_matrix_t world, const AnimSceneLink *link)
{
  double across = hypot (world.xx, world.yx);
  cairo_matrix_t taken = link->takes_position ? anim_affine_move (world.x0, world.y0) : ANIM_NO_AFFINE;

  if (link->takes_rotation && link->takes_scale)
    return (cairo_matrix_t){ world.xx, world.yx, world.xy, world.yy, taken.x0, taken.y0 };
  if (link->takes_rotation)
    cairo_matrix_rotate (&taken, atan2 (world.yx, world.xx));
  if (link->takes_scale)
    cairo_matrix_scale (&taken, across,
                        across > 0 ? (world.xx * world.yy - world.xy * world.yx) / across
                                   : hypot (world.xy, world.yy));
  return taken;
}

static void
measure (AnimLayer *layer, const AnimSceneLink *link, const double *pose, const AnimSpace *worlds,
         AnimTime time, AnimValue out_values[static VALUES_A_LINK])
{
  const AnimNode *node = anim_rig_get_node (anim_layer_get_rig (layer), link->node);

  if (link->type == ANIM_LINK_CHANNEL)
    {
      const AnimChannel *channel = anim_node_get_channel (node, link->channel);

      for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
        out_values->v[c] =
            link->factor * anim_pose_get (pose, node, channel->slot)[MIN (c, channel->width - 1)];
      return;
    }

  cairo_matrix_t carry = keep_taken_parts (anim_space_flatten (worlds[link->node]), link);
  cairo_matrix_t placing = anim_scene_rig_get_matrix (layer);
  AnimValue offset = anim_layer_evaluate (layer, ANIM_PARAM_OFFSET, time);

  if (!isfinite (carry.xx + carry.yx + carry.xy + carry.yy + carry.x0 + carry.y0))
    carry = (cairo_matrix_t){ 0 };
  out_values[0] = (AnimValue){ { carry.xx - 1, carry.yx, carry.xy, carry.yy - 1 } };
  out_values[1] = (AnimValue){ { carry.x0 + offset.v[0] / placing.xx, carry.y0 + offset.v[1] / placing.yy } };
}

static AnimValue *
row_new (AnimLayer *rig, const double *pose, AnimTime time)
{
  GArray *links = anim_layer_get_scene (rig)->links;
  g_autofree AnimSpace *worlds = anim_pose_dup_worlds (anim_layer_get_rig (rig), pose);
  AnimValue *row = g_new0 (AnimValue, VALUES_A_LINK * (gsize) links->len + 1);

  for (gsize l = 0; l < links->len; l++)
    if (g_array_index (links, AnimSceneLink, l).type != ANIM_LINK_CLOCK)
      measure (rig, &g_array_index (links, AnimSceneLink, l), pose, worlds, time, row + VALUES_A_LINK * l);
  return row;
}

/* Two threads may both work it out, and get the same. */
static AnimValue
get_value (const AnimSceneFeed *feed, int index)
{
  const Motion *motion = (const Motion *) feed->motion;

  if (!g_atomic_pointer_get (&motion->rows[index]))
    {
      AnimTime time = anim_frames_get_time (motion->frames, index);
      g_autofree double *pose = anim_scene_rig_dup_pose (feed->rig, motion->frames.rate, time);
      AnimValue *row = row_new (feed->rig, pose, time);

      if (!g_atomic_pointer_compare_and_exchange (&motion->rows[index], NULL, row))
        g_free (row);
    }
  return (
      (const AnimValue *) g_atomic_pointer_get (&motion->rows[index]))[VALUES_A_LINK * feed->link + feed->part];
}

static AnimCurve *
ref_clock (AnimLayer *rig, int input)
{
  const AnimParam *param = &anim_scene_rig_get_parameters (rig)->params[ANIM_INPUT_PARAM (input)];

  return param->curve ? anim_curve_ref (param->curve)
                      : anim_curve_new (1, 0, &(AnimCurveKey){ { ANIM_TIME_ZERO }, param->value }, 1);
}

static void
motion_clear (gpointer data)
{
  Motion *motion = data;

  for (guint i = 0; i < motion->clocks->len; i++)
    g_clear_pointer ((AnimCurve **) &motion->clocks->pdata[i], anim_curve_unref);
  g_ptr_array_unref (motion->clocks);
  for (int i = 0; i < motion->frames.count; i++)
    g_free (motion->rows[i]);
  g_free (motion->rows);
}

static Motion *
motion_new (AnimLayer *rig, AnimFrames frames)
{
  static const AnimContentType type = { "motion", motion_clear };
  GArray *links = anim_layer_get_scene (rig)->links;
  Motion motion = { { &type }, frames, g_ptr_array_new (), g_new0 (gpointer, frames.count) };

  for (guint l = 0; l < links->len; l++)
    {
      const AnimSceneLink *link = &g_array_index (links, AnimSceneLink, l);

      g_ptr_array_add (motion.clocks,
                       link->type == ANIM_LINK_CLOCK ? (gpointer) ref_clock (rig, link->input) : NULL);
    }
  return g_atomic_rc_box_dup (sizeof motion, &motion);
}

AnimContent *
anim_scene_rig_ref_motion (AnimLayer *rig, AnimFrames frames)
{
  AnimContent *motion = anim_scene_rig_recall (rig, frames);

  return motion ? motion : anim_scene_rig_remember (rig, frames, &motion_new (rig, frames)->content);
}

AnimContent *
anim_scene_motion_new_still (AnimLayer *rig, const double *pose, AnimRate rate, int frame)
{
  Motion *motion = motion_new (rig, (AnimFrames){ rate, frame, 1 });

  motion->rows[0] = row_new (rig, pose, anim_time_from_frame (frame, rate));
  return &motion->content;
}

AnimCurve *
anim_scene_motion_get_clock (AnimContent *motion, int link)
{
  return ((const Motion *) motion)->clocks->pdata[link];
}

/* Between two frames it goes in a straight line. */
static AnimValue
feed_evaluate (AnimContent *content, AnimTime time)
{
  const AnimSceneFeed *feed = &((const Feed *) content)->of;
  AnimFrames frames = ((const Motion *) feed->motion)->frames;
  double place = fmin (fmax (anim_time_to_frames (time, frames.rate) - frames.first, 0), frames.count - 1);
  int index = (int) floor (place + 1e-6);
  AnimValue value = get_value (feed, index);
  AnimValue next = place - index > 1e-6 ? get_value (feed, index + 1) : value;

  for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
    value.v[c] =
        (value.v[c] + (next.v[c] - value.v[c]) * (place - index)) * feed->scale.v[c] + feed->shift.v[c];
  return value;
}

static void
feed_clear (gpointer feed)
{
  anim_content_unref (((Feed *) feed)->of.motion);
  anim_layer_unref (((Feed *) feed)->of.rig);
}

AnimContent *
anim_scene_feed_new (const AnimSceneFeed *feed)
{
  static const AnimContentType type = { "feed", feed_clear, .evaluate = feed_evaluate };
  Feed own = { { &type }, *feed };

  anim_layer_ref (feed->rig);
  anim_content_ref (feed->motion);
  return (AnimContent *) g_atomic_rc_box_dup (sizeof own, &own);
}

gboolean
anim_scene_feed_matches (AnimContent *driven, const AnimSceneFeed *feed)
{
  const AnimSceneFeed *own = driven ? &((const Feed *) driven)->of : NULL;
  gboolean same = own && own->motion == feed->motion && own->link == feed->link && own->part == feed->part;

  for (int c = 0; same && c < ANIM_MAX_COMPONENTS; c++)
    same = own->scale.v[c] == feed->scale.v[c] && own->shift.v[c] == feed->shift.v[c];
  return same;
}

AnimTime
anim_scene_feed_get_end (AnimContent *driven)
{
  AnimFrames frames = ((const Motion *) ((const Feed *) driven)->of.motion)->frames;

  return anim_frames_get_time (frames, frames.count - 1);
}

gboolean
anim_shape_follows_the_shot (AnimLayer *shape)
{
  for (int p = 0; p < anim_kind_count_params (shape->kind); p++)
    {
      const Feed *feed = (const Feed *) shape->params[p].driven;

      for (int c = 0; feed && c < anim_kind_get_param (shape->kind, p)->n_components; c++)
        if (feed->of.scale.v[c] != 1 || feed->of.shift.v[c] != 0)
          return TRUE;
    }
  return FALSE;
}
