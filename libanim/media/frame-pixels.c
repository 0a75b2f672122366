#include "media/frame-pixels.h"

#include "base/error.h"
#include "media/container.h"
#include "media/video-gamut.h"
#include "media/video-matrix.h"
#include "pixel/surface-edit.h"

#include <glib/gi18n-lib.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

#define RUN ANIM_YUV_RUN

struct AnimFramePixels
{
  AVFrame *frame; /* planar YUV, grey, RGB or with a palette */
  const AVPixFmtDescriptor *layout;
  AnimPictureTags tags;
  AnimRect upright;
  AnimYuv yuv;
  const AnimGamut *gamut; /* may be NULL */
  AnimConversion *conversion;
};

static gboolean
is_yuv (const AVPixFmtDescriptor *layout)
{
  return !(layout->flags & AV_PIX_FMT_FLAG_RGB) && layout->nb_components >= 3;
}

/* One channel of a run of pixels, from 0 to ANIM_ONE. */
static void
read_channel (const AnimFramePixels *self, int channel, int x, int y, int count, guint16 *out)
{
  const AVFrame *frame = self->frame;
  const AVPixFmtDescriptor *layout = self->layout;
  gboolean has_palette = (layout->flags & AV_PIX_FMT_FLAG_PAL) != 0;
  int of_colour = layout->nb_components >= 3 ? channel : 0;
  int index = channel == 3 ? layout->nb_components - 1 : of_colour;
  const AVComponentDescriptor *component = &layout->comp[index];
  guint32 most = (1U << component->depth) - 1;
  guint64 scale = (((guint64) ANIM_ONE << 32) + most / 2) / most;

  if (component->depth == 8 && component->shift == 0 && !has_palette)
    {
      const guint8 *bytes = frame->data[component->plane] + (gssize) y * frame->linesize[component->plane]
                            + (gssize) x * component->step + component->offset;

      for (int i = 0; i < count; i++, bytes += component->step)
        out[i] = (guint16) ((*bytes << 7) + ((*bytes + 1) >> 1));
      return;
    }
  av_read_image_line (out, (const guint8 **) frame->data, frame->linesize, layout, x, y, index, count, FALSE);
  for (int i = 0; has_palette && i < count; i++)
    out[i] = frame->data[1][4 * out[i] + (channel == 3 ? 3 : 2 - channel)];
  for (int i = 0; frame->format == AV_PIX_FMT_MONOWHITE && i < count; i++)
    out[i] = !out[i];
  for (int i = 0; i < count; i++)
    out[i] = (guint16) ((out[i] * scale + (1U << 31)) >> 32);
}

static void
read_run (const AnimFramePixels *self, int x, int y, int count, AnimPixel *out)
{
  guint16 channels[4][RUN];

  if (is_yuv (self->layout))
    anim_kernels_get ()->from_yuv (out, &self->yuv, x, y, count);
  else
    {
      for (int c = 0; c < 3; c++)
        read_channel (self, c, x, y, count, channels[c]);
      for (int i = 0; i < count; i++)
        out[i] = (AnimPixel){ channels[0][i], channels[1][i], channels[2][i], ANIM_ONE };
    }
  if (self->gamut)
    anim_gamut_apply (self->gamut, out, count);
  if (!(self->layout->flags & AV_PIX_FMT_FLAG_ALPHA))
    return;
  read_channel (self, 3, x, y, count, channels[3]);
  for (int i = 0; i < count; i++)
    out[i] = self->tags.premultiplied
                 ? anim_pixel_make_valid ((AnimPixel){ out[i].r, out[i].g, out[i].b, channels[3][i] })
                 : anim_pixel_scale (out[i], MIN (channels[3][i], ANIM_ONE));
}

/* The stored rows are the upright picture's rows or columns, either of which may run backwards. */
static void
read_part (const AnimFramePixels *pixels, AnimRect part, AnimPixel *corner, int stride)
{
  int orientation = pixels->tags.orientation;
  gboolean swaps = anim_orientation_swaps_sides (orientation);
  gboolean flips_x = swaps ? orientation >= 7 : orientation / 2 == 1;
  gboolean flips_y = swaps ? orientation / 2 == 3 : orientation >= 3;
  gboolean in_place = !swaps && !flips_x;
  gssize along = swaps ? stride : 1;
  gssize down = swaps ? 1 : stride;
  AnimPixel run[RUN];

  if (swaps)
    part = (AnimRect){ part.y, part.x, part.height, part.width };

  int first_row = flips_y ? pixels->frame->height - 1 - part.y : part.y;
  int row_step = flips_y ? -1 : 1;

  for (int y = 0; y < part.height; y++)
    for (int x = 0; x < part.width; x += RUN)
      {
        int count = MIN (RUN, part.width - x);
        AnimPixel *to = corner + y * down + x * along;

        read_run (pixels, flips_x ? pixels->frame->width - part.x - x - count : part.x + x,
                  first_row + y * row_step, count, in_place ? to : run);
        for (int i = 0; !in_place && i < count; i++)
          to[i * along] = run[flips_x ? count - 1 - i : i];
      }
}

