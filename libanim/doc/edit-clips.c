#include "doc/edit-clips.h"

#include "base/error.h"
#include "doc/edit-shot.h"
#include "doc/scene.h"

#include <glib/gi18n-lib.h>

#define USUAL_FIELD 25 /* degrees */
#define SLACK 1e-6     /* of a frame */

const char *const anim_rig_view_names[] = { "orbit", "front", "side", "top", "camera", NULL };

int
anim_library_suggest_clip (AnimLibrary *library)
{
  for (int i = 0; i < anim_library_count_clips (library); i++)
    {
      AnimDoc *clip = anim_library_get_clip (library, i);

      if (anim_time_to_frames (anim_clip_get_length (clip), clip->rate) > 1)
        return i;
    }
  return anim_library_count_clips (library) > 0 ? 0 : -1;
}

AnimLayer *
anim_clip_strip_new (AnimDocDraft *doc, AnimLibrary *library, int clip, double frame)
{
  const AnimClipInfo *info = anim_library_get_info (library, clip);
  AnimLayerDraft *strip = anim_layer_draft_new (&anim_kind_clip_strip, anim_doc_draft_new_id (doc), info->name);

  anim_layer_draft_set_number (strip, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_layer_draft_set_number (strip, ANIM_CLIP_STRIP_PARAM_CLIP, clip);
  anim_layer_draft_set_number (strip, ANIM_CLIP_STRIP_PARAM_LAP, anim_library_get_lap (library, clip));
  anim_layer_draft_set_number (strip, ANIM_STRIP_PARAM_OUT, anim_library_get_lap (library, clip));
  anim_layer_draft_set_number (strip, ANIM_STRIP_PARAM_START, frame);
  anim_layer_draft_set_number (strip, ANIM_STRIP_PARAM_AFTER, info->after);
  return anim_layer_draft_freeze (strip);
}

static void
aim (AnimLayerDraft *layer, AnimRigView view)
{
  const AnimRig *rig = anim_layer_get_rig (layer);
  const double angles[][3] = { [ANIM_VIEW_ORBIT] = { rig->turn, rig->tilt, USUAL_FIELD },
                               [ANIM_VIEW_FRONT] = { rig->front },
                               [ANIM_VIEW_SIDE] = { rig->front - 90 },
                               [ANIM_VIEW_TOP] = { 0, 90 } };

  anim_layer_draft_set_number (layer, ANIM_RIG_PARAM_OWN_CAMERA, view == ANIM_VIEW_CAMERA);
  for (int i = 0; i < 3 && view != ANIM_VIEW_CAMERA; i++)
    anim_layer_draft_set_number (layer, ANIM_RIG_PARAM_TURN + i, angles[view][i]);
}

AnimDoc *
anim_doc_add_rig (AnimDoc *doc, AnimLibrary *library, const char *name, AnimPlace place, int clip, int frame,
                  AnimId *out_layer, GError **error)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autofree char *unused_name = anim_doc_dup_unused_name (doc, name, FALSE);
  g_autoptr (AnimLayerDraft) layer =
      anim_layer_draft_new (&anim_kind_rig, anim_doc_draft_new_id (draft), unused_name);

  layer->data = anim_content_ref (&library->content);
  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_layer_draft_set_value (layer, ANIM_RIG_PARAM_MIDDLE,
                              (AnimValue){ { doc->width / 2.0, doc->height / 2.0 } });
  anim_layer_draft_set_value (layer, ANIM_RIG_PARAM_SIZE, (AnimValue){ { doc->width, doc->height } });
  if (clip >= 0)
    anim_layer_draft_take_child (layer, -1, anim_clip_strip_new (draft, library, clip, frame));
  aim (layer, ANIM_VIEW_ORBIT);
  anim_rig_draft_frame (layer, -1, ANIM_TIME_ZERO);
  if (!anim_doc_draft_insert_layer (draft, layer, place, error))
    return NULL;
  *out_layer = layer->id;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

/* In frames. */
static double
end_of (AnimLayer *layer, AnimRate rate)
{
  AnimStrip strip = anim_layer_get_strip (layer, rate);
  double end = (strip.start + strip.length) * rate.num / rate.den;

  return fabs (end - round (end)) < SLACK ? round (end) : end;
}

/* Of the strips before it in the layer, as it was and as it is. */
static double
follow_earlier (AnimLayer *before, AnimLayer *now, int index, AnimRate rate)
{
  double start = anim_layer_get_child (before, index)->params[ANIM_STRIP_PARAM_START].value.v[0];

  for (int i = index - 1; i >= 0; i--)
    if (anim_layer_get_child (before, i)->kind->is_strip
        && fabs (end_of (anim_layer_get_child (before, i), rate) - start) < SLACK)
      return end_of (anim_layer_get_child (now, i), rate);
  return start;
}

/* A range that took in every bar, and the last pose of one that holds it, still does. */
static void
keep_bars_in_range (AnimDocDraft *draft, AnimDoc *doc, AnimLayer *before, AnimLayer *now)
{
  int last = anim_doc_get_last_frame (doc);
  int end = anim_rig_layer_get_end (now, doc->rate);

  if (last + 1 >= anim_rig_layer_get_end (before, doc->rate) && end > last + 1)
    anim_doc_draft_set_range (draft, anim_doc_get_first_frame (doc), end);
}

AnimDoc *
anim_doc_with_library (AnimDoc *doc, AnimId rig, AnimLibraryDraft *library)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);
  AnimLayer *before = anim_doc_get_layer (doc, rig);
  AnimLayerDraft *layer = anim_layer_draft_new_from (before);

  anim_content_unref (layer->data);
  layer->data = &library->content;
  for (int i = 0; i < anim_layer_count_layers (before); i++)
    {
      AnimLayer *old = anim_layer_get_child (before, i);
      int clip = old->kind->is_strip ? anim_layer_get_setting (old, ANIM_CLIP_STRIP_PARAM_CLIP) : G_MAXINT;

      if (clip >= anim_library_count_clips (library))
        continue;

      AnimLayerDraft *strip = anim_layer_draft_new_from (old);

      if (old->params[ANIM_STRIP_PARAM_OUT].value.v[0]
          >= old->params[ANIM_CLIP_STRIP_PARAM_LAP].value.v[0] - 1e-9)
        anim_layer_draft_set_number (strip, ANIM_STRIP_PARAM_OUT, anim_library_get_lap (library, clip));
      anim_layer_draft_set_number (strip, ANIM_CLIP_STRIP_PARAM_LAP, anim_library_get_lap (library, clip));
      anim_layer_draft_set_number (strip, ANIM_STRIP_PARAM_START, follow_earlier (before, layer, i, doc->rate));
      anim_layer_unref (layer->children->pdata[i]);
      layer->children->pdata[i] = strip;
    }
  keep_bars_in_range (draft, doc, before, layer);
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
  return anim_doc_draft_freeze (draft);
}

