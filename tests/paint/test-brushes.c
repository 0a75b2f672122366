/* The rules that hold for every engine, each tried with a brush of every kind. */
#include "brushes.h"

#define AREA ((AnimRect){ 0, 0, TEST_WIDTH, TEST_HEIGHT })
#define N_PIXELS (TEST_WIDTH * TEST_HEIGHT)

/* It crosses itself at (100, 70), and goes over its start again. */
#define LOOP                                                                                                   \
  SAMPLES ({ 20, 70, 1 }, { 180, 70, 1 }, { 100, 20, 1 }, { 100, 120, 1 }, { 20, 70, 1 }, { 180, 70, 1 })

static const AnimCursor cursor = { 0, TEST_LAYER };

static AnimBrush
red_brush (const char *id)
{
  AnimBrush brush = test_brush (id, 16);

  brush.colour = (AnimColour){ 1, 0, 0, 1 };
  return brush;
}

/* A blue bar down x = 60, with soft edges. */
static AnimDoc *
doc_with_bar (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("x");

  return test_paint (doc, cursor, ANIM_AUTO_KEY_OFF, (AnimBrush){ 40, 0.6, 0, { 0, 0, 1, 1 } },
                     SAMPLES ({ 60, 0, 1 }, { 60, 140, 1 }), NULL);
}

static AnimPixel *
pixels_of (AnimDoc *doc)
{
  g_auto (AnimPaintTarget) target = { 0 };
  AnimPixel *pixels = g_new (AnimPixel, N_PIXELS);

  g_assert_true (anim_paint_target_init (&target, doc, cursor, ANIM_AUTO_KEY_OFF, NULL));
  g_assert_true (anim_surface_read_area (target.surface, AREA, pixels, NULL));
  for (int i = 0; i < N_PIXELS; i++)
    g_assert_cmphex (anim_pixel_bits (anim_pixel_make_valid (pixels[i])), ==, anim_pixel_bits (pixels[i]));
  return pixels;
}

static AnimPixel *
pixels_after_loop (AnimDoc *doc, AnimBrush brush)
{
  g_autoptr (AnimDoc) painted = test_paint (doc, cursor, ANIM_AUTO_KEY_OFF, brush, LOOP, NULL);

  return pixels_of (painted);
}

static void
test_opacity (gconstpointer id)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("x");
  AnimBrush brush = red_brush (id);
  guint most = 0;

  brush.colour.a = 0.4;

  g_autofree AnimPixel *after = pixels_after_loop (doc, brush);

  for (int i = 0; i < N_PIXELS; i++)
    most = MAX (most, after[i].a);
  g_assert_cmpuint (most, <=, anim_fixed (0.4));
  g_assert_cmpuint (most, >, anim_fixed (0.15));
}

/* The layer is offset, and the selection is on the canvas: whole left of x = 70, and half as far as 90. */
static void
test_selection (gconstpointer id)
{
  g_autoptr (AnimDoc) doc = doc_with_bar ();
  AnimMaskDraft *draft = anim_mask_draft_new ((AnimRect){ 0, 0, 90, TEST_HEIGHT });
  int changed = 0;

  for (gsize i = 0; i < anim_rect_count (draft->bounds); i++)
    draft->values[i] = i % 90 < 70 ? 255 : 128;

  g_autoptr (AnimMask) mask = anim_mask_draft_freeze (draft);

  test_advance (&doc, anim_doc_set_param (doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 0 },
                                          (AnimValue){ { -30, 0 } }, FALSE, NULL));
  test_advance (&doc, anim_doc_with_selected (doc, mask));

  g_autofree AnimPixel *before = pixels_of (doc);
  g_autofree AnimPixel *after = pixels_after_loop (doc, red_brush (id));

  for (int i = 0; i < N_PIXELS; i++)
    {
      int x = i % TEST_WIDTH - 30;

      if (x >= 90 || x < 0)
        g_assert_cmphex (anim_pixel_bits (after[i]), ==, anim_pixel_bits (before[i]));
      if (x >= 70)
        g_assert_cmpuint (after[i].a, <=, anim_fixed (0.51));
      changed += x >= 70 && after[i].r > 0;
    }
  g_assert_cmpint (changed, >, 100);
}

static void
test_alpha_lock (gconstpointer id)
{
  g_autoptr (AnimDoc) doc = doc_with_bar ();

  test_set (&doc, TEST_LAYER, ANIM_PAINT_PARAM_ALPHA_LOCK, 1);

  g_autofree AnimPixel *before = pixels_of (doc);
  g_autofree AnimPixel *after = pixels_after_loop (doc, red_brush (id));

  for (int i = 0; i < N_PIXELS; i++)
    g_assert_cmpuint (after[i].a, ==, before[i].a);
  g_assert_cmpuint (after[70 * TEST_WIDTH + 60].r, >, ANIM_ONE / 10);
}

