#include "ops/fill.h"
#include "support-work.h"

#define COLOUR FIRST_FRAME (TEST_LAYER)
#define LINES FIRST_FRAME (TEST_LAYER + 1)

/* A colour layer under a layer of lines. */
static AnimDoc *
cel_new (const char *sheet)
{
  AnimDoc *doc = test_doc_parse (sheet);
  AnimId lines = test_doc_add_sheet (&doc, sheet);
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (doc, lines));

  anim_doc_draft_remove_layer (draft, lines);
  layer->id = LINES.layer;
  anim_layer_draft_set_name (layer, "Lines");
  g_assert_true (anim_doc_draft_insert_layer (draft, layer, anim_doc_place_above (draft, TEST_LAYER), NULL));
  anim_layer_unref (layer);
  anim_doc_unref (doc);
  return g_steal_pointer (&draft);
}

/* Consumes points. */
static void
fill (AnimDoc **doc, AnimCursor at, AnimFill how, GArray *points)
{
  how.points = points;
  how.options.tolerance = 0.2;
  how.colour = how.colour.a > 0 ? how.colour : TEST_RED;
  test_advance (doc, test_work (*doc, at, NULL, anim_work_fill, &how, NULL));
  g_array_unref (points);
}

static gboolean
is_filled (AnimDoc *doc, int x, int y)
{
  return test_drawn_pixel (doc, COLOUR, x, y).a == ANIM_ONE;
}

/* Its ends are gap pixels apart, edge to edge, in the direction of angle. */
static void
draw_ring (AnimDoc **doc, AnimCursor at, AnimPoint centre, double radius, double gap, double angle)
{
  const double width = 3;
  double half = gap > 0 ? asin ((gap + width) / 2 / radius) : 0;
  GArray *points = g_array_new (FALSE, FALSE, sizeof (AnimPoint));

  for (int i = 0; i <= 24; i++)
    {
      AnimPoint arm = anim_point_turn ((AnimPoint){ radius, 0 }, angle + half + (2 * G_PI - 2 * half) * i / 24);

      g_array_append_vals (points, &(AnimPoint){ centre.x + arm.x, centre.y + arm.y }, 1);
    }
  test_draw_line (doc, at, width, points);
}

static void
test_gaps_close_up_to_their_size (void)
{
  for (int gap = 4; gap <= 32; gap *= 2)
    for (int turn = 0; turn < 5; turn++)
      {
        g_autoptr (AnimDoc) closed = cel_new ("x");

        draw_ring (&closed, LINES, (AnimPoint){ 100, 70 }, 45, gap + 0.5, turn * 0.39);

        g_autoptr (AnimDoc) open = anim_doc_ref (closed);

        fill (&closed, COLOUR, (AnimFill){ LINES.layer, { .gap = gap + 1 } }, POINTS ({ 100, 70 }));
        fill (&open, COLOUR, (AnimFill){ LINES.layer, { .gap = MAX (gap - 4, 0) } }, POINTS ({ 100, 70 }));
        g_assert_true (
            is_filled (open, (int) (100 + 55 * cos (turn * 0.39)), (int) (70 + 55 * sin (turn * 0.39))));
        for (int i = 0; i < TEST_WIDTH * TEST_HEIGHT; i++)
          {
            int y = i / TEST_WIDTH;
            double radius = hypot (i % TEST_WIDTH + 0.5 - 100, y + 0.5 - 70);

            if (radius < 38 || radius > 47)
              g_assert_cmpint (is_filled (closed, i % TEST_WIDTH, y), ==, radius < 38);
          }
      }
}

/* How far a point is inside the triangle whose tip is at (190, 70). */
static double
depth_in_wedge (int x, int y)
{
  return fmin (x + 0.5 - 20, ((190 - x - 0.5) * 12 / 170 - fabs (y + 0.5 - 70)) * 0.997);
}

