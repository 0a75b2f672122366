/* Poses a scene's rig: its state machines, then its bars, and then its rules.
 *
 * Machines and physics are stepped from rest at time 0 at a fixed rate, so a pose does not depend on which were
 * asked for before it. The rig layer remembers the state four times a second, and any thread may ask. */
#pragma once

#include "curve/sampled.h"
#include "doc/scene.h"

/* It is freed with g_free. */
double *anim_scene_rig_dup_pose (AnimLayer *rig, AnimRate rate, AnimTime time);

/* Applies the rules that need no past. It does nothing for a rig without a scene. */
void anim_scene_rig_constrain (AnimLayer *rig, double *pose, AnimTime time);

/* How many steps have been simulated for this layer so far. */
gsize anim_scene_rig_count_steps (AnimLayer *rig);

/* Something that was worked out from the layer for those frames, and is kept with it. Both give a reference:
 * the first to that or else NULL, and the second to motion, which it consumes. */
AnimContent *anim_scene_rig_recall (AnimLayer *rig, AnimFrames frames);
AnimContent *anim_scene_rig_remember (AnimLayer *rig, AnimFrames frames, AnimContent *motion);
