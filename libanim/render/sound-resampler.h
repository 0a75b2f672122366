/* Reads sound between its samples, through a Kaiser-windowed sinc. It keeps no state, so a result does not
 * depend on what was read before. */
#pragma once

#include <glib.h>

typedef struct AnimSoundResampler AnimSoundResampler;

/* step is the distance between the places that will be read, in samples. */
AnimSoundResampler *anim_sound_resampler_new (double step);
void anim_sound_resampler_free (AnimSoundResampler *resampler);

double anim_sound_resampler_get_step (const AnimSoundResampler *resampler);

/* How many pairs it reads on either side of a place. */
int anim_sound_resampler_get_reach (const AnimSoundResampler *resampler);

/* The pair that lies a fraction, from 0 up to 1, after the one that at points to. */
void anim_sound_resampler_read (const AnimSoundResampler *resampler, const float *at, double fraction,
                                float out_pair[2]);
