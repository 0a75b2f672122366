/* Where a layer has drawn, as far as can be told at once. */
#include "doc/shape-geometry.h"
#include "doc/shapes.h"
#include "doc/strip.h"
#include "doc/transform-masks.h"
#include "pixel/surface-edit.h"
#include "pixel/surface-tools.h"

/* Past this many drawings, whole tiles are near enough. */
#define MOST_MEASURED 48

/* An area is followed through a mask by this many points each way. */
#define PROBES 5

typedef struct
{
  const AnimTime *time;
  AnimRect fallback;
  int n_measured;
} Estimate;

static AnimRect
measure_drawing (Estimate *estimate, AnimDrawing *drawing)
{
  AnimRect extent = { 0 };

  if (!drawing)
    return extent;
  if (anim_drawing_get_shapes (drawing))
    {
      AnimBox box = anim_shape_measure (anim_drawing_get_shapes (drawing)->root,
                                        estimate->time ? *estimate->time : ANIM_TIME_ZERO, ANIM_NO_AFFINE);

      return anim_rect_around ((AnimPoint[]){ box.low, box.high }, anim_box_is_empty (box) ? 0 : 2);
    }
  if (drawing->content || !anim_surface_is_in_memory (drawing->surface)
      || anim_surface_get_default_pixel (drawing->surface).a > 0
      || !anim_surface_read_extent (drawing->surface, &extent, NULL))
    return estimate->fallback;
  if (estimate->n_measured++ < MOST_MEASURED)
    extent = anim_surface_find_bounds (drawing->surface, extent);
  return anim_rect_shift (extent, drawing->x, drawing->y);
}

static AnimRect
map_area (AnimLayer *mask, AnimTime time, AnimRect area)
{
  g_auto (AnimMapping) mapping =
      anim_transform_mask_get_mapping (mask, time, anim_layer_get_strength (mask, time));
  AnimPoint places[PROBES * PROBES];
  guint count = 0;

  for (int row = 0; row < PROBES; row++)
    for (int column = 0; column < PROBES; column++)
      count += anim_mapping_map (&mapping,
                                 (AnimPoint){ area.x + area.width * (column / (PROBES - 1.0)),
                                              area.y + area.height * (row / (PROBES - 1.0)) },
                                 &places[count]);
  return anim_rect_intersect (anim_rect_around (places, count), anim_rect_grow (area, ANIM_MAX_CANVAS));
}

static AnimRect
measure_layer (Estimate *estimate, AnimLayer *layer, AnimId until)
{
  AnimTime time = estimate->time ? *estimate->time : ANIM_TIME_ZERO;
  AnimRect all = { 0 };

  if (layer->kind == &anim_kind_reference)
    all = anim_reference_place (layer, anim_layer_get_link (layer)->facts.width,
                                anim_layer_get_link (layer)->facts.height);
  else if (!layer->sheet && !layer->kind->has_children)
    all = estimate->fallback;
  if (layer->sheet && estimate->time)
    all = measure_drawing (estimate, anim_sheet_get_drawing_at (layer->sheet, time));
  for (guint i = 0; layer->sheet && !estimate->time && i < layer->sheet->drawings->len; i++)
    all = anim_rect_unite (all, measure_drawing (estimate, layer->sheet->drawings->pdata[i]));
  for (int i = 0; layer->kind->has_children && i < anim_layer_count_layers (layer); i++)
    {
      AnimLayer *child = anim_layer_get_child (layer, i);
      AnimValue offset = anim_layer_evaluate (child, ANIM_PARAM_OFFSET, time);

      if (anim_layer_get_visibility (child, time) > 0)
        all = anim_rect_unite (all, anim_rect_shift (measure_layer (estimate, child, ANIM_NO_ID),
                                                     anim_nearest (offset.v[0]), anim_nearest (offset.v[1])));
    }
  for (int i = anim_layer_count_layers (layer);
       i < anim_layer_count_children (layer) && anim_layer_get_child (layer, i)->id != until; i++)
    if (anim_layer_is_transform (anim_layer_get_child (layer, i)) && anim_rect_count (all) > 0)
      all = map_area (anim_layer_get_child (layer, i), time, all);
  return all;
}

AnimRect
anim_transform_mask_estimate_input (AnimLayer *owner, AnimId mask, const AnimTime *time, AnimRect canvas)
{
  AnimRect bounds = measure_layer (&(Estimate){ time, canvas }, owner, mask);

  return anim_rect_count (bounds) > 0 ? bounds : canvas;
}
