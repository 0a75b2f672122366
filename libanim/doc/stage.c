#include "doc/stage.h"

#include "base/error.h"
#include "doc/edit-clips.h"
#include "doc/edit-shot.h"
#include "doc/scene-drive.h"
#include "doc/scene-pose.h"
#include "doc/track.h"

#include <glib/gi18n-lib.h>

static void
stage_clear (gpointer data)
{
  AnimStage *stage = data;

  anim_doc_unref (stage->shot);
  if (stage->framed)
    anim_layer_unref (stage->framed);
  g_free (stage->search);
}

static const AnimContentType stage_type = { "stage", stage_clear };

static const int framing[] = { ANIM_RIG_PARAM_CENTRE, ANIM_RIG_PARAM_RADIUS, ANIM_RIG_PARAM_ROOM };

static AnimLayer *
frame_clip (AnimLayer *rig, int clip, AnimStage *earlier)
{
  if (earlier) /* once the user has fitted the view, that counts */
    {
      AnimLayer *old = anim_doc_get_layer (earlier->shot, rig->id);
      gboolean same =
          old->params[ANIM_RIG_PARAM_RADIUS].value.v[0] == rig->params[ANIM_RIG_PARAM_RADIUS].value.v[0];

      return same && earlier->framed ? anim_layer_ref (earlier->framed) : NULL;
    }
  for (int i = 0; i < anim_layer_count_layers (rig); i++)
    if (anim_layer_get_child (rig, i)->kind->is_strip
        && anim_layer_get_setting (anim_layer_get_child (rig, i), ANIM_CLIP_STRIP_PARAM_CLIP) == clip)
      return NULL;

  AnimLayerDraft *framed = anim_layer_draft_new_from (rig);

  anim_rig_draft_frame (framed, clip, ANIM_TIME_ZERO);
  return anim_layer_draft_freeze (framed);
}

AnimLayer *
anim_stage_ref_shown_rig (AnimStage *stage, AnimLayer *rig)
{
  if (!stage->framed || stage->ref.rig != rig->id)
    return anim_layer_ref (rig);

  AnimLayerDraft *shown = anim_layer_draft_new_from (rig);

  for (gsize i = 0; i < G_N_ELEMENTS (framing); i++)
    anim_layer_draft_set_value (shown, framing[i], stage->framed->params[framing[i]].value);
  return anim_layer_draft_freeze (shown);
}

AnimDoc *
anim_doc_stage_clip (AnimDoc *shot, AnimClipRef ref, AnimCursor home, const char *search, AnimStage *earlier)
{
  AnimLibrary *library = anim_layer_get_library (anim_doc_get_layer (shot, ref.rig));

  if (!library || ref.clip < 0 || ref.clip >= anim_library_count_clips (library))
    return NULL;

  AnimDocDraft *staged = anim_doc_draft_new_from (anim_library_get_clip (library, ref.clip));
  struct AnimStageData *stage = g_atomic_rc_box_new (struct AnimStageData);

  *stage = (AnimStage){ { &stage_type },
                        anim_doc_ref (shot),
                        ref,
                        home,
                        g_utf8_casefold (search ? search : "", -1),
                        frame_clip (anim_doc_get_layer (shot, ref.rig), ref.clip, earlier) };
  staged->stage = &stage->content;
  staged->width = shot->width;
  staged->height = shot->height;
  g_array_unref (staged->palette);
  staged->palette = g_array_ref (shot->palette);
  return anim_doc_draft_freeze (staged);
}

double *
anim_stage_dup_pose (AnimDoc *staged, int frame, int only)
{
  AnimStage *stage = anim_doc_get_stage (staged);
  AnimLayer *rig = anim_doc_get_layer (stage->shot, stage->ref.rig);
  double *pose =
      anim_library_dup_pose (anim_layer_get_library (rig), stage->ref.clip, staged,
                             anim_doc_time_of (staged, frame), anim_layer_get_scene (rig) ? -1 : only);

  anim_scene_rig_constrain (rig, pose, anim_doc_time_of (stage->shot, stage->home.frame));
  return pose;
}

AnimDoc *
anim_stage_ref_posed_shot (AnimDoc *staged, int frame)
{
  AnimStage *stage = anim_doc_get_stage (staged);

  if (!anim_layer_get_scene (anim_doc_get_layer (stage->shot, stage->ref.rig)))
    return anim_doc_ref (stage->shot);

  g_autofree double *pose = anim_stage_dup_pose (staged, frame, -1);

  return anim_doc_new_posed (stage->shot, stage->ref.rig, pose,
                             anim_doc_time_of (stage->shot, stage->home.frame));
}

