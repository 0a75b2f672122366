#include "render/viewport.h"

static const double angles[] = { 0, 15, 90, 133.3, 180, -90, -0.01 };

static void
assert_near (AnimPoint a, AnimPoint b, double within)
{
  g_assert_cmpfloat (hypot (a.x - b.x, a.y - b.y), <=, within);
}

static AnimViewport
port_new (double zoom, double degrees, gboolean mirrored)
{
  AnimViewport port = { { 1, degrees, mirrored }, 1920, 1080, { 1001, 700 } };
  AnimPoint middle = { port.size.x / 2, port.size.y / 2 };

  anim_viewport_fit (&port);
  anim_viewport_move (&port, (AnimView){ zoom, degrees, mirrored }, middle, middle);
  return port;
}

static void
test_mappings_are_inverses (void)
{
  const AnimPoint point = { 123.25, -77.5 };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (angles); i++)
    {
      AnimViewport port = port_new (0.37 * (double) (i + 1), angles[i / 2], i % 2 == 1);

      assert_near (anim_viewport_to_picture (&port, anim_viewport_to_screen (&port, point)), point, 1e-9);
      assert_near (anim_viewport_to_screen (&port, (AnimPoint){ 960, 540 }), (AnimPoint){ 500.5, 350 }, 0.71);
    }

  AnimViewport turned = { { 2, 90, TRUE }, 100, 100, { 500, 500 }, { 300, 300 } };

  assert_near (anim_viewport_to_screen (&turned, (AnimPoint){ 10, 1 }), (AnimPoint){ 298, 280 }, 0);
}

static void
test_mirror_swaps_the_screens_sides (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (angles); i++)
    {
      AnimViewport port = port_new (3, angles[i], FALSE);
      AnimPoint held = anim_viewport_to_picture (&port, (AnimPoint){ 100, 50 });

      anim_viewport_mirror (&port);
      assert_near (anim_viewport_to_screen (&port, held), (AnimPoint){ 901, 50 }, 1e-9);
      anim_viewport_mirror (&port);
      assert_near (anim_viewport_to_screen (&port, held), (AnimPoint){ 100, 50 }, 1e-9);
    }
}

static void
test_turning_back_is_upright (void)
{
  AnimViewport port = port_new (1, 0, FALSE);
  const AnimViewport before = port;

  for (int i = 0; i < 3600; i++)
    anim_viewport_move (&port, (AnimView){ 1, port.view.degrees + 0.1 }, (AnimPoint){ 7, 9 },
                        (AnimPoint){ 7, 9 });
  g_assert_cmpfloat (port.view.degrees, ==, 0);
  assert_near (anim_viewport_get_drawn_corner (&port), anim_viewport_get_drawn_corner (&before), 0);
  g_assert_cmpfloat (anim_view_snap_turn (-2.5), ==, 0);
  g_assert_cmpfloat (anim_view_snap_turn (92), ==, 90);
  g_assert_cmpfloat (anim_view_snap_turn (5), ==, 5);
}

static void
test_fit_shows_every_corner (void)
{
  for (gsize i = 0; i < 4 * G_N_ELEMENTS (angles); i++)
    {
      AnimViewport port = port_new (9, angles[i / 4], TRUE);

      anim_viewport_fit (&port);

      AnimPoint at = anim_viewport_to_screen (&port, (AnimPoint){ i & 1 ? 1920 : 0, i & 2 ? 1080 : 0 });

      g_assert_true (at.x > 14 && at.x < 987 && at.y > 14 && at.y < 686);
    }
}

static gboolean
is_in_sight (const AnimViewport *port)
{
  for (int y = 0; y <= 700; y += 4)
    for (int x = 0; x <= 1000; x += 4)
      {
        AnimPoint at = anim_viewport_to_picture (port, (AnimPoint){ x, y });

        if (at.x > 0 && at.y > 0 && at.x < port->width && at.y < port->height)
          return TRUE;
      }
  return FALSE;
}

static void
test_a_pan_cannot_lose_the_picture (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 300; i++)
    {
      AnimViewport port = port_new (exp2 (g_rand_double_range (random, -4, 7)), i * 7, i % 2);
      AnimPoint centred = port.corner;

      anim_viewport_keep_in_sight (&port);
      assert_near (port.corner, centred, 1e-6);
      port.corner.x += g_rand_double_range (random, -3000, 3000) * port.view.zoom;
      port.corner.y += g_rand_double_range (random, -3000, 3000) * port.view.zoom;
      anim_viewport_keep_in_sight (&port);
      g_assert_true (is_in_sight (&port));
    }
}

static AnimViewport
move_fingers (AnimPinch *pinch, AnimPoint *fingers, AnimPoint middle, double span, double degrees)
{
  const AnimPoint before[2] = { fingers[0], fingers[1] };
  AnimPoint half = anim_point_turn ((AnimPoint){ span / 2, 0 }, degrees * G_PI / 180);

  fingers[0] = (AnimPoint){ middle.x - half.x, middle.y - half.y };
  fingers[1] = (AnimPoint){ middle.x + half.x, middle.y + half.y };
  return anim_pinch_follow (pinch, before, fingers);
}

static void
test_pinch (void)
{
  AnimPoint fingers[2] = { { 250, 200 }, { 350, 200 } };
  AnimPinch pinch = { port_new (1, 0, TRUE), { 300, 200 }, 1 };
  AnimPoint held = anim_viewport_to_picture (&pinch.start, pinch.anchor);
  AnimViewport port = move_fingers (&pinch, fingers, (AnimPoint){ 400, 260 }, 200, 8);

  g_assert_cmpfloat_with_epsilon (port.view.zoom, 2, 1e-9);
  g_assert_cmpfloat (port.view.degrees, ==, 0); /* an unsteady pinch does not turn it */
  assert_near (anim_viewport_to_screen (&port, held), (AnimPoint){ 400, 260 }, 1.5);
  port = move_fingers (&pinch, fingers, (AnimPoint){ 100, 100 }, 50, 50);
  g_assert_cmpfloat_with_epsilon (port.view.degrees, 40, 1e-6);
  assert_near (anim_viewport_to_screen (&port, held), (AnimPoint){ 100, 100 }, 1.5);
  g_assert_cmpfloat (move_fingers (&pinch, fingers, (AnimPoint){ 100, 100 }, 50, 12).view.degrees, ==, 0);
  g_assert_cmpfloat_with_epsilon (move_fingers (&pinch, fingers, (AnimPoint){ 9, 9 }, 0, 0).view.zoom, 0.5,
                                  1e-9);
  g_assert_cmpfloat (anim_pinch_step (&pinch, (AnimPoint){ 0 }, 1e6, 0).view.zoom, ==, ANIM_MAX_ZOOM);
  g_assert_cmpfloat (anim_pinch_step (&pinch, (AnimPoint){ 0 }, 0.5, 0).view.zoom, ==, ANIM_MAX_ZOOM / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/viewport/inverses", test_mappings_are_inverses);
  g_test_add_func ("/viewport/mirror", test_mirror_swaps_the_screens_sides);
  g_test_add_func ("/viewport/upright", test_turning_back_is_upright);
  g_test_add_func ("/viewport/fit", test_fit_shows_every_corner);
  g_test_add_func ("/viewport/in-sight", test_a_pan_cannot_lose_the_picture);
  g_test_add_func ("/viewport/pinch", test_pinch);
  return g_test_run ();
}
