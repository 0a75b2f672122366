/* The free transform mask: a box with handles. Inside it moves, outside it turns, and the handles scale or
 * shear about the pivot. */
#include "canvas/canvas-private.h"

#define HANDLE_RADIUS 5.5
#define ANGLE_STEP 15

/* On each side of the current frame. */
#define MOST_DOTS 250

/* Handles are numbered row by row over the box, from 0 to 8. */
#define INSIDE 4
#define PIVOT 9
#define OUTSIDE 10

static double
value_of (const PbMaskView *view, int param)
{
  return anim_layer_evaluate (view->mask, param, view->time).v[0];
}

static AnimPoint
pivot_at (AnimLayer *mask, AnimTime time)
{
  AnimValue pivot = anim_layer_evaluate (mask, ANIM_FREE_PARAM_PIVOT, time);

  return (AnimPoint){ pivot.v[0], pivot.v[1] };
}

static AnimPoint
pose_at (AnimLayer *mask, AnimTime time, AnimPoint point)
{
  AnimMatrix matrix = anim_free_mask_get_matrix (mask, time, 1);

  return anim_matrix_map (&matrix, point, &point) ? point : (AnimPoint){ NAN, NAN };
}

static gboolean
unpose (const PbMaskView *view, AnimPoint place, AnimPoint *out_point)
{
  return anim_mapping_unmap (&(AnimMapping){ anim_free_mask_get_matrix (view->mask, view->time, 1) }, place,
                             out_point);
}

/* Around what reaches the mask. It is found again only when the document or the cursor has changed. */
static AnimRect
get_box (const PbMaskView *view)
{
  PbMaskState *state = &view->canvas->tools.mask;
  AnimDoc *doc = pb_editor_get_doc (view->canvas->editor);
  AnimCursor at = { pb_editor_get_shown_frame (view->canvas->editor), view->mask->id };

  if (state->box_doc != doc || state->box_at.frame != at.frame || state->box_at.layer != at.layer)
    {
      g_clear_pointer (&state->box_doc, anim_doc_unref);
      state->box_doc = anim_doc_ref (doc);
      state->box_at = at;
      state->box =
          anim_transform_mask_estimate_input (anim_doc_get_parent (view->doc, at.layer), at.layer, &view->time,
                                              (AnimRect){ 0, 0, doc->width, doc->height });
    }
  return state->box;
}

/* Before the transform. */
static AnimPoint
place_of (const PbMaskView *view, int handle)
{
  AnimRect box = get_box (view);
  int row = handle / 3;

  return handle == PIVOT ? pivot_at (view->mask, view->time)
                         : (AnimPoint){ box.x + handle % 3 * box.width / 2.0, box.y + row * box.height / 2.0 };
}

static AnimPoint
posed (const PbMaskView *view, int handle)
{
  return pose_at (view->mask, view->time, place_of (view, handle));
}

static double
distance_to (const PbMaskView *view, int handle)
{
  AnimPoint place = pb_mask_view_show (view, posed (view, handle));

  return hypot (place.x - view->canvas->pointer.x, place.y - view->canvas->pointer.y);
}

/* As with the transform tool, the pivot is taken only with Ctrl, or in the mode for placing. A box that has
 * been flattened is all inside. */
static int
find_handle (const PbMaskView *view)
{
  PbCanvas *self = view->canvas;
  AnimPoint point;
  gboolean inside = !pb_mask_view_find (view, self->pointer, &point) || !unpose (view, point, &point)
                    || anim_rect_contains (get_box (view), (int) floor (CLAMP (point.x, -1e9, 1e9)),
                                           (int) floor (CLAMP (point.y, -1e9, 1e9)));
  double nearest = fmin (PB_MASK_HANDLE_REACH, inside ? distance_to (view, INSIDE) : G_MAXDOUBLE);
  int found = inside ? INSIDE : OUTSIDE;

  if (pb_canvas_setting_is (self, "mask-mode", "place"))
    return PIVOT;
  for (int handle = 0; handle < PIVOT; handle++)
    if (distance_to (view, handle) < nearest)
      {
        nearest = distance_to (view, handle);
        found = handle;
      }
  return (found == INSIDE || found == OUTSIDE) && self->modifiers & GDK_CONTROL_MASK ? PIVOT : found;
}

typedef struct
{
  const PbMaskView *view;
  GVariantBuilder properties;
  gboolean shift, control;
} Drag;

static void
add_values (Drag *drag, int param, const double *values, gsize count)
{
  g_variant_builder_add (&drag->properties, "(s@ad)", anim_kind_get_param (drag->view->mask->kind, param)->name,
                         g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, values, count, sizeof *values));
}

