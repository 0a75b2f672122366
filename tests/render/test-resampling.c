/* The quality of the projection, which transform masks, the camera and file layers share. */
#include "effect/projection.h"
#include "support.h"

#define SIZE ANIM_TILE_SIZE
#define GREY(level) ((AnimPixel){ level, level, level, ANIM_ONE })

static AnimSurface *
picture_new (AnimRect area, AnimPixel (*pixel_at) (int x, int y))
{
  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (area));

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      pixels[y * area.width + x] = pixel_at (area.x + x, area.y + y);
  return anim_surface_new_from_pixels (pixels, area, NULL);
}

/* The tile at the origin. Consumes effect. */
static void
draw (AnimEffect *effect, AnimSurface *picture, AnimPixel *out_pixels)
{
  AnimRect extent;

  g_assert_true (anim_surface_read_extent (picture, &extent, NULL));
  g_assert_true (effect->class->prepare (effect, extent, &extent, NULL));
  g_assert_true (effect->class->draw (effect, &picture, anim_tile_area (0, 0), out_pixels, NULL));
  anim_effect_free (effect);
}

/* Takes the origin to a point near the middle of that tile. */
static void
project (AnimSurface *picture, double scale, double turn, double shift, AnimSampling sampling,
         AnimPixel *out_pixels)
{
  AnimMatrix matrix =
      anim_matrix_then (anim_matrix_then (anim_matrix_scale (scale, scale), anim_matrix_turn (turn)),
                        anim_matrix_move (SIZE / 2.0 + shift, SIZE / 2.0 + shift));

  draw (anim_projection_new (&matrix, sampling), picture, out_pixels);
}

static AnimPixel
orange (int x, int y)
{
  return (AnimPixel){ ANIM_ONE, ANIM_ONE / 2, 0, ANIM_ONE };
}

static AnimPixel
checker (int x, int y)
{
  return GREY ((x + y) & 1 ? ANIM_ONE : 0);
}

static AnimPixel
hairline (int x, int y)
{
  return GREY (x == 0 ? ANIM_ONE : 0);
}

static AnimPixel
numbered (int x, int y)
{
  return (AnimPixel){ (guint16) (16000 + 100 * x), (guint16) (16000 + 100 * y), (x ^ y) & 1 ? ANIM_ONE : 0,
                      ANIM_ONE };
}

static void
test_no_dark_fringes (void)
{
  static const double scales[] = { 0.1, 0.7, 1, 1.3 };
  g_autoptr (AnimSurface) square = picture_new ((AnimRect){ -20, -20, 40, 40 }, orange);
  AnimPixel out[ANIM_TILE_PIXELS];

  for (int run = 0; run < 16; run++)
    {
      int n_soft = 0;

      project (square, scales[run / 4], run & 1 ? 0.4 : 0, 0.37,
               run & 2 ? ANIM_SAMPLING_LINEAR : ANIM_SAMPLING_SMOOTH, out);
      for (int i = 0; i < ANIM_TILE_PIXELS; i++)
        {
          g_assert_cmpint (out[i].r, ==, out[i].a);
          g_assert_cmpint (ABS (2 * out[i].g - out[i].a), <=, 1);
          g_assert_cmpint (out[i].a, <=, ANIM_ONE);
          n_soft += out[i].a > 0 && out[i].a < ANIM_ONE;
        }
      g_assert_true (n_soft > 0 || run < 4);
    }
}

static void
test_no_shimmer (void)
{
  static const double scales[] = { 0.47, 0.3, 0.15, 0.06 };
  g_autoptr (AnimSurface) fine = picture_new ((AnimRect){ -820, -820, 1640, 1640 }, checker);
  g_autoptr (AnimSurface) line = picture_new ((AnimRect){ -820, -820, 1640, 1640 }, hairline);
  AnimPixel out[ANIM_TILE_PIXELS];

  for (int run = 0; run < 16; run++)
    {
      double scale = scales[run / 4];
      double light = 0;

      project (fine, scale, run & 1 ? 0.4 : 0, run % 4 * 0.23, ANIM_SAMPLING_SMOOTH, out);
      for (int i = 0; i < ANIM_TILE_PIXELS; i++)
        g_assert_cmpfloat_with_epsilon (out[i].g, ANIM_ONE / 2.0, ANIM_ONE / 255.0);

      /* A thin line keeps its weight wherever it falls, but for the filter's dip below black. */
      project (line, scale, 0, run % 4 * 0.23, ANIM_SAMPLING_SMOOTH, out);
      for (int x = 0; x < SIZE; x++)
        light += out[x].g;
      g_assert_cmpfloat_with_epsilon (light / ANIM_ONE / scale, 1.06, 0.08);
    }
}

static void
test_whole_pixels_stay_sharp (void)
{
  g_autoptr (AnimSurface) picture = picture_new ((AnimRect){ -50, -50, 100, 100 }, numbered);
  AnimPixel moved[ANIM_TILE_PIXELS];
  AnimPixel turned[ANIM_TILE_PIXELS];

  project (picture, 1, 0, 3, ANIM_SAMPLING_SMOOTH, moved);
  project (picture, 1, G_PI_2, 0, ANIM_SAMPLING_SMOOTH, turned);
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    {
      g_assert_cmphex (anim_pixel_bits (moved[i]), ==,
                       anim_pixel_bits (numbered (i % SIZE - 35, i / SIZE - 35)));
      g_assert_cmphex (anim_pixel_bits (turned[i]), ==,
                       anim_pixel_bits (numbered (i / SIZE - 32, 31 - i % SIZE)));
    }
}

