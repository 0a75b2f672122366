#include "io/zip-reader.h"

#include "base/disk.h"
#include "base/error.h"
#include "base/limits.h"
#include "io/zip-scan.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <unistd.h>
#include <zip.h>
#include <zlib.h>

/* Deflate cannot shrink anything by more than this, so a size that claims more is a lie. */
#define MAX_DEFLATE_RATIO 1040

#define REMAINS_STEP (1 << 16)

/* One of the two may be lacking, in a damaged file. */
typedef struct
{
  zip_stat_t listed;       /* as the directory has it; valid is 0 if it does not */
  const AnimZipFind *find; /* as a scan found it, or NULL */
} Entry;

struct AnimZip
{
  GBytes *bytes; /* NULL unless the zip is in memory */
  int fd;        /* otherwise */
  GPtrArray *names;
  GHashTable *entries; /* by name */
  GArray *finds;       /* NULL unless it has been scanned */

  GMutex lock;    /* libzip is not thread-safe; guards the rest */
  zip_t *archive; /* NULL if the directory is lost */

  /* The entry that parts were last read from: open if stored, or else expanded. */
  const Entry *parted;
  zip_file_t *parted_file;
  GBytes *parted_bytes;
};

static void
forget_parted (AnimZip *zip)
{
  zip->parted = NULL;
  g_clear_pointer (&zip->parted_file, zip_fclose);
  g_clear_pointer (&zip->parted_bytes, g_bytes_unref);
}

static void
zip_clear (gpointer data)
{
  AnimZip *zip = data;

  forget_parted (zip);
  g_clear_pointer (&zip->archive, zip_discard);
  g_bytes_unref (zip->bytes);
  if (zip->fd >= 0)
    close (zip->fd);
  g_clear_pointer (&zip->finds, g_array_unref);
  g_hash_table_unref (zip->entries);
  g_ptr_array_unref (zip->names);
  g_mutex_clear (&zip->lock);
}

static AnimZip *
zip_new (int fd)
{
  AnimZip *zip = g_atomic_rc_box_new0 (AnimZip);

  g_mutex_init (&zip->lock);
  zip->fd = fd;
  zip->names = g_ptr_array_new_with_free_func (g_free);
  zip->entries = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  return zip;
}

static Entry *
get_or_add_entry (AnimZip *zip, const char *stored_name)
{
  /* Some Windows archivers separate folders with backslashes. */
  g_autofree char *name = g_strdelimit (g_strdup (stored_name), "\\", '/');
  Entry *entry = g_hash_table_lookup (zip->entries, name);

  if (entry)
    return entry;
  entry = g_new0 (Entry, 1);
  g_hash_table_insert (zip->entries, name, entry);
  g_ptr_array_add (zip->names, g_steal_pointer (&name));
  return entry;
}

/* If there is no archive, code says why. */
static gboolean
read_directory (AnimZip *zip, int code, GError **error)
{
  if (!zip->archive)
    {
      zip_error_t cause;

      zip_error_init_with_code (&cause, code);
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is damaged or cut short (%s)"),
                 zip_error_strerror (&cause));
      zip_error_fini (&cause);
      return FALSE;
    }
  for (zip_int64_t i = 0; i < zip_get_num_entries (zip->archive, 0); i++)
    {
      zip_stat_t listed;

      if (zip_stat_index (zip->archive, (zip_uint64_t) i, ZIP_FL_ENC_RAW, &listed) == 0)
        get_or_add_entry (zip, listed.name)->listed = listed;
    }
  return TRUE;
}

/* Of two with one name the first counts, since the other may be of a zip within the zip. */
static void
scan (AnimZip *zip, AnimDamage *damage)
{
  guint n_listed = zip->names->len;

  zip->finds = anim_zip_scan (zip->fd);
  for (guint i = 0; i < zip->finds->len; i++)
    {
      const AnimZipFind *find = &g_array_index (zip->finds, AnimZipFind, i);
      Entry *entry = get_or_add_entry (zip, find->name);

      entry->find = entry->find ? entry->find : find;
    }
  if (zip->names->len > n_listed)
    anim_damage_add (damage,
                     _ ("The file’s table of contents is damaged or cut off. That alone loses nothing"));
}

