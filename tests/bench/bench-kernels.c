/* Times each kernel on a tile, as built for this processor and as plain C. */
#include "figures.h"
#include "pixel/sampler.h"
#include "pixel/yuv.h"
#include "support.h"

#define SIZE ANIM_TILE_SIZE
#define N_RUNS 9
#define LEAST_MILLISECONDS 10

/* Room for a tile's worth of probes that shrink by half. */
#define PATCH_SIZE (3 * SIZE)

static AnimPixel source[PATCH_SIZE * PATCH_SIZE], backdrop[ANIM_TILE_PIXELS];
static guint32 words[ANIM_TILE_PIXELS];
static guint16 sums[4 * ANIM_TILE_PIXELS];
static const AnimPatch patch = { { 0, 0, PATCH_SIZE, PATCH_SIZE }, source };
static AnimProbe turned[ANIM_TILE_PIXELS], shrunk[ANIM_TILE_PIXELS];

static void
normal (const AnimKernels *kernels)
{
  kernels->over (backdrop, source, ANIM_TILE_PIXELS, 30000);
}

static void
multiply (const AnimKernels *kernels)
{
  kernels->multiply (backdrop, source, ANIM_TILE_PIXELS, 30000);
}

static void
overlay (const AnimKernels *kernels)
{
  kernels->blend (backdrop, source, ANIM_TILE_PIXELS, (AnimBlend){ ANIM_BLEND_OVERLAY, 0, 30000 });
}

static void
hue (const AnimKernels *kernels)
{
  kernels->blend (backdrop, source, ANIM_TILE_PIXELS, (AnimBlend){ ANIM_BLEND_HUE, 0, 30000 });
}

static void
mix (const AnimKernels *kernels)
{
  kernels->mix (backdrop, source, source + ANIM_TILE_PIXELS, ANIM_TILE_PIXELS, 10000);
}

static void
tint (const AnimKernels *kernels)
{
  kernels->tint (backdrop, source, ANIM_TILE_PIXELS, (AnimPixel){ 30000, 0, 0, ANIM_ONE });
}

static void
linear (const AnimKernels *kernels)
{
  kernels->sample (backdrop, &patch, ANIM_SAMPLING_LINEAR, turned, ANIM_TILE_PIXELS);
}

static void
cubic (const AnimKernels *kernels)
{
  kernels->sample (backdrop, &patch, ANIM_SAMPLING_SMOOTH, turned, ANIM_TILE_PIXELS);
}

static void
shrinking (const AnimKernels *kernels)
{
  kernels->sample (backdrop, &patch, ANIM_SAMPLING_SMOOTH, shrunk, ANIM_TILE_PIXELS);
}

static void
upright (const AnimKernels *kernels)
{
  kernels->sample_upright (backdrop, &patch, ANIM_SAMPLING_SMOOTH, &(AnimProbe){ { 10, 10 }, { 1.3, 1.3 } },
                           (AnimPoint){ 1.3, 1.3 });
}

static void
screen_rows (const AnimKernels *kernels)
{
  kernels->accumulate_bytes (sums, (const guint8 *) words, sizeof words, 100);
}

static void
from_bytes (const AnimKernels *kernels)
{
  const guint8 *plane = (const guint8 *) source;

  kernels->from_planes8 (backdrop, (const guint8 *const[]){ plane, plane + 1, plane + 2, plane + 3 },
                         ANIM_TILE_PIXELS);
}

static void
to_file (const AnimKernels *kernels)
{
  kernels->to_straight8 (words, source, ANIM_TILE_PIXELS);
}

static void
to_screen (const AnimKernels *kernels)
{
  kernels->to_display8 (words, source, ANIM_TILE_PIXELS);
}

static void
from_video (const AnimKernels *kernels)
{
  const guint8 *plane = (const guint8 *) source;
  const AnimYuv yuv = { .planes = { plane, plane, plane },
                        .strides = { PATCH_SIZE, PATCH_SIZE, PATCH_SIZE },
                        .width = PATCH_SIZE,
                        .height = SIZE,
                        .x_shift = 1,
                        .y_shift = 1,
                        .black = 16,
                        .grey = 128,
                        .gain = 150,
                        .weights = { { 0, 230 }, { -27, -68 }, { 271, 0 } } };

  for (int y = 0; y < SIZE; y++)
    kernels->from_yuv (backdrop + y * SIZE, &yuv, SIZE, y, SIZE);
}

static void
to_video (const AnimKernels *kernels)
{
  const guint32 *const rows[] = { words, words + 1024, words + 2048, words + 3072 };
  guint8 *out = (guint8 *) sums;

  kernels->to_luma (out, words, 2048);
  kernels->to_chroma (out + 2048, out + 3072, rows, 512);
}

static const struct
{
  const char *family, *name;
  void (*run) (const AnimKernels *kernels);
} timed[] = {
  { "blend", "normal", normal },
  { "blend", "multiply", multiply },
  { "blend", "overlay", overlay },
  { "blend", "hue", hue },
  { "blend", "fade", mix },
  { "blend", "tint", tint },
  { "resample", "linear", linear },
  { "resample", "cubic", cubic },
  { "resample", "shrinking", shrinking },
  { "resample", "upright", upright },
  { "resample", "for the screen", screen_rows },
  { "convert", "from 8-bit", from_bytes },
  { "convert", "to 8-bit", to_file },
  { "convert", "to the screen", to_screen },
  { "convert", "from YUV", from_video },
  { "convert", "to YUV", to_video },
};

static double
time_kernel (const AnimKernels *kernels, gsize which)
{
  double start = bench_thread_time ();
  int count = 0;

  for (; bench_thread_time () < start + LEAST_MILLISECONDS; count += 16)
    for (int i = 0; i < 16; i++)
      timed[which].run (kernels);
  return (bench_thread_time () - start) / count;
}

int
main (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize i = 0; i < G_N_ELEMENTS (source); i++)
    source[i] = backdrop[i % ANIM_TILE_PIXELS] = test_random_pixel (random);
  for (int y = 0; y < SIZE; y++)
    for (int x = 0; x < SIZE; x++)
      {
        AnimPoint at = anim_point_turn ((AnimPoint){ x, y }, 0.15);

        turned[y * SIZE + x] = (AnimProbe){ { 30 + at.x, 10 + at.y }, { 1, 1 } };
        shrunk[y * SIZE + x] = (AnimProbe){ { 30 + 2 * at.x, 10 + 2 * at.y }, { 2, 2 } };
      }
  for (gsize i = 0; i < G_N_ELEMENTS (timed); i++)
    {
      double ratios[N_RUNS];

      for (int run = 0; run < N_RUNS; run++)
        ratios[run] =
            time_kernel (anim_kernels_get_for_level (ANIM_CPU_PLAIN), i) / time_kernel (anim_kernels_get (), i);
      bench_report (bench_median (ratios, N_RUNS), "%s: %s", timed[i].family, timed[i].name);
    }
  return EXIT_SUCCESS;
}
