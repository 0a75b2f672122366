#include "widgets/string-list.h"

void
pb_string_list_set (GtkStringList *list, const char *const *strings)
{
  guint end = g_strv_length ((char **) strings);
  guint old_end = g_list_model_get_n_items (G_LIST_MODEL (list));
  guint start = 0;

  while (start < MIN (end, old_end) && g_str_equal (strings[start], gtk_string_list_get_string (list, start)))
    start++;
  while (start < MIN (end, old_end)
         && g_str_equal (strings[end - 1], gtk_string_list_get_string (list, old_end - 1)))
    {
      end--;
      old_end--;
    }
  if (start == MAX (end, old_end))
    return;

  g_autofree const char **run = g_new0 (const char *, end - start + 1);

  memcpy (run, strings + start, (end - start) * sizeof *run);
  gtk_string_list_splice (list, start, old_end - start, run);
}

static gboolean
scroll_to_selected (gpointer view)
{
  GtkSelectionModel *model = gtk_widget_get_root (view) ? gtk_list_view_get_model (view) : NULL;
  guint position =
      model ? gtk_single_selection_get_selected (GTK_SINGLE_SELECTION (model)) : GTK_INVALID_LIST_POSITION;

  if (position != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action (view, "list.scroll-to-item", "u", position);
  return G_SOURCE_REMOVE;
}

void
pb_list_view_reveal_selected (GtkWidget *view)
{
  scroll_to_selected (view);
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, scroll_to_selected, g_object_ref (view), g_object_unref);
}
