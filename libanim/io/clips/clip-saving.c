/* Which files a save of clips writes, and where. */
#include "io/clips/clip-writer.h"

#include "base/atomic-file.h"
#include "base/error.h"
#include "base/text.h"
#include "io/clips/motion.h"
#include "io/text-file.h"

#include <glib/gi18n-lib.h>
#include <sys/stat.h>

static void
add_file (GPtrArray *files, const char *name, GBytes *bytes)
{
  g_ptr_array_add (files, anim_source_file_new (name, bytes));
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
