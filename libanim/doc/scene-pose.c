#include "doc/scene-pose.h"

#define STEPS_A_CHECKPOINT 60
#define STEP_RATE ((AnimRate){ ANIM_STEPS_A_SECOND, 1 })

/* A simulation after one of its steps. */
typedef struct
{
  int step;
  GArray *runs;     /* AnimMachineRun */
  GArray *triggers; /* guint8: AnimTriggerState, for each input */
  GArray *fired;    /* double: for each input, when the key that was seen last began */
  GArray *rules;    /* double */
} State;

typedef struct
{
  struct AnimContentData content;
  GMutex lock;
  AnimRate rate;
  GPtrArray *checkpoints; /* State */
  State *latest;          /* may be NULL */
  gsize n_steps;
  AnimFrames frames;
  AnimContent *motion; /* may be NULL */
} Memo;

/* What stays the same from step to step. */
typedef struct
{
  AnimLayer *layer, *parameters;
  AnimLibrary *library;
  AnimScene *scene;
  AnimRate rate;
  int n_inputs;
  AnimValue *inputs;
  double *lengths;
} Simulation;

static GArray *
zeros_new (guint size, int count)
{
  return g_array_set_size (g_array_new (FALSE, TRUE, size), (guint) count);
}

static State *
state_new (const Simulation *sim)
{
  State state = { -1, zeros_new (sizeof (AnimMachineRun), (int) sim->scene->machines->len),
                  zeros_new (1, sim->n_inputs), zeros_new (sizeof (double), sim->n_inputs),
                  zeros_new (sizeof (double), anim_rules_count_state (sim->scene->rules)) };

  return g_memdup2 (&state, sizeof state);
}

static State *
state_copy (const State *from)
{
  State state = { from->step, g_array_copy (from->runs), g_array_copy (from->triggers),
                  g_array_copy (from->fired), g_array_copy (from->rules) };

  return g_memdup2 (&state, sizeof state);
}

