/* Reads animations as clips, whose nodes are bones and objects. */
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define USUAL_NODE_MS 1000

void
fmtion_clip_free (FmtionClip *clip)
{
  g_hash_table_unref (clip->tracks);
  g_hash_table_unref (clip->bones);
  g_free (clip);
}

int
fmtion_add_clip (FmtionReader *reader, const char *name, const AnimLiteral *fields)
{
  AnimClipDraft *draft =
      reader->error ? NULL
                    : anim_clip_reader_add_clip (reader->clips, name, reader->file->rate, &reader->error);

  if (!draft)
    return -1;

  FmtionClip clip = { fields, draft, g_hash_table_new (NULL, NULL), g_hash_table_new (NULL, NULL),
                      fmtion_find_skeleton (reader, fields) };

  draft->info.range_rule = ANIM_RANGE_END;
  g_ptr_array_add (reader->file->clips, g_memdup2 (&clip, sizeof clip));
  return (int) reader->file->clips->len - 1;
}

int
fmtion_add_to_clip (FmtionReader *reader, int clip, AnimNode *node, const char *property, FmtionTrack *track)
{
  if (reader->error || !node || !track)
    return -1;

  FmtionClip *own = reader->file->clips->pdata[clip];
  AnimCurve *curve = track->curve;
  AnimChannel wanted = { property,
                         -1,
                         curve->n_components,
                         ANIM_SLOT_NONE,
                         property,
                         .is_switch = track->values == FMTION_SWITCHES,
                         .is_colour = track->values == FMTION_COLOURS };
  int channel = anim_rig_provide_channel (reader->rig, node, wanted, &reader->error);
  g_autoptr (GArray) keys = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (AnimCurveKey)), curve->keys,
                                                 (guint) curve->n_keys);

  if (channel >= 0 && anim_node_get_channel (node, channel)->width != wanted.width)
    {
      fmtion_warn (reader, _ ("“%.80s” of “%.80s” is given values of another type, which are skipped"),
                   property, node->name);
      return -1;
    }
  if (channel < 0
      || !anim_clip_reader_add_curve (reader->clips, own->draft, node->index, channel, keys, curve->n_keys,
                                      &reader->error))
    return -1;
  track->earlier = g_hash_table_lookup (own->tracks, anim_channel_key (node->index, channel));
  g_hash_table_insert (own->tracks, anim_channel_key (node->index, channel), track);
  if (anim_time_compare (curve->keys[curve->n_keys - 1].head.time, own->draft->last) > 0)
    own->draft->last = curve->keys[curve->n_keys - 1].head.time;
  return channel;
}

/* So that any of them can be keyed in it. */
static void
add_all_bones (FmtionReader *reader, const FmtionClip *clip)
{
  const FmtionSkeleton *skeleton = reader->skeletons->pdata[clip->skeleton];
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  GHashTableIter iterator;
  gpointer bone = NULL;

  for (g_hash_table_iter_init (&iterator, skeleton->bones);
       !reader->error && g_hash_table_iter_next (&iterator, NULL, &bone);)
    anim_clip_reader_add_curve (reader->clips, clip->draft, ((AnimNode *) bone)->index, 0, none, 0,
                                &reader->error);
}

static void
read_bone_track (FmtionReader *reader, int index, const AnimLiteral *item)
{
  FmtionClip *clip = reader->file->clips->pdata[index];
  AnimNode *bone = fmtion_find_bone (reader, clip->skeleton, fmtion_text (reader, item, "boneName", ""));

  fmtion_report_others (reader, item, " id boneName x y rotation scaleX scaleY ");
  if (!bone)
    return;
  g_hash_table_insert (clip->bones, GINT_TO_POINTER (bone->index), (gpointer) item);
  for (int c = 0; c < (int) bone->channels->len; c++)
    {
      const char *property = anim_node_get_channel (bone, c)->property;
      const AnimLiteral *list = anim_literal_get (item, property);
      FmtionTrack *track = fmtion_read_keys (reader, list, FMTION_NUMBERS, (FmtionTiming){ 0, FMTION_MS });

      if (fmtion_add_to_clip (reader, index, bone, property, track) >= 0)
        track->places[0] = (FmtionPlace){ item, list };
    }
}

