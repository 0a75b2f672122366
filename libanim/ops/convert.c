#include "ops/convert.h"

#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/shapes.h"
#include "doc/strip.h"
#include "ops/bake.h"
#include "ops/merge.h"
#include "render/difference.h"
#include "render/drawing-thumbnail.h"
#include "render/flatten.h"

#include <glib/gi18n-lib.h>

/* Whether each of its drawings looks the same whenever it shows. */
static gboolean
has_steady_drawings (AnimLayer *layer)
{
  g_autoptr (GPtrArray) keyed = g_ptr_array_new ();

  for (int param = ANIM_N_COMMON_PARAMS; param < anim_kind_count_params (layer->kind); param++)
    if (layer->params[param].curve)
      return FALSE;
  anim_layer_list_keyed_shapes (layer, keyed);
  return layer->kind->content && keyed->len == 0;
}

/* One at a time, so the keys, fades, cycles and names all stay. */
static AnimSheet *
paint_drawings (AnimWork *work, AnimLayer *layer, GError **error)
{
  g_autoptr (AnimSheetDraft) sheet = anim_sheet_draft_new (layer->sheet);
  g_autoptr (AnimFlattener) flattener = anim_flattener_new ();

  anim_progress_start (&work->progress, (int) layer->sheet->drawings->len);
  for (guint i = 0; i < layer->sheet->drawings->len; i++)
    {
      AnimDrawing *old = layer->sheet->drawings->pdata[i];
      g_autoptr (AnimPlan) plan = anim_plan_new_of_drawing (work->doc, layer, old);
      AnimDrawing *drawing = anim_progress_check (&work->progress, error)
                                 ? anim_flattener_draw (flattener, plan, old->id, old->name, error)
                                 : NULL;

      if (!drawing)
        return NULL;
      anim_sheet_draft_take_drawing (sheet, drawing);
      anim_progress_advance (&work->progress, 1);
    }
  return anim_sheet_draft_freeze (g_steal_pointer (&sheet));
}

/* Fades are in the drawings, so their keys hold whatever the layer's rule is. */
static AnimSheet *
bake (AnimWork *work, AnimLayer *root, AnimPixel background, AnimDocDraft *owner, int *out_n_frames,
      GError **error)
{
  g_autoptr (AnimDocDraft) doc = anim_doc_draft_new_from (work->doc);
  AnimBaked baked;

  doc->background = background;
  if (!anim_doc_bake (doc, root, owner, &work->progress, &baked, error))
    return NULL;

  g_autoptr (AnimSheet) whole = baked.sheet;
  AnimSheetDraft *sheet = anim_sheet_draft_new (whole);

  for (guint i = 0; i < sheet->keys->len; i++)
    anim_key_array_get (sheet->keys, i)->way.segment = ANIM_SEGMENT_HOLD;
  for (guint i = 0; i < whole->drawings->len; i++)
    if (anim_sheet_count_uses (whole, ((AnimDrawing *) whole->drawings->pdata[i])->id) == 0)
      anim_sheet_draft_remove_drawing (sheet, ((AnimDrawing *) whole->drawings->pdata[i])->id);
  if (baked.cycles_cut)
    work->notice = g_strdup (_ (
        "It follows a rig, or its cycles take too long to line up, so the drawings stop at the end of the range."));
  *out_n_frames = baked.n_frames;
  return anim_sheet_draft_freeze (sheet);
}

static AnimSheet *
bake_alone (AnimWork *work, AnimLayer *layer, AnimDocDraft *owner, GError **error)
{
  g_autoptr (AnimLayerDraft) root = anim_layer_draft_new (&anim_kind_group, ANIM_ROOT_ID, "");
  AnimLayerDraft *plain = anim_layer_draft_new_from (layer);

  for (int param = 0; param < ANIM_N_COMMON_PARAMS; param++)
    anim_layer_draft_reset_param (plain, param);
  if (layer->kind->exported_param)
    anim_layer_draft_set_number (plain, layer->kind->exported_param, TRUE);
  g_ptr_array_set_size (plain->children, anim_layer_count_layers (layer));
  anim_layer_draft_take_child (root, -1, plain);
  return bake (work, root, ANIM_TRANSPARENT, owner, &(int){ 0 }, error);
}

/* Consumes sheet. */
static AnimLayerDraft *
paint_layer_new (AnimLayer *layer, AnimSheet *sheet)
{
  AnimLayerDraft *paint = anim_layer_draft_new (&anim_kind_paint, layer->id, layer->name);

  anim_layer_draft_take_sheet (paint, sheet);
  for (int param = 0; param < ANIM_N_COMMON_PARAMS; param++)
    if (!layer->kind->reads_backdrop || anim_kind_get_param (layer->kind, param)->flags == ANIM_PARAM_STATE)
      anim_layer_draft_copy_param (paint, layer, param);
  if (sheet->animated && !anim_layer_is_animated (layer))
    anim_layer_draft_set_number (paint, ANIM_PARAM_IN_TIMELINE, TRUE);
  return paint;
}

