#include "io/kra/kra-pixels.h"

#include "base/error.h"
#include "base/limits.h"
#include "io/kra/kra-format.h"
#include "io/kra/kra-lzf.h"
#include "io/kra/kra-stream.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_PIXEL_SIZE 16

/* A stream with even one tile is longer than this. */
#define MAX_EMPTY_STREAM 80

struct KraPixels
{
  const KraSpace *space;
  AnimConversion *conversion;
  char *file_name, *layer_name;
  AnimDamage *damage;
};

typedef struct
{
  KraPixels *pixels;
  AnimZip *zip;
  char *name, *drawing_name;
} Stream;

static const KraSpace spaces[] = {
  { "RGBA", KRA_U8, 4, { 2, 1, 0, 3 } },      { "RGBA16", KRA_U16, 4, { 2, 1, 0, 3 } },
  { "RGBAF16", KRA_F16, 4, { 0, 1, 2, 3 } },  { "RGBAF32", KRA_F32, 4, { 0, 1, 2, 3 } },
  { "GRAYA", KRA_U8, 2, { 0, 0, 0, 1 } },     { "GRAYAU16", KRA_U16, 2, { 0, 0, 0, 1 } },
  { "GRAYA16", KRA_U16, 2, { 0, 0, 0, 1 } },  { "GRAYAF16", KRA_F16, 2, { 0, 0, 0, 1 } },
  { "GRAYAF32", KRA_F32, 2, { 0, 0, 0, 1 } },
};

const KraSpace kra_space_selection = { "ALPHA", KRA_U8, 1 };

const KraSpace *
kra_space_find (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spaces); i++)
    if (g_str_equal (spaces[i].name, name))
      return &spaces[i];
  return NULL;
}

static int
channel_size (const KraSpace *space)
{
  static const int sizes[] = { [KRA_U8] = 1, [KRA_U16] = 2, [KRA_F16] = 2, [KRA_F32] = 4 };

  return sizes[space->depth];
}

static int
pixel_size (const KraSpace *space)
{
  return channel_size (space) * space->n_channels;
}

KraPixels *
kra_pixels_new (const KraSpace *space, AnimConversion *conversion, const char *file_name,
                const char *layer_name, AnimDamage *damage)
{
  KraPixels *pixels = g_atomic_rc_box_new (KraPixels);

  *pixels = (KraPixels){ space, anim_conversion_ref (conversion), g_strdup (file_name), g_strdup (layer_name),
                         anim_damage_ref (damage) };
  return pixels;
}

static void
pixels_clear (gpointer data)
{
  KraPixels *pixels = data;

  anim_conversion_unref (pixels->conversion);
  g_free (pixels->file_name);
  g_free (pixels->layer_name);
  anim_damage_unref (pixels->damage);
}

void
kra_pixels_unref (KraPixels *pixels)
{
  g_atomic_rc_box_release_full (pixels, pixels_clear);
}

const char *
kra_pixels_get_suffix (const KraPixels *pixels, const char *file)
{
  return pixels->space == &kra_space_selection && !strstr (file, KRA_SELECTION_SUFFIX) ? KRA_SELECTION_SUFFIX
                                                                                       : "";
}

/* at holds the lowest byte, and each higher one is a plane further on. */
static inline guint16
read_deep_channel (KraDepth depth, const guint8 *at, gsize plane)
{
  guint32 bits = at[0] | at[plane] << 8;
  float value = 0;

  if (depth == KRA_U16)
    return (guint16) ((bits + 1) >> 1);
  if (depth == KRA_F32)
    {
      bits |= at[2 * plane] << 16 | (guint32) at[3 * plane] << 24;
      memcpy (&value, &bits, sizeof value);
    }
  else if (!(bits & 0x8000))
    value = bits >> 10 ? ldexpf ((float) (1024 + (bits & 1023)), (int) (bits >> 10) - 25)
                       : ldexpf ((float) bits, -24);
  return value > 0 ? anim_fixed (value) : 0;
}

/* Plane k holds byte k of each of the count pixels. */
static void
convert_planes (const KraPixels *pixels, const guint8 *planes, int count, AnimPixel *out)
{
  const KraSpace *space = pixels->space;
  const guint8 *rgba[4];

  for (int c = 0; c < 4; c++)
    rgba[c] = planes + (gsize) space->order[c] * channel_size (space) * count;
  if (space == &kra_space_selection)
    for (int i = 0; i < count; i++)
      out[i] = (AnimPixel){ .a = anim_fixed_from_byte (255 - planes[i]) };
  else if (space->depth == KRA_U8)
    anim_kernels_get ()->from_planes8 (out, rgba, count);
  else
    for (int i = 0; i < count; i++)
      {
        guint16 v[4];

        for (int c = 0; c < 4; c++)
          v[c] = read_deep_channel (space->depth, rgba[c] + i, (gsize) count);
        out[i] = anim_pixel_scale ((AnimPixel){ v[0], v[1], v[2], ANIM_ONE }, v[3]);
      }
  anim_conversion_apply (pixels->conversion, out, count);
}

gboolean
kra_pixels_convert_one (KraPixels *pixels, const guint8 *stored, gsize size, AnimPixel *out_pixel,
                        GError **error)
{
  if (size != (gsize) pixel_size (pixels->space))
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("A default pixel does not match its colour model"));
  convert_planes (pixels, stored, 1, out_pixel);
  return TRUE;
}

