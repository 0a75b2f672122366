/* Private to render/: a posed rig as things to draw, in the pixels of its layer. */
#pragma once

#include "doc/rig-layer.h"

#include <cairo.h>

typedef struct
{
  AnimClipSource *source;
  double *pose;
  AnimSight sight;
  AnimVector centre; /* of the scene, as is the radius */
  double radius;
  AnimPoint middle, size; /* of the picture */
  AnimRigStyle style;
  gboolean names;
  int camera;    /* that is looked through, or -1 */
  GArray *trail; /* AnimVector in the world, one for each frame */
  int trail_now; /* the index of this frame's */
} RigScene;

/* rig-solids.c. The depth grows towards the viewer, and is linear across the picture. */
typedef struct
{
  float x[3], y[3], depth[3];
  guint32 colour; /* as Cairo's */
} RigTriangle;

/* Adds to *inout_extent, which is kept within limit. */
GArray *rig_solids_new (const RigScene *scene, const AnimSpace *worlds, AnimRect limit, AnimRect *inout_extent);

/* Onto transparent pixels as Cairo has them. */
void rig_solids_draw (GArray *triangles, AnimRect area, guint32 *pixels);

/* rig-sketch.c: the stick figure, names, trail and screen, which lie over the solids. */
GArray *rig_sketch_new (const RigScene *scene, const AnimSpace *worlds, AnimRect limit, AnimRect *inout_extent);

/* rig-marks.c */
void rig_sketch_draw (GArray *marks, AnimRect area, cairo_t *cr);
