/* Private to the filters: a chain of GEGL operations being built. */
#pragma once

#include "effect/filter.h"

#include <gegl.h>

/* 0.4.46 renamed it, and later versions deprecate the old name. */
#if GEGL_MICRO_VERSION < 46
#define gegl_node_connect gegl_node_connect_to
#endif

struct AnimFilterGraph
{
  const AnimFilter *filter;
  AnimProfile *profile; /* of the pixels */
  GeglNode *root, *source, *last;
  const char *missing; /* an operation that this GEGL lacks */
};

/* Adds an operation to the end of the chain, with properties as for gegl_node_set. */
void anim_filter_graph_add (AnimFilterGraph *graph, const char *operation, const char *first_property, ...);

/* The value of a colour parameter, in the terms of the graph's pixels. */
GeglColor *anim_filter_graph_new_colour (AnimFilterGraph *graph, AnimValue srgb);
