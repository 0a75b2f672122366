/* What the file system is asked directly: whole reads and writes, links and versions of files. A failure leaves
 * its cause in errno. */
#pragma once

#include "base/progress.h"

gboolean anim_disk_write (int fd, const void *data, gsize size, gint64 offset);

/* Gives how many bytes there were, which is fewer only at the end of the file or after an error. */
gsize anim_disk_read (int fd, void *out_data, gsize size, gint64 offset);

/* NULL unless they are all there. */
GBytes *anim_disk_read_bytes (int fd, gsize size, gint64 offset);

/* All of from. It fails with ECANCELED if progress is cancelled. */
gboolean anim_disk_copy (int from, int to, AnimProgress *progress);

/* Makes renames in a folder durable. A file system that cannot is no failure. */
gboolean anim_disk_sync_folder (const char *folder);

/* A file with no name in the user's cache folder, which the system frees however the program ends; or -1. */
int anim_disk_open_scratch (void);

/* Whether a symbolic link takes a name that is below a folder to somewhere else. */
gboolean anim_path_links_out (const char *folder, const char *name);

/* Tells one version of a file from another. It is all zeros where there is none. */
typedef struct
{
  gint64 size, modified; /* in nanoseconds */
  guint64 device;
} AnimStamp;

AnimStamp anim_stamp_of_path (const char *path);
AnimStamp anim_stamp_of_fd (int fd);

static inline gboolean
anim_stamp_exists (AnimStamp stamp)
{
  return stamp.size != 0 || stamp.modified != 0;
}

/* A drive that is plugged in again may have another number, so that does not count. */
static inline gboolean
anim_stamp_equal (AnimStamp a, AnimStamp b)
{
  return a.size == b.size && a.modified == b.modified;
}
