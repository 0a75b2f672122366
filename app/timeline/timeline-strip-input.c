/* Dragging the bar of a reference or a sound. The playhead stays where it is, since what is being lined up is
 * usually on that frame. */
#include "doc/edit-strips.h"
#include "timeline/timeline-private.h"

#include <glib/gi18n.h>

#define EDGE_GRIP 7

static const char *const actions[] = {
  [ANIM_STRIP_MOVE] = "move-bar",         [ANIM_STRIP_TRIM_START] = "trim-bar-start",
  [ANIM_STRIP_TRIM_END] = "trim-bar-end", [ANIM_STRIP_SLIP] = "slip-bar",
  [ANIM_STRIP_STRETCH] = "stretch-bar",
};

/* What a drag from x would do, or -1 off the bar. */
static int
find_drag (PbTimeView *view, const PbRow *row, double x, gboolean with_control)
{
  AnimStrip strip = anim_layer_get_strip (row->track.layer, view->doc->rate);
  int start = 0;
  int end = 0;

  anim_strip_get_frames (&strip, view->doc->rate, &start, &end);

  double left = pb_time_view_x_of (view, start);
  double right = pb_time_view_x_of (view, end);
  double grip = fmin (EDGE_GRIP, (right - left) / 3);

  if (x < fmax (left - 2, NAMES_WIDTH) || x > right + 2)
    return -1;
  if (x >= right - grip)
    return with_control ? ANIM_STRIP_STRETCH : ANIM_STRIP_TRIM_END;
  if (with_control)
    return ANIM_STRIP_SLIP;
  return x <= left + grip ? ANIM_STRIP_TRIM_START : ANIM_STRIP_MOVE;
}

static void
move (PbTimeView *view)
{
  PbLanding *landing = &PB_TIMELINE (view)->landing;
  int by_frames = (int) round (pb_time_view_get_dragged_frames (view));

  if (landing->kind != PB_LANDING_BAR || by_frames != landing->by_frames)
    {
      /* A drag that comes back and goes on past a limit must not keep what it showed on the way. */
      if (!pb_editor_preview (view->editor, actions[landing->bar_drag], g_variant_new_double (by_frames)))
        pb_editor_end_preview (view->editor, FALSE);
    }
  landing->kind = PB_LANDING_BAR;
  landing->by_frames = by_frames;
  pb_time_view_redraw (view);
}

static void
end (PbTimeView *view, gboolean apply)
{
  PbLanding landing = PB_TIMELINE (view)->landing;

  PB_TIMELINE (view)->landing = (PbLanding){ PB_LANDING_NONE };
  if (apply && landing.by_frames != 0)
    pb_editor_finish_preview (view->editor, actions[landing.bar_drag],
                              g_variant_new_double (landing.by_frames));
  else
    pb_editor_end_preview (view->editor, FALSE);
  pb_time_view_redraw (view);
}

static void
click (PbTimeView *view)
{
  pb_editor_go_to_frame (view->editor, pb_time_view_frame_at (view, view->drag.start.x));
}

const PbGrip *
pb_timeline_press_strip (PbTimeline *self, const PbRow *row, double x)
{
  static const PbGrip grip = { move, end, click, TRUE };
  PbTimeView *view = PB_TIME_VIEW (self);
  int drag = find_drag (view, row, x, (view->drag.modifiers & GDK_CONTROL_MASK) != 0);

  if (drag < 0)
    return NULL;
  self->landing = (PbLanding){ PB_LANDING_NONE, .bar_drag = drag };
  pb_editor_go_to_cell (
      view->editor,
      (AnimCell){ row->track.layer->id, ANIM_DRAWINGS, pb_editor_get_cursor (view->editor).frame }, FALSE);
  return &grip;
}

const char *
pb_timeline_choose_strip_cursor (PbTimeline *self, const PbRow *row, double x)
{
  int drag = find_drag (PB_TIME_VIEW (self), row, x, FALSE);

  if (drag < 0)
    return NULL;
  return drag == ANIM_STRIP_MOVE ? "grab" : "col-resize";
}

char *
pb_timeline_describe_strip (PbTimeline *self, const PbRow *row, double x)
{
  int drag = find_drag (PB_TIME_VIEW (self), row, x, FALSE);

  if (drag < 0)
    return NULL;
  if (drag == ANIM_STRIP_MOVE)
    return g_strdup (_ ("Drag to move. Ctrl+drag slips what is inside."));
  return g_strdup (drag == ANIM_STRIP_TRIM_END ? _ ("Drag to trim. Ctrl+drag changes the speed.")
                                               : _ ("Drag to trim."));
}

char *
pb_timeline_describe_strip_drag (PbTimeline *self)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  AnimLayer *layer = anim_doc_get_layer (view->doc, pb_editor_get_cursor (view->editor).layer);
  int start = 0;
  int after = 0;

  if (!layer || !layer->kind->is_strip)
    return NULL;

  AnimStrip strip = anim_layer_get_strip (layer, view->doc->rate);

  anim_strip_get_frames (&strip, view->doc->rate, &start, &after);
  if (self->landing.bar_drag == ANIM_STRIP_STRETCH)
    return g_strdup_printf (_ ("Speed %.4g%%"), 100 * strip.speed);
  if (self->landing.bar_drag == ANIM_STRIP_SLIP)
    return g_strdup_printf (_ ("Plays %.2f s to %.2f s"), strip.in, strip.out);
  return g_strdup_printf (_ ("Frames %d to %d"), start + view->doc->first_number,
                          after - 1 + view->doc->first_number);
}
