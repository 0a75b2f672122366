#include "base/parcel.h"

#include "base/budget.h"
#include "base/disk.h"
#include "base/error.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdatomic.h>
#include <xxhash.h>

#define RETRY_MICROSECONDS (10 * G_USEC_PER_SEC)

/* The store's lock guards the last three fields, and the dropping of the last reference. A save of a long shot
 * touches the others a million times, from several threads. */
struct AnimParcel
{
  atomic_int refs;
  atomic_bool summed;
  gsize size;
  _Atomic guint64 checksum;
  GBytes *bytes; /* NULL once on disk */
  gint64 offset;
  GList link; /* in the store's queue while it is in memory */
};

static struct
{
  GMutex lock;
  GCond moved;
  GQueue queue; /* those in memory, oldest first */
  AnimParcelStats stats;
  gboolean spilling;
  gint64 failed_at;

  int fd;
  gint64 end;
  GHashTable *holes; /* a slot's size to an array of the offsets of free ones */
} store = { .fd = -1 };

/* There are eight sizes to each doubling, so that a freed slot soon suits another parcel. */
static gsize
slot_size (gsize size)
{
  gsize step = MAX ((gsize) 1 << g_bit_storage (size) >> 4, 64);

  return (size + step - 1) / step * step;
}

static GArray *
get_holes_locked (gsize size)
{
  gpointer slot = GSIZE_TO_POINTER (slot_size (size));

  if (!store.holes)
    store.holes = g_hash_table_new (NULL, NULL);
  if (!g_hash_table_contains (store.holes, slot))
    g_hash_table_insert (store.holes, slot, g_array_new (FALSE, FALSE, sizeof (gint64)));
  return g_hash_table_lookup (store.holes, slot);
}

static gint64
take_slot_locked (gsize size)
{
  GArray *holes = get_holes_locked (size);
  gint64 offset = holes->len > 0 ? g_array_index (holes, gint64, holes->len - 1) : store.end;

  if (holes->len > 0)
    g_array_set_size (holes, holes->len - 1);
  else
    store.end += (gint64) slot_size (size);
  return offset;
}

static void
unref_locked (AnimParcel *parcel)
{
  if (--parcel->refs > 0)
    return;
  if (parcel->bytes)
    {
      g_queue_unlink (&store.queue, &parcel->link);
      store.stats.in_memory -= parcel->size;
      g_bytes_unref (parcel->bytes);
    }
  else
    {
      g_array_append_val (get_holes_locked (parcel->size), parcel->offset);
      store.stats.on_disk -= parcel->size;
    }
  g_free (parcel);
}

/* Drops the lock while it writes. */
static gboolean
spill_oldest_locked (void)
{
  AnimParcel *parcel = store.queue.head->data;
  gint64 offset = take_slot_locked (parcel->size);
  int fd = store.fd;

  parcel->refs++;
  g_mutex_unlock (&store.lock);
  anim_parcel_get_checksum (parcel);
  fd = fd < 0 ? anim_disk_open_scratch () : fd;

  gboolean written =
      fd >= 0 && anim_disk_write (fd, g_bytes_get_data (parcel->bytes, NULL), parcel->size, offset);

  g_mutex_lock (&store.lock);
  store.fd = fd;
  if (written)
    {
      g_queue_unlink (&store.queue, &parcel->link);
      g_clear_pointer (&parcel->bytes, g_bytes_unref);
      parcel->offset = offset;
      store.stats.in_memory -= parcel->size;
      store.stats.on_disk += parcel->size;
    }
  else
    g_array_append_val (get_holes_locked (parcel->size), offset);
  unref_locked (parcel);
  return written;
}

/* It goes some way below the budget, so as not to start again for every parcel. */
static gpointer
spill (gpointer unused)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store.lock);
  gboolean works = TRUE;

  while (works && store.stats.in_memory > anim_budget_get (ANIM_SHARE_PARCELS) / 8 * 7)
    works = spill_oldest_locked ();
  store.failed_at = works ? 0 : g_get_monotonic_time ();
  store.spilling = FALSE;
  g_cond_broadcast (&store.moved);
  return NULL;
}

static gboolean
is_over_locked (void)
{
  return store.stats.in_memory > anim_budget_get (ANIM_SHARE_PARCELS);
}

static void
enforce_budget_locked (void)
{
  if (store.spilling || !is_over_locked ()
      || (store.failed_at && g_get_monotonic_time () < store.failed_at + RETRY_MICROSECONDS))
    return;

  g_autoptr (GThread) thread = g_thread_try_new ("spill", spill, NULL, NULL);

  store.spilling = thread != NULL;
}

AnimParcel *
anim_parcel_new (GBytes *bytes)
{
  AnimParcel *parcel = g_new (AnimParcel, 1);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store.lock);

  *parcel = (AnimParcel){
    .refs = 1, .size = g_bytes_get_size (bytes), .bytes = g_bytes_ref (bytes), .link.data = parcel
  };
  g_queue_push_tail_link (&store.queue, &parcel->link);
  store.stats.in_memory += parcel->size;
  enforce_budget_locked ();
  return parcel;
}

AnimParcel *
anim_parcel_ref (AnimParcel *parcel)
{
  parcel->refs++;
  return parcel;
}

void
anim_parcel_unref (AnimParcel *parcel)
{
  for (int refs = parcel->refs; refs > 1;)
    if (atomic_compare_exchange_weak (&parcel->refs, &refs, refs - 1))
      return;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store.lock);

  unref_locked (parcel);
}

gsize
anim_parcel_get_size (AnimParcel *parcel)
{
  return parcel->size;
}

guint64
anim_parcel_get_checksum (AnimParcel *parcel)
{
  if (parcel->summed)
    return parcel->checksum;

  g_mutex_lock (&store.lock);
  g_autoptr (GBytes) bytes = parcel->summed ? NULL : g_bytes_ref (parcel->bytes);
  g_mutex_unlock (&store.lock);

  if (bytes)
    parcel->checksum = XXH3_64bits (g_bytes_get_data (bytes, NULL), parcel->size);
  parcel->summed = TRUE;
  return parcel->checksum;
}

GBytes *
anim_parcel_read (AnimParcel *parcel, GError **error)
{
  g_mutex_lock (&store.lock);
  g_autoptr (GBytes) bytes = parcel->bytes ? g_bytes_ref (parcel->bytes) : NULL;
  guint64 checksum = parcel->checksum;
  int fd = store.fd;
  g_mutex_unlock (&store.lock);

  if (bytes)
    return g_steal_pointer (&bytes);
  bytes = anim_disk_read_bytes (fd, parcel->size, parcel->offset);
  if (bytes && XXH3_64bits (g_bytes_get_data (bytes, NULL), parcel->size) == checksum)
    return g_steal_pointer (&bytes);
  anim_fail (error, ANIM_ERROR_IO, _ ("Drawings that were moved to disk cannot be read back: %s"),
             g_strerror (bytes ? EIO : errno));
  anim_error_name_file (error, g_get_user_cache_dir ());
  return NULL;
}

void
anim_parcels_wait (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store.lock);

  enforce_budget_locked ();
  while (store.spilling && is_over_locked ())
    g_cond_wait (&store.moved, &store.lock);
}

AnimParcelStats
anim_parcels_get_stats (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&store.lock);
  AnimParcelStats stats = store.stats;

  stats.stuck = store.failed_at && is_over_locked ();
  return stats;
}
