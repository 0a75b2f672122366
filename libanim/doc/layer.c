#include "doc/layer.h"

#include "base/text.h"

static AnimLayerDraft *
draft_new (const AnimKind *kind, AnimId id)
{
  AnimLayerDraft *draft =
      g_atomic_rc_box_alloc0 (sizeof *draft + (gsize) anim_kind_count_params (kind) * sizeof (AnimParam));

  draft->id = id;
  draft->kind = kind;
  draft->usual_way.segment = ANIM_SEGMENT_HOLD;
  draft->children = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_layer_unref);
  return draft;
}

AnimLayerDraft *
anim_layer_draft_new (const AnimKind *kind, AnimId id, const char *name)
{
  AnimLayerDraft *draft = draft_new (kind, id);

  anim_layer_draft_set_name (draft, name);
  for (int i = 0; i < anim_kind_count_params (kind); i++)
    {
      double initial = anim_kind_get_param (kind, i)->initial;

      anim_layer_draft_set_value (draft, i, (AnimValue){ { initial, initial, initial, initial } });
    }
  if (kind->has_drawings)
    {
      AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);
      AnimKey blank = { { ANIM_TIME_ZERO } };

      g_array_append_val (sheet->keys, blank);
      draft->sheet = anim_sheet_draft_freeze (sheet);
    }
  return draft;
}

AnimLayerDraft *
anim_layer_draft_new_from (AnimLayer *base)
{
  AnimLayerDraft *draft = draft_new (base->kind, base->id);

  draft->name = g_strdup (base->name);
  draft->usual_way = base->usual_way;
  draft->mixes_in_oklab = base->mixes_in_oklab;
  draft->figure = anim_content_ref (base->figure);
  draft->link = anim_content_ref (base->link);
  draft->data = anim_content_ref (base->data);
  draft->sheet = base->sheet ? anim_sheet_ref (base->sheet) : NULL;
  for (int i = 0; i < anim_kind_count_params (base->kind); i++)
    {
      draft->params[i] = base->params[i];
      anim_content_ref (base->params[i].driven);
      if (base->params[i].curve)
        anim_curve_ref (base->params[i].curve);
      if (base->params[i].clock)
        anim_curve_ref (base->params[i].clock);
    }
  for (int i = 0; i < anim_layer_count_children (base); i++)
    anim_layer_draft_take_child (draft, -1, anim_layer_ref (anim_layer_get_child (base, i)));
  return draft;
}

void
anim_layer_draft_free (AnimLayerDraft *draft)
{
  anim_layer_unref (draft);
}

void
anim_layer_draft_set_name (AnimLayerDraft *draft, const char *name)
{
  char *clean = anim_text_make_name (name);

  g_free (draft->name);
  draft->name = clean;
}

void
anim_layer_draft_set_value (AnimLayerDraft *draft, int param, AnimValue value)
{
  draft->params[param].value = anim_param_spec_clamp (anim_kind_get_param (draft->kind, param), value);
}

void
anim_layer_draft_set_number (AnimLayerDraft *draft, int param, double number)
{
  anim_layer_draft_set_value (draft, param, (AnimValue){ { number } });
}

void
anim_layer_draft_take_curve (AnimLayerDraft *draft, int param, AnimCurve *curve)
{
  if (curve && !curve->is_rotation && anim_kind_get_param (draft->kind, param)->flags & ANIM_PARAM_ROTATION)
    {
      g_autoptr (AnimCurve) plain = curve;

      curve = anim_curve_new_rotation (plain->keys, plain->n_keys);
    }
  g_clear_pointer (&draft->params[param].driven, anim_content_unref);
  g_clear_pointer (&draft->params[param].curve, anim_curve_unref);
  draft->params[param].curve = curve;
}

void
anim_layer_draft_copy_param (AnimLayerDraft *draft, AnimLayer *source, int param)
{
  AnimCurve *curve = source->params[param].curve;

  anim_layer_draft_set_value (draft, param, source->params[param].value);
  anim_layer_draft_take_curve (draft, param, curve ? anim_curve_ref (curve) : NULL);
}

void
anim_layer_draft_reset_param (AnimLayerDraft *draft, int param)
{
  double initial = anim_kind_get_param (draft->kind, param)->initial;

  anim_layer_draft_take_curve (draft, param, NULL);
  anim_layer_draft_set_value (draft, param, (AnimValue){ { initial, initial, initial, initial } });
}

