/* The sound of a document: its sounds and its references' own, mixed. */
#pragma once

#include "doc/doc.h"

#define ANIM_SAMPLE_RATE 48000

typedef struct AnimMixer AnimMixer;

/* Whether any layer that is not muted has sound. */
gboolean anim_doc_is_audible (AnimDoc *doc);

/* Of a strip, muted or not; 1 at 100%. */
double anim_layer_get_volume (AnimLayer *layer, AnimTime time);

/* It does not touch the disk. One thread at a time may use it. */
AnimMixer *anim_mixer_new (AnimDoc *doc);
void anim_mixer_free (AnimMixer *mixer);

/* The same, and files stay open. */
void anim_mixer_set_doc (AnimMixer *mixer, AnimDoc *doc);

/* Has it give up reading, for good. Any thread may call this. */
void anim_mixer_stop (AnimMixer *mixer);

/* Gives count pairs of left and right, from -1 to 1. Sample 0 is at the start of frame 0, and a sample does not
 * depend on which others are read. It waits for the disk. If a file cannot be read, the error names it, and the
 * pairs hold the other layers' sound. */
gboolean anim_mixer_read (AnimMixer *mixer, gint64 first_sample, int count, float *out_pairs, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimMixer, anim_mixer_free)
