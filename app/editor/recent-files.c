#include "editor/recent-files.h"

#define KEY "recent-files"
#define MOST_FILES 12

GStrv
pb_recent_files_list (GSettings *settings)
{
  g_autoptr (GVariant) paths = g_settings_get_value (settings, KEY);

  return g_variant_dup_bytestring_array (paths, NULL);
}

/* At once, so that another running copy has it too. */
static void
rewrite (GSettings *settings, const char *path, gboolean keeps)
{
  g_auto (GStrv) earlier = pb_recent_files_list (settings);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  const char *paths[MOST_FILES] = { absolute };
  int count = keeps;

  for (char **each = earlier; *each && count < MOST_FILES; each++)
    if (!g_str_equal (*each, absolute))
      paths[count++] = *each;
  g_settings_set_value (settings, KEY, g_variant_new_bytestring_array (paths, count));
  g_settings_apply (settings);
}

void
pb_recent_files_add (GSettings *settings, const char *path)
{
  rewrite (settings, path, TRUE);
}

void
pb_recent_files_remove (GSettings *settings, const char *path)
{
  rewrite (settings, path, FALSE);
}

void
pb_recent_files_clear (GSettings *settings)
{
  g_settings_reset (settings, KEY);
  g_settings_apply (settings);
}

GMenuModel *
pb_recent_files_get_menu (void)
{
  static GMenu *menu;

  if (!menu)
    menu = g_menu_new ();
  return G_MENU_MODEL (menu);
}

static void
fill_menu (GSettings *settings)
{
  GMenu *menu = G_MENU (pb_recent_files_get_menu ());
  g_auto (GStrv) paths = pb_recent_files_list (settings);

  g_menu_remove_all (menu);
  for (char **path = paths; *path; path++)
    {
      g_autofree char *name = g_filename_display_basename (*path);
      g_autoptr (GString) label = g_string_new (name);

      g_string_replace (label, "_", "__", 0); /* or it would mark a mnemonic */

      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);

      g_menu_item_set_action_and_target_value (item, "win.open-path", g_variant_new_bytestring (*path));
      g_menu_append_item (menu, item);
    }
}

void
pb_recent_files_follow_settings (GSettings *settings)
{
  g_signal_connect (settings, "changed::" KEY, G_CALLBACK (fill_menu), NULL);
  fill_menu (settings);
}
