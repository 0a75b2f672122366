/* Writes curves as lists of keys. A key that the file had keeps its text, but for the members that differ. */
#include "io/fmtion/fmtion-writer.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const FmtionWriter *writer;
  const FmtionKeys *keys;
  FmtionTiming timing;
  gboolean is_of_graph;
  const FmtionTrack *track; /* may be NULL */
  int *pairs;               /* for each key, the index of the track's that it was, or -1 */
} Listing;

static gboolean
keys_match (const AnimCurveKey *a, const AnimCurveKey *b, gboolean is_last)
{
  gboolean same = anim_time_compare (a->head.time, b->head.time) == 0 && a->head.cycle == b->head.cycle
                  && a->head.starts_run == b->head.starts_run && fmtion_values_match (a->value, b->value)
                  && (is_last || anim_ways_equal (&a->head.way, &b->head.way));

  return same && (is_last || a->head.way.segment != ANIM_SEGMENT_BEZIER); /* the file has no handles */
}

gboolean
fmtion_curves_match (AnimCurve *a, AnimCurve *b)
{
  gboolean same = a && b && a->n_keys == b->n_keys;

  for (int i = 0; same && i < a->n_keys; i++)
    same = keys_match (&a->keys[i], &b->keys[i], i + 1 == a->n_keys);
  return same || a == b;
}

static gboolean
can_say (const AnimCurveKey *key, gconstpointer unused)
{
  g_autofree char *easing = fmtion_dup_easing (key);

  return easing != NULL;
}

AnimCurve *
fmtion_fit_curve (FmtionWriter *writer, const FmtionKeys *keys, const AnimWay *usual, gboolean as_lines)
{
  AnimCurve *curve = keys->curve;
  AnimScene *scene = writer->source->scene;

  if (!curve)
    return NULL;

  g_autofree AnimCurveKey *own = g_memdup2 (curve->keys, (gsize) curve->n_keys * sizeof *own);
  AnimFitting fitting = { as_lines ? NULL : can_say, NULL, scene->rate,
                          .until = writer->clips->doc ? writer->clips->doc->end
                                                      : anim_time_from_frame (scene->n_frames, scene->rate) };

  for (int i = 0; keys->values == FMTION_COLOURS && i < curve->n_keys; i++)
    own[i].head.way = *anim_way_or (&own[i].head.way, usual);

  g_autoptr (AnimCurve) resolved = anim_curve_new (curve->n_components, 0, own, curve->n_keys);

  return as_lines ? anim_curve_fit (resolved, &fitting)
                  : anim_clip_writer_fit (writer->clips, resolved, &fitting, keys->what);
}

/* Those that have not moved first, and then the others in order, if as many have come as have gone. */
static int *
dup_pairs (AnimCurve *now, const FmtionTrack *track)
{
  int *pairs = g_new (int, now->n_keys);
  AnimCurve *old = track && track->stored ? track->curve : NULL;
  g_autofree gboolean *taken = g_new0 (gboolean, old ? old->n_keys : 1);

  for (int i = 0; i < now->n_keys; i++)
    {
      int index = anim_keys_find (anim_curve_get_keys (old), now->keys[i].head.time);

      pairs[i] =
          old && index >= 0 && anim_time_compare (old->keys[index].head.time, now->keys[i].head.time) == 0
              ? index
              : -1;
      if (pairs[i] >= 0)
        taken[index] = TRUE;
    }
  for (int i = 0, next = 0; old && old->n_keys == now->n_keys && i < now->n_keys; i++)
    {
      while (next < old->n_keys && taken[next])
        next++;
      pairs[i] = pairs[i] < 0 ? next++ : pairs[i];
    }
  return pairs;
}

static const AnimLiteral *
get_item (const Listing *self, int index)
{
  return self->track && self->pairs[index] >= 0 ? self->track->stored->pdata[self->pairs[index]] : NULL;
}

static gboolean
is_jump (const Listing *self, int index)
{
  AnimCurve *curve = self->keys->curve;
  AnimRate rate = self->writer->file->rate;

  return index + 1 < curve->n_keys
         && anim_curve_key_get_span (&curve->keys[index]) * rate.num / rate.den < 2 * ANIM_JUMP_FRAMES;
}

