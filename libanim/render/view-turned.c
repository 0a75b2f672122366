/* At a slant, a screen pixel is the average of a box of its own size that is centred on it but lies along the
 * picture's axes. That is the upright view's filter, so the two have the same sharpness and weight of line. */
#include "render/view-turned.h"

#include "base/identity.h"

/* Places in the picture have 32 bits of fraction. They are whole-number sums of steps from the corner, so a
 * pixel does not depend on the block that it is drawn in. */
#define SHIFT 32
#define ONE ((gint64) 1 << SHIFT)

/* As in view.c. */
#define WHOLE 256

#define MOST_TAPS 130    /* a side of 95 pixels shrinks to 1 at the least zoom */
#define GRID_STRENGTH 72 /* of WHOLE */

#define EVEN_LANES 0x0000ffff0000ffffU

/* One of the picture's axes. */
typedef struct
{
  gint64 start, across,
      down; /* the near side of the box of pixel 0, 0; and its steps along the screen's axes */
  gint64 box, end;
  gint64 gain; /* WHOLE / box, with 16 bits of fraction */
} Axis;

typedef struct
{
  int first, count, total;
  guint16 weights[MOST_TAPS];
} Taps;

static Axis
axis_new (int length, double zoom, double across, double down)
{
  double box = (double) ONE * length / anim_view_scale_length (length, zoom);

  return (Axis){ llround (box * (across + down - 1) / 2),
                 llround (box * across),
                 llround (box * down),
                 llround (box),
                 length * ONE,
                 llround (WHOLE * 65536.0 * ONE / box) };
}

static void
find_axes (const AnimFrame *frame, AnimView view, Axis *out_u, Axis *out_v)
{
  AnimPoint across = anim_view_unorient (view, (AnimPoint){ 1, 0 });
  AnimPoint down = anim_view_unorient (view, (AnimPoint){ 0, 1 });

  *out_u = axis_new (frame->width, view.zoom, across.x, down.x);
  *out_v = axis_new (frame->height, view.zoom, across.y, down.y);
}

static inline gint64
place_of (const Axis *axis, int x, int y)
{
  return axis->start + x * axis->across + y * axis->down;
}

/* How much of WHOLE lies in the first `length` of a box. */
static inline int
share_of (const Axis *axis, gint64 length)
{
  return (int) ((CLAMP (length, 0, axis->box) * axis->gain + (ONE << 15)) >> (SHIFT + 16));
}

/* The picture's pixels that an area of the screen reads, with `margin` screen pixels more on each side. */
static void
find_reach (const Axis *axis, AnimRect area, int margin, int *out_first, int *out_count)
{
  gint64 across = (area.width - 1) * axis->across;
  gint64 down = (area.height - 1) * axis->down;
  gint64 low = place_of (axis, area.x, area.y) + MIN (across, 0) + MIN (down, 0) - margin * axis->box;
  gint64 high = low + ABS (across) + ABS (down) + (2 * margin + 1) * axis->box;

  *out_first = (int) (low >> SHIFT);
  *out_count = (int) (high >> SHIFT) - *out_first + 1;
}

static AnimRect
find_source (const AnimFrame *frame, AnimView view, AnimRect area, int margin)
{
  AnimRect source;
  Axis u;
  Axis v;

  find_axes (frame, view, &u, &v);
  find_reach (&u, area, margin, &source.x, &source.width);
  find_reach (&v, area, margin, &source.y, &source.height);
  return anim_rect_intersect (source, (AnimRect){ 0, 0, frame->width, frame->height });
}

static AnimRect
map_rect (AnimPoint (*map) (AnimView, AnimPoint), AnimView view, AnimRect rect)
{
  AnimPoint low = { INFINITY, INFINITY };
  AnimPoint high = { -INFINITY, -INFINITY };

  for (int i = 0; i < 4; i++)
    {
      AnimPoint at = map (view, (AnimPoint){ rect.x + (i & 1) * rect.width, rect.y + (i >> 1) * rect.height });

      low = (AnimPoint){ floor (fmin (low.x, at.x)), floor (fmin (low.y, at.y)) };
      high = (AnimPoint){ ceil (fmax (high.x, at.x)), ceil (fmax (high.y, at.y)) };
    }
  return (AnimRect){ (int) low.x, (int) low.y, (int) (high.x - low.x), (int) (high.y - low.y) };
}

