/* Opening files. A zip is copied as it is, and shows as soon as its description is read; its drawings are taken
 * in afterwards. */
#include "base/error.h"
#include "doc/camera.h"
#include "doc/link.h"
#include "editor/editor-journal.h"
#include "editor/recent-files.h"
#include "resources.h"
#include "widgets/file-chooser.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

typedef enum
{
  DEMO = 1 << 0,   /* untitled, and seen through its camera */
  BESIDE = 1 << 1, /* in another window, unless this one is vacant */
} How;

typedef struct
{
  PbWindow *window;
  char *path;
  guint how;              /* a set of How */
  AnimLeftover *leftover; /* NULL unless work is being recovered */
  AnimDoc *replaced;      /* what the window held when the user asked */
  AnimDamage *damage;
  char *backup; /* NULL if the file has none */
  AnimOpened *opened;
} Opening;

static void
opening_free (gpointer data)
{
  Opening *opening = data;

  g_clear_pointer (&opening->opened, anim_opened_free);
  g_clear_pointer (&opening->replaced, anim_doc_unref);
  g_clear_pointer (&opening->leftover, anim_leftover_free);
  anim_damage_unref (opening->damage);
  g_free (opening->backup);
  g_free (opening->path);
  g_free (opening);
}

static AnimOrigin
spoil (AnimOrigin origin)
{
  origin.is_native = FALSE;
  origin.lacks_work = TRUE;
  return origin;
}

static void
open_backup (GObject *dialog, const char *response, PbWindow *self)
{
  g_action_group_activate_action (G_ACTION_GROUP (self), "open-file",
                                  g_variant_new_bytestring (g_object_get_data (dialog, "path")));
}

/* Either may be NULL. */
static void
offer_backup (PbWindow *self, AdwMessageDialog *dialog, const char *backup)
{
  if (!dialog || !backup)
    return;
  adw_message_dialog_add_response (dialog, "backup", _ ("Open the _Previous Version"));
  g_object_set_data_full (G_OBJECT (dialog), "path", g_strdup (backup), g_free);
  g_signal_connect_object (dialog, "response::backup", G_CALLBACK (open_backup), self, 0);
}

AdwMessageDialog *
pb_window_show_damage (PbWindow *self)
{
  g_autoptr (GPtrArray) lines = anim_damage_list (pb_editor_get_damage (self->editor));
  g_autofree char *name = pb_editor_dup_name (self->editor);
  AnimOrigin origin = spoil (*pb_editor_get_origin (self->editor));
  g_autofree char *body =
      origin.path ? g_strdup_printf (
          _ ("All that could be read of “%s” is open. The file is untouched, and saving will ask for another name."),
          name)
                  : g_strdup (_ ("All that could be read is open."));

  pb_editor_set_origin (self->editor, &origin);
  pb_editor_show_again (self->editor);
  return pb_window_show_list (self, _ ("The File Is Damaged"), body, lines);
}

static gboolean
copy_pixels (gpointer data, AnimProgress *progress, GError **error)
{
  Opening *opening = data;

  return anim_doc_detach (opening->opened->doc, opening->damage, 1, progress, error);
}

static void
on_copied (gpointer data, const GError *error)
{
  Opening *opening = data;

  if (opening->damage == pb_editor_get_damage (opening->window->editor)
      && anim_damage_count (opening->damage) > 0)
    offer_backup (opening->window, pb_window_show_damage (opening->window), opening->backup);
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
  g_autofree char *backup = anim_path_dup_backup (opening->path);

  if (anim_stamp_exists (anim_stamp_of_path (backup)))
    opening->backup = g_steal_pointer (&backup);
  opening->opened =
      anim_open_with (opening->path, &(AnimOpenOptions){ opening->damage, TRUE, progress }, error);
  return opening->opened && anim_progress_check (progress, error);
}

