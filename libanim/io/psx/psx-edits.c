/* From an edited clip, or a layer's motion, to the records that the format has for it. */
#include "io/psx/psx.h"

#include <glib/gi18n-lib.h>

/* The first at or after it. */
static int
frame_of (AnimDoc *doc, AnimTime time)
{
  return (int) ceil (anim_time_to_frames (time, PSX_RATE) - 1e-4) + doc->first_number;
}

static PsxTrack *
add_track_like (PsxClip *clip, const PsxTrack *model)
{
  PsxTrack *track = psx_clip_add_track (clip, model->type);
  GArray *keys = track->keys;

  *track = *model;
  track->keys = keys;
  return track;
}

static void
add_changed_track (AnimClipWriter *writer, int index, PsxClip *clip, const PsxTrack *old,
                   const AnimClipChange *change)
{
  const PsxFile *file = writer->library->source->own;
  GArray *blanks = file->blanks->pdata[change->node->index];
  g_autofree char *what = anim_clip_dup_channel_name (writer->library, index, change->node, change->channel);

  psx_track_set_curve (add_track_like (clip, old ? old : &g_array_index (blanks, PsxTrack, change->channel)),
                       old, change->now, anim_library_get_clip (writer->library, index)->first_number,
                       clip->duration, writer, what);
}

static void
add_tracks (AnimClipWriter *writer, int index, const PsxClip *old, PsxClip *clip)
{
  g_autoptr (GArray) changes = anim_clip_writer_list_changes (writer, index);
  g_autoptr (GHashTable) waiting = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < changes->len; i++)
    {
      AnimClipChange *change = &g_array_index (changes, AnimClipChange, i);

      g_hash_table_insert (waiting, anim_channel_key (change->node->index, change->channel), change);
    }
  for (guint i = 0; i < old->tracks->len; i++)
    {
      const PsxTrack *track = &g_array_index (old->tracks, PsxTrack, i);
      const AnimClipChange *change =
          g_hash_table_lookup (waiting, anim_channel_key (track->node, track->channel));

      g_hash_table_remove (waiting, anim_channel_key (track->node, track->channel));
      if (!change)
        g_array_append_vals (add_track_like (clip, track)->keys, track->keys->data, track->keys->len);
      else if (change->now)
        add_changed_track (writer, index, clip, track, change);
    }
  for (guint i = 0; i < changes->len; i++)
    {
      const AnimClipChange *change = &g_array_index (changes, AnimClipChange, i);

      if (change->now
          && g_hash_table_contains (waiting, anim_channel_key (change->node->index, change->channel)))
        add_changed_track (writer, index, clip, NULL, change);
    }
}

static gboolean
parse_marker (AnimClipWriter *writer, PsxClip *clip, const char *text, PsxEvent *out_event)
{
  if (!psx_event_parse (text, clip, out_event))
    anim_clip_writer_note (
        writer, _ ("The marker “%s” in “%s” is left out. Events are like “skin OBJECT CLIP” or “sound CLIP”"),
        text, clip->name);
  else if (out_event->is_audio && !clip->is_cutscene)
    anim_clip_writer_note (writer, _ ("The marker “%s” in “%s” is left out, since only cutscenes play sounds"),
                           text, clip->name);
  else
    return TRUE;
  return FALSE;
}

static gpointer
place_of (const PsxEvent *event)
{
  return GINT_TO_POINTER (event->frame * 2 + event->is_audio);
}

