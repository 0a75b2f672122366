/* bench-composite FILE: compositing frames for the screen, beside Cairo compositing the same layers as surfaces
 * of the canvas's size, and on two threads beside one. Both start from layers that are expanded in memory and
 * already through their masks. */
#include "base/budget.h"
#include "base/parallel.h"
#include "figures.h"
#include "io/format.h"
#include "pixel/surface-edit.h"
#include "render/flatten.h"
#include "render/frame-cache.h"
#include "render/stack.h"

#include <cairo.h>

#define MOST_FRAMES 12
#define FRAMES_OF_A_PASS 96
#define N_RUNS 5

enum
{
  CAIRO,
  CAIRO_ALL_NORMAL,
  ALONE,
  ON_TWO_THREADS,
  AFTER_ANOTHER,
  COPYING,
  COPYING_ON_TWO_THREADS,
  N_WAYS
};

typedef struct
{
  cairo_surface_t *surface;
  cairo_operator_t mode;
  double opacity;
} Layer;

static void
layer_clear (gpointer layer)
{
  cairo_surface_destroy (((Layer *) layer)->surface);
}

/* One of the plan's outermost steps with all inside it, at full strength. */
static cairo_surface_t *
draw_step (AnimPlan *plan, int index)
{
  const AnimStep *steps = (const AnimStep *) plan->steps->data;
  g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (AnimStep));
  AnimRect canvas = { 0, 0, plan->width, plan->height };

  g_array_append_vals (own, steps + index - steps[index].n_inside, (guint) steps[index].n_inside + 1);
  g_array_index (own, AnimStep, own->len - 1).blend = ANIM_BLEND_OPAQUE;

  g_autoptr (AnimSurface) flat =
      anim_plan_flatten (&(AnimPlan){ plan->width, plan->height, .steps = own }, canvas, NULL);
  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (canvas));
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, plan->width, plan->height);

  g_assert_true (anim_surface_read_area (flat, canvas, pixels, NULL));
  anim_pixels_to_argb (pixels, (guint32 *) cairo_image_surface_get_data (surface), anim_rect_count (canvas));
  cairo_surface_mark_dirty (surface);
  return surface;
}

/* Top first. Cairo is given multiply where a layer has any mode but normal. */
static GArray *
list_layers (AnimPlan *plan)
{
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (Layer));

  g_array_set_clear_func (layers, layer_clear);
  for (int i = (int) plan->steps->len - 1; i >= 0; i -= 1 + g_array_index (plan->steps, AnimStep, i).n_inside)
    {
      AnimBlend blend = g_array_index (plan->steps, AnimStep, i).blend;
      Layer layer = { draw_step (plan, i),
                      blend.mode == ANIM_BLEND_NORMAL ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_MULTIPLY,
                      (double) blend.opacity / ANIM_ONE };

      g_array_append_val (layers, layer);
    }
  return layers;
}

/* The lowest layer is copied, which spares clearing the picture. */
static double
time_cairo (cairo_t *cr, GArray *layers, gboolean all_normal)
{
  double start = bench_now ();

  for (guint i = layers->len; i-- > 0;)
    {
      const Layer *layer = &g_array_index (layers, Layer, i);
      cairo_operator_t mode = all_normal ? CAIRO_OPERATOR_OVER : layer->mode;

      cairo_set_operator (cr, i == layers->len - 1 && layer->opacity == 1 ? CAIRO_OPERATOR_SOURCE : mode);
      cairo_set_source_surface (cr, layer->surface, 0, 0);
      cairo_paint_with_alpha (cr, layer->opacity);
    }
  cairo_surface_flush (cairo_get_target (cr));
  return bench_now () - start;
}

/* The cache holds nothing but the frame before, if one is given. */
static double
time_ours (AnimFrameCache *cache, AnimDoc *doc, int frame, AnimPlan *before, int threads)
{
  if (before)
    anim_frame_cache_get (cache, before, threads, NULL);

  double start = bench_now ();
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, NULL);

  g_assert_nonnull (anim_frame_cache_get (cache, plan, threads, NULL));

  double time = bench_now () - start;

  anim_frame_cache_forget (cache, plan->key);
  if (before)
    anim_frame_cache_forget (cache, before->key);
  return time;
}

typedef struct
{
  AnimPixel *from;
  guint32 *to;
  int n_tiles;
} Copying;

static gboolean
copy_tile (int index, int worker, gpointer data, GError **error)
{
  const Copying *job = data;

  anim_kernels_get ()->to_display8 (job->to + (gsize) index * ANIM_TILE_PIXELS,
                                    job->from + (gsize) index * ANIM_TILE_PIXELS, ANIM_TILE_PIXELS);
  return TRUE;
}

/* The least that a frame could take: one layer's pixels through memory to the screen's. */
static double
time_copying (Copying *job, int threads)
{
  double start = bench_now ();

  anim_parallel_for (job->n_tiles, threads, copy_tile, job, NULL);
  return bench_now () - start;
}

