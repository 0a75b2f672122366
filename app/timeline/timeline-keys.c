/* Draws the timeline's rows of keys, the selection on them, and where a drag will land. */
#include "doc/shapes.h"
#include "timeline/timeline-private.h"

#include <glib/gi18n.h>

typedef void (*BlockFunc) (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block,
                           gpointer data);

/* On a curve, from one key to the next. */
static AnimBlock
get_block (AnimTrack track, int frame)
{
  if (!anim_track_interpolates (track))
    return anim_track_get_block (track, frame);

  int key = anim_track_find_key (track, frame);
  int next = anim_track_next_frame (track, frame);

  return (AnimBlock){ key, key >= 0 ? anim_track_get_frame (track, key) : 0, next >= 0 ? next : ANIM_FOR_EVER };
}

/* The blocks that would be in view if they were moved by some frames, but no more than one for each pixel. */
static void
for_each_block (PbTimeline *self, const PbPainter *p, const PbRow *row, int by_frames, BlockFunc func,
                gpointer data)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  int last = pb_time_view_frame_at (view, p->width + 8) - by_frames;
  int stride = (int) ceil (1 / view->frame_width);

  for (int frame = (int) fmax (pb_time_view_frame_at (view, NAMES_WIDTH - 8) - by_frames, 0); frame <= last;)
    {
      AnimBlock block = get_block (row->track, frame);

      if (block.key >= 0)
        func (self, p, row, block, data);
      frame = MAX (block.end, frame + stride);
    }
}

static gboolean
is_selected (PbTimeline *self, const PbRow *row, int key)
{
  return key >= 0
         && anim_selection_get_components (pb_editor_get_previewed_selection (PB_TIME_VIEW (self)->editor),
                                           row->track, key)
                != 0;
}

/* Whether a hold on this row is being changed. */
static gboolean
is_pushed (PbTimeline *self, const PbRow *row)
{
  return self->landing.kind == PB_LANDING_HOLD && self->pressed.layer == row->track.layer->id
         && row->track.param == ANIM_DRAWINGS;
}

static void
draw_unseen (const PbPainter *p, double x, double top)
{
  cairo_move_to (p->cr, x + 0.5, top + 15);
  cairo_rel_line_to (p->cr, -7, -15);
  cairo_rel_line_to (p->cr, 14, 0);
  pb_paint_colour (p, p->warning, 1);
  cairo_fill (p->cr);
  pb_paint_colour (p, p->back, 1);
  pb_paint_fill (p, x - 0.5, top + 1, 2, 5);
  pb_paint_fill (p, x - 0.5, top + 7, 2, 2);
}

/* A line under the run, and a badge where the repeats begin. */
static void
draw_cycle (PbTimeline *self, const PbPainter *p, const PbRow *row, int index)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  const AnimKeyHead *key = anim_track_get_key (row->track, index);
  int frame = anim_track_get_frame (row->track, index);
  double centre = anim_track_interpolates (row->track) ? 0.5 : 0;
  double left =
      pb_time_view_near_x_of (view, anim_track_get_frame (row->track, index - key->run_length) + centre);
  double x = pb_time_view_near_x_of (
      view,
      frame + centre + (is_pushed (self, row) && frame > self->pressed_key ? self->landing.by_frames : 0));
  double bottom = pb_timeline_y_of (self, row) + row->height;
  double badge = centre > 0 ? x + 17 : x + 3;

  pb_paint_colour (p, p->warning, 1);
  pb_paint_fill (p, left + 1, bottom - 3, badge - left, 2);
  cairo_arc (p->cr, badge, bottom - 8, 7, 0, 2 * G_PI);
  cairo_fill_preserve (p->cr);
  pb_paint_colour (p, p->text, is_selected (self, row, index));
  pb_paint_stroke (p, 2, 0);
  pb_paint_colour (p, p->back, 1);
  pb_paint_icon (p, anim_cycle_names[key->cycle], 10, badge, bottom - 8);
}

/* Which blocks to draw, and how far a change of hold has pushed them. */
typedef struct
{
  int after, until; /* the frames that they start on: after the first, and up to the second */
  int by_frames;
} Pass;

