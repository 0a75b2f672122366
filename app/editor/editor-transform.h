/* The transform that is being shaped by hand, which is a preview until it is applied. */
#pragma once

#include "editor/editor.h"
#include "editor/transform.h"
#include "ops/cutout.h"

/* Whether pixels or several drawings are selected, so that the move tool moves those and not the layer. */
gboolean pb_editor_moves_pixels (PbEditor *self);

/* Lends the transform in progress, or else one at rest around the selection or the drawing, or NULL if there is
 * nothing to transform. Setting it starts one, unless that is refused. Any other command applies it first. */
const PbTransform *pb_editor_get_transform (PbEditor *self);
gboolean pb_editor_set_transform (PbEditor *self, const PbTransform *transform);

/* Sets it as a step that undo can take back. Those with the same gesture, unless it is 0, are one step. */
gboolean pb_editor_adjust_transform (PbEditor *self, const PbTransform *transform, guint64 gesture);
void pb_editor_nudge_transform (PbEditor *self, int x, int y);

gboolean pb_editor_is_transforming (PbEditor *self);
void pb_editor_end_transform (PbEditor *self, gboolean apply);
void pb_editor_explain_no_transform (PbEditor *self);

/* Starts a transform of pasted pixels, which reach the drawing when it is applied. The editor must be free. */
void pb_editor_float_cutout (PbEditor *self, AnimCutout *cutout);
gboolean pb_editor_is_pasting (PbEditor *self);
