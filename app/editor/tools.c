#include "editor/tools.h"

#include "pixel/colour.h"

#include <math.h>

/* Screen pixels, at a smoothing of 100%. */
#define MOST_SMOOTHING 24.0

#define SIZE_STEP 1.2
#define ONION_TINT 0.8

static const PbTool tools[] = { { "brush", TRUE }, { "eraser", TRUE, TRUE }, { "move" } };

const char *const pb_skin_tint_keys[] = { "onion-before-tint", "onion-after-tint", "onion-pinned-tint" };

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
  if (!tool->paints)
    return;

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

/* Until one has been set, they follow from a count for each side, fading with distance. */
PbSkinLevels
pb_settings_get_skin_levels (GSettings *settings)
{
  g_autoptr (GVariant) saved = g_settings_get_value (settings, "onion-levels");
  PbSkinLevels levels;

  for (int side = ANIM_SKINS_BEFORE; side <= ANIM_SKINS_AFTER; side++)
    {
      double count =
          g_settings_get_double (settings, side == ANIM_SKINS_BEFORE ? "onion-before" : "onion-after");

      for (int n = 0; n < ANIM_MAX_SKINS; n++)
        {
          PbSkinLevel *level = &levels.of[side][n];
          gsize index = (gsize) side * ANIM_MAX_SKINS + n;

          *level = (PbSkinLevel){ n < count, round (n < count ? 100 * (count - n) / count : 100.0 / (n + 1)) };
          if (index < g_variant_n_children (saved))
            g_variant_get_child (saved, index, "(bd)", &level->on, &level->percent);
        }
    }
  return levels;
}

void
pb_settings_set_skin_levels (GSettings *settings, const PbSkinLevels *levels)
{
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(bd)"));

  for (int side = ANIM_SKINS_BEFORE; side <= ANIM_SKINS_AFTER; side++)
    for (int n = 0; n < ANIM_MAX_SKINS; n++)
      g_variant_builder_add (&list, "(bd)", levels->of[side][n].on, levels->of[side][n].percent);
  g_settings_set_value (settings, "onion-levels", g_variant_builder_end (&list));
}

AnimOnionSkins
pb_settings_get_onion_skins (GSettings *settings)
{
  PbSkinLevels levels = pb_settings_get_skin_levels (settings);
  AnimOnionSkins skins = {
    .pinned_opacity = g_settings_get_double (settings, "onion-opacity") / 100,
    .on_top = g_settings_get_boolean (settings, "onion-on-top"),
    .wraps = g_settings_get_boolean (settings, "onion-wraps"),
    .labels = g_settings_get_uint (settings, "onion-labels"),
  };

  for (int side = ANIM_SKINS_BEFORE; side <= ANIM_SKINS_AFTER; side++)
    for (int n = 0; n < ANIM_MAX_SKINS; n++)
      skins.opacities[side][n] =
          levels.of[side][n].on * levels.of[side][n].percent / 100 * skins.pinned_opacity;
  for (int kind = 0; kind < ANIM_N_SKIN_KINDS; kind++)
    {
      skins.tints[kind] = pb_settings_get_colour (settings, pb_skin_tint_keys[kind]);
      skins.tints[kind].a = g_settings_get_boolean (settings, "onion-tinted") ? ONION_TINT : 0;
    }
  return skins;
}
