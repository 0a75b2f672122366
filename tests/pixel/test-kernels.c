#include "pixel/kernels.h"
#include "pixel/yuv.h"
#include "support.h"

#define MOST 300

typedef struct
{
  AnimPixel a[MOST], b[MOST];
  guint8 bytes[4][MOST];
  int start, count;
  guint16 amount;
  AnimBlend blend;
} Input;

/* Whatever a kernel can write. Bytes outside its span must stay as they were, so all of it is compared. */
typedef struct
{
  AnimPixel pixels[7][MOST];
  guint32 words[2][MOST];
  guint8 bytes[MOST], yuv[3][MOST];
  guint16 sums[MOST];
  gboolean opaque, solid;
} Output;

static void
fill_input (Input *in, GRand *random, int round)
{
  for (int i = 0; i < MOST; i++)
    {
      in->a[i] = round % 7 == 0 && i > 0 ? in->a[0] : test_random_pixel (random);
      in->b[i] = test_random_pixel (random);
      for (int c = 0; c < 4; c++)
        in->bytes[c][i] = (guint8) g_rand_int (random);
    }
  in->start = g_rand_int_range (random, 0, 20);
  in->count = g_rand_int_range (random, 1, MOST - 20);
  in->amount = test_random_pixel (random).a;
  in->blend = (AnimBlend){ round % ANIM_N_BLEND_MODES, round / ANIM_N_BLEND_MODES % 16, in->amount };
}

static void
run_all (const AnimKernels *kernels, const Input *in, Output *out)
{
  const guint8 *const planes[] = { in->bytes[0] + 1, in->bytes[1], in->bytes[2] + 3, in->bytes[3] };
  const AnimPixel *a = in->a + in->start;
  AnimTraits traits = kernels->survey (a, in->count);
  AnimYuv yuv = { .planes = { in->bytes[0], in->bytes[1], in->bytes[2] },
                  .strides = { MOST / 2, MOST / 2, MOST / 2 },
                  .width = 90 + in->count % 60,
                  .height = 2,
                  .x_shift = in->count % 3,
                  .y_shift = in->start % 2,
                  .x_site = 0.5F,
                  .black = 16,
                  .grey = 128,
                  .gain = 149.6F,
                  .weights = { { 0, 230.4F }, { -27.4F, -68.5F }, { 271.4F, 0 } } };

  memset (out, 0, sizeof *out);
  for (int i = 0; i < 3; i++)
    memcpy (out->pixels[i], in->b, sizeof in->b);
  kernels->over (out->pixels[0] + 1, a, in->count, in->amount);
  kernels->multiply (out->pixels[1] + 1, a, in->count, in->amount);
  kernels->blend (out->pixels[2] + 1, a, in->count, in->blend);
  kernels->mix (out->pixels[3] + 1, a, in->b, in->count, in->amount);
  kernels->tint (out->pixels[4] + 1, a, in->count, in->b[0]);
  kernels->from_planes8 (out->pixels[5] + 1, planes, in->count);
  kernels->from_yuv (out->pixels[6] + 1, &yuv, in->start, in->count % 2, MIN (in->count, ANIM_YUV_RUN));
  kernels->to_straight8 (out->words[0] + 1, a, in->count);
  kernels->to_display8 (out->words[1] + 1, a, in->count);
  kernels->to_luma (out->yuv[0] + 1, out->words[0], in->count);
  kernels->to_chroma (
      out->yuv[1] + 1, out->yuv[2] + 1,
      (const guint32 *const[]){ out->words[0], out->words[1], out->words[0] + 3, out->words[1] + 2 },
      in->count / 2);
  kernels->subtract_bytes (out->bytes + 1, planes[0], planes[1], in->count);
  kernels->accumulate_bytes (out->sums + 1, planes[0], in->count, in->amount >> 7);
  out->opaque = traits.opaque;
  out->solid = traits.solid;
}

