/* Numbered pictures in one folder. The number is the last run of digits in a name that varies, and the rest of
 * the name, whatever its letter case, says which sequence a picture is of. */
#pragma once

#include "base/path.h"

typedef struct
{
  char *folder;
  GArray *pictures; /* AnimNumbered, in order */
  int skipped;      /* runs of digits after the number */
} AnimSequence;

typedef struct
{
  gint64 number;
  char *name;
} AnimNumbered;

/* What people would call the sequence that a file is of. It does not touch the disk. */
char *anim_sequence_dup_name (const char *path);

/* These wait for the disk, and their errors name the folder. */

/* The sequence that a file is of, whole or from that file on. One that has no number is alone in it. */
AnimSequence *anim_sequence_find (const char *path, gboolean whole, GError **error);

/* Each AnimSequence in a folder, the longest first. Pictures that are alone count only if all are. */
GPtrArray *anim_sequence_list (const char *folder, GError **error);

void anim_sequence_free (AnimSequence *sequence);

/* Whether a file of that name in its folder would be one of its pictures. */
gboolean anim_sequence_would_take (const AnimSequence *sequence, const char *name);

char *anim_sequence_dup_path (const AnimSequence *sequence, guint index);

/* From the first number to the last, gaps included. */
gint64 anim_sequence_count_frames (const AnimSequence *sequence);

/* The index of the picture that shows on a frame, counted from the first. */
guint anim_sequence_find_picture (const AnimSequence *sequence, gint64 frame);

/* Translated: “walk_0001.png to walk_0024.png (24 pictures)”. */
char *anim_sequence_describe (const AnimSequence *sequence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimSequence, anim_sequence_free)
