/* Choosing the files of file layers, and finding linked files that have gone. A file is read before it is
 * linked, so a wrong choice changes nothing. */
#include "base/path.h"
#include "doc/strip.h"
#include "watchers/link-watcher.h"
#include "widgets/file-chooser.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

/* The window owns the job while its chooser shows, since it may close first. */
#define ASKING "pb-linking"

typedef struct
{
  PbWindow *window;
  const char *action;
  AnimDoc *doc;
  AnimLinkedFile *replaced; /* NULL unless it relinks */
  AnimLinkedFile *chosen;
  GVariant *parameter;
  gboolean plays; /* it is for a strip, and the editor will look at it */
  int n_others;   /* that were found beside it */
} Linking;

static void
linking_free (gpointer data)
{
  Linking *job = data;

  g_clear_pointer (&job->doc, anim_doc_unref);
  g_clear_pointer (&job->replaced, anim_linked_file_unref);
  g_clear_pointer (&job->chosen, anim_linked_file_unref);
  g_clear_pointer (&job->parameter, g_variant_unref);
  g_free (job);
}

/* Files that went missing together have mostly kept their places among themselves. */
static GVariant *
list_moves (Linking *job)
{
  const char *from = anim_linked_file_get_path (job->replaced);
  const char *to = anim_linked_file_get_path (job->chosen);
  g_autofree char *new_folder = g_path_get_dirname (to);
  g_autoptr (GPtrArray) broken = pb_list_broken_files (job->doc);
  GVariantBuilder moves = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ayay)"));

  g_variant_builder_add (&moves, "(^ay^ay)", from, to);
  for (guint i = 0; i < broken->len; i++)
    {
      const char *path = anim_linked_file_get_path (broken->pdata[i]);
      g_autofree char *relative = anim_path_make_relative (path, from);
      g_autofree char *moved = g_canonicalize_filename (relative, new_folder);

      if (broken->pdata[i] == job->replaced || g_str_equal (path, moved)
          || !g_file_test (moved, G_FILE_TEST_IS_REGULAR))
        continue;
      g_variant_builder_add (&moves, "(^ay^ay)", path, moved);
      job->n_others++;
    }
  return g_variant_builder_end (&moves);
}

static gboolean
read_chosen (gpointer data, AnimProgress *progress, GError **error)
{
  Linking *job = data;
  AnimPictureSize size;

  anim_linked_file_check (job->chosen);
  job->parameter = g_variant_ref_sink (
      job->replaced ? list_moves (job) : g_variant_new_bytestring (anim_linked_file_get_path (job->chosen)));
  return (job->plays || anim_linked_file_measure (job->chosen, job->doc->profile, &size, error))
         && anim_progress_check (progress, error);
}

static void
on_read (gpointer data, const GError *error)
{
  Linking *job = data;

  if (error)
    {
      pb_window_show_error (job->window, _ ("Could Not Link the File"), error);
      return;
    }
  pb_editor_run (job->window->editor, job->action, job->parameter);
  if (job->n_others > 0)
    pb_editor_notify (job->window->editor,
                      ngettext ("%d other missing file was found beside it",
                                "%d other missing files were found beside it", (gulong) job->n_others),
                      job->n_others);
}

static const PbJobKind link_job = { N_ ("Reading the picture"), read_chosen, on_read, linking_free };

static void
on_chosen (const char *path, gpointer window)
{
  Linking *job = g_object_steal_data (window, ASKING);

  if (!path)
    {
      linking_free (job);
      return;
    }
  job->doc = anim_doc_ref (pb_editor_get_shot (job->window->editor));
  job->chosen = anim_linked_file_new (path);
  pb_jobs_start (job->window->jobs, &link_job, job);
}

/* Lends the file that the current layer shows or plays, or gives NULL. */
static AnimLinkedFile *
get_current_file (PbWindow *self)
{
  AnimLink *link = pb_editor_get_link (self->editor);

  return link ? link->file : NULL;
}

/* Lends the first strip that plays a file, or gives NULL. */
static AnimLayer *
find_strip (AnimDoc *doc, AnimLinkedFile *file)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  for (guint i = 0; i < layers->len; i++)
    if (anim_layer_get_link (layers->pdata[i]) && anim_layer_get_link (layers->pdata[i])->file == file)
      return layers->pdata[i];
  return NULL;
}

