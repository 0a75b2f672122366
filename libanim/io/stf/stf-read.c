/* The animations. Every track is bound whichever are shown, so that the options change no index. */
#include "base/error.h"
#include "base/text.h"
#include "io/stf/stf-private.h"

#include <glib/gi18n-lib.h>

#define USUAL_FPS 30
#define SAMPLE_TOLERANCE 1e-3 /* of a channel's span */
#define LEAST_DIFFERENCE 1e-5

typedef struct
{
  StfScene scene;
  gsize budget; /* of keys and samples still to look at; it stops a file that uses one buffer many times */

  StfClip *clip; /* these are of the clip at hand */
  AnimClipDraft *draft;
} Reading;

static void
subtrack_clear (gpointer data)
{
  StfSubtrack *subtrack = data;

  g_array_unref (subtrack->keys);
  g_array_unref (subtrack->fillers);
  g_clear_pointer (&subtrack->curve, anim_curve_unref);
}

static void
track_clear (gpointer track)
{
  g_array_unref (((StfTrack *) track)->subtracks);
}

static gboolean
has_option (Reading *self, AnimClipOption option)
{
  return self->scene.reader->source->options.values[option] != 0;
}

static AnimNode *
node_of (Reading *self, const StfTrack *track)
{
  return anim_rig_get_node (self->scene.reader->source->rig, track->node);
}

static gboolean
spend (Reading *self, gsize count, GError **error)
{
  if (count > self->budget)
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("Its tracks ask for far more keys and samples than it holds"));
  self->budget -= count;
  return TRUE;
}

static gboolean
read_subtracks (Reading *self, StfTrack *track, GError **error)
{
  const AnimLiteral *list = anim_literal_get (track->literal, "subtracks");
  gboolean whole = stf_track_count_components (track->literal) <= track->subtracks->len;

  for (guint c = 0; c < track->subtracks->len; c++)
    {
      StfSubtrack *subtrack = &g_array_index (track->subtracks, StfSubtrack, c);
      const AnimLiteral *item = anim_literal_at (list, c);
      const AnimLiteral *baked = anim_literal_get (item, "baked");
      guint count = anim_literal_count (anim_literal_get (list ? item : track->literal, "keyframes"));

      if (!spend (self, count, error) || !anim_clip_reader_check_keys (self->scene.reader, count, error))
        return FALSE;
      subtrack->literal = anim_literal_is (item, ANIM_LITERAL_TABLE) ? item : NULL;
      subtrack->buffer = stf_follow_buffer (self->scene.file, self->clip->literal, baked);
      whole &= stf_subtrack_read_keys (subtrack, track, c, self->clip->rate);
      if (baked && baked->type != ANIM_LITERAL_NULL && subtrack->buffer < 0)
        anim_clip_reader_warn (self->scene.reader,
                               _ ("The baked samples of “%s” are not in the file, so only its keys are read"),
                               self->clip->name);
    }
  if (!whole)
    anim_clip_reader_warn (
        self->scene.reader,
        _ ("The track “%s” of “%s” in “%s” has keys that are left out: each needs a frame of "
           "its own, a value and a component"),
        track->property, node_of (self, track)->name, self->clip->name);
  return TRUE;
}

static gboolean
read_tracks (Reading *self, gboolean baked, GError **error)
{
  const AnimLiteral *list = anim_literal_get (self->clip->literal, baked ? "tracks_baked" : "tracks");

  if (list && list->type != ANIM_LITERAL_LIST && list->type != ANIM_LITERAL_NULL)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The tracks of “%s” are not a list"), self->clip->name);
  for (guint i = 0; list && i < anim_literal_count (list); i++)
    {
      const AnimLiteral *item = &list->items[i];
      const AnimLiteral *target = anim_literal_get (item, "target");
      const AnimLiteral *subtracks = anim_literal_get (item, "subtracks");

      if (!target || target->type != ANIM_LITERAL_LIST || target->count == 0
          || (subtracks && subtracks->type != ANIM_LITERAL_LIST))
        {
          anim_clip_reader_warn (self->scene.reader,
                                 _ ("A track of “%s” lacks a target or subtracks, so it is left out"),
                                 self->clip->name);
          continue;
        }
      g_array_append_vals (self->clip->tracks,
                           &(StfTrack){ item, list, stf_track_find_layout (item), .is_baked = baked,
                                        .subtracks = g_array_new (FALSE, FALSE, sizeof (StfSubtrack)) },
                           1);

      StfTrack *track = &g_array_index (self->clip->tracks, StfTrack, self->clip->tracks->len - 1);

      g_array_set_clear_func (track->subtracks, subtrack_clear);
      if (!stf_track_bind (&self->scene, track, stf_track_count_components (item), error)
          || !read_subtracks (self, track, error))
        return FALSE;
    }
  return TRUE;
}

