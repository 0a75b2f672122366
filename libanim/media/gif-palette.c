#include "media/gif-palette.h"

#include <libimagequant.h>
#include <stdlib.h>

#define OPAQUE 0xff000000U
#define N_CELLS (1 << 18)
#define MOST_CHOSEN 255 /* one index is kept for transparency */

/* A colour with this share of the pixels is a flat one, and is kept exactly. */
#define FLAT_SHARE 0.002
#define MOST_FLAT 64

/* The colours that agree in six bits of each channel. Its colour is the one that most of its pixels have, if
 * there is one, by Boyer and Moore's vote. */
typedef struct
{
  guint32 colour;
  gint64 count, lead;
} Cell;

struct AnimGifPalette
{
  gboolean dither;
  gboolean has_transparency, all_overflow, one_overflows;
  AnimColourTable table;
  Cell *cells;

  guint8 *nearest; /* for every colour, an index plus one, found when first wanted; NULL if colours are exact */
};

int
anim_colour_table_add (AnimColourTable *table, guint32 colour)
{
  guint slot = colour * 0x9e3779b1U >> 22;

  for (; table->slots[slot] != 0; slot = (slot + 1) % G_N_ELEMENTS (table->slots))
    if (table->colours[table->slots[slot] - 1] == colour)
      return table->slots[slot] - 1;
  if (table->count == G_N_ELEMENTS (table->colours))
    return -1;
  table->colours[table->count] = colour;
  table->slots[slot] = ++table->count;
  return table->count - 1;
}

AnimGifPalette *
anim_gif_palette_new (gboolean dither)
{
  AnimGifPalette *palette = g_new0 (AnimGifPalette, 1);

  palette->dither = dither;
  palette->cells = g_new0 (Cell, N_CELLS);
  return palette;
}

void
anim_gif_palette_free (AnimGifPalette *palette)
{
  g_free (palette->cells);
  g_free (palette->nearest);
  g_free (palette);
}

static inline guint32
flatten (guint32 pixel)
{
  return pixel >> 31 ? pixel | OPAQUE : 0;
}

static void
count (AnimGifPalette *palette, AnimColourTable *own, guint32 colour, int run)
{
  Cell *cell = &palette->cells[(colour >> 2 & 0x3f) | (colour >> 4 & 0xfc0) | (colour >> 6 & 0x3f000)];

  cell->count += run;
  cell->lead += cell->colour == colour ? run : -run;
  if (cell->lead < 0)
    *cell = (Cell){ colour, cell->count, -cell->lead };
  if (!palette->all_overflow)
    palette->all_overflow = anim_colour_table_add (&palette->table, colour) < 0;
  if (!palette->one_overflows)
    palette->one_overflows = anim_colour_table_add (own, colour) < 0;
}

void
anim_gif_palette_study (AnimGifPalette *palette, const AnimRows *rows)
{
  AnimColourTable own = { 0 };

  for (int y = 0; y < rows->height; y++)
    {
      const guint32 *row = anim_rows_at (rows, 0, y);

      for (int x = 0, end = 0; x < rows->width; x = end)
        {
          while (end < rows->width && row[end] == row[x])
            end++;
          if (flatten (row[x]))
            count (palette, &own, flatten (row[x]), end - x);
          else
            palette->has_transparency = TRUE;
        }
    }
  palette->one_overflows |= own.count > MOST_CHOSEN;
}

static int
compare_leads (const void *a, const void *b)
{
  const Cell *first = a;
  const Cell *second = b;

  if (first->lead != second->lead)
    return first->lead > second->lead ? -1 : 1;
  return (first->colour > second->colour) - (first->colour < second->colour);
}

static liq_color
to_liq (guint32 colour)
{
  return (liq_color){ colour, colour >> 8, colour >> 16, 255 };
}

/* Gives how many cells are used, having put them first, the flattest foremost. */
static int
sort_cells (Cell *cells, double *out_total)
{
  int used = 0;

  for (int i = 0; i < N_CELLS; i++)
    if (cells[i].count > 0)
      {
        *out_total += (double) cells[i].count;
        cells[used++] = cells[i];
      }
  qsort (cells, used, sizeof *cells, compare_leads);
  return used;
}

