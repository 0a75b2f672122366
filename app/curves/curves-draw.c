#include "curves/curves-private.h"

#include "doc/transform-masks.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define LEAST_GRID_SPACING 28
#define KEY_RADIUS 4.5
#define TITLE_RISE 11
/* Beyond this, Cairo's fixed-point coordinates would wrap. */
#define FAR 1e5

/* Channels take the hues in turn, so that neighbours differ. Those of layers that are not current are fainter.
 */
static GdkRGBA
colour_of (const PbPainter *p, const PbChannel *channel)
{
  static const char *const hues[] = { "red", "green", "blue", "purple", "orange", "yellow", "brown" };
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  g_autofree char *name =
      g_strdup_printf ("%s_%d", hues[channel->index % (int) G_N_ELEMENTS (hues)], dark ? 2 : 5);
  GdkRGBA colour = pb_named_colour (p->widget, name);

  if (anim_track_get_owner (channel->track)->id
      != pb_editor_get_cursor (PB_TIME_VIEW (p->widget)->editor).layer)
    colour.alpha = 0.55F;
  return colour;
}

/* Components differ in their dashes as well as their colours. */
static double
dash_of (const PbChannel *channel)
{
  return channel->component * 5.0;
}

static AnimPoint
place_of (PbCurves *self, AnimPoint point)
{
  AnimPoint place = pb_curves_to_widget (self, point);

  return (AnimPoint){ CLAMP (place.x, -FAR, FAR), CLAMP (place.y, -FAR, FAR) };
}

static void
draw_channel_name (PbCurves *self, const PbPainter *p, const PbChannel *channel, double top)
{
  PbEditor *editor = PB_TIME_VIEW (self)->editor;
  g_autofree char *title = pb_channel_dup_title (channel);
  double middle = top + CHANNEL_HEIGHT / 2.0;
  double alpha = channel->shown ? 1 : 0.4;
  double x = CHECK_WIDTH + 22;

  pb_paint_colour (p, p->accent, 0.3);
  if (channel->track.layer->id == pb_editor_get_cell (editor).layer
      && channel->track.param == pb_editor_get_track (editor).param)
    pb_paint_fill (p, 0, top, NAMES_WIDTH, CHANNEL_HEIGHT);
  pb_paint_colour (p, p->text, alpha);
  pb_paint_icon (p, channel->shown ? "visible" : "hidden", 16, CHECK_WIDTH / 2.0, middle);
  x += pb_paint_text (p, p->layout, title, x, middle, NAMES_WIDTH - x) + 8;
  pb_paint_colour (p, p->text, 0.6 * alpha);
  pb_paint_text (p, p->layout, channel->track.layer->name, x, middle, NAMES_WIDTH - x - 4);
  cairo_move_to (p->cr, CHECK_WIDTH, middle);
  cairo_rel_line_to (p->cr, 15, 0);
  pb_paint_colour (p, colour_of (p, channel), alpha);
  pb_paint_stroke (p, 4, dash_of (channel));
}

static void
draw_names (PbTimeView *view, const PbPainter *p)
{
  PbCurves *self = PB_CURVES (view);
  double top = pb_time_view_get_rows_y (view);

  for (guint i = (guint) ((RULER_HEIGHT - top) / CHANNEL_HEIGHT);
       i < self->channels->len && top + i * CHANNEL_HEIGHT < p->height; i++)
    draw_channel_name (self, p, pb_curves_get_channel (self, i), top + i * CHANNEL_HEIGHT);
}

static void
draw_grid (PbCurves *self, const PbPainter *p, gboolean numbers)
{
  double least = fabs (pb_curves_value_at (self, LEAST_GRID_SPACING) - pb_curves_value_at (self, 0));
  double step = pow (10, ceil (log10 (least)));

  if (step / 5 >= least || step / 2 >= least)
    step /= step / 5 >= least ? 5 : 2;
  for (gint64 n = (gint64) ceil (pb_curves_value_at (self, p->height) / step);
       (double) n * step <= pb_curves_value_at (self, RULER_HEIGHT); n++)
    {
      double y = floor (pb_curves_y_of (self, (double) n * step));
      g_autofree char *text = g_strdup_printf ("%.10g", (double) n * step);

      if (!numbers)
        {
          pb_paint_colour (p, p->text, n == 0 ? 0.25 : 0.08);
          pb_paint_fill (p, NAMES_WIDTH, y, p->width, 1);
        }
      else if (y > RULER_HEIGHT + 12)
        {
          pb_paint_colour (p, p->text, 0.75);
          pb_paint_text (p, p->small_layout, text, p->width - pb_paint_measure (p->small_layout, text) - 5,
                         y - 7, 200);
        }
    }
}

