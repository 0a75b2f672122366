/* The masks that move their layer's picture about. They work on the layer's own plane, before its offset. */
#pragma once

#include "deform/mapping.h"
#include "doc/doc.h"

/* The first three are those of AnimSampling. */
typedef enum
{
  ANIM_MASK_SAMPLING_SMOOTH,
  ANIM_MASK_SAMPLING_LINEAR,
  ANIM_MASK_SAMPLING_NEAREST,
  ANIM_MASK_SAMPLING_KRITA, /* linear, but a plain move goes by whole pixels */
} AnimMaskSampling;

/* Every transform mask has this one. */
#define ANIM_TRANSFORM_PARAM_SAMPLING ANIM_N_COMMON_PARAMS

extern const char *const anim_mask_sampling_names[], *const anim_mask_sampling_titles[];

#define ANIM_SAMPLING_PARAM_SPEC                                                                               \
  {                                                                                                            \
    "sampling", N_ ("Sampling"), ANIM_PARAM_CHOICE, 0, 1, 0, 0, ANIM_MASK_SAMPLING_KRITA, NULL,                \
        anim_mask_sampling_names, anim_mask_sampling_titles                                                    \
  }

/* How much wider than tall the shot has been stretched since the mask was made. */
#define ANIM_ASPECT_PARAM_SPEC                                                                                 \
  {                                                                                                            \
    "aspect", N_ ("Aspect"), ANIM_PARAM_NUMBER, ANIM_PARAM_RARE, 1, 1, 1e-4, 1e4                               \
  }

#define ANIM_UNUSED_BY_TRANSFORMS (ANIM_UNUSED_BY_MASKS | ANIM_PARAM_BIT (ANIM_PARAM_OFFSET))

/* free-mask.c. About its pivot it scales, shears, turns and tilts, in that order, and then it moves. Angles are
 * in degrees and scales in percent. */
extern const AnimKind anim_kind_free_mask;

enum
{
  ANIM_FREE_PARAM_X = ANIM_TRANSFORM_PARAM_SAMPLING + 1,
  ANIM_FREE_PARAM_Y,
  ANIM_FREE_PARAM_ROTATION,
  ANIM_FREE_PARAM_SCALE_X,
  ANIM_FREE_PARAM_SCALE_Y,
  ANIM_FREE_PARAM_SHEAR_X,
  ANIM_FREE_PARAM_SHEAR_Y,
  ANIM_FREE_PARAM_TILT_X,
  ANIM_FREE_PARAM_TILT_Y,
  ANIM_FREE_PARAM_PIVOT,
  ANIM_FREE_PARAM_DISTANCE,    /* of the eye, for tilts */
  ANIM_FREE_PARAM_TURN_CENTRE, /* from the pivot: Krita turns about one point and scales about another */
  ANIM_FREE_PARAM_ASPECT,
};

/* A strength below 1 brings every parameter that far from rest. */
AnimMatrix anim_free_mask_get_matrix (AnimLayer *mask, AnimTime time, double strength);

/* A pivot in the middle of what anim_transform_mask_estimate_input gives. owner may be NULL. */
AnimValue anim_free_mask_find_middle (AnimDoc *doc, AnimLayer *owner, AnimId mask, const AnimTime *time);

/* deform-masks.c. Each drawing of these is a deformation, and the sheet's fade leads from one to the next. A
 * blank is the picture at rest. Indexed by AnimDeformType. */
extern const AnimKind anim_kinds_of_deform_mask[ANIM_N_DEFORM_TYPES];
extern const AnimContentType anim_deform_content_types[ANIM_N_DEFORM_TYPES];

enum
{
  ANIM_CAGE_PARAM_ASPECT = ANIM_TRANSFORM_PARAM_SAMPLING + 1,
  ANIM_WARP_PARAM_RIGIDITY, /* a warp has the cage's too */
  ANIM_WARP_PARAM_FALLOFF,
  ANIM_GRID_PARAM_CROPS = ANIM_TRANSFORM_PARAM_SAMPLING + 1, /* of a mesh and a liquify */
};

/* These two take NULL. */
static inline gboolean
anim_layer_is_transform (AnimLayer *layer)
{
  return layer && anim_kind_get_family (layer->kind) == &anim_kind_free_mask;
}

static inline gboolean
anim_layer_is_deform_mask (AnimLayer *layer)
{
  return anim_layer_is_transform (layer) && layer->sheet;
}

static inline AnimDeformType
anim_deform_mask_get_type (AnimLayer *mask)
{
  return (AnimDeformType) (mask->kind - anim_kinds_of_deform_mask);
}

AnimContent *anim_content_new_for_deformation (AnimDeformation *deformation);
AnimDeformation *anim_content_get_deformation (AnimContent *content);

/* Makes it the one drawing of a new mask. */
void anim_deform_mask_draft_start (AnimLayerDraft *mask, AnimDocDraft *doc, AnimDeformation *deformation);

AnimDeformOptions anim_deform_mask_get_options (AnimLayer *mask, AnimTime time);

/* The control points that an edit at that time starts from, also between keys and on a blank. */
AnimDeformation *anim_deform_mask_dup_shape (AnimDoc *doc, AnimLayer *mask, AnimTime time);

/* For any of the six kinds. */
AnimMapping anim_transform_mask_get_mapping (AnimLayer *mask, AnimTime time, double strength);

/* On the frames where it has a drawing, that takes the place of all that its layer and the masks before it
 * show.
 */
extern const AnimKind anim_kind_baked_frames;

/* Lends the last of a layer's masks that does so at a time, or gives NULL. */
AnimLayer *anim_layer_find_baked_mask (AnimDoc *doc, AnimLayer *layer, AnimTime time);

/* Lends the drawing of a mask of baked frames, or NULL. Its keys do not hold: each acts on its own frame. */
AnimDrawing *anim_baked_mask_get_drawing (AnimDoc *doc, AnimLayer *mask, AnimTime time);

/* layer-bounds.c. The part of the plane that is drawn on as a layer's picture reaches one of its masks, or if
 * it has no such mask passes them all: at a time, or if that is NULL in any drawing. It never waits for the
 * disk, and takes the canvas where it cannot tell. */
AnimRect anim_transform_mask_estimate_input (AnimLayer *owner, AnimId mask, const AnimTime *time,
                                             AnimRect canvas);
