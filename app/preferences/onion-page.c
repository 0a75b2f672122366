#include "dockers/onion-panel.h"
#include "preferences/pages.h"

#include <glib/gi18n.h>

AdwPreferencesPage *
pb_onion_page_new (GSettings *settings)
{
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Onion Skins"), "icon-name",
                                           "pb-onion-symbolic", NULL);
  AdwPreferencesGroup *skins = g_object_new (
      ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Which Drawings Show"), "description",
      _ ("A number turns on the drawing that many before or after, and the bar above it sets how strongly it shows."),
      NULL);
  AdwPreferencesGroup *ways = g_object_new (ADW_TYPE_PREFERENCES_GROUP, NULL);
  GtkWidget *panel = pb_onion_panel_new (settings, FALSE);

  gtk_widget_add_css_class (panel, "card");
  gtk_widget_add_css_class (panel, "padded");
  gtk_widget_add_css_class (panel, "compact");
  adw_preferences_group_add (skins, panel);
  adw_preferences_group_add (ways,
                             pb_switch_row_new (settings, "onion-on-top", _ ("Show them over their layer"),
                                                _ ("For drawings that are filled with colour")));
  adw_preferences_group_add (ways,
                             pb_switch_row_new (settings, "onion-wraps", _ ("Wrap round the playback range"),
                                                _ ("For cycles: the first drawing follows the last")));
  adw_preferences_page_add (page, skins);
  adw_preferences_page_add (page, ways);
  return page;
}
