/* Turns the settings of Krita's filters into ours. The formulas were fitted to pictures from Krita 5.1. */
#include "curve/natural-cubic.h"
#include "effect/tones.h"
#include "io/kra/kra-filters.h"

typedef struct
{
  const KraReader *reader;
  GHashTable *settings;
  AnimFilterSetting setting;
} Reading;

const double kra_grey_shares[KRA_N_GREYS][3] = { { 21.26, 71.52, 7.22 },
                                                 { 29.9, 58.7, 11.4 },
                                                 { 33.33, 33.34, 33.33 } };

static double
number (const Reading *from, const char *name, double fallback)
{
  return kra_settings_get_number (from->settings, name, fallback);
}

/* numbers has one for each of the filter's parameters. */
static KraMatch
choose (Reading *from, const char *filter, gboolean same, const double *numbers)
{
  from->setting = anim_filter_get_defaults (anim_filter_find (filter, NULL));
  for (int i = 0; numbers && i < anim_filter_count_params (from->setting.filter); i++)
    {
      const AnimParamSpec *spec = &from->setting.filter->params[i];

      from->setting.values[i].v[0] = CLAMP (numbers[i], spec->lowest, spec->highest);
      same = same && from->setting.values[i].v[0] == numbers[i];
    }
  return same ? KRA_MATCH_SAME : KRA_MATCH_NEAR;
}

static KraMatch
read_gaussian (Reading *from)
{
  double across = number (from, "horizRadius", 5);
  double down = number (from, "vertRadius", 5);

  return choose (from, "blur", across == down,
                 (double[]){ across + down > 0 ? 0.9 * (across / 2 + down / 2 + 1) : 0 });
}

static KraMatch
read_blur (Reading *from)
{
  return choose (from, "blur", FALSE,
                 (double[]){ 0.75 * (number (from, "halfWidth", 5) + number (from, "halfHeight", 5)) });
}

static KraMatch
read_motion (Reading *from)
{
  return choose (from, "motion-blur", FALSE,
                 (double[]){ number (from, "blurLength", 5), remainder (number (from, "blurAngle", 0), 180) });
}

static KraMatch
read_unsharp (Reading *from)
{
  return choose (from, "sharpen", FALSE,
                 (double[]){ 0.9 * (number (from, "halfSize", 1) + 1), 100 * number (from, "amount", 0.5) });
}

static KraMatch
read_hsv (Reading *from)
{
  const double numbers[] = { number (from, "h", 0), number (from, "s", 0), number (from, "v", 0) };
  double type = number (from, "type", 1);
  gboolean old = number (from, "compatibilityMode", TRUE) != 0 && (numbers[1] != 0 || numbers[2] != 0);

  if (number (from, "colorize", FALSE) != 0)
    return choose (from, "colourise", TRUE, numbers);
  return choose (from, type == 0 ? "adjust-hsv" : "adjust-hsl", type <= 1 && !old, numbers);
}

static KraMatch
read_desaturate (Reading *from)
{
  double type = number (from, "type", 0);

  if (type >= 1 && type <= KRA_N_GREYS)
    return choose (from, "greyscale", TRUE, kra_grey_shares[(int) type - 1]);
  return choose (from, type == 5 ? "adjust-hsv" : "adjust-hsl", type != 4, (double[]){ 0, -100, 0 });
}

static KraMatch
read_colour_to_alpha (Reading *from)
{
  AnimColour colour = { 1, 1, 1, 1 };

  kra_settings_get_colour (from->reader, from->settings, "targetcolor", &colour);
  choose (from, "colour-to-alpha", FALSE, (double[]){ 0, 0, number (from, "threshold", 100) });
  from->setting.values[0] = (AnimValue){ { colour.r, colour.g, colour.b } };
  return KRA_MATCH_NEAR;
}

static KraMatch
read_invert (Reading *from)
{
  return choose (from, "invert", TRUE, NULL);
}

static KraMatch
read_threshold (Reading *from)
{
  return choose (from, "threshold", FALSE, (double[]){ number (from, "threshold", 128) + 1 });
}

static KraMatch
read_pixelize (Reading *from)
{
  double width = number (from, "pixelWidth", 10);

  return choose (from, "pixelate", width == number (from, "pixelHeight", 10), &width);
}

static KraMatch
read_posterize (Reading *from)
{
  return choose (from, "posterise", TRUE, (double[]){ number (from, "steps", 16) });
}

typedef struct
{
  double tables[KRA_N_CHANNELS][256];
} Transfers;

/* Reads numbers with any one sign between them, and gives how many there were. */
static int
read_numbers (const char *text, double *out_numbers, int most)
{
  int count = 0;

  for (char *end = NULL; text && count < most; text = *end ? end + 1 : NULL)
    {
      double value = g_ascii_strtod (text, &end);

      if (end == text || !isfinite (value))
        break;
      out_numbers[count++] = value;
    }
  return count;
}

static double
look_up (const double *table, double tone)
{
  return table[lround (CLAMP (tone, 0, 1) * 255)];
}

static gboolean
changes_nothing (const double *table)
{
  for (int i = 0; i < 256; i++)
    if (fabs (table[i] * 255 - i) > 0.5)
      return FALSE;
  return TRUE;
}

