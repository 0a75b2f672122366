/* Guns Workshop Origins' weapons, and their rules as they apply to files that are opened alone. */
#pragma once

#include "io/clips/clip-reader.h"
#include "io/clips/lint.h"

/* If the rig has a tag_weapon, this gives the clips read so far their groups and loops, and the rig its camera
 * and views. */
void anim_gwo_dress_library (AnimClipReader *reader);

/* For a source whose own is an AnimGltf, and for one whose own is an AnimBedrock. */
void anim_gwo_lint_gltf (AnimLint *lint);
void anim_gwo_lint_bedrock (AnimLint *lint);
