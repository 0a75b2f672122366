#include "ops/cutout.h"

#include "base/error.h"
#include "paint/mask-edit.h"
#include "render/flatten.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const AnimPaintTarget *target;
  AnimPart part;
} Parting;

/* The selection takes as much of a pixel's alpha as it covers, not that share of it: so what was painted
 * through a smooth selection comes away whole, and leaves no ghost of its edge. */
static AnimPixel
part_of (AnimPixel pixel, guint32 covered, AnimPart part)
{
  guint32 lifted = pixel.a <= covered + 1 && covered > 0 ? pixel.a : MIN (pixel.a, covered);
  guint32 alpha = part == ANIM_PART_LIFTED ? lifted : pixel.a - lifted;

  if (part == ANIM_PART_BACKING && alpha > 0)
    alpha = alpha * ANIM_ONE / (ANIM_ONE - lifted);
  return alpha == pixel.a ? pixel : anim_pixel_with_alpha (pixel, alpha);
}

static gboolean
part_tile (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Parting *job = data;
  const AnimPaintTarget *target = job->target;
  guint8 selected[ANIM_TILE_PIXELS];

  if (!anim_surface_read_area (target->surface, tile, pixels, error))
    return FALSE;
  if (target->selected)
    anim_mask_read (target->selected, anim_rect_shift (tile, -target->canvas.x, -target->canvas.y), selected);
  for (int i = 0; target->selected && i < ANIM_TILE_PIXELS; i++)
    pixels[i] = part_of (pixels[i], anim_fixed_from_byte (selected[i]), job->part);
  return TRUE;
}

AnimSurface *
anim_paint_target_part (const AnimPaintTarget *target, AnimPart part, AnimProgress *progress, GError **error)
{
  g_autoptr (AnimSurface) empty = anim_surface_new (ANIM_TRANSPARENT, NULL);
  AnimRect extent;

  if (part != ANIM_PART_LIFTED && target->alpha_locked)
    {
      anim_fail (error, ANIM_ERROR_ALPHA_LOCKED, _ ("Alpha is locked: only what is drawn can be recoloured"));
      return NULL;
    }
  if (!anim_paint_target_read_extent (target, &extent, error))
    return NULL;
  if (part != ANIM_PART_LIFTED && !target->selected && anim_rect_count (extent) > 0)
    return g_steal_pointer (&empty);
  return anim_surface_change (part == ANIM_PART_LIFTED ? empty : target->surface,
                              anim_paint_target_limit (target, extent), part_tile, &(Parting){ target, part },
                              progress, error);
}

typedef struct
{
  AnimSurface *top;
  int x, y;
} Laying;

static gboolean
lay_tile (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Laying *job = data;
  AnimPixel top[ANIM_TILE_PIXELS];

  if (!anim_surface_read_area (job->top, anim_rect_shift (tile, -job->x, -job->y), top, error))
    return FALSE;
  anim_blend_pixels (pixels, top, ANIM_TILE_PIXELS, ANIM_BLEND_OPAQUE);
  return TRUE;
}

AnimSurface *
anim_paint_target_lay (const AnimPaintTarget *target, AnimSurface *top, int x, int y, AnimProgress *progress,
                       GError **error)
{
  AnimRect extent;

  if (!anim_surface_read_extent (top, &extent, error))
    return NULL;
  return anim_paint_target_change (target, anim_rect_shift (extent, x, y), lay_tile, &(Laying){ top, x, y },
                                   progress, error);
}

/* What a cutout is made from, when it is first read. */
typedef struct
{
  AnimPaintTarget target; /* it has no surface if there is a plan */
  AnimPlan *plan;
} Origin;

static void
origin_free (gpointer data)
{
  Origin *origin = data;

  anim_paint_target_clear (&origin->target);
  g_clear_pointer (&origin->plan, anim_plan_unref);
  g_free (origin);
}

static AnimTileMap *
read_origin (gpointer data, GError **error)
{
  const Origin *origin = data;
  AnimPaintTarget target = origin->target;
  AnimRect area = { -target.canvas.x, -target.canvas.y, target.canvas.width, target.canvas.height };
  g_autoptr (AnimSurface) flat = origin->plan ? anim_plan_flatten (origin->plan, area, error) : NULL;

  target.surface = origin->plan ? flat : target.surface;

  g_autoptr (AnimSurface) lifted =
      target.surface ? anim_paint_target_part (&target, ANIM_PART_LIFTED, NULL, error) : NULL;

  return lifted ? anim_surface_read_tiles (lifted, error) : NULL;
}

