/* Appends to a journal what a document has that the one before it had not.
 *
 * Every list in the description is cut into runs, each a record of its own, to which the parent refers. Where
 * to cut depends on the items alone, so an insertion changes one run and those that hold it. */
#include "base/error.h"
#include "base/identity.h"
#include "io/journal/journal-private.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define BUFFER_BYTES (1 << 20)
#define RUN_BITS 3 /* a run has eight items or smaller runs, on average */

typedef struct
{
  guint64 key;
  gint64 offset;
} Stored;

/* A run in the last commit. It is forgotten when no other holds it, since its key may then come to mean
 * another. */
typedef struct
{
  Stored stored;
  JournalFile *file;
  GPtrArray *inner; /* Part */
} Part;

struct JournalFile
{
  NativeWriter writer;
  int fd;
  char *path;
  gboolean in_place;
  GByteArray *buffer;
  gint64 size;      /* with the buffer */
  gint64 committed; /* where the last commit ended */
  GError *error;

  GHashTable *pixels, *entries; /* Stored: tiles and surfaces by serial, and entries by checksum */
  GHashTable *parts;            /* by key */
  GPtrArray *held;              /* the parts that the run being written holds, or else the last commit */
  AnimDoc *doc;                 /* of the last commit, so that the addresses in keys stay taken */

  AnimDoc *lender;
  GHashTable *lendable; /* the id of a drawing by its AnimSurface */
  gboolean borrows;
};

static void
fail (JournalFile *file, int code)
{
  if (!file->error)
    anim_fail_errno (&file->error, file->path, code);
}

static gboolean
check (const JournalFile *file, GError **error)
{
  if (file->error)
    g_propagate_error (error, g_error_copy (file->error));
  return !file->error;
}

static void
flush (JournalFile *file)
{
  if (!file->error
      && !anim_disk_write (file->fd, file->buffer->data, file->buffer->len, file->size - file->buffer->len))
    fail (file, errno);
  g_byte_array_unref (file->buffer);
  file->buffer = g_byte_array_new ();
}

static gint64
append (JournalFile *file, const char *type, const void *data, gsize size)
{
  gint64 offset = file->size;

  journal_append_record (file->buffer, offset, type, data, size);
  file->size += (gint64) (sizeof (JournalHead) + size);
  if (file->buffer->len > BUFFER_BYTES)
    flush (file);
  return offset;
}

static gint64
remember (GHashTable *table, guint64 key, gint64 offset)
{
  g_hash_table_add (table, g_memdup2 (&(Stored){ key, offset }, sizeof (Stored)));
  return offset;
}

static gint64
store_tile (JournalFile *file, AnimTile *tile)
{
  guint64 serial = anim_tile_get_serial (tile);
  const Stored *known = g_hash_table_lookup (file->pixels, &serial);

  if (known || file->error)
    return known ? known->offset : 0;

  g_autoptr (AnimParcel) packed = anim_tile_pack (tile, &file->error);
  g_autoptr (GBytes) bytes = packed ? anim_parcel_read (packed, &file->error) : NULL;

  return bytes
             ? remember (file->pixels, serial,
                         append (file, JOURNAL_TILE, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)))
             : 0;
}

/* Gives 0 for one without tiles. */
static gint64
store_surface (JournalFile *file, AnimSurface *surface)
{
  guint64 serial = anim_surface_get_serial (surface);
  const Stored *known = g_hash_table_lookup (file->pixels, &serial);

  if (known || file->error)
    return known ? known->offset : 0;

  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (surface, &file->error);

  if (!map || map->n_tiles == 0)
    return 0;

  g_autofree JournalPlacement *places = g_new (JournalPlacement, map->n_tiles);

  for (int i = 0; i < map->n_tiles; i++)
    places[i] =
        (JournalPlacement){ map->tiles[i].column, map->tiles[i].row, store_tile (file, map->tiles[i].tile) };
  return remember (file->pixels, serial, append (file, JOURNAL_SURFACE, places, map->n_tiles * sizeof *places));
}

static void
write_surface (const NativeWriter *writer, xmlNode *node, AnimSurface *surface)
{
  JournalFile *file = (JournalFile *) writer;
  AnimId lent = GPOINTER_TO_UINT (g_hash_table_lookup (file->lendable, surface));

  file->borrows |= lent != ANIM_NO_ID;
  if (lent != ANIM_NO_ID)
    anim_xml_set_number (node, "borrowed", lent);
  else
    anim_xml_set_number (node, "surface", (double) store_surface (file, surface));
}

static char *
add_entry (const NativeWriter *writer, const char *name, GBytes *bytes)
{
  JournalFile *file = (JournalFile *) writer;
  gsize size = 0;
  const void *data = g_bytes_get_data (bytes, &size);
  guint64 checksum = XXH3_64bits (data, size);
  const Stored *known = g_hash_table_lookup (file->entries, &checksum);

  return g_strdup_printf ("%" G_GINT64_FORMAT,
                          known ? known->offset
                                : remember (file->entries, checksum, append (file, JOURNAL_ENTRY, data, size)));
}

