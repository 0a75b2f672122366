/* Times the kernels against their plain builds, and a stroke on a shot against one on a blank document. */
#include "io/format.h"
#include "render/view.h"
#include "support.h"

#include <math.h>
#include <stdio.h>

#define ROUNDS 4000
#define N_SAMPLES 1500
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

/* The 99th percentile, in milliseconds, from a pen sample to screen pixels, on the top layer with onion skins.
 */
static double
time_stroke (AnimDoc *doc)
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

  g_autoptr (AnimStroke) stroke = anim_stroke_new (&target, &INK (30));

  for (int i = 0; i < N_SAMPLES; i++)
    {
      gint64 start = g_get_monotonic_time ();

      anim_stroke_add (stroke, (AnimPenSample){ 960 + 700 * sin (i / 90.0), 540 + 400 * sin (i / 53.0), 0.8 });

      g_autoptr (AnimSurface) surface = anim_stroke_snapshot (stroke, NULL);
      g_autoptr (AnimDoc) painted = anim_doc_put_surface (doc, &target, surface, NULL);
      g_autoptr (AnimPlan) plan =
          anim_plan_new (painted, at.frame, &(AnimPlanOptions){ .onion_skins = &skins });

      resample_changes (anim_frame_cache_get (cache, plan, 1, NULL), shown);
      times[i] = (int) (g_get_monotonic_time () - start);
    }
  qsort (times, N_SAMPLES, sizeof *times, compare_times);
  int microseconds = times[N_SAMPLES - N_SAMPLES / 100];

  return microseconds / 1000.0;
}

int
main (int argc, char **argv)
{
  static const char *const names[N_KERNELS] = { "normal", "multiply", "overlay", "from 8-bit", "to 8-bit" };
  g_autoptr (AnimOpened) shot = anim_open (argv[argc - 1], NULL);
  g_autoptr (AnimDoc) blank = anim_doc_new_shot (1920, 1080, (AnimRate){ 24, 1 }, 48);

  g_return_val_if_fail (shot, EXIT_FAILURE);
  g_ptr_array_unref (anim_doc_detach (shot->doc, 2, NULL, NULL));
  for (int k = 0; k < N_KERNELS; k++)
    printf ("kernel %s: %s is %.1fx plain\n", names[k], anim_cpu_level_name (anim_cpu_choose ()),
            time_kernel (anim_kernels_get_for_level (ANIM_CPU_PLAIN), k)
                / time_kernel (anim_kernels_get (), k));

  double on_shot = time_stroke (shot->doc);

  printf ("pen sample to screen pixels: %.2f ms, %.1fx a blank document's\n", on_shot,
          on_shot / time_stroke (blank));
  return EXIT_SUCCESS;
}
