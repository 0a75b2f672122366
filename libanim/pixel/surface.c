#include "pixel/surface.h"

#include "base/identity.h"

#include <glib/gi18n-lib.h>

#define DEFAULT_STREAM_BUDGET ((gsize) 8 << 20)

struct AnimSurface
{
  guint64 serial;
  AnimPixel default_pixel;

  GMutex reading; /* held across the disk; guards the three below */
  AnimSurfaceReadFunc read;
  gpointer data;
  GDestroyNotify free_data;

  /* Guarded by streamed.lock, which is never held across the disk. */
  AnimTileMap *tiles;
  GList link; /* its data is set while the surface is in streamed.loaded */
  gsize bytes;
  gboolean detached;
};

static struct
{
  GMutex lock;
  GQueue loaded; /* least recently used first */
  gsize bytes, budget;
} streamed = { .budget = DEFAULT_STREAM_BUDGET };

static AnimSurface *
surface_new (AnimPixel default_pixel)
{
  AnimSurface *surface = g_atomic_rc_box_new0 (AnimSurface);

  surface->serial = anim_serial_next ();
  surface->default_pixel = default_pixel;
  g_mutex_init (&surface->reading);
  return surface;
}

AnimSurface *
anim_surface_new (AnimPixel default_pixel, AnimTileMap *tiles)
{
  AnimSurface *surface = surface_new (default_pixel);

  surface->tiles = tiles ? anim_tile_map_ref (tiles) : anim_tile_map_new (NULL, NULL);
  return surface;
}

AnimSurface *
anim_surface_new_streamed (AnimPixel default_pixel, AnimSurfaceReadFunc read, gpointer data,
                           GDestroyNotify free_data)
{
  AnimSurface *surface = surface_new (default_pixel);

  surface->read = read;
  surface->data = data;
  surface->free_data = free_data;
  return surface;
}

static void
unlist_locked (AnimSurface *surface)
{
  if (!surface->link.data)
    return;
  g_queue_unlink (&streamed.loaded, &surface->link);
  surface->link.data = NULL;
  streamed.bytes -= surface->bytes;
}

static void
list_locked (AnimSurface *surface)
{
  surface->link.data = surface;
  g_queue_push_tail_link (&streamed.loaded, &surface->link);
  streamed.bytes += surface->bytes;
}

static void
surface_clear (gpointer data)
{
  AnimSurface *surface = data;

  g_mutex_lock (&streamed.lock);
  unlist_locked (surface);
  g_mutex_unlock (&streamed.lock);
  g_clear_pointer (&surface->tiles, anim_tile_map_unref);
  if (surface->read)
    surface->free_data (surface->data);
  g_mutex_clear (&surface->reading);
}

AnimSurface *
anim_surface_ref (AnimSurface *surface)
{
  return g_atomic_rc_box_acquire (surface);
}

void
anim_surface_unref (AnimSurface *surface)
{
  g_atomic_rc_box_release_full (surface, surface_clear);
}

guint64
anim_surface_get_serial (AnimSurface *surface)
{
  return surface->serial;
}

AnimPixel
anim_surface_get_default_pixel (AnimSurface *surface)
{
  return surface->default_pixel;
}

/* A map that someone else holds would free nothing if dropped, and would only be read a second time. */
static void
enforce_budget_locked (void)
{
  for (GList *link = streamed.loaded.head, *next = NULL; link && streamed.bytes > streamed.budget; link = next)
    {
      AnimSurface *surface = link->data;

      next = link->next;
      if (g_atomic_ref_count_compare ((gatomicrefcount *) &surface->tiles->refs, 1))
        {
          unlist_locked (surface);
          g_clear_pointer (&surface->tiles, anim_tile_map_unref);
        }
    }
}

static AnimTileMap *
ref_tiles_in_memory (AnimSurface *surface)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&streamed.lock);

  if (surface->link.data)
    {
      unlist_locked (surface);
      list_locked (surface);
    }
  return surface->tiles ? anim_tile_map_ref (surface->tiles) : NULL;
}

static void
keep_tiles (AnimSurface *surface, AnimTileMap *tiles)
{
  gsize bytes = 0;

  for (int i = 0; i < tiles->n_tiles; i++)
    bytes += anim_tile_get_cold_size (tiles->tiles[i].tile);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&streamed.lock);

  surface->tiles = anim_tile_map_ref (tiles);
  surface->bytes = bytes;
  list_locked (surface);
  enforce_budget_locked ();
}

AnimTileMap *
anim_surface_read_tiles (AnimSurface *surface, GError **error)
{
  AnimTileMap *tiles = ref_tiles_in_memory (surface);

  if (tiles)
    return tiles;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&surface->reading);

  tiles = ref_tiles_in_memory (surface); /* another thread may have read them meanwhile */
  if (tiles)
    return tiles;
  tiles = surface->read (surface->data, error);
  if (tiles)
    keep_tiles (surface, tiles);
  return tiles;
}

gboolean
anim_surface_is_in_memory (AnimSurface *surface)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&streamed.lock);

  return surface->tiles != NULL;
}

static AnimTileMap *
read_or_give_up (AnimSurface *surface, AnimDamage *damage)
{
  g_autoptr (GError) error = NULL;
  AnimTileMap *tiles = anim_surface_read_tiles (surface, &error);

  if (tiles)
    return tiles;
  anim_damage_add (damage, _ ("A drawing is empty: %s"), error->message);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&surface->reading);

  tiles = ref_tiles_in_memory (surface);
  if (tiles)
    return tiles;
  tiles = anim_tile_map_new (NULL, NULL);
  keep_tiles (surface, tiles);
  return tiles;
}

static gboolean
is_detached (AnimSurface *surface)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&streamed.lock);

  return surface->detached;
}

gboolean
anim_surface_detach (AnimSurface *surface, AnimDamage *damage, GError **error)
{
  if (is_detached (surface))
    return TRUE;

  g_autoptr (AnimTileMap) tiles =
      damage ? read_or_give_up (surface, damage) : anim_surface_read_tiles (surface, error);

  if (!tiles)
    return FALSE;
  for (int i = 0; i < tiles->n_tiles; i++)
    {
      g_autoptr (AnimParcel) packed = anim_tile_pack (tiles->tiles[i].tile, error);

      if (!packed)
        return FALSE;
    }
  anim_parcels_wait ();

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&surface->reading);

  g_mutex_lock (&streamed.lock);
  unlist_locked (surface);
  surface->detached = TRUE;
  g_mutex_unlock (&streamed.lock);
  if (surface->read)
    surface->free_data (surface->data);
  surface->read = NULL;
  return TRUE;
}

void
anim_surfaces_set_stream_budget (gsize bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&streamed.lock);

  streamed.budget = bytes;
  enforce_budget_locked ();
}
