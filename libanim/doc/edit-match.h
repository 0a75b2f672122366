/* Gives one layer the timing of another, as a colour layer needs that of its lines. */
#pragma once

#include "doc/doc.h"

/* Adds a blank key to layer wherever model has a key and it has none, with the same cycle, fade and label.
 * Where model has clones, the blanks become clones too. No drawing that layer exposes is replaced. */
AnimDoc *anim_doc_match_keys (AnimDoc *doc, AnimId layer, AnimId model, GError **error);

/* The nearest animated layer above, or else below, as a list shows them; or ANIM_NO_ID. */
AnimId anim_doc_find_animated_neighbour (AnimDoc *doc, AnimId layer);
