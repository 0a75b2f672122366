/* Private to render/: the state shared by the files that build a plan. */
#pragma once

#include "render/plan.h"

typedef struct
{
  AnimDoc *doc;
  int frame;
  AnimTime time;
  AnimPlanOptions options;
  GArray *steps;
} AnimPlanner;

/* A layer's settings combined with those of the groups around it. */
typedef struct
{
  AnimPoint origin;
  AnimBlend blend;
  gboolean chosen; /* its own content is to be shown */
} AnimPlacing;

/* drawing is NULL for a blank. */
void anim_planner_add_drawing (AnimPlanner *planner, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend,
                               AnimPixel tint);

void anim_planner_add_onion_skins (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing);