static AnimLayer *
get_rig (AnimDoc *doc, AnimId rig, GError **error)
{
  if (anim_layer_get_library (anim_doc_get_layer (doc, rig)))
    return anim_doc_get_unlocked_layer (doc, rig, error);
  anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no rig layer. Import a clip file first"));
  return NULL;
}

AnimLayer *
anim_doc_get_clip_rig (AnimDoc *doc, AnimClipRef ref, GError **error)
{
  AnimLayer *layer = get_rig (doc, ref.rig, error);

  if (!layer || (ref.clip >= 0 && ref.clip < anim_library_count_clips (anim_layer_get_library (layer))))
    return layer;
  anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has no such clip"), layer->name);
  return NULL;
}

AnimDoc *
anim_doc_place_clip (AnimDoc *doc, AnimClipRef ref, int frame, AnimId *out_strip, GError **error)
{
  AnimLayer *rig = anim_doc_get_clip_rig (doc, ref, error);
  double start = MAX (frame, 0);

  if (!rig)
    return NULL;
  for (int i = 0; frame < 0 && i < anim_layer_count_layers (rig); i++)
    if (anim_layer_get_child (rig, i)->kind->is_strip)
      start = fmax (start, end_of (anim_layer_get_child (rig, i), doc->rate));

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autoptr (AnimLayer) strip = anim_clip_strip_new (draft, anim_layer_get_library (rig), ref.clip, start);

  if (!anim_doc_draft_insert_layer (draft, strip, (AnimPlace){ rig->id, G_MAXINT }, error))
    return NULL;
  keep_bars_in_range (draft, doc, rig, anim_doc_get_layer (draft, rig->id));
  *out_strip = strip->id;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

/* A scene's state machines would play on below the bar. */
static void
stop_machines (AnimLayerDraft *rig)
{
  AnimScene *scene = anim_layer_get_scene (rig);
  guint index = 0;

  if (!scene || scene->runs_machines < 0
      || !g_ptr_array_find (rig->children, anim_scene_rig_get_parameters (rig), &index))
    return;

  g_autoptr (AnimLayer) old = rig->children->pdata[index];
  AnimLayerDraft *parameters = rig->children->pdata[index] = anim_layer_draft_new_from (old);

  anim_layer_draft_reset_param (parameters, ANIM_INPUT_PARAM (scene->runs_machines));
}

AnimDoc *
anim_doc_show_only_clip (AnimDoc *doc, AnimClipRef ref)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);
  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (doc, ref.rig));
  AnimLibrary *library = anim_layer_get_library (layer);
  double last =
      anim_time_to_frames (anim_clip_get_length (anim_library_get_clip (library, ref.clip)), doc->rate);

  for (int i = anim_layer_count_layers (layer) - 1; i >= 0; i--)
    if (anim_layer_get_child (layer, i)->kind->is_strip)
      g_ptr_array_remove_index (layer->children, (guint) i);
  anim_layer_draft_take_child (layer, -1, anim_clip_strip_new (draft, library, ref.clip, 0));
  stop_machines (layer);
  anim_rig_draft_frame (layer, -1, ANIM_TIME_ZERO);
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
  anim_doc_draft_set_range (draft, 0, (int) CLAMP (ceil (last - ANIM_CLIP_SLACK), 0, ANIM_MAX_FRAME));
  return anim_doc_draft_freeze (draft);
}

