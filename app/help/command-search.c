/* Runs any command by a few letters of its name. */
#include "dialogs/closing.h"
#include "help/help.h"
#include "help/helper-window.h"
#include "widgets/commands.h"
#include "widgets/entry-list.h"
#include "widgets/shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define RECENT "recent-commands"
#define MOST_RECENT 8

typedef struct
{
  GtkWindow *parent, *window;
  GSettings *settings;
  GStrv recent;
  gboolean has_shot;
} Search;

static void
search_free (gpointer search)
{
  g_object_unref (((Search *) search)->settings);
  g_strfreev (((Search *) search)->recent);
  g_free (search);
}

static gboolean
is_enabled (GtkWindow *window, const char *action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  gpointer group = g_str_has_prefix (action, "app.") ? (gpointer) gtk_window_get_application (window) : window;

  return !pb_command_is_held (action) && g_action_parse_detailed_name (action, &name, &target, NULL)
         && g_action_group_get_action_enabled (group, strchr (name, '.') + 1);
}

static int
rank (const char *action, gpointer data)
{
  const Search *search = data;

  if (!is_enabled (search->parent, action) || (!search->has_shot && !pb_command_needs_no_shot (action))
      || g_str_equal (action, "win.search"))
    return 0;
  for (int i = 0; search->recent[i] && i < MOST_RECENT; i++)
    if (g_str_equal (search->recent[i], action))
      return 1 + MOST_RECENT - i;
  return 1;
}

static void
run (Search *search, const char *action)
{
  const char *recent[MOST_RECENT + 1] = { action };
  GtkWidget *parent = GTK_WIDGET (search->parent);

  for (int i = 0, count = 1; search->recent[i] && count < MOST_RECENT; i++)
    if (!g_str_equal (search->recent[i], action))
      recent[count++] = search->recent[i];
  g_settings_set_strv (search->settings, RECENT, recent);
  gtk_window_destroy (search->window);
  pb_widget_activate_command (parent, action);
}

void
pb_command_search_show (GtkWindow *parent, GSettings *settings, gboolean has_shot)
{
  Search *search = g_new (Search, 1);
  GtkWidget *list = pb_entry_list_new (rank, search);

  GtkWindow *window = pb_helper_window_new (parent, _ ("Search the Commands"), list, NULL);

  *search =
      (Search){ parent, window, g_object_ref (settings), g_settings_get_strv (settings, RECENT), has_shot };
  g_object_set (window, "modal", TRUE, "default-width", 620, "default-height", 470, NULL);
  g_object_set (list, "vexpand", TRUE, "margin-start", 10, "margin-end", 10, "margin-bottom", 10, NULL);
  pb_dialog_keep_for_response (window, search, search_free);
  g_signal_connect_swapped (list, "chosen", G_CALLBACK (run), search);
  gtk_window_present (window);
}
