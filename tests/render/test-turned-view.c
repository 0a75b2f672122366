#include "render/view-turned.h"
#include "support.h"

#define EVERYTHING ((AnimRect){ -100000, -100000, 200000, 200000 })

/* The blocks of a view, put together. */
typedef struct
{
  AnimRect area;
  guint32 *pixels;
} Screen;

static void
screen_clear (Screen *screen)
{
  g_free (screen->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Screen, screen_clear)

static guint32 *
at (const Screen *screen, int x, int y)
{
  g_assert_true (anim_rect_contains (screen->area, x, y));
  return &screen->pixels[(y - screen->area.y) * screen->area.width + x - screen->area.x];
}

static const AnimFrame *
frame_of (AnimFrameCache *cache, AnimDoc *doc, gboolean on_white)
{
  g_autoptr (AnimPlan) plan =
      anim_plan_new (doc, 0, &(AnimPlanOptions){ .matte = on_white ? &(AnimColour){ 1, 1, 1, 1 } : NULL });

  return anim_frame_cache_get (cache, plan, 1, NULL);
}

static GArray *
list_blocks (const AnimFrame *frame, AnimView view)
{
  GArray *areas = g_array_new (FALSE, FALSE, sizeof (AnimRect));

  anim_turned_list_blocks (frame, view, EVERYTHING, areas);
  return areas;
}

static Screen
show (const AnimFrame *frame, AnimView view, gboolean pixel_grid)
{
  g_autoptr (GArray) areas = list_blocks (frame, view);
  Screen screen = { 0 };

  for (guint i = 0; i < areas->len; i++)
    screen.area = anim_rect_unite (screen.area, g_array_index (areas, AnimRect, i));
  screen.pixels = g_new0 (guint32, anim_rect_count (screen.area));
  for (guint i = 0; i < areas->len; i++)
    {
      AnimRect area = g_array_index (areas, AnimRect, i);
      g_autoptr (GBytes) block = anim_turned_draw_block (frame, view, area, pixel_grid);

      for (int y = 0; y < area.height; y++)
        memcpy (at (&screen, area.x, area.y + y),
                (const guint32 *) g_bytes_get_data (block, NULL) + y * area.width, (gsize) area.width * 4);
    }
  return screen;
}

/* One pixel wide, at x = 41. */
static AnimDoc *
line_new (void)
{
  g_autoptr (AnimDoc) blank = test_doc_parse ("x");

  return test_paint (blank, (AnimCursor){ 0, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (1),
                     SAMPLES ({ 41.5, -9, 1 }, { 41.5, 200, 1 }), NULL);
}

static void
test_square_views_have_the_upright_pixels (void)
{
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (G_MAXSIZE);
  g_autoptr (AnimDoc) doc = test_random_doc (4);
  const AnimFrame *frame = frame_of (cache, doc, FALSE);
  g_auto (Screen) upright = show (frame, (AnimView){ 1.73 }, FALSE);

  for (int i = 1; i < 8; i++)
    {
      AnimView view = { 1.73, remainder ((i >> 1) * 90, 360), i % 2 };
      g_auto (Screen) screen = show (frame, view, FALSE);

      g_assert_cmpuint (anim_rect_count (screen.area), ==, anim_rect_count (upright.area));
      for (int y = 0; y < upright.area.height; y++)
        for (int x = 0; x < upright.area.width; x++)
          {
            AnimPoint to = anim_view_orient (view, (AnimPoint){ x + 0.5, y + 0.5 });

            g_assert_cmphex (*at (&screen, (int) floor (to.x), (int) floor (to.y)), ==, *at (&upright, x, y));
          }
    }
}

/* One channel's average over a box of the picture, in plain floating point. */
static double
average (const AnimFrame *frame, AnimPoint low, AnimPoint high, int shift)
{
  double sum = 0;

  for (int y = (int) low.y; y < high.y; y++)
    for (int x = (int) low.x; x < high.x; x++)
      sum += (frame->tiles[y / 64 * frame->columns + x / 64]->pixels[y % 64 * 64 + x % 64] >> shift & 0xff)
             * (fmin (x + 1, high.x) - fmax (x, low.x)) * (fmin (y + 1, high.y) - fmax (y, low.y));
  return sum / (high.x - low.x) / (high.y - low.y);
}

static void
check_pixel (const AnimFrame *frame, const AnimViewport *port, guint32 pixel, int x, int y)
{
  AnimPoint centre = anim_viewport_to_picture (port, (AnimPoint){ x + 0.5, y + 0.5 });
  AnimPoint half = { 0.5 * frame->width / anim_view_scale_length (frame->width, port->view.zoom),
                     0.5 * frame->height / anim_view_scale_length (frame->height, port->view.zoom) };
  AnimPoint low = { centre.x - half.x, centre.y - half.y };
  AnimPoint high = { centre.x + half.x, centre.y + half.y };

  for (int shift = 0; shift < 24; shift += 8)
    g_assert_cmpuint (pixel >> shift & 0xff, <=, pixel >> 24);
  if (low.x < 0 || low.y < 0 || high.x > frame->width || high.y > frame->height)
    return;
  g_assert_cmpuint (pixel >> 24, ==, 255);
  for (int shift = 0; shift < 24; shift += 8)
    g_assert_cmpfloat_with_epsilon (pixel >> shift & 0xff,
                                    average (frame, low, high, shift)
                                        + anim_view_checker_at (x, y)
                                              * (1 - average (frame, low, high, 24) / 255),
                                    2);
}

/* Which also means that there are no seams or holes. */
static void
test_slanted_pixels_are_averages (void)
{
  static const AnimView views[] = {
    { 0.13, 15 },     { 0.27, 60 }, { 0.4, -20 },        { 0.5, -133, TRUE },
    { 0.999, 0.001 }, { 1, 45 },    { 2.73, 179, TRUE }, { ANIM_MIN_ZOOM, 30 }
  };
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (G_MAXSIZE);

  for (guint32 i = 0; i < 3 * G_N_ELEMENTS (views); i++)
    {
      g_autoptr (AnimDoc) doc = test_random_doc (i);
      const AnimFrame *frame = frame_of (cache, doc, FALSE);
      AnimViewport port = { views[i / 3], frame->width, frame->height };
      g_auto (Screen) screen = show (frame, port.view, FALSE);

      for (int y = screen.area.y; y < screen.area.y + screen.area.height; y++)
        for (int x = screen.area.x; x < screen.area.x + screen.area.width; x++)
          check_pixel (frame, &port, *at (&screen, x, y), x, y);
    }
}

static void
test_thin_lines_keep_their_weight (void)
{
  static const double zooms[] = { 0.2, 0.37, 0.5, 1, 2.73 };
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (G_MAXSIZE);
  g_autoptr (AnimDoc) doc = line_new ();

  for (gsize i = 0; i < 4 * G_N_ELEMENTS (zooms); i++)
    {
      double zoom = zooms[i / 4];
      g_auto (Screen) screen =
          show (frame_of (cache, doc, TRUE), (AnimView){ zoom, 7 + 23 * (double) (i % 4) }, FALSE);
      double ink = 0;

      for (gsize p = 0; p < anim_rect_count (screen.area); p++)
        ink += screen.pixels[p] >> 24 == 255 ? (255 - (screen.pixels[p] & 0xff)) / 255.0 : 0;
      g_assert_cmpfloat_with_epsilon (ink / (zoom * zoom * TEST_HEIGHT), 1, 0.08);
    }
}

static void
test_only_touched_blocks_change (void)
{
  const AnimView view = { 8, 33, TRUE };
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (G_MAXSIZE);
  g_autoptr (AnimDoc) doc = line_new ();
  g_autoptr (AnimDoc) dotted = test_paint (doc, (AnimCursor){ 0, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (60),
                                           SAMPLES ({ 96, 96, 1 }), NULL);
  g_autoptr (AnimFrameCache) other = anim_frame_cache_new (G_MAXSIZE);
  const AnimFrame *before = frame_of (cache, doc, TRUE);
  const AnimFrame *after = frame_of (other, dotted, TRUE);
  g_autoptr (GArray) areas = list_blocks (before, view);
  guint changed = 0;

  for (guint i = 0; i < areas->len; i++)
    {
      AnimRect area = g_array_index (areas, AnimRect, i);
      g_autoptr (GBytes) old = anim_turned_draw_block (before, view, area, TRUE);
      g_autoptr (GBytes) new = anim_turned_draw_block (after, view, area, TRUE);
      guint64 key = anim_turned_get_block_key (before, view, area, TRUE);

      g_assert_cmpuint (key, !=, anim_turned_get_block_key (before, view, area, FALSE));
      if (key == anim_turned_get_block_key (after, view, area, TRUE))
        g_assert_true (g_bytes_equal (old, new));
      else
        changed++;
    }
  g_assert_cmpuint (changed, >, 0);
  g_assert_cmpuint (changed, <, areas->len / 3);
}

static void
test_pixel_grid (void)
{
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (G_MAXSIZE);
  g_autoptr (AnimDoc) doc = line_new ();
  const AnimFrame *frame = frame_of (cache, doc, TRUE);
  g_auto (Screen) plain = show (frame, (AnimView){ 8 }, FALSE);
  g_auto (Screen) ruled = show (frame, (AnimView){ 8 }, TRUE);
  g_auto (Screen) too_small = show (frame, (AnimView){ 6 }, TRUE);

  for (int y = 180; y < 200; y++)
    for (int x = 0; x < plain.area.width; x++)
      g_assert_cmpint (*at (&ruled, x, y) != *at (&plain, x, y), ==, x % 8 == 0 || y % 8 == 0);
  g_assert_cmphex (*at (&too_small, 6, 6), ==, 0xffffffff);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/turned/square", test_square_views_have_the_upright_pixels);
  g_test_add_func ("/turned/averages", test_slanted_pixels_are_averages);
  g_test_add_func ("/turned/thin-lines", test_thin_lines_keep_their_weight);
  g_test_add_func ("/turned/keys", test_only_touched_blocks_change);
  g_test_add_func ("/turned/pixel-grid", test_pixel_grid);
  return g_test_run ();
}
