/* A sprite sheet: a PNG with each different picture once, on a grid, and JSON as Aseprite writes it. The sheet
 * is compressed a row of pictures at a time. */
#include "base/error.h"
#include "base/parallel.h"
#include "base/path.h"
#include "io/export/export-frames.h"
#include "media/png-writer.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <xxhash.h>

/* A picture on the sheet. */
typedef struct
{
  int frame;    /* the first that shows it */
  int n_frames; /* that do */
} Cell;

/* A hold, or the part of one between two markers. */
typedef struct
{
  int frame, cell;
} Entry;

typedef struct
{
  const AnimExportPart *part;
  ExportFrames *frames;
  GArray *cells, *entries;
  AnimRect crop; /* of each picture */
  int padding, columns;
  int width, height;
  AnimRect drawn; /* in any picture, when trimming */
} Sheet;

static gboolean
fail (const Sheet *sheet, GError **error)
{
  anim_error_name_file (error, sheet->part->job.path);
  return FALSE;
}

static int
count_fitting (const Sheet *sheet, int side)
{
  return (ANIM_MAX_CANVAS + sheet->padding) / (side + sheet->padding);
}

/* As near to a square as fits, unless told otherwise. */
static gboolean
lay_out (Sheet *sheet, GError **error)
{
  int count = (int) sheet->cells->len;
  int asked = anim_export_get_option (&sheet->part->job, ANIM_EXPORT_COLUMNS);
  int most_columns = count_fitting (sheet, sheet->crop.width);
  int most_rows = count_fitting (sheet, sheet->crop.height);
  int square = (int) ceil (sqrt ((double) count * sheet->crop.height / sheet->crop.width));
  int columns = MIN (asked > 0 ? asked : MIN (MAX (square, (count - 1) / most_rows + 1), most_columns), count);
  int rows = (count - 1) / columns + 1;

  if (columns > most_columns || rows > most_rows)
    {
      anim_fail (
          error, ANIM_ERROR_LIMIT,
          _ ("%d or more different pictures of %d × %d do not fit a sheet of %d pixels a side. Export fewer frames, or a smaller size"),
          count, sheet->crop.width, sheet->crop.height, ANIM_MAX_CANVAS);
      return fail (sheet, error);
    }
  sheet->columns = asked > 0 ? columns : (count - 1) / rows + 1;
  sheet->width = sheet->columns * (sheet->crop.width + sheet->padding) - sheet->padding;
  sheet->height = rows * (sheet->crop.height + sheet->padding) - sheet->padding;
  return TRUE;
}

static guint
count_markers (AnimDoc *doc, int frame)
{
  return anim_doc_count_markers (doc, anim_doc_time_of (doc, frame));
}

static guint64
hash_pixels (const AnimRows *rows)
{
  return XXH3_64bits (rows->data, rows->height * rows->stride);
}

/* cells_by_key knows a picture by its plan's key and by its pixels, since copies of a drawing have two plans.
 */
static int
find_cell (Sheet *sheet, GHashTable *cells_by_key, int frame, GError **error)
{
  const AnimExport *job = &sheet->part->job;
  guint64 key = export_frames_find_key (sheet->frames, frame);
  int cell = GPOINTER_TO_INT (g_hash_table_lookup (cells_by_key, &key)) - 1;
  const AnimRows *rows =
      cell < 0 ? export_frames_draw (sheet->frames, frame, anim_parallel_threads (job->threads), error) : NULL;

  if (!rows)
    return cell;

  guint64 hash = hash_pixels (rows);

  cell = GPOINTER_TO_INT (g_hash_table_lookup (cells_by_key, &hash)) - 1;
  if (cell < 0)
    {
      cell = (int) sheet->cells->len;
      g_array_append_vals (sheet->cells, &(Cell){ frame }, 1);
      g_hash_table_insert (cells_by_key, g_memdup2 (&hash, sizeof hash), GINT_TO_POINTER (cell + 1));
      if (anim_export_get_option (job, ANIM_EXPORT_TRIM))
        {
          sheet->drawn = anim_rect_unite (sheet->drawn, anim_rows_find_difference (rows, NULL));
          sheet->crop = sheet->drawn.width > 0 ? sheet->drawn : (AnimRect){ 0, 0, 1, 1 };
        }
    }
  g_hash_table_insert (cells_by_key, g_memdup2 (&key, sizeof key), GINT_TO_POINTER (cell + 1));
  return lay_out (sheet, error) ? cell : -1;
}

