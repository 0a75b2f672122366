/* A scene's skinned meshes as shapes, so that they are drawn as sharply as the rest. */
#pragma once

#include "doc/scene.h"

/* A group without an id, as in AnimShapes, in the pixels of the rig layer. The shapes have no ids either.
 * *out_key is the same wherever they look the same, and so are their figures' serial numbers. */
AnimLayer *anim_scene_rig_new_meshes (AnimLayer *rig, const double *pose, guint64 *out_key);
