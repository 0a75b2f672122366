/* The timeline's questions. A track is one row of keys on a layer, its drawings or one of its parameters, seen
 * in whole frames. Where a low frame rate puts several keys on one frame, the last is the one that shows. */
#pragma once

#include "doc/doc.h"

/* In place of a parameter's index: the layer's drawings. */
#define ANIM_DRAWINGS (-1)

typedef struct
{
  AnimDoc *doc;
  AnimLayer *layer;
  int param;
} AnimTrack;

/* Names a key, for selections and edits. */
typedef struct
{
  AnimId layer;
  int param;
  int frame;
} AnimKeyRef;

/* A layer that is not animated has no keys, and neither has a NULL one. */
int anim_track_count_keys (AnimTrack track);

int anim_track_get_frame (AnimTrack track, int index);

/* The index of the key in force at frame, or -1. */
int anim_track_find_key (AnimTrack track, int frame);

/* The index of the key that starts at frame, or -1. */
int anim_track_find_key_on (AnimTrack track, int frame);

/* The frame of the nearest key after or before frame, or -1. */
int anim_track_next_frame (AnimTrack track, int frame);
int anim_track_previous_frame (AnimTrack track, int frame);

/* The frame after the last of the hold that starts at frame. The last key's hold reaches the end of the range.
 */
int anim_track_hold_end (AnimTrack track, int frame);

/* The frame of the last key on any track, or 0. */
int anim_doc_get_last_key_frame (AnimDoc *doc);

int anim_key_ref_compare (gconstpointer first, gconstpointer second);
