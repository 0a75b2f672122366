#include "doc/edit-params.h"

#include "base/error.h"
#include "curve/reshape.h"
#include "doc/clones.h"
#include "doc/edit-layers.h"
#include "doc/track-edit.h"

#include <glib/gi18n-lib.h>

/* The key that a change at frame goes to, made if need be. */
static AnimCurveKey *
provide_key (AnimTrackEdit *edit, int frame)
{
  AnimTrack track = edit->before;
  int index = anim_track_find_key_to_change (track, frame);

  if (index < 0 && anim_track_interpolates (track) && edit->keys->len > 0)
    index = (int) anim_curve_insert_key (track.layer->params[track.param].curve, edit->keys,
                                         anim_doc_time_of (track.doc, frame));
  else if (index < 0)
    {
      AnimAnyKey key = anim_track_key_showing (edit->before, frame);

      key.head =
          (AnimKeyHead){ key.head.time,
                         { anim_track_interpolates (track) ? ANIM_SEGMENT_LINEAR : ANIM_SEGMENT_DEFAULT } };
      index = (int) g_array_append_vals (edit->keys, &key, 1)->len - 1;
    }
  return &g_array_index (edit->keys, AnimCurveKey, index);
}

/* On a curve that a parameter plays, a change goes to the part that is showing. */
static int
find_shown_frame (AnimTrack track, int frame)
{
  AnimTime time = anim_param_get_time (&track.layer->params[track.param], anim_doc_time_of (track.doc, frame));

  return (int) lround (anim_time_to_frames (time, track.doc->rate));
}

/* value is NULL to keep the one that is there. */
static AnimDoc *
with_key (AnimTrack track, int frame, const AnimValue *value, GError **error)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (track.doc);
  AnimTrackEdit edit = anim_track_edit_begin (draft, track);
  AnimCurveKey *key = provide_key (&edit, frame);

  key->value = anim_param_spec_clamp (anim_track_get_spec (track), value ? *value : key->value);
  return anim_track_edit_end (&edit, NULL, error) ? anim_doc_draft_freeze (g_steal_pointer (&draft)) : NULL;
}

/* A still layer whose drawing is nothing but a colour, as a Krita background is, would hide its default pixel.
 * So that colour becomes the default pixel before the first change to it. */
static AnimDoc *
with_colour_lifted (AnimDoc *doc, AnimCell at)
{
  AnimLayer *layer = anim_doc_get_layer (doc, at.layer);
  gboolean applies = layer && layer->kind == &anim_kind_paint && at.param == ANIM_PAINT_PARAM_DEFAULT_PIXEL
                     && !layer->sheet->animated && !layer->params[at.param].curve
                     && layer->params[at.param].value.v[3] == 0;
  AnimDrawing *drawing = applies ? anim_sheet_get_drawing_at (layer->sheet, ANIM_TIME_ZERO) : NULL;
  g_autoptr (AnimTileMap) tiles = drawing && anim_surface_is_in_memory (drawing->surface)
                                      ? anim_surface_read_tiles (drawing->surface, NULL)
                                      : NULL;

  if (!tiles || tiles->n_tiles > 0)
    return anim_doc_ref (doc);

  AnimColour colour = anim_profile_colour_to_srgb (
      doc->profile, anim_pixel_to_colour (anim_surface_get_default_pixel (drawing->surface)));
  AnimLayerDraft *draft = anim_layer_draft_new_from (layer);
  AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);

  anim_sheet_draft_remove_drawing (sheet, drawing->id);
  anim_layer_draft_take_sheet (draft, anim_sheet_draft_freeze (sheet));
  anim_layer_draft_set_value (draft, at.param, anim_value_from_colour (colour));
  return anim_doc_with_layer (doc, anim_layer_draft_freeze (draft));
}

AnimDoc *
anim_doc_set_param (AnimDoc *doc, AnimCell at, AnimValue value, gboolean auto_key, GError **error)
{
  g_autoptr (AnimDoc) lifted = with_colour_lifted (doc, at);
  AnimTrack track = anim_doc_get_track (lifted, at.layer, at.param);
  const AnimParamSpec *spec = anim_track_get_spec (track);
  gboolean keyed = anim_track_count_keys (track) > 0;

  if ((!track.layer || at.layer == ANIM_ROOT_ID) && !anim_doc_check_layer (doc, at.layer, error))
    return NULL;
  if ((!spec || keyed || !(spec->flags & ANIM_PARAM_STATE))
      && !anim_doc_get_unlocked_layer (doc, at.layer, error))
    return NULL;
  g_return_val_if_fail (spec, NULL);
  if (spec->type == ANIM_PARAM_LAYER
      && !anim_doc_check_clone_source (doc, at.layer, (AnimId) anim_param_spec_clamp (spec, value).v[0], error))
    return NULL;
  if (!anim_track_check_undriven (track, error))
    return NULL;
  if (!keyed)
    {
      AnimLayerDraft *layer = anim_layer_draft_new_from (track.layer);

      anim_layer_draft_set_value (layer, at.param, value);
      return anim_doc_with_layer (lifted, anim_layer_draft_freeze (layer));
    }
  at.frame = find_shown_frame (track, at.frame);
  if (!auto_key && anim_track_find_key_to_change (track, at.frame) < 0)
    {
      anim_fail (error, ANIM_ERROR_NO_KEY, _ ("“%s” has no key on this frame"), _ (spec->title));
      return NULL;
    }
  return with_key (track, at.frame, &value, error);
}

