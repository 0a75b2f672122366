#include "ops/bake-masks.h"

#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/filter-kinds.h"
#include "doc/transform-masks.h"
#include "ops/bake.h"
#include "render/flatten.h"
#include "render/product.h"

#include <glib/gi18n-lib.h>

/* Of a picture that is this many times the canvas's area, as one that runs to a horizon is, only the part near
 * the canvas is kept. */
#define MOST_CANVASES 16

static AnimLayer *
get_owner (AnimDoc *doc, AnimId id, AnimFrameRange range, GError **error)
{
  AnimLayer *layer = anim_doc_get_layer (doc, id);

  if (range.first < 0 || range.last < range.first || range.last >= ANIM_MAX_FRAME)
    anim_fail (error, ANIM_ERROR_USAGE, _ ("The frames must be in order, from 0 to %d"), ANIM_MAX_FRAME - 1);
  else
    return anim_doc_get_unlocked_layer (
        doc, layer && layer->kind->is_mask ? anim_doc_get_parent (doc, id)->id : id, error);
  return NULL;
}

/* Empties a range, and leaves what shows on every other frame. A cycle that it cuts goes on as clones. */
static AnimSheetDraft *
draft_without (AnimDoc *doc, AnimLayer *mask, AnimFrameRange range)
{
  AnimTrack track = { doc, mask, ANIM_DRAWINGS };
  AnimSheetDraft *sheet = anim_sheet_draft_new (mask->sheet);
  int next = anim_track_next_frame (track, range.last);
  int end = next >= 0 ? next : anim_doc_get_last_frame (doc) + 1;

  sheet->animated = TRUE;
  g_array_set_size (sheet->keys, 0);
  for (int i = 0; i < anim_track_count_keys (track); i++)
    if (anim_track_get_frame (track, i) < range.first || anim_track_get_frame (track, i) > range.last)
      g_array_append_vals (sheet->keys, anim_sheet_get_key (mask->sheet, i), 1);
  if (range.first > 0 && anim_track_get_block (track, range.first - 1).repeated)
    g_array_append_vals (sheet->keys, &(AnimKey){ { anim_doc_time_of (doc, range.first) } }, 1);
  for (int frame = range.last + 1; frame < end && anim_track_get_block (track, frame).repeated; frame++)
    {
      AnimTime time = anim_doc_time_of (doc, frame);
      AnimDrawing *drawing = anim_baked_mask_get_drawing (doc, mask, time);

      if (drawing)
        g_array_append_vals (sheet->keys, &(AnimKey){ { time }, drawing->id }, 1);
    }
  return sheet;
}

/* Consumes draft. Drops the blanks that follow nothing, and the drawings that have lost their last key. */
static AnimSheet *
finish_sheet (AnimSheetDraft *draft, AnimSheet *base)
{
  g_autoptr (AnimSheet) sheet = anim_sheet_draft_freeze (draft);
  AnimSheetDraft *tidy = anim_sheet_draft_new (sheet);
  gboolean showing = FALSE;

  g_array_set_size (tidy->keys, 0);
  for (int i = 0; i < anim_sheet_count_keys (sheet); i++)
    {
      const AnimKey *key = anim_sheet_get_key (sheet, i);

      if (showing || key->drawing || key->head.cycle)
        g_array_append_vals (tidy->keys, key, 1);
      showing = key->drawing || key->head.cycle;
    }
  for (guint i = 0; i < base->drawings->len; i++)
    {
      AnimId id = ((AnimDrawing *) base->drawings->pdata[i])->id;

      if (anim_sheet_count_uses (base, id) > 0 && anim_sheet_count_uses (sheet, id) == 0)
        anim_sheet_draft_remove_drawing (tidy, id);
    }
  return anim_sheet_draft_freeze (tidy);
}

/* The last mask, if more frames can go in it without changing any other; otherwise a new one. */
static AnimLayerDraft *
draft_mask (AnimDocDraft *doc, AnimLayer *owner)
{
  AnimLayer *last = anim_layer_get_child (owner, anim_layer_count_children (owner) - 1);
  gboolean serves =
      last->kind == &anim_kind_baked_frames && anim_layer_param_is_initial (last, ANIM_PARAM_VISIBLE)
      && anim_layer_param_is_initial (last, ANIM_PARAM_OPACITY)
      && anim_layer_param_is_initial (last, ANIM_PARAM_LOCKED) && !anim_sheet_has_cycle (last->sheet);
  AnimLayerDraft *mask = serves ? anim_layer_draft_new_from (last)
                                : anim_layer_draft_new (&anim_kind_baked_frames, anim_doc_draft_new_id (doc),
                                                        _ (anim_kind_baked_frames.title));

  anim_layer_draft_set_number (mask, ANIM_PARAM_IN_TIMELINE, TRUE);
  return mask;
}

