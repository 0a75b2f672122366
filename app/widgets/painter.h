/* Cairo and Pango, for the widgets that draw themselves. */
#pragma once

#include "curve/keys.h"

#include <gtk/gtk.h>

typedef struct
{
  GtkWidget *widget;
  cairo_t *cr;
  PangoLayout *layout, *small_layout;
  int width, height;
  GdkRGBA text, accent, back, warning;
} PbPainter;

/* cr may be NULL, to have only the colours and layouts. */
void pb_painter_init (PbPainter *p, GtkWidget *widget, cairo_t *cr);
void pb_painter_clear (PbPainter *p);

GdkRGBA pb_named_colour (GtkWidget *widget, const char *name);
/* label is from 1 up. */
GdkRGBA pb_label_colour (int label);

void pb_paint_colour (const PbPainter *p, GdkRGBA colour, double alpha);
void pb_paint_fill (const PbPainter *p, double x, double y, double width, double height);

/* Strokes the path, dashed unless dash is 0. */
void pb_paint_stroke (const PbPainter *p, double width, double dash);

/* Left-aligned, centred on middle, and cut short to fit width. layout is one of the painter's. Gives the width
 * used. */
int pb_paint_text (const PbPainter *p, PangoLayout *layout, const char *text, double x, double middle,
                   double width);
int pb_paint_measure (PangoLayout *layout, const char *text);

/* Text on a plate, near a point and within the widget. */
void pb_paint_badge (const PbPainter *p, const char *text, double x, double y);

/* In the current colour, centred. icon is the short name of one in data/icons. */
void pb_paint_icon (const PbPainter *p, const char *icon, int size, double x, double y);

/* These add to the path. A square holds, a diamond moves evenly, a disc eases and a hexagon is a Bezier. */
void pb_path_key (const PbPainter *p, AnimSegment segment, double x, double y, double radius);
void pb_path_rounded (const PbPainter *p, double x, double y, double width, double height);

/* From the bottom left corner to the top right, and no farther than that on either side. */
void pb_path_way (const PbPainter *p, const AnimWay *way, double x, double y, double width, double height);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PbPainter, pb_painter_clear)
