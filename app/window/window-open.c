/* Opening files. The document shows as soon as its description is read; its pixels are copied in afterwards. */
#include "base/error.h"
#include "doc/link.h"
#include "io/format.h"
#include "resources.h"
#include "widgets/file-chooser.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

typedef struct
{
  PbWindow *window;
  char *path;
  gboolean untitled;
  AnimDoc *replaced; /* what the window held when the user asked */
  AnimOpened *opened;
  GPtrArray *damaged;
} Opening;

static void
opening_free (gpointer data)
{
  Opening *opening = data;

  g_clear_pointer (&opening->opened, anim_opened_free);
  g_clear_pointer (&opening->replaced, anim_doc_unref);
  g_clear_pointer (&opening->damaged, g_ptr_array_unref);
  g_free (opening->path);
  g_free (opening);
}

static gboolean
copy_pixels (gpointer data, AnimProgress *progress, GError **error)
{
  Opening *opening = data;

  opening->damaged = anim_doc_detach (opening->opened->doc, 1, progress, error);
  return opening->damaged != NULL;
}

static void
on_copied (gpointer data, const GError *error)
{
  Opening *opening = data;

  /* An error is the cancel that comes with another document. */
  if (error || opening->damaged->len == 0)
    return;

  g_autoptr (GPtrArray) names = pb_editor_clear_damaged (opening->window->editor, opening->damaged);
  g_autofree char *name = pb_editor_dup_name (opening->window->editor);
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” is damaged. The file is untouched, and saving will ask for a name. These drawings cannot be read, and are empty:"),
      name);

  if (names->len > 0)
    pb_window_show_list (opening->window, _ ("Some Drawings Are Damaged"), body, names);
}

static const PbJobKind copy_job = { N_ ("Reading drawings"), copy_pixels, on_copied, opening_free };

void
pb_window_stop_copying (PbWindow *self)
{
  PbJob *job = pb_jobs_find (self->jobs, &copy_job);

  if (job)
    anim_progress_cancel (pb_job_get_progress (job));
}

static gboolean
read_file (gpointer data, AnimProgress *progress, GError **error)
{
  Opening *opening = data;

  opening->opened = anim_open (opening->path, error);
  return opening->opened && anim_progress_check (progress, error);
}

static void
show_opened (PbWindow *window, Opening *opening)
{
  AnimOpened *opened = opening->opened;
  Opening *copying = g_new0 (Opening, 1);

  pb_editor_load (window->editor, opened->doc, opened->cursor, opening->untitled ? NULL : opening->path,
                  opened->format == &anim_format_native);

  g_autofree char *name = pb_editor_dup_name (window->editor);
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” is open, and the file itself is untouched. These parts differ from the original:"), name);

  if (opened->warnings->len > 0)
    pb_window_show_list (window, _ ("Not Everything Came Across"), body, opened->warnings);
  *copying = (Opening){ .window = window, .opened = g_steal_pointer (&opening->opened) };
  pb_jobs_start (window->jobs, &copy_job, copying);
}

static void
on_read (gpointer data, const GError *error)
{
  Opening *opening = data;
  PbWindow *window = opening->window;

  if (g_error_matches (error, ANIM_ERROR, ANIM_ERROR_AMBIGUOUS))
    {
      pb_window_choose_sequence (window, opening->path, "win.open-file");
      return;
    }
  if (error)
    {
      pb_window_show_error (window, _ ("Could Not Open the File"), error);
      return;
    }
  /* A document that was drawn on or sent to be saved while a slow disk was being read keeps its window. */
  if (pb_editor_get_shown_doc (window->editor) != opening->replaced || pb_window_is_saving (window))
    {
      window = pb_window_new (gtk_window_get_application (GTK_WINDOW (window)),
                              pb_editor_get_settings (window->editor));
      gtk_window_present (GTK_WINDOW (window));
    }
  show_opened (window, opening);
}

static const PbJobKind open_job = { N_ ("Opening"), read_file, on_read, opening_free };

static void
start_opening (PbWindow *self, const char *path, gboolean untitled)
{
  Opening *opening = g_new (Opening, 1);

  *opening =
      (Opening){ self, g_strdup (path), untitled, anim_doc_ref (pb_editor_get_doc (self->editor)), NULL, NULL };
  pb_jobs_start (self->jobs, &open_job, opening);
}

void
pb_window_open (PbWindow *self, const char *path)
{
  start_opening (self, path, FALSE);
}

void
pb_window_open_demo (PbWindow *self)
{
  g_autofree char *path = pb_find_data_file ("demo.pegbar");

  start_opening (self, path, TRUE);
}

static void
on_chosen (const char *path, gpointer window)
{
  if (path)
    pb_window_open (window, path);
}

void
pb_window_ask_to_open (PbWindow *self)
{
  g_autoptr (GtkFileFilter) documents = gtk_file_filter_new ();

  gtk_file_filter_set_name (documents, _ ("Documents, clips, videos, pictures and sounds"));
  for (const AnimFormat *const *format = anim_formats; *format; format++)
    if ((*format)->extension)
      gtk_file_filter_add_suffix (documents, (*format)->extension);
  gtk_file_filter_add_suffix (documents, "json"); /* as some programs name the main file of an OCA */
  pb_file_filter_add_clips (documents);
  pb_file_filter_add_suffixes (documents, anim_picture_extensions);
  pb_file_filter_add_suffixes (documents, anim_video_extensions);
  pb_file_filter_add_suffixes (documents, anim_sound_extensions);
  pb_file_chooser_show (GTK_WINDOW (self), _ ("Open"), GTK_FILE_CHOOSER_ACTION_OPEN, documents,
                        pb_editor_get_source (self->editor), on_chosen, self);
}
