#include "dialogs/export-dialog.h"

#include "base/error.h"
#include "base/identity.h"
#include "base/path.h"
#include "dialogs/export-form.h"
#include "editor/editor-file.h"
#include "io/export/export.h"
#include "widgets/file-chooser.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#define UPDATE_MILLISECONDS 100

typedef enum
{
  REPLACE_NOTHING,
  REPLACE_OWN, /* what the last export wrote */
  REPLACE_ANY,
} Replacing;

struct _PbExportDialog
{
  AdwWindow parent_instance;

  PbEditor *editor;
  PbJobs *jobs;
  PbJob *job;
  guint timer;
  int n_frames;          /* of that job */
  gboolean job_is_stale; /* its document has been closed */
  Replacing replacing;   /* for the export that is about to start */
  char *own_shot;        /* the name that the document had when it wrote them; may be NULL */
  GHashTable *own_files; /* as stamp_file gives them; never changed once it is here */

  PbExportForm *form;
  GtkWidget *export, *cancel;
  GtkLabel *summary;
  GtkProgressBar *progress;
};

typedef struct
{
  PbExportDialog *dialog;
  AnimDoc *doc;
  AnimExportSettings *settings;
  char *shot_name;
  Replacing replacing;
  GHashTable *own_files, *written;

  int n_existing;
  char *first_existing, *leftover;
} Exporting;

G_DEFINE_FINAL_TYPE (PbExportDialog, pb_export_dialog, ADW_TYPE_WINDOW)

static guint ended_signal;

static void start (PbExportDialog *self, Replacing replacing);

static gboolean
gather_names (const char *path, gpointer names)
{
  g_ptr_array_add (names, g_filename_display_basename (path));
  return ((GPtrArray *) names)->len < 3;
}

static char *
describe (AnimDoc *doc, const AnimExport *job)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  int count = anim_export_count_frames (job);

  anim_export_list_files (doc, job, gather_names, names);

  g_autofree char *files = names->len == 2 ? g_strjoin (", ", names->pdata[0], names->pdata[1], NULL)
                                           : g_strconcat (names->pdata[0], names->len > 1 ? ", …" : "", NULL);

  if (job->exporter->largest_side == 0)
    return g_strdup_printf (ngettext ("%d frame of sound to %s", "%d frames of sound to %s", (gulong) count),
                            count, files);
  if (anim_export_get_option (job, ANIM_EXPORT_PASSES) && job->exporter->is_sequence)
    return g_strdup_printf (ngettext ("%d frame of %d × %d to %s in a folder for each layer",
                                      "%d frames of %d × %d to %s in a folder for each layer", (gulong) count),
                            count, job->width, job->height, files);
  return g_strdup_printf (ngettext ("%d frame of %d × %d to %s", "%d frames of %d × %d to %s", (gulong) count),
                          count, job->width, job->height, files);
}

static void
say (PbExportDialog *self, const char *text, gboolean is_error)
{
  gtk_label_set_text (self->summary, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->summary),
                              (const char *[]){ is_error ? "error" : "dim-label", NULL });
}

static void
update_summary (PbExportDialog *self)
{
  AnimDoc *doc = pb_editor_get_shot (self->editor);
  g_autoptr (AnimExportSettings) settings = pb_export_form_dup_settings (self->form);
  g_autoptr (GError) error = NULL;
  AnimExport job = anim_export_from_settings (doc, settings);
  g_autofree char *summary =
      anim_export_check (doc, &job, &error) ? describe (doc, &job) : g_strdup (error->message);

  if (!self->timer)
    say (self, summary, error != NULL);
  gtk_widget_set_sensitive (self->export, !error && !self->job);
  gtk_widget_set_sensitive (GTK_WIDGET (self->form), !self->job);
  gtk_widget_set_opacity (GTK_WIDGET (self->progress), self->job != NULL);
}

static void
exporting_free (gpointer data)
{
  Exporting *exporting = data;

  g_object_unref (exporting->dialog);
  anim_doc_unref (exporting->doc);
  anim_export_settings_unref (exporting->settings);
  g_hash_table_unref (exporting->own_files);
  g_hash_table_unref (exporting->written);
  g_free (exporting->shot_name);
  g_free (exporting->first_existing);
  g_free (exporting->leftover);
  g_free (exporting);
}

/* A number that changes when the file does, or NULL if there is none. */
static gpointer
stamp_file (const char *path)
{
  struct stat status;

  if (stat (path, &status) != 0)
    return NULL;

  guint64 key = anim_key_mix (anim_key_mix (g_str_hash (path), status.st_ino), status.st_size);

  return GSIZE_TO_POINTER (anim_key_mix (anim_key_mix (key, status.st_mtim.tv_sec), status.st_mtim.tv_nsec)
                           | 1);
}

