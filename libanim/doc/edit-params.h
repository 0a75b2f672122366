/* Edits to a layer's parameters and their curves. */
#pragma once

#include "doc/track.h"

/* Changes a parameter at a frame. A keyed one follows the rule for painting: off a key the edit is refused with
 * ANIM_ERROR_NO_KEY, unless auto_key allows making one. */
AnimDoc *anim_doc_set_param (AnimDoc *doc, AnimKeyRef at, AnimValue value, gboolean auto_key, GError **error);

/* Keys the value that the parameter has at that frame. */
AnimDoc *anim_doc_key_param (AnimDoc *doc, AnimKeyRef at, GError **error);

/* Sets how the value leaves a key. easing is used with ANIM_SEGMENT_EASING alone. */
AnimDoc *anim_doc_set_segment (AnimDoc *doc, AnimKeyRef key, AnimSegment segment, const AnimEasing *easing,
                               GError **error);

/* Turns a switch on or off for a layer and every group around it: to unlock it, or to show it. */
AnimDoc *anim_doc_set_switch_along_path (AnimDoc *doc, AnimId layer, int param, gboolean on);
