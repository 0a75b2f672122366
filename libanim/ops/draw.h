/* Gradients and shapes, and the selections that have the same outlines. Points are on the canvas. */
#pragma once

#include "ops/work.h"
#include "paint/brush.h"
#include "paint/mask-edit.h"

typedef struct
{
  AnimPoint from, to;
  AnimColour first, last; /* sRGB */
  gboolean radial;
} AnimGradient;

/* Takes an AnimGradient, and lays it over the selection, or else the canvas. */
AnimDoc *anim_work_draw_gradient (AnimWork *work, gconstpointer gradient, GError **error);

typedef enum
{
  ANIM_SHAPE_LINE,
  ANIM_SHAPE_RECTANGLE,
  ANIM_SHAPE_ELLIPSE,
} AnimShapeKind;

/* As actions and settings spell them. Indexed by AnimShapeKind, and ending in NULL. */
extern const char *const anim_shape_names[];

/* An array of AnimPoint, from two ends or opposite corners. A closed shape ends where it starts. */
GArray *anim_shape_outline_new (AnimShapeKind kind, AnimPoint from, AnimPoint to);

typedef struct
{
  AnimShapeKind kind;
  AnimPoint from, to;
  AnimBrush brush; /* its colour is sRGB */
  gboolean filled; /* in the brush's colour, and not drawn with it */
  gboolean smooth; /* the edge of one that is filled */
} AnimShape;

/* Takes an AnimShape. */
AnimDoc *anim_work_draw_shape (AnimWork *work, gconstpointer shape, GError **error);

typedef struct
{
  GArray *points; /* AnimPoint */
  gboolean smooth;
  AnimMaskMode mode;
} AnimOutline;

/* Takes an AnimOutline. */
AnimDoc *anim_work_select_outline (AnimWork *work, gconstpointer outline, GError **error);
