#include "media/png-writer.h"

#include <png.h>

struct AnimPngWriter
{
  png_structp png;
  png_infop info;
  GByteArray *file;
};

/* It writes to memory, and is given only valid sizes. */
static void
on_error (png_structp png, const char *message)
{
  g_error ("libpng: %s", message);
}

static void
on_warning (png_structp png, const char *message)
{
  g_debug ("libpng: %s", message);
}

static void
append (png_structp png, png_bytep data, size_t size)
{
  g_byte_array_append (png_get_io_ptr (png), data, (guint) size);
}

static AnimPngWriter *
writer_new (const AnimRows *shape, gboolean opaque, int level, int filters, GBytes *icc)
{
  AnimPngWriter *writer = g_new (AnimPngWriter, 1);
  png_structp png = writer->png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);

  writer->info = png_create_info_struct (png);
  writer->file = g_byte_array_new ();
  png_set_write_fn (png, writer->file, append, NULL);
  png_set_benign_errors (png, TRUE); /* a profile that it dislikes is left out */
  png_set_compression_level (png, level);
  png_set_compression_buffer_size (png, 1 << 18);
  png_set_filter (png, 0, filters);
  png_set_IHDR (png, writer->info, shape->width, shape->height, shape->deep ? 16 : 8,
                opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, 0, 0);
  if (icc)
    png_set_iCCP (png, writer->info, "ICC profile", 0, g_bytes_get_data (icc, NULL), g_bytes_get_size (icc));
  else
    png_set_sRGB (png, writer->info, PNG_sRGB_INTENT_PERCEPTUAL);
  png_write_info (png, writer->info);
  png_set_swap (png);
  if (opaque)
    png_set_filler (png, 0, PNG_FILLER_AFTER);
  return writer;
}

AnimPngWriter *
anim_png_writer_new (int width, int height, gboolean deep, gboolean opaque, AnimPngEffort effort, GBytes *icc)
{
  static const int levels[] = { [ANIM_PNG_FAST] = 1, [ANIM_PNG_USUAL] = 6, [ANIM_PNG_SMALLEST] = 9 };

  return writer_new (&(AnimRows){ .width = width, .height = height, .deep = deep }, opaque, levels[effort],
                     effort == ANIM_PNG_FAST ? PNG_FILTER_UP : PNG_ALL_FILTERS, icc);
}

void
anim_png_writer_free (AnimPngWriter *writer)
{
  png_destroy_write_struct (&writer->png, &writer->info);
  g_clear_pointer (&writer->file, g_byte_array_unref);
  g_free (writer);
}

void
anim_png_writer_add (AnimPngWriter *writer, const AnimRows *rows)
{
  for (int y = 0; y < rows->height; y++)
    png_write_row (writer->png, anim_rows_at (rows, 0, y));
}

GBytes *
anim_png_writer_finish (AnimPngWriter *writer)
{
  png_write_end (writer->png, NULL);
  return g_byte_array_free_to_bytes (g_steal_pointer (&writer->file));
}

static gboolean
is_opaque (const AnimRows *rows)
{
  for (int y = 0; y < rows->height; y++)
    for (int x = 0; x < rows->width; x++)
      {
        const guint8 *pixel = anim_rows_at (rows, x, y);

        if ((rows->deep ? pixel[6] & pixel[7] : pixel[3]) != 0xff)
          return FALSE;
      }
  return TRUE;
}

GBytes *
anim_png_write (const AnimRows *rows, AnimPngEffort effort, GBytes *icc)
{
  gboolean opaque = effort == ANIM_PNG_SMALLEST && is_opaque (rows);
  g_autoptr (AnimPngWriter) writer =
      anim_png_writer_new (rows->width, rows->height, rows->deep, opaque, effort, icc);

  anim_png_writer_add (writer, rows);

  g_autoptr (GBytes) filtered = anim_png_writer_finish (writer);

  if (effort != ANIM_PNG_SMALLEST)
    return g_steal_pointer (&filtered);

  /* Flat colour often packs better with no filter. */
  g_autoptr (AnimPngWriter) second = writer_new (rows, opaque, 9, PNG_FILTER_NONE, icc);

  anim_png_writer_add (second, rows);

  g_autoptr (GBytes) plain = anim_png_writer_finish (second);

  return g_bytes_ref (g_bytes_get_size (plain) < g_bytes_get_size (filtered) ? plain : filtered);
}