static void
quantise (AnimColourTable *table, const Cell *cells, int used, double total)
{
  liq_attr *attributes = liq_attr_create ();
  liq_histogram *histogram = liq_histogram_create (attributes);
  g_autofree liq_histogram_entry *entries = g_new (liq_histogram_entry, used);
  liq_result *result = NULL;
  int n_flat = 0;

  for (; n_flat < MOST_FLAT && (double) cells[n_flat].lead >= total * FLAT_SHARE; n_flat++)
    anim_colour_table_add (table, cells[n_flat].colour);
  for (int i = n_flat; i < used; i++) /* counts are scaled so that their sum fits its integers */
    entries[i] =
        (liq_histogram_entry){ to_liq (cells[i].colour), 1 + (guint) ((double) cells[i].count / total * 1e7) };
  liq_set_max_colors (attributes, MOST_CHOSEN - n_flat);
  liq_set_speed (attributes, 3);
  if (liq_histogram_add_colors (histogram, attributes, entries + n_flat, used - n_flat, 0) == LIQ_OK
      && liq_histogram_quantize (histogram, attributes, &result) == LIQ_OK)
    {
      const liq_palette *chosen = liq_get_palette (result);

      for (guint i = 0; i < chosen->count; i++)
        anim_colour_table_add (table, OPAQUE | chosen->entries[i].b << 16 | chosen->entries[i].g << 8
                                          | chosen->entries[i].r);
      liq_result_destroy (result);
    }
  liq_histogram_destroy (histogram);
  liq_attr_destroy (attributes);
}

void
anim_gif_palette_choose (AnimGifPalette *palette)
{
  double total = 0;

  if (!palette->all_overflow && palette->table.count + palette->has_transparency <= 256)
    return;
  palette->table = (AnimColourTable){ 0 };
  if (!palette->one_overflows)
    return;

  int used = sort_cells (palette->cells, &total);

  if (used > MOST_CHOSEN)
    quantise (&palette->table, palette->cells, used, total);
  for (int i = 0; i < used && palette->table.count < MOST_CHOSEN; i++)
    anim_colour_table_add (&palette->table, palette->cells[i].colour);
  palette->nearest = g_malloc0 (1 << 24);
}

int
anim_gif_palette_get_colours (const AnimGifPalette *palette, const guint32 **out_colours)
{
  *out_colours = palette->table.colours;
  return palette->table.count;
}

gboolean
anim_gif_palette_has_transparency (const AnimGifPalette *palette)
{
  return palette->has_transparency;
}

static inline int
channel (guint32 colour, int which)
{
  return (int) (colour >> 8 * which & 0xff);
}

static guint32
find_nearest (AnimGifPalette *palette, guint32 colour)
{
  guint8 *known = &palette->nearest[colour & ~OPAQUE];

  if (*known == 0)
    {
      int best = G_MAXINT; /* a distance above an index, so that the loop is a plain minimum */

      for (int i = 0; i < palette->table.count; i++)
        {
          int r = channel (colour, 0) - channel (palette->table.colours[i], 0);
          int g = channel (colour, 1) - channel (palette->table.colours[i], 1);
          int b = channel (colour, 2) - channel (palette->table.colours[i], 2);

          best = MIN (best, (3 * r * r + 6 * g * g + 2 * b * b) << 8 | i);
        }
      *known = (best & 0xff) + 1;
    }
  return palette->table.colours[*known - 1];
}

/* Two colours of the palette, and how many 64ths of the second make the one wanted. */
typedef struct
{
  guint32 first, second;
  int share;
} Mix;

/* The second colour is the one found by going on past the one wanted, away from the nearest. */
static Mix
find_mix (AnimGifPalette *palette, guint32 colour)
{
  guint32 near = find_nearest (palette, colour);
  guint32 far = near;
  int along = 0;
  int length = 0;

  for (int reach = 1; palette->dither && near != colour && far == near && reach <= 8; reach *= 2)
    {
      guint32 beyond = 0;

      for (int c = 0; c < 3; c++)
        beyond |= CLAMP (channel (colour, c) + reach * (channel (colour, c) - channel (near, c)), 0, 255)
                  << 8 * c;
      far = find_nearest (palette, beyond);
    }
  for (int c = 0; c < 3; c++)
    {
      int step = channel (far, c) - channel (near, c);

      along += step * (channel (colour, c) - channel (near, c));
      length += step * step;
    }

  int share = length > 0 ? CLAMP ((64 * along + length / 2) / length, 0, 64) : 0;

  /* In one order whichever is nearer, or the pattern would turn over half way between them. */
  return near < far ? (Mix){ near, far, share } : (Mix){ far, near, 64 - share };
}

/* Bayer's 8 by 8 matrix. */
static inline int
threshold (int x, int y)
{
  int both = x ^ y;

  return (both & 1) << 5 | (y & 1) << 4 | (both & 2) << 2 | (y & 2) << 1 | (both & 4) >> 1 | (y & 4) >> 2;
}

void
anim_gif_palette_map (AnimGifPalette *palette, const AnimRows *from, const AnimRows *to, AnimRect area)
{
  guint32 last = 0;
  Mix mix = { 0 };

  for (int y = area.y; y < area.y + area.height; y++)
    {
      const guint32 *in = anim_rows_at (from, 0, y);
      guint32 *out = anim_rows_at (to, 0, y);

      for (int x = area.x; x < area.x + area.width; x++)
        {
          guint32 colour = flatten (in[x]);

          if (colour != last)
            mix = colour && palette->nearest ? find_mix (palette, colour) : (Mix){ colour };
          last = colour;
          out[x] = threshold (x, y) < mix.share ? mix.second : mix.first;
        }
    }
}
