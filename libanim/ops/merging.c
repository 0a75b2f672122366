#include "ops/merging.h"

#include "doc/camera.h"
#include "doc/clones.h"
#include "doc/layer-blending.h"
#include "doc/strip.h"
#include "ops/bake.h"
#include "ops/rhythm.h"
#include "render/difference.h"

#include <glib/gi18n-lib.h>

void
anim_merge_clear (AnimMerge *merge)
{
  g_clear_pointer (&merge->draft, anim_doc_draft_free);
  g_ptr_array_unref (merge->parts);
  g_ptr_array_unref (merge->hidden);
  anim_layer_draft_free (merge->result);
}

/* Gives the layer without the hidden ones inside it. Those are added to `hidden`, in hidden copies of their
 * groups so that they keep their places. */
static AnimLayerDraft *
sift (AnimLayer *layer, GPtrArray *hidden)
{
  AnimLayerDraft *shown = anim_layer_draft_new_from (layer);
  g_autoptr (AnimLayerDraft) rest = anim_layer_draft_new_from (layer);

  g_ptr_array_set_size (shown->children, 0);
  g_ptr_array_set_size (rest->children, 0);
  for (int i = 0; i < anim_layer_count_children (layer); i++)
    {
      AnimLayer *child = anim_layer_get_child (layer, i);

      if (child->kind->is_mask || child->kind->holder)
        anim_layer_draft_take_child (shown, -1, anim_layer_ref (child));
      else if (anim_layer_is_hidden (child) || anim_layer_is_guide (child))
        anim_layer_draft_take_child (rest, -1, anim_layer_ref (child));
      else
        anim_layer_draft_take_child (shown, -1, anim_layer_draft_freeze (sift (child, rest->children)));
    }
  anim_layer_draft_take_curve (rest, ANIM_PARAM_VISIBLE, NULL);
  anim_layer_draft_set_number (rest, ANIM_PARAM_VISIBLE, FALSE);
  if (anim_layer_count_children (rest) > 0)
    g_ptr_array_add (hidden, g_steal_pointer (&rest));
  return shown;
}

AnimMerge
anim_merge_new (AnimWork *work, AnimPlace place, const char *name)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (work->doc);

  return (AnimMerge){ .work = work,
                      .draft = draft,
                      .place = place,
                      .parts = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_layer_unref),
                      .hidden = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_layer_unref),
                      .result = anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (draft), name) };
}

AnimLayerDraft *
anim_merge_add_part (AnimMerge *merge, AnimLayer *layer)
{
  static const int states[] = { ANIM_PARAM_ONION_SKINS, ANIM_PARAM_IN_TIMELINE, ANIM_PARAM_SOLO };
  AnimLayerDraft *part = sift (layer, merge->hidden);
  g_autoptr (GPtrArray) inside = anim_layer_list_tree (part);

  for (guint i = 0; i < inside->len; i++)
    merge->drops_masks |=
        anim_layer_is_hidden (inside->pdata[i]) && ((AnimLayer *) inside->pdata[i])->kind->is_mask;
  for (guint i = 0; i < inside->len; i++)
    for (gsize s = 0; s < G_N_ELEMENTS (states); s++)
      if (anim_layer_get_setting (inside->pdata[i], states[s]))
        anim_layer_draft_set_number (merge->result, states[s], TRUE);
  for (guint i = 0; i < inside->len; i++)
    if (anim_layer_has_sound (inside->pdata[i]))
      anim_work_tell (merge->work, _ ("The sound of “%s” is gone with it."),
                      ((AnimLayer *) inside->pdata[i])->name);
  if (merge->parts->len == 0)
    anim_layer_draft_set_value (merge->result, ANIM_PARAM_LABEL, layer->params[ANIM_PARAM_LABEL].value);
  if (merge->parts->len == 0 && layer->kind == &anim_kind_paint)
    anim_layer_draft_set_value (merge->result, ANIM_PAINT_PARAM_ALPHA_LOCK,
                                layer->params[ANIM_PAINT_PARAM_ALPHA_LOCK].value);
  g_ptr_array_add (merge->parts, part);
  merge->n_replaced++;
  return part;
}

void
anim_merge_take_over (AnimMerge *merge, AnimLayerDraft *part, int param)
{
  AnimCurve *curve = part->params[param].curve;

  anim_layer_draft_copy_param (merge->result, part, param);
  if (curve && anim_kind_get_param (part->kind, param)->type != ANIM_PARAM_NUMBER)
    merge->result->usual_way = part->usual_way;
  anim_layer_draft_reset_param (part, param);
}

