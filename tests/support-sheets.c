/* Layers of drawings, to and from the text of support.h. */
#include "support.h"

static AnimSurface *
dot_new (int index)
{
  g_autoptr (AnimSurface) blank = anim_surface_new (ANIM_TRANSPARENT, NULL);
  g_autoptr (AnimStroke) stroke = anim_stroke_new (&(AnimPaintTarget){ .surface = blank }, &INK (10));

  anim_stroke_add (stroke, (AnimPenSample){ 10 + 20 * index, 10, 1 });
  return anim_stroke_snapshot (stroke, NULL);
}

/* Indexed by AnimCycle. */
static const char cycle_marks[] = " @~";

/* A drawing's id is its letter plus first_id. */
static AnimSheet *
parse_sheet (AnimDoc *doc, const char *text, AnimId first_id)
{
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);
  int frame = 0;

  sheet->animated = TRUE;
  for (const char *c = text; *c; frame += *c++ != '[')
    {
      const char *cycle = strchr (cycle_marks, *c);
      AnimKey key = { { .time = anim_doc_time_of (doc, frame),
                        .way = { c[1] == '>' ? ANIM_SEGMENT_LINEAR : ANIM_SEGMENT_DEFAULT },
                        .cycle = (guint8) (cycle ? cycle - cycle_marks : 0),
                        .starts_run = c > text && c[-1] == '[' },
                      g_ascii_isupper (*c) ? first_id + (AnimId) *c : ANIM_NO_ID };
      g_autoptr (AnimSurface) dot = key.drawing ? dot_new (*c - 'A') : NULL;

      if (dot)
        anim_sheet_draft_take_drawing (sheet, anim_drawing_new (key.drawing, (char[]){ *c, 0 }, dot, 0, 0));
      if (!strchr ("->[", *c))
        g_array_append_val (sheet->keys, key);
    }
  return anim_sheet_draft_freeze (sheet);
}

static AnimId
add_sheet (AnimDocDraft *doc, const char *sheet, AnimId first_id)
{
  g_autoptr (AnimLayerDraft) layer =
      anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (doc), "line");

  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_layer_draft_take_sheet (layer, parse_sheet (doc, sheet, first_id));
  doc->last_id = first_id + 'Z';
  g_assert_true (anim_doc_draft_insert_layer (doc, layer, (AnimPlace){ ANIM_ROOT_ID, G_MAXINT }, NULL));
  return layer->id;
}

AnimDoc *
test_doc_parse (const char *sheet)
{
  AnimDocDraft *doc = anim_doc_draft_new (TEST_WIDTH, TEST_HEIGHT, (AnimRate){ 24, 1 });
  int n_frames = 0;

  for (const char *c = sheet; *c; c++)
    n_frames += *c != '[';
  add_sheet (doc, sheet, 0);
  anim_doc_draft_set_range (doc, 0, n_frames - 1);
  return anim_doc_draft_freeze (doc);
}

AnimId
test_doc_add_sheet (AnimDoc **doc, const char *sheet)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (*doc);
  AnimId layer = add_sheet (draft, sheet, draft->last_id);

  test_advance (doc, anim_doc_draft_freeze (draft));
  return layer;
}

static void
print_key (GString *text, AnimSheet *sheet, int index)
{
  const AnimKey *key = anim_sheet_get_key (sheet, index);
  AnimDrawing *drawing = anim_sheet_get_drawing (sheet, key->drawing);

  if (key->head.starts_run && index > 0 && !key[-1].head.cycle)
    g_string_append_c (text, '[');
  if (key->head.cycle)
    g_string_append_c (text, cycle_marks[key->head.cycle]);
  else
    g_string_append (text, drawing ? drawing->name : "x");
}

char *
test_doc_print (AnimDoc *doc, AnimId layer)
{
  g_assert_nonnull (doc);

  AnimTrack track = anim_doc_get_track (doc, layer, ANIM_DRAWINGS);
  GString *text = g_string_new (NULL);

  for (int frame = 0; frame <= anim_doc_get_last_frame (doc); frame++)
    {
      int index = anim_track_find_key (track, frame);

      if (anim_track_find_key_on (track, frame) >= 0)
        print_key (text, track.layer->sheet, index);
      else
        g_string_append (
            text,
            index >= 0 && anim_track_get_key (track, index)->way.segment == ANIM_SEGMENT_LINEAR ? ">" : "-");
    }
  return g_string_free (text, FALSE);
}

char *
test_doc_print_shown (AnimDoc *doc, AnimId layer)
{
  AnimSheet *sheet = anim_doc_get_layer (doc, layer)->sheet;
  GString *text = g_string_new (NULL);

  for (int frame = 0; frame <= anim_doc_get_last_frame (doc); frame++)
    {
      AnimDrawing *drawing = anim_sheet_get_drawing_at (sheet, anim_doc_time_of (doc, frame));

      g_string_append (text, drawing ? drawing->name : ".");
    }
  return g_string_free (text, FALSE);
}
