#include "ops/bake.h"

#include "base/error.h"
#include "doc/clones.h"
#include "doc/rig-layer.h"
#include "doc/shapes.h"
#include "render/flatten.h"
#include "render/product.h"

#include <glib/gi18n-lib.h>

/* A picture, by the first frame that shows it. */
typedef struct
{
  int frame;
  AnimId drawing;
} Picture;

typedef struct
{
  AnimDoc *doc;
  AnimPlanOptions options;
  AnimDocDraft *owner;
  AnimProgress *progress;
  GArray *pictures; /* Picture */
  GArray *shown;    /* AnimId for each frame; ANIM_NO_ID for nothing */
  GHashTable *seen; /* the surfaces that some frame shows */
  AnimTrack lead;   /* the row with the most drawings, which lends its names and labels */
  AnimSheetDraft *sheet;
} Baking;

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

static AnimId
shown_at (const Baking *job, int frame)
{
  return g_array_index (job->shown, AnimId, frame);
}

static void
note_surfaces (Baking *job, AnimPlan *plan)
{
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const AnimStep *step = &g_array_index (plan->steps, AnimStep, i);

      g_hash_table_add (job->seen, step->surface);
      for (int k = 0; step->product && k < step->product->n_inputs; k++)
        note_surfaces (job, step->product->inputs[k]);
    }
}

static gboolean
look_at_frames (Baking *job, int n_frames, GError **error)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (int frame = 0; frame < n_frames; frame++)
    {
      g_autoptr (AnimPlan) plan = anim_plan_new (job->doc, frame, &job->options);
      AnimId id = GPOINTER_TO_UINT (g_hash_table_lookup (ids, &plan->key));

      if (!anim_progress_check (job->progress, error))
        return FALSE;
      if (!id && plan->steps->len > 0)
        {
          id = anim_doc_draft_new_id (job->owner);
          g_hash_table_insert (ids, g_memdup2 (&plan->key, sizeof plan->key), GUINT_TO_POINTER (id));
          g_array_append_vals (job->pictures, &(Picture){ frame, id }, 1);
          note_surfaces (job, plan);
        }
      if (job->pictures->len > ANIM_MAX_BAKED_DRAWINGS)
        return anim_fail (error, ANIM_ERROR_LIMIT, _ ("That would make more than %d drawings"),
                          ANIM_MAX_BAKED_DRAWINGS);
      g_array_append_val (job->shown, id);
    }
  return TRUE;
}

/* Gives the lead's name for each picture, or NULL unless they tell all the pictures apart. */
static GPtrArray *
borrow_names (const Baking *job)
{
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < job->pictures->len; i++)
    {
      AnimTime time = anim_doc_time_of (job->doc, g_array_index (job->pictures, Picture, i).frame);
      AnimDrawing *drawing = job->lead.layer ? anim_sheet_get_drawing_at (job->lead.layer->sheet, time) : NULL;

      if (!drawing || !g_hash_table_add (used, drawing->name))
        return NULL;
      g_ptr_array_add (names, drawing->name);
    }
  return g_steal_pointer (&names);
}

static gboolean
draw_pictures (Baking *job, GError **error)
{
  g_autoptr (AnimFlattener) flattener = anim_flattener_new ();
  g_autoptr (GPtrArray) names = borrow_names (job);

  anim_progress_start (job->progress, (int) job->pictures->len);
  for (guint i = 0; i < job->pictures->len; i++)
    {
      Picture picture = g_array_index (job->pictures, Picture, i);
      g_autoptr (AnimPlan) plan = anim_plan_new (job->doc, picture.frame, &job->options);
      g_autofree char *name = names ? g_strdup (names->pdata[i]) : g_strdup_printf ("%u", i + 1);
      AnimDrawing *drawing = anim_progress_check (job->progress, error)
                                 ? anim_flattener_draw (flattener, plan, picture.drawing, name, error)
                                 : NULL;

      if (!drawing)
        return FALSE;
      anim_sheet_draft_take_drawing (job->sheet, drawing);
      anim_progress_advance (job->progress, 1);
    }
  return TRUE;
}

static gboolean
repeats_every (const Baking *job, AnimRhythm rhythm, int lap)
{
  for (int frame = rhythm.settled; frame + lap < rhythm.settled + rhythm.lap; frame++)
    if (shown_at (job, frame) != shown_at (job, frame + lap))
      return FALSE;
  return TRUE;
}

/* The pictures may come round sooner than the tracks, and have done so since earlier. */
static AnimRhythm
tighten (const Baking *job, AnimRhythm rhythm)
{
  AnimRhythm tight = { rhythm.settled, 1 };

  while (rhythm.lap % tight.lap != 0 || !repeats_every (job, rhythm, tight.lap))
    tight.lap++;
  while (tight.settled > 0
         && shown_at (job, tight.settled - 1) == shown_at (job, tight.settled - 1 + tight.lap))
    tight.settled--;
  return tight;
}