AnimDoc *
anim_doc_key_param (AnimDoc *doc, AnimCell at, GError **error)
{
  g_autoptr (AnimDoc) lifted = with_colour_lifted (doc, at);
  AnimTrack track = anim_doc_get_track (lifted, at.layer, at.param);
  const AnimParamSpec *spec = anim_track_get_spec (track);

  if (!anim_doc_get_unlocked_layer (doc, at.layer, error))
    return NULL;
  if (!spec || !(spec->flags & ANIM_PARAM_KEYABLE) || !anim_layer_uses_param (track.layer, at.param))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("That property cannot be keyed on this layer"));
      return NULL;
    }
  return with_key (track, find_shown_frame (track, at.frame),
                   spec->flags & ANIM_PARAM_TRIGGER ? &(AnimValue){ { TRUE } } : NULL, error);
}

AnimDoc *
anim_doc_set_switch_along_path (AnimDoc *doc, AnimCursor at, int param, gboolean on, GError **error)
{
  AnimPath path = anim_doc_find_path (doc, at.layer);
  AnimDoc *edited = anim_doc_ref (doc);

  for (int i = 1; edited && i < path.length; i++)
    if (anim_layer_evaluate (path.layers[i], param, anim_doc_time_of (doc, at.frame)).v[0] != on)
      {
        g_autoptr (AnimDoc) before = edited;

        edited = anim_doc_set_param (before, (AnimCell){ path.layers[i]->id, param, at.frame },
                                     (AnimValue){ { on } }, TRUE, error);
      }
  return edited;
}

AnimDoc *
anim_doc_clear_switch (AnimDoc *doc, int param)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  if (!anim_doc_has_switch (doc, param))
    return anim_doc_ref (doc);

  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  for (guint i = 1; i < layers->len; i++) /* groups come before what is in them */
    if (anim_layer_get_setting (layers->pdata[i], param))
      {
        AnimLayerDraft *layer = anim_layer_draft_new_from (layers->pdata[i]);

        anim_layer_draft_set_number (layer, param, FALSE);
        anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
      }
  return anim_doc_draft_freeze (draft);
}

static gboolean
has_switch (AnimLayer *layer, int param)
{
  for (int i = 0; i < anim_layer_count_children (layer); i++)
    if (has_switch (anim_layer_get_child (layer, i), param))
      return TRUE;
  return anim_layer_get_setting (layer, param);
}

gboolean
anim_doc_has_switch (AnimDoc *doc, int param)
{
  return has_switch (doc->root, param);
}

AnimDoc *
anim_doc_set_in_timeline (AnimDoc *doc, AnimId layer, gboolean listed, GError **error)
{
  if (!anim_doc_check_layer (doc, layer, error))
    return NULL;

  AnimLayerDraft *draft = anim_layer_draft_new_from (anim_doc_get_layer (doc, layer));

  anim_layer_draft_set_number (draft, ANIM_PARAM_IN_TIMELINE, listed);
  if (!listed) /* its switch goes with the row */
    anim_layer_draft_set_number (draft, ANIM_PARAM_SOLO, FALSE);
  if (listed && draft->sheet && !draft->sheet->animated)
    {
      AnimSheetDraft *sheet = anim_sheet_draft_new (draft->sheet);

      sheet->animated = TRUE;
      anim_layer_draft_take_sheet (draft, anim_sheet_draft_freeze (sheet));
    }
  return anim_doc_with_layer (doc, anim_layer_draft_freeze (draft));
}

AnimDoc *
anim_doc_set_usual_way (AnimDoc *doc, AnimId layer, const AnimWay *way, GError **error)
{
  AnimLayer *found = anim_doc_get_unlocked_layer (doc, layer, error);

  if (!found)
    return NULL;
  if (way->segment == ANIM_SEGMENT_BEZIER)
    {
      anim_fail (error, ANIM_ERROR_REFUSED,
                 _ ("Only numbers travel along Beziers; a fade can have a custom curve"));
      return NULL;
    }

  AnimLayerDraft *draft = anim_layer_draft_new_from (found);

  draft->usual_way = anim_way_holds (way) ? (AnimWay){ ANIM_SEGMENT_HOLD } : *way;
  return anim_doc_with_layer (doc, anim_layer_draft_freeze (draft));
}
