/* The camera: a top-level layer with no picture, which says what part of the paper exports show. It looks
 * straight at the paper, zooms by going nearer, and so sees layers of other depths move at other speeds. */
#pragma once

#include "base/matrix.h"
#include "doc/doc.h"
#include "pixel/sampler.h"

enum
{
  ANIM_CAMERA_PARAM_POSITION = ANIM_N_COMMON_PARAMS, /* of its middle, on the paper */
  ANIM_CAMERA_PARAM_ZOOM,                            /* percent */
  ANIM_CAMERA_PARAM_ROTATION,                        /* degrees, clockwise */
  ANIM_CAMERA_PARAM_RESOLUTION,
  ANIM_CAMERA_PARAM_HOME, /* the position from which, at 100%, all depths line up as they do on the paper */
  ANIM_CAMERA_PARAM_SAMPLING,
};

extern const AnimKind anim_kind_camera;

/* A camera at one time. */
typedef struct
{
  AnimPoint position, home;
  double zoom;        /* 1 at 100% */
  double turn;        /* radians */
  AnimRect frame;     /* its own resolution */
  AnimMatrix placing; /* from that frame to the picture */
  AnimSampling sampling;
} AnimLens;

/* Whether exports go through one: that is, some camera is ever visible. */
gboolean anim_doc_has_camera (AnimDoc *doc);

/* Lends the topmost camera that is visible at a time, or gives NULL. */
AnimLayer *anim_doc_find_camera (AnimDoc *doc, AnimTime time);

/* The size of exports: the resolution of the topmost camera that is ever visible, or else the paper's. */
AnimRect anim_doc_get_picture (AnimDoc *doc);

/* A layer's own depth plus those of the groups around it. */
double anim_doc_get_layer_depth (AnimDoc *doc, AnimId layer, AnimTime time);

/* Whether any layer inside it has a depth of its own. */
gboolean anim_layer_has_depths_inside (AnimLayer *layer);

/* Whether their own depths are sure to be equal on every frame. */
gboolean anim_layers_share_depth (AnimLayer *a, AnimLayer *b);

/* Its picture is its own frame. */
AnimLens anim_camera_get_lens (AnimLayer *camera, AnimTime time);

/* The camera in force, or else one that sees the whole paper, fitted in the document's picture. */
AnimLens anim_doc_get_lens (AnimDoc *doc, AnimTime time);

/* From the layers at a depth to the picture. FALSE once the camera has gone past them. */
gboolean anim_lens_get_view (const AnimLens *lens, double depth, AnimMatrix *out_view);