/* Only a journal of the user's own may say where its work is to be saved. */
static AnimOrigin
choose_origin (const Opening *opening)
{
  const AnimOpened *opened = opening->opened;

  if (opening->how & DEMO || (opened->format == &anim_format_journal && !opening->leftover))
    return (AnimOrigin){ .lacks_work = opened->origin.lacks_work };
  if (g_str_has_suffix (opening->path, "~")) /* a backup, which the next save of its shot replaces */
    return (AnimOrigin){ opening->path, opened->origin.stamp,
                         .lacks_work = anim_damage_count (opening->damage) > 0 };
  return anim_damage_count (opening->damage) > 0 ? spoil (opened->origin) : opened->origin;
}

static void
show_opened (PbWindow *window, Opening *opening)
{
  AnimOpened *opened = opening->opened;
  Opening *copying = g_new0 (Opening, 1);
  AnimOrigin origin = choose_origin (opening);

  /* A journal that has losses stays, since it may give more another time, when a drive is back. */
  gboolean is_recovered = opening->leftover && anim_damage_count (opening->damage) == 0;

  if (is_recovered)
    pb_editor_adopt_journal (window->editor, g_steal_pointer (&opening->leftover));
  pb_editor_load (window->editor, opened->doc, opened->cursor, &origin, opening->damage);
  if (opening->how & DEMO && anim_doc_has_camera (opened->doc))
    pb_editor_run (window->editor, "look-through", NULL);
  if (origin.path && !is_recovered)
    pb_recent_files_add (pb_window_get_settings (window), origin.path);
  if (is_recovered)
    {
      pb_window_toast (window, _ ("The work is recovered, and not saved yet"));
      pb_toast_add_button (window->toast, _ ("Save"), "win.save");
    }

  g_autofree char *name = pb_editor_dup_name (window->editor);
  g_autofree char *body = g_strdup_printf (
      _ ("“%s” is open, and the file itself is untouched. These parts differ from the original:"), name);

  if (opened->warnings->len > 0)
    pb_window_show_list (window, _ ("Not Everything Came Across"), body, opened->warnings);
  *copying = (Opening){ .window = window,
                        .damage = g_steal_pointer (&opening->damage),
                        .backup = g_steal_pointer (&opening->backup),
                        .opened = g_steal_pointer (&opening->opened) };
  pb_jobs_start (window->jobs, &copy_job, copying);
}

static void
on_read (gpointer data, const GError *error)
{
  Opening *opening = data;
  PbWindow *window = opening->window;

  if (g_error_matches (error, ANIM_ERROR, ANIM_ERROR_AMBIGUOUS))
    {
      pb_window_choose_sequence (window, opening->path,
                                 opening->how & BESIDE ? "win.open-path" : "win.open-file");
      return;
    }
  if (error)
    {
      const char *heading =
          opening->leftover ? _ ("Could Not Recover the Work") : _ ("Could Not Open the File");

      offer_backup (window, pb_window_show_error (window, heading, error), opening->backup);
      return;
    }
  /* A document that was drawn on or sent to be saved while a slow disk was being read keeps its window. */
  if (pb_editor_get_shown_doc (window->editor) != opening->replaced || pb_window_is_saving (window)
      || (opening->how & BESIDE && !pb_window_is_vacant (window)))
    window = pb_window_add_sibling (window);
  show_opened (window, opening);
}

static const PbJobKind open_job = { N_ ("Opening"), read_file, on_read, opening_free };

static void
start_opening (PbWindow *self, const char *path, guint how, AnimLeftover *leftover)
{
  Opening *opening = g_new (Opening, 1);

  *opening = (Opening){
    self, g_strdup (path), how, leftover, anim_doc_ref (pb_editor_get_doc (self->editor)), anim_damage_new ()
  };
  pb_jobs_start (self->jobs, &open_job, opening);
}

gboolean
pb_window_is_opening (PbWindow *self)
{
  return pb_jobs_find (self->jobs, &open_job) != NULL;
}

void
pb_window_recover (PbWindow *self, AnimLeftover *leftover)
{
  start_opening (self, leftover->path, 0, leftover);
}

