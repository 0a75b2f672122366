/* Private to the mixer: what one strip adds to the sound of a document. */
#pragma once

#include "doc/strip.h"
#include "media/sound-decoder.h"

/* Gains are worked out this many samples apart, and ramp between: 2.5 ms. */
#define ANIM_GAIN_STEP 120

typedef struct AnimVoice AnimVoice;

AnimVoice *anim_voice_new (void);
void anim_voice_free (AnimVoice *voice);

/* Whether any of count samples is within the strip or its repeats. */
gboolean anim_strip_sounds_during (const AnimStrip *strip, gint64 first, int count);

/* Adds a layer's sound to pairs. first and count are multiples of ANIM_GAIN_STEP. */
gboolean anim_voice_add (AnimVoice *voice, AnimDoc *doc, AnimLayer *layer, AnimSoundDecoder *decoder,
                         gint64 first, int count, float *pairs, GError **error);
