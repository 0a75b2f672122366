/* Writing clips back to their files, after asking about any that would be replaced. */
#include "base/error.h"
#include "editor/editor-clips.h"
#include "io/clips/clip-writer.h"
#include "io/text-file.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

#define WRITTEN "written-clips"

/* Any more are left for the list that follows the save. */
#define MOST_NOTES_ASKED 4

typedef struct
{
  PbWindow *window;
  AnimDoc *doc;
  AnimClipRef ref;
  AnimId layer;     /* whose motion is written in place of clips, unless it is ANIM_NO_ID */
  char *path;       /* NULL for where they came from */
  GPtrArray *files; /* NULL until they are planned */
  GPtrArray *notes, *replaced;
  GPtrArray *written;  /* AnimSourceFile: what this window saved last; may be NULL */
  AnimContent *opened; /* the AnimLibrary that the shot was opened with; may be NULL */
  gboolean has_told;   /* all the notes */
} Saving;

static void
saving_clear (gpointer data)
{
  Saving *job = data;

  anim_doc_unref (job->doc);
  g_clear_pointer (&job->files, g_ptr_array_unref);
  g_clear_pointer (&job->written, g_ptr_array_unref);
  anim_content_unref (job->opened);
  g_ptr_array_unref (job->notes);
  g_ptr_array_unref (job->replaced);
  g_free (job->path);
}

static void
saving_unref (gpointer job)
{
  g_atomic_rc_box_release_full (job, saving_clear);
}

static gboolean
write_files (gpointer data, AnimProgress *progress, GError **error)
{
  return anim_source_files_write (((Saving *) data)->files, error);
}

/* NULL for a layer's motion. */
static AnimLibrary *
library_of (const Saving *job)
{
  return job->layer ? NULL : anim_layer_get_library (anim_doc_get_layer (job->doc, job->ref.rig));
}

static gboolean
goes_back (const Saving *job)
{
  AnimClipSource *source = library_of (job)->source;
  g_autofree char *own = g_canonicalize_filename (source->format->is_pack ? "." : source->main, source->folder);
  g_autofree char *chosen = g_canonicalize_filename (job->path ? job->path : own, NULL);

  return g_str_equal (chosen, own);
}

static void
finish (const Saving *job, const char *message)
{
  if (library_of (job) && goes_back (job))
    pb_editor_mark_clips_written (job->window->editor, library_of (job));
  if (job->notes->len > 0 && !job->has_told)
    pb_window_show_list (job->window, _ ("Saved with Changes"),
                         _ ("The shot itself keeps everything as it was."), job->notes);
  else
    pb_window_toast (job->window, message);
}

static void
on_written (gpointer data, const GError *error)
{
  Saving *job = data;
  g_autofree char *name = g_filename_display_basename (((AnimSourceFile *) job->files->pdata[0])->name);
  g_autofree char *done =
      job->files->len == 1
          ? g_strdup_printf (_ ("Saved “%s”"), name)
          : g_strdup_printf (ngettext ("Saved %u file", "Saved %u files", job->files->len), job->files->len);

  if (!error)
    g_object_set_data_full (G_OBJECT (job->window), WRITTEN, g_ptr_array_ref (job->files),
                            (GDestroyNotify) g_ptr_array_unref);
  if (error)
    pb_window_show_error (job->window, _ ("Could Not Save the Clips"), error);
  else
    finish (job, done);
}

static const PbJobKind write_job = { N_ ("Saving clips"), write_files, on_written, saving_unref };

static void
start_writing (Saving *job)
{
  pb_jobs_start (job->window->jobs, &write_job, g_atomic_rc_box_acquire (job));
}

/* Whether the file at path is as one of files, which may be NULL, has it. fallback is for one that they lack.
 */
static gboolean
is_as_known (GPtrArray *files, const char *folder, const char *path, gboolean fallback)
{
  for (guint i = 0; files && i < files->len; i++)
    {
      const AnimSourceFile *file = files->pdata[i];
      g_autofree char *own = g_canonicalize_filename (file->name, folder);
      g_autoptr (GBytes) now = g_str_equal (own, path)
                                   ? anim_file_read_start (path, g_bytes_get_size (file->bytes) + 1, NULL)
                                   : NULL;

      if (now)
        return g_bytes_equal (now, file->bytes);
    }
  return fallback;
}

