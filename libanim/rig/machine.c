#include "rig/machine.h"

#include <math.h>

#define SLACK 1e-9
#define SHORTEST_CLIP 1e-6

static void
state_clear (gpointer state)
{
  g_array_unref (((AnimState *) state)->clips);
}

static void
transition_clear (gpointer transition)
{
  g_array_unref (((AnimTransition *) transition)->conditions);
}

static void
machine_clear (gpointer data)
{
  AnimMachine *machine = data;

  g_array_unref (machine->states);
  g_array_unref (machine->transitions);
}

GArray *
anim_machines_new (void)
{
  GArray *machines = g_array_new (FALSE, FALSE, sizeof (AnimMachine));

  g_array_set_clear_func (machines, machine_clear);
  return machines;
}

AnimMachine *
anim_machines_add (GArray *machines)
{
  AnimMachine machine = { 1, 0, g_array_new (FALSE, FALSE, sizeof (AnimState)),
                          g_array_new (FALSE, FALSE, sizeof (AnimTransition)) };

  g_array_set_clear_func (machine.states, state_clear);
  g_array_set_clear_func (machine.transitions, transition_clear);
  g_array_append_val (machines, machine);
  return &g_array_index (machines, AnimMachine, machines->len - 1);
}

static const AnimState *
get_state (const AnimMachine *machine, int index)
{
  return &g_array_index (machine->states, AnimState, index);
}

static AnimPlayPose
choose_clips (const AnimState *state, const AnimMachineWorld *world)
{
  const AnimStateClip *clips = (AnimStateClip *) state->clips->data;
  double value = state->input < 0 ? 0 : world->inputs[state->input].v[0];
  guint above = 0;

  if (state->clips->len == 0)
    return (AnimPlayPose){ { -1, -1 } };
  while (above < state->clips->len && clips[above].at <= value)
    above++;

  const AnimStateClip *low = &clips[MAX (above, 1) - 1];
  const AnimStateClip *high = &clips[MIN (above, state->clips->len - 1)];

  return (AnimPlayPose){ { low->clip, high->clip },
                         low == high ? 0 : (value - low->at) / (high->at - low->at) };
}

static double
find_pace (const AnimState *state, const AnimMachineWorld *world)
{
  AnimPlayPose pose = choose_clips (state, world);

  if (pose.clips[0] < 0)
    return 0;
  return fabs (state->speed)
         / fmax (world->lengths[pose.clips[0]] * (1 - pose.mix) + world->lengths[pose.clips[1]] * pose.mix,
                 SHORTEST_CLIP);
}

static double
count_laps (const AnimPlay *play, double now)
{
  return play->laps + (now - play->since) * play->pace;
}

/* Only a change of pace is recorded, so that a steady clip gathers no error. */
static void
set_pace (AnimPlay *play, double pace, double now)
{
  if (pace == play->pace)
    return;
  play->laps = count_laps (play, now);
  play->since = now;
  play->pace = pace;
}

static gboolean
holds (const AnimCondition *condition, const AnimMachineWorld *world)
{
  if (condition->comparison == ANIM_IF_NEVER)
    return FALSE;

  double over = world->inputs[condition->input].v[0] - condition->value;
  gboolean equal = fabs (over) <= SLACK;
  const gboolean results[] = { equal,
                               !equal,
                               over > SLACK,
                               over < -SLACK,
                               over >= -SLACK,
                               over <= SLACK,
                               world->triggers[condition->input] != ANIM_TRIGGER_IDLE };

  return results[condition->comparison];
}