void
anim_frame_pixels_read (const AnimFramePixels *pixels, AnimRect area, AnimPixel *out_pixels)
{
  AnimRect part = anim_rect_intersect (area, pixels->upright);

  if (anim_rect_count (part) < anim_rect_count (area))
    memset (out_pixels, 0, anim_rect_count (area) * sizeof *out_pixels);
  if (anim_rect_count (part) == 0)
    return;
  read_part (pixels, part, out_pixels + (gssize) (part.y - area.y) * area.width + (part.x - area.x),
             area.width);
  anim_conversion_apply (pixels->conversion, out_pixels, (int) anim_rect_count (area));
}

static gboolean
read_tile (AnimRect tile, AnimPixel *out_pixels, gconstpointer pixels, GError **error)
{
  anim_frame_pixels_read (pixels, tile, out_pixels);
  return TRUE;
}

AnimSurface *
anim_frame_pixels_to_surface (const AnimFramePixels *pixels, GError **error)
{
  g_autoptr (AnimSurface) empty = anim_surface_new (ANIM_TRANSPARENT, NULL);

  return anim_surface_change (empty, pixels->upright, read_tile, pixels, NULL, error);
}

AnimRect
anim_frame_pixels_get_area (const AnimFramePixels *pixels)
{
  return pixels->upright;
}

/* YUV stays YUV, in its own range, so that the scaler's matrices play no part. */
static AVFrame *
converted_frame_new (const AVFrame *frame, enum AVPixelFormat format, int width, int height)
{
  g_autoptr (AVFrame) converted = av_frame_alloc ();
  struct SwsContext *scaler =
      sws_getContext (frame->width, frame->height, frame->format, width, height, format,
                      SWS_BICUBIC | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP, NULL, NULL, NULL);

  converted->format = format;
  converted->width = width;
  converted->height = height;

  gboolean done = scaler && av_frame_copy_props (converted, frame) >= 0
                  && av_frame_get_buffer (converted, 0) >= 0
                  && sws_scale (scaler, (const guint8 *const *) frame->data, frame->linesize, 0, frame->height,
                                converted->data, converted->linesize)
                         > 0;

  sws_freeContext (scaler);
  return done ? g_steal_pointer (&converted) : NULL;
}

/* Gives one that can be read, or NULL. The scaler would give straight alpha a fringe, so it is not asked to. */
static AVFrame *
readable_frame_new (const AVFrame *frame, AnimRect size)
{
  const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get (frame->format);
  gboolean has_alpha = (layout->flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
  gboolean resizes = size.width > 0 && (size.width != frame->width || size.height != frame->height);
  enum AVPixelFormat format = frame->format;

  if (layout->flags & (AV_PIX_FMT_FLAG_FLOAT | AV_PIX_FMT_FLAG_BAYER | AV_PIX_FMT_FLAG_HWACCEL)
      || layout->comp[0].depth > 16)
    return NULL;
  if (is_yuv (layout) && !anim_yuv_can_read (layout))
    format = has_alpha ? AV_PIX_FMT_YUVA444P16 : AV_PIX_FMT_YUV444P16;
  if (resizes && !has_alpha && sws_isSupportedOutput (format))
    return converted_frame_new (frame, format, size.width, size.height);
  return format == frame->format ? av_frame_clone (frame)
                                 : converted_frame_new (frame, format, frame->width, frame->height);
}

/* A profile that is not for RGB or grey describes numbers that the decoder has converted already. */
static AnimConversion *
conversion_new (const AVFrame *frame, AnimProfile *to)
{
  const AVFrameSideData *stored = av_frame_get_side_data (frame, AV_FRAME_DATA_ICC_PROFILE);
  g_autoptr (GBytes) icc = stored ? g_bytes_new (stored->data, stored->size) : NULL;
  g_autoptr (AnimProfile) from = NULL;

  if (icc)
    anim_profile_read (icc, &from, NULL);
  return anim_conversion_new (from, to);
}

static AnimRect
turn (AnimRect size, AnimPictureTags tags)
{
  return anim_orientation_swaps_sides (tags.orientation) ? (AnimRect){ 0, 0, size.height, size.width } : size;
}

AnimFramePixels *
anim_frame_pixels_new (const AVFrame *frame, AnimPictureTags tags, AnimRect size, AnimProfile *profile,
                       GError **error)
{
  AVFrame *readable = readable_frame_new (frame, turn (size, tags));

  if (!readable)
    {
      anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("The pixel format “%s” is not supported"),
                 av_get_pix_fmt_name (frame->format));
      return NULL;
    }

  AnimFramePixels *self = g_new (AnimFramePixels, 1);

  *self = (AnimFramePixels){ readable, av_pix_fmt_desc_get (readable->format), tags,
                             turn ((AnimRect){ 0, 0, readable->width, readable->height }, tags),
                             .conversion = conversion_new (frame, profile) };
  if (is_yuv (self->layout))
    self->yuv = anim_yuv_describe (readable);
  if (!av_frame_get_side_data (frame, AV_FRAME_DATA_ICC_PROFILE))
    self->gamut = anim_gamut_find (frame->color_primaries, frame->color_trc);
  return self;
}

void
anim_frame_pixels_free (AnimFramePixels *pixels)
{
  av_frame_free (&pixels->frame);
  g_clear_pointer (&pixels->conversion, anim_conversion_unref);
  g_free (pixels);
}