static void
test_sharp_corners_have_no_halo (void)
{
  for (int reading = 0; reading < 3; reading++)
    {
      const AnimId references[] = { LINES.layer, ANIM_READ_VISIBLE, ANIM_READ_OWN };
      g_autoptr (AnimDoc) lines = cel_new ("x");

      test_draw_line (&lines, LINES, 3, POINTS ({ 20, 58 }, { 190, 70 }, { 20, 82 }, { 20, 58 }));

      g_autoptr (AnimDoc) doc = anim_doc_ref (lines);

      fill (&doc, reading == 2 ? LINES : COLOUR, (AnimFill){ references[reading], { .gap = 20, .growth = 4 } },
            POINTS ({ 150, 70 }));

      g_autoptr (GBytes) before = test_render (lines, 0, NULL, 1);
      g_autoptr (GBytes) after = test_render (doc, 0, NULL, 1);

      for (int i = 0; i < TEST_WIDTH * TEST_HEIGHT; i++)
        {
          guint32 line = ((const guint32 *) g_bytes_get_data (before, NULL))[i];
          guint32 pixel = ((const guint32 *) g_bytes_get_data (after, NULL))[i];
          double depth = depth_in_wedge (i % TEST_WIDTH, i / TEST_WIDTH);

          if (depth > 0.3)
            g_assert_cmphex (pixel >> 24, ==, 255);
          if (depth < -1 || line >> 24 == 255)
            g_assert_cmphex (pixel, ==, line);
        }
    }
}

static void
test_a_small_region_with_a_gap_is_its_own (void)
{
  g_autoptr (AnimDoc) doc = cel_new ("x");

  draw_ring (&doc, LINES, (AnimPoint){ 100, 70 }, 55, 10, 0);
  draw_ring (&doc, LINES, (AnimPoint){ 80, 60 }, 8, 3, 1);
  fill (&doc, COLOUR, (AnimFill){ LINES.layer, { .gap = 30 } }, POINTS ({ 120, 90 }));
  g_assert_true (is_filled (doc, 60, 70) && !is_filled (doc, 80, 60) && !is_filled (doc, 5, 5));
  fill (&doc, COLOUR, (AnimFill){ LINES.layer, { .gap = 30 }, .colour = TEST_BLUE }, POINTS ({ 80, 60 }));
  g_assert_true (test_drawn_pixel (doc, COLOUR, 78, 58).b == ANIM_ONE
                 && test_drawn_pixel (doc, COLOUR, 95, 75).b == 0);
}

static void
test_growth_stops_at_another_colour (void)
{
  g_autoptr (AnimDoc) doc = cel_new ("x");

  test_draw_box (&doc, COLOUR, (AnimRect){ 100, 0, 100, 140 }, (AnimColour){ 0, 0, 1, 0.5 });
  test_draw_line (&doc, COLOUR, 4, POINTS ({ 20, 20 }, { 40, 20 }));
  fill (&doc, LINES, (AnimFill){ ANIM_READ_VISIBLE, { .growth = 10 } }, POINTS ({ 50, 70 }));
  g_assert_cmpint (test_drawn_pixel (doc, LINES, 99, 70).a, ==, ANIM_ONE);
  g_assert_cmpint (test_drawn_pixel (doc, LINES, 100, 70).a, ==, 0);
}

static void
test_dragging_and_lassoing (void)
{
  g_autoptr (AnimDoc) dragged = cel_new ("x");

  for (int i = 0; i < 4; i++)
    draw_ring (&dragged, LINES, (AnimPoint){ 40 + 40 * i, 70 }, 20, i == 1 ? 4 : 0, G_PI_2);

  g_autoptr (AnimDoc) lassoed = anim_doc_ref (dragged);

  fill (&dragged, COLOUR, (AnimFill){ LINES.layer, { .gap = 6 } }, POINTS ({ 40, 70 }, { 120, 70 }));
  fill (&lassoed, COLOUR, (AnimFill){ LINES.layer, { .gap = 6 }, .encloses = TRUE },
        POINTS ({ 50, 30 }, { 165, 30 }, { 165, 110 }, { 50, 110 }));
  for (int i = 0; i < 4; i++)
    {
      g_assert_cmpint (is_filled (dragged, 40 + 40 * i, 65), ==, i < 3);
      g_assert_cmpint (is_filled (lassoed, 40 + 40 * i, 65), ==, i == 1 || i == 2);
    }
  g_assert_false (is_filled (dragged, 100, 40) || is_filled (lassoed, 100, 40));
}

