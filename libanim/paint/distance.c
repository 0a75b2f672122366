/* Down the columns, and then along each row by the lower envelope of parabolas, after Felzenszwalb and
 * Huttenlocher's "Distance Transforms of Sampled Functions". */
#include "paint/distance.h"

typedef struct
{
  int x;
  guint32 height;
  int from; /* the first pixel at which it is the lowest */
} Parabola;

static void
measure_columns (guint32 *distances, const guint8 *values, gsize width, gsize count, guint8 threshold,
                 guint32 reach)
{
  for (gsize i = 0; i < count; i++)
    distances[i] = values[i] > threshold ? 0 : reach;
  for (gsize row = width; row < count; row += width)
    for (gsize i = row; i < row + width; i++)
      distances[i] = MIN (distances[i], distances[i - width] + 1);
  for (gsize row = count - width; row > 0; row -= width)
    for (gsize i = row - width; i < row; i++)
      distances[i] = MIN (distances[i], distances[i + width] + 1);
}

static gint64
height_at (const Parabola *parabola, int x)
{
  return (gint64) (x - parabola->x) * (x - parabola->x) + parabola->height;
}

/* Gives how many parabolas it has. */
static int
find_envelope (const guint32 *row, int width, guint32 reach, Parabola *envelope)
{
  int count = 0;

  for (int x = 0; x < width; x++)
    {
      Parabola next = { x, row[x] * row[x], 0 };

      if (row[x] >= reach)
        continue;
      while (count > 0
             && height_at (&next, envelope[count - 1].from)
                    <= height_at (&envelope[count - 1], envelope[count - 1].from))
        count--;
      if (count > 0)
        {
          gint64 ahead = height_at (&next, 0) - height_at (&envelope[count - 1], 0);

          next.from = (int) MIN (ahead / (2 * (x - envelope[count - 1].x)) + 1, width);
        }
      envelope[count++] = next;
    }
  return count;
}

static void
measure_row (guint32 *row, int width, int reach, Parabola *envelope)
{
  int count = find_envelope (row, width, (guint32) reach, envelope);
  guint32 most = (guint32) (reach * reach);

  for (int x = 0; x < width; x++)
    row[x] = most;
  for (int i = 0; i < count; i++)
    {
      int end = MIN (i + 1 < count ? envelope[i + 1].from : width, envelope[i].x + reach);

      for (int x = MAX (envelope[i].from, envelope[i].x - reach); x < end; x++)
        row[x] = (guint32) MIN (height_at (&envelope[i], x), most);
    }
}

guint32 *
anim_distances_new (const guint8 *values, int width, int height, guint8 threshold, int reach)
{
  g_return_val_if_fail (width > 0 && height > 0 && reach <= ANIM_MAX_DISTANCE, NULL);

  gsize count = (gsize) width * height;
  guint32 *distances = g_new0 (guint32, count);
  g_autofree Parabola *envelope = g_new (Parabola, width);

  measure_columns (distances, values, (gsize) width, count, threshold, (guint32) reach);
  for (int y = 0; y < height; y++)
    measure_row (distances + (gsize) y * width, width, reach, envelope);
  return distances;
}
