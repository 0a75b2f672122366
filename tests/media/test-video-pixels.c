#include "media/video-pixels.h"
#include "support.h"

#include <libswscale/swscale.h>

/* Wider than the kernel's run, and no multiple of a vector. */
#define WIDTH 302
#define HEIGHT 38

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
convert (const AnimRows *rows)
{
  AVFrame *frame = frame_new ();
  AnimVideoPixels *pixels = anim_video_pixels_new (frame, FALSE);

  g_assert_cmpint (anim_video_pixels_convert (pixels, rows, frame), >=, 0);
  anim_video_pixels_free (pixels);
  return frame;
}

static void
test_yuv_is_as_libswscale_makes_it (void)
{
  const int *bt709 = sws_getCoefficients (SWS_CS_ITU709);
  struct SwsContext *converter =
      sws_getContext (WIDTH, HEIGHT, AV_PIX_FMT_RGBA, WIDTH, HEIGHT, AV_PIX_FMT_YUV420P,
                      SWS_BILINEAR | SWS_ACCURATE_RND, NULL, NULL, NULL);
  AnimRows rows = anim_rows_new (WIDTH, HEIGHT, FALSE);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  AVFrame *theirs = frame_new ();

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    *(guint32 *) anim_rows_at (&rows, i % WIDTH, i / WIDTH) = g_rand_int (random) | 0xff000000U;
  sws_setColorspaceDetails (converter, bt709, TRUE, bt709, FALSE, 0, 1 << 16, 1 << 16);
  sws_scale (converter, (const guint8 *const[4]){ rows.data }, (const int[4]){ (int) rows.stride }, 0, HEIGHT,
             theirs->data, theirs->linesize);

  AVFrame *ours = convert (&rows);

  for (int plane = 0; plane < 3; plane++)
    for (int y = 0; y < HEIGHT >> (plane > 0); y++)
      for (int x = 0, at = y * ours->linesize[plane]; x < WIDTH >> (plane > 0); x++, at++)
        g_assert_cmpint (ABS (ours->data[plane][at] - theirs->data[plane][at]), <=, 1);
  av_frame_free (&ours);
  av_frame_free (&theirs);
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

      AVFrame *frame = convert (&rows);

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
  return g_test_run ();
}