void
anim_turned_list_blocks (const AnimFrame *frame, AnimView view, AnimRect visible, GArray *areas)
{
  const int side = ANIM_VIEW_BLOCK;
  AnimRect scaled = { 0, 0, anim_view_scale_length (frame->width, view.zoom),
                      anim_view_scale_length (frame->height, view.zoom) };
  AnimRect bounds =
      map_rect (anim_view_orient, view, anim_rect_grow (scaled, anim_view_is_square (view) ? 0 : 2));
  AnimRect seen = anim_rect_intersect (bounds, visible);

  if (anim_rect_count (seen) == 0)
    return;
  for (int y = anim_floor_div (seen.y, side) * side; y < seen.y + seen.height; y += side)
    for (int x = anim_floor_div (seen.x, side) * side; x < seen.x + seen.width; x += side)
      {
        AnimRect area = anim_rect_intersect (bounds, (AnimRect){ x, y, side, side });

        if (anim_rect_count (find_source (frame, view, area, 1)) > 0)
          g_array_append_val (areas, area);
      }
}

guint64
anim_turned_get_block_key (const AnimFrame *frame, AnimView view, AnimRect area, gboolean pixel_grid)
{
  guint64 key = anim_key_mix_pair (0, (int) lround (view.degrees * 1e6), view.mirrored + 2 * pixel_grid);

  if (anim_view_is_square (view))
    return anim_key_mix (key,
                         anim_view_get_block_key (frame, view.zoom, map_rect (anim_view_unorient, view, area)));

  AnimRect source = find_source (frame, view, area, 0);

  for (int row = source.y / ANIM_TILE_SIZE;
       anim_rect_count (source) > 0 && row * ANIM_TILE_SIZE < source.y + source.height; row++)
    for (int column = source.x / ANIM_TILE_SIZE; column * ANIM_TILE_SIZE < source.x + source.width; column++)
      key = anim_key_mix (key, frame->tiles[row * frame->columns + column]->key);
  key = anim_key_mix_pair (anim_key_mix_pair (key, area.x, area.y), frame->width, frame->height);
  return anim_key_mix_pair (key, anim_view_scale_length (frame->width, view.zoom),
                            anim_view_scale_length (frame->height, view.zoom));
}

static guint32 *
draw_square (const AnimFrame *frame, AnimView view, AnimRect area)
{
  AnimRect from = map_rect (anim_view_unorient, view, area);
  guint32 *upright = g_bytes_unref_to_data (anim_view_draw_block (frame, view.zoom, from), &(gsize){ 0 });

  if (view.degrees == 0 && !view.mirrored)
    return upright;

  AnimPoint first = anim_view_unorient (view, (AnimPoint){ area.x + 0.5, area.y + 0.5 });
  AnimPoint across = anim_view_unorient (view, (AnimPoint){ 1, 0 });
  AnimPoint down = anim_view_unorient (view, (AnimPoint){ 0, 1 });
  const guint32 *in = upright + ((int) first.y - from.y) * from.width + (int) first.x - from.x;
  int step_x = (int) (across.y * from.width + across.x);
  int step_y = (int) (down.y * from.width + down.x);
  guint32 *pixels = g_new (guint32, anim_rect_count (area));

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      pixels[y * area.width + x] = in[y * step_y + x * step_x];
  g_free (upright);
  return pixels;
}

static inline const guint32 *
pixel_at (const AnimFrame *frame, guint x, guint y)
{
  return &frame->tiles[y / ANIM_TILE_SIZE * frame->columns + x / ANIM_TILE_SIZE]
              ->pixels[y % ANIM_TILE_SIZE * ANIM_TILE_SIZE + x % ANIM_TILE_SIZE];
}

/* B, R, G and A in 16 bits each, so that one multiplication weighs all four. */
static inline guint64
spread (guint32 pixel)
{
  return (pixel & 0x00ff00ff) | (guint64) (pixel & 0xff00ff00) << 24;
}

