/* State machines, which choose and mix a rig's clips by the values of some inputs. Times are in seconds. */
#pragma once

#include "curve/curve.h"

#define ANIM_MAX_FADES 4 /* states that are mixed at once; an older one is cut */

typedef enum
{
  ANIM_IF_EQUAL,
  ANIM_IF_UNEQUAL,
  ANIM_IF_ABOVE,
  ANIM_IF_BELOW,
  ANIM_IF_NOT_BELOW,
  ANIM_IF_NOT_ABOVE,
  ANIM_IF_FIRED,
  ANIM_IF_NEVER,
} AnimComparison;

typedef struct
{
  int input;
  AnimComparison comparison;
  double value;
} AnimCondition;

#define ANIM_ANY_STATE (-1)

typedef struct
{
  int from, to;
  double fade;
  double exit_time; /* the laps that must have been played first */
  gboolean needs_all;
  GArray *conditions; /* AnimCondition */
} AnimTransition;

typedef struct
{
  int clip;
  double at; /* the input's value at which it plays alone */
} AnimStateClip;

typedef struct
{
  gboolean is_exit;
  GArray *clips; /* AnimStateClip, by rising value. With none, nothing is posed */
  int input;     /* that mixes them, or -1 */
  double speed;
  AnimCycle cycle;
} AnimState;

/* One layer of a machine, which runs by itself. */
typedef struct
{
  double weight;
  int entry;
  GArray *states;      /* AnimState */
  GArray *transitions; /* AnimTransition, in the order that they are tried */
} AnimMachine;

/* A state that is playing. It has done `laps` at the time `since`, and goes on at `pace` laps a second. */
typedef struct
{
  int state;
  double laps, since, pace;
  double entered, fade;
} AnimPlay;

/* Where a machine is. All zeros is before its start. */
typedef struct
{
  int state;
  int n_plays;
  AnimPlay plays[ANIM_MAX_FADES]; /* each fades in over those before it */
} AnimMachineRun;

typedef enum
{
  ANIM_TRIGGER_IDLE,
  ANIM_TRIGGER_FIRED,
  ANIM_TRIGGER_USED, /* in this step, in which the other layers still see it */
} AnimTriggerState;

typedef struct
{
  double now;
  const AnimValue *inputs;
  guint8 *triggers;      /* AnimTriggerState, for each input */
  const double *lengths; /* of each clip */
} AnimMachineWorld;

/* What a play shows: two clips, which may be one or -1, at the same part of their lengths. */
typedef struct
{
  int clips[2];
  double mix, part;
  double weight; /* over the plays before it */
} AnimPlayPose;

/* An array of AnimMachine, which owns what is in them. The second lends a new one without states. */
GArray *anim_machines_new (void);
AnimMachine *anim_machines_add (GArray *machines);

/* Takes at most one transition, apart from the one that leaves the entry. */
void anim_machine_step (const AnimMachine *machine, AnimMachineRun *run, const AnimMachineWorld *world);

AnimPlayPose anim_machine_get_pose (const AnimMachine *machine, const AnimPlay *play,
                                    const AnimMachineWorld *world);
