/* The timeline's questions. A track is one row of keys on a layer, its drawings or one of its parameters, seen
 * in whole frames. Where a low frame rate puts several keys on one frame, the last is the one that shows. */
#pragma once

#include "doc/doc.h"

/* In place of a parameter's index: the layer's drawings. */
#define ANIM_DRAWINGS (-1)
/* Later than every frame, and safe to add to. */
#define ANIM_FOR_EVER (G_MAXINT / 4 + 1)

typedef struct
{
  AnimDoc *doc;
  AnimLayer *layer;
  int param;
} AnimTrack;

/* One frame of one track. */
typedef struct
{
  AnimId layer;
  int param;
  int frame;
} AnimCell;

/* The frames on which a track of held keys shows one of them, as its own or through a cycle. */
typedef struct
{
  int key;        /* -1 before the first */
  int start, end; /* end is the frame after the last, or ANIM_FOR_EVER */
  gboolean repeated;
} AnimBlock;

/* Its layer is NULL if there is no such layer or parameter. A shape (shape.h) can stand for a layer. */
AnimTrack anim_doc_get_track (AnimDoc *doc, AnimId layer, int param);

/* Lends its layer, or for a shape the layer that it is drawn on. */
AnimLayer *anim_track_get_owner (AnimTrack track);

/* NULL for drawings. */
const AnimParamSpec *anim_track_get_spec (AnimTrack track);

/* Whether values travel between its keys. On other tracks keys are held, or their results faded. */
gboolean anim_track_interpolates (AnimTrack track);

/* Whether its values can be plotted: it interpolates, or is a colour that mixes in OKLab. That has no handles.
 */
gboolean anim_track_has_curve (AnimTrack track);

/* Whether each key acts on its own frame alone, as baked frames do. The rest of its block is empty. */
gboolean anim_track_has_brief_keys (AnimTrack track);

/* Fails if a driver sets it. */
gboolean anim_track_check_undriven (AnimTrack track, GError **error);

/* A layer that is not animated has no keys, and neither has a NULL one or a driven parameter. */
AnimKeys anim_track_get_keys (AnimTrack track);
int anim_track_count_keys (AnimTrack track);
const AnimKeyHead *anim_track_get_key (AnimTrack track, int index);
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

/* The hold of the key on frame, but for the last key no more than the hold before it. */
int anim_track_get_pace (AnimTrack track, int frame);

AnimBlock anim_track_get_block (AnimTrack track, int frame);

/* The key that a change at frame goes to: the one on that frame, or the one that a cycle repeats from there. -1
 * if the frame is off a key. */
int anim_track_find_key_to_change (AnimTrack track, int frame);

/* How many drawings start and end between frame and the one before it, and so are never seen. */
int anim_track_count_unseen (AnimTrack track, int frame);
int anim_doc_count_unseen (AnimDoc *doc);

/* Every track that has keys, as AnimTrack. */
GArray *anim_doc_list_tracks (AnimDoc *doc);
/* The same for one layer and all inside it. */
GArray *anim_layer_list_tracks (AnimDoc *doc, AnimLayer *layer);

/* The frame of the last key on any track, or 0. */
int anim_doc_get_last_key_frame (AnimDoc *doc);

typedef struct
{
  AnimTrack track;
  int depth; /* counts only the groups that have rows themselves */
} AnimRow;

/* The timeline from the top, as AnimRow: each layer that is on it, and below that its keyed parameters. */
GArray *anim_doc_list_rows (AnimDoc *doc);

/* The index of a track among rows, or -1. */
int anim_rows_find (GArray *rows, AnimId layer, int param);
