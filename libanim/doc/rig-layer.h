/* A rig layer draws a library's rig. Inside it are clip strips, which pose the rig, and drivers, which make
 * other layers follow it. */
#pragma once

#include "doc/library.h"
#include "doc/strip.h"
#include "rig/sight.h"

extern const AnimKind anim_kind_rig, anim_kind_clip_strip;

typedef enum
{
  ANIM_RIG_MODEL, /* or the stick figure, if it has no meshes */
  ANIM_RIG_BONES,
  ANIM_RIG_BOTH,
} AnimRigStyle;

enum
{
  ANIM_RIG_PARAM_EXPORTED = ANIM_N_COMMON_PARAMS,
  ANIM_RIG_PARAM_STYLE,
  ANIM_RIG_PARAM_NAMES,
  ANIM_RIG_PARAM_OWN_CAMERA,
  ANIM_RIG_PARAM_TURN, /* degrees, as are the next two */
  ANIM_RIG_PARAM_TILT,
  ANIM_RIG_PARAM_FIELD,
  ANIM_RIG_PARAM_ZOOM, /* percent */
  ANIM_RIG_PARAM_SKIN_STEP,
  ANIM_RIG_PARAM_TRAIL,  /* a node's index, or -1 */
  ANIM_RIG_PARAM_CENTRE, /* of the ball that it is seen around */
  ANIM_RIG_PARAM_RADIUS,
  ANIM_RIG_PARAM_MIDDLE, /* of its picture, on the layer */
  ANIM_RIG_PARAM_SIZE,
  ANIM_RIG_PARAM_ROOM, /* the part of that width, on the right, that is left for a PSX screen */

  ANIM_CLIP_STRIP_PARAM_INFLUENCE = ANIM_STRIP_PARAM_VOLUME,  /* percent */
  ANIM_CLIP_STRIP_PARAM_FADE_IN = ANIM_STRIP_PARAM_MUTED + 1, /* frames */
  ANIM_CLIP_STRIP_PARAM_CLIP,                                 /* its index in the library */
  ANIM_CLIP_STRIP_PARAM_LAP,                                  /* anim_library_get_lap, kept up to date */
};

/* NULL unless the layer is a rig. */
static inline AnimLibrary *
anim_layer_get_library (AnimLayer *layer)
{
  return layer && layer->kind == &anim_kind_rig ? (AnimLibrary *) layer->data : NULL;
}

static inline const AnimRig *
anim_layer_get_rig (AnimLayer *layer)
{
  return anim_layer_get_library (layer)->source->rig;
}

/* Lends them, topmost first. */
GPtrArray *anim_doc_list_rigs (AnimDoc *doc);

/* The layer if it is a rig, or the rig that it is inside, or else NULL. */
AnimLayer *anim_doc_get_rig_around (AnimDoc *doc, AnimId layer);

/* The view that it has while it does not look through its own camera. */
AnimOrbit anim_rig_layer_get_orbit (AnimLayer *layer, AnimTime time);

/* The pose must have the camera's place, if that is looked through. */
AnimSight anim_rig_layer_get_sight (AnimLayer *layer, const double *pose, AnimTime time);

/* The camera's node if it is looked through, and otherwise -1. */
int anim_rig_layer_get_camera (AnimLayer *layer);

/* The frame after the last of its bars. */
int anim_rig_layer_get_end (AnimLayer *layer, AnimRate rate);

/* rig-posing.c */

/* Moves a pose part of the way to a clip's, in the channels that the clip has keys for. Where only is not
 * negative, no more is posed than that node's place needs. */
void anim_pose_add_clip (double *pose, AnimClipSource *source, AnimDoc *clip, AnimTime time, double part,
                         int only);

/* From rest, by one clip alone and the clip that resets it. clip stands for the library's at index. */
double *anim_library_dup_pose (AnimLibrary *library, int index, AnimDoc *clip, AnimTime time, int only);

/* When a bar that repeats stops doing so, in seconds: at the start of the first bar after its end that itself
 * holds or repeats. Infinite if there is none. */
double anim_rig_layer_find_takeover (AnimLayer *layer, const AnimStrip *strip, AnimRate rate);

/* By its strips. Those that hold their last pose come first, in order of ending; then the others, bottom first.
 * The second starts from rest, and takes in all else that moves a scene's rig. */
void anim_rig_layer_add_strips (AnimLayer *layer, AnimRate rate, AnimTime time, int only, double *pose);
double *anim_rig_layer_dup_pose (AnimLayer *layer, AnimRate rate, AnimTime time, int only);

/* rig-framing.c */

/* Sets its centre and radius so that all poses of the clip, or for -1 of every clip that is placed, are seen.
 */
void anim_rig_draft_frame (AnimLayerDraft *layer, int clip, AnimTime time);
