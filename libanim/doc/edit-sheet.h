/* Edits to a layer's list of drawings. */
#pragma once

#include "doc/doc.h"

/* Lends the layer, unless it is locked or holds no drawings. */
AnimLayer *anim_doc_get_drawing_layer (AnimDoc *doc, AnimId layer, GError **error);

/* Shows a drawing from the cursor's frame until the next key. ANIM_NO_ID is a blank. */
AnimDoc *anim_doc_expose (AnimDoc *doc, AnimCursor at, AnimId drawing, GError **error);

/* The same, as when writing on an exposure sheet. If no drawing has that name, "x" is a blank and any other
 * name makes a new, empty drawing. */
AnimDoc *anim_doc_expose_name (AnimDoc *doc, AnimCursor at, const char *name, GError **error);

typedef struct
{
  int frame;
  const char *name;
} AnimNamedKey;

/* Exposes several drawings by name, in place of the keys from the first of their frames to the last. keys is an
 * array of AnimNamedKey. The name of each new, empty drawing is added to out_new_names. */
AnimDoc *anim_doc_expose_names (AnimDoc *doc, AnimId layer, GArray *keys, GPtrArray *out_new_names,
                                GError **error);

/* No two drawings of a layer may be given one name. */
AnimDoc *anim_doc_rename_drawing (AnimDoc *doc, AnimId layer, AnimId drawing, const char *name, GError **error);

/* Its keys become blanks. */
AnimDoc *anim_doc_remove_drawing (AnimDoc *doc, AnimId layer, AnimId drawing, GError **error);

/* A pinned drawing is an onion skin on every frame. A lock does not prevent it. */
AnimDoc *anim_doc_pin_drawing (AnimDoc *doc, AnimId layer, AnimId drawing, gboolean pinned, GError **error);
