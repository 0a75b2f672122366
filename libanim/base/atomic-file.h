/* Writes a file so that its name holds either the old contents or all of the new ones, never a part. */
#pragma once

#include "base/disk.h"

typedef struct AnimAtomicFile AnimAtomicFile;

typedef enum
{
  ANIM_REPEATABLE, /* can be made again: exports */
  ANIM_DURABLE,    /* also survives a power cut, at the price of waiting for the disk */
  ANIM_BACKED_UP,  /* and the file that it replaces is kept: documents */
} AnimDurability;

/* Opens a temporary file beside path, making missing folders. A symbolic link is written through, and a file
 * that is replaced keeps its permissions. */
AnimAtomicFile *anim_atomic_file_new (const char *path, AnimDurability durability, GError **error);

/* The same for a document that is known to have been at path. Opening or committing fails with
 * ANIM_ERROR_CHANGED if another version is there, and no folder is made, since its drive may be gone. */
AnimAtomicFile *anim_atomic_file_new_over (const char *path, AnimStamp known, GError **error);

/* Removes the temporary file unless it was committed. */
void anim_atomic_file_free (AnimAtomicFile *file);

gboolean anim_atomic_file_write (AnimAtomicFile *file, const void *data, gsize size, GError **error);

/* As it was given. */
const char *anim_atomic_file_get_path (AnimAtomicFile *file);
gboolean anim_atomic_file_replaces (AnimAtomicFile *file);

/* Whether committing would put a file that nobody has vouched for in the place of an older backup. */
gboolean anim_atomic_file_risks_backup (AnimAtomicFile *file);

/* The file that is replaced is then kept as NAME.damaged~, and the backup stays. */
void anim_atomic_file_spare_backup (AnimAtomicFile *file);

/* For a library that insists on opening a repeatable file itself. */
const char *anim_atomic_file_get_temporary_path (AnimAtomicFile *file);

/* As lseek. */
gint64 anim_atomic_file_seek (AnimAtomicFile *file, gint64 offset, int whence);

/* Ends the writing, for a file that is committed later. Committing does it too. */
gboolean anim_atomic_file_close (AnimAtomicFile *file, GError **error);

gboolean anim_atomic_file_commit (AnimAtomicFile *file, GError **error);

/* Of the new contents, once they have the name. They may have it though the commit failed at its last step. */
AnimStamp anim_atomic_file_get_stamp (AnimAtomicFile *file);

/* Where the version before the one at path is kept: beside it, with a ~ added. */
char *anim_path_dup_backup (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimAtomicFile, anim_atomic_file_free)