static zip_t *
open_archive (int fd, int flags, int *out_code)
{
  int own = fcntl (fd, F_DUPFD_CLOEXEC, 0);
  zip_t *archive = zip_fdopen (own, flags, out_code);

  if (!archive && own >= 0)
    close (own);
  return archive;
}

AnimZip *
anim_zip_open_fd (int fd, AnimDamage *damage, GError **error)
{
  g_autoptr (AnimZip) zip = zip_new (fd);
  g_autoptr (GError) failure = NULL;
  int code = 0;

  zip->archive = damage ? open_archive (fd, ZIP_CHECKCONS, &code) : NULL;

  gboolean is_doubtful = damage && (!zip->archive || zip_get_num_entries (zip->archive, 0) == 0);

  if (!zip->archive)
    zip->archive = open_archive (fd, 0, &code);
  read_directory (zip, code, &failure);
  if (is_doubtful)
    scan (zip, damage);
  if (!failure || zip->names->len > 0)
    return g_steal_pointer (&zip);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

AnimZip *
anim_zip_open (const char *path, GError **error)
{
  int fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

  if (fd >= 0)
    return anim_zip_open_fd (fd, NULL, error);
  anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (errno));
  return NULL;
}

AnimZip *
anim_zip_open_bytes (GBytes *bytes, GError **error)
{
  g_autoptr (AnimZip) zip = zip_new (-1);
  zip_error_t cause;

  zip_error_init (&cause);

  zip_source_t *source =
      zip_source_buffer_create (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), 0, &cause);

  zip->archive = source ? zip_open_from_source (source, ZIP_RDONLY, &cause) : NULL;
  zip->bytes = g_bytes_ref (bytes);
  if (!zip->archive)
    zip_source_free (source);

  int code = zip_error_code_zip (&cause);

  zip_error_fini (&cause);
  return read_directory (zip, code, error) ? g_steal_pointer (&zip) : NULL;
}

AnimZip *
anim_zip_ref (AnimZip *zip)
{
  return g_atomic_rc_box_acquire (zip);
}

void
anim_zip_unref (AnimZip *zip)
{
  g_atomic_rc_box_release_full (zip, zip_clear);
}

GPtrArray *
anim_zip_get_names (AnimZip *zip)
{
  return zip->names;
}

/* Where the two differ one is damaged, which more likely made it larger. */
static guint64
size_of (const Entry *entry)
{
  const AnimZipFind *find = entry->find;
  guint64 found = find ? (guint64) (find->size >= 0 ? find->size : find->stored_size) : G_MAXUINT64;

  return entry->listed.valid ? MIN (entry->listed.size, found) : found;
}

gint64
anim_zip_get_size (AnimZip *zip, const char *name)
{
  const Entry *entry = g_hash_table_lookup (zip->entries, name);

  return entry ? (gint64) MIN (size_of (entry), G_MAXINT64) : -1;
}

static GBytes *
fail_damaged (const char *name, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (name, -1);

  anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The part “%s” is damaged"), shown);
  return NULL;
}

static const Entry *
find_entry (AnimZip *zip, const char *name, gsize limit, GError **error)
{
  const Entry *entry = g_hash_table_lookup (zip->entries, name);

  if (entry && size_of (entry) <= limit)
    return entry;

  g_autofree char *shown = g_utf8_make_valid (name, -1);
  g_autofree char *most = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);

  if (entry)
    anim_fail (error, ANIM_ERROR_LIMIT, _ ("The part “%s” is larger than the limit of %s"), shown, most);
  else
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The part “%s” is missing"), shown);
  return NULL;
}

static GBytes *
read_exactly (zip_file_t *file, gsize size)
{
  g_autofree guint8 *data = g_try_malloc (size + 1);

  if (!data || !file || zip_fread (file, data, size) != (zip_int64_t) size)
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&data), size);
}

