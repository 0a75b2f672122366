#include "pixel/tile.h"

#include "base/budget.h"
#include "base/identity.h"
#include "pixel/tile-codec.h"

#include <stdatomic.h>

/* Freed buffers kept for the next tile, which spares the kernel from clearing pages while a shot streams by. */
#define MAX_SPARE_BUFFERS 512

typedef struct
{
  AnimParcel *bytes;
  const AnimTileDecoder *decoder; /* NULL for bytes packed here */
  gpointer state;
} Cold;

/* The store's lock guards every field but the serial, and the traits once they are known. Compressing and
 * expanding happen outside it. */
struct AnimTile
{
  guint64 serial;
  int refs, users;
  AnimPixel *pixels; /* NULL when cold */
  Cold cold;
  GList link;       /* in the store's idle queue exactly when expanded and without users */
  gboolean passing; /* it is its own user */
  atomic_bool surveyed;
  AnimTraits traits;
};

static struct
{
  GMutex lock;
  GQueue idle; /* least recently used first */
  gsize expanded;
  gsize passing; /* of the expanded bytes */
  AnimPixel *spare[MAX_SPARE_BUFFERS];
  int n_spare;
} store;

static Cold
cold_copy (Cold cold)
{
  return (Cold){ anim_parcel_ref (cold.bytes), cold.decoder,
                 cold.state ? g_atomic_rc_box_acquire (cold.state) : NULL };
}

static void
cold_clear (Cold *cold)
{
  g_clear_pointer (&cold->bytes, anim_parcel_unref);
  if (cold->decoder)
    g_atomic_rc_box_release_full (cold->state, cold->decoder->clear_state);
}

static gboolean
cold_is_packed (const Cold *cold)
{
  return cold->bytes && (!cold->decoder || cold->decoder->packed);
}

static AnimPixel *
buffer_new_locked (void)
{
  store.expanded += ANIM_TILE_BYTES;
  return store.n_spare > 0 ? store.spare[--store.n_spare] : g_malloc (ANIM_TILE_BYTES);
}

static void
buffer_free_locked (AnimPixel *buffer)
{
  store.expanded -= ANIM_TILE_BYTES;
  if (store.n_spare < MAX_SPARE_BUFFERS)
    store.spare[store.n_spare++] = buffer;
  else
    g_free (buffer);
}

static void
use_locked (AnimTile *tile)
{
  if (tile->users++ == 0)
    g_queue_unlink (&store.idle, &tile->link);
}

static AnimTile *
tile_new (void)
{
  AnimTile *tile = g_new0 (AnimTile, 1);

  tile->serial = anim_serial_next ();
  tile->refs = 1;
  tile->link.data = tile;
  return tile;
}

static AnimTile *
expanded_tile_new (const AnimPixel *pixels, gboolean passing)
{
  AnimTile *tile = tile_new ();

  g_mutex_lock (&store.lock);
  tile->pixels = buffer_new_locked ();
  tile->passing = passing && store.passing < anim_budget_get (ANIM_SHARE_PASSING);
  store.passing += tile->passing ? ANIM_TILE_BYTES : 0;
  g_mutex_unlock (&store.lock);

  memcpy (tile->pixels, pixels, ANIM_TILE_BYTES);
  tile->traits = anim_kernels_get ()->survey (pixels, ANIM_TILE_PIXELS);
  tile->surveyed = TRUE;
  tile->users = 1;
  if (!tile->passing)
    anim_tile_release (tile);
  return tile;
}

AnimTile *
anim_tile_new (const AnimPixel *pixels)
{
  return expanded_tile_new (pixels, FALSE);
}

AnimTile *
anim_tile_new_passing (const AnimPixel *pixels)
{
  return expanded_tile_new (pixels, TRUE);
}

AnimTile *
anim_tile_new_encoded (GBytes *encoded, const AnimTileDecoder *decoder, gpointer state)
{
  AnimTile *tile = tile_new ();

  tile->cold = (Cold){ anim_parcel_new (encoded), decoder, state ? g_atomic_rc_box_acquire (state) : NULL };
  return tile;
}

AnimTile *
anim_tile_ref (AnimTile *tile)
{
  g_mutex_lock (&store.lock);
  tile->refs++;
  g_mutex_unlock (&store.lock);
  return tile;
}

void
anim_tile_unref (AnimTile *tile)
{
  g_mutex_lock (&store.lock);
  gboolean last = --tile->refs == 0;

  if (last && tile->pixels)
    {
      if (tile->passing)
        store.passing -= ANIM_TILE_BYTES;
      else
        g_queue_unlink (&store.idle, &tile->link);
      buffer_free_locked (tile->pixels);
    }
  g_mutex_unlock (&store.lock);

  if (last)
    {
      cold_clear (&tile->cold);
      g_free (tile);
    }
}

guint64
anim_tile_get_serial (AnimTile *tile)
{
  return tile->serial;
}

