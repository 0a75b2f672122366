#include "render/raster.h"

#include "base/identity.h"
#include "render/compositor.h"

struct AnimRaster
{
  int width, height;
  guint32 *pixels;
  guint64 *band_keys;

  AnimRect canvas;
  guint64 *tile_keys; /* 0 for a tile not yet drawn */
  AnimStack *stack;   /* of the frame held: it keeps held drawings from being read twice */

  AnimResizer *resizer; /* NULL at the canvas's own size, as is unscaled */
  AnimPixel *unscaled;
};

static AnimRaster *
raster_new (AnimRect canvas, int width, int height, AnimResample resample)
{
  AnimRaster *raster = g_new0 (AnimRaster, 1);

  raster->width = width;
  raster->height = height;
  raster->pixels = g_new (guint32, (gsize) width * height);
  raster->band_keys = g_new0 (guint64, anim_tiles_across (height));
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
  return raster_new ((AnimRect){ 0, 0, doc->width, doc->height }, width, height, resample);
}

AnimRaster *
anim_raster_new_for_plan (AnimPlan *plan, int width, int height, AnimResample resample)
{
  return raster_new ((AnimRect){ 0, 0, plan->width, plan->height }, width, height, resample);
}

void
anim_raster_free (AnimRaster *raster)
{
  g_clear_pointer (&raster->stack, anim_stack_free);
  g_clear_pointer (&raster->resizer, anim_resizer_free);
  g_free (raster->unscaled);
  g_free (raster->tile_keys);
  g_free (raster->band_keys);
  g_free (raster->pixels);
  g_free (raster);
}

static void
store_tile (int index, const AnimPixel *pixels, gboolean solid, gpointer data)
{
  AnimRaster *raster = data;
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
        memcpy (raster->pixels + at, raster->pixels + first, (gsize) area.width * sizeof (guint32));
      else
        anim_kernels_get ()->to_straight8 (raster->pixels + at, row, area.width);
    }
  raster->tile_keys[index] = raster->stack->keys[index];
}

static void
scale (AnimRaster *raster)
{
  for (int y = 0; y < raster->height; y++)
    anim_kernels_get ()->to_straight8 (raster->pixels + (gsize) y * raster->width,
                                       anim_resizer_get_row (raster->resizer, raster->unscaled, y),
                                       raster->width);
  for (int band = 0; band < anim_tiles_across (raster->height); band++)
    raster->band_keys[band] = anim_key_mix (raster->stack->plan->key, (guint64) band);
}

static void
key_bands (AnimRaster *raster)
{
  AnimStack *stack = raster->stack;

  for (int row = 0; row < stack->rows; row++)
    {
      guint64 key = (guint64) MIN (raster->height - row * ANIM_TILE_SIZE, ANIM_TILE_SIZE);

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
    key_bands (raster);
  return TRUE;
}

const guint32 *
anim_raster_get_pixels (AnimRaster *raster)
{
  return raster->pixels;
}

const guint64 *
anim_raster_get_band_keys (AnimRaster *raster)
{
  return raster->band_keys;
}
