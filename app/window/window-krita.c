/* Exporting the shot as a Krita document. It is not a save: the shot keeps its name, and stays modified. */
#include "io/format.h"
#include "widgets/file-chooser.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

typedef struct
{
  PbWindow *window;
  AnimDoc *doc;
  AnimCursor cursor;
  char *path;
  gboolean only_if_new; /* nobody has agreed to replacing a file of this name */
  GPtrArray *notes;
} Exporting;

static void start_exporting (PbWindow *self, const char *path, gboolean only_if_new);

static void
exporting_free (gpointer data)
{
  Exporting *job = data;

  anim_doc_unref (job->doc);
  g_ptr_array_unref (job->notes);
  g_free (job->path);
  g_free (job);
}

static gboolean
write_file (gpointer data, AnimProgress *progress, GError **error)
{
  Exporting *job = data;

  return (!job->only_if_new || pb_file_check_new (job->path, error))
         && anim_format_kra.translate (job->doc, job->cursor, job->path, job->notes, progress, error);
}

static void
on_replace (GObject *dialog, const char *response, PbWindow *self)
{
  start_exporting (self, g_object_get_data (dialog, "path"), FALSE);
}

static void
on_written (gpointer data, const GError *error)
{
  Exporting *job = data;
  g_autofree char *name = g_filename_display_basename (job->path);
  g_autofree char *done = g_strdup_printf (_ ("Exported “%s”"), name);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    g_signal_connect_object (pb_file_ask_to_replace (GTK_WINDOW (job->window), job->path), "response::replace",
                             G_CALLBACK (on_replace), job->window, 0);
  else if (error)
    pb_window_show_error (job->window, _ ("Could Not Export"), error);
  else if (job->notes->len > 0)
    pb_window_show_list (job->window, _ ("Exported with Changes"),
                         _ ("Krita lacks some things that the shot uses. The shot itself is as it was."),
                         job->notes);
  else
    pb_window_toast (job->window, done);
}

static const PbJobKind export_job = { N_ ("Exporting"), write_file, on_written, exporting_free };

static void
start_exporting (PbWindow *self, const char *path, gboolean only_if_new)
{
  Exporting job = { self,
                    anim_doc_ref (pb_editor_get_doc (self->editor)),
                    pb_editor_get_cursor (self->editor),
                    g_strdup (path),
                    only_if_new,
                    g_ptr_array_new_with_free_func (g_free) };

  pb_jobs_start (self->jobs, &export_job, g_memdup2 (&job, sizeof job));
}

static void
on_chosen (const char *path, gpointer window)
{
  g_autofree char *full = pb_file_dup_with_extension (path, anim_format_kra.extension);

  if (full)
    start_exporting (window, full, !g_str_equal (full, path));
}

void
pb_window_export_krita (PbWindow *self)
{
  pb_window_choose_target (self, _ ("Export for Krita"), &anim_format_kra, on_chosen);
}

gboolean
pb_window_is_exporting_krita (PbWindow *self)
{
  return pb_jobs_find (self->jobs, &export_job) != NULL;
}
