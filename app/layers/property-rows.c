#include "layers/property-rows.h"

#include "doc/edit-layers.h"
#include "doc/shape.h"
#include "doc/strip.h"

/* Those that a kind is for come first. Depth does nothing without a camera. */
int
pb_property_get_rank (const AnimKind *kind, int param, gboolean has_camera)
{
  if (kind->family == &anim_kind_shape_group && param >= ANIM_SHAPE_SKEW && param <= ANIM_SHAPE_PIVOT)
    return 3;
  if (kind->family == &anim_kind_shape_group && param >= ANIM_SHAPE_FILL_TYPE && param < ANIM_SHAPE_SIZE)
    return 2;
  if (kind == &anim_kind_reference
      && (param == ANIM_PARAM_OPACITY || param == ANIM_PARAM_OFFSET || param == ANIM_REFERENCE_PARAM_SCALE))
    return 0;
  if (kind->is_strip && param >= ANIM_N_COMMON_PARAMS)
    return kind != &anim_kind_sound || param != ANIM_STRIP_PARAM_VOLUME;
  if (kind->exported_param && param == ANIM_PARAM_OPACITY)
    return 0;
  if (param >= ANIM_N_COMMON_PARAMS)
    return kind == &anim_kind_paint ? 3 : 0;
  if (param == ANIM_PARAM_DEPTH)
    return has_camera ? 1 : 4;
  return anim_kind_get_param (kind, param)->type == ANIM_PARAM_NUMBER ? 1 : 2;
}

static gboolean
is_volume (const AnimKind *kind, int param)
{
  return kind->is_strip && !kind->holder && param == ANIM_STRIP_PARAM_VOLUME;
}

static gboolean
is_rare (const AnimKind *kind, int param)
{
  return (anim_kind_get_param (kind, param)->flags & ANIM_PARAM_RARE) != 0;
}

gboolean
pb_property_may_hide (const AnimKind *kind, int param)
{
  return is_volume (kind, param) || is_rare (kind, param) || (kind->uses && param >= ANIM_N_COMMON_PARAMS);
}

/* FALSE for what belongs to a fill, a stroke, a gradient or dashes that the shape does not have. */
static gboolean
affects_shape (AnimLayer *shape, int param)
{
  if (param == ANIM_SHAPE_FILL || param == ANIM_SHAPE_FILL_END)
    return anim_layer_get_setting (shape, ANIM_SHAPE_FILL_TYPE)
           >= (param == ANIM_SHAPE_FILL ? ANIM_PAINT_COLOUR : ANIM_PAINT_LINEAR);
  if (param < ANIM_SHAPE_STROKE || param > ANIM_SHAPE_MITRE_LIMIT)
    return TRUE;
  if (param == ANIM_SHAPE_DASH_OFFSET && anim_layer_param_is_initial (shape, ANIM_SHAPE_GAP)
      && anim_layer_param_is_initial (shape, param))
    return FALSE;
  return anim_layer_get_setting (shape, ANIM_SHAPE_STROKE_TYPE)
         >= (param == ANIM_SHAPE_STROKE_END ? ANIM_PAINT_LINEAR : ANIM_PAINT_COLOUR);
}

gboolean
pb_property_is_shown (AnimLayer *layer, int param)
{
  if (is_volume (layer->kind, param))
    return anim_layer_has_sound (layer);
  if (is_rare (layer->kind, param))
    return !anim_layer_param_is_initial (layer, param);
  return anim_layer_uses_param (layer, param)
         && (!anim_layer_is_shape (layer) || anim_param_varies (&layer->params[param])
             || affects_shape (layer, param));
}
