/* Lip-sync files, Papagayo's Moho switch .dat and Rhubarb's TSV, and where their mouths fall on the timeline.
 */
#pragma once

#include "doc/edit-sheet.h"
#include "io/lip-sync/mouths.h"

#define ANIM_MAX_LIP_SYNC_BYTES ((gsize) 4 << 20)
#define ANIM_MAX_MOUTHS 100 /* different names in one file */

/* A mouth, which holds until the next. */
typedef struct
{
  double at;   /* from the start of the sound */
  guint mouth; /* an index into the names */
} AnimCue;

typedef struct
{
  gboolean counts_frames; /* at a rate that it does not say; otherwise seconds */
  GArray *cues;           /* AnimCue: at least one, in order, and no two at once */
  GPtrArray *names;
  AnimMouthSet set;
} AnimLipSync;

/* Goes by content. Errors name the file. */
AnimLipSync *anim_lip_sync_open (const char *path, GError **error);
void anim_lip_sync_free (AnimLipSync *file);

typedef struct
{
  AnimId sound; /* the strip whose bar it follows; if there is no such, it starts at frame */
  int frame;
  double fps; /* of a file that counts frames; 0 for the shot's */
} AnimLipSyncTiming;

/* The sound that a file most likely belongs to: one of its name, else one under frame, else the topmost. */
AnimId anim_lip_sync_guess_sound (AnimDoc *doc, const char *path, int frame);

/* An array of AnimNamedKey for a layer, which may be NULL. It borrows its names, from the file among others. */
GArray *anim_lip_sync_place (const AnimLipSync *file, AnimDoc *doc, AnimLayer *layer, AnimLipSyncTiming timing,
                             GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimLipSync, anim_lip_sync_free)
