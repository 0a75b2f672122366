/* Importing a lip-sync file onto the current layer. */
#include "dialogs/prompts.h"
#include "io/lip-sync/lip-sync.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

typedef struct
{
  PbWindow *window;
  char *path;
  gboolean asks; /* about the timing, if there is anything to choose */
  AnimLipSyncTiming timing;
  AnimLipSync *file;
} Import;

static void
import_free (gpointer data)
{
  Import *import = data;

  g_clear_pointer (&import->file, anim_lip_sync_free);
  g_free (import->path);
  g_free (import);
}

static gboolean
read_file (gpointer data, AnimProgress *progress, GError **error)
{
  Import *import = data;

  import->file = anim_lip_sync_open (import->path, error);
  return import->file && anim_progress_check (progress, error);
}

static void
expose (PbEditor *editor, gpointer data)
{
  Import *import = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) keys = anim_lip_sync_place (import->file, pb_editor_get_doc (editor),
                                                 pb_editor_get_layer (editor), import->timing, &error);
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(is)"));

  if (!keys)
    {
      pb_window_show_refusal (import->window, error, ANIM_DRAWINGS);
      return;
    }
  for (guint i = 0; i < keys->len; i++)
    g_variant_builder_add (&list, "(is)", g_array_index (keys, AnimNamedKey, i).frame,
                           g_array_index (keys, AnimNamedKey, i).name);
  pb_editor_run_now (editor, "expose-names", g_variant_builder_end (&list));
}

static void
on_read (gpointer data, const GError *error)
{
  Import *import = data;
  PbWindow *window = import->window;
  AnimId sound =
      anim_lip_sync_guess_sound (pb_editor_get_shot (window->editor), import->path, import->timing.frame);

  if (error)
    pb_window_show_error (window, _ ("Could Not Import the Lip Sync"), error);
  else if (import->asks && (sound != ANIM_NO_ID || import->file->counts_frames))
    pb_prompt_for_lip_sync (GTK_WINDOW (window), window->editor, import->path, sound,
                            import->file->counts_frames);
  else
    {
      Import waiting = { window, .timing = import->timing, .file = g_steal_pointer (&import->file) };

      pb_editor_when_free (window->editor, expose, g_memdup2 (&waiting, sizeof waiting), import_free);
    }
}

static void
start_import (Import import)
{
  static const PbJobKind job = { N_ ("Importing lip sync"), read_file, on_read, import_free };

  import.timing.frame = pb_editor_get_cursor (import.window->editor).frame;
  pb_jobs_start (import.window->jobs, &job, g_memdup2 (&import, sizeof import));
}

static void
import_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  Import import = { window };

  g_variant_get (parameter, "(^ayud)", &import.path, &import.timing.sound, &import.timing.fps);
  start_import (import);
}

void
pb_window_import_lip_sync (PbWindow *self, const char *path)
{
  start_import ((Import){ self, g_strdup (path), .asks = TRUE });
}

static void
on_chosen (const char *path, gpointer window)
{
  if (path)
    pb_window_import_lip_sync (window, path);
}

static void
ask_for_file (GSimpleAction *action, GVariant *unused, gpointer window)
{
  PbEditor *editor = PB_WINDOW (window)->editor;
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_autoptr (GError) error = NULL;

  if (!anim_doc_get_drawing_layer (pb_editor_get_doc (editor), pb_editor_get_cursor (editor).layer, &error))
    {
      pb_window_show_refusal (window, error, ANIM_DRAWINGS);
      return;
    }
  gtk_file_filter_set_name (filter, _ ("Papagayo and Rhubarb files"));
  gtk_file_filter_add_suffix (filter, "dat");
  gtk_file_filter_add_suffix (filter, "tsv");
  gtk_file_filter_add_suffix (filter, "txt");
  pb_file_chooser_show (window, _ ("Import Lip Sync"), GTK_FILE_CHOOSER_ACTION_OPEN, filter,
                        pb_editor_get_source (editor), on_chosen, window);
}

void
pb_window_add_lip_sync (PbWindow *self)
{
  static const GActionEntry entries[] = { { "import-lip-sync", ask_for_file },
                                          { "import-lip-sync-file", import_file, "(ayud)" } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
