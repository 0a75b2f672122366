/* Cheap stand-ins for big values: serial numbers for immutable objects, and keys made of them. */
#pragma once

#include <glib.h>

/* A number that this process has not handed out before. Never zero. */
guint64 anim_serial_next (void);

/* Folds value into key. The order of folding matters, and every bit of both reaches every bit of the result
 * (the finaliser of Steele, Lea and Flood's SplitMix64). */
static inline guint64
anim_key_mix (guint64 key, guint64 value)
{
  guint64 z = key * 0x9e3779b97f4a7c15U + value + 1;

  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31);
}

static inline guint64
anim_key_mix_pair (guint64 key, int a, int b)
{
  return anim_key_mix (key, (guint64) (guint32) a << 32 | (guint32) b);
}

static inline guint64
anim_key_mix_numbers (guint64 key, const double *numbers, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      union
      {
        double number;
        guint64 bits;
      } same = { numbers[i] };

      key = anim_key_mix (key, same.bits);
    }
  return key;
}
