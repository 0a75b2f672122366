#include "io/clips/motion.h"

#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/transform-masks.h"

#include <glib/gi18n-lib.h>

/* One component of a parameter, which is added to one of a motion's curve. */
typedef struct
{
  AnimLayer *layer; /* may be NULL */
  const char *param;
  int from, to;
  double factor;
} Term;

typedef struct
{
  AnimDoc *doc;
  const Term *terms;
  int n_terms, n_components;
  AnimValue base;
  AnimTime last;
} Sum;

static int
param_of (const Term *term)
{
  int param = term->layer ? anim_kind_find_param (term->layer->kind, term->param) : -1;

  return param >= 0 && anim_kind_uses_param (term->layer->kind, param) ? param : -1;
}

static AnimCurveKey
key_at (const Sum *sum, AnimTime time, AnimSegment segment)
{
  AnimCurveKey key = { { anim_time_subtract (time, sum->doc->start), { segment } }, sum->base };

  for (const Term *term = sum->terms; term < sum->terms + sum->n_terms; term++)
    if (param_of (term) >= 0)
      key.value.v[term->to] +=
          term->factor * anim_layer_evaluate (term->layer, param_of (term), time).v[term->from];
  return key;
}

/* The same keys and handles, for a sum in which only that curve changes. */
static void
map_keys (const Sum *sum, AnimCurve *curve, gboolean held, GArray *keys)
{
  for (const AnimCurveKey *old = curve->keys; old < curve->keys + curve->n_keys; old++)
    {
      AnimCurveKey key = key_at (sum, old->head.time, ANIM_SEGMENT_HOLD);

      if (!held && !anim_way_holds (&old->head.way))
        key.head.way = old->head.way;
      key.head.cycle = old->head.cycle;
      key.head.starts_run = old->head.starts_run;
      for (int c = 0; c < sum->n_components; c++)
        {
          key.in[c].seconds = old->in[0].seconds;
          key.out[c].seconds = old->out[0].seconds;
        }
      for (const Term *term = sum->terms; term < sum->terms + sum->n_terms; term++)
        if (param_of (term) >= 0 && term->layer->params[param_of (term)].curve == curve)
          {
            key.in[term->to] =
                (AnimHandle){ old->in[term->from].seconds, old->in[term->from].value * term->factor };
            key.out[term->to] =
                (AnimHandle){ old->out[term->from].seconds, old->out[term->from].value * term->factor };
          }
      g_array_append_val (keys, key);
    }
}

/* Keys that a straight line, or a hold, passes through are left out. */
static void
sample_keys (const Sum *sum, gboolean held, GArray *keys)
{
  for (int frame = anim_doc_get_first_frame (sum->doc); frame <= anim_doc_get_last_frame (sum->doc); frame++)
    {
      AnimCurveKey key =
          key_at (sum, anim_doc_time_of (sum->doc, frame), held ? ANIM_SEGMENT_HOLD : ANIM_SEGMENT_LINEAR);
      const AnimCurveKey *before = keys->len > 1 ? &g_array_index (keys, AnimCurveKey, keys->len - 2) : NULL;
      gboolean is_idle = before != NULL;

      for (int c = 0; is_idle && c < sum->n_components; c++)
        {
          double part =
              held ? 0
                   : anim_curve_key_get_span (before)
                         / (anim_time_to_seconds (key.head.time) - anim_time_to_seconds (before->head.time));

          is_idle =
              fabs (before->value.v[c] + (key.value.v[c] - before->value.v[c]) * part - before[1].value.v[c])
              < 1e-9;
        }
      g_array_append_val (g_array_set_size (keys, keys->len - is_idle), key);
    }
}

/* The author's keys are kept where they are those of one curve and lie within the range. */
static AnimCurve *
curve_new (const Sum *sum, gboolean held)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  AnimCurve *only = NULL;
  gboolean several = FALSE;

  for (const Term *term = sum->terms; term < sum->terms + sum->n_terms; term++)
    {
      AnimCurve *curve = param_of (term) >= 0 ? term->layer->params[param_of (term)].curve : NULL;

      several |= curve && only && curve != only;
      only = curve ? curve : only;
    }
  if (!only)
    return NULL;
  if (several || anim_time_compare (only->keys[0].head.time, sum->doc->start) < 0
      || anim_time_compare (only->keys[only->n_keys - 1].head.time, sum->last) > 0)
    sample_keys (sum, held, keys);
  else
    map_keys (sum, only, held, keys);
  return anim_curve_new (sum->n_components, 0, (AnimCurveKey *) keys->data, (int) keys->len);
}

static AnimLayer *
find_transform (AnimLayer *layer)
{
  for (int i = anim_layer_count_children (layer) - 1; i >= 0; i--)
    if (anim_layer_get_child (layer, i)->kind == &anim_kind_free_mask
        && !anim_layer_is_hidden (anim_layer_get_child (layer, i)))
      return anim_layer_get_child (layer, i);
  return layer;
}

AnimMotion *
anim_motion_new (AnimDoc *doc, AnimId layer, GError **error)
{
  if (!anim_doc_check_layer (doc, layer, error))
    return NULL;

  const double unit = 1.0 / ANIM_MOTION_UNIT;
  AnimLayer *own = anim_doc_get_layer (doc, layer);
  AnimLayer *turned = find_transform (own);
  gboolean scales = turned->kind == &anim_kind_free_mask;
  const Term places[] = { { own, "offset", 0, 0, unit },   { own, "offset", 1, 1, -unit },
                          { own, "position", 0, 0, unit }, { own, "position", 1, 1, -unit },
                          { turned, "x", 0, 0, unit },     { turned, "y", 0, 1, -unit } };
  const Term sizes[] = { { turned, "scale-x", 0, 0, 0.01 }, { turned, "scale-y", 0, 1, 0.01 } };
  AnimTime last = anim_doc_time_of (doc, anim_doc_get_last_frame (doc));
  g_autoptr (AnimMotion) motion = g_new (AnimMotion, 1);

  *motion =
      (AnimMotion){ g_strdup (own->name),
                    doc->rate,
                    anim_time_subtract (last, doc->start),
                    curve_new (&(Sum){ doc, places, G_N_ELEMENTS (places), 3, .last = last }, FALSE),
                    curve_new (&(Sum){ doc, &(Term){ turned, "rotation", 0, 0, -1 }, 1, 1, .last = last },
                               FALSE),
                    curve_new (&(Sum){ doc, sizes, scales ? 2 : 0, 3, { { 0, 0, 1 } }, last }, FALSE),
                    curve_new (&(Sum){ doc, &(Term){ own, "visible", 0, 0, 1 }, 1, 1, .last = last }, TRUE) };
  if (motion->position || motion->turn || motion->scale || motion->visible)
    return g_steal_pointer (&motion);
  anim_fail (error, ANIM_ERROR_REFUSED,
             _ ("“%s” has no keys on its offset, its visibility or a free transform"), own->name);
  return NULL;
}

void
anim_motion_free (AnimMotion *motion)
{
  g_clear_pointer (&motion->position, anim_curve_unref);
  g_clear_pointer (&motion->turn, anim_curve_unref);
  g_clear_pointer (&motion->scale, anim_curve_unref);
  g_clear_pointer (&motion->visible, anim_curve_unref);
  g_free (motion->name);
  g_free (motion);
}
