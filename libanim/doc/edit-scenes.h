/* Putting scenes into shots. */
#pragma once

#include "doc/edit-layers.h"
#include "doc/scene.h"

/* A shot of the scene's size, rate and length, with a layer to draw on above it. */
AnimDoc *anim_doc_new_of_scene (AnimClipSource *source, AnimId *out_rig, GError **error);

/* In a group that is fitted to the canvas. It starts at frame 0. */
AnimDoc *anim_doc_add_scene (AnimDoc *doc, AnimClipSource *source, AnimPlace place, AnimId *out_rig,
                             GError **error);

/* In place of that rig's scene. Layers of other kinds that were put into its group stay. */
AnimDoc *anim_doc_replace_scene (AnimDoc *doc, AnimId rig, AnimClipSource *source, AnimId *out_rig,
                                 GError **error);

/* Without the layers that replacing the scene would leave in place. */
AnimDoc *anim_doc_keep_only_scene (AnimDoc *doc, AnimId rig);

/* Gives the scene's shapes the anchors that its source now has for them. */
AnimDoc *anim_doc_renew_scene_anchors (AnimDoc *doc, AnimId rig);
