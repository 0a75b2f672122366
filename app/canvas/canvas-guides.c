/* The grid and the safe areas. They are drawn over the picture on the screen, and are no part of a frame. */
#include "canvas/canvas-private.h"

/* In the widget's pixels. A grid that would be finer leaves out every other line, as often as it takes. */
#define LEAST_SPACING 6
#define CROSS_REACH 8

static const GdkRGBA grid_colour = { 0.5F, 0.55F, 0.62F, 0.5F };
static const GdkRGBA safe_colour = { 0.1F, 0.75F, 1, 0.95F };
static const GdkRGBA shadow_colour = { 0, 0, 0, 0.3F };

typedef struct
{
  const AnimViewport *port;
  double scale;
  AnimPoint low, high; /* the part of the picture that is in view */
  GtkSnapshot *snapshot;
  cairo_t *cr; /* for a slanted view, since GSK leaves the edges of a turned rectangle jagged */
} Pen;

/* The line runs along one of the picture's axes, and `from` is its lower end. width is in the widget's pixels.
 */
static void
draw_line (const Pen *pen, AnimPoint from, AnimPoint to, double width, const GdkRGBA *colour)
{
  from = (AnimPoint){ fmax (from.x, pen->low.x), fmax (from.y, pen->low.y) };
  to = (AnimPoint){ fmin (to.x, pen->high.x), fmin (to.y, pen->high.y) };
  if (from.x > to.x || from.y > to.y)
    return;
  from = anim_viewport_to_screen (pen->port, from);
  to = anim_viewport_to_screen (pen->port, to);
  if (pen->cr)
    {
      gdk_cairo_set_source_rgba (pen->cr, colour);
      cairo_set_line_width (pen->cr, width);
      cairo_move_to (pen->cr, from.x / pen->scale, from.y / pen->scale);
      cairo_line_to (pen->cr, to.x / pen->scale, to.y / pen->scale);
      cairo_stroke (pen->cr);
      return;
    }

  /* On whole device pixels. */
  double thick = width * pen->scale;
  double left = round (fmin (from.x, to.x)) - floor (thick / 2);
  double top = round (fmin (from.y, to.y)) - floor (thick / 2);

  gtk_snapshot_append_color (
      pen->snapshot, colour,
      &GRAPHENE_RECT_INIT ((float) (left / pen->scale), (float) (top / pen->scale),
                           (float) ((fabs (round (to.x) - round (from.x)) + thick) / pen->scale),
                           (float) ((fabs (round (to.y) - round (from.y)) + thick) / pen->scale)));
}

static void
draw_grid (const Pen *pen, double spacing)
{
  double width = pen->port->width;
  double height = pen->port->height;

  while (spacing * pen->port->view.zoom < LEAST_SPACING * pen->scale)
    spacing *= 2;
  for (int i = MAX ((int) (pen->low.x / spacing), 1); i * spacing < fmin (width, pen->high.x); i++)
    draw_line (pen, (AnimPoint){ i * spacing, 0 }, (AnimPoint){ i * spacing, height }, 1, &grid_colour);
  for (int i = MAX ((int) (pen->low.y / spacing), 1); i * spacing < fmin (height, pen->high.y); i++)
    draw_line (pen, (AnimPoint){ 0, i * spacing }, (AnimPoint){ width, i * spacing }, 1, &grid_colour);
}

