/* Made as the canvas makes its picture, from shared tiles, so a huge and mostly empty canvas costs little. */
#include "io/thumbnail.h"

#include "io/zip-reader.h"
#include "media/png-encoder.h"
#include "render/view.h"

#define SIZE 256
#define BLOCKS ((SIZE + ANIM_VIEW_BLOCK - 1) / ANIM_VIEW_BLOCK)

#define MOST_STORED_BYTES ((gsize) 16 << 20)
#define LARGEST_STORED_SIDE 2048

static void
copy_block (guint32 *out, int width, const AnimFrame *frame, double zoom, AnimRect area)
{
  g_autoptr (GBytes) block = anim_view_draw_block (frame, zoom, area);
  const guint32 *in = g_bytes_get_data (block, NULL);

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++, in++)
      out[y * width + x] = (*in & 0xff00ff00) | (*in >> 16 & 0xff) | (*in & 0xff) << 16;
}

GBytes *
anim_thumbnail_new (AnimDoc *doc, int frame, GError **error)
{
  static const guint64 distinct_bands[SIZE / ANIM_TILE_SIZE] = { 1, 2, 3, 4 };
  g_autoptr (AnimPlan) plan = anim_plan_new (
      doc, frame,
      &(AnimPlanOptions){
          .matte = &(AnimColour){ 1, 1, 1, 1 }, .to_srgb = TRUE, .camera = TRUE, .placeholders = TRUE });
  double zoom = MIN ((double) SIZE / MAX (plan->width, plan->height), 1);
  int width = anim_view_scale_length (plan->width, zoom);
  int height = anim_view_scale_length (plan->height, zoom);
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (0);
  g_autoptr (AnimPngEncoder) encoder = anim_png_encoder_new (width, height, NULL);
  g_autofree guint32 *pixels = g_new (guint32, (gsize) width * height);
  const AnimFrame *picture = anim_frame_cache_get (cache, plan, 1, error);

  if (!picture)
    return NULL;
  for (int i = 0; i < BLOCKS * BLOCKS; i++)
    {
      AnimRect area = anim_view_get_block_area (picture, zoom, i % BLOCKS, i / BLOCKS);

      if (area.width > 0 && area.height > 0)
        copy_block (pixels, width, picture, zoom, area);
    }

  const GByteArray *png = anim_png_encoder_encode (encoder, pixels, distinct_bands);

  return g_bytes_new (png->data, png->len);
}

/* By its header, so that nothing large is decoded. */
static gboolean
is_small_png (GBytes *bytes)
{
  static const char start[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
  const char *data = g_bytes_get_data (bytes, NULL);
  guint32 sides[2];

  if (g_bytes_get_size (bytes) < sizeof start - 1 + sizeof sides || memcmp (data, start, sizeof start - 1) != 0)
    return FALSE;
  memcpy (sides, data + sizeof start - 1, sizeof sides);
  return MAX (GUINT32_FROM_BE (sides[0]), GUINT32_FROM_BE (sides[1])) <= LARGEST_STORED_SIDE;
}

GBytes *
anim_thumbnail_read (const char *path)
{
  static const char *const entries[] = { "thumbnail.png", "preview.png", "Thumbnails/thumbnail.png" };
  g_autoptr (AnimZip) zip = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? anim_zip_open (path, NULL) : NULL;

  for (gsize i = 0; zip && anim_zip_has (zip, "mimetype") && i < G_N_ELEMENTS (entries); i++)
    {
      g_autoptr (GBytes) png = anim_zip_read (zip, entries[i], MOST_STORED_BYTES, NULL);

      if (png && is_small_png (png))
        return g_steal_pointer (&png);
    }
  return NULL;
}
