#include "pixel/mask.h"

AnimMaskDraft *
anim_mask_draft_new (AnimRect bounds)
{
  AnimMaskDraft *draft = g_atomic_rc_box_alloc0 (sizeof (AnimMask) + anim_rect_count (bounds));

  draft->bounds = bounds;
  return draft;
}

static AnimRect
find_marks (AnimMask *mask)
{
  AnimRect marks = { 0 };

  for (int y = 0; y < mask->bounds.height; y++)
    {
      const guint8 *row = mask->values + (gsize) y * mask->bounds.width;
      int left = 0;
      int right = mask->bounds.width;

      while (left < right && row[left] == mask->outside)
        left++;
      while (left < right && row[right - 1] == mask->outside)
        right--;
      if (left < right)
        marks =
            anim_rect_unite (marks, (AnimRect){ mask->bounds.x + left, mask->bounds.y + y, right - left, 1 });
    }
  return marks;
}

AnimMaskDraft *
anim_mask_draft_new_from (AnimMask *mask, AnimRect area)
{
  AnimMaskDraft *copy = anim_mask_draft_new (area);

  copy->outside = mask->outside;
  anim_mask_read (mask, area, copy->values);
  return copy;
}

AnimMask *
anim_mask_draft_freeze (AnimMaskDraft *draft)
{
  g_autoptr (AnimMask) whole = draft;
  AnimRect marks = find_marks (whole);

  if (marks.width == 0 && whole->outside == 0)
    return NULL;
  if (anim_rect_count (marks) == anim_rect_count (whole->bounds))
    return g_steal_pointer (&whole);
  return anim_mask_draft_new_from (whole, marks);
}

AnimMask *
anim_mask_ref (AnimMask *mask)
{
  return mask ? g_atomic_rc_box_acquire ((gpointer) mask) : NULL;
}

void
anim_mask_unref (AnimMask *mask)
{
  if (mask)
    g_atomic_rc_box_release ((gpointer) mask);
}

guint8
anim_mask_get (AnimMask *mask, int x, int y)
{
  return anim_rect_contains (mask->bounds, x, y) ? mask->values[anim_mask_index (mask, x, y)] : mask->outside;
}

void
anim_mask_read (AnimMask *mask, AnimRect area, guint8 *out_values)
{
  AnimRect part = anim_rect_intersect (area, mask->bounds);

  if (anim_rect_count (part) < anim_rect_count (area))
    memset (out_values, mask->outside, anim_rect_count (area));
  for (int y = part.y; part.width > 0 && y < part.y + part.height; y++)
    memcpy (out_values + (gsize) (y - area.y) * area.width + (part.x - area.x),
            mask->values + anim_mask_index (mask, part.x, y), (gsize) part.width);
}

AnimMask *
anim_mask_new_shifted (AnimMask *mask, int dx, int dy)
{
  AnimMaskDraft *copy = mask ? anim_mask_draft_new_from (mask, mask->bounds) : NULL;

  if (copy)
    copy->bounds = anim_rect_shift (copy->bounds, dx, dy);
  return copy;
}
