/* What a shape is at a time: its outline, where it lies, and how it is painted. */
#pragma once

#include "doc/shape.h"

double anim_shape_get_number (AnimLayer *shape, int param, AnimTime time);
AnimPoint anim_shape_get_point (AnimLayer *shape, int param, AnimTime time);

/* Blended between its keys. */
AnimColour anim_shape_get_colour (AnimLayer *shape, int param, AnimTime time);

/* In its own space, with its anchor. */
AnimPoint anim_shape_get_pivot (AnimLayer *shape, AnimTime time);

/* From its own space to that of the group around it. That is by its own parameters, and then by any bone that
 * carries it. */
cairo_matrix_t anim_shape_get_matrix (AnimLayer *shape, AnimTime time);
cairo_matrix_t anim_shape_get_own_matrix (AnimLayer *shape, AnimTime time);

/* The values of the parameters from ANIM_SHAPE_POSITION to ANIM_SHAPE_SKEW that give a matrix. Of the
 * rotations and flips that would do, they are those nearest to what the shape has. */
typedef struct
{
  AnimValue of[4];
} AnimShapePlace;

AnimShapePlace anim_shape_find_place (AnimLayer *shape, AnimTime time, cairo_matrix_t matrix);
void anim_shape_draft_set_place (AnimLayerDraft *draft, AnimShapePlace place);

/* Gives a shape that has no keys a matrix, and a pivot in its middle unless it has one. */
void anim_shape_draft_place (AnimLayerDraft *draft, cairo_matrix_t matrix);

/* A reference to its outline in its own space, which must not be changed. It is not a group. */
GArray *anim_shape_ref_outline (AnimLayer *shape, AnimTime time);

/* Around its outlines, without their strokes. matrix leads from its own space. */
AnimBox anim_shape_measure (AnimLayer *shape, AnimTime time, cairo_matrix_t matrix);

/* From a gradient's space to the shape's own. */
cairo_matrix_t anim_shape_get_gradient_matrix (AnimLayer *shape, AnimShapePart part, AnimTime time);

/* AnimStop: one for a flat colour, and none for no paint. */
GArray *anim_shape_list_stops (AnimLayer *shape, AnimShapePart part, AnimTime time);

/* Lengths of dashes and gaps in turn, as double; none for a solid line. */
GArray *anim_shape_list_dashes (AnimLayer *shape, AnimTime time);

/* Whether a point is on its paint, or within reach of its outline. matrix leads from the space around the
 * shape to that of the point. */
gboolean anim_shape_is_at (AnimLayer *shape, AnimTime time, cairo_matrix_t matrix, AnimPoint point,
                           double reach);
