#include "pixel/surface-transform.h"

#include "base/error.h"
#include "base/matrix.h"
#include "pixel/sampler.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AnimSurface *source;
  AnimTileMap *tiles;
  AnimRect extent;
  AnimPixel fill;
  cairo_matrix_t inverse;
  AnimSampling sampling;
  AnimPoint spread; /* of the filter along the source's axes, which is more than 1 when shrinking */
} Job;

AnimRect
anim_rect_transform (AnimRect area, const cairo_matrix_t *matrix)
{
  AnimPoint corners[4];

  for (int i = 0; i < 4; i++)
    {
      corners[i] = (AnimPoint){ area.x + (i & 1) * area.width, area.y + (i >> 1) * area.height };
      cairo_matrix_transform_point (matrix, &corners[i].x, &corners[i].y);
    }
  return anim_rect_around (corners, 4);
}

static gboolean
draw_tile (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Job *job = data;
  int reach = anim_sampling_get_reach (job->sampling, fmax (job->spread.x, job->spread.y));
  AnimRect wanted = anim_rect_grow (anim_rect_transform (tile, &job->inverse), reach);
  AnimRect area = anim_rect_intersect (wanted, job->extent);

  if (!anim_tile_map_touches (job->tiles, area))
    return TRUE;

  g_autofree AnimPixel *source = g_new (AnimPixel, anim_rect_count (area));
  const cairo_matrix_t *m = &job->inverse;
  AnimProbe probes[ANIM_TILE_SIZE];

  if (!anim_surface_read_area (job->source, area, source, error))
    return FALSE;
  for (int y = tile.y; y < tile.y + tile.height; y++, pixels += tile.width)
    {
      for (int x = tile.x; x < tile.x + tile.width; x++)
        probes[x - tile.x] = (AnimProbe){ { m->xx * (x + 0.5) + m->xy * (y + 0.5) + m->x0,
                                            m->yx * (x + 0.5) + m->yy * (y + 0.5) + m->y0 },
                                          job->spread };
      anim_patch_sample (&(AnimPatch){ area, source, job->fill }, job->sampling, probes, tile.width, pixels);
    }
  return TRUE;
}

static gboolean
keeps_pixels (const cairo_matrix_t *m)
{
  return anim_matrix_keeps_pixels (
      &(AnimMatrix){ { { m->xx, m->xy, m->x0 }, { m->yx, m->yy, m->y0 }, { 0, 0, 1 } } });
}

AnimSurface *
anim_surface_transform (AnimSurface *surface, const cairo_matrix_t *matrix, AnimResample resample,
                        AnimProgress *progress, GError **error)
{
  g_autoptr (AnimTileMap) tiles = anim_surface_read_tiles (surface, error);
  Job job = { surface, tiles, .fill = anim_surface_get_default_pixel (surface), .inverse = *matrix };
  gboolean invertible =
      cairo_matrix_invert (&job.inverse) == CAIRO_STATUS_SUCCESS && isfinite (matrix->x0 + matrix->y0);

  if (!tiles || !anim_surface_read_extent (surface, &job.extent, error) || !anim_check_area (job.extent, error))
    return NULL;
  job.spread = (AnimPoint){ hypot (job.inverse.xx, job.inverse.xy), hypot (job.inverse.yx, job.inverse.yy) };
  if (!invertible || fmax (job.spread.x, job.spread.y) > ANIM_MOST_SPREAD)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("That would shrink the drawing to nothing"));
      return NULL;
    }
  if (tiles->n_tiles == 0)
    return anim_surface_ref (surface);
  job.sampling =
      resample == ANIM_RESAMPLE_PIXELS || keeps_pixels (matrix) ? ANIM_SAMPLING_NEAREST : ANIM_SAMPLING_SMOOTH;

  g_autoptr (AnimSurface) empty = anim_surface_new (job.fill, NULL);
  AnimRect area = anim_rect_grow (anim_rect_transform (anim_rect_grow (job.extent, 2), matrix), 2);

  return anim_surface_change (empty, area, draw_tile, &job, progress, error);
}
