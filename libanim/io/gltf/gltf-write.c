/* Writing edited clips back. */
#include "io/gltf/gltf-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const AnimGltf *gltf;
  AnimClipWriter *writer;
  AnimGltfEdit *edit;
  GHashTable *nodes; /* the rig's AnimNode to the file's AnimGltfNode */
} Writing;

/* A cycle on a last key goes on to the end of the range. */
static AnimTime
find_last_key (AnimClipSource *source, AnimDoc *clip)
{
  g_autoptr (GArray) curves = anim_clip_list_curves (source, clip);
  AnimTime last = anim_clip_time_from_file (clip, ANIM_TIME_ZERO);

  for (guint i = 0; i < curves->len; i++)
    {
      AnimCurve *curve = g_array_index (curves, AnimClipCurve, i).curve;
      const AnimKeyHead *head = &curve->keys[curve->n_keys - 1].head;

      if (anim_time_compare (head->time, last) > 0)
        last = head->time;
      if (head->run_length > 0 && anim_time_compare (anim_clip_get_last_time (clip), last) > 0)
        last = anim_clip_get_last_time (clip);
    }
  return last;
}

AnimTime
anim_gltf_find_end (AnimLibrary *library, int clip)
{
  AnimDoc *before = anim_library_get_info (library, clip)->doc;
  AnimTime end = anim_clip_get_last_time (before);
  AnimTime last = find_last_key (library->source, anim_library_get_clip (library, clip));
  gboolean has_unread_keys = anim_time_compare (find_last_key (library->source, before), end) < 0;

  return anim_clip_time_to_file (before, has_unread_keys && anim_time_compare (end, last) > 0 ? end : last);
}

/* One for each channel of the property, where a morph target without keys stays at rest. NULL if none has any.
 */
static GPtrArray *
list_curves (AnimDoc *clip, const AnimNode *node, const char *property)
{
  g_autoptr (GPtrArray) curves = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_curve_unref);
  AnimLayer *layer = anim_doc_get_layer (clip, ANIM_NODE_ID (node->index));
  AnimCurve *keyed = NULL;

  for (int i = 0; !keyed && i < (int) node->channels->len; i++)
    if (anim_node_get_channel (node, i)->property == property)
      keyed = layer->params[ANIM_CHANNEL_PARAM (i)].curve;
  for (int i = 0; keyed && i < (int) node->channels->len; i++)
    {
      const AnimChannel *channel = anim_node_get_channel (node, i);
      AnimCurve *curve = layer->params[ANIM_CHANNEL_PARAM (i)].curve;
      AnimCurveKey rest = { { keyed->keys[0].head.time, { ANIM_SEGMENT_HOLD } },
                            { { *anim_node_get_rest (node, channel->slot) } } };

      if (channel->property == property)
        g_ptr_array_add (curves, (gpointer) (curve ? anim_curve_ref (curve) : anim_curve_new (1, 0, &rest, 1)));
    }
  return keyed ? g_steal_pointer (&curves) : NULL;
}

/* In a pack, other files can give the node other channels. */
static gboolean
has_place (const AnimGltfNode *own, const AnimChannel *channel)
{
  if (channel->slot >= ANIM_SLOT_WEIGHTS)
    return channel->width == own->n_weights;
  return channel->is_rotation || channel->slot == ANIM_SLOT_SCALE
         || g_str_equal (channel->property, "translation");
}

static void
write_property (const Writing *writing, int clip, const AnimClipChange *change)
{
  AnimClipWriter *writer = writing->writer;
  AnimDoc *doc = anim_library_get_clip (writer->library, clip);
  const AnimChannel *channel = anim_node_get_channel (change->node, change->channel);
  const AnimGltfNode *own = g_hash_table_lookup (writing->nodes, change->node);
  g_autofree char *what = anim_clip_dup_channel_name (writer->library, clip, change->node, change->channel);

  if (!own || !has_place (own, channel))
    {
      anim_clip_writer_note (writer, _ ("%s is left out, as “%s” has no place for it"), what,
                             writing->gltf->name);
      return;
    }

  g_autoptr (GPtrArray) curves = list_curves (doc, change->node, channel->property);
  AnimGltfPlace place = { doc->rate, anim_clip_time_from_file (doc, ANIM_TIME_ZERO),
                          anim_clip_get_last_time (doc), .what = what };
  g_autoptr (AnimGltfSampler) sampler = curves ? anim_gltf_sampler_new (writer, curves, &place) : NULL;

  if (anim_gltf_edit_set_channel (writing->edit, (int) (own - anim_gltf_get_node (writing->gltf, 0)),
                                  channel->property, sampler))
    anim_clip_writer_note (writer, _ ("%s had a second channel, which is gone"), what);
}

static void
note_range (AnimClipWriter *writer, int clip)
{
  AnimDoc *doc = anim_library_get_clip (writer->library, clip);
  AnimTime end = anim_clip_time_from_file (doc, anim_gltf_find_end (writer->library, clip));
  AnimTime last = anim_clip_get_last_time (doc);

  if (anim_clip_time_to_file (doc, doc->start).num != 0
      || (anim_time_compare (last, end) != 0
          && anim_time_compare (last, find_last_key (writer->library->source, doc)) != 0))
    anim_clip_writer_note (writer,
                           _ ("The range of “%s” is left out: a glTF clip runs from frame 0 to its last key"),
                           anim_library_get_info (writer->library, clip)->name);
}

/* Gives whether anything changed. */
static gboolean
write_clip (const Writing *writing, const AnimGltfClip *clip)
{
  g_autoptr (GArray) changes = anim_clip_writer_list_changes (writing->writer, clip->clip);

  note_range (writing->writer, clip->clip);
  if (changes->len == 0)
    return FALSE;
  anim_gltf_edit_begin (writing->edit, clip->animation);
  for (guint i = 0; i < changes->len; i++)
    {
      const AnimClipChange *change = &g_array_index (changes, AnimClipChange, i);

      if (i == 0 || change[-1].node != change->node
          || anim_node_get_channel (change->node, change[-1].channel)->property
                 != anim_node_get_channel (change->node, change->channel)->property)
        write_property (writing, clip->clip, change);
    }
  if (!anim_gltf_edit_end (writing->edit))
    anim_clip_writer_note (writing->writer, _ ("“%s” has no keys left, so the clip is gone"),
                           anim_library_get_info (writing->writer->library, clip->clip)->name);
  return TRUE;
}

void
anim_gltf_write (const AnimGltf *gltf, AnimClipWriter *writer)
{
  g_autoptr (AnimGltfEdit) edit = anim_gltf_edit_new (gltf);
  g_autoptr (GHashTable) nodes = g_hash_table_new (NULL, NULL);
  gboolean changed = FALSE;

  for (guint i = 0; i < gltf->nodes->len; i++)
    g_hash_table_insert (nodes,
                         anim_rig_get_node (writer->library->source->rig, anim_gltf_get_node (gltf, i)->bound),
                         anim_gltf_get_node (gltf, i));
  for (guint i = 0; i < gltf->clips->len; i++)
    if (anim_library_clip_is_edited (writer->library, g_array_index (gltf->clips, AnimGltfClip, i).clip))
      changed |=
          write_clip (&(Writing){ gltf, writer, edit, nodes }, &g_array_index (gltf->clips, AnimGltfClip, i));

  g_autoptr (GBytes) bytes =
      changed ? anim_gltf_edit_finish (edit, anim_library_get_clip (writer->library, 0)->rate) : NULL;

  if (bytes)
    anim_clip_writer_put (writer, gltf->name, bytes);
}
