/* Writes drawings as Krita's tile streams. One that is wanted under several names is packed once. */
#include "base/parallel.h"
#include "io/kra/kra-format.h"
#include "io/kra/kra-writer.h"

#include <lzf.h>

#define MAX_PIXEL_SIZE 8

typedef struct
{
  AnimSurface *surface; /* NULL for a blank */
  AnimPixel behind;
  int pixel_size;    /* 1 for a stencil, and otherwise 4 or 8 */
  GPtrArray *pieces; /* of its entries in the zip */
} Stream;

static guint
stream_hash (gconstpointer stream)
{
  return g_direct_hash (((const Stream *) stream)->surface);
}

static gboolean
stream_equal (gconstpointer first, gconstpointer second)
{
  const Stream *a = first;
  const Stream *b = second;

  return a->surface == b->surface && a->pixel_size == b->pixel_size
         && anim_pixel_bits (a->behind) == anim_pixel_bits (b->behind);
}

static void
stream_free (gpointer data)
{
  Stream *stream = data;

  g_clear_pointer (&stream->surface, anim_surface_unref);
  g_ptr_array_unref (stream->pieces);
  g_free (stream);
}

GHashTable *
kra_streams_new (void)
{
  return g_hash_table_new_full (stream_hash, stream_equal, stream_free, NULL);
}

static void
to_deep_planes (const AnimPixel *pixels, int count, guint8 *out)
{
  for (int i = 0; i < count; i++)
    {
      AnimPixel pixel = pixels[i];
      const guint32 stored[] = { pixel.b, pixel.g, pixel.r, pixel.a };

      for (int c = 0; c < 4; c++)
        {
          guint32 whole = c < 3 ? MAX (pixel.a, 1) : ANIM_ONE;
          guint32 value = (stored[c] * G_MAXUINT16 + whole / 2) / whole;

          out[2 * c * count + i] = (guint8) value;
          out[(2 * c + 1) * count + i] = (guint8) (value >> 8);
        }
    }
}

/* Plane k holds byte k of each pixel: B, G, R and A with straight alpha, or else coverage. */
static void
to_planes (const Stream *stream, const AnimPixel *pixels, int count, guint8 *out)
{
  AnimPixel laid[ANIM_TILE_PIXELS];
  guint32 bytes[ANIM_TILE_PIXELS];

  if (stream->behind.a > 0)
    {
      anim_pixels_fill (laid, count, stream->behind);
      anim_kernels_get ()->over (laid, pixels, count, ANIM_ONE);
      pixels = laid;
    }
  for (int i = 0; stream->pixel_size == 1 && i < count; i++)
    out[i] = (guint8) (((ANIM_ONE - anim_pixel_get_darkness (pixels[i])) * 255 + ANIM_ONE / 2) / ANIM_ONE);
  if (stream->pixel_size == 8)
    to_deep_planes (pixels, count, out);
  if (stream->pixel_size != 4)
    return;
  anim_kernels_get ()->to_straight8 (bytes, pixels, count);
  for (int c = 0; c < 4; c++)
    for (int i = 0; i < count; i++)
      out[c * count + i] = (guint8) (bytes[i] >> 8 * (c < 3 ? 2 - c : c));
}

static GBytes *
pack_one (const Stream *stream, AnimPixel pixel)
{
  guint8 stored[MAX_PIXEL_SIZE];

  to_planes (stream, &pixel, 1, stored);
  return g_bytes_new (stored, (gsize) stream->pixel_size);
}

static int
pixel_size_of (const KraWriter *writer)
{
  return writer->doc->deep ? 8 : 4;
}

GBytes *
kra_pack_pixel (const KraWriter *writer, AnimPixel pixel)
{
  return pack_one (&(Stream){ .pixel_size = pixel_size_of (writer) }, pixel);
}

