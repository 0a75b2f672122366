#include "io/kra/kra-lzf.h"

#define BLOCK 16
#define MAX_LITERALS 32

static inline void
copy_match (guint8 *to, gsize distance, gsize length)
{
  const guint8 *from = to - distance;

  if (distance >= BLOCK)
    for (gsize i = 0; i < length; i += BLOCK)
      memcpy (to + i, from + i, BLOCK);
  else if (distance == 1)
    {
      guint8 run[BLOCK];

      memset (run, *from, BLOCK);
      for (gsize i = 0; i < length; i += BLOCK)
        memcpy (to + i, run, BLOCK);
    }
  else
    for (gsize i = 0; i < length; i++)
      to[i] = from[i];
}

gboolean
kra_lzf_expand (const guint8 *in, gsize in_size, guint8 *out, gsize out_size)
{
  const guint8 *end = in + in_size;
  gsize done = 0;

  while (in < end)
    {
      gsize control = *in++;
      gsize left = (gsize) (end - in);
      gsize length = control + 1;

      if (length <= MAX_LITERALS)
        {
          if (length > left || length > out_size - done)
            return FALSE;
          if (left >= MAX_LITERALS)
            memcpy (out + done, in, MAX_LITERALS);
          else
            memcpy (out + done, in, length);
          in += length;
        }
      else
        {
          gboolean is_long = control >> 5 == 7;

          if (left < 1U + is_long)
            return FALSE;
          length = (control >> 5) + 2 + (is_long ? *in++ : 0);

          gsize distance = ((control & 31) << 8) + *in++ + 1;

          if (distance > done || length > out_size - done)
            return FALSE;
          copy_match (out + done, distance, length);
        }
      done += length;
    }
  return done == out_size;
}
