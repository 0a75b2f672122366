#include "ops/transform.h"

#include "pixel/surface-tools.h"

/* For a surface with its origin at `from` on the canvas, which ends on one with its origin at `to`. */
static cairo_matrix_t
between_surfaces (const cairo_matrix_t *on_canvas, AnimPoint from, AnimPoint to)
{
  cairo_matrix_t matrix = *on_canvas;

  cairo_matrix_translate (&matrix, from.x, from.y);
  matrix.x0 -= to.x;
  matrix.y0 -= to.y;
  return matrix;
}

static AnimPoint
origin_of (const AnimPaintTarget *target)
{
  return (AnimPoint){ -target->canvas.x, -target->canvas.y };
}

static AnimSurface *
transform_drawing (const AnimPaintTarget *target, gconstpointer data, AnimProgress *progress, GError **error)
{
  const AnimTransform *how = data;
  cairo_matrix_t matrix = between_surfaces (&how->matrix, origin_of (target), origin_of (target));
  g_autoptr (AnimSurface) rest = anim_paint_target_check_flat (target, error)
                                     ? anim_paint_target_part (target, ANIM_PART_LEFT, progress, error)
                                     : NULL;

  if (!rest || rest == target->surface)
    return g_steal_pointer (&rest);
  if (!target->selected)
    return anim_surface_transform (target->surface, &matrix, how->resample, progress, error);

  g_autoptr (AnimSurface) lifted = anim_paint_target_part (target, ANIM_PART_LIFTED, progress, error);
  g_autoptr (AnimSurface) moved =
      lifted ? anim_surface_transform (lifted, &matrix, how->resample, progress, error) : NULL;

  return moved ? anim_paint_target_lay (&(AnimPaintTarget){ .surface = rest }, moved, 0, 0, progress, error)
               : NULL;
}

static gboolean
mask_to_tile (AnimRect tile, AnimPixel *pixels, gconstpointer mask, GError **error)
{
  guint8 values[ANIM_TILE_PIXELS];

  anim_mask_read (mask, tile, values);
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    pixels[i] = (AnimPixel){ .a = anim_fixed_from_byte (values[i]) };
  return TRUE;
}

static gboolean
transform_mask (AnimMask *mask, const AnimTransform *how, AnimMask **out_mask, GError **error)
{
  g_autoptr (AnimSurface) outside =
      anim_surface_new ((AnimPixel){ .a = anim_fixed_from_byte (mask->outside) }, NULL);
  g_autoptr (AnimSurface) before = anim_surface_change (outside, mask->bounds, mask_to_tile, mask, NULL, error);
  g_autoptr (AnimSurface) after =
      before ? anim_surface_transform (before, &how->matrix, how->resample, NULL, error) : NULL;
  AnimRect area;

  if (!after || !anim_surface_read_extent (after, &area, error))
    return FALSE;

  g_autoptr (AnimMaskDraft) draft = anim_mask_draft_new (area);
  g_autofree AnimPixel *band = g_new (AnimPixel, (gsize) area.width * ANIM_TILE_SIZE);

  draft->outside = mask->outside;
  for (int y = area.y; y < area.y + area.height; y += ANIM_TILE_SIZE)
    {
      guint8 *values = draft->values + anim_mask_index (draft, area.x, y);

      if (!anim_surface_read_area (after, (AnimRect){ area.x, y, area.width, ANIM_TILE_SIZE }, band, error))
        return FALSE;
      for (int i = 0; i < area.width * ANIM_TILE_SIZE; i++)
        values[i] = (guint8) anim_mul (band[i].a, 255);
    }
  *out_mask = anim_mask_draft_freeze (g_steal_pointer (&draft));
  return TRUE;
}

AnimDoc *
anim_work_transform (AnimWork *work, gconstpointer transform, GError **error)
{
  g_autoptr (AnimDoc) edited = anim_work_change_drawings (work, transform_drawing, transform, error);
  g_autoptr (AnimMask) selected = NULL;

  if (!edited || (edited->selected && !transform_mask (edited->selected, transform, &selected, error)))
    return NULL;
  return anim_doc_with_selected (edited, selected);
}

static AnimSurface *
paste_drawing (const AnimPaintTarget *target, gconstpointer placed, AnimProgress *progress, GError **error)
{
  AnimPaintTarget anywhere = *target;

  if (!anim_paint_target_check_flat (target, error))
    return NULL;
  anywhere.selected = NULL;
  return anim_paint_target_lay (&anywhere, (AnimSurface *) placed, target->canvas.x, target->canvas.y, progress,
                                error);
}

AnimDoc *
anim_work_paste (AnimWork *work, gconstpointer transform, GError **error)
{
  const AnimTransform *how = transform;
  AnimCutout *cutout = how->cutout;
  cairo_matrix_t matrix =
      between_surfaces (&how->matrix, (AnimPoint){ cutout->x, cutout->y }, (AnimPoint){ 0, 0 });
  g_autoptr (AnimConversion) conversion = anim_conversion_new (cutout->profile, work->doc->profile);
  g_autoptr (AnimSurface) converted = anim_surface_new_converted (cutout->surface, conversion);
  g_autoptr (AnimSurface) placed =
      anim_surface_transform (converted, &matrix, how->resample, &work->progress, error);
  g_autoptr (AnimDoc) edited = placed ? anim_work_change_drawings (work, paste_drawing, placed, error) : NULL;

  return edited ? anim_doc_with_selected (edited, NULL) : NULL;
}

static AnimSurface *
clear_drawing (const AnimPaintTarget *target, gconstpointer unused, AnimProgress *progress, GError **error)
{
  return anim_paint_target_part (target, ANIM_PART_LEFT, progress, error);
}

AnimDoc *
anim_work_clear (AnimWork *work, gconstpointer unused, GError **error)
{
  return anim_work_change_drawings (work, clear_drawing, NULL, error);
}
