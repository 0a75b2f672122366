/* Frames for the files that count in seconds. */
#include "io/clips/clip-reader.h"

#include <errno.h>

AnimTime
anim_time_from_seconds (double seconds, AnimRate rate, double snap)
{
  double frames = seconds * rate.num / rate.den;

  return anim_time_from_frames (fabs (frames - round (frames)) <= snap ? round (frames) : frames, rate);
}

AnimRate
anim_rate_guess (GArray *seconds, double tolerance)
{
  static const AnimRate rates[] = { { 30, 1 },  { 24, 1 },       { 25, 1 },       { 20, 1 },
                                    { 60, 1 },  { 48, 1 },       { 50, 1 },       { 40, 1 },
                                    { 120, 1 }, { 30000, 1001 }, { 24000, 1001 }, { 100, 1 } };
  AnimRate best = rates[0];
  double most = seconds->len / 4.0;

  for (gsize r = 0; r < G_N_ELEMENTS (rates); r++)
    {
      double fps = (double) rates[r].num / rates[r].den;
      guint count = 0;

      for (guint i = 0; i < seconds->len; i++)
        count += fabs (remainder (g_array_index (seconds, double, i), 1 / fps)) <= tolerance;
      if (count > most * (r > 0 ? 1.1 : 1)) /* a finer rate always takes in a few more */
        {
          best = rates[r];
          most = count;
        }
    }
  return best;
}
