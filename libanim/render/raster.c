#include "render/raster.h"

#include "base/identity.h"
#include "pixel/surface-edit.h"
#include "render/compositor.h"

struct AnimRaster
{
  AnimRows rows;
  guint64 *band_keys;
  AnimRect *changes;

  AnimRect canvas;
  guint64 *tile_keys; /* 0 for a tile not yet drawn */
  AnimStack *stack;   /* of the frame held: it keeps held drawings from being read twice */

  AnimResizer *resizer; /* NULL at the canvas's own size, as is unscaled */
  AnimPixel *unscaled;
};

static AnimRaster *
raster_new (AnimRect canvas, int width, int height, AnimResample resample, gboolean deep)
{
  AnimRaster *raster = g_new0 (AnimRaster, 1);

  raster->rows = anim_rows_new (width, height, deep);
  raster->band_keys = g_new0 (guint64, anim_tiles_across (height));
  raster->changes = g_new0 (AnimRect, anim_tiles_across (height));
  raster->canvas = canvas;
  raster->tile_keys =
      g_new0 (guint64, (gsize) anim_tiles_across (canvas.width) * anim_tiles_across (canvas.height));
  if (width != canvas.width || height != canvas.height)
    {
      raster->resizer = anim_resizer_new (canvas.width, canvas.height, width, height, resample);
      raster->unscaled = g_new (AnimPixel, (gsize) canvas.width * canvas.height);
    }
  return raster;
}

AnimRaster *
anim_raster_new (AnimDoc *doc, int width, int height, AnimResample resample)
{
  return raster_new ((AnimRect){ 0, 0, doc->width, doc->height }, width, height, resample, FALSE);
}

AnimRaster *
anim_raster_new_for_plan (AnimPlan *plan, int width, int height, AnimResample resample)
{
  return raster_new ((AnimRect){ 0, 0, plan->width, plan->height }, width, height, resample, FALSE);
}

AnimRaster *
anim_raster_new_deep (AnimPlan *plan, int width, int height, AnimResample resample)
{
  return raster_new ((AnimRect){ 0, 0, plan->width, plan->height }, width, height, resample, TRUE);
}

void
anim_raster_free (AnimRaster *raster)
{
  g_clear_pointer (&raster->stack, anim_stack_free);
  g_clear_pointer (&raster->resizer, anim_resizer_free);
  g_free (raster->unscaled);
  g_free (raster->tile_keys);
  g_free (raster->changes);
  g_free (raster->band_keys);
  g_free (raster->rows.data);
  g_free (raster);
}

static void
straighten (const AnimRows *rows, int x, int y, const AnimPixel *pixels, int count)
{
  guint16 *out = anim_rows_at (rows, x, y);

  if (!rows->deep)
    {
      anim_kernels_get ()->to_straight8 (anim_rows_at (rows, x, y), pixels, count);
      return;
    }
  for (int i = 0; i < count; i++, out += 4)
    {
      guint32 alpha = MAX (pixels[i].a, 1);

      out[0] = (pixels[i].r * 65535U + alpha / 2) / alpha;
      out[1] = (pixels[i].g * 65535U + alpha / 2) / alpha;
      out[2] = (pixels[i].b * 65535U + alpha / 2) / alpha;
      out[3] = anim_mul (pixels[i].a, 65535);
    }
}

static void
store_tile (int index, const AnimPixel *pixels, gboolean solid, gpointer data)
{
  AnimRaster *raster = data;
  const AnimRows *rows = &raster->rows;
  int columns = raster->stack->columns;
  AnimRect tile = { index % columns * ANIM_TILE_SIZE, index / columns * ANIM_TILE_SIZE, ANIM_TILE_SIZE,
                    ANIM_TILE_SIZE };
  AnimRect area = anim_rect_intersect (tile, raster->canvas);
  gsize first = (gsize) area.y * raster->canvas.width + area.x;
  AnimPixel solid_row[ANIM_TILE_SIZE];

  if (solid)
    anim_pixels_fill (solid_row, area.width, pixels[0]);
  for (gsize y = 0; y < (gsize) area.height; y++)
    {
      const AnimPixel *row = solid ? solid_row : pixels + y * ANIM_TILE_SIZE;
      gsize at = first + y * raster->canvas.width;

      if (raster->unscaled)
        memcpy (raster->unscaled + at, row, (gsize) area.width * sizeof *row);
      else if (solid && y > 0)
        memcpy (anim_rows_at (rows, area.x, area.y + y), anim_rows_at (rows, area.x, area.y),
                area.width * anim_rows_pixel_size (rows));
      else
        straighten (rows, area.x, area.y + y, row, area.width);
    }
  raster->tile_keys[index] = raster->stack->keys[index];
}

static void
scale (AnimRaster *raster)
{
  for (int y = 0; y < raster->rows.height; y++)
    straighten (&raster->rows, 0, y, anim_resizer_get_row (raster->resizer, raster->unscaled, y),
                raster->rows.width);
  for (int band = 0; band < anim_tiles_across (raster->rows.height); band++)
    {
      raster->band_keys[band] = anim_key_mix (raster->stack->plan->key, (guint64) band);
      raster->changes[band] = (AnimRect){ 0, band * ANIM_TILE_SIZE, raster->rows.width, ANIM_TILE_SIZE };
    }
}

static void
describe_bands (AnimRaster *raster, GArray *changed)
{
  AnimStack *stack = raster->stack;

  memset (raster->changes, 0, (gsize) stack->rows * sizeof *raster->changes);
  for (guint i = 0; i < changed->len; i++)
    {
      int index = g_array_index (changed, int, i);
      int row = index / stack->columns;

      raster->changes[row] =
          anim_rect_unite (raster->changes[row], anim_tile_area (index % stack->columns, row));
    }
  for (int row = 0; row < stack->rows; row++)
    {
      guint64 key = (guint64) MIN (raster->rows.height - row * ANIM_TILE_SIZE, ANIM_TILE_SIZE);

      for (int column = 0; column < stack->columns; column++)
        key = anim_key_mix (key, stack->keys[row * stack->columns + column]);
      raster->band_keys[row] = key;
    }
}

gboolean
anim_raster_draw (AnimRaster *raster, AnimPlan *plan, int threads, GError **error)
{
  g_return_val_if_fail (plan->width == raster->canvas.width && plan->height == raster->canvas.height, FALSE);

  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (int));
  AnimStack *stack = anim_stack_new (plan, threads, error);

  if (!stack)
    return FALSE;
  g_clear_pointer (&raster->stack, anim_stack_free);
  raster->stack = stack;
  for (int i = 0; i < stack->columns * stack->rows; i++)
    if (stack->keys[i] != raster->tile_keys[i])
      g_array_append_val (changed, i);
  if (!anim_composite (stack, changed, threads, store_tile, raster, error))
    return FALSE;
  if (raster->resizer)
    scale (raster);
  else
    describe_bands (raster, changed);
  return TRUE;
}

const guint32 *
anim_raster_get_pixels (AnimRaster *raster)
{
  return anim_rows_at (&raster->rows, 0, 0);
}

const AnimRows *
anim_raster_get_rows (AnimRaster *raster)
{
  return &raster->rows;
}

const guint64 *
anim_raster_get_band_keys (AnimRaster *raster)
{
  return raster->band_keys;
}

const AnimRect *
anim_raster_get_changes (AnimRaster *raster)
{
  return raster->changes;
}
