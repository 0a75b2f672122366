/* A document is a snapshot that never changes. An edit builds a new one that shares all it did not touch, so
 * any thread may read a document it holds a reference to. */
#pragma once

#include "base/geometry.h"
#include "base/limits.h"
#include "doc/export-settings.h"
#include "doc/layer.h"
#include "pixel/mask.h"
#include "pixel/profile.h"

#include <math.h>

typedef struct
{
  AnimTime time;
  char *name;
} AnimMarker;

/* An array of them that owns the names. */
GArray *anim_markers_new (void);

typedef struct AnimDocData
{
  int width, height;
  AnimRate rate;
  AnimTime start, end;  /* the playback range, which stops short of end */
  AnimPixel background; /* what the stack of layers starts from */
  AnimProfile *profile; /* the colour space of every pixel; NULL is sRGB */
  gboolean deep;        /* it came from a file of more than 8 bits a channel, and goes back to one */
  AnimLayer *root;      /* a group that only holds the top-level layers */
  GArray *markers;      /* AnimMarker, in order of time; shared between documents */
  GArray *palette;      /* as in palette.h; likewise shared */
  int first_number;     /* what people call frame 0 */
  AnimId last_id;
  AnimExportSettings *export; /* NULL until it has been exported. The window keeps these apart from undo */

  gboolean has_drivers; /* as of when it was last frozen */
  gboolean is_clip;     /* see clip-source.h */
  AnimContent *stage;   /* see stage.h; may be NULL */

  /* The selected pixels of the canvas, or NULL. They are here so that undo restores them, but are not saved. */
  AnimMask *selected;
  guint64 revision; /* the same in documents that differ in nothing else */
} AnimDocDraft;

typedef const struct AnimDocData AnimDoc;

#define ANIM_ROOT_ID 1

/* Files round their times, so in a clip a key that is this much of a frame late is still on that frame. */
#define ANIM_CLIP_SLACK 0.01

/* Where someone is working. */
typedef struct
{
  int frame;
  AnimId layer;
} AnimCursor;

/* The layers from the root down to one of them. */
typedef struct
{
  AnimLayer *layers[ANIM_MAX_NESTING + 3];
  int length;
} AnimPath;

/* No layers, and a range of one frame. */
AnimDocDraft *anim_doc_draft_new (int width, int height, AnimRate rate);
AnimDocDraft *anim_doc_draft_new_from (AnimDoc *base);
void anim_doc_draft_free (AnimDocDraft *draft);

static inline AnimId
anim_doc_draft_new_id (AnimDocDraft *draft)
{
  return ++draft->last_id;
}

/* Both ends are included. */
void anim_doc_draft_set_range (AnimDocDraft *draft, int first_frame, int last_frame);

/* Markers can be added only to a new draft, or after clearing them, which gives it a list of its own. */
void anim_doc_draft_clear_markers (AnimDocDraft *draft);
void anim_doc_draft_add_marker (AnimDocDraft *draft, AnimTime time, const char *name);

/* The same, but a marker that is at that very time gets the name added to its own. */
void anim_doc_draft_join_marker (AnimDocDraft *draft, AnimTime time, const char *name);

/* Consumes layer, or a shape, which takes the place of the one with its id. */
void anim_doc_draft_take_layer (AnimDocDraft *draft, AnimLayer *layer);

/* Consumes draft. */
AnimDoc *anim_doc_draft_freeze (AnimDocDraft *draft);

AnimDoc *anim_doc_ref (AnimDoc *doc);
void anim_doc_unref (AnimDoc *doc);

/* A document ready to draw on: white paper, and an animated layer with a blank key at frame 0. */
AnimDoc *anim_doc_new_shot (int width, int height, AnimRate rate, int n_frames);

/* Returns a new document in which layer, which is consumed, takes the place of the one with its id. */
AnimDoc *anim_doc_with_layer (AnimDoc *doc, AnimLayer *layer);

/* selected may be NULL. */
AnimDoc *anim_doc_with_selected (AnimDoc *doc, AnimMask *selected);

/* It keeps its revision. export may be NULL. */
AnimDoc *anim_doc_with_export (AnimDoc *doc, AnimExportSettings *export);

gboolean anim_doc_check_size (gint64 width, gint64 height, GError **error);

/* For a reader, before it makes count more keys. */
gboolean anim_doc_count_in_keys (gsize *inout_total, gsize count, GError **error);

static inline AnimTime
anim_doc_time_of (AnimDoc *doc, int frame)
{
  return anim_time_from_frame (frame, doc->rate);
}

static inline int
anim_doc_frame_of (AnimDoc *doc, AnimTime time)
{
  return doc->is_clip ? (int) CLAMP (ceil (anim_time_to_frames (time, doc->rate) - ANIM_CLIP_SLACK),
                                     G_MININT / 4, G_MAXINT / 4)
                      : anim_time_to_frame (time, doc->rate);
}

/* The latest time that is on a frame. */
static inline AnimTime
anim_doc_latest_time_of (AnimDoc *doc, int frame)
{
  return doc->is_clip ? anim_time_from_frames (frame + ANIM_CLIP_SLACK, doc->rate)
                      : anim_doc_time_of (doc, frame);
}

int anim_doc_get_first_frame (AnimDoc *doc);
int anim_doc_get_last_frame (AnimDoc *doc);

static inline gboolean
anim_layer_can_hold (AnimLayer *parent, const AnimKind *child)
{
  if (child->specialise)
    return child->specialise (parent) == child;
  if (child->holder)
    return parent->kind == child->holder;
  if (parent->kind->stands_apart || child->stands_apart)
    return parent->id == ANIM_ROOT_ID;
  return child->is_mask ? !parent->kind->is_mask && parent->id != ANIM_ROOT_ID : parent->kind->has_children;
}

/* How many are at or before a time. */
guint anim_doc_count_markers (AnimDoc *doc, AnimTime until);

/* These lend. The length is 0, or the layer NULL, when there is no such layer. */
AnimPath anim_doc_find_path (AnimDoc *doc, AnimId layer);
AnimLayer *anim_doc_get_layer (AnimDoc *doc, AnimId layer);
AnimLayer *anim_doc_get_parent (AnimDoc *doc, AnimId layer);

/* Where a layer's origin lies on the canvas: its own offset plus those of the groups around it. */
AnimPoint anim_doc_get_layer_origin (AnimDoc *doc, AnimId layer, AnimTime time);

/* Lends the surface of every drawing, exposed or not, each once. */
GPtrArray *anim_doc_list_surfaces (AnimDoc *doc);

/* Lends every AnimDrawing, by its id. */
GHashTable *anim_doc_index_drawings (AnimDoc *doc);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimDoc, anim_doc_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimDocDraft, anim_doc_draft_free)
