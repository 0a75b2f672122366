#include "ops/fill-source.h"

#include "base/error.h"
#include "doc/paint-target.h"
#include "render/flatten.h"

#include <glib/gi18n-lib.h>

void
anim_fill_source_clear (AnimFillSource *source)
{
  g_clear_pointer (&source->surface, anim_surface_unref);
}

/* A group alone, where it is and at full strength. */
static AnimPlan *
plan_group (AnimDoc *doc, AnimLayer *group, int frame, AnimReferences references)
{
  AnimPoint origin = anim_doc_get_layer_origin (doc, group->id, anim_doc_time_of (doc, frame));
  AnimLayerDraft *plain = anim_layer_draft_new (group->kind, ANIM_ROOT_ID, "");
  g_autoptr (AnimDocDraft) alone = anim_doc_draft_new (doc->width, doc->height, doc->rate);
  AnimLayerDraft *placed = anim_layer_draft_new (group->kind, group->id, "");

  for (int i = 0; i < anim_layer_count_children (group); i++)
    anim_layer_draft_take_child (placed, -1, anim_layer_ref (anim_layer_get_child (group, i)));
  anim_layer_draft_set_value (placed, ANIM_PARAM_OFFSET, (AnimValue){ { origin.x, origin.y } });
  anim_layer_draft_take_child (plain, -1, anim_layer_draft_freeze (placed));
  anim_doc_draft_take_layer (alone, anim_layer_draft_freeze (plain));
  return anim_plan_new (alone, frame, &(AnimPlanOptions){ .references = references });
}

gboolean
anim_fill_source_init (AnimFillSource *source, AnimDoc *doc, AnimCursor at, AnimRect area,
                       AnimReferences references, GError **error)
{
  AnimLayer *layer = anim_doc_get_layer (doc, anim_doc_find_painted_layer (doc, at));
  AnimTime time = anim_doc_time_of (doc, at.frame);
  g_autoptr (AnimPlacement) placement = anim_placement_new (doc, layer ? layer->id : ANIM_NO_ID, time);
  AnimPoint origin;
  gboolean is_flat = anim_placement_is_move (placement, &origin);

  if (!layer)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("The layer to read is gone"));
  if (layer->sheet && is_flat)
    {
      AnimDrawing *drawing = anim_sheet_get_drawing_at (layer->sheet, time);

      source->surface =
          drawing ? anim_surface_ref (drawing->surface) : anim_surface_new (ANIM_TRANSPARENT, NULL);
      source->area = anim_rect_shift (area, -anim_nearest (origin.x) - (drawing ? drawing->x : 0),
                                      -anim_nearest (origin.y) - (drawing ? drawing->y : 0));
      return TRUE;
    }

  AnimPoint plain = anim_doc_get_layer_origin (doc, layer->id, time);
  gboolean is_moved = !is_flat || hypot (origin.x - plain.x, origin.y - plain.y) > 1e-6;
  g_autoptr (AnimPlan) plan = NULL;

  if (layer == doc->root)
    plan = anim_plan_new (doc, at.frame, &(AnimPlanOptions){ .solo = TRUE, .references = references });
  else if (is_moved || !layer->kind->has_children)
    plan = anim_plan_new_as_seen (doc, layer, at.frame);
  else
    plan = plan_group (doc, layer, at.frame, references);
  source->surface = anim_plan_flatten (plan, area, error);
  source->area = (AnimRect){ 0, 0, area.width, area.height };
  return source->surface != NULL;
}

gboolean
anim_fill_source_read_pixel (const AnimFillSource *source, AnimPoint point, AnimPixel *out_pixel,
                             GError **error)
{
  return anim_surface_read_area (
      source->surface,
      (AnimRect){ source->area.x + (int) floor (point.x), source->area.y + (int) floor (point.y), 1, 1 },
      out_pixel, error);
}
