/* Brings a shot's shapes to what an object can be: with separate axes, its pivot at its origin, and no layer.
 */
#include "doc/edit-layers.h"
#include "doc/filter-kinds.h"
#include "doc/scene-bake.h"
#include "doc/shape-geometry.h"
#include "io/fmtion/fmtion-writer.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FmtionWriter *writer;
  AnimId last_id; /* for the groups that are made here */
} Gathering;

/* From one component of a parameter, times a factor and plus a shift. One that never changes gets no keys. */
static void
set_axis (AnimLayerDraft *shape, int param, const AnimParam *from, int component, double factor, double shift)
{
  AnimCurve *curve = from->curve && !anim_curve_is_still (from->curve, component)
                         ? fmtion_convert_curve (from->curve, 1, &component, 1)
                         : NULL;

  anim_layer_draft_set_number (shape, param,
                               (from->curve ? from->curve->keys[0].value : from->value).v[component]);
  anim_layer_draft_take_curve (shape, param, curve);
  anim_layer_draft_map_param (shape, param, (AnimValue){ { factor } }, (AnimValue){ { shift } });
}

static void
separate_axes (AnimLayerDraft *shape)
{
  static const int pairs[] = { ANIM_SHAPE_POSITION, ANIM_SHAPE_SCALE, ANIM_SHAPE_SIZE };

  for (int i = 0; i < (anim_shape_is_box (shape) && !anim_shape_is_circle (shape) ? 3 : 2); i++)
    {
      if (anim_shape_find_axes (shape, pairs[i]) >= 0)
        continue;
      anim_layer_draft_set_number (shape, ANIM_SHAPE_SEPARATE,
                                   anim_layer_get_setting (shape, ANIM_SHAPE_SEPARATE) | 1 << i);
      for (int c = 0; c < 2; c++)
        set_axis (shape, anim_shape_find_axes (shape, pairs[i]) + c, &shape->params[pairs[i]], c, 1, 0);
    }
}

static void
note_style (FmtionWriter *writer, AnimLayer *shape)
{
  static const int lacking[] = { ANIM_SHAPE_SKEW, ANIM_SHAPE_STRETCH, ANIM_SHAPE_EVEN_ODD,     ANIM_SHAPE_GAP,
                                 ANIM_SHAPE_CAPS, ANIM_SHAPE_JOINS,   ANIM_SHAPE_STROKE_BEHIND };
  gboolean is_group = anim_shape_is_group (shape);
  gsize count = is_group ? 2 : 3;

  if (!is_group && anim_layer_get_setting (shape, ANIM_SHAPE_STROKE_TYPE) != ANIM_PAINT_NONE)
    count = G_N_ELEMENTS (lacking);
  for (gsize i = 0; i < count; i++)
    {
      const AnimParamSpec *spec = anim_kind_get_param (shape->kind, lacking[i]);
      const AnimParam *param = &shape->params[lacking[i]];
      gboolean shows = shape->kind == &anim_kind_path || lacking[i] != ANIM_SHAPE_CAPS;

      if (shows
          && (param->curve || fabs (param->value.v[0] - spec->initial) > 1e-6
              || fabs (param->value.v[spec->n_components - 1] - spec->initial) > 1e-6))
        fmtion_note (writer, _ ("The format has no “%s”, so “%s” is written without"), _ (spec->title),
                     shape->name);
    }
  for (int part = 0; !is_group && part < ANIM_N_PARTS; part++)
    if (anim_layer_get_setting (shape, ANIM_PART_PARAM (part)) > ANIM_PAINT_COLOUR)
      fmtion_note (writer, _ ("The format has no gradients, so “%s” is written in its first colour"),
                   shape->name);
  if ((is_group && anim_shape_get_figure (shape)->spline) || anim_shape_get_figure (shape)->texture
      || shape->params[ANIM_SHAPE_PIVOT].curve)
    fmtion_note (writer, _ ("“%s” is written without its clipping path, texture or pivot’s keys"), shape->name);
}

