/* What a scene's rig does to shapes. A frame is worked out when it is first asked for, by any thread, and is
 * then kept with the rig layer. So an edit to the rig costs nothing for the frames that are not looked at. */
#pragma once

#include "curve/sampled.h"
#include "doc/scene.h"

/* One link's values, in the scene's own pixels, times scale and plus shift. */
typedef struct
{
  AnimLayer *rig;
  AnimContent *motion;
  int link;
  int part; /* 1 for the translation of a link that carries, and otherwise 0 */
  AnimValue scale, shift;
} AnimSceneFeed;

/* For any frame outside those, it is as on the nearest. */
AnimContent *anim_scene_rig_ref_motion (AnimLayer *rig, AnimFrames frames);

/* One pose for ever, which is not kept with the rig. */
AnimContent *anim_scene_motion_new_still (AnimLayer *rig, const double *pose, AnimRate rate, int frame);

/* Lends the curve of the input that plays a link's keys. */
AnimCurve *anim_scene_motion_get_clock (AnimContent *motion, int link);

/* For AnimParam.driven. It takes references of its own. */
AnimContent *anim_scene_feed_new (const AnimSceneFeed *feed);

/* Whether driven, which may be NULL, was made from that. */
gboolean anim_scene_feed_matches (AnimContent *driven, const AnimSceneFeed *feed);

/* After which it changes no more. */
AnimTime anim_scene_feed_get_end (AnimContent *driven);

/* Whether any of its feeds is scaled or shifted, as those of a drawing's top shapes are with the shot. */
gboolean anim_shape_follows_the_shot (AnimLayer *shape);
