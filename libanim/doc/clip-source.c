#include "doc/clip-source.h"

#include "base/identity.h"
#include "base/text.h"
#include "doc/scene.h"

#include <glib/gi18n-lib.h>

/* Within an event, in place of the separator. */
#define ESCAPED_SEPARATOR " ¦ "

const AnimParamSpec anim_clip_options[] = {
  [ANIM_CLIP_AUTHORED] = { "authored", N_ ("Take the author’s tracks, without constraints and IK"),
                           ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },
  [ANIM_CLIP_SAMPLES] = { "baked-samples", N_ ("Take the baked samples where they differ from the keys"),
                          ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },
  [ANIM_CLIP_GTE_SCALE] = { "gte-scale", N_ ("GTE scaling of the scene"), ANIM_PARAM_NUMBER, 0, 1, 100, 0.001,
                            1e6 },
  [ANIM_CLIP_CENTRED] = { "centre-origins", N_ ("Centre rectangles, images and text on their positions"),
                          ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },
};

const AnimKind anim_kind_node = {
  .name = "node",
  .title = N_ ("Node"),
  .icon = "node",
  .family = &anim_kind_node,
  .stands_apart = TRUE,
  .lists_params = TRUE,
  .unused_params = ANIM_UNUSED_BY_MASKS | ANIM_PARAM_BIT (ANIM_PARAM_VISIBLE)
                   | ANIM_PARAM_BIT (ANIM_PARAM_OPACITY) | ANIM_PARAM_BIT (ANIM_PARAM_OFFSET),
};

static AnimClipOptions
usual_options (void)
{
  AnimClipOptions options = { 0 };

  for (int i = 0; i < ANIM_N_CLIP_OPTIONS; i++)
    options.values[i] = anim_clip_options[i].initial;
  return options;
}

static AnimParamSpec
describe_channel (const AnimChannel *channel)
{
  g_autofree char *property = anim_text_make_name (channel->property);
  g_autofree char *name =
      channel->component < 0 ? g_strdup (property) : g_strdup_printf ("%s[%d]", property, channel->component);

  if (channel->is_colour)
    return (AnimParamSpec){ g_intern_string (name),
                            g_intern_string (channel->title),
                            ANIM_PARAM_COLOUR,
                            ANIM_PARAM_KEYABLE,
                            4,
                            0,
                            0,
                            1 };
  return (AnimParamSpec){ g_intern_string (name),
                          g_intern_string (channel->title),
                          channel->is_switch ? ANIM_PARAM_SWITCH : ANIM_PARAM_NUMBER,
                          ANIM_PARAM_KEYABLE | (channel->is_rotation ? ANIM_PARAM_ROTATION : 0),
                          anim_channel_count_components (channel),
                          0,
                          channel->is_switch ? 0 : -FLT_MAX,
                          channel->is_switch ? 1 : FLT_MAX };
}

static const AnimKind *
provide_kind (const AnimNode *node)
{
  g_autofree AnimParamSpec *specs = g_new (AnimParamSpec, node->channels->len);

  for (int i = 0; i < (int) node->channels->len; i++)
    specs[i] = describe_channel (anim_node_get_channel (node, i));
  return anim_kind_provide (&anim_kind_node, specs, (int) node->channels->len);
}

AnimSourceFile *
anim_source_file_new (const char *name, GBytes *bytes)
{
  return g_memdup2 (&(AnimSourceFile){ g_strdup (name), g_bytes_ref (bytes) }, sizeof (AnimSourceFile));
}

void
anim_source_file_free (gpointer data)
{
  AnimSourceFile *file = data;

  g_free (file->name);
  g_bytes_unref (file->bytes);
  g_free (file);
}

static void
info_clear (gpointer data)
{
  AnimClipInfo *info = data;

  g_free (info->name);
  g_clear_pointer (&info->doc, anim_doc_unref);
  g_hash_table_unref (info->stored_keys);
}

