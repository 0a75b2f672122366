#include "media/whole-file.h"

#include "media/tiff-writer.h"

#include <isa-l/crc.h>

#define HAS(data, text) (memcmp (data, text, sizeof (text) - 1) == 0)
#define SMALLEST_FILE 20

static guint64
big_endian (const guint8 *data, int size)
{
  guint64 value = 0;

  for (int i = 0; i < size; i++)
    value = value << 8 | data[i];
  return value;
}

static gboolean
png_is_whole (const guint8 *data, gsize size)
{
  for (gsize at = 8; size - at >= 12;)
    {
      gsize length = big_endian (data + at, 4);

      if (length > size - at - 12
          || crc32_gzip_refl (0, data + at + 4, length + 4) != big_endian (data + at + 8 + length, 4))
        return FALSE;
      if (HAS (data + at + 4, "IEND"))
        return TRUE;
      at += length + 12;
    }
  return FALSE;
}

static gboolean
movie_is_whole (const guint8 *data, gsize size)
{
  gboolean has_index = FALSE;
  gboolean has_media = FALSE;

  for (gsize at = 0; at < size;)
    {
      guint64 length = size - at >= 8 ? big_endian (data + at, 4) : 0;

      if (length == 1 && size - at >= 16)
        length = big_endian (data + at + 8, 8);
      if (length < 8 || length > size - at)
        return FALSE;
      has_index |= HAS (data + at + 4, "moov");
      has_media |= HAS (data + at + 4, "mdat");
      at += length;
    }
  return has_index && has_media;
}

/* A header and a segment, each an id and a length. The segment's length is filled in last. */
static gboolean
matroska_is_whole (const guint8 *data, gsize size)
{
  guint64 at = 0;

  for (int element = 0; element < 2; element++)
    {
      if (at + 12 > size || data[at + 4] == 0)
        return FALSE;

      int digits = 9 - (int) g_bit_storage (data[at + 4]);

      at += 4 + digits + (big_endian (data + at + 4, digits) & (((guint64) 1 << 7 * digits) - 1));
    }
  return at == size;
}

static gboolean
gif_is_whole (const guint8 *data, gsize size)
{
  gsize at = 13 + (data[10] & 0x80 ? 6 << (data[10] & 7) : 0);

  while (at < size && data[at] != ';')
    {
      if (data[at] == ',' && at + 10 < size) /* a picture, which may have a palette */
        at += 11 + (data[at + 9] & 0x80 ? 6 << (data[at + 9] & 7) : 0);
      else if (data[at] == '!')
        at += 2;
      else
        return FALSE;
      while (at < size && data[at] != 0)
        at += 1 + data[at];
      at++;
    }
  return at < size;
}

static gboolean
riff_is_whole (const guint8 *data, gsize size)
{
  if (HAS (data, "RF64") && size >= 28)
    return GUINT64_SWAP_LE_BE (big_endian (data + 20, 8)) + 8 == size;
  return GUINT32_SWAP_LE_BE ((guint32) big_endian (data + 4, 4)) + (gsize) 8 == size;
}

/* Its first bracket is closed. json-glib would run out of stack on one that only opens them. */
static gboolean
json_is_whole (const guint8 *data, gsize size)
{
  gboolean quoted = FALSE;
  gssize depth = 1;

  for (gsize at = 1; at < size && depth > 0; at++)
    if (quoted && data[at] == '\\')
      at++;
    else if (data[at] == '"')
      quoted = !quoted;
    else if (!quoted)
      depth += (data[at] == '{') - (data[at] == '}');
  return depth == 0;
}

gboolean
anim_file_is_whole (const char *path)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  gsize size = file ? g_mapped_file_get_length (file) : 0;

  if (size < SMALLEST_FILE)
    return FALSE;

  const guint8 *data = (const guint8 *) g_mapped_file_get_contents (file);

  if (HAS (data, "\x89PNG"))
    return png_is_whole (data, size);
  if (HAS (data, "\xff\xd8"))
    return HAS (data + size - 2, "\xff\xd9");
  if (HAS (data, "II") || HAS (data, "MM"))
    return anim_tiff_is_whole (path, size);
  if (HAS (data, "GIF8"))
    return gif_is_whole (data, size);
  if (HAS (data, "RIFF") || HAS (data, "RF64"))
    return riff_is_whole (data, size);
  if (HAS (data, "\x1a\x45\xdf\xa3"))
    return matroska_is_whole (data, size);
  if (HAS (data + 4, "ftyp"))
    return movie_is_whole (data, size);
  return HAS (data, "{") && json_is_whole (data, size);
}
