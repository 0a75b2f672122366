/* Notices when something else deletes or replaces the shot's file, or its drive goes. The window then has the
 * only copy, so the shot counts as unsaved. It emits "lost" when that happens. */
#pragma once

#include "editor/editor.h"

#define PB_TYPE_ORIGIN_WATCHER (pb_origin_watcher_get_type ())
G_DECLARE_FINAL_TYPE (PbOriginWatcher, pb_origin_watcher, PB, ORIGIN_WATCHER, GObject)

PbOriginWatcher *pb_origin_watcher_new (PbEditor *editor);

/* For the file systems that tell of no changes. */
void pb_origin_watcher_look (PbOriginWatcher *self);

/* For a caller that has looked at the file itself. */
void pb_origin_watcher_judge (PbOriginWatcher *self, AnimStamp stamp);

gboolean pb_origin_watcher_is_missing (PbOriginWatcher *self);

/* While the window itself is writing. Pauses nest. */
void pb_origin_watcher_set_paused (PbOriginWatcher *self, gboolean paused);
