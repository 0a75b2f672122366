#include "doc/scene-bake.h"

#include "base/error.h"
#include "doc/drivers.h"
#include "doc/edit-layers.h"
#include "doc/scene-meshes.h"
#include "doc/scene-motion.h"
#include "doc/scene-pose.h"
#include "doc/shape-geometry.h"

#include <glib/gi18n-lib.h>

#define MOST_BAKED_TRIANGLES 1000000 /* in all the drawings */

/* One that does not change gets no keys. */
static void
set_samples (AnimLayerDraft *shape, int param, const AnimValue *values, AnimFrames frames)
{
  g_autoptr (AnimCurve) curve = anim_curve_new_sampled (anim_kind_get_param (shape->kind, param)->n_components,
                                                        values, frames, param == ANIM_SHAPE_FORM);

  anim_layer_draft_set_value (shape, param, values[0]);
  anim_layer_draft_take_curve (shape, param, curve->n_keys > 1 ? g_steal_pointer (&curve) : NULL);
  g_clear_pointer (&shape->params[param].clock, anim_curve_unref);
}

static void
bake_carry (AnimLayerDraft *shape, AnimFrames frames)
{
  g_autoptr (AnimLayer) carried = anim_layer_draft_new_from (shape);
  g_autofree AnimShapePlace *places = g_new (AnimShapePlace, frames.count);
  g_autofree AnimValue *values = g_new (AnimValue, frames.count);

  anim_layer_draft_reset_param (shape, ANIM_SHAPE_CARRY);
  anim_layer_draft_reset_param (shape, ANIM_SHAPE_CARRY_OFFSET);
  for (int i = 0; i < frames.count; i++)
    {
      AnimTime time = anim_frames_get_time (frames, i);
      double *turn = &places[i].of[ANIM_SHAPE_ROTATION - ANIM_SHAPE_POSITION].v[0];
      double before = i > 0 ? places[i - 1].of[ANIM_SHAPE_ROTATION - ANIM_SHAPE_POSITION].v[0] : 0;

      places[i] = anim_shape_find_place (shape, time, anim_shape_get_matrix (carried, time));
      *turn -= i > 0 ? 360 * round ((*turn - before) / 360) : 0;
    }
  for (int p = 0; p < (int) G_N_ELEMENTS (places->of); p++)
    {
      int first = anim_shape_find_axes (shape, ANIM_SHAPE_POSITION + p);

      for (int axis = 0; axis <= (first >= 0); axis++)
        {
          for (int i = 0; i < frames.count; i++)
            values[i] = first < 0 ? places[i].of[p] : (AnimValue){ { places[i].of[p].v[axis] } };
          set_samples (shape, first < 0 ? ANIM_SHAPE_POSITION + p : first + axis, values, frames);
        }
    }
}

/* The playback range, and as much more as what drives the shape goes on for. */
static AnimFrames
find_frames (AnimLayer *shape, AnimDoc *doc)
{
  int last = anim_doc_get_last_frame (doc);

  for (int p = 0; p < anim_kind_count_params (shape->kind); p++)
    {
      AnimCurve *clock = shape->params[p].clock;
      AnimTime end = clock ? clock->keys[clock->n_keys - 1].head.time : ANIM_TIME_ZERO;

      end = shape->params[p].driven ? anim_scene_feed_get_end (shape->params[p].driven) : end;
      last = CLAMP (anim_doc_frame_of (doc, end), last, ANIM_MAX_FRAME);
    }
  return anim_doc_find_frames_until (doc, last);
}

void
anim_shape_draft_bake (AnimLayerDraft *shape, AnimDoc *doc)
{
  AnimFrames frames = find_frames (shape, doc);
  g_autofree AnimValue *values = g_new (AnimValue, frames.count);

  for (int p = 0; p < anim_kind_count_params (shape->kind); p++)
    {
      if (p == ANIM_SHAPE_CARRY || p == ANIM_SHAPE_CARRY_OFFSET
          || (!shape->params[p].clock && !shape->params[p].driven))
        continue;
      for (int i = 0; i < frames.count; i++)
        values[i] = anim_layer_evaluate (shape, p, anim_frames_get_time (frames, i));
      set_samples (shape, p, values, frames);
    }
  if (anim_shape_is_carried (shape))
    bake_carry (shape, frames);
  anim_shape_draft_set_origin (shape, NULL);
}

