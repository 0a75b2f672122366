/* Turns pen samples into a smooth line: steadies them, then runs a curve through them. */
#pragma once

#include <glib.h>

typedef struct
{
  double x, y;
  double pressure; /* 0 to 1; a mouse presses fully */
} AnimPenSample;

/* Receives the line as short straight pieces. */
typedef void (*AnimPathFunc) (AnimPenSample from, AnimPenSample to, gpointer data);

/* A plain value: finishing a copy shows where the line would end if the pen lifted now. */
typedef struct
{
  double smoothing;
  AnimPenSample pen, steadied;
  AnimPenSample knots[3]; /* the newest last; the line is drawn as far as knots[1] */
  int n_knots;
} AnimPenPath;

/* smoothing is the distance over which the hand's shake is averaged out. */
void anim_pen_path_init (AnimPenPath *path, double smoothing);

void anim_pen_path_add (AnimPenPath *path, AnimPenSample sample, AnimPathFunc func, gpointer data);

/* Draws the rest of the line, right up to the pen. */
void anim_pen_path_finish (AnimPenPath *path, AnimPathFunc func, gpointer data);