/* A new event takes over the record of one of its kind that has gone from its frame. */
static void
add_events (AnimClipWriter *writer, int index, const PsxClip *old, PsxClip *clip)
{
  AnimDoc *doc = anim_library_get_clip (writer->library, index);
  g_autoptr (GArray) changes = anim_library_match_events (writer->library, index);
  g_autoptr (GHashTable) vacant = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < changes->len; i++)
    {
      const AnimEventChange *change = &g_array_index (changes, AnimEventChange, i);
      PsxEvent event =
          change->before >= 0 ? g_array_index (old->events, PsxEvent, change->before) : (PsxEvent){ 0 };

      if (change->is_gone)
        g_hash_table_insert (vacant, place_of (&event), (gpointer) event.text);
      if (change->is_gone || (change->before < 0 && !parse_marker (writer, clip, change->text, &event)))
        continue;
      event.frame = frame_of (doc, change->time);
      if (fabs (remainder (anim_time_to_frames (change->time, PSX_RATE), 1)) > 1e-4)
        anim_clip_writer_note (writer, _ ("The marker “%s” in “%s” is between frames, so it moves to frame %d"),
                               change->text, clip->name, event.frame);
      if (change->before < 0)
        g_hash_table_steal_extended (vacant, place_of (&event), NULL, (gpointer *) &event.text);
      g_array_append_val (clip->events, event);
    }
}

PsxClip *
psx_clip_new_edited (AnimClipWriter *writer, int index)
{
  const PsxClip *old = ((PsxFile *) writer->library->source->own)->clips->pdata[index];
  AnimDoc *now = anim_library_get_clip (writer->library, index);
  AnimDoc *before = anim_library_get_info (writer->library, index)->doc;
  PsxClip *clip = psx_clip_new (old->is_cutscene);

  clip->name = old->name;
  clip->text = old->text;
  clip->duration = anim_time_compare (now->end, before->end) == 0
                       ? old->duration
                       : frame_of (now, anim_clip_get_last_time (now));
  if (anim_time_compare (now->start, before->start) != 0)
    anim_clip_writer_note (
        writer, _ ("The start of the range of “%s” is not written, since a PSX clip always plays from frame 0"),
        clip->name);
  add_tracks (writer, index, old, clip);
  add_events (writer, index, old, clip);
  psx_clip_sort (clip);
  return clip;
}

static void
add_motion_track (AnimClipWriter *writer, PsxClip *clip, int type, AnimCurve *curve)
{
  if (!curve)
    return;

  PsxTrack *track = psx_clip_add_track (clip, type);
  g_autofree char *what = g_strdup_printf (_ ("%s of “%s”"), _ (psx_type_get (type)->title), clip->name);

  track->object = clip->name;
  psx_track_set_curve (track, NULL, curve, 0, clip->duration, writer, what);
  /* To a camera that looks along Z, a turn about Z is anticlockwise. */
  for (guint i = 0; type == PSX_OBJECT_ROTATION && i < track->keys->len; i++)
    {
      double *angles = g_array_index (track->keys, PsxKey, i).value;

      angles[2] = angles[0];
      angles[0] = 0;
    }
}

PsxClip *
psx_clip_new_from_motion (AnimClipWriter *writer, const AnimMotion *motion)
{
  PsxClip *clip = psx_clip_new (FALSE);

  clip->name = psx_clip_keep (clip, motion->name);
  clip->duration = MAX (anim_time_to_frame (motion->length, PSX_RATE), 1);
  add_motion_track (writer, clip, PSX_OBJECT_POSITION, motion->position);
  add_motion_track (writer, clip, PSX_OBJECT_ROTATION, motion->turn);
  add_motion_track (writer, clip, PSX_OBJECT_ACTIVE, motion->visible);
  if (motion->scale)
    anim_clip_writer_note (writer, _ ("The scale of “%s” is left out, since PSX clips have none"), clip->name);
  if (psx_name_measure (clip->name) > PSX_MAX_NAME)
    anim_clip_writer_note (writer, _ ("The game cuts the name “%s” to %d characters"), clip->name,
                           PSX_MAX_NAME);
  if (clip->duration > PSX_MAX_FRAME)
    anim_clip_writer_note (writer, _ ("“%s” lasts %d frames, and the game plays at most %d"), clip->name,
                           clip->duration, PSX_MAX_FRAME);
  return clip;
}
