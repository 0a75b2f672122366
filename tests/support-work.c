#include "support-work.h"

AnimDoc *
test_work (AnimDoc *doc, AnimCursor at, AnimSelection *keys, AnimWorkFunc func, gconstpointer data,
           GError **error)
{
  g_autoptr (AnimWork) work = anim_work_new (doc, at, keys, ANIM_AUTO_KEY_OFF);

  return anim_work_list_targets (work, TRUE, error) ? func (work, data, error) : NULL;
}

void
test_draw_line (AnimDoc **doc, AnimCursor at, double width, GArray *points)
{
  for (guint i = 1; i < points->len; i++)
    {
      AnimShape line = { ANIM_SHAPE_LINE, g_array_index (points, AnimPoint, i - 1),
                         g_array_index (points, AnimPoint, i), INK (width) };

      test_advance (doc, test_work (*doc, at, NULL, anim_work_draw_shape, &line, NULL));
    }
  g_array_unref (points);
}

void
test_draw_box (AnimDoc **doc, AnimCursor at, AnimRect box, AnimColour colour)
{
  AnimShape shape = { ANIM_SHAPE_RECTANGLE,
                      { box.x, box.y },
                      { box.x + box.width, box.y + box.height },
                      { .colour = colour },
                      TRUE };

  test_advance (doc, test_work (*doc, at, NULL, anim_work_draw_shape, &shape, NULL));
}

AnimMask *
test_mask_new (AnimShapeKind kind, AnimRect box, gboolean smooth)
{
  g_autoptr (GArray) outline = anim_shape_outline_new (kind, (AnimPoint){ box.x, box.y },
                                                       (AnimPoint){ box.x + box.width, box.y + box.height });

  return anim_mask_new_polygon (outline, smooth, box);
}

void
test_select_pixels (AnimDoc **doc, AnimShapeKind kind, AnimRect box)
{
  g_autoptr (AnimMask) mask = test_mask_new (kind, box, TRUE);

  test_advance (doc, anim_doc_with_selected (*doc, mask));
}

AnimPixel
test_drawn_pixel (AnimDoc *doc, AnimCursor at, int x, int y)
{
  AnimDrawing *drawing =
      anim_sheet_get_drawing_at (anim_doc_get_layer (doc, at.layer)->sheet, anim_doc_time_of (doc, at.frame));

  return drawing ? test_surface_pixel (drawing->surface, x, y) : ANIM_TRANSPARENT;
}

int
test_compare_frames (AnimDoc *a, AnimDoc *b, int frame)
{
  g_autoptr (GBytes) first = test_render (a, frame, NULL, 1);
  g_autoptr (GBytes) second = test_render (b, frame, NULL, 1);
  const guint8 *one = g_bytes_get_data (first, NULL);
  const guint8 *other = g_bytes_get_data (second, NULL);
  int most = 0;

  for (gsize i = 0; i < g_bytes_get_size (first); i++)
    {
      int difference = i % 4 == 3 ? one[i] - other[i] : (one[i] * one[i | 3] - other[i] * other[i | 3]) / 255;

      most = MAX (most, ABS (difference));
    }
  return most;
}
