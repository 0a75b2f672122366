/* The mask whose drawings stand in for the masks before it. */
#include "doc/transform-masks.h"

#include <glib/gi18n-lib.h>

const AnimKind anim_kind_baked_frames = {
  .name = "baked-frames",
  .title = N_ ("Baked Frames"),
  .icon = "baked",
  .is_mask = TRUE,
  .has_drawings = TRUE,
  .unused_params = ANIM_UNUSED_BY_TRANSFORMS,
};

AnimDrawing *
anim_baked_mask_get_drawing (AnimDoc *doc, AnimLayer *mask, AnimTime time)
{
  AnimExposure shown = anim_keys_expose (anim_key_array_view (mask->sheet->keys), time);
  AnimTime end = anim_doc_time_of (doc, anim_doc_frame_of (doc, shown.start) + 1);

  return anim_time_compare (time, end) < 0 ? anim_sheet_get_drawing_at (mask->sheet, time) : NULL;
}

AnimLayer *
anim_layer_find_baked_mask (AnimDoc *doc, AnimLayer *layer, AnimTime time)
{
  for (int i = anim_layer_count_children (layer) - 1; i >= 0 && anim_layer_get_child (layer, i)->kind->is_mask;
       i--)
    {
      AnimLayer *mask = anim_layer_get_child (layer, i);

      if (mask->kind == &anim_kind_baked_frames && anim_layer_get_strength (mask, time) > 0
          && anim_baked_mask_get_drawing (doc, mask, time))
        return mask;
    }
  return NULL;
}
