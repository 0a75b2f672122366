/* The bars of references and sounds. No file is read: each link says that its media lasts two seconds. */
#include "doc/edit-range.h"
#include "doc/edit-shot.h"
#include "doc/edit-strips.h"
#include "doc/strip.h"
#include "support.h"

#define TOP ((AnimPlace){ ANIM_ROOT_ID, G_MAXINT })

static const AnimMediaFacts video = { ANIM_MEDIA_VIDEO, 400, 280, { 24, 1 }, 2 };

static AnimId bar;

/* Its bar starts on frame 10. */
static AnimDoc *
shot_new (const AnimMediaFacts *facts)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-----------------------------");
  g_autoptr (AnimContent) link = anim_link_new ("/media/take.mov", NULL, facts);

  return anim_doc_add_strip (doc, &anim_kind_reference, TOP, link, 10, &bar, NULL);
}

/* "FIRST-END plays IN-OUT", all in frames. */
static char *
print_bar (AnimDoc *doc, AnimId layer)
{
  AnimStrip strip = anim_layer_get_strip (anim_doc_get_layer (doc, layer), doc->rate);
  int start = 0;
  int end = 0;

  anim_strip_get_frames (&strip, doc->rate, &start, &end);
  return g_strdup_printf ("%d-%d plays %g-%g", start, end, round (strip.in * 24e3) / 1e3,
                          round (strip.out * 24e3) / 1e3);
}

#define assert_bar(doc, expected) assert_text (print_bar (doc, bar), expected)

static void
drag (AnimDoc **doc, AnimStripDrag how, double by_frames)
{
  test_advance (doc, anim_doc_drag_strip (*doc, bar, how, by_frames, NULL));
}

static void
test_trims_stop_at_the_media (void)
{
  g_autoptr (AnimDoc) doc = shot_new (&video);

  assert_bar (doc, "10-58 plays 0-48");
  assert_refused (anim_doc_drag_strip (doc, bar, ANIM_STRIP_TRIM_END, 1, &error), ANIM_ERROR_REFUSED);
  assert_refused (anim_doc_drag_strip (doc, bar, ANIM_STRIP_SLIP, 1, &error), ANIM_ERROR_REFUSED);
  drag (&doc, ANIM_STRIP_TRIM_START, 6);
  drag (&doc, ANIM_STRIP_TRIM_END, -12);
  assert_bar (doc, "16-46 plays 6-36");
  drag (&doc, ANIM_STRIP_SLIP, 100);
  assert_bar (doc, "16-46 plays 0-30");
  drag (&doc, ANIM_STRIP_TRIM_END, 100);
  assert_bar (doc, "16-64 plays 0-48");
  drag (&doc, ANIM_STRIP_TRIM_START, 100);
  assert_bar (doc, "63-64 plays 47-48");
}

static void
test_backwards_and_stretched (void)
{
  g_autoptr (AnimDoc) doc = shot_new (&video);

  test_set (&doc, bar, ANIM_STRIP_PARAM_REVERSE, TRUE);
  drag (&doc, ANIM_STRIP_TRIM_START, 8);
  assert_bar (doc, "18-58 plays 0-40");
  drag (&doc, ANIM_STRIP_STRETCH, 40);
  assert_bar (doc, "18-98 plays 0-40");
}

static void
test_keys_go_with_the_bar (void)
{
  g_autoptr (AnimDoc) doc = shot_new (&video);

  test_key (&doc, (AnimCell){ bar, ANIM_PARAM_OPACITY, 4 }, (AnimValue){ { 50 } });
  drag (&doc, ANIM_STRIP_MOVE, 5);
  assert_bar (doc, "15-63 plays 0-48");
  g_assert_cmpint (anim_track_get_frame (anim_doc_get_track (doc, bar, ANIM_PARAM_OPACITY), 0), ==, 9);
  drag (&doc, ANIM_STRIP_MOVE, -100); /* as far as the key can go */
  assert_bar (doc, "6-54 plays 0-48");
}