static void
part_clear (gpointer data)
{
  Part *part = data;

  g_hash_table_remove (part->file->parts, part);
  g_ptr_array_unref (part->inner);
}

static void
part_unref (gpointer part)
{
  g_rc_box_release_full (part, part_clear);
}

/* Without line breaks, and with every "<" in a value escaped, so that a reader can find references in the text.
 */
static void
append_xml (GByteArray *to, xmlNode *node)
{
  xmlBuffer *text = xmlBufferCreate ();

  xmlNodeDump (text, node->doc, node, 0, FALSE);
  g_byte_array_append (to, xmlBufferContent (text), (guint) xmlBufferLength (text));
  xmlBufferFree (text);
}

typedef struct
{
  const NativeList *list;
  const guint64 *keys; /* of its items */
  int start, end;
  int level; /* at 0 it holds items, and above that runs of the level below */
} Run;

static void write_runs (JournalFile *file, xmlNode *parent, Run whole);

static Part *
part_new (JournalFile *file, xmlDoc *xml, Run run, guint64 key)
{
  Part *part = g_rc_box_new (Part);
  GPtrArray *outer = file->held;
  xmlNode *holder = xmlNewDocNode (xml, NULL, BAD_CAST "holder", NULL);
  g_autoptr (GByteArray) text = g_byte_array_new ();

  file->held = g_ptr_array_new_with_free_func (part_unref);
  if (run.level > 0)
    write_runs (file, holder, run);
  for (int i = run.start; run.level == 0 && i < run.end; i++)
    run.list->write (&file->writer, holder, run.list->owner, i);
  for (xmlNode *child = holder->children; child; child = child->next)
    append_xml (text, child);
  xmlFreeNode (holder);
  *part = (Part){ { key, append (file, JOURNAL_PART, text->data, text->len) }, file, file->held };
  file->held = outer;
  g_hash_table_add (file->parts, part);
  return part;
}

static void
refer_to_run (JournalFile *file, xmlNode *parent, Run run)
{
  guint64 key = XXH3_64bits_withSeed (run.keys + run.start, (gsize) (run.end - run.start) * sizeof *run.keys,
                                      (guint64) run.level);
  Part *known = g_hash_table_lookup (file->parts, &key);
  Part *part = known ? g_rc_box_acquire (known) : part_new (file, parent->doc, run, key);

  g_ptr_array_add (file->held, part);
  anim_xml_set_number (anim_xml_add (parent, "part"), "at", (double) part->stored.offset);
}

static void
write_runs (JournalFile *file, xmlNode *parent, Run whole)
{
  guint64 ends_run = ((guint64) 1 << RUN_BITS * whole.level) - 1;

  for (int start = whole.start, i = start; i < whole.end; i++)
    if (i + 1 == whole.end || (whole.keys[i] & ends_run) == 0)
      {
        refer_to_run (file, parent, (Run){ whole.list, whole.keys, start, i + 1, whole.level - 1 });
        start = i + 1;
      }
}

static void
write_list (const NativeWriter *writer, xmlNode *parent, const NativeList *list)
{
  g_autofree guint64 *keys = g_new (guint64, list->count);
  int level = MAX (((int) g_bit_storage ((gulong) list->count) - 1) / RUN_BITS, 1);

  for (int i = 0; i < list->count; i++)
    keys[i] = anim_key_mix (anim_key_mix ((guintptr) list->write, 0), list->identify (list->owner, i));
  write_runs ((JournalFile *) writer, parent, (Run){ list, keys, 0, list->count, level });
}

char *
journal_dup_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "pegbar", "recovery", NULL);
}

static void
list_lendable (AnimDoc *lender, GHashTable *lendable)
{
  g_autoptr (GHashTable) drawings = anim_doc_index_drawings (lender);
  GHashTableIter iterator;
  AnimDrawing *drawing = NULL;

  g_hash_table_iter_init (&iterator, drawings);
  while (g_hash_table_iter_next (&iterator, NULL, (gpointer *) &drawing))
    if (!drawing->content)
      g_hash_table_insert (lendable, drawing->surface, GUINT_TO_POINTER (drawing->id));
}

/* A folder that was only just made could vanish in a power cut, with all in it. */
static gboolean
make_folder (const char *folder)
{
  g_autofree char *parent = g_path_get_dirname (folder);

  return g_file_test (folder, G_FILE_TEST_IS_DIR)
         || ((g_str_equal (parent, folder) || make_folder (parent))
             && (mkdir (folder, 0700) == 0 || errno == EEXIST) && anim_disk_sync_folder (parent));
}

