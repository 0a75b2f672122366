/* RGB to 4:2:0 YUV, for video. */
#include "pixel/kernels/target.h"

#include <math.h>

#define RED 0.2126
#define BLUE 0.0722
#define GREEN (1 - RED - BLUE)

/* Weights are in fixed point, and take 0 to 255 to that many levels. */
#define WEIGHT(share, levels) ((int) lround ((share) * (levels) / 255 * ANIM_ONE))

/* Red and blue, with room for sixteen of each to add up. */
#define EVERY_OTHER_BYTE 0x00ff00ffU

#define RUN 128

void
ANIM_FOR_TARGET (anim_to_luma) (guint8 *restrict out, const guint32 *restrict row, int count)
{
  for (int i = 0; i < count; i++)
    out[i] = (guint8) (((row[i] & 255) * WEIGHT (RED, 219) + (row[i] >> 8 & 255) * WEIGHT (GREEN, 219)
                        + (row[i] >> 16 & 255) * WEIGHT (BLUE, 219) + 16 * ANIM_ONE + ANIM_ONE / 2)
                       >> 15);
}

/* Of sums of sixteen, each less green's, so that grey is exactly 128. */
static inline guint8
to_chroma (int own, int other, int other_weight)
{
  return (guint8) ((own * WEIGHT (0.5, 224) - other * other_weight + 257 * 8 * (int) ANIM_ONE) >> 19);
}

static inline guint32
add_down (const guint32 *const rows[4], int x, int shift)
{
  return (rows[0][x] >> shift & EVERY_OTHER_BYTE) + (rows[3][x] >> shift & EVERY_OTHER_BYTE)
         + 3 * ((rows[1][x] >> shift & EVERY_OTHER_BYTE) + (rows[2][x] >> shift & EVERY_OTHER_BYTE));
}

void
ANIM_FOR_TARGET (anim_to_chroma) (guint8 *restrict out_u, guint8 *restrict out_v, const guint32 *const rows[4],
                                  int count)
{
  const guint32 *const own[4] = { rows[0], rows[1], rows[2], rows[3] };
  guint32 red_blue[2 * RUN] = { 0 };
  guint32 green_rest[2 * RUN] = { 0 };

  for (int start = 0; start < count; start += RUN)
    {
      gsize length = (gsize) MIN (count - start, RUN);

      for (int i = 0; i < 2 * (int) length; i++)
        {
          red_blue[i] = add_down (own, 2 * start + i, 0);
          green_rest[i] = add_down (own, 2 * start + i, 8);
        }
      for (gsize i = 0; i < length; i++)
        {
          guint32 both = red_blue[2 * i] + red_blue[2 * i + 1];
          int green = (int) ((green_rest[2 * i] + green_rest[2 * i + 1]) & 0xffff);
          int red = (int) (both & 0xffff) - green;
          int blue = (int) (both >> 16) - green;

          out_u[start + i] = to_chroma (blue, red, WEIGHT (0.5 * RED / (1 - BLUE), 224));
          out_v[start + i] = to_chroma (red, blue, WEIGHT (0.5 * BLUE / (1 - RED), 224));
        }
    }
}
