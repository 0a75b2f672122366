/* Cut, copy and paste. A clipping is a document of its own, so it is saved and read like any other: a layer for
 * each that had selected keys, holding only those, moved to start at frame 0. Its range is what they cover. */
#pragma once

#include "doc/selection.h"

AnimDoc *anim_clipping_new (AnimDoc *doc, const AnimSelection *selection, GError **error);

/* Its first layer goes to the cursor's, and the others to the timeline's rows below that, or to new layers. The
 * keys keep their frame counts and their colours, and replace those that they cover. Drawings are copies; but
 * where the layer still has the very drawing, it is used again if as_clones, or if it is unexposed. */
AnimDoc *anim_doc_paste (AnimDoc *doc, AnimDoc *clipping, AnimCursor at, gboolean as_clones,
                         AnimSelection *out_pasted, GError **error);
