#include "doc/camera.h"
#include "doc/kinds.h"
#include "doc/transform-masks.h"
#include "io/format.h"
#include "ops/fill.h"
#include "ops/grouping.h"
#include "ops/merge.h"
#include "ops/shot-size.h"
#include "support-work.h"

#define WIDTH 120
#define HEIGHT 80
#define RED 0xff0000ffU
#define BLUE 0xffff0000U

static const AnimPlanOptions through = { .camera = TRUE };

static AnimId
add (AnimDoc **doc, const AnimKind *kind, AnimId parent)
{
  AnimId id = ANIM_NO_ID;

  test_advance (doc, anim_doc_add_layer (*doc, kind, FALSE, (AnimPlace){ parent, G_MAXINT }, &id, NULL));
  return id;
}

static void
set_pair (AnimDoc **doc, AnimId layer, int param, double x, double y)
{
  test_advance (doc,
                anim_doc_set_param (*doc, (AnimCell){ layer, param }, (AnimValue){ { x, y } }, FALSE, NULL));
}

static AnimId
add_box (AnimDoc **doc, AnimId parent, AnimRect box, AnimColour colour, double depth)
{
  AnimId layer = add (doc, &anim_kind_paint, parent);

  test_draw_box (doc, FIRST_FRAME (layer), box, colour);
  test_set (doc, layer, ANIM_PARAM_DEPTH, depth);
  return layer;
}

typedef struct
{
  AnimId far, near, camera;
} Ids;

/* From home the camera sees the paper from (140, 60) on. There a blue box lies twice as far off as a red one.
 * It pans 40 to the right by frame 2. */
static AnimDoc *
shot_new (Ids *ids)
{
  AnimDoc *doc = anim_doc_new_shot (400, 200, (AnimRate){ 24, 1 }, 3);

  ids->far = add_box (&doc, ANIM_ROOT_ID, (AnimRect){ 200, 70, 20, 10 }, TEST_BLUE, 100);
  ids->near = add_box (&doc, ANIM_ROOT_ID, (AnimRect){ 200, 100, 20, 10 }, TEST_RED, 0);
  ids->camera = add (&doc, &anim_kind_camera, ANIM_ROOT_ID);
  set_pair (&doc, ids->camera, ANIM_CAMERA_PARAM_RESOLUTION, WIDTH, HEIGHT);
  test_key (&doc, (AnimCell){ ids->camera, ANIM_CAMERA_PARAM_POSITION, 0 }, (AnimValue){ { 200, 100 } });
  test_key (&doc, (AnimCell){ ids->camera, ANIM_CAMERA_PARAM_POSITION, 2 }, (AnimValue){ { 240, 100 } });
  return doc;
}

/* Around the pixels that are nearly of a colour. */
static char *
find (AnimDoc *doc, int frame, guint32 colour)
{
  g_autoptr (GBytes) bytes = test_render (doc, frame, &through, 2);
  const guint32 *pixels = g_bytes_get_data (bytes, NULL);
  AnimRect picture = anim_doc_get_picture (doc);
  AnimRect box = { 0 };

  g_assert_cmpuint (g_bytes_get_size (bytes), ==, anim_rect_count (picture) * 4);
  for (int i = 0; i < picture.width * picture.height; i++)
    if (((pixels[i] ^ colour) & 0x80808080) == 0)
      box = anim_rect_unite (box, (AnimRect){ i % picture.width, i / picture.width, 1, 1 });
  return g_strdup_printf ("%d %d %dx%d", box.x, box.y, box.width, box.height);
}

static int
differ (GBytes *a, GBytes *b)
{
  const guint8 *first = g_bytes_get_data (a, NULL);
  const guint8 *second = g_bytes_get_data (b, NULL);
  int most = 0;

  g_assert_cmpuint (g_bytes_get_size (a), ==, g_bytes_get_size (b));
  for (gsize i = 0; i < g_bytes_get_size (a); i++)
    most = MAX (most, ABS (first[i] - second[i]) * first[i | 3] / 255);
  return most;
}

