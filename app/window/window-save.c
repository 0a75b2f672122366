/* Saving, and the questions that keep unsaved work from being lost. A save works on a snapshot, so drawing goes
 * on. */
#include "base/text.h"
#include "doc/scene.h"
#include "editor/editor-clips.h"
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
} Saving;

static void start_saving (PbWindow *self, const char *path, gboolean only_if_new);

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  anim_doc_unref (saving->doc);
  g_free (saving->path);
  g_free (saving);
}

static gboolean
write_file (gpointer data, AnimProgress *progress, GError **error)
{
  Saving *saving = data;

  return (!saving->only_if_new || pb_file_check_new (saving->path, error))
         && anim_format_native.write (saving->doc, saving->cursor, saving->path, progress, error);
}

static void
on_replace_response (AdwMessageDialog *dialog, const char *response, PbWindow *self)
{
  if (g_str_equal (response, "replace"))
    start_saving (self, g_object_get_data (G_OBJECT (dialog), "path"), FALSE);
  else
    self->after_save = NULL;
}

static void
on_saved (gpointer data, const GError *error)
{
  Saving *saving = data;
  PbWindow *self = saving->window;
  g_autofree char *next = g_steal_pointer (&self->next_save);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    g_signal_connect_object (pb_file_ask_to_replace (GTK_WINDOW (self), saving->path), "response",
                             G_CALLBACK (on_replace_response), self, 0);
  else if (error)
    {
      self->after_save = NULL;
      pb_window_show_error (self, _ ("Could Not Save"), error);
    }
  else
    pb_editor_mark_saved (self->editor, saving->doc, saving->path);

  if (next)
    start_saving (self, next, self->next_save_only_if_new);
  else if (!error && self->after_save) /* which asks again if more was drawn meanwhile */
    pb_window_after_saving (self, g_steal_pointer (&self->after_save));
}

static const PbJobKind save_job = { N_ ("Saving"), write_file, on_saved, saving_free };

gboolean
pb_window_is_saving (PbWindow *self)
{
  return pb_jobs_find (self->jobs, &save_job) != NULL;
}

static void
start_next_save (PbWindow *self)
{
  if (!self->next_save || pb_window_is_saving (self)) /* one at a time, or the older could land last */
    return;

  Saving saving = {
    self, anim_doc_with_export (pb_editor_get_shot (self->editor), pb_editor_get_export (self->editor)),
    pb_editor_get_shot_cursor (self->editor), g_steal_pointer (&self->next_save), self->next_save_only_if_new
  };

  pb_jobs_start (self->jobs, &save_job, g_memdup2 (&saving, sizeof saving));
}

static void
start_saving (PbWindow *self, const char *path, gboolean only_if_new)
{
  g_free (self->next_save);
  self->next_save = g_strdup (path);
  self->next_save_only_if_new = only_if_new;
  pb_window_when_free (self, start_next_save);
}

static void
on_chosen (const char *path, gpointer window)
{
  PbWindow *self = window;
  g_autofree char *full = pb_file_dup_with_extension (path, anim_format_native.extension);

  if (full && anim_layer_get_scene (pb_editor_get_rig (self->editor))
      && anim_path_has_extension (path, "fmtion"))
    {
      self->after_save = NULL; /* the shot itself is still unsaved */
      g_action_group_activate_action (G_ACTION_GROUP (self), "save-clips-to", g_variant_new_bytestring (path));
    }
  else if (full)
    start_saving (self, full, !g_str_equal (full, path));
  else
    self->after_save = NULL;
}

void
pb_window_choose_target (PbWindow *self, const char *title, const AnimFormat *format, PbPathFunc func)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_autofree char *stem = pb_editor_dup_stem (self->editor, g_get_home_dir ());
  /* Given the name of a folder that is there already, a chooser would go into it. */
  g_autofree char *suggestion = g_strconcat (stem, format->is_folder ? NULL : ".", format->extension, NULL);

  gtk_file_filter_set_name (filter, _ (format->title));
  gtk_file_filter_add_suffix (filter, format->extension);
  pb_file_chooser_show (GTK_WINDOW (self), title, GTK_FILE_CHOOSER_ACTION_SAVE, filter, suggestion, func, self);
}

void
pb_window_save_as (PbWindow *self)
{
  pb_window_choose_target (self, _ ("Save As"), &anim_format_native, on_chosen);
}

void
pb_window_save (PbWindow *self)
{
  const char *path = pb_editor_get_save_path (self->editor);

  if (path)
    start_saving (self, path, FALSE);
  else
    pb_window_save_as (self);
}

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
dup_warning (PbEditor *editor)
{
  g_autofree char *name = pb_editor_dup_name (editor);
  PbClipFiles files = pb_editor_check_clip_files (editor);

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
  g_autofree char *body = dup_warning (self->editor);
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
go_on_if_saved (PbWindow *self)
{
  if (!self->after_save || pb_window_is_saving (self))
    return;
  if (pb_editor_is_modified (self->editor))
    ask_about_unsaved (self);
  else
    g_steal_pointer (&self->after_save) (self);
}

void
pb_window_after_saving (PbWindow *self, PbWindowFunc func)
{
  gboolean asking = self->after_save != NULL;

  self->after_save = func;
  if (!asking)
    pb_window_when_free (self, go_on_if_saved);
}

static gboolean
destroy_now (gpointer window)
{
  gtk_window_destroy (window);
  return G_SOURCE_REMOVE;
}

/* Not from within a dialog's response: GTK 4.8 would leave that dialog a dangling pointer to its parent. */
static void
destroy (PbWindow *self)
{
  g_idle_add_full (G_PRIORITY_HIGH, destroy_now, g_object_ref (self), g_object_unref);
}

static void
close_after_saving (PbWindow *self)
{
  pb_window_after_saving (self, destroy);
}

gboolean
pb_window_hold_close (PbWindow *self)
{
  if (!pb_window_is_handing_off (self)
      && (!self->export_dialog || !pb_export_dialog_is_running (PB_EXPORT_DIALOG (self->export_dialog))))
    {
      close_after_saving (self);
      return GDK_EVENT_STOP;
    }

  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (self), _ ("Stop Exporting?"), _ ("Closing the window cancels the export that is running.")));

  adw_message_dialog_add_responses (dialog, "keep", _ ("_Keep Exporting"), "stop", _ ("_Stop and Close"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "stop", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (dialog, "response::stop", G_CALLBACK (close_after_saving), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  return GDK_EVENT_STOP;
}
