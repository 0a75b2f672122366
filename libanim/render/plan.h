/* A document evaluated at one frame: a flat list of what to blend, with every curve resolved. Frames that look
 * the same have plans with the same key, so a hold is rendered once. */
#pragma once

#include "render/onion-skins.h"

/* Positions are in 1/256 of a pixel. */
#define ANIM_SUBPIXELS 256

typedef struct
{
  int x, y;                   /* whole pixels */
  int x_fraction, y_fraction; /* 0 to ANIM_SUBPIXELS - 1, added to those */
} AnimShift;

/* See product.h. */
typedef struct AnimProduct AnimProduct;

/* Lays one picture on those before it. The picture is the steps just before this one, stacked on transparency,
 * if n_inside is not 0; otherwise its product, or else `fill`, except where the surface has tiles.
 *
 * A step with a fade is different. The steps inside it are two runs, each laid on the pictures before, and its
 * result is a weighted sum of the two. */
typedef struct
{
  AnimBlend blend;
  int n_inside;
  AnimPixel fill;
  AnimSurface *surface; /* may be NULL, as may the next */
  AnimProduct *product;
  AnimShift shift;
  double turn;      /* radians by which the surface is turned about its origin, before the shift */
  AnimPixel tint;   /* transparent for none */
  gboolean stencil; /* the picture counts as opaque where it is dark, and elsewhere as transparent */
  guint16 fade;     /* the weight of the second run, up to ANIM_ONE */
  int n_in_first_run;
  double depth; /* of its layer, for the camera while the plan is made */
} AnimStep;

typedef const struct AnimPlanData
{
  int width, height;
  guint64 key;
  AnimConversion *conversion; /* applied to the finished picture; may be NULL */
  GArray *steps;              /* AnimStep, bottom first */
} AnimPlan;

typedef enum
{
  ANIM_REFERENCES_EXPORTED, /* those whose switch says so, and any that is asked for by name */
  ANIM_REFERENCES_ALL,
  ANIM_REFERENCES_NONE,
} AnimReferences;

/* A clip on a stage (stage.h), which poses its rig in place of the strips: by frame, on the shot's shot_frame.
 */
typedef struct
{
  AnimDoc *clip; /* may be NULL */
  int frame, shot_frame;
} AnimPosing;

/* All zeros means the document as it is, in its own colour space. */
typedef struct
{
  const AnimOnionSkins *onion_skins;
  const AnimColour *background; /* sRGB; goes behind the finished picture, in place of the document's own */
  const AnimColour *matte;      /* sRGB; goes behind everything */
  GArray *only_layers; /* AnimId: these with what is inside them, shown even if hidden, unless by keys */
  gboolean solo;       /* the same for the layers whose solo switch is on, if any */
  gboolean to_srgb;
  gboolean camera;       /* looks through it, if the document has one */
  int width, height;     /* to scale the camera's picture to; 0 for its own size */
  gboolean placeholders; /* stand in for linked files that cannot be read, which are otherwise errors */
  AnimReferences references;
  AnimLayer *root; /* in place of the document's own, where clones still find their sources */
  AnimPosing posing;
} AnimPlanOptions;

static inline gboolean
anim_plan_options_choose (const AnimPlanOptions *options)
{
  return options->only_layers || options->solo;
}

/* Touches no pixels and no disk. options may be NULL. A clip on a stage is shown in its shot. */
AnimPlan *anim_plan_new (AnimDoc *doc, int frame, const AnimPlanOptions *options);

/* One layer through its masks, on its own plane: without its offset, opacity and blend, and even if hidden. */
AnimPlan *anim_plan_new_of_picture (AnimDoc *doc, AnimLayer *layer, int frame);

/* One layer alone, where its masks and the groups around it put it. */
AnimPlan *anim_plan_new_as_seen (AnimDoc *doc, AnimLayer *layer, int frame);

/* The same picture, with that area of its plane for a canvas. */
AnimPlan *anim_plan_new_of_area (AnimPlan *plan, AnimRect area);

AnimPlan *anim_plan_ref (AnimPlan *plan);
void anim_plan_unref (AnimPlan *plan);

/* With references of its own. */
AnimStep anim_step_copy (const AnimStep *step);

/* Whether its picture has a place, by its shift. */
static inline gboolean
anim_step_is_placed (const AnimStep *step)
{
  return step->surface || step->product;
}

/* Whether it only lays its picture over the backdrop, at full strength. */
gboolean anim_step_is_plain (const AnimStep *step);

/* The pixels of the canvas that an area of the step's picture reaches; and those of its picture that an area of
 * the canvas shows. */
AnimRect anim_step_find_reach (const AnimStep *step, AnimRect area);
AnimRect anim_step_find_source (const AnimStep *step, AnimRect area);

/* From a point of the canvas to the step's surface, and back. */
AnimPoint anim_step_to_surface (const AnimStep *step, AnimPoint point);
AnimPoint anim_step_to_canvas (const AnimStep *step, AnimPoint point);

/* All about a step that does not depend on where it is or which surface it shows. */
guint64 anim_step_get_style_key (const AnimStep *step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimPlan, anim_plan_unref)