/* From B and G, and R and A, in 32 bits each and WHOLE * WHOLE times too large. */
static inline guint32
gather (guint64 blue_green, guint64 red_alpha)
{
  const guint64 half = 0x0000800000008000U;

  blue_green = (blue_green + half) >> 16;
  red_alpha = (red_alpha + half) >> 16;
  return (guint32) ((blue_green & 0xff) | (blue_green >> 24 & 0xff00) | (red_alpha & 0xff) << 16
                    | (red_alpha >> 8 & 0xff000000));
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

/* The same for a box that is on the picture and no larger than a pixel. Most lie in one flat colour. */
static inline guint32
average_four (const AnimFrame *frame, const Axis *u, const Axis *v, gint64 at_u, gint64 at_v)
{
  guint x = (guint) (at_u >> SHIFT);
  guint y = (guint) (at_v >> SHIFT);
  const guint32 *in = pixel_at (frame, x, y);
  gboolean one_tile = (x + 1) % ANIM_TILE_SIZE != 0 && (y + 1) % ANIM_TILE_SIZE != 0;
  guint32 right = one_tile ? in[1] : *pixel_at (frame, x + 1, y);
  guint32 below = one_tile ? in[ANIM_TILE_SIZE] : *pixel_at (frame, x, y + 1);
  guint32 beyond = one_tile ? in[ANIM_TILE_SIZE + 1] : *pixel_at (frame, x + 1, y + 1);

  if (((*in ^ right) | (*in ^ below) | (*in ^ beyond)) == 0)
    return *in;

  guint64 left = (guint64) share_of (u, (x + 1) * ONE - at_u);
  guint64 top = (guint64) share_of (v, (y + 1) * ONE - at_v);
  guint64 upper = spread (*in) * left + spread (right) * (WHOLE - left);
  guint64 lower = spread (below) * left + spread (beyond) * (WHOLE - left);

  return gather ((upper & EVEN_LANES) * top + (lower & EVEN_LANES) * (WHOLE - top),
                 (upper >> 16 & EVEN_LANES) * top + (lower >> 16 & EVEN_LANES) * (WHOLE - top));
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

static guint32 *
draw_slanted (const AnimFrame *frame, AnimView view, AnimRect area)
{
  guint32 *pixels = g_new (guint32, anim_rect_count (area));
  guint32 *out = pixels;
  Axis u;
  Axis v;

  find_axes (frame, view, &u, &v);

  gint64 small_until = u.box <= ONE && v.box <= ONE ? u.end - ONE : 0;

  for (int y = area.y; y < area.y + area.height; y++)
    {
      gint64 at_u = place_of (&u, area.x, y);
      gint64 at_v = place_of (&v, area.x, y);

      for (int x = area.x; x < area.x + area.width; x++, out++, at_u += u.across, at_v += v.across)
        if (lies_within (at_u, 0, small_until) && lies_within (at_v, 0, v.end - ONE))
          {
            guint32 pixel = average_four (frame, &u, &v, at_u, at_v);

            *out = pixel >= 0xff000000 ? pixel : put_on_checker (pixel, 255, x, y);
          }
        else if (lies_within (at_u, -2 * u.box, u.end + u.box) && lies_within (at_v, -2 * v.box, v.end + v.box))
          *out = draw_pixel (frame, &u, &v, x, y);
        else
          *out = 0;
    }
  return pixels;
}

/* How much of a box is on the line that takes the first screen pixel of each pixel of the picture. */
static inline int
share_of_line (const Axis *axis, gint64 place)
{
  gint64 past = place & (ONE - 1);

  return WHOLE - share_of (axis, MIN (past, ONE - past));
}

/* Moves the lines towards the middle grey, which shows on light and dark alike. */
static void
draw_pixel_grid (const AnimFrame *frame, AnimView view, AnimRect area, guint32 *pixels)
{
  Axis u;
  Axis v;

  find_axes (frame, view, &u, &v);
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++, pixels++)
      {
        int across = share_of_line (&u, place_of (&u, x, y));
        int down = share_of_line (&v, place_of (&v, x, y));
        guint64 weight = (guint64) MAX (across, down) * GRID_STRENGTH / WHOLE;

        if (weight > 0 && *pixels >= 0xff000000)
          {
            guint64 sum = spread (*pixels) * (WHOLE - weight) + spread (0xff808080) * weight;

            *pixels = gather ((sum & EVEN_LANES) * WHOLE, (sum >> 16 & EVEN_LANES) * WHOLE);
          }
      }
}

GBytes *
anim_turned_draw_block (const AnimFrame *frame, AnimView view, AnimRect area, gboolean pixel_grid)
{
  g_return_val_if_fail (view.zoom >= ANIM_MIN_ZOOM && view.zoom <= ANIM_MAX_ZOOM, NULL);

  guint32 *pixels = (anim_view_is_square (view) ? draw_square : draw_slanted) (frame, view, area);

  if (pixel_grid && view.zoom >= ANIM_PIXEL_GRID_ZOOM)
    draw_pixel_grid (frame, view, area, pixels);
  return g_bytes_new_take (pixels, anim_rect_count (area) * sizeof *pixels);
}
