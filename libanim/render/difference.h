/* Whether an edit has changed the picture. These render, and may wait for the disk. */
#pragma once

#include "base/progress.h"
#include "doc/doc.h"

/* Finds the first of n_frames on which two canvases of one size differ by more than rounding, or gives -1. */
gboolean anim_docs_find_difference (AnimDoc *a, AnimDoc *b, int n_frames, AnimProgress *progress,
                                    int *out_frame, GError **error);

/* The same for two groups, each in place of a document's root. */
gboolean anim_roots_find_difference (AnimDoc *doc, AnimLayer *a, AnimLayer *b, int n_frames,
                                     AnimProgress *progress, int *out_frame, GError **error);
