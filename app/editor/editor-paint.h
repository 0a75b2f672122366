/* Strokes of the brush and the eraser. */
#pragma once

#include "editor/editor.h"
#include "paint/brush.h"

/* A stroke, in canvas pixels. The brush's colour is sRGB. */
void pb_editor_pen_down (PbEditor *self, const AnimBrush *brush, AnimPenSample sample);
void pb_editor_pen_move (PbEditor *self, const AnimPenSample *samples, guint n_samples);
void pb_editor_pen_up (PbEditor *self);

/* Calls func for each stroke on the current frame that waits behind work. samples is of AnimPenSample. */
typedef void (*PbStrokeFunc) (const AnimBrush *brush, GArray *samples, gpointer data);
void pb_editor_list_waiting_strokes (PbEditor *self, PbStrokeFunc func, gpointer data);

/* The frame on which the drawing that a stroke would be meant for begins, or -1 before its layer's first key.
 */
int pb_editor_find_drawing_start (PbEditor *self);
