/* Turns all that a document shows, on every frame and off the canvas too, into one sheet of drawings. */
#pragma once

#include "base/progress.h"
#include "doc/track.h"

#define ANIM_MAX_BAKED_DRAWINGS 20000

/* Video hardly compresses, so drawings made of it are limited by their area too. */
#define ANIM_MAX_BAKED_MEDIA_PIXELS 1e9

typedef struct
{
  AnimSheet *sheet; /* owned */
  int n_frames;     /* that were looked at; later ones hold or repeat */
  gboolean cycles_cut;
  int n_unseen; /* drawings that no frame shows, which the sheet has unexposed */
} AnimBaked;

/* Bakes the layers of root, a group that need not be doc's own, on doc's background; clones find their sources
 * in doc. The sheet has a key wherever the picture changes, and clones where it comes back. Its drawings get
 * their ids from owner. */
gboolean anim_doc_bake (AnimDoc *doc, AnimLayer *root, AnimDocDraft *owner, AnimProgress *progress,
                        AnimBaked *out_baked, GError **error);

/* Refuses to make too many drawings of a reference. */
gboolean anim_reference_check_baking (AnimLayer *reference, int n_drawings, GError **error);
