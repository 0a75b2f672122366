#include "doc/shapes.h"

#include "base/error.h"
#include "base/identity.h"
#include "doc/edit-layers.h"
#include "doc/shape-geometry.h"
#include "vector/arc-length.h"

#include <glib/gi18n-lib.h>

static void
shapes_clear (gpointer data)
{
  AnimShapes *shapes = data;

  g_hash_table_unref (shapes->parents);
  g_ptr_array_unref (shapes->keyed);
  g_array_unref (shapes->sequenced);
  anim_layer_unref (shapes->root);
}

static AnimContent *
shapes_copy (AnimContent *content, AnimId *inout_last_id)
{
  return anim_shapes_new (anim_shape_copy (((AnimShapes *) content)->root, inout_last_id));
}

static AnimContent *
shapes_rescale (AnimContent *content, AnimPoint factor, AnimPoint shift)
{
  AnimLayer *old = ((AnimShapes *) content)->root;
  AnimLayerDraft *root = anim_shapes_root_new ();

  for (int i = 0; i < anim_layer_count_children (old); i++)
    {
      AnimLayerDraft *shape = anim_layer_draft_new_from (anim_layer_get_child (old, i));
      gboolean keeps_angles = factor.x == factor.y
                              || (anim_layer_param_is_initial (shape, ANIM_SHAPE_ROTATION)
                                  && anim_layer_param_is_initial (shape, ANIM_SHAPE_SKEW));

      /* A bone's own place is shifted, with the rig layer. */
      anim_shape_draft_map_point (shape, ANIM_SHAPE_POSITION, factor,
                                  anim_shape_is_carried (shape) ? (AnimPoint){ 0 } : shift);
      anim_shape_draft_map_point (shape, keeps_angles ? ANIM_SHAPE_SCALE : ANIM_SHAPE_STRETCH, factor,
                                  (AnimPoint){ 0 });
      anim_layer_draft_take_child (root, -1, shape);
    }
  return anim_shapes_new (root);
}

const AnimContentType anim_content_shapes = { "shapes", shapes_clear, shapes_copy, shapes_rescale };

static void
init_layer (AnimLayerDraft *layer, AnimDocDraft *doc, AnimLayer *beside)
{
  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
}

const AnimKind anim_kind_vector = {
  .name = "vector",
  .title = N_ ("Vector Layer"),
  .icon = "vector",
  .has_drawings = TRUE,
  .content = &anim_content_shapes,
  .init = init_layer,
};

AnimLayerDraft *
anim_shapes_root_new (void)
{
  return anim_shape_draft_new (&anim_kind_shape_group, ANIM_NO_ID, "");
}

static void
note_sequenced (GArray *sequenced, AnimLayer *shape)
{
  const AnimFigure *figure = anim_shape_get_figure (shape);
  gboolean is_steady = shape->kind == &anim_kind_path && figure->spline && !figure->forms;

  if (!anim_shape_is_group (shape) && anim_layer_get_setting (shape, ANIM_SHAPE_TRIM_ORDER) > 0)
    g_array_append_vals (
        sequenced, &(AnimSequenced){ shape, is_steady ? anim_spline_get_length (figure->spline) : -1 }, 1);
}

static void
index_children (struct AnimShapesData *shapes, AnimLayer *group)
{
  for (int i = anim_layer_count_children (group) - 1; i >= 0; i--)
    {
      AnimLayer *shape = anim_layer_get_child (group, i);

      g_hash_table_insert (shapes->parents, GUINT_TO_POINTER (shape->id), (gpointer) group);
      if (anim_layer_has_keys (shape))
        g_ptr_array_add (shapes->keyed, (gpointer) shape);
      shapes->is_bound |= anim_shape_is_bound (shape);
      note_sequenced (shapes->sequenced, shape);
      index_children (shapes, shape);
    }
}

AnimContent *
anim_shapes_new (AnimLayer *root)
{
  struct AnimShapesData *shapes = g_atomic_rc_box_new (struct AnimShapesData);

  *shapes = (struct AnimShapesData){
    { &anim_content_shapes },      root,
    anim_serial_next (),           g_ptr_array_new (),
    g_hash_table_new (NULL, NULL), g_array_new (FALSE, FALSE, sizeof (AnimSequenced))
  };
  index_children (shapes, root);
  return &shapes->content;
}

static gboolean
fits_depth (AnimLayer *shape, int depth)
{
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    if (depth == 0 || !fits_depth (anim_layer_get_child (shape, i), depth - 1))
      return FALSE;
  return TRUE;
}

AnimContent *
anim_shapes_new_checked (AnimLayer *root, GError **error)
{
  g_autoptr (AnimContent) content = anim_shapes_new (root);

  if (g_hash_table_size (((AnimShapes *) content)->parents) > ANIM_MAX_SHAPES)
    anim_fail (error, ANIM_ERROR_LIMIT, _ ("A drawing can have at most %d shapes"), ANIM_MAX_SHAPES);
  else if (!fits_depth (root, ANIM_MAX_SHAPE_NESTING))
    anim_fail (error, ANIM_ERROR_LIMIT, _ ("Shapes can be nested at most %d deep"), ANIM_MAX_SHAPE_NESTING);
  else
    return g_steal_pointer (&content);
  return NULL;
}

