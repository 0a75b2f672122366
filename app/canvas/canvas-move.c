/* The move tool: dragging changes the current layer's offset, and its motion path shows a dot for each frame.
 */
#include "canvas/canvas-private.h"
#include "pixel/surface-tools.h"

#define KEY_REACH 9
/* On each side of the current frame. */
#define MOST_DOTS 1000

/* A camera's path is that of its position. */
static int
moved_param (AnimLayer *layer)
{
  return layer && layer->kind == &anim_kind_camera ? (int) ANIM_CAMERA_PARAM_POSITION : (int) ANIM_PARAM_OFFSET;
}

static AnimTrack
offset_track (AnimDoc *doc, PbCanvas *self)
{
  return anim_doc_get_track (doc, pb_editor_get_cursor (self->editor).layer,
                             moved_param (pb_editor_get_layer (self->editor)));
}

/* The point of the layer that the path follows: the middle of what it shows at its first offset key, or else of
 * the canvas. It is found again only when the document has changed. */
static AnimPoint
get_anchor (PbCanvas *self)
{
  AnimTrack track = offset_track (pb_editor_get_doc (self->editor), self);

  if (!track.layer || (self->tools.anchor_doc == track.doc && self->tools.anchor_layer == track.layer->id))
    return self->tools.anchor;

  g_autoptr (GPtrArray) layers = anim_layer_list_tree (track.layer);
  AnimTime time = anim_track_count_keys (track) > 0 ? anim_track_get_key (track, 0)->time : track.doc->start;
  AnimPoint origin = anim_doc_get_layer_origin (track.doc, track.layer->id, time);
  AnimRect all = { 0 };

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      AnimDrawing *drawing = layer->sheet ? anim_sheet_get_drawing_at (layer->sheet, time) : NULL;

      if (!drawing || !anim_surface_is_in_memory (drawing->surface))
        continue;

      AnimPoint own = anim_doc_get_layer_origin (track.doc, layer->id, time);
      AnimRect drawn = anim_surface_find_bounds (
          drawing->surface, (AnimRect){ -ANIM_MAX_COORDINATE, -ANIM_MAX_COORDINATE, 2 * ANIM_MAX_COORDINATE,
                                        2 * ANIM_MAX_COORDINATE });

      drawn.x += drawing->x + (int) lround (own.x - origin.x);
      drawn.y += drawing->y + (int) lround (own.y - origin.y);
      all = anim_rect_unite (all, drawn);
    }
  if (all.width == 0)
    all = (AnimRect){ 0, 0, track.doc->width, track.doc->height };
  g_clear_pointer (&self->tools.anchor_doc, anim_doc_unref);
  self->tools.anchor_doc = anim_doc_ref (track.doc);
  self->tools.anchor_layer = track.layer->id;
  self->tools.anchor = (AnimPoint){ all.x + all.width / 2.0, all.y + all.height / 2.0 };
  return self->tools.anchor;
}

static AnimPoint
place_at (PbCanvas *self, const AnimPath *path, AnimDoc *doc, int frame)
{
  AnimPoint point = pb_editor_get_camera (self->editor) ? (AnimPoint){ 0 } : get_anchor (self);

  for (int i = 0; i < path->length; i++)
    {
      AnimValue offset =
          anim_layer_evaluate (path->layers[i], moved_param (path->layers[i]), anim_doc_time_of (doc, frame));

      point = (AnimPoint){ point.x + offset.v[0], point.y + offset.v[1] };
    }
  return pb_canvas_picture_to_widget (self, point);
}

/* From the first key to the last, or to the end of the range if that cycles. */
static void
find_frames (PbCanvas *self, AnimTrack track, int *out_first, int *out_last)
{
  int frame = pb_editor_get_cursor (self->editor).frame;
  int count = anim_track_count_keys (track);
  int last = anim_track_get_frame (track, count - 1);

  if (anim_track_get_key (track, count - 1)->cycle)
    last = anim_track_hold_end (track, last) - 1;
  *out_first = (int) fmax (anim_track_get_frame (track, 0), frame - MOST_DOTS);
  *out_last = MIN (last, frame + MOST_DOTS);
}

static double
distance_to_frame (PbCanvas *self, const AnimPath *path, AnimDoc *doc, int frame)
{
  AnimPoint place = place_at (self, path, doc, frame);

  return hypot (place.x - self->pointer.x, place.y - self->pointer.y);
}

/* The frame of the key whose dot is under the pointer, or -1. The current frame's own dot comes first, so that
 * the layer can be taken by its middle on a frame that has no key yet. */
