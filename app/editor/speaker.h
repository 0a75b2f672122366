/* Plays tapes on a thread of its own, and tells how far the sound card has got. None of these waits. */
#pragma once

#include "render/sound-tape.h"

typedef struct PbSpeaker PbSpeaker;

PbSpeaker *pb_speaker_new (void);
void pb_speaker_free (PbSpeaker *self);

/* In place of whatever is playing, which fades out. */
void pb_speaker_play (PbSpeaker *self, AnimDoc *doc, const AnimTape *tape);
void pb_speaker_hush (PbSpeaker *self);

/* The tape goes on, with this document's sound. */
void pb_speaker_set_doc (PbSpeaker *self, AnimDoc *doc);

/* How many seconds of the latest tape have been heard. FALSE once it is known that no more will be, since there
 * is no sound server or it does not answer. */
gboolean pb_speaker_get_heard (PbSpeaker *self, double *out_seconds);
