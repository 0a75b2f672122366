/* GIF, through giflib. A frame can only add pixels, so each waits for the next: if that makes any transparent,
 * the one that waits is grown to cover them, and is cleared away after it has been shown. */
#include "base/error.h"
#include "media/animation-encoder.h"

#include <gif_lib.h>
#include <glib/gi18n-lib.h>

typedef struct
{
  AnimAnimation animation;
  GifFileType *gif;
  GByteArray *out;
  AnimColourTable shared; /* empty if each frame has colours of its own */

  AnimRows shown, waiting, next; /* in the GIF's colours */
  AnimRect stale;                /* outside it, shown is the same as waiting */
  int ticks;                     /* of the frame that waits; 0 before the first */
} Encoder;

static int
append (GifFileType *gif, const GifByteType *data, int size)
{
  g_byte_array_append (gif->UserData, data, size);
  return size;
}

static gpointer
create (const AnimAnimation *animation)
{
  Encoder *encoder = g_new0 (Encoder, 1);
  const guint32 *colours = NULL;

  encoder->animation = *animation;
  encoder->out = g_byte_array_new ();
  encoder->gif = EGifOpen (encoder->out, append, NULL);
  encoder->shown = anim_rows_new (animation->width, animation->height, FALSE);
  encoder->waiting = anim_rows_new (animation->width, animation->height, FALSE);
  encoder->next = anim_rows_new (animation->width, animation->height, FALSE);
  for (int i = 0, count = anim_gif_palette_get_colours (animation->palette, &colours); i < count; i++)
    anim_colour_table_add (&encoder->shared, colours[i]);
  return encoder;
}

static void
encoder_free (gpointer data)
{
  Encoder *encoder = data;

  if (encoder->gif)
    EGifCloseFile (encoder->gif, NULL);
  g_byte_array_unref (encoder->out);
  g_free (encoder->shown.data);
  g_free (encoder->waiting.data);
  g_free (encoder->next.data);
  g_free (encoder);
}

/* The index after the last colour, if there is one, is transparent. */
static ColorMapObject *
colour_map_new (const AnimColourTable *table)
{
  ColorMapObject *map = GifMakeMapObject (1 << GifBitSize (MIN (table->count + 1, 256)), NULL);

  for (int i = 0; i < table->count; i++)
    map->Colors[i] = (GifColorType){ table->colours[i], table->colours[i] >> 8, table->colours[i] >> 16 };
  return map;
}

static gboolean
put_header (Encoder *encoder)
{
  static const guint8 for_ever[] = { 1, 0, 0 };
  GifFileType *gif = encoder->gif;
  ColorMapObject *map = colour_map_new (&encoder->shared);

  EGifSetGifVersion (gif, TRUE);

  gboolean done =
      EGifPutScreenDesc (gif, encoder->shown.width, encoder->shown.height, 8, encoder->shared.count % 256, map);

  GifFreeMapObject (map);
  return done
         && (encoder->animation.once
             || (EGifPutExtensionLeader (gif, APPLICATION_EXT_FUNC_CODE)
                 && EGifPutExtensionBlock (gif, 11, "NETSCAPE2.0")
                 && EGifPutExtensionBlock (gif, sizeof for_ever, for_ever) && EGifPutExtensionTrailer (gif)));
}

static void
list_colours (const AnimRows *rows, AnimColourTable *table)
{
  for (int y = 0; y < rows->height; y++)
    {
      const guint32 *row = anim_rows_at (rows, 0, y);

      for (int x = 0; x < rows->width; x++)
        if (row[x] && (x == 0 || row[x] != row[x - 1]))
          anim_colour_table_add (table, row[x]);
    }
}

/* A pixel that is there already may be left transparent. It is, unless its colour continues a run. */
static void
index_row (AnimColourTable *table, const guint32 *wanted, const guint32 *shown, int width, GifPixelType *out)
{
  for (int x = 0; x < width; x++)
    if (x > 0 && wanted[x] == wanted[x - 1] && out[x - 1] != table->count)
      out[x] = out[x - 1];
    else if (table->count < 256 && (wanted[x] == shown[x] || !wanted[x]))
      out[x] = table->count;
    else
      out[x] = anim_colour_table_add (table, wanted[x]);
}

