/* Draws the ruler, with its markers and playback range, and the playhead. */
#include "doc/edit-shot.h"
#include "editor/editor-view.h"
#include "timeline/time-view.h"

#include <glib/gi18n.h>

#define LEAST_NUMBER_SPACING 30
#define LEAST_SECOND_SPACING 48
#define LEAST_TICK_SPACING 8

/* The smallest of 1, 2, 5, 10, 20… that is at least least. */
static int
round_step (double least)
{
  int step = 1;

  for (int i = 0; step < least && step < ANIM_MAX_FRAME; i++)
    step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  return step;
}

/* Numbers fall on even parts of a second, or on whole seconds. */
static int
number_step (PbTimeView *view, const PbPainter *p, int last_frame)
{
  AnimRate rate = view->doc->rate;
  g_autofree char *longest = g_strdup_printf ("%d", last_frame + view->doc->first_number);
  int second = MAX ((rate.num + rate.den / 2) / rate.den, 1);
  int step =
      (int) ceil (fmax (LEAST_NUMBER_SPACING, pb_paint_measure (p->layout, longest) + 14) / view->frame_width);

  if (step >= second)
    return round_step ((double) step / second) * second;
  while (second % step != 0)
    step++;
  return step;
}

static void
draw_frames (PbTimeView *view, const PbPainter *p, int first, int last)
{
  int step = number_step (view, p, last);
  int tick = view->frame_width >= LEAST_TICK_SPACING ? 1 : step;

  for (int frame = first / step * step; frame <= last; frame += tick)
    {
      double x = floor (pb_time_view_x_of (view, frame));
      double length = frame % step == 0 ? 8 : 3;

      pb_paint_colour (p, p->text, 0.05);
      pb_paint_fill (p, x, RULER_HEIGHT, 1, p->height);
      pb_paint_colour (p, p->text, 0.35);
      pb_paint_fill (p, x, RULER_RANGE_TOP - length, 1, length);
      if (frame % step != 0)
        continue;

      g_autofree char *number = g_strdup_printf ("%d", frame + view->doc->first_number);

      pb_paint_colour (p, p->text, 0.85);
      pb_paint_text (p, p->layout, number,
                     x + fmax (floor ((view->frame_width - pb_paint_measure (p->layout, number)) / 2), 3),
                     (RULER_NUMBERS_TOP + RULER_RANGE_TOP) / 2.0 - 1, 100);
    }
}

static void
draw_seconds (PbTimeView *view, const PbPainter *p, int first, int last)
{
  double fps = (double) view->doc->rate.num / view->doc->rate.den;
  gint64 step = round_step (LEAST_SECOND_SPACING / (fps * view->frame_width));
  gint64 end = (gint64) fmin ((last + 1) / fps, first / fps + (double) step * p->width);

  for (gint64 second = (gint64) (first / fps) / step * step; second <= end; second += step)
    {
      double x = pb_time_view_near_x_of (view, (double) second * fps);
      g_autofree char *text = g_strdup_printf (_ ("%.0f s"), (double) second);

      pb_paint_colour (p, p->text, 0.22);
      pb_paint_fill (p, x, 2, 1, p->height);
      pb_paint_colour (p, p->text, 0.65);
      pb_paint_text (p, p->small_layout, text, x + 4, RULER_NUMBERS_TOP / 2.0, 100);
    }
}

static void
draw_markers (PbTimeView *view, const PbPainter *p, int last)
{
  GArray *markers = view->doc->markers;
  GdkRGBA colour = pb_named_colour (p->widget, "success_bg_color");
  int first =
      anim_doc_find_marker (view->doc, pb_time_view_frame_at (view, NAMES_WIDTH - MARKER_MOST_WIDTH) - 1) + 1;

  for (int i = first; i <= anim_doc_find_marker (view->doc, last); i++)
    {
      const AnimMarker *marker = &g_array_index (markers, AnimMarker, i);
      double x = floor (pb_time_view_x_of (view, anim_doc_frame_of (view->doc, marker->time)));
      double room = i + 1 < (int) markers->len
                        ? pb_time_view_x_of (view, anim_doc_frame_of (view->doc, marker[1].time)) - x - 1
                        : MARKER_MOST_WIDTH;
      double width =
          fmin (fmin (pb_paint_measure (p->small_layout, marker->name) + 10, room), MARKER_MOST_WIDTH);

      pb_paint_colour (p, colour, 1);
      pb_paint_fill (p, x, 1, MAX (width, 2), RULER_NUMBERS_TOP - 1);
      pb_paint_fill (p, x, 1, 1, p->height);
      pb_paint_colour (p, (GdkRGBA){ 1, 1, 1, 1 }, 1);
      if (width > 14)
        pb_paint_text (p, p->small_layout, marker->name, x + 4, RULER_NUMBERS_TOP / 2.0 + 0.5, width - 5);
    }
}

void
pb_ruler_draw (PbTimeView *view, const PbPainter *p)
{
  const AnimSelection *selection = pb_editor_get_previewed_selection (view->editor);
  int first = pb_time_view_frame_at (view, NAMES_WIDTH);
  int last = pb_time_view_frame_at (view, p->width);
  double left = pb_time_view_near_x_of (view, selection->start);

  pb_paint_colour (p, p->text, 0.18);
  if (selection->whole_shot)
    pb_paint_fill (p, left, RULER_NUMBERS_TOP, pb_time_view_near_x_of (view, selection->end) - left,
                   RULER_RANGE_TOP - RULER_NUMBERS_TOP);
  draw_seconds (view, p, first, last);
  draw_frames (view, p, first, last);
  draw_markers (view, p, last);
}

