/* The two things that animators do with paper: flipping it, and taking a sheet off its pegs to trace from. */
#include "canvas/canvas-private.h"

#include <glib/gi18n.h>

/* In the widget's pixels. */
#define FLIP_DISTANCE 28
#define PICK_REACH 60

void
pb_canvas_follow_flip (PbCanvas *self)
{
  int wanted = (int) ((self->pointer.x - self->flip_from) / FLIP_DISTANCE);
  int went = pb_editor_flip (self->editor, wanted);

  /* Past the last sheet, so that turning back answers at once. */
  if (went != wanted)
    self->flip_from += (wanted - went) * FLIP_DISTANCE;
}

static AnimPoint
apply (const AnimOffPegs *moved, AnimPoint point)
{
  point = anim_point_turn (point, moved->turn);
  return (AnimPoint){ point.x + moved->shift.x, point.y + moved->shift.y };
}

static gboolean
is_held (PbCanvas *self, AnimSkinRef skin)
{
  return self->off_pegs.skin.layer == skin.layer && self->off_pegs.skin.drawing == skin.drawing
         && self->off_pegs.skin.frame == skin.frame;
}

/* A skin is taken by its lines. Turning needs room, so away from all lines it is the one that was moved last.
 */
static void
begin (PbCanvas *self, GdkEvent *event)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  AnimPoint point = pb_canvas_widget_to_picture (self, self->pointer);
  double reach = PICK_REACH * fmin (gtk_widget_get_scale_factor (GTK_WIDGET (self)) / self->zoom, 4);
  GArray *off_pegs = pb_editor_get_off_pegs (self->editor);
  AnimOnionSkins skins;
  AnimSkinRef skin = { 0 };
  double distance =
      pb_editor_get_onion_skins (self->editor, &skins)
          ? anim_onion_skins_pick (&skins, doc, pb_editor_get_cursor (self->editor).frame, point, reach, &skin)
          : -1;

  if (distance < 0)
    {
      self->gesture = NULL;
      pb_editor_notify (self->editor, "%s", _ ("No onion skin is showing to take off its pegs"));
      return;
    }
  self->turning = (gdk_event_get_modifier_state (event) & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
  if (self->turning && distance >= reach && anim_off_pegs_find (off_pegs, self->off_pegs.skin))
    skin = self->off_pegs.skin;

  const AnimOffPegs *moved = anim_off_pegs_find (off_pegs, skin);

  if (!self->turning)
    self->pivot = point;
  else if (!moved || !is_held (self, skin))
    self->pivot =
        apply (moved ? moved : &(AnimOffPegs){ 0 }, (AnimPoint){ doc->width / 2.0, doc->height / 2.0 });
  self->off_pegs = moved ? *moved : (AnimOffPegs){ skin };
}

/* It turns about the point by which it was last shifted. */
static void
move (PbCanvas *self, GdkEvent *event)
{
  AnimPoint from = pb_canvas_widget_to_picture (self, self->pressed_at);
  AnimPoint to = pb_canvas_widget_to_picture (self, self->pointer);
  AnimOffPegs moved = self->off_pegs;
  AnimPoint pivot = self->pivot;

  if (self->turning)
    {
      double by = atan2 (to.y - pivot.y, to.x - pivot.x) - atan2 (from.y - pivot.y, from.x - pivot.x);

      moved.turn = remainder (moved.turn + by, 2 * G_PI);
      moved.shift = apply (&(AnimOffPegs){ .turn = by, .shift = pivot },
                           (AnimPoint){ moved.shift.x - pivot.x, moved.shift.y - pivot.y });
    }
  else
    {
      moved.shift = (AnimPoint){ moved.shift.x + round (to.x - from.x), moved.shift.y + round (to.y - from.y) };
      self->pivot = to;
    }
  pb_editor_set_off_pegs (self->editor, moved);
}

/* The edge of each sheet, and the point that the last one turns about. */
static void
draw_off_pegs (PbCanvas *self, const PbPainter *p)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  GArray *off_pegs = pb_editor_get_off_pegs (self->editor);
  AnimPoint pivot = pb_canvas_picture_to_widget (self, self->pivot);

  for (guint i = 0; i < off_pegs->len; i++)
    {
      for (int corner = 0; corner < 4; corner++)
        {
          AnimPoint point = { corner == 1 || corner == 2 ? doc->width : 0, corner >= 2 ? doc->height : 0 };

          point = pb_canvas_picture_to_widget (self, apply (&g_array_index (off_pegs, AnimOffPegs, i), point));
          (corner == 0 ? cairo_move_to : cairo_line_to) (p->cr, point.x, point.y);
        }
      cairo_close_path (p->cr);
    }
  pb_paint_colour (p, p->accent, 1);
  pb_paint_stroke (p, 1.5, 6);
  if (!anim_off_pegs_find (off_pegs, self->off_pegs.skin))
    return;
  pb_path_key (p, ANIM_SEGMENT_EASING, pivot.x, pivot.y, 6);
  pb_paint_stroke (p, 2, 0);
}

const PbCanvasGesture pb_canvas_unpegging = { "grab", "grabbing", begin, move, .draw = draw_off_pegs };