/* A way from any state into the current one would start that again on every step, unless it needs a trigger. */
static gboolean
is_open (const AnimTransition *transition, const AnimMachineRun *run, gboolean has_played,
         const AnimMachineWorld *world)
{
  guint n_met = 0;
  gboolean is_fired = FALSE;

  if (transition->from != ANIM_ANY_STATE && transition->from != run->state)
    return FALSE;
  if (has_played && count_laps (&run->plays[run->n_plays - 1], world->now) < transition->exit_time - SLACK)
    return FALSE;
  for (guint i = 0; i < transition->conditions->len; i++)
    {
      const AnimCondition *condition = &g_array_index (transition->conditions, AnimCondition, i);

      n_met += holds (condition, world);
      is_fired |= condition->comparison == ANIM_IF_FIRED && holds (condition, world);
    }
  if (transition->from == ANIM_ANY_STATE && transition->to == run->state && !is_fired)
    return FALSE;
  return n_met == transition->conditions->len || (!transition->needs_all && n_met > 0);
}

static void
drop_oldest (AnimMachineRun *run, int count)
{
  run->n_plays -= count;
  memmove (run->plays, run->plays + count, (gsize) run->n_plays * sizeof *run->plays);
  run->plays[0].fade = 0;
}

static void
take (const AnimMachine *machine, const AnimTransition *transition, AnimMachineRun *run,
      const AnimMachineWorld *world)
{
  gboolean is_first = run->state == machine->entry && world->now == 0;

  for (guint i = 0; i < transition->conditions->len; i++)
    {
      const AnimCondition *condition = &g_array_index (transition->conditions, AnimCondition, i);

      if (condition->comparison == ANIM_IF_FIRED && holds (condition, world))
        world->triggers[condition->input] = ANIM_TRIGGER_USED;
    }
  run->state = transition->to;
  if (get_state (machine, run->state)->is_exit)
    return;
  if (run->n_plays == ANIM_MAX_FADES)
    drop_oldest (run, 1);
  run->plays[run->n_plays++] =
      (AnimPlay){ run->state, 0, world->now, 0, world->now, is_first ? 0 : transition->fade };
}

static void
try_transitions (const AnimMachine *machine, AnimMachineRun *run, gboolean from_any,
                 const AnimMachineWorld *world)
{
  gboolean has_played = get_state (machine, run->state)->clips->len > 0;

  for (guint i = 0; i < machine->transitions->len; i++)
    {
      const AnimTransition *transition = &g_array_index (machine->transitions, AnimTransition, i);

      if ((from_any || transition->from != ANIM_ANY_STATE) && is_open (transition, run, has_played, world))
        {
          take (machine, transition, run, world);
          return;
        }
    }
}

static double
find_weight (const AnimPlay *play, double now)
{
  return play->fade > 0 ? fmin ((now - play->entered) / play->fade, 1) : 1;
}

void
anim_machine_step (const AnimMachine *machine, AnimMachineRun *run, const AnimMachineWorld *world)
{
  if (run->n_plays == 0)
    {
      *run = (AnimMachineRun){ machine->entry, 1, { { machine->entry } } };
      try_transitions (machine, run, FALSE, world);
    }
  try_transitions (machine, run, TRUE, world);
  for (int i = run->n_plays - 1; i > 0; i--)
    if (find_weight (&run->plays[i], world->now) >= 1)
      {
        drop_oldest (run, i);
        break;
      }
  for (AnimPlay *play = run->plays; play < run->plays + run->n_plays; play++)
    set_pace (play,
              get_state (machine, run->state)->is_exit ? 0
                                                       : find_pace (get_state (machine, play->state), world),
              world->now);
}

AnimPlayPose
anim_machine_get_pose (const AnimMachine *machine, const AnimPlay *play, const AnimMachineWorld *world)
{
  const AnimState *state = get_state (machine, play->state);
  AnimPlayPose pose = choose_clips (state, world);
  double laps = count_laps (play, world->now);

  if (state->cycle == ANIM_CYCLE_LOOP)
    pose.part = fmax (laps - floor (laps + SLACK), 0);
  else
    pose.part = state->cycle == ANIM_CYCLE_PING_PONG ? fabs (remainder (laps, 2)) : fmin (laps, 1);
  if (state->speed < 0)
    pose.part = 1 - pose.part;
  pose.weight = find_weight (play, world->now);
  return pose;
}
