/* Fits a line or one Bezier to a stretch of keys, and where neither is close enough cuts the stretch at the
 * worst place and tries again, as Douglas and Peucker do with lines. */
#include "curve/bezier.h"
#include "curve/reshape.h"

/* The curve is compared at even steps along each of its segments, and at the segment's very end. The fewer its
 * keys, the more may happen between two of them, so the steps are shared out. */
#define SHARED_STEPS 32768
#define FEWEST_STEPS 8
#define MOST_STEPS 256
/* A stretch longer than this is never cut close to its ends, which bounds the work by n log n. */
#define LONG_STRETCH 256

typedef struct
{
  double seconds;
  AnimValue value;
} Sample;

typedef struct
{
  AnimCurve *curve;
  AnimCurveKey *keys;
  int steps;
  Sample *samples; /* steps + 1 for each segment */
  gboolean *dropped;
  double tolerance;
} Fitter;

/* A cubic in time between two keys, by its inner control values. */
typedef struct
{
  int first, last;
  AnimValue leaving, arriving;
} Fit;

static double
part_of (const Fitter *fitter, const Fit *fit, int sample)
{
  double start = anim_time_to_seconds (fitter->keys[fit->first].head.time);

  return (fitter->samples[sample].seconds - start)
         / (anim_time_to_seconds (fitter->keys[fit->last].head.time) - start);
}

static Fit
fit_line (const Fitter *fitter, int first, int last)
{
  Fit fit = { first, last };

  for (int c = 0; c < fitter->curve->n_components; c++)
    {
      fit.leaving.v[c] = (2 * fitter->keys[first].value.v[c] + fitter->keys[last].value.v[c]) / 3;
      fit.arriving.v[c] = (fitter->keys[first].value.v[c] + 2 * fitter->keys[last].value.v[c]) / 3;
    }
  return fit;
}

/* Least squares. */
static Fit
fit_cubic (const Fitter *fitter, int first, int last)
{
  Fit fit = { first, last };
  double aa = 0, ab = 0, bb = 0;
  AnimValue along_a = { 0 }, along_b = { 0 };

  for (int s = first * (fitter->steps + 1); s < last * (fitter->steps + 1); s++)
    {
      double t = part_of (fitter, &fit, s);
      double a = 3 * t * (1 - t) * (1 - t);
      double b = 3 * t * t * (1 - t);

      aa += a * a;
      ab += a * b;
      bb += b * b;
      for (int c = 0; c < fitter->curve->n_components; c++)
        {
          double rest =
              fitter->samples[s].value.v[c]
              - anim_bezier_at (fitter->keys[first].value.v[c], 0, 0, fitter->keys[last].value.v[c], t);

          along_a.v[c] += a * rest;
          along_b.v[c] += b * rest;
        }
    }
  for (int c = 0; c < fitter->curve->n_components; c++)
    {
      fit.leaving.v[c] = (along_a.v[c] * bb - along_b.v[c] * ab) / (aa * bb - ab * ab);
      fit.arriving.v[c] = (along_b.v[c] * aa - along_a.v[c] * ab) / (aa * bb - ab * ab);
    }
  return fit;
}

/* The key nearest to the fit's worst miss, or -1 if it is within the tolerance everywhere. */
static int
find_worst (const Fitter *fitter, const Fit *fit)
{
  /* The margin allows for what lies between two samples. */
  double worst = fitter->tolerance * 0.98 + 1e-9;
  int key = -1;

  for (int s = fit->first * (fitter->steps + 1); s < fit->last * (fitter->steps + 1); s++)
    for (int c = 0; c < fitter->curve->n_components; c++)
      {
        double miss =
            fabs (anim_bezier_at (fitter->keys[fit->first].value.v[c], fit->leaving.v[c], fit->arriving.v[c],
                                  fitter->keys[fit->last].value.v[c], part_of (fitter, fit, s))
                  - fitter->samples[s].value.v[c]);

        if (miss > worst || isnan (miss))
          {
            worst = miss;
            key = (s + fitter->steps / 2) / (fitter->steps + 1);
          }
      }
  return key;
}

static void
apply (Fitter *fitter, const Fit *fit, AnimSegment segment)
{
  AnimCurveKey *first = &fitter->keys[fit->first];
  AnimCurveKey *last = &fitter->keys[fit->last];
  double third = (anim_time_to_seconds (last->head.time) - anim_time_to_seconds (first->head.time)) / 3;

  first->head.way = (AnimWay){ segment };
  first->handles = last->handles = ANIM_HANDLES_BROKEN;
  for (int c = 0; c < fitter->curve->n_components; c++)
    {
      first->out[c] = (AnimHandle){ third, fit->leaving.v[c] - first->value.v[c] };
      last->in[c] = (AnimHandle){ -third, fit->arriving.v[c] - last->value.v[c] };
    }
  for (int i = fit->first + 1; i < fit->last; i++)
    fitter->dropped[i] = TRUE;
}

static void
simplify (Fitter *fitter, int first, int last)
{
  if (last - first < 2)
    return;

  Fit fit = fit_line (fitter, first, last);
  int farthest = find_worst (fitter, &fit);

  if (farthest >= 0)
    fit = fit_cubic (fitter, first, last);
  if (farthest < 0 || find_worst (fitter, &fit) < 0)
    {
      apply (fitter, &fit, farthest < 0 ? ANIM_SEGMENT_LINEAR : ANIM_SEGMENT_BEZIER);
      return;
    }

  /* The farthest from the line is a corner or an extreme, where an animator would put a key. */
  int margin = last - first > LONG_STRETCH ? (last - first) / 8 : 1;
  int cut = CLAMP (farthest, first + margin, last - margin);

  simplify (fitter, first, cut);
  simplify (fitter, cut, last);
}

static Sample *
samples_new (AnimCurve *curve, int steps)
{
  Sample *samples = g_new0 (Sample, (gsize) curve->n_keys * (steps + 1));

  for (int i = 0; i + 1 < curve->n_keys; i++)
    for (int step = 0; step <= steps; step++)
      {
        double elapsed = anim_curve_key_get_span (&curve->keys[i]) * step / steps;

        samples[i * (steps + 1) + step] = (Sample){ anim_time_to_seconds (curve->keys[i].head.time) + elapsed,
                                                    anim_curve_evaluate_segment (curve, i, elapsed) };
      }
  return samples;
}

static gboolean
may_go (const AnimCurveKey *key)
{
  return key[-1].head.chosen && key[0].head.chosen && key[1].head.chosen && !key[-1].head.cycle
         && !key->head.cycle && !key->head.starts_run && !key->head.label;
}

void
anim_curve_simplify (AnimCurve *curve, GArray *keys, double tolerance)
{
  int steps = CLAMP (SHARED_STEPS / curve->n_keys, FEWEST_STEPS, MOST_STEPS);
  g_autofree Sample *samples = samples_new (curve, steps);
  g_autofree gboolean *dropped = g_new0 (gboolean, keys->len);
  Fitter fitter = { curve, (AnimCurveKey *) keys->data, steps, samples, dropped, tolerance };
  guint kept = 0;

  for (int first = 0, last = 1; last < curve->n_keys; last++)
    if (last + 1 == curve->n_keys || !may_go (&fitter.keys[last]))
      {
        simplify (&fitter, first, last);
        first = last;
      }
  for (guint i = 0; i < keys->len; i++)
    if (!dropped[i])
      fitter.keys[kept++] = fitter.keys[i];
  g_array_set_size (keys, kept);
}
