/* A document evaluated at one frame: a flat list of what to blend, with every curve resolved. Frames that look
 * the same have plans with the same key, so a hold is rendered once. */
#pragma once

#include "doc/doc.h"

/* Positions are in 1/256 of a pixel. */
#define ANIM_SUBPIXELS 256

typedef struct
{
  int x, y;                   /* whole pixels */
  int x_fraction, y_fraction; /* 0 to ANIM_SUBPIXELS - 1, added to those */
} AnimShift;

/* Lays one picture on those before it. The picture is the steps just before this one, stacked on transparency,
 * if n_inside is not 0; otherwise `fill`, except where the surface has tiles. */
typedef struct
{
  AnimBlend blend;
  int n_inside;
  AnimPixel fill;
  AnimSurface *surface; /* may be NULL */
  AnimShift shift;
  AnimPixel tint; /* transparent for none */
} AnimStep;

typedef const struct AnimPlanData
{
  int width, height;
  guint64 key;
  AnimConversion *conversion; /* applied to the finished picture; may be NULL */
  GArray *steps;              /* AnimStep, bottom first */
} AnimPlan;

typedef struct
{
  int before, after;                  /* how many drawings on each side */
  double opacity;                     /* of the nearest, 0 to 1; farther ones fade */
  AnimColour before_tint, after_tint; /* sRGB; alpha is the strength */
  AnimId layer;                       /* has skins besides those whose switch is on */
} AnimOnionSkins;

/* All zeros means the document as it is, in its own colour space. */
typedef struct
{
  const AnimOnionSkins *onion_skins;
  const AnimColour *background; /* sRGB; goes behind the finished picture, in place of the document's own */
  const AnimColour *matte;      /* sRGB; goes behind everything */
  GArray *only_layers;          /* AnimId: these with what is inside them, shown even if hidden */
  gboolean to_srgb;
} AnimPlanOptions;

/* Touches no pixels and no disk. options may be NULL. */
AnimPlan *anim_plan_new (AnimDoc *doc, int frame, const AnimPlanOptions *options);

AnimPlan *anim_plan_ref (AnimPlan *plan);
void anim_plan_unref (AnimPlan *plan);

/* All about a step that does not depend on where it is or which surface it shows. */
guint64 anim_step_get_style_key (const AnimStep *step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimPlan, anim_plan_unref)