/* The second fill finds the first one's colour mixed into the line's edge. */
static void
test_refilling_leaves_no_fringe (void)
{
  g_autoptr (AnimDoc) once = cel_new ("x");

  draw_ring (&once, LINES, (AnimPoint){ 100, 70 }, 40, 0, 0);

  g_autoptr (AnimDoc) twice = anim_doc_ref (once);
  AnimFill blue = { ANIM_READ_OWN, { .growth = 4 }, .colour = TEST_BLUE };

  fill (&once, LINES, blue, POINTS ({ 100, 70 }));
  fill (&twice, LINES, (AnimFill){ ANIM_READ_OWN, { .growth = 4 } }, POINTS ({ 100, 70 }));

  g_autoptr (AnimDoc) replaced = test_work (
      twice, LINES, NULL, anim_work_replace_colour,
      &(AnimReplacement){ TRUE, { 100, 70 }, .to = TEST_BLUE, .tolerance = 0.03, .smooth = TRUE }, NULL);

  fill (&twice, LINES, blue, POINTS ({ 100, 70 }));
  g_assert_cmpint (test_compare_frames (once, twice, 0), <=, 8);
  g_assert_cmpint (test_compare_frames (once, replaced, 0), <=, 8);
}

static void
test_offsets_selection_and_locks (void)
{
  g_autoptr (AnimDoc) doc = cel_new ("x-");
  AnimFill anywhere = { ANIM_READ_VISIBLE };

  draw_ring (&doc, LINES, (AnimPoint){ 100, 70 }, 40, 0, 0);
  test_advance (&doc, anim_doc_set_param (doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET },
                                          (AnimValue){ { 33, -71 } }, FALSE, NULL));
  test_set (&doc, LINES.layer, ANIM_PARAM_OPACITY, 5);
  test_select_pixels (&doc, ANIM_SHAPE_RECTANGLE, (AnimRect){ 0, 0, 100, 140 });
  fill (&doc, COLOUR, (AnimFill){ LINES.layer }, POINTS ({ 100, 70 }));
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 99, 70), ==, 0xff0000ff);
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 100, 70) | test_render_pixel (doc, 0, NULL, 50, 70), ==, 0);

  assert_refused (test_work (doc, (AnimCursor){ 1, TEST_LAYER }, NULL, anim_work_fill, &anywhere, &error),
                  ANIM_ERROR_NO_KEY);
  test_set (&doc, TEST_LAYER, ANIM_PAINT_PARAM_ALPHA_LOCK, 1);
  test_advance (&doc, test_work (doc, COLOUR, NULL, anim_work_fill_selection, &TEST_BLUE, NULL));
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 99, 70), ==, 0xffff0000);
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 50, 70), ==, 0);
  test_set (&doc, TEST_LAYER, ANIM_PARAM_LOCKED, 1);
  assert_refused (test_work (doc, COLOUR, NULL, anim_work_fill, &anywhere, &error), ANIM_ERROR_LOCKED);
}

static void
test_many_drawings (void)
{
  const double middles[] = { 100, 110, 160,
                             140 }; /* the point is outside the third, and on the fourth's line */
  g_autoptr (AnimDoc) doc = cel_new ("xxxx");
  g_autoptr (AnimSelection) keys = KEYS (doc, 0, 1, 2, 3);
  g_autoptr (GArray) point = POINTS ({ 100, 70 });

  for (int frame = 0; frame < 4; frame++)
    draw_ring (&doc, (AnimCursor){ frame, LINES.layer }, (AnimPoint){ middles[frame], 70 },
               frame == 2 ? 30 : 40, 0, 0);

  g_autoptr (AnimWork) work = anim_work_new (doc, COLOUR, keys, ANIM_AUTO_KEY_OFF);

  g_assert_true (anim_work_list_targets (work, TRUE, NULL));
  test_advance (&doc,
                anim_work_fill (work, &(AnimFill){ LINES.layer, { 0.2 }, point, .colour = TEST_RED }, NULL));
  assert_sheet (doc, "12xx");
  g_assert_true (test_drawn_pixel (doc, (AnimCursor){ 1, TEST_LAYER }, 145, 70).a > 0
                 && !is_filled (doc, 145, 70));
  g_assert_true (g_str_has_prefix (work->notice, "Not filled: frames 2, 3.\n"));
}

