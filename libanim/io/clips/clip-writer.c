#include "io/clips/clip-writer.h"

#include "base/atomic-file.h"
#include "base/error.h"
#include "base/text.h"
#include "doc/rig-layer.h"
#include "io/clips/motion.h"
#include "io/text-file.h"

#include <glib/gi18n-lib.h>
#include <sys/stat.h>

#define MOST_NOTES 200

static void
add_file (GPtrArray *files, const char *name, GBytes *bytes)
{
  g_ptr_array_add (files, anim_source_file_new (name, bytes));
}

void
anim_clip_writer_put (AnimClipWriter *writer, const char *name, GBytes *bytes)
{
  for (guint i = 0; i < writer->files->len; i++)
    {
      AnimSourceFile *file = writer->files->pdata[i];

      if (!g_str_equal (file->name, name) || g_bytes_equal (file->bytes, bytes))
        continue;
      g_bytes_unref (file->bytes);
      file->bytes = g_bytes_ref (bytes);
    }
}

void
anim_clip_writer_note (AnimClipWriter *writer, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *line =
      anim_text_make_name (writer->notes->len < MOST_NOTES ? text : _ ("There are more changes like these"));

  if (!g_ptr_array_find_with_equal_func (writer->notes, line, g_str_equal, NULL))
    g_ptr_array_add (writer->notes, g_steal_pointer (&line));
}

char *
anim_clip_dup_channel_name (AnimLibrary *library, int clip, const AnimNode *node, int channel)
{
  return g_strdup_printf (_ ("%s of “%s” in “%s”"), _ (anim_node_get_channel (node, channel)->title),
                          node->name, anim_library_get_info (library, clip)->name);
}

GArray *
anim_clip_writer_list_changes (AnimClipWriter *writer, int clip)
{
  AnimLayer *now = anim_library_get_clip (writer->library, clip)->root;
  AnimLayer *before = anim_library_get_info (writer->library, clip)->doc->root;
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (AnimClipChange));

  for (int i = anim_layer_count_children (now) - 1; i >= 0; i--)
    for (int channel = 0; channel < anim_layer_get_child (now, i)->kind->n_own_params; channel++)
      {
        AnimClipChange change = {
          anim_rig_get_node (writer->library->source->rig, ANIM_NODE_OF (anim_layer_get_child (now, i))),
          channel, anim_layer_get_child (before, i)->params[ANIM_CHANNEL_PARAM (channel)].curve,
          anim_layer_get_child (now, i)->params[ANIM_CHANNEL_PARAM (channel)].curve
        };

        if (anim_curve_equal (change.before, change.now))
          continue;

        g_autofree char *name = anim_clip_dup_channel_name (writer->library, clip, change.node, channel);

        g_array_append_val (changes, change);
        if (!change.before || !change.now)
          anim_clip_writer_note (
              writer,
              change.now ? _ ("%s is a new channel") : _ ("%s has no keys left, so the channel is gone"), name);
      }
  return changes;
}

AnimCurve *
anim_clip_writer_fit (AnimClipWriter *writer, AnimCurve *curve, const AnimFitting *fitting, const char *what)
{
  AnimCurve *fitted = anim_curve_fit (curve, fitting);

  if (fitted != curve)
    anim_clip_writer_note (
        writer,
        _ ("%s has a curve that the format lacks. It is written as %d keys, within %.1f%% of its range"), what,
        fitted->n_keys, 100 * ANIM_FIT_TOLERANCE);
  return fitted;
}

static void
event_change_clear (gpointer change)
{
  g_free (((AnimEventChange *) change)->text);
}

static char *
dup_event_key (const AnimMarker *event, gboolean with_time)
{
  g_autofree char *time = with_time ? anim_time_to_string (event->time) : NULL;

  return g_strconcat (event->name, "\n", time, NULL);
}

/* Takes the names of the events that it pairs. */
static void
pair_events (GArray *changes, GArray *before, GArray *now, gboolean unmoved)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);

  for (guint i = 0; i < before->len; i++)
    {
      g_autofree char *key = dup_event_key (&g_array_index (before, AnimMarker, i), unmoved);

      if (!g_hash_table_contains (waiting, key))
        g_hash_table_insert (waiting, g_strdup (key), g_queue_new ());
      if (g_array_index (changes, AnimEventChange, i).is_gone)
        g_queue_push_tail (g_hash_table_lookup (waiting, key), &g_array_index (changes, AnimEventChange, i));
    }
  for (guint i = 0; i < now->len; i++)
    {
      AnimMarker *event = &g_array_index (now, AnimMarker, i);
      g_autofree char *key = event->name ? dup_event_key (event, unmoved) : NULL;
      GQueue *queue = key ? g_hash_table_lookup (waiting, key) : NULL;
      AnimEventChange *change = queue ? g_queue_pop_head (queue) : NULL;

      if (change)
        *change = (AnimEventChange){ change->before, FALSE, event->time, g_steal_pointer (&event->name) };
    }
}

