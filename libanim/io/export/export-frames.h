/* Private to io/export/: a part's frames as they go into its files, scaled and with their labels burnt in. One
 * thread at a time may use it. */
#pragma once

#include "io/export/export-part.h"
#include "media/rows.h"

typedef struct ExportFrames ExportFrames;

typedef enum
{
  EXPORT_OWN_SPACE, /* the document's, for files that carry its profile */
  EXPORT_SRGB,
} ExportSpace;

ExportFrames *export_frames_new (const AnimExportPart *part, ExportSpace space, gboolean deep);
void export_frames_free (ExportFrames *frames);

/* Frames with the same key look the same: the first but for a burnt-in number. */
guint64 export_frames_find_plan_key (const ExportFrames *frames, int frame);
guint64 export_frames_find_key (const ExportFrames *frames, int frame);

/* What it takes once it has drawn, in bytes. */
gsize export_frames_measure (const ExportFrames *frames);

/* Lends the frame until the next call. A hold is not rendered again. Fails once the job is cancelled. */
const AnimRows *export_frames_draw (ExportFrames *frames, int frame, int threads, GError **error);

/* Of the frame last drawn: whether it is the same as the one before, and its keys as a raster gives them. */
gboolean export_frames_is_held (const ExportFrames *frames);
const guint64 *export_frames_get_band_keys (const ExportFrames *frames);

/* As anim_raster_get_changes, or NULL if anything may have changed. */
const AnimRect *export_frames_get_changes (const ExportFrames *frames);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ExportFrames, export_frames_free)
