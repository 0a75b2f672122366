#include "base/error.h"
#include "base/path.h"
#include "io/cels/cel-reader.h"
#include "io/json.h"
#include "io/text-file.h"
#include "io/xdts/xdts-cels.h"
#include "io/xdts/xdts.h"

#include <glib/gi18n-lib.h>

#define HEAD_BYTES 256

/* For a sheet with no cels to take its size from. */
#define USUAL_WIDTH 1920
#define USUAL_HEIGHT 1080

typedef struct
{
  int number;
  char *name;
  GArray *entries;     /* CelEntry */
  GHashTable *missing; /* a CelFile for each value that has no file */
} Column;

typedef struct
{
  CelReader reader;
  const char *stem;
  GStringChunk *texts;
  GPtrArray *columns;
  int width, height; /* of the largest cel */
  gboolean has_marks;
} Reading;

static void
column_free (gpointer data)
{
  Column *column = data;

  g_hash_table_unref (column->missing);
  g_array_unref (column->entries);
  g_free (column->name);
  g_free (column);
}

static const char *
skip_heading (const char *text)
{
  const char *start = text + strspn (text, " \t\r\n");

  return g_ascii_strncasecmp (start, XDTS_HEADING, strlen (XDTS_HEADING)) == 0 ? start + strlen (XDTS_HEADING)
                                                                               : NULL;
}

static gboolean
recognise (const AnimInput *input)
{
  g_autofree char *head = input->zip || input->is_folder ? NULL : anim_text_file_peek (input->path, HEAD_BYTES);

  return head && skip_heading (head);
}

static int
read_int (Reading *job, const AnimLiteral *object, const char *member, int lowest, int highest)
{
  return (int) anim_json_number (object, member, 0, lowest, highest, &job->reader.error);
}

static void
find_cel (Reading *job, Column *column, XdtsCels *cels, CelEntry *entry)
{
  const char *name = xdts_cels_find (cels, entry->name);

  if (!name)
    {
      if (!g_hash_table_contains (column->missing, entry->name))
        g_hash_table_insert (column->missing, (gpointer) entry->name, g_new0 (CelFile, 1));
      entry->file = g_hash_table_lookup (column->missing, entry->name);
      return;
    }
  entry->wanted = g_string_chunk_insert_const (job->texts, name);
  entry->file = cel_files_get (job->reader.files, name, &job->reader.error);
  job->width = MAX (job->width, entry->file ? entry->file->width : 0);
  job->height = MAX (job->height, entry->file ? entry->file->height : 0);
}

static void
read_entry (Reading *job, Column *column, XdtsCels *cels, const AnimLiteral *object)
{
  GError **error = &job->reader.error;
  g_autoptr (GPtrArray) data = anim_json_objects (object, "data", error);
  g_autoptr (GPtrArray) values = anim_json_texts (data->len > 0 ? data->pdata[0] : NULL, "values", error);
  CelEntry entry = { read_int (job, object, "frame", -ANIM_MAX_FRAME, ANIM_MAX_FRAME), .opacity = 1 };

  if (*error || values->len == 0)
    return;
  entry.name = g_string_chunk_insert_const (job->texts, values->pdata[0]);
  job->has_marks |= g_str_has_prefix (entry.name, "SYMBOL_TICK");
  if (*entry.name && !g_str_has_prefix (entry.name, "SYMBOL_"))
    find_cel (job, column, cels, &entry);
  if (entry.file || g_str_equal (entry.name, XDTS_BLANK))
    g_array_append_val (column->entries, entry);
}

static void
read_track (Reading *job, const AnimLiteral *track, GPtrArray *names)
{
  g_autoptr (GPtrArray) frames = anim_json_objects (track, "frames", &job->reader.error);
  int number = read_int (job, track, "trackNo", 0, ANIM_MAX_LAYERS - 1);
  Column *column = g_new (Column, 1);

  *column = (Column){ number,
                      (guint) number < names->len && *(char *) names->pdata[number]
                          ? g_strdup (names->pdata[number])
                          : g_strdup_printf (_ ("Column %d"), number + 1),
                      g_array_new (FALSE, FALSE, sizeof (CelEntry)),
                      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free) };
  g_ptr_array_add (job->columns, column);

  g_autoptr (XdtsCels) cels = xdts_cels_new (job->reader.files, job->stem, column->name);

  cel_reader_count_in_keys (&job->reader, frames->len);
  for (guint i = 0; i < frames->len && !job->reader.error; i++)
    read_entry (job, column, cels, frames->pdata[i]);
  if (job->reader.error)
    g_prefix_error (&job->reader.error, _ ("The column “%s”: "), column->name);
}

static GPtrArray *
read_column_names (Reading *job, const AnimLiteral *table)
{
  g_autoptr (GPtrArray) headers = anim_json_objects (table, "timeTableHeaders", &job->reader.error);
  const AnimLiteral *of_cels = NULL;

  for (guint i = 0; i < headers->len && !of_cels; i++)
    if (read_int (job, headers->pdata[i], "fieldId", 0, G_MAXINT) == XDTS_CELS_FIELD)
      of_cels = headers->pdata[i];
  return anim_json_texts (of_cels, "names", &job->reader.error);
}

