#include "paint/fill.h"

/* Going a pixel under a line costs this much, and along a seam 1. So a fill creeps far into the pale sliver
 * where two lines close into a sharp corner. */
#define LINE_COST 8

/* An even patch this wide that is paler than the lines is another colour's area, and is not grown into. */
#define FLAT_WIDTH 6
#define PALER 8

/* A region of no more pixels than this that is tinged by a line is a hole in that line's grain. */
#define SPECK 12

/* In pixels. Of two opaque colours, the darker is taken for ink only if it is no wider than this. */
#define WIDEST_INK 32

/* What becomes of a region or a pixel. */
enum
{
  LINE = 0,
  OTHER = 1,
  UNDER = ANIM_UNDER_LINE,
  CHOSEN = 255
};

/* Everything here has a line one pixel wide around the source's area. */
typedef struct
{
  AnimLineArt art;
  gsize count;
  guint8 darkest;
  guint32 *labels;
  guint32 limit;
  guint8 *fates; /* of each region */
} Filling;

static void
filling_clear (Filling *filling)
{
  g_free (filling->art.values);
  g_free (filling->labels);
  g_free (filling->fates);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Filling, filling_clear)

/* Gives the darkest. */
static guint8
compare_row (guint8 *out, const AnimPixel *pixels, int count, AnimPixel paper)
{
  guint8 darkest = 0;

  for (int x = 0; x < count; x++)
    {
      out[x] = anim_pixel_difference (pixels[x], paper);
      darkest = MAX (darkest, out[x]);
    }
  return darkest;
}

static gboolean
filling_init (Filling *filling, const AnimFillSource *source, const AnimFillOptions *options, GError **error)
{
  AnimRect area = source->area;
  AnimLineArt *art = &filling->art;
  g_autofree AnimPixel *band = g_new (AnimPixel, (gsize) area.width * ANIM_TILE_SIZE);

  *art =
      (AnimLineArt){ area.width + 2, area.height + 2, NULL, (guint8) CLAMP (options->tolerance * 255, 0, 254) };
  filling->count = (gsize) art->width * art->height;
  art->values = memset (g_malloc (filling->count), 255, filling->count);
  for (int top = 0; top < area.height; top += ANIM_TILE_SIZE)
    {
      int rows = MIN (ANIM_TILE_SIZE, area.height - top);

      if (!anim_surface_read_area (source->surface, (AnimRect){ area.x, area.y + top, area.width, rows }, band,
                                   error))
        return FALSE;
      for (int y = 0; y < rows; y++)
        {
          guint8 darkest = compare_row (art->values + (gsize) (top + y + 1) * art->width + 1,
                                        band + (gsize) y * area.width, area.width, source->paper);

          filling->darkest = MAX (filling->darkest, darkest);
        }
    }
  filling->labels = anim_line_art_find_regions (art, options->gap, &filling->limit);
  filling->fates = memset (g_malloc (filling->limit), OTHER, filling->limit);
  return TRUE;
}

static void
take_specks_for_lines (Filling *filling)
{
  g_autofree guint32 *sizes = g_new0 (guint32, filling->limit);
  g_autofree guint8 *tinged = g_new0 (guint8, filling->limit);

  for (gsize i = 0; i < filling->count; i++)
    if (sizes[filling->labels[i]] <= SPECK)
      {
        sizes[filling->labels[i]]++;
        tinged[filling->labels[i]] |= filling->art.values[i];
      }
  for (guint32 label = 0; label < filling->limit; label++)
    if (filling->fates[label] == OTHER && sizes[label] <= SPECK && tinged[label])
      filling->fates[label] = LINE;
}

typedef struct
{
  const Filling *filling;
  guint8 *pixels;
  GPtrArray *fronts; /* for each cost so far, the pixels that were reached at it */
} Growing;

/* Past the top or bottom, it is the pixel itself. */
static int
value_beside (const Filling *filling, gsize i, int x, int y)
{
  gsize at = i + x + (gssize) y * filling->art.width;

  return filling->art.values[at < filling->count ? at : i];
}

/* Whether it has darker pixels close by on two opposite sides. */
static gboolean
is_seam (const Filling *filling, gsize i)
{
  static const int ways[][2] = { { 2, 0 }, { 0, 2 }, { 1, 1 }, { 1, -1 }, { 1, 0 }, { 0, 1 } };
  int value = filling->art.values[i];

  for (gsize n = 0; n < G_N_ELEMENTS (ways); n++)
    if (value_beside (filling, i, ways[n][0], ways[n][1]) > value
        && value_beside (filling, i, -ways[n][0], -ways[n][1]) > value)
      return TRUE;
  return FALSE;
}

