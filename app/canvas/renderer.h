/* Renders and resamples for the canvas on a thread of its own. Only the newest request counts: one that has not
 * been started when the next arrives is dropped. */
#pragma once

#include "render/view-turned.h"

typedef struct PbRenderer PbRenderer;

typedef struct
{
  AnimPlan *plan;
  AnimPlan *next;    /* may be NULL: rendered ahead if there is time */
  gboolean fleeting; /* not worth keeping once another has been shown */
  AnimViewport port;
  gboolean pixel_grid;
  guint64 tick; /* handed back with the rendering */
} PbRenderRequest;

typedef struct
{
  AnimRect area;
  guint64 key;
  GBytes *pixels;
} PbBlock;

typedef struct
{
  AnimViewport port;
  GArray *blocks; /* PbBlock, covering what was visible */
  GError *error;  /* if the frame could not be read */
  guint64 tick;
} PbRendering;

/* Called on the main thread. The rendering is lent. */
typedef void (*PbRenderedFunc) (const PbRendering *rendering, gpointer data);

PbRenderer *pb_renderer_new (PbRenderedFunc func, gpointer data);
void pb_renderer_free (PbRenderer *renderer);

/* Takes references to the plans. */
void pb_renderer_request (PbRenderer *renderer, const PbRenderRequest *request);
