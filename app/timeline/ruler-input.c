/* On the ruler: scrubbing, marking out frames, and dragging markers and the ends of the range. */
#include "doc/edit-shot.h"
#include "editor/editor-play.h"
#include "timeline/time-view.h"

#include <glib/gi18n.h>

#define RANGE_GRIP 8

/* The frame of the marker whose flag is at point, or -1. */
static int
marker_at (PbTimeView *view, AnimPoint point)
{
  AnimDoc *doc = pb_editor_get_doc (view->editor);
  int index = anim_doc_find_marker (doc, pb_time_view_frame_at (view, point.x + 2));
  g_auto (PbPainter) p = { 0 };

  if (index < 0 || point.y >= RULER_NUMBERS_TOP || point.x < NAMES_WIDTH)
    return -1;

  const AnimMarker *marker = &g_array_index (doc->markers, AnimMarker, index);
  int frame = anim_doc_frame_of (doc, marker->time);

  pb_painter_init (&p, GTK_WIDGET (view), NULL);
  return point.x - pb_time_view_x_of (view, frame)
                 <= fmin (pb_paint_measure (p.small_layout, marker->name) + 10, MARKER_MOST_WIDTH)
             ? frame
             : -1;
}

/* -1 on the start of the range, 1 on its end, and otherwise 0. */
static int
range_end_at (PbTimeView *view, AnimPoint point)
{
  double to_start = fabs (point.x - pb_time_view_x_of (view, anim_doc_get_first_frame (view->doc)) - 2);
  double to_end = fabs (point.x - pb_time_view_x_of (view, anim_doc_get_last_frame (view->doc) + 1) + 2);

  if (point.y < RULER_RANGE_TOP - 4 || point.x < NAMES_WIDTH || MIN (to_start, to_end) > RANGE_GRIP)
    return 0;
  return to_start < to_end ? -1 : 1;
}

static int
frame_under_drag (PbTimeView *view)
{
  return pb_time_view_frame_at (
      view, fmax (fmin (view->drag.point.x, gtk_widget_get_width (GTK_WIDGET (view)) - 1), NAMES_WIDTH));
}

static void
go_to (PbTimeView *view, int frame)
{
  AnimCell cell = { pb_editor_get_cell (view->editor).layer, pb_editor_get_track (view->editor).param, frame };

  pb_editor_go_to_cell (view->editor, cell, !PB_TIME_VIEW_GET_CLASS (view)->scrubbing_deselects);
}

static void
scrub (PbTimeView *view)
{
  go_to (view, frame_under_drag (view));
}

static void
mark_out (PbTimeView *view)
{
  gtk_widget_activate_action (GTK_WIDGET (view), "win.select-frames", "(ii)", (int) view->drag.start_frames,
                              frame_under_drag (view));
}

static void
mark_out_from_playhead (PbTimeView *view)
{
  gtk_widget_activate_action (GTK_WIDGET (view), "win.select-frames", "(ii)",
                              pb_editor_get_cursor (view->editor).frame, frame_under_drag (view));
}

static int
moved (PbTimeView *view, int frame)
{
  return (int) fmin (fmax (frame + round (pb_time_view_get_dragged_frames (view)), 0), ANIM_MAX_FRAME);
}

static void
move_start (PbTimeView *view)
{
  AnimDoc *doc = pb_editor_get_doc (view->editor);
  int first = moved (view, anim_doc_get_first_frame (doc));
  int last = anim_doc_get_last_frame (doc);

  pb_editor_preview (view->editor, "set-range", g_variant_new ("(ii)", MIN (first, last), last));
}

static void
move_end (PbTimeView *view)
{
  AnimDoc *doc = pb_editor_get_doc (view->editor);

  pb_editor_preview (
      view->editor, "set-range",
      g_variant_new ("(ii)", anim_doc_get_first_frame (doc), moved (view, anim_doc_get_last_frame (doc))));
}

/* The press took the playhead to it. */
static void
move_marker (PbTimeView *view)
{
  int frame = pb_editor_get_cursor (view->editor).frame;

  pb_editor_preview (view->editor, "move-marker", g_variant_new ("(ii)", frame, moved (view, frame)));
}

const PbGrip *
pb_ruler_press (PbTimeView *view, AnimPoint point)
{
  static const PbGrip scrubbing = { scrub, .scrolls_time = TRUE };
  static const PbGrip marking_out = { mark_out, NULL, mark_out_from_playhead, TRUE };
  static const PbGrip start = { move_start, pb_time_view_end_preview, scrub, TRUE };
  static const PbGrip end = { move_end, pb_time_view_end_preview, scrub, TRUE };
  static const PbGrip marker = { move_marker, pb_time_view_end_preview, NULL, TRUE };
  int marked = marker_at (view, point);

  if (point.x < NAMES_WIDTH)
    return NULL;
  if (view->drag.modifiers & GDK_SHIFT_MASK)
    return &marking_out;
  if (range_end_at (view, point) != 0)
    return range_end_at (view, point) < 0 ? &start : &end;

  int frame = marked >= 0 ? marked : pb_time_view_frame_at (view, point.x);

  if (frame == pb_editor_get_cursor (view->editor).frame)
    pb_editor_sound_frame (view->editor);
  go_to (view, frame);
  return marked >= 0 ? &marker : &scrubbing;
}

void
pb_ruler_double_click (PbTimeView *view, AnimPoint point)
{
  if (point.y < RULER_NUMBERS_TOP && point.x >= NAMES_WIDTH)
    gtk_widget_activate_action (GTK_WIDGET (view), "win.ask", "s", "marker");
}

const char *
pb_ruler_choose_cursor (PbTimeView *view, AnimPoint point)
{
  if (range_end_at (view, point) != 0)
    return "col-resize";
  return marker_at (view, point) >= 0 ? "grab" : NULL;
}

char *
pb_ruler_describe (PbTimeView *view, AnimPoint point)
{
  const AnimMarker *marker = anim_doc_get_marker_on (view->doc, marker_at (view, point));

  if (range_end_at (view, point) != 0)
    return g_strdup (range_end_at (view, point) < 0 ? _ ("Start of the range") : _ ("End of the range"));
  return marker && *marker->name ? g_strdup (marker->name) : NULL;
}
