#include "effect/lattice.h"

#include "base/identity.h"
#include "effect/triangle.h"
#include "pixel/surface-edit.h"

/* Cells are found by where squares of this many a side have gone. */
#define CHUNK 8

/* In pixels: the lattice reaches past the picture, so that its edges are sampled like the rest. */
#define MARGIN 16

/* Past this, the lattice gets coarser. */
#define MOST_CELLS 1000000

/* The lattice of one piece of the mapping. */
typedef struct
{
  AnimRect chunks;   /* as columns and rows of the plane */
  AnimPoint *places; /* of the points, row by row */
  AnimRect *reaches; /* of the chunks on the result, each row followed by that of the whole row */
} Sheet;

typedef struct
{
  AnimEffect effect;
  AnimMapping mapping;
  int spacing;
  AnimSampling sampling;
  Sheet sheets[ANIM_MAX_PIECES];
} Lattice;

typedef struct
{
  AnimTriangle triangle;
  double travel; /* squared */
} Facet;

static AnimPoint
rest_of (const Lattice *self, const Sheet *sheet, int column, int row)
{
  return (AnimPoint){ (sheet->chunks.x * CHUNK + column) * self->spacing,
                      (sheet->chunks.y * CHUNK + row) * self->spacing };
}

static AnimPoint *
place_of (const Sheet *sheet, int column, int row)
{
  return sheet->places + (gsize) row * (sheet->chunks.width * CHUNK + 1) + column;
}

static AnimRect *
reach_of (const Sheet *sheet, int column, int row)
{
  return sheet->reaches + (gsize) row * (sheet->chunks.width + 1) + column;
}

static AnimRect
chunks_under (AnimRect area, int spacing)
{
  int size = spacing * CHUNK;
  int x = anim_floor_div (area.x, size);
  int y = anim_floor_div (area.y, size);

  return (AnimRect){ x, y, anim_floor_div (area.x + area.width - 1, size) - x + 1,
                     anim_floor_div (area.y + area.height - 1, size) - y + 1 };
}

static AnimRect
measure_chunk (const Sheet *sheet, int column, int row)
{
  AnimPoint low = *place_of (sheet, column * CHUNK, row * CHUNK);
  AnimPoint high = low;

  for (int i = 0; i < (CHUNK + 1) * (CHUNK + 1); i++)
    {
      AnimPoint place = *place_of (sheet, column * CHUNK + i % (CHUNK + 1), row * CHUNK + i / (CHUNK + 1));

      low = (AnimPoint){ MIN (low.x, place.x), MIN (low.y, place.y) };
      high = (AnimPoint){ MAX (high.x, place.x), MAX (high.y, place.y) };
    }
  return anim_rect_around ((AnimPoint[]){ low, { high.x + 1, high.y + 1 } }, 2);
}

/* Gives its extent on the result. */
static AnimRect
lay_sheet (Lattice *self, int piece, AnimRect source)
{
  const double far = ANIM_MAX_COORDINATE;
  Sheet *sheet = &self->sheets[piece];
  AnimRect chunks = sheet->chunks = chunks_under (source, self->spacing);
  AnimRect extent = { 0 };

  sheet->places = g_new0 (AnimPoint, (gsize) (chunks.width * CHUNK + 1) * (chunks.height * CHUNK + 1));
  sheet->reaches = g_new0 (AnimRect, (gsize) (chunks.width + 1) * chunks.height);
  for (int row = 0; row <= chunks.height * CHUNK; row++)
    for (int column = 0; column <= chunks.width * CHUNK; column++)
      {
        AnimPoint place = anim_mapping_map_piece (&self->mapping, piece, rest_of (self, sheet, column, row));

        *place_of (sheet, column, row) =
            (AnimPoint){ fmax (fmin (place.x, far), -far), fmax (fmin (place.y, far), -far) };
      }
  for (int row = 0; row < chunks.height; row++)
    {
      AnimRect *whole_row = reach_of (sheet, chunks.width, row);

      for (int column = 0; column < chunks.width; column++)
        {
          *reach_of (sheet, column, row) = measure_chunk (sheet, column, row);
          *whole_row = anim_rect_unite (*whole_row, *reach_of (sheet, column, row));
        }
      extent = anim_rect_unite (extent, *whole_row);
    }
  return extent;
}