void
kra_add_stream (KraWriter *writer, const char *name, AnimSurface *surface, const KraDrawings *how)
{
  Stream wanted = { surface, how->behind, how->stencil ? 1 : pixel_size_of (writer) };
  Stream *stream = g_hash_table_lookup (writer->streams, &wanted);
  g_autofree char *entry = g_strconcat (KRA_IMAGE_NAME "/layers/", name, NULL);
  g_autofree char *fill_entry = g_strconcat (entry, ".defaultpixel", NULL);
  g_autoptr (GBytes) fill =
      pack_one (&wanted, surface ? anim_surface_get_default_pixel (surface) : ANIM_TRANSPARENT);

  if (!stream)
    {
      stream = g_memdup2 (&wanted, sizeof wanted);
      stream->surface = surface ? anim_surface_ref (surface) : NULL;
      stream->pieces = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_parcel_unref);
      g_hash_table_add (writer->streams, stream);
    }
  anim_zip_writer_add_pieces (writer->zip, entry, stream->pieces);
  anim_zip_writer_add (writer->zip, fill_entry, fill, FALSE);
}

static gboolean
append_tile (const Stream *stream, const AnimPlacedTile *placed, GString *out, GError **error)
{
  const AnimPixel *pixels = anim_tile_acquire (placed->tile, error);
  guint whole = (guint) stream->pixel_size * ANIM_TILE_PIXELS;
  guint8 planes[MAX_PIXEL_SIZE * ANIM_TILE_PIXELS];
  guint8 packed[MAX_PIXEL_SIZE * ANIM_TILE_PIXELS];

  if (!pixels)
    return FALSE;
  to_planes (stream, pixels, ANIM_TILE_PIXELS, planes);
  anim_tile_release (placed->tile);

  guint size = lzf_compress (planes, whole, packed, whole - 1);

  for (int plane = 0; size == 0 && plane < stream->pixel_size; plane++)
    for (int i = 0; i < ANIM_TILE_PIXELS; i++)
      packed[i * stream->pixel_size + plane] = planes[plane * ANIM_TILE_PIXELS + i];
  g_string_append_printf (out, "%d,%d,LZF,%u\n%c", placed->column * ANIM_TILE_SIZE,
                          placed->row * ANIM_TILE_SIZE, (size ? size : whole) + 1,
                          size ? KRA_TILE_LZF : KRA_TILE_RAW);
  g_string_append_len (out, (const char *) packed, size ? size : whole);
  return TRUE;
}

typedef struct
{
  Stream **streams;
  AnimProgress *progress;
} Packing;

static gboolean
pack_stream (int index, int worker, gpointer data, GError **error)
{
  const Packing *job = data;
  const Stream *stream = job->streams[index];
  g_autoptr (AnimTileMap) map =
      stream->surface ? anim_surface_read_tiles (stream->surface, error) : anim_tile_map_new (NULL, NULL);
  g_autoptr (GString) out = g_string_new (NULL);

  if (!map)
    return FALSE;
  g_string_printf (out, "VERSION 2\nTILEWIDTH 64\nTILEHEIGHT 64\nPIXELSIZE %d\nDATA %d\n", stream->pixel_size,
                   map->n_tiles);
  for (int i = 0; i < map->n_tiles; i++)
    if (!append_tile (stream, &map->tiles[i], out, error))
      return FALSE;
  g_autoptr (GBytes) bytes = g_bytes_new (out->str, out->len);

  g_ptr_array_add (stream->pieces, anim_parcel_new (bytes));
  anim_parcels_wait ();
  anim_progress_advance (job->progress, 1);
  return anim_progress_check (job->progress, error);
}

void
kra_pack_streams (KraWriter *writer)
{
  guint count = 0;
  g_autofree Stream **streams = (Stream **) g_hash_table_get_keys_as_array (writer->streams, &count);

  anim_progress_start (writer->progress, (int) count);
  if (!writer->error)
    anim_parallel_for ((int) count, 0, pack_stream, &(Packing){ streams, writer->progress }, &writer->error);
}
