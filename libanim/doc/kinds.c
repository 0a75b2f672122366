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
