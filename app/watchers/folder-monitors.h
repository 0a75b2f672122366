/* File monitors on the folders of the files of some AnimLink. */
#pragma once

#include <gio/gio.h>

/* Gives a GFileMonitor by the path of each folder, with those of earlier that are still wanted. A folder that
 * is missing has its nearest ancestor watched instead, since GLib would poll for it. Waits for the disk. */
GHashTable *pb_folder_monitors_new (GPtrArray *links, GHashTable *earlier);
