/* Several shots at once. Each has a window; a new one takes this window only if that holds nothing to keep. */
#include "dialogs/shot-dialogs.h"
#include "widgets/focus.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

gboolean
pb_window_is_vacant (PbWindow *self)
{
  return !pb_editor_get_source (self->editor) && !pb_editor_is_modified (self->editor)
         && anim_history_count_steps (pb_editor_get_history (self->editor)) == 0
         && pb_editor_get_shown_doc (self->editor) == pb_editor_get_doc (self->editor)
         && !pb_editor_get_work (self->editor, NULL);
}

PbWindow *
pb_window_add_sibling (PbWindow *self)
{
  PbWindow *sibling =
      pb_window_new (gtk_window_get_application (GTK_WINDOW (self)), pb_window_get_settings (self));

  gtk_window_present (GTK_WINDOW (sibling));
  return sibling;
}

static int
compare_ages (gconstpointer first, gconstpointer second)
{
  return (int) gtk_application_window_get_id ((gpointer) first)
         - (int) gtk_application_window_get_id ((gpointer) second);
}

/* The oldest first. */
static GList *
list_windows (GtkApplication *application)
{
  return g_list_sort (g_list_copy (gtk_application_get_windows (application)), compare_ages);
}

PbWindow *
pb_window_find_with_file (PbWindow *self, const char *path)
{
  g_autofree char *wanted = g_canonicalize_filename (path, NULL);

  for (GList *link = gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (self))); link;
       link = link->next)
    {
      const char *source = pb_editor_get_source (PB_WINDOW (link->data)->editor);
      g_autofree char *absolute = source ? g_canonicalize_filename (source, NULL) : NULL;

      if (g_strcmp0 (absolute, wanted) == 0)
        return link->data;
    }
  return NULL;
}

static void
step_window (PbWindow *self, gboolean forwards)
{
  g_autoptr (GList) windows = list_windows (gtk_window_get_application (GTK_WINDOW (self)));
  GList *own = g_list_find (windows, self);
  GList *next = forwards ? own->next : own->prev;
  GList *wrapped = forwards ? windows : g_list_last (windows);

  gtk_window_present ((next ? next : wrapped)->data);
}

static void
next_shot (PbWindow *self)
{
  step_window (self, TRUE);
}

static void
previous_shot (PbWindow *self)
{
  step_window (self, FALSE);
}

/* Its state is always this window's own id, which the menu marks. */
static void
show_shot (GSimpleAction *action, GVariant *id, gpointer window)
{
  GtkWindow *chosen =
      gtk_application_get_window_by_id (gtk_window_get_application (window), g_variant_get_uint32 (id));

  if (chosen)
    gtk_window_present (chosen);
}

static void
provide_menu (GtkMenuButton *button, gpointer window)
{
  g_autoptr (GList) windows = list_windows (gtk_window_get_application (window));
  g_autoptr (GMenu) menu = g_menu_new ();

  for (GList *link = windows; link; link = link->next)
    {
      g_autoptr (GString) title = g_string_new (NULL);
      g_autofree char *action =
          g_strdup_printf ("win.show-shot(uint32 %u)", gtk_application_window_get_id (link->data));

      g_string_printf (title, "%d. %s", g_list_position (windows, link) + 1,
                       adw_window_title_get_title (PB_WINDOW (link->data)->title));
      g_string_replace (title, "_", "__", 0); /* or it would mark a mnemonic */
      g_menu_append (menu, title->str, action);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  gtk_popover_set_has_arrow (gtk_menu_button_get_popover (button), FALSE);
  pb_focus_ignore_clicks (GTK_WIDGET (gtk_menu_button_get_popover (button)));
}

static void
count_shots (PbWindow *self, GtkWindow *unused, GtkApplication *application)
{
  guint count = g_list_length (gtk_application_get_windows (application));
  g_autofree char *label = g_strdup_printf (ngettext ("%u Shot", "%u Shots", count), count);

  if (!gtk_window_get_application (GTK_WINDOW (self)))
    return;
  gtk_menu_button_set_label (self->shots, label);
  gtk_widget_set_visible (GTK_WIDGET (self->shots), count > 1);
}

static void
load_here (GtkWindow *window, AnimDoc *doc)
{
  pb_editor_load (PB_WINDOW (window)->editor, doc, (AnimCursor){ 0 }, NULL, NULL);
}

static void
load_beside (GtkWindow *window, AnimDoc *doc)
{
  PbWindow *self = PB_WINDOW (window);

  load_here (pb_window_is_vacant (self) ? window : GTK_WINDOW (pb_window_add_sibling (self)), doc);
}

static void
new_shot (PbWindow *self)
{
  pb_new_shot_dialog_show (GTK_WINDOW (self), pb_window_get_settings (self), load_beside);
}

static void
ask_for_new (PbWindow *self)
{
  pb_new_shot_dialog_show (GTK_WINDOW (self), pb_window_get_settings (self), load_here);
}

static void
new_shot_here (PbWindow *self)
{
  pb_window_after_saving (self, ask_for_new);
}

void
pb_window_add_shots (PbWindow *self)
{
  static const PbWindowAction actions[] = { { "new-shot", new_shot },
                                            { "new", new_shot_here },
                                            { "next-shot", next_shot },
                                            { "previous-shot", previous_shot },
                                            { NULL } };
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  g_autofree char *id =
      g_strdup_printf ("uint32 %u", gtk_application_window_get_id (GTK_APPLICATION_WINDOW (self)));
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  /* So that one shot's dialogs do not block another. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));
  pb_window_add_plain_actions (self, actions);
  g_action_map_add_action_entries (G_ACTION_MAP (self),
                                   &(GActionEntry){ "show-shot", NULL, "u", id, show_shot }, 1, self);
  gtk_menu_button_set_create_popup_func (self->shots, provide_menu, self, NULL);
  g_signal_connect_object (application, "window-added", G_CALLBACK (count_shots), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (application, "window-removed", G_CALLBACK (count_shots), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  count_shots (self, NULL, application);
}
