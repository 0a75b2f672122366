#include "base/error.h"
#include "base/text.h"
#include "io/cels/cel-reader.h"
#include "io/clips/clip-format.h"
#include "io/json.h"
#include "io/oca/oca.h"
#include "io/text-file.h"

#include <glib/gi18n-lib.h>

#define HEAD_BYTES 65536 /* in which a member that only OCA has must come */
#define MAX_META_BYTES ((gsize) 1 << 20)

typedef struct
{
  CelReader reader;
  int end;              /* the file's endTime */
  gboolean end_is_seen; /* as Krita's exporter means it */
} Reading;

static gboolean
is_description (const char *path)
{
  g_autofree char *head = anim_text_file_peek (path, HEAD_BYTES);

  return head[strspn (head, " \t\r\n")] == '{' && !g_str_has_suffix (path, "_meta.json")
         && (strstr (head, "\"ocaVersion\"")
             || (strstr (head, "\"frameNumber\"") && strstr (head, "\"fileName\""))
             || (anim_path_has_extension (path, "oca") && !anim_clip_format_recognise (path)));
}

/* A folder may have been renamed, but a description of its own name comes first. */
static char *
find_description (const char *folder)
{
  g_autofree char *full = g_canonicalize_filename (folder, NULL);
  g_autofree char *own = g_path_get_basename (full);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  char *found = NULL;

  for (const char *name = NULL; dir && (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      gboolean suits = anim_path_has_extension (name, "oca") || anim_path_has_extension (name, "json");

      if (!suits || name[0] == '.' || !is_description (path))
        continue;
      if (!found || g_str_equal (name, own) || strcmp (path, found) < 0)
        {
          g_free (found);
          found = g_steal_pointer (&path);
        }
      if (g_str_equal (name, own))
        break;
    }
  return found;
}

gboolean
oca_recognise (const AnimInput *input)
{
  g_autofree char *found = input->is_folder ? find_description (input->path) : NULL;

  if (input->is_folder)
    return found || anim_path_has_extension (input->path, "oca");
  return !input->zip && is_description (input->path);
}

static AnimLiteralTree *
read_json (const char *path, gsize limit, GError **error)
{
  g_autofree char *text = anim_text_file_read (path, limit, error);

  return text ? anim_json_parse (text, error) : NULL;
}

static gboolean
is_from_krita (const AnimLiteral *root, const char *path)
{
  g_autofree char *stem = g_strdup (path);
  char *dot = strrchr (stem, '.');

  if (dot)
    *dot = '\0';

  g_autofree char *meta_path = g_strconcat (stem, "_meta.json", NULL);
  g_autoptr (AnimLiteralTree) meta = read_json (meta_path, MAX_META_BYTES, NULL);
  g_autoptr (GError) ignored = NULL;
  const char *program = anim_json_text (meta ? &meta->root : NULL, "originApp",
                                        anim_json_text (root, "originApp", "", &ignored), &ignored);

  return g_ascii_strcasecmp (program, "krita") == 0;
}

static int
read_frame_number (const AnimLiteral *object, const char *member, int fallback, int highest, GError **error)
{
  return anim_nearest (anim_json_number (object, member, fallback, -ANIM_MAX_FRAME, highest, error));
}

/* Where the corner of a picture of that size lies. A frame with no place of its own is where its layer is. */
static AnimPoint
find_corner (Reading *job, const AnimLiteral *layer, const AnimLiteral *frame, double width, double height)
{
  double middle[2] = { job->reader.doc->width / 2.0, job->reader.doc->height / 2.0 };

  anim_json_numbers (layer, "position", middle, 2, ANIM_MAX_COORDINATE, &job->reader.error);
  anim_json_numbers (frame, "position", middle, 2, ANIM_MAX_COORDINATE, &job->reader.error);
  return (AnimPoint){ middle[0] - width / 2, middle[1] - height / 2 };
}

static double
read_opacity (const AnimLiteral *object, GError **error)
{
  return CLAMP (anim_json_number (object, "opacity", 1, -G_MAXINT, G_MAXINT, error), 0, 1);
}

static void
read_frame (Reading *job, const AnimLiteral *layer, const AnimLiteral *frame, gboolean animated,
            GArray *entries)
{
  GError **error = &job->reader.error;
  CelEntry entry = { .frame = animated ? read_frame_number (frame, "frameNumber", 0, ANIM_MAX_FRAME, error) : 0,
                     .name = anim_json_text (frame, "name", "", error),
                     .wanted = anim_json_text (frame, "fileName", "", error),
                     .opacity = read_opacity (frame, error) };

  if (!*error && *entry.wanted && !g_str_equal (entry.name, OCA_BLANK))
    entry.file = cel_files_get (job->reader.files, entry.wanted, error);
  if (entry.file)
    entry.corner = find_corner (job, layer, frame, entry.file->width, entry.file->height);
  g_array_append_val (entries, entry);
}

/* A drawing that runs out before the end of the shot is followed by a blank. These come first in the list, so
 * that they give way to any frame that starts there. */
static void
add_endings (Reading *job, GPtrArray *frames, GArray *entries)
{
  GError **error = &job->reader.error;

  for (guint i = 0; i < frames->len; i++)
    {
      int start = read_frame_number (frames->pdata[i], "frameNumber", 0, ANIM_MAX_FRAME, error);
      int duration = read_frame_number (frames->pdata[i], "duration", 0, ANIM_MAX_FRAME + 1, error);
      int next = i + 1 < frames->len
                     ? read_frame_number (frames->pdata[i + 1], "frameNumber", 0, ANIM_MAX_FRAME, error)
                     : job->end;

      job->end_is_seen |= start == job->end && duration == 0;
      if (duration > 0 && start + duration < MIN (next, job->end))
        g_array_append_vals (entries, &(CelEntry){ start + duration }, 1);
    }
}

static int
compare_frames (gconstpointer a, gconstpointer b)
{
  g_autoptr (GError) ignored = NULL;

  return read_frame_number (*(const AnimLiteral *const *) a, "frameNumber", 0, ANIM_MAX_FRAME, &ignored)
         - read_frame_number (*(const AnimLiteral *const *) b, "frameNumber", 0, ANIM_MAX_FRAME, &ignored);
}

static void
read_drawings (Reading *job, const AnimLiteral *object, GPtrArray *frames, AnimLayerDraft *layer)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (CelEntry));
  gboolean animated = anim_json_switch (object, "animated", FALSE, &job->reader.error) || frames->len > 1;

  if (!cel_reader_count_in_keys (&job->reader, frames->len))
    return;
  g_ptr_array_sort (frames, compare_frames);
  if (animated)
    add_endings (job, frames, entries);
  for (guint i = 0; i < frames->len; i++)
    read_frame (job, object, frames->pdata[i], animated, entries);
  if (!job->reader.error)
    cel_reader_fill_layer (&job->reader, layer, entries, animated);
}