AnimClipSourceDraft *
anim_clip_source_draft_new (const AnimClipFormat *format, const char *folder, const char *main)
{
  AnimClipSourceDraft *source = g_atomic_rc_box_new (AnimClipSourceDraft);

  *source = (AnimClipSourceDraft){ format,
                                   g_strdup (folder),
                                   g_strdup (main),
                                   g_ptr_array_new_with_free_func (anim_source_file_free),
                                   usual_options (),
                                   .rig = anim_rig_new (),
                                   .clips = g_array_new (FALSE, FALSE, sizeof (AnimClipInfo)),
                                   .serial = anim_serial_next () };
  g_array_set_clear_func (source->clips, info_clear);
  return source;
}

void
anim_clip_source_draft_add_file (AnimClipSourceDraft *source, const char *name, GBytes *bytes)
{
  g_ptr_array_add (source->files, anim_source_file_new (name, bytes));
}

gboolean
anim_clip_source_draft_finish_rig (AnimClipSourceDraft *source, GError **error)
{
  source->kinds = g_new (const AnimKind *, source->rig->nodes->len);
  for (guint i = 0; i < source->rig->nodes->len; i++)
    source->kinds[i] = provide_kind (source->rig->nodes->pdata[i]);
  return anim_rig_finish (source->rig, error);
}

AnimClipSource *
anim_clip_source_ref (AnimClipSource *source)
{
  return g_atomic_rc_box_acquire ((gpointer) source);
}

static void
source_clear (gpointer data)
{
  AnimClipSourceDraft *source = data;

  if (source->own && source->free_own)
    source->free_own (source->own);
  g_clear_pointer (&source->scene, anim_scene_free);
  g_array_unref (source->clips);
  g_free ((gpointer) source->kinds);
  anim_rig_free (source->rig);
  g_clear_pointer (&source->unedited, g_ptr_array_unref);
  g_ptr_array_unref (source->files);
  g_free (source->main);
  g_free (source->folder);
}

void
anim_clip_source_unref (AnimClipSource *source)
{
  g_atomic_rc_box_release_full ((gpointer) source, source_clear);
}

GBytes *
anim_clip_source_get_file (AnimClipSource *source, const char *name)
{
  for (guint i = 0; i < source->files->len; i++)
    if (g_str_equal (((AnimSourceFile *) source->files->pdata[i])->name, name))
      return ((AnimSourceFile *) source->files->pdata[i])->bytes;
  return NULL;
}

AnimLayerDraft *
anim_clip_source_new_layer (AnimClipSource *source, int node)
{
  const AnimNode *own = anim_rig_get_node (source->rig, node);
  AnimLayerDraft *layer = anim_layer_draft_new (source->kinds[node], ANIM_NODE_ID (node), own->name);

  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  for (int i = 0; i < (int) own->channels->len; i++)
    {
      const AnimChannel *channel = anim_node_get_channel (own, i);
      AnimValue rest = { 0 };

      memcpy (rest.v, anim_node_get_rest (own, channel->slot),
              (gsize) anim_channel_count_components (channel) * sizeof (double));
      anim_layer_draft_set_value (layer, ANIM_CHANNEL_PARAM (i), rest);
      if (channel->is_colour)
        {
          layer->mixes_in_oklab = TRUE;
          layer->usual_way.segment = ANIM_SEGMENT_LINEAR;
        }
    }
  return layer;
}

AnimCurve *
anim_clip_get_curve (AnimDoc *clip, int node, int channel)
{
  for (int i = 0; node >= 0 && channel >= 0 && i < anim_layer_count_children (clip->root); i++)
    if (anim_layer_get_child (clip->root, i)->id == ANIM_NODE_ID (node))
      return anim_layer_get_child (clip->root, i)->params[ANIM_CHANNEL_PARAM (channel)].curve;
  return NULL;
}

