/* The files lately opened or saved. They are a setting, since GtkRecentManager reads its list on the main
 * thread. */
#pragma once

#include <gio/gio.h>

/* Absolute paths, the newest first. */
GStrv pb_recent_files_list (GSettings *settings);

void pb_recent_files_add (GSettings *settings, const char *path);
void pb_recent_files_remove (GSettings *settings, const char *path);
void pb_recent_files_clear (GSettings *settings);

/* Lends a menu that opens them, and is kept up to date with the settings that were last followed. */
GMenuModel *pb_recent_files_get_menu (void);
void pb_recent_files_follow_settings (GSettings *settings);