static void
read_style (Reading *job, const AnimLiteral *object, AnimLayerDraft *layer)
{
  GError **error = &job->reader.error;
  gboolean visible = anim_json_switch (object, "visible", TRUE, error);
  gboolean is_reference = anim_json_switch (object, "reference", FALSE, error);
  const char *blend = anim_json_text (object, "blendingMode", "normal", error);
  double label = anim_json_number (object, "label", 0, -G_MAXINT, G_MAXINT, error);

  if (visible && is_reference)
    anim_opened_warn (job->reader.opened, _ ("“%s” is only for reference, so it is hidden"), layer->name);
  anim_layer_draft_set_number (layer, ANIM_PARAM_VISIBLE, visible && !is_reference);
  anim_layer_draft_set_number (layer, ANIM_PARAM_OPACITY, 100 * read_opacity (object, error));
  anim_layer_draft_set_number (layer, ANIM_PARAM_INHERIT_ALPHA,
                               anim_json_switch (object, "inheritAlpha", FALSE, error));
  anim_layer_draft_set_number (layer, ANIM_PARAM_LABEL, label <= ANIM_MAX_LABEL ? floor (label) : 0);
  cel_reader_set_blend (&job->reader, layer, g_str_equal (blend, "linear_dodge") ? "add" : blend,
                        oca_name_blend);
}

static void read_layers (Reading *job, const AnimLiteral *owner, const char *member, AnimLayerDraft *parent,
                         int depth);

