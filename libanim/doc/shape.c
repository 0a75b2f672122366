#include "doc/shape.h"

#include <glib/gi18n-lib.h>

gboolean
anim_shape_is_bound (AnimLayer *shape)
{
  for (int p = 0; p < anim_kind_count_params (shape->kind); p++)
    if (shape->params[p].driven || shape->params[p].clock)
      return TRUE;
  return FALSE;
}

AnimLayerDraft *
anim_shape_draft_new (const AnimKind *kind, AnimId id, const char *name)
{
  AnimLayerDraft *draft = anim_layer_draft_new (kind, id, name ? name : _ (kind->title));

  draft->usual_way.segment = ANIM_SEGMENT_LINEAR; /* so that keyed colours blend */
  return draft;
}

void
anim_shape_draft_set_point (AnimLayerDraft *draft, int param, AnimPoint point)
{
  int first = anim_shape_find_axes (draft, param);

  anim_layer_draft_set_value (draft, first < 0 ? param : first, (AnimValue){ { point.x, point.y } });
  if (first >= 0)
    anim_layer_draft_set_number (draft, first + 1, point.y);
}

void
anim_shape_draft_map_point (AnimLayerDraft *draft, int param, AnimPoint scale, AnimPoint shift)
{
  int first = anim_shape_find_axes (draft, param);

  anim_layer_draft_map_param (draft, first < 0 ? param : first, (AnimValue){ { scale.x, scale.y } },
                              (AnimValue){ { shift.x, first < 0 ? shift.y : 0 } });
  if (first >= 0)
    anim_layer_draft_map_param (draft, first + 1, (AnimValue){ { scale.y } }, (AnimValue){ { shift.y } });
}

gboolean
anim_shape_param_has_keys (AnimLayer *shape, int param)
{
  int first = anim_shape_find_axes (shape, param);

  return first < 0 ? anim_param_varies (&shape->params[param])
                   : anim_param_varies (&shape->params[first]) || anim_param_varies (&shape->params[first + 1]);
}

void
anim_shape_draft_copy_params (AnimLayerDraft *draft, AnimLayer *from, int first, int last)
{
  for (int param = first; param <= last; param++)
    {
      anim_layer_draft_copy_param (draft, from, param);
      draft->params[param].driven = anim_content_ref (from->params[param].driven);
    }
}

AnimLayerDraft *
anim_shape_copy (AnimLayer *shape, AnimId *inout_last_id)
{
  AnimLayerDraft *copy = anim_layer_draft_new_from (shape);

  copy->id = shape->id == ANIM_NO_ID ? ANIM_NO_ID : ++*inout_last_id;
  g_ptr_array_set_size (copy->children, 0);
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    anim_layer_draft_take_child (copy, -1, anim_shape_copy (anim_layer_get_child (shape, i), inout_last_id));
  return copy;
}

gboolean
anim_shape_is_circle (AnimLayer *shape)
{
  const AnimParam *size = shape->kind == &anim_kind_ellipse ? &shape->params[ANIM_SHAPE_SIZE] : NULL;
  gboolean round = size && (size->curve || size->value.v[0] == size->value.v[1]);

  for (int i = 0; round && size->curve && i < size->curve->n_keys; i++)
    round = size->curve->keys[i].value.v[0] == size->curve->keys[i].value.v[1];
  return round;
}
