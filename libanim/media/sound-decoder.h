/* Reads any part of a sound file, or of a video's sound, as pairs of left and right at the file's own rate. A
 * sample has the same number however it is reached. One thread at a time may use a decoder. All of these wait
 * for the disk, and their errors name the file. */
#pragma once

#include <glib.h>

typedef struct AnimSoundDecoder AnimSoundDecoder;

/* Sample 0 is at origin, as in AnimMediaFacts. Once *stop is set, reading gives up; stop may be NULL. */
AnimSoundDecoder *anim_sound_decoder_new (const char *path, double origin, const int *stop, GError **error);
void anim_sound_decoder_free (AnimSoundDecoder *decoder);

int anim_sound_decoder_get_rate (AnimSoundDecoder *decoder);

/* Silence stands for whatever lies outside the sound, and for damaged parts of it. */
gboolean anim_sound_decoder_read (AnimSoundDecoder *decoder, gint64 first, int count, float *out_pairs,
                                  GError **error);

/* The timestamp of the first sample, and how long the sound lasts from there. Where the file does not say how
 * long, it is read through. */
gboolean anim_sound_measure (const char *path, double *out_origin, double *out_seconds, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimSoundDecoder, anim_sound_decoder_free)
