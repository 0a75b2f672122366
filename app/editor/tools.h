/* The drawing tools, and what the settings say of them. */
#pragma once

#include "paint/preset.h"
#include "paint/pressure.h"
#include "render/plan.h"

#include <gio/gio.h>

typedef struct
{
  const char *name; /* the value of the "tool" setting, and the start of its own settings' names */
  gboolean paints;  /* if not, it has no settings */
  gboolean erases;
} PbTool;

/* The chosen tool, or the eraser when the pen is held upside down. */
const PbTool *pb_tool_get (GSettings *settings, gboolean eraser_end);

/* The eraser or the brush. */
const PbTool *pb_tool_get_painting (gboolean erases);

/* The name of one of a tool's settings: "preset", or one of anim_options. */
char *pb_tool_dup_key (const PbTool *tool, const char *option);

/* The preset of a tool that paints, with its options as they are set now. A built-in one stands in for one that
 * has not been read from the disk. */
AnimPreset pb_tool_get_preset (const PbTool *tool, GSettings *settings);

/* Smoothing is set in what the hand sees, so it needs to know how many canvas pixels a screen pixel is. */
AnimBrush pb_tool_get_brush (const PbTool *tool, GSettings *settings, double canvas_per_screen_pixel);

/* One notch up (1) or down (-1). */
void pb_tool_step_size (const PbTool *tool, GSettings *settings, int direction);

/* It has at least two points. */
AnimPressureCurve pb_settings_get_pressure_curve (GSettings *settings);
void pb_settings_set_pressure_curve (GSettings *settings, const AnimPressureCurve *curve);

AnimColour pb_settings_get_colour (GSettings *settings, const char *key);
void pb_settings_set_colour (GSettings *settings, const char *key, AnimColour colour);

typedef struct
{
  gboolean on;
  double percent;
} PbSkinLevel;

/* The switch and opacity of each onion skin, as in AnimOnionSkins. */
typedef struct
{
  PbSkinLevel of[2][ANIM_MAX_SKINS];
} PbSkinLevels;

PbSkinLevels pb_settings_get_skin_levels (GSettings *settings);
void pb_settings_set_skin_levels (GSettings *settings, const PbSkinLevels *levels);

/* The settings that hold each kind of skin's tint. */
extern const char *const pb_skin_tint_keys[ANIM_N_SKIN_KINDS];

AnimOnionSkins pb_settings_get_onion_skins (GSettings *settings);
