#include "media/png-encoder.h"

#include "pixel/kernels.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#define BAND_ROWS ANIM_TILE_SIZE
#define ADLER_BASE 65521U

enum
{
  FILTER_SUB = 1,
  FILTER_UP = 2
};

typedef struct
{
  guint64 key;
  guint32 adler; /* of the filtered rows */
  GBytes *chunk; /* a whole IDAT chunk */
} Band;

struct AnimPngEncoder
{
  int width, height, n_bands;
  Band *bands;
  GByteArray *file;
  guint header_size;
  guint8 *filtered, *deflated;

  struct isal_zstream stream;
  guint8 level_buffer[ISAL_DEF_LVL1_SMALL]; /* quicker than a larger one, and packs as well */
};

static void
append_u32 (GByteArray *bytes, guint32 value)
{
  guint32 big = GUINT32_TO_BE (value);

  g_byte_array_append (bytes, (const guint8 *) &big, sizeof big);
}

static void
append_chunk (GByteArray *bytes, const char *type, const void *data, gsize size)
{
  append_u32 (bytes, (guint32) size);
  g_byte_array_append (bytes, (const guint8 *) type, 4);
  g_byte_array_append (bytes, data, (guint) size);
  append_u32 (bytes, crc32_gzip_refl (0, bytes->data + bytes->len - size - 4, size + 4));
}

/* Enough for data that does not compress at all. */
static gsize
deflate_bound (gsize size)
{
  return size + size / 64 + 1024;
}

/* With IGZIP_DEFLATE, gives blocks that end on a byte and that more can follow; with IGZIP_ZLIB, a whole
 * stream. */
static gsize
deflate (AnimPngEncoder *encoder, guint8 *out, const guint8 *in, gsize size, int wrapper)
{
  struct isal_zstream *stream = &encoder->stream;

  isal_deflate_stateless_init (stream);
  stream->level = 1;
  stream->level_buf = encoder->level_buffer;
  stream->level_buf_size = sizeof encoder->level_buffer;
  stream->gzip_flag = (guint16) wrapper;
  stream->flush = wrapper == IGZIP_ZLIB ? NO_FLUSH : FULL_FLUSH;
  stream->next_in = (guint8 *) in;
  stream->avail_in = (guint32) size;
  stream->next_out = out;
  stream->avail_out = (guint32) deflate_bound (size);
  if (isal_deflate_stateless (stream) != COMP_OK)
    g_error ("ISA-L could not deflate %" G_GSIZE_FORMAT " bytes", size);
  return stream->total_out;
}

static void
append_profile (AnimPngEncoder *encoder, GBytes *icc)
{
  static const char name_and_method[] = "ICC profile\0";
  gsize size = g_bytes_get_size (icc);
  g_autofree guint8 *data = g_malloc (sizeof name_and_method + deflate_bound (size));

  memcpy (data, name_and_method, sizeof name_and_method);
  size = deflate (encoder, data + sizeof name_and_method, g_bytes_get_data (icc, NULL), size, IGZIP_ZLIB);
  append_chunk (encoder->file, "iCCP", data, sizeof name_and_method + size);
}

