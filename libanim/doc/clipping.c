#include "doc/clipping.h"

#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/edit-shot.h"
#include "doc/shapes.h"
#include "doc/track-edit.h"
#include "pixel/surface-tools.h"

#include <glib/gi18n-lib.h>

/* A range that was marked out also takes the drawing whose hold it starts in, or those that a cycle shows
 * there. */
static GArray *
dup_selected (AnimTrack track, const AnimSelection *range, gboolean marked_out)
{
  AnimKeys keys = anim_track_get_keys (track);
  GArray *copies = g_array_new (FALSE, FALSE, (guint) keys.stride);

  if (marked_out && track.param == ANIM_DRAWINGS && anim_track_find_key (track, range->start) >= 0
      && anim_track_find_key_on (track, range->start) < 0)
    anim_track_append_showing (track, range->start, range->end, copies);
  for (int i = 0; i < keys.count; i++)
    if (anim_selection_get_components (range, track, i))
      g_array_append_vals (copies, anim_keys_get (keys, i), 1);
  for (guint i = 0; i < copies->len; i++)
    {
      AnimKeyHead *key = anim_key_array_get (copies, i);

      key->time = anim_time_add_frames (key->time, -range->start, track.doc->rate);
      if (key->time.num < 0)
        key->time = ANIM_TIME_ZERO;
    }
  return copies;
}

static AnimSheet *
sheet_new (AnimSheet *source, GArray *keys)
{
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);

  sheet->animated = TRUE;
  g_array_append_vals (sheet->keys, keys->data, keys->len);
  for (guint i = 0; i < keys->len; i++)
    {
      AnimDrawing *drawing = anim_sheet_get_drawing (source, g_array_index (keys, AnimKey, i).drawing);

      if (drawing)
        anim_sheet_draft_take_drawing (sheet, anim_drawing_ref (drawing));
    }
  return anim_sheet_draft_freeze (sheet);
}

/* A strip cannot be without its media, even where only its keys are wanted. */
static void
copy_strip (AnimLayerDraft *to, AnimLayer *from)
{
  to->link = anim_content_ref (from->link);
  for (int param = ANIM_N_COMMON_PARAMS; from->link && param < anim_kind_count_params (from->kind); param++)
    anim_layer_draft_set_value (to, param, from->params[param].value);
}

/* NULL if none of its keys are selected. */
static AnimLayer *
clip_layer (AnimDoc *doc, AnimLayer *layer, const AnimSelection *range, gboolean marked_out)
{
  g_autoptr (AnimLayerDraft) clipped = anim_layer_draft_new (layer->kind, layer->id, layer->name);
  gboolean any = FALSE;

  copy_strip (clipped, layer);
  for (AnimTrack track = { doc, layer, ANIM_DRAWINGS }; track.param < anim_kind_count_params (layer->kind);
       track.param++)
    {
      if (anim_track_count_keys (track) == 0 || !anim_selection_range_has_track (range, track))
        continue;

      g_autoptr (GArray) keys = dup_selected (track, range, marked_out);
      AnimCurve *curve = track.param == ANIM_DRAWINGS ? NULL : layer->params[track.param].curve;

      if (curve)
        anim_layer_draft_take_curve (clipped, track.param,
                                     anim_curve_new (curve->n_components, curve->time_tolerance,
                                                     (AnimCurveKey *) keys->data, (int) keys->len));
      else if (keys->len > 0)
        anim_layer_draft_take_sheet (clipped, sheet_new (layer->sheet, keys));
      any |= keys->len > 0;
    }
  return any ? anim_layer_draft_freeze (g_steal_pointer (&clipped)) : NULL;
}

AnimDoc *
anim_clipping_new (AnimDoc *doc, const AnimSelection *selection, GError **error)
{
  g_autoptr (AnimSelection) range = anim_selection_with_range (selection, doc);
  g_autoptr (GPtrArray) layers = anim_layer_list_with_shapes (doc->root);
  g_autoptr (AnimDocDraft) clipping = anim_doc_draft_new (doc->width, doc->height, doc->rate);
  AnimLayerDraft *root = anim_layer_draft_new_from (clipping->root);

  for (guint i = 1; i < layers->len; i++)
    {
      AnimLayer *clipped = clip_layer (doc, layers->pdata[i], range, selection->end > 0);

      if (clipped)
        anim_layer_draft_take_child (root, 0, clipped);
    }
  anim_doc_draft_take_layer (clipping, anim_layer_draft_freeze (root));
  if (anim_layer_count_children (clipping->root) == 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no key here"));
      return NULL;
    }
  clipping->profile = anim_profile_ref (doc->profile);
  clipping->last_id = doc->last_id;
  anim_doc_draft_end_range_before (clipping, range->end - range->start);
  return anim_doc_draft_freeze (g_steal_pointer (&clipping));
}

