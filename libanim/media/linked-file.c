#include "media/linked-file.h"

#include "base/budget.h"
#include "base/error.h"
#include "base/identity.h"

#include <errno.h>
#include <sys/stat.h>

struct AnimLinkedFile
{
  char *path;
  GMutex reading; /* held across the disk */

  /* Guarded by files.lock, which never is. */
  int refs;
  guint64 version;
  guint64 stamp;        /* of the file when it was last looked at, or 0 */
  AnimPictureSize size; /* all zeros until it has been read */
  GError *failure;
  AnimSurface *surface; /* may be NULL */
  AnimProfile *profile; /* of the surface */
  GHashTable *extras;   /* may be NULL; freed outside the lock, since they may hold other files */
  GList link;           /* in files.decoded, while it has a surface */
};

static struct
{
  GMutex lock;
  GHashTable *by_path;
  GQueue decoded; /* least recently used first */
  gsize bytes;
} files;

AnimLinkedFile *
anim_linked_file_new (const char *path)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files.lock);

  if (!files.by_path)
    files.by_path = g_hash_table_new (g_str_hash, g_str_equal);

  AnimLinkedFile *file = g_hash_table_lookup (files.by_path, path);

  if (!file)
    {
      file = g_new0 (AnimLinkedFile, 1);
      file->path = g_strdup (path);
      file->version = anim_serial_next ();
      file->link.data = file;
      g_mutex_init (&file->reading);
      g_hash_table_insert (files.by_path, file->path, file);
    }
  file->refs++;
  return file;
}

AnimLinkedFile *
anim_linked_file_ref (AnimLinkedFile *file)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files.lock);

  file->refs++;
  return file;
}

static gsize
bytes_of (const AnimLinkedFile *file)
{
  return sizeof (AnimPixel) * (gsize) file->size.width * (gsize) file->size.height;
}

static void
drop_surface_locked (AnimLinkedFile *file)
{
  if (!file->surface)
    return;
  g_queue_unlink (&files.decoded, &file->link);
  files.bytes -= bytes_of (file);
  g_clear_pointer (&file->surface, anim_surface_unref);
  g_clear_pointer (&file->profile, anim_profile_unref);
}

void
anim_linked_file_unref (AnimLinkedFile *file)
{
  g_autoptr (GHashTable) extras = NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files.lock);

  if (--file->refs > 0)
    return;
  extras = file->extras;
  g_hash_table_remove (files.by_path, file->path);
  drop_surface_locked (file);
  g_clear_error (&file->failure);
  g_mutex_clear (&file->reading);
  g_free (file->path);
  g_free (file);
}

const char *
anim_linked_file_get_path (AnimLinkedFile *file)
{
  return file->path;
}

guint64
anim_linked_file_get_version (AnimLinkedFile *file)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files.lock);

  return file->version;
}

GError *
anim_linked_file_dup_failure (AnimLinkedFile *file)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files.lock);

  return file->failure ? g_error_copy (file->failure) : NULL;
}

AnimExtra *
anim_linked_file_find_extra (AnimLinkedFile *file, guint64 key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files.lock);
  AnimExtra *extra = file->extras ? g_hash_table_lookup (file->extras, &key) : NULL;

  return extra ? anim_extra_ref (extra) : NULL;
}

AnimExtra *
anim_linked_file_keep_extra (AnimLinkedFile *file, guint64 key, AnimExtra *extra)
{
  g_autoptr (AnimExtra) offered = extra;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files.lock);

  if (!file->extras)
    file->extras =
        g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) anim_extra_unref);
  if (!g_hash_table_contains (file->extras, &key))
    g_hash_table_insert (file->extras, g_memdup2 (&key, sizeof key), anim_extra_ref (extra));
  return anim_extra_ref (g_hash_table_lookup (file->extras, &key));
}

