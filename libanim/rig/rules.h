/* What moves the bones of a flat rig after its clips have: constraints, IK and physics. */
#pragma once

#include "rig/flat.h"

#define ANIM_STEPS_A_SECOND 240
#define ANIM_MAX_CHAIN 100 /* bones */
#define ANIM_MAX_ITERATIONS 100

typedef enum
{
  ANIM_RULE_AIM,
  ANIM_RULE_PATH,
  ANIM_RULE_IK,
  ANIM_RULE_SPRING, /* on a bone's heading */
  ANIM_RULE_JIGGLE, /* on its start */
  ANIM_RULE_CHAIN,  /* on the tips of several, which keep their lengths */
} AnimRuleType;

typedef struct
{
  AnimRuleType type;
  GArray *bones; /* int: one node, or for IK and a chain several, each before those below it */

  /* Indices of inputs, for all but physics. The target is a point of the world, or a part of a path. */
  int target, weight;

  double offset;  /* of an aim, in degrees */
  double damping; /* of an aim, what is left of its error after 1/60 s */

  GArray *path; /* a spline, in the space of the node `frame`; NULL for other types */
  int frame;
  double path_length;
  gboolean moves[2], turns;

  int iterations;
  double tolerance, bend;

  double stiffness, mass, reach;
  AnimPoint gravity;
} AnimRule;

/* One moment of a simulation. */
typedef struct
{
  const AnimRig *rig;
  double *pose;
  const AnimValue *inputs;
  double *state;   /* anim_rules_count_state numbers; NULL for a pose without a past, and so without physics */
  double seconds;  /* since the state was left, which may be 0 */
  gboolean starts; /* the state is at rest in this pose */
  gboolean has_physics;
} AnimSolving;

/* An array of AnimRule, which owns their arrays. */
GArray *anim_rules_new (void);
int anim_rules_count_state (GArray *rules);

/* In the order of the array. */
void anim_rules_apply (GArray *rules, AnimSolving solving);

/* Private to rig/. Each of the physics is given its own part of the state. */

static inline AnimBone
anim_rule_get_bone (const AnimRule *rule, const AnimSolving *solving, guint index)
{
  return (AnimBone){ solving->rig, solving->pose,
                     anim_rig_get_node (solving->rig, g_array_index (rule->bones, int, index)) };
}

void anim_rule_reach (const AnimRule *rule, const AnimSolving *solving);
void anim_rule_spring (const AnimRule *rule, const AnimSolving *solving);
void anim_rule_jiggle (const AnimRule *rule, const AnimSolving *solving);
void anim_rule_dangle (const AnimRule *rule, const AnimSolving *solving);
