#include "media/png-encoder.h"
#include "support.h"

#include <png.h>

static void
assert_decodes_to (const GByteArray *file, const guint32 *pixels, int width, int height)
{
  png_image image = { .version = PNG_IMAGE_VERSION };
  gsize size = (gsize) width * height * 4;
  g_autofree guint8 *decoded = g_malloc (size);

  g_assert_true (png_image_begin_read_from_memory (&image, file->data, file->len));
  image.format = PNG_FORMAT_RGBA;
  g_assert_true (png_image_finish_read (&image, NULL, decoded, 0, NULL));
  g_assert_cmpuint (image.warning_or_error, ==, 0); /* a wrong checksum is only a warning */
  g_assert_cmpmem (decoded, size, pixels, size);
}

static void
test_noise_of_any_size (void)
{
  static const int sizes[][2] = { { 1, 1 }, { 3, 64 }, { 65, 65 }, { 1000, 130 }, { 1, 200 } };
  static const guint64 keys[] = { 1, 2, 3, 4 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize s = 0; s < G_N_ELEMENTS (sizes); s++)
    {
      g_autoptr (AnimPngEncoder) encoder = anim_png_encoder_new (sizes[s][0], sizes[s][1], NULL);
      g_autofree guint32 *pixels = g_new (guint32, (gsize) sizes[s][0] * sizes[s][1]);

      for (int i = 0; i < sizes[s][0] * sizes[s][1]; i++)
        pixels[i] = g_rand_int (random);
      assert_decodes_to (anim_png_encoder_encode (encoder, pixels, keys), pixels, sizes[s][0], sizes[s][1]);
    }
}

static void
test_reused_bands (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("AxBA");
  g_autoptr (AnimRaster) raster = anim_raster_new (doc, TEST_WIDTH, TEST_HEIGHT, ANIM_RESAMPLE_SMOOTH);
  g_autoptr (AnimPngEncoder) encoder = anim_png_encoder_new (TEST_WIDTH, TEST_HEIGHT, NULL);

  for (int frame = 0; frame < 4; frame++)
    {
      g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, NULL);

      anim_raster_draw (raster, plan, 1, NULL);
      assert_decodes_to (anim_png_encoder_encode (encoder, anim_raster_get_pixels (raster),
                                                  anim_raster_get_band_keys (raster)),
                         anim_raster_get_pixels (raster), TEST_WIDTH, TEST_HEIGHT);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/png/noise", test_noise_of_any_size);
  g_test_add_func ("/png/reused-bands", test_reused_bands);
  return g_test_run ();
}
