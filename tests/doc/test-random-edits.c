/* Thousands of edits of every kind, in any order and with any arguments, saved, undone and redone. */
#include "doc/clipping.h"
#include "doc/edit-curves.h"
#include "doc/edit-range.h"
#include "doc/edit-sheet.h"
#include "doc/edit-shot.h"
#include "doc/edit-split.h"
#include "doc/history.h"
#include "doc/neighbours.h"
#include "io/format.h"
#include "support-journal.h"

/* With -m thorough, many more. */
#define N_SEEDS (g_test_thorough () ? 400U : 16U)
#define EDITS_PER_SEED 250

typedef enum
{
  REMOVE_KEYS,
  DRAG_KEYS,
  MAKE_UNIQUE,
  LABEL_KEYS,
  SET_WAY,
  CHANGE_HOLDS,
  SET_HOLDS,
  SET_CYCLE,
  END_CYCLE,
  UNROLL,
  REPEAT,
  REVERSE,
  INSERT_TIME,
  REMOVE_TIME,
  STRETCH,
  MOVE_HANDLE,
  SET_HANDLE_MODE,
  SIMPLIFY,
  PASTE,

  ADD_KEY,
  FIRST_WITHOUT_SELECTION = ADD_KEY,
  DUPLICATE_FRAME,
  PAINT,
  EXPOSE,
  EXPOSE_NAME,
  RENAME_DRAWING,
  REMOVE_DRAWING,
  PIN_DRAWING,
  SET_PARAM,
  KEY_PARAM,
  SET_SWITCHES,
  CLEAR_SWITCH,
  SET_IN_TIMELINE,
  SET_USUAL_WAY,
  ADD_LAYER,
  REMOVE_LAYER,
  MOVE_LAYER,
  STEP_LAYER,
  RENAME_LAYER,
  SPLIT_LAYER,
  SET_RATE,
  SET_RATE_KEEPING_FRAMES,
  SET_MARKER,
  REMOVE_MARKER,
  MOVE_MARKER,
  N_EDITS
} Edit;

static GRand *dice;

/* Both ends are included. */
static int
roll (int lowest, int highest)
{
  return g_rand_int_range (dice, lowest, highest + 1);
}

static gboolean
one_in (int n)
{
  return roll (1, n) == 1;
}

static double
any_number (double lowest, double highest)
{
  return g_rand_double_range (dice, lowest, highest);
}

static int
any_frame (void)
{
  return one_in (400) ? ANIM_MAX_FRAME - roll (0, 2) : roll (0, one_in (4) ? 30 : 9);
}

static const char *
any_name (void)
{
  static const char *const names[] = { "x", "1", "2", "40", "a", "A", "é <&>", " ", "two\nlines" };

  return names[roll (0, G_N_ELEMENTS (names) - 1)];
}

static AnimRate
any_rate (void)
{
  static const AnimRate rates[] = { { 24, 1 }, { 12, 1 },       { 25, 2 },
                                    { 30, 1 }, { 24000, 1001 }, { 999983, 50021 } };

  return rates[roll (0, G_N_ELEMENTS (rates) - 1)];
}

/* Seldom the root, which is no layer to edit. */
static AnimLayer *
any_layer (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  return layers->pdata[roll (layers->len > 1 && !one_in (30), (int) layers->len - 1)];
}

static AnimPlace
any_place (AnimDoc *doc)
{
  return one_in (3) ? (AnimPlace){ any_layer (doc)->id, roll (0, 3) }
                    : anim_doc_place_above (doc, any_layer (doc)->id);
}

static AnimDrawing *
any_drawing (AnimLayer *layer)
{
  GPtrArray *drawings = layer->sheet ? layer->sheet->drawings : NULL;

  return drawings && drawings->len > 0 ? drawings->pdata[roll (0, (int) drawings->len - 1)] : NULL;
}