static AnimSurface *
render_picture (AnimDoc *doc, AnimLayer *owner, int frame, AnimFlattener *flattener, AnimRect *out_place,
                GError **error)
{
  g_autoptr (AnimPlan) plan = anim_plan_new_of_picture (doc, owner, frame);
  AnimRect canvas = { 0, 0, doc->width, doc->height };
  AnimRect extent;

  if (!anim_plan_read_extent (plan, &extent, error))
    return NULL;
  if (anim_rect_count (extent) <= MOST_CANVASES * MAX (anim_rect_count (canvas), (gsize) 1 << 20))
    return anim_flattener_run (flattener, plan, &out_place->x, &out_place->y, error);

  g_autoptr (AnimPlacement) placement =
      anim_placement_new (doc, anim_layer_get_child (owner, anim_layer_count_children (owner) - 1)->id,
                          anim_doc_time_of (doc, frame));

  *out_place =
      anim_rect_grow (anim_placement_find_source (placement, canvas), MIN (doc->width, doc->height) / 2 + 1);
  return anim_rect_count (*out_place) > 0 ? anim_plan_flatten (plan, *out_place, error)
                                          : anim_surface_new (ANIM_TRANSPARENT, NULL);
}

static gboolean
add_frames (AnimWork *work, AnimDocDraft *doc, AnimLayer *owner, AnimFrameRange range, AnimSheetDraft *sheet,
            GError **error)
{
  g_autoptr (AnimFlattener) flattener = anim_flattener_new ();

  anim_progress_start (&work->progress, range.last > range.first ? range.last - range.first + 1 : 0);
  for (int frame = range.first; frame <= range.last; frame++)
    {
      AnimRect place = { 0 };
      g_autoptr (AnimSurface) surface = anim_progress_check (&work->progress, error)
                                            ? render_picture (work->doc, owner, frame, flattener, &place, error)
                                            : NULL;

      if (!surface)
        return FALSE;

      g_autofree char *name = anim_sheet_new_drawing_name (sheet);
      AnimKey key = { { anim_doc_time_of (doc, frame) }, anim_doc_draft_new_id (doc) };

      anim_sheet_draft_take_drawing (sheet, anim_drawing_new (key.drawing, name, surface, place.x, place.y));
      g_array_append_val (sheet->keys, key);
      anim_progress_advance (&work->progress, 1);
    }
  return TRUE;
}

static gboolean
check_bakeable (AnimLayer *owner, AnimFrameRange range, GError **error)
{
  if (!anim_layer_is_masked (owner))
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has no masks to bake"), owner->name);
  if (anim_kind_get_family (owner->kind) == &anim_kind_filter_layer)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has no picture of its own to bake"), owner->name);
  if (range.last - range.first >= ANIM_MAX_BAKED_DRAWINGS)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("At most %d frames can be baked at once"),
                      ANIM_MAX_BAKED_DRAWINGS);
  return TRUE;
}

AnimDoc *
anim_work_bake_masks (AnimWork *work, gconstpointer range, GError **error)
{
  AnimFrameRange frames = *(const AnimFrameRange *) range;
  AnimLayer *owner = get_owner (work->doc, work->at.layer, frames, error);

  if (!owner || !check_bakeable (owner, frames, error))
    return NULL;

  g_autoptr (AnimDocDraft) doc = anim_doc_draft_new_from (work->doc);
  g_autoptr (AnimLayerDraft) mask = draft_mask (doc, owner);
  g_autoptr (AnimSheetDraft) sheet = draft_without (doc, mask, frames);

  if (!add_frames (work, doc, owner, frames, sheet, error))
    return NULL;
  anim_layer_draft_take_sheet (mask, finish_sheet (g_steal_pointer (&sheet), mask->sheet));
  if (anim_doc_get_layer (doc, mask->id))
    anim_doc_draft_take_layer (doc, anim_layer_ref (mask));
  else if (!anim_doc_draft_insert_layer (doc, mask, (AnimPlace){ owner->id, G_MAXINT }, error))
    return NULL;
  return anim_doc_draft_freeze (g_steal_pointer (&doc));
}

static gboolean
shows_in (AnimDoc *doc, AnimLayer *mask, AnimFrameRange range)
{
  AnimTrack track = { doc, mask, ANIM_DRAWINGS };

  for (int frame = range.first; frame <= range.last; frame = anim_track_get_block (track, frame).end)
    if (anim_baked_mask_get_drawing (doc, mask, anim_doc_time_of (doc, frame)))
      return TRUE;
  return FALSE;
}

AnimDoc *
anim_doc_unbake_masks (AnimDoc *doc, AnimId layer, AnimFrameRange range, GError **error)
{
  AnimLayer *owner = get_owner (doc, layer, range, error);
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  gboolean found = FALSE;

  for (int i = 0; owner && i < anim_layer_count_children (owner); i++)
    {
      AnimLayer *old = anim_layer_get_child (owner, i);

      if (old->kind != &anim_kind_baked_frames || !shows_in (doc, old, range))
        continue;
      if (!anim_doc_get_unlocked_layer (doc, old->id, error))
        return NULL;

      g_autoptr (AnimLayerDraft) mask = anim_layer_draft_new_from (old);

      found = TRUE;
      anim_layer_draft_take_sheet (mask, finish_sheet (draft_without (doc, old, range), old->sheet));
      if (anim_sheet_count_keys (mask->sheet) > 0)
        anim_doc_draft_take_layer (draft, anim_layer_ref (mask));
      else
        anim_doc_draft_remove_layer (draft, mask->id);
    }
  if (owner && !found)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” is not baked here"), owner->name);
  return found ? anim_doc_draft_freeze (g_steal_pointer (&draft)) : NULL;
}
