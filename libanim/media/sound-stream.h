/* Private to media/: the sound of a file as runs of stereo samples, in order. Samples are numbered from the
 * file's timestamp 0. Errors do not name the file. */
#pragma once

#include <glib.h>

typedef struct AnimSoundStream AnimSoundStream;

typedef struct
{
  gint64 first, end;
  const float *pairs;
} AnimSoundRun;

/* stop is as for anim_sound_decoder_new. */
AnimSoundStream *anim_sound_stream_new (const char *path, const int *stop, GError **error);
void anim_sound_stream_free (AnimSoundStream *self);

int anim_sound_stream_get_rate (AnimSoundStream *self);

/* Lends the run that holds a sample, or else the first after it. Past the end it is empty, at G_MAXINT64. */
gboolean anim_sound_stream_find_run (AnimSoundStream *self, gint64 sample, AnimSoundRun *out_run,
                                     GError **error);

/* The times of its two ends. The stream is of no further use. */
void anim_sound_stream_measure (AnimSoundStream *self, double *out_start, double *out_end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimSoundStream, anim_sound_stream_free)
