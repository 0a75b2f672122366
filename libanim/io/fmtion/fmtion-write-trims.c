/* Writes trims. The file has one list of keys for a trim's three parts, and a shape a curve for each. */
#include "doc/shape-trim.h"
#include "io/fmtion/fmtion-writer.h"

#include <glib/gi18n-lib.h>

#define N_PARTS 3

static gboolean
is_sequenced (AnimLayer *shape)
{
  return anim_layer_get_setting (shape, ANIM_SHAPE_TRIM_ORDER) > 0;
}

static gboolean
has_changed (AnimLayer *shape, AnimLayer *before)
{
  gboolean same = !anim_shape_is_group (before) && is_sequenced (shape) == is_sequenced (before);

  for (int p = ANIM_SHAPE_TRIM_START; same && p < ANIM_SHAPE_TRIM_START + N_PARTS; p++)
    same = fmtion_curves_match (shape->params[p].curve, before->params[p].curve)
           && (shape->params[p].curve || fmtion_values_match (shape->params[p].value, before->params[p].value));
  return !same;
}

static gboolean
keep_step (AnimCurve *a, AnimCurve *b)
{
  gboolean same = a->n_keys == b->n_keys;

  for (int i = 0; same && i < a->n_keys; i++)
    same = anim_time_compare (a->keys[i].head.time, b->keys[i].head.time) == 0
           && (i + 1 == a->n_keys
               || (anim_ways_equal (&a->keys[i].head.way, &b->keys[i].head.way)
                   && a->keys[i].head.way.segment != ANIM_SEGMENT_BEZIER));
  return same;
}

/* A key wherever any part has one. */
static GArray *
list_keys (FmtionWriter *writer, AnimLayer *shape, const char *what, gboolean as_lines, gboolean *out_in_step)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  g_autoptr (AnimCurve) first = NULL;

  for (int c = 0; c < N_PARTS; c++)
    {
      FmtionKeys part = { FMTION_NUMBERS, shape->params[ANIM_SHAPE_TRIM_START + c].curve, NULL, what };
      g_autoptr (AnimCurve) fitted = fmtion_fit_curve (writer, &part, &shape->usual_way, as_lines);

      if (!fitted)
        continue;
      *out_in_step &= !first || keep_step (first, fitted);
      for (int i = 0; i < fitted->n_keys; i++)
        {
          AnimCurveKey key = { fitted->keys[i].head };

          if (as_lines || i + 1 == fitted->n_keys)
            key.head.way = (AnimWay){ ANIM_SEGMENT_LINEAR };
          else if (key.head.way.segment
                   == ANIM_SEGMENT_BEZIER) /* handles are of one part, and an easing of all */
            key.head.way = fmtion_convert_handles (&fitted->keys[i]);
          g_array_append_val (keys, key);
        }
      first = first ? first : anim_curve_ref (fitted);
    }
  return keys;
}

static AnimCurve *
merged_new (FmtionWriter *writer, AnimLayer *shape, const char *what)
{
  gboolean in_step = TRUE;
  g_autoptr (GArray) keys = list_keys (writer, shape, what, FALSE, &in_step);

  if (!in_step)
    {
      g_array_unref (keys);
      keys = list_keys (writer, shape, what, TRUE, &in_step);
      fmtion_note (writer, _ ("%s has parts that are keyed apart, so it is written as straight lines"), what);
    }
  if (keys->len == 0)
    g_array_append_vals (keys, &(AnimCurveKey){ { ANIM_TIME_ZERO } }, 1);
  for (guint i = 0; i < keys->len; i++)
    for (int c = 0; c < N_PARTS; c++)
      {
        AnimCurveKey *key = &g_array_index (keys, AnimCurveKey, i);
        const AnimParam *param = &shape->params[ANIM_SHAPE_TRIM_START + c];

        key->value.v[c] =
            (param->curve ? anim_curve_evaluate (param->curve, key->head.time) : param->value).v[0] / 100;
      }
  return anim_curve_new (N_PARTS, 0, (AnimCurveKey *) keys->data, (int) keys->len);
}