static int
any_param (AnimLayer *layer)
{
  for (;;)
    {
      int param = roll (0, anim_kind_count_params (layer->kind) - 1);

      if (anim_kind_get_param (layer->kind, param)->flags & ANIM_PARAM_KEYABLE || one_in (6))
        return param;
    }
}

static AnimValue
any_value (void)
{
  double highest = one_in (2) ? 1 : 40;

  return (
      AnimValue){ { any_number (0, highest), any_number (-highest, highest), any_number (0, 1), roll (0, 1) } };
}

static int
any_marked_frame (AnimDoc *doc)
{
  int index = roll (0, (int) doc->markers->len);

  return index > 0 ? anim_doc_frame_of (doc, g_array_index (doc->markers, AnimMarker, index - 1).time)
                   : any_frame ();
}

static AnimSelection *
any_selection (AnimDoc *doc, gboolean on_curves)
{
  g_autoptr (GArray) tracks = anim_doc_list_tracks (doc);
  int start = any_frame ();
  int end = start + roll (1, 9);

  if (one_in (8))
    return anim_selection_new_whole_shot (doc, start, end);
  for (guint t = tracks->len; on_curves && t-- > 0;)
    if (!anim_track_interpolates (g_array_index (tracks, AnimTrack, t)))
      g_array_remove_index (tracks, t);
  for (guint wanted = (guint) roll (1, 3); tracks->len > wanted;)
    g_array_remove_index (tracks, (guint) roll (0, (int) tracks->len - 1));
  if (one_in (3))
    return anim_selection_new_range (tracks, start, end);

  AnimSelection *selection = anim_selection_new ();

  for (guint t = 0; t < tracks->len; t++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, t);
      int count = anim_track_count_keys (track);

      for (int i = roll (0, count - 1), n = roll (1, 5); i < count && n > 0; i += 1 + one_in (5), n--)
        anim_selection_add_key (selection, track, i, one_in (6) ? 1 : ANIM_ALL_COMPONENTS);
    }
  anim_selection_settle (selection);
  return selection;
}

static AnimStretch
any_stretch (double lowest_scale)
{
  return (AnimStretch){ roll (-4, 8) / 2.0, one_in (2) ? 1 : any_number (lowest_scale, 2), roll (0, 4) };
}

static AnimDoc *
paste (AnimDoc *doc, AnimSelection *selection, GError **error)
{
  g_autoptr (AnimDoc) source = one_in (8) ? test_random_doc (g_rand_int (dice)) : anim_doc_ref (doc);
  g_autoptr (AnimSelection) copied = any_selection (source, FALSE);
  g_autoptr (AnimDoc) clipping = anim_clipping_new (source, copied, error);
  AnimCursor at = { any_frame (), any_layer (doc)->id };

  return clipping ? anim_doc_paste (doc, clipping, at, one_in (2), selection, error) : NULL;
}