static void
shift_outlines (AnimLayerDraft *shape, AnimPoint by)
{
  GPtrArray *forms = anim_shape_get_figure (shape)->forms;

  for (int form = forms ? (int) forms->len : 0; form >= 0; form--)
    {
      GArray *moved = anim_spline_new ();

      anim_shape_draft_swap_form (shape, form);
      if (anim_shape_get_figure (shape)->spline)
        anim_spline_add_spline (moved, anim_shape_get_figure (shape)->spline, anim_affine_move (by.x, by.y));
      anim_shape_draft_take_spline (shape, moved);
      anim_shape_draft_swap_form (shape, form);
    }
}

/* A group takes over the shape's place, and the shape lies in that by `anchor` of its size less its pivot. */
static AnimLayerDraft *
wrap (Gathering *self, AnimLayerDraft *shape, AnimPoint anchor, AnimPoint pivot)
{
  static const int moving[] = { ANIM_SHAPE_X, ANIM_SHAPE_Y, ANIM_SHAPE_ROTATION, ANIM_SHAPE_SCALE_X,
                                ANIM_SHAPE_SCALE_Y };
  AnimLayerDraft *group = anim_shape_draft_new (&anim_kind_shape_group, ++self->last_id, shape->name);
  int first = anim_shape_find_axes (shape, ANIM_SHAPE_SIZE);

  anim_layer_draft_copy_param (group, shape, ANIM_SHAPE_SEPARATE);
  for (gsize i = 0; i < G_N_ELEMENTS (moving); i++)
    {
      anim_layer_draft_copy_param (group, shape, moving[i]);
      anim_layer_draft_reset_param (shape, moving[i]);
    }
  anim_shape_draft_set_point (shape, ANIM_SHAPE_POSITION, (AnimPoint){ -pivot.x, -pivot.y });
  for (int c = 0; c < 2; c++)
    if ((c ? anchor.y : anchor.x) != 0)
      set_axis (shape, ANIM_SHAPE_X + c, &shape->params[first < 0 ? ANIM_SHAPE_SIZE : first + c], 0,
                c ? anchor.y : anchor.x, c ? -pivot.y : -pivot.x);
  anim_layer_draft_take_child (group, -1, shape);
  fmtion_note (self->writer,
               _ ("An object turns about its origin, so “%s” is put in a group that is its pivot"),
               shape->name);
  return group;
}

/* Consumes shape, and gives what stands for it. */
static AnimLayerDraft *
move_pivot_to_origin (Gathering *self, AnimLayerDraft *shape)
{
  gboolean has_size = anim_kind_count_params (shape->kind) > ANIM_SHAPE_SIZE;
  AnimPoint wanted = fmtion_get_anchor (fmtion_get_type (shape), &self->writer->source->options);
  AnimPoint had = has_size ? anim_shape_get_point (shape, ANIM_SHAPE_ANCHOR, ANIM_TIME_ZERO) : wanted;
  AnimPoint anchor = { wanted.x - had.x, wanted.y - had.y };
  AnimPoint pivot = anim_shape_get_point (shape, ANIM_SHAPE_PIVOT, ANIM_TIME_ZERO);
  gboolean has_anchor = anchor.x != 0 || anchor.y != 0;

  if (!has_anchor && anim_points_coincide (pivot, (AnimPoint){ 0 }))
    return shape;
  if (shape->kind == &anim_kind_path)
    {
      shift_outlines (shape, (AnimPoint){ -pivot.x, -pivot.y });
      return shape;
    }
  if (shape->params[ANIM_SHAPE_ROTATION].curve || anim_shape_param_has_keys (shape, ANIM_SHAPE_SCALE)
      || (has_anchor && anim_shape_param_has_keys (shape, ANIM_SHAPE_SIZE)))
    return wrap (self, shape, anchor, pivot);

  cairo_matrix_t before = anim_shape_get_own_matrix (shape, ANIM_TIME_ZERO);

  anim_layer_draft_reset_param (shape, ANIM_SHAPE_PIVOT);
  anim_shape_draft_set_point (shape, ANIM_SHAPE_ANCHOR, wanted);

  cairo_matrix_t after = anim_shape_get_own_matrix (shape, ANIM_TIME_ZERO);

  anim_shape_draft_map_point (shape, ANIM_SHAPE_POSITION, (AnimPoint){ 1, 1 },
                              (AnimPoint){ before.x0 - after.x0, before.y0 - after.y0 });
  return shape;
}

