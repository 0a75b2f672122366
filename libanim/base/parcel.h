/* Bytes that never change and are seldom needed. While there are more than their share of the memory budget, a
 * thread moves the oldest to a scratch file. If that cannot be written they stay in memory, so none is ever
 * lost. Any thread may call these functions. */
#pragma once

#include <glib.h>

typedef struct AnimParcel AnimParcel;

/* Keeps a reference to bytes. */
AnimParcel *anim_parcel_new (GBytes *bytes);
AnimParcel *anim_parcel_ref (AnimParcel *parcel);
void anim_parcel_unref (AnimParcel *parcel);

gsize anim_parcel_get_size (AnimParcel *parcel);

/* XXH3-64, worked out once. */
guint64 anim_parcel_get_checksum (AnimParcel *parcel);

/* Gives a reference. Fails only if the disk does. */
GBytes *anim_parcel_read (AnimParcel *parcel, GError **error);

/* For a worker that makes many: waits while the thread is behind. */
void anim_parcels_wait (void);

typedef struct
{
  gsize in_memory, on_disk;
  gboolean stuck; /* there are too many in memory, and the disk takes no more */
} AnimParcelStats;

AnimParcelStats anim_parcels_get_stats (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimParcel, anim_parcel_unref)