/* Adds the median of each way to its total. */
static void
time_frame (AnimFrameCache *cache, cairo_t *cr, AnimDoc *doc, int frame, AnimPlan *before, double *totals)
{
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, NULL);
  g_autoptr (GArray) layers = list_layers (plan);
  int n_tiles = anim_tiles_across (plan->width) * anim_tiles_across (plan->height);
  g_autofree AnimPixel *from = g_new (AnimPixel, (gsize) n_tiles * ANIM_TILE_PIXELS);
  g_autofree guint32 *to = g_new (guint32, (gsize) n_tiles * ANIM_TILE_PIXELS);
  double times[N_WAYS][N_RUNS];

  anim_pixels_fill (from, n_tiles * ANIM_TILE_PIXELS, ANIM_WHITE);
  for (int run = 0; run < N_RUNS; run++)
    {
      times[CAIRO][run] = time_cairo (cr, layers, FALSE);
      times[CAIRO_ALL_NORMAL][run] = time_cairo (cr, layers, TRUE);
      times[ALONE][run] = time_ours (cache, doc, frame, NULL, 1);
      time_cairo (cr, layers, TRUE); /* so that each finds the processor's caches as cold */
      times[ON_TWO_THREADS][run] = time_ours (cache, doc, frame, NULL, 2);
      time_cairo (cr, layers, TRUE);
      times[AFTER_ANOTHER][run] = time_ours (cache, doc, frame, before, 1);
      for (int threads = 1; threads <= 2; threads++)
        {
          time_cairo (cr, layers, TRUE);
          times[COPYING + threads - 1][run] = time_copying (&(Copying){ from, to, n_tiles }, threads);
        }
    }
  for (int way = 0; way < N_WAYS; way++)
    totals[way] += bench_median (times[way], N_RUNS);
}

/* The last that looks different, or NULL. */
static AnimPlan *
plan_before (AnimDoc *doc, int frame)
{
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, NULL);

  while (frame-- > 0)
    {
      g_autoptr (AnimPlan) before = anim_plan_new (doc, frame, NULL);

      if (before->key != plan->key)
        return g_steal_pointer (&before);
    }
  return NULL;
}

/* As when a shot is first played: its drawings are read, expanded and put through their masks as they come. */
static double
time_first_pass (const char *path, int threads)
{
  g_autoptr (AnimOpened) shot = anim_open (path, NULL);
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (anim_budget_get (ANIM_SHARE_FRAMES));
  int first = anim_doc_get_first_frame (shot->doc);
  int count = MIN (anim_doc_get_last_frame (shot->doc) - first + 1, FRAMES_OF_A_PASS);
  double start = bench_now ();

  for (int frame = first; frame < first + count; frame++)
    {
      g_autoptr (AnimPlan) plan = anim_plan_new (shot->doc, frame, NULL);

      g_assert_nonnull (anim_frame_cache_get (cache, plan, threads, NULL));
    }
  return (bench_now () - start) / count;
}

static void
report_first_passes (const char *path)
{
  double times[2][N_RUNS];

  for (int run = 0; run < 2 * N_RUNS; run++)
    times[run % 2][run / 2] = time_first_pass (path, 1 + run % 2);
  bench_report (bench_median (times[0], N_RUNS), "first pass");
  bench_report (bench_median (times[1], N_RUNS), "first pass on two");
}

int
main (int argc, char **argv)
{
  static const char *const names[N_WAYS] = { "cairo",         "cairo all normal", "alone",
                                             "two threads",   "after another",    "copying",
                                             "copying on two" };
  g_autoptr (AnimOpened) shot = anim_open (argv[argc - 1], NULL);
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (G_MAXSIZE);
  double totals[N_WAYS] = { 0 };

  g_return_val_if_fail (shot, EXIT_FAILURE);
  anim_surfaces_set_stream_budget (G_MAXSIZE);

  AnimDoc *doc = shot->doc;
  int length = anim_doc_get_last_frame (doc) - anim_doc_get_first_frame (doc) + 1;
  int count = MIN (length, MOST_FRAMES);
  cairo_surface_t *target = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, doc->width, doc->height);
  cairo_t *cr = cairo_create (target);

  for (int i = 0; i < count; i++)
    {
      int frame = anim_doc_get_first_frame (doc) + (2 * i + 1) * length / (2 * count);
      g_autoptr (AnimPlan) before = plan_before (doc, frame);

      time_frame (cache, cr, doc, frame, before, totals);
    }
  for (int way = 0; way < N_WAYS; way++)
    bench_report (totals[way] / count, "%s", names[way]);
  report_first_passes (argv[argc - 1]);
  cairo_destroy (cr);
  cairo_surface_destroy (target);
  return EXIT_SUCCESS;
}
