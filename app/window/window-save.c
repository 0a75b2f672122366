/* Saving. A save works on a snapshot, so drawing goes on. */
#include "base/error.h"
#include "base/text.h"
#include "doc/scene.h"
#include "editor/editor-clips.h"
#include "editor/editor-journal.h"
#include "editor/recent-files.h"
#include "widgets/file-chooser.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

typedef struct
{
  PbWindow *window;
  AnimDoc *doc;
  AnimCursor cursor;
  AnimDamage *damage;   /* of the file that it came from; may be NULL */
  AnimJournal *journal; /* may be NULL */

  char *path;
  PbReplace replaces;
  AnimStamp known, written;
} Saving;

static void start_saving (PbWindow *self, const char *path, PbReplace replaces);

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  anim_doc_unref (saving->doc);
  anim_damage_unref (saving->damage);
  g_free (saving->path);
  g_free (saving);
}

/* Damage may not have come to light until every drawing is read. */
static gboolean
check_may_replace (const Saving *saving, AnimProgress *progress, GError **error)
{
  if (saving->damage && !anim_doc_detach (saving->doc, saving->damage, 0, progress, error))
    return FALSE;
  if (saving->replaces == PB_REPLACE_ORIGIN && anim_damage_count (saving->damage) > 0)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("The File Is Damaged"));
  return saving->replaces != PB_REPLACE_NOTHING || pb_file_check_new (saving->path, error);
}

static gboolean
write_file (gpointer data, AnimProgress *progress, GError **error)
{
  Saving *saving = data;

  /* So that it borrows from no version older than the one that becomes the backup. */
  if (saving->journal)
    anim_journal_wait (saving->journal, FALSE);
  g_clear_pointer (&saving->journal, anim_journal_unref);

  g_autoptr (AnimAtomicFile) file = check_may_replace (saving, progress, error)
                                        ? anim_atomic_file_new_over (saving->path, saving->known, error)
                                        : NULL;
  gboolean saved = file && anim_save (saving->doc, saving->cursor, file, progress, error);

  saving->written = file ? anim_atomic_file_get_stamp (file) : (AnimStamp){ 0 };
  return saved;
}

static void
on_response (AdwMessageDialog *dialog, const char *response, PbWindow *self)
{
  if (g_str_equal (response, "replace"))
    start_saving (self, g_object_get_data (G_OBJECT (dialog), "path"), PB_REPLACE_ANYTHING);
  else if (g_str_equal (response, "save-as"))
    pb_window_save_as (self);
  else
    self->after_save = NULL;
}

static AdwMessageDialog *
failure_new (PbWindow *self, const char *heading, const char *body)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), heading, body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "save-as", _ ("Save _As…"), NULL);
  adw_message_dialog_set_default_response (dialog, "save-as");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), self, 0);
  return dialog;
}

static void
ask_about_change (PbWindow *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” is not the version that this shot was opened from or last saved as. If you replace it, it is kept as the backup only until the next save."),
      name);
  AdwMessageDialog *dialog = failure_new (self, _ ("The File Has Changed"), body);

  adw_message_dialog_add_response (dialog, "replace", _ ("_Replace"));
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full (G_OBJECT (dialog), "path", g_strdup (path), g_free);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
show_failure (PbWindow *self, const Saving *saving, const GError *error)
{
  g_autofree char *body = g_strdup_printf (_ ("%s\n\nThe shot is still open, and not saved."), error->message);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    g_signal_connect_object (pb_file_ask_to_replace (GTK_WINDOW (self), saving->path), "response",
                             G_CALLBACK (on_response), self, 0);
  else if (g_error_matches (error, ANIM_ERROR, ANIM_ERROR_CHANGED))
    ask_about_change (self, saving->path);
  else if (g_error_matches (error, ANIM_ERROR, ANIM_ERROR_REFUSED))
    {
      self->after_save = NULL;
      pb_window_show_damage (self);
    }
  else if (g_error_matches (error, ANIM_ERROR, ANIM_ERROR_CANCELLED))
    self->after_save = NULL;
  else
    gtk_window_present (GTK_WINDOW (failure_new (self, _ ("Could Not Save"), body)));
}