static gboolean
put_waiting (Encoder *encoder, AnimRect area, gboolean clears)
{
  AnimRows wanted = anim_rows_part (&encoder->waiting, area);
  AnimRows shown = anim_rows_part (&encoder->shown, area);
  AnimColourTable table = encoder->shared;
  g_autofree GifPixelType *line = g_malloc (area.width);
  GifByteType control[4];

  if (encoder->shared.count == 0)
    list_colours (&wanted, &table);
  EGifGCBToExtension (&(GraphicsControlBlock){ clears ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, FALSE,
                                               encoder->ticks,
                                               table.count < 256 ? table.count : NO_TRANSPARENT_COLOR },
                      control);

  ColorMapObject *map = encoder->shared.count == 0 ? colour_map_new (&table) : NULL;
  gboolean done = EGifPutExtension (encoder->gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control)
                  && EGifPutImageDesc (encoder->gif, area.x, area.y, area.width, area.height, FALSE, map);

  GifFreeMapObject (map);
  for (int y = 0; done && y < area.height; y++)
    {
      index_row (&table, anim_rows_at (&wanted, 0, y), anim_rows_at (&shown, 0, y), area.width, line);
      done = EGifPutLine (encoder->gif, line, area.width);
      if (clears)
        memset (anim_rows_at (&shown, 0, y), 0, area.width * sizeof (guint32));
    }
  if (!clears)
    anim_rows_copy (&shown, &wanted);
  return done;
}

static AnimRect
find_vanishing (const Encoder *encoder, AnimRect changed)
{
  AnimRect found = { 0 };

  for (int y = changed.y; y < changed.y + changed.height; y++)
    {
      const guint32 *before = anim_rows_at (&encoder->waiting, 0, y);
      const guint32 *after = anim_rows_at (&encoder->next, 0, y);

      for (int x = changed.x; x < changed.x + changed.width; x++)
        if (before[x] && !after[x] && !anim_rect_contains (found, x, y))
          found = anim_rect_unite (found, (AnimRect){ x, y, 1, 1 });
    }
  return found;
}

static gboolean
flush (Encoder *encoder, gboolean done, GError **error)
{
  if (!done)
    {
      anim_fail (error, ANIM_ERROR_IO, _ ("Could not encode the GIF"));
      anim_error_name_file (error, anim_atomic_file_get_path (encoder->animation.file));
    }
  done = done && anim_atomic_file_write (encoder->animation.file, encoder->out->data, encoder->out->len, error);
  g_byte_array_set_size (encoder->out, 0);
  return done;
}

static gboolean
add (gpointer data, const AnimRows *rows, AnimRect changed, int ticks, GError **error)
{
  Encoder *encoder = data;

  anim_gif_palette_map (encoder->animation.palette, rows, &encoder->next, changed);

  AnimRect vanishing = find_vanishing (encoder, changed);
  AnimRect area = anim_rect_unite (encoder->stale, vanishing);
  gboolean done = encoder->ticks == 0 ? put_header (encoder) : put_waiting (encoder, area, vanishing.width > 0);
  AnimRows from = anim_rows_part (&encoder->next, changed);
  AnimRows to = anim_rows_part (&encoder->waiting, changed);

  anim_rows_copy (&to, &from);
  encoder->stale =
      encoder->ticks == 0 ? changed : anim_rows_find_difference (&encoder->waiting, &encoder->shown);
  if (encoder->stale.width == 0)
    encoder->stale = (AnimRect){ 0, 0, 1, 1 };
  encoder->ticks = ticks;
  return flush (encoder, done, error);
}

/* Some players start again on what the last frame left, so it is cleared away if the first could show it. */
static gboolean
finish (gpointer data, GError **error)
{
  Encoder *encoder = data;
  gboolean clears = !encoder->animation.once && anim_gif_palette_has_transparency (encoder->animation.palette);
  AnimRect drawn = clears ? anim_rows_find_difference (&encoder->waiting, NULL) : (AnimRect){ 0 };

  return flush (encoder,
                put_waiting (encoder, anim_rect_unite (encoder->stale, drawn), clears)
                    && EGifCloseFile (g_steal_pointer (&encoder->gif), NULL),
                error);
}

const AnimAnimationEncoder anim_gif_encoder = { create, add, finish, encoder_free };
