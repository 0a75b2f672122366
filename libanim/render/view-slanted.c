/* At a slant, a screen pixel is the average of a box of its own size that is centred on it but lies along the
 * picture's axes. That is the upright view's filter, so the two have the same sharpness and weight of line. */
#include "render/view-slanted.h"

#define MOST_TAPS 130 /* a side of 95 pixels shrinks to 1 at the least zoom */
#define MOST_FEW 5    /* taps a side for which the loops are unrolled */

typedef struct
{
  int first, count, total;
  guint16 weights[MOST_TAPS];
} Taps;

static inline const guint32 *
pixel_at (const AnimFrame *frame, guint x, guint y)
{
  return &frame->tiles[y / ANIM_TILE_SIZE * frame->columns + x / ANIM_TILE_SIZE]
              ->pixels[y % ANIM_TILE_SIZE * ANIM_TILE_SIZE + x % ANIM_TILE_SIZE];
}

/* Whatever of the box lies off the picture is left out of the total. */
static inline void
find_taps (const Axis *axis, gint64 place, Taps *out_taps)
{
  int start = share_of (axis, -place);
  int before = start;

  out_taps->first = (int) (MAX (place, 0) >> SHIFT);
  out_taps->count = (int) ((MIN (place + axis->box, axis->end) - 1) >> SHIFT) - out_taps->first + 1;
  for (int i = 0; i < out_taps->count; i++)
    {
      int until = share_of (axis, (out_taps->first + i + 1) * ONE - place);

      out_taps->weights[i] = (guint16) (until - before);
      before = until;
    }
  out_taps->total = before - start;
}

static inline guint32
average (const AnimFrame *frame, const Taps *columns, const Taps *rows)
{
  guint64 blue_green = 0;
  guint64 red_alpha = 0;

  for (int y = 0; y < rows->count; y++)
    {
      const guint32 *in = NULL;
      guint64 sum = 0;

      for (int x = 0; x < columns->count; x++)
        {
          if (x == 0 || (guint) (columns->first + x) % ANIM_TILE_SIZE == 0)
            in = pixel_at (frame, columns->first + x, rows->first + y);
          sum += spread (*in++) * columns->weights[x];
        }
      blue_green += (sum & EVEN_LANES) * rows->weights[y];
      red_alpha += (sum >> 16 & EVEN_LANES) * rows->weights[y];
    }
  return gather (blue_green, red_alpha);
}

/* The same for a box within the n by n pixels from `in`, which are in one tile. n is a constant, so the loops
 * unroll. Most boxes of a drawing lie in one flat colour. */
G_ALWAYS_INLINE static inline guint32
average_few (const guint32 *in, const int n, const Axis *u, const Axis *v, gint64 at_u, gint64 at_v)
{
  guint64 columns[MOST_FEW];
  guint64 blue_green = 0;
  guint64 red_alpha = 0;
  guint32 differences = 0;

  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++)
      differences |= in[y * ANIM_TILE_SIZE + x] ^ *in;
  if (differences == 0)
    return *in;
  for (int x = 0, before = 0; x < n; before += (int) columns[x++])
    columns[x] = (guint64) ((x == n - 1 ? WHOLE : share_of (u, (x + 1) * ONE - (at_u & (ONE - 1)))) - before);
  for (int y = 0, before = 0; y < n; y++)
    {
      int until = y == n - 1 ? WHOLE : share_of (v, (y + 1) * ONE - (at_v & (ONE - 1)));
      guint64 sum = 0;

      for (int x = 0; x < n; x++)
        sum += spread (in[y * ANIM_TILE_SIZE + x]) * columns[x];
      blue_green += (sum & EVEN_LANES) * (guint64) (until - before);
      red_alpha += (sum >> 16 & EVEN_LANES) * (guint64) (until - before);
      before = until;
    }
  return gather (blue_green, red_alpha);
}

/* How much of a box lies within a screen pixel of the picture. */
static inline int
share_near (const Axis *axis, gint64 place)
{
  return share_of (axis, axis->end + axis->box - place) - share_of (axis, -axis->box - place);
}

/* cover is how much of the pixel is picture, of 255. */
static inline guint32
put_on_checker (guint32 pixel, guint32 cover, int x, int y)
{
  return ((pixel & 0xffffff) + (anim_view_checker_at (x, y) * (cover - (pixel >> 24)) + 127) / 255 * 0x010101)
         | cover << 24;
}

static guint32
draw_pixel (const AnimFrame *frame, const Axis *u, const Axis *v, int x, int y)
{
  const int all = WHOLE * WHOLE;
  gint64 at_u = place_of (u, x, y);
  gint64 at_v = place_of (v, x, y);
  Taps columns;
  Taps rows;

  find_taps (u, at_u, &columns);
  find_taps (v, at_v, &rows);

  int on = columns.total * rows.total;
  guint32 pixel =
      on > 0 ? put_on_checker (average (frame, &columns, &rows), (guint32) (on * 255 + all / 2) / all, x, y)
             : 0;

  if (on == all)
    return pixel;
  return pixel
         + ((guint32) (share_near (u, at_u) * share_near (v, at_v) - on) * ANIM_VIEW_EDGE_ALPHA / all << 24);
}

static inline gboolean
lies_within (gint64 place, gint64 from, gint64 until)
{
  return place >= from && place < until;
}

/* Whether a box is on the picture, and the n pixels from its start are in one tile. */
static inline gboolean
has_few (const Axis *axis, gint64 place, int n)
{
  return lies_within (place, 0, axis->end - axis->box)
         && (place >> SHIFT & (ANIM_TILE_SIZE - 1)) <= ANIM_TILE_SIZE - n;
}

/* No box reaches more than n pixels a side; or n is 0. */
G_ALWAYS_INLINE static inline void
draw_rows (const AnimFrame *frame, const Axis *u, const Axis *v, AnimRect area, guint32 *out, const int n)
{
  for (int y = area.y; y < area.y + area.height; y++)
    {
      gint64 at_u = place_of (u, area.x, y);
      gint64 at_v = place_of (v, area.x, y);

      for (int x = area.x; x < area.x + area.width; x++, out++, at_u += u->across, at_v += v->across)
        if (n > 0 && has_few (u, at_u, n) && has_few (v, at_v, n))
          {
            guint32 pixel = average_few (pixel_at (frame, (guint) (at_u >> SHIFT), (guint) (at_v >> SHIFT)), n,
                                         u, v, at_u, at_v);

            *out = pixel >= 0xff000000 ? pixel : put_on_checker (pixel, 255, x, y);
          }
        else if (lies_within (at_u, -2 * u->box, u->end + u->box)
                 && lies_within (at_v, -2 * v->box, v->end + v->box))
          *out = draw_pixel (frame, u, v, x, y);
        else
          *out = 0;
    }
}

guint32 *
anim_view_draw_slanted (const AnimFrame *frame, AnimView view, AnimRect area)
{
  guint32 *pixels = g_new (guint32, anim_rect_count (area));
  Axis u;
  Axis v;

  find_axes (frame, view, &u, &v);
  switch ((MAX (u.box, v.box) - 1) / ONE + 2)
    {
    case 2:
      draw_rows (frame, &u, &v, area, pixels, 2);
      break;
    case 3:
      draw_rows (frame, &u, &v, area, pixels, 3);
      break;
    case 4:
      draw_rows (frame, &u, &v, area, pixels, 4);
      break;
    case MOST_FEW:
      draw_rows (frame, &u, &v, area, pixels, MOST_FEW);
      break;
    default:
      draw_rows (frame, &u, &v, area, pixels, 0);
    }
  return pixels;
}
