#include "io/journal/journal-private.h"

#include <xxhash.h>

#define SEARCH_STEP (1 << 16)

/* Far more torn commits than a power cut leaves, and few enough that a file of nothing else is refused quickly.
 */
#define MAX_ATTEMPTS 64

static guint64
sum (const char *type, gint64 offset, const void *data, gsize size)
{
  guint32 letters = 0;

  memcpy (&letters, type, sizeof letters);
  return XXH3_64bits_withSeed (data, size, (guint64) offset ^ (guint64) letters << 32);
}

void
journal_append_record (GByteArray *to, gint64 offset, const char *type, const void *data, gsize size)
{
  JournalHead head = { .size = (guint32) size, .checksum = sum (type, offset, data, size) };

  memcpy (head.type, type, sizeof head.type);
  g_byte_array_append (to, (const guint8 *) &head, sizeof head);
  g_byte_array_append (to, data, (guint) size);
}

GBytes *
journal_read_record (int fd, gint64 offset, const char *type)
{
  JournalHead head;

  if (offset < JOURNAL_START || anim_disk_read (fd, &head, sizeof head, offset) != sizeof head
      || (type && memcmp (head.type, type, sizeof head.type) != 0) || head.size > ANIM_MAX_ENTRY_BYTES
      || (head.size > SEARCH_STEP && head.size > anim_stamp_of_fd (fd).size - offset))
    return NULL;

  g_autoptr (GBytes) bytes = anim_disk_read_bytes (fd, head.size, offset + (gint64) sizeof head);

  return bytes && sum (head.type, offset, g_bytes_get_data (bytes, NULL), head.size) == head.checksum
             ? g_steal_pointer (&bytes)
             : NULL;
}

/* A disk may store blocks in any order, so after a power cut a commit can be there without what led up to it.
 */
static gboolean
is_unbroken (int fd, gint64 from, gint64 to)
{
  while (from < to)
    {
      g_autoptr (GBytes) record = journal_read_record (fd, from, NULL);

      if (!record)
        return FALSE;
      from += (gint64) (sizeof (JournalHead) + g_bytes_get_size (record));
    }
  return from == to;
}

/* The first commit was on the disk before the file had its name. If it is broken, that is damage. */
static gboolean
is_complete (int fd, gint64 offset, GBytes *record)
{
  const JournalCommit *commit = g_bytes_get_region (record, sizeof *commit, 0, 1);

  return commit && (commit->since == JOURNAL_START || is_unbroken (fd, commit->since, offset));
}

gint64
journal_find_commit (int fd)
{
  const gsize length = strlen (JOURNAL_COMMIT);
  g_autofree char *window = g_malloc (SEARCH_STEP + length);
  int attempts = 0;

  for (gint64 start = anim_stamp_of_fd (fd).size / SEARCH_STEP * SEARCH_STEP; start >= 0; start -= SEARCH_STEP)
    for (gsize end = anim_disk_read (fd, window, SEARCH_STEP + length - 1, start); end >= length; end--)
      if (memcmp (window + end - length, JOURNAL_COMMIT, length) == 0)
        {
          gint64 offset = start + (gint64) (end - length);
          g_autoptr (GBytes) record = journal_read_record (fd, offset, JOURNAL_COMMIT);

          if (record && is_complete (fd, offset, record))
            return offset;
          if (record && ++attempts == MAX_ATTEMPTS)
            return -1;
        }
  return -1;
}
