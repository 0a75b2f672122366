#include "doc/kinds.h"

#include <glib/gi18n-lib.h>

const AnimKind anim_kind_transparency_mask = {
  .name = "transparency-mask",
  .title = N_ ("Transparency Mask"),
  .icon = "mask",
  .is_mask = TRUE,
  .has_drawings = TRUE,
  .unused_params = ANIM_UNUSED_BY_MASKS,
};

static const AnimParamSpec fill_params[] = {
  { "colour", N_ ("Colour"), ANIM_PARAM_COLOUR, ANIM_PARAM_KEYABLE, 4, 1, 0, 1 },
};

const AnimKind anim_kind_fill = {
  .name = "fill",
  .title = N_ ("Fill Layer"),
  .icon = "fill",
  .has_drawings = TRUE,
  .unused_params = ANIM_PARAM_BIT (ANIM_PARAM_ONION_SKINS),
  .own_params = fill_params,
  .n_own_params = G_N_ELEMENTS (fill_params),
};
