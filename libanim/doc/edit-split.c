#include "doc/edit-split.h"

#include "base/error.h"
#include "doc/clones.h"
#include "doc/edit-layers.h"
#include "doc/transform-masks.h"
#include "pixel/blend.h"

#include <glib/gi18n-lib.h>

/* One side of the split: the time from start up to end, or all the rest. */
typedef struct
{
  AnimDocDraft *doc;
  AnimTime cuts[2];
  int n_cuts;
  gboolean inside;
} Side;

static gboolean
owns (const Side *side, AnimTime time)
{
  return side->inside
         == (anim_time_compare (time, side->cuts[0]) >= 0
             && (side->n_cuts == 1 || anim_time_compare (time, side->cuts[1]) < 0));
}

static gboolean
ever (AnimLayer *layer, int param, gboolean (*test) (AnimValue value))
{
  AnimCurve *curve = layer->params[param].curve;

  for (int i = 0; curve && i < curve->n_keys; i++)
    if (test (curve->keys[i].value))
      return TRUE;
  return !curve && test (layer->params[param].value);
}

static gboolean
acts_on_blanks (AnimValue mode)
{
  return anim_blend_acts_everywhere ((AnimBlend){ (guint8) mode.v[0] });
}

static gboolean
has_alpha (AnimValue colour)
{
  return colour.v[3] > 0;
}

/* Whether nothing on one side of time depends on keys on the other. */
static gboolean
cuts_cleanly (AnimLayer *layer, AnimTime time)
{
  AnimKeys keys = anim_key_array_view (layer->sheet->keys);
  int before = anim_keys_find (keys, time);
  gboolean on_key = before >= 0 && anim_time_compare (anim_keys_get (keys, before)->time, time) == 0;

  before -= on_key;
  if (before < 0)
    return TRUE;

  const AnimKeyHead *key = anim_keys_get (keys, before);

  for (int i = before + 1; i < keys.count; i++)
    if (i - anim_keys_get (keys, i)->run_length <= before)
      return FALSE;
  for (int i = before - key->run_length; i < before; i++)
    if (!on_key || !anim_way_holds (anim_way_or (&anim_keys_get (keys, i)->way, &layer->usual_way)))
      return FALSE;
  return key->run_length > 0 || before + 1 == keys.count
         || anim_way_holds (anim_way_or (&key->way, &layer->usual_way));
}

static gboolean
blanks_will_do (AnimLayer *layer, const Side *side)
{
  return layer->kind == &anim_kind_paint && anim_layer_count_children (layer) == 0
         && anim_doc_check_no_source (side->doc, layer, NULL) && !ever (layer, ANIM_PARAM_BLEND, acts_on_blanks)
         && !ever (layer, ANIM_PAINT_PARAM_DEFAULT_PIXEL, has_alpha) && cuts_cleanly (layer, side->cuts[0])
         && cuts_cleanly (layer, side->cuts[side->n_cuts - 1]);
}

/* A key that was the last, or is new, has nothing that it may fade into. */
static void
add_held (AnimSheetDraft *sheet, AnimKey key, AnimLayer *layer)
{
  if (!anim_way_holds (anim_way_or (&key.head.way, &layer->usual_way)))
    key.head.way = (AnimWay){ ANIM_SEGMENT_HOLD };
  g_array_append_val (sheet->keys, key);
}

static AnimSheet *
cut_sheet (AnimLayer *layer, const Side *side)
{
  AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);
  int n_keys = anim_sheet_count_keys (layer->sheet);

  sheet->animated = TRUE;
  g_array_set_size (sheet->keys, 0);
  for (int i = 0; i < side->n_cuts; i++)
    {
      int index = anim_sheet_find_key (layer->sheet, side->cuts[i]);
      AnimKey key = { { side->cuts[i] } };

      if (layer->kind == &anim_kind_baked_frames
          && !anim_baked_mask_get_drawing (side->doc, layer, side->cuts[i]))
        index = -1;
      if (index >= 0 && owns (side, side->cuts[i]))
        {
          key.drawing = anim_sheet_get_key (layer->sheet, index)->drawing;
          key.head.label = anim_sheet_get_key (layer->sheet, index)->head.label;
        }
      add_held (sheet, key, layer);
    }
  for (int i = 0; i < n_keys; i++)
    {
      AnimKey key = *anim_sheet_get_key (layer->sheet, i);

      if (key.head.run_length
          == 0) /* a cycle of nothing is a blank, and must not take up the keys of the cuts */
        key.head.cycle = ANIM_CYCLE_NONE;
      if (owns (side, key.head.time) && i + 1 == n_keys)
        add_held (sheet, key, layer);
      else if (owns (side, key.head.time))
        g_array_append_val (sheet->keys, key);
    }

  /* A drawing goes where it is exposed, and one that never was stays behind. */
  g_autoptr (AnimSheet) cut = anim_sheet_draft_freeze (sheet);
  AnimSheetDraft *pruned = anim_sheet_draft_new (NULL);

  pruned->animated = TRUE;
  g_array_append_vals (pruned->keys, cut->keys->data, cut->keys->len);
  for (guint i = 0; i < cut->drawings->len; i++)
    {
      AnimDrawing *drawing = cut->drawings->pdata[i];

      if (anim_sheet_count_uses (cut, drawing->id) > 0
          || (!side->inside && anim_sheet_count_uses (layer->sheet, drawing->id) == 0))
        {
          anim_sheet_draft_take_drawing (pruned, anim_drawing_ref (drawing));
          anim_sheet_draft_pin (pruned, drawing->id, anim_sheet_is_pinned (cut, drawing->id));
        }
    }
  return anim_sheet_draft_freeze (pruned);
}

