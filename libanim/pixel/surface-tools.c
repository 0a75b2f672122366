#include "pixel/surface-tools.h"

#include <math.h>

#define SIZE ANIM_TILE_SIZE

typedef struct
{
  AnimSurface *source;
  AnimConversion *conversion;
} Converting;

static void
converting_free (gpointer data)
{
  Converting *job = data;

  anim_surface_unref (job->source);
  anim_conversion_unref (job->conversion);
  g_free (job);
}

static AnimTileMap *
read_converted (gpointer data, GError **error)
{
  const Converting *job = data;
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (job->source, error);
  g_autoptr (GArray) tiles = anim_tile_changes_new ();
  AnimPixel converted[ANIM_TILE_PIXELS];

  for (int i = 0; map && i < map->n_tiles; i++)
    {
      const AnimPixel *pixels = anim_tile_acquire (map->tiles[i].tile, error);

      if (!pixels)
        return NULL;
      memcpy (converted, pixels, sizeof converted);
      anim_tile_release (map->tiles[i].tile);
      anim_conversion_apply (job->conversion, converted, ANIM_TILE_PIXELS);
      anim_tile_changes_take (tiles, map->tiles[i].column, map->tiles[i].row, anim_tile_new (converted));
    }
  return map ? anim_tile_map_new (NULL, tiles) : NULL;
}

AnimSurface *
anim_surface_new_converted (AnimSurface *surface, AnimConversion *conversion)
{
  AnimPixel fill = anim_surface_get_default_pixel (surface);

  if (!conversion)
    return anim_surface_ref (surface);

  Converting job = { anim_surface_ref (surface), anim_conversion_ref (conversion) };

  anim_conversion_apply (conversion, &fill, 1);
  return anim_surface_new_streamed (fill, read_converted, g_memdup2 (&job, sizeof job), converting_free);
}

typedef struct
{
  /* Whether the part of a tile within the clip is worth reading. NULL for all. */
  gboolean (*wants) (gpointer data, AnimRect part);
  void (*visit) (gpointer data, int x, int y, AnimPixel pixel);
} Visitor;

/* Visits each pixel within clip that is not the default one. */
static inline void
visit_marks (AnimSurface *surface, AnimRect clip, Visitor visitor, gpointer data)
{
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (surface, NULL);
  guint64 fill = anim_pixel_bits (anim_surface_get_default_pixel (surface));

  for (int n = 0; map && n < map->n_tiles; n++)
    {
      /* From both ends, so that bounds take in the middle before it is read. */
      const AnimPlacedTile *placed = &map->tiles[n % 2 ? map->n_tiles - 1 - n / 2 : n / 2];
      AnimRect whole = { placed->column * SIZE, placed->row * SIZE, SIZE, SIZE };
      AnimRect part = anim_rect_intersect (clip, whole);
      gboolean wanted = part.width > 0 && part.height > 0 && (!visitor.wants || visitor.wants (data, part));
      const AnimPixel *pixels = wanted ? anim_tile_acquire (placed->tile, NULL) : NULL;

      if (!pixels)
        continue;
      for (int y = part.y; y < part.y + part.height; y++)
        for (int x = part.x; x < part.x + part.width; x++)
          if (anim_pixel_bits (pixels[(y - whole.y) * SIZE + x - whole.x]) != fill)
            visitor.visit (data, x, y, pixels[(y - whole.y) * SIZE + x - whole.x]);
      anim_tile_release (placed->tile);
    }
}

static gboolean
sticks_out (gpointer bounds, AnimRect part)
{
  AnimRect within = anim_rect_intersect (*(AnimRect *) bounds, part);

  return within.width < part.width || within.height < part.height;
}

static void
take_in (gpointer bounds, int x, int y, AnimPixel pixel)
{
  *(AnimRect *) bounds = anim_rect_unite (*(AnimRect *) bounds, (AnimRect){ x, y, 1, 1 });
}

AnimRect
anim_surface_find_bounds (AnimSurface *surface, AnimRect clip)
{
  AnimRect bounds = { 0 };

  visit_marks (surface, clip, (Visitor){ sticks_out, take_in }, &bounds);
  return bounds;
}

typedef struct
{
  AnimPoint point;
  double squared;
} Nearest;

static void
measure (gpointer data, int x, int y, AnimPixel pixel)
{
  Nearest *nearest = data;
  double dx = x + 0.5 - nearest->point.x;
  double dy = y + 0.5 - nearest->point.y;

  nearest->squared = MIN (nearest->squared, dx * dx + dy * dy);
}

double
anim_surface_find_distance (AnimSurface *surface, AnimPoint point, double reach)
{
  Nearest nearest = { point, reach * reach };
  int side = (int) (2 * reach) + 2;

  visit_marks (surface, (AnimRect){ (int) floor (point.x - reach), (int) floor (point.y - reach), side, side },
               (Visitor){ NULL, measure }, &nearest);
  return nearest.squared < reach * reach ? sqrt (nearest.squared) : reach;
}

typedef struct
{
  int left, top, step, width;
  AnimPixel fill;
  gint64 (*excess)[4]; /* over the fill */
} Shrinking;

static void
accumulate (gpointer data, int x, int y, AnimPixel pixel)
{
  const Shrinking *job = data;
  gint64 *sum = job->excess[(y - job->top) / job->step * job->width + (x - job->left) / job->step];

  sum[0] += pixel.r - job->fill.r;
  sum[1] += pixel.g - job->fill.g;
  sum[2] += pixel.b - job->fill.b;
  sum[3] += pixel.a - job->fill.a;
}

AnimPixel *
anim_surface_shrink (AnimSurface *surface, int left, int top, int step, int width, int height)
{
  Shrinking job = { left,
                    top,
                    step,
                    width,
                    anim_surface_get_default_pixel (surface),
                    g_malloc0_n ((gsize) width * height, sizeof *job.excess) };
  AnimPixel *pixels = g_new (AnimPixel, (gsize) width * height);
  gint64 area = (gint64) step * step;

  visit_marks (surface, (AnimRect){ left, top, width * step, height * step }, (Visitor){ NULL, accumulate },
               &job);
  for (int i = 0; i < width * height; i++)
    pixels[i] = anim_pixel_make_valid ((AnimPixel){
        (guint16) (job.fill.r + job.excess[i][0] / area), (guint16) (job.fill.g + job.excess[i][1] / area),
        (guint16) (job.fill.b + job.excess[i][2] / area), (guint16) (job.fill.a + job.excess[i][3] / area) });
  g_free (job.excess);
  return pixels;
}
