/* Finished frames for the screen, found by their plan's key and kept under a byte budget. Frames share the
 * tiles they have in common, so an edit or a new frame costs only the tiles that changed. One thread uses a
 * cache at a time. */
#pragma once

#include "render/plan.h"

typedef struct
{
  guint64 key;
  int n_frames;                     /* that hold it */
  guint32 pixels[ANIM_TILE_PIXELS]; /* premultiplied 0xAARRGGBB */
} AnimFrameTile;

typedef struct
{
  guint64 key;
  int width, height, columns, rows;
  GList link;
  AnimFrameTile *tiles[]; /* row by row */
} AnimFrame;

typedef struct
{
  gsize bytes;
  guint64 tiles_composited; /* ever */
} AnimFrameCacheStats;

typedef struct AnimFrameCache AnimFrameCache;

AnimFrameCache *anim_frame_cache_new (gsize budget);
void anim_frame_cache_free (AnimFrameCache *cache);

/* The cache shrinks to it when it next renders. */
void anim_frame_cache_set_budget (AnimFrameCache *cache, gsize budget);

/* Lends the frame until the next call, rendering whatever of it the cache lacks. */
const AnimFrame *anim_frame_cache_get (AnimFrameCache *cache, AnimPlan *plan, int threads, GError **error);

/* For a frame that will not be wanted again, such as one from the middle of a stroke. */
void anim_frame_cache_forget (AnimFrameCache *cache, guint64 plan_key);

AnimFrameCacheStats anim_frame_cache_get_stats (AnimFrameCache *cache);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimFrameCache, anim_frame_cache_free)
