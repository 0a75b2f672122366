#include "io/oca/oca.h"

#include <glib/gi18n-lib.h>

const char *
oca_name_blend (AnimBlendMode mode)
{
  static const char *const names[ANIM_N_BLEND_MODES] = {
    [ANIM_BLEND_NORMAL] = "normal",
    [ANIM_BLEND_ERASE] = "erase",
    [ANIM_BLEND_MASK] = "stencil_alpha",
    [ANIM_BLEND_MULTIPLY] = "multiply",
    [ANIM_BLEND_DARKEN] = "darken",
    [ANIM_BLEND_BURN] = "burn",
    [ANIM_BLEND_LINEAR_BURN] = "linear_burn",
    [ANIM_BLEND_SCREEN] = "screen",
    [ANIM_BLEND_LIGHTEN] = "lighten",
    [ANIM_BLEND_DODGE] = "dodge",
    [ANIM_BLEND_ADD] = "add",
    [ANIM_BLEND_SHINE] = "luminosity_sai",
    [ANIM_BLEND_OVERLAY] = "overlay",
    [ANIM_BLEND_SOFT_LIGHT] = "soft_light",
    [ANIM_BLEND_HARD_LIGHT] = "hard_light",
    [ANIM_BLEND_VIVID_LIGHT] = "vivid_light",
    [ANIM_BLEND_LINEAR_LIGHT] = "linear_light",
    [ANIM_BLEND_PIN_LIGHT] = "pin_light",
    [ANIM_BLEND_DIFFERENCE] = "difference",
    [ANIM_BLEND_EXCLUSION] = "exclusion",
    [ANIM_BLEND_SUBTRACT] = "subtract",
    [ANIM_BLEND_DIVIDE] = "divide",
    [ANIM_BLEND_HUE] = "hue",
    [ANIM_BLEND_SATURATION] = "saturation",
    [ANIM_BLEND_COLOUR] = "color",
    [ANIM_BLEND_LUMINOSITY] = "luminosity",
  };

  return names[mode];
}

const AnimFormat anim_format_oca = {
  "oca", N_ ("OCA animation"), "oca", oca_recognise, oca_read, .translate = oca_write, .is_folder = TRUE
};