/* What has not changed needs no key. */
static void
set (Drag *drag, int param, double value)
{
  if (isfinite (value) && fabs (value - value_of (drag->view, param)) > 1e-9)
    add_values (drag, param, &value, 1);
}

static double
to_tenths (double value)
{
  return round (value * 10) / 10;
}

/* To whole pixels, so that nothing is resampled. */
static void
drag_inside (Drag *drag, AnimPoint from, AnimPoint to)
{
  gboolean across = fabs (to.x - from.x) > fabs (to.y - from.y);

  if (!drag->shift || across)
    set (drag, ANIM_FREE_PARAM_X, round (value_of (drag->view, ANIM_FREE_PARAM_X) + to.x - from.x));
  if (!drag->shift || !across)
    set (drag, ANIM_FREE_PARAM_Y, round (value_of (drag->view, ANIM_FREE_PARAM_Y) + to.y - from.y));
}

static void
drag_outside (Drag *drag, AnimPoint from, AnimPoint to)
{
  double *turned = &drag->view->canvas->tools.mask.turned;
  AnimPoint pivot = posed (drag->view, PIVOT);
  double by = atan2 (to.y - pivot.y, to.x - pivot.x) - atan2 (from.y - pivot.y, from.x - pivot.x);

  *turned += remainder (by - *turned, 2 * G_PI);

  double degrees = value_of (drag->view, ANIM_FREE_PARAM_ROTATION) + *turned * 180 / G_PI;

  set (drag, ANIM_FREE_PARAM_ROTATION,
       drag->shift ? round (degrees / ANGLE_STEP) * ANGLE_STEP : to_tenths (degrees));
}

/* The position makes up for it, so that the picture stays where it is. */
static void
drag_pivot (Drag *drag, AnimPoint to)
{
  const PbMaskView *view = drag->view;
  g_autoptr (AnimLayerDraft) moved = anim_layer_draft_new_from (view->mask);
  AnimPoint pivot;

  if (!unpose (view, to, &pivot))
    return;
  pivot = (AnimPoint){ round (pivot.x), round (pivot.y) };
  anim_layer_draft_take_curve (moved, ANIM_FREE_PARAM_PIVOT, NULL);
  anim_layer_draft_set_value (moved, ANIM_FREE_PARAM_PIVOT, (AnimValue){ { pivot.x, pivot.y } });

  AnimPoint before = pose_at (view->mask, view->time, pivot);
  AnimPoint after = pose_at (moved, view->time, pivot);

  add_values (drag, ANIM_FREE_PARAM_PIVOT, (double[]){ pivot.x, pivot.y }, 2);
  set (drag, ANIM_FREE_PARAM_X, value_of (view, ANIM_FREE_PARAM_X) + before.x - after.x);
  set (drag, ANIM_FREE_PARAM_Y, value_of (view, ANIM_FREE_PARAM_Y) + before.y - after.y);
}

/* A corner keeps the proportions unless Shift is down, and a side shears with Ctrl. A handle that is level with
 * the pivot has no leverage that way. */
static void
drag_handle (Drag *drag, int handle, AnimPoint from, AnimPoint to)
{
  const PbMaskView *view = drag->view;
  AnimPoint arm = { handle % 3 != 1 ? place_of (view, handle).x - place_of (view, PIVOT).x : 0,
                    handle / 3 != 1 ? place_of (view, handle).y - place_of (view, PIVOT).y : 0 };
  AnimPoint scale = { value_of (view, ANIM_FREE_PARAM_SCALE_X), value_of (view, ANIM_FREE_PARAM_SCALE_Y) };
  double ratio = scale.x / scale.y / value_of (view, ANIM_FREE_PARAM_ASPECT);
  gboolean is_corner = handle % 2 == 0;

  if (!unpose (view, from, &from) || !unpose (view, to, &to))
    return;

  AnimPoint by = { to.x - from.x, to.y - from.y };
  double both = (by.x * arm.x + by.y * arm.y) / (arm.x * arm.x + arm.y * arm.y);
  AnimPoint growth =
      is_corner && !drag->shift ? (AnimPoint){ both, both } : (AnimPoint){ by.x / arm.x, by.y / arm.y };

  if (drag->control && !is_corner)
    {
      set (drag, ANIM_FREE_PARAM_SHEAR_X,
           to_tenths (value_of (view, ANIM_FREE_PARAM_SHEAR_X) + 100 * by.x / arm.y * ratio));
      set (drag, ANIM_FREE_PARAM_SHEAR_Y,
           to_tenths (value_of (view, ANIM_FREE_PARAM_SHEAR_Y) + 100 * by.y / arm.x / ratio));
      return;
    }
  set (drag, ANIM_FREE_PARAM_SCALE_X, to_tenths (scale.x * (1 + growth.x)));
  set (drag, ANIM_FREE_PARAM_SCALE_Y, to_tenths (scale.y * (1 + growth.y)));
}

