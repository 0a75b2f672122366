#include "media/video-pixels.h"
#include "support.h"

#include <libswscale/swscale.h>

/* Wider than the kernel's run, and no multiple of a vector. */
#define WIDTH 302
#define HEIGHT 166

static AVFrame *
frame_new (void)
{
  AVFrame *frame = av_frame_alloc ();

  frame->width = WIDTH;
  frame->height = HEIGHT;
  frame->format = AV_PIX_FMT_YUV420P;
  g_assert_cmpint (av_frame_get_buffer (frame, 0), ==, 0);
  return frame;
}

static AVFrame *
convert (const AnimRows *rows, const AnimRect *changes, AVFrame *frame)
{
  AnimVideoPixels *pixels = anim_video_pixels_new (frame, FALSE);

  g_assert_cmpint (anim_video_pixels_convert (pixels, rows, changes, frame), >=, 0);
  anim_video_pixels_free (pixels);
  return frame;
}

static void
scribble (const AnimRows *rows, AnimRect area, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (int y = area.y; y < MIN (area.y + area.height, rows->height); y++)
    for (int x = area.x; x < MIN (area.x + area.width, rows->width); x++)
      *(guint32 *) anim_rows_at (rows, x, y) = g_rand_int (random) | 0xff000000U;
}

static void
assert_alike_and_free (AVFrame *a, AVFrame *b, int tolerance)
{
  for (int plane = 0; plane < 3; plane++)
    for (int y = 0; y < HEIGHT >> (plane > 0); y++)
      for (int x = 0, at = y * a->linesize[plane]; x < WIDTH >> (plane > 0); x++, at++)
        g_assert_cmpint (ABS (a->data[plane][at] - b->data[plane][at]), <=, tolerance);
  av_frame_free (&a);
  av_frame_free (&b);
}

static void
test_converting_the_changes_gives_the_whole (void)
{
  AnimRows rows = anim_rows_new (WIDTH - 1, HEIGHT - 1, FALSE);

  for (int band = 0; band < 3; band++)
    {
      AnimRect changes[3] = { 0 };

      scribble (&rows, (AnimRect){ 0, 0, WIDTH, HEIGHT }, 1);

      AVFrame *frame = convert (&rows, NULL, frame_new ());

      changes[band] = (AnimRect){ band * 128, band * 64, 64, 64 };
      scribble (&rows, changes[band], 2);
      assert_alike_and_free (convert (&rows, changes, frame), convert (&rows, NULL, frame_new ()), 0);
    }
  g_free (rows.data);
}

static void
test_yuv_is_as_libswscale_makes_it (void)
{
  const int *bt709 = sws_getCoefficients (SWS_CS_ITU709);
  struct SwsContext *converter =
      sws_getContext (WIDTH, HEIGHT, AV_PIX_FMT_RGBA, WIDTH, HEIGHT, AV_PIX_FMT_YUV420P,
                      SWS_BILINEAR | SWS_ACCURATE_RND, NULL, NULL, NULL);
  AnimRows rows = anim_rows_new (WIDTH, HEIGHT, FALSE);
  AVFrame *theirs = frame_new ();

  scribble (&rows, (AnimRect){ 0, 0, WIDTH, HEIGHT }, 1);
  sws_setColorspaceDetails (converter, bt709, TRUE, bt709, FALSE, 0, 1 << 16, 1 << 16);
  sws_scale (converter, (const guint8 *const[4]){ rows.data }, (const int[4]){ (int) rows.stride }, 0, HEIGHT,
             theirs->data, theirs->linesize);

  assert_alike_and_free (convert (&rows, NULL, frame_new ()), theirs, 1);
  sws_freeContext (converter);
  g_free (rows.data);
}

/* The rows are a pixel short each way, so the last of the frame is padding. */
static void
test_bars_have_the_standard_values (void)
{
  static const struct
  {
    guint32 pixel;
    guint8 yuv[3];
  } bars[] = { { 0xffffffff, { 235, 128, 128 } }, { 0xff000000, { 16, 128, 128 } },
               { 0xff0000ff, { 63, 102, 240 } },  { 0xff00ff00, { 173, 42, 26 } },
               { 0xffff0000, { 32, 240, 118 } },  { 0xff00ffff, { 219, 16, 138 } } };
  AnimRows rows = anim_rows_new (WIDTH - 1, HEIGHT - 1, FALSE);

  for (gsize bar = 0; bar < G_N_ELEMENTS (bars); bar++)
    {
      for (int i = 0; i < rows.width * rows.height; i++)
        *(guint32 *) anim_rows_at (&rows, i % rows.width, i / rows.width) = bars[bar].pixel;

      AVFrame *frame = convert (&rows, NULL, frame_new ());

      for (int plane = 0; plane < 3; plane++)
        {
          int last = ((HEIGHT >> (plane > 0)) - 1) * frame->linesize[plane] + (WIDTH >> (plane > 0)) - 1;

          g_assert_cmpint (frame->data[plane][0], ==, bars[bar].yuv[plane]);
          g_assert_cmpint (frame->data[plane][last], ==, bars[bar].yuv[plane]);
        }
      av_frame_free (&frame);
    }
  g_free (rows.data);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/video-pixels/as-libswscale", test_yuv_is_as_libswscale_makes_it);
  g_test_add_func ("/video-pixels/bars", test_bars_have_the_standard_values);
  g_test_add_func ("/video-pixels/changes", test_converting_the_changes_gives_the_whole);
  return g_test_run ();
}