static double
y_on_curve (PbCurves *self, const PbChannel *channel, double x)
{
  AnimTime time =
      anim_time_from_frames (pb_time_view_frames_at (PB_TIME_VIEW (self), x) - 0.5, channel->track.doc->rate);

  return pb_curves_y_of (self, pb_channel_evaluate (channel, time));
}

static void
draw_curve (PbCurves *self, const PbPainter *p, const PbChannel *channel)
{
  for (int x = NAMES_WIDTH; x <= p->width; x++)
    cairo_line_to (p->cr, x, fmin (fmax (y_on_curve (self, channel, x), 0), p->height + 10));
  pb_paint_colour (p, colour_of (p, channel), 1);
  pb_paint_stroke (p, 1.75, dash_of (channel));
}

/* An aligned handle is a disc, an automatic one a ring, and a broken one a square. */
static void
draw_handles (PbCurves *self, const PbPainter *p, const PbChannel *channel, int key)
{
  AnimPoint place = place_of (self, pb_channel_get_point (channel, key));
  AnimHandleMode mode = channel->curve->keys[key].handles;
  AnimPoint handle;

  for (AnimHandleSide side = ANIM_HANDLE_IN; side <= ANIM_HANDLE_OUT; side++)
    if (pb_channel_get_handle (channel, key, side, &handle))
      {
        handle = place_of (self, handle);
        cairo_move_to (p->cr, place.x, place.y);
        cairo_line_to (p->cr, handle.x, handle.y);
        pb_paint_colour (p, p->text, 0.7);
        pb_paint_stroke (p, 1, 0);
        pb_path_key (p, mode == ANIM_HANDLES_BROKEN ? ANIM_SEGMENT_HOLD : ANIM_SEGMENT_EASING, handle.x,
                     handle.y, 4);
        pb_paint_colour (p, mode == ANIM_HANDLES_AUTOMATIC ? p->back : p->text, 1);
        cairo_fill_preserve (p->cr);
        pb_paint_colour (p, p->text, 1);
        pb_paint_stroke (p, 1.5, 0);
      }
}

static void
draw_keys (PbCurves *self, const PbPainter *p, const PbChannel *channel)
{
  GdkRGBA colour = colour_of (p, channel);
  double drawn = -FAR;
  int first = 0;
  int last = 0;

  pb_curves_find_keys (self, channel, NAMES_WIDTH, p->width, &first, &last);
  for (int key = first; key <= last; key++)
    {
      const AnimKeyHead *head = &channel->curve->keys[key].head;
      AnimPoint place = place_of (self, pb_channel_get_point (channel, key));
      gboolean selected = pb_curves_is_selected (self, channel, key);

      if (place.x < drawn + 1)
        continue;
      drawn = place.x;
      if (selected)
        draw_handles (self, p, channel, key);
      pb_path_key (p, head->way.segment, place.x, place.y, KEY_RADIUS + selected);
      pb_paint_colour (p, selected ? p->text : colour, 1);
      cairo_fill_preserve (p->cr);
      pb_paint_colour (p, selected ? colour : p->back, 1);
      pb_paint_stroke (p, 1 + selected, 0);
      pb_paint_colour (p, p->warning, 1);
      if (head->cycle)
        pb_paint_icon (p, anim_cycle_names[head->cycle], 12, place.x + 16, place.y - 9);
      if (head->label == 0)
        continue;
      pb_paint_colour (p, pb_label_colour (head->label), 1);
      pb_paint_fill (p, place.x - 6, place.y + 8, 12, 3);
    }
}

