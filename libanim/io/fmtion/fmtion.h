/* Faster Motion's .fmtion files. One scene of a file is read at a time; see doc/scene.h. docs/fmtion.md says
 * which rules are the vendor's and which are our own reading. */
#pragma once

#include "doc/scene.h"

/* A document that only lists the keyed properties of a scene's shapes as they are now, by the file's names and
 * in its units. It has a node for each such shape. */
AnimDoc *anim_fmtion_new_track_list (AnimDoc *doc, AnimId rig);

/* Whether it is the clip of the page's animations, which each scene of a file has. */
gboolean anim_fmtion_clip_is_of_page (AnimClipSource *source, int clip);