static gboolean
find_entries (Sheet *sheet, GError **error)
{
  const AnimExportPart *part = sheet->part;
  g_autoptr (GHashTable) cells_by_key = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  int before = -1;

  for (int frame = part->job.first_frame; frame <= part->job.last_frame; frame++)
    {
      int cell =
          anim_progress_check (part->progress, error) ? find_cell (sheet, cells_by_key, frame, error) : -1;

      if (cell < 0)
        return FALSE;
      g_array_index (sheet->cells, Cell, cell).n_frames++;
      if (cell != before || count_markers (part->doc, frame) != count_markers (part->doc, frame - 1))
        g_array_append_vals (sheet->entries, &(Entry){ frame, cell }, 1);
      before = cell;
      if (sheet->entries->len > ANIM_MAX_SPRITES)
        {
          anim_fail (error, ANIM_ERROR_LIMIT, _ ("A sprite sheet can list at most %d frames"),
                     ANIM_MAX_SPRITES);
          return fail (sheet, error);
        }
      anim_progress_advance (part->progress, 1);
    }
  return TRUE;
}

static const AnimRows *
draw_cell (Sheet *sheet, guint index, GError **error)
{
  const Cell *cell = &g_array_index (sheet->cells, Cell, index);

  anim_progress_advance (sheet->part->progress, cell->n_frames);
  return export_frames_draw (sheet->frames, cell->frame, anim_parallel_threads (sheet->part->job.threads),
                             error);
}

static AnimRect
place_cell (const Sheet *sheet, int index)
{
  return (AnimRect){ index % sheet->columns * (sheet->crop.width + sheet->padding),
                     index / sheet->columns * (sheet->crop.height + sheet->padding), sheet->crop.width,
                     sheet->crop.height };
}

static GBytes *
picture_new (Sheet *sheet, GError **error)
{
  gboolean smallest = anim_export_get_option (&sheet->part->job, ANIM_EXPORT_SMALLEST);
  g_autoptr (AnimPngWriter) writer = anim_png_writer_new (sheet->width, sheet->height, FALSE, FALSE,
                                                          smallest ? ANIM_PNG_SMALLEST : ANIM_PNG_USUAL,
                                                          anim_profile_get_icc (sheet->part->doc->profile));
  AnimRows strip = anim_rows_new (sheet->width, sheet->crop.height + sheet->padding, FALSE);
  g_autofree guint8 *owned = strip.data;

  for (int i = 0; i < (int) sheet->cells->len; i++)
    {
      const AnimRows *rows = draw_cell (sheet, i, error);
      AnimRect place = place_cell (sheet, i);

      if (!rows)
        return NULL;

      AnimRows from = anim_rows_part (rows, sheet->crop);
      AnimRows to = anim_rows_part (&strip, (AnimRect){ place.x, 0, place.width, place.height });

      anim_rows_copy (&to, &from);
      if ((i + 1) % sheet->columns == 0 || i + 1 == (int) sheet->cells->len)
        {
          strip.height = MIN (strip.height, sheet->height - place.y);
          anim_png_writer_add (writer, &strip);
          memset (strip.data, 0, strip.height * strip.stride);
        }
    }
  return anim_png_writer_finish (writer);
}

static void
set_rectangle (JsonObject *object, const char *name, AnimRect area, gboolean placed)
{
  JsonObject *rectangle = json_object_new ();

  if (placed)
    {
      json_object_set_int_member (rectangle, "x", area.x);
      json_object_set_int_member (rectangle, "y", area.y);
    }
  json_object_set_int_member (rectangle, "w", area.width);
  json_object_set_int_member (rectangle, "h", area.height);
  json_object_set_object_member (object, name, rectangle);
}

/* From the start to an entry, or to the end. */
static gint64
milliseconds_until (const Sheet *sheet, guint entry)
{
  const AnimExport *job = &sheet->part->job;
  int frame =
      entry < sheet->entries->len ? g_array_index (sheet->entries, Entry, entry).frame : job->last_frame + 1;

  return export_count_ticks (frame - job->first_frame, sheet->part->doc->rate, 1000);
}

static JsonArray *
list_frames (const Sheet *sheet)
{
  const AnimExport *job = &sheet->part->job;
  g_autofree char *stem = anim_path_dup_display_stem (job->path);
  JsonArray *frames = json_array_new ();

  for (guint i = 0; i < sheet->entries->len; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s %u", stem, i);
      JsonObject *frame = json_object_new ();

      json_object_set_string_member (frame, "filename", name);
      set_rectangle (frame, "frame", place_cell (sheet, g_array_index (sheet->entries, Entry, i).cell), TRUE);
      json_object_set_boolean_member (frame, "rotated", FALSE);
      json_object_set_boolean_member (frame, "trimmed",
                                      sheet->crop.width < job->width || sheet->crop.height < job->height);
      set_rectangle (frame, "spriteSourceSize", sheet->crop, TRUE);
      set_rectangle (frame, "sourceSize", (AnimRect){ 0, 0, job->width, job->height }, FALSE);
      json_object_set_int_member (frame, "duration",
                                  milliseconds_until (sheet, i + 1) - milliseconds_until (sheet, i));
      json_array_add_object_element (frames, frame);
    }
  return frames;
}

