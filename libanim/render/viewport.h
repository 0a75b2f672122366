/* Where the picture lies on the screen, and the arithmetic of the gestures that move it. Screen points are in
 * device pixels, and angles in degrees clockwise. */
#pragma once

#include "base/geometry.h"

#define ANIM_MIN_ZOOM (1.0 / 64)
#define ANIM_MAX_ZOOM 128.0

/* The picture is scaled to whole screen pixels, then mirrored, then turned, all about its top left corner. */
typedef struct
{
  double zoom;
  double degrees; /* above -180, up to 180 */
  gboolean mirrored;
} AnimView;

typedef struct
{
  AnimView view;
  int width, height; /* of the picture */
  AnimPoint size;    /* of the screen area */
  AnimPoint corner;  /* where the picture's top left corner is; drawn at the nearest whole pixel */
} AnimViewport;

/* The size in screen pixels of a canvas side. The zoom is adjusted to make it whole. */
int anim_view_scale_length (int canvas_pixels, double zoom);

/* Whether the picture's edges run along the screen's. */
gboolean anim_view_is_square (AnimView view);

/* From the scaled picture to the screen and back, both measured from the corner. Exact for a square view. */
AnimPoint anim_view_orient (AnimView view, AnimPoint point);
AnimPoint anim_view_unorient (AnimView view, AnimPoint point);

AnimPoint anim_viewport_get_drawn_corner (const AnimViewport *port);
AnimPoint anim_viewport_to_screen (const AnimViewport *port, AnimPoint point);
AnimPoint anim_viewport_to_picture (const AnimViewport *port, AnimPoint point);

/* Changes the view, and puts the part of the picture that was at `from` at `to`. The zoom and the angle are
 * brought into range. */
void anim_viewport_move (AnimViewport *port, AnimView view, AnimPoint from, AnimPoint to);

/* Swaps the left and right of what is on the screen. */
void anim_viewport_mirror (AnimViewport *port);

/* Shows all of the picture, as it is turned. */
void anim_viewport_fit (AnimViewport *port);

/* Pans no more than it takes to have some of the picture on the screen. */
void anim_viewport_keep_in_sight (AnimViewport *port);

/* The nearest quarter turn if it is within a few degrees, and otherwise the angle itself. */
double anim_view_snap_turn (double degrees);

/* How far a point has gone round the origin, the short way. */
double anim_view_measure_turn (AnimPoint from, AnimPoint to);

/* Two fingers, on a screen or a touchpad. Start one with its first three members. */
typedef struct
{
  AnimViewport start;
  AnimPoint anchor; /* between the fingers, at the start */
  double scale;     /* since then, as are the rest */
  AnimPoint shift;
  double twist;
  double slack; /* the twist that was ignored, once it has begun to turn the view */
} AnimPinch;

/* Adds a step of the gesture. No pinch is free of twist, so the view turns only after a clear one. */
AnimViewport anim_pinch_step (AnimPinch *pinch, AnimPoint shift, double scale, double twist);

/* The same, from where the two fingers were and are. */
AnimViewport anim_pinch_follow (AnimPinch *pinch, const AnimPoint before[2], const AnimPoint after[2]);
