/* Private to render/: the state shared by the files that build a plan. */
#pragma once

#include "base/matrix.h"
#include "doc/camera.h"
#include "doc/shapes.h"
#include "effect/effect.h"
#include "pixel/sampler.h"
#include "render/plan.h"

/* A layer whose picture is being planned for a clone of it. */
typedef struct AnimCloning
{
  AnimId source;
  const struct AnimCloning *outer;
  int *n_left; /* of ANIM_MAX_CLONINGS, shared by all under the outermost */
} AnimCloning;

typedef struct
{
  AnimDoc *doc;
  int frame;
  AnimTime time;
  AnimPlanOptions options;
  GArray *steps;
  const AnimOffPegs *off_pegs; /* moves every picture; may be NULL */
  guint backdrop;              /* the first of the steps that the next is laid on */
  const AnimCloning *cloning;  /* may be NULL */
  const AnimLens *lens;        /* may be NULL */
  AnimRect enlarged;           /* what the canvas fills, if there is a lens but no camera; otherwise empty */
  double depth;                /* of the layer being planned */
  gboolean is_skin;
} AnimPlanner;

/* A layer's settings combined with those of the groups around it. */
typedef struct
{
  AnimPoint origin;
  AnimBlend blend;
  gboolean chosen; /* its own content is to be shown */
} AnimPlacing;

/* How one kind is planned: a layer by add, and a mask by change. Listed in plan-layers.c. */
typedef struct
{
  void (*add) (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing);

  /* The steps from first on are the picture of the mask's layer, before its offset, stacked on transparency. It
   * leaves what the mask makes of that. strength is the mask's opacity times its visibility, and is above 0. */
  void (*change) (AnimPlanner *planner, AnimLayer *mask, guint first, double strength);
} AnimKindPlanner;

extern const AnimKindPlanner anim_plan_paint, anim_plan_transparency_mask;
extern const AnimKindPlanner anim_plan_transform_mask, anim_plan_baked_frames;
extern const AnimKindPlanner anim_plan_fill, anim_plan_clone, anim_plan_filter_layer, anim_plan_filter_mask;
extern const AnimKindPlanner anim_plan_vector;
extern const AnimKindPlanner anim_plan_file, anim_plan_reference, anim_plan_camera, anim_plan_rig;

/* planner.c: steps. Whatever is given an effect or a product consumes it. */

GArray *anim_planner_steps_new (void);

/* A plan that takes over steps. */
AnimPlan *anim_plan_new_from_steps (GArray *steps, int width, int height, AnimConversion *conversion);

AnimPixel anim_planner_get_pixel (const AnimPlanner *planner, AnimColour srgb);
void anim_planner_add_fill (AnimPlanner *planner, AnimPixel fill);

/* drawing is NULL for a blank. */
void anim_planner_add_drawing (AnimPlanner *planner, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend,
                               AnimPixel tint);
void anim_planner_add_surface (AnimPlanner *planner, AnimSurface *surface, AnimPoint origin, AnimBlend blend);

/* Adds the steps from first on once more. */
void anim_planner_repeat_steps (AnimPlanner *planner, guint first);

/* Takes the steps from first on out, as the input of an effect. */
AnimPlan *anim_planner_take_steps (AnimPlanner *planner, guint first);
void anim_planner_add_effect (AnimPlanner *planner, AnimEffect *effect, AnimPlan *const *inputs, int n_inputs,
                              AnimPoint origin, AnimBlend blend);

/* These change the picture that the steps from first on make. A matrix that only moves needs no effect. */
void anim_planner_apply (AnimPlanner *planner, guint first, AnimEffect *effect);
void anim_planner_project (AnimPlanner *planner, guint first, const AnimMatrix *matrix, AnimSampling sampling);
void anim_planner_move (AnimPlanner *planner, guint first, AnimPoint by);

/* Makes the steps from first on into one picture. */
void anim_planner_close_group (AnimPlanner *planner, guint first, AnimBlend blend, AnimPixel tint);

/* Makes them into one that hides what is below as far as it is dark. */
void anim_planner_close_stencil (AnimPlanner *planner, guint first, double strength);

/* Fades from the steps between first and second to those from second on. */
void anim_planner_close_fade (AnimPlanner *planner, guint first, guint second, double part);

/* plan-camera.c. These change the steps from first on as the lens sees them: into its picture, or into the
 * plane of the layer being planned. */

void anim_planner_look_through (AnimPlanner *planner, guint first);
void anim_planner_level (AnimPlanner *planner, guint first);

/* plan-layers.c */

/* Adds a drawing of any type, which is NULL for a blank. */
typedef void (*AnimDrawingPlanFunc) (AnimPlanner *planner, AnimLayer *layer, AnimDrawing *drawing,
                                     AnimPoint origin, AnimBlend blend);

/* What the layer's sheet shows, which in a fade is two drawings. func is NULL for drawings of pixels. */
void anim_planner_add_exposed (AnimPlanner *planner, AnimLayer *layer, AnimDrawingPlanFunc func,
                               AnimPoint origin, AnimBlend blend);

gboolean anim_planner_shows_reference (const AnimPlanner *planner, AnimLayer *layer);

/* The layers of a group, without its masks. */
void anim_planner_add_children (AnimPlanner *planner, AnimLayer *group, const AnimPlacing *placing);

/* A layer's content through its masks, placed as told and not by its own settings. */
void anim_planner_add_picture (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing);

/* plan-vector.c */

/* shapes may be NULL. */
void anim_planner_add_shapes (AnimPlanner *planner, AnimLayer *layer, AnimShapes *shapes, AnimPoint origin,
                              AnimBlend blend);

/* Whether its picture is shapes, or a blur or a glow of nothing else. */
gboolean anim_step_draws_shapes (const AnimStep *step);

/* If the steps from first on are only shapes and flat colours, has them drawn through a matrix that has no
 * perspective, so that they stay sharp. */
gboolean anim_planner_redraw_shapes (AnimPlanner *planner, guint first, const AnimMatrix *matrix);

/* onion-skins.c */
void anim_planner_add_onion_skins (AnimPlanner *planner, AnimLayer *layer, AnimPoint origin, guint16 opacity);