/* Whether the offsets of two layers are one and the same whole number of pixels on every frame. Between pixels,
 * resampling each layer is not the same as resampling their sum. */
static gboolean
move_as_one (AnimDoc *doc, AnimLayer *a, AnimLayer *b)
{
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (AnimTrack));

  if (a->params[ANIM_PARAM_OFFSET].driven || b->params[ANIM_PARAM_OFFSET].driven) /* it has no keys */
    return FALSE;
  for (int i = 0; i < 2; i++)
    if ((i ? b : a)->params[ANIM_PARAM_OFFSET].curve)
      g_array_append_vals (tracks, &(AnimTrack){ doc, i ? b : a, ANIM_PARAM_OFFSET }, 1);

  AnimRhythm rhythm = anim_tracks_find_rhythm (doc, tracks);

  for (int frame = 0; frame < rhythm.settled + rhythm.lap; frame++)
    {
      AnimValue first = anim_layer_evaluate (a, ANIM_PARAM_OFFSET, anim_doc_time_of (doc, frame));
      AnimValue second = anim_layer_evaluate (b, ANIM_PARAM_OFFSET, anim_doc_time_of (doc, frame));

      for (int c = 0; c < 2; c++)
        if (fabs (first.v[c] - round (first.v[c])) + fabs (first.v[c] - second.v[c]) > 1e-6)
          return FALSE;
    }
  return rhythm.lap > 0;
}

void
anim_merge_take_over_offset (AnimMerge *merge)
{
  AnimLayerDraft *lowest = merge->parts->pdata[0];

  for (guint i = 0; i < merge->parts->len; i++)
    if (!move_as_one (merge->work->doc, lowest, merge->parts->pdata[i])
        || anim_layer_reads_backdrop (merge->parts->pdata[i]))
      return;
  anim_merge_take_over (merge, lowest, ANIM_PARAM_OFFSET);
  for (guint i = 1; i < merge->parts->len; i++)
    anim_layer_draft_reset_param (merge->parts->pdata[i], ANIM_PARAM_OFFSET);
}

void
anim_merge_take_over_paper (AnimMerge *merge)
{
  AnimLayerDraft *lowest = merge->parts->pdata[0];

  for (guint i = 0; i < merge->parts->len; i++)
    if (!anim_layer_is_plain (merge->parts->pdata[i]))
      return;
  if (lowest->kind == &anim_kind_paint && !anim_layer_is_masked (lowest)
      && !lowest->params[ANIM_PAINT_PARAM_DEFAULT_PIXEL].curve
      && anim_layer_param_is_initial (lowest, ANIM_PARAM_OPACITY)
      && anim_layer_param_is_initial (lowest, ANIM_PARAM_VISIBLE))
    anim_merge_take_over (merge, lowest, ANIM_PAINT_PARAM_DEFAULT_PIXEL);
}

static gboolean
bake_parts (const AnimMerge *merge, AnimBaked *out_baked, GError **error)
{
  g_autoptr (AnimDocDraft) alone = anim_doc_draft_new_from (merge->work->doc);
  g_autoptr (AnimLayerDraft) root = anim_layer_draft_new (&anim_kind_group, ANIM_ROOT_ID, "");

  if (!anim_doc_check_not_cloned (merge->work->doc, merge->parts, error))
    return FALSE;
  for (guint i = 0; i < merge->parts->len; i++)
    anim_layer_draft_take_child (root, -1, anim_layer_ref (merge->parts->pdata[i]));
  alone->background = merge->background;
  return anim_doc_bake (alone, root, merge->draft, &merge->work->progress, out_baked, error);
}

/* Consumes sheet. Its fades are in its drawings already, and must not happen again. */
static void
take_sheet (AnimLayerDraft *layer, AnimSheet *sheet)
{
  AnimSheetDraft *held = anim_sheet_draft_new (sheet);

  for (guint i = 0; !anim_way_holds (&layer->usual_way) && i < held->keys->len; i++)
    anim_key_array_get (held->keys, i)->way.segment = ANIM_SEGMENT_HOLD;
  if (held->keys->len > 1)
    anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (held));
  anim_sheet_unref (sheet);
}

