/* Opens a journal as a document: its last whole commit, with the runs that it refers to put back in place. */
#include "base/error.h"
#include "io/journal/journal-private.h"
#include "io/text-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#define REFERENCE "<part at=\""
#define REFERENCE_END "\"/>"

/* Lists within lists, and runs within runs. */
#define MAX_DEPTH 2000

/* A damaged file could refer to one run again and again. */
#define MAX_REFERENCES 4000000

typedef struct
{
  NativeReader reader;
  const AnimOpenOptions *options;
  int fd;
  GString *xml;
  int n_references;
  GHashTable *tiles, *maps; /* by offset, so that they are shared as they were */

  AnimOrigin *origin;
  GHashTable *lent; /* AnimDrawing by id; NULL until one is borrowed */
  AnimOpened *lender;
} Recovery;

static gboolean
starts_with (const char *path, const char *text)
{
  g_autoptr (GBytes) start = anim_file_read_start (path, strlen (text), NULL);

  return start && g_str_equal (g_bytes_get_data (start, NULL), text);
}

static gboolean
recognise (const AnimInput *input)
{
  return !input->zip && !input->is_folder && starts_with (input->path, JOURNAL_SIGNATURE_STEM);
}

static gboolean
fail_damaged (GError **error)
{
  return *error ? FALSE : anim_fail (error, ANIM_ERROR_DAMAGED, _ ("A record of the journal is damaged"));
}

static gboolean expand (Recovery *self, GBytes *text, gint64 offset, int depth, GError **error);

/* A run lies before whatever refers to it. */
static gboolean
expand_reference (Recovery *self, gint64 part, gint64 from, int depth, GError **error)
{
  g_autoptr (GBytes) text = part < from ? journal_read_record (self->fd, part, JOURNAL_PART) : NULL;

  if (++self->n_references > MAX_REFERENCES || depth > MAX_DEPTH || self->xml->len > ANIM_MAX_XML_BYTES)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("The shot has too many keys and drawings for one file"));
  if (text)
    return expand (self, text, part, depth + 1, error);
  fail_damaged (error);
  return anim_damage_absorb (self->reader.damage, error, _ ("Some layers, keys or settings are lost"));
}

static gboolean
expand (Recovery *self, GBytes *text, gint64 offset, int depth, GError **error)
{
  g_autofree char *own = g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
  char *at = own;

  for (char *found = NULL; at && (found = strstr (at, REFERENCE));)
    {
      g_string_append_len (self->xml, at, found - at);

      gint64 part = g_ascii_strtoll (found + strlen (REFERENCE), &at, 10);

      if (strncmp (at, REFERENCE_END, strlen (REFERENCE_END)) != 0)
        return fail_damaged (error);
      at += strlen (REFERENCE_END);
      if (!expand_reference (self, part, offset, depth, error))
        return FALSE;
    }
  g_string_append (self->xml, at ? at : "");
  return TRUE;
}

static GBytes *
read_entry (NativeReader *reader, const char *name, gsize limit, GError **error)
{
  g_autoptr (GBytes) bytes =
      journal_read_record (((Recovery *) reader)->fd, g_ascii_strtoll (name, NULL, 10), JOURNAL_ENTRY);

  if (bytes && g_bytes_get_size (bytes) <= limit)
    return g_steal_pointer (&bytes);
  fail_damaged (error);
  return NULL;
}

/* Lends it, or gives NULL. */
static AnimTile *
read_tile (Recovery *self, const JournalPlacement *place)
{
  const int far = ANIM_MAX_COORDINATE / ANIM_TILE_SIZE;
  AnimTile *tile = g_hash_table_lookup (self->tiles, &place->tile);

  if (place->column < -far || place->column > far || place->row < -far || place->row > far)
    return NULL;

  g_autoptr (GBytes) bytes = tile ? NULL : journal_read_record (self->fd, place->tile, JOURNAL_TILE);

  if (bytes)
    g_hash_table_insert (self->tiles, g_memdup2 (&place->tile, sizeof place->tile),
                         tile = anim_tile_new_encoded (bytes, NULL, NULL));
  return tile;
}

