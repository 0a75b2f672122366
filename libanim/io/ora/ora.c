#include "io/ora/ora.h"

#include <glib/gi18n-lib.h>

const char *
ora_name_blend (AnimBlendMode mode)
{
  static const char *const names[ANIM_N_BLEND_MODES] = {
    [ANIM_BLEND_NORMAL] = "svg:src-over",
    [ANIM_BLEND_BEHIND] = "krita:behind",
    [ANIM_BLEND_ERASE] = "svg:dst-out",
    [ANIM_BLEND_MASK] = "svg:dst-in",
    [ANIM_BLEND_MULTIPLY] = "svg:multiply",
    [ANIM_BLEND_DARKEN] = "svg:darken",
    [ANIM_BLEND_BURN] = "svg:color-burn",
    [ANIM_BLEND_LINEAR_BURN] = "krita:linear_burn",
    [ANIM_BLEND_SCREEN] = "svg:screen",
    [ANIM_BLEND_LIGHTEN] = "svg:lighten",
    [ANIM_BLEND_DODGE] = "svg:color-dodge",
    [ANIM_BLEND_ADD] = "svg:plus",
    [ANIM_BLEND_SHINE] = "krita:luminosity_sai",
    [ANIM_BLEND_OVERLAY] = "svg:overlay",
    [ANIM_BLEND_SOFT_LIGHT] = "krita:soft_light",
    [ANIM_BLEND_SOFT_LIGHT_SVG] = "svg:soft-light",
    [ANIM_BLEND_HARD_LIGHT] = "svg:hard-light",
    [ANIM_BLEND_VIVID_LIGHT] = "krita:vivid_light",
    [ANIM_BLEND_LINEAR_LIGHT] = "krita:linear light",
    [ANIM_BLEND_PIN_LIGHT] = "krita:pin_light",
    [ANIM_BLEND_DIFFERENCE] = "svg:difference",
    [ANIM_BLEND_EXCLUSION] = "krita:exclusion",
    [ANIM_BLEND_SUBTRACT] = "krita:subtract",
    [ANIM_BLEND_DIVIDE] = "krita:divide",
    [ANIM_BLEND_HUE] = "svg:hue",
    [ANIM_BLEND_SATURATION] = "svg:saturation",
    [ANIM_BLEND_COLOUR] = "svg:color",
    [ANIM_BLEND_LUMINOSITY] = "svg:luminosity",
  };

  return names[mode];
}

const AnimFormat anim_format_ora = { "ora",    N_ ("OpenRaster picture"), "ora", ora_recognise,
                                     ora_read, .translate = ora_write };
