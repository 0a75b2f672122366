#include "welcome/recent-list.h"

#include "editor/recent-files.h"
#include "io/thumbnail.h"
#include "widgets/buttons.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define PATH "pb-path"
#define PICTURE "pb-picture"
#define PICTURE_SIZE 56

/* Fails only if the file is not there. One with no picture of itself gives NULL. */
static void
read_picture (GTask *task, gpointer row, gpointer path, GCancellable *cancellable)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "%s", (const char *) path);
      return;
    }

  g_autoptr (GBytes) png = anim_thumbnail_read (path);

  g_task_return_pointer (task, png ? gdk_texture_new_from_bytes (png, NULL) : NULL, g_object_unref);
}

static void
on_read (GObject *row, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkPaintable) picture = g_task_propagate_pointer (G_TASK (result), &error);

  if (picture)
    gtk_image_set_from_paintable (g_object_get_data (row, PICTURE), picture);
  if (picture)
    gtk_image_set_pixel_size (g_object_get_data (row, PICTURE), PICTURE_SIZE);
  if (error)
    adw_action_row_set_subtitle (ADW_ACTION_ROW (row), _ ("Moved, deleted, or on a drive that is not here"));
}

static void
forget (GObject *button, GSettings *settings)
{
  g_autofree char *path = g_strdup (g_object_get_data (button, PATH));

  pb_recent_files_remove (settings, path);
}

/* As markup, which is what a row takes. */
static char *
dup_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  gsize home = strlen (g_get_home_dir ());
  gboolean is_at_home = home > 1 && g_str_has_prefix (folder, g_get_home_dir ()) && folder[home] == '/';
  g_autofree char *shown = g_filename_display_name (folder + (is_at_home ? home : 0));

  return g_markup_printf_escaped ("%s%s", is_at_home ? "~" : "", shown);
}

static GtkWidget *
row_new (GSettings *settings, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title = g_markup_escape_text (name, -1);
  g_autofree char *folder = dup_folder (path);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", folder, "title-lines", 1,
                                 "subtitle-lines", 1, "activatable", TRUE, NULL);
  GtkWidget *picture = g_object_new (GTK_TYPE_IMAGE, "icon-name", "pb-file-symbolic", "width-request",
                                     PICTURE_SIZE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *remove = pb_icon_button_new ("close", _ ("Remove from the List"));
  g_autoptr (GTask) task = g_task_new (row, NULL, on_read, NULL);

  pb_widget_set_name (row, name);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (row), g_variant_new_bytestring (path));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-path");
  adw_action_row_add_prefix (ADW_ACTION_ROW (row), picture);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), remove);
  g_object_set_data (G_OBJECT (row), PICTURE, picture);
  g_object_set_data_full (G_OBJECT (remove), PATH, g_strdup (path), g_free);
  g_signal_connect_object (remove, "clicked", G_CALLBACK (forget), settings, 0);
  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, read_picture);
  return row;
}

static void
fill (GtkListBox *list, const char *key, GSettings *settings)
{
  g_auto (GStrv) paths = pb_recent_files_list (settings);

  while (gtk_list_box_get_row_at_index (list, 0))
    gtk_list_box_remove (list, GTK_WIDGET (gtk_list_box_get_row_at_index (list, 0)));
  for (char **path = paths; *path; path++)
    gtk_list_box_append (list, row_new (settings, *path));
}

GtkWidget *
pb_recent_list_new (GSettings *settings)
{
  GtkListBox *list =
      g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "show-separators", TRUE, NULL);

  gtk_list_box_set_placeholder (
      list,
      g_object_new (
          GTK_TYPE_LABEL, "label",
          _ ("Files that you open or save will be here.\n\nDrop a Krita file, a video, pictures or a game clip on the window to open it."),
          "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, "margin-start", 40, "margin-end", 40, "margin-top", 90,
          "css-classes", (const char *[]){ "dim-label", NULL }, NULL));
  pb_widget_set_name (GTK_WIDGET (list), _ ("Recent Files"));
  fill (list, NULL, settings);
  g_signal_connect_object (settings, "changed::recent-files", G_CALLBACK (fill), list, G_CONNECT_SWAPPED);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child",
                       g_object_new (GTK_TYPE_VIEWPORT, "child", list, "scroll-to-focus", TRUE, NULL),
                       "hscrollbar-policy", GTK_POLICY_NEVER, "overflow", GTK_OVERFLOW_HIDDEN, "css-classes",
                       (const char *[]){ "card", "recent-files", NULL }, NULL);
}