static void
test_same_bits_as_plain (gconstpointer data)
{
  AnimCpuLevel level = GPOINTER_TO_INT (data);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Input in;
  Output plain;
  Output fast;

  for (int round = 0; round < ANIM_N_BLEND_MODES * 16 * 6; round++)
    {
      fill_input (&in, random, round);
      run_all (anim_kernels_get_for_level (ANIM_CPU_PLAIN), &in, &plain);
      run_all (anim_kernels_get_for_level (level), &in, &fast);
      g_assert_cmpmem (&fast, sizeof fast, &plain, sizeof plain);
      for (int k = 0; k < 6; k++)
        for (int i = 0; i < MOST; i++)
          g_assert_cmphex (anim_pixel_bits (anim_pixel_make_valid (fast.pixels[k][i])), ==,
                           anim_pixel_bits (fast.pixels[k][i]));
    }
}

static void
test_8_bit_colour_survives (void)
{
  for (guint32 alpha = 2; alpha < 256; alpha++)
    for (guint32 value = 0; value < 256; value++)
      {
        guint8 v = (guint8) value;
        guint8 a = (guint8) alpha;
        AnimPixel pixel;
        guint32 back = 0;

        anim_kernels_get ()->from_planes8 (&pixel, (const guint8 *const[]){ &v, &v, &v, &a }, 1);
        anim_kernels_get ()->to_straight8 (&back, &pixel, 1);
        g_assert_cmphex (back, ==, alpha << 24 | value * 0x010101);
      }
}

static void
test_shortcuts_match_the_general_formula (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int i = 0; i < 20000; i++)
    {
      AnimPixel source = test_random_pixel (random);
      AnimPixel quick = test_random_pixel (random);
      AnimPixel general = quick;
      AnimBlend blend = { i % 2 ? ANIM_BLEND_NORMAL : ANIM_BLEND_MULTIPLY, 0, test_random_pixel (random).a };

      anim_blend_pixels (&quick, &source, 1, blend);
      anim_kernels_get ()->blend (&general, &source, 1, blend);
      g_assert_cmpint (ABS (quick.r - general.r), <=, 2);
      g_assert_cmpint (ABS (quick.a - general.a), <=, 2);
    }
}

/* The compositor skips absent tiles on this promise. */
static void
test_transparency_changes_nothing (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int i = 0; i < 50000; i++)
    {
      AnimBlend blend = { i % ANIM_N_BLEND_MODES, i / ANIM_N_BLEND_MODES % 16, ANIM_ONE };
      AnimPixel before = test_random_pixel (random);
      AnimPixel after = before;

      anim_blend_pixels (&after, &ANIM_TRANSPARENT, 1, blend);
      if (!anim_blend_acts_everywhere (blend))
        g_assert_cmphex (anim_pixel_bits (after), ==, anim_pixel_bits (before));
    }
}

static void
test_survey_finds_any_one_pixel (void)
{
  static AnimPixel pixels[ANIM_TILE_PIXELS];

  for (int i = 0; i < ANIM_TILE_PIXELS; i += 63)
    {
      anim_pixels_fill (pixels, ANIM_TILE_PIXELS, ANIM_TRANSPARENT);
      pixels[i].a = 1;
      g_assert_false (anim_kernels_get ()->survey (pixels, ANIM_TILE_PIXELS).solid);
      anim_pixels_fill (pixels, ANIM_TILE_PIXELS, ANIM_WHITE);
      pixels[1].r = 0;
      g_assert_true (anim_kernels_get ()->survey (pixels, ANIM_TILE_PIXELS).opaque);
      pixels[i] = ANIM_TRANSPARENT;
      g_assert_false (anim_kernels_get ()->survey (pixels, ANIM_TILE_PIXELS).opaque);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (AnimCpuLevel level = ANIM_CPU_BASELINE; level <= anim_cpu_detect (); level++)
    {
      g_autofree char *name = g_strconcat ("/kernels/same-bits/", anim_cpu_level_name (level), NULL);

      g_test_add_data_func (name, GINT_TO_POINTER (level), test_same_bits_as_plain);
    }
  g_test_add_func ("/kernels/8-bit", test_8_bit_colour_survives);
  g_test_add_func ("/kernels/survey", test_survey_finds_any_one_pixel);
  g_test_add_func ("/kernels/shortcuts", test_shortcuts_match_the_general_formula);
  g_test_add_func ("/kernels/transparency", test_transparency_changes_nothing);
  return g_test_run ();
}