static GBytes *
inflate_exactly (GBytes *deflated, gsize size)
{
  g_autofree struct inflate_state *state = g_new (struct inflate_state, 1);
  g_autofree guint8 *data =
      size / MAX_DEFLATE_RATIO <= g_bytes_get_size (deflated) ? g_try_malloc (size + 1) : NULL;

  isal_inflate_init (state);
  state->next_in = (guint8 *) g_bytes_get_data (deflated, NULL);
  state->avail_in = (guint32) g_bytes_get_size (deflated);
  state->next_out = data;
  state->avail_out = (guint32) size + 1;
  if (!data || isal_inflate (state) != ISAL_DECOMP_OK || state->total_out != size)
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&data), size);
}

static gboolean
is_plain (const zip_stat_t *listed)
{
  return listed->encryption_method == ZIP_EM_NONE
         && (listed->comp_method == ZIP_CM_DEFLATE || listed->comp_method == ZIP_CM_STORE);
}

/* Only the reading is under the lock. Inflating and checking, which take longer, run in parallel. */
static GBytes *
read_as_listed (AnimZip *zip, const zip_stat_t *listed, gsize limit)
{
  if (!listed->valid || listed->size > limit || listed->comp_size > 2 * limit + 1024)
    return NULL;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&zip->lock);
  zip_file_t *file = zip_fopen_index (zip->archive, listed->index, is_plain (listed) ? ZIP_FL_COMPRESSED : 0);
  GBytes *stored = read_exactly (file, is_plain (listed) ? listed->comp_size : listed->size);

  g_clear_pointer (&file, zip_fclose);
  return stored;
}

/* Stops at the end of the file. */
static GBytes *
read_as_found (AnimZip *zip, const AnimZipFind *find, gsize limit)
{
  gint64 left = find ? MIN (find->stored_size, anim_stamp_of_fd (zip->fd).size - find->offset) : -1;

  return left >= 0 ? anim_disk_read_bytes (zip->fd, MIN ((gsize) left, 2 * limit + 1024), find->offset) : NULL;
}

static GBytes *
expand (GBytes *stored, gboolean deflated, guint64 size, guint32 crc)
{
  g_autoptr (GBytes) bytes = deflated ? inflate_exactly (stored, size) : g_bytes_ref (stored);

  if (!bytes || g_bytes_get_size (bytes) != size
      || crc32_gzip_refl (0, g_bytes_get_data (bytes, NULL), size) != crc)
    return NULL;
  return g_steal_pointer (&bytes);
}

static GBytes *
read_entry (AnimZip *zip, const Entry *entry, gsize limit)
{
  const zip_stat_t *listed = &entry->listed;
  const AnimZipFind *find = entry->find;

  /* libzip 1.12 does not give the stored bytes of an empty entry that is deflated. */
  if (listed->valid && listed->size == 0 && listed->crc == 0)
    return g_bytes_new_static ("", 0);

  g_autoptr (GBytes) stored = read_as_listed (zip, listed, limit);
  GBytes *bytes = stored ? expand (stored, is_plain (listed) && listed->comp_method == ZIP_CM_DEFLATE,
                                   listed->size, listed->crc)
                         : NULL;

  if (bytes || !find || (guint64) find->size > limit)
    return bytes;

  g_autoptr (GBytes) found = read_as_found (zip, find, limit);

  return found ? expand (found, find->deflated, (guint64) find->size, find->crc) : NULL;
}

GBytes *
anim_zip_read (AnimZip *zip, const char *name, gsize limit, GError **error)
{
  const Entry *entry = find_entry (zip, name, limit, error);
  GBytes *bytes = entry ? read_entry (zip, entry, limit) : NULL;

  return entry && !bytes ? fail_damaged (name, error) : bytes;
}

gboolean
anim_zip_has_mime_type (AnimZip *zip, const char *type)
{
  g_autoptr (GBytes) expected = g_bytes_new_static (type, strlen (type));
  g_autoptr (GBytes) found = anim_zip_read (zip, "mimetype", strlen (type), NULL);

  return found && g_bytes_equal (found, expected);
}

gboolean
anim_zip_is_whole (const char *path)
{
  g_autoptr (AnimZip) zip = anim_zip_open (path, NULL);

  for (guint i = 0; zip && i < zip->names->len; i++)
    {
      g_autoptr (GBytes) bytes = anim_zip_read (zip, zip->names->pdata[i], ANIM_MAX_ENTRY_BYTES, NULL);

      if (!bytes)
        return FALSE;
    }
  return zip && zip->names->len > 0;
}

