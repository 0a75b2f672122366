#include "preferences/pages.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name;
  AdwPreferencesPage *(*new) (GSettings *settings);
} pages[] = {
  { "pen", pb_pen_page_new },
  { "shortcuts", pb_shortcuts_page_new },
  { "onion-skins", pb_onion_page_new },
  { "memory", pb_memory_page_new },
};

GtkWidget *
pb_switch_row_new (GSettings *settings, const char *key, const char *title, const char *subtitle)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, NULL);

  adw_action_row_add_suffix (row, toggle);
  adw_action_row_set_activatable_widget (row, toggle);
  pb_widget_set_name (toggle, title);
  g_settings_bind (settings, key, toggle, "active", G_SETTINGS_BIND_DEFAULT);
  return GTK_WIDGET (row);
}

void
pb_preferences_show (GtkWindow *parent, GSettings *settings, const char *shown)
{
  AdwPreferencesWindow *window = g_object_new (
      ADW_TYPE_PREFERENCES_WINDOW, "transient-for", parent, "destroy-with-parent", TRUE, "title",
      _ ("Preferences"), "search-enabled", FALSE, "default-width", 820, "default-height", 620, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      AdwPreferencesPage *page = pages[i].new(settings);

      adw_preferences_window_add (window, page);
      if (g_str_equal (pages[i].name, shown))
        adw_preferences_window_set_visible_page (window, page);
    }
  /* Other settings are written when the program ends, but these should outlast a crash. */
  g_signal_connect_object (window, "unrealize", G_CALLBACK (g_settings_apply), settings, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (window));
}
