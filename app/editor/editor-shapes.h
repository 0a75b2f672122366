/* The editor's chosen shapes, and the style that new ones get. Choosing is announced as PB_CHANGE_LAYER, and a
 * new style as PB_CHANGE_VIEW. */
#pragma once

#include "doc/shapes.h"
#include "editor/editor.h"

/* Lends those that are in the drawing at the cursor, as previewed. */
GPtrArray *pb_editor_list_shapes (PbEditor *self);

/* The one that is chosen, or NULL if there are none or several. */
AnimLayer *pb_editor_get_only_shape (PbEditor *self);

/* Lends a path's points on the current frame. NULL for any other shape, and for none. */
GArray *pb_editor_get_spline (PbEditor *self, AnimLayer *shape);

void pb_editor_choose_shapes (PbEditor *self, const AnimId *ids, guint count);

/* A point of the one chosen path, or -1. */
int pb_editor_get_knot (PbEditor *self);
void pb_editor_choose_knot (PbEditor *self, int knot);

/* What has the properties that are shown and keyed: the shape of the current row, the first chosen one, or
 * the current layer. */
AnimLayer *pb_editor_get_subject (PbEditor *self);

/* Lends the first chosen shape that has a fill and a stroke, or else one in the style of new shapes. */
AnimLayer *pb_editor_get_style (PbEditor *self);

/* Likewise for text, which has a font size too. */
AnimLayer *pb_editor_get_text_style (PbEditor *self);

/* A colour chosen with another tool in hand is the fill of the next shapes drawn by hand, though not of those
 * that a script adds. The first lends it, or gives NULL. The second puts it into the style of new shapes. */
const AnimColour *pb_editor_get_offered_fill (PbEditor *self);
void pb_editor_take_offered_fill (PbEditor *self);

/* Sets a parameter of the chosen shapes, and of new ones. gesture is as for pb_editor_set_param. */
void pb_editor_style_shapes (PbEditor *self, const char *name, AnimValue value, guint64 gesture);

/* As anim_shape_edit_copy and anim_shape_edit_add. The editor must be free. */
AnimLayer *pb_editor_copy_shapes (PbEditor *self);
gboolean pb_editor_add_shapes (PbEditor *self, AnimLayer *group, const char *layer_name, const char *title);
