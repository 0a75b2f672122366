/* What is wrong with a file, as it would be written now. */
#include "io/bedrock/bedrock-private.h"

void
bedrock_add_fault (GArray *faults, AnimBedrockFaultKind kind, AnimSpot spot)
{
  g_array_append_vals (faults, &(AnimBedrockFault){ kind, spot }, 1);
}

static gboolean
starts_early (GArray *keys)
{
  const BedrockKey *first = keys->len > 0 ? (BedrockKey *) keys->data : NULL;

  return first && first->time.num < 0;
}

static void
list_channel_faults (GArray *faults, const BedrockChannel *channel, AnimLibrary *library, int clip)
{
  AnimDoc *doc = anim_library_get_clip (library, clip);
  AnimCurve *curve = anim_clip_get_curve (doc, channel->node, channel->channel);
  gboolean is_edited = !anim_curve_equal (
      curve, anim_clip_get_curve (anim_library_get_info (library, clip)->doc, channel->node, channel->channel));
  g_autoptr (GArray) edited = is_edited && curve ? bedrock_keys_from_curve (curve, doc, channel) : NULL;
  GArray *keys = is_edited ? edited : channel->keys;
  const BedrockKey *molang = keys && !channel->is_replaced ? bedrock_find_molang (keys) : NULL;
  AnimSpot spot = { clip, channel->node, channel->channel, -1 };

  if (channel->is_replaced && !is_edited)
    bedrock_add_fault (faults, ANIM_BEDROCK_TWO_CHANNELS, spot);
  if ((channel->has_bad_keys && !is_edited) || (keys && starts_early (keys)))
    bedrock_add_fault (faults, ANIM_BEDROCK_BAD_KEYS, spot);
  if (!molang)
    return;
  spot.frame = anim_doc_frame_of (doc, anim_clip_time_from_file (doc, molang->time));
  bedrock_add_fault (faults, ANIM_BEDROCK_MOLANG, spot);
}

GArray *
anim_bedrock_list_faults (const AnimBedrock *file, AnimLibrary *library)
{
  GArray *faults = g_array_new (FALSE, FALSE, sizeof (AnimBedrockFault));

  for (int i = 0; i < (int) file->clips->len; i++)
    {
      const BedrockClip *clip = &g_array_index (file->clips, BedrockClip, i);
      AnimDoc *doc = anim_library_get_clip (library, file->first_clip + i);
      AnimTime time;

      g_array_append_vals (faults, clip->faults->data, clip->faults->len);
      for (guint c = 0; c < clip->channels->len; c++)
        {
          const BedrockChannel *channel = &g_array_index (clip->channels, BedrockChannel, c);

          if (channel->is_replaced || channel->has_bad_keys || bedrock_find_molang (channel->keys)
              || starts_early (channel->keys))
            list_channel_faults (faults, channel, library, file->first_clip + i);
        }
      if (bedrock_find_event (clip, doc, &time))
        bedrock_add_fault (faults, ANIM_BEDROCK_EFFECTS,
                           (AnimSpot){ file->first_clip + i, -1, -1, anim_doc_frame_of (doc, time) });
    }
  return faults;
}
