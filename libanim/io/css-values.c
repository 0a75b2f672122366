#include "io/css-values.h"

#include "curve/curve.h"
#include "vector/path-data.h"

#include <pango/pango.h>

gboolean
anim_css_read_quantity (const char **inout_text, double *out_number, char out_unit[static 8])
{
  const char *text = *inout_text;
  gsize length = 0;

  if (!anim_read_number (&text, out_number))
    return FALSE;
  while (length < 7 && !strchr (ANIM_CSS_SPACES, text[-1]) && (g_ascii_isalpha (*text) || *text == '%'))
    out_unit[length++] = g_ascii_tolower (*text++);
  out_unit[length] = '\0';
  *inout_text = text + strspn (text, ANIM_CSS_SPACES);
  return TRUE;
}

double
anim_css_to_degrees (double number, const char *unit)
{
  if (g_str_equal (unit, "rad"))
    return number * 180 / G_PI;
  return number * (g_str_equal (unit, "turn") ? 360 : g_str_equal (unit, "grad") ? 0.9 : 1);
}

int
anim_css_read_function (const char **inout_text, double out_numbers[static 6], guint *out_percent)
{
  static const char *const units[] = { "%", "px", "deg", "rad", "grad", "turn", NULL };
  const char *text = *inout_text + strcspn (*inout_text, "(");
  int count = 0;
  char unit[8];

  if (!*text++)
    return -1;
  for (*out_percent = 0; count < 6 && anim_css_read_quantity (&text, &out_numbers[count], unit); count++)
    {
      if (*unit && !g_strv_contains (units, unit))
        return -1;
      out_numbers[count] = anim_css_to_degrees (out_numbers[count], unit);
      *out_percent |= (guint) (*unit == '%') << count;
      text += *text == '/';
    }
  if (*text++ != ')')
    return -1;
  *inout_text = text + strspn (text, ANIM_CSS_SPACES);
  return count;
}

static gboolean
read_colour_function (const char *text, AnimValue *out_colour)
{
  gboolean is_hsl = g_ascii_strncasecmp (text, "hsl", 3) == 0;
  double v[6] = { 0, 0, 0, 1 };
  guint percent = 0;

  if (anim_css_read_function (&text, v, &percent) < 3)
    return FALSE;
  for (int c = 0; c < 3; c++)
    {
      double sector = fmod (fmod (v[0] / 30 - 4 * c, 12) + 12, 12);
      double light = CLAMP (v[2] / 100, 0, 1);
      double wave = fmax (-1, fmin (fmin (sector - 3, 9 - sector), 1));

      out_colour->v[c] = is_hsl ? light - fmin (fmax (v[1] / 100, 0), 1) * fmin (light, 1 - light) * wave
                                : v[c] / (percent >> c & 1 ? 100 : 255);
    }
  out_colour->v[3] = v[3] / (percent & 8 ? 100 : 1);
  return TRUE;
}

static gboolean
read_hex_colour (const char *digits, AnimValue *out_colour)
{
  gsize length = strspn (digits, "0123456789abcdefABCDEF");
  gsize each = length > 4 ? 2 : 1;

  if ((length != 3 * each && length != 4 * each) || (digits[length] && digits[length] != ' '))
    return FALSE;
  for (gsize c = 0; c < length / each; c++)
    out_colour->v[c] =
        (g_ascii_xdigit_value (digits[c * each]) * 16 + g_ascii_xdigit_value (digits[c * each + each - 1]))
        / 255.0;
  return TRUE;
}

gboolean
anim_css_parse_colour (const char *text, AnimColour *out_colour)
{
  gboolean is_function = g_ascii_strncasecmp (text, "rgb", 3) == 0 || g_ascii_strncasecmp (text, "hsl", 3) == 0;
  gboolean is_clear = g_ascii_strcasecmp (text, "transparent") == 0;
  AnimValue colour = { { 0, 0, 0, !is_clear } };
  PangoColor named = { 0 };
  gboolean read = TRUE;

  if (*text != '#' && pango_color_parse (&named, text))
    colour = (AnimValue){ { named.red / 65535.0, named.green / 65535.0, named.blue / 65535.0, 1 } };
  else if (!is_clear)
    read = *text == '#' ? read_hex_colour (text + 1, &colour)
                        : is_function && read_colour_function (text, &colour);
  for (int c = 0; c < 4; c++)
    colour.v[c] = fmin (fmax (colour.v[c], 0), 1);
  *out_colour = anim_value_to_colour (colour);
  return read;
}
