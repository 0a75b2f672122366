#include "ops/rhythm.h"

#include "doc/clones.h"
#include "doc/rig-layer.h"
#include "doc/shapes.h"

#include <math.h>

/* How long the cycle at the end of a track takes to come round; zero if there is none. */
static AnimTime
last_lap_of (AnimTrack track)
{
  int last = anim_track_count_keys (track) - 1;
  const AnimKeyHead *cycle = anim_track_get_key (track, last);
  int first = last - cycle->run_length;
  AnimTime run = anim_time_subtract (cycle->time, anim_track_get_key (track, first)->time);

  if (cycle->cycle != ANIM_CYCLE_PING_PONG)
    return run;
  if (anim_track_interpolates (track))
    return anim_time_add (run, run);
  if (cycle->run_length <= 2)
    return run;
  return anim_time_add (run, anim_time_subtract (anim_track_get_key (track, last - 1)->time,
                                                 anim_track_get_key (track, first + 1)->time));
}

/* The least multiple of lap frames that is also a whole number of periods, or 0 if that is past most. */
static int
fit_lap (AnimDoc *doc, int lap, AnimTime period, int most)
{
  for (int frames = lap; lap > 0 && frames <= most; frames += lap)
    if (anim_time_modulo (anim_doc_time_of (doc, frames), period).num == 0)
      return frames;
  return 0;
}

AnimRhythm
anim_tracks_find_rhythm (AnimDoc *doc, GArray *tracks)
{
  AnimRhythm rhythm = { 0, 1 };
  int most = MAX (ANIM_MAX_BAKED_LAP, anim_doc_get_last_frame (doc) + 1);

  for (guint i = 0; i < tracks->len; i++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, i);
      int last =
          anim_track_get_frame (track, anim_track_count_keys (track) - 1) + anim_track_has_brief_keys (track);

      rhythm.settled = CLAMP (last, rhythm.settled, ANIM_MAX_FRAME);
      rhythm.lap = fit_lap (doc, rhythm.lap, last_lap_of (track), most);
    }
  return rhythm;
}

/* Adds the tracks of what the clones in root show, and gives the most by which they can lag behind those. */
static int
follow_clones (AnimDoc *doc, AnimLayer *root, GArray *tracks)
{
  g_autoptr (GPtrArray) shown = anim_doc_list_shown_layers (doc, root);
  g_autoptr (GHashTable) sources = g_hash_table_new (NULL, NULL);
  double lag = 0;

  for (guint i = 0; i < shown->len; i++)
    {
      AnimLayer *layer = shown->pdata[i];
      AnimLayer *source = anim_clone_get_source (doc, layer);
      g_autoptr (GArray) own =
          source && g_hash_table_add (sources, (gpointer) source) ? anim_layer_list_tracks (doc, source) : NULL;

      if (own)
        g_array_append_vals (tracks, own->data, own->len);
      if (source)
        lag += ceil (MAX (layer->params[ANIM_CLONE_PARAM_DELAY].value.v[0], 0));
    }
  return (int) MIN (lag, ANIM_MAX_FRAME);
}

gboolean
anim_layer_is_baked_reference (AnimLayer *layer)
{
  return layer->kind == &anim_kind_reference && !anim_layer_is_guide (layer) && !anim_layer_is_hidden (layer);
}

/* Takes in the bars of the references that root shows. */
static void
follow_references (AnimDoc *doc, AnimLayer *root, AnimRhythm *inout_rhythm)
{
  g_autoptr (GPtrArray) shown = anim_doc_list_shown_layers (doc, root);
  int most = MAX (ANIM_MAX_BAKED_LAP, anim_doc_get_last_frame (doc) + 1);

  for (guint i = 0; i < shown->len; i++)
    {
      AnimLayer *layer = shown->pdata[i];

      if (!anim_layer_is_baked_reference (layer))
        continue;

      AnimStrip strip = anim_layer_get_strip (layer, doc->rate);
      double lap = strip.length * doc->rate.num / doc->rate.den * (strip.after == ANIM_AFTER_PING_PONG ? 2 : 1);
      int start = 0;
      int end = 0;

      anim_strip_get_frames (&strip, doc->rate, &start, &end);
      inout_rhythm->settled =
          CLAMP (strip.after >= ANIM_AFTER_LOOP ? start : end, inout_rhythm->settled, ANIM_MAX_FRAME);
      if (strip.after >= ANIM_AFTER_LOOP)
        inout_rhythm->lap =
            lap >= 1 && lap <= most && fabs (lap - round (lap)) < 1e-6
                ? fit_lap (doc, inout_rhythm->lap, anim_doc_time_of (doc, anim_nearest (lap)), most)
                : 0;
    }
}

/* Rigs, and what follows them, are baked for the playback range and their bars, with no cycle. */
static void
follow_rigs (AnimDoc *doc, AnimLayer *root, AnimRhythm *inout_rhythm)
{
  g_autoptr (GPtrArray) shown = anim_doc_list_shown_layers (doc, root);

  for (guint i = 0; i < shown->len; i++)
    {
      AnimLayer *layer = shown->pdata[i];
      gboolean is_rig = layer->kind == &anim_kind_rig && !anim_layer_is_guide (layer);

      for (guint d = 0; layer->kind == &anim_kind_vector && d < layer->sheet->drawings->len; d++)
        if (anim_drawing_get_shapes (layer->sheet->drawings->pdata[d])
            && anim_drawing_get_shapes (layer->sheet->drawings->pdata[d])->is_bound)
          inout_rhythm->lap = 0;
      if (is_rig)
        inout_rhythm->settled = MAX (inout_rhythm->settled, anim_rig_layer_get_end (layer, doc->rate));
      for (int p = 0; p < anim_kind_count_params (layer->kind); p++)
        if (is_rig || layer->params[p].driven)
          inout_rhythm->lap = 0;
    }
}

AnimRhythm
anim_layer_find_rhythm (AnimDoc *doc, AnimLayer *root, GArray *inout_tracks)
{
  int lag = follow_clones (doc, root, inout_tracks);
  AnimRhythm rhythm = anim_tracks_find_rhythm (doc, inout_tracks);

  follow_references (doc, root, &rhythm);
  follow_rigs (doc, root, &rhythm);
  rhythm.settled = MIN (rhythm.settled + lag, ANIM_MAX_FRAME);
  return rhythm;
}