static gboolean
prepare (AnimEffect *effect, AnimRect input_extent, AnimRect *out_extent, GError **error)
{
  Lattice *self = (Lattice *) effect;
  int top = anim_mapping_get_top_piece (&self->mapping);

  *out_extent = (AnimRect){ 0 };
  if (anim_rect_count (input_extent) == 0)
    return TRUE;
  while (anim_rect_count (chunks_under (input_extent, self->spacing)) > MOST_CELLS / (CHUNK * CHUNK))
    self->spacing *= 2;
  effect->key = anim_key_mix (effect->key, (guint64) self->spacing);
  for (int piece = anim_mapping_get_bottom_piece (&self->mapping); piece <= top; piece++)
    {
      AnimRect source = anim_mapping_limit_to_piece (&self->mapping, piece, input_extent);

      if (anim_rect_count (source) > 0)
        *out_extent = anim_rect_unite (*out_extent, lay_sheet (self, piece, anim_rect_grow (source, MARGIN)));
    }
  return TRUE;
}

/* What a search for the triangles in an area has found. */
typedef struct
{
  AnimRect area;
  AnimRect needed;
  GArray *facets; /* Facet; may be NULL */
} Search;

static gboolean
misses (const AnimPoint *corners, AnimRect area)
{
  int sides = 15;

  for (int i = 0; i < 4; i++)
    sides &= (corners[i].x < area.x) | (corners[i].x > area.x + area.width) << 1 | (corners[i].y < area.y) << 2
             | (corners[i].y > area.y + area.height) << 3;
  return sides != 0;
}

/* The first three corners and the last three are its triangles. */
static void
search_cell (const Lattice *self, const Sheet *sheet, int column, int row, Search *search)
{
  AnimPoint from[4];
  AnimPoint to[4];

  for (int i = 0; i < 4; i++)
    {
      from[i] = rest_of (self, sheet, column + i % 2, row + i / 2);
      to[i] = *place_of (sheet, column + i % 2, row + i / 2);
    }
  for (int half = 0; half < 2 && (half || !misses (to, search->area)); half++)
    {
      AnimRect cell = { (int) from[0].x, (int) from[0].y, self->spacing, self->spacing };
      AnimPoint way = { to[1].x - from[1].x, to[1].y - from[1].y };
      Facet facet = { .travel = way.x * way.x + way.y * way.y };

      if (!anim_triangle_init (&facet.triangle, from + half, to + half))
        continue;

      int reach =
          anim_sampling_get_reach (self->sampling, MAX (facet.triangle.spread.x, facet.triangle.spread.y));

      search->needed = anim_rect_unite (search->needed, anim_rect_grow (cell, reach));
      if (search->facets)
        g_array_append_val (search->facets, facet);
    }
}

static gboolean
meets (const AnimRect *reach, AnimRect area)
{
  return anim_rect_count (anim_rect_intersect (*reach, area)) > 0;
}

static void
search_sheet (const Lattice *self, const Sheet *sheet, Search *search)
{
  for (int row = 0; row < sheet->chunks.height; row++)
    {
      int columns = meets (reach_of (sheet, sheet->chunks.width, row), search->area) ? sheet->chunks.width : 0;

      for (int column = 0; column < columns; column++)
        if (meets (reach_of (sheet, column, row), search->area))
          for (int i = 0; i < CHUNK * CHUNK; i++)
            search_cell (self, sheet, column * CHUNK + i % CHUNK, row * CHUNK + i / CHUNK, search);
    }
}

static AnimRect
find_needed (AnimEffect *effect, AnimRect area)
{
  const Lattice *self = (Lattice *) effect;
  Search search = { area };

  for (int piece = 0; piece < ANIM_MAX_PIECES; piece++)
    search_sheet (self, &self->sheets[piece], &search);
  return search.needed;
}

static void
keep_piece (const Lattice *self, int piece, AnimRect area, AnimPixel *pixels)
{
  g_autofree guint8 *pieces = g_malloc ((gsize) area.width);

  for (int y = area.y; y < area.y + area.height; y++, pixels += area.width)
    {
      anim_mapping_read_pieces (&self->mapping, (AnimPoint){ area.x + 0.5, y + 0.5 }, area.width, pieces);
      for (int x = 0; x < area.width; x++)
        if (pieces[x] != piece)
          pixels[x] = ANIM_TRANSPARENT;
    }
}