void
pb_ruler_draw_range (PbTimeView *view, const PbPainter *p)
{
  const double height = RULER_HEIGHT - RULER_RANGE_TOP;
  double left = pb_time_view_near_x_of (view, anim_doc_get_first_frame (view->doc));
  double right = pb_time_view_near_x_of (view, anim_doc_get_last_frame (view->doc) + 1);

  pb_paint_colour (p, p->back, 0.5);
  pb_paint_fill (p, -100, RULER_NUMBERS_TOP, left + 100, p->height);
  pb_paint_fill (p, right + 1, RULER_NUMBERS_TOP, p->width + 100 - right, p->height);
  pb_paint_colour (p, p->accent, 1);
  pb_paint_fill (p, left, RULER_RANGE_TOP + 2, right - left, height - 4);
  pb_paint_colour (p, p->text, 1);
  for (int side = -1; side <= 1; side += 2)
    {
      cairo_move_to (p->cr, side < 0 ? left : right + 1, RULER_RANGE_TOP - 3);
      cairo_rel_line_to (p->cr, 0, height + 3);
      cairo_rel_line_to (p->cr, -side * 9, 0);
      cairo_rel_line_to (p->cr, 0, -height + 2);
      cairo_fill (p->cr);
    }
}

static void
snapshot_text (GtkSnapshot *snapshot, PangoLayout *layout, float x, float middle, const GdkRGBA *colour)
{
  int height = 0;

  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (floorf (x), roundf (middle - (float) height / 2)));
  gtk_snapshot_append_layout (snapshot, layout, colour);
  gtk_snapshot_restore (snapshot);
}

/* Blanks the ruler's numbers that the playhead's own, from x to right, would cut in two. */
static void
snapshot_cleared_numbers (PbTimeView *view, GtkSnapshot *snapshot, const PbPainter *p, double x, double right)
{
  int step = number_step (view, p, pb_time_view_frame_at (view, p->width));
  GdkRGBA tint = { p->text.red, p->text.green, p->text.blue, p->text.alpha * 0.05F };

  for (int frame = pb_time_view_frame_at (view, x) / step * step;
       frame <= pb_time_view_frame_at (view, right) && right > NAMES_WIDTH; frame += step)
    {
      g_autofree char *number = g_strdup_printf ("%d", frame + view->doc->first_number);
      graphene_rect_t area = GRAPHENE_RECT_INIT (
          (float) pb_time_view_near_x_of (view, frame) + 1, RULER_NUMBERS_TOP,
          (float) pb_paint_measure (p->layout, number) + 3, RULER_RANGE_TOP - RULER_NUMBERS_TOP - 3);

      if (area.origin.x + area.size.width <= x || area.origin.x + 3 >= right)
        continue;
      gtk_snapshot_append_color (snapshot, &p->back, &area);
      gtk_snapshot_append_color (snapshot, &tint, &area);
    }
}

/* While flipping, it goes to the frame on show. */
void
pb_ruler_snapshot_playhead (PbTimeView *view, GtkSnapshot *snapshot)
{
  const float top = RULER_NUMBERS_TOP;
  const float bottom = RULER_RANGE_TOP;
  int frame = pb_editor_get_shown_frame (view->editor);
  g_autofree char *number = g_strdup_printf ("%d", frame + view->doc->first_number);
  g_autofree char *seconds =
      g_strdup_printf (_ ("%.2f s"), anim_time_to_seconds (anim_doc_time_of (view->doc, frame)));
  GdkRGBA colour = pb_named_colour (GTK_WIDGET (view), "destructive_bg_color");
  float x = (float) pb_time_view_near_x_of (view, frame);
  float column = floorf ((float) view->frame_width) + 1;
  g_auto (PbPainter) p = { 0 };

  pb_painter_init (&p, GTK_WIDGET (view), NULL);
  pb_paint_measure (p.layout, seconds);
  snapshot_text (snapshot, p.layout, 10, RULER_HEIGHT / 2.0F,
                 &(GdkRGBA){ p.text.red, p.text.green, p.text.blue, p.text.alpha * 0.7F });

  float number_width = (float) pb_paint_measure (p.layout, number);
  float flag = MAX (column, number_width + 8);
  float height = (float) p.height;

  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (NAMES_WIDTH, 0, (float) p.width, height));
  snapshot_cleared_numbers (view, snapshot, &p, x, x + flag);
  pb_paint_measure (p.layout, number);
  gtk_snapshot_append_color (snapshot, &colour, &GRAPHENE_RECT_INIT (x, top, flag, bottom - top));
  gtk_snapshot_append_color (snapshot, &colour, &GRAPHENE_RECT_INIT (x, RULER_HEIGHT, 1, height));
  gtk_snapshot_append_color (snapshot, &colour, &GRAPHENE_RECT_INIT (x + column - 1, RULER_HEIGHT, 1, height));
  colour.alpha = 0.14F;
  gtk_snapshot_append_color (snapshot, &colour, &GRAPHENE_RECT_INIT (x, top, column, height));
  snapshot_text (snapshot, p.layout, x + (flag - number_width) / 2, (top + bottom) / 2,
                 &(GdkRGBA){ 1, 1, 1, 1 });
  gtk_snapshot_pop (snapshot);
}