void
pb_window_open (PbWindow *self, const char *path)
{
  start_opening (self, path, 0, NULL);
}

void
pb_window_open_beside (PbWindow *self, const char *path)
{
  PbWindow *has_it = pb_window_find_with_file (self, path);

  /* Unless that window has kept its own copy of a file that has changed since. */
  if (has_it && !pb_editor_get_origin (has_it->editor)->lacks_work && pb_editor_get_save_path (has_it->editor))
    {
      gtk_window_present (GTK_WINDOW (has_it));
      pb_window_toast (has_it, _ ("That file is open here already"));
    }
  else
    start_opening (self, path, BESIDE, NULL);
}

static void
open_demo (PbWindow *self, guint how)
{
  g_autofree char *path = pb_find_data_file ("demo.pegbar");

  start_opening (self, path, DEMO | how, NULL);
}

void
pb_window_open_demo (PbWindow *self)
{
  open_demo (self, 0);
}

static void
ask_for_file (PbWindow *self, PbPathFunc func)
{
  g_autoptr (GtkFileFilter) documents = gtk_file_filter_new ();

  gtk_file_filter_set_name (documents, _ ("Documents, clips, videos, pictures and sounds"));
  for (const AnimFormat *const *format = anim_formats; *format; format++)
    if ((*format)->extension)
      gtk_file_filter_add_suffix (documents, (*format)->extension);
  gtk_file_filter_add_suffix (documents, "json"); /* as some programs name the main file of an OCA */
  gtk_file_filter_add_suffix (documents, "pegbar~");
  gtk_file_filter_add_suffix (documents, "kra~");
  gtk_file_filter_add_suffix (documents, "journal");
  pb_file_filter_add_clips (documents);
  pb_file_filter_add_suffixes (documents, anim_picture_extensions);
  pb_file_filter_add_suffixes (documents, anim_video_extensions);
  pb_file_filter_add_suffixes (documents, anim_sound_extensions);
  pb_file_chooser_show (GTK_WINDOW (self), _ ("Open"), GTK_FILE_CHOOSER_ACTION_OPEN, documents,
                        pb_editor_get_source (self->editor), func, self);
}

static void
on_chosen_for_here (const char *path, gpointer window)
{
  if (path)
    pb_window_open (window, path);
}

static void
ask_to_replace (PbWindow *self)
{
  ask_for_file (self, on_chosen_for_here);
}

static void
open_here (PbWindow *self)
{
  pb_window_after_saving (self, ask_to_replace);
}

static void
open_demo_here (PbWindow *self)
{
  pb_window_after_saving (self, pb_window_open_demo);
}

/* Unsaved work keeps its window. */
static void
open_path_here (GSimpleAction *action, GVariant *path, gpointer window)
{
  PbWindow *self = window;

  if (pb_editor_is_modified (self->editor))
    self = pb_window_add_sibling (self);
  gtk_window_present (GTK_WINDOW (self));
  pb_window_open (self, g_variant_get_bytestring (path));
}

static void
on_chosen (const char *path, gpointer window)
{
  if (path)
    pb_window_open_beside (window, path);
}

static void
open_shot (PbWindow *self)
{
  ask_for_file (self, on_chosen);
}

static void
open_demo_shot (PbWindow *self)
{
  open_demo (self, BESIDE);
}

static void
open_path (GSimpleAction *action, GVariant *path, gpointer window)
{
  pb_window_open_beside (window, g_variant_get_bytestring (path));
}

void
pb_window_add_open_actions (PbWindow *self)
{
  static const PbWindowAction plain[] = { { "open-shot", open_shot },
                                          { "open-demo-shot", open_demo_shot },
                                          { "open", open_here },
                                          { "open-demo", open_demo_here },
                                          { NULL } };
  static const GActionEntry named[] = { { "open-path", open_path, "ay" },
                                        { "open-file", open_path_here, "ay" } };

  pb_window_add_plain_actions (self, plain);
  g_action_map_add_action_entries (G_ACTION_MAP (self), named, G_N_ELEMENTS (named), self);
}
