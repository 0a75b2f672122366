#include "paint/stroke.h"

#include "paint/coverage.h"

#include <math.h>

struct AnimStroke
{
  AnimBrush brush;
  AnimPoint origin;
  gboolean alpha_locked;
  AnimSurface *base;
  AnimTileMap *latest; /* of the last snapshot */
  AnimPenPath path;
  GHashTable *settled; /* the line as far as later samples cannot bend it */
  GHashTable *tip;     /* the rest, up to the pen: drawn afresh for each snapshot */
};

AnimStroke *
anim_stroke_new (const AnimPaintTarget *target, const AnimBrush *brush)
{
  AnimStroke *stroke = g_new0 (AnimStroke, 1);

  stroke->brush = *brush;
  stroke->origin = target->origin;
  stroke->alpha_locked = target->alpha_locked;
  stroke->base = anim_surface_ref (target->surface);
  stroke->settled = anim_coverage_new ();
  stroke->tip = anim_coverage_new ();
  anim_pen_path_init (&stroke->path, brush->smoothing);
  return stroke;
}

void
anim_stroke_free (AnimStroke *stroke)
{
  anim_surface_unref (stroke->base);
  g_clear_pointer (&stroke->latest, anim_tile_map_unref);
  g_hash_table_unref (stroke->settled);
  g_hash_table_unref (stroke->tip);
  g_free (stroke);
}

static void
mark_settled (AnimPenSample from, AnimPenSample to, gpointer data)
{
  AnimStroke *stroke = data;

  anim_ink_mark (stroke->settled, &stroke->brush, from, to);
}

static void
mark_tip (AnimPenSample from, AnimPenSample to, gpointer data)
{
  AnimStroke *stroke = data;

  anim_ink_mark (stroke->tip, &stroke->brush, from, to);
}

void
anim_stroke_add (AnimStroke *stroke, AnimPenSample sample)
{
  const double far = ANIM_MAX_COORDINATE - 4 * ANIM_MAX_BRUSH_SIZE;

  sample.x -= stroke->origin.x;
  sample.y -= stroke->origin.y;
  if (fabs (sample.x) < far && fabs (sample.y) < far && isfinite (sample.pressure))
    anim_pen_path_add (&stroke->path, sample, mark_settled, stroke);
}

/* Tiles under the old tip or the new one have to be painted again. */
static void
touch_under_tip (AnimStroke *stroke)
{
  GHashTableIter iter;
  AnimCoverageTile *tile = NULL;

  g_hash_table_iter_init (&iter, stroke->tip);
  while (g_hash_table_iter_next (&iter, (gpointer *) &tile, NULL))
    if (tile->changed)
      anim_coverage_ensure (stroke->settled, tile->column, tile->row)->changed = TRUE;
}

static void
redraw_tip (AnimStroke *stroke)
{
  AnimPenPath lifted = stroke->path;

  touch_under_tip (stroke);
  g_hash_table_remove_all (stroke->tip);
  anim_pen_path_finish (&lifted, mark_tip, stroke);
  touch_under_tip (stroke);
}

static void
lay_ink (const AnimStroke *stroke, AnimPixel *pixels, const guint16 *settled, const guint16 *tip)
{
  AnimPixel ink[ANIM_TILE_PIXELS];
  AnimPixel colour = anim_pixel_from_colour (stroke->brush.colour);

  if (stroke->brush.erases)
    {
      for (int i = 0; i < ANIM_TILE_PIXELS && !stroke->alpha_locked; i++)
        pixels[i] = anim_pixel_scale (pixels[i], ANIM_ONE - anim_mul (colour.a, MAX (settled[i], tip[i])));
      return;
    }
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    ink[i] = anim_pixel_scale (colour, MAX (settled[i], tip[i]));
  anim_blend_pixels (pixels, ink, ANIM_TILE_PIXELS,
                     (AnimBlend){ ANIM_BLEND_NORMAL, stroke->alpha_locked ? ANIM_KEEP_ALPHA : 0, ANIM_ONE });
}

/* *out_tile is old itself if the stroke makes no difference there, and NULL for a tile of the default pixel. */
static gboolean
paint_tile (AnimStroke *stroke, const AnimCoverageTile *settled, AnimTile *old, AnimTile **out_tile,
            GError **error)
{
  const AnimCoverageTile *tip = anim_coverage_find (stroke->tip, settled->column, settled->row);
  const AnimPixel *before = old ? anim_tile_acquire (old, error) : NULL;
  AnimPixel fill = anim_surface_get_default_pixel (stroke->base);
  AnimPixel pixels[ANIM_TILE_PIXELS];

  if (old && !before)
    return FALSE;
  if (before)
    memcpy (pixels, before, sizeof pixels);
  else
    anim_pixels_fill (pixels, ANIM_TILE_PIXELS, fill);
  lay_ink (stroke, pixels, settled->values, tip ? tip->values : settled->values);

  AnimTraits traits = anim_kernels_get ()->survey (pixels, ANIM_TILE_PIXELS);

  if (before && memcmp (pixels, before, sizeof pixels) == 0)
    *out_tile = anim_tile_ref (old);
  else
    *out_tile = traits.solid && anim_pixel_bits (traits.colour) == anim_pixel_bits (fill)
                    ? NULL
                    : anim_tile_new (pixels);
  if (before)
    anim_tile_release (old);
  return TRUE;
}

static gboolean
same_tiles (AnimTileMap *a, AnimTileMap *b)
{
  return a->n_tiles == b->n_tiles && memcmp (a->tiles, b->tiles, (gsize) a->n_tiles * sizeof *a->tiles) == 0;
}

AnimSurface *
anim_stroke_snapshot (AnimStroke *stroke, GError **error)
{
  g_autoptr (AnimTileMap) base = anim_surface_read_tiles (stroke->base, error);
  g_autoptr (GArray) changes = anim_tile_changes_new ();
  GHashTableIter iter;
  AnimCoverageTile *covered = NULL;

  if (!base)
    return NULL;
  redraw_tip (stroke);
  g_hash_table_iter_init (&iter, stroke->settled);
  while (g_hash_table_iter_next (&iter, (gpointer *) &covered, NULL))
    {
      AnimTile *tile = NULL;

      if (!covered->changed)
        continue;
      if (!paint_tile (stroke, covered, anim_tile_map_get (base, covered->column, covered->row), &tile, error))
        return NULL;
      anim_tile_changes_take (changes, covered->column, covered->row, tile);
      covered->changed = FALSE;
    }

  g_autoptr (AnimTileMap) earlier = stroke->latest;

  stroke->latest = anim_tile_map_new (earlier ? earlier : base, changes);
  if (same_tiles (stroke->latest, base))
    return anim_surface_ref (stroke->base);
  return anim_surface_new (anim_surface_get_default_pixel (stroke->base), stroke->latest);
}