/* All of it is read now, since the journal is about to be replaced. Lends the map. */
static AnimTileMap *
read_map (Recovery *self, gint64 offset, const char *label, GError **error)
{
  AnimTileMap *map = g_hash_table_lookup (self->maps, &offset);

  if (map)
    return map;

  g_autoptr (GBytes) record = journal_read_record (self->fd, offset, JOURNAL_SURFACE);
  g_autoptr (GArray) placed = anim_tile_changes_new ();
  guint count = record ? (guint) (g_bytes_get_size (record) / sizeof (JournalPlacement)) : 0;

  for (guint i = 0; i < MIN (count, ANIM_MAX_TILES); i++)
    {
      const JournalPlacement *place = g_bytes_get_region (record, sizeof *place, i * sizeof *place, 1);
      AnimTile *tile = read_tile (self, place);

      if (tile)
        anim_tile_changes_take (placed, place->column, place->row, anim_tile_ref (tile));
    }
  if (self->reader.damage && (!record || placed->len < count))
    native_tell_of_lost_tiles (self->reader.damage, label, count - placed->len, count);
  else if (!record || placed->len < count)
    fail_damaged (error);
  anim_parcels_wait ();
  map = anim_tile_map_new (NULL, placed);
  g_hash_table_insert (self->maps, g_memdup2 (&offset, sizeof offset), (gpointer) map);
  return map;
}

/* A save may have made the file that was borrowed from the backup. */
static AnimOpened *
open_lender (const Recovery *self)
{
  g_autofree char *backup = self->origin->path ? anim_path_dup_backup (self->origin->path) : NULL;
  const char *const paths[] = { self->origin->path, backup };

  for (gsize i = 0; backup && i < G_N_ELEMENTS (paths); i++)
    if (anim_stamp_equal (anim_stamp_of_path (paths[i]), self->origin->stamp) && starts_with (paths[i], "PK"))
      return anim_open_with (paths[i], self->options, NULL);
  return NULL;
}

static AnimSurface *
borrow (Recovery *self, AnimId id, AnimPixel default_pixel, const char *label, GError **error)
{
  if (!self->lent)
    {
      self->lender = open_lender (self);
      self->lent = self->lender ? anim_doc_index_drawings (self->lender->doc) : g_hash_table_new (NULL, NULL);
    }

  AnimDrawing *drawing = g_hash_table_lookup (self->lent, GUINT_TO_POINTER (id));

  if (drawing)
    return anim_surface_ref (drawing->surface);
  if (!*error)
    anim_fail (error, ANIM_ERROR_DAMAGED,
               _ ("It had not been copied yet from the shot’s file, which has since changed or gone"));
  anim_damage_absorb (self->reader.damage, error, _ ("%s is empty"), label);
  return anim_surface_new (default_pixel, NULL);
}

static AnimSurface *
read_surface (NativeReader *reader, const xmlNode *node, AnimPixel default_pixel, const char *label,
              GError **error)
{
  Recovery *self = (Recovery *) reader;
  AnimId lent = (AnimId) anim_xml_int (node, "borrowed", ANIM_NO_ID, 0, G_MAXINT, error);
  gint64 offset = (gint64) anim_xml_number (node, "surface", 0, error);

  if (*error || !anim_progress_check (self->options->progress, error))
    return NULL;
  if (lent != ANIM_NO_ID)
    return borrow (self, lent, default_pixel, label, error);
  return anim_surface_new (default_pixel, offset != 0 ? read_map (self, offset, label, error) : NULL);
}

static void
read_origin (const xmlNode *root, AnimOrigin *out_origin)
{
  const xmlNode *node = anim_xml_child (root, "origin");
  g_autofree char *path = g_uri_unescape_string (anim_xml_text (node, "path", NULL), NULL);
  char *stamp = (char *) anim_xml_text (node, "stamp", "");
  AnimOrigin origin = { path, .is_native = path && g_str_equal (anim_xml_text (node, "native", ""), "1"),
                        .lacks_work = TRUE };

  origin.stamp.size = g_ascii_strtoll (stamp, &stamp, 10);
  origin.stamp.modified = g_ascii_strtoll (stamp, &stamp, 10);
  origin.stamp.device = g_ascii_strtoull (stamp, NULL, 10);
  anim_origin_set (out_origin, &origin);
}

