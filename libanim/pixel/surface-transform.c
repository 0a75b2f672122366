#include "pixel/surface-transform.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

/* A picture may shrink to this many times smaller. */
#define MOST_SPREAD 1000

typedef float Rgba __attribute__ ((vector_size (16)));
typedef guint16 Words __attribute__ ((vector_size (8), aligned (2), may_alias));

typedef struct
{
  AnimSurface *source;
  AnimTileMap *tiles;
  AnimRect extent;
  AnimPixel fill;
  cairo_matrix_t inverse;
  gboolean nearest;
  AnimPoint spread; /* of the filter along the source's axes, which is more than 1 when shrinking */
} Job;

/* The source pixels that one tile needs. All outside the area are the default pixel. */
typedef struct
{
  AnimRect area;
  AnimPixel *pixels;
  float *across, *down;
} Patch;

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

static inline float
catmull_rom (float x)
{
  x = fabsf (x);
  if (x < 1)
    return (1.5F * x - 2.5F) * x * x + 1;
  return x < 2 ? ((-0.5F * x + 2.5F) * x - 4) * x + 2 : 0;
}

/* Gives the first pixel that the filter reaches, and weights that add up to 1. */
static inline int
weigh (double centre, double spread, float *out_weights, int *out_count)
{
  int first = (int) floor (centre - 0.5 - 2 * spread) + 1;
  int count = (int) ceil (4 * spread);
  float step = (float) (1 / spread);
  float start = (float) (first + 0.5 - centre) * step;
  float sum = 0;

  for (int i = 0; i < count; i++)
    sum += out_weights[i] = catmull_rom (start + (float) i * step);
  for (int i = 0; i < count; i++)
    out_weights[i] /= sum;
  *out_count = count;
  return first;
}

static inline Rgba
widen (const AnimPixel *pixel)
{
  return __builtin_convertvector(*(const Words *) pixel, Rgba);
}

static AnimPixel
sample_smooth (const Job *job, const Patch *patch, AnimPoint at)
{
  AnimRect taps;

  taps.x = weigh (at.x, job->spread.x, patch->across, &taps.width);
  taps.y = weigh (at.y, job->spread.y, patch->down, &taps.height);

  AnimRect part = anim_rect_intersect (taps, patch->area);
  Rgba fill = widen (&job->fill);
  Rgba sum = fill;

  for (int y = part.y; part.width > 0 && y < part.y + part.height; y++)
    {
      const AnimPixel *row =
          patch->pixels + (gsize) (y - patch->area.y) * patch->area.width + (part.x - patch->area.x);
      const float *weights = patch->across + (part.x - taps.x);
      Rgba along = { 0 };

      for (int x = 0; x < part.width; x++)
        along += (widen (row + x) - fill) * weights[x];
      sum += along * patch->down[y - taps.y];
    }

  /* The filter overshoots. Scaling an alpha above 1 back keeps the colour as it is. */
  sum = sum * (ANIM_ONE / fmaxf (sum[3], ANIM_ONE)) + 0.5F;
  for (int c = 0; c < 4; c++)
    sum[c] = sum[c] < 0 ? 0 : MIN (sum[c], (float) ANIM_ONE);
  return anim_pixel_make_valid (
      (AnimPixel){ (guint16) sum[0], (guint16) sum[1], (guint16) sum[2], (guint16) sum[3] });
}

static AnimPixel
sample_nearest (const Job *job, const Patch *patch, AnimPoint at)
{
  /* So that a centre which falls on an edge goes the same way all along it. */
  int x = (int) floor (at.x + 1e-6);
  int y = (int) floor (at.y + 1e-6);

  if (!anim_rect_contains (patch->area, x, y))
    return job->fill;
  return patch->pixels[(gsize) (y - patch->area.y) * patch->area.width + (x - patch->area.x)];
}

static gboolean
draw_tile (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Job *job = data;
  int reach = (int) ceil (2 * fmax (job->spread.x, job->spread.y)) + 1;
  AnimRect wanted = anim_rect_grow (anim_rect_transform (tile, &job->inverse), reach);
  AnimRect area = anim_rect_intersect (wanted, job->extent);

  if (!anim_tile_map_touches (job->tiles, area))
    return TRUE;

  g_autofree AnimPixel *source = g_new (AnimPixel, anim_rect_count (area));
  g_autofree float *weights = g_new (float, 4 * (gsize) reach);
  Patch patch = { area, source, weights, weights + 2 * reach };

  if (!anim_surface_read_area (job->source, area, source, error))
    return FALSE;
  for (int y = tile.y; y < tile.y + tile.height; y++)
    for (int x = tile.x; x < tile.x + tile.width; x++)
      {
        const cairo_matrix_t *m = &job->inverse;
        AnimPoint at = { m->xx * (x + 0.5) + m->xy * (y + 0.5) + m->x0,
                         m->yx * (x + 0.5) + m->yy * (y + 0.5) + m->y0 };

        *pixels++ = job->nearest ? sample_nearest (job, &patch, at) : sample_smooth (job, &patch, at);
      }
  return TRUE;
}

static gboolean
keeps_pixels (const cairo_matrix_t *m)
{
  const double terms[] = { m->xx, m->xy, m->yx, m->yy, m->x0, m->y0 };

  for (gsize i = 0; i < G_N_ELEMENTS (terms); i++)
    if (fabs (terms[i] - round (terms[i])) > 1e-7)
      return FALSE;
  return lround (fabs (m->xx) + fabs (m->xy) + fabs (m->yx) + fabs (m->yy)) == 2;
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
  job.spread = (AnimPoint){ fmax (hypot (job.inverse.xx, job.inverse.xy) - 1e-9, 1),
                            fmax (hypot (job.inverse.yx, job.inverse.yy) - 1e-9, 1) };
  if (!invertible || fmax (job.spread.x, job.spread.y) > MOST_SPREAD)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("That would shrink the drawing to nothing"));
      return NULL;
    }
  if (tiles->n_tiles == 0)
    return anim_surface_ref (surface);
  job.nearest = resample == ANIM_RESAMPLE_PIXELS || keeps_pixels (matrix);

  g_autoptr (AnimSurface) empty = anim_surface_new (job.fill, NULL);
  AnimRect area = anim_rect_grow (anim_rect_transform (anim_rect_grow (job.extent, 2), matrix), 2);

  return anim_surface_change (empty, area, draw_tile, &job, progress, error);
}
