/* Times the kernels against their plain builds, and a stroke on a shot against one on a blank document. */
#include "io/format.h"
#include "paint/preset-file.h"
#include "render/view.h"
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#define ROUNDS 4000
#define N_SAMPLES 1500
#define N_RUNS 3
#define PEN_RATE 200.0
#define ZOOM 0.5

enum
{
  OVER,
  MULTIPLY,
  OVERLAY,
  FROM_8_BIT,
  TO_8_BIT,
  N_KERNELS
};

static double
time_kernel (const AnimKernels *kernels, int which)
{
  static AnimPixel source[ANIM_TILE_PIXELS];
  static AnimPixel backdrop[ANIM_TILE_PIXELS];
  static guint32 bytes[ANIM_TILE_PIXELS];
  const guint8 *plane = (const guint8 *) bytes;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    source[i] = backdrop[i] = test_random_pixel (random);

  gint64 start = g_get_monotonic_time ();

  for (int round = 0; round < ROUNDS; round++)
    if (which == OVER || which == MULTIPLY)
      (which == OVER ? kernels->over : kernels->multiply) (backdrop, source, ANIM_TILE_PIXELS, 30000);
    else if (which == OVERLAY)
      kernels->blend (backdrop, source, ANIM_TILE_PIXELS, (AnimBlend){ ANIM_BLEND_OVERLAY, 0, 30000 });
    else if (which == FROM_8_BIT)
      kernels->from_planes8 (backdrop, (const guint8 *const[]){ plane, plane, plane, plane }, ANIM_TILE_PIXELS);
    else
      kernels->to_straight8 (bytes, source, ANIM_TILE_PIXELS);
  return (double) (g_get_monotonic_time () - start);
}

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

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return *(const int *) a - *(const int *) b;
}

/* All the work is on this thread, and other programs' turns are not counted. */
static int
microseconds_used (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (int) (now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000);
}

/* The 99th percentile, in microseconds, from a pen sample to the bytes that the canvas wraps as textures, on
 * the top layer with three onion skins on each side. */
static int
time_stroke (AnimDoc *doc, const AnimBrush *brush)
{
  AnimCursor at = { 20, anim_layer_get_child (doc->root, anim_layer_count_children (doc->root) - 1)->id };
  AnimOnionSkins skins = { .opacities = { { 0.5, 0.33, 0.17 }, { 0.5, 0.33, 0.17 } },
                           .tints = { { 1, 0, 0, 1 }, { 0, 1, 0, 1 } },
                           .layer = at.layer };
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new ((gsize) 64 << 20);
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);
  g_auto (AnimPaintTarget) target = { 0 };
  int times[N_SAMPLES];

  anim_paint_target_init (&target, doc, at, ANIM_AUTO_KEY_BLANK, NULL);

  g_autoptr (AnimStroke) stroke = anim_stroke_new (&target, brush);

  for (int i = 0; i < N_SAMPLES; i++)
    {
      int start = microseconds_used ();

      anim_stroke_add (stroke, (AnimPenSample){ 960 + 700 * sin (i / 90.0), 540 + 400 * sin (i / 53.0),
                                                0.8 + 0.2 * sin (i / 17.0), 1 + i / PEN_RATE });

      g_autoptr (AnimSurface) surface = anim_stroke_preview (stroke, NULL);
      g_autoptr (AnimDoc) painted = anim_doc_put_surface (doc, &target, surface, NULL);
      g_autoptr (AnimPlan) plan =
          anim_plan_new (painted, at.frame, &(AnimPlanOptions){ .onion_skins = &skins });

      resample_changes (anim_frame_cache_get (cache, plan, 1, NULL), shown);
      times[i] = microseconds_used () - start;
    }
  qsort (times, N_SAMPLES, sizeof *times, compare_times);
  return times[N_SAMPLES - N_SAMPLES / 100];
}

/* The median of several runs, taking turns on the two documents. size is 0 for the preset's own. */
static void
report_strokes (AnimDoc *shot, AnimDoc *blank, const AnimPreset *preset, double size)
{
  AnimBrush brush = anim_preset_get_brush (preset, 1 / ZOOM);
  int times[2][N_RUNS];

  brush.size = size > 0 ? size : brush.size;
  for (int run = 0; run < 2 * N_RUNS; run++)
    times[run % 2][run / 2] = time_stroke (run % 2 ? blank : shot, &brush);
  for (int i = 0; i < 2; i++)
    qsort (times[i], N_RUNS, sizeof (int), compare_times);

  int middle = N_RUNS / 2;

  printf ("pen sample to texture, %s at %g px: %.2f ms, %.2fx a blank document's\n", preset->id, brush.size,
          times[0][middle] / 1000.0, (double) times[0][middle] / times[1][middle]);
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
  static const char *const names[N_KERNELS] = { "normal", "multiply", "overlay", "from 8-bit", "to 8-bit" };
  g_autoptr (AnimOpened) shot = anim_open (argv[argc - 1], NULL);
  g_autoptr (AnimDoc) blank = anim_doc_new_shot (1920, 1080, (AnimRate){ 24, 1 }, 48);

  g_return_val_if_fail (shot, EXIT_FAILURE);
  anim_doc_detach (shot->doc, NULL, 2, NULL, NULL);
  for (int k = 0; k < N_KERNELS; k++)
    printf ("kernel %s: %s is %.1fx plain\n", names[k], anim_cpu_level_name (anim_cpu_choose ()),
            time_kernel (anim_kernels_get_for_level (ANIM_CPU_PLAIN), k)
                / time_kernel (anim_kernels_get (), k));

  report_brushes (shot->doc, blank);
  return EXIT_SUCCESS;
}
