#include "doc/neighbours.h"

#include "doc/scene.h"

/* Keys that do not count are passed over, but only so many, so that planning stays quick on any sheet. */
#define MAX_SEARCHED 500

static GArray *
list_pose_tracks (AnimDoc *doc, AnimLayer *layer)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_with_shapes (layer);
  g_autoptr (GArray) drawings = g_array_new (FALSE, FALSE, sizeof (AnimTrack));
  g_autoptr (GArray) params = g_array_new (FALSE, FALSE, sizeof (AnimTrack));
  gboolean drawings_change = FALSE;

  for (guint i = 0; i < layers->len; i++)
    {
      AnimTrack track = { doc, layers->pdata[i], ANIM_DRAWINGS };

      if (i > 0 && anim_layer_is_hidden (track.layer))
        continue;
      drawings_change |= anim_track_count_keys (track) > 1;
      for (; track.param < anim_kind_count_params (track.layer->kind); track.param++)
        if (anim_track_count_keys (track) > 0)
          g_array_append_val (track.param == ANIM_DRAWINGS ? drawings : params, track);
    }
  return g_array_ref (drawings_change || params->len == 0 ? drawings : params);
}

/* The first frame of the pose at frame, or -1 if there is none. Between the keys of a parameter, every frame is
 * a pose of its own, unless on_key. */
static int
start_of_pose (GArray *tracks, int frame, gboolean on_key)
{
  int start = -1;

  for (guint i = 0; i < tracks->len && frame >= 0; i++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, i);
      AnimBlock block = anim_track_get_block (track, frame);

      if (track.param != ANIM_DRAWINGS && !on_key)
        return frame;
      if (block.key >= 0)
        start = MAX (start, block.start);
    }
  return start;
}

static int
start_of_next (GArray *tracks, int frame)
{
  int next = ANIM_FOR_EVER;

  for (guint i = 0; i < tracks->len; i++)
    {
      AnimBlock block = anim_track_get_block (g_array_index (tracks, AnimTrack, i), frame);

      next = MIN (next, block.end);
    }
  return next > ANIM_MAX_FRAME ? -1 : next;
}

static gboolean
counts (GArray *tracks, int frame, AnimNeighbourFilter filter)
{
  int start = start_of_pose (tracks, frame, TRUE);

  for (guint i = 0; i < tracks->len; i++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, i);
      AnimBlock block = anim_track_get_block (track, frame);

      if (block.key >= 0 && block.start == start
          && (filter.labels == 0 || filter.labels >> anim_track_get_key (track, block.key)->label & 1)
          && (!filter.skips_blanks || track.param != ANIM_DRAWINGS
              || anim_sheet_get_key (track.layer->sheet, block.key)->drawing != ANIM_NO_ID))
        return TRUE;
    }
  return FALSE;
}

static int
step (GArray *tracks, int frame, int direction)
{
  return direction > 0 ? start_of_next (tracks, frame)
                       : start_of_pose (tracks, start_of_pose (tracks, frame, FALSE) - 1, TRUE);
}

static int
step_round (GArray *tracks, int frame, int direction, int first, int last)
{
  int next = step (tracks, frame, direction);

  if (direction > 0)
    return next < 0 || next > last ? first : next;
  if (next < 0 || start_of_pose (tracks, frame, FALSE) <= first)
    next = start_of_pose (tracks, last, TRUE);
  return MAX (next, first);
}

/* The rig that the layer is, or that moves its shapes while they have no keys to go by; or NULL. */
static AnimLayer *
find_rig (AnimDoc *doc, AnimLayer *layer, GArray *tracks)
{
  if (layer->kind == &anim_kind_rig)
    return layer;

  g_autoptr (GPtrArray) parts = anim_layer_list_with_shapes (layer);
  AnimPath path = anim_doc_find_path (doc, layer->id);
  gboolean is_bound = FALSE;
  AnimLayer *rig = NULL;

  for (guint i = 0; i < tracks->len; i++)
    if (anim_track_count_keys (g_array_index (tracks, AnimTrack, i)) > 1)
      return NULL;
  for (guint i = 0; i < parts->len; i++)
    is_bound |= anim_layer_is_shape (parts->pdata[i]) && anim_shape_is_bound (parts->pdata[i]);
  for (int i = path.length - 1; is_bound && !rig && i >= 0; i--)
    rig = anim_group_find_scene_rig (path.layers[i]);
  return rig;
}

/* A rig moves on every frame. */
static int
find_rig_poses (AnimLayer *rig, int frame, int direction, int *out_frames, int wanted)
{
  int step = direction * anim_layer_get_setting (rig, ANIM_RIG_PARAM_SKIN_STEP);
  int found = 0;

  for (frame += step; found < wanted && frame >= 0 && frame <= ANIM_MAX_FRAME; frame += step)
    out_frames[found++] = frame;
  return found;
}

int
anim_doc_find_neighbours (AnimDoc *doc, AnimLayer *layer, int frame, int direction, AnimNeighbourFilter filter,
                          int *out_frames, int wanted)
{
  g_autoptr (GArray) tracks = list_pose_tracks (doc, layer);
  int first = anim_doc_get_first_frame (doc);
  int last = anim_doc_get_last_frame (doc);
  gboolean wraps = filter.wraps && frame >= first && frame <= last;
  int home = start_of_pose (tracks, frame, FALSE);
  int nearest = -1;
  int found = 0;
  AnimLayer *rig = find_rig (doc, layer, tracks);

  if (rig)
    return find_rig_poses (rig, frame, direction, out_frames, wanted);
  for (int searched = 0; found < wanted && searched < MAX_SEARCHED; searched++)
    {
      frame = wraps ? step_round (tracks, frame, direction, first, last) : step (tracks, frame, direction);
      if (frame < 0 || frame == nearest || (wraps && frame == MAX (home, first)))
        break;
      if (searched == 0)
        nearest = frame;
      if (counts (tracks, frame, filter))
        out_frames[found++] = frame;
    }
  return found;
}
