#include "pixel/packed-mask.h"

#include <zstd.h>

typedef struct
{
  AnimRect bounds;
  int outside;
} Head;

AnimParcel *
anim_mask_pack (AnimMask *mask)
{
  gsize room = ZSTD_compressBound (anim_rect_count (mask->bounds));
  Head *packed = g_malloc (sizeof *packed + room);
  gsize size = ZSTD_compress (packed + 1, room, mask->values, anim_rect_count (mask->bounds), 1);

  if (ZSTD_isError (size)) /* only when memory has run out */
    g_error ("zstd: %s", ZSTD_getErrorName (size));
  *packed = (Head){ mask->bounds, mask->outside };

  g_autoptr (GBytes) bytes =
      g_bytes_new_take (g_realloc (packed, sizeof *packed + size), sizeof *packed + size);

  return anim_parcel_new (bytes);
}

AnimMask *
anim_mask_unpack (AnimParcel *packed)
{
  g_autoptr (GBytes) bytes = anim_parcel_read (packed, NULL);

  if (!bytes)
    return NULL;

  const Head *head = g_bytes_get_data (bytes, NULL);
  AnimMaskDraft *mask = anim_mask_draft_new (head->bounds);

  mask->outside = (guint8) head->outside;
  ZSTD_decompress (mask->values, anim_rect_count (head->bounds), head + 1,
                   g_bytes_get_size (bytes) - sizeof *head);
  return anim_mask_draft_freeze (mask);
}