static void
test_behind (gconstpointer id)
{
  g_autoptr (AnimDoc) doc = doc_with_bar ();
  AnimBrush brush = red_brush (id);

  brush.behind = TRUE;

  g_autofree AnimPixel *before = pixels_of (doc);
  g_autofree AnimPixel *after = pixels_after_loop (doc, brush);

  for (int i = 0; i < N_PIXELS; i++)
    {
      g_assert_cmpuint (after[i].b, >=, before[i].b);
      g_assert_cmpuint (after[i].r, <=, ANIM_ONE - before[i].a);
    }
  g_assert_cmpuint (after[70 * TEST_WIDTH + 140].r, >, ANIM_ONE / 10);
}

static void
test_erasing (gconstpointer id)
{
  g_autoptr (AnimDoc) doc = doc_with_bar ();
  AnimBrush brush = red_brush (id);

  brush.erases = TRUE;
  brush.colour.a = 0.5;

  g_autofree AnimPixel *before = pixels_of (doc);
  g_autofree AnimPixel *after = pixels_after_loop (doc, brush);

  for (int i = 0; i < N_PIXELS; i++)
    g_assert_true (after[i].r == 0 && after[i].a <= before[i].a && after[i].a >= before[i].a / 2);
  g_assert_cmpuint (after[70 * TEST_WIDTH + 60].a, <, anim_fixed (0.9));
}

static void
test_a_tap_leaves_a_dot (gconstpointer id)
{
  g_autoptr (AnimSurface) dot = test_draw (
      red_brush (id), SAMPLES ({ -70000, 90000, 0, 1 }, { -70000, 90000, 1, 1.03 }, { -69999, 90000, 0, 1.06 }),
      TRUE);

  g_assert_cmpfloat (test_paint_in (dot, (AnimRect){ -70004, 89996, 8, 8 }), >, 4);
  g_assert_cmpfloat (test_paint_in (dot, (AnimRect){ -69970, 89900, 100, 200 }), ==, 0);
}

static void
test_shapes_are_even (gconstpointer id)
{
  AnimPenSample samples[301];

  for (int i = 0; i <= 300; i++)
    samples[i] = (AnimPenSample){ MIN (i, 150) * 2, MAX (i - 150, 0) * 2, 1 };

  g_autoptr (AnimSurface) corner = test_draw (anim_brush_for_shapes (red_brush (id)), samples, 301, FALSE);
  double early = test_paint_in (corner, (AnimRect){ 40, -30, 100, 60 });

  g_assert_cmpfloat_with_epsilon (test_paint_in (corner, (AnimRect){ 270, 180, 60, 100 }), early, early * 0.12);
  g_assert_cmpfloat (test_paint_in (corner, (AnimRect){ 298, -2, 4, 4 }), >,
                     0.6 * test_paint_in (corner, (AnimRect){ 200, -2, 4, 4 }));
}

static void
test_a_straight_line_leaves_no_trail (gconstpointer id)
{
  AnimBrush brush = red_brush (id);

  brush.straight = TRUE;

  g_autoptr (AnimSurface) line =
      test_draw (brush, SAMPLES ({ 0, 0, 0.1 }, { 100, 200, 1 }, { 150, -200, 0.5 }, { 200, 0, 0 }), TRUE);

  g_assert_cmpfloat (test_paint_in (line, (AnimRect){ 0, 30, 200, 200 }), ==, 0);
  g_assert_cmpfloat (test_paint_in (line, (AnimRect){ 0, -230, 200, 200 }), ==, 0);
  g_assert_cmpfloat (test_width_at (line, 180), >, 2);
}

static void
test_a_smudger_drags_the_drawing (void)
{
  g_autoptr (AnimDoc) doc = doc_with_bar ();
  g_autofree AnimPixel *after = pixels_after_loop (doc, red_brush ("mypaint/classic/smudge"));
  AnimPixel dragged = after[70 * TEST_WIDTH + 83];

  g_assert_cmpuint (dragged.b, >, ANIM_ONE / 20);
  g_assert_cmpuint (dragged.r, <, dragged.b / 8);
}