static void
add_keys (Baking *job, AnimRhythm rhythm)
{
  gboolean cycles = rhythm.lap > 1 && rhythm.settled + rhythm.lap <= ANIM_MAX_FRAME;
  int end = cycles ? rhythm.settled + rhythm.lap : MIN ((int) job->shown->len, ANIM_MAX_FRAME + 1);

  for (int frame = 0; frame < end; frame++)
    {
      gboolean starts_run = cycles && frame == rhythm.settled;

      if (frame > 0 && !starts_run && shown_at (job, frame) == shown_at (job, frame - 1))
        continue;

      int labelled = job->lead.layer ? anim_track_find_key_on (job->lead, frame) : -1;
      AnimKey key = { { .time = anim_doc_time_of (job->doc, frame),
                        .label = labelled >= 0 ? anim_track_get_key (job->lead, labelled)->label : 0,
                        .starts_run = (guint8) starts_run },
                      shown_at (job, frame) };

      g_array_append_val (job->sheet->keys, key);
    }
  if (cycles)
    g_array_append_vals (job->sheet->keys,
                         &(AnimKey){ { .time = anim_doc_time_of (job->doc, end), .cycle = ANIM_CYCLE_LOOP } },
                         1);
  job->sheet->animated = job->lead.layer || job->sheet->keys->len > 1;
}

static int
keep_unseen (Baking *job)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (job->options.root);
  int count = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      for (guint d = 0; layer->kind == &anim_kind_paint && d < layer->sheet->drawings->len; d++)
        {
          AnimDrawing *old = layer->sheet->drawings->pdata[d];

          if (g_hash_table_contains (job->seen, old->surface)
              && anim_sheet_count_uses (layer->sheet, old->id) > 0)
            continue;

          g_autofree char *name = g_strdup_printf ("%s %s", layer->name, old->name);
          AnimPoint origin = anim_doc_get_layer_origin (job->doc, layer->id, job->doc->start);
          AnimId id = anim_doc_draft_new_id (job->owner);
          double x = CLAMP (old->x + origin.x, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE);
          double y = CLAMP (old->y + origin.y, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE);

          anim_sheet_draft_take_drawing (
              job->sheet, anim_drawing_new (id, name, old->surface, (int) lround (x), (int) lround (y)));
          anim_sheet_draft_pin (job->sheet, id, anim_sheet_is_pinned (layer->sheet, old->id));
          count++;
        }
    }
  return count;
}

static AnimTrack
find_lead (GArray *tracks)
{
  AnimTrack lead = { 0 };

  for (guint i = 0; i < tracks->len; i++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, i);

      if (track.param == ANIM_DRAWINGS && anim_track_count_keys (track) > anim_track_count_keys (lead))
        lead = track;
    }
  return lead;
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

static double
count_pixels (AnimLayer *reference)
{
  const AnimMediaFacts *facts = &anim_layer_get_link (reference)->facts;

  return (double) anim_rect_count (anim_reference_place (reference, facts->width, facts->height));
}

gboolean
anim_reference_check_baking (AnimLayer *reference, int n_drawings, GError **error)
{
  int most = (int) CLAMP (ANIM_MAX_BAKED_MEDIA_PIXELS / count_pixels (reference), 1, ANIM_MAX_BAKED_DRAWINGS);

  return n_drawings <= most
         || anim_fail (error, ANIM_ERROR_LIMIT,
                       _ ("“%s” would make more than %d drawings, the limit at its size; take less of it"),
                       reference->name, most);
}

/* Takes in the bars of the references that root shows, and lends the one with the largest picture, or NULL. */
static AnimLayer *
follow_references (AnimDoc *doc, AnimLayer *root, AnimRhythm *inout_rhythm)
{
  g_autoptr (GPtrArray) shown = anim_doc_list_shown_layers (doc, root);
  int most = MAX (ANIM_MAX_BAKED_LAP, anim_doc_get_last_frame (doc) + 1);
  AnimLayer *largest = NULL;

  for (guint i = 0; i < shown->len; i++)
    {
      AnimLayer *layer = shown->pdata[i];

      if (layer->kind != &anim_kind_reference || anim_layer_is_guide (layer) || anim_layer_is_hidden (layer))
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
      if (!largest || count_pixels (layer) > count_pixels (largest))
        largest = layer;
    }
  return largest;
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

gboolean
anim_doc_bake (AnimDoc *doc, AnimLayer *root, AnimDocDraft *owner, AnimProgress *progress, AnimBaked *out_baked,
               GError **error)
{
  g_autoptr (GArray) tracks = anim_layer_list_tracks (doc, root);
  int lag = follow_clones (doc, root, tracks);
  g_autoptr (GArray) pictures = g_array_new (FALSE, FALSE, sizeof (Picture));
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (AnimId));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (AnimSheetDraft) sheet = anim_sheet_draft_new (NULL);
  Baking job = { doc, { .root = root }, owner, progress, pictures, shown, seen, find_lead (tracks), sheet };
  AnimRhythm rhythm = anim_tracks_find_rhythm (doc, tracks);
  AnimLayer *reference = follow_references (doc, root, &rhythm);

  follow_rigs (doc, root, &rhythm);
  rhythm.settled = MIN (rhythm.settled + lag, ANIM_MAX_FRAME);

  int n_frames =
      rhythm.lap > 0 ? rhythm.settled + rhythm.lap : MAX (rhythm.settled, anim_doc_get_last_frame (doc)) + 1;

  if (!look_at_frames (&job, n_frames, error)
      || (reference && !anim_reference_check_baking (reference, (int) pictures->len, error))
      || !draw_pictures (&job, error))
    return FALSE;
  add_keys (&job, rhythm.lap > 0 ? tighten (&job, rhythm) : rhythm);

  int n_unseen = keep_unseen (&job);

  *out_baked =
      (AnimBaked){ anim_sheet_draft_freeze (g_steal_pointer (&sheet)), n_frames, rhythm.lap == 0, n_unseen };
  return TRUE;
}
