/* The sound that goes with playing some frames: once, in a loop or back and forth, at any speed. */
#pragma once

#include "render/sound-mix.h"

typedef enum
{
  ANIM_PLAY_ONCE,
  ANIM_PLAY_LOOP,
  ANIM_PLAY_PING_PONG, /* which shows the two end frames once in a lap, and the others twice */
} AnimPlayMode;

/* A copy goes on from the same place. */
typedef struct
{
  AnimRate rate;
  int first, last;
  AnimPlayMode mode;
  gint64 from;  /* how many frames into a lap it starts */
  double speed; /* 1 at 100%; the pitch stays as it is */

  /* These start at 0. */
  gint64 played;
  gint64 fading, rising; /* at another speed, the places of the two pieces that overlap */
} AnimTape;

/* The next count pairs. A file that cannot be read is silent. */
void anim_tape_read (AnimTape *tape, AnimMixer *mixer, int count, float *out_pairs);

gboolean anim_tape_has_ended (const AnimTape *tape);
