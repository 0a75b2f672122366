#include "doc/edit-shot.h"

#include "base/error.h"
#include "doc/edit-strips.h"
#include "doc/rig-layer.h"
#include "doc/shapes.h"
#include "doc/track.h"

#include <glib/gi18n-lib.h>

/* Makes the parameters that count frames last as long as before. */
static void
rescale_lengths (AnimDocDraft *draft, AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  double scale = (double) draft->rate.num * doc->rate.den / ((double) draft->rate.den * doc->rate.num);

  for (guint i = 0; i < layers->len; i++)
    for (int p = ANIM_N_COMMON_PARAMS; p < anim_kind_count_params (((AnimLayer *) layers->pdata[i])->kind); p++)
      {
        AnimLayer *old = layers->pdata[i];
        double frames = old->params[p].value.v[0] * scale;

        if (!(anim_kind_get_param (old->kind, p)->flags & ANIM_PARAM_FRAMES))
          continue;

        AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (draft, old->id));

        anim_layer_draft_set_number (layer, p, fabs (frames - round (frames)) < 1e-9 ? round (frames) : frames);
        anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
      }
}

/* Baked frames go on covering the same time: clones fill the new frames in it, and a blank keeps a key that
 * falls between frames from showing on the next. */
static void
respace_brief_keys (AnimDocDraft *draft, AnimTrack track)
{
  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (draft, track.layer->id));
  AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);

  for (int i = 0; i < anim_track_count_keys (track); i++)
    {
      const AnimKey *key = anim_sheet_get_key (layer->sheet, i);
      AnimTime end = anim_doc_time_of (track.doc, anim_track_get_frame (track, i) + 1);
      gboolean followed = i + 1 < anim_track_count_keys (track)
                          && anim_time_compare (anim_track_get_key (track, i + 1)->time, end) <= 0;
      int first = anim_doc_frame_of (draft, key->head.time);
      int stop = anim_doc_frame_of (draft, followed ? anim_track_get_key (track, i + 1)->time : end);

      for (int frame = first + 1; key->drawing && frame < stop; frame++)
        g_array_append_vals (sheet->keys, &(AnimKey){ { anim_doc_time_of (draft, frame) }, key->drawing }, 1);
      if (key->drawing && !followed && stop == first)
        g_array_append_vals (sheet->keys, &(AnimKey){ { end } }, 1);
    }
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
}

AnimDoc *
anim_doc_with_rate (AnimDoc *doc, AnimRate rate, GError **error)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autoptr (GArray) tracks = anim_doc_list_tracks (doc);

  draft->rate = rate;
  rescale_lengths (draft, doc);
  if (anim_doc_get_last_frame (draft) > ANIM_MAX_FRAME || anim_doc_get_last_key_frame (draft) > ANIM_MAX_FRAME)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("At this frame rate the shot would pass frame %d, the limit"),
                 ANIM_MAX_FRAME);
      return NULL;
    }
  for (guint i = 0; i < tracks->len; i++)
    if (anim_track_has_brief_keys (g_array_index (tracks, AnimTrack, i)))
      respace_brief_keys (draft, g_array_index (tracks, AnimTrack, i));
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

static AnimCurve *
stretch_curve (AnimCurve *curve, AnimRate from, AnimRate to)
{
  g_autofree AnimCurveKey *keys = g_memdup2 (curve->keys, (gsize) curve->n_keys * sizeof *keys);
  double stretch = (double) from.num * to.den / ((double) from.den * to.num);

  for (AnimCurveKey *key = keys; key < keys + curve->n_keys; key++)
    {
      key->head.time = anim_time_keep_frame (key->head.time, from, to);
      for (int c = 0; c < curve->n_components; c++)
        {
          key->in[c].seconds *= stretch;
          key->out[c].seconds *= stretch;
        }
    }
  return anim_curve_new (curve->n_components, curve->time_tolerance * stretch, keys, curve->n_keys);
}

static AnimLayer *stretch_layer (AnimLayer *layer, AnimRate from, AnimRate to);

static void
stretch_shapes (AnimLayerDraft *layer, AnimRate from, AnimRate to)
{
  AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);

  for (guint i = 0; i < layer->sheet->drawings->len; i++)
    {
      AnimDrawing *old = layer->sheet->drawings->pdata[i];
      AnimShapes *shapes = anim_drawing_get_shapes (old);
      g_autoptr (AnimContent) content =
          shapes && shapes->keyed->len > 0 ? anim_shapes_new (stretch_layer (shapes->root, from, to)) : NULL;

      if (content)
        anim_sheet_draft_take_drawing (sheet, anim_drawing_new_with_content (old->id, old->name, content));
    }
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
}

static AnimLayer *
stretch_layer (AnimLayer *layer, AnimRate from, AnimRate to)
{
  AnimLayerDraft *draft = anim_layer_draft_new_from (layer);

  for (int p = 0; p < anim_kind_count_params (layer->kind); p++)
    if (anim_param_get_keyed (&layer->params[p]))
      anim_layer_draft_take_curve (draft, p, stretch_curve (layer->params[p].curve, from, to));
  if (anim_layer_is_animated (layer))
    {
      AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);

      for (guint i = 0; i < sheet->keys->len; i++)
        anim_key_array_get (sheet->keys, i)->time =
            anim_time_keep_frame (anim_key_array_get (sheet->keys, i)->time, from, to);
      anim_layer_draft_take_sheet (draft, anim_sheet_draft_freeze (sheet));
    }
  if (layer->kind == &anim_kind_vector && (from.num != to.num || from.den != to.den))
    stretch_shapes (draft, from, to);
  if (layer->kind == &anim_kind_reference)
    anim_reference_draft_keep_frames (draft, from, to);
  if (layer->kind == &anim_kind_clip_strip)
    anim_layer_draft_map_param (draft, ANIM_STRIP_PARAM_SPEED,
                                (AnimValue){ { (double) to.num * from.den / ((double) to.den * from.num) } },
                                (AnimValue){ 0 });
  g_ptr_array_set_size (draft->children, 0);
  for (int i = 0; i < anim_layer_count_children (layer); i++)
    anim_layer_draft_take_child (draft, -1, stretch_layer (anim_layer_get_child (layer, i), from, to));
  return anim_layer_draft_freeze (draft);
}

AnimDoc *
anim_doc_with_rate_keeping_frames (AnimDoc *doc, AnimRate rate)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  draft->rate = rate;
  draft->start = anim_time_keep_frame (doc->start, doc->rate, rate);
  draft->end = anim_time_keep_frame (doc->end, doc->rate, rate);
  anim_doc_draft_take_layer (draft, stretch_layer (doc->root, doc->rate, rate));
  anim_doc_draft_clear_markers (draft);
  for (guint i = 0; i < doc->markers->len; i++)
    {
      const AnimMarker *marker = &g_array_index (doc->markers, AnimMarker, i);

      anim_doc_draft_add_marker (draft, anim_time_keep_frame (marker->time, doc->rate, rate), marker->name);
    }
  return anim_doc_draft_freeze (draft);
}