/* The file moves the object itself by its bones and clips, but knows nothing of a copy. */
static AnimLayerDraft *
object_new (Gathering *self, AnimLayer *old)
{
  AnimLayerDraft *shape = anim_layer_draft_new_from (old);

  if (anim_shape_is_bound (shape) && !fmtion_get_claim (self->writer, shape))
    {
      fmtion_note (self->writer,
                   _ ("“%s” is a new object, so what the rig or a parameter does to it is written as keys"),
                   shape->name);
      anim_shape_draft_bake (shape, self->writer->clips->doc);
    }
  for (int p = 0; p < anim_kind_count_params (shape->kind); p++)
    if (shape->params[p].driven)
      anim_layer_draft_take_curve (shape, p, NULL);
  g_ptr_array_set_size (shape->children, 0);
  for (int i = 0; i < anim_layer_count_children (old); i++)
    anim_layer_draft_take_child (shape, -1, object_new (self, anim_layer_get_child (old, i)));
  note_style (self->writer, shape);
  separate_axes (shape);
  return move_pivot_to_origin (self, shape);
}

/* Adds a component of the layer's offset to the shape's parameter, or multiplies that by its opacity. FALSE if
 * both have keys. */
static gboolean
fold_in (AnimLayerDraft *shape, int param, AnimLayer *layer, int component, double factor)
{
  gboolean multiplies = param == ANIM_PARAM_OPACITY;
  const AnimParam *own = &layer->params[multiplies ? ANIM_PARAM_OPACITY : ANIM_PARAM_OFFSET];
  double number = shape->params[param].value.v[0];
  double by = (own->curve ? own->curve->keys[0].value : own->value).v[component] * factor;

  if (!own->curve || anim_curve_is_still (own->curve, component))
    anim_layer_draft_map_param (shape, param, (AnimValue){ { multiplies ? by : 1 } },
                                (AnimValue){ { multiplies ? 0 : by } });
  else if (!shape->params[param].curve)
    set_axis (shape, param, own, component, multiplies ? factor * number : factor, multiplies ? 0 : number);
  else
    return FALSE;
  return TRUE;
}

/* But for its offset and opacity, if those are seen to. */
static void
note_settings (FmtionWriter *writer, AnimLayer *layer, gboolean is_folded)
{
  static const int params[] = { ANIM_PARAM_VISIBLE, ANIM_PARAM_BLEND,  ANIM_PARAM_INHERIT_ALPHA,
                                ANIM_PARAM_DEPTH,   ANIM_PARAM_OFFSET, ANIM_PARAM_OPACITY };

  for (gsize i = 0; i < G_N_ELEMENTS (params) - (is_folded ? 2 : 0); i++)
    if (!anim_layer_param_is_initial (layer, params[i]))
      fmtion_note (writer, _ ("“%s” of the layer “%s” is not written"),
                   _ (anim_kind_get_param (layer->kind, params[i])->title), layer->name);
  if (anim_layer_is_masked (layer))
    fmtion_note (writer, _ ("The masks of “%s” are not written"), layer->name);
}

/* Undoes what cropping or scaling the shot did to them. */
static AnimLayer *
ref_unscaled (const FmtionWriter *writer, AnimShapes *shapes)
{
  cairo_matrix_t back = anim_affine_invert (anim_scene_rig_get_matrix (writer->clips->rig));
  g_autoptr (AnimContent) content =
      back.xx == 1 && back.yy == 1 && back.x0 == 0 && back.y0 == 0
          ? anim_content_ref (&shapes->content)
          : anim_content_shapes.rescale (&shapes->content, (AnimPoint){ back.xx, back.yy },
                                         (AnimPoint){ back.x0, back.y0 });

  return anim_layer_ref (((AnimShapes *) content)->root);
}

