/* Where a layer has drawn, as far as can be told at once. */
#include "doc/transform-masks.h"
#include "pixel/surface-edit.h"
#include "pixel/surface-tools.h"

/* Past this many drawings, whole tiles are near enough. */
#define MOST_MEASURED 48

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
  if (drawing->content || !anim_surface_is_in_memory (drawing->surface)
      || anim_surface_get_default_pixel (drawing->surface).a > 0
      || !anim_surface_read_extent (drawing->surface, &extent, NULL))
    return estimate->fallback;
  if (estimate->n_measured++ < MOST_MEASURED)
    extent = anim_surface_find_bounds (drawing->surface, extent);
  return anim_rect_shift (extent, drawing->x, drawing->y);
}

static AnimRect
measure_layer (Estimate *estimate, AnimLayer *layer)
{
  AnimTime time = estimate->time ? *estimate->time : ANIM_TIME_ZERO;
  AnimRect all = { 0 };

  if (!layer->sheet && !layer->kind->has_children)
    return estimate->fallback;
  if (layer->sheet && estimate->time)
    all = measure_drawing (estimate, anim_sheet_get_drawing_at (layer->sheet, time));
  for (guint i = 0; layer->sheet && !estimate->time && i < layer->sheet->drawings->len; i++)
    all = anim_rect_unite (all, measure_drawing (estimate, layer->sheet->drawings->pdata[i]));
  for (int i = 0; i < anim_layer_count_layers (layer); i++)
    {
      AnimLayer *child = anim_layer_get_child (layer, i);
      AnimValue offset = anim_layer_evaluate (child, ANIM_PARAM_OFFSET, time);

      if (anim_layer_get_visibility (child, time) > 0)
        all = anim_rect_unite (all, anim_rect_shift (measure_layer (estimate, child),
                                                     anim_nearest (offset.v[0]), anim_nearest (offset.v[1])));
    }
  return all;
}

AnimRect
anim_layer_estimate_bounds (AnimLayer *layer, const AnimTime *time, AnimRect fallback)
{
  AnimRect bounds = measure_layer (&(Estimate){ time, fallback }, layer);

  return anim_rect_count (bounds) > 0 ? bounds : fallback;
}
