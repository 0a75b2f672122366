#include "media/video-pixels.h"

#include "pixel/kernels.h"

#include <libswscale/swscale.h>

/* How far colour is spread under transparency, in pixels. */
#define SPREAD 4

struct AnimVideoPixels
{
  struct SwsContext *converter; /* NULL for the formats that are made here */
  AnimRows padded;              /* without data until it is needed */
};

AnimVideoPixels *
anim_video_pixels_new (const AVFrame *frame, gboolean deep)
{
  const int *bt709 = sws_getCoefficients (SWS_CS_ITU709);
  struct SwsContext *converter = NULL;

  if (frame->format != AV_PIX_FMT_GBRAP16 && (deep || frame->format != AV_PIX_FMT_YUV420P))
    {
      converter =
          sws_getContext (frame->width, frame->height, deep ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGBA, frame->width,
                          frame->height, frame->format, SWS_BILINEAR | SWS_ACCURATE_RND, NULL, NULL, NULL);
      if (!converter)
        return NULL;
      if (frame->format != AV_PIX_FMT_RGB32)
        sws_setColorspaceDetails (converter, bt709, TRUE, bt709, FALSE, 0, 1 << 16, 1 << 16);
    }
  return g_memdup2 (&(AnimVideoPixels){ converter }, sizeof (AnimVideoPixels));
}

void
anim_video_pixels_free (AnimVideoPixels *pixels)
{
  sws_freeContext (pixels->converter);
  g_free (pixels->padded.data);
  g_free (pixels);
}

static void
pad (const AnimRows *to, const AnimRows *from)
{
  anim_rows_copy (to, from);
  for (int y = 0; to->width > from->width && y < from->height; y++)
    memcpy (anim_rows_at (to, from->width, y), anim_rows_at (to, from->width - 1, y),
            anim_rows_pixel_size (to));
  if (to->height > from->height)
    memcpy (anim_rows_at (to, 0, from->height), anim_rows_at (to, 0, from->height - 1), to->stride);
}

/* Transparent pixels are black, which halved chroma and a lossy codec would mix into the edges beside them.
 * This gives them the colour of the nearest pixel that shows. */
static void
spread_colour (const AnimRows *rows)
{
  for (int y = 0; y < rows->height; y++)
    for (int x = 0; x < rows->width; x++)
      {
        guint32 *pixel = anim_rows_at (rows, x, y);

        if (*pixel >> 24 == 0
            || (x > 0 && y > 0 && x + 1 < rows->width && y + 1 < rows->height && pixel[-1] >> 24
                && pixel[1] >> 24 && pixel[-rows->width] >> 24 && pixel[rows->width] >> 24))
          continue;

        AnimRect near = anim_rect_intersect (anim_rect_grow ((AnimRect){ x, y, 1, 1 }, SPREAD),
                                             (AnimRect){ 0, 0, rows->width, rows->height });

        for (int i = 0; i < near.width * near.height; i++)
          {
            int dx = near.x + i % near.width - x;
            int dy = near.y + i / near.width - y;
            guint32 *other = pixel + dy * rows->width + dx;

            if (*other == 0 || (*other >> 24 == 0 && ABS (dx) <= 1 && ABS (dy) <= 1))
              *other = *pixel & 0xffffff;
          }
      }
}

static void
split_planes (const AnimRows *rows, AVFrame *frame)
{
  static const int channels[] = { 1, 2, 0, 3 };

  for (int y = 0; y < rows->height; y++)
    for (int plane = 0; plane < 4; plane++)
      {
        const guint16 *in = anim_rows_at (rows, 0, y);
        guint16 *out = (guint16 *) (frame->data[plane] + (gsize) y * frame->linesize[plane]);

        for (int x = 0; x < rows->width; x++)
          out[x] = in[4 * x + channels[plane]];
      }
}

/* With libswscale's filter, which takes several times as long. The area's corners are even. */
static void
make_yuv (const AnimRows *rows, AnimRect area, AVFrame *frame)
{
  const AnimKernels *kernels = anim_kernels_get ();

  area = anim_rect_intersect (area, (AnimRect){ 0, 0, rows->width, rows->height });
  for (int x = area.x, y = area.y; area.width > 0 && y < area.y + area.height; y += 2)
    {
      const guint32 *const around[] = { anim_rows_at (rows, x, MAX (y - 1, 0)), anim_rows_at (rows, x, y),
                                        anim_rows_at (rows, x, y + 1),
                                        anim_rows_at (rows, x, MIN (y + 2, rows->height - 1)) };

      for (int i = 0; i < 2; i++)
        kernels->to_luma (frame->data[0] + (gsize) (y + i) * frame->linesize[0] + x, around[1 + i], area.width);
      kernels->to_chroma (frame->data[1] + (gsize) y / 2 * frame->linesize[1] + x / 2,
                          frame->data[2] + (gsize) y / 2 * frame->linesize[2] + x / 2, around, area.width / 2);
    }
}

/* A change reaches the chroma above and below it, and the padding beside it, which never starts a band. */
static void
update_yuv (const AnimRows *rows, const AnimRect *changes, AVFrame *frame)
{
  if (!changes)
    make_yuv (rows, (AnimRect){ 0, 0, rows->width, rows->height }, frame);
  for (int band = 0; changes && band * ANIM_TILE_SIZE < rows->height; band++)
    make_yuv (rows, anim_rect_grow (changes[band], 2), frame);
}

int
anim_video_pixels_convert (AnimVideoPixels *pixels, const AnimRows *rows, const AnimRect *changes,
                           AVFrame *frame)
{
  gboolean spreads = frame->format == AV_PIX_FMT_YUVA420P;
  int status = av_frame_make_writable (frame);

  if (status < 0)
    return status;
  if (frame->format == AV_PIX_FMT_GBRAP16)
    {
      split_planes (rows, frame);
      return 0;
    }
  if (spreads || frame->width != rows->width || frame->height != rows->height)
    {
      if (!pixels->padded.data)
        pixels->padded = anim_rows_new (frame->width, frame->height, rows->deep);
      pad (&pixels->padded, rows);
      rows = &pixels->padded;
    }
  if (spreads)
    spread_colour (rows);
  if (!pixels->converter)
    {
      update_yuv (rows, changes, frame);
      return 0;
    }
  return sws_scale (pixels->converter, (const guint8 *const[4]){ rows->data },
                    (const int[4]){ (int) rows->stride }, 0, frame->height, frame->data, frame->linesize);
}
