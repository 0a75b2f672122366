#include "render/sound-voice.h"

#include "render/sound-mix.h"
#include "render/sound-resampler.h"

#include <math.h>

/* Samples over which a trimmed end fades, so that it does not click: 2 ms. */
#define FADE 96.0

/* Seconds; less than a sample. */
#define SAME_TIME 1e-5

struct AnimVoice
{
  AnimSoundResampler *resampler;
  GArray *source; /* pairs */
};

AnimVoice *
anim_voice_new (void)
{
  AnimVoice *voice = g_new0 (AnimVoice, 1);

  voice->source = g_array_new (FALSE, FALSE, 2 * sizeof (float));
  return voice;
}

void
anim_voice_free (AnimVoice *voice)
{
  g_clear_pointer (&voice->resampler, anim_sound_resampler_free);
  g_array_unref (voice->source);
  g_free (voice);
}

static gint64
sample_at (double seconds)
{
  return llround (seconds * ANIM_SAMPLE_RATE);
}

gboolean
anim_strip_sounds_during (const AnimStrip *strip, gint64 first, int count)
{
  return strip->length * ANIM_SAMPLE_RATE >= 1 && sample_at (strip->start) < first + count
         && (strip->after >= ANIM_AFTER_LOOP || sample_at (strip->start + strip->length) > first);
}

/* Whether another strip goes on from where a pass ends, or leads up to its start, as the halves of a cut do. */
static gboolean
is_joined (AnimDoc *doc, AnimLayer *layer, const AnimPass *pass, gboolean at_end)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  double time = at_end ? pass->end : pass->start;
  double source = pass->source + (time - pass->start) * pass->speed;

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *other = layers->pdata[i];
      AnimPass beyond;

      if (!anim_layer_has_sound (other) || anim_layer_get_setting (other, ANIM_STRIP_PARAM_MUTED)
          || anim_layer_get_link (other)->file != anim_layer_get_link (layer)->file)
        continue;

      AnimStrip strip = anim_layer_get_strip (other, doc->rate);

      if (anim_strip_find_pass (&strip, time + (at_end ? SAME_TIME : -SAME_TIME), &beyond)
          && fabs (beyond.source + (time - beyond.start) * beyond.speed - source) < SAME_TIME)
        return TRUE;
    }
  return FALSE;
}

/* The file's own ends are left as they are, since a loop may be made to meet itself. */
static gboolean
needs_fade (AnimDoc *doc, AnimLayer *layer, const AnimPass *pass, gboolean at_end)
{
  double source = pass->source + (at_end ? (pass->end - pass->start) * pass->speed : 0);

  return source > SAME_TIME && source < anim_layer_get_link (layer)->facts.seconds - SAME_TIME
         && !is_joined (doc, layer, pass, at_end);
}

static float
get_volume (AnimLayer *layer, gint64 step)
{
  AnimTime time =
      anim_time_from_frames ((double) MAX (step, 0), (AnimRate){ ANIM_SAMPLE_RATE / ANIM_GAIN_STEP, 1 });

  return (float) anim_layer_get_volume (layer, time);
}

/* Gives the samples from first up to end, which are all in one pass. */
static gboolean
read_pass (AnimVoice *voice, AnimSoundDecoder *decoder, const AnimPass *pass, gint64 first, gint64 end,
           float *out_pairs, GError **error)
{
  int rate = anim_sound_decoder_get_rate (decoder);
  double step = pass->speed * rate / ANIM_SAMPLE_RATE;
  gboolean is_copy = fabs (step) == 1;

  /* Where sample 0 would be in the source. Backwards, the first heard is the one before the out point. */
  double base = (pass->source - pass->start * pass->speed) * rate - (step < 0);

  /* To the nearest sample, so that sound at the mixer's own rate passes untouched. */
  if (is_copy)
    base = floor (base + 0.5 + 1e-4);
  else if (!voice->resampler || anim_sound_resampler_get_step (voice->resampler) != fabs (step))
    {
      g_clear_pointer (&voice->resampler, anim_sound_resampler_free);
      voice->resampler = anim_sound_resampler_new (fabs (step));
    }

  int reach = is_copy ? 0 : anim_sound_resampler_get_reach (voice->resampler);
  gint64 low = (gint64) floor (base + step * (double) (step > 0 ? first : end - 1)) - reach;
  gint64 high = (gint64) floor (base + step * (double) (step > 0 ? end - 1 : first)) + reach;
  float *source = (float *) g_array_set_size (voice->source, high + 1 - low)->data;

  if (!anim_sound_decoder_read (decoder, low, (int) (high + 1 - low), source, error))
    return FALSE;
  for (gint64 i = first; i < end; i++, out_pairs += 2)
    {
      double place = base + step * (double) i;
      const float *at = source + 2 * ((gint64) floor (place) - low);

      if (is_copy)
        memcpy (out_pairs, at, 2 * sizeof (float));
      else
        anim_sound_resampler_read (voice->resampler, at, place - floor (place), out_pairs);
    }
  return TRUE;
}

static void
fade_ends (AnimDoc *doc, AnimLayer *layer, const AnimPass *pass, gint64 first, gint64 end, float *pairs)
{
  for (int at_end = 0; at_end < 2; at_end++)
    {
      double edge = (double) sample_at (at_end ? pass->end : pass->start) - 0.5;

      if (fabs ((double) (at_end ? end - 1 : first) - edge) >= FADE || !needs_fade (doc, layer, pass, at_end))
        continue;
      for (gint64 i = 0; i < 2 * (end - first); i++)
        {
          gint64 sample = first + i / 2;

          pairs[i] *= (float) fmin (1, fabs ((double) sample - edge) / FADE);
        }
    }
}

gboolean
anim_voice_add (AnimVoice *voice, AnimDoc *doc, AnimLayer *layer, AnimSoundDecoder *decoder, gint64 first,
                int count, float *pairs, GError **error)
{
  AnimStrip strip = anim_layer_get_strip (layer, doc->rate);
  g_autofree float *own = g_new0 (float, 2 * (gsize) count);
  AnimPass pass;

  /* A sample belongs to the pass that holds most of it. */
  for (gint64 at = MAX (first, sample_at (strip.start)), end; at < first + count; at = end)
    {
      if (!anim_strip_find_pass (&strip, ((double) at + 0.5) / ANIM_SAMPLE_RATE, &pass))
        break;
      end = CLAMP (sample_at (pass.end), at + 1, first + count);
      if (!read_pass (voice, decoder, &pass, at, end, own + 2 * (at - first), error))
        return FALSE;
      fade_ends (doc, layer, &pass, at, end, own + 2 * (at - first));
    }

  float from = get_volume (layer, first / ANIM_GAIN_STEP);

  for (gsize done = 0; done < (gsize) count; done += ANIM_GAIN_STEP)
    {
      float to = get_volume (layer, (first + (gint64) done) / ANIM_GAIN_STEP + 1);

      for (gsize i = 0; i < ANIM_GAIN_STEP; i++)
        for (gsize side = 2 * (done + i); side < 2 * (done + i + 1); side++)
          pairs[side] += own[side] * (from + (to - from) * (float) i / ANIM_GAIN_STEP);
      from = to;
    }
  return TRUE;
}