static void
move (PbCanvas *self, GdkEvent *event)
{
  g_auto (PbMaskView) view = pb_mask_view_get (self, FALSE);
  const PbMaskState *state = &self->tools.mask;
  Drag drag = { &view, .shift = (self->modifiers & GDK_SHIFT_MASK) != 0,
                .control = (self->modifiers & GDK_CONTROL_MASK) != 0 };
  AnimPoint to;

  if (!view.mask || view.mask->sheet || (!self->dragged && state->handle != PIVOT)
      || !pb_mask_view_find (&view, self->pointer, &to))
    return;
  g_variant_builder_init (&drag.properties, G_VARIANT_TYPE ("a(sad)"));
  if (state->handle == PIVOT)
    drag_pivot (&drag, to);
  else if (state->handle == INSIDE || state->handle == OUTSIDE)
    (state->handle == INSIDE ? drag_inside : drag_outside) (&drag, state->pressed, to);
  else
    drag_handle (&drag, state->handle, state->pressed, to);
  pb_canvas_preview (self, "pose-mask", g_variant_builder_end (&drag.properties));
}

static void
begin (PbCanvas *self, GdkEvent *event)
{
  if (!pb_canvas_begin_mask_drag (self))
    return;

  g_auto (PbMaskView) view = pb_mask_view_get (self, FALSE);

  self->tools.mask.handle = find_handle (&view);
  self->tools.mask.turned = 0;
  move (self, event);
}

static const char *
choose_cursor (const PbMaskView *view, int handle)
{
  if (handle == INSIDE)
    return "move";
  if (handle >= PIVOT)
    return handle == PIVOT ? "crosshair" : "grab";

  return pb_canvas_choose_resize_cursor (pb_mask_view_show (view, posed (view, INSIDE)),
                                         pb_mask_view_show (view, posed (view, handle)));
}

static void
hover (PbCanvas *self)
{
  g_auto (PbMaskView) view = pb_mask_view_get (self, FALSE);

  if (view.mask)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), choose_cursor (&view, find_handle (&view)));
}

/* A dot where the pivot is on each frame between the keys of the position. */
static void
draw_motion_path (const PbMaskView *view, const PbPainter *p)
{
  int now = anim_doc_frame_of (view->doc, view->time);
  int first = G_MAXINT;
  int last = -1;

  for (int param = ANIM_FREE_PARAM_X; param <= ANIM_FREE_PARAM_Y; param++)
    {
      AnimTrack track = { view->doc, view->mask, param };
      int count = anim_track_count_keys (track);

      if (count < 2)
        continue;
      first = MIN (first, anim_track_get_frame (track, 0));
      last = MAX (last, anim_track_get_frame (track, count - 1));
    }
  for (int frame = MAX (first, now - MOST_DOTS); frame <= MIN (last, now + MOST_DOTS); frame++)
    {
      AnimTime time = anim_doc_time_of (view->doc, frame);

      pb_mask_draw_handle (p, pb_mask_view_show (view, pose_at (view->mask, time, pivot_at (view->mask, time))),
                           ANIM_SEGMENT_EASING, 2.8, FALSE);
    }
}

static void
draw (PbCanvas *self, const PbPainter *p)
{
  static const int corners[] = { 0, 2, 8, 6, 0 };
  g_auto (PbMaskView) view = pb_mask_view_get (self, TRUE);

  if (!view.mask || view.mask->sheet)
    return;
  draw_motion_path (&view, p);
  for (int i = 0; i < 4; i++)
    if (isfinite (posed (&view, corners[i]).x + posed (&view, corners[i + 1]).x))
      pb_mask_view_add_line (&view, p, posed (&view, corners[i]), posed (&view, corners[i + 1]));
  pb_canvas_stroke_guide (p, 0);
  for (int handle = 0; handle <= PIVOT; handle++)
    if (handle != INSIDE)
      pb_mask_draw_handle (p, pb_mask_view_show (&view, posed (&view, handle)),
                           handle == PIVOT ? ANIM_SEGMENT_EASING : ANIM_SEGMENT_HOLD, HANDLE_RADIUS,
                           handle == PIVOT);
}

const PbCanvasGesture pb_canvas_posing_mask = {
  "default", "grabbing", begin, move, pb_canvas_apply_preview, .draw = draw, .hover = hover
};
