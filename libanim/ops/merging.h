/* Private to merge.c: layers that lie together in one group, on their way to being one. Whatever the result
 * takes over as a setting is reset on the parts, and the rest is baked. */
#pragma once

#include "doc/edit-layers.h"
#include "ops/work.h"

typedef struct
{
  AnimWork *work;
  AnimDocDraft *draft;
  AnimPlace place;   /* of the lowest part */
  int n_replaced;    /* layers from there up */
  GPtrArray *parts;  /* AnimLayerDraft, bottom first, without what is hidden in them */
  GPtrArray *hidden; /* AnimLayer: that, and cameras */
  AnimLayerDraft *result;
  AnimPixel background; /* to bake in */
  gboolean may_differ;
  gboolean drops_masks; /* that are hidden */
} AnimMerge;

AnimMerge anim_merge_new (AnimWork *work, AnimPlace place, const char *name);
void anim_merge_clear (AnimMerge *merge);

/* Lends the part, which goes above the others. */
AnimLayerDraft *anim_merge_add_part (AnimMerge *merge, AnimLayer *layer);

void anim_merge_take_over (AnimMerge *merge, AnimLayerDraft *part, int param);

/* Only if all the parts move as one, by whole pixels. */
void anim_merge_take_over_offset (AnimMerge *merge);

/* The lowest part's default pixel, where that looks the same: so that paper stays behind new drawings, and
 * under the eraser. */
void anim_merge_take_over_paper (AnimMerge *merge);

/* Bakes the parts, puts the result in their place, and tells the work of whatever that changes. */
AnimDoc *anim_merge_finish (AnimMerge *merge, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnimMerge, anim_merge_clear)
