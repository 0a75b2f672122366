/* A layer's own motion, for a new clip. */
#pragma once

#include "io/clips/clip-format.h"

/* From its offset, its visibility and its last free transform; or from a camera's or a free transform's own
 * keys. It starts with the playback range. Fails if nothing changes. */
AnimMotion *anim_motion_new (AnimDoc *doc, AnimId layer, GError **error);
void anim_motion_free (AnimMotion *motion);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimMotion, anim_motion_free)
