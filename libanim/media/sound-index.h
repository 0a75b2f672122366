/* Private to media/: places in a sound at which the count of samples is known. Most containers round their
 * timestamps, or let them wander, so a seek is exact only if it lands on one of these. Every decoder of a file
 * shares them, on any thread. */
#pragma once

#include <glib.h>

typedef struct AnimSoundIndex AnimSoundIndex;

typedef struct
{
  gint64 sample;    /* the first that the packet gives */
  gint64 position;  /* of the packet in the file; no earlier packet has the same */
  gint64 timestamp; /* near enough to seek by */
} AnimLandmark;

/* The index of the file as it is now. Those of recent files are remembered. */
AnimSoundIndex *anim_sound_index_new (const char *path);
void anim_sound_index_unref (AnimSoundIndex *index);

/* Keeps it if it is at least spacing samples after all the others. */
void anim_sound_index_offer (AnimSoundIndex *index, AnimLandmark landmark, int spacing);

/* The last at or before a sample. */
gboolean anim_sound_index_find (AnimSoundIndex *index, gint64 sample, AnimLandmark *out_landmark);
