/* A file that documents link to, shared by all links to its path. A picture is decoded when first shown and
 * kept within a budget. All that is known of it is forgotten when it is seen to have changed. Any thread may
 * call these functions. */
#pragma once

#include "media/picture-decoder.h"

typedef struct AnimLinkedFile AnimLinkedFile;

/* Something made from a file and kept with it, such as an open decoder: the first member of a g_atomic_rc_box.
 */
typedef struct
{
  GDestroyNotify clear;
} AnimExtra;

static inline AnimExtra *
anim_extra_ref (AnimExtra *extra)
{
  return g_atomic_rc_box_acquire (extra);
}

static inline void
anim_extra_unref (AnimExtra *extra)
{
  g_atomic_rc_box_release_full (extra, extra->clear);
}

/* These do not touch the disk. path is absolute. */

AnimLinkedFile *anim_linked_file_new (const char *path);
AnimLinkedFile *anim_linked_file_ref (AnimLinkedFile *file);
void anim_linked_file_unref (AnimLinkedFile *file);

const char *anim_linked_file_get_path (AnimLinkedFile *file);

/* A serial number that stands for what the file holds. */
guint64 anim_linked_file_get_version (AnimLinkedFile *file);

/* Why it is known to be missing or unreadable, or NULL. */
GError *anim_linked_file_dup_failure (AnimLinkedFile *file);

/* Both give a reference: the first to the one with that key or else NULL, and the second to the one that is
 * kept, which is extra unless another thread was first. It consumes extra. */
AnimExtra *anim_linked_file_find_extra (AnimLinkedFile *file, guint64 key);
AnimExtra *anim_linked_file_keep_extra (AnimLinkedFile *file, guint64 key, AnimExtra *extra);

/* These wait for the disk. Errors name the file. */

/* Gives it a new version if it has changed, come or gone. */
void anim_linked_file_check (AnimLinkedFile *file);

gboolean anim_linked_file_measure (AnimLinkedFile *file, AnimProfile *profile, AnimPictureSize *out_size,
                                   GError **error);
AnimSurface *anim_linked_file_read (AnimLinkedFile *file, AnimProfile *profile, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimLinkedFile, anim_linked_file_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimExtra, anim_extra_unref)
