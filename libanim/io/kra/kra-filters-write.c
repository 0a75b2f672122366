/* Turns our filters into those of Krita's that look the same. Each writer gives FALSE for values that Krita's
 * cannot take. */
#include "effect/tones.h"
#include "io/kra/kra-filters.h"

static void
set_whole (xmlDoc *settings, const char *name, double number)
{
  kra_settings_set_number (settings, name, round (number));
}

static gboolean
write_blur (const AnimValue *values, xmlDoc *settings)
{
  double radius = values[0].v[0] / 0.9 - 1;

  kra_settings_set_number (settings, "horizRadius", radius);
  kra_settings_set_number (settings, "vertRadius", radius);
  kra_settings_set_text (settings, "lockAspect", "true");
  return radius >= 1;
}

static gboolean
write_motion_blur (const AnimValue *values, xmlDoc *settings)
{
  set_whole (settings, "blurLength", values[0].v[0]);
  set_whole (settings, "blurAngle", fmod (values[1].v[0] + 360, 360));
  return values[0].v[0] >= 1;
}

static gboolean
write_sharpen (const AnimValue *values, xmlDoc *settings)
{
  double radius = values[0].v[0] / 0.9 - 1;

  kra_settings_set_number (settings, "halfSize", radius);
  kra_settings_set_number (settings, "amount", values[1].v[0] / 100);
  kra_settings_set_number (settings, "threshold", 0);
  kra_settings_set_text (settings, "lightnessOnly", "false");
  return radius >= 0.99;
}

static gboolean
write_hue (const AnimValue *values, xmlDoc *settings, int type, gboolean colourises)
{
  set_whole (settings, "h", values[0].v[0]);
  set_whole (settings, "s", values[1].v[0]);
  set_whole (settings, "v", values[2].v[0]);
  set_whole (settings, "type", type);
  kra_settings_set_text (settings, "colorize", colourises ? "true" : "false");
  kra_settings_set_text (settings, "compatibilityMode", "false");
  return TRUE;
}

static gboolean
write_hsl (const AnimValue *values, xmlDoc *settings)
{
  return write_hue (values, settings, 1, FALSE);
}

static gboolean
write_hsv (const AnimValue *values, xmlDoc *settings)
{
  return write_hue (values, settings, 0, FALSE);
}

static gboolean
write_colourise (const AnimValue *values, xmlDoc *settings)
{
  return write_hue (values, settings, 1, TRUE);
}

static gboolean
write_greyscale (const AnimValue *values, xmlDoc *settings)
{
  for (int type = 0; type < KRA_N_GREYS; type++)
    {
      double off = 0;

      for (int c = 0; c < 3; c++)
        off += fabs (values[c].v[0] - kra_grey_shares[type][c]);
      if (off < 0.3)
        {
          set_whole (settings, "type", type + 1);
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
write_pixelate (const AnimValue *values, xmlDoc *settings)
{
  set_whole (settings, "pixelWidth", values[0].v[0]);
  set_whole (settings, "pixelHeight", values[0].v[0]);
  return TRUE;
}

static gboolean
write_posterise (const AnimValue *values, xmlDoc *settings)
{
  set_whole (settings, "steps", values[0].v[0]);
  return TRUE;
}

static void
append_number (GString *text, double number, char after)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (text, "%s%c", g_ascii_formatd (digits, sizeof digits, "%.9g", number), after);
}

static gboolean
write_level_numbers (const AnimValue *values, xmlDoc *settings, gboolean by_channel)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 5; i++)
    append_number (text, values[i].v[0] / (i == 2 ? 1 : 255), ';');
  g_string_truncate (text, text->len - 1);
  kra_settings_set_text (settings, "mode", by_channel ? "channels" : "lightness");
  kra_settings_set_text (settings, "lightness", by_channel ? "0;1;1;0;1" : text->str);
  set_whole (settings, "number_of_channels", KRA_N_CHANNELS);
  for (int channel = 0; channel < KRA_N_CHANNELS; channel++)
    {
      g_autofree char *name = g_strdup_printf ("channel_%d", channel);

      kra_settings_set_text (settings, name,
                             by_channel && channel == KRA_ALL_COLOURS ? text->str : "0;1;1;0;1");
    }
  return values[0].v[0] < values[1].v[0];
}

static gboolean
write_levels (const AnimValue *values, xmlDoc *settings)
{
  return write_level_numbers (values, settings, TRUE);
}

static gboolean
write_lightness_levels (const AnimValue *values, xmlDoc *settings)
{
  return write_level_numbers (values, settings, FALSE);
}

static gboolean
write_curves (const AnimValue *values, xmlDoc *settings)
{
  set_whole (settings, "nTransfers", KRA_N_CHANNELS);
  for (int channel = 0; channel < KRA_N_CHANNELS; channel++)
    {
      g_autofree char *name = g_strdup_printf ("curve%d", channel);
      g_autoptr (GString) text = g_string_new (NULL);

      for (int i = 0; channel >= KRA_RED && channel < KRA_ALPHA && i < ANIM_TONE_POINTS; i++)
        {
          append_number (text, (double) i / (ANIM_TONE_POINTS - 1), ',');
          append_number (text, values[i].v[channel - KRA_RED], ';');
        }
      kra_settings_set_text (settings, name, text->len > 0 ? text->str : "0,0;1,1;");
    }
  return TRUE;
}

static const struct
{
  const char *ours, *theirs;
  int version;
  gboolean (*write) (const AnimValue *values, xmlDoc *settings); /* NULL if it has no settings */
  gboolean only_in_srgb, only_near;
} writers[] = {
  { "adjust-hsl", "hsvadjustment", 1, write_hsl },
  { "adjust-hsv", "hsvadjustment", 1, write_hsv },
  { "blur", "gaussian blur", 1, write_blur },
  { "colourise", "hsvadjustment", 1, write_colourise },
  { "curves", "perchannel", 1, write_curves },
  { "greyscale", "desaturate", 1, write_greyscale },
  { "invert", "invert", 1, NULL },
  { "levels", "levels", 2, write_levels, TRUE },
  { "lightness-levels", "levels", 2, write_lightness_levels, .only_near = TRUE },
  { "motion-blur", "motion blur", 1, write_motion_blur, .only_near = TRUE },
  { "pixelate", "pixelize", 1, write_pixelate },
  { "posterise", "posterize", 1, write_posterise },
  { "sharpen", "unsharp", 1, write_sharpen, .only_near = TRUE },
};

KraMatch
kra_filter_write (const AnimFilterSetting *setting, AnimProfile *profile, const char **out_name,
                  xmlDoc **out_settings)
{
  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    if (g_str_equal (setting->filter->name, writers[i].ours) && !(profile && writers[i].only_in_srgb))
      {
        *out_settings = kra_settings_new (writers[i].version);
        *out_name = writers[i].theirs;
        if (!writers[i].write || writers[i].write (setting->values, *out_settings))
          return writers[i].only_near ? KRA_MATCH_NEAR : KRA_MATCH_SAME;
      }
  return KRA_MATCH_NONE;
}