static void
test_wand_and_picker (void)
{
  g_autoptr (AnimDoc) doc = cel_new ("x");
  g_autoptr (GArray) point = POINTS ({ 25, 25 });
  AnimColour picked;

  test_draw_box (&doc, COLOUR, (AnimRect){ 10, 20, 30, 40 }, TEST_RED);
  test_draw_box (&doc, LINES, (AnimRect){ 0, 40, 200, 10 }, TEST_BLUE);
  test_advance (&doc, test_work (doc, COLOUR, NULL, anim_work_select_regions,
                                 &(AnimFill){ ANIM_READ_OWN, .points = point }, NULL));
  g_assert_cmpint (doc->selected->bounds.height, ==, 40);
  test_advance (&doc, test_work (doc, COLOUR, NULL, anim_work_select_regions,
                                 &(AnimFill){ ANIM_READ_VISIBLE, .points = point, .mode = ANIM_MASK_SUBTRACT },
                                 NULL));
  g_assert_true (doc->selected->bounds.y == 40 && doc->selected->bounds.height == 20);
  g_assert_true (
      anim_doc_pick_colour (doc, FIRST_FRAME (ANIM_READ_VISIBLE), (AnimPoint){ 20, 45 }, &picked, NULL)
      && picked.b == 1);
  g_assert_true (anim_doc_pick_colour (doc, COLOUR, (AnimPoint){ 20, 45 }, &picked, NULL) && picked.r == 1);
}

/* The middle ring is finished, and the last has a spot in it. */
static void
test_finished_colour_is_kept (void)
{
  const AnimColour finishes[] = { TEST_BLUE, { 0, 0, 1, 0.1 } };

  for (int i = 0; i < 8; i++)
    {
      AnimFill how = { i & 1 ? ANIM_READ_VISIBLE : LINES.layer, { .growth = 4 }, .encloses = (i & 2) != 0 };
      g_autoptr (AnimDoc) before = cel_new ("x");

      for (int ring = 0; ring < 3; ring++)
        draw_ring (&before, LINES, (AnimPoint){ 60 + 40 * ring, 70 }, 20, 0, 0);
      fill (&before, COLOUR, (AnimFill){ LINES.layer, .colour = finishes[i / 4] }, POINTS ({ 100, 70 }));
      test_draw_box (&before, COLOUR, (AnimRect){ 135, 75, 8, 8 }, TEST_BLUE);

      g_autoptr (AnimDoc) doc = anim_doc_ref (before);

      fill (&doc, COLOUR, how,
            how.encloses ? POINTS ({ 20, 30 }, { 180, 30 }, { 180, 110 }, { 20, 110 })
                         : POINTS ({ 60, 70 }, { 140, 70 }));
      g_assert_true (test_drawn_pixel (doc, COLOUR, 60, 60).r == ANIM_ONE
                     && test_drawn_pixel (doc, COLOUR, 140, 60).r == ANIM_ONE);
      g_assert_cmphex (anim_pixel_bits (test_drawn_pixel (doc, COLOUR, 100, 70)), ==,
                       anim_pixel_bits (test_drawn_pixel (before, COLOUR, 100, 70)));
      if (how.encloses)
        g_assert_cmpint (test_drawn_pixel (doc, COLOUR, 139, 79).b, ==, ANIM_ONE);
    }
}

