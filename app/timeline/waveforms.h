/* The peaks of linked sounds, read on another thread. It emits "ready" when more have been read. */
#pragma once

#include "doc/link.h"
#include "media/sound-peaks.h"

#include <gio/gio.h>

#define PB_TYPE_WAVEFORMS (pb_waveforms_get_type ())
G_DECLARE_FINAL_TYPE (PbWaveforms, pb_waveforms, PB, WAVEFORMS, GObject)

PbWaveforms *pb_waveforms_new (void);

/* Lends them, as far as they have been read. */
AnimPeaks *pb_waveforms_get (PbWaveforms *self, AnimLink *link);

/* Forgets those that a document does not link to; all, if it is NULL. */
void pb_waveforms_prune (PbWaveforms *self, AnimDoc *doc);
