/* A frame as rows of pixels, for encoders. It is reused from frame to frame, and redraws only the tiles
 * that differ from the frame it held. */
#pragma once

#include "media/rows.h"
#include "pixel/resize.h"
#include "render/plan.h"

typedef struct AnimRaster AnimRaster;

/* Holds pictures of doc's or of plan's size, scaled to width by height. */
AnimRaster *anim_raster_new (AnimDoc *doc, int width, int height, AnimResample resample);
AnimRaster *anim_raster_new_for_plan (AnimPlan *plan, int width, int height, AnimResample resample);
/* With 16 bits a channel, where the others have 8. */
AnimRaster *anim_raster_new_deep (AnimPlan *plan, int width, int height, AnimResample resample);
void anim_raster_free (AnimRaster *raster);

gboolean anim_raster_draw (AnimRaster *raster, AnimPlan *plan, int threads, GError **error);

/* The bytes R, G, B, A with straight alpha, row after row with no padding. */
const guint32 *anim_raster_get_pixels (AnimRaster *raster);

/* Lends them at either depth. Whoever changes them must change them back before the next frame is drawn. */
const AnimRows *anim_raster_get_rows (AnimRaster *raster);

/* One for each band of ANIM_TILE_SIZE rows. Bands with equal keys have equal pixels. */
const guint64 *anim_raster_get_band_keys (AnimRaster *raster);

/* For each band, an area around all that the last frame changed in it. It may reach past the edges. */
const AnimRect *anim_raster_get_changes (AnimRaster *raster);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimRaster, anim_raster_free)