static AnimDoc *
edit_selection (Edit edit, AnimDoc *doc, AnimSelection *selection, GError **error)
{
  AnimWay way = test_random_way (dice);
  AnimDragMode mode = roll (ANIM_DRAG_MOVE, ANIM_DRAG_CLONE);
  AnimStretch frames = any_stretch (0.2);
  AnimStretch values = any_stretch (-2);
  AnimHandle handle = { any_number (-0.3, 0.3), any_number (-20, 20) };
  gboolean either = one_in (2);

  switch (edit)
    {
    case REMOVE_KEYS:
      return anim_doc_remove_keys (doc, selection, error);
    case DRAG_KEYS:
      return anim_doc_drag_keys (doc, selection, roll (-5, 7), mode, error);
    case MAKE_UNIQUE:
      return anim_doc_make_unique (doc, selection, error);
    case LABEL_KEYS:
      return anim_doc_label_keys (doc, selection, roll (-1, ANIM_MAX_LABEL + 1), error);
    case SET_WAY:
      return anim_doc_set_way (doc, selection, &way, error);
    case CHANGE_HOLDS:
      return anim_doc_change_holds (doc, selection, roll (-3, 2), error);
    case SET_HOLDS:
      return anim_doc_set_holds (doc, selection, roll (0, 3), error);
    case SET_CYCLE:
      return anim_doc_set_cycle (doc, selection, either ? ANIM_CYCLE_LOOP : ANIM_CYCLE_PING_PONG, error);
    case END_CYCLE:
      return anim_doc_set_cycle (doc, selection, ANIM_CYCLE_NONE, error);
    case UNROLL:
      return anim_doc_unroll_cycle (doc, selection, error);
    case REPEAT:
      return anim_doc_repeat_range (doc, selection, roll (0, 2), mode, error);
    case REVERSE:
      return anim_doc_reverse_range (doc, selection, error);
    case INSERT_TIME:
      return anim_doc_insert_time (doc, selection, roll (0, 3), error);
    case REMOVE_TIME:
      return anim_doc_remove_time (doc, selection, error);
    case STRETCH:
      return anim_doc_stretch_keys (doc, selection, frames, values, either, error);
    case MOVE_HANDLE:
      return anim_doc_move_handle (doc, selection, either ? ANIM_HANDLE_IN : ANIM_HANDLE_OUT, handle, error);
    case SET_HANDLE_MODE:
      return anim_doc_set_handle_mode (doc, selection, roll (0, ANIM_HANDLES_AUTOMATIC), error);
    case SIMPLIFY:
      return anim_doc_simplify_curves (doc, selection, any_number (0, 100), error);
    default:
      g_assert_cmpint (edit, ==, PASTE);
      return paste (doc, selection, error);
    }
}

/* Edited documents have keys between frames and cycles without runs, which those of test-split.c lack. */
static AnimDoc *
split (AnimDoc *doc, AnimCursor at, GError **error)
{
  AnimId made = ANIM_NO_ID;
  AnimDoc *edited = anim_doc_split_layer (doc, at.layer, at.frame,
                                          one_in (2) ? ANIM_FOR_EVER : at.frame + roll (1, 3), &made, error);

  for (int frame = 0; edited && frame < 40; frame++)
    test_assert_same_plan_or_frame (doc, edited, frame);
  return edited;
}

