/* The questions that keep unsaved work from being lost. */
#include "editor/editor-clips.h"
#include "editor/editor-journal.h"
#include "widgets/file-chooser.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

static void
on_unsaved_response (PbWindow *self, const char *response)
{
  if (g_str_equal (response, "save"))
    {
      pb_window_save (self);
      return;
    }

  PbWindowFunc func = g_steal_pointer (&self->after_save);

  if (func && g_str_equal (response, "discard"))
    func (self);
}

static char *
dup_warning (PbEditor *editor, PbOriginWatcher *watcher)
{
  g_autofree char *name = pb_editor_dup_name (editor);
  PbClipFiles files = pb_editor_check_clip_files (editor);

  if (pb_origin_watcher_is_missing (watcher))
    return g_strdup_printf (_ ("“%s” is no longer where it was, so this window may have the only copy."), name);
  if (files == PB_CLIP_FILES_WRITTEN)
    return g_strdup (_ (
        "The clips are saved back. Changes to the shot around them, such as drawings and bars, will be lost unless you save them."));
  return g_strdup_printf (
      files == PB_CLIP_FILES_BEHIND ? _ (
          "“%s” has changes that will be lost unless you save them. Save writes a .pegbar file; only Save Clips Back changes the clips’ own files.")
                                    : _ ("“%s” has changes that will be lost unless you save them."),
      name);
}

static void
ask_about_unsaved (PbWindow *self)
{
  g_autofree char *body = dup_warning (self->editor, self->origin_watcher);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _ ("Save Changes?"), body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"), "save",
                                    _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_unsaved_response), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
go_on_or_ask (PbWindow *self)
{
  if (!self->after_save || pb_window_is_saving (self))
    return;
  if (pb_editor_is_modified (self->editor))
    ask_about_unsaved (self);
  else
    g_steal_pointer (&self->after_save) (self);
}

typedef struct
{
  PbWindow *window;
  AnimOrigin origin;
  AnimStamp found;
} Check;

static void
check_free (gpointer check)
{
  anim_origin_set (&((Check *) check)->origin, NULL);
  g_free (check);
}

static gboolean
check_file (gpointer data, AnimProgress *progress, GError **error)
{
  Check *check = data;

  check->found = anim_stamp_of_path (check->origin.path);
  return TRUE;
}

static void
on_checked (gpointer data, const GError *error)
{
  const Check *check = data;
  PbWindow *self = check->window;

  if (!pb_window_is_saving (self)
      && anim_stamp_equal (check->origin.stamp, pb_editor_get_origin (self->editor)->stamp))
    pb_origin_watcher_judge (self->origin_watcher, check->found);
  go_on_or_ask (self);
}

static const PbJobKind check_job = { N_ ("Checking the file"), check_file, on_checked, check_free };

/* No event tells of a folder or a drive that has gone, and with it the only other copy. */
static void
go_on_if_saved (PbWindow *self)
{
  const AnimOrigin *origin = pb_editor_get_origin (self->editor);

  if (pb_editor_is_modified (self->editor) || !anim_stamp_exists (origin->stamp))
    {
      go_on_or_ask (self);
      return;
    }

  Check *check = g_new0 (Check, 1);

  check->window = self;
  anim_origin_set (&check->origin, origin);
  pb_jobs_start (self->jobs, &check_job, check);
}

static gboolean
has_modal_dialog (PbWindow *self)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link; link = link->next)
    if (gtk_window_get_transient_for (link->data) == GTK_WINDOW (self) && gtk_window_get_modal (link->data)
        && gtk_widget_get_visible (link->data))
      return TRUE;
  return FALSE;
}

/* A request can be left with nothing to carry it on, as when the work that it waited behind is dropped. It must
 * not then block every later one. */
static gboolean
is_asking (PbWindow *self)
{
  return self->after_save
         && (has_modal_dialog (self) || pb_file_chooser_is_showing (GTK_WINDOW (self))
             || pb_window_is_saving (self) || pb_jobs_find (self->jobs, &check_job)
             || pb_editor_get_work (self->editor, NULL));
}

void
pb_window_after_saving (PbWindow *self, PbWindowFunc func)
{
  gboolean asking = is_asking (self);

  self->after_save = func;
  if (!asking)
    pb_window_when_free (self, go_on_if_saved);
}

static gboolean
destroy_now (gpointer window)
{
  pb_editor_close_journal (PB_WINDOW (window)->editor, TRUE);
  gtk_window_destroy (window);
  return G_SOURCE_REMOVE;
}

/* Not from within a dialog's response: GTK 4.8 would leave that dialog a dangling pointer to its parent. */
static void
destroy (PbWindow *self)
{
  g_idle_add_full (G_PRIORITY_HIGH, destroy_now, g_object_ref (self), g_object_unref);
}

static gboolean
destroy_and_quit_now (gpointer window)
{
  destroy_now (window);
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "quit", NULL);
  return G_SOURCE_REMOVE;
}

static void
destroy_and_quit (PbWindow *self)
{
  g_idle_add_full (G_PRIORITY_HIGH, destroy_and_quit_now, g_object_ref (self), g_object_unref);
}

static void
close_after_saving (PbWindow *self)
{
  pb_window_after_saving (self, destroy);
}

static void
quit_after_saving (PbWindow *self)
{
  pb_window_after_saving (self, destroy_and_quit);
}

static void
after_exporting (PbWindow *self, PbWindowFunc func)
{
  if (!pb_window_is_handing_off (self)
      && (!self->export_dialog || !pb_export_dialog_is_running (PB_EXPORT_DIALOG (self->export_dialog))))
    {
      func (self);
      return;
    }

  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (self), _ ("Stop Exporting?"), _ ("Closing the window cancels the export that is running.")));

  adw_message_dialog_add_responses (dialog, "keep", _ ("_Keep Exporting"), "stop", _ ("_Stop and Close"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "stop", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (dialog, "response::stop", G_CALLBACK (func), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

gboolean
pb_window_hold_close (PbWindow *self)
{
  after_exporting (self, close_after_saving);
  return GDK_EVENT_STOP;
}

void
pb_window_quit (PbWindow *self)
{
  if (pb_editor_is_modified (self->editor))
    gtk_window_present (GTK_WINDOW (self));
  after_exporting (self, quit_after_saving);
}
