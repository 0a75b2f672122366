/* A picture file that documents link to, shared by all links to its path. It is decoded when first shown, kept
 * within a budget, and forgotten when it is seen to have changed. Any thread may call these functions. */
#pragma once

#include "media/picture-decoder.h"

typedef struct AnimLinkedFile AnimLinkedFile;

/* These do not touch the disk. path is absolute. */

AnimLinkedFile *anim_linked_file_new (const char *path);
AnimLinkedFile *anim_linked_file_ref (AnimLinkedFile *file);
void anim_linked_file_unref (AnimLinkedFile *file);

const char *anim_linked_file_get_path (AnimLinkedFile *file);

/* A serial number that stands for what the file holds. */
guint64 anim_linked_file_get_version (AnimLinkedFile *file);

/* Why it is known to be missing or unreadable, or NULL. */
GError *anim_linked_file_dup_failure (AnimLinkedFile *file);

/* These wait for the disk. Errors name the file. */

/* Gives it a new version if it has changed, come or gone. */
void anim_linked_file_check (AnimLinkedFile *file);

gboolean anim_linked_file_measure (AnimLinkedFile *file, AnimProfile *profile, AnimPictureSize *out_size,
                                   GError **error);
AnimSurface *anim_linked_file_read (AnimLinkedFile *file, AnimProfile *profile, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimLinkedFile, anim_linked_file_unref)
