#pragma once

#include "effect/filter.h"
#include "ops/work.h"

/* An AnimWorkFunc for an AnimFilterSetting: filters the listed targets, on and off the canvas. */
AnimDoc *anim_work_filter (AnimWork *work, gconstpointer setting, GError **error);