typedef struct
{
  AnimDoc *clipping;
  AnimDocDraft *doc;
  int frame;
  gboolean as_clones;
  AnimConversion *conversion;
  AnimSelection *pasted;
} Paste;

static AnimId
adopt_drawing (const Paste *paste, AnimTrackEdit *edit, AnimDrawing *drawing, GHashTable *names)
{
  AnimSheet *before = edit->before.layer->sheet;
  AnimDrawing *own = anim_sheet_get_drawing (before, drawing->id);

  if (own && own->surface == drawing->surface && own->content == drawing->content
      && (paste->as_clones || anim_sheet_count_uses (before, own->id) == 0))
    return own->id;

  g_autofree char *number = anim_sheet_new_drawing_name (edit->sheet);
  g_autoptr (AnimSurface) surface = anim_surface_new_converted (drawing->surface, paste->conversion);
  const char *name = g_hash_table_contains (names, drawing->name) ? number : drawing->name;
  AnimDrawing *copy = drawing->content ? anim_drawing_new_copy (drawing, name, &paste->doc->last_id)
                                       : anim_drawing_new (anim_doc_draft_new_id (paste->doc), name, surface,
                                                           drawing->x, drawing->y);

  g_hash_table_add (names, copy->name);
  anim_sheet_draft_take_drawing (edit->sheet, copy);
  return copy->id;
}

static void
adopt_drawings (const Paste *paste, AnimTrackEdit *edit, AnimSheet *source, GArray *keys)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) adopted = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < edit->sheet->drawings->len; i++)
    g_hash_table_add (names, ((AnimDrawing *) edit->sheet->drawings->pdata[i])->name);
  for (guint i = 0; i < keys->len; i++)
    {
      AnimKey *key = &g_array_index (keys, AnimKey, i);
      gpointer original = GUINT_TO_POINTER (key->drawing);

      if (original && !g_hash_table_contains (adopted, original))
        g_hash_table_insert (adopted, original,
                             GUINT_TO_POINTER (adopt_drawing (
                                 paste, edit, anim_sheet_get_drawing (source, key->drawing), names)));
      key->drawing = GPOINTER_TO_UINT (g_hash_table_lookup (adopted, original));
    }
}

/* A hold that was pasted into goes on afterwards, unless it was the row's last. */
static void
resume_after (AnimTrackEdit *edit, int frame)
{
  AnimTrack track = edit->before;

  if (anim_track_interpolates (track) || anim_track_has_brief_keys (track)
      || anim_track_find_key_on (track, frame) >= 0 || anim_track_next_frame (track, frame) < 0
      || anim_track_get_block (track, frame).repeated || anim_track_edit_key (edit, edit->keys->len - 1)->cycle)
    return;

  AnimAnyKey rest = anim_track_key_showing (track, frame);

  g_array_prepend_vals (edit->keys, &rest, 1);
}

static gboolean
takes_keys_of (AnimTrack track, const AnimParamSpec *spec)
{
  const AnimParamSpec *own = track.param >= 0 ? anim_track_get_spec (track) : NULL;

  return own && anim_layer_uses_param (track.layer, track.param) && own->flags & ANIM_PARAM_KEYABLE
         && own->type == spec->type && own->n_components == spec->n_components
         && own->choice_names == spec->choice_names;
}

static gboolean
paste_track (const Paste *paste, AnimTrack from, AnimLayer *layer, GError **error)
{
  const AnimParamSpec *spec = anim_track_get_spec (from);
  AnimTrack to = { paste->doc, layer, spec ? anim_kind_find_param (layer->kind, spec->name) : ANIM_DRAWINGS };

  if (spec && !takes_keys_of (to, spec))
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has no “%s” to paste keys on"), layer->name,
                      _ (spec->title));
  if (!spec && !anim_doc_get_drawing_layer (paste->doc, layer->id, error))
    return FALSE;
  if (!spec
      && (layer->kind->content != from.layer->kind->content
          || (layer->kind->content && layer->kind != from.layer->kind)))
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("“%s” cannot hold the drawings of “%s”, which is of another kind"), layer->name,
                      from.layer->name);

  AnimTrackEdit edit = anim_track_edit_begin (paste->doc, to);
  AnimKeys source = anim_track_get_keys (from);
  g_autoptr (GArray) keys =
      g_array_append_vals (anim_track_edit_new_keys (&edit), source.first, (guint) source.count);
  int end = anim_track_interpolates (from) ? anim_track_get_frame (from, source.count - 1) + 1
                                           : anim_doc_get_last_frame (paste->clipping) + 1;

  for (guint i = 0; i < keys->len; i++)
    {
      AnimKeyHead *key = anim_key_array_get (keys, i);

      key->time = anim_time_add_frames (key->time, paste->frame, paste->doc->rate);
      key->chosen = ANIM_ALL_COMPONENTS;
    }
  if (edit.sheet)
    adopt_drawings (paste, &edit, from.layer->sheet, keys);
  anim_track_edit_remove_frames (&edit, paste->frame + anim_track_get_frame (from, 0) + 1, paste->frame + end);
  anim_track_edit_land (&edit, keys);
  resume_after (&edit, paste->frame + end);
  return anim_track_edit_end (&edit, paste->pasted, error);
}

