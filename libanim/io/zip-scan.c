/* The layouts are those of PKWARE's APPNOTE, sections 4.3.7, 4.3.9, 4.3.12 and 4.5.3. */
#include "io/zip-scan.h"

#include "base/disk.h"

#define HEADER_SIZE 30
#define LISTING_SIZE 46
#define MAX_NAME 1024
#define MAX_EXTRA 1024
#define WINDOW_SIZE (1 << 16)

enum
{
  FLAG_ENCRYPTED = 1 << 0,
  FLAG_SIZES_FOLLOW = 1 << 3,
  METHOD_STORED = 0,
  METHOD_DEFLATED = 8,
  EXTRA_ZIP64 = 1,
};

/* A window on the file. Whatever lies past its end or cannot be read is zeros. */
typedef struct
{
  int fd;
  gint64 size, start;
  guint8 bytes[WINDOW_SIZE];
} Scanner;

static const guint8 *
peek (Scanner *scanner, gint64 offset, gsize count)
{
  if (scanner->start < 0 || offset < scanner->start || offset + (gint64) count > scanner->start + WINDOW_SIZE)
    {
      gsize got = anim_disk_read (scanner->fd, scanner->bytes, WINDOW_SIZE, offset);

      memset (scanner->bytes + got, 0, WINDOW_SIZE - got);
      scanner->start = offset;
    }
  return scanner->bytes + (offset - scanner->start);
}

static gint64
number (const guint8 *bytes, int count)
{
  guint64 value = 0;

  while (count-- > 0)
    value = value << 8 | bytes[count];
  return (gint64) MIN (value, (guint64) G_MAXINT64 / 4);
}

/* The next place at or after offset that starts with "PK", or the end of the file. */
static gint64
find_signature (Scanner *scanner, gint64 offset)
{
  while (offset < scanner->size)
    {
      const guint8 *from = peek (scanner, offset, 2);
      gsize left = (gsize) (scanner->bytes + WINDOW_SIZE - from);
      const guint8 *found = memmem (from, left, "PK", 2);

      if (found)
        return offset + (found - from);
      offset += (gint64) left - 1;
    }
  return scanner->size;
}

static void
read_large_sizes (const guint8 *extra, gint64 length, AnimZipFind *find)
{
  for (gint64 at = 0; at + 20 <= length; at += 4 + number (extra + at + 2, 2))
    if (number (extra + at, 2) == EXTRA_ZIP64)
      {
        find->size = number (extra + at + 4, 8);
        find->stored_size = number (extra + at + 12, 8);
      }
}

static gboolean
read_header (Scanner *scanner, gint64 offset, AnimZipFind *out_find)
{
  const guint8 *header = peek (scanner, offset, HEADER_SIZE + MAX_NAME + MAX_EXTRA);
  const char *name = (const char *) header + HEADER_SIZE;
  gint64 flags = number (header + 6, 2);
  gint64 method = number (header + 8, 2);
  gint64 name_length = number (header + 26, 2);
  gint64 extra_length = number (header + 28, 2);

  if (memcmp (header, "PK\3\4", 4) != 0 || flags & FLAG_ENCRYPTED
      || (method != METHOD_STORED && method != METHOD_DEFLATED) || name_length == 0 || name_length > MAX_NAME
      || memchr (name, '\0', (gsize) name_length))
    return FALSE;
  *out_find = (AnimZipFind){ g_strndup (name, (gsize) name_length),
                             offset + HEADER_SIZE + name_length + extra_length,
                             number (header + 18, 4),
                             number (header + 22, 4),
                             (guint32) number (header + 14, 4),
                             method == METHOD_DEFLATED };
  if (out_find->size == G_MAXUINT32)
    read_large_sizes (header + HEADER_SIZE + name_length, MIN (extra_length, MAX_EXTRA), out_find);
  if (flags & FLAG_SIZES_FOLLOW && out_find->stored_size == 0)
    out_find->size = -1;
  return TRUE;
}

/* For an entry whose sizes follow it: it ends at the record that gives its own distance, or failing that at the
 * next header. */