static gboolean
has_same_nodes (AnimDoc *a, AnimDoc *b)
{
  gboolean same = anim_layer_count_children (a->root) == anim_layer_count_children (b->root);

  for (int i = 0; same && i < anim_layer_count_children (a->root); i++)
    {
      AnimLayer *own = anim_layer_get_child (a->root, i);
      AnimLayer *other = anim_layer_get_child (b->root, i);

      same = own->id == other->id && own->kind == other->kind && g_str_equal (own->name, other->name);
    }
  return same;
}

static gboolean
check_edit (AnimDoc *staged, AnimDoc *old, AnimRangeRule rule, GError **error)
{
  AnimDoc *shot = anim_doc_get_stage (staged)->shot;

  if (!has_same_nodes (staged, old))
    return anim_fail (error, ANIM_ERROR_IN_CLIP,
                      _ ("A clip’s nodes cannot be added, removed, moved or renamed"));
  if (!anim_rate_equal (staged->rate, old->rate) || staged->first_number != old->first_number)
    return anim_fail (error, ANIM_ERROR_IN_CLIP, _ ("A clip keeps its file’s frame rate and frame numbers"));
  if (staged->width != shot->width || staged->height != shot->height || staged->palette != shot->palette
      || staged->selected || staged->background.a != old->background.a)
    return anim_fail (error, ANIM_ERROR_IN_CLIP, _ ("That is for the shot, and a clip is open"));
  if (staged->root != old->root || staged->markers != old->markers)
    return TRUE;
  if (rule == ANIM_RANGE_OF_KEYS && anim_time_compare (staged->end, old->end) != 0)
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("This clip ends at its last key. Move its keys, or use Retime Clip"));
  if (rule != ANIM_RANGE_BOTH && anim_time_compare (staged->start, old->start) != 0)
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("This clip starts at frame 0. Trim its bar in the shot instead"));
  return TRUE;
}

/* A file has no value for a channel but its keys. So one whose last key goes is at rest again, and one without
 * keys that is given a value gets a key. */
static void
settle_values (AnimDocDraft *clip, AnimClipSource *source, AnimLayer *now, AnimLayer *before)
{
  AnimLayerDraft *layer = anim_layer_draft_new_from (now);
  g_autoptr (AnimLayerDraft) rest = anim_clip_source_new_layer (source, ANIM_NODE_OF (now));

  for (int p = ANIM_N_COMMON_PARAMS; p < anim_kind_count_params (now->kind); p++)
    {
      const AnimParamSpec *spec = anim_kind_get_param (now->kind, p);
      AnimCurveKey key = { { clip->start,
                             { spec->type == ANIM_PARAM_NUMBER ? ANIM_SEGMENT_LINEAR : ANIM_SEGMENT_HOLD } },
                           now->params[p].value };
      gboolean moved = FALSE;

      for (int c = 0; c < spec->n_components; c++)
        moved |= key.value.v[c] != rest->params[p].value.v[c];
      if (moved && !now->params[p].curve && !before->params[p].curve)
        anim_layer_draft_take_curve (layer, p, anim_curve_new (spec->n_components, 0, &key, 1));
      layer->params[p].value = rest->params[p].value;
    }
  anim_doc_draft_take_layer (clip, anim_layer_draft_freeze (layer));
}

/* A marker on the last frame says that something ends there, so it goes with the end. */
static void
move_last_marker (AnimDocDraft *clip, AnimDoc *old)
{
  const AnimMarker *last = anim_doc_get_marker_on (old, anim_doc_get_last_frame (old));

  if (!last || clip->markers != old->markers || anim_time_compare (clip->end, old->end) == 0
      || anim_doc_get_last_frame (old) == 0)
    return;
  anim_doc_draft_clear_markers (clip);
  for (guint i = 0; i < old->markers->len; i++)
    {
      const AnimMarker *marker = &g_array_index (old->markers, AnimMarker, i);

      anim_doc_draft_join_marker (clip, marker == last ? anim_clip_get_last_time (clip) : marker->time,
                                  marker->name);
    }
}