static void
warn_of_field (Reading *job, int id)
{
  if (id == 3)
    anim_opened_warn (job->reader.opened, "%s", _ ("The dialogue column is left out"));
  else if (id == 5)
    anim_opened_warn (job->reader.opened, "%s", _ ("The camera column is left out"));
  else
    anim_opened_warn (job->reader.opened, _ ("The columns of field %d are left out"), id);
}

static void
read_table (Reading *job, const AnimLiteral *table)
{
  GError **error = &job->reader.error;
  g_autoptr (GPtrArray) names = read_column_names (job, table);
  g_autoptr (GPtrArray) fields = anim_json_objects (table, "fields", error);
  int duration = read_int (job, table, "duration", 0, ANIM_MAX_FRAME + 1);

  anim_doc_draft_set_range (job->reader.doc, 0, MAX (duration - 1, 0));
  for (guint i = 0; i < fields->len; i++)
    {
      g_autoptr (GPtrArray) tracks = anim_json_objects (fields->pdata[i], "tracks", error);
      int id = read_int (job, fields->pdata[i], "fieldId", 0, G_MAXINT);

      if (id != XDTS_CELS_FIELD && tracks->len > 0)
        warn_of_field (job, id);
      if (id == XDTS_CELS_FIELD && job->columns->len + tracks->len > ANIM_MAX_LAYERS && !*error)
        anim_fail (error, ANIM_ERROR_LIMIT, _ ("A shot can have at most %d layers"), ANIM_MAX_LAYERS);
      for (guint k = 0; id == XDTS_CELS_FIELD && k < tracks->len && !*error; k++)
        read_track (job, tracks->pdata[k], names);
    }
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(Column *const *) a)->number - (*(Column *const *) b)->number;
}

/* Cels of other sizes are centred, as on a peg bar. */
static void
add_column (Reading *job, const Column *column)
{
  AnimDoc *doc = job->reader.doc;
  AnimLayerDraft *layer =
      cel_reader_add_layer (&job->reader, job->reader.root, &anim_kind_paint, column->name, 0);

  for (guint i = 0; i < column->entries->len; i++)
    {
      CelEntry *entry = &g_array_index (column->entries, CelEntry, i);

      if (entry->file && entry->file->surface)
        entry->corner = (AnimPoint){ floor ((doc->width - entry->file->width) / 2.0),
                                     floor ((doc->height - entry->file->height) / 2.0) };
    }
  if (layer)
    cel_reader_fill_layer (&job->reader, layer, column->entries, TRUE);
}

static void
read_sheet (Reading *job, const AnimLiteral *root)
{
  GError **error = &job->reader.error;
  AnimOpened *opened = job->reader.opened;
  g_autoptr (GPtrArray) tables = anim_json_objects (root, "timeTables", error);

  if (tables->len > 0)
    read_table (job, tables->pdata[0]);
  else if (!*error)
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The sheet holds no time table"));
  if (*error || (job->width > 0 && !anim_doc_check_size (job->width, job->height, error)))
    return;
  job->reader.doc->width = job->width > 0 ? job->width : USUAL_WIDTH;
  job->reader.doc->height = job->width > 0 ? job->height : USUAL_HEIGHT;
  if (job->width == 0)
    anim_opened_warn (opened, _ ("No cels were found in the sheet’s folder, so the canvas is %d × %d"),
                      USUAL_WIDTH, USUAL_HEIGHT);
  if (tables->len > 1)
    anim_opened_warn (opened, _ ("Only the first of the sheet’s %u time tables is read"), tables->len);
  if (job->has_marks)
    anim_opened_warn (opened, "%s", _ ("The in-between marks are left out, and the drawings before them hold"));
  g_ptr_array_sort (job->columns, compare_numbers);
  for (guint i = 0; i < job->columns->len; i++)
    add_column (job, job->columns->pdata[i]);
}

static gboolean
read_shot (const AnimInput *input, AnimOpened *opened, GError **error)
{
  g_autofree char *text = anim_text_file_read (input->path, ANIM_MAX_XML_BYTES, error);
  const char *json = text ? skip_heading (text) : NULL;
  g_autoptr (AnimLiteralTree) tree = text ? anim_json_parse (json ? json : text, error) : NULL;

  if (!tree)
    return FALSE;

  g_autofree char *stem = anim_path_dup_display_stem (input->path);
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1024);
  g_autoptr (GPtrArray) columns = g_ptr_array_new_with_free_func (column_free);
  Reading job = { cel_reader_begin (input->path, NULL, opened), stem, texts, columns };

  job.reader.doc->rate = (AnimRate){ XDTS_USUAL_FPS, 1 };
  opened->has_no_rate = TRUE;
  read_sheet (&job, &tree->root);
  return cel_reader_end (&job.reader, error);
}

const AnimFormat anim_format_xdts = { "xdts",    N_ ("XDTS exposure sheet"), "xdts", recognise,
                                      read_shot, .translate = xdts_write };
