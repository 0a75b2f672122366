#include "render/sound-mix.h"

#include "render/sound-voice.h"

#include <math.h>

/* The mix is made in chunks on a fixed grid, of 100 ms. */
#define STEPS 40
#define CHUNK (STEPS * ANIM_GAIN_STEP)

/* A mix that would clip is turned down around the peak. In steps, which reach no further than the next chunk.
 */
#define ATTACK 2
#define HOLD 8
#define RELEASE 31

/* Beyond this many, files that are not sounding are closed. */
#define MOST_SOURCES 16

typedef struct
{
  AnimLinkedFile *file;
  guint64 version;
  double origin;
  AnimSoundDecoder *decoder; /* NULL after a failure */
  GError *failure;
  AnimVoice *voice;
  guint64 last_use;
} Source;

typedef struct
{
  gboolean is_made;
  gint64 number;
  GError *failure;
  float excess[STEPS]; /* the part by which each step must be turned down */
  float pairs[2 * CHUNK];
} Chunk;

struct AnimMixer
{
  AnimDoc *doc;
  GPtrArray *layers; /* those that sound */
  GPtrArray *sources;
  guint64 n_mixed;
  Chunk chunks[4];
  int stop;
};

static GPtrArray *
list_audible (AnimDoc *doc)
{
  GPtrArray *layers = anim_layer_list_tree (doc->root);

  for (guint i = layers->len; i-- > 0;)
    if (!anim_layer_has_sound (layers->pdata[i])
        || anim_layer_get_setting (layers->pdata[i], ANIM_STRIP_PARAM_MUTED))
      g_ptr_array_remove_index (layers, i);
  return layers;
}

gboolean
anim_doc_is_audible (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = list_audible (doc);

  return layers->len > 0;
}

double
anim_layer_get_volume (AnimLayer *layer, AnimTime time)
{
  AnimValueFade fade = anim_layer_evaluate_fade (layer, ANIM_STRIP_PARAM_VOLUME, time);

  return fmax (0, (fade.from.v[0] + (fade.to.v[0] - fade.from.v[0]) * fade.part) / 100);
}

static void
source_free (void *data)
{
  Source *source = data;

  anim_linked_file_unref (source->file);
  g_clear_pointer (&source->decoder, anim_sound_decoder_free);
  g_clear_error (&source->failure);
  anim_voice_free (source->voice);
  g_free (source);
}

static void
drop_doc (AnimMixer *mixer)
{
  g_clear_pointer (&mixer->layers, g_ptr_array_unref);
  g_clear_pointer (&mixer->doc, anim_doc_unref);
  for (gsize i = 0; i < G_N_ELEMENTS (mixer->chunks); i++)
    {
      mixer->chunks[i].is_made = FALSE;
      g_clear_error (&mixer->chunks[i].failure);
    }
}

AnimMixer *
anim_mixer_new (AnimDoc *doc)
{
  AnimMixer *mixer = g_new0 (AnimMixer, 1);

  mixer->sources = g_ptr_array_new_with_free_func (source_free);
  anim_mixer_set_doc (mixer, doc);
  return mixer;
}

void
anim_mixer_free (AnimMixer *mixer)
{
  drop_doc (mixer);
  g_ptr_array_unref (mixer->sources);
  g_free (mixer);
}

void
anim_mixer_set_doc (AnimMixer *mixer, AnimDoc *doc)
{
  anim_doc_ref (doc);
  drop_doc (mixer);
  mixer->doc = doc;
  mixer->layers = list_audible (doc);
}

void
anim_mixer_stop (AnimMixer *mixer)
{
  g_atomic_int_set (&mixer->stop, TRUE);
}

