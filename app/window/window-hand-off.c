/* Exporting the shot in another program's format. It is not a save: the shot keeps its name, and stays
 * modified. */
#include "io/format.h"
#include "widgets/file-chooser.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *action;
  const AnimFormat *format;
  const char *title; /* untranslated, as is lack */
  const char *lack;
} Target;

static const Target targets[] = {
  { "export-krita", &anim_format_kra, N_ ("Export for Krita"),
    N_ ("Krita lacks some things that the shot uses. The shot itself is as it was.") },
  { "export-oca", &anim_format_oca, N_ ("Export as OCA"),
    N_ ("OCA lacks some things that the shot uses. The shot itself is as it was.") },
  { "export-xdts", &anim_format_xdts, N_ ("Export as XDTS"),
    N_ ("An XDTS sheet holds only cels and their timing. The shot itself is as it was.") },
  { "export-openraster", &anim_format_ora, N_ ("Export the Frame as OpenRaster"),
    N_ ("OpenRaster lacks some things that the shot uses. The shot itself is as it was.") },
};

#define TARGET "pb-hand-off-target"

typedef struct
{
  PbWindow *window;
  const Target *target;
  AnimDoc *doc;
  AnimCursor cursor;
  char *path;
  gboolean only_if_new; /* nobody has agreed to replacing a file of this name */
  GPtrArray *notes;
} Exporting;

static void start_exporting (PbWindow *self, const Target *target, const char *path, gboolean only_if_new);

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
         && job->target->format->translate (job->doc, job->cursor, job->path, job->notes, progress, error);
}

static void
on_replace (GObject *dialog, const char *response, PbWindow *self)
{
  start_exporting (self, g_object_get_data (dialog, TARGET), g_object_get_data (dialog, "path"), FALSE);
}

static void
on_written (gpointer data, const GError *error)
{
  Exporting *job = data;
  g_autofree char *name = g_filename_display_basename (job->path);
  g_autofree char *done = g_strdup_printf (_ ("Exported “%s”"), name);
  AnimOrigin origin = *pb_editor_get_origin (job->window->editor);

  if (!error && g_strcmp0 (origin.path, job->path) == 0) /* it is no longer the file that was opened */
    pb_editor_set_origin (job->window->editor, &(AnimOrigin){ origin.path, .lacks_work = origin.lacks_work });
  pb_origin_watcher_set_paused (job->window->origin_watcher, FALSE);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    {
      GtkWindow *dialog = pb_file_ask_to_replace (GTK_WINDOW (job->window), job->path);

      g_object_set_data (G_OBJECT (dialog), TARGET, (gpointer) job->target);
      g_signal_connect_object (dialog, "response::replace", G_CALLBACK (on_replace), job->window, 0);
    }
  else if (error)
    pb_window_show_error (job->window, _ ("Could Not Export"), error);
  else if (job->notes->len > 0)
    pb_window_show_list (job->window, _ ("Exported with Changes"), _ (job->target->lack), job->notes);
  else
    pb_window_toast (job->window, done);
}

static const PbJobKind export_job = { N_ ("Exporting"), write_file, on_written, exporting_free };

static void
start_exporting (PbWindow *self, const Target *target, const char *path, gboolean only_if_new)
{
  Exporting job = { self,
                    target,
                    anim_doc_ref (pb_editor_get_shot (self->editor)),
                    pb_editor_get_shot_cursor (self->editor),
                    g_strdup (path),
                    only_if_new,
                    g_ptr_array_new_with_free_func (g_free) };

  pb_origin_watcher_set_paused (self->origin_watcher, TRUE);
  pb_jobs_start (self->jobs, &export_job, g_memdup2 (&job, sizeof job));
}

static void
on_chosen (const char *path, gpointer window)
{
  const Target *target = g_object_get_data (window, TARGET);
  g_autofree char *full = pb_file_dup_with_extension (path, target->format->extension);

  if (full)
    start_exporting (window, target, full, !g_str_equal (full, path));
}

static void
ask_for_name (GSimpleAction *action, GVariant *unused, gpointer window)
{
  const Target *target = targets;

  while (!g_str_equal (target->action, g_action_get_name (G_ACTION (action))))
    target++;
  if (pb_file_chooser_is_showing (window))
    return;
  g_object_set_data (window, TARGET, (gpointer) target);
  pb_window_choose_target (window, _ (target->title), target->format, on_chosen);
}

void
pb_window_add_hand_offs (PbWindow *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (self), &(GActionEntry){ targets[i].action, ask_for_name }, 1,
                                     self);
}

gboolean
pb_window_is_handing_off (PbWindow *self)
{
  return pb_jobs_find (self->jobs, &export_job) != NULL;
}