GArray *
anim_library_match_events (AnimLibrary *library, int clip)
{
  g_autoptr (GArray) before = anim_clip_list_events (anim_library_get_info (library, clip)->doc);
  g_autoptr (GArray) now = anim_clip_list_events (anim_library_get_clip (library, clip));
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (AnimEventChange));

  g_array_set_clear_func (changes, event_change_clear);
  for (int i = 0; i < (int) before->len; i++)
    g_array_append_vals (changes, &(AnimEventChange){ i, TRUE, ANIM_TIME_ZERO }, 1);
  pair_events (changes, before, now, TRUE);
  pair_events (changes, before, now, FALSE);
  for (guint i = 0; i < now->len; i++)
    {
      AnimMarker *event = &g_array_index (now, AnimMarker, i);

      if (event->name)
        g_array_append_vals (changes,
                             &(AnimEventChange){ -1, FALSE, event->time, g_steal_pointer (&event->name) }, 1);
    }
  return changes;
}

static GPtrArray *
dup_files (AnimClipWriter writer, GError **error)
{
  AnimLibrary *library = writer.library;
  AnimClipSource *source = library->source;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (anim_source_file_free);
  gboolean edited = source->scene != NULL;

  writer.files = files;
  for (guint i = 0; i < source->files->len; i++)
    add_file (files, ((AnimSourceFile *) source->files->pdata[i])->name,
              ((AnimSourceFile *) source->files->pdata[i])->bytes);
  for (int i = 0; i < anim_library_count_clips (library); i++)
    edited = edited || anim_library_clip_is_edited (library, i);
  if (edited && !source->format->write)
    anim_fail (error, ANIM_ERROR_UNSUPPORTED,
               _ ("Pegbar only reads this format. Choose a clip of it, and save that as an .asset file"));
  else if (!edited || source->format->write (&writer, error))
    return g_steal_pointer (&files);
  anim_error_name_file (error, source->main);
  return NULL;
}

GPtrArray *
anim_library_dup_files (AnimLibrary *library, GPtrArray *notes, GError **error)
{
  return dup_files ((AnimClipWriter){ library, .notes = notes }, error);
}

GPtrArray *
anim_doc_dup_clip_files (AnimDoc *doc, AnimId rig, GPtrArray *notes, GError **error)
{
  AnimLayer *layer = anim_doc_get_layer (doc, rig);

  return dup_files ((AnimClipWriter){ anim_layer_get_library (layer), doc, layer, .notes = notes }, error);
}

/* With its dot, in lower case. */
static char *
dup_extension (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  const char *dot = strrchr (name, '.');

  return g_ascii_strdown (dot ? dot : "", -1);
}

/* The one that a file of that name stands for: the main one, or else the only one of its type that was edited,
 * or else the last of that type. */
static AnimSourceFile *
choose_file (AnimClipSource *source, GPtrArray *files, const char *path)
{
  g_autofree char *wanted = dup_extension (path);
  AnimSourceFile *chosen = NULL;
  int best = 0;

  if (source->scene && anim_path_has_extension (path, source->format->extensions[0]))
    return files->pdata[0]; /* whatever the source's own name was */
  for (guint i = 0; i < files->len; i++)
    {
      AnimSourceFile *file = files->pdata[i];
      g_autofree char *own = dup_extension (file->name);
      gboolean edited = file->bytes != anim_clip_source_get_file (source, file->name);
      int merit = 1 + edited + 2 * g_str_equal (file->name, source->main);

      if (g_str_equal (own, wanted) && merit >= best)
        {
          chosen = file;
          best = merit;
        }
    }
  return chosen;
}

static gboolean
is_there (const char *path, GBytes *bytes)
{
  g_autoptr (GBytes) found = anim_file_read_start (path, g_bytes_get_size (bytes) + 1, NULL);

  return found && g_bytes_equal (found, bytes);
}

/* All but one, which may be NULL. */
static void
plan_folder (GPtrArray *planned, GPtrArray *files, const char *folder, const AnimSourceFile *but)
{
  for (guint i = 0; i < files->len; i++)
    {
      const AnimSourceFile *file = files->pdata[i];
      g_autofree char *path = g_build_filename (folder, file->name, NULL);

      if (file != but && !is_there (path, file->bytes))
        add_file (planned, path, file->bytes);
    }
}

/* A main file takes along those beside it that it needs. Any other file is one part of a pack. */
static void
plan_single (GPtrArray *planned, AnimClipWriter *writer, const AnimSourceFile *chosen, const char *path)
{
  AnimClipSource *source = writer->library->source;
  g_autofree char *folder = g_path_get_dirname (path);

  add_file (planned, path, chosen->bytes);
  if (g_str_equal (chosen->name, source->main) && !source->format->locate)
    {
      plan_folder (planned, writer->files, folder, chosen);
      return;
    }
  for (guint i = 0; i < writer->files->len; i++)
    {
      const AnimSourceFile *file = writer->files->pdata[i];

      if (file != chosen && file->bytes != anim_clip_source_get_file (source, file->name))
        anim_clip_writer_note (
            writer, _ ("The changes to “%s” are not written. Save to a folder to have them too"), file->name);
    }
}