static guint64
stamp_of (const struct stat *status)
{
  const guint64 parts[] = { status->st_ino,
                            (guint64) status->st_size,
                            (guint64) status->st_mtim.tv_sec,
                            (guint64) status->st_mtim.tv_nsec,
                            (guint64) status->st_ctim.tv_sec,
                            (guint64) status->st_ctim.tv_nsec };
  guint64 stamp = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    stamp = anim_key_mix (stamp, parts[i]);
  return stamp | 1;
}

/* The caller holds file->reading. */
static void
look (AnimLinkedFile *file)
{
  struct stat status;
  int cause = stat (file->path, &status) == 0 ? 0 : errno;
  guint64 stamp = cause ? (guint64) cause : stamp_of (&status);
  g_autoptr (GHashTable) extras = NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files.lock);

  if (stamp == file->stamp)
    return;
  if (file->stamp != 0)
    {
      file->version = anim_serial_next ();
      extras = g_steal_pointer (&file->extras);
    }
  file->stamp = stamp;
  drop_surface_locked (file);
  file->size = (AnimPictureSize){ 0 };
  g_clear_error (&file->failure);
  if (cause)
    anim_fail_errno (&file->failure, file->path, cause);
}

void
anim_linked_file_check (AnimLinkedFile *file)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&file->reading);

  look (file);
}

/* Whether the answer is known. out_surface is NULL to ask only for the size. */
static gboolean
recall (AnimLinkedFile *file, AnimProfile *profile, AnimPictureSize *out_size, AnimSurface **out_surface,
        GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files.lock);

  *out_size = file->failure ? (AnimPictureSize){ 0 } : file->size;
  if (file->failure)
    g_propagate_error (error, g_error_copy (file->failure));
  if (file->failure || !out_surface)
    return file->failure || file->size.width > 0;
  if (!file->surface || file->profile != profile)
    return FALSE;
  g_queue_unlink (&files.decoded, &file->link);
  g_queue_push_tail_link (&files.decoded, &file->link);
  *out_surface = anim_surface_ref (file->surface);
  return TRUE;
}

static void
keep (AnimLinkedFile *file, AnimSurface *surface, AnimProfile *profile, AnimPictureSize size,
      const GError *failure)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&files.lock);

  drop_surface_locked (file);
  if (!surface)
    {
      file->failure = g_error_copy (failure);
      return;
    }
  file->size = size;
  file->surface = anim_surface_ref (surface);
  file->profile = anim_profile_ref (profile);
  g_queue_push_tail_link (&files.decoded, &file->link);
  files.bytes += bytes_of (file);
  while (files.bytes > anim_budget_get (ANIM_SHARE_PICTURES) && files.decoded.length > 1)
    drop_surface_locked (files.decoded.head->data);
}

static gboolean
provide (AnimLinkedFile *file, AnimProfile *profile, AnimPictureSize *out_size, AnimSurface **out_surface,
         GError **error)
{
  if (recall (file, profile, out_size, out_surface, error))
    return out_size->width > 0;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&file->reading);

  look (file);
  if (recall (file, profile, out_size, out_surface, error)) /* another thread may have read it meanwhile */
    return out_size->width > 0;

  GError *failure = NULL;
  g_autoptr (AnimSurface) surface = anim_picture_read (file->path, profile, out_size, &failure);

  keep (file, surface, profile, *out_size, failure);
  if (!surface)
    g_propagate_error (error, failure);
  else if (out_surface)
    *out_surface = anim_surface_ref (surface);
  return surface != NULL;
}

gboolean
anim_linked_file_measure (AnimLinkedFile *file, AnimProfile *profile, AnimPictureSize *out_size, GError **error)
{
  return provide (file, profile, out_size, NULL, error);
}

AnimSurface *
anim_linked_file_read (AnimLinkedFile *file, AnimProfile *profile, GError **error)
{
  AnimSurface *surface = NULL;
  AnimPictureSize size;

  provide (file, profile, &size, &surface, error);
  return surface;
}