static gboolean
decode_tile (gpointer state, GBytes *encoded, AnimPixel *out_pixels, GError **error)
{
  const KraPixels *pixels = state;
  guint8 planes[MAX_PIXEL_SIZE * ANIM_TILE_PIXELS + KRA_LZF_SLACK];

  if (kra_tile_expand (encoded, pixel_size (pixels->space), planes))
    convert_planes (pixels, planes, ANIM_TILE_PIXELS, out_pixels);
  else if (pixels->damage)
    {
      anim_pixels_fill (out_pixels, ANIM_TILE_PIXELS, ANIM_TRANSPARENT);
      anim_damage_add (pixels->damage,
                       _ ("The layer “%s” has holes: some of its compressed pixels are damaged"),
                       pixels->layer_name);
    }
  else
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("%s: Layer “%s”: The compressed pixels are damaged"),
                      pixels->file_name, pixels->layer_name);
  return TRUE;
}

static const AnimTileDecoder decoder = { decode_tile, pixels_clear, FALSE };

static AnimTileMap *
read_remains (const Stream *stream)
{
  KraPixels *pixels = stream->pixels;
  g_autoptr (GBytes) bytes = anim_zip_read_remains (stream->zip, stream->name, ANIM_MAX_ENTRY_BYTES);
  AnimTileMap *tiles = kra_stream_salvage (bytes, &decoder, pixels);

  anim_damage_add (pixels->damage,
                   tiles->n_tiles > 0
                       ? _ ("Layer “%s”, drawing “%s” is damaged, and may have holes or wrong pixels")
                       : _ ("Layer “%s”, drawing “%s” is empty: all its pixels are lost"),
                   pixels->layer_name, stream->drawing_name);
  return tiles;
}

static AnimTileMap *
read_tiles (const Stream *stream, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) bytes = anim_zip_read (stream->zip, stream->name, ANIM_MAX_ENTRY_BYTES, &failure);
  AnimTileMap *tiles =
      bytes ? kra_stream_parse (bytes, pixel_size (stream->pixels->space), &decoder, stream->pixels, &failure)
            : NULL;

  if (tiles)
    return tiles;
  if (stream->pixels->damage && failure->code == ANIM_ERROR_DAMAGED)
    return read_remains (stream);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

static AnimTileMap *
read_tiles_later (gpointer data, GError **error)
{
  const Stream *stream = data;
  AnimTileMap *tiles = read_tiles (stream, error);

  if (!tiles)
    g_prefix_error (error, _ ("%s: Layer “%s”: "), stream->pixels->file_name, stream->pixels->layer_name);
  return tiles;
}

static void
stream_free (gpointer data)
{
  Stream *stream = data;

  kra_pixels_unref (stream->pixels);
  anim_zip_unref (stream->zip);
  g_free (stream->name);
  g_free (stream->drawing_name);
  g_free (stream);
}

static gboolean
read_default_pixel (const Stream *stream, AnimPixel *out_pixel, GError **error)
{
  g_autofree char *name = g_strconcat (stream->name, ".defaultpixel", NULL);

  convert_planes (stream->pixels, (const guint8[MAX_PIXEL_SIZE]){ 0 }, 1, out_pixel);
  if (anim_zip_get_size (stream->zip, name) <= 0)
    return TRUE;

  g_autoptr (GBytes) bytes = anim_zip_read (stream->zip, name, MAX_PIXEL_SIZE, error);

  return bytes
         && kra_pixels_convert_one (stream->pixels, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                    out_pixel, error);
}

AnimSurface *
kra_pixels_open_surface (KraPixels *pixels, AnimZip *zip, const char *stream, const char *drawing_name,
                         gboolean *out_empty, GError **error)
{
  Stream source = { pixels, zip, (char *) stream, (char *) drawing_name };
  guint earlier = anim_damage_count (pixels->damage);
  AnimPixel fill;

  *out_empty = FALSE;
  if (!read_default_pixel (&source, &fill, error)
      && !anim_damage_absorb (pixels->damage, error, _ ("Layer “%s”, drawing “%s” has lost its background"),
                              pixels->layer_name, drawing_name))
    return NULL;
  if (pixels->space == &kra_space_selection && g_str_has_suffix (stream, KRA_SELECTION_SUFFIX)
      && !anim_zip_has (zip, stream))
    return anim_surface_new (fill, NULL); /* Krita does not save an empty selection */
  if (anim_zip_get_size (zip, stream) <= MAX_EMPTY_STREAM)
    { /* or missing, which this reports */
      g_autoptr (AnimTileMap) tiles = read_tiles (&source, error);

      *out_empty = tiles && tiles->n_tiles == 0 && fill.a == 0 && anim_damage_count (pixels->damage) == earlier;
      return tiles ? anim_surface_new (fill, tiles) : NULL;
    }
  source = (Stream){ g_atomic_rc_box_acquire (pixels), anim_zip_ref (zip), g_strdup (stream),
                     g_strdup (drawing_name) };
  return anim_surface_new_streamed (fill, read_tiles_later, g_memdup2 (&source, sizeof source), stream_free);
}