static int
compare_travel (gconstpointer a, gconstpointer b)
{
  return (((const Facet *) a)->travel > ((const Facet *) b)->travel)
         - (((const Facet *) a)->travel < ((const Facet *) b)->travel);
}

/* Where the picture folds, the part that has come furthest lies on top. */
static gboolean
draw_piece (const Lattice *self, int piece, AnimSurface *input, const AnimTriangleTarget *target,
            GError **error)
{
  g_autoptr (GArray) facets = g_array_new (FALSE, FALSE, sizeof (Facet));
  Search search = { target->area, .facets = facets };

  search_sheet (self, &self->sheets[piece], &search);
  if (facets->len == 0 || !anim_check_area (search.needed, error))
    return facets->len == 0;

  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (search.needed));
  AnimPatch source = { search.needed, pixels, ANIM_TRANSPARENT };

  if (!anim_surface_read_area (input, search.needed, pixels, error))
    return FALSE;
  if (anim_mapping_cuts (&self->mapping))
    keep_piece (self, piece, search.needed, pixels);
  if (anim_surface_get_default_pixel (input).a == 0 && pixels[0].a == 0
      && memcmp (pixels, pixels + 1, (anim_rect_count (search.needed) - 1) * sizeof *pixels) == 0)
    return TRUE;
  g_array_sort (facets, compare_travel);
  for (guint i = 0; i < facets->len; i++)
    anim_triangle_draw (&g_array_index (facets, Facet, i).triangle, &source, self->sampling, target);
  return TRUE;
}

/* Two sides of a cut cover different parts of a pixel, so what is below fills all that is left above. Laying
 * one over the other would leave a seam. */
static AnimPixel
join (AnimPixel above, AnimPixel below)
{
  if (above.a + below.a > ANIM_ONE)
    below = anim_pixel_with_alpha (below, ANIM_ONE - above.a);
  return (AnimPixel){ above.r + below.r, above.g + below.g, above.b + below.b, above.a + below.a };
}

static gboolean
draw (AnimEffect *effect, AnimSurface *const *inputs, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  const Lattice *self = (Lattice *) effect;
  AnimPixel fill = anim_surface_get_default_pixel (inputs[0]);
  int top = anim_mapping_get_top_piece (&self->mapping);
  guint8 any[ANIM_TILE_PIXELS] = { 0 };
  AnimPixel pixels[ANIM_TILE_PIXELS];

  anim_pixels_fill (out_pixels, ANIM_TILE_PIXELS, ANIM_TRANSPARENT);
  for (int piece = anim_mapping_get_bottom_piece (&self->mapping); piece <= top; piece++)
    {
      guint8 covered[ANIM_TILE_PIXELS] = { 0 };

      if (!draw_piece (self, piece, inputs[0], &(AnimTriangleTarget){ area, pixels, covered }, error))
        return FALSE;
      for (int i = 0; i < ANIM_TILE_PIXELS; i++)
        if (covered[i])
          {
            out_pixels[i] = join (pixels[i], out_pixels[i]);
            any[i] = TRUE;
          }
    }

  gboolean mends_cuts = fill.a == ANIM_ONE && anim_mapping_cuts (&self->mapping);

  for (int i = 0; fill.a > 0 && i < ANIM_TILE_PIXELS; i++)
    if (!any[i] || mends_cuts)
      out_pixels[i] = join (out_pixels[i], fill);
  return TRUE;
}

static void
clear (AnimEffect *effect)
{
  Lattice *self = (Lattice *) effect;

  anim_mapping_clear (&self->mapping);
  for (int piece = 0; piece < ANIM_MAX_PIECES; piece++)
    {
      g_free (self->sheets[piece].places);
      g_free (self->sheets[piece].reaches);
    }
}

static const AnimEffectClass lattice_class = { prepare, find_needed, draw, .clear = clear };

AnimEffect *
anim_lattice_new (const AnimMapping *mapping, int spacing, AnimSampling sampling)
{
  Lattice *self = g_new (Lattice, 1);

  *self =
      (Lattice){ { &lattice_class, anim_key_mix_pair (anim_mapping_get_key (mapping), spacing, sampling), 1 },
                 anim_mapping_copy (mapping),
                 spacing,
                 sampling };
  return &self->effect;
}
