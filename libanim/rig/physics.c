/* Bones that lag behind their pose. Each has a mass in the world, with
 * acceleration = (stiffness · (posed − current) − damping · velocity) / mass + gravity,
 * stepped by semi-implicit Euler, which for a chain with its lengths restored is Verlet's method. */
#include "rig/rules.h"

/* One coordinate of a mass. */
typedef struct
{
  double at, speed;
} Motion;

/* A spring too stiff for the step would fly apart, so it is as stiff as the step allows. */
static void
advance (Motion *motion, const AnimRule *rule, const AnimSolving *solving, double posed, double gravity)
{
  double stiffness = fmin (rule->stiffness / rule->mass, (double) ANIM_STEPS_A_SECOND * ANIM_STEPS_A_SECOND);
  double damping = fmin (rule->damping / rule->mass, ANIM_STEPS_A_SECOND);

  if (solving->starts || !isfinite (motion->at + motion->speed))
    *motion = (Motion){ posed, 0 };
  motion->speed += (stiffness * (posed - motion->at) - damping * motion->speed + gravity) * solving->seconds;
  motion->at += motion->speed * solving->seconds;
}

/* Puts a mass where a constraint has left it, and takes that into its speed. */
static void
correct (Motion *motion, const AnimSolving *solving, double at)
{
  if (solving->seconds > 0)
    motion->speed += (at - motion->at) / solving->seconds;
  motion->at = at;
}

void
anim_rule_spring (const AnimRule *rule, const AnimSolving *solving)
{
  AnimBone bone = anim_rule_get_bone (rule, solving, 0);
  Motion *heading = (Motion *) solving->state;
  double posed = anim_bone_get_heading (bone);

  advance (heading, rule, solving, heading->at + remainder (posed - heading->at, 360), 0);
  if (!solving->has_physics)
    return;
  anim_bone_set_heading (bone, heading->at, 1);

  double stopped = remainder (anim_bone_get_heading (bone) - heading->at, 360);

  if (fabs (stopped) > 1e-6) /* by a limit */
    *heading = (Motion){ heading->at + stopped, 0 };
}

void
anim_rule_jiggle (const AnimRule *rule, const AnimSolving *solving)
{
  AnimBone bone = anim_rule_get_bone (rule, solving, 0);
  Motion *start = (Motion *) solving->state;
  AnimPoint posed = anim_bone_get_start (bone);

  advance (&start[0], rule, solving, posed.x, rule->gravity.x);
  advance (&start[1], rule, solving, posed.y, rule->gravity.y);

  AnimPoint at = { start[0].at, start[1].at };
  double distance = hypot (at.x - posed.x, at.y - posed.y);

  if (distance > rule->reach)
    {
      at = anim_point_between (posed, at, rule->reach / distance);
      correct (&start[0], solving, at.x);
      correct (&start[1], solving, at.y);
    }
  anim_bone_move_to (bone, at, 1);
}

void
anim_rule_dangle (const AnimRule *rule, const AnimSolving *solving)
{
  AnimPoint posed[ANIM_MAX_CHAIN] = { 0 };
  Motion *tip = (Motion *) solving->state;

  for (guint i = 0; i < rule->bones->len; i++)
    posed[i] = anim_bone_get_tip (anim_rule_get_bone (rule, solving, i));
  for (guint i = 0; i < rule->bones->len; i++, tip += 2)
    {
      AnimBone bone = anim_rule_get_bone (rule, solving, i);
      AnimPoint start = anim_bone_get_start (bone);
      AnimPoint end = anim_bone_get_tip (bone);

      advance (&tip[0], rule, solving, posed[i].x, rule->gravity.x);
      advance (&tip[1], rule, solving, posed[i].y, rule->gravity.y);
      anim_bone_swing (bone, (AnimPoint){ end.x - start.x, end.y - start.y },
                       (AnimPoint){ tip[0].at - start.x, tip[1].at - start.y }, solving->has_physics);
      end = anim_bone_get_tip (bone);
      correct (&tip[0], solving, end.x);
      correct (&tip[1], solving, end.y);
    }
}
