/* Edits to a layer's parameters and their curves. */
#pragma once

#include "doc/track.h"

/* Changes a parameter at a frame. A keyed one follows the rule for painting: off a key the edit is refused with
 * ANIM_ERROR_NO_KEY, unless auto_key allows making one. */
AnimDoc *anim_doc_set_param (AnimDoc *doc, AnimCell at, AnimValue value, gboolean auto_key, GError **error);

/* Keys the value that the parameter has at that frame. */
AnimDoc *anim_doc_key_param (AnimDoc *doc, AnimCell at, GError **error);

/* Turns a switch on or off for a layer and every group around it: to unlock it, or to show it. Where the switch
 * is keyed, it gets a key at the cursor. */
AnimDoc *anim_doc_set_switch_along_path (AnimDoc *doc, AnimCursor at, int param, gboolean on, GError **error);

/* Turns a switch that has no keys off on every layer. */
AnimDoc *anim_doc_clear_switch (AnimDoc *doc, int param);

/* Whether any layer has that switch on. */
gboolean anim_doc_has_switch (AnimDoc *doc, int param);

/* Gives a layer a row and makes it animated, or takes the row away and leaves the keys. */
AnimDoc *anim_doc_set_in_timeline (AnimDoc *doc, AnimId layer, gboolean listed, GError **error);

/* Sets how those of a layer's held keys fade that have no rule of their own. */
AnimDoc *anim_doc_set_usual_way (AnimDoc *doc, AnimId layer, const AnimWay *way, GError **error);
