#include "dialogs/export-dialog.h"

#include "base/error.h"
#include "io/export/export.h"
#include "widgets/file-chooser.h"
#include "widgets/focus.h"

#include <glib/gi18n.h>
#include <math.h>

#define UPDATE_MILLISECONDS 100

struct _PbExportDialog
{
  AdwWindow parent_instance;

  PbEditor *editor;
  PbJobs *jobs;
  GPtrArray *exporters; /* those this machine has */
  PbJob *job;
  guint timer;
  gboolean may_replace;

  char *suggested_stem; /* the document's path, without its extension */
  int first_seen, last_seen, first_number;

  GtkWidget *form, *export, *cancel;
  GtkDropDown *format;
  GtkEditable *path;
  GtkSpinButton *first, *last, *scale;
  GtkCheckButton *pixels;
  GtkLabel *summary;
  GtkProgressBar *progress;
};

typedef struct
{
  PbExportDialog *dialog;
  AnimDoc *doc;
  AnimExport settings; /* owns its path */
  gboolean may_replace;
} Exporting;

G_DEFINE_FINAL_TYPE (PbExportDialog, pb_export_dialog, ADW_TYPE_WINDOW)

static guint ended_signal;

static void start (PbExportDialog *self, gboolean may_replace);

static const AnimExporter *
chosen_exporter (PbExportDialog *self)
{
  return self->exporters->pdata[gtk_drop_down_get_selected (self->format)];
}

/* What was typed, made into a full path with an extension. A relative one is beside the document. */
static char *
dup_path (PbExportDialog *self)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (self->path)));
  g_autofree char *folder = g_path_get_dirname (self->suggested_stem);
  gboolean in_home = g_str_has_prefix (typed, "~/");
  g_autofree char *path = g_canonicalize_filename (*typed ? typed + (in_home ? 2 : 0) : self->suggested_stem,
                                                   in_home ? g_get_home_dir () : folder);
  const AnimExporter *exporter = chosen_exporter (self);

  if (anim_exporter_find (path))
    return g_steal_pointer (&path);
  return g_strconcat (path, exporter->is_sequence && !strchr (strrchr (path, '/'), '#') ? "_####." : ".",
                      exporter->extension, NULL);
}

static AnimExport
read_form (PbExportDialog *self, const char *path)
{
  AnimExport settings = anim_export_default (pb_editor_get_doc (self->editor), path);
  double scale = gtk_spin_button_get_value (self->scale) / 100;

  settings.first_number = self->first_number;
  settings.first_frame = gtk_spin_button_get_value_as_int (self->first) - self->first_number;
  settings.last_frame = gtk_spin_button_get_value_as_int (self->last) - self->first_number;
  settings.width = MAX ((int) lround (settings.width * scale), 1);
  settings.height = MAX ((int) lround (settings.height * scale), 1);
  settings.resample = gtk_check_button_get_active (self->pixels) ? ANIM_RESAMPLE_PIXELS : ANIM_RESAMPLE_SMOOTH;
  return settings;
}

static char *
describe (const AnimExport *settings)
{
  int count = settings->last_frame - settings->first_frame + 1;
  g_autofree char *path = anim_export_get_path (settings, settings->first_frame);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *names =
      g_strconcat (name, count > 1 && anim_exporter_find (path)->is_sequence ? ", …" : "", NULL);

  return g_strdup_printf (ngettext ("%d frame of %d × %d to %s", "%d frames of %d × %d to %s", (gulong) count),
                          count, settings->width, settings->height, names);
}

static void
update_summary (PbExportDialog *self)
{
  if (!self->suggested_stem)
    return;

  g_autofree char *path = dup_path (self);
  g_autoptr (GError) error = NULL;
  AnimExport settings = read_form (self, path);
  g_autofree char *summary =
      anim_export_check (&settings, &error) ? describe (&settings) : g_strdup (error->message);

  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_css_classes (GTK_WIDGET (self->summary),
                              (const char *[]){ error ? "error" : "dim-label", NULL });
  gtk_widget_set_sensitive (self->export, !error && !self->job);
  gtk_widget_set_sensitive (GTK_WIDGET (self->pixels), gtk_spin_button_get_value_as_int (self->scale) != 100);
  gtk_widget_set_sensitive (self->form, !self->job);
  gtk_widget_set_opacity (GTK_WIDGET (self->progress), self->job != NULL);
}

static void
set_path (PbExportDialog *self, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);

  gtk_editable_set_text (self->path, shown);
  gtk_editable_set_position (self->path, -1);
}

/* A sequence gets a folder of its own. */
static void
suggest_path (PbExportDialog *self)
{
  const AnimExporter *exporter = chosen_exporter (self);
  g_autofree char *name = g_path_get_basename (self->suggested_stem);
  g_autofree char *path =
      exporter->is_sequence ? g_strdup_printf ("%s/%s_####.%s", self->suggested_stem, name, exporter->extension)
                            : g_strdup_printf ("%s.%s", self->suggested_stem, exporter->extension);

  set_path (self, path);
}

