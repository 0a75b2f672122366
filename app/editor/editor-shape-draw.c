/* Commands that draw shapes and change their outlines. New shapes and transforms are in the layer's space, and
 * all else is in the shape's own. */
#include "base/error.h"
#include "doc/shape-geometry.h"
#include "editor/shapes-private.h"
#include "vector/path-data.h"

#include <glib/gi18n.h>

static AnimLayerDraft *
styled_new (PbEditor *self, const AnimKind *kind)
{
  AnimLayerDraft *shape = anim_shape_draft_new (kind, ANIM_ROOT_ID, NULL);

  anim_shape_draft_copy_style (shape, pb_editor_get_pattern (self));
  return shape;
}

/* Consumes shape. */
static void
add (PbEditor *self, AnimLayerDraft *shape, AnimPoint origin)
{
  g_autoptr (AnimLayerDraft) group = anim_shapes_root_new ();

  anim_shape_draft_place (shape, anim_affine_move (origin.x, origin.y));
  anim_layer_draft_take_child (group, -1, shape);
  pb_editor_add_shapes (self, group, NULL, _ ("Draw a Shape"));
}

static AnimBox
read_box (GVariant *corners)
{
  return anim_box_between (pb_point_from_parameter (corners, 0), pb_point_from_parameter (corners, 2));
}

static void
add_box (PbEditor *self, int is_round, GVariant *corners)
{
  AnimLayerDraft *shape = styled_new (self, is_round ? &anim_kind_ellipse : &anim_kind_rectangle);
  AnimBox box = read_box (corners);
  AnimPoint size = anim_box_get_size (box);

  anim_shape_draft_set_point (shape, ANIM_SHAPE_SIZE,
                              (AnimPoint){ size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1 });
  add (self, shape, anim_point_between (box.low, box.high, 0.5));
}

/* Refuses, and gives NULL, unless it is a line at least. */
static GArray *
read_spline (PbEditor *self, GVariant *data)
{
  g_autoptr (GArray) spline = anim_spline_new ();
  g_autoptr (GError) error = NULL;

  if (anim_spline_parse (spline, g_variant_get_string (data, NULL), &error)
      && (spline->len > 1 || anim_fail (&error, ANIM_ERROR_USAGE, _ ("A path needs two points"))))
    return g_steal_pointer (&spline);
  pb_editor_refuse (self, error, ANIM_DRAWINGS);
  return NULL;
}

static void
add_path (PbEditor *self, int amount, GVariant *data)
{
  GArray *spline = read_spline (self, data);

  if (!spline)
    return;

  AnimLayerDraft *shape = styled_new (self, &anim_kind_path);

  anim_shape_draft_take_spline (shape, spline);
  add (self, shape, (AnimPoint){ 0 });
}

/* A stroke that suits a shape would clog letters, so they get one only where they would have no fill. */
static void
add_text (PbEditor *self, int amount, GVariant *x_y_text)
{
  AnimLayer *pattern = pb_editor_get_pattern (self);
  g_autoptr (AnimLayerDraft) shape = styled_new (self, &anim_kind_text);
  AnimLettering lettering = anim_shape_get_figure (pattern)->lettering;
  g_autoptr (GError) error = NULL;

  g_variant_get_child (x_y_text, 2, "&s", &lettering.text);
  anim_shape_draft_copy_params (shape, pattern, ANIM_SHAPE_SIZE, ANIM_SHAPE_SIZE);
  if (anim_layer_get_setting (shape, ANIM_SHAPE_FILL_TYPE) != ANIM_PAINT_NONE)
    anim_layer_draft_set_number (shape, ANIM_SHAPE_STROKE_TYPE, ANIM_PAINT_NONE);
  if (anim_shape_draft_set_lettering (shape, &lettering, &error))
    add (self, g_steal_pointer (&shape), pb_point_from_parameter (x_y_text, 0));
  else
    pb_editor_refuse (self, error, ANIM_DRAWINGS);
}

static void
transform (PbEditor *self, int amount, GVariant *matrix)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, _ ("Move Shapes"));
  AnimPoint across = pb_point_from_parameter (matrix, 0);
  AnimPoint down = pb_point_from_parameter (matrix, 2);
  AnimPoint shift = pb_point_from_parameter (matrix, 4);

  pb_editor_commit_shapes (
      self, &edit,
      anim_shape_edit_transform (
          &edit.shapes, (cairo_matrix_t){ across.x, across.y, down.x, down.y, shift.x, shift.y }, &edit.error));
}

static void
set_path (PbEditor *self, int amount, GVariant *data)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, _ ("Edit the Path"));
  g_autoptr (GArray) spline = read_spline (self, data);

  if (spline)
    pb_editor_commit_shapes (self, &edit, anim_shape_edit_set_spline (&edit.shapes, spline, &edit.error));
}

static void
set_box (PbEditor *self, int amount, GVariant *corners)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, _ ("Resize the Shape"));

  pb_editor_commit_shapes (self, &edit,
                           anim_shape_edit_set_box (&edit.shapes, read_box (corners), &edit.error));
}

static void
set_pivot (PbEditor *self, int amount, GVariant *point)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, _ ("Move the Pivot"));

  pb_editor_commit_shapes (
      self, &edit, anim_shape_edit_set_pivot (&edit.shapes, pb_point_from_parameter (point, 0), &edit.error));
}

static void
set_gradient (PbEditor *self, int amount, GVariant *part_and_ends)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, _ ("Move the Gradient"));
  int part = pb_editor_read_name (self, anim_part_names, part_and_ends, 0);

  if (part >= 0)
    pb_editor_commit_shapes (
        self, &edit,
        anim_shape_edit_set_gradient (&edit.shapes, part, pb_point_from_parameter (part_and_ends, 1),
                                      pb_point_from_parameter (part_and_ends, 3), &edit.error));
}

const PbEditorAction pb_shape_draw_actions[] = {
  { "add-rectangle", "(dddd)", add_box, FALSE },
  { "add-ellipse", "(dddd)", add_box, TRUE },
  { "add-path", "s", add_path },
  { "add-text", "(dds)", add_text },
  { "transform-shapes", "(dddddd)", transform },
  { "set-shape-path", "s", set_path },
  { "set-shape-box", "(dddd)", set_box },
  { "set-shape-pivot", "(dd)", set_pivot },
  { "set-shape-gradient", "(sdddd)", set_gradient },
  { NULL },
};