AnimDoc *
anim_doc_unstage (AnimDoc *staged, GError **error)
{
  AnimStage *stage = anim_doc_get_stage (staged);
  AnimLibrary *library =
      anim_layer_get_library (anim_doc_get_unlocked_layer (stage->shot, stage->ref.rig, error));

  if (!library)
    return NULL;

  AnimDoc *old = anim_library_get_clip (library, stage->ref.clip);
  AnimRangeRule rule = anim_library_get_info (library, stage->ref.clip)->range_rule;

  if (!check_edit (staged, old, rule, error))
    return NULL;

  AnimDocDraft *clip = anim_doc_draft_new_from (staged);

  g_clear_pointer (&clip->stage, anim_content_unref);
  for (int i = 0; i < anim_layer_count_children (old->root); i++)
    if (anim_layer_get_child (staged->root, i) != anim_layer_get_child (old->root, i))
      settle_values (clip, library->source, anim_layer_get_child (staged->root, i),
                     anim_layer_get_child (old->root, i));
  if (rule != ANIM_RANGE_BOTH)
    clip->start = old->start;
  anim_clip_draft_set_last_time (clip, rule == ANIM_RANGE_OF_KEYS
                                           ? anim_clip_find_last_key (library->source, clip, ANIM_TIME_ZERO)
                                           : anim_clip_get_last_time (clip));
  move_last_marker (clip, old);

  AnimLibraryDraft *changed = anim_library_draft_new_from (library);

  anim_library_draft_take_clip (changed, stage->ref.clip, anim_doc_draft_freeze (clip));
  return anim_doc_with_library (stage->shot, stage->ref.rig, changed);
}

static gboolean
find_strip (AnimStage *stage, AnimStrip *out_strip)
{
  AnimLayer *rig = anim_doc_get_layer (stage->shot, stage->ref.rig);
  double now = anim_time_to_seconds (anim_doc_time_of (stage->shot, stage->home.frame));
  int best = 0;

  for (int i = 0; i < anim_layer_count_layers (rig); i++)
    {
      AnimLayer *layer = anim_layer_get_child (rig, i);

      if (!layer->kind->is_strip
          || anim_layer_get_setting (layer, ANIM_CLIP_STRIP_PARAM_CLIP) != stage->ref.clip)
        continue;

      AnimStrip strip = anim_layer_get_strip (layer, stage->shot->rate);
      int merit =
          1 + anim_strip_find_pass (&strip, now, &(AnimPass){ 0 }) + 2 * (layer->id == stage->home.layer);

      if (merit > best)
        *out_strip = strip;
      best = MAX (best, merit);
    }
  return best > 0;
}

int
anim_stage_frame_to_shot (AnimDoc *staged, int frame)
{
  AnimStage *stage = anim_doc_get_stage (staged);
  double source = anim_time_to_seconds (anim_time_subtract (anim_doc_time_of (staged, frame), staged->start));
  AnimStrip strip;

  if (!find_strip (stage, &strip))
    return stage->home.frame;

  double seconds = strip.start + (strip.reverse ? strip.out - source : source - strip.in) / strip.speed;

  return (int) CLAMP (round (seconds * stage->shot->rate.num / stage->shot->rate.den), 0, ANIM_MAX_FRAME);
}

int
anim_stage_frame_from_shot (AnimDoc *staged, int frame)
{
  AnimStage *stage = anim_doc_get_stage (staged);
  double seconds = anim_time_to_seconds (anim_doc_time_of (stage->shot, frame));
  AnimStrip strip;
  AnimPass pass;

  if (!find_strip (stage, &strip) || seconds < strip.start)
    return anim_doc_get_first_frame (staged);
  if (!anim_strip_find_pass (&strip, seconds, &pass))
    pass = (AnimPass){ .source = strip.reverse ? strip.in : strip.out };

  double source = anim_time_to_seconds (staged->start) + pass.source + (seconds - pass.start) * pass.speed;

  return (int) CLAMP (round (source * staged->rate.num / staged->rate.den), 0,
                      anim_doc_get_last_frame (staged));
}

gboolean
anim_stage_lists (AnimStage *stage, AnimLayer *node, int param)
{
  gboolean listed = param != ANIM_DRAWINGS;

  if (!*stage->search)
    return TRUE;
  for (int p = ANIM_N_COMMON_PARAMS; param == ANIM_DRAWINGS && p < anim_kind_count_params (node->kind); p++)
    listed = listed || (node->params[p].curve && anim_stage_lists (stage, node, p));
  if (param == ANIM_DRAWINGS)
    return listed;

  const AnimParamSpec *spec = anim_kind_get_param (node->kind, param);
  g_autofree char *text = g_strjoin (" ", node->name, _ (spec->title), spec->name, NULL);
  g_autofree char *folded = g_utf8_casefold (text, -1);
  g_auto (GStrv) words = g_strsplit (stage->search, " ", -1);

  for (char **word = words; *word; word++)
    listed = listed && strstr (folded, *word);
  return listed;
}
