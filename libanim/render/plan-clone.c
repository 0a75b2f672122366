/* Plans a clone layer, by planning its source again. */
#include "doc/clones.h"
#include "render/planner.h"

static gboolean
may_enter (const AnimCloning *cloning, AnimId source)
{
  int depth = 0;

  for (const AnimCloning *outer = cloning; outer; outer = outer->outer)
    if (outer->source == source || ++depth >= ANIM_MAX_CLONE_DEPTH)
      return FALSE;
  return !cloning || --*cloning->n_left >= 0;
}

static void
add_source (AnimPlanner *planner, AnimLayer *clone, AnimLayer *source, AnimPoint origin)
{
  int n_left = ANIM_MAX_CLONINGS;
  AnimCloning cloning = { source->id, planner->cloning, planner->cloning ? planner->cloning->n_left : &n_left };
  AnimPlanner inside = *planner;

  inside.time = anim_clone_get_source_time (planner->doc, clone, planner->time);
  inside.frame = anim_doc_frame_of (planner->doc, inside.time);
  inside.options = (AnimPlanOptions){ .placeholders = planner->options.placeholders };
  inside.backdrop = planner->steps->len;
  inside.cloning = &cloning;

  AnimValue offset = anim_layer_evaluate (source, ANIM_PARAM_OFFSET, inside.time);

  anim_planner_add_picture (
      &inside, source,
      &(AnimPlacing){ { origin.x + offset.v[0], origin.y + offset.v[1] }, ANIM_BLEND_OPAQUE, TRUE });
}

static void
add_clone (AnimPlanner *planner, AnimLayer *clone, const AnimPlacing *placing)
{
  AnimLayer *source = anim_clone_get_source (planner->doc, clone);
  guint first = planner->steps->len;

  if (source && may_enter (planner->cloning, source->id))
    add_source (planner, clone, source, placing->origin);
  anim_planner_close_group (planner, first, placing->blend, ANIM_TRANSPARENT);
}

const AnimKindPlanner anim_plan_clone = { .add = add_clone };
