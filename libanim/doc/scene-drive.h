/* Makes a scene's shapes follow its rig, by the scene's links.
 *
 * A parameter that bones or clips set has no curve. It is driven by a feed from the rig, which is replaced
 * whenever a document is frozen with another rig. Keys that an input plays stay the shape's own, and get that
 * input for a clock. A shape that leaves its scene keeps its motion as plain keys. */
#pragma once

#include "doc/scene.h"

/* Freezing a draft does it. */
void anim_doc_draft_drive_scenes (AnimDocDraft *draft);

/* For showing one pose: a copy of doc in which the shapes of that rig's scene are at it on every frame. It must
 * not be edited. */
AnimDoc *anim_doc_new_posed (AnimDoc *doc, AnimId rig, const double *pose, AnimTime time);
