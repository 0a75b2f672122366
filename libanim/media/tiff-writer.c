#include "media/tiff-writer.h"

#include <stdio.h>
#include <tiffio.h>

#define STRIP_ROWS 64

typedef struct
{
  GByteArray *bytes;
  guint at;
} Memory;

static tmsize_t
read_nothing (thandle_t handle, void *data, tmsize_t size)
{
  return 0;
}

static tmsize_t
write_memory (thandle_t handle, void *data, tmsize_t size)
{
  Memory *memory = handle;

  if ((gsize) size > G_MAXUINT - memory->at)
    return -1;
  while (memory->bytes->len < memory->at)
    g_byte_array_append (memory->bytes, (const guint8 *) "", 1);
  g_byte_array_set_size (memory->bytes, MAX (memory->bytes->len, memory->at + size));
  if (size > 0)
    memcpy (memory->bytes->data + memory->at, data, size);
  memory->at += size;
  return size;
}

static toff_t
get_size (thandle_t handle)
{
  return ((Memory *) handle)->bytes->len;
}

static toff_t
seek (thandle_t handle, toff_t offset, int whence)
{
  Memory *memory = handle;

  if (whence != SEEK_SET)
    offset += whence == SEEK_END ? get_size (handle) : memory->at;
  return memory->at = (guint) offset;
}

static int
close_memory (thandle_t handle)
{
  return 0;
}

static void
describe (TIFF *tiff, const AnimRows *rows, GBytes *icc)
{
  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, rows->width);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, rows->height);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, rows->deep ? 16 : 8);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, 4);
  TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, (guint16[]){ EXTRASAMPLE_UNASSALPHA });
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, STRIP_ROWS);
  TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  TIFFSetField (tiff, TIFFTAG_ZIPQUALITY, 2);
  TIFFSetField (tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  TIFFSetField (tiff, TIFFTAG_XRESOLUTION, 72.0);
  TIFFSetField (tiff, TIFFTAG_YRESOLUTION, 72.0);
  if (icc)
    TIFFSetField (tiff, TIFFTAG_ICCPROFILE, (guint32) g_bytes_get_size (icc), g_bytes_get_data (icc, NULL));
}

GBytes *
anim_tiff_write (const AnimRows *rows, GBytes *icc)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  Memory memory = { bytes };
  TIFF *tiff =
      TIFFClientOpen ("", "w", &memory, read_nothing, write_memory, seek, close_memory, get_size, NULL, NULL);
  AnimRows strip =
      anim_rows_new (rows->width, STRIP_ROWS, rows->deep); /* libtiff may change what it is given */
  gboolean done = tiff != NULL;

  if (tiff)
    describe (tiff, rows, icc);
  for (int y = 0; done && y < rows->height; y += STRIP_ROWS)
    {
      AnimRows part =
          anim_rows_part (rows, (AnimRect){ 0, y, rows->width, MIN (STRIP_ROWS, rows->height - y) });

      anim_rows_copy (&strip, &part);
      done = TIFFWriteEncodedStrip (tiff, y / STRIP_ROWS, strip.data, strip.stride * part.height) >= 0;
    }
  done = done && TIFFFlush (tiff);
  g_clear_pointer (&tiff, TIFFClose);
  g_free (strip.data);
  return done ? g_byte_array_free_to_bytes (g_steal_pointer (&bytes)) : NULL;
}

gboolean
anim_tiff_is_whole (const char *path, gsize size)
{
  TIFFSetErrorHandler (NULL); /* or it prints what is wrong */
  TIFFSetWarningHandler (NULL);

  TIFF *tiff = TIFFOpen (path, "rm");
  gboolean whole = tiff != NULL;

  for (guint32 i = 0; whole && i < TIFFNumberOfStrips (tiff); i++)
    whole = TIFFGetStrileOffset (tiff, i) > 0 && TIFFGetStrileByteCount (tiff, i) > 0
            && TIFFGetStrileOffset (tiff, i) + TIFFGetStrileByteCount (tiff, i) <= size;
  g_clear_pointer (&tiff, TIFFClose);
  return whole;
}
