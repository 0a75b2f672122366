/* Shared by the editor's commands on shapes. */
#pragma once

#include "doc/edit-shapes.h"
#include "editor/editor-private.h"
#include "editor/editor-shapes.h"

typedef struct
{
  AnimShapeEdit shapes;
  AnimEdit step;
  GError *error;
} PbShapeEdit;

PbShapeEdit pb_editor_begin_shapes (PbEditor *self, const char *title);
gboolean pb_editor_commit_shapes (PbEditor *self, PbShapeEdit *edit, AnimDoc *edited);
void pb_shape_edit_clear (PbShapeEdit *edit);

/* Lends the style of new shapes, to be read or changed. It is a text without letters. */
AnimLayerDraft *pb_editor_get_pattern (PbEditor *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PbShapeEdit, pb_shape_edit_clear)
