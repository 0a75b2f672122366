#include "media/video-gamut.h"

#include <math.h>

#define STEPS 4096

/* In nits. The first is what BT.2408 gives to white paper; the second is HLG's nominal display. */
#define PAPER_WHITE 203.0
#define HLG_PEAK 1000.0
#define PQ_PEAK 10000.0

/* Light below this part of paper white is kept as it is, and all above is eased into what is left. */
#define KNEE 0.5F

typedef enum
{
  CURVE_USUAL,
  CURVE_HLG,
  CURVE_PQ,
  N_CURVES
} Curve;

enum
{
  PRIMARIES_709,
  PRIMARIES_2020,
  PRIMARIES_P3,
  N_PRIMARIES
};

static const float to_709[N_PRIMARIES][3][3] = {
  { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
  { { 1.6605F, -0.5876F, -0.0729F }, { -0.1246F, 1.1329F, -0.0083F }, { -0.0182F, -0.1006F, 1.1188F } },
  { { 1.2249F, -0.2249F, 0 }, { -0.0421F, 1.0421F, 0 }, { -0.0196F, -0.0787F, 1.0983F } },
};

/* The last two tables go by the square root of light, which spends their steps where the eye does. */
struct AnimGamut
{
  Curve curve;
  const float (*matrix)[3];
  float headroom; /* the peak above the knee, in units of the room left */
  float light[STEPS + 1];
  float hlg_gain[STEPS + 1];
  guint16 srgb[STEPS + 1];
};

/* 1 is paper white, except in HLG, where it is the scene's peak. */
static double
to_light (Curve curve, double signal)
{
  if (curve == CURVE_HLG)
    return signal <= 0.5 ? signal * signal / 3 : (exp ((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
  if (curve == CURVE_USUAL)
    return signal <= 0.04045 ? signal / 12.92 : pow ((signal + 0.055) / 1.055, 2.4);

  double root = pow (signal, 1 / 78.84375);

  return pow (fmax (root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125) * PQ_PEAK
         / PAPER_WHITE;
}

static AnimGamut *
gamut_new (int primaries, Curve curve)
{
  AnimGamut *gamut = g_new (AnimGamut, 1);

  gamut->curve = curve;
  gamut->matrix = to_709[primaries];
  gamut->headroom = ((float) ((curve == CURVE_PQ ? PQ_PEAK : HLG_PEAK) / PAPER_WHITE) - KNEE) / (1 - KNEE);
  for (int i = 0; i <= STEPS; i++)
    {
      double signal = (double) i / STEPS;
      double light = signal * signal;

      gamut->light[i] = (float) to_light (curve, signal);
      gamut->hlg_gain[i] = (float) (pow (light, 0.2) * HLG_PEAK / PAPER_WHITE);
      gamut->srgb[i] = anim_fixed (light <= 0.0031308 ? 12.92 * light : 1.055 * pow (light, 1 / 2.4) - 0.055);
    }
  return gamut;
}

const AnimGamut *
anim_gamut_find (enum AVColorPrimaries primaries, enum AVColorTransferCharacteristic transfer)
{
  static AnimGamut *made[N_PRIMARIES][N_CURVES];
  static GMutex lock;
  Curve curve = transfer == AVCOL_TRC_SMPTE2084 ? CURVE_PQ : CURVE_USUAL;
  int which = primaries == AVCOL_PRI_SMPTE432 || primaries == AVCOL_PRI_SMPTE431 ? PRIMARIES_P3 : PRIMARIES_709;

  if (transfer == AVCOL_TRC_ARIB_STD_B67)
    curve = CURVE_HLG;
  if (primaries == AVCOL_PRI_BT2020 || (primaries == AVCOL_PRI_UNSPECIFIED && curve != CURVE_USUAL))
    which = PRIMARIES_2020;
  if (which == PRIMARIES_709 && curve == CURVE_USUAL)
    return NULL;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (!made[which][curve])
    made[which][curve] = gamut_new (which, curve);
  return made[which][curve];
}

static inline int
step_of (float light)
{
  return (int) (sqrtf (CLAMP (light, 0, 1)) * STEPS + 0.5F);
}

/* All three channels are scaled alike, by the brightest, so that hues stay. */
static inline float
find_easing (const AnimGamut *gamut, float brightest)
{
  if (gamut->curve == CURVE_USUAL || brightest <= KNEE)
    return 1;

  float over = (brightest - KNEE) / (1 - KNEE);
  float eased = over * (1 + over / (gamut->headroom * gamut->headroom)) / (1 + over);

  return (KNEE + (1 - KNEE) * MIN (eased, 1)) / brightest;
}

void
anim_gamut_apply (const AnimGamut *gamut, AnimPixel *pixels, int count)
{
  for (int i = 0; i < count; i++)
    {
      guint16 *const channels[3] = { &pixels[i].r, &pixels[i].g, &pixels[i].b };
      float in[3];
      float out[3];
      float gain = 1;

      for (int c = 0; c < 3; c++)
        in[c] = gamut->light[(MIN (*channels[c], ANIM_ONE) * STEPS + ANIM_ONE / 2) / ANIM_ONE];
      if (gamut->curve == CURVE_HLG)
        gain = gamut->hlg_gain[step_of (0.2627F * in[0] + 0.6780F * in[1] + 0.0593F * in[2])];
      for (int c = 0; c < 3; c++)
        out[c] =
            gain * (gamut->matrix[c][0] * in[0] + gamut->matrix[c][1] * in[1] + gamut->matrix[c][2] * in[2]);
      gain = find_easing (gamut, MAX (MAX (out[0], out[1]), out[2]));
      for (int c = 0; c < 3; c++)
        *channels[c] = gamut->srgb[step_of (out[c] * gain)];
    }
}
