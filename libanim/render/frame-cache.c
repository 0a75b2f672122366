#include "render/frame-cache.h"

#include "render/compositor.h"

struct AnimFrameCache
{
  GHashTable *frames, *tiles; /* by key */
  GQueue by_age;              /* frames, least recently used first */
  gsize budget;
  AnimFrameCacheStats stats;
};

AnimFrameCache *
anim_frame_cache_new (gsize budget)
{
  AnimFrameCache *cache = g_new0 (AnimFrameCache, 1);

  cache->frames = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  cache->tiles = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  cache->budget = budget;
  return cache;
}

void
anim_frame_cache_free (AnimFrameCache *cache)
{
  g_hash_table_unref (cache->frames);
  g_hash_table_unref (cache->tiles);
  g_free (cache);
}

void
anim_frame_cache_set_budget (AnimFrameCache *cache, gsize budget)
{
  cache->budget = budget;
}

static gsize
frame_size (int n_tiles)
{
  return sizeof (AnimFrame) + (gsize) n_tiles * sizeof (AnimFrameTile *);
}

static void
remove_frame (AnimFrameCache *cache, AnimFrame *frame)
{
  for (int i = 0; i < frame->columns * frame->rows; i++)
    if (--frame->tiles[i]->n_frames == 0)
      {
        g_hash_table_remove (cache->tiles, &frame->tiles[i]->key);
        cache->stats.bytes -= sizeof (AnimFrameTile);
      }
  cache->stats.bytes -= frame_size (frame->columns * frame->rows);
  g_queue_unlink (&cache->by_age, &frame->link);
  g_hash_table_remove (cache->frames, &frame->key);
}

/* Lists in missing the tiles whose pixels are still to be drawn. */
static AnimFrame *
add_frame (AnimFrameCache *cache, AnimStack *stack, GArray *missing)
{
  int n_tiles = stack->columns * stack->rows;
  AnimFrame *frame = g_malloc (frame_size (n_tiles));

  *frame = (AnimFrame){ stack->plan->key, stack->plan->width, stack->plan->height,
                        stack->columns,   stack->rows,        { .data = frame } };
  for (int i = 0; i < n_tiles; i++)
    {
      AnimFrameTile *tile = g_hash_table_lookup (cache->tiles, &stack->keys[i]);

      if (!tile)
        {
          tile = g_new (AnimFrameTile, 1);
          tile->key = stack->keys[i];
          tile->n_frames = 0;
          g_hash_table_insert (cache->tiles, &tile->key, tile);
          g_array_append_val (missing, i);
        }
      tile->n_frames++;
      frame->tiles[i] = tile;
    }
  g_hash_table_insert (cache->frames, &frame->key, frame);
  g_queue_push_tail_link (&cache->by_age, &frame->link);
  cache->stats.bytes += frame_size (n_tiles) + missing->len * sizeof (AnimFrameTile);
  cache->stats.tiles_composited += missing->len;
  return frame;
}

static void
store_tile (int index, const AnimPixel *pixels, gboolean solid, gpointer frame)
{
  guint32 *out = ((AnimFrame *) frame)->tiles[index]->pixels;

  anim_kernels_get ()->to_display8 (out, pixels, solid ? 1 : ANIM_TILE_PIXELS);
  for (int i = 1; solid && i < ANIM_TILE_PIXELS; i++)
    out[i] = out[0];
}

static AnimFrame *
render (AnimFrameCache *cache, AnimPlan *plan, int threads, GError **error)
{
  g_autoptr (AnimStack) stack = anim_stack_new (plan, threads, error);
  g_autoptr (GArray) missing = g_array_new (FALSE, FALSE, sizeof (int));

  if (!stack)
    return NULL;

  AnimFrame *frame = add_frame (cache, stack, missing);

  while (cache->stats.bytes > cache->budget && cache->by_age.head != &frame->link)
    remove_frame (cache, cache->by_age.head->data);
  if (!anim_composite (stack, missing, threads, store_tile, frame, error))
    {
      remove_frame (cache, frame);
      return NULL;
    }
  return frame;
}

const AnimFrame *
anim_frame_cache_get (AnimFrameCache *cache, AnimPlan *plan, int threads, GError **error)
{
  AnimFrame *frame = g_hash_table_lookup (cache->frames, &plan->key);

  if (!frame)
    return render (cache, plan, threads, error);
  g_queue_unlink (&cache->by_age, &frame->link);
  g_queue_push_tail_link (&cache->by_age, &frame->link);
  return frame;
}

void
anim_frame_cache_forget (AnimFrameCache *cache, guint64 plan_key)
{
  AnimFrame *frame = g_hash_table_lookup (cache->frames, &plan_key);

  if (frame)
    remove_frame (cache, frame);
}

AnimFrameCacheStats
anim_frame_cache_get_stats (AnimFrameCache *cache)
{
  return cache->stats;
}
