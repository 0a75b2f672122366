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
  const AnimOffPegs *off_pegs; /* moves every drawing; may be NULL */
} AnimPlanner;

/* A layer's settings combined with those of the groups around it. */
typedef struct
{
  AnimPoint origin;
  AnimBlend blend;
  gboolean chosen; /* its own content is to be shown */
} AnimPlacing;

GArray *anim_planner_steps_new (void);

/* drawing is NULL for a blank. */
void anim_planner_add_drawing (AnimPlanner *planner, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend,
                               AnimPixel tint);
void anim_planner_add_children (AnimPlanner *planner, AnimLayer *group, const AnimPlacing *placing);

/* Makes the steps from first on into one picture. */
void anim_planner_close_group (AnimPlanner *planner, guint first, AnimBlend blend, AnimPixel tint);

void anim_planner_add_onion_skins (AnimPlanner *planner, AnimLayer *layer, guint16 opacity);
