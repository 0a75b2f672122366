#include "preferences/pressure-editor.h"

#include "editor/tools.h"
#include "widgets/buttons.h"
#include "widgets/painter.h"

#include <glib/gi18n.h>

#define SIDE 240
#define MARGIN 10
#define GRAB_DISTANCE 14
#define DROP_DISTANCE 30 /* outside the graph */
#define KEY_STEP 0.02

struct _PbPressureEditor
{
  GtkDrawingArea parent_instance;

  GSettings *settings;
  AnimPressureCurve dragged; /* as it was when the point was taken */
  int point;                 /* the one taken last */
  AnimPoint pressed_at;
  double pressure;
};

G_DEFINE_FINAL_TYPE (PbPressureEditor, pb_pressure_editor, GTK_TYPE_DRAWING_AREA)

static AnimPoint
to_widget (AnimPoint point)
{
  return (AnimPoint){ MARGIN + point.x * SIDE, MARGIN + (1 - point.y) * SIDE };
}

static AnimPoint
to_graph (double x, double y)
{
  return (AnimPoint){ (x - MARGIN) / SIDE, 1 - (y - MARGIN) / SIDE };
}

static void
draw_paper (const PbPainter *p)
{
  pb_paint_colour (p, p->text, 0.07);
  pb_paint_fill (p, MARGIN, MARGIN, SIDE, SIDE);
  pb_paint_colour (p, p->text, 0.14);
  for (int i = 0; i <= SIDE; i += SIDE / 4)
    {
      pb_paint_fill (p, MARGIN + i, MARGIN, 1, SIDE);
      pb_paint_fill (p, MARGIN, MARGIN + i, SIDE, 1);
    }
  pb_paint_colour (p, p->text, 0.7);
  pb_paint_text (p, p->small_layout, _ ("Brush"), MARGIN + 6, MARGIN + 12, SIDE / 2.0);
  pb_paint_text (p, p->small_layout, _ ("Pen"),
                 MARGIN + SIDE - 6 - pb_paint_measure (p->small_layout, _ ("Pen")), MARGIN + SIDE - 12,
                 SIDE / 2.0);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
  PbPressureEditor *self = PB_PRESSURE_EDITOR (area);
  AnimPressureCurve curve = pb_settings_get_pressure_curve (self->settings);
  g_auto (PbPainter) p = { 0 };

  pb_painter_init (&p, GTK_WIDGET (area), cr);
  draw_paper (&p);
  pb_paint_colour (&p, p.accent, 0.3);
  if (self->pressure >= 0)
    pb_paint_fill (&p, MARGIN, MARGIN, self->pressure * SIDE, SIDE);
  cairo_new_path (cr);
  for (int i = 0; i <= SIDE; i++)
    cairo_line_to (cr, MARGIN + i, MARGIN + (1 - anim_pressure_curve_apply (&curve, (double) i / SIDE)) * SIDE);
  pb_paint_colour (&p, p.text, 1);
  pb_paint_stroke (&p, 2, 0);
  for (int i = 0; i < curve.n_points; i++)
    {
      AnimPoint at = to_widget (curve.points[i]);
      gboolean taken = i == self->point && gtk_widget_has_visible_focus (GTK_WIDGET (self));

      cairo_arc (cr, at.x, at.y, taken ? 8 : 5, 0, 2 * G_PI);
      pb_paint_colour (&p, p.accent, 1);
      cairo_fill_preserve (cr);
      pb_paint_colour (&p, p.text, 1);
      pb_paint_stroke (&p, 1.5, 0);
    }
}

static void
on_drag_begin (PbPressureEditor *self, double x, double y, GtkGesture *gesture)
{
  double nearest = GRAB_DISTANCE;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  self->dragged = pb_settings_get_pressure_curve (self->settings);
  self->point = -1;
  for (int i = 0; i < self->dragged.n_points; i++)
    {
      AnimPoint at = to_widget (self->dragged.points[i]);

      if (hypot (at.x - x, at.y - y) < nearest)
        {
          nearest = hypot (at.x - x, at.y - y);
          self->point = i;
        }
    }
  if (self->point < 0)
    self->point = anim_pressure_curve_insert (&self->dragged, to_graph (x, y));
  if (self->point >= 0)
    self->pressed_at = to_widget (self->dragged.points[self->point]);
  pb_settings_set_pressure_curve (self->settings, &self->dragged);
}

static void
on_drag_update (PbPressureEditor *self, double dx, double dy)
{
  AnimPressureCurve curve = self->dragged;
  AnimPoint to = to_graph (self->pressed_at.x + dx, self->pressed_at.y + dy);

  if (self->point < 0)
    return;
  anim_pressure_curve_move (&curve, self->point, to);
  if (self->point > 0 && self->point < curve.n_points - 1
      && (MAX (fabs (to.x - 0.5), fabs (to.y - 0.5)) - 0.5) * SIDE > DROP_DISTANCE)
    anim_pressure_curve_remove (&curve, self->point);
  pb_settings_set_pressure_curve (self->settings, &curve);
}

static gboolean
on_key (PbPressureEditor *self, guint key)
{
  AnimPressureCurve curve = pb_settings_get_pressure_curve (self->settings);
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);

  self->point = CLAMP (self->point, 0, curve.n_points - 1);

  AnimPoint at = curve.points[self->point];

  if (key == GDK_KEY_space)
    self->point = (self->point + 1) % curve.n_points;
  else if (key == GDK_KEY_Delete)
    anim_pressure_curve_remove (&curve, self->point);
  else if (right || up)
    anim_pressure_curve_move (&curve, self->point,
                              (AnimPoint){ at.x + right * KEY_STEP, at.y + up * KEY_STEP });
  else
    return GDK_EVENT_PROPAGATE;
  pb_settings_set_pressure_curve (self->settings, &curve);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return GDK_EVENT_STOP;
}

void
pb_pressure_editor_show_pressure (PbPressureEditor *self, double pressure)
{
  self->pressure = MIN (pressure, 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
pb_pressure_editor_dispose (GObject *object)
{
  g_clear_object (&PB_PRESSURE_EDITOR (object)->settings);
  G_OBJECT_CLASS (pb_pressure_editor_parent_class)->dispose (object);
}

static void
pb_pressure_editor_class_init (PbPressureEditorClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_pressure_editor_dispose;
}

static void
pb_pressure_editor_init (PbPressureEditor *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->pressure = -1;
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  pb_widget_set_name (GTK_WIDGET (self), _ ("Pressure curve"));
}

GtkWidget *
pb_pressure_editor_new (GSettings *settings)
{
  PbPressureEditor *self = g_object_new (PB_TYPE_PRESSURE_EDITOR, "content-width", SIDE + 2 * MARGIN,
                                         "content-height", SIDE + 2 * MARGIN, "focusable", TRUE, NULL);

  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed::pressure-curve", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
