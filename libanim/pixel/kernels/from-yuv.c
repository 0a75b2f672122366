/* YUV to RGB. Every loop runs its full length, wherever the picture ends, so that it vectorises with no
 * remainder. */
#include "pixel/yuv.h"

#include "pixel/kernels/target.h"

#define RUN ANIM_YUV_RUN

/* For a run of pixels and a sample either side, rounded up to whole vectors. */
#define HALF_SAMPLES (RUN / 2 + 8)
#define ALL_SAMPLES (RUN + 8)

#define INLINE static inline __attribute__ ((always_inline))

typedef guint32 Half __attribute__ ((aligned (2), may_alias));

/* Beyond its sides a plane is as at them. */
INLINE void
load (const AnimYuv *yuv, int plane, int x, int y, const int count, float *restrict out)
{
  const void *row = yuv->planes[plane] + (gssize) y * yuv->strides[plane];
  int width = plane == 0 ? yuv->width : -(-yuv->width >> yuv->x_shift);

  if (x < 0 || x + count > width)
    for (int i = 0; i < count; i++)
      out[i] = yuv->wide ? (float) ((const guint16 *) row)[CLAMP (x + i, 0, width - 1)]
                         : (float) ((const guint8 *) row)[CLAMP (x + i, 0, width - 1)];
  else if (yuv->wide)
    for (int i = 0; i < count; i++)
      out[i] = ((const guint16 *) row + x)[i];
  else
    for (int i = 0; i < count; i++)
      out[i] = ((const guint8 *) row + x)[i];
}

/* Less grey. */
INLINE void
load_between_rows (const AnimYuv *yuv, int plane, int x, int y, const int count, float *restrict out)
{
  float place = ((float) y - yuv->y_site) / (float) (1 << yuv->y_shift);
  int row = place > 0 ? (int) place : 0;
  float weight = place > 0 ? place - (float) row : 0;
  float below[ALL_SAMPLES];

  load (yuv, plane, x, row, count, out);
  load (yuv, plane, x, MIN (row + 1, (yuv->height - 1) >> yuv->y_shift), count, below);
  for (int i = 0; i < count; i++)
    out[i] += (below[i] - out[i]) * weight - yuv->grey;
}

/* For each pixel from the first of x's chroma sample on. */
static void
load_chroma (const AnimYuv *yuv, int plane, int x, int y, float *restrict out)
{
  int span = 1 << yuv->x_shift;
  float samples[ALL_SAMPLES];

  if (span == 1)
    {
      load_between_rows (yuv, plane, x, y, RUN, out);
      return;
    }
  load_between_rows (yuv, plane, (x >> yuv->x_shift) - 1, y, HALF_SAMPLES, samples);
  if (span == 2)
    {
      float back = yuv->x_site / 2;
      float on = (1 - yuv->x_site) / 2;

      for (gsize i = 0; i < ALL_SAMPLES / 2; i++)
        {
          out[2 * i] = samples[i + 1] + (samples[i] - samples[i + 1]) * back;
          out[2 * i + 1] = samples[i + 1] + (samples[i + 2] - samples[i + 1]) * on;
        }
      return;
    }
  for (int i = 0; i < ALL_SAMPLES; i++)
    {
      float away = ((float) (i % span) - yuv->x_site) / (float) span;
      const float *own = samples + i / span + 1;

      out[i] = *own + (away < 0 ? (*own - own[-1]) : (own[1] - *own)) * away;
    }
}

INLINE guint32
to_fixed (float value)
{
  int whole = (int) value;

  return (guint32) CLAMP (whole, 0, (int) ANIM_ONE);
}

void
ANIM_FOR_TARGET (anim_from_yuv) (AnimPixel *out, const AnimYuv *yuv, int x, int y, int count)
{
  const AnimYuv own = *yuv;
  float luma[RUN];
  float chroma[2][ALL_SAMPLES];
  const float *u = chroma[0] + (x & ((1 << own.x_shift) - 1));
  const float *v = chroma[1] + (u - chroma[0]);
  AnimPixel whole[RUN];
  Half *restrict halves = (Half *) (count == RUN ? out : whole);

  load (&own, 0, x, y, RUN, luma);
  load_chroma (&own, 1, x, y, chroma[0]);
  load_chroma (&own, 2, x, y, chroma[1]);
  for (gsize i = 0; i < RUN; i++)
    {
      float light = (luma[i] - own.black) * own.gain + 0.5F;

      halves[2 * i] = to_fixed (light + u[i] * own.weights[0][0] + v[i] * own.weights[0][1])
                      | to_fixed (light + u[i] * own.weights[1][0] + v[i] * own.weights[1][1]) << 16;
      halves[2 * i + 1] =
          to_fixed (light + u[i] * own.weights[2][0] + v[i] * own.weights[2][1]) | ANIM_ONE << 16;
    }
  if (count < RUN)
    memcpy (out, whole, (gsize) count * sizeof *out);
}
