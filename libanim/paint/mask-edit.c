#include "paint/mask-edit.h"

#include "paint/distance.h"

#include <cairo.h>

#define BOX_PASSES 3

const char *const anim_mask_mode_names[] = { "replace", "add", "subtract", "intersect", NULL };

AnimMask *
anim_mask_new_polygon (GArray *points, gboolean smooth, AnimRect clip)
{
  const AnimPoint *point = (const AnimPoint *) points->data;
  AnimRect bounds = anim_rect_intersect (anim_rect_around (point, points->len), clip);

  if (anim_rect_count (bounds) == 0)
    return NULL;

  AnimMaskDraft *mask = anim_mask_draft_new (bounds);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_A8, bounds.width, bounds.height);
  cairo_t *cr = cairo_create (image);

  cairo_set_antialias (cr, smooth ? CAIRO_ANTIALIAS_DEFAULT : CAIRO_ANTIALIAS_NONE);
  for (guint i = 0; i < points->len; i++)
    cairo_line_to (cr, point[i].x - bounds.x, point[i].y - bounds.y);
  cairo_fill (cr);
  cairo_surface_flush (image);
  for (gsize y = 0; cairo_status (cr) == CAIRO_STATUS_SUCCESS && y < (gsize) bounds.height; y++)
    memcpy (mask->values + y * bounds.width,
            cairo_image_surface_get_data (image) + y * cairo_image_surface_get_stride (image),
            (gsize) bounds.width);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
  return anim_mask_draft_freeze (mask);
}

AnimMask *
anim_mask_new_bounded (AnimMask *selected, int canvas_width, int canvas_height)
{
  if (selected && selected->outside == 0)
    return anim_mask_ref (selected);

  AnimMaskDraft *draft = anim_mask_draft_new ((AnimRect){ 0, 0, canvas_width, canvas_height });

  if (selected)
    anim_mask_read (selected, draft->bounds, draft->values);
  else
    memset (draft->values, 255, anim_rect_count (draft->bounds));
  return anim_mask_draft_freeze (draft);
}

/* Adding sums, so that two shapes that share a smooth edge leave no seam. */
static inline guint8
combine (int base, int other, AnimMaskMode mode)
{
  if (mode == ANIM_MASK_INTERSECT)
    return (guint8) MIN (base, other);
  return (guint8) (mode == ANIM_MASK_ADD ? MIN (base + other, 255) : MAX (base - other, 0));
}

AnimMask *
anim_mask_combine (AnimMask *base, AnimMask *other, AnimMaskMode mode)
{
  if (mode == ANIM_MASK_REPLACE || (!base && mode == ANIM_MASK_ADD))
    return anim_mask_ref (other);
  if (!base || !other)
    return mode == ANIM_MASK_INTERSECT ? NULL : anim_mask_ref (base);

  AnimMaskDraft *result = anim_mask_draft_new_from (base, anim_rect_unite (base->bounds, other->bounds));
  g_autoptr (AnimMaskDraft) second = anim_mask_draft_new_from (other, result->bounds);

  for (gsize i = 0; i < anim_rect_count (second->bounds); i++)
    result->values[i] = combine (result->values[i], second->values[i], mode);
  result->outside = combine (base->outside, other->outside, mode);
  return anim_mask_draft_freeze (result);
}

static void
invert (AnimMaskDraft *draft)
{
  gsize count = anim_rect_count (draft->bounds);

  for (gsize i = 0; i < count; i++)
    draft->values[i] = 255 - draft->values[i];
  draft->outside = 255 - draft->outside;
}

AnimMask *
anim_mask_invert (AnimMask *mask)
{
  AnimMaskDraft *draft =
      mask ? anim_mask_draft_new_from (mask, mask->bounds) : anim_mask_draft_new ((AnimRect){ 0 });

  invert (draft);
  return anim_mask_draft_freeze (draft);
}