/* The format and the name's extension follow each other. */
static void
on_format_chosen (PbExportDialog *self)
{
  g_autofree char *path = self->suggested_stem ? dup_path (self) : NULL;

  if (!path || anim_exporter_find (path) == chosen_exporter (self))
    return;
  if (g_str_has_prefix (path, self->suggested_stem))
    {
      suggest_path (self);
      return;
    }

  char *end = strrchr (path, '.');

  while (end[-1] == '#' || end[-1] == '_')
    end--;
  *end = '\0';

  g_autofree char *renamed = g_strconcat (path, chosen_exporter (self)->is_sequence ? "_####." : ".",
                                          chosen_exporter (self)->extension, NULL);

  set_path (self, renamed);
}

static void
on_path_changed (PbExportDialog *self)
{
  guint index = 0;

  if (g_ptr_array_find (self->exporters, anim_exporter_find (gtk_editable_get_text (self->path)), &index))
    gtk_drop_down_set_selected (self->format, index);
  update_summary (self);
}

static void
on_path_chosen (const char *path, gpointer dialog)
{
  if (path)
    set_path (dialog, path);
}

static void
on_browse (PbExportDialog *self)
{
  g_autofree char *path = dup_path (self);

  pb_file_chooser_show (GTK_WINDOW (self), _ ("Export To"), GTK_FILE_CHOOSER_ACTION_SAVE, NULL, path,
                        on_path_chosen, self);
}

static void
exporting_free (gpointer data)
{
  Exporting *exporting = data;

  g_object_unref (exporting->dialog);
  anim_doc_unref (exporting->doc);
  g_free ((char *) exporting->settings.path);
  g_free (exporting);
}