static void
find_end (Scanner *scanner, AnimZipFind *find)
{
  gint64 at = find_signature (scanner, find->offset);

  for (; at < scanner->size; at = find_signature (scanner, at + 1))
    {
      const guint8 *record = peek (scanner, at, 24);
      AnimZipFind next = { 0 };

      if (memcmp (record, "PK\7\10", 4) == 0 && number (record + 8, 4) == at - find->offset)
        {
          gboolean large = number (record + 12, 4) == 0 && memcmp (record + 16, "PK", 2) != 0;

          find->crc = (guint32) number (record + 4, 4);
          find->size = large ? number (record + 16, 8) : number (record + 12, 4);
          break;
        }
      if (read_header (scanner, at, &next))
        {
          g_free (next.name);
          break;
        }
    }
  find->stored_size = MAX (at - find->offset, 0);
}

/* An entry as the directory has it. Its offset is that of its header, as yet. */
static gboolean
read_listing (Scanner *scanner, gint64 offset, AnimZipFind *out_find, gboolean *out_sizes_follow)
{
  const guint8 *listing = peek (scanner, offset, LISTING_SIZE + MAX_NAME);
  gint64 name_length = number (listing + 28, 2);

  if (memcmp (listing, "PK\1\2", 4) != 0 || name_length == 0 || name_length > MAX_NAME)
    return FALSE;
  *out_find = (AnimZipFind){ g_strndup ((const char *) listing + LISTING_SIZE, (gsize) name_length),
                             number (listing + 42, 4),
                             number (listing + 20, 4),
                             number (listing + 24, 4),
                             (guint32) number (listing + 16, 4),
                             number (listing + 10, 2) == METHOD_DEFLATED };
  *out_sizes_follow = (number (listing + 8, 2) & FLAG_SIZES_FOLLOW) != 0;
  return TRUE;
}

/* For the entries whose own headers are lost. Only a header says how long it is, but the data ends where the
 * next entry starts. */
static void
add_listed (Scanner *scanner, const GArray *offsets, GArray *finds)
{
  for (guint i = 0; i < offsets->len; i++)
    {
      AnimZipFind find;
      gboolean sizes_follow = FALSE;

      if (!read_listing (scanner, g_array_index (offsets, gint64, i), &find, &sizes_follow))
        continue;

      gint64 least = find.offset + HEADER_SIZE + (gint64) strlen (find.name);
      gint64 next = i + 1 < offsets->len
                        ? number (peek (scanner, g_array_index (offsets, gint64, i + 1), LISTING_SIZE) + 42, 4)
                        : g_array_index (offsets, gint64, 0);
      gint64 start = next - find.stored_size - (sizes_follow ? 16 : 0);

      find.offset = start >= least && start <= least + MAX_EXTRA ? start : least;
      g_array_append_val (finds, find);
    }
}

static void
find_clear (gpointer find)
{
  g_free (((AnimZipFind *) find)->name);
}

GArray *
anim_zip_scan (int fd)
{
  g_autofree Scanner *scanner = g_new (Scanner, 1);
  GArray *finds = g_array_new (FALSE, FALSE, sizeof (AnimZipFind));
  g_autoptr (GArray) listings = g_array_new (FALSE, FALSE, sizeof (gint64));

  scanner->fd = fd;
  scanner->size = anim_stamp_of_fd (fd).size;
  scanner->start = -1;
  g_array_set_clear_func (finds, find_clear);
  for (gint64 at = find_signature (scanner, 0); at < scanner->size; at = find_signature (scanner, at))
    {
      AnimZipFind find;

      if (memcmp (peek (scanner, at, 4), "PK\1\2", 4) == 0)
        g_array_append_val (listings, at);
      if (!read_header (scanner, at++, &find))
        continue;
      if (find.size < 0)
        find_end (scanner, &find);
      g_array_append_val (finds, find);

      /* A size that leads to no other record may be wrong, and must not hide the entries that it covers. */
      gint64 end = find.offset + find.stored_size;

      at = memcmp (peek (scanner, end, 2), "PK", 2) == 0 ? end : find.offset;
    }
  add_listed (scanner, listings, finds);
  return finds;
}
