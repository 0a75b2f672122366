/* Turns what a scene's rig does into plain keys. */
#pragma once

#include "doc/scene.h"

/* Gives the shape a key on each frame where a scene changes it, and unties it from that. Those inside it stay
 * as they are. */
void anim_shape_draft_bake (AnimLayerDraft *shape, AnimDoc *doc);

/* Adds a copy of the scene's group that needs no rig, and hides the scene. Its meshes become a vector layer,
 * with a drawing for each pose in the playback range. */
AnimDoc *anim_doc_bake_scene (AnimDoc *doc, AnimId rig, AnimId *out_copy, GError **error);
