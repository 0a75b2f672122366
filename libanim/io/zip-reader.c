#include "io/zip-reader.h"

#include "base/error.h"
#include "base/limits.h"

#include <glib/gi18n-lib.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zip.h>

/* Deflate cannot shrink anything by more than this, so a size that claims more is a lie. */
#define MAX_DEFLATE_RATIO 1040

struct AnimZip
{
  GBytes *bytes; /* NULL unless the zip is in memory */
  GPtrArray *names;
  GHashTable *entries; /* name to zip_stat_t */

  GMutex lock; /* libzip is not thread-safe; guards the rest */
  zip_t *archive;

  /* The entry that parts were last read from: open if stored, or else expanded. */
  const zip_stat_t *parted;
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
  zip_discard (zip->archive);
  g_bytes_unref (zip->bytes);
  g_hash_table_unref (zip->entries);
  g_ptr_array_unref (zip->names);
  g_mutex_clear (&zip->lock);
}

/* archive is consumed. If it is NULL, code says why. */
static AnimZip *
zip_new (zip_t *archive, int code, GError **error)
{
  if (!archive)
    {
      zip_error_t cause;

      zip_error_init_with_code (&cause, code);
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is damaged or cut short (%s)"),
                 zip_error_strerror (&cause));
      zip_error_fini (&cause);
      return NULL;
    }

  AnimZip *zip = g_atomic_rc_box_new0 (AnimZip);

  g_mutex_init (&zip->lock);
  zip->archive = archive;
  zip->names = g_ptr_array_new_with_free_func (g_free);
  zip->entries = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  for (zip_int64_t i = 0; i < zip_get_num_entries (archive, 0); i++)
    {
      zip_stat_t entry;

      if (zip_stat_index (archive, (zip_uint64_t) i, ZIP_FL_ENC_RAW, &entry) != 0)
        continue;

      /* Some Windows archivers separate folders with backslashes. */
      char *name = g_strdelimit (g_strdup (entry.name), "\\", '/');

      entry.name = name;
      g_ptr_array_add (zip->names, name);
      g_hash_table_insert (zip->entries, name, g_memdup2 (&entry, sizeof entry));
    }
  return zip;
}

AnimZip *
anim_zip_open (const char *path, GError **error)
{
  int code = 0;
  zip_t *archive = zip_open (path, ZIP_RDONLY, &code);

  return zip_new (archive, code, error);
}

AnimZip *
anim_zip_open_bytes (GBytes *bytes, GError **error)
{
  zip_error_t cause;

  zip_error_init (&cause);

  zip_source_t *source =
      zip_source_buffer_create (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), 0, &cause);
  zip_t *archive = source ? zip_open_from_source (source, ZIP_RDONLY, &cause) : NULL;
  AnimZip *zip = zip_new (archive, zip_error_code_zip (&cause), error);

  if (zip)
    zip->bytes = g_bytes_ref (bytes);
  else
    zip_source_free (source);
  zip_error_fini (&cause);
  return zip;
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

gint64
anim_zip_get_size (AnimZip *zip, const char *name)
{
  const zip_stat_t *entry = g_hash_table_lookup (zip->entries, name);

  return entry ? (gint64) MIN (entry->size, G_MAXINT64) : -1;
}

static GBytes *
fail_damaged (const char *name, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (name, -1);

  anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The part “%s” is damaged"), shown);
  return NULL;
}

static const zip_stat_t *
find_entry (AnimZip *zip, const char *name, gsize limit, GError **error)
{
  const zip_stat_t *entry = g_hash_table_lookup (zip->entries, name);

  if (entry && entry->size <= limit && entry->comp_size <= 2 * limit + 1024)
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
inflate (GBytes *deflated, gsize size)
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

/* Only the reading is under the lock. Inflating and checking, which take longer, run in parallel. */
static GBytes *
read_entry (AnimZip *zip, const zip_stat_t *entry)
{
  gboolean raw = entry->encryption_method == ZIP_EM_NONE
                 && (entry->comp_method == ZIP_CM_DEFLATE || entry->comp_method == ZIP_CM_STORE);

  g_mutex_lock (&zip->lock);
  zip_file_t *file = zip_fopen_index (zip->archive, entry->index, raw ? ZIP_FL_COMPRESSED : 0);
  g_autoptr (GBytes) stored = read_exactly (file, raw ? entry->comp_size : entry->size);

  g_clear_pointer (&file, zip_fclose);
  g_mutex_unlock (&zip->lock);
  if (!stored)
    return NULL;

  g_autoptr (GBytes) bytes =
      raw && entry->comp_method == ZIP_CM_DEFLATE ? inflate (stored, entry->size) : g_bytes_ref (stored);

  if (!bytes || g_bytes_get_size (bytes) != entry->size
      || crc32_gzip_refl (0, g_bytes_get_data (bytes, NULL), entry->size) != entry->crc)
    return NULL;
  return g_steal_pointer (&bytes);
}

GBytes *
anim_zip_read (AnimZip *zip, const char *name, gsize limit, GError **error)
{
  const zip_stat_t *entry = find_entry (zip, name, limit, error);
  GBytes *bytes = entry ? read_entry (zip, entry) : NULL;

  return entry && !bytes ? fail_damaged (name, error) : bytes;
}

static GBytes *
read_stored_part (AnimZip *zip, const zip_stat_t *entry, gsize offset, gsize size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&zip->lock);
  GBytes *part = NULL;

  if (zip->parted != entry)
    {
      forget_parted (zip);
      zip->parted = entry;
      zip->parted_file = zip_fopen_index (zip->archive, entry->index, ZIP_FL_COMPRESSED);
    }
  if (zip->parted_file && zip_fseek (zip->parted_file, (zip_int64_t) offset, SEEK_SET) == 0)
    part = read_exactly (zip->parted_file, size);
  if (!part)
    forget_parted (zip);
  return part;
}

/* For a file that an archiver has packed again. */
static GBytes *
read_compressed_part (AnimZip *zip, const zip_stat_t *entry, gsize offset, gsize size)
{
  g_mutex_lock (&zip->lock);
  g_autoptr (GBytes) whole = zip->parted == entry ? g_bytes_ref (zip->parted_bytes) : NULL;
  g_mutex_unlock (&zip->lock);

  if (!whole)
    whole = read_entry (zip, entry);
  if (!whole)
    return NULL;

  g_mutex_lock (&zip->lock);
  forget_parted (zip);
  zip->parted = entry;
  zip->parted_bytes = g_bytes_ref (whole);
  g_mutex_unlock (&zip->lock);
  return g_bytes_new ((const guint8 *) g_bytes_get_data (whole, NULL) + offset, size);
}

GBytes *
anim_zip_read_part (AnimZip *zip, const char *name, gsize offset, gsize size, GError **error)
{
  const zip_stat_t *entry = find_entry (zip, name, ANIM_MAX_ENTRY_BYTES, error);
  GBytes *part = NULL;

  if (!entry)
    return NULL;
  if (offset <= entry->size && size <= entry->size - offset)
    part = (entry->comp_method == ZIP_CM_STORE ? read_stored_part : read_compressed_part) (zip, entry, offset,
                                                                                           size);
  return part ? part : fail_damaged (name, error);
}
