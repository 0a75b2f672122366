/* Offers back the work that a crash left in a journal, and warns while this window's own cannot be written. */
#include "editor/editor-journal.h"
#include "widgets/buttons.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

#define LEFTOVERS "pb-leftovers"
#define CHECKS "pb-checks"

typedef struct
{
  PbWindow *window;
  gboolean was_asked;
  GPtrArray *leftovers;
} Search;

static void
search_free (gpointer data)
{
  g_clear_pointer (&((Search *) data)->leftovers, g_ptr_array_unref);
  g_free (data);
}

static gboolean
discard_all (gpointer leftovers, AnimProgress *progress, GError **error)
{
  while (((GPtrArray *) leftovers)->len > 0)
    {
      AnimLeftover *leftover = g_ptr_array_steal_index_fast (leftovers, 0);
      g_autoptr (GFile) file = g_file_new_for_path (leftover->path);

      g_file_trash (file, NULL, NULL); /* where there is a trash, a slip of the hand can be made good */
      anim_leftover_discard (leftover);
    }
  return TRUE;
}

static void
on_discarded (gpointer leftovers, const GError *error)
{
}

static const PbJobKind discard_job = { N_ ("Discarding"), discard_all, on_discarded,
                                       (GDestroyNotify) g_ptr_array_unref };

/* A window gives way to its own file's recovered work, unless the file is newer, or to any if it is empty. */
static gboolean
has_room_for (PbWindow *self, const AnimLeftover *leftover)
{
  const char *source = pb_editor_get_source (self->editor);

  return !pb_editor_is_modified (self->editor) && !pb_window_is_opening (self)
         && (!source || (g_strcmp0 (source, leftover->source) == 0 && !leftover->is_stale));
}

static void
on_response (GObject *dialog, const char *response, PbWindow *self)
{
  g_autoptr (GPtrArray) leftovers = g_object_steal_data (dialog, LEFTOVERS);
  GPtrArray *checks = g_object_get_data (dialog, CHECKS);
  g_autoptr (GPtrArray) discarded = g_ptr_array_new ();

  for (guint i = 0; leftovers && !g_str_equal (response, "later") && i < leftovers->len; i++)
    {
      if (!gtk_check_button_get_active (checks->pdata[i]))
        continue;

      AnimLeftover *leftover = g_steal_pointer (&leftovers->pdata[i]);

      if (g_str_equal (response, "discard"))
        g_ptr_array_add (discarded, leftover);
      else
        pb_window_recover (has_room_for (self, leftover) ? self : pb_window_add_sibling (self), leftover);
    }
  if (leftovers && self->welcome)
    pb_welcome_show_leftovers (self->welcome, leftovers->len - discarded->len);
  if (discarded->len > 0)
    pb_jobs_start (self->jobs, &discard_job, g_steal_pointer (&discarded));
}

static void
on_toggled (AdwMessageDialog *dialog)
{
  GPtrArray *checks = g_object_get_data (G_OBJECT (dialog), CHECKS);
  gboolean any = FALSE;

  for (guint i = 0; i < checks->len; i++)
    any |= gtk_check_button_get_active (checks->pdata[i]);
  adw_message_dialog_set_response_enabled (dialog, "discard", any);
  adw_message_dialog_set_response_enabled (dialog, "recover", any);
}

static char *
dup_details (const AnimLeftover *leftover)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (leftover->time);
  /* Translators: a date and a time, in the codes of strftime. */
  g_autofree char *when = time ? g_date_time_format (time, _ ("%-d %B %Y, %H:%M:%S")) : g_strdup ("");
  g_autofree char *folder = leftover->source ? g_path_get_dirname (leftover->source) : NULL;
  g_autofree char *where = folder ? g_filename_display_name (folder) : g_strdup (_ ("Never saved"));
  g_autofree char *size =
      g_strdup_printf (ngettext ("%d × %d, %d drawing", "%d × %d, %d drawings", leftover->n_drawings),
                       leftover->width, leftover->height, leftover->n_drawings);

  return leftover->width > 0 ? g_strjoin ("\n", when, size, where, NULL)
                             : g_strjoin ("\n", when, _ ("Cannot be read"), NULL);
}

static GtkWidget *
label_new (const char *text, const char *style)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                       "max-width-chars", 40, "css-classes", (const char *[]){ style, NULL }, NULL);
}