/* For the way that leaves a key, or NULL if the members that are there give it already. */
static char *
dup_new_easing (const Listing *self, int index)
{
  AnimCurve *curve = self->keys->curve;

  if (index < 0 || index + 1 == curve->n_keys || is_jump (self, index) || self->keys->values == FMTION_WORDS
      || self->keys->values == FMTION_SWITCHES)
    return NULL;

  AnimCurveKey given[] = { curve->keys[index], curve->keys[index + 1] };
  g_autofree char *wanted = fmtion_dup_easing (given);

  fmtion_parse_easing (fmtion_choose_easing (fmtion_get_easings (get_item (self, index)),
                                             fmtion_get_easings (get_item (self, index + 1)), index == 0,
                                             index + 2 == curve->n_keys),
                       &given[0].head.way);

  g_autofree char *had = fmtion_dup_easing (given);

  return g_strcmp0 (had, wanted) == 0 ? NULL : g_steal_pointer (&wanted);
}

static const char *
get_word (const FmtionKeys *keys, AnimValue value)
{
  return keys->words->pdata[(guint) fmin (fmax (value.v[0], 0), keys->words->len - 1)];
}

/* The file may spell it in another way, as it does with path data. */
static gboolean
had_word (const FmtionKeys *keys, const AnimCurveKey *old, const char *word)
{
  const FmtionKeys *before = keys->before;

  return old && before && before->curve
         && g_str_equal (word, get_word (before, anim_curve_evaluate (before->curve, old->head.time)));
}

static void
patch_values (const Listing *self, AnimPatch *patch, const AnimLiteral *item, AnimValue value,
              const AnimCurveKey *old)
{
  const char *name = !anim_literal_get (item, "value") && anim_literal_get (item, "color") ? "color" : "value";

  for (int c = 0; self->keys->values == FMTION_TRIMS && c < 3; c++)
    if (!old || !fmtion_values_match ((AnimValue){ { value.v[c] } }, (AnimValue){ { old->value.v[c] } }))
      fmtion_set_value (patch, item, fmtion_trim_members[c], (AnimValue){ { value.v[c] } }, FMTION_NUMBERS);
  if (self->keys->words && !had_word (self->keys, old, get_word (self->keys, value)))
    anim_patch_set_member (patch, item, name, get_word (self->keys, value));
  if (!self->keys->words && self->keys->values != FMTION_TRIMS
      && (!old || !fmtion_values_match (value, old->value)))
    fmtion_set_value (patch, item, name, value, self->keys->values);
}

static char *
dup_key (const Listing *self, int index)
{
  const AnimLiteralTree *blank = self->writer->blank;
  const AnimCurveKey *key = &self->keys->curve->keys[index];
  const AnimLiteral *stored = get_item (self, index);
  const AnimLiteral *item = stored ? stored : &blank->root;
  const AnimCurveKey *old = stored ? &self->track->curve->keys[self->pairs[index]] : NULL;
  g_autoptr (AnimPatch) patch = anim_patch_new ((stored ? self->writer->file->tree : blank)->bytes);
  g_autofree char *leaving = dup_new_easing (self, index);
  g_autofree char *arriving = self->is_of_graph ? dup_new_easing (self, index - 1) : NULL;
  double time =
      (anim_time_to_seconds (key[is_jump (self, index)].head.time) - self->timing.start) / self->timing.unit;

  if (!old || anim_time_compare (old->head.time, key->head.time) != 0)
    fmtion_set_value (patch, item, "time",
                      (AnimValue){ { self->is_of_graph ? time : round (time * 1e4) / 1e4 } }, FMTION_NUMBERS);
  patch_values (self, patch, item, key->value, old);
  if (arriving)
    anim_patch_set_member (patch, item, "ease", arriving);
  if (leaving && (!self->is_of_graph || fmtion_get_easings (item).easing))
    anim_patch_set_member (patch, item, "easing", leaving);
  return anim_patch_finish_part (patch, item);
}

static GPtrArray *
list_keys (Listing self)
{
  g_autofree int *pairs = dup_pairs (self.keys->curve, self.track);
  GPtrArray *items = g_ptr_array_new_with_free_func (g_free);

  self.pairs = pairs;
  for (int i = 0; i < self.keys->curve->n_keys; i++)
    g_ptr_array_add (items, dup_key (&self, i));
  return items;
}