gsize
anim_tile_get_cold_size (AnimTile *tile)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store.lock);

  return tile->cold.bytes ? anim_parcel_get_size (tile->cold.bytes) : 0;
}

/* Called with the lock held, which it drops while decoding. Two threads may decode the same tile; one result is
 * thrown away, which is cheaper than making either wait. */
static gboolean
expand_locked (AnimTile *tile, GError **error)
{
  Cold cold = cold_copy (tile->cold);
  AnimPixel *pixels = buffer_new_locked ();
  AnimTraits traits = { 0 };

  g_mutex_unlock (&store.lock);
  g_autoptr (GBytes) bytes = anim_parcel_read (cold.bytes, error);
  gboolean decoded = bytes
                     && (cold.decoder ? cold.decoder->decode (cold.state, bytes, pixels, error)
                                      : anim_tile_codec_unpack (bytes, pixels, error));

  if (decoded && !tile->surveyed)
    traits = anim_kernels_get ()->survey (pixels, ANIM_TILE_PIXELS);
  cold_clear (&cold);
  g_mutex_lock (&store.lock);

  if (!decoded || tile->pixels)
    {
      buffer_free_locked (pixels);
      return decoded;
    }
  tile->pixels = pixels;
  if (!tile->surveyed)
    tile->traits = traits;
  tile->surveyed = TRUE;
  g_queue_push_tail_link (&store.idle, &tile->link);
  return TRUE;
}

const AnimPixel *
anim_tile_acquire (AnimTile *tile, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store.lock);

  if (!tile->pixels && !expand_locked (tile, error))
    return NULL;
  use_locked (tile);
  return tile->pixels;
}

/* The caller is one of the tile's users. */
static AnimParcel *
pack_expanded (AnimTile *tile)
{
  g_autoptr (GBytes) bytes = anim_tile_codec_pack (tile->pixels);
  AnimParcel *packed = anim_parcel_new (bytes);

  g_mutex_lock (&store.lock);
  Cold old = tile->cold;

  tile->cold = (Cold){ .bytes = anim_parcel_ref (packed) };
  g_mutex_unlock (&store.lock);
  cold_clear (&old);
  return packed;
}

/* Packs a tile that has no cold form yet, and leaves it first in line to be dropped. */
static void
prepare_to_drop_locked (AnimTile *tile)
{
  tile->refs++;
  use_locked (tile);
  g_mutex_unlock (&store.lock);
  anim_parcel_unref (pack_expanded (tile));

  g_mutex_lock (&store.lock);
  if (--tile->users == 0)
    g_queue_push_head_link (&store.idle, &tile->link);
  g_mutex_unlock (&store.lock);
  anim_tile_unref (tile);
  g_mutex_lock (&store.lock);
}

static void
enforce_budget_locked (void)
{
  while (store.expanded - store.passing > anim_budget_get (ANIM_SHARE_TILES) && store.idle.head)
    {
      AnimTile *oldest = store.idle.head->data;

      if (oldest->cold.bytes)
        {
          g_queue_unlink (&store.idle, &oldest->link);
          buffer_free_locked (g_steal_pointer (&oldest->pixels));
        }
      else
        prepare_to_drop_locked (oldest);
    }
}

void
anim_tile_release (AnimTile *tile)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store.lock);

  g_return_if_fail (tile->users > 0);
  if (--tile->users == 0)
    g_queue_push_tail_link (&store.idle, &tile->link);
  enforce_budget_locked ();
}

gboolean
anim_tile_read_traits (AnimTile *tile, AnimTraits *out_traits, GError **error)
{
  if (!tile->surveyed)
    {
      if (!anim_tile_acquire (tile, error))
        return FALSE;
      anim_tile_release (tile);
    }
  *out_traits = tile->traits;
  return TRUE;
}

AnimParcel *
anim_tile_pack (AnimTile *tile, GError **error)
{
  g_mutex_lock (&store.lock);
  AnimParcel *packed = cold_is_packed (&tile->cold) ? anim_parcel_ref (tile->cold.bytes) : NULL;
  gboolean was_cold = tile->pixels == NULL;
  g_mutex_unlock (&store.lock);

  if (packed || !anim_tile_acquire (tile, error))
    return packed;
  packed = pack_expanded (tile);

  /* Packing a whole document must not push the tiles on screen out of the budget. */
  g_mutex_lock (&store.lock);
  if (--tile->users == 0 && was_cold)
    buffer_free_locked (g_steal_pointer (&tile->pixels));
  else if (tile->users == 0)
    g_queue_push_tail_link (&store.idle, &tile->link);
  g_mutex_unlock (&store.lock);
  return packed;
}

void
anim_tiles_shrink (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store.lock);

  enforce_budget_locked ();
}

void
anim_tiles_set_budget (gsize bytes)
{
  anim_budget_set_share (ANIM_SHARE_TILES, bytes);
  anim_tiles_shrink ();
}

gsize
anim_tiles_get_expanded_bytes (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store.lock);

  return store.expanded - store.passing;
}
