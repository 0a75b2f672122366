/* The poses before and after a frame, for stepping, flipping and onion skins. They are a layer's drawings as
 * its cycles show them, and for a group those of all inside it. Where no drawing ever changes, they are the
 * keys of the parameters. */
#pragma once

#include "doc/track.h"

typedef struct
{
  gboolean wraps; /* round the playback range, from within it */
  gboolean skips_blanks;
  guint labels; /* unless 0, only keys whose label has its bit set count; bit 0 is for no label */
} AnimNeighbourFilter;

/* Finds the first frames of up to wanted poses, nearest first, and gives their number. direction is 1 or -1. */
int anim_doc_find_neighbours (AnimDoc *doc, AnimLayer *layer, int frame, int direction,
                              AnimNeighbourFilter filter, int *out_frames, int wanted);
