#pragma once

#include "paint/pen-path.h"
#include "pixel/pixel.h"

#define ANIM_MIN_BRUSH_SIZE 1
#define ANIM_MAX_BRUSH_SIZE 500

typedef enum
{
  ANIM_BRUSH_INK,
  ANIM_BRUSH_PENCIL,
  ANIM_BRUSH_PIXEL,
  ANIM_BRUSH_AIRBRUSH,
  ANIM_BRUSH_MYPAINT,
  ANIM_N_BRUSH_KINDS
} AnimBrushKind;

typedef const struct AnimMybData AnimMyb; /* myb.h */

/* A plain value. With only a size, a hardness and a colour it is the ink. */
typedef struct
{
  double size;       /* the line's width at full pressure, in pixels */
  double hardness;   /* 1 is a crisp edge; 0 fades out from the middle */
  double smoothing;  /* in pixels; see pen-path.h */
  AnimColour colour; /* in the document's space; its alpha is the opacity of the whole stroke */
  gboolean erases;
  gboolean behind; /* paints only where the drawing lets it show through */

  AnimBrushKind kind;
  AnimMyb *myb; /* for ANIM_BRUSH_MYPAINT */

  /* From 0 to 1. */
  double dryness;  /* 1 less the flow: the paint that one pass holds back, and more passes make up */
  double evenness; /* at 1, pressure does not change the width */
  double tilt;     /* how much leaning the pen counts */
  double taper;

  double string;       /* the stabiliser's, in pixels; see pen-path.h */
  double screen_pixel; /* its size on the canvas; 0 stands for 1 */
  gboolean exact;      /* the samples are a figure's points, and not a hand's */
  gboolean coarse;     /* they are a mouse's, at whole pixels of the screen */
  gboolean straight;   /* the stroke is one line, from its first sample to its latest */
} AnimBrush;

/* The same brush for a polyline with no times: an even line that goes through every sample. */
AnimBrush anim_brush_for_shapes (AnimBrush brush);

/* Where a brush touches the canvas. */
typedef struct
{
  AnimPoint centre;
  double radius;
  double lean;           /* from 0 on the point to 1 on the side */
  double flatness, turn; /* an ellipse is narrower by this share across an axis at this angle, in radians */
  gboolean square;
} AnimNib;

AnimNib anim_brush_get_nib (const AnimBrush *brush, AnimPenSample pen);

static inline double
anim_brush_get_screen_pixel (const AnimBrush *brush)
{
  return brush->screen_pixel > 0 ? brush->screen_pixel : 1;
}
