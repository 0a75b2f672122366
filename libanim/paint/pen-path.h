/* Turns pen samples into a smooth line: steadies them, then runs a curve through them. */
#pragma once

#include "base/geometry.h"

typedef struct
{
  double x, y;
  double pressure;       /* 0 to 1; a mouse presses fully */
  double time;           /* in seconds from any moment; 0 throughout if unknown */
  double tilt_x, tilt_y; /* the way the barrel leans, each from -1 to 1 */
} AnimPenSample;

static inline double
anim_pen_distance (AnimPenSample a, AnimPenSample b)
{
  return hypot (b.x - a.x, b.y - a.y);
}

AnimPenSample anim_pen_between (AnimPenSample a, AnimPenSample b, double part);

/* The stabiliser: where the pen drags a brush that is tied to it, which does not move while the string is
 * slack. */
AnimPoint anim_pen_pull (AnimPoint brush, AnimPenSample pen, double string);

/* Receives the line as short straight pieces. */
typedef void (*AnimPathFunc) (AnimPenSample from, AnimPenSample to, gpointer data);

/* A plain value: finishing a copy shows where the line would end if the pen lifted now. */
typedef struct
{
  double smoothing, string, spacing;
  AnimPenSample pen, pulled, steadied;
  AnimPenSample knots[3]; /* the newest last; the line is drawn as far as knots[1] */
  int n_knots;
} AnimPenPath;

/* smoothing is the distance over which the hand's shake is averaged out. Moves shorter than spacing do not bend
 * the line. */
void anim_pen_path_init (AnimPenPath *path, double smoothing, double string, double spacing);

void anim_pen_path_add (AnimPenPath *path, AnimPenSample sample, AnimPathFunc func, gpointer data);

/* Draws the rest of the line: to the end of the string, or if lifted right up to the pen. */
void anim_pen_path_finish (AnimPenPath *path, gboolean lifted, AnimPathFunc func, gpointer data);
