/* The order of the rules, and the two constraints. */
#include "rig/rules.h"

#include "vector/arc-length.h"

#define DAMPINGS_A_SECOND 60

static void
rule_clear (gpointer data)
{
  AnimRule *rule = data;

  g_array_unref (rule->bones);
  g_clear_pointer (&rule->path, g_array_unref);
}

GArray *
anim_rules_new (void)
{
  GArray *rules = g_array_new (FALSE, FALSE, sizeof (AnimRule));

  g_array_set_clear_func (rules, rule_clear);
  return rules;
}

static int
count_state (const AnimRule *rule)
{
  if (rule->type == ANIM_RULE_AIM)
    return rule->damping > 0;
  return rule->type >= ANIM_RULE_SPRING ? 4 * (int) rule->bones->len : 0;
}

int
anim_rules_count_state (GArray *rules)
{
  int count = 0;

  for (guint i = 0; i < rules->len; i++)
    count += count_state (&g_array_index (rules, AnimRule, i));
  return count;
}

static void
aim (const AnimRule *rule, const AnimSolving *solving)
{
  AnimBone bone = anim_rule_get_bone (rule, solving, 0);
  const double *target = solving->inputs[rule->target].v;
  AnimPoint start = anim_bone_get_start (bone);
  AnimPoint at = { target[0], target[1] };
  double wanted = anim_points_coincide (start, at) ? anim_bone_get_heading (bone)
                                                   : anim_angle_between (start, at) + rule->offset;
  double *heading = rule->damping > 0 ? solving->state : NULL;

  if (heading && solving->starts)
    *heading = anim_bone_get_heading (bone);
  if (heading)
    wanted = *heading =
        wanted - remainder (wanted - *heading, 360) * pow (rule->damping, solving->seconds * DAMPINGS_A_SECOND);
  anim_bone_set_heading (bone, wanted, solving->inputs[rule->weight].v[0]);
}

static void
follow_path (const AnimRule *rule, const AnimSolving *solving)
{
  AnimBone bone = anim_rule_get_bone (rule, solving, 0);
  cairo_matrix_t frame = anim_space_flatten (anim_pose_get_world (solving->rig, solving->pose, rule->frame));
  double weight = solving->inputs[rule->weight].v[0];
  AnimPoint direction;
  AnimPoint point = anim_affine_map (
      frame,
      anim_spline_locate (rule->path, solving->inputs[rule->target].v[0] * rule->path_length, &direction));
  AnimPoint start = anim_bone_get_start (bone);

  anim_bone_move_to (
      bone, (AnimPoint){ rule->moves[0] ? point.x : start.x, rule->moves[1] ? point.y : start.y }, weight);
  if (rule->turns && rule->path_length > 0)
    anim_bone_set_heading (bone, anim_angle_between ((AnimPoint){ 0 }, direction), weight);
}

void
anim_rules_apply (GArray *rules, AnimSolving solving)
{
  static void (*const funcs[]) (const AnimRule *, const AnimSolving *) = {
    aim, follow_path, anim_rule_reach, anim_rule_spring, anim_rule_jiggle, anim_rule_dangle
  };

  for (guint i = 0; i < rules->len; i++)
    {
      const AnimRule *rule = &g_array_index (rules, AnimRule, i);
      AnimSolving own = solving;

      if (rule->type >= ANIM_RULE_SPRING && !solving.has_physics)
        { /* so that it sets off from rest when it is switched on */
          own.starts = TRUE;
          own.seconds = 0;
        }
      if (rule->type < ANIM_RULE_SPRING || solving.state)
        funcs[rule->type](rule, &own);
      if (solving.state)
        solving.state += count_state (rule);
    }
}
