#include "canvas/outline.h"

#include "pixel/surface-transform.h"

#define STRIPE 4

struct PbOutline
{
  AnimMask *mask;
  GArray *edges; /* AnimRect, each with no width or no height */

  GdkTexture *texture;
  AnimRect area; /* that it covers, in device pixels */
  cairo_matrix_t to_device;
};

/* Half-way from the outside to the value farthest from it, so that a faint selection shows too. */
static int
find_threshold (AnimMask *mask)
{
  gsize count = anim_rect_count (mask->bounds);
  guint8 farthest = 0;

  for (gsize i = 0; i < count; i++)
    farthest = MAX (farthest, (guint8) (mask->values[i] ^ mask->outside));
  return farthest / 2;
}

/* The rows have a pixel of margin on each side. uprights holds the edge that came down to each column, or -1.
 */
static void
trace_row (GArray *edges, const guint8 *above, const guint8 *row, AnimRect place, int *uprights)
{
  for (int x = 0; x <= place.width; x++)
    {
      AnimRect *last = edges->len > 0 ? &g_array_index (edges, AnimRect, edges->len - 1) : NULL;

      if (above[x + 1] == row[x + 1])
        continue;
      if (last && last->height == 0 && last->y == place.y && last->x + last->width == place.x + x)
        last->width++;
      else
        g_array_append_vals (edges, &(AnimRect){ place.x + x, place.y, 1, 0 }, 1);
    }
  for (int x = 0; x <= place.width; x++)
    if (row[x] == row[x + 1])
      uprights[x] = -1;
    else if (uprights[x] >= 0)
      g_array_index (edges, AnimRect, uprights[x]).height++;
    else
      {
        uprights[x] = (int) edges->len;
        g_array_append_vals (edges, &(AnimRect){ place.x + x, place.y, 0, 1 }, 1);
      }
}

PbOutline *
pb_outline_new (AnimMask *mask)
{
  PbOutline *outline = g_new0 (PbOutline, 1);
  AnimRect bounds = mask->bounds;
  gsize width = (gsize) bounds.width + 2;
  int threshold = find_threshold (mask);
  g_autofree guint8 *rows = g_new0 (guint8, 2 * width);
  g_autofree int *uprights = memset (g_new (int, width), -1, width * sizeof (int));

  outline->mask = anim_mask_ref (mask);
  outline->edges = g_array_new (FALSE, FALSE, sizeof (AnimRect));
  for (int y = 0; y <= bounds.height; y++)
    {
      guint8 *row = rows + y % 2 * width;

      anim_mask_read (mask, (AnimRect){ bounds.x - 1, bounds.y + y, (int) width, 1 }, row);
      for (gsize x = 0; x < width; x++)
        row[x] = (row[x] ^ mask->outside) > threshold;
      trace_row (outline->edges, rows + (y + 1) % 2 * width, row,
                 (AnimRect){ bounds.x, bounds.y + y, bounds.width, 1 }, uprights);
    }
  return outline;
}

void
pb_outline_free (PbOutline *outline)
{
  anim_mask_unref (outline->mask);
  g_array_unref (outline->edges);
  g_clear_object (&outline->texture);
  g_free (outline);
}

AnimMask *
pb_outline_get_mask (PbOutline *outline)
{
  return outline->mask;
}

/* Narrows the part from *first to *last of a line to where one of its coordinates is within limits. */
static void
clip_axis (double from, double by, double length, double *first, double *last)
{
  if (by == 0)
    {
      *last = from >= -1 && from <= length + 1 ? *last : -1;
      return;
    }
  *first = fmax (*first, fmin ((-1 - from) / by, (length + 1 - from) / by));
  *last = fmin (*last, fmax ((-1 - from) / by, (length + 1 - from) / by));
}

static void
plot_edge (const PbOutline *outline, AnimRect edge, int scale, guint32 *pixels)
{
  AnimRect area = outline->area;
  AnimPoint from = { edge.x, edge.y };
  AnimPoint by = { edge.width, edge.height };
  double first = 0;
  double last = 1;

  cairo_matrix_transform_point (&outline->to_device, &from.x, &from.y);
  cairo_matrix_transform_distance (&outline->to_device, &by.x, &by.y);
  from = (AnimPoint){ from.x - area.x, from.y - area.y };
  clip_axis (from.x, by.x, area.width, &first, &last);
  clip_axis (from.y, by.y, area.height, &first, &last);

  int steps = (int) ceil (fmax (fabs (by.x), fabs (by.y)) * (last - first));

  for (int step = 0; first <= last && step <= steps; step++)
    for (int n = 0; n < scale * scale; n++)
      {
        double part = first + (last - first) * step / MAX (steps, 1);
        int x = anim_nearest (from.x + by.x * part) - n % scale;
        int y = anim_nearest (from.y + by.y * part) - n / scale;

        if (anim_rect_contains ((AnimRect){ 0, 0, area.width, area.height }, x, y))
          pixels[(gsize) y * area.width + x] =
              ((fabs (by.x) > fabs (by.y) ? x : y) / (STRIPE * scale)) % 2 ? 0xffffffff : 0xff000000;
      }
}

static GdkTexture *
texture_new (const PbOutline *outline, int scale)
{
  AnimRect area = outline->area;
  guint32 *pixels = g_new0 (guint32, anim_rect_count (area));
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, anim_rect_count (area) * sizeof *pixels);

  for (guint i = 0; i < outline->edges->len; i++)
    plot_edge (outline, g_array_index (outline->edges, AnimRect, i), scale, pixels);
  return gdk_memory_texture_new (area.width, area.height, GDK_MEMORY_DEFAULT, bytes,
                                 (gsize) area.width * sizeof *pixels);
}

static gboolean
same_matrix (const cairo_matrix_t *a, const cairo_matrix_t *b)
{
  return a->xx == b->xx && a->xy == b->xy && a->yx == b->yx && a->yy == b->yy && a->x0 == b->x0
         && a->y0 == b->y0;
}

void
pb_outline_snapshot (PbOutline *outline, GtkWidget *widget, const cairo_matrix_t *view, GtkSnapshot *snapshot)
{
  int scale = gtk_widget_get_scale_factor (widget);
  cairo_matrix_t to_device;

  cairo_matrix_init_scale (&to_device, scale, scale);
  cairo_matrix_multiply (&to_device, view, &to_device);

  AnimRect area = anim_rect_intersect (
      anim_rect_grow (anim_rect_transform (outline->mask->bounds, &to_device), 2),
      (AnimRect){ 0, 0, gtk_widget_get_width (widget) * scale, gtk_widget_get_height (widget) * scale });
  float size = (float) scale;

  if (anim_rect_count (area) == 0)
    return;
  if (!outline->texture || memcmp (&area, &outline->area, sizeof area) != 0
      || !same_matrix (&to_device, &outline->to_device))
    {
      outline->area = area;
      outline->to_device = to_device;
      g_clear_object (&outline->texture);
      outline->texture = texture_new (outline, scale);
    }
  gtk_snapshot_append_texture (snapshot, outline->texture,
                               &GRAPHENE_RECT_INIT ((float) area.x / size, (float) area.y / size,
                                                    (float) area.width / size, (float) area.height / size));
}
