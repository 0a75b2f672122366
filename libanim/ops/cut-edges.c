#include "ops/cut-edges.h"

#include "base/limits.h"
#include "pixel/surface-edit.h"
#include "pixel/surface-tools.h"

#define FAR (2 * ANIM_MAX_COORDINATE)

/* line is one side of the drawing's bounds, which lies `beyond` pixels outside a side of the canvas that is
 * `length` long. */
static gboolean
is_cut (AnimSurface *surface, AnimRect line, int beyond, int length)
{
  if (beyond <= 0)
    return beyond == 0;

  guint64 fill = anim_pixel_bits (anim_surface_get_default_pixel (surface));
  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (line));
  int marks = 0;

  if (!anim_surface_read_area (surface, line, pixels, NULL))
    return FALSE;
  for (gsize i = 0; i < anim_rect_count (line); i++)
    marks += anim_pixel_bits (pixels[i]) != fill;
  return 2 * marks >= length;
}

gboolean
anim_surface_find_cut_edges (AnimSurface *surface, AnimRect canvas, AnimRect *out_within, GError **error)
{
  AnimRect extent;

  if (!anim_surface_read_extent (surface, &extent, error) || !anim_check_area (extent, error))
    return FALSE;

  AnimRect marks = anim_surface_find_bounds (surface, extent);
  int left = marks.x;
  int top = marks.y;
  int right = left + marks.width;
  int bottom = top + marks.height;

  *out_within = (AnimRect){ -FAR, -FAR, 2 * FAR, 2 * FAR };
  if (anim_rect_count (marks) == 0)
    return TRUE;
  if (!is_cut (surface, (AnimRect){ left, marks.y, 1, marks.height }, canvas.x - left, canvas.height))
    left = -FAR;
  if (!is_cut (surface, (AnimRect){ right - 1, marks.y, 1, marks.height }, right - canvas.x - canvas.width,
               canvas.height))
    right = FAR;
  if (!is_cut (surface, (AnimRect){ marks.x, top, marks.width, 1 }, canvas.y - top, canvas.width))
    top = -FAR;
  if (!is_cut (surface, (AnimRect){ marks.x, bottom - 1, marks.width, 1 }, bottom - canvas.y - canvas.height,
               canvas.width))
    bottom = FAR;
  *out_within = (AnimRect){ left, top, right - left, bottom - top };
  return TRUE;
}

gboolean
anim_surface_read_extended (AnimSurface *surface, AnimRect within, AnimRect area, AnimPixel *out_pixels,
                            GError **error)
{
  AnimRect part = anim_rect_shift (anim_rect_intersect (within, area), -area.x, -area.y);
  int right = part.x + part.width;
  int bottom = part.y + part.height;

  g_return_val_if_fail (anim_rect_count (part) > 0, FALSE);
  if (!anim_surface_read_area (surface, area, out_pixels, error))
    return FALSE;
  for (int y = part.y; y < bottom; y++)
    {
      AnimPixel *row = out_pixels + (gsize) y * area.width;

      anim_pixels_fill (row, part.x, row[part.x]);
      anim_pixels_fill (row + right, area.width - right, row[right - 1]);
    }
  for (int y = 0; y < area.height; y++)
    if (y < part.y || y >= bottom)
      memcpy (out_pixels + (gsize) y * area.width,
              out_pixels + (gsize) CLAMP (y, part.y, bottom - 1) * area.width,
              (gsize) area.width * sizeof *out_pixels);
  return TRUE;
}
