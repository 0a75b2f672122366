/* What a reference shows: one picture of a linked still, sequence or video. Any thread may call these
 * functions; they wait for the disk, and their errors name the file. */
#pragma once

#include "media/frame-pixels.h"
#include "media/linked-file.h"
#include "media/media-facts.h"

typedef struct
{
  AnimLinkedFile *file;
  AnimMediaFacts facts; /* all zeros for a plain picture */
  double time;          /* in the source */
  guint64 viewer; /* each has a place of its own in the footage, so that they do not undo each other's work */
  AnimProfile *profile;
  gboolean forgiving; /* shows what there is of a damaged video */
} AnimFootage;

/* One of the two is set. */
typedef struct
{
  AnimSurface *surface;
  AnimFramePixels *pixels;
} AnimFootagePicture;

/* Does not touch the disk. Footage with equal keys shows the same picture. */
guint64 anim_footage_get_key (const AnimFootage *footage);

/* Also gives a key for what only the disk can tell: which version of a sequence's picture it is. */
gboolean anim_footage_measure (const AnimFootage *footage, AnimPictureSize *out_size, guint64 *out_key,
                               GError **error);

/* A video's picture may come at the size wanted, if that is not empty, or at any other. */
gboolean anim_footage_read (const AnimFootage *footage, AnimRect wanted, AnimFootagePicture *out_picture,
                            GError **error);