AnimShapes *
anim_drawing_get_shapes (AnimDrawing *drawing)
{
  return drawing && drawing->content && drawing->content->type == &anim_content_shapes
             ? (AnimShapes *) drawing->content
             : NULL;
}

AnimLayer *
anim_shapes_get_parent (AnimShapes *shapes, AnimId id)
{
  return shapes ? g_hash_table_lookup (shapes->parents, GUINT_TO_POINTER (id)) : NULL;
}

AnimLayer *
anim_shapes_find (AnimShapes *shapes, AnimId id)
{
  AnimLayer *parent = anim_shapes_get_parent (shapes, id);

  for (int i = 0; parent && i < anim_layer_count_children (parent); i++)
    if (anim_layer_get_child (parent, i)->id == id)
      return anim_layer_get_child (parent, i);
  return NULL;
}

AnimShapes *
anim_doc_get_shapes_at (AnimDoc *doc, AnimCursor at)
{
  AnimLayer *layer = anim_doc_get_layer (doc, at.layer);

  if (!layer || !layer->sheet)
    return NULL;
  return anim_drawing_get_shapes (anim_sheet_get_drawing_at (layer->sheet, anim_doc_time_of (doc, at.frame)));
}

cairo_matrix_t
anim_shapes_get_matrix_around (AnimShapes *shapes, AnimId id, AnimTime time)
{
  cairo_matrix_t matrix = ANIM_NO_AFFINE;

  for (AnimLayer *group = anim_shapes_get_parent (shapes, id); group;
       group = anim_shapes_get_parent (shapes, group->id))
    matrix = anim_affine_then (matrix, anim_shape_get_matrix (group, time));
  return matrix;
}

static AnimShapeHome
find_in (AnimLayer *layer, AnimId id)
{
  AnimShapeHome home = { 0 };

  for (guint i = 0; layer->kind == &anim_kind_vector && i < layer->sheet->drawings->len; i++)
    {
      AnimDrawing *drawing = layer->sheet->drawings->pdata[i];
      AnimLayer *shape = anim_shapes_find (anim_drawing_get_shapes (drawing), id);

      if (shape)
        return (AnimShapeHome){ layer, drawing, shape };
    }
  for (int i = 0; !home.shape && i < anim_layer_count_children (layer); i++)
    home = find_in (anim_layer_get_child (layer, i), id);
  return home;
}

AnimShapeHome
anim_doc_find_shape (AnimDoc *doc, AnimId id)
{
  return find_in (doc->root, id);
}

/* What a rig does to it has no rows. */
static gboolean
has_rows (AnimLayer *shape)
{
  for (int i = 0; i < anim_kind_count_params (shape->kind); i++)
    if (anim_param_get_keyed (&shape->params[i]))
      return TRUE;
  return FALSE;
}

void
anim_doc_draft_take_shape (AnimDocDraft *draft, AnimLayer *shape)
{
  AnimShapeHome home = anim_doc_find_shape (draft, shape->id);
  AnimShapes *shapes = anim_drawing_get_shapes (home.drawing);

  g_return_if_fail (shapes);

  AnimLayerDraft *layer = anim_layer_draft_new_from (home.layer);
  AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);

  if (has_rows (shape) && !has_rows (home.shape))
    anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  for (AnimLayer *old = home.shape; old != shapes->root; old = anim_shapes_get_parent (shapes, old->id))
    {
      AnimLayerDraft *group = anim_layer_draft_new_from (anim_shapes_get_parent (shapes, old->id));
      guint index = 0;

      g_ptr_array_find (group->children, old, &index);
      anim_layer_unref (old);
      group->children->pdata[index] = (gpointer) shape;
      shape = group;
    }

  g_autoptr (AnimContent) content = anim_shapes_new (shape);

  anim_sheet_draft_take_drawing (sheet,
                                 anim_drawing_new_with_content (home.drawing->id, home.drawing->name, content));
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
}

void
anim_layer_list_shapes (AnimLayer *layer, GPtrArray *out_shapes)
{
  for (guint i = 0; layer->kind == &anim_kind_vector && i < layer->sheet->drawings->len; i++)
    {
      AnimShapes *shapes = anim_drawing_get_shapes (layer->sheet->drawings->pdata[i]);

      for (int top = 0; shapes && top < anim_layer_count_children (shapes->root); top++)
        g_ptr_array_extend_and_steal (out_shapes,
                                      anim_layer_list_tree (anim_layer_get_child (shapes->root, top)));
    }
}

void
anim_layer_list_keyed_shapes (AnimLayer *layer, GPtrArray *out_shapes)
{
  for (guint i = 0; layer->kind == &anim_kind_vector && i < layer->sheet->drawings->len; i++)
    {
      AnimShapes *shapes = anim_drawing_get_shapes (layer->sheet->drawings->pdata[i]);

      if (shapes)
        g_ptr_array_extend (out_shapes, shapes->keyed, NULL, NULL);
    }
}

GPtrArray *
anim_layer_list_with_shapes (AnimLayer *layer)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (layer);
  GPtrArray *nodes = g_ptr_array_sized_new (layers->len);

  for (guint i = 0; i < layers->len; i++)
    {
      g_ptr_array_add (nodes, layers->pdata[i]);
      anim_layer_list_keyed_shapes (layers->pdata[i], nodes);
    }
  return nodes;
}