static KraMatch
fit_curves (Reading *from, const Transfers *transfers)
{
  gboolean same = TRUE;

  choose (from, "curves", TRUE, NULL);
  for (int c = 0; c < 3; c++)
    {
      AnimNaturalCubic ours = { ANIM_TONE_POINTS };

      for (int i = 0; i < ANIM_TONE_POINTS; i++)
        {
          double tone = (double) i / (ANIM_TONE_POINTS - 1);

          from->setting.values[i].v[c] =
              look_up (transfers->tables[KRA_ALL_COLOURS], look_up (transfers->tables[KRA_RED + c], tone));
          ours.points[i] = (AnimPoint){ tone, from->setting.values[i].v[c] };
        }
      anim_natural_cubic_solve (&ours);
      for (int i = 0; i < 256; i++)
        same &= fabs (CLAMP (anim_natural_cubic_evaluate (&ours, i / 255.0), 0, 1)
                      - look_up (transfers->tables[KRA_ALL_COLOURS], transfers->tables[KRA_RED + c][i]))
                <= 3 / 255.0;
    }
  for (int channel = KRA_ALPHA; channel < KRA_N_CHANNELS; channel++)
    same &= changes_nothing (transfers->tables[channel]);
  return same ? KRA_MATCH_SAME : KRA_MATCH_NEAR;
}

static void
tabulate_curve (const char *text, double *out_table)
{
  double numbers[2 * ANIM_MAX_CUBIC_POINTS];
  int count = read_numbers (text, numbers, G_N_ELEMENTS (numbers));
  AnimNaturalCubic spline = { 0 };

  for (int i = 0; i + 1 < count; i += 2)
    if (spline.n_points == 0 || numbers[i] > spline.points[spline.n_points - 1].x + 1e-6)
      spline.points[spline.n_points++] = (AnimPoint){ CLAMP (numbers[i], -1, 2), CLAMP (numbers[i + 1], 0, 1) };
  if (spline.n_points < 2)
    spline = (AnimNaturalCubic){ 2, { { 0, 0 }, { 1, 1 } } };
  anim_natural_cubic_solve (&spline);
  for (int i = 0; i < 256; i++)
    out_table[i] = fmin (fmax (anim_natural_cubic_evaluate (&spline, i / 255.0), 0), 1);
}

static KraMatch
read_curves (Reading *from)
{
  g_autofree Transfers *transfers = g_new (Transfers, 1);
  int first = number (from, "nTransfers", KRA_N_CHANNELS) == 4 ? KRA_RED : KRA_ALL_COLOURS;

  for (int channel = 0; channel < KRA_N_CHANNELS; channel++)
    {
      g_autofree char *name = g_strdup_printf ("curve%d", channel - first);

      tabulate_curve (g_hash_table_lookup (from->settings, name), transfers->tables[channel]);
    }
  return fit_curves (from, transfers);
}

/* In our order and units: black, white, gamma, output black and output white. */
static void
read_level_numbers (const Reading *from, const char *name, double *out_numbers)
{
  double numbers[] = { 0, 1, 1, 0, 1 };

  read_numbers (g_hash_table_lookup (from->settings, name), numbers, G_N_ELEMENTS (numbers));
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    out_numbers[i] = i == 2 ? MAX (numbers[i], 0.01) : CLAMP (numbers[i], 0, 1) * 255;
}

static KraMatch
read_channel_levels (Reading *from)
{
  g_autofree Transfers *transfers = g_new (Transfers, 1);
  gboolean only_all = TRUE;
  double n[5];

  for (int channel = KRA_N_CHANNELS - 1; channel >= KRA_ALL_COLOURS; channel--)
    {
      g_autofree char *name = g_strdup_printf ("channel_%d", channel);

      read_level_numbers (from, name, n);
      for (int i = 0; i < 256; i++)
        transfers->tables[channel][i] =
            (n[3] + (n[4] - n[3]) * pow (CLAMP ((i - n[0]) / MAX (n[1] - n[0], 0.25), 0, 1), 1 / n[2])) / 255;
      only_all &= channel == KRA_ALL_COLOURS || changes_nothing (transfers->tables[channel]);
    }
  return only_all && !from->reader->doc->profile ? choose (from, "levels", TRUE, n)
                                                 : fit_curves (from, transfers);
}

static KraMatch
read_levels (Reading *from)
{
  double numbers[] = { number (from, "blackvalue", 0), number (from, "whitevalue", 255),
                       number (from, "gammavalue", 1), number (from, "outblackvalue", 0),
                       number (from, "outwhitevalue", 255) };

  if (g_strcmp0 (g_hash_table_lookup (from->settings, "mode"), "channels") == 0)
    return read_channel_levels (from);
  if (g_hash_table_contains (from->settings, "lightness"))
    read_level_numbers (from, "lightness", numbers);
  return choose (
      from, "lightness-levels",
      numbers[0] == 0 && numbers[1] == 255 && numbers[2] == 1 && numbers[3] == 0 && numbers[4] == 255, numbers);
}

static const struct
{
  const char *name;
  KraMatch (*read) (Reading *from);
} readers[] = {
  { "blur", read_blur },
  { "colortoalpha", read_colour_to_alpha },
  { "desaturate", read_desaturate },
  { "gaussian blur", read_gaussian },
  { "hsvadjustment", read_hsv },
  { "invert", read_invert },
  { "levels", read_levels },
  { "motion blur", read_motion },
  { "perchannel", read_curves },
  { "pixelize", read_pixelize },
  { "posterize", read_posterize },
  { "threshold", read_threshold },
  { "unsharp", read_unsharp },
};

KraMatch
kra_filter_read (const KraReader *reader, const char *name, GHashTable *settings,
                 AnimFilterSetting *out_setting)
{
  Reading from = { reader, settings };
  KraMatch match = KRA_MATCH_NONE;

  for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
    if (g_str_equal (name, readers[i].name))
      match = readers[i].read (&from);
  *out_setting = from.setting;
  return match;
}
