/* Choosing the files of references and sounds. */
#include "dialogs/prompts.h"
#include "doc/link.h"
#include "media/sequence.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

typedef struct
{
  PbWindow *window;
  const char *action;
  char *folder;
  GPtrArray *sequences;
} Listing;

static void
listing_free (gpointer data)
{
  Listing *job = data;

  g_clear_pointer (&job->sequences, g_ptr_array_unref);
  g_free (job->folder);
  g_free (job);
}

static gboolean
list_sequences (gpointer data, AnimProgress *progress, GError **error)
{
  Listing *job = data;

  job->sequences = anim_sequence_list (job->folder, error);
  return job->sequences && anim_progress_check (progress, error);
}

static void
run_on (PbWindow *self, const char *action, const char *path)
{
  if (path)
    gtk_widget_activate_action_variant (GTK_WIDGET (self), action, g_variant_new_bytestring (path));
}

static void
on_listed (gpointer data, const GError *error)
{
  Listing *job = data;

  if (error)
    pb_window_show_error (job->window, _ ("Could Not Read the Folder"), error);
  else if (job->sequences->len > 1)
    pb_prompt_for_sequence (GTK_WINDOW (job->window), job->sequences, job->action);
  else
    run_on (job->window, job->action, job->folder);
}

static const PbJobKind list_job = { N_ ("Reading the folder"), list_sequences, on_listed, listing_free };

void
pb_window_choose_sequence (PbWindow *self, const char *folder, const char *action)
{
  pb_jobs_start (self->jobs, &list_job,
                 g_memdup2 (&(Listing){ self, action, g_strdup (folder) }, sizeof (Listing)));
}

static void
on_reference_chosen (const char *path, gpointer window)
{
  run_on (window, "win.new-reference", path);
}

static void
on_still_chosen (const char *path, gpointer window)
{
  run_on (window, "win.new-still-reference", path);
}

static void
on_sound_chosen (const char *path, gpointer window)
{
  run_on (window, "win.new-sound", path);
}

static void
on_folder_chosen (const char *path, gpointer window)
{
  if (path)
    pb_window_choose_sequence (window, path, "win.new-reference");
}

static void
ask (PbWindow *self, const char *title, GtkFileFilter *filter, PbPathFunc func)
{
  pb_file_chooser_show (GTK_WINDOW (self), title,
                        filter ? GTK_FILE_CHOOSER_ACTION_OPEN : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, filter,
                        pb_editor_get_source (self->editor), func, self);
}

GtkFileFilter *
pb_media_filter_new (gboolean pictures, gboolean videos)
{
  GtkFileFilter *filter = gtk_file_filter_new ();
  const char *with_videos = pictures ? _ ("Videos and pictures") : _ ("Sounds and videos");

  gtk_file_filter_set_name (filter, videos ? with_videos : _ ("Pictures"));
  pb_file_filter_add_suffixes (filter, pictures ? anim_picture_extensions : anim_sound_extensions);
  if (videos)
    pb_file_filter_add_suffixes (filter, anim_video_extensions);
  return filter;
}

static void
ask_for_reference (GSimpleAction *action, GVariant *unused, gpointer window)
{
  g_autoptr (GtkFileFilter) filter = pb_media_filter_new (TRUE, TRUE);

  ask (window, _ ("Link a Video or a Sequence"), filter, on_reference_chosen);
}

static void
ask_for_still (GSimpleAction *action, GVariant *unused, gpointer window)
{
  g_autoptr (GtkFileFilter) filter = pb_media_filter_new (TRUE, FALSE);

  ask (window, _ ("Link One Picture"), filter, on_still_chosen);
}

static void
ask_for_folder (GSimpleAction *action, GVariant *unused, gpointer window)
{
  ask (window, _ ("Link a Folder of Pictures"), NULL, on_folder_chosen);
}

static void
ask_for_sound (GSimpleAction *action, GVariant *unused, gpointer window)
{
  g_autoptr (GtkFileFilter) filter = pb_media_filter_new (FALSE, TRUE);

  ask (window, _ ("Link a Sound"), filter, on_sound_chosen);
}

void
pb_window_add_media_actions (PbWindow *self)
{
  static const GActionEntry entries[] = { { "ask-reference", ask_for_reference },
                                          { "ask-still-reference", ask_for_still },
                                          { "ask-reference-folder", ask_for_folder },
                                          { "ask-sound", ask_for_sound } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
