#pragma once

#include "canvas/canvas.h"
#include "canvas/renderer.h"

typedef struct
{
  AnimRect area;
  guint64 key;
  GdkTexture *texture;
} PbTexture;

struct _PbCanvas
{
  GtkWidget parent_instance;

  PbEditor *editor;
  PbRenderer *renderer;

  /* The view, in device pixels. */
  double zoom;
  AnimPoint corner; /* of the picture; drawn at the nearest whole pixel */
  gboolean fitted;

  GArray *textures; /* PbTexture, of the last rendering */
  double textures_zoom;
  char *last_failure;

  /* canvas-input.c */
  AnimPoint pointer;
  gboolean hovering, eraser_end, has_pressure, pan_key, panning;
  guint button;    /* the one that is down, or 0 */
  double pressure; /* of the last event of a stroke */
  double pinch_zoom;
};

void pb_canvas_init_input (PbCanvas *self);

/* In the widget's coordinates. */
void pb_canvas_pan (PbCanvas *self, double dx, double dy);
AnimPoint pb_canvas_widget_to_picture (PbCanvas *self, AnimPoint point);