static gboolean
replace_parts (AnimMerge *merge, GError **error)
{
  AnimLayerDraft *parent = anim_layer_draft_new_from (anim_doc_get_layer (merge->draft, merge->place.parent));

  g_ptr_array_remove_range (parent->children, (guint) merge->place.index, (guint) merge->n_replaced);
  for (guint i = 0; i < merge->hidden->len; i++)
    anim_layer_draft_take_child (parent, merge->place.index + (int) i,
                                 anim_layer_ref (merge->hidden->pdata[i]));
  anim_doc_draft_take_layer (merge->draft, anim_layer_draft_freeze (parent));
  return anim_doc_draft_insert_layer (merge->draft, merge->result, merge->place, error);
}

static gboolean
lies_between_pixels (AnimDoc *doc, AnimId group)
{
  AnimPath path = anim_doc_find_path (doc, group);

  for (int i = 0; i < path.length; i++)
    if (!move_as_one (doc, path.layers[i], path.layers[i]))
      return TRUE;
  return FALSE;
}

/* A merge that cannot be exact in general often is for the pixels at hand, so only a real change is told of. */
static gboolean
tell_of_change (AnimMerge *merge, int n_frames, GError **error)
{
  AnimDoc *doc = merge->work->doc;
  gboolean blends = merge->may_differ || anim_doc_restyles_children (doc, merge->place.parent);
  int frame = -1;

  if (!blends && !lies_between_pixels (doc, merge->place.parent))
    return TRUE;
  n_frames =
      MAX (n_frames,
           MAX (anim_doc_get_last_frame (doc), MIN (anim_doc_get_last_key_frame (doc), ANIM_MAX_FRAME)) + 1);
  if (!anim_docs_find_difference (doc, merge->draft, n_frames, &merge->work->progress, &frame, error))
    return FALSE;
  if (frame >= 0 && blends)
    anim_work_tell (merge->work,
                    _ ("The picture changes from frame %d, since one layer has only one way to blend."),
                    frame + doc->first_number);
  else if (frame >= 0)
    anim_work_tell (merge->work,
                    _ ("Edges change slightly from frame %d, where the group lies between pixels."),
                    frame + doc->first_number);
  return TRUE;
}

static gboolean
is_hidden_layer (gconstpointer layer, gconstpointer unused)
{
  return anim_layer_is_hidden (layer);
}

/* The result lies at the depth of the lowest part. Gives whether anything lay at another. */
static gboolean
take_over_depth (AnimMerge *merge)
{
  AnimLayer *lowest = merge->parts->pdata[0];
  gboolean several = FALSE;

  anim_layer_draft_copy_param (merge->result, lowest, ANIM_PARAM_DEPTH);
  for (guint i = 0; i < merge->parts->len; i++)
    several |= !anim_layers_share_depth (merge->parts->pdata[i], lowest)
               || anim_layer_has_depths_inside (merge->parts->pdata[i]);
  return several && anim_doc_has_camera (merge->work->doc);
}

AnimDoc *
anim_merge_finish (AnimMerge *merge, GError **error)
{
  gboolean loses_depths = take_over_depth (merge);
  AnimWork *work = merge->work;
  AnimBaked baked = { 0 };

  if (!bake_parts (merge, &baked, error))
    return NULL;
  take_sheet (merge->result, baked.sheet);
  if (!replace_parts (merge, error) || !tell_of_change (merge, baked.n_frames, error))
    return NULL;
  if (baked.cycles_cut)
    anim_work_tell (
        work, _ ("They follow a rig, or their cycles take too long to line up, so they stop at frame %d."),
        baked.n_frames - 1 + work->doc->first_number);
  if (g_ptr_array_find_with_equal_func (merge->hidden, NULL, is_hidden_layer, NULL))
    anim_work_tell (work, "%s", _ ("Hidden layers are kept apart."));
  if (loses_depths)
    anim_work_tell (work, "%s", _ ("The layers now lie at one depth, which changes what the camera sees."));
  if (merge->drops_masks)
    anim_work_tell (work, "%s", _ ("Hidden masks are removed."));
  if (baked.n_unseen > 0)
    anim_work_tell (work,
                    ngettext ("%d drawing that no frame shows is kept in the drawing list.",
                              "%d drawings that no frame shows are kept in the drawing list.",
                              (gulong) baked.n_unseen),
                    baked.n_unseen);
  work->at.layer = merge->result->id;
  return anim_doc_draft_freeze (g_steal_pointer (&merge->draft));
}