static void
state_free (State *state)
{
  g_array_unref (state->runs);
  g_array_unref (state->triggers);
  g_array_unref (state->fired);
  g_array_unref (state->rules);
  g_free (state);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (State, state_free)

static void
memo_clear (gpointer data)
{
  Memo *memo = data;

  g_mutex_clear (&memo->lock);
  g_ptr_array_unref (memo->checkpoints);
  g_clear_pointer (&memo->latest, state_free);
  anim_content_unref (memo->motion);
}

static Memo *
provide_memo (AnimLayer *rig)
{
  static const AnimContentType type = { "memo", memo_clear };
  static GMutex lock;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (rig->memo)
    return (Memo *) rig->memo;

  Memo *memo = g_atomic_rc_box_new0 (Memo);

  memo->content.type = &type;
  g_mutex_init (&memo->lock);
  memo->checkpoints = g_ptr_array_new_with_free_func ((GDestroyNotify) state_free);
  ((AnimLayerDraft *) rig)->memo = &memo->content;
  return memo;
}

static Simulation
simulation_begin (AnimLayer *rig, AnimRate rate)
{
  AnimLibrary *library = anim_layer_get_library (rig);

  g_assert (library && library->source->scene);

  Simulation sim = { rig, anim_scene_rig_get_parameters (rig), library, library->source->scene, rate };

  sim.n_inputs = sim.parameters ? sim.parameters->kind->n_own_params : 0;
  sim.inputs = g_new0 (AnimValue, sim.n_inputs + 1);
  sim.lengths = g_new (double, anim_library_count_clips (sim.library));
  for (int i = 0; i < anim_library_count_clips (sim.library); i++)
    sim.lengths[i] = anim_time_to_seconds (anim_clip_get_length (anim_library_get_clip (sim.library, i)));
  return sim;
}

static void
simulation_clear (Simulation *sim)
{
  g_free (sim->inputs);
  g_free (sim->lengths);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Simulation, simulation_clear)

static void
read_inputs (const Simulation *sim, AnimTime time)
{
  for (int i = 0; i < sim->n_inputs; i++)
    sim->inputs[i] = anim_layer_evaluate (sim->parameters, ANIM_INPUT_PARAM (i), time);
}

static gboolean
is_on (const Simulation *sim, int input)
{
  return input >= 0 && sim->inputs[input].v[0] != 0;
}

static AnimMachineWorld
get_world (const Simulation *sim, const State *state, AnimTime time)
{
  return (AnimMachineWorld){ anim_time_to_seconds (time), sim->inputs, (guint8 *) state->triggers->data,
                             sim->lengths };
}

/* One without keys that is on fires at the start. */
static gboolean
fires (const Simulation *sim, State *state, int input, AnimTime time)
{
  const AnimParam *param = &sim->parameters->params[ANIM_INPUT_PARAM (input)];
  AnimExposure shown = anim_keys_expose (anim_curve_get_keys (param->curve), time);
  double *seen = &g_array_index (state->fired, double, input);
  double stamp = 1 + anim_time_to_seconds (shown.start);
  gboolean is_new = stamp != *seen;

  if (param->curve && shown.key < 0)
    return FALSE;
  *seen = stamp;
  return is_new && is_on (sim, input);
}

static void
step_machines (const Simulation *sim, State *state, AnimTime time)
{
  AnimMachineWorld world = get_world (sim, state, time);

  for (int i = 0; i < sim->n_inputs; i++)
    if (sim->parameters->kind->own_params[i].flags & ANIM_PARAM_TRIGGER && fires (sim, state, i, time))
      world.triggers[i] = ANIM_TRIGGER_FIRED;
  for (guint i = 0; i < state->runs->len; i++)
    anim_machine_step (&g_array_index (sim->scene->machines, AnimMachine, i),
                       &g_array_index (state->runs, AnimMachineRun, i), &world);
  for (int i = 0; i < sim->n_inputs; i++)
    if (world.triggers[i] == ANIM_TRIGGER_USED)
      world.triggers[i] = ANIM_TRIGGER_IDLE;
}

static double *
pose_copy (const Simulation *sim, const double *pose)
{
  return g_memdup2 (pose, sim->library->source->rig->rest->len * sizeof *pose);
}

/* Consumes other. */
static void
mix_in (const Simulation *sim, double *pose, double *other, double part)
{
  for (guint i = 0; i < sim->library->source->rig->rest->len; i++)
    pose[i] = part < 1 ? pose[i] + (other[i] - pose[i]) * part : other[i];
  g_free (other);
}

static double *
dup_with_clip (const Simulation *sim, const double *below, int index, double part)
{
  double *pose = pose_copy (sim, below);
  AnimDoc *clip = index < 0 ? NULL : anim_library_get_clip (sim->library, index);

  if (clip)
    anim_pose_add_clip (pose, sim->library->source, clip,
                        anim_time_add (clip->start, anim_time_from_frames (part * sim->lengths[index] * 1000,
                                                                           (AnimRate){ 1000, 1 })),
                        1, -1);
  return pose;
}

/* Each clip is laid on what is below the machine, so the channels that it does not key stay as they are there.
 */
static void
add_machine (const Simulation *sim, double *pose, const AnimMachine *machine, const AnimMachineRun *run,
             const AnimMachineWorld *world)
{
  double *own = pose_copy (sim, pose);

  for (int i = 0; i < run->n_plays; i++)
    {
      AnimPlayPose play = anim_machine_get_pose (machine, &run->plays[i], world);
      double *played = dup_with_clip (sim, pose, play.clips[0], play.part);

      if (play.mix > 0)
        mix_in (sim, played, dup_with_clip (sim, pose, play.clips[1], play.part), play.mix);
      mix_in (sim, own, played, play.weight);
    }
  mix_in (sim, pose, own, machine->weight);
}

/* The inputs have been read. seconds is the time since the rules' state was left. */
static double *
dup_pose (const Simulation *sim, State *state, AnimTime time, double seconds, gboolean starts)
{
  const AnimRig *rig = sim->library->source->rig;
  AnimMachineWorld world = get_world (sim, state, time);
  double *pose = anim_pose_new (rig);

  for (guint i = 0; is_on (sim, sim->scene->runs_machines) && i < state->runs->len; i++)
    add_machine (sim, pose, &g_array_index (sim->scene->machines, AnimMachine, i),
                 &g_array_index (state->runs, AnimMachineRun, i), &world);
  anim_rig_layer_add_strips (sim->layer, sim->rate, time, -1, pose);
  anim_rules_apply (sim->scene->rules,
                    (AnimSolving){ rig, pose, sim->inputs,
                                   state->rules->len > 0 ? (double *) state->rules->data : NULL, seconds,
                                   starts, is_on (sim, sim->scene->runs_physics) });
  return pose;
}

static void
take_step (const Simulation *sim, State *state)
{
  AnimTime time = anim_time_from_frame (++state->step, STEP_RATE);

  read_inputs (sim, time);
  step_machines (sim, state, time);
  if (state->rules->len > 0)
    g_free (dup_pose (sim, state, time, state->step > 0 ? 1.0 / ANIM_STEPS_A_SECOND : 0, state->step == 0));
}

static State *
dup_state_at (const Simulation *sim, int step)
{
  Memo *memo = provide_memo (sim->layer);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&memo->lock);
  GPtrArray *checkpoints = memo->checkpoints;

  if (!anim_rate_equal (memo->rate, sim->rate)) /* which the bars are placed by */
    {
      g_ptr_array_set_size (checkpoints, 0);
      g_clear_pointer (&memo->latest, state_free);
      memo->rate = sim->rate;
    }

  const State *nearest = checkpoints->len > 0
                             ? checkpoints->pdata[MIN ((guint) step / STEPS_A_CHECKPOINT, checkpoints->len - 1)]
                             : NULL;

  if (!nearest || !memo->latest || memo->latest->step > step || memo->latest->step < nearest->step)
    {
      g_clear_pointer (&memo->latest, state_free);
      memo->latest = nearest ? state_copy (nearest) : state_new (sim);
    }
  for (; memo->latest->step < step; memo->n_steps++)
    {
      take_step (sim, memo->latest);
      if (memo->latest->step == (int) checkpoints->len * STEPS_A_CHECKPOINT)
        g_ptr_array_add (checkpoints, state_copy (memo->latest));
    }
  return state_copy (memo->latest);
}

