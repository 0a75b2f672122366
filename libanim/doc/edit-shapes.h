/* Edits to the chosen shapes of the drawing at the cursor.
 *
 * A parameter that has keys follows the rule for keyed parameters. Anything else changes the drawing, and so
 * follows the rule for painting. */
#pragma once

#include "doc/edit-drawing.h"
#include "doc/shapes.h"

typedef struct
{
  AnimDoc *doc;
  AnimCursor at;
  AnimAutoKey auto_key;
  GArray *chosen;   /* AnimId; an edit leaves the shapes that are chosen after it */
  AnimCell refused; /* the parameter that had no key, if that is why an edit failed */
} AnimShapeEdit;

/* matrix acts in the layer's space. */
AnimDoc *anim_shape_edit_transform (AnimShapeEdit *edit, cairo_matrix_t matrix, GError **error);

/* A parameter of a fill or a stroke reaches the shapes inside a group. */
AnimDoc *anim_shape_edit_set_param (AnimShapeEdit *edit, const char *name, AnimValue value, GError **error);

/* These take points in a shape's own space, and pass over the kinds that they do not suit. */
AnimDoc *anim_shape_edit_set_pivot (AnimShapeEdit *edit, AnimPoint pivot, GError **error);
AnimDoc *anim_shape_edit_set_box (AnimShapeEdit *edit, AnimBox box, GError **error);
AnimDoc *anim_shape_edit_set_spline (AnimShapeEdit *edit, GArray *spline, GError **error);
AnimDoc *anim_shape_edit_set_gradient (AnimShapeEdit *edit, AnimShapePart part, AnimPoint from, AnimPoint to,
                                       GError **error);

/* A NULL text or font stays as it is, and so does the spacing. */
AnimDoc *anim_shape_edit_set_lettering (AnimShapeEdit *edit, const AnimLettering *lettering, GError **error);
AnimDoc *anim_shape_edit_rename (AnimShapeEdit *edit, const char *name, GError **error);
AnimDoc *anim_shape_edit_make_paths (AnimShapeEdit *edit, GError **error);

/* arrange-shapes.c */

/* Puts copies of a group's shapes on top. Unless the layer at the cursor is a vector layer, they go on a new
 * one, with that name if it is not NULL, and the cursor follows. */
AnimDoc *anim_shape_edit_add (AnimShapeEdit *edit, AnimLayer *group, const char *layer_name, GError **error);

/* The chosen shapes as they lie in the layer, in a group without an id; NULL if there are none. */
AnimLayer *anim_shape_edit_copy (const AnimShapeEdit *edit);

AnimDoc *anim_shape_edit_delete (AnimShapeEdit *edit, GError **error);
AnimDoc *anim_shape_edit_duplicate (AnimShapeEdit *edit, GError **error);

/* Up by so many places, or down, within the group that holds each. */
AnimDoc *anim_shape_edit_restack (AnimShapeEdit *edit, int by, GError **error);
AnimDoc *anim_shape_edit_group (AnimShapeEdit *edit, GError **error);
AnimDoc *anim_shape_edit_ungroup (AnimShapeEdit *edit, GError **error);
