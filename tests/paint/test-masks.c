#include "paint/distance.h"
#include "support-work.h"

static double
measure (AnimMask *mask)
{
  double sum = 0;

  for (gsize i = 0; i < anim_rect_count (mask->bounds); i++)
    sum += mask->values[i] / 255.0;
  return sum;
}

static void
assert_bounds (AnimMask *mask, AnimRect expected)
{
  g_assert_cmpmem (&mask->bounds, sizeof expected, &expected, sizeof expected);
}

static guint32
search_distance (const guint8 *values, int width, int count, int from, int reach)
{
  int nearest = reach * reach;

  for (int i = 0; i < count; i++)
    {
      int x = i % width - from % width;
      int y = i / width - from / width;

      nearest = values[i] ? MIN (nearest, x * x + y * y) : nearest;
    }
  return (guint32) nearest;
}

static void
test_distances_are_exact (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 60; round++)
    {
      int width = g_rand_int_range (random, 1, 40);
      int count = width * g_rand_int_range (random, 1, 30);
      int reach = g_rand_int_range (random, 1, 30);
      g_autofree guint8 *values = g_new (guint8, count);

      for (int i = 0; i < count; i++)
        values[i] = g_rand_int_range (random, 0, 2 + round * 4) == 0;

      g_autofree guint32 *distances = anim_distances_new (values, width, count / width, 0, reach);

      for (int i = 0; i < count; i++)
        g_assert_cmpuint (distances[i], ==, search_distance (values, width, count, i, reach));
    }
}

static void
test_shapes (void)
{
  g_autoptr (AnimMask) box = test_mask_new (ANIM_SHAPE_RECTANGLE, (AnimRect){ -5, 3, 20, 10 }, TRUE);
  g_autoptr (AnimMask) smooth = test_mask_new (ANIM_SHAPE_ELLIPSE, (AnimRect){ 0, 0, 100, 60 }, TRUE);
  g_autoptr (AnimMask) hard = test_mask_new (ANIM_SHAPE_ELLIPSE, (AnimRect){ 0, 0, 100, 60 }, FALSE);

  assert_bounds (box, (AnimRect){ -5, 3, 20, 10 });
  g_assert_cmpfloat (measure (box), ==, 200);
  g_assert_cmpfloat_with_epsilon (measure (smooth), G_PI * 50 * 30, 6);
  for (gsize i = 0; i < anim_rect_count (hard->bounds); i++)
    g_assert_cmpint (hard->values[i] % 255, ==, 0);
  g_assert_null (test_mask_new (ANIM_SHAPE_RECTANGLE, (AnimRect){ 4, 4, 0, 9 }, TRUE));
}

static void
test_combining (void)
{
  g_autoptr (AnimMask) left = test_mask_new (ANIM_SHAPE_RECTANGLE, (AnimRect){ 0, 0, 20, 10 }, TRUE);
  g_autoptr (AnimMask) right = test_mask_new (ANIM_SHAPE_RECTANGLE, (AnimRect){ 15, 0, 20, 10 }, TRUE);
  g_autoptr (AnimMask) not_right = anim_mask_invert (right);
  g_autoptr (AnimMask) both = anim_mask_combine (left, right, ANIM_MASK_ADD);
  g_autoptr (AnimMask) less = anim_mask_combine (left, right, ANIM_MASK_SUBTRACT);
  g_autoptr (AnimMask) shared = anim_mask_combine (left, not_right, ANIM_MASK_INTERSECT);
  g_autoptr (AnimMask) all = anim_mask_combine (right, not_right, ANIM_MASK_ADD);

  assert_bounds (both, (AnimRect){ 0, 0, 35, 10 });
  assert_bounds (less, (AnimRect){ 0, 0, 15, 10 });
  assert_bounds (shared, less->bounds);
  g_assert_cmpint (anim_mask_get (not_right, -9999, 5), ==, 255);
  g_assert_cmpint (anim_mask_get (all, 20, 5), ==, 255);
  g_assert_null (anim_mask_invert (all));
  g_assert_null (anim_mask_combine (left, both, ANIM_MASK_SUBTRACT));
}

static void
test_growing_and_feathering (void)
{
  g_autoptr (AnimMask) box = test_mask_new (ANIM_SHAPE_RECTANGLE, (AnimRect){ 0, 0, 60, 40 }, TRUE);
  g_autoptr (AnimMask) grown = anim_mask_grow (box, 10);
  g_autoptr (AnimMask) back = anim_mask_grow (grown, -10);
  g_autoptr (AnimMask) soft = anim_mask_feather (box, 12, (AnimRect){ -100, -100, 300, 300 });
  g_autoptr (AnimMask) around = anim_mask_invert (box);
  g_autoptr (AnimMask) closer = anim_mask_grow (around, 5);

  assert_bounds (grown, (AnimRect){ -10, -10, 80, 60 });
  g_assert_cmpint (anim_mask_get (grown, -9, -9), ==, 0);
  assert_bounds (back, box->bounds);
  assert_bounds (closer, (AnimRect){ 5, 5, 50, 30 });
  g_assert_null (anim_mask_grow (box, -20));
  g_assert_cmpfloat_with_epsilon (measure (soft), 60 * 40, 5);
  g_assert_cmpint (anim_mask_get (soft, -1, 20) + anim_mask_get (soft, 0, 20), ==, 255);
  g_assert_true (anim_mask_get (soft, -13, 20) == 0 && anim_mask_get (soft, -6, 20) > 0
                 && anim_mask_get (soft, 12, 20) == 255);
}

static void
test_the_canvas_edge_is_not_feathered (void)
{
  const AnimRect canvas = { 0, 0, 100, 40 };
  g_autoptr (AnimMask) left = test_mask_new (ANIM_SHAPE_RECTANGLE, (AnimRect){ 0, -3, 60, 43 }, TRUE);
  g_autoptr (AnimMask) right = anim_mask_invert (left);
  g_autoptr (AnimMask) soft_left = anim_mask_feather (left, 12, canvas);
  g_autoptr (AnimMask) soft_right = anim_mask_feather (right, 12, canvas);

  for (int y = 0; y < canvas.height; y++)
    {
      g_assert_cmpint (anim_mask_get (soft_left, 0, y), ==, 255);
      g_assert_cmpint (anim_mask_get (soft_right, 0, y), ==, 0);
      g_assert_cmpint (anim_mask_get (soft_left, 59, y) + anim_mask_get (soft_left, 60, y), ==, 255);
      g_assert_cmpint (anim_mask_get (soft_left, 60, y), >, 100);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/masks/distances-are-exact", test_distances_are_exact);
  g_test_add_func ("/masks/shapes", test_shapes);
  g_test_add_func ("/masks/combining", test_combining);
  g_test_add_func ("/masks/growing-and-feathering", test_growing_and_feathering);
  g_test_add_func ("/masks/feathering-at-the-canvas-edge", test_the_canvas_edge_is_not_feathered);
  return g_test_run ();
}
