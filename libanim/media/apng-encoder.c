/* Animated PNG. libpng compresses each frame as a picture of its own, whose chunks are then renamed. */
#include "media/animation-encoder.h"
#include "media/png-writer.h"

#include <isa-l/crc.h>

#define SIGNATURE_SIZE 8

typedef struct
{
  AnimAnimation animation;
  GByteArray *out;
  guint32 sequence;
} Encoder;

static gpointer
create (const AnimAnimation *animation)
{
  return g_memdup2 (&(Encoder){ *animation, g_byte_array_new () }, sizeof (Encoder));
}

static void
encoder_free (gpointer encoder)
{
  g_byte_array_unref (((Encoder *) encoder)->out);
  g_free (encoder);
}

static void
append_word (GByteArray *out, guint32 word)
{
  g_byte_array_append (out, (const guint8 *) &(guint32){ GUINT32_TO_BE (word) }, sizeof word);
}

/* Its content is the words, and then the bytes. */
static void
append_chunk (GByteArray *out, const char *type, const guint32 *words, int n_words, const void *bytes,
              guint32 n_bytes)
{
  guint32 size = 4 * n_words + n_bytes;

  append_word (out, size);
  g_byte_array_append (out, (const guint8 *) type, 4);
  for (int i = 0; i < n_words; i++)
    append_word (out, words[i]);
  g_byte_array_append (out, bytes, n_bytes);
  append_word (out, crc32_gzip_refl (0, out->data + out->len - size - 4, size + 4));
}

static void
append_frame_control (Encoder *encoder, AnimRect area, int ticks)
{
  static const guint8 keep_and_replace[] = { 0, 0 };
  const guint32 words[] = { encoder->sequence++,
                            area.width,
                            area.height,
                            area.x,
                            area.y,
                            (guint32) ticks << 16 | encoder->animation.ticks_per_second };

  append_chunk (encoder->out, "fcTL", words, G_N_ELEMENTS (words), keep_and_replace, sizeof keep_and_replace);
}

static gboolean
add (gpointer data, const AnimRows *rows, AnimRect changed, int ticks, GError **error)
{
  Encoder *encoder = data;
  const AnimAnimation *animation = &encoder->animation;
  AnimRows part = anim_rows_part (rows, changed);
  g_autoptr (AnimPngWriter) writer =
      anim_png_writer_new (part.width, part.height, FALSE, FALSE,
                           animation->smallest ? ANIM_PNG_SMALLEST : ANIM_PNG_USUAL, animation->icc);
  gboolean first = encoder->sequence == 0;
  gboolean announced = FALSE;

  anim_png_writer_add (writer, &part);

  g_autoptr (GBytes) png = anim_png_writer_finish (writer);
  const guint8 *chunk = g_bytes_get_data (png, NULL);

  g_byte_array_set_size (encoder->out, 0);
  if (first)
    g_byte_array_append (encoder->out, chunk, SIGNATURE_SIZE);
  for (chunk += SIGNATURE_SIZE; memcmp (chunk + 4, "IEND", 4) != 0;)
    {
      guint32 size = (guint32) chunk[0] << 24 | chunk[1] << 16 | chunk[2] << 8 | chunk[3];
      gboolean is_pixels = memcmp (chunk + 4, "IDAT", 4) == 0;

      if (is_pixels && !announced)
        {
          if (first)
            append_chunk (encoder->out, "acTL", (guint32[]){ animation->n_frames, animation->once }, 2, "", 0);
          append_frame_control (encoder, changed, ticks);
          announced = TRUE;
        }
      if (first)
        g_byte_array_append (encoder->out, chunk, size + 12);
      else if (is_pixels)
        append_chunk (encoder->out, "fdAT", (guint32[]){ encoder->sequence++ }, 1, chunk + 8, size);
      chunk += size + 12;
    }
  return anim_atomic_file_write (animation->file, encoder->out->data, encoder->out->len, error);
}

static gboolean
finish (gpointer data, GError **error)
{
  Encoder *encoder = data;

  g_byte_array_set_size (encoder->out, 0);
  append_chunk (encoder->out, "IEND", NULL, 0, "", 0);
  return anim_atomic_file_write (encoder->animation.file, encoder->out->data, encoder->out->len, error);
}

const AnimAnimationEncoder anim_apng_encoder = { create, add, finish, encoder_free };
