/* Lists a scene's tracks as the file would name them. */
#include "io/fmtion/fmtion-private.h"

#include <float.h>

static const FmtionProperty trims[] = { { "trimStart", ~0U, FMTION_NUMBERS, ANIM_SHAPE_TRIM_START, 100 },
                                        { "trimEnd", ~0U, FMTION_NUMBERS, ANIM_SHAPE_TRIM_END, 100 },
                                        { "trimOffset", ~0U, FMTION_NUMBERS, ANIM_SHAPE_TRIM_OFFSET, 100 } };

static GPtrArray *
list_keyed (AnimLayer *shape)
{
  GPtrArray *properties = g_ptr_array_new ();

  for (int i = 0; i < FMTION_WORD_PATH + (int) G_N_ELEMENTS (trims); i++)
    {
      const FmtionProperty *property =
          i < FMTION_WORD_PATH ? &fmtion_properties[i] : &trims[i - FMTION_WORD_PATH];

      if (property->types >> fmtion_get_type (shape) & 1
          && property->param < anim_kind_count_params (shape->kind)
          && anim_param_get_keyed (&shape->params[property->param]))
        g_ptr_array_add (properties, (gpointer) property);
    }
  return properties;
}

/* NULL if it has no keys. Its numbers have no limits, as the file's have none. */
static AnimLayer *
node_new (AnimLayer *shape)
{
  g_autoptr (GPtrArray) keyed = list_keyed (shape);
  const FmtionProperty **properties = (const FmtionProperty **) keyed->pdata;
  g_autofree AnimParamSpec *specs = g_new (AnimParamSpec, keyed->len);

  if (keyed->len == 0)
    return NULL;
  for (guint i = 0; i < keyed->len; i++)
    specs[i] = properties[i]->values == FMTION_COLOURS
                   ? *anim_kind_get_param (shape->kind, properties[i]->param)
                   : (AnimParamSpec){ properties[i]->name,
                                      properties[i]->name,
                                      ANIM_PARAM_NUMBER,
                                      ANIM_PARAM_KEYABLE,
                                      1,
                                      0,
                                      -FLT_MAX,
                                      FLT_MAX };

  AnimLayerDraft *node = anim_layer_draft_new (anim_kind_provide (&anim_kind_node, specs, (int) keyed->len),
                                               shape->id, shape->name);

  node->mixes_in_oklab = TRUE;
  node->usual_way = shape->usual_way;
  for (int i = 0; i < (int) keyed->len; i++)
    {
      const AnimParam *param = &shape->params[properties[i]->param];

      anim_layer_draft_take_curve (node, ANIM_CHANNEL_PARAM (i),
                                   fmtion_convert_curve (param->curve, specs[i].n_components,
                                                         (int[]){ 0, 1, 2, 3 }, 1 / properties[i]->factor));
      node->params[ANIM_CHANNEL_PARAM (i)].clock = param->clock ? anim_curve_ref (param->clock) : NULL;
    }
  return node;
}

AnimDoc *
anim_fmtion_new_track_list (AnimDoc *doc, AnimId rig)
{
  g_autoptr (GPtrArray) layers = anim_doc_list_scene_layers (doc, rig);
  g_autoptr (GPtrArray) shapes = g_ptr_array_new ();
  AnimDocDraft *list = anim_doc_draft_new (doc->width, doc->height, doc->rate);
  AnimLayerDraft *root = anim_layer_draft_new_from (list->root);

  list->end = doc->end;
  for (guint i = 0; i < layers->len; i++)
    anim_layer_list_shapes (layers->pdata[i], shapes);
  for (guint i = shapes->len; i-- > 0;) /* the top is listed first */
    {
      AnimLayer *node = node_new (shapes->pdata[i]);

      if (node)
        anim_layer_draft_take_child (root, -1, node);
    }
  anim_doc_draft_take_layer (list, anim_layer_draft_freeze (root));
  return anim_doc_draft_freeze (list);
}

gboolean
anim_fmtion_clip_is_of_page (AnimClipSource *source, int clip)
{
  return ((const FmtionClip *) ((const Fmtion *) source->own)->clips->pdata[clip])->is_of_page;
}