/* Of the tracks for one thing, the last is shown. A baked rotation stands for either kind of the author's. */
static void
choose_tracks (Reading *self)
{
  g_autoptr (GHashTable) latest = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->clip->tracks->len; i++)
    {
      StfTrack *track = &g_array_index (self->clip->tracks, StfTrack, i);
      const char *twin = g_str_equal (track->property, "r") && track->is_baked ? "r_euler" : track->property;
      char *key = g_strdup_printf ("%d %s", track->node, track->property);
      g_autofree char *twin_key = g_strdup_printf ("%d %s", track->node, twin);
      StfTrack *other = g_hash_table_lookup (latest, g_hash_table_contains (latest, key) ? key : twin_key);

      g_hash_table_insert (latest, key, track);
      track->is_shown = !track->is_baked || !has_option (self, ANIM_CLIP_AUTHORED);
      if (track->is_baked && track->is_shown)
        anim_clip_reader_warn (
            self->scene.reader,
            _ ("“%s” is shown with constraints and IK applied. Reading Options, or --%s, takes the "
               "author’s tracks"),
            self->clip->name, anim_clip_options[ANIM_CLIP_AUTHORED].name);
      if (!other)
        continue;
      other->has_rival = track->has_rival = TRUE;
      other->is_shown &= !track->is_shown;
      if (other->is_baked == track->is_baked && other->property == track->property)
        anim_clip_reader_warn (self->scene.reader, _ ("“%s” has the %s of “%s” twice. The later is read"),
                               self->clip->name, track->property, node_of (self, track)->name);
    }
}

static void
read_range (Reading *self)
{
  StfClip *clip = self->clip;
  const AnimLiteral *given = anim_literal_get (clip->literal, "range");
  double extent[] = { INFINITY, -INFINITY };

  for (guint t = 0; t < clip->tracks->len; t++)
    for (guint c = 0; c < g_array_index (clip->tracks, StfTrack, t).subtracks->len; c++)
      {
        GArray *keys = g_array_index (g_array_index (clip->tracks, StfTrack, t).subtracks, StfSubtrack, c).keys;

        if (keys->len == 0)
          continue;
        extent[0] = fmin (extent[0], g_array_index (keys, StfKey, 0).frame);
        extent[1] = fmax (extent[1], g_array_index (keys, StfKey, keys->len - 1).frame);
      }
  if (!anim_literal_numbers (given, clip->range, 2) || clip->range[1] < clip->range[0])
    {
      for (int i = 0; i < 2; i++)
        clip->range[i] = isfinite (extent[i]) ? extent[i] : 0;
      anim_clip_reader_warn (self->scene.reader,
                             _ ("“%s” has no usable range, so it runs from its first key to its last"),
                             clip->name);
    }
  self->draft->start = anim_time_from_frames (clip->range[0], clip->rate);
  self->draft->last = anim_time_from_frames (clip->range[1], clip->rate);
}

static gboolean
samples_differ (AnimCurve *curve, StfSamples samples, AnimRate rate)
{
  double lowest = INFINITY;
  double highest = -INFINITY;
  double miss = 0;

  for (gsize i = 0; i < samples.count; i++)
    {
      double sample = stf_samples_get (samples, i);
      double own = anim_curve_evaluate (curve, anim_time_from_frames (samples.first + (double) i, rate)).v[0];

      if (!isfinite (sample))
        continue;
      lowest = fmin (lowest, fmin (sample, own));
      highest = fmax (highest, fmax (sample, own));
      miss = fmax (miss, fabs (sample - (float) own));
    }
  return miss > fmax (SAMPLE_TOLERANCE * (highest - lowest), LEAST_DIFFERENCE);
}

static void
warn_of_unnamed (Reading *self, const StfTrack *track, GArray *keys, StfSamples samples)
{
  for (guint i = 0; i + 1 < keys->len; i++)
    if (g_array_index (keys, StfKey, i).mode == STF_UNNAMED)
      {
        anim_clip_reader_warn (
            self->scene.reader,
            stf_key_follows_samples (&g_array_index (keys, StfKey, i), samples)
                ? _ ("The track “%s” of “%s” in “%s” has an interpolation that STF cannot name. It follows the "
                     "baked samples there")
                : _ (
                    "The track “%s” of “%s” in “%s” has an interpolation that STF cannot name. It is taken for "
                    "the track’s own, or else for linear"),
            track->property, node_of (self, track)->name, self->clip->name);
        return;
      }
}