/* Gives its XML. */
static GBytes *
read_commit (int fd, gint64 *out_offset, gint64 *out_time, GError **error)
{
  char signature[JOURNAL_START];

  if (anim_disk_read (fd, signature, sizeof signature, 0) == sizeof signature
      && memcmp (signature, JOURNAL_SIGNATURE, sizeof signature) != 0)
    {
      anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This journal is from a newer Pegbar"));
      return NULL;
    }

  g_autoptr (GBytes) record = journal_read_record (fd, *out_offset = journal_find_commit (fd), JOURNAL_COMMIT);
  const JournalCommit *commit = record ? g_bytes_get_region (record, sizeof *commit, 0, 1) : NULL;

  if (!commit)
    {
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The journal holds no whole edit"));
      return NULL;
    }
  *out_time = commit->time;
  return g_bytes_new_from_bytes (record, sizeof *commit, g_bytes_get_size (record) - sizeof *commit);
}

void
journal_read_heading (AnimLeftover *leftover)
{
  g_autoptr (GBytes) text = read_commit (leftover->lock, &(gint64){ 0 }, &leftover->time, NULL);
  g_autoptr (xmlDoc) xml = text ? anim_xml_parse (text, NATIVE_DOCUMENT, NULL) : NULL;
  const xmlNode *root = xml ? xmlDocGetRootElement (xml) : NULL;
  g_autoptr (GError) error = NULL;
  AnimOrigin origin = { 0 };

  read_origin (root, &origin);

  AnimStamp now = origin.path ? anim_stamp_of_path (origin.path) : origin.stamp;

  leftover->source = origin.path;
  leftover->is_stale =
      anim_stamp_exists (origin.stamp) && anim_stamp_exists (now) && !anim_stamp_equal (now, origin.stamp);
  leftover->width = anim_xml_int (root, "width", 0, 0, ANIM_MAX_CANVAS, &error);
  leftover->height = anim_xml_int (root, "height", 0, 0, ANIM_MAX_CANVAS, &error);
  leftover->n_drawings = anim_xml_int (root, "drawings", 0, 0, G_MAXINT, &error);
}

static void
recover (Recovery *self, AnimOpened *opened, GError **error)
{
  gint64 offset = 0;
  g_autoptr (GBytes) commit = read_commit (self->fd, &offset, &(gint64){ 0 }, error);

  if (!commit || !expand (self, commit, offset, 0, error))
    return;

  g_autoptr (GBytes) text = g_bytes_new_static (self->xml->str, self->xml->len);
  g_autoptr (xmlDoc) xml = anim_xml_parse (text, NATIVE_DOCUMENT, error);

  if (!xml)
    return;
  read_origin (xmlDocGetRootElement (xml), self->origin);
  self->reader.version = native_read_version (xmlDocGetRootElement (xml), NULL, error);
  if (!*error)
    native_read_document (&self->reader, xmlDocGetRootElement (xml), opened, error);
}

static gboolean
read_journal (const AnimInput *input, AnimOpened *opened, GError **error)
{
  g_autoptr (GString) xml = g_string_new (NULL);
  g_autoptr (GHashTable) tiles =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) anim_tile_unref);
  g_autoptr (GHashTable) maps =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) anim_tile_map_unref);
  Recovery self = { .reader = { JOURNAL_BASE_PATH, input->options->damage, 0, read_entry, read_surface },
                    .options = input->options,
                    .fd = open (input->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC),
                    .xml = xml,
                    .tiles = tiles,
                    .maps = maps,
                    .origin = &opened->origin };
  GError *failure = NULL;

  if (self.fd < 0)
    return anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (errno));
  recover (&self, opened, &failure);
  close (self.fd);
  g_clear_pointer (&self.lent, g_hash_table_unref);
  g_clear_pointer (&self.lender, anim_opened_free);
  if (failure)
    g_propagate_error (error, failure);
  return failure == NULL;
}

const AnimFormat anim_format_journal = { "journal", N_ ("Recovery journal"), NULL, recognise, read_journal };
