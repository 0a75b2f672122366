/* How loud a sound is, at any scale, for drawing it. One thread extends it while any other measures. */
#pragma once

#include <glib.h>

typedef struct AnimPeaks AnimPeaks;

/* 1 is full scale. */
typedef struct
{
  float peak, rms;
} AnimLevel;

/* It does not touch the disk. origin and seconds are as in AnimMediaFacts. */
AnimPeaks *anim_peaks_new (const char *path, double origin, double seconds);
AnimPeaks *anim_peaks_ref (AnimPeaks *peaks);
void anim_peaks_unref (AnimPeaks *peaks);

/* Reads a little more of the file. FALSE once it has all been read, or cannot be. */
gboolean anim_peaks_extend (AnimPeaks *peaks);

/* The seconds that are still to be read. */
double anim_peaks_get_unread (AnimPeaks *peaks);

/* Between two times in the source, as far as it has been read. It costs much the same for any length. */
AnimLevel anim_peaks_measure (AnimPeaks *peaks, double from, double to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimPeaks, anim_peaks_unref)