static void
draw_key (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block, gpointer data)
{
  const Pass *pass = data;
  gboolean selected = !block.repeated && is_selected (self, row, block.key);
  gboolean goes_on = block.end == ANIM_FOR_EVER;

  if (block.start <= pass->after || block.start > pass->until)
    return;
  if (row->track.param != ANIM_DRAWINGS)
    {
      pb_timeline_draw_value (self, p, row, block, selected);
      return;
    }
  if (goes_on) /* the last drawing shows for ever, but its block ends with the range */
    block.end = anim_track_hold_end (row->track, block.start);
  block.end += block.start == pass->until ? self->landing.by_frames : pass->by_frames;
  block.start += pass->by_frames;
  if (anim_track_has_brief_keys (row->track))
    {
      block.end = block.start + 1;
      goes_on = FALSE;
    }
  pb_timeline_draw_block (self, p, row, block, selected);
  pb_paint_colour (p, p->accent, 1);
  if (goes_on && anim_sheet_get_key (row->track.layer->sheet, block.key)->drawing != ANIM_NO_ID)
    pb_paint_fill (p, pb_time_view_near_x_of (PB_TIME_VIEW (self), block.end),
                   floor (pb_timeline_y_of (self, row) + row->height / 2.0), p->width + 100, 1);
}

/* A cycle is drawn from whichever comes into view first, the start of its run or its own key. */
static void
draw_marks (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block, gpointer last_cycle)
{
  int index = anim_track_find_key (row->track, block.start);

  if (!block.repeated && anim_track_count_unseen (row->track, block.start) > 0)
    draw_unseen (p, pb_time_view_near_x_of (PB_TIME_VIEW (self), block.start), pb_timeline_y_of (self, row));
  if (anim_track_get_key (row->track, index)->starts_run)
    while (!anim_track_get_key (row->track, index)->cycle)
      index++;
  if (index > *(int *) last_cycle && anim_track_get_key (row->track, index)->cycle)
    {
      draw_cycle (self, p, row, index);
      *(int *) last_cycle = index;
    }
}

static void
draw_hint (const PbPainter *p, const char *text, double middle)
{
  pb_paint_colour (p, p->text, 0.55);
  pb_paint_text (p, p->layout, text, NAMES_WIDTH + 30, middle, p->width);
}

static void
draw_row (PbTimeline *self, const PbPainter *p, const PbRow *row)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  const AnimSelection *selection = pb_editor_get_previewed_selection (view->editor);
  double top = pb_timeline_y_of (self, row);

  pb_paint_colour (p, p->text, 0.05);
  if (anim_track_get_owner (row->track)->id == pb_editor_get_cursor (view->editor).layer)
    pb_paint_fill (p, NAMES_WIDTH, top, p->width, row->height);
  pb_paint_fill (p, NAMES_WIDTH, top + row->height - 1, p->width, 1);
  if (selection->end > 0 && anim_selection_range_has_track (selection, row->track))
    {
      double left = pb_time_view_near_x_of (view, selection->start);

      pb_paint_colour (p, p->text, 0.18);
      pb_paint_fill (p, left, top, pb_time_view_near_x_of (view, selection->end) - left + 1, row->height);
    }
  if (row->track.param == ANIM_DRAWINGS && !pb_row_is_group (row) && !row->track.layer->sheet->animated)
    draw_hint (p,
               row->track.layer->kind == &anim_kind_paint ? _ ("Still: the same on every frame")
                                                          : _ ("One drawing for every frame"),
               top + row->height / 2.0);
  if (pb_row_is_strip (row))
    pb_timeline_draw_strip (self, p, row);
  else if (pb_row_is_group (row))
    pb_timeline_draw_group (self, p, row);
  for_each_block (self, p, row, 0, draw_key,
                  &(Pass){ -1, is_pushed (self, row) ? self->pressed_key : ANIM_FOR_EVER });
  if (is_pushed (self, row))
    for_each_block (self, p, row, self->landing.by_frames, draw_key,
                    &(Pass){ self->pressed_key, ANIM_FOR_EVER, self->landing.by_frames });
  for_each_block (self, p, row, 0, draw_marks, &(int){ -1 });
}