static void
assert_same_films (AnimDoc *a, AnimDoc *b, int tolerance)
{
  for (int frame = 0; frame < 3; frame++)
    {
      g_autoptr (GBytes) first = test_render (a, frame, &through, 1);
      g_autoptr (GBytes) second = test_render (b, frame, &through, 2);

      g_assert_cmpint (differ (first, second), <=, tolerance);
    }
}

static void
test_pan_zoom_and_turn (void)
{
  Ids ids;
  g_autoptr (AnimDoc) doc = shot_new (&ids);

  assert_text (find (doc, 0, RED), "60 40 20x10");
  assert_text (find (doc, 0, BLUE), "60 10 20x10");
  assert_text (find (doc, 2, RED), "20 40 20x10");
  assert_text (find (doc, 2, BLUE), "40 10 20x10");
  g_assert_cmphex (test_render_pixel (doc, 2, NULL, 200, 70), ==, BLUE); /* the paper stays flat */

  test_set (&doc, ids.camera, ANIM_CAMERA_PARAM_ROTATION, 90);
  assert_text (find (doc, 0, RED), "60 20 10x20");
  test_set (&doc, ids.camera, ANIM_CAMERA_PARAM_ROTATION, 0);

  /* Half-way to the paper is a quarter of the way to the far box. */
  test_set (&doc, ids.camera, ANIM_CAMERA_PARAM_ZOOM, 200);
  assert_text (find (doc, 0, RED), "60 40 40x20");
  assert_text (find (doc, 0, BLUE), "60 0 27x13");
  test_set (&doc, ids.near, ANIM_PARAM_DEPTH, -60);
  assert_text (find (doc, 0, RED), "0 0 0x0");
  assert_text (find (doc, 0, 0xffffffff), "0 0 120x80");
}

static void
test_cuts (void)
{
  Ids ids;
  g_autoptr (AnimDoc) doc = shot_new (&ids);
  AnimId second = add (&doc, &anim_kind_camera, ANIM_ROOT_ID);

  set_pair (&doc, second, ANIM_CAMERA_PARAM_POSITION, 210, 100);
  for (int frame = 0; frame < 3; frame++)
    test_key (&doc, (AnimCell){ second, ANIM_PARAM_VISIBLE, frame }, (AnimValue){ { frame == 1 } });
  assert_text (find (doc, 0, RED), "60 40 20x10");
  assert_text (find (doc, 1, RED), "50 40 20x10");
  test_set (&doc, ids.camera, ANIM_PARAM_VISIBLE, FALSE);
  assert_text (find (doc, 0, RED), "60 40 6x3");
  test_advance (&doc, anim_doc_remove_layer (doc, second, NULL));
  assert_text (find (doc, 2, RED), "200 100 20x10");
}

/* From home no depth moves anything, so taking the plan apart by depth must change no blend, group or fade. */
static void
test_depths_line_up_at_home (void)
{
  for (guint32 seed = 1; seed <= 25; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_doc (seed);
      g_autoptr (AnimDoc) before = anim_doc_ref (doc);
      g_autoptr (GPtrArray) layers = anim_layer_list_tree (before->root);

      for (guint i = 1; i < layers->len; i++)
        {
          AnimLayerDraft *layer =
              anim_layer_draft_new_from (anim_doc_get_layer (doc, ((AnimLayer *) layers->pdata[i])->id));

          anim_layer_draft_reset_param (layer, ANIM_PARAM_DEPTH);
          anim_layer_draft_set_number (layer, ANIM_PARAM_DEPTH, (i * seed >> 1) % 3 * 50);
          test_advance (&doc, anim_doc_with_layer (doc, anim_layer_draft_freeze (layer)));
        }
      add (&doc, &anim_kind_camera, ANIM_ROOT_ID);
      assert_same_films (before, doc, 1);
    }
}

