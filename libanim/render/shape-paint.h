/* Private to shape-effect.c: paints resolved shapes with Cairo. */
#pragma once

#include "doc/image.h"
#include "doc/shape.h"

typedef struct
{
  GArray *stops; /* in the document's colour space */
  cairo_matrix_t to_gradient;
} ShapePaint;

/* A shape with its curves resolved. Those inside a group follow it. */
typedef struct
{
  AnimLayer *shape;
  int n_inside;
  cairo_matrix_t matrix;
  AnimRect reach;
  double opacity;
  guint64 key;                        /* of its look, without those inside it */
  GArray *outline, *stroked, *dashes; /* NULL for a group */
  AnimImage *image;                   /* NULL unless it has pixels or a placeholder to paint */
  guint32 *converted;
  ShapePaint paints[ANIM_N_PARTS];
} ShapeItem;

/* With all that is inside it, on a context whose origin is the corner of area. */
void shape_item_paint (const ShapeItem *item, AnimTime time, cairo_t *cr, AnimRect area);
