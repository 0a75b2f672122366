/* The line that a brush follows: the pen's path, with a clean landing and tapered ends. */
#pragma once

#include "paint/brush.h"

typedef struct
{
  AnimPenSample pen;
  double along; /* the line, in pixels */
  double share; /* of the width that the taper leaves */
} AnimLinePoint;

typedef void (*AnimLineFunc) (gpointer data, AnimLinePoint from, AnimLinePoint to);

typedef struct
{
  AnimBrush brush;
  GArray *landing; /* the first samples, until the pen is under way; then NULL */
  AnimPenPath path;
  GArray *held; /* AnimLinePoint, from the last one handed on: lifting the pen could still taper them */
} AnimLine;

void anim_line_init (AnimLine *line, const AnimBrush *brush);
void anim_line_clear (AnimLine *line);

/* Hands on, in short straight pieces, what later samples can no longer change. */
void anim_line_add (AnimLine *line, AnimPenSample sample, AnimLineFunc func, gpointer data);

/* Hands on the rest, and leaves the line as it is. Lifting the pen takes up the stabiliser's string and tapers
 * the end. */
void anim_line_trace_rest (const AnimLine *line, gboolean lifted, AnimLineFunc func, gpointer data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnimLine, anim_line_clear)
