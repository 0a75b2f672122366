/* When layers start to repeat themselves, and so how many frames of them have to be baked. */
#pragma once

#include "doc/track.h"

/* Cycles that take longer than this, and than the playback range, to line up are not kept. */
#define ANIM_MAX_BAKED_LAP 1000

/* From frame `settled` on, some tracks do the same every `lap` frames. lap is 0 if that takes too long. */
typedef struct
{
  int settled, lap;
} AnimRhythm;

/* tracks is an array of AnimTrack. */
AnimRhythm anim_tracks_find_rhythm (AnimDoc *doc, GArray *tracks);

/* Of all that root shows, through its clones, references and rigs too. inout_tracks starts as root's own, and
 * gains those of the clones' sources. */
AnimRhythm anim_layer_find_rhythm (AnimDoc *doc, AnimLayer *root, GArray *inout_tracks);

/* Whether it is a reference that is part of the picture. */
gboolean anim_layer_is_baked_reference (AnimLayer *layer);
