#include "io/zip-writer.h"

#include "base/error.h"
#include "io/zip-reader.h"

#include <errno.h>
#include <zip.h>

#define DEFLATE_LEVEL 6

/* libzip writes 8 KiB at a time. */
#define GATHERED_BYTES (256 << 10)

typedef struct
{
  char *name;
  GPtrArray *pieces;
  gboolean deflate;
} Entry;

struct AnimZipWriter
{
  GArray *entries;
  guint n_whole; /* those come before the ones in pieces */
};

/* libzip's own file source renames without syncing, so it is handed ours. */
typedef struct
{
  AnimAtomicFile *file;
  GByteArray *gathered;
  GError *error;
  zip_error_t zip_error;
} Output;

/* Hands libzip an entry a piece at a time, so that those on disk need not all come into memory. */
typedef struct
{
  GPtrArray *pieces;
  Output *output;
  guint64 size;
  guint next;
  GBytes *piece; /* NULL between two */
  gsize done;    /* of that */
} Input;

static void
entry_clear (gpointer data)
{
  Entry *entry = data;

  g_free (entry->name);
  g_ptr_array_unref (entry->pieces);
}

AnimZipWriter *
anim_zip_writer_new (void)
{
  AnimZipWriter *writer = g_new0 (AnimZipWriter, 1);

  writer->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (writer->entries, entry_clear);
  return writer;
}

void
anim_zip_writer_free (AnimZipWriter *writer)
{
  g_array_unref (writer->entries);
  g_free (writer);
}

void
anim_zip_writer_add (AnimZipWriter *writer, const char *name, GBytes *bytes, gboolean deflate)
{
  Entry entry = { g_strdup (name), g_ptr_array_new_with_free_func ((GDestroyNotify) anim_parcel_unref),
                  deflate };

  g_ptr_array_add (entry.pieces, anim_parcel_new (bytes));
  g_array_insert_val (writer->entries, writer->n_whole++, entry);
}

void
anim_zip_writer_add_pieces (AnimZipWriter *writer, const char *name, GPtrArray *pieces)
{
  Entry entry = { g_strdup (name), g_ptr_array_ref (pieces), FALSE };

  g_array_append_val (writer->entries, entry);
}

static gboolean
flush (Output *output)
{
  if (!output->error)
    anim_atomic_file_write (output->file, output->gathered->data, output->gathered->len, &output->error);
  g_byte_array_set_size (output->gathered, 0);
  return !output->error;
}

static zip_int64_t
output_command (void *state, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
  Output *output = state;
  const zip_source_args_seek_t *seek = data;

  switch (command)
    {
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_STAT:
      return sizeof (zip_stat_t);
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data (&output->zip_error, data, size);
    case ZIP_SOURCE_WRITE:
      g_byte_array_append (output->gathered, data, (guint) size);
      return output->gathered->len < GATHERED_BYTES || flush (output) ? (zip_int64_t) size : -1;
    case ZIP_SOURCE_SEEK_WRITE:
      flush (output); /* libzip leaks if seeking fails, so an error waits for the next flush */
      return MIN (anim_atomic_file_seek (output->file, seek->offset, seek->whence), 0);
    case ZIP_SOURCE_TELL_WRITE:
      return anim_atomic_file_seek (output->file, 0, SEEK_CUR) + output->gathered->len;
    default: /* there is nothing to read, and committing is the caller's job */
      return 0;
    }
}

static zip_int64_t
read_input (Input *input, guint8 *out, gsize size)
{
  gsize filled = 0;

  while (filled < size && (input->piece || input->next < input->pieces->len))
    {
      if (!input->piece && !input->output->error)
        input->piece = anim_parcel_read (input->pieces->pdata[input->next++], &input->output->error);
      if (!input->piece)
        return -1;

      gsize whole = g_bytes_get_size (input->piece);
      gsize count = MIN (size - filled, whole - input->done);

      if (count > 0)
        memcpy (out + filled, (const guint8 *) g_bytes_get_data (input->piece, NULL) + input->done, count);
      filled += count;
      input->done = input->done + count < whole ? input->done + count : 0;
      if (input->done == 0)
        g_clear_pointer (&input->piece, g_bytes_unref);
    }
  return (zip_int64_t) filled;
}

static zip_int64_t
describe_input (const Input *input, zip_stat_t *out_status)
{
  zip_stat_init (out_status);
  out_status->size = input->size;
  out_status->valid = ZIP_STAT_SIZE;
  return sizeof *out_status;
}

static zip_int64_t
input_command (void *state, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
  Input *input = state;

  switch (command)
    {
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_STAT:
      return describe_input (input, data);
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data (&input->output->zip_error, data, size);
    case ZIP_SOURCE_READ:
      return read_input (input, data, size);
    case ZIP_SOURCE_FREE:
      g_bytes_unref (input->piece);
      g_free (input);
      return 0;
    default: /* it is opened and closed once */
      return 0;
    }
}

static gboolean
add_entry (zip_t *archive, const Entry *entry, Output *output)
{
  Input input = { entry->pieces, output };

  for (guint i = 0; i < entry->pieces->len; i++)
    input.size += anim_parcel_get_size (entry->pieces->pdata[i]);

  zip_source_t *source = zip_source_function (archive, input_command, g_memdup2 (&input, sizeof input));
  zip_int64_t index = source ? zip_file_add (archive, entry->name, source, ZIP_FL_ENC_UTF_8) : -1;

  if (index < 0)
    {
      zip_source_free (source);
      return FALSE;
    }
  return zip_set_file_compression (archive, (zip_uint64_t) index,
                                   entry->deflate ? ZIP_CM_DEFLATE : ZIP_CM_STORE,
                                   entry->deflate ? DEFLATE_LEVEL : 0)
         == 0;
}

static gboolean
write_archive (AnimZipWriter *writer, Output *output)
{
  zip_source_t *source = zip_source_function_create (output_command, output, NULL);
  zip_t *archive = source ? zip_open_from_source (source, ZIP_CREATE | ZIP_TRUNCATE, NULL) : NULL;
  gboolean done = archive != NULL;

  for (guint i = 0; done && i < writer->entries->len; i++)
    done = add_entry (archive, &g_array_index (writer->entries, Entry, i), output);
  if (done && zip_close (archive) == 0)
    return TRUE;
  if (archive)
    zip_discard (archive);
  else
    zip_source_free (source);
  return FALSE;
}

gboolean
anim_zip_writer_commit (AnimZipWriter *writer, AnimAtomicFile *file, GError **error)
{
  g_autoptr (GByteArray) gathered = g_byte_array_new ();
  Output output = { file, gathered };

  if (anim_atomic_file_risks_backup (file) && !anim_zip_is_whole (anim_atomic_file_get_path (file)))
    anim_atomic_file_spare_backup (file);
  zip_error_init_with_code (&output.zip_error, ZIP_ER_WRITE);
  if (write_archive (writer, &output) && flush (&output))
    return anim_atomic_file_commit (file, error);
  if (!output.error)
    return anim_fail_errno (error, anim_atomic_file_get_path (file), EIO);
  g_propagate_error (error, output.error);
  return FALSE;
}

gboolean
anim_zip_writer_save (AnimZipWriter *writer, const char *path, AnimDurability durability, GError **error)
{
  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (path, durability, error);

  return file && anim_zip_writer_commit (writer, file, error);
}
