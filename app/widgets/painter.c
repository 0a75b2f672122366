#include "widgets/painter.h"

#include <math.h>

#define SMALL_TEXT 0.85
#define WAY_STEPS 40

GdkRGBA
pb_named_colour (GtkWidget *widget, const char *name)
{
  GdkRGBA colour = { 0.5F, 0.5F, 0.5F, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), name, &colour);
  return colour;
}

GdkRGBA
pb_label_colour (int label)
{
  /* Krita's. */
  static const char *const colours[ANIM_MAX_LABEL] = { "#5badd9", "#97ca3f", "#f7e53d", "#ffaa3f",
                                                       "#b1663f", "#ee3233", "#bf6ad1", "#767772" };
  GdkRGBA colour;

  gdk_rgba_parse (&colour, colours[label - 1]);
  return colour;
}

static PangoLayout *
layout_new (GtkWidget *widget, double scale)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (scale));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (layout, FALSE);
  return layout;
}

void
pb_painter_init (PbPainter *p, GtkWidget *widget, cairo_t *cr)
{
  *p = (PbPainter){
    .widget = widget,
    .cr = cr,
    .layout = layout_new (widget, 1),
    .small_layout = layout_new (widget, SMALL_TEXT),
    .width = gtk_widget_get_width (widget),
    .height = gtk_widget_get_height (widget),
    .text = pb_named_colour (widget, "view_fg_color"),
    .accent = pb_named_colour (widget, "accent_bg_color"),
    .back = pb_named_colour (widget, "view_bg_color"),
    .warning = pb_named_colour (widget, "warning_color"),
  };
}

void
pb_painter_clear (PbPainter *p)
{
  g_clear_object (&p->layout);
  g_clear_object (&p->small_layout);
}

void
pb_paint_colour (const PbPainter *p, GdkRGBA colour, double alpha)
{
  cairo_set_source_rgba (p->cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

void
pb_paint_fill (const PbPainter *p, double x, double y, double width, double height)
{
  cairo_rectangle (p->cr, x, y, width, height);
  cairo_fill (p->cr);
}

void
pb_paint_stroke (const PbPainter *p, double width, double dash)
{
  cairo_set_line_width (p->cr, width);
  cairo_set_dash (p->cr, &dash, dash > 0, 0);
  cairo_stroke (p->cr);
}

int
pb_paint_measure (PangoLayout *layout, const char *text)
{
  int width = 0;

  pango_layout_set_text (layout, text, -1);
  pango_layout_set_width (layout, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

int
pb_paint_text (const PbPainter *p, PangoLayout *layout, const char *text, double x, double middle, double width)
{
  int used = 0;
  int height = 0;

  if (g_str_equal (pango_layout_get_text (layout), text) ? pango_layout_is_ellipsized (layout) : TRUE)
    pb_paint_measure (layout, text);
  pango_layout_get_pixel_size (layout, &used, &height);
  if (used > width) /* shaping is most of the cost of a redraw, so text that fits is shaped once */
    {
      pango_layout_set_width (layout, (int) MAX (width, 1) * PANGO_SCALE);
      pango_layout_get_pixel_size (layout, &used, &height);
    }
  cairo_move_to (p->cr, round (x), round (middle - height / 2.0));
  pango_cairo_show_layout (p->cr, layout);
  cairo_new_path (p->cr);
  return used;
}

void
pb_paint_badge (const PbPainter *p, const char *text, double x, double y)
{
  int width = pb_paint_measure (p->layout, text) + 12;
  double left = floor (MAX (MIN (x + 14, p->width - width - 2), 2));
  double top = floor (fmax (fmin (y - 34, p->height - 22), 2));

  pb_path_rounded (p, left, top, width, 20);
  pb_paint_colour (p, p->text, 1);
  cairo_fill (p->cr);
  pb_paint_colour (p, p->back, 1);
  pb_paint_text (p, p->layout, text, left + 6, top + 10, width);
}

static cairo_surface_t *
mask_new (GtkWidget *widget, const char *icon, int size, int scale)
{
  g_autofree char *name = g_strdup_printf ("pb-%s-symbolic", icon);
  g_autoptr (GtkIconPaintable) paintable =
      gtk_icon_theme_lookup_icon (gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)), name, NULL,
                                  size, scale, GTK_TEXT_DIR_LTR, 0);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size * scale, size * scale);

  gdk_paintable_snapshot (GDK_PAINTABLE (paintable), snapshot, size * scale, size * scale);

  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  cairo_t *cr = cairo_create (mask);

  if (node)
    gsk_render_node_draw (node, cr);
  cairo_destroy (cr);
  cairo_surface_set_device_scale (mask, scale, scale);
  return mask;
}

void
pb_paint_icon (const PbPainter *p, const char *icon, int size, double x, double y)
{
  int scale = gtk_widget_get_scale_factor (p->widget);
  g_autofree char *key = g_strdup_printf ("pb-mask %s %d %d", icon, size, scale);
  cairo_surface_t *mask = g_object_get_data (G_OBJECT (p->widget), key);

  if (!mask)
    {
      mask = mask_new (p->widget, icon, size, scale);
      g_object_set_data_full (G_OBJECT (p->widget), key, mask, (GDestroyNotify) cairo_surface_destroy);
    }
  cairo_mask_surface (p->cr, mask, round (x - size / 2.0), round (y - size / 2.0));
}

void
pb_path_key (const PbPainter *p, AnimSegment segment, double x, double y, double radius)
{
  int corners = segment == ANIM_SEGMENT_LINEAR ? 4 : 6;

  cairo_new_sub_path (p->cr);
  if (segment == ANIM_SEGMENT_EASING)
    cairo_arc (p->cr, x, y, radius - 0.5, 0, 2 * G_PI);
  else if (segment == ANIM_SEGMENT_LINEAR || segment == ANIM_SEGMENT_BEZIER)
    for (int i = 0; i < corners; i++)
      cairo_line_to (p->cr, x + (radius + 0.5) * cos (2 * G_PI * i / corners),
                     y + (radius + 0.5) * sin (2 * G_PI * i / corners));
  else
    cairo_rectangle (p->cr, x - radius + 1, y - radius + 1, 2 * radius - 2, 2 * radius - 2);
  cairo_close_path (p->cr);
}

void
pb_path_rounded (const PbPainter *p, double x, double y, double width, double height)
{
  double radius = MIN (4, width / 2);

  cairo_new_sub_path (p->cr);
  cairo_arc (p->cr, x + width - radius, y + radius, radius, -G_PI_2, 0);
  cairo_arc (p->cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
  cairo_arc (p->cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
  cairo_arc (p->cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (p->cr);
}

void
pb_path_way (const PbPainter *p, const AnimWay *way, double x, double y, double width, double height)
{
  /* Only the part in view, since Cairo's coordinates are fixed-point. */
  double from = MAX (-x / width, 0);
  double to = MIN ((p->width - x) / width, 1);

  cairo_new_sub_path (p->cr);
  for (int i = 0; i <= WAY_STEPS; i++)
    {
      double part = from + (to - from) * i / WAY_STEPS;
      double covered = anim_way_cover (way, part);

      cairo_line_to (p->cr, x + width * part, y + height * (1 - CLAMP (covered, 0, 1)));
    }
  if (to == 1)
    cairo_line_to (p->cr, x + width, y);
}