static AnimDoc *
edit_at_cursor (Edit edit, AnimDoc *doc, GError **error)
{
  AnimLayer *layer = any_layer (doc);
  AnimDrawing *drawing = any_drawing (layer);
  AnimId drawing_id = drawing ? drawing->id : ANIM_NO_ID;
  AnimCursor at = { any_frame (), layer->id };
  AnimCell cell = { layer->id, any_param (layer), at.frame };
  AnimWay way = test_random_way (dice);
  AnimPenSample pen = { any_number (0, TEST_WIDTH), any_number (0, TEST_HEIGHT), 1 };
  int marked = any_marked_frame (doc);
  gboolean mostly = !one_in (3);

  switch (edit)
    {
    case ADD_KEY:
      return anim_doc_add_key (doc, at.layer, &at.frame, roll (ANIM_KEY_BLANK, ANIM_KEY_CLONE), error);
    case DUPLICATE_FRAME:
      return anim_doc_duplicate_frame (doc, &at.frame, error);
    case PAINT:
      return test_paint (doc, at, roll (ANIM_AUTO_KEY_OFF, ANIM_AUTO_KEY_COPY), INK (9), &pen, 1, error);
    case EXPOSE:
      return anim_doc_expose (doc, at, drawing_id, error);
    case EXPOSE_NAME:
      return anim_doc_expose_name (doc, at, any_name (), error);
    case RENAME_DRAWING:
      return anim_doc_rename_drawing (doc, at.layer, drawing_id, any_name (), error);
    case REMOVE_DRAWING:
      return anim_doc_remove_drawing (doc, at.layer, drawing_id, error);
    case PIN_DRAWING:
      return anim_doc_pin_drawing (doc, at.layer, drawing_id, mostly, error);
    case SET_PARAM:
      return anim_doc_set_param (doc, cell, any_value (), mostly, error);
    case KEY_PARAM:
      return anim_doc_key_param (doc, cell, error);
    case SET_SWITCHES:
      return anim_doc_set_switch_along_path (doc, at, mostly ? ANIM_PARAM_VISIBLE : ANIM_PARAM_LOCKED, mostly,
                                             error);
    case CLEAR_SWITCH:
      return anim_doc_clear_switch (doc, anim_doc_has_switch (doc, ANIM_PARAM_SOLO) ? ANIM_PARAM_SOLO
                                                                                    : ANIM_PARAM_LOCKED);
    case SET_IN_TIMELINE:
      return anim_doc_set_in_timeline (doc, at.layer, mostly, error);
    case SET_USUAL_WAY:
      return anim_doc_set_usual_way (doc, at.layer, &way, error);
    case ADD_LAYER:
      return anim_doc_add_layer (doc, cell.param % 4 ? &anim_kind_paint : &anim_kind_group, mostly,
                                 any_place (doc), &at.layer, error);
    case REMOVE_LAYER:
      return anim_doc_remove_layer (doc, at.layer, error);
    case MOVE_LAYER:
      return anim_doc_move_layer (doc, at.layer, any_place (doc), error);
    case STEP_LAYER:
      return anim_doc_step_layer (doc, at.layer, mostly ? 1 : -1, error);
    case RENAME_LAYER:
      return anim_doc_rename_layer (doc, at.layer, any_name (), error);
    case SPLIT_LAYER:
      return split (doc, at, error);
    case SET_RATE:
      return anim_doc_with_rate (doc, any_rate (), error);
    case SET_RATE_KEEPING_FRAMES:
      return anim_doc_with_rate_keeping_frames (doc, any_rate ());
    case SET_MARKER:
      return anim_doc_set_marker (doc, at.frame, any_name ());
    case REMOVE_MARKER:
      return anim_doc_remove_marker (doc, marked, error);
    default:
      g_assert_cmpint (edit, ==, MOVE_MARKER);
      return anim_doc_move_marker (doc, marked, at.frame, error);
    }
}

static void
check_track (AnimTrack track)
{
  for (int i = 0; i < anim_track_count_keys (track); i++)
    {
      const AnimKeyHead *key = anim_track_get_key (track, i);

      g_assert_cmpint (key->time.num, >=, 0);
      g_assert_cmpint (anim_track_get_frame (track, i), <=, ANIM_MAX_FRAME);
      g_assert_true (i == 0 || anim_time_compare (anim_track_get_key (track, i - 1)->time, key->time) < 0);
      g_assert_false (key->chosen);
      g_assert_true (key->way.segment != ANIM_SEGMENT_BEZIER || anim_track_interpolates (track));
      g_assert_true (key->run_length == 0 || anim_track_get_key (track, i - key->run_length)->starts_run);
      g_assert_true (key->run_length == 0 || key->cycle);
    }

  int frame = any_frame ();
  AnimBlock block = anim_track_get_block (track, frame);

  g_assert_true (block.start <= frame && frame < block.end);
  g_assert_cmpint (anim_track_get_block (track, block.start).key, ==, block.key);
  g_assert_cmpint (anim_track_get_block (track, block.end - 1).key, ==, block.key);
  if (anim_track_interpolates (track))
    g_assert_true (isfinite (
        anim_curve_evaluate (track.layer->params[track.param].curve, anim_doc_time_of (track.doc, frame))
            .v[0]));
}

static void
check_id (AnimDoc *doc, GHashTable *ids, AnimId id)
{
  g_assert_true (id != ANIM_NO_ID && id <= doc->last_id);
  g_assert_true (g_hash_table_add (ids, GUINT_TO_POINTER (id)));
}