/* A pose that comes back is a clone. */
static void
add_pose (AnimSheetDraft *sheet, AnimDocDraft *doc, AnimLayer *rig, AnimTime time, GHashTable *seen)
{
  g_autofree double *pose = anim_scene_rig_dup_pose (rig, doc->rate, time);
  guint64 key = 0;
  g_autoptr (AnimLayer) meshes = anim_scene_rig_new_meshes (rig, pose, &key);
  AnimId id = GPOINTER_TO_UINT (g_hash_table_lookup (seen, &key));

  if (id == ANIM_NO_ID)
    {
      for (int i = 0; i < anim_layer_count_children (meshes); i++)
        ((AnimLayerDraft *) anim_layer_get_child (meshes, i))->id = anim_doc_draft_new_id (doc);

      g_autoptr (AnimContent) content = anim_shapes_new (g_steal_pointer (&meshes));
      g_autofree char *name = anim_sheet_new_drawing_name (sheet);

      id = anim_doc_draft_new_id (doc);
      anim_sheet_draft_take_drawing (sheet, anim_drawing_new_with_content (id, name, content));
      g_hash_table_insert (seen, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (id));
    }
  if (sheet->keys->len == 0 || g_array_index (sheet->keys, AnimKey, sheet->keys->len - 1).drawing != id)
    g_array_append_vals (sheet->keys, &(AnimKey){ { time }, id }, 1);
}

static AnimLayer *
meshes_layer_new (AnimDocDraft *doc, AnimLayer *rig, AnimFrames frames)
{
  AnimLayerDraft *layer = anim_layer_draft_new (&anim_kind_vector, anim_doc_draft_new_id (doc), _ ("Meshes"));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);

  for (int param = 0; param < ANIM_N_COMMON_PARAMS; param++)
    anim_layer_draft_copy_param (layer, rig, param);
  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  sheet->animated = TRUE;
  for (int i = 0; i < frames.count; i++)
    add_pose (sheet, doc, rig, anim_frames_get_time (frames, i), seen);
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
  for (int i = anim_layer_count_layers (rig); i < anim_layer_count_children (rig); i++)
    anim_layer_draft_take_child (layer, -1, anim_layer_ref (anim_layer_get_child (rig, i)));
  return layer;
}

/* Freezing the document bakes the copy's shapes, since they are then in no scene. */
AnimDoc *
anim_doc_bake_scene (AnimDoc *doc, AnimId rig, AnimId *out_copy, GError **error)
{
  AnimLayer *old = anim_doc_get_layer (doc, rig);
  AnimLayer *group = anim_doc_get_parent (doc, rig);

  if (!anim_layer_get_scene (old) || group == doc->root)
    {
      anim_fail (error, ANIM_ERROR_REFUSED,
                 _ ("Only a .fmtion scene that is in its group can be baked this way"));
      return NULL;
    }

  AnimFrames frames = anim_doc_find_driven_frames (doc, old);

  if (anim_layer_get_rig (old)->n_triangles * (gsize) frames.count > MOST_BAKED_TRIANGLES)
    {
      anim_fail (error, ANIM_ERROR_LIMIT,
                 _ ("Its meshes would be more than %d triangles in all. Use Convert to Paint on its group"),
                 MOST_BAKED_TRIANGLES);
      return NULL;
    }

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autoptr (AnimLayerDraft) copy = anim_doc_draft_copy_layer (draft, group);
  g_autofree char *name = g_strdup_printf (_ ("%s, baked"), group->name);
  AnimLayerDraft *hidden = anim_layer_draft_new_from (group);
  guint index = 0;

  g_ptr_array_find (group->children, old, &index);

  g_autoptr (AnimLayer) spare = g_ptr_array_steal_index (copy->children, index);

  if (anim_layer_get_scene (old)->meshes->len > 0)
    anim_layer_draft_take_child (copy, (int) index, meshes_layer_new (draft, spare, frames));
  anim_layer_draft_set_name (copy, name);
  anim_layer_draft_take_curve (hidden, ANIM_PARAM_VISIBLE, NULL);
  anim_layer_draft_set_number (hidden, ANIM_PARAM_VISIBLE, FALSE);
  anim_layer_draft_set_number (hidden, ANIM_PARAM_COLLAPSED, TRUE);
  anim_layer_draft_set_number (hidden, ANIM_PARAM_IN_TIMELINE, TRUE); /* so that its rows fold into one */
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (hidden));
  if (!anim_doc_draft_insert_layer (draft, copy, anim_doc_place_above (doc, group->id), error))
    return NULL;
  *out_copy = copy->id;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}