static void
append_header (AnimPngEncoder *encoder, GBytes *icc)
{
  static const guint8 signature[] = { 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n' };
  static const guint8 rgba_8_bit[] = { 8, 6, 0, 0, 0 };
  static const guint8 perceptual = 0;
  static const guint8 zlib_header[] = { 0x78, 0x01 };
  g_autoptr (GByteArray) header = g_byte_array_new ();

  append_u32 (header, (guint32) encoder->width);
  append_u32 (header, (guint32) encoder->height);
  g_byte_array_append (header, rgba_8_bit, sizeof rgba_8_bit);
  g_byte_array_append (encoder->file, signature, sizeof signature);
  append_chunk (encoder->file, "IHDR", header->data, header->len);
  if (icc)
    append_profile (encoder, icc);
  else
    append_chunk (encoder->file, "sRGB", &perceptual, 1);
  append_chunk (encoder->file, "IDAT", zlib_header, sizeof zlib_header);
  encoder->header_size = encoder->file->len;
}

static gsize
filtered_size (const AnimPngEncoder *encoder, int rows)
{
  return (1 + (gsize) encoder->width * 4) * rows;
}

AnimPngEncoder *
anim_png_encoder_new (int width, int height, GBytes *icc)
{
  AnimPngEncoder *encoder = g_new0 (AnimPngEncoder, 1);

  encoder->width = width;
  encoder->height = height;
  encoder->n_bands = (height + BAND_ROWS - 1) / BAND_ROWS;
  encoder->bands = g_new0 (Band, encoder->n_bands);
  encoder->file = g_byte_array_new ();
  encoder->filtered = g_malloc (filtered_size (encoder, BAND_ROWS));
  encoder->deflated = g_malloc (deflate_bound (filtered_size (encoder, BAND_ROWS)));
  append_header (encoder, icc);
  return encoder;
}

void
anim_png_encoder_free (AnimPngEncoder *encoder)
{
  for (int i = 0; i < encoder->n_bands; i++)
    g_bytes_unref (encoder->bands[i].chunk);
  g_free (encoder->bands);
  g_free (encoder->filtered);
  g_free (encoder->deflated);
  g_byte_array_unref (encoder->file);
  g_free (encoder);
}

/* A band's first row must not refer to the row above, which belongs to another band. */
static void
filter_rows (AnimPngEncoder *encoder, const guint8 *in, int rows)
{
  const AnimKernels *kernels = anim_kernels_get ();
  int stride = encoder->width * 4;
  guint8 *out = encoder->filtered;

  out[0] = FILTER_SUB;
  memcpy (out + 1, in, 4);
  kernels->subtract_bytes (out + 5, in + 4, in, stride - 4);
  for (int y = 1; y < rows; y++)
    {
      out += 1 + stride;
      in += stride;
      out[0] = FILTER_UP;
      kernels->subtract_bytes (out + 1, in, in - stride, stride);
    }
}

static Band
encode_band (AnimPngEncoder *encoder, const guint32 *pixels, int rows, guint64 key)
{
  gsize size = filtered_size (encoder, rows);
  for (int i = 0; i < encoder->n_bands; i++)
    if (encoder->bands[i].chunk && encoder->bands[i].key == key)
      return (Band){ key, encoder->bands[i].adler, g_bytes_ref (encoder->bands[i].chunk) };
  GByteArray *chunk = g_byte_array_new ();

  filter_rows (encoder, (const guint8 *) pixels, rows);
  append_chunk (chunk, "IDAT", encoder->deflated,
                deflate (encoder, encoder->deflated, encoder->filtered, size, IGZIP_DEFLATE));
  return (Band){ key, isal_adler32 (1, encoder->filtered, size), g_byte_array_free_to_bytes (chunk) };
}

/* The Adler-32 of two runs of bytes, from that of each: the second run's sums start from the first's, not
 * from 1. */
static guint32
join_adler (guint32 first, guint32 second, gsize second_size)
{
  guint64 carried = (first & 0xffff) + ADLER_BASE - 1;
  guint64 low = (carried + (second & 0xffff)) % ADLER_BASE;
  guint64 high = ((first >> 16) + (second >> 16) + carried * second_size) % ADLER_BASE;

  return (guint32) (high << 16 | low);
}

const GByteArray *
anim_png_encoder_encode (AnimPngEncoder *encoder, const guint32 *pixels, const guint64 *band_keys)
{
  guint8 ending[6] = { 0x03, 0x00 }; /* an empty last block, then the checksum */
  guint32 adler = 1;

  g_byte_array_set_size (encoder->file, encoder->header_size);
  for (int i = 0; i < encoder->n_bands; i++)
    {
      int rows = MIN (encoder->height - i * BAND_ROWS, BAND_ROWS);
      Band band = encode_band (encoder, pixels + (gsize) i * BAND_ROWS * encoder->width, rows, band_keys[i]);

      g_bytes_unref (encoder->bands[i].chunk);
      encoder->bands[i] = band;
      g_byte_array_append (encoder->file, g_bytes_get_data (band.chunk, NULL),
                           (guint) g_bytes_get_size (band.chunk));
      adler = join_adler (adler, band.adler, filtered_size (encoder, rows));
    }
  adler = GUINT32_TO_BE (adler);
  memcpy (ending + 2, &adler, sizeof adler);
  append_chunk (encoder->file, "IDAT", ending, sizeof ending);
  append_chunk (encoder->file, "IEND", "", 0);
  return encoder->file;
}
