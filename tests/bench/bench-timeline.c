/* Scrolls and drags the timeline of the real window, on a small shot and on a huge one, and compares the main
 * thread's time from the input to the painted window. */
#include "doc/edit-layers.h"
#include "editor/editor-file.h"
#include "figures.h"
#include "timeline/timeline-private.h"
#include "window.h"

#define STEPS 40
#define ROUNDS 5

/* A drawing of its own on every second frame, and an opacity key on every eighth. */
static AnimLayer *
layer_new (AnimDocDraft *doc, int n_frames)
{
  g_autoptr (AnimSurface) surface = anim_surface_new (ANIM_TRANSPARENT, NULL);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  AnimLayerDraft *layer = anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (doc), "Line");
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);

  sheet->animated = TRUE;
  for (int frame = 0; frame < n_frames; frame += 2)
    {
      g_autofree char *name = anim_sheet_new_drawing_name (sheet);
      AnimKey key = { { anim_doc_time_of (doc, frame) }, anim_doc_draft_new_id (doc) };

      anim_sheet_draft_take_drawing (sheet, anim_drawing_new (key.drawing, name, surface, 0, 0));
      g_array_append_val (sheet->keys, key);
      if (frame % 8 == 0)
        g_array_append_vals (
            keys, &(AnimCurveKey){ { key.head.time, { ANIM_SEGMENT_LINEAR } }, { { frame % 100 } } }, 1);
    }
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
  anim_layer_draft_take_curve (layer, ANIM_PARAM_OPACITY,
                               anim_curve_new (1, 0, (AnimCurveKey *) keys->data, (int) keys->len));
  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  return anim_layer_draft_freeze (layer);
}

static AnimDoc *
shot_new (int n_layers, int n_frames)
{
  AnimDocDraft *doc = anim_doc_draft_new (1920, 1080, (AnimRate){ 24, 1 });
  AnimLayerDraft *root = anim_layer_draft_new_from (doc->root);

  for (int i = 0; i < n_layers; i++)
    anim_layer_draft_take_child (root, -1, layer_new (doc, n_frames));
  anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (root));
  anim_doc_draft_set_range (doc, 0, n_frames - 1);
  return anim_doc_draft_freeze (doc);
}

static PbTimeView *
find_timeline (GtkWidget *widget)
{
  PbTimeView *found = PB_IS_TIMELINE (widget) ? PB_TIME_VIEW (widget) : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find_timeline (child);
  return found;
}

static gpointer
find_drag (PbTimeView *view)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (view));

  for (guint i = 0;; i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE_DRAG (controller)
          && gtk_gesture_single_get_button (GTK_GESTURE_SINGLE (controller)) == GDK_BUTTON_PRIMARY)
        return controller;
    }
}

static void
paint (PbTimeView *view)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (view));
  gint64 before = gdk_frame_clock_get_frame_counter (clock);

  gtk_widget_queue_draw (GTK_WIDGET (view));
  while (gdk_frame_clock_get_frame_counter (clock) == before)
    g_main_context_iteration (NULL, TRUE);
}

static void
scroll (PbTimeView *view, GtkAdjustment *adjustment)
{
  double from = gtk_adjustment_get_value (adjustment);

  for (int step = 1; step <= STEPS; step++)
    {
      gtk_adjustment_set_value (adjustment, from + step * 3);
      paint (view);
    }
}

static void
scroll_time (PbTimeView *view)
{
  scroll (view, view->across);
}

static void
scroll_rows (PbTimeView *view)
{
  scroll (view, view->down);
}

/* The press and the drop are part of it. */
static void
drag (PbTimeView *view, double frames_in, double y, double down)
{
  gpointer gesture = find_drag (view);
  int frame = pb_time_view_frame_at (view, NAMES_WIDTH) / 2 * 2 + 4;

  g_signal_emit_by_name (gesture, "drag-begin", pb_time_view_x_of (view, frame + frames_in), y);
  for (int step = 1; step <= STEPS; step++)
    {
      g_signal_emit_by_name (gesture, "drag-update", step * 11.0, down * step / STEPS);
      paint (view);
    }
  g_signal_emit_by_name (gesture, "drag-end", STEPS * 11.0, down);
  paint (view);
}

static void
drag_key (PbTimeView *view)
{
  drag (view, 0.5, RULER_HEIGHT + 14, 0);
}

static void
drag_hold (PbTimeView *view)
{
  drag (view, 1.9, RULER_HEIGHT + 14, 0);
}

static void
drag_row_of_keys (PbTimeView *view)
{
  gtk_widget_activate_action (GTK_WIDGET (view), "win.select-all-keys", NULL);
  drag_key (view);
}

static void
drag_range (PbTimeView *view)
{
  drag (view, 1.5, RULER_HEIGHT + LAYER_ROW_HEIGHT + 11, 80);
}

static void
scrub (PbTimeView *view)
{
  drag (view, 0.5, RULER_NUMBERS_TOP + 6, 0);
}

/* For each step, in the middle of the shot. */
static double
measure (PbTimeView *view, AnimDoc *doc, void (*work) (PbTimeView *), gboolean edits)
{
  pb_editor_load (view->editor, doc, (AnimCursor){ 0 }, NULL, NULL);
  paint (view);
  gtk_adjustment_set_value (view->across, (anim_doc_get_last_frame (doc) - 60) * view->frame_width / 2);
  paint (view);
  paint (view);

  double start = bench_thread_time ();

  work (view);
  g_assert (pb_editor_is_modified (view->editor) == edits);
  return (bench_thread_time () - start) / STEPS;
}

int
main (void)
{
  static const struct
  {
    const char *name;
    void (*work) (PbTimeView *);
    gboolean edits;
  } works[] = {
    { "scrolling in time", scroll_time },
    { "scrolling the rows", scroll_rows },
    { "dragging a key", drag_key, TRUE },
    { "dragging a hold", drag_hold, TRUE },
    { "dragging all the keys of a row", drag_row_of_keys, TRUE },
    { "marking out a range", drag_range },
    { "scrubbing", scrub },
  };
  AnimDoc *shots[] = { shot_new (10, 100), shot_new (100, 10000) };
  PbTimeView *view = find_timeline (GTK_WIDGET (bench_window_new ()));

  for (gsize w = 0; w < G_N_ELEMENTS (works); w++)
    {
      double times[2][ROUNDS];

      for (int i = 0; i < 2 * ROUNDS; i++)
        times[i % 2][i / 2] = measure (view, shots[i % 2], works[w].work, works[w].edits);
      bench_report (bench_median (times[1], ROUNDS) / bench_median (times[0], ROUNDS), "%s", works[w].name);
    }
  return EXIT_SUCCESS;
}
