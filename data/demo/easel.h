/* Draws the demo shot with the same brush and the same edits as the window does. */
#pragma once

#include "doc/doc.h"
#include "paint/brush.h"

#define DEMO_WIDTH 1280
#define DEMO_HEIGHT 720
#define DEMO_FRAMES 48
#define DEMO_GROUND 572

typedef struct
{
  AnimDoc *doc;
  AnimCursor at;
  /* Points are scaled, then turned, then moved by these. */
  AnimPoint scale, origin;
  double angle;
  GRand *random;
} Easel;

#define POINTS(...)                                                                                            \
  (const AnimPenSample[]){ __VA_ARGS__ },                                                                      \
      sizeof ((const AnimPenSample[]){ __VA_ARGS__ }) / sizeof (AnimPenSample)

AnimBrush demo_brush (const char *colour, double size, double hardness);

void easel_set_pose (Easel *easel, AnimPoint origin, double angle, AnimPoint scale);

/* On top of the layers in parent. It becomes the current layer. */
AnimId easel_add_layer (Easel *easel, const AnimKind *kind, gboolean animated, AnimId parent, const char *name);

void easel_set (Easel *easel, int param, double value);

/* Keys a parameter of the current layer. easing may be NULL, for even speed. */
void easel_key (Easel *easel, int param, int frame, AnimValue value, const char *easing);

/* One stroke on the current layer and frame, with auto-key on. */
void easel_stroke (Easel *easel, AnimBrush brush, const AnimPenSample *points, gsize n_points);

void demo_draw_scenery (Easel *easel);
void demo_draw_fox (Easel *easel);
void demo_draw_grass (Easel *easel);
