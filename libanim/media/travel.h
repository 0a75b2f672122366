/* Private to media/: which way someone is moving through footage, so that it can be read ahead of them. */
#pragma once

#include <glib.h>

/* In seconds. All zeros is at rest at the start. */
typedef struct
{
  double place, last_move;
  int trend; /* recent moves on, less those back */
} AnimTravel;

void anim_travel_move (AnimTravel *travel, double to);

/* Whether the last move was too long to say anything of the next. */
gboolean anim_travel_has_jumped (const AnimTravel *travel);

/* Neither is true after a jump, or while flipping to and fro. */
static inline gboolean
anim_travel_goes_on (const AnimTravel *travel)
{
  return travel->trend > 0;
}

static inline gboolean
anim_travel_goes_back (const AnimTravel *travel)
{
  return travel->trend < 0;
}

/* Calls func on a thread that nobody waits for. The program's exit does. */
void anim_travel_start_task (void (*func) (gpointer data), gpointer data);

/* Whether the program is exiting, and tasks should stop. */
gboolean anim_travel_is_over (void);
