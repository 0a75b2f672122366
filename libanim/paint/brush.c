#include "paint/engine.h"
#include "paint/myb.h"

/* The lightest touch still leaves this share of the full width. */
#define LIGHTEST 0.04

/* A pen in a writing grip leans less than the first of these, and one that shades as much as the second. */
#define UPRIGHT 0.35
#define FLAT 0.8
#define SIDE_WIDTHS 4.0

AnimBrush
anim_brush_for_shapes (AnimBrush brush)
{
  brush.smoothing = brush.string = brush.taper = brush.tilt = brush.screen_pixel = 0;
  brush.straight = FALSE;
  brush.exact = TRUE;
  return brush;
}

const AnimEngine *
anim_brush_get_engine (const AnimBrush *brush)
{
  static const AnimEngine *const engines[ANIM_N_BRUSH_KINDS] = {
    &anim_ink_engine, &anim_pencil_engine, &anim_pixel_engine, &anim_spray_engine, &anim_myb_engine,
  };

  /* Ink covers at once; to build up, it has to be sprayed. */
  return brush->kind == ANIM_BRUSH_INK && brush->dryness > 0 ? &anim_spray_engine : engines[brush->kind];
}

static AnimNib
get_pixel_nib (const AnimBrush *brush, AnimPenSample pen)
{
  double half = MAX (round (brush->size), 1) / 2;

  return (AnimNib){ { floor (pen.x - half + 0.5) + half, floor (pen.y - half + 0.5) + half },
                    half,
                    .square = TRUE };
}

static AnimNib
get_myb_nib (const AnimBrush *brush, AnimPenSample pen)
{
  AnimNib nib = { { pen.x, pen.y }, brush->size / 2 };

  if (!anim_myb_varies (brush->myb, MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_ANGLE))
    {
      nib.flatness = 1 - 1 / brush->myb->values[MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_RATIO];
      nib.turn = brush->myb->values[MYPAINT_BRUSH_SETTING_ELLIPTICAL_DAB_ANGLE] * G_PI / 180;
    }
  return nib;
}

AnimNib
anim_brush_get_nib (const AnimBrush *brush, AnimPenSample pen)
{
  if (brush->kind == ANIM_BRUSH_PIXEL)
    return get_pixel_nib (brush, pen);
  if (brush->kind == ANIM_BRUSH_MYPAINT)
    return get_myb_nib (brush, pen);

  double least = LIGHTEST + (1 - LIGHTEST) * brush->evenness;
  double radius = brush->size / 2 * (least + (1 - least) * CLAMP (pen.pressure, 0, 1));
  double tilt = hypot (pen.tilt_x, pen.tilt_y);
  double part = CLAMP ((tilt - UPRIGHT) / (FLAT - UPRIGHT), 0, 1);
  double lean = part * part * (3 - 2 * part) * brush->tilt;
  double wider = MIN (radius * lean * SIDE_WIDTHS, MAX (ANIM_MAX_BRUSH_SIZE / 2.0 - radius, 0));
  /* The side of a lead lies under the barrel, so the mark spreads that way from the point. */
  double shift = wider / MAX (tilt, UPRIGHT);

  return (AnimNib){ { pen.x + pen.tilt_x * shift, pen.y + pen.tilt_y * shift }, radius + wider, lean };
}
