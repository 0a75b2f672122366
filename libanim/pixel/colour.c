#include "pixel/colour.h"

#include <math.h>

static const char *const named[][2] = {
  { "transparent", "00000000" },
  { "none", "00000000" },
  { "white", "fff" },
  { "black", "000" },
  { "grey", "808080" },
  { "gray", "808080" },
  { "red", "f00" },
  { "green", "008000" },
  { "lime", "0f0" },
  { "blue", "00f" },
  { "yellow", "ff0" },
  { "cyan", "0ff" },
  { "magenta", "f0f" },
};

gboolean
anim_colour_parse (const char *text, AnimColour *out_colour)
{
  g_autofree char *bare = g_strstrip (g_strdup (text));
  const char *digits = bare + (bare[0] == '#');
  double channels[4] = { 0, 0, 0, 1 };

  for (gsize i = 0; i < G_N_ELEMENTS (named); i++)
    if (g_ascii_strcasecmp (bare, named[i][0]) == 0)
      digits = named[i][1];

  gsize length = strlen (digits);
  gsize width = length == 3 ? 1 : 2;

  if ((length != 3 && length != 6 && length != 8) || strspn (digits, "0123456789abcdefABCDEF") != length)
    return FALSE;
  for (gsize i = 0; i < length; i += width)
    channels[i / width] =
        (g_ascii_xdigit_value (digits[i]) * 16 + g_ascii_xdigit_value (digits[i + width - 1])) / 255.0;
  *out_colour = (AnimColour){ channels[0], channels[1], channels[2], channels[3] };
  return TRUE;
}

static guint32
to_byte (double unit)
{
  return (guint32) lround (fmin (fmax (unit, 0), 1) * 255);
}

guint32
anim_rgb_from_colour (AnimColour colour)
{
  return to_byte (colour.r) << 16 | to_byte (colour.g) << 8 | to_byte (colour.b);
}

AnimColour
anim_rgb_to_colour (guint32 rgb)
{
  return (AnimColour){ (rgb >> 16 & 0xff) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0, 1 };
}

char *
anim_rgb_to_string (guint32 rgb)
{
  return g_strdup_printf ("#%06x", rgb);
}

char *
anim_colour_to_string (AnimColour colour)
{
  guint32 rgb = anim_rgb_from_colour (colour);

  if (to_byte (colour.a) == 255)
    return anim_rgb_to_string (rgb);
  return g_strdup_printf ("#%06x%02x", rgb, to_byte (colour.a));
}

double
anim_srgb_from_light (double light)
{
  return light <= 0.0031308 ? 12.92 * light : 1.055 * pow (light, 1 / 2.4) - 0.055;
}

double
anim_srgb_to_light (double value)
{
  return value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4);
}