static gboolean
is_flat (const Filling *filling, gsize i)
{
  int value = filling->art.values[i];

  for (int corner = 0; corner < 4 && value < filling->darkest - PALER; corner++)
    {
      int x = corner & 1 ? FLAT_WIDTH : -FLAT_WIDTH;
      int y = corner & 2 ? FLAT_WIDTH : -FLAT_WIDTH;

      if (value_beside (filling, i, x, 0) == value && value_beside (filling, i, 0, y) == value
          && value_beside (filling, i, x, y) == value && value_beside (filling, i, x / 2, y / 2) == value)
        return TRUE;
    }
  return FALSE;
}

static void
claim (Growing *growing, guint32 i, guint8 fate, guint spent)
{
  guint cost = spent + (is_seam (growing->filling, i) ? 1 : LINE_COST);

  if (cost >= growing->fronts->len || is_flat (growing->filling, i))
    return;
  growing->pixels[i] = fate;
  g_array_append_val (growing->fronts->pdata[cost], i);
}

static void
claim_beside (Growing *growing, guint8 region, guint8 fate)
{
  const guint8 *pixels = growing->pixels;
  const guint8 *end = pixels + growing->filling->count;
  int width = growing->filling->art.width;

  for (const guint8 *at = pixels; (at = memchr (at, LINE, (gsize) (end - at))); at++)
    if (at[-1] == region || at[1] == region || at[-width] == region || at[width] == region)
      claim (growing, (guint32) (at - pixels), fate, 0);
}

static void
set_edge (AnimMaskDraft *mask, guint8 value)
{
  gsize width = (gsize) mask->bounds.width;

  memset (mask->values, value, width);
  memset (mask->values + anim_rect_count (mask->bounds) - width, value, width);
  for (gsize y = 1; y < (gsize) mask->bounds.height; y++)
    mask->values[y * width] = mask->values[y * width - 1] = value;
}

/* Every region grows at once, so that two meet in the middle of the line between them. */
static void
grow_under_lines (const Filling *filling, AnimMaskDraft *mask, int growth)
{
  const guint8 under_other = OTHER + 1;
  const int steps[] = { -1, 1, -filling->art.width, filling->art.width };
  g_autoptr (GPtrArray) fronts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Growing growing = { filling, mask->values, fronts };

  for (int cost = 0; cost <= growth * LINE_COST; cost++)
    g_ptr_array_add (fronts, g_array_new (FALSE, FALSE, sizeof (guint32)));
  set_edge (mask, under_other);
  claim_beside (&growing, CHOSEN, UNDER);
  claim_beside (&growing, OTHER, under_other);
  for (guint cost = 0; cost < fronts->len; cost++)
    for (guint n = 0; n < ((GArray *) fronts->pdata[cost])->len; n++)
      {
        guint32 i = g_array_index ((GArray *) fronts->pdata[cost], guint32, n);

        for (gsize s = 0; s < G_N_ELEMENTS (steps); s++)
          if (mask->values[i + steps[s]] == LINE)
            claim (&growing, i + steps[s], mask->values[i], cost);
      }
}

static AnimMask *
mask_new (Filling *filling, int growth)
{
  AnimMaskDraft *mask = anim_mask_draft_new ((AnimRect){ -1, -1, filling->art.width, filling->art.height });
  const guint32 *labels = filling->labels;
  const guint8 *fates = filling->fates;
  gsize count = filling->count;

  filling->fates[0] = LINE;
  if (growth > 0)
    take_specks_for_lines (filling);
  for (gsize i = 0; i < count; i++)
    mask->values[i] = fates[labels[i]];
  if (growth > 0)
    grow_under_lines (filling, mask, MIN (growth, ANIM_MAX_FILL_GROWTH));
  for (gsize i = 0; i < count; i++)
    mask->values[i] = mask->values[i] >= UNDER ? mask->values[i] : 0;
  return anim_mask_draft_freeze (mask);
}

static void
touch (Filling *filling, AnimPoint from, AnimPoint to)
{
  int steps = (int) ceil (hypot (to.x - from.x, to.y - from.y));

  for (int step = 0; step <= steps; step++)
    {
      double part = (double) step / MAX (steps, 1);
      int x = (int) floor (from.x + (to.x - from.x) * part) + 1;
      int y = (int) floor (from.y + (to.y - from.y) * part) + 1;

      if (anim_rect_contains ((AnimRect){ 0, 0, filling->art.width, filling->art.height }, x, y))
        filling->fates[filling->labels[(gsize) y * filling->art.width + x]] = CHOSEN;
    }
}

