#include "dialogs/easing-pad.h"

#include "editor/editor.h"
#include "widgets/buttons.h"
#include "widgets/number-field.h"
#include "widgets/painter.h"

#include <glib/gi18n.h>

#define SIDE 160
/* Above and below there is room to overshoot. */
#define MARGIN_X 14
#define MARGIN_Y 40

struct _PbEasingPad
{
  GtkBox parent_instance;

  double points[ANIM_MAX_EASING_ARGUMENTS];
  GtkWidget *area;
  PbNumberField *fields[ANIM_MAX_EASING_ARGUMENTS];
  int dragged; /* the index of the handle's x */
};

G_DEFINE_FINAL_TYPE (PbEasingPad, pb_easing_pad, GTK_TYPE_BOX)

static AnimPoint
place_of (double x, double y)
{
  return (AnimPoint){ MARGIN_X + x * SIDE, MARGIN_Y + (1 - y) * SIDE };
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const double *points = PB_EASING_PAD (data)->points;
  AnimPoint ends[] = { place_of (0, 0), place_of (1, 1) };
  AnimPoint handles[] = { place_of (points[0], points[1]), place_of (points[2], points[3]) };
  g_auto (PbPainter) p = { 0 };

  pb_painter_init (&p, GTK_WIDGET (area), cr);
  pb_paint_colour (&p, p.text, 0.08);
  pb_paint_fill (&p, MARGIN_X, MARGIN_Y, SIDE, SIDE);
  cairo_move_to (cr, ends[0].x, ends[0].y);
  cairo_curve_to (cr, handles[0].x, handles[0].y, handles[1].x, handles[1].y, ends[1].x, ends[1].y);
  pb_paint_colour (&p, p.accent, 1);
  pb_paint_stroke (&p, 3, 0);
  pb_paint_colour (&p, p.text, 1);
  for (int i = 0; i < 2; i++)
    {
      cairo_move_to (cr, ends[i].x, ends[i].y);
      cairo_line_to (cr, handles[i].x, handles[i].y);
      pb_paint_stroke (&p, 1, 0);
      pb_path_key (&p, ANIM_SEGMENT_EASING, handles[i].x, handles[i].y, 7);
      cairo_fill (cr);
    }
}

static void
set_point (PbEasingPad *self, int index, double value)
{
  self->points[index] = value;
  pb_number_field_set_value (self->fields[index], value);
  gtk_widget_queue_draw (self->area);
}

static void
on_drag_update (PbEasingPad *self, double dx, double dy, GtkGestureDrag *gesture)
{
  const double spare = (double) MARGIN_Y / SIDE;
  double x = 0;
  double y = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  x = round ((x + dx - MARGIN_X) / SIDE * 100) / 100;
  y = round ((1 - (y + dy - MARGIN_Y) / SIDE) * 100) / 100;
  set_point (self, self->dragged, CLAMP (x, 0, 1));
  set_point (self, self->dragged + 1, CLAMP (y, -spare, 1 + spare));
}

/* Claimed, or the dialog would take the drag as one of its window. */
static void
on_drag_begin (PbEasingPad *self, double x, double y, GtkGesture *gesture)
{
  AnimPoint first = place_of (self->points[0], self->points[1]);
  AnimPoint second = place_of (self->points[2], self->points[3]);

  self->dragged = hypot (x - first.x, y - first.y) <= hypot (x - second.x, y - second.y) ? 0 : 2;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_edited (PbEasingPad *self, double value, PbNumberField *field)
{
  for (int i = 0; i < ANIM_MAX_EASING_ARGUMENTS; i++)
    if (self->fields[i] == field)
      set_point (self, i, value);
}

GVariant *
pb_easing_pad_get_points (PbEasingPad *self)
{
  return g_variant_new ("(dddd)", self->points[0], self->points[1], self->points[2], self->points[3]);
}

static void
pb_easing_pad_class_init (PbEasingPadClass *class)
{
}

static void
pb_easing_pad_init (PbEasingPad *self)
{
  const char *const titles[] = { _ ("Start time"), _ ("Start amount"), _ ("End time"), _ ("End amount") };
  GtkWidget *column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                                    "valign", GTK_ALIGN_CENTER, "width-request", 170, NULL);
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SIDE + 2 * MARGIN_X, "content-height",
                             SIDE + 2 * MARGIN_Y, NULL);
  pb_widget_set_name (self->area, _ ("Shape of the curve"));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (drag));
  for (int i = 0; i < ANIM_MAX_EASING_ARGUMENTS; i++)
    {
      double spare = i % 2 * PB_MOST_OVERSHOOT;

      self->fields[i] = PB_NUMBER_FIELD (
          pb_number_field_new (&(PbNumberSpec){ titles[i], NULL, NULL, -spare, 1 + spare, 2, 1 }));
      g_signal_connect_swapped (self->fields[i], "edited", G_CALLBACK (on_edited), self);
      gtk_box_append (GTK_BOX (column), GTK_WIDGET (self->fields[i]));
    }
  gtk_box_append (GTK_BOX (self), self->area);
  gtk_box_append (GTK_BOX (self), column);
}

GtkWidget *
pb_easing_pad_new (const AnimWay *way)
{
  PbEasingPad *self = g_object_new (PB_TYPE_EASING_PAD, "halign", GTK_ALIGN_CENTER, NULL);
  const AnimEasing *custom = anim_easing_find (ANIM_CUSTOM_EASING);

  for (int i = 0; i < ANIM_MAX_EASING_ARGUMENTS; i++)
    set_point (self, i, (way && way->easing == custom ? way->arguments : custom->usual_arguments)[i]);
  return GTK_WIDGET (self);
}
