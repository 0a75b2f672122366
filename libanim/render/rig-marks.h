/* Private to render/: the lines and fills that a rig's sketch is made of. */
#pragma once

#include "render/rig-scene.h"

static const AnimColour ink = { 0.15, 0.17, 0.22, 1 };
static const AnimColour paper = { 1, 1, 1, 1 };
static const AnimColour accent = { 0.95, 0.45, 0.1, 1 };
static const AnimColour none = { 0 };

typedef struct
{
  cairo_path_t *path;
  AnimColour fill, stroke; /* the fill lies over the inner half of the stroke */
  double width;
  AnimRect reach;     /* outside which none of it is drawn */
  gboolean is_behind; /* the solids */
} RigMark;

typedef struct
{
  const RigScene *scene;
  const AnimRig *rig;
  const AnimSpace *worlds;
  AnimRect limit;
  double line; /* in pixels */
  cairo_t *cr; /* only holds the path */
  GArray *marks;
  GArray *labels; /* AnimRect */
} RigSketch;

/* Makes a mark of the path that has been traced. Its stroke is that many lines wide. */
void sketch_finish_mark (RigSketch *sketch, AnimColour fill, AnimColour stroke, double lines);

/* FALSE for a place that is not seen. */
gboolean sketch_find_point (const RigSketch *sketch, AnimVector in_world, AnimPoint *out_point);

void sketch_trace_line (RigSketch *sketch, AnimVector from, AnimVector to);

/* at is the start of its baseline. Gives its width. */
double sketch_trace_text (RigSketch *sketch, const char *text, AnimPoint at, double em);

AnimColour sketch_colour_of (const RigSketch *sketch, const AnimNode *node);

/* rig-screen.c */
void sketch_add_screen (RigSketch *sketch);
