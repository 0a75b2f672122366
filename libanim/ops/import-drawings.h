#pragma once

#include "ops/work.h"

/* An AnimWorkFunc, whose data points to an int, N. Makes a paint layer of what the reference at the cursor
 * shows on every Nth frame of the playback range, and hides the reference. */
AnimDoc *anim_work_import_drawings (AnimWork *work, gconstpointer every, GError **error);