/* Each runs from a marker to the next. */
static JsonArray *
list_tags (const Sheet *sheet)
{
  AnimDoc *doc = sheet->part->doc;
  JsonArray *tags = json_array_new ();
  JsonObject *tag = NULL;
  guint before = 0;

  for (guint i = 0; i < sheet->entries->len; i++)
    {
      guint passed = count_markers (doc, g_array_index (sheet->entries, Entry, i).frame);

      if (passed > before)
        {
          tag = json_object_new ();
          json_object_set_string_member (tag, "name",
                                         g_array_index (doc->markers, AnimMarker, passed - 1).name);
          json_object_set_int_member (tag, "from", i);
          json_object_set_int_member (tag, "to", i);
          json_object_set_string_member (tag, "direction", "forward");
          json_array_add_object_element (tags, tag);
        }
      else if (tag)
        json_object_set_int_member (tag, "to", i);
      before = passed;
    }
  return tags;
}

static GBytes *
json_new (const Sheet *sheet, const char *picture_path)
{
  g_autofree char *picture_name = g_filename_display_basename (picture_path);
  g_autoptr (JsonObject) root = json_object_new ();
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), root);
  JsonObject *meta = json_object_new ();

  json_object_set_array_member (root, "frames", list_frames (sheet));
  json_object_set_object_member (root, "meta", meta);
  json_object_set_string_member (meta, "app", "Pegbar");
  json_object_set_string_member (meta, "version", PEGBAR_VERSION);
  json_object_set_string_member (meta, "image", picture_name);
  json_object_set_string_member (meta, "format", "RGBA8888");
  set_rectangle (meta, "size", (AnimRect){ 0, 0, sheet->width, sheet->height }, FALSE);
  json_object_set_string_member (meta, "scale", "1");
  json_object_set_array_member (meta, "frameTags", list_tags (sheet));

  g_autofree char *text = json_to_string (node, TRUE);
  GString *line = g_string_append_c (g_string_new (text), '\n');

  /* json-glib 1.6 leaves this one control character, which a file's name can hold, unescaped. */
  g_string_replace (line, "\x1f", "\\u001f", 0);
  return g_string_free_to_bytes (line);
}

static gboolean
run (const AnimExportPart *part, GError **error)
{
  const AnimExport *job = &part->job;
  g_autoptr (ExportFrames) frames = export_frames_new (part, EXPORT_OWN_SPACE, FALSE);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (Cell));
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  Sheet sheet = { part,
                  frames,
                  cells,
                  entries,
                  { 0, 0, job->width, job->height },
                  anim_export_get_option (job, ANIM_EXPORT_PADDING),
                  1 };

  if (!find_entries (&sheet, error))
    return FALSE;

  g_autofree char *picture_path = export_dup_with_extension (job->path, "png");
  g_autofree char *json_path = export_dup_with_extension (job->path, "json");
  g_autoptr (GBytes) picture = picture_new (&sheet, error);
  g_autoptr (GBytes) json = json_new (&sheet, picture_path);
  g_autoptr (AnimAtomicFile) picture_file = picture ? export_write_file (picture_path, picture, error) : NULL;
  g_autoptr (AnimAtomicFile) json_file = picture_file ? export_write_file (json_path, json, error) : NULL;

  return json_file && export_part_take_file (part, g_steal_pointer (&picture_file), error)
         && export_part_take_file (part, g_steal_pointer (&json_file), error);
}

const AnimExporter anim_exporter_sheet = { "sheet",
                                           N_ ("Sprite sheet (PNG and JSON)"),
                                           "json",
                                           "png",
                                           .options = PICTURE_OPTIONS | ANIM_EXPORT_BIT (COLUMNS)
                                                      | ANIM_EXPORT_BIT (PADDING) | ANIM_EXPORT_BIT (TRIM)
                                                      | ANIM_EXPORT_BIT (SMALLEST),
                                           .largest_side = ANIM_MAX_CANVAS,
                                           .has_alpha = TRUE,
                                           .run = run };