char *
fmtion_dup_keys (FmtionWriter *writer, const FmtionKeys *keys, FmtionTiming timing, gboolean is_of_graph)
{
  g_autoptr (GPtrArray) items = list_keys ((Listing){ writer, keys, timing, is_of_graph });

  return fmtion_dup_list (items);
}

void
fmtion_remove_track (FmtionWriter *writer, const FmtionTrack *track)
{
  for (; track; track = track->earlier)
    for (gsize i = 0; i < G_N_ELEMENTS (track->places); i++)
      if (track->places[i].item)
        anim_patch_remove (writer->patch, track->places[i].container, track->places[i].item);
}

static gboolean
is_its_own (const FmtionWriter *writer, const AnimLiteral *value)
{
  return value && GPOINTER_TO_INT (g_hash_table_lookup (writer->file->n_uses, value)) == 1;
}

/* A graph's keys lie within one lap of its clock. */
static gboolean
fits_list (const FmtionWriter *writer, const FmtionTrack *track, AnimCurve *curve)
{
  FmtionTiming timing = track->timing;

  return is_its_own (writer, track->list) && timing.unit > 0
         && (!track->is_of_graph
             || (anim_time_compare (curve->keys[0].head.time, fmtion_time (writer->file, timing.start)) >= 0
                 && anim_time_compare (curve->keys[curve->n_keys - 1].head.time,
                                       fmtion_time (writer->file, timing.start + timing.unit))
                        <= 0));
}

static gboolean
fits_ends (const FmtionWriter *writer, const FmtionTrack *track, AnimCurve *curve)
{
  const AnimCurveKey *old = track->curve->keys;

  return is_its_own (writer, track->ends[0]) && is_its_own (writer, track->ends[1]) && curve->n_keys == 2
         && track->curve->n_keys == 2 && anim_ways_equal (&old[0].head.way, &curve->keys[0].head.way)
         && anim_time_compare (old[0].head.time, curve->keys[0].head.time) == 0
         && anim_time_compare (old[1].head.time, curve->keys[1].head.time) == 0;
}

gboolean
fmtion_rewrite_track (FmtionWriter *writer, const FmtionTrack *track, const FmtionKeys *keys)
{
  if (track && keys->curve && fits_list (writer, track, keys->curve))
    {
      g_autoptr (GPtrArray) items =
          list_keys ((Listing){ writer, keys, track->timing, track->is_of_graph, track });

      fmtion_set_items (writer, writer->patch, track->list, items);
      return TRUE;
    }
  if (!track || !keys->curve || !fits_ends (writer, track, keys->curve))
    {
      fmtion_remove_track (writer, track);
      if (track && keys->curve && track->values != FMTION_TRIMS)
        fmtion_note (
            writer,
            _ ("%s no longer fits what the file made it from, so it is written anew, and plays by time alone"),
            keys->what);
      return !keys->curve;
    }
  for (int end = 0; end < 2; end++)
    if (!fmtion_values_match (keys->curve->keys[end].value, track->curve->keys[end].value))
      {
        g_autofree char *json = fmtion_dup_value (keys->curve->keys[end].value, keys->values, track->ends[end]);

        anim_patch_replace (writer->patch, track->ends[end], json);
      }
  return TRUE;
}

void
fmtion_write_track (FmtionWriter *writer, const FmtionTrack *track, const FmtionKeys *keys,
                    const AnimLiteral *table, const char *list, FmtionTarget target)
{
  if (fmtion_rewrite_track (writer, track, keys))
    return;

  g_autofree char *stem = g_strjoin ("-", target.name, target.property, NULL);
  g_autofree char *id = fmtion_dup_text (fmtion_make_id (writer, stem));
  g_autofree char *object = fmtion_dup_text (target.name);
  g_autofree char *property = fmtion_dup_text (target.property);
  g_autofree char *frames = fmtion_dup_keys (writer, keys, (FmtionTiming){ 0, FMTION_MS }, FALSE);
  g_autofree char *item = g_strdup_printf (
      "{\"id\": %s, \"objectId\": %s, \"property\": %s, \"keyframes\": %s}", id, object, property, frames);

  fmtion_append (writer, table, list, item);
}