static void
check_sheet (AnimDoc *doc, AnimSheet *sheet, GHashTable *ids)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  g_assert_true (sheet->animated || anim_sheet_count_keys (sheet) == 1);
  for (guint i = 0; i < sheet->drawings->len; i++)
    {
      AnimDrawing *drawing = sheet->drawings->pdata[i];

      check_id (doc, ids, drawing->id);
      g_assert_true (g_hash_table_add (names, drawing->name));
    }
  for (int i = 0; i < anim_sheet_count_keys (sheet); i++)
    {
      const AnimKey *key = anim_sheet_get_key (sheet, i);

      g_assert_true (key->drawing == ANIM_NO_ID
                     || (anim_sheet_get_drawing (sheet, key->drawing) && !key->head.cycle));
    }
  for (guint i = 0; i < sheet->pinned->len; i++)
    g_assert_nonnull (anim_sheet_get_drawing (sheet, g_array_index (sheet->pinned, AnimId, i)));
}

static void
check_neighbours (AnimDoc *doc)
{
  AnimLayer *layer = any_layer (doc);
  int frame = any_frame ();
  int direction = one_in (2) ? 1 : -1;
  int frames[4];
  int found = anim_doc_find_neighbours (doc, layer, frame, direction, (AnimNeighbourFilter){ 0 }, frames, 4);

  for (int i = 0; i < found; frame = frames[i++])
    g_assert_cmpint ((frames[i] - frame) * direction, >, 0);
}

static void
check_doc (AnimDoc *doc)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autoptr (GArray) tracks = anim_doc_list_tracks (doc);

  g_assert_true (doc->start.num >= 0 && anim_time_compare (doc->start, doc->end) < 0);
  g_assert_cmpint (anim_doc_get_last_frame (doc), <=, ANIM_MAX_FRAME);
  for (guint i = 0; i < doc->markers->len; i++)
    {
      const AnimMarker *marker = &g_array_index (doc->markers, AnimMarker, i);

      g_assert_cmpint (anim_time_compare (i > 0 ? marker[-1].time : ANIM_TIME_ZERO, marker->time), <=, 0);
    }
  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      check_id (doc, ids, layer->id);
      if (layer->sheet)
        check_sheet (doc, layer->sheet, ids);
    }
  for (guint i = 0; i < tracks->len; i++)
    check_track (g_array_index (tracks, AnimTrack, i));
  check_neighbours (doc);
}

static char *
describe_selection (const AnimSelection *selection)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%d to %d, whole %d, on", selection->start, selection->end, selection->whole_shot);
  for (guint i = 0; i < selection->tracks->len; i++)
    g_string_append_printf (text, " %u.%d", g_array_index (selection->tracks, AnimCell, i).layer,
                            g_array_index (selection->tracks, AnimCell, i).param);
  for (guint i = 0; i < selection->keys->len; i++)
    {
      const AnimKeyRef *key = &g_array_index (selection->keys, AnimKeyRef, i);

      g_string_append_printf (text, "\n%u.%d at %.17g: %u", key->layer, key->param,
                              anim_time_to_seconds (key->time), key->components);
    }
  return g_string_free (text, FALSE);
}

/* Its keys exist and are in order. */
static void
check_selection (AnimDoc *doc, const AnimSelection *selection)
{
  g_autoptr (AnimSelection) tidied = anim_selection_copy (selection);
  g_autofree char *before = describe_selection (selection);

  anim_selection_settle (tidied);
  anim_selection_prune (tidied, doc);
  assert_text (describe_selection (tidied), before);
  g_assert_true (selection->start >= 0 && (selection->start < selection->end || selection->end == 0));
}

static void
check_saving (AnimDoc *doc)
{
  g_autofree char *path = test_path_new ("edited.pegbar");
  g_autoptr (GError) error = NULL;

  anim_format_native.write (doc, (AnimCursor){ 0 }, path, NULL, &error);
  g_assert_no_error (error);

  g_autoptr (AnimOpened) opened = anim_open (path, &error);

  g_assert_no_error (error);
  test_assert_same_docs (doc, opened->doc);
  for (int i = 0; i < 2; i++)
    test_assert_same_frame (doc, opened->doc, any_frame ());
}

