#include "base/error.h"
#include "base/path.h"
#include "doc/strip.h"
#include "io/lip-sync/lip-sync.h"

#include <glib/gi18n-lib.h>

/* Frames. Keeps a time that is on a frame from falling just short of it. */
#define SLACK 1e-6

typedef struct
{
  const AnimLipSync *file;
  AnimStrip strip;
  double fps, seconds_per_unit;
} Placing;

AnimId
anim_lip_sync_guess_sound (AnimDoc *doc, const char *path, int frame)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autofree char *stem = anim_path_dup_display_stem (path);
  AnimId best = ANIM_NO_ID;
  int best_score = -1;

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (!anim_layer_has_sound (layer))
        continue;

      g_autofree char *own =
          anim_path_dup_display_stem (anim_linked_file_get_path (anim_layer_get_link (layer)->file));
      AnimStrip strip = anim_layer_get_strip (layer, doc->rate);
      int start = 0;
      int end = 0;

      anim_strip_get_frames (&strip, doc->rate, &start, &end);

      int score = 4 * (g_ascii_strcasecmp (own, stem) == 0) + 2 * (frame >= start && frame < end)
                  + (layer->kind == &anim_kind_sound);

      if (score > best_score)
        {
          best = layer->id;
          best_score = score;
        }
    }
  return best;
}

/* A time in seconds goes to the frame that it falls in, since a mouth reads better early than late. */
static int
find_frame (const Placing *job, double seconds)
{
  double played = CLAMP (seconds, job->strip.in, job->strip.out) - job->strip.in;
  double frame = (job->strip.start + played / job->strip.speed) * job->fps;

  return (int) CLAMP (floor (frame + (job->file->counts_frames ? 0.5 : 0) + SLACK), -1, ANIM_MAX_FRAME + 1);
}

/* A mouth whose frame is taken comes a frame later, if it lasts that long; so a short closing of the lips is
 * still seen. */
static void
add_key (GArray *keys, int start, int end, const char *name)
{
  const AnimNamedKey *last = keys->len > 0 ? &g_array_index (keys, AnimNamedKey, keys->len - 1) : NULL;
  int frame = MAX (start, last ? last->frame + 1 : 0);

  if ((frame == start || frame < end) && !(last && g_str_equal (last->name, name)))
    g_array_append_vals (keys, &(AnimNamedKey){ frame, name }, 1);
}

static void
add_cues (const Placing *job, AnimSheet *sheet, GArray *keys)
{
  const AnimLipSync *file = job->file;
  const char *names[ANIM_MAX_MOUTHS];

  for (guint i = 0; i < file->names->len; i++)
    names[i] = anim_mouths_match (sheet, file->set, file->names->pdata[i]);
  for (guint i = 0; i < file->cues->len; i++)
    {
      const AnimCue *cue = &g_array_index (file->cues, AnimCue, i);
      double start = cue->at * job->seconds_per_unit;
      double end = i + 1 < file->cues->len ? cue[1].at * job->seconds_per_unit : INFINITY;

      if (start > job->strip.out && i + 1 < file->cues->len)
        { /* the bar is trimmed in mid speech */
          add_key (keys, find_frame (job, start), G_MAXINT,
                   anim_mouths_match (sheet, file->set, anim_mouths_get_rest (file->set)));
          return;
        }
      if (end > job->strip.in)
        add_key (keys, find_frame (job, start), isinf (end) ? G_MAXINT : find_frame (job, end),
                 names[cue->mouth]);
    }
}

GArray *
anim_lip_sync_place (const AnimLipSync *file, AnimDoc *doc, AnimLayer *layer, AnimLipSyncTiming timing,
                     GError **error)
{
  AnimLayer *sound = anim_doc_get_layer (doc, timing.sound);
  double fps = (double) doc->rate.num / doc->rate.den;
  double own_fps = timing.fps > 0 ? timing.fps : fps;
  Placing job = { file,
                  { .start = timing.frame / fps, .out = INFINITY, .speed = 1 },
                  fps,
                  file->counts_frames ? 1 / own_fps : 1 };

  if (!anim_doc_get_drawing_layer (doc, layer ? layer->id : ANIM_NO_ID, error) || !layer)
    return NULL;
  if (sound && sound->kind->is_strip)
    job.strip = anim_layer_get_strip (sound, doc->rate);
  if (sound && job.strip.reverse)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” plays backwards, so mouths cannot follow it"),
                 sound->name);
      return NULL;
    }

  GArray *keys = g_array_new (FALSE, FALSE, sizeof (AnimNamedKey));

  add_cues (&job, layer->sheet, keys);
  return keys;
}
