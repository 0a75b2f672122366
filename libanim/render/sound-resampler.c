#include "render/sound-resampler.h"

#include <math.h>

/* From 44.1 kHz these keep all below 19 kHz, and put what must not be heard 90 dB down. */
#define ZERO_CROSSINGS 48
#define CUTOFF 0.94
#define BETA 9.0
#define PHASES 256

/* A greater step is a fast-forward, which gets a shorter filter so that it can be played as it is made. */
#define MOST_FAITHFUL_STEP 8
#define LEAST_ZERO_CROSSINGS 4

struct AnimSoundResampler
{
  double step;
  int reach, n_phases;
  float taps[]; /* 2 × reach for each phase, and for one more */
};

/* The modified Bessel function I0. */
static double
bessel (double x)
{
  double sum = 1;
  double term = 1;

  for (int k = 1; k < 24; k++)
    {
      term *= x * x / (4.0 * k * k);
      sum += term;
    }
  return sum;
}

AnimSoundResampler *
anim_sound_resampler_new (double step)
{
  double widening = fmax (step, 1);
  int reach =
      (int) ceil (fmax (ZERO_CROSSINGS * fmin (widening, MOST_FAITHFUL_STEP), LEAST_ZERO_CROSSINGS * widening));
  int n_phases = (int) ceil (PHASES / widening);
  gsize width = 2 * (gsize) reach;
  AnimSoundResampler *resampler = g_malloc (sizeof *resampler + (n_phases + 1) * width * sizeof (float));

  *resampler = (AnimSoundResampler){ step, reach, n_phases };
  for (int phase = 0; phase <= n_phases; phase++)
    {
      float *taps = resampler->taps + phase * width;
      double sum = 0;

      for (int i = 0; i < 2 * reach; i++)
        {
          double distance = i + 1 - reach - (double) phase / n_phases;
          double angle = G_PI * distance * CUTOFF / widening;
          double window = bessel (BETA * sqrt (fmax (0, 1 - pow (distance / reach, 2))));

          taps[i] = (float) (window * (angle == 0 ? 1 : sin (angle) / angle));
          sum += taps[i];
        }
      for (int i = 0; i < 2 * reach; i++)
        taps[i] /= (float) sum;
    }
  return resampler;
}

void
anim_sound_resampler_free (AnimSoundResampler *resampler)
{
  g_free (resampler);
}

double
anim_sound_resampler_get_step (const AnimSoundResampler *resampler)
{
  return resampler->step;
}

int
anim_sound_resampler_get_reach (const AnimSoundResampler *resampler)
{
  return resampler->reach;
}

void
anim_sound_resampler_read (const AnimSoundResampler *resampler, const float *at, double fraction,
                           float out_pair[2])
{
  gsize width = 2 * (gsize) resampler->reach;
  int phase = MIN ((int) (fraction * resampler->n_phases), resampler->n_phases - 1);
  float between = (float) (fraction * resampler->n_phases - phase);
  const float *taps = resampler->taps + phase * width;
  const float *pairs = at + 2 - width;
  float left = 0;
  float right = 0;

  for (gsize i = 0; i < width; i++)
    {
      float tap = taps[i] + between * (taps[width + i] - taps[i]);

      left += tap * pairs[2 * i];
      right += tap * pairs[2 * i + 1];
    }
  out_pair[0] = left;
  out_pair[1] = right;
}