static void
on_saved (gpointer data, const GError *error)
{
  Saving *saving = data;
  PbWindow *self = saving->window;
  g_autofree char *next = g_steal_pointer (&self->next_save);

  if (!error)
    {
      pb_editor_mark_saved (self->editor, saving->doc, saving->path, saving->written);
      pb_recent_files_add (pb_window_get_settings (self), saving->path);
    }
  else if (anim_stamp_exists (saving->written)) /* it is in place, but might not survive a power cut */
    pb_editor_set_origin (self->editor,
                          &(AnimOrigin){ saving->path, saving->written, TRUE, .lacks_work = TRUE });
  if (error)
    show_failure (self, saving, error);
  pb_origin_watcher_set_paused (self->origin_watcher, FALSE);

  if (next && !error)
    start_saving (self, next, self->next_save_replaces);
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

  const AnimOrigin *origin = pb_editor_get_origin (self->editor);
  AnimJournal *journal = pb_editor_get_journal (self->editor);
  gboolean over_origin = self->next_save_replaces == PB_REPLACE_ORIGIN;
  g_autofree char *asked = g_steal_pointer (&self->next_save);

  if (over_origin && !origin->is_native) /* that has changed while it waited */
    {
      pb_window_save_as (self);
      return;
    }

  Saving saving = { self,
                    anim_doc_with_export (pb_editor_get_shot (self->editor),
                                          pb_editor_get_export (self->editor)),
                    pb_editor_get_shot_cursor (self->editor),
                    anim_damage_ref (pb_editor_get_damage (self->editor)),
                    journal ? anim_journal_ref (journal) : NULL,
                    g_strdup (over_origin ? origin->path : asked),
                    self->next_save_replaces,
                    over_origin ? origin->stamp : (AnimStamp){ 0 } };

  pb_origin_watcher_set_paused (self->origin_watcher, TRUE);
  pb_jobs_start (self->jobs, &save_job, g_memdup2 (&saving, sizeof saving));
}

static void
start_saving (PbWindow *self, const char *path, PbReplace replaces)
{
  g_free (self->next_save);
  self->next_save = g_strdup (path);
  self->next_save_replaces = replaces;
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
    start_saving (self, full, g_str_equal (full, path) ? PB_REPLACE_ANYTHING : PB_REPLACE_NOTHING);
  else
    self->after_save = NULL;
}

/* Without its extension. It keeps clear of a damaged original, and of the file that a backup is of. */
static char *
suggest_name (PbEditor *editor, const AnimFormat *format)
{
  g_autofree char *stem = pb_editor_dup_stem (editor, g_get_home_dir ());
  const AnimOrigin *origin = pb_editor_get_origin (editor);

  if (origin->path && g_str_has_suffix (origin->path, "~"))
    /* Translators: the name suggested for a shot that was opened from its backup. */
    return g_strdup_printf (_ ("%s (previous)"), stem);
  if (origin->path && !origin->is_native && origin->lacks_work
      && anim_path_has_extension (origin->path, format->extension))
    /* Translators: the name suggested for what is left of a damaged file. */
    return g_strdup_printf (_ ("%s (salvaged)"), stem);
  return g_steal_pointer (&stem);
}

void
pb_window_choose_target (PbWindow *self, const char *title, const AnimFormat *format, PbPathFunc func)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_autofree char *name = suggest_name (self->editor, format);
  g_autofree char *base = g_path_get_basename (name);
  /* Where a drive was, there is an empty folder that would hide the file when the drive is back. */
  g_autofree char *start = pb_origin_watcher_is_missing (self->origin_watcher)
                               ? g_build_filename (g_get_home_dir (), base, NULL)
                               : g_strdup (name);
  /* Given the name of a folder that is there already, a chooser would go into it. */
  g_autofree char *suggestion = g_strconcat (start, format->is_folder ? NULL : ".", format->extension, NULL);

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
    start_saving (self, path, PB_REPLACE_ORIGIN);
  else
    pb_window_save_as (self);
}

static void
on_origin_lost (PbWindow *self)
{
  g_autofree char *name = pb_editor_dup_name (self->editor);
  g_autofree char *text =
      g_strdup_printf (_ ("“%s” has been changed, moved or deleted. This window has kept its own copy."), name);

  pb_window_toast (self, text);
  pb_toast_add_button (self->toast, _ ("Save As…"), "win.save-as");
}

void
pb_window_watch_origin (PbWindow *self)
{
  self->origin_watcher = pb_origin_watcher_new (self->editor);
  g_signal_connect_object (self->origin_watcher, "lost", G_CALLBACK (on_origin_lost), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self, "notify::is-active", G_CALLBACK (pb_origin_watcher_look), self->origin_watcher,
                           G_CONNECT_SWAPPED);
}