/* The channel is at rest at the object's own value. */
static void
link_channel (FmtionReader *reader, FmtionObject *object, int property, int channel)
{
  const FmtionProperty *own = &fmtion_properties[property];
  const AnimNode *node = anim_rig_get_node (reader->rig, object->node);
  AnimValue still = fmtion_get_still_value (reader, object, property);

  if (object->played >> property & 1)
    return;
  object->played |= 1U << property;
  memcpy (anim_node_get_rest (node, anim_node_get_channel (node, channel)->slot), still.v,
          (gsize) anim_node_get_channel (node, channel)->width * sizeof (double));
  anim_scene_draft_add_link (
      reader->scene, object->origin,
      (AnimSceneLink){ ANIM_LINK_CHANNEL, node->index, channel, .param = own->param, .factor = own->factor });
}

static void
read_object_track (FmtionReader *reader, int clip, FmtionPlace place)
{
  const char *id = fmtion_text (reader, place.item, "objectId", "");
  const char *name = fmtion_text (reader, place.item, "property", "");
  FmtionObject *named = fmtion_find_object (reader, id);
  int property = named ? fmtion_find_property (named->type, name) : -1;
  FmtionObject *object = fmtion_get_owner (named, property);

  if (property < 0 || property >= FMTION_WORD_PATH)
    {
      fmtion_warn (reader, _ ("A clip cannot move “%.80s” of “%.80s”, so that track is skipped"), name, id);
      return;
    }

  const FmtionProperty *own = &fmtion_properties[property];
  AnimNode *node = object->node < 0 ? fmtion_add_node (reader, fmtion_name (reader, object->fields, id))
                                    : anim_rig_get_node (reader->rig, object->node);
  FmtionTrack *track = fmtion_read_keys (reader, anim_literal_get (place.item, "keyframes"), own->values,
                                         (FmtionTiming){ 0, FMTION_MS });
  int channel = fmtion_add_to_clip (reader, clip, node, own->name, track);

  object->node = node ? node->index : -1;
  fmtion_report_others (reader, place.item, " id name objectId property keyframes ");
  if (channel < 0)
    return;
  track->places[0] = place;
  link_channel (reader, object, property, channel);
}

static void
read_clip (FmtionReader *reader, const AnimLiteral *fields, const char *id, double usual_ms)
{
  int index = fmtion_add_clip (reader, fmtion_name (reader, fields, *id ? id : "clip"), fields);

  if (index < 0)
    return;

  FmtionClip *clip = reader->file->clips->pdata[index];
  double duration = fmtion_number (reader, fields, "duration", usual_ms);

  if (clip->skeleton < 0 && reader->skeletons->len == 1
      && anim_literal_count (anim_literal_get (fields, "boneTracks")) > 0)
    clip->skeleton = 0;
  if (clip->skeleton >= 0)
    add_all_bones (reader, clip);
  for (FmtionItems each = fmtion_items (reader, fields, "boneTracks"); fmtion_next (reader, &each);)
    read_bone_track (reader, index, each.item);
  for (FmtionItems each = fmtion_items (reader, fields, "objectTracks"); fmtion_next (reader, &each);)
    read_object_track (reader, index, (FmtionPlace){ each.list, each.item });
  fmtion_report_others (reader, fields, " id clipId name duration loop skeletonId boneTracks objectTracks ");
  if (duration > 0)
    clip->draft->last = fmtion_time (reader->file, duration * FMTION_MS);
  clip->draft->info.after = fmtion_switch (reader, fields, "loop", FALSE) ? ANIM_AFTER_LOOP : ANIM_AFTER_HOLD;
  if (!g_hash_table_contains (reader->clip_ids, id))
    g_hash_table_insert (reader->clip_ids, (gpointer) id, GINT_TO_POINTER (index + 1));
}

void
fmtion_read_clips (FmtionReader *reader)
{
  const AnimLiteral *scene = reader->file->scene;

  for (FmtionItems each = fmtion_items (reader, scene, "animations"); fmtion_next (reader, &each);)
    read_clip (reader, each.item, fmtion_text (reader, each.item, "id", ""), 0);
  for (FmtionItems each = fmtion_items (reader, anim_literal_get (scene, "graph"), "nodes");
       fmtion_next (reader, &each);)
    {
      const AnimLiteral *params = fmtion_get_node_params (each.item, "animationClip");

      if (params)
        read_clip (reader, params,
                   fmtion_text (reader, params, "clipId", fmtion_text (reader, each.item, "id", "")),
                   USUAL_NODE_MS);
    }
}
