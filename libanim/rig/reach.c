/* Inverse kinematics by FABRIK (Aristidou and Lasenby, 2011). A joint is a bone's start, and the last is the
 * tip. */
#include "rig/rules.h"

/* By which a straight chain is bent first, as a part of a link's length. It could not shorten otherwise. */
#define NUDGE 0.1

typedef struct
{
  const AnimRule *rule;
  const AnimSolving *solving;
  guint n_links;
  AnimPoint joints[ANIM_MAX_CHAIN + 1];
  double lengths[ANIM_MAX_CHAIN];
  double sides[ANIM_MAX_CHAIN]; /* the sign that the turn at each joint is to have, or 0 for either */
} Chain;

static double
measure (AnimPoint a, AnimPoint b)
{
  return hypot (b.x - a.x, b.y - a.y);
}

static AnimPoint
read_joint (const Chain *chain, guint index)
{
  AnimBone bone = anim_rule_get_bone (chain->rule, chain->solving, MIN (index, chain->n_links - 1));

  return index < chain->n_links ? anim_bone_get_start (bone) : anim_bone_get_tip (bone);
}

static double
read_chain (Chain *chain)
{
  double total = 0;

  chain->joints[0] = read_joint (chain, 0);
  for (guint i = 0; i < chain->n_links; i++)
    {
      chain->joints[i + 1] = read_joint (chain, i + 1);
      total += chain->lengths[i] = measure (chain->joints[i], chain->joints[i + 1]);
    }
  return total;
}

/* The sine of the turn at an inner joint. */
static double
find_turn (const Chain *chain, guint index)
{
  const AnimPoint *at = &chain->joints[index];
  double area = (at[0].x - at[-1].x) * (at[1].y - at[0].y) - (at[0].y - at[-1].y) * (at[1].x - at[0].x);
  double size = measure (at[-1], at[0]) * measure (at[0], at[1]);

  return size > 1e-9 ? area / size : 0;
}

static void
choose_sides (Chain *chain)
{
  for (guint i = 1; i < chain->n_links; i++)
    {
      cairo_matrix_t above = anim_bone_get_world (anim_rule_get_bone (chain->rule, chain->solving, i - 1));
      double posed = fabs (find_turn (chain, i)) > 1e-6 ? find_turn (chain, i) : 0;

      chain->sides[i] =
          chain->rule->bend != 0 ? chain->rule->bend * (above.xx * above.yy - above.xy * above.yx) : posed;
    }
}

static void
nudge (Chain *chain)
{
  for (guint i = 1; i < chain->n_links; i++)
    if (fabs (find_turn (chain, i)) > 1e-3)
      return;
  for (guint i = chain->n_links - 1; i >= 1; i--)
    {
      AnimPoint *at = &chain->joints[i];
      double by = chain->sides[i] < 0 ? -NUDGE : NUDGE;

      *at = (AnimPoint){ at->x + by * (at->y - at[-1].y), at->y - by * (at->x - at[-1].x) };
    }
}

static AnimPoint
step_towards (AnimPoint from, AnimPoint to, double length)
{
  return measure (from, to) > 1e-12 ? anim_point_between (from, to, length / measure (from, to)) : from;
}

/* Mirroring a joint in the line between its neighbours keeps both its links' lengths. */
static void
keep_sides (Chain *chain)
{
  for (guint i = 1; i < chain->n_links; i++)
    {
      AnimPoint *at = &chain->joints[i];
      AnimPoint line = { at[1].x - at[-1].x, at[1].y - at[-1].y };
      double square = line.x * line.x + line.y * line.y;

      if (find_turn (chain, i) * chain->sides[i] >= 0 || square < 1e-12)
        continue;

      AnimPoint foot = anim_point_between (
          at[-1], at[1], ((at->x - at[-1].x) * line.x + (at->y - at[-1].y) * line.y) / square);

      *at = anim_point_between (*at, foot, 2);
    }
}

static void
pull (Chain *chain, AnimPoint target, gboolean reaches)
{
  AnimPoint *joints = chain->joints;

  if (reaches)
    nudge (chain);
  for (guint i = chain->n_links; i >= 1; i--)
    joints[i] =
        reaches && i < chain->n_links ? step_towards (joints[i + 1], joints[i], chain->lengths[i]) : target;
  for (guint i = 0; i < chain->n_links; i++)
    joints[i + 1] = step_towards (joints[i], joints[i + 1], chain->lengths[i]);
  if (reaches)
    keep_sides (chain);
}

/* The bones' limits act here, and the next pull starts from what they leave. */
static void
turn_bones (const Chain *chain)
{
  for (guint i = 0; i < chain->n_links; i++)
    {
      AnimPoint start = read_joint (chain, i);
      AnimPoint end = read_joint (chain, i + 1);

      anim_bone_swing (anim_rule_get_bone (chain->rule, chain->solving, i),
                       (AnimPoint){ end.x - start.x, end.y - start.y },
                       (AnimPoint){ chain->joints[i + 1].x - start.x, chain->joints[i + 1].y - start.y }, 1);
    }
}

void
anim_rule_reach (const AnimRule *rule, const AnimSolving *solving)
{
  Chain chain = { rule, solving, rule->bones->len };
  AnimPoint target = { solving->inputs[rule->target].v[0], solving->inputs[rule->target].v[1] };
  double weight = solving->inputs[rule->weight].v[0];
  double posed[ANIM_MAX_CHAIN] = { 0 };

  if (weight <= 0 || chain.n_links == 0)
    return;
  for (guint i = 0; i < chain.n_links; i++)
    posed[i] = *anim_bone_get_angle (anim_rule_get_bone (rule, solving, i));

  double length = read_chain (&chain);
  gboolean reaches = measure (chain.joints[0], target) < length;

  choose_sides (&chain);
  for (int n = 0; n < (reaches ? rule->iterations : 1); n++)
    {
      pull (&chain, target, reaches);
      turn_bones (&chain);
      read_chain (&chain);
      if (measure (chain.joints[chain.n_links], target) <= rule->tolerance)
        break;
    }
  for (guint i = 0; weight < 1 && i < chain.n_links; i++)
    {
      double *angle = anim_bone_get_angle (anim_rule_get_bone (rule, solving, i));

      *angle = posed[i] + remainder (*angle - posed[i], 360) * weight;
    }
}