static gboolean
count_existing (const char *path, gpointer data)
{
  Exporting *exporting = data;
  gpointer stamp = stamp_file (path);

  if (stamp && !(exporting->replacing == REPLACE_OWN && g_hash_table_contains (exporting->own_files, stamp))
      && exporting->n_existing++ == 0)
    exporting->first_existing = g_filename_display_basename (path);
  return TRUE;
}

static gboolean
note_written (const char *path, gpointer written)
{
  g_hash_table_add (written, stamp_file (path));
  return TRUE;
}

static gboolean
write_files (gpointer data, AnimProgress *progress, GError **error)
{
  Exporting *exporting = data;
  AnimExport job = anim_export_from_settings (exporting->doc, exporting->settings);

  job.shot_name = exporting->shot_name;
  if (!anim_export_check (exporting->doc, &job, error))
    return FALSE;
  if (exporting->replacing != REPLACE_ANY)
    anim_export_list_files (exporting->doc, &job, count_existing, exporting);

  int more = exporting->n_existing - 1;

  if (more == 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("“%s” already exists."), exporting->first_existing);
  else if (more > 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 ngettext ("“%s” and %d more file already exist.", "“%s” and %d more files already exist.",
                           (gulong) more),
                 exporting->first_existing, more);
  exporting->leftover = anim_export_dup_leftover (exporting->doc, &job);
  return more < 0 && anim_export_run (exporting->doc, &job, progress, error)
         && anim_export_list_files (exporting->doc, &job, note_written, exporting->written);
}

static void
on_replace (PbExportDialog *self)
{
  start (self, REPLACE_ANY);
}

static void
ask_to_replace (PbExportDialog *self, const char *body)
{
  GtkWindow *parent = gtk_widget_get_visible (GTK_WIDGET (self))
                          ? GTK_WINDOW (self)
                          : gtk_window_get_transient_for (GTK_WINDOW (self));
  GtkWindow *question = pb_replace_dialog_new (parent, body);

  g_signal_connect_object (question, "response::replace", G_CALLBACK (on_replace), self, G_CONNECT_SWAPPED);
  gtk_window_present (question);
}

static void
succeed (PbExportDialog *self, const Exporting *exporting)
{
  AnimExport job = anim_export_from_settings (exporting->doc, exporting->settings);
  g_autofree char *what = describe (exporting->doc, &job);
  g_autofree char *message =
      exporting->leftover ? g_strdup_printf (
          _ ("Exported %s. “%s” and any later files are from an earlier export."), what, exporting->leftover)
                          : g_strdup_printf (_ ("Exported %s"), what);

  if (!self->job_is_stale)
    {
      g_free (self->own_shot);
      self->own_shot = g_strdup (exporting->shot_name);
      g_hash_table_unref (self->own_files);
      self->own_files = g_hash_table_ref (exporting->written);
      pb_editor_set_export (self->editor, exporting->settings);
      pb_export_form_recall (self->form);
    }
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  g_signal_emit (self, ended_signal, 0, message, exporting->settings->path);
}

static void
on_done (gpointer data, const GError *error)
{
  Exporting *exporting = data;
  PbExportDialog *self = exporting->dialog;

  self->job = NULL;
  g_clear_handle_id (&self->timer, g_source_remove);
  update_summary (self);
  if (!error)
    succeed (self, exporting);
  else if (g_error_matches (error, ANIM_ERROR, ANIM_ERROR_CANCELLED))
    g_signal_emit (self, ended_signal, 0, _ ("Export cancelled"), NULL);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS) && !self->job_is_stale)
    ask_to_replace (self, error->message);
  else
    {
      g_autofree char *text = g_strdup_printf (_ ("Could not export. %s"), error->message);

      pb_export_dialog_present (self);
      say (self, text, TRUE);
    }
}

static const PbJobKind export_job = { N_ ("Exporting"), write_files, on_done, exporting_free };

static gboolean
update_progress (gpointer dialog)
{
  PbExportDialog *self = dialog;
  int done = 0;
  int total = 0;

  anim_progress_get (pb_job_get_progress (self->job), &done, &total);

  double part = (double) done / MAX (total, 1);
  g_autofree char *text = total == self->n_frames
                              ? g_strdup_printf (_ ("Frame %d of %d. You can go on drawing."), done, total)
                              : g_strdup_printf (_ ("%d%% done. You can go on drawing."), (int) (100 * part));

  say (self, text, FALSE);
  gtk_progress_bar_set_fraction (self->progress, part);
  return G_SOURCE_CONTINUE;
}

