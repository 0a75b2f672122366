#include "paint/preset.h"

#include "base/text.h"
#include "paint/myb.h"

#include <glib/gi18n-lib.h>

/* Screen pixels, at a smoothing of 100%. */
#define MOST_SMOOTHING 24.0

const AnimOptionInfo anim_options[ANIM_N_OPTIONS] = {
  { "size", ANIM_MIN_BRUSH_SIZE, ANIM_MAX_BRUSH_SIZE },
  { "opacity", 1, 100 },
  { "flow", 1, 100 },
  { "hardness", 0, 100 },
  { "thinning", 0, 100 },
  { "tilt", 0, 100 },
  { "taper", 0, 100 },
  { "smoothing", 0, 100 },
  { "stabiliser", 0, 200 },
};

/* The settings schema's defaults are those of "ink" and "eraser". */
static const AnimPreset built_in[] = {
  { "ink", N_ ("Ink"), NULL, ANIM_BRUSH_INK, FALSE, { 8, 100, 100, 100, 100, 0, 25, 30 } },
  { "brush-pen", N_ ("Brush Pen"), NULL, ANIM_BRUSH_INK, FALSE, { 16, 100, 100, 100, 100, 0, 70, 50 } },
  { "liner", N_ ("Liner"), NULL, ANIM_BRUSH_INK, FALSE, { 4, 100, 100, 100, 0, 0, 0, 40 } },
  { "pencil", N_ ("Pencil"), NULL, ANIM_BRUSH_PENCIL, FALSE, { 5, 100, 85, 70, 50, 100, 20, 15 } },
  { "soft-pencil", N_ ("Soft Pencil"), NULL, ANIM_BRUSH_PENCIL, FALSE, { 16, 100, 65, 40, 40, 100, 20, 15 } },
  { "pixel", N_ ("Pixel"), NULL, ANIM_BRUSH_PIXEL, FALSE, { 1, 100, 100, 100 } },
  { "airbrush", N_ ("Airbrush"), NULL, ANIM_BRUSH_AIRBRUSH, FALSE, { 120, 100, 50, 0, 0, 0, 0, 15 } },
  { "eraser", N_ ("Hard Eraser"), NULL, ANIM_BRUSH_INK, TRUE, { 40, 100, 100, 100, 100 } },
  { "soft-eraser", N_ ("Soft Eraser"), NULL, ANIM_BRUSH_AIRBRUSH, TRUE, { 120, 100, 80 } },
  { "pixel-eraser", N_ ("Pixel Eraser"), NULL, ANIM_BRUSH_PIXEL, TRUE, { 1, 100, 100, 100 } },
};

void
anim_presets_add_built_in (GArray *presets)
{
  for (gsize i = 0; i < G_N_ELEMENTS (built_in); i++)
    {
      AnimPreset preset = built_in[i];

      preset.name = _ (preset.name);
      g_array_append_val (presets, preset);
    }
}

AnimPreset
anim_preset_from_myb (AnimMyb *myb)
{
  double size =
      round (20.0 * exp (myb->values[MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC] + anim_myb_get_swell (myb)))
      / 10;
  AnimPreset preset = { .kind = ANIM_BRUSH_MYPAINT, .erases = anim_myb_is_eraser (myb), .myb = myb };

  preset.options[ANIM_OPTION_SIZE] = CLAMP (size, ANIM_MIN_BRUSH_SIZE, ANIM_MAX_BRUSH_SIZE);
  preset.options[ANIM_OPTION_OPACITY] = preset.options[ANIM_OPTION_FLOW] = 100;
  preset.options[ANIM_OPTION_TILT] = anim_myb_feels_tilt (myb) ? 100 : 0;
  preset.options[ANIM_OPTION_HARDNESS] = round (100.0 * myb->values[MYPAINT_BRUSH_SETTING_HARDNESS]);
  preset.options[ANIM_OPTION_SMOOTHING] = round (10 + 9.0 * myb->values[MYPAINT_BRUSH_SETTING_SLOW_TRACKING]);
  return preset;
}

AnimPreset
anim_preset_as_own (AnimPreset preset, const char *name)
{
  g_autofree char *clean = g_strstrip (anim_text_make_name (name));
  g_autofree char *id = g_strconcat (ANIM_OWN_PRESETS, clean, NULL);

  preset.id = g_intern_string (id);
  preset.name = g_intern_string (clean);
  preset.set = NULL;
  return preset;
}

gboolean
anim_preset_is_own (const AnimPreset *preset)
{
  return g_str_has_prefix (preset->id, ANIM_OWN_PRESETS);
}

gboolean
anim_preset_has_option (const AnimPreset *preset, AnimOption option)
{
  if (preset->kind == ANIM_BRUSH_PIXEL)
    return option < ANIM_OPTION_FLOW || option > ANIM_OPTION_TAPER;
  if (preset->kind == ANIM_BRUSH_MYPAINT)
    return option != ANIM_OPTION_THINNING && (option != ANIM_OPTION_TILT || anim_myb_feels_tilt (preset->myb));
  return TRUE;
}

AnimBrush
anim_preset_get_brush (const AnimPreset *preset, double screen_pixel)
{
  const double *options = preset->options;

  return (AnimBrush){
    .size = options[ANIM_OPTION_SIZE],
    .hardness = options[ANIM_OPTION_HARDNESS] / 100,
    .smoothing = options[ANIM_OPTION_SMOOTHING] / 100 * MOST_SMOOTHING * screen_pixel,
    .colour.a = options[ANIM_OPTION_OPACITY] / 100,
    .erases = preset->erases,
    .kind = preset->kind,
    .myb = preset->myb,
    .dryness = 1 - options[ANIM_OPTION_FLOW] / 100,
    .evenness = 1 - options[ANIM_OPTION_THINNING] / 100,
    .tilt = options[ANIM_OPTION_TILT] / 100,
    .taper = options[ANIM_OPTION_TAPER] / 100,
    .string = options[ANIM_OPTION_STABILISER] * screen_pixel,
    .screen_pixel = screen_pixel,
  };
}