/* Gives the AnimCurveKey to show. */
static GArray *
choose_keys (Reading *self, const StfTrack *track, const StfSubtrack *subtrack, StfSamples samples)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  gboolean differ =
      samples.count > 0 && (!subtrack->curve || samples_differ (subtrack->curve, samples, self->clip->rate));

  if (differ && has_option (self, ANIM_CLIP_SAMPLES))
    {
      stf_samples_add_keys (samples, -INFINITY, INFINITY, self->clip->rate, keys);
      return keys;
    }
  if (differ)
    anim_clip_reader_warn (self->scene.reader,
                           _ ("The baked samples of the track “%s” of “%s” in “%s” differ from its keys. "
                              "Reading Options, or --%s, takes the samples"),
                           track->property, node_of (self, track)->name, self->clip->name,
                           anim_clip_options[ANIM_CLIP_SAMPLES].name);
  warn_of_unnamed (self, track, subtrack->keys, samples);
  return subtrack->curve ? g_array_append_vals (keys, subtrack->curve->keys, (guint) subtrack->curve->n_keys)
                         : keys;
}

static gboolean
is_switched (AnimCurve *curve)
{
  for (int i = 0; curve && i < curve->n_keys; i++)
    if ((curve->keys[i].value.v[0] != 0 && curve->keys[i].value.v[0] != 1)
        || (i + 1 < curve->n_keys && !anim_way_holds (&curve->keys[i].head.way)))
      return FALSE;
  return TRUE;
}

/* A track that is not shown still puts its node in the clip. */
static gboolean
add_curves (Reading *self, const StfTrack *track, GError **error)
{
  StfMode usual = stf_mode_parse (anim_literal_get (track->literal, "interpolation"));

  for (guint c = 0; c < track->subtracks->len; c++)
    {
      StfSubtrack *subtrack = &g_array_index (track->subtracks, StfSubtrack, c);
      StfSamples samples = stf_subtrack_get_samples (self->scene.file, self->clip, subtrack);

      if (!spend (self, samples.count, error)
          || !anim_clip_reader_check_keys (self->scene.reader, samples.count, error))
        return FALSE;
      subtrack->curve = stf_keys_translate (subtrack->keys, samples, usual, self->clip->rate);
      if (!is_switched (subtrack->curve))
        g_array_index (node_of (self, track)->channels, AnimChannel, subtrack->channel).is_switch = FALSE;

      g_autoptr (GArray) keys = track->is_shown ? choose_keys (self, track, subtrack, samples)
                                                : g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

      if (!anim_clip_reader_add_curve (self->scene.reader, self->draft, track->node, subtrack->channel, keys,
                                       (int) subtrack->keys->len, error))
        return FALSE;
    }
  return TRUE;
}

static AnimRate
read_rate (Reading *self, const AnimLiteral *animation, const char *name)
{
  double fps = anim_literal_number (anim_literal_get (animation, "fps"), 0);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  AnimRate rate;

  if (fps > 0 && anim_rate_parse (g_ascii_formatd (text, sizeof text, "%.5g", fps), &rate, NULL))
    return rate;
  anim_clip_reader_warn (self->scene.reader, _ ("“%s” has no usable frame rate, so it runs at %d fps"), name,
                         USUAL_FPS);
  return (AnimRate){ USUAL_FPS, 1 };
}

static AnimAfter
read_loop (Reading *self)
{
  const AnimLiteral *loop = anim_literal_get (self->clip->literal, "loop");
  const char *word = anim_literal_text (loop, anim_literal_switch (loop, FALSE) ? "loop" : "none");

  if (g_ascii_strcasecmp (word, "loop") == 0 || g_ascii_strcasecmp (word, "cycle") == 0)
    return ANIM_AFTER_LOOP;
  if (g_ascii_strcasecmp (word, "pingpong") == 0)
    return ANIM_AFTER_PING_PONG;
  if (g_ascii_strcasecmp (word, "none") != 0)
    anim_clip_reader_warn (self->scene.reader, _ ("The loop mode “%s” is not known, so “%s” plays once"), word,
                           self->clip->name);
  return ANIM_AFTER_HOLD;
}