static void
start_now (PbEditor *editor, gpointer dialog)
{
  PbExportDialog *self = dialog;

  if (self->job || !gtk_window_get_transient_for (dialog))
    return;

  g_autofree char *name = pb_editor_dup_name (editor);
  Exporting exporting = { g_object_ref (self),
                          anim_doc_ref (pb_editor_get_shot (editor)),
                          pb_export_form_dup_settings (self->form),
                          anim_path_dup_display_stem (name),
                          self->replacing,
                          g_hash_table_ref (self->own_files),
                          g_hash_table_new (NULL, NULL) };
  AnimExport job = anim_export_from_settings (exporting.doc, exporting.settings);

  if (exporting.replacing == REPLACE_OWN && g_strcmp0 (self->own_shot, exporting.shot_name) != 0)
    exporting.replacing = REPLACE_NOTHING; /* those are another version's */
  self->n_frames = anim_export_count_frames (&job);
  self->job_is_stale = FALSE;
  self->job = pb_jobs_start (self->jobs, &export_job, g_memdup2 (&exporting, sizeof exporting));
  self->timer = g_timeout_add (UPDATE_MILLISECONDS, update_progress, self);
  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_widget_grab_focus (self->cancel);
  update_summary (self);
}

static void
start (PbExportDialog *self, Replacing replacing)
{
  self->replacing = replacing;
  pb_editor_when_free (self->editor, start_now, g_object_ref (self), g_object_unref);
}

static void
on_export (PbExportDialog *self)
{
  pb_export_form_settle (self->form);
  if (gtk_widget_get_sensitive (self->export))
    start (self, REPLACE_NOTHING);
}

static void
on_cancel (PbExportDialog *self)
{
  if (self->job)
    anim_progress_cancel (pb_job_get_progress (self->job));
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
follow_document (PbExportDialog *self, guint changes)
{
  self->job_is_stale |= (changes & PB_CHANGE_LOADED) != 0;
}

void
pb_export_dialog_present (PbExportDialog *self)
{
  update_summary (self);
  gtk_window_present (GTK_WINDOW (self));
  pb_export_form_focus_path (self->form);
}

void
pb_export_dialog_repeat (PbExportDialog *self)
{
  AnimExportSettings *last = pb_editor_get_export (self->editor);

  if (!self->job && last)
    pb_export_form_recall (self->form);

  g_autoptr (AnimExportSettings) shown = pb_export_form_dup_settings (self->form);

  /* They differ if this machine lacks the encoder. */
  if (!self->job && anim_export_settings_equal (shown, last))
    start (self, REPLACE_OWN);
  else
    pb_export_dialog_present (self);
}

gboolean
pb_export_dialog_is_running (PbExportDialog *self)
{
  return self->job != NULL;
}

/* The window that owned the jobs has gone, and has cancelled ours. */
static void
on_parent_changed (PbExportDialog *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
}

static void
pb_export_dialog_finalize (GObject *object)
{
  PbExportDialog *self = PB_EXPORT_DIALOG (object);

  g_hash_table_unref (self->own_files);
  g_free (self->own_shot);
  g_object_unref (self->editor);
  G_OBJECT_CLASS (pb_export_dialog_parent_class)->finalize (object);
}

static void
pb_export_dialog_class_init (PbExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = pb_export_dialog_finalize;
  ended_signal = g_signal_new ("ended", PB_TYPE_EXPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  g_type_ensure (PB_TYPE_EXPORT_FORM);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/pegbar/Pegbar/ui/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, form);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, export);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, cancel);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, progress);
  gtk_widget_class_bind_template_callback (widget_class, update_summary);
  gtk_widget_class_bind_template_callback (widget_class, on_export);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
}

static void
pb_export_dialog_init (PbExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->own_files = g_hash_table_new (NULL, NULL);
}

GtkWindow *
pb_export_dialog_new (GtkWindow *parent, PbEditor *editor, PbJobs *jobs)
{
  PbExportDialog *self = g_object_new (PB_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

  self->editor = g_object_ref (editor);
  self->jobs = jobs;
  g_signal_connect_object (editor, "changed", G_CALLBACK (follow_document), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::transient-for", G_CALLBACK (on_parent_changed), NULL);
  pb_export_form_set_editor (self->form, editor);
  return GTK_WINDOW (self);
}
