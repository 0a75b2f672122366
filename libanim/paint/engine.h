/* What a kind of brush has to do. It leaves marks, and says what paint they stand for. Opacity, erasing,
 * painting behind, alpha lock and the selection are the stroke's business, and so the same for all. */
#pragma once

#include "paint/line.h"
#include "paint/marks.h"

/* An engine's state starts with this, and is otherwise zeros at first. */
typedef struct
{
  AnimBrush brush;
  AnimMarks *marks;
  int sheet; /* tells one drawing's paper from another's */
} AnimEngineState;

typedef struct
{
  gsize state_size;
  gsize mark_size; /* for each pixel */

  /* Whether the marks start as the drawing's own pixels and replace them, as smudging needs. May be NULL. */
  gboolean (*reworks) (const AnimBrush *brush);

  /* A state is copied byte by byte to try out the end of the line. These two are for one that owns something:
   * the first gives a copy its own. Both may be NULL. */
  void (*separate) (gpointer state);
  void (*clear) (gpointer state);

  /* Each piece starts where the last ended. There is at least one, of no length for a dot. */
  void (*mark) (gpointer state, AnimLinePoint from, AnimLinePoint to);
  void (*finish) (gpointer state); /* may be NULL */

  /* At full opacity. */
  void (*develop) (const AnimEngineState *state, const AnimMarkTile *tile, AnimPixel *out_paint);
} AnimEngine;

extern const AnimEngine anim_ink_engine, anim_pencil_engine, anim_pixel_engine, anim_spray_engine,
    anim_myb_engine;

const AnimEngine *anim_brush_get_engine (const AnimBrush *brush);

/* The brush's colour, as far as each of a tile's values from 0 to 1 covers its pixel. */
void anim_paint_from_coverage (const AnimBrush *brush, const float *coverage, AnimPixel *out_paint);

/* A develop function for marks that are such values. */
void anim_develop_coverage (const AnimEngineState *state, const AnimMarkTile *tile, AnimPixel *out_paint);

static inline AnimNib
anim_brush_get_tapered_nib (const AnimBrush *brush, AnimLinePoint point)
{
  AnimNib nib = anim_brush_get_nib (brush, point.pen);

  nib.radius *= point.share;
  return nib;
}

/* Unlike fminf and fmaxf, these vectorise. */
static inline float
anim_lesser (float a, float b)
{
  return a < b ? a : b;
}

static inline float
anim_greater (float a, float b)
{
  return a > b ? a : b;
}