static void
ask (PbWindow *self, const char *title, const char *action, AnimLinkedFile *replaced)
{
  if (pb_file_chooser_is_showing (GTK_WINDOW (self)))
    return;

  AnimLayer *strip = find_strip (pb_editor_get_shot (self->editor), replaced);
  g_autoptr (GtkFileFilter) filter =
      pb_media_filter_new (!strip || strip->kind != &anim_kind_sound, strip != NULL);
  AnimLinkedFile *near = get_current_file (self);
  g_autoptr (GError) failure = near ? anim_linked_file_dup_failure (near) : NULL;
  Linking *job = g_new (Linking, 1);

  *job = (Linking){ self, action, .replaced = replaced ? anim_linked_file_ref (replaced) : NULL,
                    .plays = strip != NULL };
  g_object_set_data_full (G_OBJECT (self), ASKING, job, linking_free);
  pb_file_chooser_show (GTK_WINDOW (self), title, GTK_FILE_CHOOSER_ACTION_OPEN, filter,
                        near && !failure ? anim_linked_file_get_path (near)
                                         : pb_editor_get_source (self->editor),
                        on_chosen, self);
}

static void
ask_for_layer (GSimpleAction *action, GVariant *unused, gpointer window)
{
  ask (window, _ ("New File Layer"), "new-file-layer", NULL);
}

static void
ask_for_frame (GSimpleAction *action, GVariant *unused, gpointer window)
{
  ask (window, _ ("Link a File from This Frame"), "link-file", NULL);
}

static void
ask_to_replace (PbWindow *self, AnimLinkedFile *file)
{
  g_autofree char *name = g_filename_display_basename (anim_linked_file_get_path (file));
  g_autofree char *title = g_strdup_printf (_ ("Relink “%s”"), name);

  ask (self, title, "relink-files", file);
}

static void
ask_to_relink (GSimpleAction *action, GVariant *unused, gpointer window)
{
  if (get_current_file (window))
    ask_to_replace (window, get_current_file (window));
}

static void
ask_for_missing (GSimpleAction *action, GVariant *unused, gpointer window)
{
  g_autoptr (GPtrArray) broken = pb_list_broken_files (pb_editor_get_shot (PB_WINDOW (window)->editor));

  if (broken->len > 0)
    ask_to_replace (window, broken->pdata[0]);
}

static void
on_editor_changed (PbWindow *self, guint changes)
{
  if (!(changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER | PB_CHANGE_FRAME)))
    return;

  AnimLayer *layer = pb_editor_get_layer (self->editor);

  pb_window_enable (self, "ask-link-file", layer && layer->kind == &anim_kind_file);
  pb_window_enable (self, "ask-relink", get_current_file (self) != NULL);
}

static void
show_broken (GtkWidget *button, GPtrArray *broken)
{
  g_autoptr (GError) failure = broken->len > 0 ? anim_linked_file_dup_failure (broken->pdata[0]) : NULL;

  gtk_widget_set_visible (button, failure != NULL);
  if (!failure)
    return;

  g_autofree char *name = g_filename_display_basename (anim_linked_file_get_path (broken->pdata[0]));
  g_autofree char *label =
      broken->len > 1 ? g_strdup_printf (
          ngettext ("Relink %u Missing File…", "Relink %u Missing Files…", broken->len), broken->len)
                      : g_strdup_printf (_ ("Relink “%s”…"), name);

  gtk_button_set_label (GTK_BUTTON (button), label);
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), PANGO_ELLIPSIZE_MIDDLE);
  gtk_widget_set_tooltip_text (button, failure->message);
}

static void
on_files_changed (GtkWidget *button)
{
  PbWindow *self = PB_WINDOW (gtk_widget_get_root (button));
  g_autoptr (GPtrArray) broken = pb_list_broken_files (pb_editor_get_shot (self->editor));

  show_broken (button, broken);
  pb_window_enable (self, "ask-relink-missing", broken->len > 0);
  pb_editor_show_again (self->editor);
}

void
pb_window_add_links (PbWindow *self, GtkBox *banner)
{
  static const GActionEntry entries[] = { { "ask-file-layer", ask_for_layer },
                                          { "ask-link-file", ask_for_frame },
                                          { "ask-relink", ask_to_relink },
                                          { "ask-relink-missing", ask_for_missing } };
  PbLinkWatcher *watcher = pb_link_watcher_new (self->editor);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", "", "action-name", "win.ask-relink-missing", "visible", FALSE,
                    "css-classes", (const char *[]){ "destructive-action", "text-button", NULL }, NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self, "notify::is-active", G_CALLBACK (pb_link_watcher_stir), watcher,
                           G_CONNECT_SWAPPED);
  gtk_box_append (banner, button);
  g_signal_connect_object (watcher, "changed", G_CALLBACK (on_files_changed), button, G_CONNECT_SWAPPED);
  g_signal_connect_object (self, "unrealize", G_CALLBACK (g_object_run_dispose), watcher, G_CONNECT_SWAPPED);
  g_object_set_data_full (G_OBJECT (self), "link-watcher", watcher, g_object_unref);
  g_signal_connect_object (self->editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  on_editor_changed (self, PB_CHANGE_ALL);
  pb_window_enable (self, "ask-relink-missing", FALSE);
}
