/* Writes the edits to a scene's clips. */
#include "io/css-values.h"
#include "io/fmtion/fmtion-writer.h"

#include <glib/gi18n-lib.h>

/* The page's animations have no list of tracks, so one gets a clock, keys and a write in the page's graph. */
static void
add_page_nodes (FmtionWriter *writer, const FmtionTrack *track, const FmtionKeys *keys, FmtionTarget target)
{
  const AnimLiteral *root = &writer->file->tree->root;
  const AnimLiteral *was = track ? track->places[0].item : NULL;
  const AnimLiteral *unit =
      anim_literal_get (anim_literal_get (was, "params") ? anim_literal_get (was, "params") : was, "cssUnit");
  const char *end = track && track->places[1].item ? anim_literal_text (track->places[1].item, "") : "";
  gboolean is_colour = keys->values == FMTION_COLOURS;
  double seconds =
      fmax (anim_time_to_seconds (keys->curve->keys[keys->curve->n_keys - 1].head.time), FMTION_MS);
  g_autofree char *clock = fmtion_dup_text (fmtion_make_id (writer, "clock"));
  g_autofree char *shaper = fmtion_dup_text (fmtion_make_id (writer, target.property));
  g_autofree char *write = fmtion_dup_text (fmtion_make_id (writer, "write"));
  g_autofree char *duration = fmtion_dup_value ((AnimValue){ { seconds / FMTION_MS } }, FMTION_NUMBERS, NULL);
  g_autofree char *frames = fmtion_dup_keys (writer, keys, (FmtionTiming){ 0, seconds }, TRUE);
  g_autofree char *selector = fmtion_dup_text (target.name);
  g_autofree char *property = fmtion_dup_text (target.property);
  const char *own = end + strspn (end, "+-.0123456789");
  const char *implied = anim_css_to_degrees (1, own) == 1 ? own : "deg";
  g_autofree char *suffix = fmtion_dup_text (anim_literal_text (unit, is_colour ? "" : implied));
  char *nodes[] = {
    g_strdup_printf ("{\"id\": %s, \"type\": \"timeInput\", \"params\": {\"duration\": %s}}", clock, duration),
    g_strdup_printf (
        "{\"id\": %s, \"type\": \"%s\", \"params\": {\"keyframes\": %s}, \"connections\": {\"progress\": "
        "{\"nodeId\": %s, \"port\": \"progress\"}}}",
        shaper, is_colour ? "colorKeyframe" : "keyframe", frames, clock),
    g_strdup_printf (
        "{\"id\": %s, \"type\": \"domPropertyWrite\", \"params\": {\"selector\": %s, \"propertyName\": %s, "
        "\"cssUnit\": %s}, \"connections\": {\"value\": {\"nodeId\": %s, \"port\": \"%s\"}}}",
        write, selector, property, suffix, shaper, is_colour ? "color" : "value"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (nodes); i++)
    {
      fmtion_append (writer, root, "nodes", nodes[i]);
      g_free (nodes[i]);
    }
}

/* A bone that the clip has no track for gathers its new members in unlisted. */
static void
add_bone_keys (FmtionWriter *writer, const FmtionClip *clip, const AnimNode *bone, const char *property,
               const FmtionKeys *keys, GString *unlisted)
{
  const AnimLiteral *item = g_hash_table_lookup (clip->bones, GINT_TO_POINTER (bone->index));
  g_autofree char *frames = fmtion_dup_keys (writer, keys, (FmtionTiming){ 0, FMTION_MS }, FALSE);

  if (item)
    anim_patch_set_member (writer->patch, item, property, frames);
  else
    g_string_append_printf (unlisted, ", \"%s\": %s", property, frames);
}

static const char *
find_object_id (const FmtionWriter *writer, const AnimNode *node)
{
  for (guint i = 0; i < writer->file->objects->len; i++)
    if (((FmtionObject *) writer->file->objects->pdata[i])->node == node->index)
      return ((FmtionObject *) writer->file->objects->pdata[i])->id;
  return node->name;
}

static void
write_change (FmtionWriter *writer, int index, const AnimClipChange *change, GString *unlisted)
{
  const FmtionClip *clip = writer->file->clips->pdata[index];
  const AnimChannel *channel = anim_node_get_channel (change->node, change->channel);
  const FmtionTrack *track =
      g_hash_table_lookup (clip->tracks, anim_channel_key (change->node->index, change->channel));
  g_autofree char *what =
      anim_clip_dup_channel_name (writer->clips->library, index, change->node, change->channel);
  FmtionValues plain = channel->is_switch ? FMTION_SWITCHES : FMTION_NUMBERS;
  FmtionKeys keys = { channel->is_colour ? FMTION_COLOURS : plain, change->now, NULL, what };
  g_autoptr (AnimCurve) fitted = fmtion_fit_curve (writer, &keys, &(AnimWay){ ANIM_SEGMENT_LINEAR }, FALSE);
  FmtionTarget target = { find_object_id (writer, change->node), channel->property };
  gboolean is_bone = change->node->figure == ANIM_FIGURE_JOINT;

  keys.curve = fitted;
  if (!is_bone && !clip->is_of_page && (clip->fields || writer->file->scene))
    fmtion_write_track (writer, track, &keys, clip->fields ? clip->fields : writer->file->scene,
                        clip->fields ? "objectTracks" : "tracks", target);
  else if (fmtion_rewrite_track (writer, track, &keys))
    return;
  else if (is_bone)
    add_bone_keys (writer, clip, change->node, channel->property, &keys, unlisted);
  else
    add_page_nodes (writer, track, &keys, target);
}

static void
write_clip (FmtionWriter *writer, int index)
{
  const FmtionClip *clip = writer->file->clips->pdata[index];
  AnimLibrary *library = writer->clips->library;
  AnimTime length = anim_clip_get_length (anim_library_get_clip (library, index));
  g_autoptr (GArray) changes = anim_clip_writer_list_changes (writer->clips, index);
  g_autoptr (GString) unlisted = g_string_new (NULL);

  for (guint i = 0; i < changes->len; i++)
    {
      const AnimClipChange *change = &g_array_index (changes, AnimClipChange, i);

      write_change (writer, index, change, unlisted);
      if (unlisted->len == 0 || (i + 1 < changes->len && change[1].node == change->node))
        continue;

      g_autofree char *name = fmtion_dup_text (change->node->name);
      g_autofree char *item = g_strdup_printf ("{\"boneName\": %s%s}", name, unlisted->str);

      fmtion_append (writer, clip->fields, "boneTracks", item);
      g_string_truncate (unlisted, 0);
    }
  /* Without a duration, it would end at its last key. */
  if (clip->fields
      && (!anim_literal_get (clip->fields, "duration")
          || anim_time_compare (length, anim_clip_get_length (anim_library_get_info (library, index)->doc))
                 != 0))
    fmtion_set_value (writer->patch, clip->fields, "duration", fmtion_to_ms (length), FMTION_NUMBERS);
  if (anim_library_events_are_edited (library, index))
    fmtion_note (writer, _ ("The format has no events, so the markers of “%s” are left out"),
                 anim_library_get_info (library, index)->name);
}

void
fmtion_write_clips (FmtionWriter *writer)
{
  for (int i = 0; i < anim_library_count_clips (writer->clips->library); i++)
    if (anim_library_clip_is_edited (writer->clips->library, i))
      write_clip (writer, i);
}
