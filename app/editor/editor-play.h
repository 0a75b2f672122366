/* How playback goes. Starting and stopping it are in editor.h. */
#pragma once

#include "editor/editor.h"

/* Plays the sound of the cursor's frame, as going to it does. */
void pb_editor_sound_frame (PbEditor *self);

/* "once", "loop" or "ping-pong". */
const char *pb_editor_get_play_mode (PbEditor *self);

/* While playing: the frame that is due after this one. */
int pb_editor_get_next_played (PbEditor *self);

/* The canvas hands back the tick of each frame that reaches the screen, which gives the rate achieved. Both are
 * 0 when nothing plays, and the rate is until it has been measured. */
guint64 pb_editor_get_tick (PbEditor *self);
void pb_editor_count_shown (PbEditor *self, guint64 tick);
double pb_editor_get_achieved_rate (PbEditor *self);
double pb_editor_get_wanted_rate (PbEditor *self);
