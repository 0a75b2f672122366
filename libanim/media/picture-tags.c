#include "media/picture-tags.h"

#include <string.h>

#define CENTIMETRES_PER_INCH 2.54
#define EXIF_HEAD "Exif\0"

enum
{
  TIFF_ORIENTATION = 274,
  TIFF_X_RESOLUTION = 282,
  TIFF_RESOLUTION_UNIT = 296,
  TIFF_EXTRA_SAMPLES = 338,
};

typedef struct
{
  const guint8 *bytes;
  guint64 size;
  gboolean little_endian;
} Span;

/* 0 beyond the end. */
static guint32
number_at (Span span, guint64 at, int n_bytes)
{
  guint32 number = 0;

  for (int i = 0; i < n_bytes && at + n_bytes <= span.size; i++)
    number = number << 8 | span.bytes[at + (span.little_endian ? n_bytes - 1 - i : i)];
  return number;
}

static gboolean
has_at (Span span, guint64 at, const char *text, gsize length)
{
  return at + length <= span.size && memcmp (span.bytes + at, text, length) == 0;
}

static Span
part_of (Span span, guint64 at, guint64 size)
{
  at = MIN (at, span.size);
  return (Span){ span.bytes + at, MIN (size, span.size - at) };
}

/* EXIF is a TIFF file with no picture. */
static void
read_tiff (Span tiff, AnimPictureTags *tags)
{
  double resolution = 0;
  guint32 unit = 2;

  if (has_at (tiff, 0, EXIF_HEAD, sizeof EXIF_HEAD))
    tiff = part_of (tiff, sizeof EXIF_HEAD, tiff.size);
  tiff.little_endian = has_at (tiff, 0, "II", 2);

  guint64 list = number_at (tiff, 4, 4);

  for (guint64 i = 0; i < number_at (tiff, list, 2); i++)
    {
      guint64 entry = list + 2 + 12 * i;
      guint32 tag = number_at (tiff, entry, 2);
      guint32 value = number_at (tiff, entry + 8, 2);
      guint64 fraction = number_at (tiff, entry + 8, 4);

      if (tag == TIFF_ORIENTATION && value >= 1 && value <= 8)
        tags->orientation = (int) value;
      else if (tag == TIFF_X_RESOLUTION && number_at (tiff, fraction + 4, 4) > 0)
        resolution = (double) number_at (tiff, fraction, 4) / number_at (tiff, fraction + 4, 4);
      else if (tag == TIFF_RESOLUTION_UNIT)
        unit = value;
      else if (tag == TIFF_EXTRA_SAMPLES)
        tags->premultiplied = value == 1;
    }
  if (tags->pixels_per_inch == 0 && unit >= 2)
    tags->pixels_per_inch = resolution * (unit == 3 ? CENTIMETRES_PER_INCH : 1);
}

static void
read_png (Span png, AnimPictureTags *tags)
{
  for (guint64 at = 8; at < png.size; at += 12 + (guint64) number_at (png, at, 4))
    {
      Span chunk = part_of (png, at + 8, number_at (png, at, 4));

      if (has_at (png, at + 4, "pHYs", 4) && number_at (chunk, 8, 1) == 1)
        tags->pixels_per_inch = number_at (chunk, 0, 4) * CENTIMETRES_PER_INCH / 100;
      else if (has_at (png, at + 4, "eXIf", 4))
        read_tiff (chunk, tags);
    }
}

static void
read_jpeg (Span jpeg, AnimPictureTags *tags)
{
  const guint32 start_of_scan = 0xffda;

  for (guint64 at = 2; number_at (jpeg, at, 1) == 0xff && number_at (jpeg, at, 2) != start_of_scan;
       at += 2 + number_at (jpeg, at + 2, 2))
    {
      Span segment = part_of (jpeg, at + 4, number_at (jpeg, at + 2, 2));
      guint32 unit = has_at (segment, 0, "JFIF", 5) ? number_at (segment, 7, 1) : 0;

      if (unit != 0)
        tags->pixels_per_inch = number_at (segment, 8, 2) * (unit == 2 ? CENTIMETRES_PER_INCH : 1);
      else if (has_at (segment, 0, EXIF_HEAD, sizeof EXIF_HEAD))
        read_tiff (segment, tags);
    }
}

static void
read_webp (Span webp, AnimPictureTags *tags)
{
  webp.little_endian = TRUE;
  for (guint64 at = 12; at < webp.size; at += 8 + ((guint64) number_at (webp, at + 4, 4) + 1) / 2 * 2)
    if (has_at (webp, at, "EXIF", 4))
      read_tiff (part_of (webp, at + 8, number_at (webp, at + 4, 4)), tags);
}

AnimPictureTags
anim_picture_tags_read (const guint8 *bytes, gsize size)
{
  AnimPictureTags tags = { .orientation = 1 };
  Span file = { bytes, size };

  if (has_at (file, 1, "PNG", 3))
    read_png (file, &tags);
  else if (has_at (file, 0, "\xff\xd8", 2))
    read_jpeg (file, &tags);
  else if (has_at (file, 8, "WEBP", 4))
    read_webp (file, &tags);
  else if (has_at (file, 0, "II", 2) || has_at (file, 0, "MM", 2))
    read_tiff (file, &tags);
  return tags;
}