static gboolean
spare_coloured_regions (Filling *filling, const AnimFillSource *colours, GError **error)
{
  AnimRect area = colours->area;
  int most = colours->paper.a > 0 ? filling->art.tolerance : ANIM_SAME_COLOUR;
  g_autofree AnimPixel *band = g_new (AnimPixel, (gsize) area.width * ANIM_TILE_SIZE);
  g_autofree int *votes = g_new0 (int, filling->limit);

  for (int y = 0; y < area.height; y++)
    {
      const AnimPixel *row = band + (gsize) (y % ANIM_TILE_SIZE) * area.width;
      const guint32 *labels = filling->labels + (gsize) (y + 1) * filling->art.width + 1;

      if (row == band
          && !anim_surface_read_area (
              colours->surface, (AnimRect){ area.x, area.y + y, area.width, ANIM_TILE_SIZE }, band, error))
        return FALSE;
      for (int x = 0; x < area.width; x++)
        votes[labels[x]] += anim_pixel_difference (row[x], colours->paper) > most ? 1 : -1;
    }
  for (guint32 label = 0; label < filling->limit; label++)
    if (votes[label] > 0)
      filling->fates[label] = OTHER;
  return TRUE;
}

gboolean
anim_fill_find_touched (const AnimFillSource *source, const AnimFillSource *colours,
                        const AnimFillOptions *options, GArray *path, AnimMask **out_mask, GError **error)
{
  g_auto (Filling) filling = { 0 };

  if (!filling_init (&filling, source, options, error))
    return FALSE;
  for (guint i = 0; i < path->len; i++)
    touch (&filling, g_array_index (path, AnimPoint, i > 0 ? i - 1 : 0), g_array_index (path, AnimPoint, i));
  if (colours && path->len > 1)
    {
      if (!spare_coloured_regions (&filling, colours, error))
        return FALSE;
      touch (&filling, g_array_index (path, AnimPoint, 0), g_array_index (path, AnimPoint, 0));
    }
  *out_mask = mask_new (&filling, options->growth);
  return TRUE;
}

gboolean
anim_fill_find_enclosed (const AnimFillSource *source, const AnimFillSource *colours,
                         const AnimFillOptions *options, AnimMask *lasso, AnimMask **out_mask, GError **error)
{
  g_auto (Filling) filling = { 0 };

  if (!filling_init (&filling, source, options, error))
    return FALSE;

  g_autofree guint8 *inside = g_malloc (filling.count);

  anim_mask_read (lasso, (AnimRect){ -1, -1, filling.art.width, filling.art.height }, inside);
  memset (filling.fates, CHOSEN, filling.limit);
  for (gsize i = 0; i < filling.count; i++)
    if (inside[i] == 0)
      filling.fates[filling.labels[i]] = OTHER;
  if (colours && !spare_coloured_regions (&filling, colours, error))
    return FALSE;
  *out_mask = mask_new (&filling, options->growth);
  return TRUE;
}

/* Clearer is barer, and so among equals is lighter. */
static gint64
bareness (AnimPixel pixel)
{
  return ((gint64) (ANIM_ONE - pixel.a) << 20) + pixel.r + pixel.g + pixel.b;
}

gboolean
anim_fill_is_on_ink (const AnimFillSource *source, AnimMask *mask, int growth, gboolean *out_on_ink,
                     GError **error)
{
  AnimRect part = mask->bounds;
  AnimPixel paper = source->paper;
  g_autofree AnimPixel *row = g_new (AnimPixel, part.width);
  gint64 chosen = 0;
  gint64 under = 0;
  gint64 barer = 0;
  gint64 clearer = 0;

  *out_on_ink = FALSE;
  if (paper.a == 0 || anim_pixel_bits (paper) == anim_pixel_bits (ANIM_WHITE))
    return TRUE;
  for (int y = part.y; y < part.y + part.height; y++)
    {
      const guint8 *values = mask->values + anim_mask_index (mask, part.x, y);

      if (!anim_surface_read_area (source->surface,
                                   (AnimRect){ source->area.x + part.x, source->area.y + y, part.width, 1 },
                                   row, error))
        return FALSE;
      for (int x = 0; x < part.width; x++)
        {
          chosen += values[x] == CHOSEN;
          if (values[x] != UNDER)
            continue;
          under++;
          barer += bareness (row[x]) > bareness (paper);
          clearer += row[x].a < paper.a;
        }
    }
  /* The soft edge of a line has the line on one side, and so as little as half of paper around it. */
  *out_on_ink = 3 * clearer > under || (3 * barer > under && 2 * chosen * growth < WIDEST_INK * under);
  return TRUE;
}

gboolean
anim_fill_find_paper (AnimFillSource *source, AnimMask *lasso, GError **error)
{
  AnimRect part =
      anim_rect_intersect (lasso->bounds, (AnimRect){ 0, 0, source->area.width, source->area.height });
  g_autofree AnimPixel *row = g_new (AnimPixel, part.width);
  gint64 best = -1;

  for (int y = part.y; y < part.y + part.height; y++)
    {
      if (!anim_surface_read_area (source->surface,
                                   (AnimRect){ source->area.x + part.x, source->area.y + y, part.width, 1 },
                                   row, error))
        return FALSE;
      for (int x = 0; x < part.width; x++)
        {
          gint64 score = bareness (row[x]);

          if (score > best && anim_mask_get (lasso, part.x + x, y) > 0)
            {
              best = score;
              source->paper = row[x];
            }
        }
    }
  return TRUE;
}
