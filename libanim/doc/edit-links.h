/* Edits to file layers. Paths are absolute, and none of these touches the disk. */
#pragma once

#include "doc/edit-layers.h"

/* A still layer named after its file. */
AnimDoc *anim_doc_add_file_layer (AnimDoc *doc, AnimPlace place, const char *path, AnimId *out_layer,
                                  GError **error);

/* Shows a file from the cursor's frame on, adding a key if there is none. A file that the layer has already is
 * cloned. */
AnimDoc *anim_doc_link_file (AnimDoc *doc, AnimCursor at, const char *path, GError **error);

/* Replaces each path that is a key of the table with its value, on locked layers too. */
AnimDoc *anim_doc_relink (AnimDoc *doc, GHashTable *paths);