static void
test_groups_blends_and_masks (void)
{
  Ids ids;
  g_autoptr (AnimDoc) doc = shot_new (&ids);
  AnimId group = add (&doc, &anim_kind_group, ANIM_ROOT_ID);
  AnimId shade = add_box (&doc, group, (AnimRect){ 180, 100, 30, 4 }, (AnimColour){ 0, 1, 0, 1 }, 50);
  AnimId stencil = add (&doc, &anim_kind_transparency_mask, ids.far);

  test_set (&doc, group, ANIM_PARAM_DEPTH, 50);
  test_set (&doc, group, ANIM_PARAM_BLEND, ANIM_BLEND_MULTIPLY);
  test_draw_box (&doc, FIRST_FRAME (stencil), (AnimRect){ 200, 70, 5, 10 }, (AnimColour){ 0, 0, 0, 1 });
  assert_text (find (doc, 0, 0xff000000), "60 40 10x4");
  assert_text (find (doc, 2, 0xff000000), "20 40 20x4");
  assert_text (find (doc, 2, BLUE), "45 10 15x10");

  /* A mask that needs the group as one picture leaves the depths inside it working. */
  AnimId mask = add (&doc, &anim_kind_free_mask, group);

  test_set (&doc, shade, ANIM_PARAM_DEPTH, 100);
  test_set (&doc, group, ANIM_PARAM_DEPTH, 0);
  set_pair (&doc, mask, ANIM_FREE_PARAM_PIVOT, 200, 110);
  test_set (&doc, mask, ANIM_FREE_PARAM_SCALE_Y, -100);
  assert_text (find (doc, 2, 0xff00ff00), "20 56 30x4");
}

static void
test_stays_at_the_top_level (void)
{
  Ids ids;
  g_autoptr (AnimDoc) doc = shot_new (&ids);
  AnimId group = add (&doc, &anim_kind_group, ANIM_ROOT_ID);
  g_autoptr (GArray) both =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (AnimId)), (AnimId[]){ ids.near, group }, 2);
  AnimId made = ANIM_NO_ID;
  int others = 0;

  assert_refused (anim_doc_move_layer (doc, ids.camera, (AnimPlace){ group, 0 }, &error), ANIM_ERROR_REFUSED);
  assert_refused (anim_doc_group_layers (doc, both, &made, &others, &error), ANIM_ERROR_REFUSED);
  assert_refused (
      anim_doc_add_layer (doc, &anim_kind_free_mask, FALSE, (AnimPlace){ ids.camera }, &made, &error),
      ANIM_ERROR_REFUSED);
  assert_refused (
      anim_work_merge_down (&(AnimWork){ .doc = doc, .at = FIRST_FRAME (ids.camera) }, NULL, &error),
      ANIM_ERROR_REFUSED);
  test_advance (&doc, anim_doc_step_layer (doc, ids.camera, 1, NULL));
  g_assert_true (anim_doc_get_parent (doc, ids.camera) == doc->root);
}

static void
test_edits_keep_the_picture (void)
{
  Ids ids;
  g_autoptr (AnimDoc) doc = shot_new (&ids);
  AnimId group = add (&doc, &anim_kind_group, ANIM_ROOT_ID);
  AnimId upper = ANIM_NO_ID;
  gboolean may_differ = FALSE;

  test_set (&doc, group, ANIM_PARAM_DEPTH, 60);
  add_box (&doc, group, (AnimRect){ 170, 120, 8, 8 }, TEST_BLUE, 40);
  upper = add_box (&doc, group, (AnimRect){ 190, 120, 8, 8 }, TEST_BLUE, 40);

  g_autoptr (AnimDoc) cropped = anim_doc_reframe (doc, (AnimRect){ 31, -17, 99, 333 }, NULL);
  g_autoptr (AnimDoc) ungrouped = anim_doc_ungroup (doc, group, &may_differ, NULL);
  g_autoptr (AnimDoc) merged =
      anim_work_merge_down (&(AnimWork){ .doc = doc, .at = FIRST_FRAME (upper) }, NULL, NULL);
  g_autoptr (AnimDoc) doubled = anim_work_scale_shot (&(AnimWork){ .doc = doc },
                                                      &(AnimShotScale){ 800, 400, ANIM_RESAMPLE_PIXELS }, NULL);
  AnimWork flattening = { .doc = doc };
  g_autoptr (AnimDoc) flat = anim_work_flatten_shot (&flattening, NULL, NULL);

  assert_same_films (doc, cropped, 0);
  assert_same_films (doc, ungrouped, 0);
  assert_same_films (doc, merged, 0);
  assert_text (find (doubled, 2, RED), "40 80 40x20");
  assert_text (find (flat, 2, RED), "20 40 20x10");
  assert_text (flattening.notice, "The layers now lie at one depth, which changes what the camera sees.");
}

