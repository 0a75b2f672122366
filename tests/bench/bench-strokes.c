/* bench-strokes FILE: times a stroke on a shot against one on a blank document. */
#include "figures.h"
#include "io/format.h"
#include "paint/preset-file.h"
#include "render/view.h"
#include "support.h"

#include <math.h>

#define N_SAMPLES 1500
#define N_RUNS 3
#define PEN_RATE 200.0
#define ZOOM 0.5

static void
resample_changes (const AnimFrame *frame, GHashTable *shown)
{
  for (int row = 0; row * ANIM_VIEW_BLOCK < frame->height * ZOOM; row++)
    for (int column = 0; column * ANIM_VIEW_BLOCK < frame->width * ZOOM; column++)
      {
        AnimRect area = anim_view_get_block_area (frame, ZOOM, column, row);

        if (g_hash_table_add (shown, GSIZE_TO_POINTER (anim_view_get_block_key (frame, ZOOM, area))))
          g_bytes_unref (anim_view_draw_block (frame, ZOOM, area));
      }
}

/* The 99th percentile, in milliseconds, from a pen sample to the bytes that the canvas wraps as textures, on
 * the top layer with three onion skins on each side. */
static double
time_stroke (AnimDoc *doc, const AnimBrush *brush)
{
  AnimCursor at = { 20, anim_layer_get_child (doc->root, anim_layer_count_children (doc->root) - 1)->id };
  AnimOnionSkins skins = { .opacities = { { 0.5, 0.33, 0.17 }, { 0.5, 0.33, 0.17 } },
                           .tints = { { 1, 0, 0, 1 }, { 0, 1, 0, 1 } },
                           .layer = at.layer };
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new ((gsize) 64 << 20);
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);
  g_auto (AnimPaintTarget) target = { 0 };
  double times[N_SAMPLES];

  anim_paint_target_init (&target, doc, at, ANIM_AUTO_KEY_BLANK, NULL);

  g_autoptr (AnimStroke) stroke = anim_stroke_new (&target, brush);

  for (int i = 0; i < N_SAMPLES; i++)
    {
      double start = bench_thread_time ();

      anim_stroke_add (stroke, (AnimPenSample){ 960 + 700 * sin (i / 90.0), 540 + 400 * sin (i / 53.0),
                                                0.8 + 0.2 * sin (i / 17.0), 1 + i / PEN_RATE });

      g_autoptr (AnimSurface) surface = anim_stroke_preview (stroke, NULL);
      g_autoptr (AnimDoc) painted = anim_doc_put_surface (doc, &target, surface, NULL);
      g_autoptr (AnimPlan) plan =
          anim_plan_new (painted, at.frame, &(AnimPlanOptions){ .onion_skins = &skins });

      resample_changes (anim_frame_cache_get (cache, plan, 1, NULL), shown);
      times[i] = bench_thread_time () - start;
    }
  return bench_rank (times, N_SAMPLES, 0.99);
}

/* The median of several runs, taking turns on the two documents. size is 0 for the preset's own. */
static void
report_strokes (AnimDoc *shot, AnimDoc *blank, const AnimPreset *preset, double size)
{
  AnimBrush brush = anim_preset_get_brush (preset, 1 / ZOOM);
  double times[2][N_RUNS];

  brush.size = size > 0 ? size : brush.size;
  for (int run = 0; run < 2 * N_RUNS; run++)
    times[run % 2][run / 2] = time_stroke (run % 2 ? blank : shot, &brush);
  bench_report (bench_median (times[0], N_RUNS), "%s at %g px", preset->id, brush.size);
  bench_report (bench_median (times[1], N_RUNS), "blank %s at %g px", preset->id, brush.size);
}

static void
report_brushes (AnimDoc *shot, AnimDoc *blank)
{
  static const struct
  {
    const char *id;
    double size;
  } timed[] = { { "ink", 30 },
                { "mypaint/classic/pencil" },
                { "mypaint/deevad/2B_pencil", 30 },
                { "pencil" },
                { "airbrush" } };
  g_autoptr (GArray) presets = g_array_new (FALSE, FALSE, sizeof (AnimPreset));
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);

  anim_presets_add_built_in (presets);
  anim_presets_add_mypaint (presets, problems);
  for (gsize i = 0; i < G_N_ELEMENTS (timed); i++)
    for (guint p = 0; p < presets->len; p++)
      if (g_str_equal (g_array_index (presets, AnimPreset, p).id, timed[i].id))
        report_strokes (shot, blank, &g_array_index (presets, AnimPreset, p), timed[i].size);
}

int
main (int argc, char **argv)
{
  g_autoptr (AnimOpened) shot = anim_open (argv[argc - 1], NULL);
  g_autoptr (AnimDoc) blank = anim_doc_new_shot (1920, 1080, (AnimRate){ 24, 1 }, 48);

  g_return_val_if_fail (shot, EXIT_FAILURE);
  anim_doc_detach (shot->doc, NULL, 2, NULL, NULL);
  report_brushes (shot->doc, blank);
  return EXIT_SUCCESS;
}