static void
draw_ghost (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block, gpointer data)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  const PbRow *target = data;
  int index = anim_track_find_key_on (row->track, block.start);
  gboolean is_block = row->track.param == ANIM_DRAWINGS && !block.repeated;

  if (!is_selected (self, row, index))
    return;

  int start = block.start + self->landing.by_frames;
  double left = pb_time_view_near_x_of (view, start);
  double right =
      pb_time_view_near_x_of (view, start + (is_block ? anim_track_get_pace (row->track, block.start) : 1));
  double top = pb_timeline_y_of (self, target);
  AnimSheet *sheet = row->track.layer->sheet;
  AnimDrawing *drawing =
      is_block ? anim_sheet_get_drawing (sheet, anim_sheet_get_key (sheet, index)->drawing) : NULL;

  pb_path_rounded (p, left + 1, top + 2, fmax (right - left - 1, 2), target->height - 4);
  pb_paint_colour (p, p->warning, 0.85);
  cairo_fill (p->cr);
  pb_paint_colour (p, p->back, 1);
  if (is_block && right - left > 14)
    pb_paint_text (p, p->layout, drawing ? drawing->name : "×", left + 6, top + target->height / 2.0,
                   right - left - 6);
}

/* On each row, the keys that will arrive from the row as many layers away. */
static void
draw_ghosts (PbTimeline *self, const PbPainter *p, const PbRow *target)
{
  const PbRow *rows = (PbRow *) self->rows->data;
  int place = target->place - self->landing.by_layers;
  int index = (int) (target - rows);

  while (index > 0 && rows[index - 1].place >= place)
    index--;
  for (; index < (int) self->rows->len && rows[index].place <= place; index++)
    {
      int param = rows[index].track.param;
      gboolean has_own_row = param != ANIM_DRAWINGS && !anim_layer_is_shape (rows[index].track.layer)
                             && param < anim_kind_count_params (target->track.layer->kind)
                             && target->track.layer->params[param].curve;

      if (rows[index].place == place && target->track.param == (has_own_row ? param : ANIM_DRAWINGS))
        for_each_block (self, p, &rows[index], self->landing.by_frames, draw_ghost, (gpointer) target);
    }
}

void
pb_timeline_draw_body (PbTimeView *view, const PbPainter *p)
{
  PbTimeline *self = PB_TIMELINE (view);

  if (self->rows->len == 0)
    draw_hint (
        p,
        view->doc->is_clip
            ? _ ("This clip has no such tracks.")
            : _ ("No layer is on the timeline. Right-click one in Layers, and choose “Add to Timeline”."),
        RULER_HEIGHT + LAYER_ROW_HEIGHT);
  pb_timeline_draw_rows (self, p, draw_row);
  if (self->landing.kind == PB_LANDING_KEYS)
    pb_timeline_draw_rows (self, p, draw_ghosts);
}

void
pb_timeline_draw_over (PbTimeView *view, const PbPainter *p)
{
  const char *const verbs[] = {
    [ANIM_DRAG_MOVE] = _ ("Move"), [ANIM_DRAG_COPY] = _ ("Copy"), [ANIM_DRAG_CLONE] = _ ("Clone")
  };
  const PbLanding *landing = &PB_TIMELINE (view)->landing;
  int hold = landing->hold + landing->by_frames;
  g_autofree char *text = NULL;

  if (landing->kind == PB_LANDING_ROW)
    pb_timeline_draw_row_landing (PB_TIMELINE (view), p);
  else if (landing->kind == PB_LANDING_KEYS)
    text = g_strdup_printf ("%s %+d", verbs[landing->mode], landing->by_frames);
  else if (landing->kind == PB_LANDING_BAR)
    text = pb_timeline_describe_strip_drag (PB_TIMELINE (view));
  else if (landing->kind != PB_LANDING_NONE)
    text = g_strdup_printf (ngettext ("%d frame", "%d frames", (gulong) hold), hold);
  if (text)
    pb_paint_badge (p, text, view->drag.point.x, view->drag.point.y);
}