void
anim_layer_draft_map_param (AnimLayerDraft *draft, int param, AnimValue scale, AnimValue shift)
{
  AnimValue value = draft->params[param].value;
  AnimCurve *curve = draft->params[param].curve;

  for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
    value.v[c] = value.v[c] * scale.v[c] + shift.v[c];
  anim_layer_draft_set_value (draft, param, value);
  if (!curve)
    return;

  g_autofree AnimCurveKey *keys = g_memdup2 (curve->keys, (gsize) curve->n_keys * sizeof *keys);

  for (AnimCurveKey *key = keys; key < keys + curve->n_keys; key++)
    for (int c = 0; c < curve->n_components; c++)
      {
        key->value.v[c] = key->value.v[c] * scale.v[c] + shift.v[c];
        key->in[c].value *= scale.v[c];
        key->out[c].value *= scale.v[c];
      }
  anim_layer_draft_take_curve (
      draft, param, anim_curve_new (curve->n_components, curve->time_tolerance, keys, curve->n_keys));
}

void
anim_layer_draft_take_sheet (AnimLayerDraft *draft, AnimSheet *sheet)
{
  g_clear_pointer (&draft->sheet, anim_sheet_unref);
  draft->sheet = sheet;
}

void
anim_layer_draft_take_still (AnimLayerDraft *draft, AnimDrawing *drawing)
{
  AnimSheetDraft *sheet = anim_sheet_draft_new (draft->sheet);

  g_array_index (sheet->keys, AnimKey, 0).drawing = drawing->id;
  anim_sheet_draft_take_drawing (sheet, drawing);
  anim_layer_draft_take_sheet (draft, anim_sheet_draft_freeze (sheet));
}

void
anim_layer_draft_take_child (AnimLayerDraft *draft, int index, AnimLayer *child)
{
  int n_layers = anim_layer_count_layers (draft);
  int lowest = child->kind->is_mask ? n_layers : 0;
  int highest = child->kind->is_mask ? anim_layer_count_children (draft) : n_layers;

  g_ptr_array_insert (draft->children, index < 0 ? highest : CLAMP (index, lowest, highest), (gpointer) child);
}

int
anim_layer_count_layers (AnimLayer *layer)
{
  int count = anim_layer_count_children (layer);

  while (count > 0 && anim_layer_get_child (layer, count - 1)->kind->is_mask)
    count--;
  return count;
}

gboolean
anim_layer_param_is_initial (AnimLayer *layer, int param)
{
  const AnimParamSpec *spec = anim_kind_get_param (layer->kind, param);

  for (int c = 0; c < spec->n_components; c++)
    if (layer->params[param].value.v[c] != spec->initial)
      return FALSE;
  return !anim_param_varies (&layer->params[param]);
}

gboolean
anim_layer_is_hidden (AnimLayer *layer)
{
  return !layer->params[ANIM_PARAM_VISIBLE].curve && !anim_layer_get_setting (layer, ANIM_PARAM_VISIBLE);
}

gboolean
anim_layer_is_masked (AnimLayer *layer)
{
  for (int i = anim_layer_count_layers (layer); i < anim_layer_count_children (layer); i++)
    if (!anim_layer_is_hidden (anim_layer_get_child (layer, i)))
      return TRUE;
  return FALSE;
}

static void
layer_clear (gpointer data)
{
  AnimLayerDraft *layer = data;

  for (int i = 0; i < anim_kind_count_params (layer->kind); i++)
    {
      anim_layer_draft_take_curve (layer, i, NULL);
      g_clear_pointer (&layer->params[i].clock, anim_curve_unref);
    }
  anim_content_unref (layer->memo);
  anim_layer_draft_take_sheet (layer, NULL);
  g_ptr_array_unref (layer->children);
  anim_content_unref (layer->figure);
  anim_content_unref (layer->link);
  anim_content_unref (layer->data);
  g_free (layer->name);
}

AnimLayer *
anim_layer_ref (AnimLayer *layer)
{
  return g_atomic_rc_box_acquire ((gpointer) layer);
}

void
anim_layer_unref (AnimLayer *layer)
{
  g_atomic_rc_box_release_full ((gpointer) layer, layer_clear);
}