static gboolean
check_nothing_replaced (const AnimExport *settings, GError **error)
{
  int last = anim_exporter_find (settings->path)->is_sequence ? settings->last_frame : settings->first_frame;

  for (int frame = settings->first_frame; frame <= last; frame++)
    {
      g_autofree char *path = anim_export_get_path (settings, frame);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        {
          g_autofree char *name = g_filename_display_basename (path);

          g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("“%s” already exists."), name);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
write_files (gpointer data, AnimProgress *progress, GError **error)
{
  Exporting *exporting = data;

  return (exporting->may_replace || check_nothing_replaced (&exporting->settings, error))
         && anim_export_run (exporting->doc, &exporting->settings, progress, error);
}

static void
on_replace (PbExportDialog *self)
{
  start (self, TRUE);
}

static void
on_done (gpointer data, const GError *error)
{
  Exporting *exporting = data;
  PbExportDialog *self = exporting->dialog;

  self->job = NULL;
  g_clear_handle_id (&self->timer, g_source_remove);
  update_summary (self);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    {
      GtkWindow *question = pb_replace_dialog_new (GTK_WINDOW (self), error->message);

      g_signal_connect_object (question, "response::replace", G_CALLBACK (on_replace), self, G_CONNECT_SWAPPED);
      gtk_window_present (question);
    }
  else if (g_error_matches (error, ANIM_ERROR, ANIM_ERROR_CANCELLED))
    g_signal_emit (self, ended_signal, 0, _ ("Export cancelled"), NULL);
  else if (error)
    g_signal_emit (self, ended_signal, 0, _ ("Could Not Export"), error);
  else
    {
      g_autofree char *what = describe (&exporting->settings);
      g_autofree char *message = g_strdup_printf (_ ("Exported %s"), what);

      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      g_signal_emit (self, ended_signal, 0, message, NULL);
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

  g_autofree char *text = g_strdup_printf (_ ("Frame %d of %d. You can go on drawing."), done, total);

  gtk_label_set_text (self->summary, text);
  gtk_progress_bar_set_fraction (self->progress, (double) done / MAX (total, 1));
  return G_SOURCE_CONTINUE;
}

static void
start_now (PbEditor *editor, gpointer dialog)
{
  PbExportDialog *self = dialog;

  if (self->job || !gtk_widget_get_visible (dialog))
    return;

  Exporting exporting = { g_object_ref (self), anim_doc_ref (pb_editor_get_doc (self->editor)),
                          read_form (self, dup_path (self)), self->may_replace };

  self->job = pb_jobs_start (self->jobs, &export_job, g_memdup2 (&exporting, sizeof exporting));
  self->timer = g_timeout_add (UPDATE_MILLISECONDS, update_progress, self);
  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_widget_grab_focus (self->cancel);
  update_summary (self);
}

static void
start (PbExportDialog *self, gboolean may_replace)
{
  self->may_replace = may_replace;
  pb_editor_when_free (self->editor, start_now, g_object_ref (self), g_object_unref);
}

static void
on_export (PbExportDialog *self)
{
  gtk_spin_button_update (self->first);
  gtk_spin_button_update (self->last);
  gtk_spin_button_update (self->scale);
  if (gtk_widget_get_sensitive (self->export))
    start (self, FALSE);
}

static void
on_cancel (PbExportDialog *self)
{
  if (self->job)
    anim_progress_cancel (pb_job_get_progress (self->job));
  else
    gtk_window_close (GTK_WINDOW (self));
}

/* The user's own settings stay until what they were based on changes. */
static void
follow_document (PbExportDialog *self, guint changes)
{
  if (!(changes & (PB_CHANGE_DOC | PB_CHANGE_FILE)))
    return;

  AnimDoc *doc = pb_editor_get_doc (self->editor);
  g_autofree char *stem = pb_editor_dup_stem (self->editor, g_get_home_dir ());

  if (changes & PB_CHANGE_LOADED || self->first_seen != anim_doc_get_first_frame (doc)
      || self->last_seen != anim_doc_get_last_frame (doc) || self->first_number != doc->first_number)
    {
      self->first_seen = anim_doc_get_first_frame (doc);
      self->last_seen = anim_doc_get_last_frame (doc);
      self->first_number = doc->first_number;
      gtk_spin_button_set_range (self->first, doc->first_number, doc->first_number + ANIM_MAX_FRAME);
      gtk_spin_button_set_range (self->last, doc->first_number, doc->first_number + ANIM_MAX_FRAME);
      gtk_spin_button_set_value (self->first, self->first_seen + doc->first_number);
      gtk_spin_button_set_value (self->last, self->last_seen + doc->first_number);
    }
  if (changes & PB_CHANGE_LOADED)
    gtk_spin_button_set_value (self->scale, 100);
  if (g_strcmp0 (stem, self->suggested_stem) != 0)
    {
      g_free (self->suggested_stem);
      self->suggested_stem = g_steal_pointer (&stem);
      suggest_path (self);
    }
  if (changes & PB_CHANGE_LOADED)
    update_summary (self);
}

void
pb_export_dialog_present (PbExportDialog *self)
{
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->path));
}

gboolean
pb_export_dialog_is_running (PbExportDialog *self)
{
  return self->job != NULL;
}

/* The window that owned the jobs has gone, and has cancelled ours. */
static void
pb_export_dialog_unrealize (GtkWidget *widget)
{
  g_clear_handle_id (&PB_EXPORT_DIALOG (widget)->timer, g_source_remove);
  GTK_WIDGET_CLASS (pb_export_dialog_parent_class)->unrealize (widget);
}

static void
pb_export_dialog_finalize (GObject *object)
{
  PbExportDialog *self = PB_EXPORT_DIALOG (object);

  g_ptr_array_unref (self->exporters);
  g_free (self->suggested_stem);
  g_object_unref (self->editor);
  G_OBJECT_CLASS (pb_export_dialog_parent_class)->finalize (object);
}

static void
pb_export_dialog_class_init (PbExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = pb_export_dialog_finalize;
  widget_class->unrealize = pb_export_dialog_unrealize;
  ended_signal = g_signal_new ("ended", PB_TYPE_EXPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_POINTER);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/pegbar/Pegbar/ui/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, form);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, export);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, cancel);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, path);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, first);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, last);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, scale);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, pixels);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, PbExportDialog, progress);
  gtk_widget_class_bind_template_callback (widget_class, update_summary);
  gtk_widget_class_bind_template_callback (widget_class, on_format_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_path_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_browse);
  gtk_widget_class_bind_template_callback (widget_class, on_export);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
}

static void
pb_export_dialog_init (PbExportDialog *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  pb_focus_let_enter_confirm (self->form);
  self->exporters = g_ptr_array_new ();
  for (const AnimExporter *const *exporter = anim_exporters; *exporter; exporter++)
    if (!(*exporter)->is_available || (*exporter)->is_available ())
      {
        g_ptr_array_add (self->exporters, (gpointer) *exporter);
        gtk_string_list_append (titles, _ ((*exporter)->title));
      }
  gtk_drop_down_set_model (self->format, G_LIST_MODEL (titles));
}

GtkWindow *
pb_export_dialog_new (GtkWindow *parent, PbEditor *editor, PbJobs *jobs)
{
  PbExportDialog *self = g_object_new (PB_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

  self->editor = g_object_ref (editor);
  self->jobs = jobs;
  g_signal_connect_object (editor, "changed", G_CALLBACK (follow_document), self, G_CONNECT_SWAPPED);
  follow_document (self, PB_CHANGE_ALL);
  return GTK_WINDOW (self);
}