/* Consumes surface. */
static AnimCutout *
cutout_new (AnimSurface *surface, int x, int y, AnimRect box, AnimProfile *profile)
{
  struct AnimCutoutData *cutout = g_atomic_rc_box_new (struct AnimCutoutData);

  *cutout = (AnimCutout){ surface, x, y, box, anim_profile_ref (profile) };
  return cutout;
}

AnimCutout *
anim_cutout_new (AnimDoc *doc, AnimCursor at, GError **error)
{
  AnimLayer *layer = anim_doc_get_layer (doc, at.layer = anim_doc_find_painted_layer (doc, at));
  AnimTime time = anim_doc_time_of (doc, at.frame);
  AnimDrawing *drawing = layer && layer->sheet ? anim_sheet_get_drawing_at (layer->sheet, time) : NULL;
  g_autoptr (AnimMask) selected = anim_mask_new_bounded (doc->selected, doc->width, doc->height);

  if (!selected || (!drawing && layer != doc->root))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no drawing here to copy"));
      return NULL;
    }

  g_autoptr (AnimPlacement) placement = anim_placement_new (doc, at.layer, time);
  AnimPoint origin;

  /* What masks have bent is copied as it is seen. */
  drawing = anim_placement_is_move (placement, &origin) ? drawing : NULL;

  AnimRect box = selected->bounds;
  int x = drawing ? anim_nearest (origin.x) + drawing->x : box.x;
  int y = drawing ? anim_nearest (origin.y) + drawing->y : box.y;
  Origin from = { { .surface = drawing ? anim_surface_ref (drawing->surface) : NULL,
                    .selected = anim_mask_ref (selected),
                    .canvas = { -x, -y, drawing ? doc->width : box.width,
                                drawing ? doc->height : box.height } },
                  NULL };

  if (!drawing)
    from.plan =
        layer == doc->root ? anim_plan_new (doc, at.frame, NULL) : anim_plan_new_as_seen (doc, layer, at.frame);

  return cutout_new (
      anim_surface_new_streamed (ANIM_TRANSPARENT, read_origin, g_memdup2 (&from, sizeof from), origin_free), x,
      y, box, doc->profile);
}

AnimCutout *
anim_cutout_new_from_pixels (const guint32 *pixels, AnimRect area, GError **error)
{
  if (!anim_doc_check_size (area.width, area.height, error))
    return NULL;

  g_autofree AnimPixel *wide = g_new (AnimPixel, anim_rect_count (area));

  anim_pixels_from_argb (pixels, wide, anim_rect_count (area));

  AnimSurface *surface = anim_surface_new_from_pixels (wide, area, error);

  return surface ? cutout_new (surface, 0, 0, area, NULL) : NULL;
}

static void
cutout_clear (gpointer data)
{
  AnimCutout *cutout = data;

  anim_surface_unref (cutout->surface);
  anim_profile_unref (cutout->profile);
}

AnimCutout *
anim_cutout_ref (AnimCutout *cutout)
{
  return g_atomic_rc_box_acquire ((gpointer) cutout);
}

void
anim_cutout_unref (AnimCutout *cutout)
{
  g_atomic_rc_box_release_full ((gpointer) cutout, cutout_clear);
}

GBytes *
anim_cutout_read (AnimCutout *cutout, GError **error)
{
  AnimRect box = anim_rect_shift (cutout->box, -cutout->x, -cutout->y);
  g_autofree AnimPixel *row = g_new (AnimPixel, box.width);
  g_autofree guint32 *bytes = g_new (guint32, anim_rect_count (box));

  for (int y = 0; y < box.height; y++)
    {
      if (!anim_surface_read_area (cutout->surface, (AnimRect){ box.x, box.y + y, box.width, 1 }, row, error))
        return NULL;
      anim_conversion_apply (anim_profile_get_conversion_to_srgb (cutout->profile), row, box.width);
      anim_kernels_get ()->to_straight8 (bytes + (gsize) y * box.width, row, box.width);
    }
  return g_bytes_new_take (g_steal_pointer (&bytes), anim_rect_count (box) * sizeof *bytes);
}
