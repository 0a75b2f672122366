#include "pixel/tile-codec.h"

#include "base/error.h"
#include "pixel/kernels.h"

#include <glib/gi18n-lib.h>
#include <zstd.h>

#define LEVEL 1

/* The first byte of a packed tile is its number of byte planes. */
enum
{
  STRAIGHT_8_BIT = 4,
  PREMULTIPLIED_15_BIT = 8
};

typedef guint8 Plane[ANIM_TILE_PIXELS];

static void
free_compressor (gpointer context)
{
  ZSTD_freeCCtx (context);
}

static void
free_expander (gpointer context)
{
  ZSTD_freeDCtx (context);
}

static GPrivate compressor = G_PRIVATE_INIT (free_compressor);
static GPrivate expander = G_PRIVATE_INIT (free_expander);

static inline void
split_planes (Plane *restrict planes, const guint8 *restrict bytes, int n_planes)
{
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    for (int p = 0; p < n_planes; p++)
      planes[p][i] = bytes[i * n_planes + p];
}

static void
from_straight_planes (AnimPixel *out, Plane *planes)
{
  const guint8 *const rgba[] = { planes[0], planes[1], planes[2], planes[3] };

  anim_kernels_get ()->from_planes8 (out, rgba, ANIM_TILE_PIXELS);
}

/* Artwork that came from an 8-bit file takes half the room when stored as it came. */
static int
choose_planes (Plane *planes, const AnimPixel *pixels)
{
  guint32 straight[ANIM_TILE_PIXELS];
  AnimPixel restored[ANIM_TILE_PIXELS];

  anim_kernels_get ()->to_straight8 (straight, pixels, ANIM_TILE_PIXELS);
  split_planes (planes, (const guint8 *) straight, STRAIGHT_8_BIT);
  from_straight_planes (restored, planes);
  if (memcmp (restored, pixels, sizeof restored) == 0)
    return STRAIGHT_8_BIT;
  split_planes (planes, (const guint8 *) pixels, PREMULTIPLIED_15_BIT);
  return PREMULTIPLIED_15_BIT;
}

GBytes *
anim_tile_codec_pack (const AnimPixel *pixels)
{
  Plane planes[PREMULTIPLIED_15_BIT];
  guint8 packed[1 + ZSTD_COMPRESSBOUND (sizeof planes)];
  int n_planes = choose_planes (planes, pixels);

  for (int p = 0; p < n_planes; p++)
    for (int i = ANIM_TILE_PIXELS - 1; i >= ANIM_TILE_SIZE; i--)
      planes[p][i] -= planes[p][i - ANIM_TILE_SIZE];
  if (!g_private_get (&compressor))
    g_private_set (&compressor, ZSTD_createCCtx ());

  gsize size = ZSTD_compressCCtx (g_private_get (&compressor), packed + 1, sizeof packed - 1, planes,
                                  n_planes * sizeof (Plane), LEVEL);

  if (ZSTD_isError (size)) /* only when memory has run out */
    g_error ("zstd: %s", ZSTD_getErrorName (size));
  packed[0] = (guint8) n_planes;
  return g_bytes_new (packed, size + 1);
}

static void
from_premultiplied_planes (AnimPixel *restrict out, Plane *restrict planes)
{
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    out[i] = anim_pixel_make_valid (
        (AnimPixel){ planes[0][i] | planes[1][i] << 8, planes[2][i] | planes[3][i] << 8,
                     planes[4][i] | planes[5][i] << 8, planes[6][i] | planes[7][i] << 8 });
}

gboolean
anim_tile_codec_unpack (GBytes *packed, AnimPixel *out_pixels, GError **error)
{
  Plane planes[PREMULTIPLIED_15_BIT];
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (packed, &size);
  int n_planes = size > 0 ? data[0] : 0;

  if (!g_private_get (&expander))
    g_private_set (&expander, ZSTD_createDCtx ());
  if ((n_planes != STRAIGHT_8_BIT && n_planes != PREMULTIPLIED_15_BIT)
      || ZSTD_decompressDCtx (g_private_get (&expander), planes, sizeof planes, data + 1, size - 1)
             != n_planes * sizeof (Plane))
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The compressed pixels are damaged"));

  for (int p = 0; p < n_planes; p++)
    for (int i = ANIM_TILE_SIZE; i < ANIM_TILE_PIXELS; i++)
      planes[p][i] += planes[p][i - ANIM_TILE_SIZE];
  if (n_planes == STRAIGHT_8_BIT)
    from_straight_planes (out_pixels, planes);
  else
    from_premultiplied_planes (out_pixels, planes);
  return TRUE;
}
