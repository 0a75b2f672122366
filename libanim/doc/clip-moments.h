/* Where the edits to a clip have taken one of its moments. */
#pragma once

#include "doc/library.h"

/* Both times are in the file's frames. The moment keeps its place between the keys around it. FALSE if those do
 * not tell: they have moved apart from each other, or have been added to or removed. */
gboolean anim_library_follow_moment (AnimLibrary *library, int clip, double frames, double *out_frames);