/* Each on its curve, and after the one before, so that they never meet however close the curves lie. */
static void
draw_titles (PbCurves *self, const PbPainter *p)
{
  double x = NAMES_WIDTH + 2 * USUAL_FRAME_WIDTH;

  for (guint i = 0; i < self->channels->len && x < p->width; i++)
    {
      const PbChannel *channel = pb_curves_get_channel (self, i);

      if (!channel->shown)
        continue;

      g_autofree char *title = pb_channel_dup_title (channel);
      int width = pb_paint_measure (p->small_layout, title);
      double y = y_on_curve (self, channel, x + width / 2.0);

      pb_paint_colour (p, colour_of (p, channel), 1);
      if (y > RULER_HEIGHT && y < p->height)
        pb_paint_text (p, p->small_layout, title, x,
                       y > RULER_HEIGHT + 2 * TITLE_RISE ? y - TITLE_RISE : y + TITLE_RISE, width);
      x += width + TITLE_RISE;
    }
}

static void
draw_grips (PbCurves *self, const PbPainter *p)
{
  AnimPoint places[PB_N_EDGES];

  for (PbEdge edge = 0; edge < PB_N_EDGES; edge++)
    {
      gboolean has_grip = pb_curves_get_grip (self, edge, &places[edge]);
      AnimPoint size = edge <= PB_EDGE_RIGHT ? (AnimPoint){ 4, 14 } : (AnimPoint){ 14, 4 };

      places[edge] = (AnimPoint){ round (CLAMP (places[edge].x, -50, p->width + 50)),
                                  round (CLAMP (places[edge].y, -50, p->height + 50)) };
      pb_paint_colour (p, p->text, has_grip * 0.9);
      pb_paint_fill (p, places[edge].x - size.x / 2, places[edge].y - size.y / 2, size.x, size.y);
    }
  cairo_rectangle (p->cr, places[PB_EDGE_LEFT].x + 0.5, places[PB_EDGE_TOP].y + 0.5,
                   places[PB_EDGE_RIGHT].x - places[PB_EDGE_LEFT].x,
                   places[PB_EDGE_BOTTOM].y - places[PB_EDGE_TOP].y);
  pb_paint_colour (p, p->text, 0.3);
  pb_paint_stroke (p, 1, 3);
}

static void
draw_body (PbTimeView *view, const PbPainter *p)
{
  PbCurves *self = PB_CURVES (view);

  if (self->channels->len == 0)
    {
      pb_paint_colour (p, p->text, 0.55);
      pb_paint_text (
          p, p->layout,
          anim_layer_is_deform_mask (pb_editor_get_layer (view->editor))
              ? _ (
                  "This mask’s shapes have no curves. To ease one, right-click its key in the Timeline and choose Fade to the Next.")
              : _ ("No curves yet. Key a layer’s opacity or offset with the diamonds in Properties."),
          NAMES_WIDTH + 30, RULER_HEIGHT + 40, p->width);
      return;
    }
  draw_grid (self, p, FALSE);
  draw_titles (self, p);
  for (int pass = 0; pass < 2; pass++)
    for (guint i = 0; i < self->channels->len; i++)
      if (pb_curves_get_channel (self, i)->shown)
        (pass == 0 ? draw_curve : draw_keys) (self, p, pb_curves_get_channel (self, i));
  if (self->selected.first < self->selected.last && !self->boxing)
    draw_grips (self, p);
}

static void
draw_over (PbTimeView *view, const PbPainter *p)
{
  PbCurves *self = PB_CURVES (view);
  AnimPoint from = { round (fmax (pb_time_view_x_of (view, view->drag.start_frames), NAMES_WIDTH)),
                     round (view->drag.start.y) };

  if (self->channels->len > 0)
    draw_grid (self, p, TRUE);
  if (self->readout)
    pb_paint_badge (p, self->readout, view->drag.point.x, view->drag.point.y);
  if (!self->boxing)
    return;
  cairo_rectangle (p->cr, from.x + 0.5, from.y + 0.5, round (fmax (view->drag.point.x, NAMES_WIDTH)) - from.x,
                   round (view->drag.point.y) - from.y);
  pb_paint_colour (p, p->accent, 0.15);
  cairo_fill_preserve (p->cr);
  pb_paint_colour (p, p->accent, 1);
  pb_paint_stroke (p, 1, 0);
}

void
pb_curves_class_init_drawing (PbTimeViewClass *class)
{
  class->draw_names = draw_names;
  class->draw_body = draw_body;
  class->draw_over = draw_over;
}
