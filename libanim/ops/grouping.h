/* Putting layers into a group and taking them out, without changing the picture. These touch no pixels. */
#pragma once

#include "doc/doc.h"

/* The layers, an array of AnimId, go into a new group with all that lies between them in the stack. A layer in
 * another group than the rest brings that group. *out_others counts the layers that were taken along. */
AnimDoc *anim_doc_group_layers (AnimDoc *doc, GArray *layers, AnimId *out_group, int *out_others,
                                GError **error);

/* The group's layers take its place and its settings. *out_may_differ is set where that need not look the same.
 */
AnimDoc *anim_doc_ungroup (AnimDoc *doc, AnimId group, gboolean *out_may_differ, GError **error);