static gboolean
paste_layer (const Paste *paste, AnimLayer *clipped, AnimId target, GError **error)
{
  AnimLayer *unlocked = anim_doc_get_unlocked_layer (paste->doc, target, error);
  g_autoptr (AnimLayer) layer = unlocked ? anim_layer_ref (unlocked) : NULL;

  for (AnimTrack from = { paste->clipping, clipped, ANIM_DRAWINGS };
       layer && from.param < anim_kind_count_params (clipped->kind); from.param++)
    if (anim_track_count_keys (from) > 0 && !paste_track (paste, from, layer, error))
      return FALSE;
  return layer != NULL;
}

/* The next row below target with a layer like clipped, or else a new layer below it. */
static AnimId
next_target (const Paste *paste, GArray *rows, AnimLayer *clipped, AnimId target, GError **error)
{
  int index = anim_rows_find (rows, target, ANIM_DRAWINGS);

  if (anim_layer_is_shape (clipped) || !anim_doc_get_layer (paste->doc, target))
    { /* a new shape cannot be made for them */
      if (anim_layer_is_shape (clipped) && clipped->id != target
          && anim_doc_find_shape (paste->doc, clipped->id).shape)
        return clipped->id;
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("Paste the keys of one shape at a time"));
      return ANIM_NO_ID;
    }

  for (guint i = (guint) (index + 1); index >= 0 && i < rows->len; i++)
    {
      AnimTrack track = g_array_index (rows, AnimRow, i).track;

      if (track.param == ANIM_DRAWINGS && track.layer->kind == clipped->kind)
        return track.layer->id;
    }

  g_autofree char *name = anim_doc_dup_unused_name (paste->doc, clipped->name, FALSE);
  g_autoptr (AnimLayerDraft) layer =
      anim_layer_draft_new (clipped->kind, anim_doc_draft_new_id (paste->doc), name);
  AnimPlace place = anim_doc_place_above (paste->doc, target);

  copy_strip (layer, clipped);
  if (anim_doc_get_layer (paste->doc, target)->kind->is_mask != layer->kind->is_mask
      || layer->kind->stands_apart)
    place = anim_doc_place_for (paste->doc, layer->kind, target);
  else
    place.index--;
  return anim_doc_draft_insert_layer (paste->doc, layer, place, error) ? layer->id : ANIM_NO_ID;
}

AnimDoc *
anim_doc_paste (AnimDoc *doc, AnimDoc *clipping, AnimCursor at, gboolean as_clones, AnimSelection *out_pasted,
                GError **error)
{
  g_autoptr (AnimDoc) retimed = anim_doc_with_rate_keeping_frames (clipping, doc->rate);
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autoptr (AnimConversion) conversion = anim_conversion_new (clipping->profile, doc->profile);
  g_autoptr (AnimSelection) pasted = anim_selection_new ();
  g_autoptr (GArray) rows = anim_doc_list_rows (doc);
  Paste paste = { retimed, draft, at.frame, as_clones, conversion, pasted };
  int top = anim_layer_count_children (retimed->root) - 1;
  AnimId target = at.layer;

  for (int i = top; i >= 0; i--)
    {
      AnimLayer *clipped = anim_layer_get_child (retimed->root, i);

      if (i < top && (target = next_target (&paste, rows, clipped, target, error)) == ANIM_NO_ID)
        return NULL;
      if (!paste_layer (&paste, clipped, target, error))
        return NULL;
    }
  anim_selection_clear (out_pasted);
  g_array_append_vals (out_pasted->keys, pasted->keys->data, pasted->keys->len);
  anim_selection_settle (out_pasted);
  return anim_doc_draft_freeze_with_range (g_steal_pointer (&draft), doc);
}
