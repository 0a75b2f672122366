#include "render/tile-cache.h"

#include "base/budget.h"

typedef struct
{
  guint64 key;
  AnimTile *tile;
  GList link;
} Entry;

static struct
{
  GMutex lock;
  GHashTable *entries;
  GQueue order; /* least recently used first */
  gsize bytes;
} cache;

static gsize
size_of (const Entry *entry)
{
  return 4 * sizeof *entry + (entry->tile ? ANIM_TILE_BYTES : 0);
}

gboolean
anim_tile_cache_find (guint64 key, AnimTile **out_tile)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache.lock);
  Entry *entry = cache.entries ? g_hash_table_lookup (cache.entries, &key) : NULL;

  if (!entry)
    return FALSE;
  g_queue_unlink (&cache.order, &entry->link);
  g_queue_push_tail_link (&cache.order, &entry->link);
  *out_tile = entry->tile ? anim_tile_ref (entry->tile) : NULL;
  return TRUE;
}

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_queue_unlink (&cache.order, &entry->link);
  cache.bytes -= size_of (entry);
  g_clear_pointer (&entry->tile, anim_tile_unref);
  g_free (entry);
}

void
anim_tile_cache_keep (guint64 key, AnimTile *tile)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache.lock);
  Entry *entry = g_new (Entry, 1);

  if (!cache.entries)
    cache.entries = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, entry_free);
  *entry = (Entry){ key, tile ? anim_tile_ref (tile) : NULL, { entry } };
  g_queue_push_tail_link (&cache.order, &entry->link);
  cache.bytes += size_of (entry);
  g_hash_table_replace (cache.entries, &entry->key, entry);
  while (cache.bytes > anim_budget_get (ANIM_SHARE_EFFECTS))
    g_hash_table_remove (cache.entries, &((Entry *) cache.order.head->data)->key);
}
