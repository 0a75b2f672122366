#include "io/clips/clip-reader.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#define MOST_WARNINGS 100

typedef struct
{
  int node, channel, n_stored;
  guint n_keys;
  AnimCurveKey *keys; /* an array would take up to twice the room */
} Curve;

void
anim_clip_reader_warn (AnimClipReader *reader, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = anim_text_format_line (format, arguments);
  va_end (arguments);

  if (reader->warnings->len >= MOST_WARNINGS)
    reader->n_untold++;
  else if (!g_ptr_array_find_with_equal_func (reader->warnings, line, g_str_equal, NULL))
    g_ptr_array_add (reader->warnings, g_steal_pointer (&line));
}

static void
curve_clear (gpointer curve)
{
  g_clear_pointer (&((Curve *) curve)->keys, g_free);
}

static void
draft_free (gpointer data)
{
  AnimClipDraft *clip = data;

  g_free (clip->info.name);
  g_array_unref (clip->curves);
  g_array_unref (clip->events);
  g_free (clip);
}

AnimClipDraft *
anim_clip_reader_add_clip (AnimClipReader *reader, const char *name, AnimRate rate, GError **error)
{
  if (reader->drafts->len >= ANIM_MAX_CLIPS)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("It has more than the limit of %d clips"), ANIM_MAX_CLIPS);
      return NULL;
    }

  AnimClipDraft *clip = g_new (AnimClipDraft, 1);

  *clip = (AnimClipDraft){ { anim_text_make_name (name), .after = ANIM_AFTER_HOLD, .reset = -1 },
                           rate,
                           ANIM_TIME_ZERO,
                           ANIM_TIME_ZERO,
                           g_array_new (FALSE, FALSE, sizeof (Curve)),
                           anim_markers_new () };
  g_array_set_clear_func (clip->curves, curve_clear);
  g_ptr_array_add (reader->drafts, clip);
  return clip;
}

gboolean
anim_clip_reader_check_keys (AnimClipReader *reader, gsize count, GError **error)
{
  return count <= ANIM_MAX_CLIP_KEYS - reader->n_keys
         || anim_fail (error, ANIM_ERROR_LIMIT, _ ("It has more than the limit of %d keys"),
                       ANIM_MAX_CLIP_KEYS);
}

gboolean
anim_clip_reader_add_curve (AnimClipReader *reader, AnimClipDraft *clip, int node, int channel, GArray *keys,
                            int n_stored, GError **error)
{
  if (!anim_clip_reader_check_keys (reader, MAX (keys->len, 1), error))
    return FALSE;
  reader->n_keys += MAX (keys->len, 1);

  Curve curve = { node, channel, n_stored, keys->len,
                  g_memdup2 (keys->data, keys->len * sizeof (AnimCurveKey)) };

  g_array_append_val (clip->curves, curve);
  return TRUE;
}

gboolean
anim_clip_reader_add_event (AnimClipReader *reader, AnimClipDraft *clip, AnimTime time, const char *text,
                            GError **error)
{
  if (++reader->n_events > ANIM_MAX_CLIP_EVENTS)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("It has more than the limit of %d events"),
                      ANIM_MAX_CLIP_EVENTS);
  g_array_append_vals (clip->events, &(AnimMarker){ time, g_strdup (text) }, 1);
  return TRUE;
}

static void
widen (AnimTime *ends, AnimTime time)
{
  if (anim_time_compare (time, ends[0]) < 0)
    ends[0] = time;
  if (anim_time_compare (time, ends[1]) > 0)
    ends[1] = time;
}

static gboolean
find_first_number (const AnimClipDraft *clip, int *out_number, GError **error)
{
  AnimTime ends[] = { ANIM_TIME_ZERO, ANIM_TIME_ZERO };

  widen (ends, clip->start);
  widen (ends, clip->last);
  for (guint i = 0; i < clip->events->len; i++)
    widen (ends, g_array_index (clip->events, AnimMarker, i).time);
  for (guint c = 0; c < clip->curves->len; c++)
    for (guint i = 0; i < g_array_index (clip->curves, Curve, c).n_keys; i++)
      widen (ends, g_array_index (clip->curves, Curve, c).keys[i].head.time);

  double first = floor (anim_time_to_frames (ends[0], clip->rate));

  *out_number = (int) fmax (first, -ANIM_MAX_FRAME);
  if (anim_time_to_frames (ends[1], clip->rate) - first >= ANIM_MAX_FRAME
      || anim_time_to_seconds (clip->last) - anim_time_to_seconds (clip->start) > ANIM_MAX_MEDIA_SECONDS)
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("The clip “%s” is longer than the limit of %d frames or 24 hours"), clip->info.name,
                      ANIM_MAX_FRAME);
  return TRUE;
}

static void
set_curve (AnimDoc *doc, AnimLayerDraft *layer, Curve *curve, GHashTable *stored_keys)
{
  int param = ANIM_CHANNEL_PARAM (curve->channel);

  for (guint i = 0; i < curve->n_keys; i++)
    curve->keys[i].head.time = anim_clip_time_from_file (doc, curve->keys[i].head.time);
  g_hash_table_remove (stored_keys, layer->params[param].curve);
  anim_layer_draft_take_curve (layer, param,
                               anim_curve_new (anim_kind_get_param (layer->kind, param)->n_components, 0,
                                               curve->keys, (int) curve->n_keys));
  if (layer->params[param].curve && curve->n_stored != layer->params[param].curve->n_keys)
    g_hash_table_insert (stored_keys, (gpointer) layer->params[param].curve, GINT_TO_POINTER (curve->n_stored));
  curve_clear (curve);
}

