/* Clone layers: each shows the picture of another layer, through that one's masks and at its offset, but
 * without its opacity, visibility or blending. */
#pragma once

#include "doc/doc.h"

enum
{
  ANIM_CLONE_PARAM_SOURCE = ANIM_N_COMMON_PARAMS,
  ANIM_CLONE_PARAM_DELAY, /* frames by which it follows its source */
};

extern const AnimKind anim_kind_clone;

/* Lends it; NULL if layer is no clone, or its source is gone. */
AnimLayer *anim_clone_get_source (AnimDoc *doc, AnimLayer *layer);

/* The time of the source that shows. Until a clone's delay has passed, that is 0. */
AnimTime anim_clone_get_source_time (AnimDoc *doc, AnimLayer *clone, AnimTime time);

/* Lends layer, all inside it, and all that their clones show in turn, each once. */
GPtrArray *anim_doc_list_shown_layers (AnimDoc *doc, AnimLayer *layer);

/* A source has a picture of its own, which does not hold the clone. */
gboolean anim_doc_check_clone_source (AnimDoc *doc, AnimId clone, AnimId source, GError **error);

/* Fails if a clone outside some layers, an array of AnimLayer, has its source among or inside them. */
gboolean anim_doc_check_not_cloned (AnimDoc *doc, GPtrArray *layers, GError **error);

/* Fails if the layer itself is the source of any clone. */
gboolean anim_doc_check_no_source (AnimDoc *doc, AnimLayer *layer, GError **error);