static void
assert_described_as (AnimDoc *doc, gboolean with_pixels, const char *expected)
{
  g_autofree char *found = test_doc_describe (doc, with_pixels);

  test_assert_same_text (found, expected);
}

/* descriptions has one for each document of the history. Returns whether the document changed. */
static gboolean
try_edit (Edit edit, AnimHistory *history, GPtrArray *descriptions, AnimSelection *selection)
{
  AnimDoc *doc = anim_history_get_doc (history);
  const char *before = descriptions->pdata[descriptions->len - 1];
  g_autofree char *selected = describe_selection (selection);
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimDoc) edited = edit < FIRST_WITHOUT_SELECTION ? edit_selection (edit, doc, selection, &error)
                                                              : edit_at_cursor (edit, doc, &error);

  if (!edited)
    {
      g_assert_true (error && error->domain == ANIM_ERROR && *error->message);
      assert_described_as (doc, FALSE, before);
      assert_text (describe_selection (selection), selected);
      return FALSE;
    }
  g_assert_no_error (error);
  check_doc (edited);
  if (edit >= FIRST_WITHOUT_SELECTION)
    anim_selection_prune (selection, edited);
  check_selection (edited, selection);
  anim_history_push (history, edited, &(AnimEdit){ "edit" });
  g_ptr_array_add (descriptions, test_doc_describe (edited, FALSE));
  return !g_str_equal (before, descriptions->pdata[descriptions->len - 1]);
}

static void
run_seed (guint32 seed, int *inout_changes)
{
  g_autoptr (AnimDoc) start = test_random_doc (seed);
  g_autoptr (AnimHistory) history = anim_history_new (start);
  g_autoptr (GPtrArray) descriptions = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AnimSelection) selection = anim_selection_new ();
  g_autoptr (AnimJournal) journal = anim_journal_new (NULL, NULL, NULL);
  g_autofree char *at_start = test_doc_describe (start, TRUE);

  g_ptr_array_add (descriptions, test_doc_describe (start, FALSE));
  for (int n = 0; n < EDITS_PER_SEED; n++)
    {
      Edit edit = roll (0, N_EDITS - 1);

      if (!one_in (3))
        {
          anim_selection_free (selection);
          selection = any_selection (anim_history_get_doc (history),
                                     edit >= STRETCH && edit <= SIMPLIFY && !one_in (4));
        }
      inout_changes[edit] += try_edit (edit, history, descriptions, selection);
      anim_journal_put (journal, &(AnimJournalState){ anim_history_get_doc (history) });
      if (one_in (80))
        {
          check_saving (anim_history_get_doc (history));
          test_assert_journal_holds (journal, anim_history_get_doc (history));
        }
    }

  g_autofree char *at_end = test_doc_describe (anim_history_get_doc (history), TRUE);

  for (guint i = descriptions->len - 1; i-- > 0;)
    {
      g_assert_nonnull (anim_history_undo (history));
      assert_described_as (anim_history_get_doc (history), FALSE, descriptions->pdata[i]);
    }
  g_assert_null (anim_history_undo (history));
  assert_described_as (anim_history_get_doc (history), TRUE, at_start);
  for (guint i = 1; i < descriptions->len; i++)
    g_assert_nonnull (anim_history_redo (history));
  assert_described_as (anim_history_get_doc (history), TRUE, at_end);
  anim_journal_put (journal, &(AnimJournalState){ 0 });
}

static void
test_undo_and_saving (void)
{
  int changes[N_EDITS] = { 0 };

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_test_message ("seed %u", seed);
      dice = g_rand_new_with_seed (seed);
      run_seed (seed, changes);
      g_rand_free (dice);
    }
  for (Edit edit = 0; edit < N_EDITS; edit++)
    if (changes[edit] < 5)
      g_error ("Edit %d changed the document only %d times", edit, changes[edit]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/random-edits/undo-and-saving", test_undo_and_saving);
  return g_test_run ();
}
