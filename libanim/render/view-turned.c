#include "render/view-turned.h"

#include "base/identity.h"
#include "render/view-slanted.h"

#define GRID_STRENGTH 36 /* of WHOLE */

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
  guint32 *pixels = g_new0 (guint32, anim_rect_count (area));

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      pixels[y * area.width + x] = in[y * step_y + x * step_x];
  g_free (upright);
  return pixels;
}

/* How much of a box is on the line that takes the first screen pixel of each pixel of the picture. */
static inline int
share_of_line (const Axis *axis, gint64 place)
{
  gint64 past = place & (ONE - 1);

  return WHOLE - share_of (axis, MIN (past, ONE - past));
}

/* The lines darken what is light and lighten what is dark, so they show on every colour. */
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
            gboolean is_light =
                3 * (*pixels >> 16 & 0xff) + 6 * (*pixels >> 8 & 0xff) + (*pixels & 0xff) > 10 * 127;
            guint64 sum =
                spread (*pixels) * (WHOLE - weight) + spread (is_light ? 0xff000000 : 0xffffffff) * weight;

            *pixels = gather ((sum & EVEN_LANES) * WHOLE, (sum >> 16 & EVEN_LANES) * WHOLE);
          }
      }
}

GBytes *
anim_turned_draw_block (const AnimFrame *frame, AnimView view, AnimRect area, gboolean pixel_grid)
{
  g_return_val_if_fail (view.zoom >= ANIM_MIN_ZOOM && view.zoom <= ANIM_MAX_ZOOM, NULL);

  guint32 *pixels = (anim_view_is_square (view) ? draw_square : anim_view_draw_slanted) (frame, view, area);

  if (pixel_grid && view.zoom >= ANIM_PIXEL_GRID_ZOOM)
    draw_pixel_grid (frame, view, area, pixels);
  return g_bytes_new_take (pixels, anim_rect_count (area) * sizeof *pixels);
}