/* A time between two steps is reached by a short one, which is not kept. */
double *
anim_scene_rig_dup_pose (AnimLayer *rig, AnimRate rate, AnimTime time)
{
  g_auto (Simulation) sim = simulation_begin (rig, rate);
  gboolean has_past = sim.scene->machines->len > 0 || anim_rules_count_state (sim.scene->rules) > 0;
  double steps = fmax (anim_time_to_frames (time, STEP_RATE), 0);
  int step = (int) fmin (floor (steps + 1e-6), ANIM_MAX_SIMULATED_SECONDS * ANIM_STEPS_A_SECOND);
  g_autoptr (State) state = has_past ? dup_state_at (&sim, step) : state_new (&sim);
  gboolean is_between = steps - step > 1e-6 && steps - step < 1;

  time = steps > 0 ? time : ANIM_TIME_ZERO;
  read_inputs (&sim, time);
  if (is_between)
    step_machines (&sim, state, time);
  return dup_pose (&sim, state, time, is_between ? (steps - step) / ANIM_STEPS_A_SECOND : 0, steps - step >= 1);
}

void
anim_scene_rig_constrain (AnimLayer *rig, double *pose, AnimTime time)
{
  if (!anim_layer_get_scene (rig))
    return;

  g_auto (Simulation) sim = simulation_begin (rig, STEP_RATE);

  read_inputs (&sim, time);
  anim_rules_apply (sim.scene->rules, (AnimSolving){ sim.library->source->rig, pose, sim.inputs });
}

gsize
anim_scene_rig_count_steps (AnimLayer *rig)
{
  Memo *memo = provide_memo (rig);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&memo->lock);

  return memo->n_steps;
}

/* Under a lock of their own, so that an edit does not wait for another thread's simulation. */
static GMutex motion_lock;

AnimContent *
anim_scene_rig_recall (AnimLayer *rig, AnimFrames frames)
{
  Memo *memo = provide_memo (rig);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&motion_lock);

  return anim_frames_equal (memo->frames, frames) ? anim_content_ref (memo->motion) : NULL;
}

AnimContent *
anim_scene_rig_remember (AnimLayer *rig, AnimFrames frames, AnimContent *motion)
{
  Memo *memo = provide_memo (rig);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&motion_lock);

  anim_content_unref (memo->motion);
  memo->motion = motion;
  memo->frames = frames;
  return anim_content_ref (motion);
}