/* ISA-L would keep back what it had expanded before a fault. */
static GBytes *
inflate_remains (GBytes *deflated, gsize limit)
{
  GByteArray *out = g_byte_array_new ();
  z_stream stream = { .next_in = (Bytef *) g_bytes_get_data (deflated, NULL),
                      .avail_in = (uInt) g_bytes_get_size (deflated) };

  for (int status = inflateInit2 (&stream, -MAX_WBITS); status == Z_OK && out->len < limit;)
    {
      g_byte_array_set_size (out, out->len + REMAINS_STEP);
      stream.next_out = out->data + out->len - REMAINS_STEP;
      stream.avail_out = REMAINS_STEP;
      status = inflate (&stream, Z_NO_FLUSH);
      g_byte_array_set_size (out, (guint) MIN (out->len - stream.avail_out, limit));
    }
  inflateEnd (&stream);
  return g_byte_array_free_to_bytes (out);
}

GBytes *
anim_zip_read_remains (AnimZip *zip, const char *name, gsize limit)
{
  const Entry *entry = g_hash_table_lookup (zip->entries, name);
  g_autoptr (GBytes) stored = NULL;

  if (entry)
    stored =
        entry->find ? read_as_found (zip, entry->find, limit) : read_as_listed (zip, &entry->listed, limit);
  if (!stored)
    return g_bytes_new (NULL, 0);
  if (entry->find ? entry->find->deflated : entry->listed.comp_method == ZIP_CM_DEFLATE)
    return inflate_remains (stored, limit);
  return g_bytes_new_from_bytes (stored, 0, MIN (g_bytes_get_size (stored), limit));
}

static GBytes *
read_stored_part (AnimZip *zip, const Entry *entry, gsize offset, gsize size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&zip->lock);
  GBytes *part = NULL;

  if (zip->parted != entry)
    {
      forget_parted (zip);
      zip->parted = entry;
      zip->parted_file = zip_fopen_index (zip->archive, entry->listed.index, ZIP_FL_COMPRESSED);
    }
  if (zip->parted_file && zip_fseek (zip->parted_file, (zip_int64_t) offset, SEEK_SET) == 0)
    part = read_exactly (zip->parted_file, size);
  if (!part)
    forget_parted (zip);
  return part;
}

/* For a file that an archiver has packed again. */
static GBytes *
read_compressed_part (AnimZip *zip, const Entry *entry, gsize offset, gsize size)
{
  g_mutex_lock (&zip->lock);
  g_autoptr (GBytes) whole = zip->parted == entry ? g_bytes_ref (zip->parted_bytes) : NULL;
  g_mutex_unlock (&zip->lock);

  if (!whole)
    whole = read_entry (zip, entry, ANIM_MAX_ENTRY_BYTES);
  if (!whole)
    return NULL;

  g_mutex_lock (&zip->lock);
  forget_parted (zip);
  zip->parted = entry;
  zip->parted_bytes = g_bytes_ref (whole);
  g_mutex_unlock (&zip->lock);
  if (offset + size > g_bytes_get_size (whole))
    return NULL;
  return g_bytes_new ((const guint8 *) g_bytes_get_data (whole, NULL) + offset, size);
}

static GBytes *
read_part (AnimZip *zip, const Entry *entry, gsize offset, gsize size)
{
  if (entry->find && !entry->find->deflated)
    return anim_disk_read_bytes (zip->fd, size, entry->find->offset + (gint64) offset);
  if (offset > size_of (entry) || size > size_of (entry) - offset)
    return NULL;
  return (entry->listed.valid && entry->listed.comp_method == ZIP_CM_STORE
              ? read_stored_part
              : read_compressed_part) (zip, entry, offset, size);
}

GBytes *
anim_zip_read_part (AnimZip *zip, const char *name, gsize offset, gsize size, GError **error)
{
  const Entry *entry = find_entry (zip, name, ANIM_MAX_ENTRY_BYTES, error);
  GBytes *part = entry ? read_part (zip, entry, offset, size) : NULL;

  return entry && !part ? fail_damaged (name, error) : part;
}
