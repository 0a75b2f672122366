/* Animated WebP. libwebp compresses each frame; its own animation encoder would hold the whole file in memory.
 */
#include "base/error.h"
#include "media/animation-encoder.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <webp/encode.h>

#define RIFF_HEADER_SIZE 12
#define EXTENDED_HEADER_SIZE 18
#define MAX_FILE_SIZE 0xfffffff0U

enum
{
  IS_ANIMATED = 0x02,
  HAS_ALPHA = 0x10,
  DOES_NOT_BLEND = 0x02
};

typedef struct
{
  AnimAnimation animation;
  guint64 size; /* of the file so far */
} Encoder;

static gpointer
create (const AnimAnimation *animation)
{
  return g_memdup2 (&(Encoder){ *animation }, sizeof (Encoder));
}

static void
append (GString *out, guint32 value, int size)
{
  for (int i = 0; i < size; i++)
    g_string_append_c (out, (char) (value >> 8 * i));
}

static void
append_header (GString *out, const AnimAnimation *animation)
{
  g_string_append (out, "RIFF");
  append (out, 0, 4);
  g_string_append (out, "WEBPVP8X");
  append (out, 10, 4);
  append (out, IS_ANIMATED | HAS_ALPHA, 4);
  append (out, animation->width - 1, 3);
  append (out, animation->height - 1, 3);
  g_string_append (out, "ANIM");
  append (out, 6, 4);
  append (out, 0, 4); /* on transparency */
  append (out, animation->once, 2);
}

static gboolean
compress (const AnimRows *rows, int quality, WebPMemoryWriter *out)
{
  WebPConfig config;
  WebPPicture picture;

  if (!WebPConfigPreset (&config, WEBP_PRESET_DRAWING, quality < 100 ? quality : 50)
      || !WebPPictureInit (&picture))
    return FALSE;
  config.lossless = quality == 100; /* for which the number above is the effort */
  config.method = 3;
  config.use_sharp_yuv = TRUE;
  config.thread_level = 1;
  picture.use_argb = TRUE;
  picture.width = rows->width;
  picture.height = rows->height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = out;

  gboolean done =
      WebPPictureImportRGBA (&picture, rows->data, (int) rows->stride) && WebPEncode (&config, &picture);

  WebPPictureFree (&picture);
  return done;
}

static void
append_frame (GString *out, const WebPMemoryWriter *still, AnimRect area, int ticks)
{
  gsize skipped =
      RIFF_HEADER_SIZE + (memcmp (still->mem + RIFF_HEADER_SIZE, "VP8X", 4) == 0 ? EXTENDED_HEADER_SIZE : 0);

  g_string_append (out, "ANMF");
  append (out, 16 + still->size - skipped, 4);
  append (out, area.x / 2, 3);
  append (out, area.y / 2, 3);
  append (out, area.width - 1, 3);
  append (out, area.height - 1, 3);
  append (out, ticks, 3);
  append (out, DOES_NOT_BLEND, 1);
  g_string_append_len (out, (const char *) still->mem + skipped, still->size - skipped);
}

static gboolean
add (gpointer data, const AnimRows *rows, AnimRect changed, int ticks, GError **error)
{
  Encoder *encoder = data;
  const AnimAnimation *animation = &encoder->animation;
  /* A lossy frame smears what moves a little way, which the next must cover. */
  AnimRect area = anim_rect_intersect (anim_rect_grow (changed, animation->quality < 100 ? 16 : 0),
                                       (AnimRect){ 0, 0, rows->width, rows->height });
  g_autoptr (GString) out = g_string_new (NULL);
  WebPMemoryWriter still;

  area = anim_rect_unite (area, (AnimRect){ area.x & ~1, area.y & ~1, 1, 1 }); /* the format's rule */
  WebPMemoryWriterInit (&still);

  AnimRows part = anim_rows_part (rows, area);
  gboolean done = compress (&part, animation->quality, &still);

  if (encoder->size == 0)
    append_header (out, animation);
  if (done)
    append_frame (out, &still, area, ticks);
  WebPMemoryWriterClear (&still);
  encoder->size += out->len;
  if (done && encoder->size <= MAX_FILE_SIZE)
    return anim_atomic_file_write (animation->file, out->str, out->len, error);
  anim_fail (error, ANIM_ERROR_LIMIT, "%s",
             done ? _ ("A WebP file cannot be larger than 4 GiB")
                  : _ ("A frame is too large or too detailed for WebP"));
  anim_error_name_file (error, anim_atomic_file_get_path (animation->file));
  return FALSE;
}

static gboolean
finish (gpointer data, GError **error)
{
  Encoder *encoder = data;
  guint32 size = GUINT32_TO_LE ((guint32) encoder->size - 8);

  anim_atomic_file_seek (encoder->animation.file, 4, SEEK_SET);
  return anim_atomic_file_write (encoder->animation.file, &size, sizeof size, error);
}

const AnimAnimationEncoder anim_webp_encoder = { create, add, finish, g_free };
