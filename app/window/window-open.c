/* Opening files. The document shows as soon as its description is read; its pixels are copied in afterwards. */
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
} Opening;

static void
opening_free (gpointer data)
{
  Opening *opening = data;

  g_clear_pointer (&opening->opened, anim_opened_free);
  g_clear_pointer (&opening->replaced, anim_doc_unref);
  g_free (opening->path);
  g_free (opening);
}

static gboolean
copy_pixels (gpointer data, AnimProgress *progress, GError **error)
{
  return anim_doc_detach (((Opening *) data)->opened->doc, 1, progress, error);
}

static void
on_copied (gpointer data, const GError *error)
{
  if (error)
    pb_window_show_error (((Opening *) data)->window, _("Part of the File Cannot Be Read"), error);
}

static const PbJobKind copy_job = { N_("Reading drawings"), copy_pixels, on_copied, opening_free };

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
  PbJob *earlier = pb_jobs_find (window->jobs, &copy_job);
  Opening *copying = g_new0 (Opening, 1);

  if (earlier)
    anim_progress_cancel (pb_job_get_progress (earlier));
  pb_editor_load (window->editor, opened->doc, opened->cursor, opening->untitled ? NULL : opening->path,
                  opened->format == &anim_format_native);

  g_autofree char *name = pb_editor_dup_name (window->editor);

  if (opened->warnings->len > 0)
    pb_window_show_warnings (window, name, opened->warnings);
  *copying = (Opening){ .window = window, .opened = g_steal_pointer (&opening->opened) };
  pb_jobs_start (window->jobs, &copy_job, copying);
}

static void
on_read (gpointer data, const GError *error)
{
  Opening *opening = data;
  PbWindow *window = opening->window;

  if (error)
    {
      pb_window_show_error (window, _("Could Not Open the File"), error);
      return;
    }
  /* Whatever was drawn while a slow disk was being read keeps its window. */
  if (pb_editor_get_shown_doc (window->editor) != opening->replaced)
    {
      window = pb_window_new (gtk_window_get_application (GTK_WINDOW (window)),
                              pb_editor_get_settings (window->editor));
      gtk_window_present (GTK_WINDOW (window));
    }
  show_opened (window, opening);
}

static const PbJobKind open_job = { N_("Opening"), read_file, on_read, opening_free };

static void
start_opening (PbWindow *self, const char *path, gboolean untitled)
{
  Opening *opening = g_new (Opening, 1);

  *opening =
      (Opening){ self, g_strdup (path), untitled, anim_doc_ref (pb_editor_get_doc (self->editor)), NULL };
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

  gtk_file_filter_set_name (documents, _("Pegbar and Krita documents"));
  for (const AnimFormat *const *format = anim_formats; *format; format++)
    gtk_file_filter_add_suffix (documents, (*format)->extension);
  pb_file_chooser_show (GTK_WINDOW (self), _("Open"), GTK_FILE_CHOOSER_ACTION_OPEN, documents,
                                              pb_editor_get_source (self->editor), on_chosen, self);
}
