#pragma once

#include "paint/pen-path.h"
#include "pixel/pixel.h"

#define ANIM_MIN_BRUSH_SIZE 1
#define ANIM_MAX_BRUSH_SIZE 500

typedef struct
{
  double size;       /* the line's width at full pressure, in pixels */
  double hardness;   /* 1 is a crisp edge; 0 fades out from the middle */
  double smoothing;  /* in pixels; see pen-path.h */
  AnimColour colour; /* in the document's space; its alpha is the opacity of the whole stroke */
  gboolean erases;
} AnimBrush;

/* The ink brush: marks one straight piece of its line on a coverage (coverage.h). */
void anim_ink_mark (GHashTable *coverage, const AnimBrush *brush, AnimPenSample from, AnimPenSample to);
