/* A stroke in progress: a private draft over a drawing, which is never changed itself. */
#pragma once

#include "doc/edit-drawing.h"
#include "paint/brush.h"

typedef struct AnimStroke AnimStroke;

AnimStroke *anim_stroke_new (const AnimPaintTarget *target, const AnimBrush *brush);
void anim_stroke_free (AnimStroke *stroke);

/* In canvas pixels. Needs none of the drawing's tiles, so it never waits for the disk. */
void anim_stroke_add (AnimStroke *stroke, AnimPenSample sample);

/* The drawing as it would be if the pen lifted now. It shares every tile that the stroke left alone, and is the
 * target's own surface if nothing changed. Costs only the tiles touched since the last call. */
AnimSurface *anim_stroke_snapshot (AnimStroke *stroke, GError **error);

/* The same while the pen is down: the line has its full width at the end of the stabiliser's string. */
AnimSurface *anim_stroke_preview (AnimStroke *stroke, GError **error);

/* For a stroke that changed nothing: FALSE with the reason, if it is one that the user may have overlooked. */
gboolean anim_stroke_check_unhindered (const AnimStroke *stroke, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimStroke, anim_stroke_free)
