#include "base/time.h"

#include "base/error.h"
#include "base/limits.h"

#include <glib/gi18n-lib.h>
#include <math.h>

__extension__ typedef __int128 Wide;

/* Keeps the product of any two terms and a rate within Wide. */
#define MAX_DENOMINATOR ((gint64) 1 << 32)
#define MAX_NUMERATOR ((gint64) 1 << 60)

/* Every common frame and sample rate divides this, so a time too fine to keep is rounded to it. */
#define FLICKS_PER_SECOND 705600000

static Wide
common_divisor (Wide a, Wide b)
{
  while (b != 0)
    {
      Wide rest = a % b;

      a = b;
      b = rest;
    }
  return a < 0 ? -a : a;
}

/* A time too fine to keep is rounded, and one too far away is brought nearer. */
static AnimTime
reduce (Wide num, Wide den)
{
  g_assert (den > 0);

  Wide divisor = common_divisor (num, den);

  num /= divisor;
  den /= divisor;
  if (den > MAX_DENOMINATOR || ABS (num) > MAX_NUMERATOR)
    {
      Wide seconds = num / den;

      if (ABS (seconds) >= MAX_NUMERATOR / FLICKS_PER_SECOND)
        return (AnimTime){ (gint64) CLAMP (seconds, -MAX_NUMERATOR, MAX_NUMERATOR), 1 };
      return reduce (seconds * FLICKS_PER_SECOND + num % den * FLICKS_PER_SECOND / den, FLICKS_PER_SECOND);
    }
  return (AnimTime){ (gint64) num, (gint64) den };
}

AnimTime
anim_time_from_frame (int frame, AnimRate rate)
{
  return reduce ((Wide) frame * rate.den, rate.num);
}

int
anim_time_to_frame (AnimTime time, AnimRate rate)
{
  Wide num = (Wide) time.num * rate.num;
  Wide den = (Wide) time.den * rate.den;
  Wide frame = num / den + (num % den > 0);

  /* The clamp leaves room for callers to add and subtract frame numbers. */
  return (int) CLAMP (frame, G_MININT / 4, G_MAXINT / 4);
}

AnimTime
anim_time_add_frames (AnimTime time, int frames, AnimRate rate)
{
  return reduce ((Wide) time.num * rate.num + (Wide) frames * rate.den * time.den, (Wide) time.den * rate.num);
}

AnimTime
anim_time_from_frames (double frames, AnimRate rate)
{
  const gint64 parts = 1000000;

  return reduce ((Wide) llround (CLAMP (frames, G_MININT, G_MAXINT) * (double) parts) * rate.den,
                 (Wide) parts * rate.num);
}

double
anim_time_to_frames (AnimTime time, AnimRate rate)
{
  return (double) ((Wide) time.num * rate.num) / (double) ((Wide) time.den * rate.den);
}

AnimTime
anim_time_keep_frame (AnimTime time, AnimRate from, AnimRate to)
{
  return reduce ((Wide) time.num * from.num * to.den, (Wide) time.den * from.den * to.num);
}

AnimTime
anim_time_add (AnimTime a, AnimTime b)
{
  return reduce ((Wide) a.num * b.den + (Wide) b.num * a.den, (Wide) a.den * b.den);
}

AnimTime
anim_time_subtract (AnimTime a, AnimTime b)
{
  return anim_time_add (a, (AnimTime){ -b.num, b.den });
}

AnimTime
anim_time_modulo (AnimTime time, AnimTime period)
{
  if (period.num <= 0)
    return ANIM_TIME_ZERO;
  return reduce ((Wide) time.num * period.den % ((Wide) period.num * time.den), (Wide) time.den * period.den);
}

int
anim_time_compare (AnimTime a, AnimTime b)
{
  Wide difference = (Wide) a.num * b.den - (Wide) b.num * a.den;

  return (difference > 0) - (difference < 0);
}

double
anim_time_to_seconds (AnimTime time)
{
  return (double) time.num / (double) time.den;
}

gboolean
anim_time_parse (const char *text, AnimTime *out_time)
{
  g_auto (GStrv) terms = g_strsplit (text, "/", 2);
  guint64 num = 0;
  guint64 den = 1;

  if (!terms[0] || !g_ascii_string_to_unsigned (terms[0], 10, 0, MAX_NUMERATOR, &num, NULL))
    return FALSE;
  if (terms[1] && !g_ascii_string_to_unsigned (terms[1], 10, 1, MAX_DENOMINATOR, &den, NULL))
    return FALSE;
  *out_time = reduce (num, den);
  return TRUE;
}

char *
anim_time_to_string (AnimTime time)
{
  if (time.den == 1)
    return g_strdup_printf ("%" G_GINT64_FORMAT, time.num);
  return g_strdup_printf ("%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT, time.num, time.den);
}

static gboolean
parse_decimal_rate (const char *text, AnimTime *out_rate)
{
  static const int ntsc[] = { 24, 30, 48, 60, 120 };
  g_auto (GStrv) parts = g_strsplit_set (text, ".,", 2);
  g_autofree char *digits = g_strconcat (parts[0], parts[1], NULL);
  gsize places = strlen (parts[1]);
  guint64 num = 0;

  if (places > 9 || !g_ascii_string_to_unsigned (digits, 10, 0, MAX_NUMERATOR, &num, NULL))
    return FALSE;
  *out_rate = reduce (num, llround (pow (10, (double) places)));
  for (gsize i = 0; i < G_N_ELEMENTS (ntsc); i++)
    if (fabs (anim_time_to_seconds (*out_rate) - ntsc[i] / 1.001) < 0.005)
      *out_rate = (AnimTime){ (gint64) ntsc[i] * 1000, 1001 };
  return TRUE;
}

gboolean
anim_rate_parse (const char *text, AnimRate *out_rate, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strdup (text));
  AnimTime rate;

  if (!(strpbrk (bare, ".,") ? parse_decimal_rate (bare, &rate) : anim_time_parse (bare, &rate))
      || rate.num == 0)
    return anim_fail (error, ANIM_ERROR_USAGE,
                      _ ("“%s” is not a frame rate; write one like 24, 12.5, 23.976 or 24000/1001"), text);
  if (rate.num > ANIM_MAX_FPS * rate.den || rate.num > ANIM_MAX_RATE_TERM || rate.den > ANIM_MAX_RATE_TERM)
    return anim_fail (
        error, ANIM_ERROR_LIMIT,
        _ ("The frame rate %s is past the limit: at most %d fps, as a fraction of numbers up to %d"), text,
        ANIM_MAX_FPS, ANIM_MAX_RATE_TERM);
  *out_rate = (AnimRate){ (int) rate.num, (int) rate.den };
  return TRUE;
}

char *
anim_rate_to_string (AnimRate rate)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  AnimRate read_back = { 0, 1 };

  g_ascii_formatd (text, sizeof text, "%.5g", (double) rate.num / rate.den);
  if (anim_rate_parse (text, &read_back, NULL) && anim_rate_equal (rate, read_back))
    return g_strdup (text);
  return g_strdup_printf ("%d/%d", rate.num, rate.den);
}