JournalFile *
journal_file_new (AnimDoc *lender, GError **error)
{
  g_autoptr (JournalFile) file = g_new (JournalFile, 1);
  g_autofree char *folder = journal_dup_folder ();
  g_autofree char *name = g_uuid_string_random ();

  *file = (JournalFile){ .writer = { JOURNAL_BASE_PATH, write_surface, add_entry, write_list },
                         .path = g_strconcat (folder, "/", name, JOURNAL_UNFINISHED_SUFFIX, NULL),
                         .buffer = g_byte_array_append (g_byte_array_new (), (const guint8 *) JOURNAL_SIGNATURE,
                                                        JOURNAL_START),
                         .size = JOURNAL_START,
                         .committed = JOURNAL_START,
                         .pixels = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
                         .entries = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
                         .parts = g_hash_table_new (g_int64_hash, g_int64_equal),
                         .held = g_ptr_array_new_with_free_func (part_unref),
                         .lender = lender ? anim_doc_ref (lender) : NULL,
                         .lendable = g_hash_table_new (NULL, NULL) };
  if (lender)
    list_lendable (lender, file->lendable);
  file->fd = make_folder (folder) ? open (file->path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
  if (file->fd < 0)
    {
      anim_fail_errno (error, folder, errno);
      return NULL;
    }
  flock (file->fd, LOCK_EX);
  return g_steal_pointer (&file);
}

void
journal_file_free (JournalFile *file)
{
  if (file->fd >= 0 && !file->in_place)
    unlink (file->path);
  if (file->fd >= 0)
    close (file->fd);
  g_ptr_array_unref (file->held);
  g_hash_table_unref (file->parts);
  g_hash_table_unref (file->pixels);
  g_hash_table_unref (file->entries);
  g_hash_table_unref (file->lendable);
  g_clear_pointer (&file->doc, anim_doc_unref);
  g_clear_pointer (&file->lender, anim_doc_unref);
  g_byte_array_unref (file->buffer);
  g_clear_error (&file->error);
  g_free (file->path);
  g_free (file);
}

gboolean
journal_file_add_surface (JournalFile *file, AnimSurface *surface, GError **error)
{
  store_surface (file, surface);
  return check (file, error);
}

gboolean
journal_file_sync (JournalFile *file, GError **error)
{
  struct stat status;

  flush (file);
  if (!file->error && (fdatasync (file->fd) != 0 || fstat (file->fd, &status) != 0))
    fail (file, errno);
  else if (!file->error && status.st_nlink == 0) /* someone has cleared the folder */
    fail (file, ENOENT);
  return check (file, error);
}

static void
write_origin (xmlNode *root, const AnimOrigin *origin)
{
  if (!origin->path)
    return;

  xmlNode *node = anim_xml_add (root, "origin");
  g_autofree char *path = g_canonicalize_filename (origin->path, NULL);
  g_autofree char *stamp = g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GUINT64_FORMAT,
                                            origin->stamp.size, origin->stamp.modified, origin->stamp.device);

  native_write_path (node, "path", path);
  anim_xml_set_text (node, "stamp", stamp);
  anim_xml_set_number (node, "native", origin->is_native);
}

gboolean
journal_file_commit (JournalFile *file, const AnimJournalState *state, GError **error)
{
  g_autoptr (AnimDoc) earlier = file->doc;
  g_autoptr (GPtrArray) earlier_parts = file->held;
  g_autoptr (GByteArray) record = g_byte_array_new ();
  JournalCommit commit = { file->committed, g_get_real_time () / G_USEC_PER_SEC };

  file->doc = anim_doc_ref (state->doc);
  file->held = g_ptr_array_new_with_free_func (part_unref);

  g_autoptr (xmlDoc) xml = native_write_document (&file->writer, state->doc, state->cursor);

  write_origin (xmlDocGetRootElement (xml), &state->origin);
  anim_xml_set_number (xmlDocGetRootElement (xml), "drawings", anim_layer_count_drawings (state->doc->root));
  g_byte_array_append (record, (const guint8 *) &commit, sizeof commit);
  append_xml (record, xmlDocGetRootElement (xml));
  append (file, JOURNAL_COMMIT, record->data, record->len);
  if (!file->borrows) /* and now never will, so the origin may change */
    g_hash_table_remove_all (file->lendable);
  file->committed = file->size;
  return journal_file_sync (file, error);
}

gboolean
journal_file_put_in_place (JournalFile *file, const char *path, int *out_lock, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int lock = fcntl (file->fd, F_DUPFD_CLOEXEC, 0);

  if (lock < 0 || rename (file->path, path) != 0)
    {
      fail (file, errno);
      if (lock >= 0)
        close (lock);
      return check (file, error);
    }
  *out_lock = lock;
  file->in_place = TRUE;
  g_free (file->path);
  file->path = g_strdup (path);
  if (!anim_disk_sync_folder (folder))
    fail (file, errno);
  return check (file, error);
}

gint64
journal_file_get_size (JournalFile *file)
{
  return file->size;
}

gboolean
journal_file_borrows (JournalFile *file)
{
  return file->borrows;
}
