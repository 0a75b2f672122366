/* Tells a finished picture, video or sound from one that a crash, a full disk or a broken copy has cut short.
 */
#pragma once

#include <glib.h>

/* Goes by the file's own structure, for the formats that Pegbar exports. FALSE for anything else. */
gboolean anim_file_is_whole (const char *path);
