#include "io/kra/kra-stream.h"

#include "base/error.h"
#include "base/limits.h"
#include "io/kra/kra-format.h"
#include "io/kra/kra-lzf.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *start, *at, *end;
} Cursor;

static gboolean
skip (Cursor *cursor, const char *text)
{
  gsize length = strlen (text);

  if ((gsize) (cursor->end - cursor->at) < length || memcmp (cursor->at, text, length) != 0)
    return FALSE;
  cursor->at += length;
  return TRUE;
}

/* A whole number between two pieces of text. */
static gboolean
read_number (Cursor *cursor, const char *before, const char *after, int *out_number)
{
  if (!skip (cursor, before))
    return FALSE;

  int sign = skip (cursor, "-") ? -1 : 1;
  const char *first = cursor->at;

  *out_number = 0;
  while (cursor->at < cursor->end && cursor->at < first + 9 && g_ascii_isdigit (*cursor->at))
    *out_number = *out_number * 10 + sign * (*cursor->at++ - '0');
  return cursor->at > first && skip (cursor, after);
}

static gboolean
read_header (Cursor *cursor, int pixel_size, int *out_count)
{
  int stored_size = 0;

  return skip (cursor, "VERSION 2\nTILEWIDTH 64\nTILEHEIGHT 64\n")
         && read_number (cursor, "PIXELSIZE ", "\n", &stored_size) && stored_size == pixel_size
         && read_number (cursor, "DATA ", "\n", out_count) && *out_count >= 0;
}

typedef struct
{
  GBytes *stream;
  const AnimTileDecoder *decoder;
  gpointer state;
  GArray *tiles;
} Tiles;

static gboolean
read_tile (Cursor *cursor, const Tiles *to, GError **error)
{
  int x = 0;
  int y = 0;
  int size = 0;

  if (!read_number (cursor, "", ",", &x) || !read_number (cursor, "", ",", &y)
      || !read_number (cursor, "LZF,", "\n", &size) || size <= 0 || size > cursor->end - cursor->at
      || x % ANIM_TILE_SIZE != 0 || y % ANIM_TILE_SIZE != 0)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its pixels are damaged or cut short"));
  if (ABS (x) > ANIM_MAX_COORDINATE || ABS (y) > ANIM_MAX_COORDINATE)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("It has pixels farther from the canvas than the limit of %d"),
                      ANIM_MAX_COORDINATE);

  g_autoptr (GBytes) encoded =
      g_bytes_new_from_bytes (to->stream, (gsize) (cursor->at - cursor->start), (gsize) size);

  anim_tile_changes_take (to->tiles, x / ANIM_TILE_SIZE, y / ANIM_TILE_SIZE,
                          anim_tile_new_encoded (encoded, to->decoder, to->state));
  cursor->at += size;
  return TRUE;
}

static Cursor
cursor_new (GBytes *stream)
{
  const char *data = g_bytes_get_size (stream) > 0 ? g_bytes_get_data (stream, NULL) : "";

  return (Cursor){ data, data, data + g_bytes_get_size (stream) };
}

AnimTileMap *
kra_stream_parse (GBytes *stream, int pixel_size, const AnimTileDecoder *decoder, gpointer state,
                  GError **error)
{
  g_autoptr (GArray) tiles = anim_tile_changes_new ();
  Cursor cursor = cursor_new (stream);
  int count = 0;
  gboolean whole = read_header (&cursor, pixel_size, &count)
                   || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its pixels are damaged or cut short"));

  if (whole && count > ANIM_MAX_TILES)
    whole = anim_fail (error, ANIM_ERROR_LIMIT, _ ("A drawing has more than the limit of %d tiles"),
                       ANIM_MAX_TILES);
  for (int i = 0; whole && i < count; i++)
    whole = read_tile (&cursor, &(Tiles){ stream, decoder, state, tiles }, error);
  return whole ? anim_tile_map_new (NULL, tiles) : NULL;
}

/* The start of the two numbers before the next ",LZF,". */
static const char *
find_tile (const char *from, const char *end, const char **out_mark)
{
  const char *at = *out_mark = memmem (from, (gsize) (end - from), ",LZF,", strlen (",LZF,"));

  for (int i = 0; at && i < 2; i++)
    {
      at -= i > 0 && at > from;
      while (at > from && g_ascii_isdigit (at[-1]))
        at--;
      at -= at > from && at[-1] == '-';
    }
  return at;
}

AnimTileMap *
kra_stream_salvage (GBytes *stream, const AnimTileDecoder *decoder, gpointer state)
{
  g_autoptr (GArray) tiles = anim_tile_changes_new ();
  Cursor cursor = cursor_new (stream);
  const char *mark = NULL;

  /* Each search starts where the tile before ended, since the last of its bytes may look like digits. */
  while (tiles->len < ANIM_MAX_TILES && (cursor.at = find_tile (cursor.at, cursor.end, &mark)))
    if (!read_tile (&cursor, &(Tiles){ stream, decoder, state, tiles }, NULL))
      cursor.at = mark + 1;
  return anim_tile_map_new (NULL, tiles);
}

gboolean
kra_tile_expand (GBytes *encoded, int pixel_size, guint8 *out_planes)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (encoded, &size);
  guint wanted = (guint) pixel_size * ANIM_TILE_PIXELS;

  if (data[0] == KRA_TILE_LZF)
    return kra_lzf_expand (data + 1, size - 1, out_planes, wanted);
  if (data[0] != KRA_TILE_RAW || size != 1 + wanted)
    return FALSE;
  for (int plane = 0; plane < pixel_size; plane++)
    for (int i = 0; i < ANIM_TILE_PIXELS; i++)
      out_planes[plane * ANIM_TILE_PIXELS + i] = data[1 + i * pixel_size + plane];
  return TRUE;
}