static gboolean
is_smooth (AnimMask *mask)
{
  for (gsize i = 0; i < anim_rect_count (mask->bounds); i++)
    if (mask->values[i] % 255 != 0)
      return TRUE;
  return FALSE;
}

/* A mask with hard edges keeps them. */
AnimMask *
anim_mask_grow (AnimMask *mask, int by)
{
  g_return_val_if_fail (ABS (by) <= ANIM_MAX_MASK_CHANGE, NULL);

  if (!mask || by == 0 || anim_rect_count (mask->bounds) == 0)
    return anim_mask_ref (mask);

  int reach = ABS (by) + 1;
  gboolean smooth = is_smooth (mask);
  AnimMaskDraft *draft = anim_mask_draft_new_from (mask, anim_rect_grow (mask->bounds, reach));

  if (by < 0)
    invert (draft);

  g_autofree guint32 *distances =
      anim_distances_new (draft->values, draft->bounds.width, draft->bounds.height, 127, reach);

  for (gsize i = 0; i < anim_rect_count (draft->bounds); i++)
    {
      float covered = fminf ((float) reach - sqrtf ((float) distances[i]), 1);
      int value = smooth ? (int) (covered * 255 + 0.5F) : (covered > 0.5F) * 255;

      draft->values[i] = (guint8) MAX (draft->values[i], value);
    }
  if (by < 0)
    invert (draft);
  return anim_mask_draft_freeze (draft);
}

/* A box blur of one line, whose values are step apart. line has room for count + 2 * reach + 1 of them. */
static void
blur_line (guint8 *values, int count, gsize step, int reach, guint8 outside, guint8 *line)
{
  int width = 2 * reach + 1;
  int sum = 0;

  memset (line, outside, (gsize) count + width);
  for (int i = 0; i < count; i++)
    line[reach + i] = values[i * step];
  for (int i = 0; i < width; i++)
    sum += line[i];
  for (int i = 0; i < count; i++)
    {
      values[i * step] = (guint8) ((sum + reach) / width);
      sum += line[i + width] - line[i];
    }
}

/* Where the mask says nothing past the canvas, it is taken to go on as it is at the canvas's edge. */
static void
carry_past_canvas (AnimMaskDraft *draft, AnimMask *mask, AnimRect canvas)
{
  AnimRect bounds = draft->bounds;

  for (int y = bounds.y; y < bounds.y + bounds.height; y++)
    for (int x = bounds.x; x < bounds.x + bounds.width; x++)
      {
        guint8 *value = &draft->values[anim_mask_index (draft, x, y)];

        if (*value == mask->outside && !anim_rect_contains (canvas, x, y))
          *value = anim_mask_get (mask, CLAMP (x, canvas.x, canvas.x + canvas.width - 1),
                                  CLAMP (y, canvas.y, canvas.y + canvas.height - 1));
      }
}

/* Three boxes are close to a Gaussian. */
AnimMask *
anim_mask_feather (AnimMask *mask, int radius, AnimRect canvas)
{
  g_return_val_if_fail (radius >= 0 && radius <= ANIM_MAX_MASK_CHANGE, NULL);

  if (!mask || radius == 0)
    return anim_mask_ref (mask);

  AnimMaskDraft *draft = anim_mask_draft_new_from (mask, anim_rect_grow (mask->bounds, radius));
  int width = draft->bounds.width;
  int height = draft->bounds.height;
  g_autofree guint8 *line = g_malloc ((gsize) MAX (width, height) + 2 * radius + 1);

  carry_past_canvas (draft, mask, canvas);
  for (int pass = 0; pass < BOX_PASSES; pass++)
    {
      int reach = (radius + pass) / BOX_PASSES;

      for (int y = 0; y < height; y++)
        blur_line (draft->values + (gsize) y * width, width, 1, reach, draft->outside, line);
      for (int x = 0; x < width; x++)
        blur_line (draft->values + x, height, (gsize) width, reach, draft->outside, line);
    }
  return anim_mask_draft_freeze (draft);
}