static void
test_many_drawings_keep_other_colours (void)
{
  const AnimColour green = { 0, 1, 0, 1 };
  const AnimColour colours[] = { green, TEST_BLUE, green }; /* the fourth is empty */
  g_autoptr (AnimDoc) doc = cel_new ("xxxx");
  g_autoptr (GArray) point = POINTS ({ 100, 70 });

  for (int frame = 0; frame < 4; frame++)
    draw_ring (&doc, (AnimCursor){ frame, LINES.layer }, (AnimPoint){ 100, 70 }, 40, 0, 0);
  for (int frame = 0; frame < 3; frame++)
    fill (&doc, (AnimCursor){ frame, TEST_LAYER }, (AnimFill){ LINES.layer, .colour = colours[frame] },
          POINTS ({ 100, 70 }));

  g_autoptr (AnimSelection) keys = KEYS (doc, 0, 1, 2, 3);
  g_autoptr (AnimWork) work = anim_work_new (doc, COLOUR, keys, ANIM_AUTO_KEY_OFF);

  g_assert_true (anim_work_list_targets (work, TRUE, NULL));
  test_advance (&doc,
                anim_work_fill (work, &(AnimFill){ LINES.layer, { 0.2 }, point, .colour = TEST_RED }, NULL));
  for (int frame = 0; frame < 4; frame++)
    g_assert_cmphex (test_render_pixel (doc, frame, NULL, 100, 70), ==, frame == 1 ? 0xffff0000 : 0xff0000ff);
  g_assert_true (g_str_has_prefix (work->notice, "Not filled: frame 1.\n"));
}

/* In the line's middle and on its soft edge, with and without paper behind it. */
static void
test_a_click_on_a_line_leaves_no_halo (void)
{
  const AnimId references[] = { LINES.layer, ANIM_READ_VISIBLE, ANIM_READ_OWN };

  for (int i = 0; i < 12; i++)
    {
      g_autoptr (AnimDoc) doc = cel_new ("x");
      AnimCursor at = i % 3 == 2 ? LINES : COLOUR;

      test_draw_line (&doc, LINES, 3, POINTS ({ 20, 70 }, { 180, 70 }));
      if (i >= 6)
        test_draw_box (&doc, COLOUR, (AnimRect){ 0, 0, TEST_WIDTH, TEST_HEIGHT }, (AnimColour){ 1, 1, 1, 1 });
      fill (&doc, at, (AnimFill){ references[i % 3], { .gap = 6, .growth = 4 } },
            POINTS ({ 100, 70.5 + i % 2 }));
      g_assert_cmpint (test_drawn_pixel (doc, at, 100, 70 + i % 2).r, >,
                       test_drawn_pixel (doc, at, 100, 70 + i % 2).g);
      for (int y = 60; y < 80; y++)
        if (y < 68 || y > 71)
          g_assert_cmphex (test_render_pixel (doc, 0, NULL, 100, y), ==, i >= 6 ? 0xffffffff : 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fill/gaps-close-up-to-their-size", test_gaps_close_up_to_their_size);
  g_test_add_func ("/fill/sharp-corners-have-no-halo", test_sharp_corners_have_no_halo);
  g_test_add_func ("/fill/a-small-region-with-a-gap-is-its-own", test_a_small_region_with_a_gap_is_its_own);
  g_test_add_func ("/fill/growth-stops-at-another-colour", test_growth_stops_at_another_colour);
  g_test_add_func ("/fill/dragging-and-lassoing", test_dragging_and_lassoing);
  g_test_add_func ("/fill/refilling-leaves-no-fringe", test_refilling_leaves_no_fringe);
  g_test_add_func ("/fill/offsets-selection-and-locks", test_offsets_selection_and_locks);
  g_test_add_func ("/fill/many-drawings", test_many_drawings);
  g_test_add_func ("/fill/wand-and-picker", test_wand_and_picker);
  g_test_add_func ("/fill/finished-colour-is-kept", test_finished_colour_is_kept);
  g_test_add_func ("/fill/many-drawings-keep-other-colours", test_many_drawings_keep_other_colours);
  g_test_add_func ("/fill/a-click-on-a-line-leaves-no-halo", test_a_click_on_a_line_leaves_no_halo);
  return g_test_run ();
}
