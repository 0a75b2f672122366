#include "io/kra/kra-format.h"

#include "doc/kind.h"

/* The first name of a mode is the one to write. */
static const struct
{
  const char *id;
  AnimBlendMode mode;
} blend_modes[] = {
  { "normal", ANIM_BLEND_NORMAL },
  { "behind", ANIM_BLEND_BEHIND },
  { "erase", ANIM_BLEND_ERASE },
  { "destination-in", ANIM_BLEND_MASK },
  { "multiply", ANIM_BLEND_MULTIPLY },
  { "darken", ANIM_BLEND_DARKEN },
  { "burn", ANIM_BLEND_BURN },
  { "linear_burn", ANIM_BLEND_LINEAR_BURN },
  { "screen", ANIM_BLEND_SCREEN },
  { "lighten", ANIM_BLEND_LIGHTEN },
  { "dodge", ANIM_BLEND_DODGE },
  { "add", ANIM_BLEND_ADD },
  { "linear_dodge", ANIM_BLEND_ADD },
  { "luminosity_sai", ANIM_BLEND_SHINE },
  { "overlay", ANIM_BLEND_OVERLAY },
  { "soft_light", ANIM_BLEND_SOFT_LIGHT },
  { "soft_light_svg", ANIM_BLEND_SOFT_LIGHT_SVG },
  { "hard_light", ANIM_BLEND_HARD_LIGHT },
  { "vivid_light", ANIM_BLEND_VIVID_LIGHT },
  { "linear light", ANIM_BLEND_LINEAR_LIGHT },
  { "pin_light", ANIM_BLEND_PIN_LIGHT },
  { "diff", ANIM_BLEND_DIFFERENCE },
  { "exclusion", ANIM_BLEND_EXCLUSION },
  { "subtract", ANIM_BLEND_SUBTRACT },
  { "divide", ANIM_BLEND_DIVIDE },
  { "hue", ANIM_BLEND_HUE },
  { "saturation", ANIM_BLEND_SATURATION },
  { "color", ANIM_BLEND_COLOUR },
  { "luminize", ANIM_BLEND_LUMINOSITY },
};

const KraState kra_states[] = {
  { "visible", ANIM_PARAM_VISIBLE },
  { "locked", ANIM_PARAM_LOCKED },
  { "collapsed", ANIM_PARAM_COLLAPSED },
  { "onionskin", ANIM_PARAM_ONION_SKINS },
  { "colorlabel", ANIM_PARAM_LABEL },
  { "intimeline", ANIM_PARAM_IN_TIMELINE },
  { NULL },
};

gboolean
kra_blend_parse (const char *id, AnimBlendMode *out_mode)
{
  for (gsize i = 0; i < G_N_ELEMENTS (blend_modes); i++)
    if (g_str_equal (id, blend_modes[i].id))
      {
        *out_mode = blend_modes[i].mode;
        return TRUE;
      }
  return FALSE;
}

const char *
kra_blend_get_id (AnimBlendMode mode)
{
  for (gsize i = 0; i < G_N_ELEMENTS (blend_modes); i++)
    if (blend_modes[i].mode == mode)
      return blend_modes[i].id;
  g_assert_not_reached ();
}
