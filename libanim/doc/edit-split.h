/* Giving some of a layer's time to a layer of its own. No frame of the picture changes. */
#pragma once

#include "doc/track.h"

/* A new layer just above takes over the frames from start up to end, which may be ANIM_FOR_EVER. Each shows
 * blanks in the other's time. Where that would change the picture (a fade or a cycle across the cut, a default
 * pixel, the Mask blend, a group), both keep all their keys and take turns by visibility keys instead. */
AnimDoc *anim_doc_split_layer (AnimDoc *doc, AnimId layer, int start, int end, AnimId *out_layer,
                               GError **error);