static gboolean
hide_below (AnimDocDraft *draft, AnimPlace place, GError **error)
{
  g_autoptr (AnimLayerDraft) group =
      anim_layer_draft_new (&anim_kind_group, anim_doc_draft_new_id (draft), _ ("Before converting"));

  for (int i = 0; i < place.index; i++)
    {
      AnimLayer *lowest = anim_layer_get_child (anim_doc_get_layer (draft, place.parent), 0);

      anim_layer_draft_take_child (group, -1, anim_layer_ref (lowest));
      anim_doc_draft_remove_layer (draft, lowest->id);
    }
  anim_layer_draft_set_number (group, ANIM_PARAM_VISIBLE, FALSE);
  anim_layer_draft_set_number (group, ANIM_PARAM_COLLAPSED, TRUE);
  return anim_doc_draft_insert_layer (draft, group, (AnimPlace){ place.parent, 0 }, error);
}

/* Its picture is made of the layers below it. Where they would show through that, they are hidden. */
static AnimDoc *
convert_with_backdrop (AnimWork *work, AnimLayer *layer, GError **error)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (work->doc);
  g_autoptr (AnimLayerDraft) root = anim_layer_draft_new (&anim_kind_group, ANIM_ROOT_ID, "");
  AnimPlace place = anim_doc_place_above (work->doc, layer->id);
  int n_frames = 0;
  int differs = -1;

  for (int i = 0; i < place.index; i++)
    anim_layer_draft_take_child (
        root, -1, anim_layer_ref (anim_layer_get_child (anim_doc_get_layer (draft, place.parent), i)));
  place.index--;

  AnimSheet *sheet = bake (work, root, place.parent == ANIM_ROOT_ID ? draft->background : ANIM_TRANSPARENT,
                           draft, &n_frames, error);

  if (!sheet)
    return NULL;
  anim_doc_draft_take_layer (draft, paint_layer_new (layer, sheet));
  n_frames = MAX (n_frames, anim_doc_get_last_frame (draft) + 1);
  if (!anim_docs_find_difference (work->doc, draft, n_frames, &work->progress, &differs, error))
    return NULL;
  if (differs < 0)
    return anim_doc_draft_freeze (g_steal_pointer (&draft));
  if (!hide_below (draft, place, error)
      || !anim_docs_find_difference (work->doc, draft, n_frames, &work->progress, &differs, error))
    return NULL;
  if (differs >= 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED,
                 _ ("No paint layer can stand in for “%s” here; flatten the shot instead"), layer->name);
      return NULL;
    }
  g_free (work->notice);
  work->notice = g_strdup (_ ("The layers below are part of its drawings now, so they have been hidden."));
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

AnimDoc *
anim_work_convert_to_paint (AnimWork *work, gconstpointer unused, GError **error)
{
  AnimLayer *layer = anim_doc_get_unlocked_layer (work->doc, work->at.layer, error);

  if (!layer)
    return NULL;
  if (layer->kind == &anim_kind_paint || layer->kind->is_mask
      || !anim_kind_uses_param (layer->kind, ANIM_PARAM_OPACITY))
    {
      anim_fail (error, ANIM_ERROR_REFUSED,
                 layer->kind == &anim_kind_paint ? _ ("“%s” is a paint layer already")
                                                 : _ ("“%s” has no picture of its own to convert"),
                 layer->name);
      return NULL;
    }
  if (layer->kind->has_children)
    return anim_work_flatten_layer (work, NULL, error);
  if (layer->kind->reads_backdrop)
    return convert_with_backdrop (work, layer, error);

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (work->doc);
  AnimSheet *sheet = has_steady_drawings (layer) ? paint_drawings (work, layer, error)
                                                 : bake_alone (work, layer, draft, error);

  if (!sheet)
    return NULL;

  AnimLayerDraft *paint = paint_layer_new (layer, sheet);

  if (anim_layer_has_sound (layer) && !work->notice)
    work->notice = g_strdup (_ ("Its sound is gone with it. “Import as Drawings” keeps the reference."));
  paint->usual_way = layer->usual_way;
  for (int i = 0; i < anim_layer_count_children (layer); i++)
    anim_layer_draft_take_child (paint, -1, anim_layer_ref (anim_layer_get_child (layer, i)));
  anim_doc_draft_take_layer (draft, paint);
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}