static AnimCurve *
turns_new (const Side *side)
{
  AnimCurveKey keys[3];

  for (int i = 0; i <= side->n_cuts; i++)
    {
      AnimTime time = i > 0 ? side->cuts[i - 1] : ANIM_TIME_ZERO;

      keys[i] = (AnimCurveKey){ { time, { ANIM_SEGMENT_HOLD } }, { { owns (side, time) } } };
    }
  return anim_curve_new (1, 0, keys, side->n_cuts + 1);
}

/* Consumes layer. If its visibility is spoken for, a group that does nothing else takes the turns. */
static AnimLayerDraft *
take_turns (AnimLayerDraft *layer, const Side *side)
{
  if (layer->params[ANIM_PARAM_VISIBLE].curve || !anim_layer_get_setting (layer, ANIM_PARAM_VISIBLE))
    {
      AnimLayerDraft *group =
          anim_layer_draft_new (&anim_kind_group, anim_doc_draft_new_id (side->doc), layer->name);

      anim_layer_draft_set_number (group, ANIM_GROUP_PARAM_PASS_THROUGH, TRUE);
      anim_layer_draft_take_child (group, -1, anim_layer_draft_freeze (layer));
      layer = group;
    }
  anim_layer_draft_take_curve (layer, ANIM_PARAM_VISIBLE, turns_new (side));
  return layer;
}

/* name is NULL for the side that stays the original layer. */
static AnimLayer *
side_new (AnimLayer *layer, const Side *side, const char *name)
{
  gboolean by_blanks = blanks_will_do (layer, side);
  AnimLayerDraft *draft = anim_layer_draft_new_from (layer);

  if (by_blanks)
    anim_layer_draft_take_sheet (draft, cut_sheet (layer, side));
  if (name)
    {
      g_autoptr (AnimLayer) shared = anim_layer_draft_freeze (draft);

      draft = anim_doc_draft_copy_layer (side->doc, shared);
      anim_layer_draft_set_name (draft, name);
    }
  if (!by_blanks)
    draft = take_turns (draft, side);
  anim_layer_draft_set_number (draft, ANIM_PARAM_IN_TIMELINE, TRUE);
  return anim_layer_draft_freeze (draft);
}

AnimDoc *
anim_doc_split_layer (AnimDoc *doc, AnimId layer, int start, int end, AnimId *out_layer, GError **error)
{
  AnimLayer *whole = anim_doc_get_unlocked_layer (doc, layer, error);

  g_return_val_if_fail (start >= 0 && start < end, NULL);
  if (!whole)
    return NULL;
  if (whole->kind->stands_apart
      || (whole->kind->is_mask && (whole->params[ANIM_PARAM_VISIBLE].curve || anim_layer_is_hidden (whole))))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” cannot be split"), whole->name);
      return NULL;
    }
  if (start == 0 && end > ANIM_MAX_FRAME)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("That would leave nothing in “%s”"), whole->name);
      return NULL;
    }

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  Side side = { draft,
                { anim_doc_time_of (doc, start), anim_doc_time_of (doc, end) },
                end > ANIM_MAX_FRAME ? 1 : 2 };
  g_autofree char *name = g_strdup_printf (side.n_cuts == 1 ? _ ("%s from %d") : _ ("%s at %d"), whole->name,
                                           start + doc->first_number);
  g_autoptr (AnimLayer) rest = side_new (whole, &side, NULL);
  AnimPlace place = anim_doc_place_above (doc, layer);

  side.inside = TRUE;

  g_autoptr (AnimLayer) taken = side_new (whole, &side, name);

  anim_doc_draft_remove_layer (draft, layer);
  place.index--;
  if (!anim_doc_draft_insert_layer (draft, taken, place, error)
      || !anim_doc_draft_insert_layer (draft, rest, place, error))
    return NULL;
  *out_layer = taken->kind == whole->kind ? taken->id : anim_layer_get_child (taken, 0)->id;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}