static void
read_layer (Reading *job, const AnimLiteral *object, AnimLayerDraft *parent, int depth)
{
  GError **error = &job->reader.error;
  const char *name = anim_json_text (object, "name", "", error);
  const char *type = anim_json_text (object, "type", "paintlayer", error);
  g_autoptr (GPtrArray) frames = anim_json_objects (object, "frames", error);
  const char *only = frames->len == 1 ? anim_json_text (frames->pdata[0], "fileName", "", error) : "";
  gboolean is_group = g_ascii_strcasecmp (type, "grouplayer") == 0;
  gboolean is_svg = !is_group && anim_path_has_extension (only, "svg");

  if (!is_group && frames->len == 0 && g_ascii_strcasecmp (type, "paintlayer") != 0)
    {
      anim_opened_warn (job->reader.opened, _ ("“%s” is left out: layers of the type “%s” are not supported"),
                        name, type);
      return;
    }

  AnimLayerDraft *layer =
      is_svg ? cel_reader_add_svg (&job->reader, parent, name, only, depth)
             : cel_reader_add_layer (&job->reader, parent, is_group ? &anim_kind_group : &anim_kind_paint, name,
                                     depth);

  if (!layer)
    return;
  read_style (job, object, layer);
  if (is_group)
    {
      anim_layer_draft_set_number (layer, ANIM_GROUP_PARAM_PASS_THROUGH,
                                   anim_json_switch (object, "passThrough", FALSE, error));
      read_layers (job, object, "childLayers", layer, depth + 1);
    }
  else if (!is_svg)
    read_drawings (job, object, frames, layer);
  if (*error && !is_group)
    g_prefix_error (error, _ ("The layer “%s”: "), layer->name);
}

static void
read_layers (Reading *job, const AnimLiteral *owner, const char *member, AnimLayerDraft *parent, int depth)
{
  g_autoptr (GPtrArray) objects = anim_json_objects (owner, member, &job->reader.error);

  for (guint i = 0; i < objects->len && !job->reader.error; i++)
    read_layer (job, objects->pdata[i], parent, depth);
}

/* A float stands for the simplest rate that it is close to. */
static void
read_rate (Reading *job, const AnimLiteral *root)
{
  double fps = anim_json_number (root, "frameRate", 24, 0.001, ANIM_MAX_FPS, &job->reader.error);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.3f", fps);
  for (int den = 1001; den >= 1; den--)
    if (fabs (fps * den - round (fps * den)) < 1e-9 && den % 10 != 0 && den % 25 != 0)
      g_snprintf (text, sizeof text, "%.0f/%d", fps * den, den);
  if (!job->reader.error)
    anim_rate_parse (text, &job->reader.doc->rate, &job->reader.error);
}

static void
read_shot (Reading *job, const AnimLiteral *root)
{
  GError **error = &job->reader.error;
  AnimDocDraft *doc = job->reader.doc;
  int start = read_frame_number (root, "startTime", 0, ANIM_MAX_FRAME, error);
  double colour[4] = { 0, 0, 0, 0 };

  job->end = read_frame_number (root, "endTime", ANIM_MAX_FRAME + 1, ANIM_MAX_FRAME + 1, error);
  doc->width = (int) anim_json_number (root, "width", 0, 1, ANIM_MAX_CANVAS, error);
  doc->height = (int) anim_json_number (root, "height", 0, 1, ANIM_MAX_CANVAS, error);
  doc->deep = g_ascii_strcasecmp (anim_json_text (root, "colorDepth", "U8", error), "U8") != 0;
  anim_json_numbers (root, "backgroundColor", colour, 4, G_MAXINT, error);
  doc->background = anim_pixel_from_colour ((AnimColour){ colour[0], colour[1], colour[2], colour[3] });
  read_rate (job, root);
  if (!*error && (doc->width == 0 || doc->height == 0 || !anim_literal_get (root, "endTime")))
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("An OCA needs a “width”, a “height” and an “endTime”"));
  if (start < 0)
    anim_opened_warn (job->reader.opened, "%s", _ ("The frames before frame 0 are left out"));
  read_layers (job, root, "layers", job->reader.root, 0);
  start = MAX (start, 0);
  anim_doc_draft_set_range (doc, start, CLAMP (job->end - !job->end_is_seen, start, ANIM_MAX_FRAME));
}

gboolean
oca_read (const AnimInput *input, AnimOpened *opened, GError **error)
{
  g_autofree char *path = input->is_folder ? find_description (input->path) : g_strdup (input->path);

  if (!path)
    return anim_fail (error, ANIM_ERROR_DAMAGED,
                      _ ("The folder holds no .oca or .json file that describes an OCA"));

  g_autoptr (AnimLiteralTree) tree = read_json (path, ANIM_MAX_XML_BYTES, error);

  if (!tree)
    return FALSE;

  Reading job = { cel_reader_begin (path, NULL, opened), .end_is_seen = is_from_krita (&tree->root, path) };

  read_shot (&job, &tree->root);
  return cel_reader_end (&job.reader, error);
}