static AnimDoc *
write_and_open (AnimDoc *doc, const char *name, const char *expected_note)
{
  g_autofree char *path = test_path_new (name);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  gboolean noted = !expected_note;

  if (expected_note)
    anim_format_kra.translate (doc, (AnimCursor){ 0 }, path, notes, NULL, &error);
  else
    anim_format_native.write (doc, (AnimCursor){ 0 }, path, NULL, &error);
  g_assert_no_error (error);
  for (guint i = 0; expected_note && i < notes->len; i++)
    noted |= strstr (notes->pdata[i], expected_note) != NULL;
  g_assert_true (noted);

  g_autoptr (AnimOpened) opened = anim_open (path, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (opened->warnings->len, ==, 0);
  return anim_doc_ref (opened->doc);
}

static void
test_files (void)
{
  Ids ids;
  g_autoptr (AnimDoc) doc = shot_new (&ids);

  test_set (&doc,
            add_box (&doc, ANIM_ROOT_ID, (AnimRect){ 190, 60, 20, 60 }, (AnimColour){ 0.5, 1, 1, 1 }, -50),
            ANIM_PARAM_BLEND, ANIM_BLEND_MULTIPLY);

  g_autoptr (AnimDoc) native = write_and_open (doc, "a.pegbar", NULL);
  g_autoptr (AnimDoc) baked = write_and_open (doc, "baked.kra", "What the camera sees is baked");

  assert_same_films (doc, native, 0);
  assert_same_films (doc, baked, 1);
  test_key (&doc, (AnimCell){ ids.camera, ANIM_CAMERA_PARAM_POSITION, 0 }, (AnimValue){ { 240, 100 } });

  g_autoptr (AnimDoc) placed = write_and_open (doc, "placed.kra", "the image has the camera’s size, 120 × 80");

  assert_same_films (doc, placed, 1);
  g_assert_cmpint (anim_layer_count_children (placed->root), ==, 5);

  g_autoptr (AnimDoc) level = shot_new (&ids);

  test_set (&level, ids.far, ANIM_PARAM_DEPTH, 0);
  test_set (&level, ids.camera, ANIM_CAMERA_PARAM_SAMPLING, ANIM_SAMPLING_LINEAR);
  test_set (&level, ids.camera, ANIM_CAMERA_PARAM_ZOOM, 200);
  test_set (&level, ids.camera, ANIM_CAMERA_PARAM_ROTATION, 20);

  g_autoptr (AnimDoc) masked = write_and_open (level, "masked.kra", "move is a transform mask");

  assert_same_films (level, masked, 1);
}

static void
test_picking (void)
{
  Ids ids;
  g_autoptr (AnimDoc) doc = shot_new (&ids);
  AnimColour colour;

  /* By then the far box has slid to here on the near one's paper. */
  g_assert_true (
      anim_doc_pick_through_camera (doc, (AnimCursor){ 2, ids.near }, (AnimPoint){ 235, 75 }, &colour, NULL));
  g_assert_true (colour.r == 0 && colour.b == 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/camera/pan-zoom-turn", test_pan_zoom_and_turn);
  g_test_add_func ("/camera/cuts", test_cuts);
  g_test_add_func ("/camera/home", test_depths_line_up_at_home);
  g_test_add_func ("/camera/groups", test_groups_blends_and_masks);
  g_test_add_func ("/camera/top-level", test_stays_at_the_top_level);
  g_test_add_func ("/camera/edits", test_edits_keep_the_picture);
  g_test_add_func ("/camera/files", test_files);
  g_test_add_func ("/camera/picking", test_picking);
  return g_test_run ();
}