AnimTime
anim_param_get_time (const AnimParam *param, AnimTime time)
{
  if (!param->clock || !param->curve)
    return time;

  AnimTime last = param->curve->keys[param->curve->n_keys - 1].head.time;
  double part = fmin (fmax (anim_curve_evaluate (param->clock, time).v[0], 0), 1);

  /* In 720ths, so that the usual frames come out whole. */
  return part == 1 ? last
                   : anim_time_from_frames (part * anim_time_to_seconds (last) * 720, (AnimRate){ 720, 1 });
}

AnimValueFade
anim_layer_evaluate_keys (AnimLayer *layer, int param, AnimTime time)
{
  AnimCurve *curve = layer->params[param].curve;
  AnimContent *driven = layer->params[param].driven;
  const AnimParamSpec *spec = anim_kind_get_param (layer->kind, param);
  AnimValue value = layer->params[param].value;

  if (driven && !curve)
    value = anim_param_spec_clamp (spec, driven->type->evaluate (driven, time));
  else if (curve && spec->type == ANIM_PARAM_COLOUR && layer->mixes_in_oklab)
    value = anim_param_spec_clamp (spec, anim_curve_evaluate_colour (curve, time, &layer->usual_way));
  else if (curve && spec->type != ANIM_PARAM_NUMBER)
    {
      AnimFade fade = anim_keys_fade (anim_curve_get_keys (curve), time, &layer->usual_way);

      return (AnimValueFade){ anim_param_spec_clamp (spec, curve->keys[MAX (fade.from, 0)].value),
                              anim_param_spec_clamp (spec, curve->keys[MAX (fade.to, 0)].value), fade.part };
    }
  else if (curve)
    value = anim_param_spec_clamp (spec, anim_curve_evaluate (curve, time));
  return (AnimValueFade){ value, value, 0 };
}

AnimValueFade
anim_layer_evaluate_fade (AnimLayer *layer, int param, AnimTime time)
{
  return anim_layer_evaluate_keys (layer, param, anim_param_get_time (&layer->params[param], time));
}

AnimValue
anim_layer_evaluate (AnimLayer *layer, int param, AnimTime time)
{
  return anim_layer_evaluate_fade (layer, param, time).from;
}

double
anim_layer_get_visibility (AnimLayer *layer, AnimTime time)
{
  AnimValueFade fade = anim_layer_evaluate_fade (layer, ANIM_PARAM_VISIBLE, time);

  return fade.from.v[0] + (fade.to.v[0] - fade.from.v[0]) * fade.part;
}

double
anim_layer_get_strength (AnimLayer *layer, AnimTime time)
{
  return anim_layer_get_visibility (layer, time) * anim_layer_evaluate (layer, ANIM_PARAM_OPACITY, time).v[0]
         / 100;
}

static AnimDrawing *
drawing_of (AnimSheet *sheet, int key)
{
  return key < 0 ? NULL : anim_sheet_get_drawing (sheet, anim_sheet_get_key (sheet, key)->drawing);
}

AnimDrawingFade
anim_layer_get_drawings_at (AnimLayer *layer, AnimTime time)
{
  AnimFade fade = anim_keys_fade (anim_key_array_view (layer->sheet->keys), time, &layer->usual_way);

  return (AnimDrawingFade){ drawing_of (layer->sheet, fade.from), drawing_of (layer->sheet, fade.to),
                            fade.part };
}

gboolean
anim_layer_has_keys (AnimLayer *layer)
{
  for (int i = 0; i < anim_kind_count_params (layer->kind); i++)
    if (anim_param_varies (&layer->params[i]))
      return TRUE;
  return anim_layer_is_animated (layer);
}

int
anim_layer_count_drawings (AnimLayer *layer)
{
  int count = layer->sheet ? (int) layer->sheet->drawings->len : 0;

  for (int i = 0; i < anim_layer_count_children (layer); i++)
    count += anim_layer_count_drawings (anim_layer_get_child (layer, i));
  return count;
}

static void
list_tree (AnimLayer *layer, GPtrArray *list)
{
  g_ptr_array_add (list, (gpointer) layer);
  for (int i = anim_layer_count_children (layer) - 1; i >= 0; i--)
    list_tree (anim_layer_get_child (layer, i), list);
}

GPtrArray *
anim_layer_list_tree (AnimLayer *layer)
{
  GPtrArray *list = g_ptr_array_new ();

  list_tree (layer, list);
  return list;
}
