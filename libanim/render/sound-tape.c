#include "render/sound-tape.h"

#include <math.h>

/* In samples. */
#define FADE 144   /* on either side of a jump */
#define HOP 720    /* between the pieces that another speed is made of */
#define SEARCH 360 /* how far one may be moved to fit; enough for the period of the lowest voice */

/* A stretch of playing with no jump in it. */
typedef struct
{
  gint64 start, end; /* since the start of the first lap, at 100% */
  gint64 source;     /* where the shot is at start */
  gboolean backwards;
} Leg;

static double
samples_in_frame (const AnimTape *tape)
{
  return (double) ANIM_SAMPLE_RATE * tape->rate.den / tape->rate.num;
}

static gint64
sample_of (const AnimTape *tape, gint64 frames)
{
  return llround ((double) frames * samples_in_frame (tape));
}

/* Every leg is placed from its number, so that no rounding adds up. */
static Leg
find_leg (const AnimTape *tape, gint64 at)
{
  gint64 length = tape->last + 1 - tape->first;
  gint64 lap = tape->mode == ANIM_PLAY_PING_PONG && length > 1 ? 2 * length - 2 : length;
  gint64 frames = (gint64) (((double) at + 0.5) / samples_in_frame (tape));
  gint64 start = frames - frames % lap;

  if (frames - start < length)
    return (Leg){ sample_of (tape, start), sample_of (tape, start + length), sample_of (tape, tape->first) };
  return (Leg){ sample_of (tape, start + length), sample_of (tape, start + lap), sample_of (tape, tape->last),
                TRUE };
}

static gint64
get_end (const AnimTape *tape)
{
  return tape->mode == ANIM_PLAY_ONCE ? sample_of (tape, tape->last + 1 - tape->first) : G_MAXINT64;
}

/* From 0 to 1 along half a cosine. */
static float
ease (double part)
{
  return part >= 1 ? 1 : (float) (0.5 - 0.5 * cos (G_PI * fmax (part, 0)));
}

static void
reverse (float *pairs, gint64 count)
{
  for (gint64 i = 0; i < count / 2 * 2; i++)
    {
      float *other = &pairs[2 * (count - 1 - i / 2) + i % 2];
      float kept = pairs[i];

      pairs[i] = *other;
      *other = kept;
    }
}

/* The laps as they sound at 100%. */
static void
read_laps (const AnimTape *tape, AnimMixer *mixer, gint64 first, int count, float *out_pairs)
{
  gint64 stop = MIN (first + count, get_end (tape));

  memset (out_pairs, 0, 2 * sizeof (float) * count);
  for (gint64 at = MAX (first, 0), end; at < stop; at = end)
    {
      Leg leg = find_leg (tape, at);
      float *pairs = out_pairs + 2 * (at - first);

      end = CLAMP (leg.end, at + 1, stop);
      anim_mixer_read (mixer, leg.source + (leg.backwards ? leg.start - end : at - leg.start), (int) (end - at),
                       pairs, NULL);
      if (leg.backwards)
        reverse (pairs, end - at);
      for (gint64 i = at; i < end; i++)
        {
          float gain = ease (((double) MIN (i - leg.start, leg.end - 1 - i) + 0.5) / FADE);

          pairs[2 * (i - at)] *= gain;
          pairs[2 * (i - at) + 1] *= gain;
        }
    }
}

static gint64
get_place (const AnimTape *tape, gint64 played)
{
  return sample_of (tape, tape->from) + llround ((double) played * tape->speed);
}

/* The place near due that sounds most like the one that fades: WSOLA (Verhelst and Roelands, 1993). */
static gint64
find_fit (const AnimTape *tape, AnimMixer *mixer, gint64 due)
{
  float fading[2 * HOP];
  float near[2 * (HOP + 2 * SEARCH)];
  double best = 0;
  gint64 fit = due;

  read_laps (tape, mixer, tape->fading, HOP, fading);
  read_laps (tape, mixer, due - SEARCH, HOP + 2 * SEARCH, near);
  for (gsize shift = 0; shift <= (gsize) 2 * SEARCH; shift++)
    {
      float product = 0;
      float power = 1e-9F;

      for (gsize i = 0; i < G_N_ELEMENTS (fading); i += 5) /* which takes the two sides in turn */
        {
          product += fading[i] * near[2 * shift + i];
          power += near[2 * shift + i] * near[2 * shift + i];
        }
      if (product / sqrtf (power) > best)
        {
          best = product / sqrtf (power);
          fit = due - SEARCH + (gint64) shift;
        }
    }
  return fit;
}

/* Gives pairs up to the end of the hop at most, and returns how many. */
static int
read_stretched (AnimTape *tape, AnimMixer *mixer, int count, float *out_pairs)
{
  int within = (int) (tape->played % HOP);
  float fading[2 * HOP];

  if (within == 0)
    {
      gint64 due = get_place (tape, tape->played + HOP) - HOP;

      tape->fading = tape->played == 0 ? get_place (tape, 0) : tape->rising + HOP;
      tape->rising = find_fit (tape, mixer, due);
    }
  count = MIN (count, HOP - within);
  read_laps (tape, mixer, tape->fading + within, count, fading);
  read_laps (tape, mixer, tape->rising + within, count, out_pairs);
  for (int i = 0; i < 2 * count; i++)
    {
      int along = within + i / 2;

      out_pairs[i] = fading[i] + (out_pairs[i] - fading[i]) * ease ((double) along / HOP);
    }
  return count;
}

void
anim_tape_read (AnimTape *tape, AnimMixer *mixer, int count, float *out_pairs)
{
  for (int part = count; count > 0; count -= part, out_pairs += 2 * (gsize) part)
    {
      if (tape->speed == 1)
        read_laps (tape, mixer, get_place (tape, tape->played), count, out_pairs);
      else
        part = read_stretched (tape, mixer, count, out_pairs);
      tape->played += part;
    }
}

gboolean
anim_tape_has_ended (const AnimTape *tape)
{
  return get_place (tape, tape->played) - (tape->speed == 1 ? 0 : 2 * HOP) >= get_end (tape);
}
