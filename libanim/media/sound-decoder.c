#include "media/sound-decoder.h"

#include "base/error.h"
#include "media/sound-stream.h"

#include <math.h>

/* Sound is decoded in blocks, and the latest are kept: scrubbing and playing backwards seek once for each. */
#define BLOCK 32768
#define MOST_BLOCKS 16

typedef struct
{
  gint64 first;
  float pairs[2 * BLOCK];
} Block;

struct AnimSoundDecoder
{
  char *path;
  AnimSoundStream *stream;
  gint64 origin;
  GQueue blocks; /* the latest first */
};

AnimSoundDecoder *
anim_sound_decoder_new (const char *path, double origin, const int *stop, GError **error)
{
  AnimSoundStream *stream = anim_sound_stream_new (path, stop, error);

  if (!stream)
    {
      anim_error_name_file (error, path);
      return NULL;
    }

  AnimSoundDecoder *decoder = g_new0 (AnimSoundDecoder, 1);

  decoder->path = g_strdup (path);
  decoder->stream = stream;
  decoder->origin = llround (origin * anim_sound_stream_get_rate (stream));
  return decoder;
}

void
anim_sound_decoder_free (AnimSoundDecoder *decoder)
{
  g_queue_clear_full (&decoder->blocks, g_free);
  anim_sound_stream_free (decoder->stream);
  g_free (decoder->path);
  g_free (decoder);
}

int
anim_sound_decoder_get_rate (AnimSoundDecoder *decoder)
{
  return anim_sound_stream_get_rate (decoder->stream);
}

static Block *
decode_block (AnimSoundDecoder *decoder, gint64 first, GError **error)
{
  g_autofree Block *block = g_new0 (Block, 1);
  gint64 start = decoder->origin + first;
  AnimSoundRun run;

  block->first = first;
  for (gint64 at = start; at < start + BLOCK; at = run.end)
    {
      if (!anim_sound_stream_find_run (decoder->stream, at, &run, error))
        {
          anim_error_name_file (error, decoder->path);
          return NULL;
        }

      gint64 from = MAX (at, run.first);
      gint64 to = MIN (start + BLOCK, run.end);

      if (from < to)
        memcpy (block->pairs + 2 * (from - start), run.pairs + 2 * (from - run.first),
                (to - from) * 2 * sizeof (float));
    }
  return g_steal_pointer (&block);
}

static const Block *
get_block (AnimSoundDecoder *decoder, gint64 first, GError **error)
{
  GList *kept = decoder->blocks.head;

  while (kept && ((Block *) kept->data)->first != first)
    kept = kept->next;

  Block *block = kept ? kept->data : decode_block (decoder, first, error);

  if (kept)
    g_queue_delete_link (&decoder->blocks, kept);
  if (block)
    g_queue_push_head (&decoder->blocks, block);
  if (decoder->blocks.length > MOST_BLOCKS)
    g_free (g_queue_pop_tail (&decoder->blocks));
  return block;
}

gboolean
anim_sound_decoder_read (AnimSoundDecoder *decoder, gint64 first, int count, float *out_pairs, GError **error)
{
  for (gint64 done = 0; done < count;)
    {
      gint64 within = (first + done) & (BLOCK - 1);
      gint64 part = MIN (count - done, BLOCK - within);
      const Block *block = get_block (decoder, first + done - within, error);

      if (!block)
        return FALSE;
      memcpy (out_pairs + 2 * done, block->pairs + 2 * within, part * 2 * sizeof (float));
      done += part;
    }
  return TRUE;
}

gboolean
anim_sound_measure (const char *path, double *out_origin, double *out_seconds, GError **error)
{
  g_autoptr (AnimSoundStream) stream = anim_sound_stream_new (path, NULL, error);
  double end;

  if (!stream)
    {
      anim_error_name_file (error, path);
      return FALSE;
    }
  anim_sound_stream_measure (stream, out_origin, &end);
  *out_seconds = end - *out_origin;
  return TRUE;
}