static int
key_under_pointer (PbCanvas *self, AnimTrack track)
{
  AnimPath path = anim_doc_find_path (track.doc, track.layer->id);
  double nearest = fmin (
      KEY_REACH, distance_to_frame (self, &path, track.doc, pb_editor_get_cursor (self->editor).frame) - 2);
  int found = -1;

  for (int i = 0; i < anim_track_count_keys (track); i++)
    {
      double distance = distance_to_frame (self, &path, track.doc, anim_track_get_frame (track, i));

      if (distance < nearest)
        {
          nearest = distance;
          found = anim_track_get_frame (track, i);
        }
    }
  return found;
}

/* Pressing a key's dot goes to its frame. */
static void
begin (PbCanvas *self, GdkEvent *event)
{
  pb_editor_set_playing (self->editor, FALSE);
  pb_editor_settle (self->editor);

  AnimTrack track = offset_track (pb_editor_get_doc (self->editor), self);
  int key = track.layer ? key_under_pointer (self, track) : -1;

  if (key >= 0)
    pb_editor_go_to_frame (self->editor, key);
}

/* By whole pixels, so that nothing is resampled. Shift keeps to one axis. */
static void
move (PbCanvas *self, GdkEvent *event)
{
  AnimTrack track = offset_track (pb_editor_get_doc (self->editor), self);
  int frame = pb_editor_get_cursor (self->editor).frame;
  AnimPoint from = pb_canvas_widget_to_picture (self, self->pressed_at);
  AnimPoint to = pb_canvas_widget_to_picture (self, self->pointer);
  AnimPoint by = { round (to.x - from.x), round (to.y - from.y) };

  if (!track.layer || !self->dragged)
    return;
  if (gdk_event_get_modifier_state (event) & GDK_SHIFT_MASK)
    by = fabs (by.x) > fabs (by.y) ? (AnimPoint){ by.x, 0 } : (AnimPoint){ 0, by.y };

  AnimValue offset = anim_layer_evaluate (track.layer, track.param, anim_doc_time_of (track.doc, frame));

  pb_editor_preview (self->editor, "set-offset",
                     g_variant_new ("(idd)", frame, round (offset.v[0]) + by.x, round (offset.v[1]) + by.y));
  if (pb_editor_get_previewed_doc (self->editor) == track.doc) /* refused: say why at once */
    {
      self->gesture = NULL;
      pb_editor_end_preview (self->editor, TRUE);
    }
}

static void
draw_dot (const PbPainter *p, AnimPoint place, AnimSegment shape, double radius, GdkRGBA colour)
{
  pb_path_key (p, shape, place.x, place.y, radius);
  pb_paint_colour (p, colour, 1);
  cairo_fill_preserve (p->cr);
  cairo_set_source_rgba (p->cr, 0, 0, 0, 0.8);
  pb_paint_stroke (p, 1, 0);
}

static void
draw_motion_path (PbCanvas *self, const PbPainter *p)
{
  AnimTrack track = offset_track (pb_editor_get_previewed_doc (self->editor), self);
  int first = 0;
  int last = 0;

  if (anim_track_count_keys (track) == 0 || pb_editor_is_playing (self->editor))
    return;
  find_frames (self, track, &first, &last);

  AnimPath path = anim_doc_find_path (track.doc, track.layer->id);

  for (int frame = first; frame <= last; frame++)
    {
      AnimPoint place = place_at (self, &path, track.doc, frame);

      cairo_line_to (p->cr, place.x, place.y);
    }
  cairo_set_source_rgba (p->cr, 0, 0, 0, 0.5);
  cairo_set_line_width (p->cr, 3);
  cairo_stroke_preserve (p->cr);
  cairo_set_source_rgb (p->cr, 1, 1, 1);
  pb_paint_stroke (p, 1, 0);
  for (int frame = first; frame <= last; frame++)
    draw_dot (p, place_at (self, &path, track.doc, frame), ANIM_SEGMENT_EASING, 3.2, (GdkRGBA){ 1, 1, 1, 1 });
  for (int frame = anim_track_next_frame (track, first - 1); frame >= 0 && frame <= last;
       frame = anim_track_next_frame (track, frame))
    draw_dot (p, place_at (self, &path, track.doc, frame),
              anim_track_get_key (track, anim_track_find_key (track, frame))->way.segment, 7,
              pb_named_colour (p->widget, "yellow_3"));
  draw_dot (p, place_at (self, &path, track.doc, pb_editor_get_shown_frame (self->editor)), ANIM_SEGMENT_EASING,
            4.5, pb_named_colour (p->widget, "red_3"));
}

const PbCanvasGesture pb_canvas_moving = {
  "move", "move", begin, move, pb_canvas_apply_preview, .draw = draw_motion_path
};
