#include "editor/tools.h"

#include "editor/brush-library.h"
#include "pixel/colour.h"

#include <math.h>

#define SIZE_STEP 1.2
#define ONION_TINT 0.8

static const PbTool tools[] = { { "brush", TRUE }, { "eraser", TRUE, TRUE }, { "move" }, { "vector" } };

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

const PbTool *
pb_tool_get_painting (gboolean erases)
{
  return &tools[erases ? 1 : 0];
}

AnimPreset
pb_tool_get_preset (const PbTool *tool, GSettings *settings)
{
  tool = pb_tool_get_painting (tool->erases);

  g_autofree char *preset_key = pb_tool_dup_key (tool, "preset");
  g_autofree char *id = g_settings_get_string (settings, preset_key);
  const AnimPreset *chosen = pb_brush_library_lookup (id);

  if (!chosen || chosen->erases != tool->erases)
    chosen = pb_brush_library_lookup (tool->erases ? "eraser" : "ink");

  AnimPreset preset = *chosen;

  for (int i = 0; i < ANIM_N_OPTIONS; i++)
    {
      g_autofree char *key = pb_tool_dup_key (tool, anim_options[i].name);

      if (anim_preset_has_option (&preset, i))
        preset.options[i] = g_settings_get_double (settings, key);
    }
  return preset;
}

AnimBrush
pb_tool_get_brush (const PbTool *tool, GSettings *settings, double canvas_per_screen_pixel)
{
  AnimPreset preset = pb_tool_get_preset (tool, settings);
  AnimBrush brush = anim_preset_get_brush (&preset, canvas_per_screen_pixel);
  double opacity = brush.colour.a;

  brush.colour = pb_settings_get_colour (settings, "colour");
  brush.colour.a = opacity;
  brush.behind = g_settings_get_boolean (settings, "paint-behind");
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

AnimPressureCurve
pb_settings_get_pressure_curve (GSettings *settings)
{
  g_autoptr (GVariantIter) points = NULL;
  AnimPressureCurve curve = { 0 };
  AnimPoint point;

  g_settings_get (settings, "pressure-curve", "a(dd)", &points);
  while (g_variant_iter_next (points, "(dd)", &point.x, &point.y))
    anim_pressure_curve_insert (&curve, point);
  return curve.n_points >= 2 ? curve : (AnimPressureCurve){ 2, { { 0, 0 }, { 1, 1 } } };
}

void
pb_settings_set_pressure_curve (GSettings *settings, const AnimPressureCurve *curve)
{
  g_auto (GVariantBuilder) points = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(dd)"));

  for (int i = 0; i < curve->n_points; i++)
    g_variant_builder_add (&points, "(dd)", curve->points[i].x, curve->points[i].y);
  g_settings_set_value (settings, "pressure-curve", g_variant_builder_end (&points));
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