/* track is NULL unless it is the shape's alone. */
static void
write_trim (FmtionWriter *writer, AnimLayer *shape, const char *object, const FmtionTrack *track)
{
  g_autofree char *what = g_strdup_printf (_ ("The trim of “%s”"), shape->name);
  g_autoptr (AnimCurve) curve =
      anim_shape_is_trimmed (shape) || is_sequenced (shape) ? merged_new (writer, shape, what) : NULL;
  FmtionKeys keys = { FMTION_TRIMS, curve, NULL, what };

  if (fmtion_rewrite_track (writer, track, &keys))
    {
      if (curve && track && is_sequenced (shape) != (fmtion_get_claim (writer, shape)->trim_order > 0))
        anim_patch_set_member (writer->patch, track->places[0].item, "simultaneous",
                               is_sequenced (shape) ? "false" : "true");
      return;
    }

  g_autofree char *stem = g_strconcat (object, "-trim", NULL);
  g_autofree char *address = g_strconcat ("canvas://", object, NULL);
  g_autofree char *id = fmtion_dup_text (fmtion_make_id (writer, stem));
  g_autofree char *target = fmtion_dup_text (address);
  g_autofree char *frames = fmtion_dup_keys (writer, &keys, (FmtionTiming){ 0, FMTION_MS }, FALSE);
  g_autofree char *item =
      g_strdup_printf ("{\"id\": %s, \"target\": %s, \"simultaneous\": %s, \"keyframes\": %s}", id, target,
                       is_sequenced (shape) ? "false" : "true", frames);

  fmtion_append (writer, writer->file->scene, "trimPathTracks", item);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return anim_layer_get_setting (*(AnimLayer *const *) a, ANIM_SHAPE_TRIM_ORDER)
         - anim_layer_get_setting (*(AnimLayer *const *) b, ANIM_SHAPE_TRIM_ORDER);
}

/* Those with strokes to trim, in the order of their sequence. */
static GPtrArray *
list_strokes (AnimLayer *root)
{
  g_autoptr (GPtrArray) all = anim_layer_list_tree (root);
  GPtrArray *strokes = g_ptr_array_new ();

  for (guint i = all->len; i-- > 0;)
    if (!anim_shape_is_group (all->pdata[i]))
      g_ptr_array_add (strokes, all->pdata[i]);
  g_ptr_array_sort (strokes, compare_places);
  return strokes;
}

/* The file's sequence is the order of its tracks. */
static gboolean
is_reordered (const FmtionWriter *writer, GPtrArray *strokes)
{
  int before = 0;

  for (guint i = 0; i < strokes->len; i++)
    {
      const FmtionObject *object = fmtion_get_claim (writer, strokes->pdata[i]);
      int place = object && object->trim_order > 0 ? object->trim_order : G_MAXINT;

      if (is_sequenced (strokes->pdata[i]) && (place < before || (place == G_MAXINT && object && object->trim)))
        return TRUE;
      before = is_sequenced (strokes->pdata[i]) ? place : before;
    }
  return FALSE;
}

/* A track that trims a whole group is taken apart once any of its shapes differs. */
void
fmtion_write_trims (FmtionWriter *writer, AnimLayer *root, GHashTable *ids)
{
  g_autoptr (GPtrArray) strokes = list_strokes (root);
  g_autoptr (GHashTable) broken = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);
  gboolean reorders = is_reordered (writer, strokes);

  for (guint i = 0; i < strokes->len; i++)
    {
      const FmtionObject *object = fmtion_get_claim (writer, strokes->pdata[i]);

      if (object && object->trim
          && ((reorders && is_sequenced (strokes->pdata[i]))
              || (object->trim_is_shared && has_changed (strokes->pdata[i], object->shape))))
        g_hash_table_add (broken, object->trim);
      if (object)
        g_hash_table_add (used, object->trim);
    }
  for (guint i = 0; i < writer->file->objects->len; i++)
    {
      const FmtionTrack *track = ((FmtionObject *) writer->file->objects->pdata[i])->trim;

      if (!g_hash_table_contains (used, track) || g_hash_table_contains (broken, track))
        fmtion_remove_track (writer, track);
    }
  for (guint i = 0; i < strokes->len; i++)
    {
      AnimLayer *shape = strokes->pdata[i];
      const FmtionObject *object = fmtion_get_claim (writer, shape);
      gboolean is_anew = !object || g_hash_table_contains (broken, object->trim);

      if (is_anew || has_changed (shape, object->shape))
        write_trim (writer, shape, g_hash_table_lookup (ids, GUINT_TO_POINTER (shape->id)),
                    is_anew ? NULL : object->trim);
    }
}