/* The chooser has asked about the name that was chosen. */
static gboolean
plan_files (gpointer data, AnimProgress *progress, GError **error)
{
  Saving *job = data;
  AnimLibrary *library = library_of (job);
  g_autoptr (GPtrArray) old_notes = g_ptr_array_new_with_free_func (g_free);
  /* The edits that the shot was opened with may have been saved back then. */
  g_autoptr (GPtrArray) opened =
      job->opened ? anim_library_dup_files ((AnimLibrary *) job->opened, old_notes, NULL) : NULL;

  job->files = library ? anim_doc_plan_clip_files (job->doc, job->ref, job->path, job->notes, error)
                       : anim_layer_plan_motion_file (job->doc, job->layer, job->path, job->notes, error);
  for (guint i = 0; library && job->files && i < job->files->len; i++)
    {
      const char *path = ((AnimSourceFile *) job->files->pdata[i])->name;
      g_autofree char *name = g_filename_display_basename (path);

      if (g_strcmp0 (path, job->path) != 0 && g_file_test (path, G_FILE_TEST_EXISTS))
        g_ptr_array_add (
            job->replaced,
            is_as_known (job->written, "/", path, FALSE)
                    || is_as_known (opened, library->source->folder, path, FALSE)
                    || is_as_known (library->source->unedited, library->source->folder, path, FALSE)
                    || is_as_known (library->source->files, library->source->folder, path, TRUE)
                ? g_strdup (name)
                : g_strdup_printf (_ ("%s, which has changed since it was opened"), name));
    }
  return job->files && anim_progress_check (progress, error);
}

static void
drop_closure (gpointer job, GClosure *unused)
{
  saving_unref (job);
}

static void
ask_to_replace (Saving *job)
{
  g_autoptr (GString) body = g_string_new (_ ("Saving the clips replaces:"));

  for (guint i = 0; i < job->replaced->len; i++)
    g_string_append_printf (body, "%s%s", i == 0 ? "\n\n" : "\n", (const char *) job->replaced->pdata[i]);
  for (guint i = 0; i < MIN (job->notes->len, MOST_NOTES_ASKED); i++)
    g_string_append_printf (body, "\n\n%s", (const char *) job->notes->pdata[i]);
  job->has_told = job->notes->len <= MOST_NOTES_ASKED;
  if (!job->has_told)
    g_string_append (body, "\n\n…");

  GtkWindow *dialog = pb_replace_dialog_new (GTK_WINDOW (job->window), body->str);

  g_signal_connect_data (dialog, "response::replace", G_CALLBACK (start_writing), g_atomic_rc_box_acquire (job),
                         drop_closure, G_CONNECT_SWAPPED);
  gtk_window_present (dialog);
}

static void
on_planned (gpointer data, const GError *error)
{
  Saving *job = data;

  if (error)
    pb_window_show_error (job->window, _ ("Could Not Save the Clips"), error);
  else if (job->files->len == 0)
    finish (job, _ ("Nothing to save: the files already have these clips"));
  else if (job->replaced->len == 0)
    start_writing (job);
  else
    ask_to_replace (job);
}

static void
start_planning (PbEditor *editor, gpointer data)
{
  static const PbJobKind plan_job = { N_ ("Saving clips"), plan_files, on_planned, saving_unref };
  Saving *job = data;

  anim_doc_unref (job->doc);
  job->doc = anim_doc_ref (pb_editor_get_shot (editor));
  job->ref = pb_editor_get_clip (editor);
  job->written = g_object_get_data (G_OBJECT (job->window), WRITTEN);
  if (job->written)
    g_ptr_array_ref (job->written);
  if (library_of (job))
    job->opened = anim_content_ref ((AnimContent *) pb_editor_get_opened_clips (editor, library_of (job)));
  if (job->layer || job->ref.rig)
    pb_jobs_start (job->window->jobs, &plan_job, g_atomic_rc_box_acquire (job));
}

void
pb_window_save_clips (PbWindow *self, const char *path, AnimId layer)
{
  Saving job = { self,
                 anim_doc_ref (pb_editor_get_shot (self->editor)),
                 .layer = layer,
                 g_strdup (path),
                 .notes = g_ptr_array_new_with_free_func (g_free),
                 g_ptr_array_new_with_free_func (g_free) };

  pb_editor_when_free (self->editor, start_planning, g_atomic_rc_box_dup (sizeof job, &job), saving_unref);
}
