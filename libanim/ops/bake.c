#include "ops/bake.h"

#include "base/error.h"
#include "doc/clones.h"
#include "doc/rig-layer.h"
#include "ops/rhythm.h"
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

/* Lends the one with the largest picture of those that root shows, or gives NULL. */
static AnimLayer *
find_largest_reference (AnimDoc *doc, AnimLayer *root)
{
  g_autoptr (GPtrArray) shown = anim_doc_list_shown_layers (doc, root);
  AnimLayer *largest = NULL;

  for (guint i = 0; i < shown->len; i++)
    if (anim_layer_is_baked_reference (shown->pdata[i])
        && (!largest || count_pixels (shown->pdata[i]) > count_pixels (largest)))
      largest = shown->pdata[i];
  return largest;
}

gboolean
anim_doc_bake (AnimDoc *doc, AnimLayer *root, AnimDocDraft *owner, AnimProgress *progress, AnimBaked *out_baked,
               GError **error)
{
  g_autoptr (GArray) tracks = anim_layer_list_tracks (doc, root);
  AnimRhythm rhythm = anim_layer_find_rhythm (doc, root, tracks);
  g_autoptr (GArray) pictures = g_array_new (FALSE, FALSE, sizeof (Picture));
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (AnimId));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (AnimSheetDraft) sheet = anim_sheet_draft_new (NULL);
  Baking job = { doc, { .root = root }, owner, progress, pictures, shown, seen, find_lead (tracks), sheet };
  AnimLayer *reference = find_largest_reference (doc, root);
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