static gboolean
plan_alone (GPtrArray *planned, AnimClipWriter *writer, int clip, const char *path, GError **error)
{
  AnimClipSource *source = writer->library->source;
  g_autoptr (GError) failure = NULL;
  g_autofree char *extension = dup_extension (source->main);
  g_autoptr (GBytes) bytes =
      source->format->write_alone ? source->format->write_alone (writer, clip, path, &failure) : NULL;

  if (bytes)
    add_file (planned, path, bytes);
  else if (failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  else
    anim_fail (error, ANIM_ERROR_USAGE,
               _ ("Clips go back to the format that they came from, so the name must end in %s"), extension);
  return bytes != NULL;
}

GPtrArray *
anim_doc_plan_clip_files (AnimDoc *doc, AnimClipRef ref, const char *path, GPtrArray *notes, GError **error)
{
  AnimLayer *rig = anim_doc_get_layer (doc, ref.rig);
  AnimLibrary *library = anim_layer_get_library (rig);
  AnimClipWriter writer = { library, doc, rig, .notes = notes };
  AnimClipSource *source = library->source;
  g_autoptr (GPtrArray) planned = g_ptr_array_new_with_free_func (anim_source_file_free);
  gboolean is_folder = !path || g_str_has_suffix (path, "/") || g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autofree char *whole = g_canonicalize_filename (path ? path : source->folder, NULL);

  if (!is_folder && !choose_file (source, source->files, whole))
    {
      if (plan_alone (planned, &writer, ref.clip, whole, error))
        return g_steal_pointer (&planned);
      anim_error_name_file (error, path);
      return NULL;
    }

  g_autoptr (GPtrArray) files = writer.files = dup_files (writer, error);

  if (!files)
    return NULL;
  if (is_folder)
    plan_folder (planned, files, whole, NULL);
  else
    plan_single (planned, &writer, choose_file (source, files, whole), whole);
  return g_steal_pointer (&planned);
}

gboolean
anim_rig_layer_check_source_is_kept (AnimLayer *rig,
                                     gboolean (*replaces) (const char *path, gconstpointer data),
                                     gconstpointer data, char **out_path, GError **error)
{
  AnimClipSource *source = anim_layer_get_library (rig)->source;

  for (guint i = 0; i < source->files->len; i++)
    {
      g_autofree char *path =
          g_build_filename (source->folder, ((AnimSourceFile *) source->files->pdata[i])->name, NULL);

      if (!replaces (path, data))
        continue;
      if (out_path)
        *out_path = g_steal_pointer (&path);
      return anim_fail (error, ANIM_ERROR_REFUSED,
                        _ ("The rig “%s” comes from this file, so the export needs another name"), rig->name);
    }
  return TRUE;
}

static gboolean
is_same_file (const char *path, gconstpointer other)
{
  struct stat a, b;

  return stat (path, &a) == 0 && stat (other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static gboolean
check_sources_are_kept (AnimDoc *doc, const char *path, GError **error)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (doc);

  for (guint i = 0; i < rigs->len; i++)
    if (!anim_rig_layer_check_source_is_kept (rigs->pdata[i], is_same_file, path, NULL, error))
      return FALSE;
  return TRUE;
}

GPtrArray *
anim_layer_plan_motion_file (AnimDoc *doc, AnimId layer, const char *path, GPtrArray *notes, GError **error)
{
  g_autoptr (AnimMotion) motion =
      check_sources_are_kept (doc, path, error) ? anim_motion_new (doc, layer, error) : NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *whole = g_canonicalize_filename (path, NULL);

  for (const AnimClipFormat *const *format = anim_clip_formats; motion && *format && !bytes && !failure;
       format++)
    if ((*format)->write_motion)
      bytes = (*format)->write_motion (&(AnimClipWriter){ .notes = notes }, motion, whole, &failure);
  if (bytes)
    {
      GPtrArray *planned = g_ptr_array_new_with_free_func (anim_source_file_free);

      add_file (planned, whole, bytes);
      return planned;
    }
  if (failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (motion)
    anim_fail (error, ANIM_ERROR_USAGE, _ ("For a layer’s motion, the name must end in .glb, .gltf or .asset"));
  anim_error_name_file (error, path);
  return NULL;
}

gboolean
anim_source_files_write (GPtrArray *files, GError **error)
{
  g_autoptr (GPtrArray) written = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_atomic_file_free);

  for (guint i = 0; i < files->len; i++)
    {
      const AnimSourceFile *file = files->pdata[i];
      AnimAtomicFile *new = anim_atomic_file_new (file->name, ANIM_DURABLE, error);

      if (!new)
        return FALSE;
      g_ptr_array_add (written, new);
      if (!anim_atomic_file_write (new, g_bytes_get_data (file->bytes, NULL), g_bytes_get_size (file->bytes),
                                   error)
          || !anim_atomic_file_close (new, error))
        return FALSE;
    }
  for (guint i = 0; i < written->len; i++)
    if (!anim_atomic_file_commit (written->pdata[i], error))
      return FALSE;
  return TRUE;
}