AnimDoc *
anim_doc_become_clip (AnimDoc *doc, AnimClipRef ref, GError **error)
{
  AnimLibrary *library = anim_layer_get_library (anim_doc_get_layer (doc, ref.rig));
  g_autoptr (AnimDoc) timed = anim_doc_with_rate (doc, anim_library_get_clip (library, ref.clip)->rate, error);

  return timed ? anim_doc_show_only_clip (timed, ref) : NULL;
}

AnimLayer *
anim_doc_get_viewed_rig (AnimDoc *doc, AnimId rig, GError **error)
{
  AnimLayer *layer = get_rig (doc, rig, error);

  if (!anim_layer_get_scene (layer))
    return layer;
  anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” is flat, so it has no view to change"), layer->name);
  return NULL;
}

static AnimDoc *
reframe (AnimDoc *doc, AnimLayerDraft *layer, int clip, int frame)
{
  anim_layer_draft_set_number (layer, ANIM_RIG_PARAM_ZOOM, 100);
  anim_rig_draft_frame (layer, clip < anim_library_count_clips (anim_layer_get_library (layer)) ? clip : -1,
                        anim_doc_time_of (doc, frame));
  return anim_doc_with_layer (doc, anim_layer_draft_freeze (layer));
}

AnimDoc *
anim_doc_set_rig_view (AnimDoc *doc, AnimClipRef ref, AnimRigView view, int frame, GError **error)
{
  AnimLayer *old = anim_doc_get_viewed_rig (doc, ref.rig, error);

  if (!old)
    return NULL;
  if (view == ANIM_VIEW_CAMERA && anim_rig_find_camera (anim_layer_get_rig (old)) < 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has no camera of its own"), old->name);
      return NULL;
    }
  if (view != ANIM_VIEW_CAMERA
      && (old->params[ANIM_RIG_PARAM_TURN].curve || old->params[ANIM_RIG_PARAM_TILT].curve)
      && anim_rig_layer_get_camera (old) < 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("The view of “%s” has keys. Delete them first"), old->name);
      return NULL;
    }

  AnimLayerDraft *layer = anim_layer_draft_new_from (old);

  aim (layer, view);
  return reframe (doc, layer, ref.clip, frame);
}

AnimDoc *
anim_doc_frame_rig (AnimDoc *doc, AnimClipRef ref, int frame, GError **error)
{
  AnimLayer *old = anim_doc_get_viewed_rig (doc, ref.rig, error);

  return old ? reframe (doc, anim_layer_draft_new_from (old), ref.clip, frame) : NULL;
}