static GtkWidget *
row_new (const AnimLeftover *leftover)
{
  g_autofree char *name =
      leftover->source ? g_filename_display_basename (leftover->source) : g_strdup (_ ("Untitled"));
  g_autofree char *details = dup_details (leftover);
  GtkWidget *text =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start", 8, NULL);

  gtk_box_append (GTK_BOX (text), label_new (name, "heading"));
  gtk_box_append (GTK_BOX (text), label_new (details, "dim-label"));
  if (leftover->is_stale)
    gtk_box_append (GTK_BOX (text),
                    label_new (_ ("The file has been saved since, and may be newer"), "warning"));

  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "active", TRUE, "child", text, NULL);

  pb_widget_set_name (check, name);
  return check;
}

/* Consumes leftovers, which stay claimed while it shows. */
static void
show_offer (PbWindow *self, GPtrArray *leftovers)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (self), _ ("Recover Unsaved Work?"),
      ngettext ("Pegbar stopped before this shot was saved. It was kept up to the last finished edit.",
                "Pegbar stopped before these shots were saved. They were kept up to the last finished edit.",
                leftovers->len)));
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GPtrArray *checks = g_ptr_array_new ();

  for (guint i = 0; i < leftovers->len; i++)
    {
      g_ptr_array_add (checks, row_new (leftovers->pdata[i]));
      gtk_box_append (GTK_BOX (list), checks->pdata[i]);
      g_signal_connect_object (checks->pdata[i], "toggled", G_CALLBACK (on_toggled), dialog, G_CONNECT_SWAPPED);
    }
  adw_message_dialog_set_extra_child (dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list,
                                                            "hscrollbar-policy", GTK_POLICY_NEVER,
                                                            "width-request", 400, "min-content-height",
                                                            (int) MIN (leftovers->len * 80 + 20, 340), NULL));
  adw_message_dialog_add_responses (dialog, "later", _ ("_Later"), "discard", _ ("_Discard"), "recover",
                                    _ ("_Recover"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "recover");
  adw_message_dialog_set_close_response (dialog, "later");
  g_object_set_data_full (G_OBJECT (dialog), LEFTOVERS, leftovers, (GDestroyNotify) g_ptr_array_unref);
  g_object_set_data_full (G_OBJECT (dialog), CHECKS, checks, (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), self, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (dialog)));
}

static gboolean
search (gpointer data, AnimProgress *progress, GError **error)
{
  ((Search *) data)->leftovers = anim_leftovers_claim ();
  return TRUE;
}

static void
on_searched (gpointer data, const GError *error)
{
  Search *job = data;

  if (job->window->welcome)
    pb_welcome_show_leftovers (job->window->welcome, job->leftovers->len);
  if (job->leftovers->len > 0)
    show_offer (job->window, g_steal_pointer (&job->leftovers));
  else if (job->was_asked)
    pb_window_toast (job->window, _ ("There is no unsaved work to recover"));
}

static const PbJobKind search_job = { N_ ("Looking for unsaved work"), search, on_searched, search_free };

static void
start_search (PbWindow *self, gboolean was_asked)
{
  pb_jobs_start (self->jobs, &search_job, g_memdup2 (&(Search){ self, was_asked }, sizeof (Search)));
}

void
pb_window_offer_recovery (PbWindow *self)
{
  start_search (self, FALSE);
}

static void
ask_to_recover (GSimpleAction *action, GVariant *unused, gpointer window)
{
  start_search (window, TRUE);
}

static void
show_journal_error (GtkWidget *button, guint changes, PbEditor *editor)
{
  const GError *error = pb_editor_get_journal_error (editor);

  if (!(changes & PB_CHANGE_FILE) || (error != NULL) == gtk_widget_get_visible (button))
    return;
  gtk_widget_set_visible (button, error != NULL);
  if (!error)
    return;

  g_autofree char *text = g_strdup_printf (
      _ ("A crash would lose your latest work, since the recovery journal cannot be written.\n%s"),
      error->message);

  gtk_widget_set_tooltip_text (button, text);
  pb_window_toast (PB_WINDOW (gtk_widget_get_root (button)), text);
}

void
pb_window_add_recovery (PbWindow *self, GtkBox *banner)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("No Crash Protection: Save"), "action-name",
                                    "win.save", "visible", FALSE, "css-classes",
                                    (const char *[]){ "destructive-action", "text-button", NULL }, NULL);

  gtk_box_append (banner, button);
  g_signal_connect_object (self->editor, "changed", G_CALLBACK (show_journal_error), button, G_CONNECT_SWAPPED);
  g_action_map_add_action_entries (G_ACTION_MAP (self), &(GActionEntry){ "recover-work", ask_to_recover }, 1,
                                   self);
  pb_editor_open_journal (self->editor);
}