GArray *
anim_clip_list_curves (AnimClipSource *source, AnimDoc *clip)
{
  GArray *curves = g_array_new (FALSE, FALSE, sizeof (AnimClipCurve));

  for (int i = anim_layer_count_children (clip->root) - 1; i >= 0; i--)
    {
      AnimLayer *layer = anim_layer_get_child (clip->root, i);

      for (int channel = 0; channel < layer->kind->n_own_params; channel++)
        if (layer->params[ANIM_CHANNEL_PARAM (channel)].curve)
          g_array_append_vals (curves,
                               &(AnimClipCurve){ anim_rig_get_node (source->rig, ANIM_NODE_OF (layer)), channel,
                                                 layer->params[ANIM_CHANNEL_PARAM (channel)].curve },
                               1);
    }
  return curves;
}

AnimTime
anim_clip_find_last_key (AnimClipSource *source, AnimDoc *clip, AnimTime earliest)
{
  g_autoptr (GArray) curves = anim_clip_list_curves (source, clip);
  AnimTime last = earliest;

  for (guint i = 0; i < curves->len; i++)
    {
      AnimCurve *curve = g_array_index (curves, AnimClipCurve, i).curve;

      if (anim_time_compare (curve->keys[curve->n_keys - 1].head.time, last) > 0)
        last = curve->keys[curve->n_keys - 1].head.time;
    }
  return last;
}

int
anim_clip_info_count_keys (const AnimClipInfo *info, const AnimClipCurve *curve)
{
  int stored = GPOINTER_TO_INT (g_hash_table_lookup (info->stored_keys, curve->curve));

  return stored > 0 ? stored : curve->curve->n_keys;
}

AnimTime
anim_clip_get_last_time (AnimDoc *clip)
{
  AnimTime last = anim_time_add_frames (clip->end, -1, clip->rate);

  return anim_time_compare (last, clip->start) > 0 ? last : clip->start;
}

void
anim_clip_draft_set_last_time (AnimDocDraft *clip, AnimTime time)
{
  clip->end =
      anim_time_add_frames (anim_time_compare (time, clip->start) > 0 ? time : clip->start, 1, clip->rate);
}

static char *
dup_replaced (const char *text, const char *old, const char *new)
{
  GString *changed = g_string_new (text);

  g_string_replace (changed, old, new, 0);
  return g_string_free (changed, FALSE);
}

GArray *
anim_clip_list_events (AnimDoc *clip)
{
  GArray *events = anim_markers_new ();

  for (guint i = 0; i < clip->markers->len; i++)
    {
      const AnimMarker *marker = &g_array_index (clip->markers, AnimMarker, i);
      g_auto (GStrv) texts = g_strsplit (marker->name, ANIM_EVENT_SEPARATOR, -1);

      for (char **text = texts; *text; text++)
        g_array_append_vals (
            events,
            &(AnimMarker){ marker->time, dup_replaced (*text, ESCAPED_SEPARATOR, ANIM_EVENT_SEPARATOR) }, 1);
    }
  return events;
}

static int
compare_events (gconstpointer a, gconstpointer b)
{
  return anim_time_compare (((const AnimMarker *) a)->time, ((const AnimMarker *) b)->time);
}

void
anim_clip_draft_add_events (AnimDocDraft *clip, GArray *events)
{
  g_autoptr (GString) joined = g_string_new (NULL);

  g_array_sort (events, compare_events);
  for (guint i = 0; i < events->len; i++)
    {
      const AnimMarker *event = &g_array_index (events, AnimMarker, i);
      g_autofree char *escaped = dup_replaced (event->name, ANIM_EVENT_SEPARATOR, ESCAPED_SEPARATOR);

      g_string_append (joined, escaped);
      if (i + 1 < events->len && compare_events (event, event + 1) == 0)
        g_string_append (joined, ANIM_EVENT_SEPARATOR);
      else
        {
          anim_doc_draft_join_marker (clip, anim_clip_time_from_file (clip, event->time), joined->str);
          g_string_truncate (joined, 0);
        }
    }
}