static void
test_nearest (void)
{
  g_autoptr (AnimSurface) picture = picture_new ((AnimRect){ -50, -50, 100, 100 }, numbered);
  AnimPixel out[ANIM_TILE_PIXELS];

  project (picture, 3, 0, 0, ANIM_SAMPLING_NEAREST, out);
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    g_assert_cmphex (
        anim_pixel_bits (out[i]), ==,
        anim_pixel_bits (numbered (anim_floor_div (i % SIZE - 32, 3), anim_floor_div (i / SIZE - 32, 3))));
  project (picture, 1.7, 0.3, 0.2, ANIM_SAMPLING_NEAREST, out);
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    g_assert_true (out[i].r % 100 == 0 && out[i].g % 100 == 0 && out[i].b % ANIM_ONE == 0);
}

/* A ramp shows where each pixel was read from. */
static void
test_nothing_drifts (void)
{
  static const double scales[] = { 0.08, 0.6, 1, 2.5 };
  g_autoptr (AnimSurface) picture = picture_new ((AnimRect){ -128, -128, 256, 256 }, numbered);
  AnimPixel out[ANIM_TILE_PIXELS];

  for (int run = 0; run < 8; run++)
    {
      double scale = scales[run / 2];
      AnimPoint from = anim_point_turn ((AnimPoint){ 1.2 / scale, -0.8 / scale }, run & 1 ? -0.5 : 0);

      project (picture, scale, run & 1 ? 0.5 : 0, 0.3, ANIM_SAMPLING_SMOOTH, out);
      g_assert_cmpfloat_with_epsilon ((out[31 * SIZE + 33].r - 16000) / 100.0 + 0.5, from.x,
                                      0.02 / scale + 0.01);
      g_assert_cmpfloat_with_epsilon ((out[31 * SIZE + 33].g - 16000) / 100.0 + 0.5, from.y,
                                      0.02 / scale + 0.01);
    }
}

static void
test_stretch_has_solid_edges (void)
{
  static const int sides[] = { 3, 700 };
  AnimRect to = { 5, 7, 40, 30 };
  AnimPixel out[ANIM_TILE_PIXELS];

  for (gsize s = 0; s < G_N_ELEMENTS (sides); s++)
    {
      g_autoptr (AnimSurface) picture = picture_new ((AnimRect){ 0, 0, sides[s], sides[s] }, orange);

      draw (anim_projection_new_stretch (sides[s], sides[s], to, ANIM_SAMPLING_SMOOTH), picture, out);
      for (int i = 0; i < ANIM_TILE_PIXELS; i++)
        g_assert_cmphex (anim_pixel_bits (out[i]), ==,
                         anim_rect_contains (to, i % SIZE, i / SIZE) ? anim_pixel_bits (orange (0, 0)) : 0);
    }
}

/* Every build of the kernels gives the same bits, and the upright one agrees with the general one. */
static void
test_kernels_agree (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  AnimPixel source[ANIM_TILE_PIXELS];
  AnimPixel out[2][2][ANIM_TILE_PIXELS];
  g_autofree AnimProbe *probes = g_new (AnimProbe, ANIM_TILE_PIXELS);

  for (int round = 0; round < 120; round++)
    {
      AnimPatch patch = { { -9, -20, SIZE, SIZE }, source, test_random_pixel (random) };
      AnimPoint step = { g_rand_double_range (random, -1.5, 1.5), g_rand_double_range (random, 0.2, 3) };
      AnimProbe first = { { g_rand_double_range (random, 0, 40), -30.3 }, { fabs (step.x), step.y } };

      for (int i = 0; i < ANIM_TILE_PIXELS; i++)
        {
          int row = i / SIZE;

          source[i] = test_random_pixel (random);
          probes[i] =
              (AnimProbe){ { first.at.x + i % SIZE * step.x, first.at.y + row * step.y }, first.spread };
        }
      for (AnimCpuLevel level = 0; level <= anim_cpu_detect (); level++)
        {
          anim_kernels_get_for_level (level)->sample (out[level > 0][0], &patch, round % 2, probes,
                                                      ANIM_TILE_PIXELS);
          anim_kernels_get_for_level (level)->sample_upright (out[level > 0][1], &patch, round % 2, &first,
                                                              step);
          g_assert_cmpmem (out[level > 0], sizeof out[0], out[0], sizeof out[0]);
        }
      for (int i = 0; i < ANIM_TILE_PIXELS; i++)
        {
          g_assert_cmphex (anim_pixel_bits (out[0][0][i]), ==,
                           anim_pixel_bits (anim_pixel_make_valid (out[0][0][i])));
          g_assert_cmpint (ABS (out[0][0][i].g - out[0][1][i].g), <=, 1);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/resampling/no-dark-fringes", test_no_dark_fringes);
  g_test_add_func ("/resampling/no-shimmer", test_no_shimmer);
  g_test_add_func ("/resampling/whole-pixels", test_whole_pixels_stay_sharp);
  g_test_add_func ("/resampling/nearest", test_nearest);
  g_test_add_func ("/resampling/no-drift", test_nothing_drifts);
  g_test_add_func ("/resampling/stretch", test_stretch_has_solid_edges);
  g_test_add_func ("/resampling/kernels", test_kernels_agree);
  return g_test_run ();
}
