#include "brushes/brush-outline.h"

/* Below these the pointer's own cross would hide the outline. */
#define SMALLEST_RADIUS 3
#define SMALLEST_SQUARE 1.5

#define LARGEST_RING 2000
#define SHADE 0.6F

static void
snapshot_ring (GtkSnapshot *snapshot, AnimPoint centre, double radius, GdkRGBA colour)
{
  float size = (float) (2 * radius);
  GskRoundedRect ring;

  gsk_rounded_rect_init_from_rect (
      &ring, &GRAPHENE_RECT_INIT ((float) (centre.x - radius), (float) (centre.y - radius), size, size),
      size / 2);
  gtk_snapshot_append_border (snapshot, &ring, (float[]){ 1, 1, 1, 1 },
                              (GdkRGBA[]){ colour, colour, colour, colour });
}

/* As small a surface as will do, since it is drawn again for every move of the pen. */
static cairo_t *
begin (GtkSnapshot *snapshot, GtkWidget *widget, AnimPoint centre, double reach)
{
  int side = 2 * (int) reach + 8;
  AnimRect area =
      anim_rect_intersect ((AnimRect){ (int) centre.x - side / 2, (int) centre.y - side / 2, side, side },
                           (AnimRect){ 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) });

  return gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT ((float) area.x, (float) area.y, (float) area.width, (float) area.height));
}

static void
end (cairo_t *cr)
{
  cairo_set_source_rgba (cr, 1, 1, 1, SHADE);
  cairo_set_line_width (cr, 3);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.8);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

void
pb_snapshot_outline (GtkSnapshot *snapshot, GtkWidget *widget, AnimPoint centre, const AnimPoint ends[2],
                     gboolean square)
{
  cairo_matrix_t axes = {
    ends[0].x - centre.x, ends[0].y - centre.y, ends[1].x - centre.x, ends[1].y - centre.y, centre.x, centre.y
  };
  double radius = hypot (axes.xx, axes.yx);

  if (radius < (square ? SMALLEST_SQUARE : SMALLEST_RADIUS) || radius > LARGEST_RING
      || fabs (axes.xx * axes.yy - axes.xy * axes.yx) < 1e-3)
    return;
  if (!square && fabs (hypot (axes.xy, axes.yy) - radius) < 1)
    {
      snapshot_ring (snapshot, centre, radius + 1.5, (GdkRGBA){ 1, 1, 1, SHADE });
      snapshot_ring (snapshot, centre, radius + 0.5, (GdkRGBA){ 0, 0, 0, SHADE });
      return;
    }

  cairo_t *cr = begin (snapshot, widget, centre, radius * G_SQRT2);

  cairo_save (cr);
  cairo_translate (cr, 0.5, 0.5); /* onto whole pixels */
  cairo_transform (cr, &axes);
  if (square)
    cairo_rectangle (cr, -1, -1, 2, 2);
  else
    cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
  cairo_restore (cr);
  end (cr);
}

void
pb_snapshot_string (GtkSnapshot *snapshot, GtkWidget *widget, AnimPoint brush, AnimPoint pen, double length)
{
  AnimPoint span = { pen.x - brush.x, pen.y - brush.y };
  double sag = sqrt (MAX (length * length - span.x * span.x - span.y * span.y, 0)) * 0.6;
  cairo_t *cr = begin (snapshot, widget, brush, length + 3);

  cairo_arc (cr, brush.x, brush.y, 1.5, 0, 2 * G_PI);
  cairo_move_to (cr, brush.x, brush.y);
  cairo_curve_to (cr, brush.x + span.x / 3, brush.y + span.y / 3 + sag, pen.x - span.x / 3,
                  pen.y - span.y / 3 + sag, pen.x, pen.y);
  end (cr);
}
