#include "editor/tools.h"

#include "pixel/colour.h"

#include <math.h>

/* Screen pixels, at a smoothing of 100%. */
#define MOST_SMOOTHING 24.0

#define SIZE_STEP 1.2
#define ONION_TINT 0.8

static const PbTool tools[] = { { "brush", FALSE }, { "eraser", TRUE } };

const PbTool *
pb_tool_get (GSettings *settings, gboolean eraser_end)
{
  g_autofree char *name = g_settings_get_string (settings, "tool");

  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    if (eraser_end ? tools[i].erases : g_str_equal (tools[i].name, name))
      return &tools[i];
  return &tools[0];
}

char *
pb_tool_dup_key (const PbTool *tool, const char *option)
{
  return g_strconcat (tool->name, "-", option, NULL);
}

static double
get_option (const PbTool *tool, GSettings *settings, const char *option)
{
  g_autofree char *key = pb_tool_dup_key (tool, option);

  return g_settings_get_double (settings, key);
}

AnimBrush
pb_tool_get_brush (const PbTool *tool, GSettings *settings, double canvas_per_screen_pixel)
{
  AnimBrush brush = {
    .size = get_option (tool, settings, "size"),
    .hardness = get_option (tool, settings, "hardness") / 100,
    .smoothing = get_option (tool, settings, "smoothing") / 100 * MOST_SMOOTHING * canvas_per_screen_pixel,
    .colour = pb_settings_get_colour (settings, "colour"),
    .erases = tool->erases,
  };

  brush.colour.a = get_option (tool, settings, "opacity") / 100;
  return brush;
}

void
pb_tool_step_size (const PbTool *tool, GSettings *settings, int direction)
{
  g_autofree char *key = pb_tool_dup_key (tool, "size");
  double size = round (g_settings_get_double (settings, key));

  size = direction > 0 ? ceil (size * SIZE_STEP) : floor (size / SIZE_STEP);
  g_settings_set_double (settings, key, CLAMP (size, ANIM_MIN_BRUSH_SIZE, ANIM_MAX_BRUSH_SIZE));
}

AnimColour
pb_settings_get_colour (GSettings *settings, const char *key)
{
  g_autofree char *text = g_settings_get_string (settings, key);
  AnimColour colour = { 0, 0, 0, 1 };

  anim_colour_parse (text, &colour);
  return colour;
}

void
pb_settings_set_colour (GSettings *settings, const char *key, AnimColour colour)
{
  g_autofree char *text = anim_colour_to_string ((AnimColour){ colour.r, colour.g, colour.b, 1 });

  g_settings_set_string (settings, key, text);
}

AnimOnionSkins
pb_settings_get_onion_skins (GSettings *settings, AnimId layer)
{
  AnimOnionSkins skins = {
    .before = (int) g_settings_get_double (settings, "onion-before"),
    .after = (int) g_settings_get_double (settings, "onion-after"),
    .opacity = g_settings_get_double (settings, "onion-opacity") / 100,
    .before_tint = pb_settings_get_colour (settings, "onion-before-tint"),
    .after_tint = pb_settings_get_colour (settings, "onion-after-tint"),
    .layer = layer,
  };

  skins.before_tint.a = skins.after_tint.a = g_settings_get_boolean (settings, "onion-tinted") ? ONION_TINT : 0;
  return skins;
}