/* The exporter writes the members about resets on the animation, and the schema has them on a track. */
static const AnimLiteral *
find_member (const StfClip *clip, const char *name)
{
  const AnimLiteral *found = anim_literal_get (clip->literal, name);

  for (guint i = 0; i < clip->tracks->len && (!found || found->type == ANIM_LITERAL_NULL); i++)
    found = anim_literal_get (g_array_index (clip->tracks, StfTrack, i).literal, name);
  return anim_literal_is (found, ANIM_LITERAL_NULL) ? NULL : found;
}

static void
read_reset (Reading *self, GPtrArray *animations)
{
  const AnimLiteral *reference = find_member (self->clip, "reset_animation");
  const AnimLiteral *reset = stf_follow (self->scene.file, self->clip->literal, reference, "stf.animation");
  guint index = 0;

  if (reset && g_ptr_array_find (animations, reset, &index))
    self->draft->info.reset = (int) index;
  else if (reference)
    anim_clip_reader_warn (self->scene.reader, _ ("The reset animation of “%s” is not in the file"),
                           self->clip->name);
  if (anim_literal_switch (find_member (self->clip, "is_reset_animation"), FALSE))
    self->draft->info.group = N_ ("Reset Poses");
}

static gboolean
read_clip (Reading *self, const AnimLiteral *animation, GError **error)
{
  GArray *clips = self->scene.file->clips;
  StfClip clip = { animation, anim_text_make_name (stf_get_label (animation)),
                   read_rate (self, animation, stf_get_label (animation)),
                   .tracks = g_array_new (FALSE, FALSE, sizeof (StfTrack)) };

  g_array_set_clear_func (clip.tracks, track_clear);
  g_array_append_val (clips, clip);
  self->clip = &g_array_index (clips, StfClip, clips->len - 1);
  self->draft = anim_clip_reader_add_clip (self->scene.reader, clip.name, clip.rate, error);
  if (!self->draft || !read_tracks (self, FALSE, error) || !read_tracks (self, TRUE, error))
    return FALSE;
  self->draft->info.after = (int) read_loop (self);
  self->draft->info.range_rule = ANIM_RANGE_BOTH;
  read_range (self);
  choose_tracks (self);

  /* The shown ones come last, since a curve replaces any that its channel has. */
  for (int shown = FALSE; shown <= TRUE; shown++)
    for (guint i = 0; i < clip.tracks->len; i++)
      if (g_array_index (clip.tracks, StfTrack, i).is_shown == shown
          && !add_curves (self, &g_array_index (clip.tracks, StfTrack, i), error))
        return FALSE;
  return TRUE;
}

/* Those that the prefab lists come first. */
static GPtrArray *
list_animations (const StfFile *file)
{
  const AnimLiteral *root = &file->tree->root;
  const AnimLiteral *resources = anim_literal_get (root, "resources");
  const AnimLiteral *prefab =
      stf_follow (file, NULL, anim_literal_get (anim_literal_get (root, "stf"), "root"), NULL);
  const AnimLiteral *listed = anim_literal_get (prefab, "animations");
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *animations = g_ptr_array_new ();

  if (stf_is (root, "stf.animation"))
    g_ptr_array_add (animations, (gpointer) root);
  for (guint i = 0; i < anim_literal_count (listed) + anim_literal_count (resources); i++)
    {
      const AnimLiteral *found = i < anim_literal_count (listed)
                                     ? stf_follow (file, prefab, anim_literal_at (listed, i), NULL)
                                     : anim_literal_at (resources, i - anim_literal_count (listed));

      if (stf_is (found, "stf.animation") && g_hash_table_add (seen, (gpointer) found))
        g_ptr_array_add (animations, (gpointer) found);
    }
  return animations;
}

gboolean
stf_read (AnimClipReader *reader, GError **error)
{
  GBytes *bytes = anim_clip_reader_load (reader, reader->source->main, NULL, error);
  StfFile *file = bytes ? stf_file_new (reader, bytes, error) : NULL;

  if (!file)
    return FALSE;
  reader->source->own = file;
  reader->source->free_own = (GDestroyNotify) stf_file_free;

  g_autoptr (GHashTable) nodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) animations = list_animations (file);
  Reading self = { { reader, file, nodes }, g_bytes_get_size (bytes) + ANIM_MAX_CLIP_KEYS };

  if (!stf_scene_read (&self.scene, error))
    return FALSE;
  for (guint i = 0; i < animations->len; i++)
    {
      if (!read_clip (&self, animations->pdata[i], error))
        return FALSE;
      read_reset (&self, animations);
    }
  return TRUE;
}