/* The name of a layer that has only one object is that object's, if it is the one that was changed. */
static void
add_layer (Gathering *self, AnimLayer *layer, AnimLayerDraft *root)
{
  AnimShapes *shapes = fmtion_get_shapes (self->writer, layer);
  g_autoptr (AnimLayer) tops = shapes ? ref_unscaled (self->writer, shapes) : anim_shapes_root_new ();
  cairo_matrix_t placing = anim_scene_rig_get_matrix (self->writer->clips->rig);
  gboolean is_folded = TRUE;

  for (int i = 0; i < anim_layer_count_children (tops); i++)
    {
      AnimLayer *old = anim_layer_get_child (tops, i);
      AnimLayerDraft *shape = object_new (self, old);
      const FmtionObject *object = fmtion_get_claim (self->writer, shape);

      if (object
          && (anim_shape_is_carried (old) || old->params[ANIM_SHAPE_X].driven
              || old->params[ANIM_SHAPE_Y].driven))
        is_folded &= anim_layer_param_is_initial (layer, ANIM_PARAM_OFFSET);
      else
        is_folded &= fold_in (shape, ANIM_SHAPE_X, layer, 0, 1 / placing.xx)
                     & fold_in (shape, ANIM_SHAPE_Y, layer, 1, 1 / placing.yy);
      if (object && old->params[ANIM_PARAM_OPACITY].driven)
        is_folded &= anim_layer_param_is_initial (layer, ANIM_PARAM_OPACITY);
      else
        is_folded &= fold_in (shape, ANIM_PARAM_OPACITY, layer, 0, 0.01);
      if (object && anim_layer_count_children (tops) == 1 && g_str_equal (shape->name, object->shape->name))
        anim_layer_draft_set_name (shape, layer->name);
      anim_layer_draft_take_child (root, -1, shape);
    }
  note_settings (self->writer, layer, is_folded);
  if (anim_sheet_count_keys (layer->sheet) > 1)
    fmtion_note (self->writer, _ ("Only the first drawing of “%s” is written"), layer->name);
}

/* In a shot of its own, the scene takes in the vector layers beside its group too. */
static GPtrArray *
list_layers (FmtionWriter *writer)
{
  AnimDoc *doc = writer->clips->doc;
  AnimId rig = writer->clips->rig->id;
  AnimLayer *group = anim_doc_get_parent (doc, rig);
  AnimLayer *background = anim_doc_find_scene_background (doc, rig);
  GPtrArray *layers =
      group == doc->root || !anim_doc_is_of_scene (doc, rig) ? anim_doc_list_scene_layers (doc, rig) : NULL;

  if (layers)
    {
      g_ptr_array_remove (layers, (gpointer) background);
      return layers;
    }
  layers = g_ptr_array_new ();
  for (int i = 0; i < anim_layer_count_layers (doc->root); i++)
    {
      AnimLayer *layer = anim_layer_get_child (doc->root, i);

      if (layer == group)
        g_ptr_array_extend_and_steal (layers, anim_doc_list_scene_layers (doc, rig));
      else if (layer->kind == &anim_kind_vector && layer != background)
        g_ptr_array_add (layers, (gpointer) layer);
      else if (layer != background
               && (!layer->sheet || layer->sheet->drawings->len > 0 || layer->kind != &anim_kind_paint))
        fmtion_note (writer, _ ("The format has no place for the layer “%s”, which is left out"), layer->name);
    }
  return layers;
}

AnimLayer *
fmtion_gather_shapes (FmtionWriter *writer)
{
  g_autoptr (GPtrArray) layers = list_layers (writer);
  Gathering self = { writer, writer->clips->doc->last_id };
  AnimLayerDraft *root = anim_shapes_root_new ();

  fmtion_find_claims (writer, layers);
  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (layer->kind == &anim_kind_vector)
        add_layer (&self, layer, root);
      else if (layer->kind->has_children || layer == writer->clips->rig)
        note_settings (writer, layer, FALSE);
      else if (layer->kind->family != &anim_kind_filter_layer)
        fmtion_note (writer, _ ("The format has no place for the layer “%s”, which is left out"), layer->name);
    }
  return root;
}
