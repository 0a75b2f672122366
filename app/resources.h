/* The program's own files, which it finds both when installed and when run from its build folder. */
#pragma once

#include <gio/gio.h>

char *pb_find_data_file (const char *name);

/* Changes stay in memory, so no slider waits for the disk, until g_settings_apply. If the schema is not
 * installed, it says so and ends the program. */
GSettings *pb_settings_new (void);
