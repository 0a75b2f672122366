#include "io/text-file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#define UTF8_MARK "\xef\xbb\xbf"

GBytes *
anim_file_read_start (const char *path, gsize limit, GError **error)
{
  struct stat status = { 0 };
  int fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
  gboolean known = fd >= 0 && fstat (fd, &status) == 0;
  gsize size = known && S_ISREG (status.st_mode) ? MIN ((gsize) status.st_size, limit) : 0;
  g_autofree char *data = g_malloc0 (size + 1);
  ssize_t got = known ? read (fd, data, size) : -1;
  int cause = errno;

  if (fd >= 0)
    close (fd);
  if (got > 0)
    return g_bytes_new_take (g_steal_pointer (&data), (gsize) got);
  anim_fail (error, ANIM_ERROR_IO, "%s", got < 0 ? g_strerror (cause) : _ ("The file is empty"));
  return NULL;
}

static char *
decode (GBytes *bytes)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  gsize read = 0;

  if (g_str_has_prefix (data, "\xff\xfe") || g_str_has_prefix (data, "\xfe\xff"))
    return g_convert (data, (gssize) size, "UTF-8", "UTF-16", &read, NULL, NULL);
  return g_strdup (data + (g_str_has_prefix (data, UTF8_MARK) ? strlen (UTF8_MARK) : 0));
}

char *
anim_text_file_read (const char *path, gsize limit, GError **error)
{
  g_autoptr (GBytes) bytes = anim_file_read_start (path, limit + 1, error);

  if (!bytes)
    return NULL;
  if (g_bytes_get_size (bytes) > limit)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("The file is larger than the limit of %d MiB"),
                 (int) (limit >> 20));
      return NULL;
    }

  g_autofree char *text = decode (bytes);

  if (text && g_utf8_validate (text, -1, NULL))
    return g_steal_pointer (&text);
  anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is not UTF-8 text"));
  return NULL;
}

char *
anim_text_file_peek (const char *path, gsize size)
{
  g_autoptr (GBytes) bytes = anim_file_read_start (path, size, NULL);
  char *text = bytes ? decode (bytes) : NULL;

  return text ? text : g_strdup ("");
}