/* Its nodes are listed from the top in the rig's order. */
static gboolean
add_nodes (AnimClipSource *source, AnimDocDraft *doc, AnimClipDraft *clip, GHashTable *stored_keys,
           gsize *inout_slots, GError **error)
{
  g_autofree AnimLayerDraft **layers = g_new0 (AnimLayerDraft *, source->rig->nodes->len);
  AnimLayerDraft *root = anim_layer_draft_new_from (doc->root);

  for (guint i = 0; i < clip->curves->len && *inout_slots <= ANIM_MAX_CLIP_SLOTS; i++)
    {
      Curve *curve = &g_array_index (clip->curves, Curve, i);

      if (!layers[curve->node])
        {
          layers[curve->node] = anim_clip_source_new_layer (source, curve->node);
          *inout_slots += (gsize) anim_kind_count_params (layers[curve->node]->kind);
        }
      set_curve (doc, layers[curve->node], curve, stored_keys);
    }
  for (guint i = source->rig->order->len; i-- > 0;)
    if (layers[g_array_index (source->rig->order, int, i)])
      anim_layer_draft_take_child (
          root, -1, anim_layer_draft_freeze (layers[g_array_index (source->rig->order, int, i)]));
  anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (root));
  return *inout_slots <= ANIM_MAX_CLIP_SLOTS
         || anim_fail (error, ANIM_ERROR_LIMIT, _ ("Its clips have more than the limit of %d channels in all"),
                       ANIM_MAX_CLIP_SLOTS);
}

static gboolean
finish_clip (AnimClipSourceDraft *source, AnimClipDraft *clip, gsize *inout_slots, GError **error)
{
  AnimDocDraft *doc = anim_doc_draft_new (1, 1, clip->rate);
  AnimClipInfo info = clip->info;

  info.name = g_strdup (info.name);
  info.doc = doc;
  info.stored_keys = g_hash_table_new (NULL, NULL);
  g_array_append_val (source->clips, info);
  doc->is_clip = TRUE;
  doc->last_id = ANIM_NODE_ID (source->rig->nodes->len);
  if (!find_first_number (clip, &doc->first_number, error))
    return FALSE;
  doc->start = anim_clip_time_from_file (doc, clip->start);
  anim_clip_draft_set_last_time (doc, anim_clip_time_from_file (doc, clip->last));
  anim_clip_draft_add_events (doc, clip->events);
  return add_nodes (source, doc, clip, info.stored_keys, inout_slots, error);
}

/* Consumes source. */
static AnimClipSource *
read_source (AnimClipSourceDraft *source, GPtrArray *kept, gboolean only_kept, GPtrArray *warnings,
             GError **error)
{
  g_autoptr (AnimClipSource) own = source;
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) drafts = g_ptr_array_new_with_free_func (draft_free);
  AnimClipReader reader = { source, FALSE, kept, only_kept, lines, drafts };
  gsize n_slots = 0;

  if (!source->format->read (&reader, error) || !anim_clip_source_draft_finish_rig (source, error))
    return NULL;
  /* The images of other scenes stay with the shot. */
  for (guint i = 0; source->scene && kept && i < kept->len; i++)
    if (!anim_clip_source_get_file (source, ((AnimSourceFile *) kept->pdata[i])->name))
      anim_clip_source_draft_add_file (source, ((AnimSourceFile *) kept->pdata[i])->name,
                                       ((AnimSourceFile *) kept->pdata[i])->bytes);
  for (guint i = 0; i < drafts->len; i++)
    if (!finish_clip (source, drafts->pdata[i], &n_slots, error))
      return NULL;
  if (reader.n_untold > 0)
    g_ptr_array_add (lines, g_strdup_printf (ngettext ("There is %d more warning", "There are %d more warnings",
                                                       (gulong) reader.n_untold),
                                             reader.n_untold));
  if (warnings)
    g_ptr_array_extend_and_steal (warnings, g_steal_pointer (&lines));
  return g_steal_pointer (&own);
}

AnimClipSource *
anim_clip_source_read (const AnimClipFormat *format, const char *path, GPtrArray *warnings, GError **error)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *main = format->locate ? NULL : g_path_get_basename (whole);
  g_autofree char *folder = format->locate ? format->locate (whole, &main, error) : g_path_get_dirname (whole);

  return folder ? read_source (anim_clip_source_draft_new (format, folder, main), NULL, FALSE, warnings, error)
                : NULL;
}

static AnimClipSourceDraft *
draft_like (AnimClipSource *kept, const AnimClipOptions *options)
{
  AnimClipSourceDraft *source = anim_clip_source_draft_new (kept->format, kept->folder, kept->main);

  source->options = *options;
  return source;
}

AnimClipSource *
anim_clip_source_read_kept (AnimClipSource *kept, const AnimClipOptions *options, GPtrArray *warnings,
                            GError **error)
{
  return read_source (draft_like (kept, options), kept->files, TRUE, warnings, error);
}

AnimClipSource *
anim_clip_source_read_scene (AnimClipSource *kept, GPtrArray *files, int scene, GPtrArray *warnings,
                             GError **error)
{
  AnimClipSourceDraft *source = draft_like (kept, &kept->options);

  source->options.scene = scene;
  source->unedited = g_ptr_array_ref (kept->unedited ? kept->unedited : kept->files);
  return read_source (source, files, FALSE, warnings, error);
}
