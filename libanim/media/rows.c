#include "media/rows.h"

AnimRows
anim_rows_new (int width, int height, gboolean deep)
{
  AnimRows rows = { .width = width, .height = height, .deep = deep };

  rows.stride = width * anim_rows_pixel_size (&rows);
  rows.data = g_malloc0_n (height, rows.stride);
  return rows;
}

void
anim_rows_copy (const AnimRows *to, const AnimRows *from)
{
  for (int y = 0; y < from->height; y++)
    memcpy (anim_rows_at (to, 0, y), anim_rows_at (from, 0, y), from->width * anim_rows_pixel_size (from));
}

AnimRect
anim_rows_find_difference (const AnimRows *rows, const AnimRows *other)
{
  g_autofree guint32 *empty = g_new0 (guint32, rows->width);
  AnimRect found = { 0 };

  for (int y = 0; y < rows->height; y++)
    {
      const guint32 *a = anim_rows_at (rows, 0, y);
      const guint32 *b = other ? anim_rows_at (other, 0, y) : empty;
      int left = 0;
      int right = rows->width;

      if (memcmp (a, b, rows->width * sizeof *a) == 0)
        continue;
      while (a[left] == b[left])
        left++;
      while (a[right - 1] == b[right - 1])
        right--;
      found = anim_rect_unite (found, (AnimRect){ left, y, right - left, 1 });
    }
  return found;
}