static void
test_flow_builds_up (void)
{
  static const char *const ids[] = { "liner", "airbrush", "pencil", "mypaint/classic/pencil" };

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      AnimBrush brush = anim_brush_for_shapes (test_brush (ids[i], 20));

      brush.dryness = 0;

      g_autoptr (AnimSurface) full = test_draw (brush, SAMPLES ({ 0, 0, 1 }, { 200, 0, 1 }), FALSE);

      brush.dryness = 0.7;

      g_autoptr (AnimSurface) once = test_draw (brush, SAMPLES ({ 0, 0, 1 }, { 200, 0, 1 }), FALSE);
      g_autoptr (AnimSurface) twice =
          test_draw (brush, SAMPLES ({ 0, 0, 1 }, { 200, 0, 1 }, { 0, 0, 1 }), FALSE);
      AnimRect middle = { 50, -20, 100, 40 };

      g_assert_cmpfloat (test_paint_in (once, middle), <, 0.6 * test_paint_in (full, middle));
      g_assert_cmpfloat (test_paint_in (twice, middle), >, 1.5 * test_paint_in (once, middle));
    }
}

static void
assert_hindered (AnimPaintTarget target, AnimBrush brush, const char *reason)
{
  g_autoptr (AnimStroke) stroke = anim_stroke_new (&target, &brush);
  g_autoptr (GError) error = NULL;

  anim_stroke_add (stroke, (AnimPenSample){ 50, 50, 1 });

  g_autoptr (AnimSurface) after = anim_stroke_snapshot (stroke, NULL);

  g_assert_true (after == target.surface);
  g_assert_false (anim_stroke_check_unhindered (stroke, &error));
  g_assert_nonnull (strstr (error->message, reason));
}

static void
test_a_stroke_says_what_stopped_it (void)
{
  g_autoptr (AnimSurface) white = anim_surface_new (ANIM_WHITE, NULL);
  g_autoptr (AnimSurface) blank = anim_surface_new (ANIM_TRANSPARENT, NULL);
  g_autoptr (AnimMaskDraft) corner = anim_mask_draft_new ((AnimRect){ 0, 0, 1, 1 });

  assert_hindered ((AnimPaintTarget){ .surface = white, .selected = corner }, INK (9), "selection");
  assert_hindered ((AnimPaintTarget){ .surface = blank, .alpha_locked = TRUE }, INK (9), "locked");
  assert_hindered ((AnimPaintTarget){ .surface = white }, (AnimBrush){ 9, 1, .colour.a = 1, .behind = TRUE },
                   "Behind");
}

static void
test_alpha_lock_keys_a_copy (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("x--");

  test_advance (&doc, test_paint (doc, (AnimCursor){ 0, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (10),
                                  SAMPLES ({ 20, 70, 1 }, { 180, 70, 1 }), NULL));
  test_set (&doc, TEST_LAYER, ANIM_PAINT_PARAM_ALPHA_LOCK, 1);
  test_advance (&doc, test_paint (doc, (AnimCursor){ 1, TEST_LAYER }, ANIM_AUTO_KEY_BLANK, red_brush ("ink"),
                                  SAMPLES ({ 100, 20, 1 }, { 100, 120, 1 }), NULL));
  assert_sheet (doc, "12-");
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 100, 70), ==, 0xff000000);
  g_assert_cmphex (test_render_pixel (doc, 1, NULL, 100, 70), ==, 0xff0000ff);
  g_assert_cmphex (test_render_pixel (doc, 1, NULL, 50, 70), ==, 0xff000000);
  g_assert_cmphex (test_render_pixel (doc, 1, NULL, 100, 40), ==, 0);
}

int
main (int argc, char **argv)
{
  /* The last one mixes with what is under it. */
  static const char *const ids[] = { "ink",
                                     "pencil",
                                     "pixel",
                                     "airbrush",
                                     "mypaint/classic/pencil",
                                     "mypaint/deevad/basic_digital_brush_smudging" };
  static const struct
  {
    const char *name;
    GTestDataFunc func;
  } rules[] = {
    { "opacity", test_opacity },        { "selection", test_selection },
    { "alpha-lock", test_alpha_lock },  { "behind", test_behind },
    { "erasing", test_erasing },        { "tap", test_a_tap_leaves_a_dot },
    { "shapes", test_shapes_are_even }, { "straight", test_a_straight_line_leaves_no_trail },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize r = 0; r < G_N_ELEMENTS (rules); r++)
    for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
      {
        g_autofree char *path = g_strdup_printf ("/brushes/%s/%s", rules[r].name, ids[i]);

        g_test_add_data_func (path, ids[i], rules[r].func);
      }
  g_test_add_func ("/brushes/smudge", test_a_smudger_drags_the_drawing);
  g_test_add_func ("/brushes/flow", test_flow_builds_up);
  g_test_add_func ("/brushes/hindered", test_a_stroke_says_what_stopped_it);
  g_test_add_func ("/brushes/alpha-lock-on-a-hold", test_alpha_lock_keys_a_copy);
  return g_test_run ();
}