static void
test_cut (void)
{
  g_autoptr (AnimDoc) doc = shot_new (&video);
  AnimId later = ANIM_NO_ID;

  assert_refused (anim_doc_cut_strip (doc, (AnimCursor){ 10, bar }, &later, &error), ANIM_ERROR_REFUSED);
  assert_refused (anim_doc_cut_strip (doc, (AnimCursor){ 20, TEST_LAYER }, &later, &error), ANIM_ERROR_REFUSED);
  g_assert_true (anim_doc_find_strip_across (doc, 22) == anim_doc_get_layer (doc, bar));
  test_advance (&doc, anim_doc_cut_strip (doc, (AnimCursor){ 22, bar }, &later, NULL));
  assert_bar (doc, "10-22 plays 0-12");
  assert_text (print_bar (doc, later), "22-58 plays 12-48");
  g_assert_null (anim_doc_find_strip_across (doc, 22));
}

static void
test_inserted_time_moves_later_bars (void)
{
  g_autoptr (AnimDoc) doc = shot_new (&video);
  g_autoptr (AnimSelection) before = anim_selection_new_whole_shot (doc, 2, 5);
  g_autoptr (AnimSelection) within = anim_selection_new_whole_shot (doc, 20, 25);

  test_advance (&doc, anim_doc_insert_time (doc, before, 0, NULL));
  assert_bar (doc, "13-61 plays 0-48");
  test_advance (&doc, anim_doc_insert_time (doc, within, 0, NULL));
  assert_bar (doc, "13-61 plays 0-48");
}

static void
test_keeping_frames_at_another_rate (void)
{
  g_autoptr (AnimDoc) filmed = shot_new (&video);
  g_autoptr (AnimDoc) numbered = shot_new (&(AnimMediaFacts){ ANIM_MEDIA_SEQUENCE, 40, 28, { 24, 1 }, 2 });

  test_advance (&filmed, anim_doc_with_rate_keeping_frames (filmed, (AnimRate){ 12, 1 }));
  test_advance (&numbered, anim_doc_with_rate_keeping_frames (numbered, (AnimRate){ 12, 1 }));
  assert_bar (filmed, "10-58 plays 0-48");
  assert_bar (numbered, "10-58 plays 0-96"); /* its pictures take the new rate, and so last twice as long */
}

static void
relink (AnimDoc **doc, const char *path, double seconds, int width)
{
  g_autoptr (AnimContent) link = anim_link_new (
      path, NULL, &(AnimMediaFacts){ ANIM_MEDIA_VIDEO, width, width * 7 / 10, { 24, 1 }, seconds });
  AnimDocDraft *draft = anim_doc_draft_new_from (*doc);

  g_assert_true (anim_doc_draft_relink_strip (draft, bar, link, NULL));
  test_advance (doc, anim_doc_draft_freeze (draft));
}

static void
test_relinking_keeps_trims_and_size (void)
{
  g_autoptr (AnimDoc) doc = shot_new (&video);

  relink (&doc, "/media/take.mov", 3, 400);
  assert_bar (doc, "10-82 plays 0-72");
  drag (&doc, ANIM_STRIP_TRIM_END, -24);
  relink (&doc, "/media/take.mov", 1, 400); /* as while it is written again */
  relink (&doc, "/media/take.mov", 3, 400);
  assert_bar (doc, "10-58 plays 0-48");
  relink (&doc, "/media/short.mov", 1, 800);
  assert_bar (doc, "10-34 plays 0-24");
  g_assert_cmpfloat (anim_doc_get_layer (doc, bar)->params[ANIM_REFERENCE_PARAM_SCALE].value.v[0], ==, 25);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/strips/trims-stop-at-the-media", test_trims_stop_at_the_media);
  g_test_add_func ("/strips/backwards-and-stretched", test_backwards_and_stretched);
  g_test_add_func ("/strips/keys-go-with-the-bar", test_keys_go_with_the_bar);
  g_test_add_func ("/strips/cut", test_cut);
  g_test_add_func ("/strips/inserted-time-moves-later-bars", test_inserted_time_moves_later_bars);
  g_test_add_func ("/strips/keeping-frames-at-another-rate", test_keeping_frames_at_another_rate);
  g_test_add_func ("/strips/relinking-keeps-trims-and-size", test_relinking_keeps_trims_and_size);
  return g_test_run ();
}