static void
draw_safe_areas (const Pen *pen, double width, const GdkRGBA *colour)
{
  const double shares[] = { PB_ACTION_SAFE, PB_TITLE_SAFE };
  AnimPoint middle = { pen->port->width / 2.0, pen->port->height / 2.0 };
  double reach = CROSS_REACH * pen->scale / pen->port->view.zoom;

  for (gsize i = 0; i < G_N_ELEMENTS (shares); i++)
    {
      AnimPoint low = { middle.x * (1 - shares[i]), middle.y * (1 - shares[i]) };
      AnimPoint high = { middle.x * (1 + shares[i]), middle.y * (1 + shares[i]) };

      draw_line (pen, low, (AnimPoint){ high.x, low.y }, width, colour);
      draw_line (pen, low, (AnimPoint){ low.x, high.y }, width, colour);
      draw_line (pen, (AnimPoint){ high.x, low.y }, high, width, colour);
      draw_line (pen, (AnimPoint){ low.x, high.y }, high, width, colour);
    }
  draw_line (pen, (AnimPoint){ middle.x - reach, middle.y }, (AnimPoint){ middle.x + reach, middle.y }, width,
             colour);
  draw_line (pen, (AnimPoint){ middle.x, middle.y - reach }, (AnimPoint){ middle.x, middle.y + reach }, width,
             colour);
}

static GskRenderNode *
guides_new (const PbGuides *guides)
{
  const AnimViewport *port = &guides->port;
  Pen pen = { port, guides->scale, { INFINITY, INFINITY }, { -INFINITY, -INFINITY }, gtk_snapshot_new () };

  for (int i = 0; i < 4; i++)
    {
      AnimPoint at =
          anim_viewport_to_picture (port, (AnimPoint){ (i & 1) * port->size.x, (i >> 1) * port->size.y });

      pen.low = (AnimPoint){ fmin (pen.low.x, at.x), fmin (pen.low.y, at.y) };
      pen.high = (AnimPoint){ fmax (pen.high.x, at.x), fmax (pen.high.y, at.y) };
    }
  if (!anim_view_is_square (port->view))
    pen.cr =
        gtk_snapshot_append_cairo (pen.snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) (port->size.x / pen.scale),
                                                                      (float) (port->size.y / pen.scale)));
  if (guides->grid_spacing > 0)
    draw_grid (&pen, guides->grid_spacing);
  if (guides->safe_areas && !guides->framed)
    {
      draw_safe_areas (&pen, 3, &shadow_colour);
      draw_safe_areas (&pen, 1, &safe_colour);
    }
  g_clear_pointer (&pen.cr, cairo_destroy);
  return gtk_snapshot_free_to_node (pen.snapshot);
}

static gboolean
same_place (const AnimViewport *a, const AnimViewport *b)
{
  AnimPoint a_corner = anim_viewport_get_drawn_corner (a);
  AnimPoint b_corner = anim_viewport_get_drawn_corner (b);

  return a->view.zoom == b->view.zoom && a->view.degrees == b->view.degrees
         && a->view.mirrored == b->view.mirrored && a->width == b->width && a->height == b->height
         && a->size.x == b->size.x && a->size.y == b->size.y && a_corner.x == b_corner.x
         && a_corner.y == b_corner.y;
}

void
pb_guides_follow_settings (PbGuides *guides, GSettings *settings)
{
  double spacing =
      g_settings_get_boolean (settings, "show-grid") ? g_settings_get_double (settings, "grid-spacing") : 0;
  gboolean safe_areas = g_settings_get_boolean (settings, "show-safe-areas");

  if (spacing != guides->grid_spacing || safe_areas != guides->safe_areas)
    pb_guides_clear (guides);
  guides->grid_spacing = spacing;
  guides->safe_areas = safe_areas;
}

/* Handing GTK the same node again tells it that nothing there needs drawing. */
void
pb_guides_snapshot (PbGuides *guides, GtkSnapshot *snapshot, const AnimViewport *port, int scale,
                    gboolean framed)
{
  if (guides->grid_spacing == 0 && !guides->safe_areas)
    return;
  if (!guides->node || scale != guides->scale || framed != guides->framed || !same_place (port, &guides->port))
    {
      pb_guides_clear (guides);
      guides->port = *port;
      guides->scale = scale;
      guides->framed = framed;
      guides->node = guides_new (guides);
    }
  if (guides->node)
    gtk_snapshot_append_node (snapshot, guides->node);
}

void
pb_guides_clear (PbGuides *guides)
{
  g_clear_pointer (&guides->node, gsk_render_node_unref);
}
