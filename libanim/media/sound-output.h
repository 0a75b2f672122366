/* Pairs of samples on their way to the sound card, through PulseAudio or PipeWire. It never starts a server.
 * All but anim_sound_output_wake belong to one thread, and only anim_sound_output_wait waits. */
#pragma once

#include <glib.h>

typedef struct AnimSoundOutput AnimSoundOutput;

/* What the server last said. */
typedef struct
{
  gint64 at;        /* monotonic time; 0 if it has said nothing */
  double heard;     /* how many of the pairs written had left the speakers */
  gboolean running; /* and more were leaving */
  gint64 taken;     /* how many it had passed to the card */
} AnimCardClock;

AnimSoundOutput *anim_sound_output_new (int rate);
void anim_sound_output_free (AnimSoundOutput *output);

/* Starts connecting, unless it is open. It closes itself if there is no server, or no longer one. */
void anim_sound_output_open (AnimSoundOutput *output);
void anim_sound_output_close (AnimSoundOutput *output);
gboolean anim_sound_output_is_open (AnimSoundOutput *output);

/* Until the server says something, it is woken, or the time is up; -1 is for ever. */
void anim_sound_output_wait (AnimSoundOutput *output, int milliseconds);
void anim_sound_output_wake (AnimSoundOutput *output);

/* How many pairs the server wants now. */
int anim_sound_output_get_room (AnimSoundOutput *output);

/* If these were meant to follow on from the last and have come too late, it keeps more in hand from now on. */
void anim_sound_output_write (AnimSoundOutput *output, const float *pairs, int count, gboolean follows_on);

/* Since it was opened. */
gint64 anim_sound_output_count_written (AnimSoundOutput *output);

/* Also asks the server again, if that was some time ago. */
AnimCardClock anim_sound_output_read_clock (AnimSoundOutput *output);
