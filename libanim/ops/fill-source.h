/* Private to ops/: the pixels that fills and colour pickers read. These may wait for the disk. */
#pragma once

#include "paint/fill.h"
#include "render/plan.h"

/* What a layer, or all that is visible, shows in an area of the canvas. A drawing is read as it is, at the
 * nearest whole pixel. */
gboolean anim_fill_source_init (AnimFillSource *source, AnimDoc *doc, AnimCursor at, AnimRect area,
                                AnimReferences references, GError **error);
void anim_fill_source_clear (AnimFillSource *source);

gboolean anim_fill_source_read_pixel (const AnimFillSource *source, AnimPoint point, AnimPixel *out_pixel,
                                      GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnimFillSource, anim_fill_source_clear)