static Source *
get_source (AnimMixer *mixer, AnimLink *link)
{
  guint64 version = anim_linked_file_get_version (link->file);
  Source *oldest = NULL;

  for (guint i = 0; i < mixer->sources->len; i++)
    {
      Source *source = mixer->sources->pdata[i];

      if (source->file == link->file && source->version == version && source->origin == link->facts.origin)
        return source;
      if (!oldest || source->last_use < oldest->last_use)
        oldest = source;
    }
  if (oldest && mixer->sources->len >= MOST_SOURCES && oldest->last_use + 1 < mixer->n_mixed)
    g_ptr_array_remove_fast (mixer->sources, oldest);

  Source *source = g_new0 (Source, 1);

  *source =
      (Source){ anim_linked_file_ref (link->file), version, link->facts.origin, .voice = anim_voice_new () };
  source->decoder = anim_sound_decoder_new (anim_linked_file_get_path (link->file), source->origin,
                                            &mixer->stop, &source->failure);
  g_ptr_array_add (mixer->sources, source);
  return source;
}

static void
add_layer (AnimMixer *mixer, AnimLayer *layer, Chunk *chunk)
{
  AnimStrip strip = anim_layer_get_strip (layer, mixer->doc->rate);
  gint64 first = chunk->number * (gint64) CHUNK;

  if (!anim_strip_sounds_during (&strip, first, CHUNK))
    return;

  Source *source = get_source (mixer, anim_layer_get_link (layer));

  source->last_use = mixer->n_mixed;
  if (source->decoder
      && !anim_voice_add (source->voice, mixer->doc, layer, source->decoder, first, CHUNK, chunk->pairs,
                          &source->failure))
    g_clear_pointer (&source->decoder, anim_sound_decoder_free);
  if (source->failure && !chunk->failure)
    chunk->failure = g_error_copy (source->failure);
}

static const Chunk *
get_chunk (AnimMixer *mixer, gint64 number)
{
  Chunk *chunk = &mixer->chunks[(guint64) number % G_N_ELEMENTS (mixer->chunks)];

  if (chunk->is_made && chunk->number == number)
    return chunk;
  g_clear_error (&chunk->failure);
  memset (chunk, 0, sizeof *chunk);
  chunk->is_made = TRUE;
  chunk->number = number;
  mixer->n_mixed++;
  for (guint i = 0; i < mixer->layers->len; i++)
    add_layer (mixer, mixer->layers->pdata[i], chunk);
  for (int i = 0; i < 2 * CHUNK; i++)
    if (fabsf (chunk->pairs[i]) > 1)
      {
        float *excess = &chunk->excess[i / (2 * ANIM_GAIN_STEP)];

        *excess = fmaxf (*excess, 1 - 1 / fabsf (chunk->pairs[i]));
      }
  return chunk;
}

/* The limiter's gain at the start of a step of the middle one of three chunks. It looks only at the peaks near
 * by and has no memory, so it is the same wherever reading began. */
static float
get_gain (const Chunk *const around[3], int step)
{
  float excess = 0;

  for (int i = -HOLD - RELEASE; i < ATTACK; i++)
    {
      int other = STEPS + step + i;
      float weight = i >= 0 ? 1 - (float) i / ATTACK : fminf (1, (float) (i + HOLD + RELEASE) / RELEASE);

      excess = fmaxf (excess, weight * around[other / STEPS]->excess[other % STEPS]);
    }
  return 1 - excess;
}

gboolean
anim_mixer_read (AnimMixer *mixer, gint64 first_sample, int count, float *out_pairs, GError **error)
{
  gboolean complete = TRUE;

  for (gint64 at = first_sample; at < first_sample + count;)
    {
      gint64 number = (gint64) floor ((double) at / CHUNK);
      int within = (int) (at - number * (gint64) CHUNK);
      const Chunk *around[3];

      for (int i = 0; i < 3; i++)
        around[i] = get_chunk (mixer, number - 1 + i);
      if (around[1]->failure && complete)
        {
          g_propagate_error (error, g_error_copy (around[1]->failure));
          complete = FALSE;
        }

      int step = within / ANIM_GAIN_STEP;
      float from = get_gain (around, step);
      float to = get_gain (around, step + 1);

      for (; within < (step + 1) * ANIM_GAIN_STEP && at < first_sample + count; within++, at++)
        for (int side = 0; side < 2; side++)
          {
            float gain = from + (to - from) * (float) (within % ANIM_GAIN_STEP) / ANIM_GAIN_STEP;

            *out_pairs++ = CLAMP (around[1]->pairs[2 * within + side] * gain, -1, 1);
          }
    }
  return complete;
}
